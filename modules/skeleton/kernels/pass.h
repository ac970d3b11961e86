/* What one launch of a skeleton works on. The host and the kernels share this text. */
#ifndef KWM_SKELETON_PASS_H
#define KWM_SKELETON_PASS_H

/* The output has the first, and the arguments that have a stride take the others in their order. */
#define KW_STRIDE_SLOTS 9

typedef struct {
    int64_t size[3];                    /* of the elements, which are numbered with x fastest */
    int64_t origin, stride_y, stride_z; /* in fields of a grid */
    /* It takes `lines` lines of `count` elements. Their numbers lie those steps apart. */
    int64_t count, lines, step, line_step;
    int64_t takes_partials; /* the elements are an earlier launch's results, not the map's */
    int64_t is_last;        /* of a reduction, so the start value joins in */
    int64_t is_exclusive;
    int64_t firsts[KW_STRIDE_SLOTS], strides[KW_STRIDE_SLOTS];
} kw_pass;

/* A rank's part of a split grid, cut along `axis` into pieces of `length` cells. */
typedef struct {
    int64_t first[3], count[3], axis, length;
    int64_t pieces[3];                  /* how many it has along each axis */
    int64_t origin, stride_y, stride_z; /* number them among the pieces of all ranks */
    int64_t task;
} kw_part;

/* The values of `task`. */
#define KW_MAP_PIECES 0
#define KW_REDUCE_PIECES 1
#define KW_SCAN_PIECES 2

/* The values of KW_EDGE_RULE. */
#define KW_BY_GHOSTS 0
#define KW_BY_PADDING 1
#define KW_BY_CYCLING 2
#define KW_BY_CLAMPING 3

#endif
