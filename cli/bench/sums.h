/* The work of the benchmarks `reduce` and `scan`, which comparisons with peers share. */
#ifndef CLI_SUMS_H
#define CLI_SUMS_H

#include "bench/bench.h"

typedef struct bench_sums {
    kw_skeleton *skeleton;
    kw_operation operation; /* KW_REDUCE or KW_SCAN */
    kw_field *input, *output;
    int64_t length;
} bench_sums;

/* Sums of f32 values from 0 to 1. All of it is the context's. */
kw_status bench_sums_make(bench_sums *sums, kw_context *context, kw_operation operation,
                          int64_t length);
kw_status bench_sums_run(void *user);

/* Compares what is in the output with exact sums, within a relative tolerance. */
kw_status bench_sums_check(const bench_sums *sums, double tolerance, double *error);

#endif
