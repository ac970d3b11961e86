/* The caller's pattern, checked and kept. */
#ifndef KWM_SPARSE_PATTERN_H
#define KWM_SPARSE_PATTERN_H

#include "sparse/halo.h"

/* The owner keeps both results. With a `team` the matrix is split, and gets a halo. */
kw_status kwm_pattern_take(kwm_resources *owner, kw_context *team, const kw_matrix_params *params,
                           kwm_pattern *pattern, kwm_halo **halo);

#endif
