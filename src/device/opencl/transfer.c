/* Moving bytes between the host and OpenCL buffers.
 *
 * A driver copies unpinned memory on one thread. So a long run of it goes through two pinned
 * blocks: all threads fill or empty one while the other is on the bus. */
#include "device/opencl/opencl.h"

#include <stdlib.h>

#include "device/pages.h"

enum { BLOCK = 16 << 20, LEAST_STAGED = 4 << 20, LEAST_PINNED = 1 << 20, NVIDIA = 0x10DE };

/* OpenCL has no call for this, but NVIDIA's driver pins the memory under a buffer for as long as
 * that exists. The buffer is never used, so it takes no room on the device. */
void *kwi_opencl_pin(kwi_device *device, void *host, size_t size)
{
    kwi_opencl_state *state = device->state;
    const kw_property *vendor = kw_device_property(&device->record.info, "DEVICE_VENDOR_ID");
    if (size < LEAST_PINNED || !vendor || vendor->numbers[0] != NVIDIA)
        return NULL;
    kwi_opencl_pinned *pin = malloc(sizeof *pin);
    cl_mem buffer =
        pin ? kwi_cl.CreateBuffer(state->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, size,
                                  host, NULL)
            : NULL;
    if (!buffer) {
        free(pin);
        return NULL;
    }
    *pin = (kwi_opencl_pinned){state->pinned, buffer, (uintptr_t)host, (uintptr_t)host + size};
    return state->pinned = pin;
}

void kwi_opencl_unpin(kwi_device *device, void *pin)
{
    kwi_opencl_pinned **link = &((kwi_opencl_state *)device->state)->pinned;
    while (*link != pin)
        link = &(*link)->next;
    kwi_cl.ReleaseMemObject((*link)->buffer);
    *link = (*link)->next;
    free(pin);
}

static bool is_pinned(const kwi_device *device, const void *host)
{
    const kwi_opencl_pinned *pin = ((const kwi_opencl_state *)device->state)->pinned;
    while (pin && ((uintptr_t)host < pin->first || (uintptr_t)host >= pin->end))
        pin = pin->next;
    return pin;
}

/* NULL if the driver will not pin that much. */
static char *find_blocks(kwi_device *device)
{
    kwi_opencl_state *state = device->state;
    if (!state->blocks.size)
        kwi_opencl_make_staging(device, 2 * (size_t)BLOCK, &state->blocks);
    return state->blocks.pages;
}

static cl_int move_run(kwi_device *device, kwi_direction direction, cl_mem buffer, size_t offset,
                       size_t size, void *host, cl_event *event)
{
    const cl_int code = direction == KWI_UPLOAD
                            ? kwi_cl.EnqueueWriteBuffer(device->queue, buffer, CL_FALSE, offset,
                                                        size, host, 0, NULL, event)
                            : kwi_cl.EnqueueReadBuffer(device->queue, buffer, CL_FALSE, offset,
                                                       size, host, 0, NULL, event);
    /* Only a run that has an event is waited for by itself. After a flush, Mesa's clFinish may
     * return before the run has ended. */
    return code || !event ? code : kwi_cl.Flush(device->queue);
}

/* Turn n starts block n on the bus, then waits for block n - 1. */
static cl_int move_staged(kwi_device *device, kwi_direction direction, cl_mem buffer, size_t offset,
                          size_t size, char *host, char *blocks)
{
    const size_t step = KWI_MIN(BLOCK, KWI_MAX(size / 16, LEAST_STAGED / 2));
    cl_event previous = NULL;
    cl_int code = CL_SUCCESS;
    for (size_t at = 0; (at < size && !code) || previous; at += step) {
        char *block = blocks + at / step % 2 * BLOCK, *other = blocks + (at / step + 1) % 2 * BLOCK;
        cl_event current = NULL;
        if (at < size && !code) {
            const size_t length = KWI_MIN(step, size - at);
            if (direction == KWI_UPLOAD)
                kwi_pages_copy(block, host + at, length);
            code = move_run(device, direction, buffer, offset + at, length, block, &current);
        }
        if (previous) {
            code = code ? code : kwi_cl.WaitForEvents(1, &previous);
            kwi_cl.ReleaseEvent(previous);
            if (direction == KWI_DOWNLOAD && !code)
                kwi_pages_copy(host + at - step, other, KWI_MIN(step, size + step - at));
        }
        previous = current;
    }
    return code;
}

static cl_int move_rows(kwi_device *device, kwi_direction direction, cl_mem buffer,
                        const kwi_region *region, void *host)
{
    const size_t origin[3] = {region->offset % region->row_pitch,
                              region->offset % region->plane_pitch / region->row_pitch,
                              region->offset / region->plane_pitch};
    const size_t start[3] = {0}, size[3] = {region->width, region->rows, region->planes};
    if (direction == KWI_UPLOAD)
        return kwi_cl.EnqueueWriteBufferRect(device->queue, buffer, CL_FALSE, origin, start, size,
                                             region->row_pitch, region->plane_pitch,
                                             region->host_row_pitch, region->host_plane_pitch, host,
                                             0, NULL, NULL);
    return kwi_cl.EnqueueReadBufferRect(
        device->queue, buffer, CL_FALSE, origin, start, size, region->row_pitch,
        region->plane_pitch, region->host_row_pitch, region->host_plane_pitch, host, 0, NULL, NULL);
}

kw_status kwi_opencl_transfer(kwi_device *device, kwi_direction direction, const kwi_buffer *buffer,
                              const kwi_region *region, void *host)
{
    const bool is_run = region->rows * region->planes == 1;
    const bool gains = is_run && region->width >= LEAST_STAGED &&
                       !device->record.info.shares_memory && !is_pinned(device, host);
    char *blocks = gains ? find_blocks(device) : NULL;
    const cl_int code = blocks   ? move_staged(device, direction, buffer->handle, region->offset,
                                               region->width, host, blocks)
                        : is_run ? move_run(device, direction, buffer->handle, region->offset,
                                            region->width, host, NULL)
                                 : move_rows(device, direction, buffer->handle, region, host);
    const cl_int finished = kwi_cl.Finish(device->queue);
    return kwi_opencl_check(code ? code : finished,
                            direction == KWI_UPLOAD ? "upload" : "download");
}
