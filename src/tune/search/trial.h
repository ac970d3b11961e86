/* What came of trying one point. */
#ifndef KWI_TRIAL_H
#define KWI_TRIAL_H

#include "tune/search/space.h"

/* The causes of T4. */
typedef enum kwi_verdict {
    KWI_CORRECT,
    KWI_FAILED_COMPILE,
    KWI_FAILED_RUNTIME,
    KWI_FAILED_TIMEOUT,
    KWI_FAILED_CORRECTNESS,
    KWI_FAILED_CONSTRAINTS,
    KWI_VERDICT_COUNT
} kwi_verdict;

extern const char *const kwi_verdict_names[KWI_VERDICT_COUNT];

enum { KWI_MAX_RUNTIMES = 32 };

/* All times are in seconds. */
typedef struct kwi_trial {
    kwi_point point;
    kwi_verdict verdict;
    char *message;  /* of a failure, or NULL */
    double seconds; /* of one launch: the least of a few timings, or a finalist's median */
    double runtimes[KWI_MAX_RUNTIMES];
    size_t runtime_count;
    double build_seconds, check_seconds, search_seconds;
    double elapsed; /* since the search began */
    int64_t date;   /* seconds since 1970 */
    bool is_default, is_finalist, is_winner;
} kwi_trial;

#endif
