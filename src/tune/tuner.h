/* The state of a search, and the trial of one candidate in it. */
#ifndef KWI_TUNER_H
#define KWI_TUNER_H

#include "tune/finals.h"

enum { KWI_MOST_WAITING = 256 };

typedef struct kwi_tuner {
    const kwi_tuning *tuning;
    kwi_outcome *outcome;
    kwi_builder builder;
    kwi_search search;
    kwi_finals finals;
    const kwi_trial *resumed[KWI_FINALISTS + 2]; /* that wait to be built again, the last first */
    size_t resumed_count, seeds_used;
    int64_t submitted, too_slow;
    kwi_candidate *waiting[KWI_MOST_WAITING]; /* built, and not yet judged */
    size_t waiting_count;
    bool has_first, awaits_first, has_next, has_skipped;
    kwi_point next;       /* was asked for, to learn whether any is left */
    double build_seconds; /* of one unit of cost, lately */
    double trial_seconds; /* of checking and timing one candidate, lately */
} kwi_tuner;

/* Tells the application how far it has come. */
void kwi_tuner_report(const kwi_tuner *state, bool done);

double kwi_tuner_cost(const kwi_tuner *state, const kwi_point *point);

/* When the finals must begin. */
double kwi_tuner_closing_time(const kwi_tuner *state);

/* Tells the log, the caller and the search. A failure's message is kw_last_error(). */
kw_status kwi_tuner_conclude(kwi_tuner *state, kwi_trial *trial, kwi_verdict verdict);

/* Takes over a candidate that is built, tries it, and concludes. */
kw_status kwi_tuner_judge(kwi_tuner *state, kwi_candidate *candidate);

#endif
