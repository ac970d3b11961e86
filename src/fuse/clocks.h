/* Scalars that change from step to step by themselves, such as a time that each step adds to.
 *
 * A launch in a pass can take such a scalar, since its values do not wait for the pass. The
 * launches that wind it are run ahead, each value that a stage will take is noted, and the scalars
 * are put back. After the pass those launches run again, in their turn with all others that follow
 * it. */
#ifndef KWI_CLOCKS_H
#define KWI_CLOCKS_H

#include "fuse/pass.h"

/* Makes room among the members' taps. */
kw_status kwi_clocks_prepare(kwi_fused *fused);

/* Leaves a value for each step in the taps of each argument that takes a clock. */
kw_status kwi_clocks_run_ahead(kwi_fused *fused, int64_t first_step, int depth);

#endif
