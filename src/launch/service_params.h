/* What the library's own kernels are told. This file is both C and kernel text. */
#ifndef KWI_SERVICE_PARAMS_H
#define KWI_SERVICE_PARAMS_H

/* The values of kw_edge. */
enum {
    KW_GHOST_KEEP = 1,
    KW_GHOST_PERIODIC,
    KW_GHOST_ZERO,
    KW_GHOST_CLAMP,
    KW_GHOST_MIRROR,
    KW_GHOST_MIRROR_ODD,
    KW_GHOST_POINT_MIRROR,
    KW_GHOST_POINT_MIRROR_ODD,
    KW_GHOST_VALUE,
    KW_GHOST_GRADIENT
};

/* FILL may also take a snapshot, against which RETURN finds what a kernel wrote into ghosts. */
enum { KW_GHOSTS_FILL, KW_GHOSTS_FILL_AND_REMEMBER, KW_GHOSTS_RETURN };

/* The ghosts that a worker has in flight at once. */
enum { KW_GHOST_BATCH = 8 };

/* Teams of `lanes` workers each take `chunk` of the tasks. */
typedef struct kw_share {
    uint32_t tasks, chunk, lanes;
    uint32_t length; /* of a task */
    uint32_t pieces; /* tasks in a row or plane */
    uint32_t unused;
} kw_share;

typedef struct kw_ghost_params {
    int64_t origin, stride[3];
    int64_t cell_step, component_step; /* in values */
    int64_t row_ghosts, all_ghosts;    /* cells of the snapshot: those of `rows`, and all */
    uint64_t crossing[6];
    uint64_t sign_bit; /* 0 for integers */
    int size[3], ghost[3], edges[6];
    int components, mode;
    /* A bit for each face that borders another rank. Ghosts beyond one are filled from those that
     * came from it, so in a launch of their own. */
    int remote_faces, takes_near, takes_far;
    int term_depth; /* the rows that each face has in the table of field/edges.h */
    kw_share
        rows; /* pieces of the rows that lie in the ghosts of y or z, between the ghosts of x */
    kw_share ends; /* the ghosts of x, in runs of rows of one plane */
} kw_ghost_params;

enum { KW_PACK, KW_UNPACK, KW_UNPACK_CHANGES };

/* A box of cells in a parcel, where its components follow each other from `offset` on. */
typedef struct kw_halo_part {
    int64_t origin, width, height, cells;
    uint64_t components; /* component q travels if bit q % 64 is set */
    int64_t offset, first_group, end_group;
} kw_halo_part;

typedef struct kw_halo_params {
    int64_t stride[3], cell_step, component_step;
    int64_t chunk; /* the cells of a group */
    int components, mode;
} kw_halo_params;

/* See halo/sums.kw. The first two take ghost cells, and the others values. */
enum { KW_SUMS_CLEAR_GHOSTS, KW_SUMS_FOLD_GHOSTS, KW_SUMS_CLEAR, KW_SUMS_ADD, KW_SUMS_SETTLE };

typedef struct kw_sum_params {
    int64_t count, chunk; /* of all groups, and of one */
    int64_t origin, size[3], ghost[3], stride[3];
    int64_t cell_step, component_step;
    int components, mode;
    int remote_faces,
        wrapped_axes; /* a bit for each; an axis wraps if it is periodic on this rank */
} kw_sum_params;

/* The box from `first` to `end` is left out. Each group takes `chunk` tasks. */
typedef struct kw_inherit_params {
    int64_t origin, extent, stride[3], size[3], first[3], end[3];
    int64_t length, pieces; /* of a task, and the tasks in a row */
    int64_t tasks, chunk;
    int parts, cell_values;
} kw_inherit_params;

/* Each group takes `chunk` of `count` values or cells. */
typedef struct kw_check_params {
    int64_t count, chunk;
    uint64_t salt;
    int64_t origin, box[2], stride[3];
    int64_t cell_step, component_step;
    int components;
    int list_bytes; /* of an index in the list; 0 for a box */
} kw_check_params;

/* What each worker reports. Magnitudes are the bits of a floating value, which order alike. */
typedef struct kw_findings {
    uint64_t sum;               /* of hashes, or of mismatches */
    uint64_t largest, furthest; /* magnitudes: of the values, and of their errors */
} kw_findings;

#endif
