#include "fuse/run.h"

#include <stdlib.h>
#include <string.h>

#include "context/listing.h"
#include "context/memory.h"
#include "context/programs.h"
#include "fuse/boxes.h"
#include "fuse/lists.h"
#include "fuse/tile_text.h"
#include "launch/step_number.h"

kw_status kwi_fused_start(kwi_fused *fused)
{
    fused->members = calloc(fused->survey.flow.count, sizeof *fused->members);
    fused->spares = calloc(fused->survey.flow.field_count, sizeof *fused->spares);
    return fused->members && fused->spares ? KW_OK : kwi_out_of_memory();
}

void kwi_fused_free(kwi_fused *fused)
{
    if (fused->survey.context) {
        kwi_lists_free(fused);
        kwi_tiles_free_spares(fused);
    }
    free(fused->members);
    free(fused->spares);
    kwi_survey_free(&fused->survey);
    *fused = (kwi_fused){0};
}

kw_status kwi_pass_plan(const kwi_fused *fused, const kwi_pass_shape *shape, kwi_pass *pass)
{
    const kwi_survey *survey = &fused->survey;
    *pass = (kwi_pass){*shape};
    KWI_TRY(kwi_schedule_make(&pass->schedule, &survey->flow, shape->values[KWI_DEPTH]));
    if (!(pass->partials = calloc(pass->schedule.stage_count, sizeof *pass->partials)))
        return kwi_out_of_memory();
    for (int axis = 0; axis < 3 && !survey->uses_tiles; axis++)
        if (survey->wraps[axis] && survey->size[axis] < 2 * pass->schedule.most_shift[axis] +
                                                            pass->schedule.most_reach[axis])
            return kwi_fail(
                KW_ERROR_UNSUPPORTED, "%d steps reach more than halfway round its grid along %c",
                pass->schedule.depth, "xyz"[kwi_swept_axis(survey->task->layout.axes, axis)]);
    return KW_OK;
}

static kw_status build(kwi_fused *fused, kwi_pass *pass, kwi_program *built)
{
    kw_context *context = fused->survey.context;
    const kwi_build_options options = kwi_build_options_of(context);
    KWI_TEXT(text);
    KWI_TRY(kwi_lists_prepare(fused));
    if (!fused->survey.uses_tiles)
        return kwi_boxes_build(fused, pass);
    KWI_TRY(built ? KW_OK : kwi_tiles_emit(&fused->survey, pass, &text));
    KWI_TRY(built ? KW_OK : kwi_program_obtain(context, "pass", &text, &options, &built));
    if (text.size && context->settings->disassemble_kernels)
        kwi_listing_write(context, "pass", &text, built);
    return kwi_tiles_adopt(fused, pass, built);
}

kw_status kwi_pass_build(kwi_fused *fused, kwi_pass *pass, kwi_program *built)
{
    const kwi_survey *survey = &fused->survey;
    KWI_TRY(build(fused, pass, built));
    if (survey->reduces && !survey->uses_tiles)
        kwi_boxes_count(fused, pass);
    for (size_t at = 0; at < pass->schedule.stage_count; at++) {
        const kwi_task *task = &survey->members[pass->schedule.stages[at].action].kernel->task;
        const size_t bytes = (size_t)pass->partials[at].count * kwi_task_result_count(task) *
                             kwi_task_partial_bytes(task);
        KWI_TRY(bytes ? kwi_buffer_reserve(survey->context, bytes, &pass->partials[at].buffer)
                      : KW_OK);
    }
    return KW_OK;
}

void kwi_pass_free(kwi_pass *pass, kw_context *context)
{
    for (size_t at = 0; pass->partials && at < pass->schedule.stage_count; at++)
        kwi_buffer_free(context, &pass->partials[at].buffer);
    free(pass->partials);
    kwi_boxes_free(pass, context);
    kwi_schedule_free(&pass->schedule);
    *pass = (kwi_pass){0};
}

bool kwi_fused_is_ready(const kwi_fused *fused)
{
    const kwi_survey *survey = &fused->survey;
    for (size_t i = 0; i < survey->flow.field_count && survey->is_whole; i++) {
        const kwi_level *level = survey->fields[i].field->levels;
        if (kwi_flow_ends_unwritten(&survey->flow, (int)i) ? !level->awaits_past
                                                           : level->is_unwritten)
            return false;
    }
    return survey->uses_tiles || kwi_boxes_are_ready(fused);
}

/* Fills the table of step numbers, if one of the launches that run outside a pass needs it. */
static kw_status number_steps(const kwi_survey *survey, int64_t first_step, bool is_plain)
{
    bool is_needed = false;
    for (size_t at = 0; at < survey->flow.count; at++)
        is_needed |= survey->operations[at]->reads_step_number &&
                     (is_plain || survey->members[at].is_tapped || !survey->members[at].kernel);
    for (size_t at = 0; at < survey->list->count; at++)
        is_needed |=
            survey->list->items[at]->reads_step_number && (at < survey->first || at >= survey->end);
    return is_needed ? kwi_step_table_fill(survey->context, first_step) : KW_OK;
}

kw_status kwi_fused_run_plain(const kwi_fused *fused, int64_t first_step, int count)
{
    const kwi_survey *survey = &fused->survey;
    KWI_TRY(number_steps(survey, first_step, true));
    for (int64_t step = first_step; step < first_step + count; step++)
        KWI_TRY(survey->is_whole
                    ? kwi_operations_run(survey->operations, survey->flow.count, step)
                    : kwi_operations_run(survey->list->items, survey->list->count, step));
    return KW_OK;
}

static bool loads(const kwi_schedule *schedule, int field, int buffer)
{
    KWI_EACH_VERSION(schedule, version)
    if (version->field == field && version->buffer == buffer)
        return version->stage == KWI_NONE;
    return true;
}

static kw_status gather(const kwi_survey *survey, const kwi_schedule *schedule)
{
    for (int i = 0; (size_t)i < survey->flow.field_count; i++) {
        kw_field *field = survey->fields[i].field;
        const bool replaces =
            survey->is_whole ? kwi_flow_ends_unwritten(&survey->flow, i) : !loads(schedule, i, 0);
        for (int level = 0; level < field->info.levels; level++)
            KWI_TRY(
                kwi_level_to_device(field, &field->levels[level],
                                    replaces && !level ? KWI_REPLACE_INTERIOR : KWI_KEEP_VALUES));
    }
    for (size_t at = 0; at < survey->flow.count; at++) {
        const kwi_operation *operation = survey->operations[at];
        const kw_kernel *kernel = survey->members[at].kernel;
        survey->context->faults.is_possible |= kernel && kwi_task_guards(&kernel->task, false);
        for (const kwi_binding *binding = operation->bindings;
             binding < operation->bindings + operation->count; binding++) {
            if (!binding->field || binding->field->info.grid)
                continue;
            KWI_TRY(kwi_level_to_device(binding->field, kwi_bound_level(binding), KWI_KEEP_VALUES));
            if (binding->is_written)
                kwi_level_changed(binding->field, kwi_bound_level(binding), false);
        }
    }
    return KW_OK;
}

/* Boxes have stored the ghosts of each field that some launch reads them of. */
static void note_writes(const kwi_survey *survey, const kwi_schedule *schedule)
{
    for (const kwi_stage *stage = schedule->stages;
         stage < schedule->stages + schedule->stage_count; stage++)
        for (size_t i = 0; i < survey->flow.actions[stage->action].count; i++) {
            const kwi_binding *binding = &survey->members[stage->action].kernel->bindings[i];
            if (stage->outputs[i] == KWI_NONE)
                continue;
            kwi_level *level = &binding->field->levels[stage->buffers[i]];
            const kwi_level before = *level;
            kwi_level_changed(binding->field, level, false);
            level->agrees_outside = before.agrees_outside && survey->is_whole &&
                                    !survey->uses_tiles && !binding->covers_interior;
            level->ghosts = binding->stores_ghosts ? before.ghosts : level->ghosts;
        }
    for (size_t i = 0; i < survey->flow.field_count; i++) {
        kw_field *field = survey->fields[i].field;
        if (!kwi_flow_cycles(&survey->flow, (int)i))
            continue;
        for (int step = 0; step < schedule->depth; step++)
            kwi_field_rotate(field);
        for (int level = 0; level < field->info.levels; level++) {
            kwi_level *held = &field->levels[level];
            held->is_unwritten = held->awaits_past = false;
            held->agrees_outside &= !survey->uses_tiles;
        }
    }
}

/* Merges the partials of a stage, by the launch's own kw_finish. */
static kw_status deliver(const kwi_survey *survey, const kw_kernel *kernel, kwi_partials *partials)
{
    kwi_launch finish = kernel->call.launches[kernel->call.launch_count - 1];
    void *arguments[KWI_MOST_FUSED_ARGUMENTS + 2];
    finish.arguments = memcpy(arguments, finish.arguments, finish.count * sizeof *arguments);
    arguments[0] = &partials->count;
    arguments[1] = &partials->buffer.handle;
    return survey->context->device.backend->launch(&survey->context->device, &finish);
}

/* What a pass leaves to be done in order, step by step: tapped launches, results and logs. The
 * fields' own values wait behind the taps meanwhile. */
static kw_status follow_up(kwi_fused *fused, const kwi_pass *pass, int64_t first_step)
{
    const kwi_survey *survey = &fused->survey;
    const int depth = pass->schedule.depth;
    kwi_partials *partials = pass->partials;
    for (size_t at = 0; at < survey->flow.count; at++)
        KWI_TRY(kwi_taps_move(fused, at, depth, true));
    for (int step = 0; step < depth; step++)
        for (size_t at = 0; at < survey->flow.count; at++) {
            const kwi_member *member = &survey->members[at];
            KWI_TRY(kwi_taps_move(fused, at, step, false));
            if (member->is_tapped || survey->operations[at]->kind == &kwi_log_kind)
                KWI_TRY(kwi_operations_run(&survey->operations[at], 1, first_step + step));
            if (member->kernel && partials++->buffer.handle)
                KWI_TRY(deliver(survey, member->kernel, partials - 1));
        }
    for (size_t at = 0; at < survey->flow.count; at++)
        KWI_TRY(kwi_taps_move(fused, at, depth, false));
    return KW_OK;
}

/* A tapped launch reads what is put into its fields, so until then no level counts as unwritten. */
static void note_unwritten(const kwi_survey *survey)
{
    for (size_t i = 0; i < survey->flow.field_count; i++)
        if (kwi_flow_ends_unwritten(&survey->flow, (int)i))
            survey->fields[i].field->levels->is_unwritten =
                survey->fields[i].field->levels->awaits_past = true;
}

kw_status kwi_pass_run(kwi_fused *fused, kwi_pass *pass, int64_t first_step, bool is_followed)
{
    const kwi_survey *survey = &fused->survey;
    KWI_TRY(number_steps(survey, first_step, false));
    KWI_TRY(kwi_operations_run(survey->list->items, survey->first, first_step));
    KWI_TRY(gather(survey, &pass->schedule));
    KWI_TRY(kwi_profile_begin(
        survey->context, &(kwi_work){"(fused passes)", (double)survey->fields->field->info.cells *
                                                           pass->schedule.depth}));
    kw_status status = survey->uses_tiles ? kwi_tiles_run(fused, pass, first_step, !is_followed)
                                          : kwi_boxes_run(fused, pass, first_step);
    kwi_profile_end(survey->context);
    KWI_TRY(status);
    survey->context->counters.launches++;
    note_writes(survey, &pass->schedule);
    status = follow_up(fused, pass, first_step);
    note_unwritten(survey);
    return status ? status
                  : kwi_operations_run(survey->list->items + survey->end,
                                       survey->list->count - survey->end, first_step);
}
