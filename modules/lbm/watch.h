/* Watching a run: warnings where the method is near its limits, and the test for a steady state. */
#ifndef KWM_LBM_WATCH_H
#define KWM_LBM_WATCH_H

#include <kernwise/lbm.h>

/* Warns of a tau, a collision or a speed that makes the run unstable or inexact. */
void kwm_lbm_warn_of_instability(const kw_lbm *lbm);

/* Starts from zeros, but for the first two members. */
typedef struct kwm_lbm_watch {
    double steady_tolerance; /* of the change that the velocity has still ahead, over its norm */
    int64_t steady_every;    /* 0 for no test */

    kw_lbm *lbm;
    bool is_steady;
    double change;       /* that is still ahead, or that of 1000 steps if it is more */
    double rate;         /* of change in each step, at the latest test */
    int64_t compared_at; /* the step whose velocity the solver remembers */
    bool is_wary, has_warned;
} kwm_lbm_watch;

/* Each measures the flow, and fails if it has blown up. A look also makes the test for a steady
 * state when that is due. With `restarts`, the next test compares with the present step. */
kw_status kwm_lbm_watch_start(kwm_lbm_watch *watch, kw_lbm *lbm, kw_lbm_totals *totals);
kw_status kwm_lbm_watch_look(kwm_lbm_watch *watch, bool restarts, kw_lbm_totals *totals);

/* The steps from one look to the next, for a caller that would like them `wanted` apart. */
int64_t kwm_lbm_watch_period(const kwm_lbm_watch *watch, int64_t wanted);

/* Warns if the run was to become steady, and has not, or has ended within its smooth start. */
void kwm_lbm_watch_end(const kwm_lbm_watch *watch);

#endif
