/* Wells as the rest of the module sees them. */
#ifndef KWM_SPARSE_WELLS_H
#define KWM_SPARSE_WELLS_H

#include "sparse/csr.h"

struct kw_wells {
    kwm_resources resources;
    kw_matrix *matrix;
    int count, block;
    int32_t *segment_starts;
    kwm_pattern perforations, d; /* by segment */
    /* For each value of `b` and of `c_transposed`, its place among the caller's. */
    int32_t *b_origins, *c_origins;
    kwm_csr b, inverse, c_transposed;
    kw_field *targets; /* the unknown for each row of `c_transposed` */
    kw_field *rates, *unknowns;
    kw_native *multiply, *subtract;
};

#endif
