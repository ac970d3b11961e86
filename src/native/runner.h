/* Runs candidates in a worker, and starts another whenever one of them brings it down. */
#ifndef KWI_RUNNER_H
#define KWI_RUNNER_H

#include "tune/tuning.h"

/* Starts from zeros, with the first five members set. */
typedef struct kwi_runner {
    kw_context *context;
    const char *problem; /* the path of a T1 file */
    double timeout;      /* of a launch; 0 follows the times that are seen */
    double build_timeout;
    bool has_reference; /* in the problem */

    kwi_worker worker;
    bool has_problem;
    kwi_message first; /* loads the first candidate that passed */
    kwi_hash loaded;
    double longest_check;
    kw_status fatal; /* what KWI_FATAL stood for */
} kwi_runner;

/* Only starts the worker. */
kw_status kwi_runner_start(kwi_runner *runner);
void kwi_runner_stop(kwi_runner *runner);

/* False while its worker is still loading the problem. */
bool kwi_runner_is_ready(kwi_runner *runner);

kw_status kwi_runner_check(kwi_runner *runner, const kwi_point *point, const kwi_build *build);
kw_status kwi_runner_time(kwi_runner *runner, const kwi_point *point, const kwi_build *build,
                          double *seconds);

#endif
