/* Points that lie between the cells of a field: sources and receivers. Sampling interpolates the
 * field at each point. Injecting is its transpose, and adds to the cells around each. Any number of
 * points may share a cell, and the bits do not depend on the number of ranks. See docs/points.md.
 *
 *     kw_points_create(u, &(kw_points_params){coordinates, count}, &receivers);
 *     kw_step_begin(context);
 *     ...
 *     kw_points_sample(receivers, gather, KW_ROW_OF_STEP);
 */
#ifndef KERNWISE_POINTS_H
#define KERNWISE_POINTS_H

#include "field.h"

typedef struct kw_points kw_points;

typedef enum kw_interpolation {
    KW_LINEAR = 0, /* from 2 cells along each axis */
    KW_SINC,       /* from 8, by a sinc in a Kaiser window */
} kw_interpolation;

typedef struct kw_points_params {
    /* For each point, a number for each used axis, x first, by the grid's origin and spacing. */
    const double *coordinates;
    size_t count;
    kw_interpolation interpolation;
    kw_field *factor; /* optional: a field of the same grid, which scales each cell's weight */
    int every;        /* the steps to a row, under KW_ROW_OF_STEP; 0 means 1 */
    uint64_t reserved[8];
} kw_points_params;

/* The field is of a floating type. Refuses a point beyond the faces of its grid. Waits. */
KW_API kw_status kw_points_create(kw_field *field, const kw_points_params *params,
                                  kw_points **points);
KW_API void kw_points_destroy(kw_points *points);

/* While a step is recorded: step n takes the row n / every, or does nothing past the last row. */
enum { KW_ROW_OF_STEP = -1 };

/* Each works on level 0, and can be recorded. `values` is an array of rows, each with the field's
 * components for each point. It is f64 if the field is, and else f32. */
KW_API kw_status kw_points_inject(kw_points *points, kw_field *values, int row);
KW_API kw_status kw_points_sample(kw_points *points, kw_field *values, int row);

#endif
