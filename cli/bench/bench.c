/* kernwise bench */
#include "bench/bench.h"

#include <limits.h>

#include "base/suggest.h"
#include "console.h"

static const bench_row rows[] = {
    {"triad", "a = b + s c, in f64", bench_triad},
    {"wave7-f32", "a 7-point wave with periodic edges", bench_wave, 0},
    {"wave7-f64", "the same in f64", bench_wave, BENCH_F64},
    {"wave25-f32", "a 25-point wave with periodic edges", bench_wave, BENCH_WIDE},
    {"wave25-f64", "the same in f64", bench_wave, BENCH_WIDE | BENCH_F64},
    {"launch", "an empty kernel, enqueued, beside the bare driver call", bench_launch},
    {"startup", "a later start of wave25-f32, from an open device to the first step", bench_startup,
     BENCH_WIDE},
    {"transfer", "the caller's arrays to the device and back, whole and as z slabs",
     bench_transfer},
};

static void print_names(void)
{
    puts("\nBenchmarks, of which all run unless some are named:");
    for (size_t i = 0; i < KWI_COUNT(rows); i++)
        printf("  %-14s %s\n", rows[i].name, rows[i].summary);
}

static void print_result(const bench_row *row, const bench_trial *trial, double copy)
{
    printf("%-12s %10.4g ms %10.4g items/s", row->name, 1e3 * trial->seconds,
           trial->items / trial->seconds);
    if (trial->bytes > 0)
        printf(" %8.1f GB/s %6.1f%% of copy (%.1f GB/s)", 1e-9 * trial->bytes / trial->seconds,
               100 * trial->bytes / trial->seconds / copy, 1e-9 * copy);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(trial->details, name, value)
    {
        if (json_is_real(value))
            printf("  %s=%.4g", name, json_real_value(value));
    }
    putchar('\n');
    fflush(stdout);
}

/* A context for each, so that one's fields are gone before the next. */
static kw_status run_row(const cli_call *call, const bench_row *row, int64_t size, json_t *results)
{
    KWI_SCOPED(cli_close_context) kw_context *context = NULL;
    KWI_TRY(cli_open_context(call, NULL, &context));
    const kw_device_info *device = kw_context_device(context);
    if (!call->json && !json_array_size(results))
        printf("%s: %s\n", device->id, device->name);
    json_auto_t *details = json_object();
    bench_trial trial = {context,           call, row->variant, size, device->type == KW_DEVICE_CPU,
                         .details = details};
    double copy = 0;
    KWI_TRY(row->run(&trial));
    KWI_TRY(kw_context_measure_copy(context, &copy));
    json_t *result = json_pack(
        "{s:s, s:f, s:o, s:o, s:o, s:f}", "name", row->name, "seconds", trial.seconds,
        "items_per_second", cli_json_number(trial.items / trial.seconds), "bytes_per_second",
        cli_json_number(trial.bytes / trial.seconds), "fraction_of_copy",
        cli_json_number(trial.bytes / trial.seconds / copy), "copy_bytes_per_second", copy);
    json_object_update(result, details);
    json_array_append_new(results, result);
    json_object_set_new(call->json, "device", json_string(device->id));
    json_object_set_new(call->json, "device_name", cli_json_text(device->name));
    if (!call->json)
        print_result(row, &trial, copy);
    return KW_OK;
}

static kw_status run(const cli_call *call)
{
    int64_t size = 0;
    size_t index = 0;
    KWI_TRY(cli_flag_integer(call, "size", 1, INT64_C(1) << 40, &size));
    for (int i = 0; i < call->operand_count; i++)
        KWI_TRY(KWI_CHOOSE_ROW("benchmark", call->operands[i], rows, &index));
    json_auto_t *results = json_array();
    json_object_set(call->json, "results", results);
    for (size_t i = 0; i < (call->operand_count ? (size_t)call->operand_count : KWI_COUNT(rows));
         i++) {
        index = i;
        if (call->operand_count)
            KWI_TRY(KWI_CHOOSE_ROW("benchmark", call->operands[i], rows, &index));
        KWI_TRY(run_row(call, &rows[index], size, results));
    }
    return KW_OK;
}

const cli_command cli_bench = {
    .name = "bench",
    .operands = "[NAME...]",
    .most_operands = INT_MAX,
    .summary = "Runs the built-in benchmarks, each beside the device's copy rate.",
    .example = "kernwise bench wave7-f32 wave25-f32 --set tune=thorough",
    .uses_device = true,
    .flags = {{"size", "N", "Cells along each axis, or elements, instead of the standard size."}},
    .run = run,
    .help = print_names,
};
