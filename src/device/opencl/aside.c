/* Pinned memory, and a second queue that moves it while the first computes. */
#include "device/opencl/opencl.h"

kw_status kwi_opencl_make_staging(kwi_device *device, size_t size, kwi_buffer *staging)
{
    const kwi_opencl_state *state = device->state;
    cl_int code = CL_SUCCESS;
    *staging = (kwi_buffer){
        kwi_cl.CreateBuffer(state->context, CL_MEM_ALLOC_HOST_PTR, size, NULL, &code), size};
    if (!code)
        staging->pages =
            kwi_cl.EnqueueMapBuffer(device->queue, staging->handle, CL_TRUE,
                                    CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL, &code);
    if (code && staging->handle)
        kwi_cl.ReleaseMemObject(staging->handle);
    return kwi_opencl_check(code, "pin memory");
}

void kwi_opencl_free_staging(kwi_device *device, kwi_buffer *staging)
{
    kwi_cl.EnqueueUnmapMemObject(device->queue, staging->handle, staging->pages, 0, NULL, NULL);
    kwi_cl.Finish(device->queue);
    kwi_cl.ReleaseMemObject(staging->handle);
}

kw_status kwi_opencl_mark(kwi_device *device)
{
    kwi_opencl_state *state = device->state;
    cl_int code = CL_SUCCESS;
    if (!state->side_queue)
        state->side_queue =
            kwi_cl.CreateCommandQueue(state->context, device->record.handle, 0, &code);
    if (state->mark)
        kwi_cl.ReleaseEvent(state->mark);
    state->mark = NULL;
    return kwi_opencl_check(
        code ? code : kwi_cl.EnqueueMarkerWithWaitList(device->queue, 0, NULL, &state->mark),
        "mark its queue");
}

kw_status kwi_opencl_transfer_aside(kwi_device *device, kwi_direction direction,
                                    const kwi_buffer *buffer, const kwi_buffer *staging)
{
    const kwi_opencl_state *state = device->state;
    cl_int code = kwi_cl.Flush(device->queue);
    if (!code && direction == KWI_UPLOAD)
        code = kwi_cl.EnqueueWriteBuffer(state->side_queue, buffer->handle, CL_FALSE, 0,
                                         staging->size, staging->pages, 1, &state->mark, NULL);
    else if (!code)
        code = kwi_cl.EnqueueReadBuffer(state->side_queue, buffer->handle, CL_FALSE, 0,
                                        staging->size, staging->pages, 1, &state->mark, NULL);
    return kwi_opencl_check(code ? code : kwi_cl.Finish(state->side_queue), "move ghosts");
}
