/* The parts of the CUDA back end. */
#ifndef KWI_CUDA_H
#define KWI_CUDA_H

#include "device/backend.h"
#include "device/cuda/driver.h"

enum { KWI_CUDA_STREAM_NON_BLOCKING = 1, KWI_CUDA_EVENT_DISABLE_TIMING = 2 };

typedef struct kwi_cuda_state {
    void *context;
    void *side_stream, *mark;
    void *capture_stream;
    bool is_adopted;
    bool is_replaying;     /* a graph, so launches and copies are ignored */
    char architecture[16]; /* such as sm_90 */
} kwi_cuda_state;

kw_status kwi_cuda_list(const kw_settings *settings, kwi_records *records);
kw_status kwi_cuda_describe(kwi_record *record, int ordinal);
void kwi_cuda_architecture(int ordinal, char *name, size_t size);

/* Makes the device's context current, and returns another that the caller had, or NULL. */
void *kwi_cuda_enter(const kwi_device *device);
void kwi_cuda_leave(void **previous);
#define KWI_CUDA_SCOPE(device)                                                                     \
    KWI_SCOPED(kwi_cuda_leave) __attribute__((unused)) void *kwi_previous = kwi_cuda_enter(device)

uint64_t kwi_cuda_free_memory(kwi_device *device, uint64_t used);
kw_status kwi_cuda_allocate(kwi_device *device, kwi_buffer *buffer, void *host);
size_t kwi_cuda_measure(kwi_device *device, void *handle);
void kwi_cuda_release(kwi_device *device, kwi_buffer *buffer);
kw_status kwi_cuda_zero(kwi_device *device, kwi_buffer *buffer);
kw_status kwi_cuda_copy_buffer(kwi_device *device, kwi_buffer *target, size_t target_offset,
                               const kwi_buffer *source, size_t source_offset, size_t size);
kw_status kwi_cuda_transfer(kwi_device *device, kwi_direction direction, const kwi_buffer *buffer,
                            const kwi_region *region, void *host);
void *kwi_cuda_pin(kwi_device *device, void *host, size_t size);
void kwi_cuda_unpin(kwi_device *device, void *pin);

kw_status kwi_cuda_make_staging(kwi_device *device, size_t size, kwi_buffer *staging);
void kwi_cuda_free_staging(kwi_device *device, kwi_buffer *staging);
kw_status kwi_cuda_mark(kwi_device *device);
kw_status kwi_cuda_transfer_aside(kwi_device *device, kwi_direction direction,
                                  const kwi_buffer *buffer, const kwi_buffer *staging);

kw_status kwi_cuda_begin_graph(kwi_device *device, void *graph);
kw_status kwi_cuda_end_graph(kwi_device *device, void **graph);
void kwi_cuda_free_graph(kwi_device *device, void *graph);

static inline bool kwi_cuda_is_replaying(const kwi_device *device)
{
    return ((const kwi_cuda_state *)device->state)->is_replaying;
}

#endif
