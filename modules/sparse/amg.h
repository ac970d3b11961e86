/* Smoothed aggregation multigrid on a scalar matrix, for KW_AMG and for the pressure in KW_CPR. */
#ifndef KWM_SPARSE_AMG_H
#define KWM_SPARSE_AMG_H

#include "sparse/preconditioner.h"

typedef struct kwm_amg kwm_amg;

/* For the pattern of the owner's matrix, with one of `values` for each block. The owner holds it.
 */
kw_status kwm_amg_create(kw_preconditioner *owner, kw_field *values, kwm_amg **amg);

/* Takes the present values. The first call that succeeds also chooses the grids. Waits. */
kw_status kwm_amg_factor(kwm_amg *amg);

/* x = one V-cycle on b, from zero. They may be one array. */
kw_status kwm_amg_apply(kwm_amg *amg, kw_field *b, kw_field *x);

#endif
