/* Tuning a pass. The shapes are timed beside the plain schedule, and the fastest that leaves the
 * plain schedule's values wins.
 *
 * A pass moves levels between buffers, so the trials run on the fields themselves. All that the
 * step writes is copied first, and put back at the end. Ranks that share the grid
 * try each shape together. */
#ifndef KWI_TRIALS_H
#define KWI_TRIALS_H

#include "fuse/shapes.h"

/* Gives a depth of 0 if the plain schedule wins, and the seconds of a step. Those stay 0 if the
 * copies do not fit, or if `steps` of them would not repay a search. With `must_fuse`, the plain
 * schedule is no candidate. */
kw_status kwi_pass_tune(kwi_fused *fused, const kwi_pass_shapes *shapes, int64_t steps,
                        bool must_fuse, kwi_pass_shape *winner, double *seconds);

#endif
