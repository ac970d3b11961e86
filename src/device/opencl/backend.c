/* The OpenCL back end: its queue, its timers and its table. */
#include "device/opencl/opencl.h"

#include <stdlib.h>

#include "base/system.h"
#include "device/pages.h"

extern const kw_source kwi_device_opencl_prelude;

static kw_status make_state(kwi_device *device)
{
    /* The driver is the compiler. */
    kwi_text_add(&device->compiler, "driver");
    device->state = calloc(1, sizeof(kwi_opencl_state));
    return device->state ? kwi_text_status(&device->compiler) : kwi_out_of_memory();
}

/* Mesa's rusticl gives its timer no resolution, and makes up the times of events. */
static bool has_timer(const kwi_device *device)
{
    const kw_property *resolution =
        kw_device_property(&device->record.info, "DEVICE_PROFILING_TIMER_RESOLUTION");
    return resolution && resolution->numbers[0];
}

static kw_status open_device(kwi_device *device, const kw_settings *settings)
{
    (void)settings;
    KWI_TRY(make_state(device));
    kwi_opencl_state *state = device->state;
    cl_device_id id = device->record.handle;
    cl_int code = CL_SUCCESS;
    state->has_profiling = has_timer(device);
    state->context = kwi_cl.CreateContext(NULL, 1, &id, NULL, NULL, &code);
    if (!code)
        device->queue =
            kwi_cl.CreateCommandQueue(state->context, id, CL_QUEUE_PROFILING_ENABLE, &code);
    return kwi_opencl_check(code, "open the device");
}

static kw_status adopt(kwi_device *device, void *queue)
{
    KWI_TRY(kwi_opencl_load());
    KWI_TRY(make_state(device));
    kwi_opencl_state *state = device->state;
    cl_context context = NULL;
    cl_device_id id = NULL;
    cl_command_queue_properties properties = 0;
    if (kwi_cl.GetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL) ||
        kwi_cl.GetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &id, NULL) ||
        kwi_cl.GetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties,
                                   NULL))
        return kwi_fail(KW_ERROR_INPUT, "that is no OpenCL command queue");
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return kwi_fail(KW_ERROR_INPUT, "the queue runs out of order: give an in-order one");
    kwi_cl.RetainContext(state->context = context);
    kwi_cl.RetainCommandQueue(device->queue = queue);
    KWI_TRY(kwi_opencl_describe(&device->record, id, -1));
    state->has_profiling = properties & CL_QUEUE_PROFILING_ENABLE && has_timer(device);
    return KW_OK;
}

static void close_device(kwi_device *device)
{
    kwi_opencl_state *state = device->state;
    if (state && device->queue) {
        if (state->blocks.pages)
            kwi_opencl_free_staging(device, &state->blocks);
        if (state->mark)
            kwi_cl.ReleaseEvent(state->mark);
        if (state->side_queue)
            kwi_cl.ReleaseCommandQueue(state->side_queue);
        kwi_cl.Finish(device->queue);
        kwi_cl.ReleaseCommandQueue(device->queue);
    }
    if (state && state->context)
        kwi_cl.ReleaseContext(state->context);
    free(state);
}

static uint64_t free_memory(kwi_device *device, uint64_t used)
{
    /* OpenCL cannot say what the driver and other programs hold, so a share is left to them. */
    const kw_device_info *info = &device->record.info;
    const uint64_t usable = info->memory - info->memory / 64, left = usable - KWI_MIN(used, usable);
    const uint64_t on_host = info->shares_memory ? kwi_pages_available() : UINT64_MAX;
    return KWI_MIN(left, on_host);
}

static kw_status finish(kwi_device *device)
{
    return kwi_opencl_check(kwi_cl.Finish(device->queue), "finish its work");
}

/* Without profiling, the host's clock stands in, at the price of two waits. */
static void timer_start(kwi_device *device, kwi_timer *timer)
{
    kwi_opencl_state *state = device->state;
    *timer = (kwi_timer){0};
    if (state->has_profiling) {
        state->timer = timer;
    } else {
        kwi_cl.Finish(device->queue);
        timer->seconds = kwi_now();
    }
}

static void timer_stop(kwi_device *device, kwi_timer *timer)
{
    kwi_opencl_state *state = device->state;
    state->timer = NULL;
    if (!state->has_profiling) {
        kwi_cl.Finish(device->queue);
        timer->seconds = kwi_now() - timer->seconds;
    }
}

static kw_status timer_read(kwi_device *device, kwi_timer *timer)
{
    (void)device;
    if (!timer->first)
        return KW_OK;
    cl_event last = timer->last ? timer->last : timer->first;
    cl_ulong start = 0, end = 0;
    cl_int code = kwi_cl.WaitForEvents(1, &last);
    if (!code)
        code = kwi_cl.GetEventProfilingInfo(timer->first, CL_PROFILING_COMMAND_START, sizeof start,
                                            &start, NULL);
    if (!code)
        code = kwi_cl.GetEventProfilingInfo(last, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    kwi_cl.ReleaseEvent(timer->first);
    if (timer->last)
        kwi_cl.ReleaseEvent(timer->last);
    *timer = (kwi_timer){.seconds = end > start ? 1e-9 * (double)(end - start) : 0};
    return kwi_opencl_check(code, "run a kernel");
}

const kwi_backend kwi_opencl_backend = {
    .name = "opencl",
    .prelude = &kwi_device_opencl_prelude,
    .extension = "cl",
    .options_offset = offsetof(kw_settings, opencl_options),
    .language = KW_LANGUAGE_OPENCL,
    .language_name = "OpenCL",
    .passes_local_memory = true,
    .has_address_spaces = true,
    .list = kwi_opencl_list,
    .open = open_device,
    .adopt = adopt,
    .close = close_device,
    .free_memory = free_memory,
    .allocate = kwi_opencl_allocate,
    .measure = kwi_opencl_measure,
    .release = kwi_opencl_release,
    .zero = kwi_opencl_zero,
    .copy = kwi_opencl_copy,
    .transfer = kwi_opencl_transfer,
    .make_staging = kwi_opencl_make_staging,
    .free_staging = kwi_opencl_free_staging,
    .mark = kwi_opencl_mark,
    .transfer_aside = kwi_opencl_transfer_aside,
    .pin = kwi_opencl_pin,
    .unpin = kwi_opencl_unpin,
    .map = kwi_opencl_map,
    .unmap = kwi_opencl_unmap,
    .compile = kwi_opencl_compile,
    .load = kwi_opencl_load_program,
    .fetch_binary = kwi_opencl_fetch_binary,
    .unload = kwi_opencl_unload,
    .find_entry = kwi_opencl_find_entry,
    .disassemble = kwi_opencl_disassemble,
    .launch = kwi_opencl_launch,
    .finish = finish,
    .timer_start = timer_start,
    .timer_stop = timer_stop,
    .timer_read = timer_read,
};
