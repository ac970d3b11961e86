/* CUDA graphs, made by capturing a stream.
 *
 * The capture is on a stream of our own, since the caller's may be the default stream, which cannot
 * be captured, or may be in use by another of the caller's threads. */
#include "device/cuda/cuda.h"

enum { CAPTURE_MODE_RELAXED = 2 };

static void swap_streams(kwi_device *device)
{
    kwi_cuda_state *state = device->state;
    void *queue = device->queue;
    device->queue = state->capture_stream;
    state->capture_stream = queue;
}

kw_status kwi_cuda_begin_graph(kwi_device *device, void *graph)
{
    KWI_CUDA_SCOPE(device);
    kwi_cuda_state *state = device->state;
    if (graph) {
        KWI_TRY(kwi_cuda_check(kwi_cu.GraphLaunch(graph, device->queue), "replay a graph"));
        state->is_replaying = true;
        return KW_OK;
    }
    int code = state->capture_stream
                   ? 0
                   : kwi_cu.StreamCreate(&state->capture_stream, KWI_CUDA_STREAM_NON_BLOCKING);
    if (!code && !(code = kwi_cu.StreamBeginCapture(state->capture_stream, CAPTURE_MODE_RELAXED)))
        swap_streams(device);
    return kwi_cuda_check(code, "capture a graph");
}

kw_status kwi_cuda_end_graph(kwi_device *device, void **graph)
{
    kwi_cuda_state *state = device->state;
    if (state->is_replaying) {
        state->is_replaying = false;
        return KW_OK;
    }
    KWI_CUDA_SCOPE(device);
    swap_streams(device);
    void *captured = NULL;
    int code = kwi_cu.StreamEndCapture(state->capture_stream, &captured);
    if (!code)
        code = kwi_cu.GraphInstantiate(graph, captured, NULL, NULL, 0);
    if (captured)
        kwi_cu.GraphDestroy(captured);
    return kwi_cuda_check(code ? code : kwi_cu.GraphLaunch(*graph, device->queue),
                          "capture a graph");
}

void kwi_cuda_free_graph(kwi_device *device, void *graph)
{
    KWI_CUDA_SCOPE(device);
    kwi_cu.GraphExecDestroy(graph);
}
