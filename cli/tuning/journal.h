/* The trials of `kernwise tune`. Each is appended to a file in the cache as soon as it is known, so
 * the same search can resume however it was stopped. */
#ifndef CLI_JOURNAL_H
#define CLI_JOURNAL_H

#include "tools/tools.h"

/* Starts from zeros, and must not move. */
typedef struct journal {
    bool is_fresh; /* forgets earlier runs */
    kw_context *context;
    kwi_observer observer;
    json_t *kernels; /* for each search, its "name" and its "results" in T4's form */
    int64_t resumed, evaluated;

    /* Of the present search. */
    json_t *results;
    json_t *recalled; /* holds the messages of `known` */
    kwi_trial *known;
    double earlier_seconds;
    bool has_winner;
    FILE *stream;
} journal;

kw_status journal_attach(journal *book, kw_context *context);
void journal_free(journal *book);

#endif
