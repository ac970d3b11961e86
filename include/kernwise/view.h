/* Memory that a field shares with the caller: a view of ours, or a field over the caller's.
 *
 * Between calls, a shared level lies in its shared memory and is current there, and the caller may
 * read and write it freely. Each call that uses the field sees those writes, and waits for its own.
 * A cycle moves values, not memory: what was level 0 stays level 0. On CUDA, such a call also waits
 * for all other streams first, unless the context has adopted the caller's (cuda.h).
 *
 * That costs a copy after a cycle, and transfers if the device does not work in that memory. A run
 * of a step pays once for all its steps, and so do the calls between kw_field_hold and
 * kw_field_return. coherence.h is the other way, where the caller declares each access. */
#ifndef KERNWISE_VIEW_H
#define KERNWISE_VIEW_H

#include "field.h"

typedef enum kw_memory_kind { KW_MEMORY_HOST = 0, KW_MEMORY_CUDA } kw_memory_kind;

/* ---- The caller's memory ---- */

typedef struct kw_memory {
    kw_memory_kind kind;
    /* From level 0 on, each in the grid's layout. They are borrowed until the field is destroyed.
     * The library holds the levels that are left NULL, and starts them as copies of level 0. Their
     * `keep` ghosts follow those of level 0 at each call that cycles the field. */
    void *levels[KW_MAX_LEVELS];
    uint64_t reserved[8];
} kw_memory;

/* As kw_field_create and kw_array_create. On `host`, and for CUDA's memory, kernels work in that
 * memory itself. */
KW_API kw_status kw_field_wrap(kw_grid *grid, const kw_field_params *params,
                               const kw_memory *memory, kw_field **field);
KW_API kw_status kw_array_wrap(kw_context *context, const kw_array_params *params,
                               const kw_memory *memory, kw_field **array);

/* ---- The library's memory ---- */

/* The interior of one level, or this rank's part of it. Made by the library, which may append
 * members. */
typedef struct kw_view {
    void *data; /* the first value */
    kw_memory_kind kind;
    int device; /* CUDA's ordinal */
    kw_type type;
    int axes;
    /* Along x, y, z and the components. Strides count values. An unused axis has a size of 1. */
    int64_t size[4], stride[4];
} kw_view;

/* Copies nothing. The view keeps its memory alive, also past kw_field_destroy and
 * kw_context_destroy, until it is destroyed itself. OpenCL's buffers have no address, so there it
 * is KW_ERROR_UNSUPPORTED but for a level that wraps the caller's memory. Waits. */
KW_API kw_status kw_view_create(kw_field *field, int level, const kw_view **view);
KW_API void kw_view_destroy(const kw_view *view);

/* ---- Many calls at the cost of one ---- */

/* Between these two, the caller keeps off the field's shared memory, and calls leave the values
 * wherever is fastest. Pairs may nest, and cost nothing for a field that shares none. */
KW_API kw_status kw_field_hold(kw_field *field);
KW_API kw_status kw_field_return(kw_field *field);

#endif
