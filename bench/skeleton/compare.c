/* The skeletons' sum and scan beside a yardstick's, in turns, with each answer checked.
 *
 *     skeleton-openmp LOG2_LENGTH DEVICE...
 *     skeleton-cub LOG2_LENGTH DEVICE...
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/statistics.h"
#include "base/system.h"
#include "bench/sums.h"
#include "yardstick.h"

enum { TURNS = 21 };

static void must(kw_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", kw_last_error());
        exit(1);
    }
}

static kw_context *open_device(const char *device)
{
    kw_settings *settings = NULL;
    kw_context *context = NULL;
    must(kw_settings_create(&settings));
    must(kw_settings_set(settings, "device", device));
    must(kw_context_create(&context, &(kw_context_params){.settings = settings}));
    kw_settings_destroy(settings);
    return context;
}

/* The first run is not timed: it wakes the device, and lets the other side's threads fall asleep.
 */
static double time_side(bench_sums *sums, bool is_yardstick)
{
    kw_context *context = kw_field_describe(sums->input)->context;
    const int repeats = kw_context_device(context)->type == KW_DEVICE_CPU ? 2 : 20;
    double start = 0;
    for (int i = 0; i <= repeats; i++) {
        must(is_yardstick ? yardstick_run(sums->operation, sums->input, sums->output)
                          : bench_sums_run(sums));
        must(i % repeats ? KW_OK : kw_context_wait(context));
        start = i ? start : kwi_now();
    }
    return (kwi_now() - start) / repeats;
}

static void compare(const char *device, kw_operation operation, int64_t length)
{
    kw_context *contexts[] = {open_device(device), open_device(yardstick_device)};
    bench_sums sums[2];
    double seconds[2][TURNS], rates[2], errors[2];
    for (int side = 0; side < 2; side++)
        must(bench_sums_make(&sums[side], contexts[side], operation, length));
    for (int turn = 0; turn < 2 * TURNS; turn++)
        seconds[turn % 2][turn / 2] = time_side(&sums[turn % 2], turn % 2);
    for (int side = 0; side < 2; side++) {
        /* A plain loop's f32 sums lose much of what they add. */
        must(bench_sums_check(&sums[side],
                              side                   ? 0.5
                              : operation == KW_SCAN ? 5e-5
                                                     : 1e-6,
                              &errors[side]));
        rates[side] =
            4e-9 * (double)length * (1 + (operation == KW_SCAN)) / kwi_median(seconds[side], TURNS);
    }
    printf("%-6s %-8s %7.1f GB/s (error %.0e)   %s %7.1f GB/s (error %.0e)   %.3fx   %s\n",
           operation == KW_SCAN ? "scan" : "reduce", kw_context_device(contexts[0])->id, rates[0],
           errors[0], yardstick_name, rates[1], errors[1], rates[0] / rates[1],
           kw_context_device(contexts[0])->name);
    fflush(stdout);
    kw_context_destroy(contexts[0]);
    kw_context_destroy(contexts[1]);
}

int main(int count, char **words)
{
    int64_t bits = 0;
    if (count < 3 || !kwi_parse_integer(words[1], &bits) || bits < 0 || bits > 30)
        must(kwi_fail(KW_ERROR_INPUT,
                      "expected: %s LOG2_LENGTH DEVICE..., with a length up to 2^30", words[0]));
    for (int i = 2; i < count; i++) {
        compare(words[i], KW_REDUCE, INT64_C(1) << bits);
        compare(words[i], KW_SCAN, INT64_C(1) << bits);
    }
    return 0;
}
