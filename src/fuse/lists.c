#include "fuse/lists.h"

#include <stdlib.h>

#include "base/list.h"
#include "context/memory.h"
#include "launch/service.h"

extern const kw_source kwi_fuse_taps;

static int64_t row_of(const kwi_survey *survey, int index, int *x)
{
    int64_t cell[3];
    kwi_layout_locate(&survey->task->layout, index, cell);
    *x = (int)cell[0];
    return cell[1] + cell[2] * survey->task->layout.size[1];
}

static kw_status order_by_rows(const kwi_survey *survey, const kw_cells *cells, kwi_row_list *list)
{
    const size_t count = (size_t)cells->count, rows = (size_t)(survey->size[1] * survey->size[2]);
    const size_t bytes = (rows + 1 + 2 * count) * sizeof(int);
    KWI_FREED int *indices = malloc(count * sizeof *indices);
    int *starts = list->numbers = calloc(1, bytes), x = 0;
    if (!indices || !starts)
        return kwi_out_of_memory();
    list->rows = (int64_t)rows;
    KWI_TRY(kwi_buffer_move(survey->context, KWI_DOWNLOAD, &cells->indices, indices,
                            count * sizeof *indices));
    for (size_t n = 0; n < count; n++)
        starts[row_of(survey, indices[n], &x)]++;
    for (size_t row = 0; row < rows; row++)
        starts[row + 1] += starts[row];
    for (size_t n = count; n-- > 0;) {
        int *pair = starts + rows + 1 + 2 * (size_t)--starts[row_of(survey, indices[n], &x)];
        pair[0] = x;
        pair[1] = (int)n;
    }
    if (!survey->uses_tiles)
        return KW_OK;
    KWI_TRY(kwi_buffer_create(survey->context, bytes, NULL, &list->buffer));
    return kwi_buffer_move(survey->context, KWI_UPLOAD, &list->buffer, starts, bytes);
}

kw_status kwi_lists_prepare(kwi_fused *fused)
{
    const kwi_survey *survey = &fused->survey;
    for (size_t at = 0; at < survey->flow.count; at++) {
        const kw_kernel *kernel = survey->members[at].kernel;
        kwi_member_state *state = &fused->members[at];
        if (kernel && kernel->cells && !state->list.numbers)
            KWI_TRY(order_by_rows(survey, kernel->cells, &state->list));
        for (size_t i = 0; survey->members[at].is_tapped && i < kwi_argument_count(kernel); i++) {
            const kw_field *field = kernel->bindings[i].field;
            if (!kernel->slots[i].is_on_grid)
                continue;
            KWI_TRY(kwi_buffer_reserve(survey->context,
                                       (KWI_MOST_DEPTH + 1) * (size_t)kernel->cells->count *
                                           kwi_cell_bytes(field),
                                       &state->taps[i]));
            KWI_TRY(kwi_service_entry_for_bits(survey->context, &kwi_fuse_taps, "kw_move_taps",
                                               field->info.type, &state->tap_entries[i]));
        }
    }
    return KW_OK;
}

void kwi_lists_free(kwi_fused *fused)
{
    for (size_t at = 0; fused->members && at < fused->survey.flow.count; at++) {
        kwi_member_state *state = &fused->members[at];
        free(state->list.numbers);
        kwi_buffer_free(fused->survey.context, &state->list.buffer);
        for (size_t i = 0; i < KWI_MOST_FUSED_ARGUMENTS; i++)
            kwi_buffer_free(fused->survey.context, &state->taps[i]);
    }
}

static kw_status move_taps(kwi_fused *fused, size_t at, int64_t step, int64_t is_noting)
{
    const kw_kernel *kernel = fused->survey.members[at].kernel;
    kwi_device *device = &fused->survey.context->device;
    const int workers = kwi_service_workers(device);
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        if (!kernel->slots[i].is_on_grid)
            continue;
        const kwi_binding *binding = &kernel->bindings[i];
        int64_t components = binding->field->info.components,
                extent = kernel->slots[i].is_aos ? 0 : binding->field->layout.extent;
        void *arguments[] = {&kernel->cells->count,
                             &components,
                             &extent,
                             &step,
                             &is_noting,
                             &kernel->cells->indices.handle,
                             &kwi_bound_level(binding)->buffer.handle,
                             &fused->members[at].taps[i].handle};
        static const size_t sizes[] = {
            8, 8, 8, 8, 8, sizeof(void *), sizeof(void *), sizeof(void *)};
        const int64_t groups =
            kwi_device_is_cpu(device) ? 1 : kwi_divide_up(kernel->cells->count, workers);
        KWI_TRY(device->backend->launch(device, &(kwi_launch){fused->members[at].tap_entries[i],
                                                              {groups, 1, 1},
                                                              {workers, 1, 1},
                                                              arguments,
                                                              sizes,
                                                              KWI_COUNT(sizes)}));
    }
    return KW_OK;
}

kw_status kwi_taps_move(kwi_fused *fused, size_t at, int step, bool is_noting)
{
    return fused->survey.members[at].is_tapped ? move_taps(fused, at, step, is_noting) : KW_OK;
}
