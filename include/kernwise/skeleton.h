/* Skeletons: map, reduce, scan and overlap over arrays and fields, from C expressions given as
 * text. See docs/skeletons.md.
 *
 * A skeleton holds the user's functions and their arguments. Any operation that it has the
 * functions for can be run on it. Each is built and tuned at its first use, and then only enqueued.
 */
#ifndef KERNWISE_SKELETON_H
#define KERNWISE_SKELETON_H

#include "field.h"
#include "source.h"

typedef struct kw_skeleton kw_skeleton;

enum { KW_MAX_SKELETON_ARGUMENTS = 64, KW_MAX_ELEMENT_BYTES = 128 };

/* Each function is an expression, a struct's initialiser in braces, or statements with a `return`.
 */
typedef struct kw_skeleton_params {
    /* Such as "float x, float y, float a, float *table". One that is bound to an array or a field
     * is element-wise, one that is set is a scalar, and a pointer is a whole array. NULL is one
     * argument `x` of the skeleton's type. Three marks may stand before an argument:
     *     KW_VERTICAL float v      has a value for each row of the elements
     *     KW_HORIZONTAL float h    has one for each column
     *     KW_OUT float *s          is a further output of a map, which sets *s */
    const char *arguments;
    /* Of the results: a number's type, `real`, or a struct that `source` defines. NULL is the type
     * of a map's output, and otherwise the wider of the map's value and the first argument, or
     * `real`. */
    const char *type;
    /* Of the arguments, the element's number `i`, and its coordinates `ix`, `iy` and `iz`. NULL is
     * the first argument. */
    const char *map;
    /* Of `a` and `b`, where `a` is the earlier. It must be associative, and need not commute. */
    const char *combine;
    /* Of the scalars and whole arrays. It comes before the first element of a reduction or a scan.
     * NULL is none, and where a value is needed all the same, that is zero. */
    const char *start;
    /* Structs, macros and KW_FUNC helpers, in the kernel language. Its `includes` are borrowed. */
    const kw_source *source;

    /* For an overlap: how far the map looks along each axis. It reads an element-wise argument u
     * as u(dx), u(dx, dy) or u(dx, dy, dz), up to the last axis that has a radius. */
    int radius[3];
    /* What lies beyond the edges: KW_EDGE_PERIODIC, KW_EDGE_CLAMP, or KW_EDGE_ZERO for `padding`.
     * By default that is what a field's ghosts hold, and for arrays the padding. With KW_EDGE_KEEP
     * there is nothing: within the radius of an edge, the output keeps its values. */
    kw_edge edge;
    const char *padding; /* as `start`; NULL is zero */
    /* The map is of u(d), and runs once along each axis that has a radius. Each result is the first
     * argument of the next. */
    bool is_separable;
    /* The map updates its first argument where ix + iy + iz is even, and then, from those new
     * values, where it is odd. The output may be that argument. */
    int64_t is_red_black;
    uint64_t reserved[7];
} kw_skeleton_params;

KW_API kw_status kw_skeleton_create(kw_context *context, const kw_skeleton_params *params,
                                    kw_skeleton **skeleton);
KW_API void kw_skeleton_destroy(kw_skeleton *skeleton);

/* ---- Arguments ---- */

/* Binds an array, or level 0 of a field of one component. Structs lie in an array of any type
 * whose bytes they fill. The skeleton keeps the field alive. */
KW_API kw_status kw_skeleton_bind(kw_skeleton *skeleton, const char *name, kw_field *field);

/* Sets a scalar. A new value costs no build. An integer refuses a value that it cannot hold. */
KW_API kw_status kw_skeleton_set(kw_skeleton *skeleton, const char *name, double value);
KW_API kw_status kw_skeleton_set_integer(kw_skeleton *skeleton, const char *name, int64_t value);

/* Takes only every `stride`th element of an argument's array, from number `first` on. A negative
 * stride takes the same elements backward. With NULL for `name` it is the output of a map, whose
 * other elements keep their values. New numbers cost no build. */
KW_API kw_status kw_skeleton_set_stride(kw_skeleton *skeleton, const char *name, int64_t stride,
                                        int64_t first);

/* Takes arrays as x by y by z elements, with x fastest. It also gives the length where no argument
 * is element-wise. Without it they are one row, and fields have the shape of their grid. */
KW_API kw_status kw_skeleton_set_shape(kw_skeleton *skeleton, int64_t x, int64_t y, int64_t z);

/* ---- Operations ---- */

typedef enum kw_operation {
    KW_MAP,            /* a result for each element; with a radius, an overlap */
    KW_REDUCE,         /* one result: the mapped elements, combined in order */
    KW_REDUCE_ROWS,    /* one for each row, which runs along x */
    KW_REDUCE_COLUMNS, /* one for each x */
    KW_SCAN,           /* for each element, all up to and with it, combined */
    KW_SCAN_EXCLUSIVE, /* the same without it */

    /* With KW_VERTICAL and KW_HORIZONTAL arguments, the elements are all pairs of the two. */
    KW_MAP_PAIRS = KW_MAP,
    KW_MAP_PAIRS_REDUCE_ROWS = KW_REDUCE_ROWS,
    KW_MAP_PAIRS_REDUCE_COLUMNS = KW_REDUCE_COLUMNS,
} kw_operation;

/* With false, it acts as under tune=off: for one that runs too seldom to repay tuning. */
KW_API void kw_skeleton_set_tuning(kw_skeleton *skeleton, bool tuning);

/* Enqueues the operation. `output` has exactly as many elements as there are results. It may be an
 * element-wise argument too, for a scan or a map with no radius. */
KW_API kw_status kw_skeleton_run(kw_skeleton *skeleton, kw_operation operation, kw_field *output);

/* Runs KW_REDUCE, and copies the result, which has `size` bytes, to `value`. Waits. */
KW_API kw_status kw_skeleton_reduce(kw_skeleton *skeleton, void *value, size_t size);

/* ---- Execution plans: short arrays on the host, long ones on the device ---- */

typedef struct kw_skeleton_plan_params {
    /* Counts copying the arguments to the device and the results back, for data that host code
     * uses between operations. Without it, each side is timed with the data already there. */
    bool counts_transfers;
    uint64_t reserved[8];
} kw_skeleton_plan_params;

/* Times the operation on both sides, on ever longer beginnings of the bound arrays, and sets the
 * crossover to the length from which the device is faster: INT64_MAX if it never was. `output` is
 * one that the operation could run with, and does not change. `crossover` may be NULL. Waits. */
KW_API kw_status kw_skeleton_plan(kw_skeleton *skeleton, kw_operation operation, kw_field *output,
                                  const kw_skeleton_plan_params *params, int64_t *crossover);

/* Arrays shorter than this are worked on by the host, which waits, and are brought there if they
 * must. It is 0 at first. Fields of a grid always stay on the device. */
KW_API kw_status kw_skeleton_set_crossover(kw_skeleton *skeleton, kw_operation operation,
                                           int64_t crossover);

#endif
