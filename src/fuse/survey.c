#include "fuse/survey.h"

#include <stdlib.h>

#include "base/list.h"
#include "cell/access/judge.h"
#include "cell/access/reach.h"
#include "fuse/arrays.h"
#include "halo/box_images.h"

#define refuse(...) kwi_fail(KW_ERROR_UNSUPPORTED, __VA_ARGS__)

/* A tile finds a neighbour by rounding its distance to whole rows, so rows must be longer than
 * that. */
enum { LEAST_SIDE = 8, MOST_REACH = 8 };

static bool takes_only_arrays(const kwi_operation *operation)
{
    for (size_t i = 0; i < operation->count; i++)
        if (operation->bindings[i].field && operation->bindings[i].field->info.grid)
            return false;
    return operation->kind == &kwi_cell_launch_kind || operation->kind == &kwi_log_kind;
}

static kw_status check_launch(const kwi_survey *survey, const kw_kernel *kernel)
{
    const kwi_task *task = &kernel->task;
    const char *name = kernel->cell.name;
    if (kwi_task_result_count(task) && kernel->cells)
        return refuse("'%s' reduces over a list", name);
    if (survey->task &&
        (kernel->launch_grid != survey->grid || task->precision != survey->task->precision))
        return refuse(
            "'%s' runs on another grid, or in another precision, than the launches before it",
            name);
    if (kernel->cell.column_axis >= 0 || kwi_argument_count(kernel) > KWI_MOST_FUSED_ARGUMENTS)
        return refuse("'%s' works on whole columns, or has more than %d arguments", name,
                      KWI_MOST_FUSED_ARGUMENTS);
    const kw_box interior = kwi_interior(&kernel->launch_grid->whole);
    if (!kwi_box_cells(&task->launch) ||
        !kwi_box_contains(&interior, kernel->cells ? &kernel->cells->bounds : &task->launch))
        return refuse("'%s' runs on ghosts, or on no cell at all", name);
    if (kernel->cells &&
        (task->list_type != KW_I32 || kernel->cells->whole_count > kwi_box_cells(&interior) / 4))
        return refuse("'%s' runs on a list of too many cells", name);
    return KW_OK;
}

static kw_status check_field(const kwi_survey *survey, const kw_kernel *kernel, size_t index)
{
    const kwi_touch *touch = &kernel->arguments[index].touch;
    const kwi_slot *slot = &kernel->slots[index];
    const kwi_binding *binding = &kernel->bindings[index];
    const kw_field *field = binding->field;
    if (!slot->is_on_grid || !touch->is_by_offsets || slot->guard || slot->is_aliased)
        return refuse("is not proven to stay at fixed offsets from the cell, or shares its buffer");
    if (touch->leaves_cell && (binding->is_written || kernel->cells))
        return refuse("is used at neighbours, while it is written or its launch is on a list");
    if (binding->is_written && (binding->level || touch->may_race))
        return refuse("is written at a past level, or by several cells");
    if (survey->uses_tiles && field->info.type == KW_F16)
        return refuse("is stored in half precision");
    if (survey->uses_tiles && binding->is_written && !survey->is_whole &&
        kwi_field_is_visible(field))
        return refuse(
            "lies in memory that the program can see, so it cannot move to a second buffer");
    if (!survey->uses_tiles && kwi_needs_images(binding) && !kwi_box_images_suit(field))
        return refuse("has ghosts that are too wide for its grid");
    return KW_OK;
}

static kw_status find_field(kwi_survey *survey, kw_field *field, int *found)
{
    kwi_dataflow *flow = &survey->flow;
    for (*found = 0; (size_t)*found < flow->field_count; ++*found)
        if (survey->fields[*found].field == field)
            return KW_OK;
    size_t count = flow->field_count;
    if (!KWI_APPEND(survey->fields, count) || !KWI_APPEND(flow->levels, flow->field_count))
        return kwi_out_of_memory();
    survey->fields[*found].field = field;
    flow->levels[*found] = field->info.levels;
    return KW_OK;
}

/* A ghost that reflects is a cell on the inner side, so the reach goes both ways there. */
static void note_edges(kwi_survey *survey, kwi_field_use *use, const kwi_touch *touch)
{
    kwi_fused_field *fused = &survey->fields[use->field];
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const int axis = kwi_swept_axis(fused->field->layout.axes, face / 2),
                  radius = kwi_radius(use->reach[axis]);
        const kw_edge edge = fused->field->edges[face];
        if (!touch->crossing[face])
            continue;
        fused->edges[2 * axis + face % 2] = edge;
        survey->wraps[axis] |= edge == KW_EDGE_PERIODIC;
        if (kwi_edge_reflects(edge))
            use->reach[axis] = (kwi_range){-radius, radius};
        if (kwi_edge_reflects(edge) && axis == KWI_ALONG && !kwi_is_zero(use->aside))
            use->aside = use->reach[axis];
    }
}

static kw_status add_use(kwi_survey *survey, kw_kernel *kernel, size_t index, kwi_field_use *use)
{
    const kwi_binding *binding = &kernel->bindings[index];
    const kwi_touch *touch = &kernel->arguments[index].touch;
    const int axes = kernel->task.layout.axes;
    const kwi_analysis *analysis = NULL;
    KWI_TRY(check_field(survey, kernel, index));
    KWI_TRY(kwi_kernel_analysis(kernel, &analysis));
    *use = (kwi_field_use){0, binding->level,
                           !binding->is_written || !binding->replaces_cells ||
                               !binding->covers_interior,
                           binding->is_written};
    KWI_TRY(find_field(survey, binding->field, &use->field));
    survey->fields[use->field].is_written |= use->is_written;
    const kwi_footprint *footprint = &analysis->footprints[index];
    for (size_t i = 0; i < footprint->count; i++) {
        const kwi_abstract place = kwi_index_in_field(binding->field, &footprint->accesses[i]);
        kwi_range offsets[3] = {0};
        for (int axis = 0; axis < axes; axis++)
            offsets[kwi_swept_axis(axes, axis)] = place.offsets[axis];
        for (int axis = 0; axis < 3; axis++)
            use->reach[axis] = kwi_hull(use->reach[axis], offsets[axis]);
        if (kwi_is_zero(offsets[0]) && kwi_is_zero(offsets[1]))
            continue;
        use->aside =
            use->looks_aside ? kwi_hull(use->aside, offsets[KWI_ALONG]) : offsets[KWI_ALONG];
        use->looks_aside = true;
    }
    for (int axis = 0; axis < axes; axis++) {
        const kwi_range reach = use->reach[kwi_swept_axis(axes, axis)];
        if (!kwi_is_within(reach, (kwi_range){-MOST_REACH, MOST_REACH}) ||
            kernel->launch_grid->smallest_part[axis] <
                KWI_MAX(2 * kwi_radius(reach) + 2, axis ? 2 : LEAST_SIDE))
            return refuse("is read further than %d cells away, or its grid is too thin along %c",
                          MOST_REACH, "xyz"[axis]);
    }
    note_edges(survey, use, touch);
    return KW_OK;
}

static kw_status add_launch(kwi_survey *survey, kw_kernel *kernel, kwi_action *action,
                            kwi_member *member)
{
    KWI_TRY(check_launch(survey, kernel));
    const kw_box *box = &kernel->task.launch;
    bool writes_field = false, writes_array = false;
    *member = (kwi_member){kernel};
    action->count = kwi_argument_count(kernel);
    for (size_t i = 0; i < action->count; i++) {
        const kwi_binding *binding = &kernel->bindings[i];
        const kw_role role = kwi_argument(kernel, i)->role;
        const bool is_field = binding->field && binding->field->info.grid;
        action->uses[i].field = KWI_NONE;
        kw_status status = KW_OK;
        if (role == KW_ROLE_GRID || role == KW_ROLE_SCATTER || role == KW_ROLE_ADD)
            status = refuse("is another grid, or is scattered or added to");
        else if (is_field)
            status = add_use(survey, kernel, i, &action->uses[i]);
        if (status == KW_ERROR_UNSUPPORTED)
            return refuse("the argument '%s' of '%s' %s", kwi_argument(kernel, i)->name,
                          kernel->cell.name, kw_last_error());
        KWI_TRY(status);
        *(is_field ? &writes_field : &writes_array) |=
            binding->field && binding->is_written && !kwi_role_is_result(role);
    }
    if (writes_array && (writes_field || !kernel->cells))
        return refuse("'%s' writes an array other than from a list of cells that it only reads",
                      kernel->cell.name);
    member->follows = member->is_tapped = writes_array;
    survey->task = &kernel->task;
    survey->grid = kernel->launch_grid;
    survey->counts_steps |= kernel->operation.reads_step_number;
    survey->reduces |= kwi_task_result_count(&kernel->task) > 0;
    for (int axis = 0; axis < 3; axis++) {
        const kw_layout *layout = &kernel->task.layout;
        const int swept = kwi_swept_axis(layout->axes, axis);
        member->box.first[swept] = box->first[axis];
        member->box.count[swept] = box->count[axis];
        survey->size[swept] = layout->size[axis];
        survey->stride[swept] = layout->stride[axis];
        survey->ghost[swept] = layout->ghost[axis];
    }
    return KW_OK;
}

static kw_status add_operation(kwi_survey *survey, kwi_operation *operation)
{
    size_t members = survey->flow.count, operations = members;
    kwi_member *member = KWI_APPEND(survey->members, members);
    if (!member || !KWI_APPEND(survey->operations, operations) ||
        !KWI_APPEND(survey->flow.actions, survey->flow.count))
        return kwi_out_of_memory();
    kwi_action *action = &survey->flow.actions[members - 1];
    survey->operations[members - 1] = operation;
    action->cycled = KWI_NONE;
    if ((member->follows = takes_only_arrays(operation)))
        return KW_OK;
    if (operation->kind == &kwi_cell_launch_kind)
        return add_launch(survey, kwi_kernel_of(operation), action, member);
    KWI_TEXT(words);
    operation->kind->describe(operation, &words);
    int field = 0;
    if (operation->kind != &kwi_cycle_kind || !operation->bindings->field->info.grid)
        return refuse("only cell functions, cycles of fields and logs can be, and it has \"%s\"",
                      kwi_text_string(&words));
    KWI_TRY(find_field(survey, operation->bindings->field, &field));
    if (kwi_flow_cycles(&survey->flow, field))
        return refuse("it has \"%s\" twice", kwi_text_string(&words));
    action->cycled = field;
    return KW_OK;
}

/* The first use of level 0 after the cycle, which may lie in the next step, must write it. Boxes
 * work in the buffers themselves, so there it must not leave a cell of its box to level 1. */
static kw_status check_cycle(const kwi_survey *survey, size_t at)
{
    const kwi_dataflow *flow = &survey->flow;
    const int field = flow->actions[at].cycled;
    for (size_t n = 1; n < flow->count; n++) {
        const kwi_action *action = &flow->actions[(at + n) % flow->count];
        const kw_kernel *kernel = survey->members[(at + n) % flow->count].kernel;
        for (size_t i = 0; i < action->count; i++) {
            if (action->uses[i].field != field || action->uses[i].level)
                continue;
            if (action->uses[i].is_written &&
                (survey->uses_tiles || (kernel->bindings[i].replaces_cells && !kernel->cells)))
                return KW_OK;
            return refuse("after the cycle of %s, '%s' does not surely write each cell of a box",
                          survey->fields[field].field->label, kernel->cell.name);
        }
    }
    return refuse("%s is cycled in every step, but is not written in every step",
                  survey->fields[field].field->label);
}

/* A tile that reaches over a face computes either the cells of the far side or ghosts, not both. */
static kw_status check_edges(const kwi_survey *survey, const kwi_fused_field *fused)
{
    for (int face = 0; face < KW_FACE_COUNT && survey->uses_tiles; face++)
        if (survey->wraps[face / 2] && fused->edges[face] && fused->edges[face] != KW_EDGE_PERIODIC)
            return refuse("%s is not periodic along an axis where another field is",
                          fused->field->label);
    return KW_OK;
}

static kw_status survey_row(kwi_survey *survey, kw_context *context, const kwi_operation_list *list,
                            size_t first, size_t end)
{
    kwi_survey_free(survey);
    *survey = (kwi_survey){context,
                           .list = list,
                           .first = first,
                           .end = end,
                           .is_whole = end - first == list->count,
                           .uses_tiles = !context->device.record.info.runs_in_caller};
    if (context->settings->debug)
        return refuse("debug=yes looks at each launch alone");
    for (size_t i = first; i < end; i++)
        if (list->items[i]->period == 1)
            KWI_TRY(add_operation(survey, list->items[i]));
    if (!survey->task)
        return refuse("no cell function runs in every step");
    for (size_t i = 0; i < survey->flow.count; i++)
        KWI_TRY(survey->flow.actions[i].cycled == KWI_NONE ? KW_OK : check_cycle(survey, i));
    KWI_TRY(kwi_arrays_survey(survey));
    for (size_t i = 0; i < survey->flow.field_count; i++) {
        if (survey->fields[i].field->info.grid != survey->grid)
            return refuse("%s lies on another grid", survey->fields[i].field->label);
        KWI_TRY(check_edges(survey, &survey->fields[i]));
    }
    return KW_OK;
}

/* Whether these are all launches of every step, and at least two of them on boxes. */
static bool is_row_of_launches(const kwi_operation_list *list, size_t first, size_t end)
{
    size_t boxes = 0;
    for (size_t i = first; i < end; i++) {
        if (list->items[i]->kind != &kwi_cell_launch_kind || list->items[i]->period > 1 ||
            takes_only_arrays(list->items[i]))
            return false;
        boxes += !kwi_kernel_of(list->items[i])->cells;
    }
    return boxes > 1;
}

static void find_watched(kwi_survey *survey)
{
    for (size_t i = 0; i < survey->list->count; i++) {
        const kwi_operation *other = survey->list->items[i];
        for (size_t at = 0; at < other->count && (i < survey->first || i >= survey->end); at++)
            for (size_t field = 0; field < survey->flow.field_count; field++)
                survey->flow.watched |=
                    (uint64_t)(survey->fields[field].field == other->bindings[at].field)
                    << field % 64;
    }
}

kw_status kwi_survey_make(kwi_survey *survey, kw_context *context, const kwi_operation_list *list,
                          kwi_text *reason)
{
    const size_t longest_row = 16;
    kw_status status = survey_row(survey, context, list, 0, list->count);
    if (status != KW_ERROR_UNSUPPORTED)
        return status;
    kwi_text_add(reason, kw_last_error());
    for (size_t length = KWI_MIN(list->count, longest_row); length > 1; length--)
        for (size_t first = 0; first + length <= list->count && length < list->count; first++) {
            status = is_row_of_launches(list, first, first + length)
                         ? survey_row(survey, context, list, first, first + length)
                         : status;
            if (status == KW_ERROR_UNSUPPORTED)
                continue;
            find_watched(survey);
            return status;
        }
    return refuse("%s", kwi_text_string(reason));
}

void kwi_survey_free(kwi_survey *survey)
{
    free(survey->flow.actions);
    free(survey->flow.levels);
    free(survey->members);
    free(survey->operations);
    free(survey->fields);
    *survey = (kwi_survey){0};
}
