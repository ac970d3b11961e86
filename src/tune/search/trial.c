/* The names that T4 gives to verdicts. */
#include "tune/search/trial.h"

const char *const kwi_verdict_names[KWI_VERDICT_COUNT] = {"correct", "compile",     "runtime",
                                                          "timeout", "correctness", "constraints"};
