#include "fuse/box_stages.h"

#include <stdlib.h>
#include <string.h>

#include "context/programs.h"
#include "fuse/lists.h"
#include "halo/box_images.h"
#include "halo/ghosts.h"

enum {
    MOST_PASSED = 4 * KWI_MOST_FUSED_ARGUMENTS + 8,
    MOST_PARTIAL_WORDS = 6 * KWI_MOST_FUSED_ARGUMENTS
};

typedef struct kwi_box_stage {
    kwi_call call;
    void *values[KWI_MOST_FUSED_ARGUMENTS], *handles[KWI_MOST_FUSED_ARGUMENTS];
    kwi_scalar step_number;
} kwi_box_stage;

/* Some cells of a stage, on one side of each face. */
typedef struct share {
    const kwi_fused *fused;
    const kwi_pass *pass;
    size_t at;
    bool only_counts, is_owned;
    int64_t corner[3]; /* turns their coordinates into those of the whole grid */
} share;

/* The same launch, built so that one group runs any box. A listed cell is a box of its own. */
static kw_status build_member(const kwi_survey *survey, const kw_kernel *kernel,
                              kwi_member_state *state)
{
    const kwi_build_options options = kwi_build_options_of(survey->context);
    const kw_layout *layout = &kernel->task.layout;
    state->task = kernel->task;
    state->config = kernel->decision->config;
    for (int size = 0; size < KWI_SIZE_COUNT; size++)
        state->config.sizes[size] = size != KWI_BAND;
    state->task.domain = KWI_OVER_BOX;
    state->task.is_aligned = false;
    state->task.box = (kw_box){{0}, {1, 1, 1}};
    if (!kernel->cells) {
        int *sizes = state->config.sizes;
        sizes[KWI_VECTOR] = kernel->decision->config.sizes[KWI_VECTOR];
        sizes[KWI_GROUP] = (int)kwi_divide_up(layout->size[0], sizes[KWI_VECTOR]);
        sizes[KWI_TILE + 1] = (int)layout->size[1];
        sizes[KWI_TILE + 2] = (int)layout->size[2];
    }
    KWI_TEXT(text);
    KWI_TRY(kwi_task_emit(&state->task, &state->config, &text));
    return kwi_program_obtain(survey->context, kernel->cell.name, &text, &options, &state->program);
}

kw_status kwi_box_stages_build(kwi_fused *fused, kwi_pass *pass)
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
                              state->program, stage->values, NULL));
    }
    return KW_OK;
}

void kwi_box_stages_free(kwi_pass *pass, kw_context *context)
{
    for (size_t at = 0; pass->stages && at < pass->schedule.stage_count; at++)
        kwi_call_free(&pass->stages[at].call, context);
    free(pass->stages);
}

kw_status kwi_box_stages_aim(kwi_fused *fused, kwi_pass *pass, int64_t first_step)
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
            if (fused->survey.members[stage->action].clocks >> i & 1)
                pass->stages[at].handles[i] =
                    (char *)fused->members[stage->action].taps[i].handle +
                    (size_t)stage->step * kw_type_size(kernel->slots[i].type);
            if (level && !kernel->task.is_split &&
                (binding->needs_ghosts || binding->stores_ghosts || kwi_needs_images(binding)))
                KWI_TRY(kwi_ghosts_refresh(binding->field, level));
            if (kernel->slots[i].counts_steps)
                KWI_TRY(kw_type_convert(KW_I64, &number, kernel->slots[i].type,
                                        &pass->stages[at].step_number, 1));
        }
    }
    return KW_OK;
}

/* `place` is that of a listed cell, or -1. What other ranks' cells add to a result is dropped. */
static void launch(const share *state, const kw_box *swept, int place)
{
    const kwi_survey *survey = &state->fused->survey;
    const kwi_box_stage *stage = &state->pass->stages[state->at];
    const size_t action = state->pass->schedule.stages[state->at].action;
    const kwi_member_state *member = &state->fused->members[action];
    const kw_kernel *kernel = survey->members[action].kernel;
    kwi_partials *partials = &state->pass->partials[state->at];
    const size_t bytes =
        kwi_task_result_count(&member->task) * kwi_task_partial_bytes(&member->task);
    const int64_t number =
        bytes && state->is_owned ? __atomic_fetch_add(&partials->count, 1, __ATOMIC_RELAXED) : 0;
    if (state->only_counts)
        return;
    int64_t dropped[MOST_PARTIAL_WORDS];
    void *partial = bytes && state->is_owned
                        ? (char *)partials->buffer.handle + (size_t)number * bytes
                        : (char *)dropped;
    kwi_task task = member->task;
    for (int axis = 0; axis < 3; axis++) {
        const int real = kwi_swept_axis(task.layout.axes, axis);
        task.box.first[real] = swept->first[axis];
        task.box.count[real] = swept->count[axis];
        task.corner[real] = state->corner[axis];
    }
    kw_frame frame = kwi_task_frame(&task, &member->config);
    frame.place = place < 0 ? frame.place : place;
    kwi_launch call = stage->call.launches[0];
    void *arguments[MOST_PASSED];
    call.arguments = memcpy(arguments, call.arguments, call.count * sizeof *arguments);
    arguments[0] = &frame;
    if (bytes)
        arguments[1] = &partial;
    call.groups[0] = frame.groups[0] * frame.groups[1] * frame.groups[2];
    survey->context->device.backend->launch(&survey->context->device, &call);
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        if (kwi_needs_images(&kernel->bindings[i]))
            kwi_box_images_store(kernel->bindings[i].field, stage->handles[i], &task.box);
}

static void note_taps(const share *state, int64_t index, int number)
{
    const kwi_stage *stage = &state->pass->schedule.stages[state->at];
    const kw_kernel *kernel = state->fused->survey.members[stage->action].kernel;
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        const kwi_slot *slot = &kernel->slots[i];
        const int64_t size = (int64_t)kw_type_size(slot->type),
                      first = (stage->step * kernel->cells->count + number) * slot->components;
        for (int q = 0; q < slot->components; q++)
            memcpy((char *)state->fused->members[stage->action].taps[i].handle + (first + q) * size,
                   (char *)state->pass->stages[state->at].handles[i] +
                       kwi_layout_place(&kernel->task.layout, index, q, slot->components) * size,
                   (size_t)size);
    }
}

static void run_listed(const share *state, const kw_box *box)
{
    const kwi_survey *survey = &state->fused->survey;
    const size_t action = state->pass->schedule.stages[state->at].action;
    const kwi_member *member = &survey->members[action];
    const kwi_row_list *list = &state->fused->members[action].list;
    for (int64_t z = box->first[2]; z < box->first[2] + box->count[2]; z++)
        for (int64_t y = box->first[1]; y < box->first[1] + box->count[1]; y++) {
            const int *row = list->numbers + kwi_row_in_box(&member->box, y, z);
            for (int64_t n = row[0]; n < row[1]; n++) {
                const int *pair = list->numbers + list->rows + 1 + 2 * n;
                if (pair[0] < box->first[0] || pair[0] >= box->first[0] + box->count[0])
                    continue;
                if (member->is_tapped)
                    note_taps(state,
                              survey->task->layout.origin + pair[0] + y * survey->stride[1] +
                                  z * survey->stride[2],
                              pair[1]);
                else
                    launch(state, &(kw_box){{pair[0], y, z}, {1, 1, 1}}, pair[1]);
            }
        }
}

/* Cuts the bounds at the two faces of this axis and of each later one, and runs each share. */
static void run_shares(share state, kw_box box, int axis, const int64_t first[3],
                       const int64_t end[3])
{
    const kwi_survey *survey = &state.fused->survey;
    const kwi_stage *stage = &state.pass->schedule.stages[state.at];
    const kwi_member *member = &survey->members[stage->action];
    if (axis == 3) {
        if (!member->kernel->cells)
            launch(&state, &box, -1);
        else if (!state.only_counts)
            run_listed(&state, &box);
        return;
    }
    const int64_t size = survey->size[axis], corner = survey->corner[axis];
    const int *room = &survey->room[2 * (size_t)axis];
    const int64_t cuts[] = {room[0]               ? stage->need[axis].least
                            : survey->wraps[axis] ? -size
                                                  : 0,
                            0, size, size + (room[1] ? stage->need[axis].most : 0)};
    const bool was_owned = state.is_owned;
    for (int side = 0; side < 3; side++) {
        const int64_t moved = side == 0 && survey->wraps[axis] ? size : 0;
        state.is_owned = was_owned && (side == 1 || moved);
        state.corner[axis] = side == 0 && room[0] && !corner ? survey->whole[axis]
                             : side == 2 && corner + size == survey->whole[axis] ? -size
                                                                                 : corner;
        const int64_t start =
            member->box.first[axis] - (member->kernel->cells ? 0 : state.corner[axis]);
        box.first[axis] = KWI_MAX(KWI_MAX(first[axis], cuts[side]) + moved, start);
        box.count[axis] =
            KWI_MIN(KWI_MIN(end[axis], cuts[side + 1]) + moved, start + member->box.count[axis]) -
            box.first[axis];
        if (box.count[axis] > 0)
            run_shares(state, box, axis + 1, first, end);
    }
}

void kwi_box_stage_run(const kwi_fused *fused, const kwi_pass *pass, size_t at,
                       const int64_t first[3], const int64_t end[3], bool only_counts)
{
    run_shares((share){fused, pass, at, only_counts, true}, (kw_box){0}, 0, first, end);
}
