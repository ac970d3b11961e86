#include "fuse/run.h"

#include <stdlib.h>
#include <string.h>

#include "context/listing.h"
#include "context/memory.h"
#include "context/programs.h"
#include "fuse/box_stages.h"
#include "fuse/boxes.h"
#include "fuse/clocks.h"
#include "fuse/deep.h"
#include "fuse/lists.h"
#include "fuse/spares.h"
#include "fuse/tile_text.h"

kw_status kwi_fused_start(kwi_fused *fused)
{
    fused->members = calloc(fused->survey.flow.count, sizeof *fused->members);
    fused->spares = calloc(fused->survey.flow.field_count, sizeof *fused->spares);
    KWI_TRY(fused->members && fused->spares ? kwi_deep_find(fused) : kwi_out_of_memory());
    return kwi_lists_order(fused);
}

void kwi_fused_free(kwi_fused *fused)
{
    if (fused->survey.context) {
        kwi_lists_free(fused);
        kwi_deep_free(fused);
        kwi_spares_free(fused);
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
    KWI_TRY(kwi_deep_check(survey, &pass->schedule));
    pass->overlaps = kwi_grid_is_split(survey->grid) && survey->context->settings->overlap_exchange;
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const int axis = face / 2, width = kwi_deep_width(survey, &pass->schedule, face);
        const int shell = survey->uses_tiles ? width
                                             : pass->schedule.most_shift[axis] +
                                                   2 * pass->schedule.most_reach[axis];
        pass->overlaps &= !width || survey->size[axis] > 2 * (int64_t)shell;
    }
    return KW_OK;
}

static kw_status build(kwi_fused *fused, kwi_pass *pass, kwi_program *built)
{
    kw_context *context = fused->survey.context;
    const kwi_build_options options = kwi_build_options_of(context);
    KWI_TEXT(text);
    KWI_TRY(kwi_lists_prepare(fused));
    KWI_TRY(kwi_clocks_prepare(fused));
    if (!fused->survey.uses_tiles)
        return kwi_box_stages_build(fused, pass);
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
        const size_t bytes = (size_t)KWI_MAX(pass->partials[at].count, 1) *
                             kwi_task_result_count(task) * kwi_task_partial_bytes(task);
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
    kwi_box_stages_free(pass, context);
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

kw_status kwi_fused_run_plain(const kwi_fused *fused, int64_t number)
{
    const kwi_survey *survey = &fused->survey;
    return survey->is_whole ? kwi_operations_run(survey->operations, survey->flow.count, number)
                            : kwi_operations_run(survey->list->items, survey->list->count, number);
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
            level->ghosts =
                binding->stores_ghosts || kwi_needs_images(binding) ? before.ghosts : level->ghosts;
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
static kw_status deliver(const kwi_survey *survey, kw_kernel *kernel, kwi_partials *partials)
{
    kwi_device *device = &survey->context->device;
    kwi_launch finish = kernel->call.launches[kernel->call.launch_count - 1];
    void *arguments[KWI_MOST_FUSED_ARGUMENTS + 2];
    finish.arguments = memcpy(arguments, finish.arguments, finish.count * sizeof *arguments);
    arguments[0] = &partials->count;
    arguments[1] = &partials->buffer.handle;
    KWI_TRY(device->backend->launch(device, &finish));
    if (!kernel->task.is_split)
        return KW_OK;
    KWI_TRY(device->backend->copy(device, &kernel->call.partials, 0, &partials->buffer, 0,
                                  kwi_task_result_count(&kernel->task) *
                                      kwi_task_partial_bytes(&kernel->task)));
    return kwi_kernel_share_results(kernel);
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
            if (member->follows)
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

static kw_status run_zone(kwi_fused *fused, kwi_pass *pass, kwi_pass_call call, kwi_zone zone)
{
    return fused->survey.uses_tiles
               ? kwi_tiles_run(fused, pass, call.first_step, call.is_last, zone)
               : kwi_boxes_run(fused, pass, call.first_step, zone);
}

static kw_status run_cells(kwi_fused *fused, kwi_pass *pass, kwi_pass_call call)
{
    const bool is_first = call.is_first || !fused->survey.is_whole;
    if (!kwi_grid_is_split(fused->survey.grid))
        return run_zone(fused, pass, call, KWI_ALL_CELLS);
    KWI_TRY(kwi_deep_start_exchange(fused, &pass->schedule, is_first));
    KWI_TRY(pass->overlaps ? run_zone(fused, pass, call, KWI_INNER_CELLS) : KW_OK);
    KWI_TRY(kwi_deep_finish_exchange(fused, &pass->schedule, is_first));
    return run_zone(fused, pass, call, pass->overlaps ? KWI_SHELL : KWI_ALL_CELLS);
}

kw_status kwi_pass_run(kwi_fused *fused, kwi_pass *pass, kwi_pass_call call)
{
    const kwi_survey *survey = &fused->survey;
    const int64_t first_step = call.first_step;
    KWI_TRY(kwi_operations_run(survey->list->items, survey->first, first_step));
    KWI_TRY(gather(survey, &pass->schedule));
    KWI_TRY(kwi_clocks_run_ahead(fused, first_step, pass->schedule.depth));
    KWI_TRY(kwi_profile_begin(
        survey->context,
        &(kwi_work){"(fused passes)", kwi_survey_cells(survey) * pass->schedule.depth}));
    kw_status status = run_cells(fused, pass, call);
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
