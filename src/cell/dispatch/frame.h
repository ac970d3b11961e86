/* Structs that a launch passes by value. This file is both C for the library and kernel text. */
#ifndef KWI_FRAME_H
#define KWI_FRAME_H

/* Where a launch lies. What a build has compiled in overrides what is passed. */
typedef struct kw_frame {
    int64_t origin;         /* the index of the first cell; for a list, of the grid's first ghost */
    int64_t first[3];       /* its global coordinates */
    int64_t count[3];       /* cells along each axis; a list lies along x */
    int64_t place, span[2]; /* its number in the whole launch, and that one's cells along x and y */
    int64_t groups[3];
    int64_t size[3];   /* of the whole grid */
    int64_t part[3];   /* the size of the buffers' interior */
    int64_t within[3]; /* `first`, counted from there */
    int64_t ghost[3];
    int64_t stride[3];
    int64_t extent;
} kw_frame;

/* The layout of another grid. Kernels know it as kw_grid. */
typedef struct kw_other_grid {
    int64_t kw_origin, kw_stride_y, kw_stride_z, kw_extent;
    int nx, ny, nz;
    int kw_is_aos, kw_ghost[3];
    int kw_unused; /* Mesa would not count padding at the end */
} kw_other_grid;

/* This rank's part of a grid that has another shape than the launch's, and where that part starts.
 */
typedef struct kw_shape {
    int64_t origin, stride_y, stride_z, extent;
    int corner_x, corner_y, corner_z, unused;
} kw_shape;

/* What the guard of an argument checks. See access.kw. */
enum {
    KW_GUARD_RANGE = 1,   /* each index lies within the buffer, and each offset within the ghosts */
    KW_GUARD_PADDING = 2, /* an index that is not made from offsets is that of a cell */
    KW_GUARD_WRITES = 4,  /* a cell writes only itself */
    KW_GUARD_INPUT = 8,   /* nothing is written */
    KW_GUARD_RACES = 16,
    KW_GUARD_LOCALS = 32, /* its view also reports for local arrays and tables, which have none */
};

/* Where a guarded argument may be touched. */
typedef struct kw_bounds {
    int64_t length;
    int least[3], most[3]; /* the coordinates that this rank holds, ghosts included */
    int name, unused;      /* its number among those that the context watches */
} kw_bounds;

/* What kw_at leaves under debug=yes when it is asked to look too far. */
typedef struct kw_overreach {
    int happened;
    int cell[3], offset[3];
} kw_overreach;

#endif
