#include "fuse/arrays.h"

static kw_field *array_of(const kwi_binding *binding)
{
    return binding->field && !binding->field->info.grid ? binding->field : NULL;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares the names of its loops */
#define EACH_USE_OF(survey, array, at, i)                                                          \
    for (size_t at = 0; at < (survey)->flow.count; at++)                                           \
        for (size_t i = 0; i < (survey)->operations[at]->count; i++)                               \
            if ((array) && (survey)->operations[at]->bindings[i].field == (array))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Whether all that write the array wind clocks, and with `needs_one` whether there is any. */
static bool is_only_wound(const kwi_survey *survey, const kw_field *array, bool needs_one)
{
    EACH_USE_OF(survey, array, at, i)
    {
        if (!survey->operations[at]->bindings[i].is_written)
            continue;
        if (!survey->members[at].follows || !survey->members[at].clocks)
            return false;
        needs_one = false;
    }
    return !needs_one;
}

/* Takes each launch that writes only scalars to wind clocks, and then strikes out those that depend
 * on anything else. */
static void find_winders(kwi_survey *survey)
{
    for (size_t at = 0; at < survey->flow.count; at++) {
        const kwi_operation *operation = survey->operations[at];
        bool winds = operation->kind == &kwi_cell_launch_kind && !survey->members[at].kernel &&
                     operation->count <= KWI_MOST_FUSED_ARGUMENTS;
        for (size_t i = 0; i < operation->count && winds; i++) {
            const kwi_binding *binding = &operation->bindings[i];
            if (!binding->field || !binding->is_written)
                continue;
            winds = binding->field->info.cells == 1;
            survey->members[at].clocks = winds ? survey->members[at].clocks | UINT64_C(1) << i : 0;
        }
    }
    for (size_t round = 0; round < survey->flow.count; round++)
        for (size_t at = 0; at < survey->flow.count; at++)
            for (size_t i = 0; i < survey->operations[at]->count && survey->members[at].clocks; i++)
                if (!is_only_wound(survey, survey->operations[at]->bindings[i].field, false))
                    survey->members[at].clocks = 0;
}

/* A launch on one cell meets it in the order of the steps, so it can write an array of its own. */
static bool needs_tap(const kwi_survey *survey, size_t writer)
{
    const kw_kernel *kernel = survey->members[writer].kernel;
    for (size_t n = 0; n < kwi_argument_count(kernel); n++)
        EACH_USE_OF(survey, array_of(&kernel->bindings[n]), at, i)
    if (at != writer &&
        (kernel->bindings[n].is_written || survey->operations[at]->bindings[i].is_written))
        return true;
    return kernel->cells->whole_count > 1 || kernel->task.is_split;
}

static kw_status check_writes(const kwi_survey *survey, size_t writer, size_t index)
{
    const kwi_operation *operation = survey->operations[writer];
    const kwi_member *member = &survey->members[writer];
    const kw_field *array = array_of(&operation->bindings[index]);
    if (!array || !operation->bindings[index].is_written)
        return KW_OK;
    const bool is_in_order =
        member->follows || kwi_role_is_result(kwi_argument(member->kernel, index)->role);
    EACH_USE_OF(survey, array, at, i)
    if (at != writer &&
        !(is_in_order && (survey->members[at].follows || survey->members[at].clocks >> i & 1)))
        return kwi_fail(KW_ERROR_UNSUPPORTED, "'%s' writes %s, which another launch uses",
                        operation->kind == &kwi_log_kind ? "log"
                                                         : kwi_kernel_of(operation)->cell.name,
                        array->label);
    return KW_OK;
}

kw_status kwi_arrays_survey(kwi_survey *survey)
{
    find_winders(survey);
    for (size_t at = 0; at < survey->flow.count; at++) {
        kwi_member *member = &survey->members[at];
        if (member->is_tapped)
            member->is_tapped = member->follows = needs_tap(survey, at);
        for (size_t i = 0;
             member->kernel && !member->follows && i < kwi_argument_count(member->kernel); i++)
            if (member->kernel->slots[i].is_on_device &&
                is_only_wound(survey, member->kernel->bindings[i].field, true))
                member->clocks |= UINT64_C(1) << i;
        survey->takes_clocks |= member->kernel && member->clocks;
    }
    for (size_t at = 0; at < survey->flow.count; at++)
        for (size_t i = 0; i < survey->operations[at]->count; i++)
            KWI_TRY(check_writes(survey, at, i));
    return KW_OK;
}
