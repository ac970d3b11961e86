/* A field: a value, or several components, for each cell of a grid, at one or more time levels.
 * An array is a field with no grid: a flat run of values. Both start as zeros. */
#ifndef KERNWISE_FIELD_H
#define KERNWISE_FIELD_H

#include "grid.h"
#include "type.h"

typedef struct kw_field kw_field;

enum { KW_MAX_LEVELS = 8, KW_MAX_COMPONENTS = 4096 };

typedef struct kw_field_params {
    kw_type type;
    int levels;                   /* time levels; 0 means 1 */
    int components;               /* 0 means 1 */
    const char *name;             /* for messages */
    kw_edge edge;                 /* overrides the grid's, on every face... */
    kw_edge edges[KW_FACE_COUNT]; /* ...or on those named here */
    /* Three numbers for each component: the one direction (dx, dy, dz) in which kernels look for
     * it beyond their own cell. Only ghosts that lie that way are filled. NULL: as far as the
     * kernels' footprints show. */
    const int *directions;
    /* The caller's own arrays, one for each level, in the grid's layout. They are borrowed until
     * the field is destroyed, and their values are the field's first. See coherence.h. */
    void *const *host_arrays;
    uint64_t reserved[8];
} kw_field_params;

/* Refuses, before trying, a field that does not fit. */
KW_API kw_status kw_field_create(kw_grid *grid, const kw_field_params *params, kw_field **field);

typedef struct kw_array_params {
    kw_type type;
    int64_t length; /* may be 0 */
    const char *name;
    void *host_array; /* as host_arrays above */
    uint64_t reserved[8];
} kw_array_params;

KW_API kw_status kw_array_create(kw_context *context, const kw_array_params *params,
                                 kw_field **array);

/* A field that is bound to a kernel lives on until it is unbound, but one over the caller's
 * arrays lets go of them at once, and kernels then refuse it. Nothing is copied back. */
KW_API void kw_field_destroy(kw_field *field);

/* Made by the library, which may append members. */
typedef struct kw_field_info {
    const char *name;
    kw_type type;
    int levels;
    int components;
    int64_t cells; /* interior cells, or an array's length */
    kw_grid *grid; /* NULL for an array */
    kw_context *context;
    const kw_edge *edges;      /* in force on each face */
    const double *edge_values; /* as they were last set, or NULL */
} kw_field_info;

/* Borrowed from the field. */
KW_API const kw_field_info *kw_field_describe(const kw_field *field);

/* Sets what the faces with KW_EDGE_VALUE or KW_EDGE_GRADIENT hold, which is 0 at first and for
 * NULL. `values` has KW_FACE_COUNT rows of a number for each component, and zeros for other faces.
 * It holds for all later launches and runs of steps, and is not recorded. */
KW_API kw_status kw_field_set_edge_values(kw_field *field, const double *values);

/* Makes each level one step older. A cell of level 0 that nothing then writes keeps its latest
 * value, which is that of level 1. Nothing is copied where a launch is sure to write. */
KW_API void kw_field_cycle(kw_field *field);

/* Copies the interior of level 0 to or from packed values of the field's type: x fastest but for
 * the components, which lie side by side. Waits. */
KW_API kw_status kw_field_read(kw_field *field, void *values);
KW_API kw_status kw_field_write(kw_field *field, const void *values);

/* The same for any level and any box, which may include ghosts; NULL is the interior. Stale
 * ghosts are read as they are: see kw_field_fill_ghosts. */
KW_API kw_status kw_field_read_box(kw_field *field, int level, const kw_box *box, void *values);
KW_API kw_status kw_field_write_box(kw_field *field, int level, const kw_box *box,
                                    const void *values);

/* The same to or from a file that exists, where the values lie from `offset` on and have `type`.
 * The rest of the file is left alone. Several ranks each move their own part by MPI-IO, while the
 * calls above give every rank all of the box. Waits. */
KW_API kw_status kw_field_save(kw_field *field, int level, kw_type type, const char *path,
                               int64_t offset);
KW_API kw_status kw_field_load(kw_field *field, int level, kw_type type, const char *path,
                               int64_t offset);

/* Copies a whole level, ghosts included, on the device. The fields, which may be the same one,
 * must agree in grid, type and components. Copy-from-past is kw_field_copy(u, 0, u, 1). */
KW_API kw_status kw_field_copy(kw_field *target, int target_level, kw_field *source,
                               int source_level);

/* Copies `count` values between two arrays of one type, on the device. The runs must not overlap.
 */
KW_API kw_status kw_array_copy(kw_field *target, int64_t target_first, kw_field *source,
                               int64_t source_first, int64_t count);

/* Fills the ghosts of a level if they are stale. Launches do that themselves, so only host code
 * that reads ghosts needs this. */
KW_API kw_status kw_field_fill_ghosts(kw_field *field, int level);

typedef struct kw_term {
    double factor;
    kw_field *field;
    int level;
} kw_term;

enum { KW_MAX_TERMS = 16 };

/* Sets the interior of level 0 of `target` to the sum of factor * field, added from the first
 * term to the last. `target` may be among the terms. All must agree in grid, components and
 * type, which is KW_F32 or KW_F64. */
KW_API kw_status kw_field_combine(kw_field *target, const kw_term *terms, size_t count);

#endif
