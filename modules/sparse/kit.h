/* What a matrix, a preconditioner or a solver owns. Each starts with a kit, which frees all of it
 * once neither the caller nor another kit holds it. */
#ifndef KWM_SPARSE_KIT_H
#define KWM_SPARSE_KIT_H

#include <kernwise/sparse.h>

#include <kernwise.h>

#include "base/list.h"
#include "base/plain.h"

enum { KWM_KIT_ROOM = 20 };

typedef struct kwm_kit {
    kw_context *context;
    kw_type type;
    int references;
    struct kwm_kit *held[2];
    kw_grid *line;
    kw_field *arrays[KWM_KIT_ROOM];
    kw_kernel *kernels[KWM_KIT_ROOM];
    kw_native *natives[KWM_KIT_ROOM];
    void *memory[KWM_KIT_ROOM];
    int array_count, kernel_count, native_count, memory_count;
} kwm_kit;

/* Gives a zeroed object of `size` bytes that starts with a kit and belongs to the context, or NULL.
 */
void *kwm_kit_create(kw_context *context, kw_type type, size_t size);
void kwm_kit_destroy(void *object);

/* Keeps up to two other objects alive. Takes NULL too. */
void kwm_kit_hold(kwm_kit *kit, void *object);

/* Zeroed host memory, or NULL. */
void *kwm_kit_allocate(kwm_kit *kit, size_t count, size_t size);

/* `values` may be NULL for zeros, and so may `array`. */
kw_status kwm_kit_array(kwm_kit *kit, const char *name, kw_type type, int64_t length,
                        const void *values, kw_field **array);
/* The array of that name, or NULL. */
kw_field *kwm_kit_find(const kwm_kit *kit, const char *name);

/* A cell kernel over `cells` cells. Each argument that has the name of one of the kit's arrays is
 * bound to it. */
kw_status kwm_kit_kernel(kwm_kit *kit, const kw_source *source, const char *name, int64_t cells,
                         kw_kernel **kernel);

/* A native kernel, with the arrays in `names`, which ends with NULL, bound likewise. */
kw_status kwm_kit_native(kwm_kit *kit, const kw_source *source, const char *name,
                         const char *const *names, kw_native **native);

#define KWM_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
