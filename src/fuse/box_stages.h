/* The stages of a pass on a CPU: each is its launch, built so that one thread runs it on any box.
 */
#ifndef KWI_BOX_STAGES_H
#define KWI_BOX_STAGES_H

#include "fuse/pass.h"

/* For a pass that has its shape and its schedule. */
kw_status kwi_box_stages_build(kwi_fused *fused, kwi_pass *pass);
void kwi_box_stages_free(kwi_pass *pass, kw_context *context);

/* Gives each the buffers and the number of its step. */
kw_status kwi_box_stages_aim(kwi_fused *fused, kwi_pass *pass, int64_t first_step);

/* Runs a stage on its cells within these bounds, along the axes of the sweep. They may reach past a
 * periodic face, and into the room for another rank's cells. With `only_counts`, it only counts the
 * partials that it would leave. */
void kwi_box_stage_run(const kwi_fused *fused, const kwi_pass *pass, size_t at,
                       const int64_t first[3], const int64_t end[3], bool only_counts);

#endif
