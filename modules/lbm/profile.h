/* The profile of a parabolic inlet that obstacles partly close, as at the mouth of a pipe. */
#ifndef KWM_LBM_PROFILE_H
#define KWM_LBM_PROFILE_H

#include "lbm/domain.h"

typedef struct kwm_profile {
    /* Developed flow through the open cells, with a peak of 1, and a rim of one cell around the
     * face. The lower axis is the faster. NULL if all of the face is open. The caller frees it. */
    double *values;
    size_t count;
    double mean; /* over the open cells */
} kwm_profile;

kw_status kwm_find_profile(const kwm_domain *domain, int face, kwm_profile *profile);

/* The mean velocity of a face of a checked case, over its peak. */
kw_status kwm_lbm_mean_share(const kw_lbm_params *params, int face, double *share);

#endif
