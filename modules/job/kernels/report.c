/* What a kernel job adds to the report: the rates of its kernels, its results, and the counters. */
#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "base/type.h"
#include "job/kernels/kernel_job.h"

/* Launches a second. A kernel that is all of the step has the step's rate, and the others were
 * timed. */
static kw_status find_rate(const kernel_job *work, const char *name, double *rate)
{
    const kw_job *job = work->job;
    *rate = job->seconds > 0 ? (double)(job->step - job->first_step) / job->seconds : 0;
    if (kwj_is_one_launch(work))
        return KW_OK;
    *rate = 0;
    for (size_t i = 0;; i++) {
        const kw_timing *timing = NULL;
        KWI_TRY(kw_context_timing(job->context, i, &timing));
        if (!timing)
            return KW_OK;
        if (strcmp(timing->name, name) == 0 && timing->total > 0)
            *rate = (double)timing->count / timing->total;
    }
}

/* Cells are those of all ranks; bytes are this rank's, beside its own device's copy. */
static kw_status add_kernel(const kernel_job *work, kw_kernel *kernel, double copy, json_t *kernels)
{
    const kw_kernel_info *info = NULL;
    double rate = 0;
    KWI_TRY(kw_kernel_describe(kernel, &info));
    if (kwi_starts_with(info->name, "job_number_") || strcmp(info->name, "job_let") == 0)
        return KW_OK;
    KWI_TRY(find_rate(work, info->name, &rate));
    json_array_append_new(
        kernels, json_pack("{s:s, s:o, s:s, s:f, s:f, s:o}", "name", info->name, "config",
                           kwi_json_config(info), "chosen_by", info->chosen_by, "cells_per_second",
                           rate * (double)info->cells, "bytes_per_second", rate * info->bytes,
                           "fraction_of_copy", kwi_json_number(rate * info->bytes / copy)));
    return KW_OK;
}

/* Whole numbers are exact. One that passes the range of JSON's readers is given as text. */
static json_t *json_value(kw_type type, kwi_scalar value)
{
    int64_t integer = 0;
    if (kwi_type_is_floating(type))
        return kwi_json_number(kwi_type_load(type, &value, 0));
    return kw_type_convert(type, &value, KW_I64, &integer, 1) ? json_sprintf("%" PRIu64, value.bits)
                                                              : json_integer(integer);
}

static kw_status add_results(const kernel_job *work, json_t *results)
{
    uint64_t given = 0;
    const bool has_run[] = {[KWJ_SETUP] = true, work->job->step > 0, work->has_finished};
    for (size_t i = 0; i < work->entry_count; i++)
        given |= has_run[work->entries[i].phase] ? work->entries[i].results : 0;
    for (size_t r = 0; r < work->result_count; r++) {
        const kwj_variable *result = kwj_result(work, r);
        kwi_scalar value = {.bits = 0};
        if (!(given >> r & 1))
            continue;
        KWI_TRY(kw_field_read(result->field, &value));
        json_object_set_new(results, result->name, json_value(result->shape.type, value));
    }
    return KW_OK;
}

kw_status kwj_report_kernels(kw_job *job, json_t *report)
{
    const kernel_job *work = job->state;
    const double copy = kw_context_copy_rate(job->context);
    json_auto_t *kernels = json_array(), *results = json_object();
    /* Describing a kernel would build and tune it, on fields that `setup` has not filled. */
    if (job->stage >= KWJ_PREPARED) {
        kw_kernel *kernel = NULL;
        for (size_t i = 0; (kernel = kwj_step_kernel(work, i)); i++)
            KWI_TRY(add_kernel(work, kernel, copy, kernels));
        KWI_TRY(add_results(work, results));
    }
    const kw_counters *counters = kw_context_counters(job->context);
    json_t *keys =
        json_pack("{s:i, s:I, s:I, s:I, s:I, s:I, s:o, s:O, s:O}", "steps_per_pass",
                  work->steps_per_pass, "candidates", (json_int_t)counters->candidates, "rejected",
                  (json_int_t)counters->rejected, "ghost_fills", (json_int_t)counters->ghost_fills,
                  "bytes_uploaded", (json_int_t)counters->bytes_uploaded, "bytes_downloaded",
                  (json_int_t)counters->bytes_downloaded, "copy_bytes_per_second",
                  copy > 0 ? json_real(copy) : json_null(), "results", results, "kernels", kernels);
    json_object_set_new(keys, "solves", kwj_report_solves(work));
    return json_object_update_new(report, keys) ? kwi_out_of_memory() : KW_OK;
}
