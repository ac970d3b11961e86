/* Fusion runs several steps in one pass over memory. This is all that a step knows of it.
 *
 *     survey.c     can the operations be fused, and what do they touch?
 *     schedule.c   the stages of a pass, with their lags and halos
 *     shapes.c     depths and sizes, ranked by a model;  trials.c times and checks them
 *     run.c        runs a pass, by boxes.c on a CPU and by tiles.c on a GPU
 *     deep.c       gives it the cells of other ranks */
#ifndef KWI_FUSION_H
#define KWI_FUSION_H

#include "fuse/pass.h"

/* Starts from zeros. */
typedef struct kwi_fusion {
    kwi_fused fused;
    kwi_pass passes[2]; /* the second, if it has a depth, is for the steps that are
                           left over */
    const char *chosen_by;
    kwi_text reason; /* why nothing is fused, or only a part of the step */
} kwi_fusion;

/* Decides anew for operations that are prepared, and builds. `steps` is how many will be run, or 0
 * if that is unknown. It fails for a step that cannot be fused only if `fuse` is pinned. */
kw_status kwi_fusion_decide(kwi_fusion *fusion, kw_context *context,
                            const kwi_operation_list *operations, int64_t steps);
void kwi_fusion_free(kwi_fusion *fusion);

static inline int kwi_fusion_depth(const kwi_fusion *fusion)
{
    return fusion->passes->schedule.depth;
}

/* Runs passes for up to `count` steps from `*number` on, and counts them there. It may run none.
 * The table of step numbers must hold them. Operations with a period are left to the caller, unless
 * only a part of the step is fused. */
kw_status kwi_fusion_run(kwi_fusion *fusion, int64_t count, int64_t *number);

/* Adds to a graph's key what passes take besides the fields' buffers. */
void kwi_fusion_hash(const kwi_fusion *fusion, kwi_hash *key);

/* Appends a sentence. */
void kwi_fusion_describe(const kwi_fusion *fusion, kwi_text *text);

#endif
