/* Times a pass, or the plain step, as a long run would have it: replayed where the device has
 * graphs, and as slow as the slowest rank. The fields are left with whatever comes of it. */
#ifndef KWI_PASS_TIME_H
#define KWI_PASS_TIME_H

#include "fuse/pass.h"

/* No operation with a period is due in that step. The table of step numbers must start with it. */
enum { KWI_TRIAL_STEP = 1 };

/* Gives the seconds of one step. A NULL pass stands for the plain schedule. All ranks call it. */
kw_status kwi_pass_time(kwi_fused *fused, kwi_pass *pass, double *seconds);

#endif
