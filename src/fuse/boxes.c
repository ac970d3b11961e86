#include "fuse/boxes.h"

#include <stdlib.h>
#include <string.h>

#include "context/programs.h"
#include "halo/ghosts.h"

/* A launch on fewer cells spends much of its time on being called. */
enum { SLAB_CELLS = 4096, MOST_PASSED = 4 * KWI_MOST_FUSED_ARGUMENTS + 8 };

typedef struct kwi_box_stage {
    kwi_call call;
    void *values[KWI_MOST_FUSED_ARGUMENTS], *handles[KWI_MOST_FUSED_ARGUMENTS];
    kwi_scalar step_number;
} kwi_box_stage;

typedef struct sweep {
    const kwi_fused *fused;
    const kwi_pass *pass;
    int64_t pieces[3];
    bool
        only_counts; /* the launches of each stage, so that each can have a place for its results */
} sweep;

/* The same launch, built so that one group runs any box, or any one cell of the list. */
static kw_status build_member(const kwi_survey *survey, const kw_kernel *kernel,
                              kwi_member_state *state)
{
    const kwi_build_options options = kwi_build_options_of(survey->context);
    const kw_layout *layout = &kernel->task.layout;
    state->task = kernel->task;
    state->config = kernel->decision->config;
    for (int size = 0; size < KWI_SIZE_COUNT; size++)
        state->config.sizes[size] = size != KWI_BAND;
    state->task.is_split = kernel->cells;
    if (!kernel->cells) {
        int *sizes = state->config.sizes;
        state->task.domain = KWI_OVER_BOX;
        sizes[KWI_VECTOR] = kernel->decision->config.sizes[KWI_VECTOR];
        sizes[KWI_GROUP] = (int)kwi_divide_up(layout->size[0], sizes[KWI_VECTOR]);

        sizes[KWI_TILE + 1] = (int)layout->size[1];
        sizes[KWI_TILE + 2] = (int)layout->size[2];
    }
    KWI_TEXT(text);
    KWI_TRY(kwi_task_emit(&state->task, &state->config, &text));
    return kwi_program_obtain(survey->context, kernel->cell.name, &text, &options, &state->program);
}

kw_status kwi_boxes_build(kwi_fused *fused, kwi_pass *pass)
{
    if (!(pass->stages = calloc(pass->schedule.stage_count, sizeof *pass->stages)))
        return kwi_out_of_memory();
    for (size_t at = 0; at < pass->schedule.stage_count; at++) {
        const size_t action = pass->schedule.stages[at].action;
        const kw_kernel *kernel = fused->survey.members[action].kernel;
        kwi_member_state *state = &fused->members[action];
        kwi_box_stage *stage = &pass->stages[at];
        for (size_t i = 0; i < kwi_argument_count(kernel); i++)
            stage->values[i] = kernel->bindings[i].field       ? (void *)&stage->handles[i]
                               : kernel->slots[i].counts_steps ? (void *)&stage->step_number
                                                               : kernel->values[i];
        if (fused->survey.members[action].is_tapped)
            continue;
        KWI_TRY(state->program ? KW_OK : build_member(&fused->survey, kernel, state));
        KWI_TRY(kwi_call_make(&stage->call, fused->survey.context, &state->task, &state->config,
                              state->program, stage->values, kwi_kernel_list(kernel)));
    }
    return KW_OK;
}

void kwi_boxes_free(kwi_pass *pass, kw_context *context)
{
    for (size_t at = 0; pass->stages && at < pass->schedule.stage_count; at++)
        kwi_call_free(&pass->stages[at].call, context);
    free(pass->stages);
}

/* A cycled field whose first writer leaves out some cells has them from level 1. */
static bool is_ready(const kwi_survey *survey, int index)
{
    const kw_field *field = survey->fields[index].field;
    bool covers = false, keeps_to_box = true, fills_box = false;
    for (size_t at = 0; at < survey->flow.count; at++)
        for (size_t i = 0; i < survey->flow.actions[at].count; i++) {
            const kwi_field_use *use = &survey->flow.actions[at].uses[i];
            const kw_kernel *kernel = survey->members[at].kernel;
            if (use->field != index || !use->is_written)
                continue;
            covers |= !use->is_read && !fills_box;
            keeps_to_box &= kernel->arguments[i].keeps_to_box;
            fills_box |= kernel->arguments[i].is_first_writer;
        }
    for (int level = 0; level < field->info.levels; level++)
        keeps_to_box &= field->levels[level].agrees_outside;
    return covers || (keeps_to_box && fills_box);
}

bool kwi_boxes_are_ready(const kwi_fused *fused)
{
    for (int field = 0; (size_t)field < fused->survey.flow.field_count; field++)
        if (kwi_flow_cycles(&fused->survey.flow, field) && !is_ready(&fused->survey, field))
            return false;
    return true;
}

/* `box` is along the grid's own axes. `listed` is a cell's index and its place, or NULL. */
static void launch(const sweep *state, size_t at, const kw_box *box, const int *listed)
{
    const kwi_member_state *member =
        &state->fused->members[state->pass->schedule.stages[at].action];
    kwi_device *device = &state->fused->survey.context->device;
    const size_t partial_bytes =
        kwi_task_result_count(&member->task) * kwi_task_partial_bytes(&member->task);
    const int64_t place =
        partial_bytes ? __atomic_fetch_add(&state->pass->partials[at].count, 1, __ATOMIC_RELAXED)
                      : 0;
    if (state->only_counts)
        return;
    char *partial = partial_bytes ? (char *)state->pass->partials[at].buffer.handle +
                                        (size_t)place * partial_bytes
                                  : NULL;
    kwi_launch call = state->pass->stages[at].call.launches[0];
    kwi_task task = member->task;
    task.box = *box;
    kw_frame frame = kwi_task_frame(&task, &member->config);
    void *arguments[MOST_PASSED];
    call.arguments = memcpy(arguments, call.arguments, call.count * sizeof *arguments);
    arguments[0] = &frame;
    if (listed)
        arguments[1] = &listed;
    else if (partial)
        arguments[1] = &partial;
    call.groups[0] = 1;
    device->backend->launch(device, &call);
}

static void note_taps(const sweep *state, size_t at, const int listed[2])
{
    const kwi_stage *stage = &state->pass->schedule.stages[at];
    const kw_kernel *kernel = state->fused->survey.members[stage->action].kernel;
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        const kwi_slot *slot = &kernel->slots[i];
        const int64_t size = (int64_t)kw_type_size(slot->type),
                      first = (stage->step * kernel->cells->count + listed[1]) * slot->components;
        for (int64_t q = 0; q < slot->components; q++)
            memcpy((char *)state->fused->members[stage->action].taps[i].handle + (first + q) * size,
                   (char *)state->pass->stages[at].handles[i] +
                       (slot->is_aos ? (int64_t)listed[0] * slot->components + q
                                     : listed[0] + q * kernel->task.layout.extent) *
                           size,
                   (size_t)size);
    }
}

static void run_listed(const sweep *state, size_t at, const kw_box *box)
{
    const kwi_survey *survey = &state->fused->survey;
    const size_t action = state->pass->schedule.stages[at].action;
    const kwi_row_list *list = &state->fused->members[action].list;
    for (int64_t z = box->first[2]; z < box->first[2] + box->count[2]; z++)
        for (int64_t y = box->first[1]; y < box->first[1] + box->count[1]; y++) {
            const int *row = list->numbers + y + z * survey->size[1];
            for (int64_t n = row[0]; n < row[1]; n++) {
                const int *pair = list->numbers + list->rows + 1 + 2 * n;
                const int listed[] = {(int)(survey->task->layout.origin + pair[0] +
                                            y * survey->stride[1] + z * survey->stride[2]),
                                      pair[1]};
                if (pair[0] < box->first[0] || pair[0] >= box->first[0] + box->count[0])
                    continue;
                if (survey->members[action].is_tapped)
                    note_taps(state, at, listed);
                else
                    launch(state, at, &(kw_box){{0}, {1, 1, 1}}, listed);
            }
        }
}

/* Runs a stage on its cells within these bounds, which may start before a periodic face. */
static void run_stage(const sweep *state, size_t at, const int64_t first[3], const int64_t end[3])
{
    const kwi_survey *survey = &state->fused->survey;
    const kwi_member *member = &survey->members[state->pass->schedule.stages[at].action];
    const int wrapped = (first[0] < 0) | (first[1] < 0) << 1 | (first[2] < 0) << 2;
    for (int part = 0; part <= wrapped; part++) {
        kw_box box, on_grid;
        bool is_empty = part & ~wrapped;
        for (int axis = 0; axis < 3; axis++) {
            const int64_t moved = part >> axis & 1 ? survey->size[axis] : 0;
            const int real = kwi_swept_axis(survey->task->layout.axes, axis);
            on_grid.first[real] = box.first[axis] =
                KWI_MAX(first[axis] + moved, member->box.first[axis]);
            on_grid.count[real] = box.count[axis] =
                KWI_MIN(end[axis] + moved, member->box.first[axis] + member->box.count[axis]) -
                box.first[axis];
            is_empty |= box.count[axis] <= 0;
        }
        if (!is_empty && member->kernel->cells && !state->only_counts)
            run_listed(state, at, &box);
        else if (!is_empty && !member->kernel->cells)
            launch(state, at, &on_grid, NULL);
    }
}

static bool has_cuts(const sweep *state, int axis)
{
    return state->pass->schedule.most_shift[axis] &&
           (state->pieces[axis] > 1 || state->fused->survey.wraps[axis]);
}

/* The cells of a piece, or of the gap before it, for a stage with that shift. */
static void find_bounds(const sweep *state, int axis, int64_t piece, bool is_gap, int shift,
                        int64_t *first, int64_t *end)
{
    const int64_t size = state->fused->survey.size[axis], pieces = state->pieces[axis];
    const int64_t cut = piece * size / pieces, next = (piece + 1) * size / pieces;
    const bool wraps = state->fused->survey.wraps[axis];
    const int before = piece || wraps ? shift : 0, after = next < size || wraps ? shift : 0;
    *first = is_gap ? cut - before : cut + before;
    *end = is_gap ? cut + before : next - after;
}

/* `gaps` has a bit for each axis along which the box is a gap. */
static void sweep_box(const sweep *state, int64_t number, int gaps)
{
    const kwi_schedule *schedule = &state->pass->schedule;
    const int64_t piece[] = {number % state->pieces[0],
                             number / state->pieces[0] % state->pieces[1],
                             number / state->pieces[0] / state->pieces[1]};
    int64_t first[3], end[3];
    for (int axis = 0; axis < 3; axis++)
        find_bounds(state, axis, piece[axis], gaps >> axis & 1,
                    gaps >> axis & 1 ? schedule->most_shift[axis] : 0, &first[axis], &end[axis]);
    const int64_t plane = (end[0] - first[0]) * (end[1] - first[1]),
                  last = end[KWI_ALONG] + schedule->most_shift[KWI_ALONG];
    const int64_t slab = kwi_divide_up(SLAB_CELLS, KWI_MAX(plane, 1));
    for (int64_t front = first[KWI_ALONG]; plane && front < last; front += slab)
        for (size_t at = 0; at < schedule->stage_count; at++) {
            const int *shift = schedule->stages[at].shift;
            for (int axis = 0; axis < 3; axis++)
                find_bounds(state, axis, piece[axis], gaps >> axis & 1, shift[axis], &first[axis],
                            &end[axis]);
            first[KWI_ALONG] = KWI_MAX(first[KWI_ALONG], front - shift[KWI_ALONG]);
            end[KWI_ALONG] = KWI_MIN(end[KWI_ALONG], front - shift[KWI_ALONG] + slab);
            run_stage(state, at, first, end);
        }
}

static kw_status point_at_buffers(kwi_fused *fused, kwi_pass *pass, int64_t first_step)
{
    for (size_t at = 0; at < pass->schedule.stage_count; at++) {
        const kwi_stage *stage = &pass->schedule.stages[at];
        const kw_kernel *kernel = fused->survey.members[stage->action].kernel;
        const int64_t number = first_step + stage->step;
        for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
            const kwi_binding *binding = &kernel->bindings[i];
            kwi_level *level =
                !binding->field
                    ? NULL
                    : &binding->field->levels[kernel->slots[i].is_on_grid ? stage->buffers[i]
                                                                          : binding->level];
            pass->stages[at].handles[i] = level ? level->buffer.handle : NULL;
            if (level && (binding->needs_ghosts || binding->stores_ghosts))
                KWI_TRY(kwi_ghosts_refresh(binding->field, level));
            if (kernel->slots[i].counts_steps)
                KWI_TRY(kw_type_convert(KW_I64, &number, kernel->slots[i].type,
                                        &pass->stages[at].step_number, 1));
        }
    }
    return KW_OK;
}

static void sweep_all(const kwi_fused *fused, const kwi_pass *pass, bool only_counts)
{
    sweep state = {fused, pass, .only_counts = only_counts};
    for (size_t at = 0; at < pass->schedule.stage_count; at++)
        pass->partials[at].count = 0;
    for (int axis = 0; axis < 3; axis++) {
        /* Two gaps must not come within reach of each other. */
        const int64_t least = 2 * pass->schedule.most_shift[axis] + pass->schedule.most_reach[axis],
                      side = pass->shape.values[KWI_SIDES + axis];
        const int64_t size = fused->survey.size[axis];
        state.pieces[axis] =
            side ? KWI_MAX(KWI_MIN(kwi_divide_up(size, side), size / KWI_MAX(least, 1)), 1) : 1;
    }
    const int64_t boxes = state.pieces[0] * state.pieces[1] * state.pieces[2];
    const int cut_axes = has_cuts(&state, 0) | has_cuts(&state, 1) << 1 | has_cuts(&state, 2) << 2;
#pragma omp parallel
    for (int gaps = 0; gaps <= cut_axes; gaps++) {
        if (gaps & ~cut_axes)
            continue;
#pragma omp for schedule(dynamic)
        for (int64_t number = 0; number < boxes; number++)
            sweep_box(&state, number, gaps);
    }
}

void kwi_boxes_count(const kwi_fused *fused, const kwi_pass *pass)
{
    sweep_all(fused, pass, true);
}

kw_status kwi_boxes_run(kwi_fused *fused, kwi_pass *pass, int64_t first_step)
{
    KWI_TRY(point_at_buffers(fused, pass, first_step));
    sweep_all(fused, pass, false);
    return KW_OK;
}
