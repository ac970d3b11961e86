/* The benchmarks of skeletons. */
#include "bench/sums.h"

#include <math.h>

/* Whole multiples of 2^-24, so that integers can add them exactly. */
#define NUMERATOR(i) (((uint32_t)(i)*2654435761U ^ (uint32_t)(i) >> 7) >> 8)
#define TEXT(expression) SPELLED(expression)
#define SPELLED(expression) #expression

kw_status bench_sums_make(bench_sums *sums, kw_context *context, kw_operation operation,
                          int64_t length)
{
    *sums = (bench_sums){.operation = operation, .length = length};
    kw_skeleton *noise = NULL;
    KWI_TRY(kw_array_create(context, &(kw_array_params){.length = length}, &sums->input));
    KWI_TRY(kw_array_create(
        context, &(kw_array_params){.length = operation == KW_SCAN ? length : 1}, &sums->output));
    KWI_TRY(kw_skeleton_create(
        context, &(kw_skeleton_params){"", .map = TEXT(NUMERATOR(i)) " * 0x1p-24f"}, &noise));
    kw_skeleton_set_tuning(noise, false);
    KWI_TRY(kw_skeleton_run(noise, KW_MAP, sums->input));
    KWI_TRY(kw_skeleton_create(context, &(kw_skeleton_params){"float x", .combine = "a + b"},
                               &sums->skeleton));
    return kw_skeleton_bind(sums->skeleton, "x", sums->input);
}

kw_status bench_sums_run(void *user)
{
    const bench_sums *sums = user;
    return kw_skeleton_run(sums->skeleton, sums->operation, sums->output);
}

kw_status bench_sums_check(const bench_sums *sums, double tolerance, double *error)
{
    void *values = NULL;
    KWI_TRY(kw_field_access_level(sums->output, 0, KW_READ, &values));
    const int64_t first = sums->operation == KW_SCAN ? 0 : sums->length - 1;
    int64_t exact = 0;
    *error = 0;
    for (int64_t i = 0; i < sums->length; i++) {
        exact += NUMERATOR(i);
        if (i < first)
            continue;
        const double expected = (double)exact * 0x1p-24, found = ((const float *)values)[i - first];
        if (!(fabs(found - expected) <= tolerance * expected))
            return kwi_fail(KW_ERROR_CHECK, "the sum of %.0f values is wrong: %.9g, not %.9g",
                            (double)i + 1, found, expected);
        if (fabs(found - expected) > *error * expected)
            *error = fabs(found - expected) / expected;
    }
    return KW_OK;
}

static kw_status run(bench_trial *trial)
{
    const bool is_scan = trial->variant == KW_SCAN;
    bench_sums sums;
    double error = 0;
    KWI_TRY(bench_sums_make(&sums, trial->context, trial->variant,
                            trial->size ? trial->size : 1 << (trial->is_cpu ? 26 : 28)));
    KWI_TRY(bench_time(trial->context, bench_sums_run, &sums, &trial->seconds));
    KWI_TRY(bench_sums_check(&sums, is_scan ? 5e-5 : 1e-6, &error));
    trial->items = (double)sums.length;
    trial->bytes = trial->items * sizeof(float) * (1 + is_scan);
    bench_note(trial, "relative_error", error);
    return KW_OK;
}

const bench_row bench_skeletons[] = {
    {"reduce", "the sum of f32 values", run, KW_REDUCE},
    {"scan", "their inclusive scan", run, KW_SCAN},
    {NULL},
};
