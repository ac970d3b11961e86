/* Sharing a queue and buffers with the caller's own OpenCL code. Not part of kernwise.h. */
#ifndef KERNWISE_OPENCL_H
#define KERNWISE_OPENCL_H

#include <CL/cl.h>

#include "coherence.h"

/* A context that works on the caller's in-order queue, in its OpenCL context and on its device.
 * Both are retained. Tuning is more exact if the queue has profiling enabled. */
KW_API kw_status kw_opencl_adopt(kw_context **context, const kw_context_params *params,
                                 cl_command_queue queue);

/* The queue of a context on the opencl back end, borrowed. It leads to the cl_context. */
KW_API kw_status kw_opencl_queue(kw_context *context, cl_command_queue *queue);

/* A field or an array over the caller's buffers, one for each level, in the grid's layout. They
 * are borrowed until it is destroyed, and their values are its first. */
KW_API kw_status kw_opencl_wrap_field(kw_grid *grid, const kw_field_params *params,
                                      const cl_mem *buffers, kw_field **field);
KW_API kw_status kw_opencl_wrap_array(kw_context *context, const kw_array_params *params,
                                      cl_mem buffer, kw_field **array);

/* Makes a level current on the device, and lends its buffer for work that the caller enqueues on
 * the context's queue. Ask again before each such use, so that changes are known. */
KW_API kw_status kw_opencl_buffer(kw_field *field, int level, kw_intent intent, cl_mem *buffer);

#endif
