/* A launch on a split grid: inner cells while the ghosts travel, then the shell around them, and
 * then what all ranks must come to share. */
#include <stdlib.h>

#include "base/list.h"
#include "cell/access/window.h"
#include "cell/kernel.h"
#include "context/memory.h"
#include "halo/arguments.h"

/* The cells that read no ghost of another rank. Its faces lie on whole steps of the dispatch, which
 * keeps vectors aligned, and along x on whole memory transactions. */
static kw_box find_inner(const kw_kernel *kernel)
{
    const kwi_task *task = &kernel->task;
    unsigned faces = 0;
    int64_t ghosts[3] = {0};
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        for (int axis = 0; axis < 3 && kernel->bindings[i].is_awaited; axis++) {
            const kw_field *field = kernel->bindings[i].field;
            faces |= field->remote_faces;
            /* A field of another shape may end a cell sooner. */
            ghosts[axis] =
                KWI_MAX(ghosts[axis], field->layout.ghost[axis] + kernel->slots[i].is_other_shape);
        }
    kw_box inner = task->box;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t step =
            kwi_round_up(axis ? 1 : 32, kwi_config_step(&kernel->decision->config, axis));
        const int64_t ghost = ghosts[axis], size = task->layout.size[axis];
        const int64_t end = faces >> (2 * axis + 1) & 1 ? (size - ghost) / step * step : size;
        inner.first[axis] = faces >> 2 * axis & 1 ? kwi_round_up(ghost, step) : 0;
        inner.count[axis] = KWI_MAX(end - inner.first[axis], 0);
    }
    return inner;
}

static kw_status enqueue_box(kw_kernel *kernel, const kw_box *box)
{
    kwi_task part = kernel->task;
    part.box = *box;
    kw_frame frame = kwi_task_frame(&part, &kernel->decision->config);
    return kwi_launch_with_first(&kernel->object.context->device, kernel->call.launches[0], &frame,
                                 frame.groups[0] * frame.groups[1] * frame.groups[2]);
}

static kw_status enqueue_around(kw_kernel *kernel, const kw_box *inner)
{
    KWI_TRY(enqueue_box(kernel, inner));
    KWI_TRY(kwi_bindings_await(kernel->bindings, kwi_argument_count(kernel)));
    kw_box rest = kernel->task.box;
    for (int axis = 2; axis >= 0; axis--) {
        kw_box low = rest, high = rest;
        low.count[axis] = rest.first[axis] = inner->first[axis];
        high.first[axis] = inner->first[axis] + inner->count[axis];
        high.count[axis] -= high.first[axis];
        rest.count[axis] = inner->count[axis];
        KWI_TRY(enqueue_box(kernel, &low));
        KWI_TRY(enqueue_box(kernel, &high));
    }
    return KW_OK;
}

static kw_status enqueue(kw_kernel *kernel)
{
    kw_context *context = kernel->object.context;
    const kwi_task *task = &kernel->task;
    const kw_box inner = find_inner(kernel);
    if (!context->settings->overlap_exchange || task->domain != KWI_OVER_INTERIOR || task->debug ||
        kwi_task_result_count(task) || !kwi_box_cells(&inner) ||
        (task->cell->column_axis >= 0 &&
         inner.count[task->cell->column_axis] < task->box.count[task->cell->column_axis])) {
        KWI_TRY(kwi_bindings_await(kernel->bindings, kwi_argument_count(kernel)));
        return kwi_kernel_enqueue(kernel);
    }
    KWI_TRY(kwi_profile_begin(context, &kernel->work));
    const kw_status status = enqueue_around(kernel, &inner);
    kwi_profile_end(context);
    return status;
}

/* Each rank's totals become the partials of one more merge, so a sum is as exact as on one rank. */
kw_status kwi_kernel_share_results(kw_kernel *kernel)
{
    kw_context *context = kernel->object.context;
    kwi_call *call = &kernel->call;
    const size_t ranks = (size_t)context->team.size;
    const size_t size =
        kwi_task_result_count(&kernel->task) * kwi_task_partial_bytes(&kernel->task);
    KWI_FREED char *totals = malloc((1 + ranks) * size);
    KWI_TRY(totals ? kwi_buffer_move(context, KWI_DOWNLOAD, &call->partials, totals, size)
                   : kwi_out_of_memory());
    KWI_TRY(kwi_team_gather(&context->team, totals, size, totals + size));
    KWI_TRY(kwi_buffer_move(context, KWI_UPLOAD, &call->partials, totals + size, ranks * size));
    return kwi_launch_with_first(&context->device, call->launches[call->launch_count - 1],
                                 &(int64_t){(int64_t)ranks}, 1);
}

static size_t bytes_in(const kwi_binding *binding, const kwi_window *window)
{
    return (size_t)(window->width * window->rows) * kw_type_size(binding->field->info.type);
}

static kw_status move_window(const kwi_binding *binding, const kwi_window *window,
                             kwi_direction direction, void *values)
{
    kwi_device *device = &binding->field->object.context->device;
    const size_t size = kw_type_size(binding->field->info.type);
    kwi_region region =
        kwi_run_of_bytes((size_t)window->first * size, (size_t)window->width * size);
    region.rows = (size_t)window->rows;
    region.row_pitch = (size_t)window->pitch * size;
    region.plane_pitch = region.rows * region.row_pitch;
    region.host_plane_pitch = region.rows * region.width;
    if (!values)
        return kwi_out_of_memory();
    return region.width ? device->backend->transfer(
                              device, direction, &kwi_bound_level(binding)->buffer, &region, values)
                        : KW_OK;
}

/* No two cells write one value, so the ranks' changes can simply be laid over each other. */
static kw_status share_array(const kwi_binding *binding, const kwi_window *window,
                             const uint8_t *before)
{
    kw_context *context = binding->field->object.context;
    const size_t size = bytes_in(binding, window);
    KWI_FREED uint8_t *values = calloc(size + 1, 1);
    KWI_TRY(move_window(binding, window, KWI_DOWNLOAD, values));
    for (size_t i = 0; i < size; i++)
        values[i] ^= before[i];
    KWI_TRY(kwi_team_merge(&context->team, values, size));
    context->counters.bytes_exchanged += (int64_t)size;
    for (size_t i = 0; i < size; i++)
        values[i] ^= before[i];
    return move_window(binding, window, KWI_UPLOAD, values);
}

/* Launches, and shares what that wrote into the arrays from the argument `index` on. */
static kw_status launch_and_share(kw_kernel *kernel, size_t index)
{
    while (index < kwi_argument_count(kernel) &&
           (!kwi_role_is_written(kwi_argument(kernel, index)->role) ||
            kernel->bindings[index].field->info.grid || kernel->arguments[index].sums.entry))
        index++;
    if (index == kwi_argument_count(kernel))
        return enqueue(kernel);
    const kwi_binding *binding = &kernel->bindings[index];
    kwi_window window;
    KWI_TRY(kwi_window_find(kernel, index, &window));
    KWI_FREED uint8_t *before = calloc(bytes_in(binding, &window) + 1, 1);
    KWI_TRY(move_window(binding, &window, KWI_DOWNLOAD, before));
    KWI_TRY(launch_and_share(kernel, index + 1));
    return share_array(binding, &window, before);
}

kw_status kwi_kernel_launch_split(kw_kernel *kernel)
{
    KWI_TRY(launch_and_share(kernel, 0));
    return kwi_task_result_count(&kernel->task) ? kwi_kernel_share_results(kernel) : KW_OK;
}
