#include "cell/call.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "context/memory.h"

/* A frame, partials, a list, a report and faults for kw_main; groups and partials for kw_finish. A
 * pointer may bring a shape or a length, bounds, and owners. */
enum { OWN_ARGUMENTS = 7, MOST_PARTS = 4 };

static void pass(kwi_launch *launch, void *value, size_t size)
{
    ((size_t *)launch->sizes)[launch->count] = size;
    launch->arguments[launch->count++] = value;
}

static void pass_to_main(kwi_call *call, kwi_launch *launch, const kwi_task *task,
                         void *const *values, kwi_buffer *list)
{
    pass(launch, &call->frame, sizeof call->frame);
    if (kwi_task_result_count(task))
        pass(launch, &call->partials.handle, sizeof(void *));
    if (list)
        pass(launch, &list->handle, sizeof(void *));
    if (task->debug)
        pass(launch, &call->report.handle, sizeof(void *));
    if (kwi_task_guards(task, false))
        pass(launch, &task->faults->handle, sizeof(void *));
    for (size_t i = 0; i < task->cell->signature.count; i++) {
        const kw_role role = task->cell->signature.arguments[i].role;
        if (role == KW_ROLE_GRID)
            pass(launch, values[i], sizeof(kw_other_grid));
        else if (kwi_role_is_pointer(role) || task->slots[i].is_on_device)
            pass(launch, values[i], sizeof(void *));
        else if (role == KW_ROLE_SCALAR)
            pass(launch, values[i], kw_type_size(task->slots[i].type));
        if (task->slots[i].is_other_shape)
            pass(launch, (void *)&task->slots[i].shape, sizeof(kw_shape));
        else if (kwi_task_passes_length(task, i))
            pass(launch, (void *)&task->slots[i].length, sizeof(int64_t));
        if (task->slots[i].guard)
            pass(launch, (void *)&task->slots[i].bounds, sizeof(kw_bounds));
        if (task->slots[i].guard & KW_GUARD_RACES)
            pass(launch, (void *)&task->slots[i].owners.handle, sizeof(void *));
    }
}

static kw_status check_limits(const kwi_task *task, const kwi_launch *launch)
{
    const kwi_record *device = &task->device->record;
    const int64_t items = (int64_t)launch->group[0] * launch->group[1] * launch->group[2];
    size_t bytes = 0;
    for (size_t i = 0; i < launch->count; i++)
        bytes += launch->sizes[i];
    if (bytes > device->max_parameter_bytes)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "the arguments of '%s' take %zu bytes, but %s allows %" PRIu64
                        ": merge fields as components, or mark scalars KW_CONST",
                        task->cell->name, bytes, device->info.id, device->max_parameter_bytes);
    if (items > launch->entry->max_group)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "group_size_x, _y and _z make a group of %" PRId64
                        ", but %s runs '%s' in groups of at most %" PRId64
                        ": lower them, or leave them unset",
                        items, device->info.id, task->cell->name, launch->entry->max_group);
    return KW_OK;
}

static kw_status add_finish(kwi_call *call, kw_context *context, const kwi_task *task,
                            kwi_program *program, void *const *values, size_t used)
{
    const size_t bytes = kwi_task_result_count(task) *
                         (size_t)KWI_MAX(call->groups, context->team.size) *
                         kwi_task_partial_bytes(task);
    KWI_TRY(kwi_buffer_reserve(context, bytes, &call->partials));
    kwi_launch *launch = &call->launches[call->launch_count++];
    *launch = (kwi_launch){NULL,
                           {1, 1, 1},
                           {kwi_task_finish_items(task), 1, 1},
                           call->arguments + used,
                           call->sizes + used,
                           0};
    pass(launch, &call->groups, sizeof call->groups);
    pass(launch, &call->partials.handle, sizeof(void *));
    for (size_t i = 0; i < task->cell->signature.count; i++)
        if (kwi_role_is_result(task->cell->signature.arguments[i].role))
            pass(launch, values[i], sizeof(void *));
    return kwi_program_entry(&context->device, program, "kw_finish", &launch->entry);
}

kw_status kwi_call_make(kwi_call *call, kw_context *context, const kwi_task *task,
                        const kwi_config *config, kwi_program *program, void *const *values,
                        kwi_buffer *list)
{
    const size_t room = MOST_PARTS * task->cell->signature.count + OWN_ARGUMENTS;
    call->launch_count = 0;
    call->arguments = call->arguments ? call->arguments : calloc(room, sizeof *call->arguments);
    call->sizes = call->sizes ? call->sizes : calloc(room, sizeof *call->sizes);
    if (!call->arguments || !call->sizes)
        return kwi_out_of_memory();
    call->frame = kwi_task_frame(task, config);
    call->groups = call->frame.groups[0] * call->frame.groups[1] * call->frame.groups[2];
    const int *group = &config->sizes[KWI_GROUP];
    kwi_launch main = {
        NULL, {call->groups, 1, 1}, {group[0], group[1], group[2]}, call->arguments, call->sizes,
        0};
    pass_to_main(call, &main, task, values, list);
    KWI_TRY(kwi_program_entry(&context->device, program, "kw_main", &main.entry));
    KWI_TRY(check_limits(task, &main));
    if (task->debug)
        KWI_TRY(kwi_buffer_reserve(context, sizeof(kw_overreach), &call->report));
    if (call->groups)
        call->launches[call->launch_count++] = main;
    return kwi_task_result_count(task)
               ? add_finish(call, context, task, program, values, main.count)
               : KW_OK;
}

void kwi_call_free(kwi_call *call, kw_context *context)
{
    kwi_buffer_free(context, &call->partials);
    kwi_buffer_free(context, &call->report);
    free(call->arguments);
    free(call->sizes);
    *call = (kwi_call){0};
}

kw_status kwi_call_enqueue(const kwi_call *call, kwi_device *device)
{
    for (size_t i = 0; i < call->launch_count; i++)
        KWI_TRY(device->backend->launch(device, &call->launches[i]));
    return KW_OK;
}

kw_status kwi_launch_with_first(kwi_device *device, kwi_launch launch, void *first, int64_t groups)
{
    if (!groups)
        return KW_OK;
    void *arguments[MOST_PARTS * KWI_MAX_ARGUMENTS + OWN_ARGUMENTS];
    memcpy(arguments, launch.arguments, launch.count * sizeof *arguments);
    arguments[0] = first;
    launch.arguments = arguments;
    launch.groups[0] = groups;
    return device->backend->launch(device, &launch);
}
