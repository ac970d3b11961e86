#include "fuse/clocks.h"

#include "context/memory.h"
#include "fuse/lists.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares the names of its loops */
#define EACH_CLOCK(survey, at, i)                                                                  \
    for (size_t i = 0; (survey)->members[at].clocks >> i; i++)                                     \
        if ((survey)->members[at].clocks >> i & 1)
/* NOLINTEND(bugprone-macro-parentheses) */

kw_status kwi_clocks_prepare(kwi_fused *fused)
{
    const kwi_survey *survey = &fused->survey;
    for (size_t at = 0; at < survey->flow.count; at++)
        EACH_CLOCK(survey, at, i)
    KWI_TRY(kwi_buffer_reserve(survey->context, KWI_MOST_DEPTH * sizeof(int64_t),
                               &fused->members[at].taps[i]));
    return KW_OK;
}

/* Copies the member's clocks to that place among its taps, or without `is_noting` back. */
static kw_status move(kwi_fused *fused, size_t at, size_t place, bool is_noting)
{
    kwi_device *device = &fused->survey.context->device;
    EACH_CLOCK(&fused->survey, at, i)
    {
        const kwi_binding *binding = &fused->survey.operations[at]->bindings[i];
        kwi_buffer *clock = &kwi_bound_level(binding)->buffer, *taps = &fused->members[at].taps[i];
        const size_t size = kw_type_size(binding->field->info.type);
        KWI_TRY(is_noting ? device->backend->copy(device, taps, place * size, clock, 0, size)
                          : device->backend->copy(device, clock, 0, taps, place * size, size));
    }
    return KW_OK;
}

kw_status kwi_clocks_run_ahead(kwi_fused *fused, int64_t first_step, int depth)
{
    const kwi_survey *survey = &fused->survey;
    if (!survey->takes_clocks)
        return KW_OK;
    for (size_t at = 0; at < survey->flow.count; at++)
        KWI_TRY(survey->members[at].follows ? move(fused, at, 0, true) : KW_OK);
    for (int step = 0; step < depth; step++)
        for (size_t at = 0; at < survey->flow.count; at++)
            if (survey->members[at].clocks)
                KWI_TRY(survey->members[at].follows
                            ? kwi_operations_run(&survey->operations[at], 1, first_step + step)
                            : move(fused, at, (size_t)step, true));
    for (size_t at = 0; at < survey->flow.count; at++)
        KWI_TRY(survey->members[at].follows ? move(fused, at, 0, false) : KW_OK);
    return KW_OK;
}
