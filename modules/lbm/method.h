/* What a case's reader needs to know of it, to choose a time step. */
#ifndef KWM_LBM_METHOD_H
#define KWM_LBM_METHOD_H

#include <kernwise/lbm.h>

/* From the lowest temperature that is given to the highest; 0 with no heat. */
double kwm_lbm_temperature_span(const kw_lbm_params *params);

#endif
