/* The built-in benchmarks. Each checks its answer, and is a row of the table
 * `const bench_row bench_NAME[]` in benchmarks/NAME.c, which ends with a row of zeros. */
#ifndef CLI_BENCH_H
#define CLI_BENCH_H

#include "command.h"

typedef struct bench_trial {
    kw_context *context; /* its own, destroyed afterwards */
    const cli_call *call;
    int variant;
    int64_t size; /* from --size, or 0 */
    bool is_cpu;

    /* What it found. */
    double seconds;      /* the median of one repetition */
    double items, bytes; /* in one repetition: bytes are the least that one rank must move */
    bool is_step;        /* those are the bytes of one step, so the copy rate sets its limit */
    json_t *details;     /* further figures, yardsticks among them */
} bench_trial;

typedef struct bench_row {
    const char *name, *summary;
    kw_status (*run)(bench_trial *trial);
    int variant;
    bool needs_mpi;
    bool needs_data; /* the folder of --data */
} bench_row;

typedef kw_status (*bench_body)(void *user);

/* The median seconds of `body`, by the host's clock over batches that end with a wait. */
kw_status bench_time(kw_context *context, bench_body body, void *user, double *seconds);

/* The same for the kernel of that name alone, by the device's timers. */
kw_status bench_time_kernel(kw_context *context, const char *name, bench_body body, void *user,
                            double *seconds);

void bench_note(bench_trial *trial, const char *name, double value);

/* Notes the residual of a solve to 1e-8, as the host has found it, and fails if it is above that.
 */
kw_status bench_expect_residual(bench_trial *trial, double residual);

/* Notes the kernel's configuration, and takes its cells and bytes. */
kw_status bench_describe(bench_trial *trial, kw_kernel *kernel);

#endif
