/* kernwise bench: runs the rows of cli/benchmarks, and prints each beside the copy rate. */
#include "bench/bench.h"

#include <limits.h>

#include "base/suggest.h"
#include "console.h"
#include "ranks.h"

#define DECLARE(name) extern const bench_row bench_##name[];
CLI_EACH_BENCHMARK(DECLARE)

/* The row at `index` among those of all files, or NULL past the last. */
static const bench_row *row_at(size_t index)
{
#define FILE_ROWS(name) bench_##name,
    static const bench_row *const files[] = {CLI_EACH_BENCHMARK(FILE_ROWS)};
    for (size_t i = 0; i < KWI_COUNT(files); i++)
        for (const bench_row *row = files[i]; row->name; row++)
            if (index-- == 0)
                return row;
    return NULL;
}

static kw_status find_row(const char *name, const bench_row **row)
{
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t i = 0; (*row = row_at(i)); i++) {
        if (kwi_same_word(name, (*row)->name))
            return KW_OK;
        kwi_suggestion_offer(&suggestion, (*row)->name);
    }
    return kwi_fail(KW_ERROR_INPUT, "unknown benchmark '%s'%s", name,
                    kwi_suggestion_hint(&suggestion));
}

static void print_names(void)
{
    puts("\nBenchmarks, of which all run unless some are named:");
    for (size_t i = 0; row_at(i); i++)
        printf("  %-22s %s\n", row_at(i)->name, row_at(i)->summary);
}

static void print_result(const bench_row *row, const bench_trial *trial, double copy)
{
    printf("%-22s %10.4g ms %10.4g items/s", row->name, 1e3 * trial->seconds,
           trial->items / trial->seconds);
    if (trial->bytes > 0)
        printf(" %8.1f GB/s %6.1f%% of copy (%.1f GB/s)", 1e-9 * trial->bytes / trial->seconds,
               100 * trial->bytes / trial->seconds / copy, 1e-9 * copy);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(trial->details, name, value)
    {
        if (json_is_number(value))
            printf("  %s=%.4g", name, json_number_value(value));
    }
    putchar('\n');
    fflush(stdout);
}

/* A context for each, so that one's fields are gone before the next. */
static kw_status run_row(const cli_call *call, const bench_row *row, int64_t size, json_t *results)
{
    KWI_SCOPED(cli_close_context) kw_context *context = NULL;
    if (row->needs_mpi && !cli_team().functions)
        return call->operand_count
                   ? kwi_fail(KW_ERROR_INPUT,
                              "the benchmark %s needs MPI: start it with mpirun -n 1", row->name)
                   : KW_OK;
    if (row->needs_data && !cli_flag_value(call, "data"))
        return call->operand_count
                   ? kwi_fail(KW_ERROR_INPUT,
                              "the benchmark %s needs --data, a folder with spe10_kx.npy and "
                              "spe10_kz.npy",
                              row->name)
                   : KW_OK;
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
    if (trial.is_step)
        bench_note(&trial, "times_one_step_limit", trial.bytes / trial.seconds / copy);
    json_t *result = json_pack(
        "{s:s, s:f, s:o, s:o, s:o, s:f}", "name", row->name, "seconds", trial.seconds,
        "items_per_second", kwi_json_number(trial.items / trial.seconds), "bytes_per_second",
        kwi_json_number(trial.bytes / trial.seconds), "fraction_of_copy",
        kwi_json_number(trial.bytes / trial.seconds / copy), "copy_bytes_per_second", copy);
    json_object_update(result, details);
    json_array_append_new(results, result);
    json_object_set_new(call->json, "device", json_string(device->id));
    json_object_set_new(call->json, "device_name", kwi_json_text(device->name));
    if (!call->json)
        print_result(row, &trial, copy);
    return KW_OK;
}

static kw_status run(const cli_call *call)
{
    int64_t size = 0;
    const bench_row *row = NULL;
    KWI_TRY(cli_flag_integer(call, "size", 1, INT64_C(1) << 40, &size));
    for (int i = 0; i < call->operand_count; i++)
        KWI_TRY(find_row(call->operands[i], &row));

    json_auto_t *results = json_array();
    json_object_set(call->json, "results", results);
    for (int i = 0; i < call->operand_count; i++) {
        KWI_TRY(find_row(call->operands[i], &row));
        KWI_TRY(run_row(call, row, size, results));
    }
    for (size_t i = 0; !call->operand_count && row_at(i); i++)
        KWI_TRY(run_row(call, row_at(i), size, results));
    return KW_OK;
}

const cli_command cli_bench = {
    .name = "bench",
    .operands = "[NAME...]",
    .most_operands = INT_MAX,
    .summary = "Runs the built-in benchmarks, each beside the device's copy rate.",
    .example = "kernwise bench step-wave7 step-fdtd3d",
    .uses_device = true,
    .spans_ranks = true,
    .flags = {{"size", "N", "Cells along each axis, or elements, instead of the standard size."},
              {"data", "FOLDER",
               "Holds the permeabilities of SPE10, without which its benchmarks are left out."}},
    .run = run,
    .help = print_names,
};
