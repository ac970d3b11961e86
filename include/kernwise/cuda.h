/* Sharing a stream and memory with the caller's own CUDA code, by the runtime or the driver API.
 * Not part of kernwise.h. It needs none of CUDA's headers. */
#ifndef KERNWISE_CUDA_H
#define KERNWISE_CUDA_H

#include "coherence.h"

/* Both cudaStream_t and CUstream point to one of these. */
struct CUstream_st;

/* A context that works on the caller's stream, which it borrows, and on that stream's device.
 * NULL is the default stream of the thread's current device. */
KW_API kw_status kw_cuda_adopt(kw_context **context, const kw_context_params *params,
                               struct CUstream_st *stream);

/* The stream of a context on the cuda back end, borrowed. Ours lie in the device's primary
 * context, as the runtime API's do. */
KW_API kw_status kw_cuda_stream(kw_context *context, struct CUstream_st **stream);

/* A field or an array over the caller's device memory, a pointer for each level, in the grid's
 * layout. It is borrowed until they are destroyed, and its values are their first. */
KW_API kw_status kw_cuda_wrap_field(kw_grid *grid, const kw_field_params *params,
                                    void *const *pointers, kw_field **field);
KW_API kw_status kw_cuda_wrap_array(kw_context *context, const kw_array_params *params,
                                    void *pointer, kw_field **array);

/* Makes a level current on the device, and lends its address for work that the caller enqueues on
 * the context's stream. Ask again before each such use, so that changes are known. */
KW_API kw_status kw_cuda_pointer(kw_field *field, int level, kw_intent intent, void **pointer);

#endif
