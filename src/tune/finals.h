/* The fastest candidates of a search, and the finals among them. */
#ifndef KWI_FINALS_H
#define KWI_FINALS_H

#include "tune/tuning.h"

enum { KWI_FINALISTS = 5, KWI_USUAL_ROUNDS = 9 };

/* A candidate within this of the best gets more timings, since the first may have been unlucky. */
#define KWI_CONTENDER 1.2

typedef struct kwi_candidate {
    kwi_build build;
    kwi_trial trial;
    bool is_first;     /* is judged before all others */
    bool is_reference; /* and is no point of the space */
    bool is_resumed;   /* has its trial from an earlier run */
} kwi_candidate;

/* Starts from zeros, with `tuning` set. */
typedef struct kwi_finals {
    const kwi_tuning *tuning;
    kwi_candidate *finalists[KWI_FINALISTS + 2]; /* the fastest first; the default may be extra */
    size_t count;
    double timing_seconds; /* what the latest timing cost */
} kwi_finals;

void kwi_candidate_free(const kwi_tuning *tuning, kwi_candidate *candidate);

/* Appends one more to its runtimes. */
kw_status kwi_finals_time(kwi_finals *finals, kwi_candidate *candidate);

/* Takes over a candidate, and frees those that can no longer win. Where trials are reported,
 * the default stays, since a gain can only be told from times that were taken in turns. */
void kwi_finals_admit(kwi_finals *finals, kwi_candidate *candidate);

/* Times them until one is clearly ahead or the budget ends, and puts the winner first. */
kw_status kwi_finals_run(kwi_finals *finals);

void kwi_finals_free(kwi_finals *finals);

#endif
