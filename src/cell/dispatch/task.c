#include "cell/dispatch/task.h"

#include <string.h>

kw_type kwi_task_declared_type(const kwi_task *task, size_t argument)
{
    const kw_argument_info *info = &task->cell->signature.arguments[argument];
    if (info->is_stored && task->stores_half)
        return KW_F16;
    return info->is_real || info->is_stored ? task->precision : info->type;
}

bool kwi_task_adds(const kwi_task *task)
{
    for (size_t i = 0; i < task->cell->signature.count; i++)
        if (task->cell->signature.arguments[i].role == KW_ROLE_ADD)
            return true;
    return false;
}

bool kwi_task_adds_exactly(const kwi_task *task, size_t argument)
{
    return task->cell->signature.arguments[argument].role == KW_ROLE_ADD && task->deterministic &&
           kwi_type_is_floating(task->slots[argument].type);
}

bool kwi_task_passes_length(const kwi_task *task, size_t argument)
{
    const kwi_slot *slot = &task->slots[argument];
    return kwi_role_is_pointer(task->cell->signature.arguments[argument].role) &&
           !slot->is_on_grid && !slot->is_other_shape &&
           (slot->guard || task->cell->has_lengths || kwi_task_adds_exactly(task, argument));
}

size_t kwi_task_result_count(const kwi_task *task)
{
    size_t count = 0;
    for (size_t i = 0; i < task->cell->signature.count; i++)
        count += kwi_role_is_result(task->cell->signature.arguments[i].role);
    return count;
}

size_t kwi_task_partial_bytes(const kwi_task *task)
{
    /* The largest kw_total in result.kw. */
    return sizeof(int64_t) * (task->deterministic ? 6 : task->is_reference ? 3 : 2);
}

int kwi_task_finish_items(const kwi_task *task)
{
    return kwi_device_is_cpu(task->device) ? 1 : (int)KWI_MIN(256, task->device->record.max_group);
}

const char *kwi_task_macro(const kwi_task *task, const char *name)
{
    for (size_t i = 0; i < task->macro_count; i++)
        if (strcmp(task->macros[i].name, name) == 0)
            return task->macros[i].value;
    return NULL;
}

int kwi_task_row_alignment(const kwi_task *task)
{
    if (!task->is_aligned || task->domain == KWI_OVER_LIST)
        return 1;
    const kw_layout *layout = &task->layout;
    const int64_t all =
        16 | kwi_layout_index(layout, task->box.first) | layout->stride[1] | layout->stride[2];
    return (int)(all & -all);
}

int64_t kwi_config_step(const kwi_config *config, int axis)
{
    return (int64_t)config->sizes[KWI_UNROLL + axis] * (axis ? 1 : config->sizes[KWI_VECTOR]);
}

int64_t kwi_config_block(const kwi_config *config, int axis)
{
    return kwi_config_step(config, axis) * config->sizes[KWI_GROUP + axis] *
           config->sizes[KWI_TILE + axis];
}

kw_frame kwi_task_frame(const kwi_task *task, const kwi_config *config)
{
    const kw_layout *layout = &task->layout;
    const kw_box from = task->domain == KWI_OVER_LIST ? kwi_interior_and_ghosts(layout) : task->box;
    kw_frame frame = {.origin = kwi_layout_index(layout, from.first), .extent = layout->extent};
    for (int axis = 0; axis < 3; axis++) {
        frame.first[axis] = task->corner[axis] + from.first[axis];
        frame.count[axis] = kwi_task_count(task, axis);
        frame.groups[axis] = kwi_divide_up(frame.count[axis], kwi_config_block(config, axis));
        frame.size[axis] = task->grid_size[axis];
        frame.part[axis] = layout->size[axis];
        frame.within[axis] = from.first[axis];
        frame.ghost[axis] = layout->ghost[axis];
        frame.stride[axis] = layout->stride[axis];
    }
    frame.span[0] = task->launch.count[0];
    frame.span[1] = task->launch.count[1];
    for (int axis = 2; axis >= 0; axis--)
        frame.place =
            frame.place * task->launch.count[axis] + frame.first[axis] - task->launch.first[axis];
    return frame;
}

int kwi_task_guards(const kwi_task *task, bool of_fields)
{
    int guards = 0;
    for (size_t i = 0; i < task->cell->signature.count; i++)
        guards |= !of_fields || task->slots[i].components ? task->slots[i].guard : 0;
    return guards;
}
