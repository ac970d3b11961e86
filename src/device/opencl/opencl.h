/* The parts of the OpenCL back end. */
#ifndef KWI_OPENCL_H
#define KWI_OPENCL_H

#include "device/backend.h"
#include "device/opencl/driver.h"

/* The caller's memory, while the driver keeps it pinned. */
typedef struct kwi_opencl_pinned {
    struct kwi_opencl_pinned *next;
    cl_mem buffer;
    uintptr_t first, end;
} kwi_opencl_pinned;

typedef struct kwi_opencl_state {
    cl_context context;
    bool has_profiling; /* an adopted queue may not */
    kwi_timer *timer;   /* the one that is running */
    unsigned allocations;
    uint64_t releases; /* of buffers: a handle that a kernel remembers may then mean another */
    kwi_buffer blocks; /* a staging buffer for long transfers */
    kwi_opencl_pinned *pinned;
    cl_command_queue side_queue;
    cl_event mark;
} kwi_opencl_state;

kw_status kwi_opencl_list(const kw_settings *settings, kwi_records *records);
kw_status kwi_opencl_describe(kwi_record *record, cl_device_id device, int index);

/* Where the next command should put its event, or NULL if no timer needs it. */
static inline cl_event *kwi_opencl_event(kwi_device *device)
{
    const kwi_opencl_state *state = device->state;
    kwi_timer *timer = state->timer;
    if (!timer)
        return NULL;
    if (timer->last)
        kwi_cl.ReleaseEvent(timer->last);
    timer->last = NULL;
    return (cl_event *)(timer->first ? &timer->last : &timer->first);
}

kw_status kwi_opencl_allocate(kwi_device *device, kwi_buffer *buffer, void *host);
size_t kwi_opencl_measure(kwi_device *device, void *handle);
void kwi_opencl_release(kwi_device *device, kwi_buffer *buffer);
kw_status kwi_opencl_zero(kwi_device *device, kwi_buffer *buffer);
kw_status kwi_opencl_copy(kwi_device *device, kwi_buffer *target, size_t target_offset,
                          const kwi_buffer *source, size_t source_offset, size_t size);
kw_status kwi_opencl_map(kwi_device *device, kwi_buffer *buffer, kw_intent intent);
kw_status kwi_opencl_unmap(kwi_device *device, kwi_buffer *buffer, void *host);

kw_status kwi_opencl_transfer(kwi_device *device, kwi_direction direction, const kwi_buffer *buffer,
                              const kwi_region *region, void *host);

void *kwi_opencl_pin(kwi_device *device, void *host, size_t size);
void kwi_opencl_unpin(kwi_device *device, void *pin);

kw_status kwi_opencl_compile(const kwi_device *device, const char *text,
                             const kwi_build_options *options, kwi_program *program);
kw_status kwi_opencl_load_program(kwi_device *device, kwi_program *program);
kw_status kwi_opencl_fetch_binary(kwi_device *device, kwi_program *program);
void kwi_opencl_unload(kwi_device *device, kwi_program *program);
kw_status kwi_opencl_find_entry(kwi_device *device, kwi_program *program, kwi_entry *entry);
kw_status kwi_opencl_disassemble(const kwi_device *device, const char *text,
                                 const kwi_build_options *options, const kwi_text *binary,
                                 kwi_text *listing);
cl_kernel kwi_opencl_kernel_of(const kwi_entry *entry);
kw_status kwi_opencl_launch(kwi_device *device, const kwi_launch *work);

kw_status kwi_opencl_make_staging(kwi_device *device, size_t size, kwi_buffer *staging);
void kwi_opencl_free_staging(kwi_device *device, kwi_buffer *staging);
kw_status kwi_opencl_mark(kwi_device *device);
kw_status kwi_opencl_transfer_aside(kwi_device *device, kwi_direction direction,
                                    const kwi_buffer *buffer, const kwi_buffer *staging);

#endif
