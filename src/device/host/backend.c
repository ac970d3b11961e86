/* The host back end: generated C with OpenMP and SIMD. Each call does its work before it returns.
 */
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "device/host/host.h"
#include "device/pages.h"
#include "device/tools.h"

extern const kw_source kwi_device_host_prelude;

static kw_status open_device(kwi_device *device, const kw_settings *settings)
{
    device->state = calloc(1, sizeof(kwi_host_state));
    return device->state ? kwi_host_find_compiler(device, settings->host_compiler)
                         : kwi_out_of_memory();
}

static void close_device(kwi_device *device)
{
    kwi_host_state *state = device->state;
    if (state) {
        free(state->compiler);
        kwi_text_free(&state->vector_maths);
    }
    free(state);
}

static uint64_t free_memory(kwi_device *device, uint64_t used)
{
    (void)device, (void)used;
    return kwi_pages_available();
}

static kw_status allocate(kwi_device *device, kwi_buffer *buffer, void *host)
{
    kwi_host_state *state = device->state;
    buffer->handle =
        host ? host : kwi_pages_allocate(buffer->size, state->allocations++, &buffer->pages);
    return buffer->handle ? KW_OK : kwi_out_of_memory();
}

static void release(kwi_device *device, kwi_buffer *buffer)
{
    (void)device;
    free(buffer->pages);
}

static kw_status zero(kwi_device *device, kwi_buffer *buffer)
{
    (void)device;
    kwi_pages_copy(buffer->handle, NULL, buffer->size);
    return KW_OK;
}

static kw_status copy(kwi_device *device, kwi_buffer *target, size_t target_offset,
                      const kwi_buffer *source, size_t source_offset, size_t size)
{
    (void)device;
    kwi_pages_copy((char *)target->handle + target_offset, (char *)source->handle + source_offset,
                   size);
    return KW_OK;
}

static kw_status transfer(kwi_device *device, kwi_direction direction, const kwi_buffer *buffer,
                          const kwi_region *region, void *host)
{
    (void)device;
    kwi_pages_transfer(direction, buffer->handle, region, host);
    return KW_OK;
}

static kw_status map(kwi_device *device, kwi_buffer *buffer, kw_intent intent)
{
    (void)device, (void)buffer, (void)intent;
    return KW_OK;
}

static kw_status unmap(kwi_device *device, kwi_buffer *buffer, void *host)
{
    (void)device, (void)buffer, (void)host;
    return KW_OK;
}

static kw_status disassemble(const kwi_device *device, const char *text,
                             const kwi_build_options *options, const kwi_text *binary,
                             kwi_text *listing)
{
    (void)device, (void)text, (void)options;
    return kwi_tool_objdump(binary->data, binary->size, listing);
}

static kw_status launch(kwi_device *device, const kwi_launch *work)
{
    (void)device;
    void (*function)(void *const *, int64_t) = NULL;
    memcpy(&function, &work->entry->handle, sizeof function);
    function(work->arguments, work->groups[0] * work->groups[1] * work->groups[2]);
    return KW_OK;
}

static kw_status finish(kwi_device *device)
{
    (void)device;
    return KW_OK;
}

static void timer_start(kwi_device *device, kwi_timer *timer)
{
    (void)device;
    *timer = (kwi_timer){.seconds = kwi_now()};
}

static void timer_stop(kwi_device *device, kwi_timer *timer)
{
    (void)device;
    timer->seconds = kwi_now() - timer->seconds;
}

static kw_status timer_read(kwi_device *device, kwi_timer *timer)
{
    (void)device, (void)timer;
    return KW_OK;
}

const kwi_backend kwi_host_backend = {
    .name = "host",
    .prelude = &kwi_device_host_prelude,
    .extension = "c",
    .options_offset = offsetof(kw_settings, host_options),
    .language = KW_LANGUAGE_C,
    .language_name = "C",
    .builds_in_parallel = true,
    .has_serial_groups = true,
    .list = kwi_host_list,
    .open = open_device,
    .close = close_device,
    .free_memory = free_memory,
    .allocate = allocate,
    .release = release,
    .zero = zero,
    .copy = copy,
    .transfer = transfer,
    .map = map,
    .unmap = unmap,
    .compile = kwi_host_compile,
    .load = kwi_host_load,
    .unload = kwi_host_unload,
    .find_entry = kwi_host_find_entry,
    .disassemble = disassemble,
    .launch = launch,
    .finish = finish,
    .timer_start = timer_start,
    .timer_stop = timer_stop,
    .timer_read = timer_read,
};
