/* Tuning a native kernel: a search among its configurations, in this process or in a worker.
 * decide.c starts it, tune.c readies the bound arguments, and candidates.c runs it. */
#ifndef KWI_NATIVE_TUNE_H
#define KWI_NATIVE_TUNE_H

#include "native/native.h"
#include "tune/ladder.h"
#include "tune/tuning.h"

typedef struct kwi_native_tuning {
    kw_native *native;
    const kw_native_tune_params *params;
    /* The T1 file from which a worker takes the arguments. NULL: those that are bound. */
    const char *problem;
    bool has_reference; /* else the first configuration that runs is one */
    kwi_hash key;       /* of the problem, for the context's observer */
} kwi_native_tuning;

/* Searches whatever wisdom there is, and stores the winner. */
kw_status kwi_native_retune(kwi_native_tuning *tuning);

/* Finds the references of the bound arguments, hands those to a worker unless the kernel is
 * trusted, and searches. */
kw_status kwi_native_search_bound(const kwi_native_tuning *asked, kwi_search_request *request);

/* The search itself. With no winner, it fails and says what became of the first candidate. */
kw_status kwi_native_search(const kwi_native_tuning *asked, kwi_search_request *request);

#endif
