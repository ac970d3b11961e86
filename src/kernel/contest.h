/* A contest finds the fastest point of a space that gives the right answer, within a budget.
 * Candidates compile in parallel, losers are dropped after one timing, and the finalists are
 * timed again in turns. It knows nothing of what the candidates are. */
#ifndef KWI_CONTEST_H
#define KWI_CONTEST_H

#include "context/context.h"
#include "search/search.h"

typedef struct kwi_contest {
    kw_context *context;
    const char *name;
    const kwi_space *space;
    const kwi_strategy *strategy;
    const kwi_point *seeds; /* tried first */
    size_t seed_count;
    double start, seconds; /* the budget, on the clock of kwi_now */
    int64_t most_candidates;

    void *user;
    /* Appends the text of a candidate, or for NULL that of the reference. */
    kw_status (*write)(void *user, const kwi_point *point, kwi_text *text);
    /* Runs it once. The reference comes first; a candidate that disagrees with it fails. */
    kw_status (*check)(void *user, const kwi_point *point, kwi_program *program);
    /* Gives the seconds of one launch. */
    kw_status (*time)(void *user, const kwi_point *point, kwi_program *program, double *seconds);
    /* Its build time, as a multiple of the reference's. */
    double (*cost)(void *user, const kwi_point *point);
    void (*describe)(void *user, const kwi_point *point, kwi_text *text);
} kwi_contest;

typedef struct kwi_outcome {
    bool has_winner;
    kwi_point winner;
    double seconds;
    int64_t candidates, wrong;
} kwi_outcome;

/* The winner's program is left with the context. Fails only if the reference does. */
kw_status kwi_contest_hold(const kwi_contest *contest, kwi_outcome *outcome);

#endif
