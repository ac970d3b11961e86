/* What a matrix, a preconditioner or a solver owns, here and in multigrid/. Each starts with its
 * resources, which are freed once neither the caller nor another object holds it. */
#ifndef KWM_SPARSE_RESOURCES_H
#define KWM_SPARSE_RESOURCES_H

#include <kernwise/sparse.h>

#include <kernwise.h>

#include "base/list.h"
#include "base/plain.h"

enum {
    KWM_MOST_RESOURCES = 40,
    KWM_CHUNK = 128,      /* rows that a group takes at a time */
    KWM_CPU_CHUNK = 2048, /* a product of fewer rows does not repay waking another core */
};

/* Block CSR on the host. The columns of a split matrix count this rank's rows, and then its ghosts.
 */
typedef struct kwm_pattern {
    int32_t rows;
    const int32_t *starts, *columns;
} kwm_pattern;

typedef struct kwm_resources {
    kw_context *context;
    kw_type type;
    int references;
    struct kwm_resources *held[KWM_MOST_RESOURCES];
    kw_grid *line;
    kw_step *step;
    kw_field *arrays[KWM_MOST_RESOURCES];
    kw_kernel *kernels[KWM_MOST_RESOURCES];
    kw_native *natives[KWM_MOST_RESOURCES];
    void *memory[KWM_MOST_RESOURCES];
    int array_count, kernel_count, native_count, memory_count, held_count;
} kwm_resources;

/* Gives a zeroed object of `size` bytes that starts with its resources and belongs to the context,
 * or NULL.
 */
void *kwm_resources_create(kw_context *context, kw_type type, size_t size);
void kwm_resources_destroy(void *object);

/* Keeps another object alive. Takes NULL too. */
void kwm_resources_hold(kwm_resources *resources, void *object);
/* As kwm_resources_create, for an object that `owner` alone holds. */
void *kwm_resources_create_part(kwm_resources *owner, size_t size);

/* Ends the hold on other objects, but for the first `kept`. */
void kwm_resources_let_go(kwm_resources *resources, int kept);

/* Ends a recording as its step, or drops it if the recorded calls gave a failure as `status`. */
kw_status kwm_resources_end_step(kwm_resources *resources, kw_status status);

/* Zeroed host memory, or NULL. */
void *kwm_resources_allocate(kwm_resources *resources, size_t count, size_t size);

/* `values` may be NULL for zeros, and so may `array`. */
kw_status kwm_resources_array(kwm_resources *resources, const char *name, kw_type type,
                              int64_t length, const void *values, kw_field **array);
/* Doubles on the host to and from a whole array of either precision. Both wait. */
kw_status kwm_write_doubles(kw_field *array, const double *values);
kw_status kwm_read_doubles(kw_field *array, double *values);
/* The array of that name, or NULL. */
kw_field *kwm_resources_find(const kwm_resources *resources, const char *name);

/* A cell kernel over `cells` cells. Each argument that has the name of one of these arrays is
 * bound to it. */
kw_status kwm_resources_kernel(kwm_resources *resources, const kw_source *source, const char *name,
                               int64_t cells, kw_kernel **kernel);

/* The work items in a group of the kernels below. */
int kwm_group_items(const kw_device_info *device);

/* A native kernel whose groups take chunks of rows, as kernels/rows.kw has it. */
kw_status kwm_row_kernel(kwm_resources *resources, const kw_source *source, const char *name,
                         kw_native **native);

/* An array for the argument `name`, or else a number. */
typedef struct kwm_argument {
    const char *name;
    kw_field *array;
    double number;
} kwm_argument;

/* Gives a kernel the arguments, which end with one that has no name, and enqueues it. A native
 * kernel also gets `rows`, as its size and as the argument of that name. */
kw_status kwm_launch(kw_native *native, int64_t rows, const kwm_argument *arguments);
kw_status kwm_run(kw_kernel *kernel, const kwm_argument *arguments);
#define KWM_LAUNCH(native, rows, ...)                                                              \
    kwm_launch(native, rows, (const kwm_argument[]){__VA_ARGS__, {NULL}})
#define KWM_RUN(kernel, ...) kwm_run(kernel, (const kwm_argument[]){__VA_ARGS__, {NULL}})

#endif
