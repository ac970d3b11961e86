/* The inverse of a small dense matrix on the host: a well's equations, or the coarsest grid's. */
#ifndef KWM_SPARSE_DENSE_H
#define KWM_SPARSE_DENSE_H

#include "base/error.h"

/* Inverts `size` rows in place. An unknown whose pivot is at most `least`, with rows and columns
 * scaled to about 1, is held at zero, and `lost` counts those. So a singular system that has
 * solutions gets one of them. */
kw_status kwm_invert_dense(double *values, int size, double least, int *lost);

#endif
