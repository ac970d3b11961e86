/* What a matrix, a preconditioner or a solver owns. Each starts with its resources, which are freed
 * once neither the caller nor another object holds it. */
#ifndef KWM_SPARSE_RESOURCES_H
#define KWM_SPARSE_RESOURCES_H

#include <kernwise/sparse.h>

#include <kernwise.h>

#include "base/list.h"
#include "base/plain.h"

enum { KWM_MOST_RESOURCES = 20 };

typedef struct kwm_resources {
    kw_context *context;
    kw_type type;
    int references;
    struct kwm_resources *held[2];
    kw_grid *line;
    kw_field *arrays[KWM_MOST_RESOURCES];
    kw_kernel *kernels[KWM_MOST_RESOURCES];
    kw_native *natives[KWM_MOST_RESOURCES];
    void *memory[KWM_MOST_RESOURCES];
    int array_count, kernel_count, native_count, memory_count;
} kwm_resources;

/* Gives a zeroed object of `size` bytes that starts with its resources and belongs to the context,
 * or NULL.
 */
void *kwm_resources_create(kw_context *context, kw_type type, size_t size);
void kwm_resources_destroy(void *object);

/* Keeps up to two other objects alive. Takes NULL too. */
void kwm_resources_hold(kwm_resources *resources, void *object);

/* Zeroed host memory, or NULL. */
void *kwm_resources_allocate(kwm_resources *resources, size_t count, size_t size);

/* `values` may be NULL for zeros, and so may `array`. */
kw_status kwm_resources_array(kwm_resources *resources, const char *name, kw_type type,
                              int64_t length, const void *values, kw_field **array);
/* The array of that name, or NULL. */
kw_field *kwm_resources_find(const kwm_resources *resources, const char *name);

/* A cell kernel over `cells` cells. Each argument that has the name of one of these arrays is
 * bound to it. */
kw_status kwm_resources_kernel(kwm_resources *resources, const kw_source *source, const char *name,
                               int64_t cells, kw_kernel **kernel);

/* A native kernel, with the arrays in `names`, which ends with NULL, bound likewise. */
kw_status kwm_resources_native(kwm_resources *resources, const kw_source *source, const char *name,
                               const char *const *names, kw_native **native);

#define KWM_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
