/* Fields of the flow by name, in the units of a case. */
#ifndef KWM_LBM_FIELDS_H
#define KWM_LBM_FIELDS_H

#include <kernwise/lbm.h>

/* What 1 in lattice units is worth, and the pressure at a density of 1. */
typedef struct kwm_units {
    double length, time, density, pressure;
} kwm_units;

/* As kw_lbm_field. */
kw_status kwm_lbm_field(kw_lbm *lbm, const char *name, bool as_3d, const kwm_units *units,
                        kw_field **field);

/* Makes the next sample the first. */
void kwm_lbm_forget_samples(kw_lbm *lbm);

#endif
