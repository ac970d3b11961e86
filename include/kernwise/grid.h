/* A grid: a box of cells with ghosts around it, and the place of each cell in memory.
 * All fields of a grid share that layout, so one index serves them all. */
#ifndef KERNWISE_GRID_H
#define KERNWISE_GRID_H

#include "context.h"

typedef struct kw_grid kw_grid;

/* What the ghosts beyond a face hold. Faces lie half a cell outside the interior. */
typedef enum kw_edge {
    KW_EDGE_DEFAULT = 0, /* a face takes `edge`; a field takes its grid's; a grid takes KEEP */
    KW_EDGE_KEEP,        /* never filled: they are the kernels' business */
    KW_EDGE_PERIODIC,    /* the cells at the opposite face, which must be periodic too */
    KW_EDGE_ZERO,
    KW_EDGE_CLAMP,      /* the nearest interior cell */
    KW_EDGE_MIRROR,     /* ghost -1 is cell 0, ghost -2 is cell 1, and so on */
    KW_EDGE_MIRROR_ODD, /* the same, negated */
    /* For grids whose outermost points lie on the wall: ghost -1 is cell 1, and so on. */
    KW_EDGE_POINT_MIRROR,
    KW_EDGE_POINT_MIRROR_ODD,
    /* The face holds a value, or a derivative along its axis. See kw_field_set_edge_values. */
    KW_EDGE_VALUE,
    KW_EDGE_GRADIENT,
} kw_edge;

typedef enum kw_face {
    KW_X_LOW,
    KW_X_HIGH,
    KW_Y_LOW,
    KW_Y_HIGH,
    KW_Z_LOW,
    KW_Z_HIGH,
    KW_FACE_COUNT
} kw_face;

/* How the components of a field lie in memory. */
typedef enum kw_order {
    KW_SOA = 0, /* one whole component after another */
    KW_AOS,     /* the components of a cell side by side */
} kw_order;

typedef struct kw_grid_params {
    /* Interior cells, x first and fastest in memory. 0 is an unused axis; 1 is one that is used. */
    int64_t size[3];
    int ghost;                    /* ghost width on every used axis... */
    int ghosts[3];                /* ...or on each */
    kw_edge edge;                 /* on every face... */
    kw_edge edges[KW_FACE_COUNT]; /* ...but those named here */
    kw_order order;
    /* The caller's own layout, for fields over the caller's arrays: the allocated cells along
     * each axis, ghosts and padding included, with the first ghost at index 0. With pitch[0] set,
     * the others default to size plus ghosts. With none set, rows are aligned and padded. */
    int64_t pitch[3];
    /* On several ranks: how many lie along each axis, with 0 for the library's choice. With all
     * ones, each rank holds the whole grid. Pitches are then those of a rank's own part. */
    int split[3];
    /* Cell (i, j, k) lies at origin + (i, j, k) * spacing. A spacing of 0 means 1. Gradients on
     * edges, points and files follow them. */
    double spacing[3], origin[3];
    uint64_t reserved[2];
} kw_grid_params;

KW_API kw_status kw_grid_create(kw_context *context, const kw_grid_params *params, kw_grid **grid);
KW_API void kw_grid_destroy(kw_grid *grid);

/* Cells from `first` on, `count` along each axis. Ghosts lie below 0, and from the size up.
 * Unused axes are ignored. */
typedef struct kw_box {
    int64_t first[3];
    int64_t count[3];
} kw_box;

/* Cell (i, j, k), counted from the first interior cell, has the index
 *
 *     origin + i + j * stride[1] + k * stride[2]
 *
 * and its component q of n lies at index + q * extent (KW_SOA) or index * n + q (KW_AOS).
 * Made by the library, which may append members. */
typedef struct kw_layout {
    int axes;
    int64_t size[3];   /* 1 on an unused axis */
    int64_t ghost[3];  /* 0 on an unused axis */
    int64_t stride[3]; /* 0 on an unused axis */
    int64_t origin;
    int64_t extent; /* values allocated for one component of one time level */
    kw_order order;
    kw_box own; /* the interior cells that this rank holds, with ghosts around them */
} kw_layout;

/* Borrowed from the grid. */
KW_API const kw_layout *kw_grid_layout(const kw_grid *grid);

/* The cells of the largest part that any rank holds, along each axis. The caller's own `pitch` must
 * cover that many on every rank. Borrowed from the grid. */
KW_API const int64_t *kw_grid_largest_part(const kw_grid *grid);

/* Made by the library, which may append members. */
typedef struct kw_geometry {
    double spacing[3], origin[3];
} kw_geometry;

/* Borrowed from the grid. */
KW_API const kw_geometry *kw_grid_geometry(const kw_grid *grid);

/* A list of cells of a grid, kept on the device. */
typedef struct kw_cells kw_cells;

/* `coordinates` holds `count` cells, each as one number for each used axis. They may be ghosts. A
 * cell may be listed twice, unless a kernel writes fields there other than by KW_ADD. Waits. */
KW_API kw_status kw_cells_create(kw_grid *grid, const int64_t *coordinates, size_t count,
                                 kw_cells **cells);
KW_API void kw_cells_destroy(kw_cells *cells);

#endif
