/* The loop that runs a job of either kind. */
#ifndef KWJ_RUN_H
#define KWJ_RUN_H

#include "job/state.h"

/* Goes on from the folder's checkpoint, if there is one and the caller wants that. */
kw_status kwj_resume(kw_job *job);

/* Runs the steps and writes the files. The job is prepared, and has taken its folder. */
kw_status kwj_run(kw_job *job);

#endif
