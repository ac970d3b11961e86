/* The host's side of an execution plan. */
#ifndef KWM_SKELETON_RUN_H
#define KWM_SKELETON_RUN_H

#include "skeleton/job.h"

/* Brings the job's arrays to the host, and runs it there, in a context of the skeleton's. Waits. */
kw_status kwm_run_on_host(const kwm_job *job);

#endif
