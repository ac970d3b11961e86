/* The host's part of algebraic multigrid: which rows of a matrix make a row of the next grid. */
#ifndef KWM_SPARSE_AGGREGATES_H
#define KWM_SPARSE_AGGREGATES_H

#include "sparse/csr.h"

typedef struct kwm_aggregates {
    int32_t count;
    kwm_pattern prolongation; /* a column for each aggregate; its rows ascend */
    int32_t *own, *targets;   /* as smooth_aggregates in kernels/csr.kw takes them */
} kwm_aggregates;

/* Free them after a failure too. */
kw_status kwm_aggregate(const kwm_pattern *pattern, const double *values,
                        kwm_aggregates *aggregates);
void kwm_aggregates_free(kwm_aggregates *aggregates);

#endif
