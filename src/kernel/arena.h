/* The state of a contest, and the trial of one candidate in it. */
#ifndef KWI_ARENA_H
#define KWI_ARENA_H

#include "kernel/finals.h"

enum { KWI_MOST_WAITING = 256 };

typedef struct kwi_arena {
    const kwi_contest *contest;
    kwi_outcome *outcome;
    kwi_builder builder;
    kwi_search search;
    kwi_finals finals;
    const kwi_trial *veterans[KWI_FINALISTS + 1]; /* that wait to be built again, the last first */
    size_t veteran_count, seeds_used;
    int64_t submitted, too_slow;
    kwi_candidate *waiting[KWI_MOST_WAITING]; /* built, and not yet judged */
    size_t waiting_count;
    bool has_leader, awaits_leader, has_next, has_skipped;
    kwi_point next;       /* was asked for, to learn whether any is left */
    double build_seconds; /* of one unit of cost, lately */
    double trial_seconds; /* of checking and timing one candidate, lately */
} kwi_arena;

/* Tells the application how far it has come. */
void kwi_arena_report(const kwi_arena *state, bool done);

double kwi_arena_cost(const kwi_arena *state, const kwi_point *point);

/* When the finals must begin. */
double kwi_arena_closing_time(const kwi_arena *state);

/* Tells the log, the caller and the search. A failure's message is kw_last_error(). */
kw_status kwi_arena_conclude(kwi_arena *state, kwi_trial *trial, kwi_verdict verdict);

/* Takes over a candidate that is built, tries it, and concludes. */
kw_status kwi_arena_judge(kwi_arena *state, kwi_candidate *entrant);

#endif
