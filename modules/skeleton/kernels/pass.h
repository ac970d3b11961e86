/* What one launch of a skeleton works on. The host and the kernels share this text. */
#ifndef KWM_SKELETON_PASS_H
#define KWM_SKELETON_PASS_H

typedef struct {
    int64_t size[3];                    /* of the elements, which are numbered with x fastest */
    int64_t origin, stride_y, stride_z; /* in fields of a grid */
    /* It takes `lines` lines of `count` elements. Their numbers lie those steps apart. */
    int64_t count, lines, step, line_step;
    int64_t takes_partials; /* the elements are an earlier launch's results, not the map's */
    int64_t is_last;        /* of a reduction, so the start value joins in */
    int64_t is_exclusive;
} kw_pass;

/* The values of KW_EDGE_RULE. */
#define KW_BY_GHOSTS 0
#define KW_BY_PADDING 1
#define KW_BY_CYCLING 2
#define KW_BY_CLAMPING 3

#endif
