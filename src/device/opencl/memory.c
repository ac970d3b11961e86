/* OpenCL buffers. */
#include "device/opencl/opencl.h"

#include <stdlib.h>

#include "device/device.h"
#include "device/pages.h"

kw_status kwi_opencl_allocate(kwi_device *device, kwi_buffer *buffer, void *host)
{
    kwi_opencl_state *state = device->state;
    /* A CPU's driver would take small pages that all start alike. */
    if (!host && kwi_device_is_cpu(device) &&
        !(host = kwi_pages_allocate(buffer->size, state->allocations++, &buffer->pages)))
        return kwi_out_of_memory();
    cl_int code = CL_SUCCESS;
    buffer->handle =
        kwi_cl.CreateBuffer(state->context, CL_MEM_READ_WRITE | (host ? CL_MEM_USE_HOST_PTR : 0),
                            buffer->size, host, &code);
    if (code)
        free(buffer->pages);
    return kwi_opencl_check(code, "allocate a buffer");
}

size_t kwi_opencl_measure(kwi_device *device, void *handle)
{
    size_t size = 0;
    cl_context context = NULL;
    kwi_cl.GetMemObjectInfo(handle, CL_MEM_SIZE, sizeof size, &size, NULL);
    kwi_cl.GetMemObjectInfo(handle, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL);
    return context == ((kwi_opencl_state *)device->state)->context ? size : 0;
}

void kwi_opencl_release(kwi_device *device, kwi_buffer *buffer)
{
    ((kwi_opencl_state *)device->state)->releases++;
    kwi_cl.Finish(device->queue);
    if (!buffer->borrowed)
        kwi_cl.ReleaseMemObject(buffer->handle);
    free(buffer->pages);
}

kw_status kwi_opencl_zero(kwi_device *device, kwi_buffer *buffer)
{
    /* NVIDIA's driver counts a fill's offset and size in patterns, in 32 bits. */
    static const char zeros[128] = {0};
    const size_t filled = buffer->size / sizeof zeros * sizeof zeros, most = (size_t)1 << 30;
    cl_int code = CL_SUCCESS;
    for (size_t at = 0; at < filled && !code; at += most)
        code =
            kwi_cl.EnqueueFillBuffer(device->queue, buffer->handle, zeros, sizeof zeros, at,
                                     KWI_MIN(most, filled - at), 0, NULL, kwi_opencl_event(device));
    if (filled < buffer->size && !code)
        code = kwi_cl.EnqueueWriteBuffer(device->queue, buffer->handle, CL_FALSE, filled,
                                         buffer->size - filled, zeros, 0, NULL,
                                         kwi_opencl_event(device));
    return kwi_opencl_check(code, "clear a buffer");
}

kw_status kwi_opencl_copy(kwi_device *device, kwi_buffer *target, size_t target_offset,
                          const kwi_buffer *source, size_t source_offset, size_t size)
{
    return kwi_opencl_check(kwi_cl.EnqueueCopyBuffer(device->queue, source->handle, target->handle,
                                                     source_offset, target_offset, size, 0, NULL,
                                                     kwi_opencl_event(device)),
                            "copy a buffer");
}

kw_status kwi_opencl_map(kwi_device *device, kwi_buffer *buffer, kw_intent intent)
{
    /* Even for KW_WRITE the values are fetched: the caller need not write the ghosts. */
    const cl_map_flags flags = CL_MAP_READ | (intent & KW_WRITE ? CL_MAP_WRITE : 0);
    cl_int code = CL_SUCCESS;
    kwi_cl.EnqueueMapBuffer(device->queue, buffer->handle, CL_TRUE, flags, 0, buffer->size, 0, NULL,
                            kwi_opencl_event(device), &code);
    return kwi_opencl_check(code, "map a buffer");
}

kw_status kwi_opencl_unmap(kwi_device *device, kwi_buffer *buffer, void *host)
{
    return kwi_opencl_check(kwi_cl.EnqueueUnmapMemObject(device->queue, buffer->handle, host, 0,
                                                         NULL, kwi_opencl_event(device)),
                            "unmap a buffer");
}
