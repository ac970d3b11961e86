/* Building and running a pass, whichever kind the device takes, and keeping the fields' accounts as
 * the plain steps would have. */
#ifndef KWI_FUSED_RUN_H
#define KWI_FUSED_RUN_H

#include "fuse/pass.h"

/* Starts the state that the passes of a surveyed step share. */
kw_status kwi_fused_start(kwi_fused *fused);
void kwi_fused_free(kwi_fused *fused);

/* Gives a pass its shape and its schedule. It must be freed after a failure too. */
kw_status kwi_pass_plan(const kwi_fused *fused, const kwi_pass_shape *shape, kwi_pass *pass);
/* Then builds it. Tiles take `built` if that is not NULL. */
kw_status kwi_pass_build(kwi_fused *fused, kwi_pass *pass, kwi_program *built);
void kwi_pass_free(kwi_pass *pass, kw_context *context);

/* False if a plain step must come first, to leave the levels as each step leaves them. */
bool kwi_fused_is_ready(const kwi_fused *fused);

/* Where a pass stands in a run. Between two passes, nothing looks at the fields. */
typedef struct kwi_pass_call {
    int64_t first_step;
    bool is_first, is_last;
} kwi_pass_call;

/* The table of step numbers must hold those of the pass. */
kw_status kwi_pass_run(kwi_fused *fused, kwi_pass *pass, kwi_pass_call call);

/* Runs what one step of a pass stands for, launch by launch. */
kw_status kwi_fused_run_plain(const kwi_fused *fused, int64_t number);

#endif
