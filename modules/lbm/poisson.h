/* Poisson's equation on the fluid cells of a domain, solved on the host while a case is set up. */
#ifndef KWM_LBM_POISSON_H
#define KWM_LBM_POISSON_H

#include "lbm/domain.h"

/* Where a cell has no fluid neighbour, the solution is 0 half way to it if that is a face among
 * `held`, or a solid and `held` has KWM_SOLIDS_HELD. Otherwise it has no slope there. */
enum { KWM_SOLIDS_HELD = 1 << KW_FACE_COUNT };

/* Replaces `values`, one for each cell, by the x whose Laplacian is -values. It works for a few
 * seconds at most, which on a large domain leaves the smoothest part of the answer inexact. */
kw_status kwm_solve_poisson(const kwm_domain *domain, int held, double *values);

/* The cell beyond one of the six faces of a place, or -1. */
static inline int64_t kwm_across(const kwm_domain *domain, const int64_t at[3], int face)
{
    int offset[3] = {0};
    offset[face / 2] = face % 2 ? 1 : -1;
    return kwm_neighbour(domain, at, offset);
}

#endif
