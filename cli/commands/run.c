/* kernwise run */
#include <inttypes.h>
#include <string.h>

#include "base/type.h"
#include "console.h"
#include "job/job.h"
#include "settings/settings.h"

static kw_status find_timing(kw_context *context, const char *name, kw_timing *found)
{
    *found = (kw_timing){0};
    for (size_t i = 0;; i++) {
        const kw_timing *timing = NULL;
        KWI_TRY(kw_context_timing(context, i, &timing));
        if (!timing)
            return KW_OK;
        *found = strcmp(timing->name, name) == 0 ? *timing : *found;
    }
}

static kw_status describe_kernel(const job *work, kw_kernel *kernel, json_t *kernels)
{
    const kw_kernel_info *info = NULL;
    kw_timing timing;
    KWI_TRY(kw_kernel_describe(kernel, &info));
    KWI_TRY(find_timing(work->context, info->name, &timing));
    const double seconds = timing.total > 0 ? timing.total : 1;
    /* Cells are those of all ranks; bytes are this rank's, beside its own device's copy. */
    const double cells = kw_context_rank_count(work->context) > 1
                             ? (double)info->cells * (double)timing.count
                             : timing.cells;
    json_array_append_new(kernels, json_pack("{s:s, s:o, s:s, s:f, s:f}", "name", info->name,
                                             "config", cli_json_config(info), "chosen_by",
                                             info->chosen_by, "cells_per_second", cells / seconds,
                                             "bytes_per_second", timing.bytes / seconds));
    return KW_OK;
}

static kw_status describe_results(const job *work, json_t *results)
{
    uint64_t given = 0;
    for (size_t i = 0; i < work->stage_count; i++)
        given |= work->steps || work->stages[i].is_setup ? work->stages[i].results : 0;
    for (size_t r = 0; r < work->result_count; r++) {
        if (!(given >> r & 1))
            continue;
        const job_variable *result = job_result(work, r);
        const kw_type type = result->shape.type;
        kwi_scalar value = {.bits = 0};
        int64_t integer = 0;
        KWI_TRY(kw_field_read(result->field, &value));
        const bool is_whole =
            !kwi_type_is_floating(type) && !kw_type_convert(type, &value, KW_I64, &integer, 1);
        json_object_set_new(results, result->name,
                            is_whole ? json_integer(integer)
                                     : cli_json_number(kwi_type_load(type, &value, 0)));
    }
    return KW_OK;
}

/* The fields go first, since they may fill the device. */
static double measure_copy(job *work)
{
    for (size_t i = 0; i < work->stage_count; i++)
        kw_kernel_destroy(work->stages[i].kernel);
    for (size_t i = 0; i < work->variable_count; i++)
        kw_field_destroy(work->variables[i].field);
    double rate = 0;
    if (kw_context_measure_copy(work->context, &rate))
        cli_warn("there is no copy rate to compare with: %s", kw_last_error());
    return rate;
}

static kw_status make_report(job *work, double seconds, json_t *report)
{
    json_auto_t *kernels = json_array(), *results = json_object();
    for (size_t i = 0; i < work->stage_count; i++)
        if (!work->stages[i].is_setup)
            KWI_TRY(describe_kernel(work, work->stages[i].kernel, kernels));
    KWI_TRY(describe_results(work, results));
    const double copy = measure_copy(work);
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        json_t *kernel = json_array_get(kernels, i);
        json_object_set_new(
            kernel, "fraction_of_copy",
            cli_json_number(json_real_value(json_object_get(kernel, "bytes_per_second")) / copy));
    }
    const kw_device_info *device = kw_context_device(work->context);
    const kw_counters *counters = kw_context_counters(work->context);
    json_object_set_new(report, "ranks", json_integer(kw_context_rank_count(work->context)));
    json_object_update_new(
        report,
        json_pack("{s:s, s:o, s:I, s:f, s:I, s:I, s:I, s:I, s:I, s:I, s:f, s:O, s:O, s:O}",
                  "device", device->id, "device_name", kwi_json_text(device->name), "steps",
                  (json_int_t)work->steps, "seconds", seconds, "builds",
                  (json_int_t)counters->builds, "candidates", (json_int_t)counters->candidates,
                  "rejected", (json_int_t)counters->rejected, "ghost_fills",
                  (json_int_t)counters->ghost_fills, "bytes_uploaded",
                  (json_int_t)counters->bytes_uploaded, "bytes_downloaded",
                  (json_int_t)counters->bytes_downloaded, "copy_bytes_per_second", copy, "results",
                  results, "kernels", kernels, "files", work->files));
    return KW_OK;
}

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const char *word(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void print_report(json_t *report)
{
    printf("%s: %s, copying at %.1f GB/s\n", word(report, "device"), word(report, "device_name"),
           1e-9 * number(report, "copy_bytes_per_second"));
    if (number(report, "ranks") > 1)
        printf("on %.0f ranks; GB/s and shares of copy are those of the first\n",
               number(report, "ranks"));
    printf("%.0f steps in %.3g s, after %.0f builds and %.0f candidates\n", number(report, "steps"),
           number(report, "seconds"), number(report, "builds"), number(report, "candidates"));
    size_t index = 0;
    const char *name = NULL;
    json_t *item = NULL;
    json_array_foreach(json_object_get(report, "kernels"), index, item)
    {
        printf("%s: %.1f million cells/s, %.1f GB/s, %.0f%% of copy (shape by %s)\n",
               word(item, "name"), 1e-6 * number(item, "cells_per_second"),
               1e-9 * number(item, "bytes_per_second"), 100 * number(item, "fraction_of_copy"),
               word(item, "chosen_by"));
    }
    json_object_foreach(json_object_get(report, "results"), name, item)
    {
        printf(json_is_null(item) ? "%s is not finite\n" : "%s = %.9g\n", name,
               json_number_value(item));
    }
    json_array_foreach(json_object_get(report, "files"), index, item)
    {
        printf("wrote %s\n", json_string_value(item));
    }
}

static kw_status run(const cli_call *call)
{
    KWI_SCOPED(job_free) job work = {0};
    double seconds = 0;
    KWI_TRY(job_load(&work, call, call->operands[0]));
    const bool wants_profile = kw_context_settings(work.context)->profile;
    KWI_TRY(job_set_up(&work));
    KWI_TRY(job_run(&work, &seconds));
    json_auto_t *report = call->json ? json_incref(call->json) : json_object();
    KWI_TRY(make_report(&work, seconds, report));
    if (!call->json)
        print_report(report);
    const char *table = NULL;
    if (wants_profile && !kw_context_report(work.context, &table))
        fprintf(call->json ? stderr : stdout, "%s\n", table);
    return KW_OK;
}

const cli_command cli_run = {
    .name = "run",
    .operands = "JOB.yaml",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Runs a job: a kernel file on a grid, tuned on first use.",
    .example = "kernwise run examples/wave/wave.yaml --steps 100 --device host --set tune=off",
    .uses_device = true,
    .spans_ranks = true,
    .flags = {{"steps", "N", "Runs this many steps, not the job's."},
              {"out", "DIR", "Where the files go. By default the setting out_dir, else out."}},
    .run = run,
};
