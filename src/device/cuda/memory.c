/* CUDA buffers and transfers. */
#include "device/cuda/cuda.h"

#include <stdlib.h>

#include "base/list.h"
#include "device/pages.h"

uint64_t kwi_cuda_free_memory(kwi_device *device, uint64_t used)
{
    (void)used;
    KWI_CUDA_SCOPE(device);
    /* The driver needs room of its own for code and stacks. */
    const size_t reserve = 128 << 20;
    size_t available = 0, total = 0;
    kwi_cu.MemGetInfo(&available, &total);
    return available - KWI_MIN(available, reserve);
}

kw_status kwi_cuda_allocate(kwi_device *device, kwi_buffer *buffer, void *host)
{
    (void)host;
    KWI_CUDA_SCOPE(device);
    return kwi_cuda_check(kwi_cu.MemAlloc(&buffer->handle, buffer->size), "allocate a buffer");
}

size_t kwi_cuda_measure(kwi_device *device, void *handle)
{
    KWI_CUDA_SCOPE(device);
    void *base = NULL;
    size_t size = 0;
    return kwi_cu.MemGetAddressRange(&base, &size, handle)
               ? 0
               : size - (size_t)((char *)handle - (char *)base);
}

void kwi_cuda_release(kwi_device *device, kwi_buffer *buffer)
{
    KWI_CUDA_SCOPE(device);
    kwi_cu.StreamSynchronize(device->queue);
    if (!buffer->borrowed)
        kwi_cu.MemFree(buffer->handle);
}

kw_status kwi_cuda_zero(kwi_device *device, kwi_buffer *buffer)
{
    if (kwi_cuda_is_replaying(device))
        return KW_OK;
    KWI_CUDA_SCOPE(device);
    return kwi_cuda_check(kwi_cu.MemsetD8Async(buffer->handle, 0, buffer->size, device->queue),
                          "clear a buffer");
}

kw_status kwi_cuda_copy_buffer(kwi_device *device, kwi_buffer *target, size_t target_offset,
                               const kwi_buffer *source, size_t source_offset, size_t size)
{
    if (kwi_cuda_is_replaying(device))
        return KW_OK;
    KWI_CUDA_SCOPE(device);
    return kwi_cuda_check(kwi_cu.MemcpyDtoDAsync((char *)target->handle + target_offset,
                                                 (char *)source->handle + source_offset, size,
                                                 device->queue),
                          "copy a buffer");
}

static int move_rows(kwi_device *device, kwi_direction direction, void *address,
                     const kwi_region *region, void *host)
{
    const kwi_cuda_side ours = {.memory_type = KWI_CUDA_DEVICE_MEMORY,
                                .device = address,
                                .pitch = region->row_pitch,
                                .height = region->plane_pitch / region->row_pitch};
    const kwi_cuda_side theirs = {.memory_type = KWI_CUDA_HOST_MEMORY,
                                  .host = host,
                                  .pitch = region->host_row_pitch,
                                  .height = region->host_plane_pitch / region->host_row_pitch};
    const kwi_cuda_copy copy = {direction == KWI_UPLOAD ? theirs : ours,
                                direction == KWI_UPLOAD ? ours : theirs, region->width,
                                region->rows, region->planes};
    return kwi_cu.Memcpy3DAsync(&copy, device->queue);
}

static int move(kwi_device *device, kwi_direction direction, void *address,
                const kwi_region *region, void *host)
{
    const int code = region->rows * region->planes > 1
                         ? move_rows(device, direction, address, region, host)
                     : direction == KWI_UPLOAD
                         ? kwi_cu.MemcpyHtoDAsync(address, host, region->width, device->queue)
                         : kwi_cu.MemcpyDtoHAsync(host, address, region->width, device->queue);
    return code ? code : kwi_cu.StreamSynchronize(device->queue);
}

static int move_through_copy(kwi_device *device, kwi_direction direction, void *address,
                             const kwi_region *region, void *host)
{
    kwi_region with_host = *region, with_device = *region;
    with_host.offset = 0;
    with_host.row_pitch = with_device.host_row_pitch = region->width;
    with_host.plane_pitch = with_device.host_plane_pitch = region->width * region->rows;
    KWI_FREED void *copy = malloc(with_host.plane_pitch * region->planes);
    if (!copy)
        return KWI_CUDA_OUT_OF_MEMORY;
    if (direction == KWI_UPLOAD)
        kwi_pages_transfer(direction, copy, &with_host, host);
    const int code = move(device, direction, address, &with_device, copy);
    if (direction == KWI_DOWNLOAD && !code)
        kwi_pages_transfer(direction, copy, &with_host, host);
    return code;
}

kw_status kwi_cuda_transfer(kwi_device *device, kwi_direction direction, const kwi_buffer *buffer,
                            const kwi_region *region, void *host)
{
    KWI_CUDA_SCOPE(device);
    char *address = (char *)buffer->handle + region->offset;
    int code = move(device, direction, address, region, host);
    /* The driver refuses host memory that starts in a pinned range and ends outside it, as a
     * caller's block does when only some of it lies under a field. */
    if (code == KWI_CUDA_INVALID_VALUE)
        code = move_through_copy(device, direction, address, region, host);
    return kwi_cuda_check(code, direction == KWI_UPLOAD ? "upload" : "download");
}

void *kwi_cuda_pin(kwi_device *device, void *host, size_t size)
{
    KWI_CUDA_SCOPE(device);
    /* Small arrays gain little, and share their pages with the caller's other data. */
    return size >= (1 << 20) && !kwi_cu.MemHostRegister(host, size, 0) ? host : NULL;
}

void kwi_cuda_unpin(kwi_device *device, void *pin)
{
    KWI_CUDA_SCOPE(device);
    kwi_cu.MemHostUnregister(pin);
}

kw_status kwi_cuda_make_staging(kwi_device *device, size_t size, kwi_buffer *staging)
{
    KWI_CUDA_SCOPE(device);
    *staging = (kwi_buffer){.size = size};
    return kwi_cuda_check(kwi_cu.MemAllocHost(&staging->pages, size), "pin memory");
}

void kwi_cuda_free_staging(kwi_device *device, kwi_buffer *staging)
{
    KWI_CUDA_SCOPE(device);
    kwi_cu.MemFreeHost(staging->pages);
}

kw_status kwi_cuda_mark(kwi_device *device)
{
    KWI_CUDA_SCOPE(device);
    kwi_cuda_state *state = device->state;
    int code = state->mark ? 0 : kwi_cu.EventCreate(&state->mark, KWI_CUDA_EVENT_DISABLE_TIMING);
    if (!code && !state->side_stream)
        code = kwi_cu.StreamCreate(&state->side_stream, KWI_CUDA_STREAM_NON_BLOCKING);
    return kwi_cuda_check(code ? code : kwi_cu.EventRecord(state->mark, device->queue),
                          "mark its stream");
}

kw_status kwi_cuda_transfer_aside(kwi_device *device, kwi_direction direction,
                                  const kwi_buffer *buffer, const kwi_buffer *staging)
{
    KWI_CUDA_SCOPE(device);
    const kwi_cuda_state *state = device->state;
    void *stream = state->side_stream;
    int code = kwi_cu.StreamWaitEvent(stream, state->mark, 0);
    if (!code)
        code = direction == KWI_UPLOAD
                   ? kwi_cu.MemcpyHtoDAsync(buffer->handle, staging->pages, staging->size, stream)
                   : kwi_cu.MemcpyDtoHAsync(staging->pages, buffer->handle, staging->size, stream);
    return kwi_cuda_check(code ? code : kwi_cu.StreamSynchronize(stream), "move ghosts");
}
