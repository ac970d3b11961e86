/* How benchmarks are timed. */
#include <math.h>
#include <string.h>

#include "base/statistics.h"
#include "base/system.h"
#include "bench/bench.h"

enum { BATCHES = 15 };
static const double batch_seconds = 0.03;

/* The device's seconds in that kernel so far, or with NULL the host's clock. Waits. */
static kw_status read_clock(kw_context *context, const char *name, double *seconds)
{
    KWI_TRY(kw_context_wait(context));
    *seconds = name ? 0 : kwi_now();
    for (size_t i = 0; name; i++) {
        const kw_timing *timing = NULL;
        KWI_TRY(kw_context_timing(context, i, &timing));
        if (!timing)
            break;
        *seconds += strcmp(timing->name, name) == 0 ? timing->total : 0;
    }
    return KW_OK;
}

static kw_status time_batch(kw_context *context, const char *name, bench_body body, void *user,
                            int repeats, double *seconds)
{
    double start = 0, end = 0;
    KWI_TRY(read_clock(context, name, &start));
    for (int i = 0; i < repeats; i++)
        KWI_TRY(body(user));
    KWI_TRY(read_clock(context, name, &end));
    *seconds = (end - start) / repeats;
    return KW_OK;
}

static kw_status time_batches(kw_context *context, const char *name, bench_body body, void *user,
                              double *median)
{
    double seconds[BATCHES];
    /* The first warms up, and the second sizes the rest. */
    KWI_TRY(time_batch(context, NULL, body, user, 2, seconds));
    KWI_TRY(time_batch(context, NULL, body, user, 2, seconds));
    int repeats = 2 * (int)fmin(ceil(batch_seconds / 2 / fmax(seconds[0], 1e-7)), 5000);
    KWI_TRY(kw_context_broadcast(context, &repeats, sizeof repeats));
    for (int batch = 0; batch < BATCHES; batch++)
        KWI_TRY(time_batch(context, name, body, user, repeats, &seconds[batch]));
    *median = kwi_median(seconds, BATCHES);
    return KW_OK;
}

kw_status bench_time(kw_context *context, bench_body body, void *user, double *seconds)
{
    return time_batches(context, NULL, body, user, seconds);
}

kw_status bench_time_kernel(kw_context *context, const char *name, bench_body body, void *user,
                            double *seconds)
{
    KWI_TRY(kw_context_set(context, "profile", "yes"));
    KWI_TRY(time_batches(context, name, body, user, seconds));
    return kw_context_set(context, "profile", "no");
}

void bench_note(bench_trial *trial, const char *name, double value)
{
    json_object_set_new(trial->details, name, kwi_json_number(value));
}

kw_status bench_expect_residual(bench_trial *trial, double residual)
{
    bench_note(trial, "residual", residual);
    /* The host sums in another order than the device. */
    if (residual < 1.01e-8)
        return KW_OK;
    return kwi_fail(KW_ERROR_CHECK, "the benchmark's answer is wrong: its residual is %.3g",
                    residual);
}

kw_status bench_describe(bench_trial *trial, kw_kernel *kernel)
{
    const kw_kernel_info *info = NULL;
    KWI_TRY(kw_kernel_describe(kernel, &info));
    trial->items = (double)info->cells;
    trial->bytes = info->bytes / kw_context_rank_count(trial->context);
    json_object_set_new(trial->details, "config", kwi_json_config(info));
    return KW_OK;
}
