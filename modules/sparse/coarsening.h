/* A grid of algebraic multigrid, and the host's work that leads from it to the next. */
#ifndef KWM_SPARSE_COARSENING_H
#define KWM_SPARSE_COARSENING_H

#include "sparse/csr.h"

typedef struct kwm_amg_grid {
    kwm_resources resources;
    kwm_csr a;
    kwm_halo *halo;                     /* of its rows, if they are split among the ranks */
    kw_field *inverses, *b, *x, *spare; /* the last two have room for ghosts */

    /* Towards the next grid. After P's own rows come those of the ghosts, by `p_entries`. */
    kwm_csr p, r, ap;
    kw_field *own, *targets, *origins;
    kwm_halo *p_entries;
    /* Or else the next grid is this one, whole on each rank, and these bring all of it there. */
    kwm_halo *all_rows, *all_entries;
    /* Or else this is the last, and this its inverse, if it is small. */
    kwm_csr dense;
} kwm_amg_grid;

/* Makes what leads to the next grid, by the present values of `at`, and gives that grid's pattern
 * and halo. The pattern has no starts if there is no next grid. Free it after a failure too. */
kw_status kwm_coarsen(kwm_amg_grid *at, const kwm_pattern *pattern, kwm_pattern *next,
                      kwm_halo **next_halo);

#endif
