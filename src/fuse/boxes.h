/* A pass on a CPU: skewed boxes over the fields' own buffers.
 *
 * Each axis is cut into pieces. Within a piece each stage keeps its shift away from the cuts, so
 * pieces need nothing from each other, and their stages form a trapezoid. The gaps at the cuts,
 * which widen from stage to stage, are filled afterwards. A periodic face is one more cut, and so
 * is a face that borders another rank.
 *
 *      stage 2   gap  / piece \ gap / piece \
 *      stage 1       /         \   /         \
 *      stage 0      /           \ /           \
 *
 * A thread sweeps a box along the last axis, a slab at a time, with each stage its shift behind, so
 * what one stage writes is still in the cache when the next reads it. No cell is computed twice. */
#ifndef KWI_BOXES_H
#define KWI_BOXES_H

#include "fuse/pass.h"

/* Finds how many partials each stage with results will leave. */
void kwi_boxes_count(const kwi_fused *fused, const kwi_pass *pass);

/* Whether the levels agree where no launch writes them, as a pass takes for granted. A few plain
 * steps bring that about. */
bool kwi_boxes_are_ready(const kwi_fused *fused);

kw_status kwi_boxes_run(kwi_fused *fused, kwi_pass *pass, int64_t first_step, kwi_zone zone);

#endif
