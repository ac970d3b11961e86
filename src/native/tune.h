/* Tuning a native kernel: a contest among its configurations, here or in a worker. */
#ifndef KWI_NATIVE_TUNE_H
#define KWI_NATIVE_TUNE_H

#include "native/native.h"
#include "tune/tuning.h"

typedef struct kwi_native_tuning {
    const kw_native_tune_params *params;
    /* The T1 file from which a worker takes the arguments. NULL: those bound, in this process. */
    const char *problem;
    bool has_reference; /* else the first configuration that runs is one */
    kwi_hash key;       /* of the problem, for the context's observer */
} kwi_native_tuning;

/* Remembers the winner as wisdom. With none, it fails and says what became of the first. */
kw_status kwi_native_hold_contest(kw_native *native, const kwi_native_tuning *tuning,
                                  kwi_outcome *outcome);

#endif
