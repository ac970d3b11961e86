#include "fuse/lists.h"

#include <stdlib.h>

#include "base/list.h"
#include "context/memory.h"
#include "launch/service.h"

extern const kw_source kwi_fuse_taps;

typedef struct listed {
    int64_t at[3]; /* in this rank's part, along the axes of the sweep */
    int number;
} listed;

/* Adds each place at which this rank holds the cell: in its part, or in the room around it. On a
 * ring of few ranks there may be several. */
static kw_status add_places(const kwi_survey *survey, const int64_t cell[3], bool only_own,
                            int number, listed **all, size_t *count)
{
    for (int turns = 0; turns < 27; turns++) {
        listed place = {.number = number};
        bool is_held = true;
        for (int axis = 0, rest = turns; axis < 3 && is_held; axis++, rest /= 3) {
            const int *room = &survey->room[2 * (size_t)axis], turn = rest % 3 - 1;
            place.at[axis] = cell[kwi_swept_axis(survey->grid->layout.axes, axis)] -
                             survey->corner[axis] + turn * survey->whole[axis];
            is_held = (!turn || survey->is_ring[axis]) &&
                      place.at[axis] >= (only_own ? 0 : -room[0]) &&
                      place.at[axis] < survey->size[axis] + (only_own ? 0 : room[1]);
        }
        if (is_held && !KWI_APPEND(*all, *count))
            return kwi_out_of_memory();
        if (is_held)
            (*all)[*count - 1] = place;
    }
    return KW_OK;
}

static kw_box bounds_of(const listed *all, size_t count)
{
    kw_box box = {0};
    for (int axis = 0; axis < 3 && count; axis++) {
        kwi_range span = {all->at[axis], all->at[axis]};
        for (size_t n = 0; n < count; n++)
            span = kwi_hull(span, (kwi_range){all[n].at[axis], all[n].at[axis]});
        box.first[axis] = span.least;
        box.count[axis] = span.most - span.least + 1;
    }
    return box;
}

static kw_status order_by_rows(const kwi_survey *survey, kwi_member *member, kwi_row_list *list)
{
    const kw_cells *cells = member->kernel->cells;
    KWI_FREED listed *all = NULL;
    size_t count = 0;
    for (int64_t place = 0, cell[3]; place < cells->whole_count; place++) {
        kwi_cells_locate(cells, place, cell);
        KWI_TRY(add_places(survey, cell, member->is_tapped,
                           member->is_tapped ? (int)count : (int)place, &all, &count));
    }
    member->box = bounds_of(all, count);
    const size_t rows = (size_t)(member->box.count[1] * member->box.count[2]);
    int *starts = calloc(rows + 1 + 2 * count, sizeof *starts);
    if (!starts)
        return kwi_out_of_memory();
    *list = (kwi_row_list){starts, (int64_t)rows, (int64_t)count};
    for (size_t n = 0; n < count; n++)
        starts[kwi_row_in_box(&member->box, all[n].at[1], all[n].at[2])]++;
    for (size_t row = 0; row < rows; row++)
        starts[row + 1] += starts[row];
    for (size_t n = count; n-- > 0;) {
        int *pair = starts + rows + 1 +
                    2 * (size_t)--starts[kwi_row_in_box(&member->box, all[n].at[1], all[n].at[2])];
        pair[0] = (int)all[n].at[0];
        pair[1] = all[n].number;
    }
    return KW_OK;
}

kw_status kwi_lists_order(kwi_fused *fused)
{
    for (size_t at = 0; at < fused->survey.flow.count; at++) {
        kwi_member *member = &fused->survey.members[at];
        if (member->kernel && member->kernel->cells)
            KWI_TRY(order_by_rows(&fused->survey, member, &fused->members[at].list));
    }
    return KW_OK;
}

static kw_status upload(kw_context *context, kwi_row_list *list)
{
    const size_t bytes = (size_t)(list->rows + 1 + 2 * list->count) * sizeof(int);
    KWI_TRY(kwi_buffer_create(context, bytes, NULL, &list->buffer));
    return kwi_buffer_move(context, KWI_UPLOAD, &list->buffer, list->numbers, bytes);
}

kw_status kwi_lists_prepare(kwi_fused *fused)
{
    const kwi_survey *survey = &fused->survey;
    for (size_t at = 0; at < survey->flow.count; at++) {
        const kw_kernel *kernel = survey->members[at].kernel;
        kwi_member_state *state = &fused->members[at];
        if (survey->uses_tiles && state->list.numbers && !state->list.buffer.handle)
            KWI_TRY(upload(survey->context, &state->list));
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
    return fused->survey.members[at].is_tapped && fused->members[at].list.count
               ? move_taps(fused, at, step, is_noting)
               : KW_OK;
}
