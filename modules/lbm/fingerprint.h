/* What tells a checkpoint of this case from one of another. */
#ifndef KWM_LBM_FINGERPRINT_H
#define KWM_LBM_FINGERPRINT_H

#include <kernwise.h>

/* `solids` has, for each cell, 0 or its obstacle's number from 1. It is NULL if there is none. */
uint64_t kwm_lbm_fingerprint(const kw_lbm_params *params, const kw_lbm_info *info,
                             const uint16_t *solids);

/* Tells apart the methods for one case: the collision in use, curved walls, the start and inlets.
 */
uint64_t kwm_lbm_method_print(const kw_lbm *lbm);

#endif
