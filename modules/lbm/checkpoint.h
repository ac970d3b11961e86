/* Checkpoints, for a caller that offers a way on when one is refused. */
#ifndef KWM_LBM_CHECKPOINT_H
#define KWM_LBM_CHECKPOINT_H

#include <kernwise/lbm.h>

/* As kw_lbm_load. It also tells whether the file is sound but for its fingerprint. */
kw_status kwm_lbm_load(kw_lbm *lbm, const char *path, bool of_any_case, bool *is_of_another_case);
/* Whether the file begins as the checkpoint of a flow does. */
bool kwm_lbm_is_checkpoint(const char *path);

#endif
