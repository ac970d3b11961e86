/* The tuner finds the fastest point of a space that gives the right answer, within a budget.
 * Candidates compile in parallel, losers are dropped after one timing, and the finalists are
 * timed again in turns. It knows nothing of what the candidates are. */
#ifndef KWI_TUNING_H
#define KWI_TUNING_H

#include <jansson.h>

#include "tune/builder.h"
#include "tune/search/search.h"
#include "tune/search/trial.h"
#include "tune/search/tunables.h"

/* From `check` or `time`: no candidate can be tried, so the search ends with this message. */
#define KWI_FATAL ((kw_status)65)

/* Whether the failure of a trial is that, or is the host's want of memory or of room on a disk.
 * Held against the default candidate, it would make another, which may be wrong, the reference. */
bool kwi_ends_tuning(kw_status status);

typedef struct kwi_tuning {
    kw_context *context;
    const char *name;
    kwi_build_options options;
    double build_timeout; /* unless it is 0, workers make all builds */

    const kwi_space *space;
    const kwi_strategy *strategy;
    uint64_t seed;
    bool has_reference;     /* which is built apart; else the first seed is tried before all else */
    const kwi_point *seeds; /* tried first */
    size_t seed_count;
    size_t default_seed; /* what would run without a search */
    /* Of an earlier run. They count against most_candidates, and only finalists run again. */
    const kwi_trial *known;
    size_t known_count;

    double start, seconds; /* the budget, on the clock of kwi_now */
    int64_t most_candidates;

    void *user;
    /* Appends the text of a candidate, or for NULL that of the reference. KW_ERROR_UNSUPPORTED says
     * that the device could not run it. */
    kw_status (*write)(void *user, const kwi_point *point, kwi_text *text);
    /* Runs it once. A candidate that disagrees with the reference fails. */
    kw_status (*check)(void *user, const kwi_point *point, kwi_build *build);
    /* Gives the seconds of one launch. */
    kw_status (*time)(void *user, const kwi_point *point, kwi_build *build, double *seconds);
    /* If the space is that of named choices, these name a point, and the next two may be NULL. */
    const kwi_tunables *tunables;
    void (*describe)(void *user, const kwi_point *point, kwi_text *text);
    /* An object of all its choices, by name; NULL for want of memory. */
    json_t *(*configuration)(void *user, const kwi_point *point);
    /* Optional: false while `check` would only wait. */
    bool (*is_ready)(void *user);
    /* Optional: its build time, as a multiple of the reference's. */
    double (*cost)(void *user, const kwi_point *point);
    /* Optional: is told of each trial, and of each finalist again, the winner last. */
    void (*note)(void *user, const kwi_trial *trial);
} kwi_tuning;

/* Keeps the trials of a context's searches, so that they can be reported and resumed. */
typedef struct kwi_observer {
    /* The trials of an earlier search with that key, which it lends until the next call of this.
     */
    kw_status (*recall)(void *user, const char *name, kwi_hash key, const kwi_trial **trials,
                        size_t *count);
    /* As kwi_tuning.note. */
    kw_status (*record)(void *user, const kwi_trial *trial, json_t *configuration);
    void *user;
} kwi_observer;

/* Borrows it for the context's life. */
kw_status kwi_observer_attach(kw_context *context, kwi_observer *observer);
/* NULL if it has none. */
const kwi_observer *kwi_observer_of(const kw_context *context);

/* Takes what is known from the observer, if there is one. The key stands for the kernel, its data
 * and its space; the device and the options are added here. */
kw_status kwi_tuning_recall(kwi_tuning *tuning, kwi_hash key);

/* Whether the point is the one that would run without a search. */
bool kwi_tuning_is_default(const kwi_tuning *tuning, const kwi_point *point);

/* Passes a trial to `note` and to the observer. */
kw_status kwi_tuning_record(const kwi_tuning *tuning, const kwi_trial *trial);

/* Sets the strategy and the budget for a KWI_TUNE level. Less is spent on a small launch. */
void kwi_tuning_set_effort(kwi_tuning *tuning, int effort, bool is_small);

typedef struct kwi_outcome {
    bool has_winner;
    kwi_point winner;
    double seconds;
    int64_t candidates, wrong; /* of this run */
    bool is_complete;          /* no point is left */
} kwi_outcome;

/* The winner's program is left with the context. A candidate's failure is no failure of this. */
kw_status kwi_tuning_run(const kwi_tuning *tuning, kwi_outcome *outcome);

#endif
