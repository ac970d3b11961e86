/* The public calls on a job. They take it through its stages, and leave the rest to its kind. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/json.h"
#include "job/case/case.h"
#include "job/kernels/kernel_job.h"
#include "job/page.h"
#include "job/run.h"

/* ---- Reading ---- */

static kw_status check_params(const kw_job_params *params)
{
    KWI_CHECK_RESERVED(params, "kw_job_params");
    if (!params->path && !params->text)
        return kwi_fail(KW_ERROR_INPUT, "the job has neither a path nor a text");
    if (params->folder && !*params->folder)
        return kwi_fail(KW_ERROR_INPUT, "the name of the output folder is empty");
    if (params->steps && !params->has_steps)
        return kwi_fail(KW_ERROR_INPUT, "kw_job_params has steps: set has_steps too");
    const int64_t most = INT64_MAX / 2;
    if (params->steps < 0 || params->steps > most || params->checkpoint_every < 0 ||
        params->checkpoint_every > most)
        return kwi_fail(KW_ERROR_INPUT, "steps and checkpoint_every must be from 0 to %" PRId64,
                        most);
    return KW_OK;
}

static kw_status copy_settings(const kw_settings *from, kw_settings *to)
{
    const kw_setting_info *info = NULL;
    for (size_t i = 0; from && (info = kw_settings_describe(i)); i++) {
        const char *value = NULL;
        KWI_TRY(kw_settings_get(from, info->name, &value));
        KWI_TRY(kw_settings_set(to, info->name, value));
    }
    return KW_OK;
}

static kw_status choose_kind(kw_job *job)
{
    const kwj_node lattice = kwj_get(job->root, "lattice"), source = kwj_get(job->root, "source");
    const kw_job_kind wanted = job->params.kind;
    if (wanted == KW_JOB_KERNELS && lattice.yaml && !source.yaml)
        return kwj_fail(lattice, "this is a lattice Boltzmann case: use 'kernwise lbm run'");
    if (wanted == KW_JOB_CASE && source.yaml && !lattice.yaml)
        return kwj_fail(source, "this job runs a kernel file: use 'kernwise run'");
    const bool is_case = wanted == KW_JOB_CASE || (wanted == KW_JOB_ANY && lattice.yaml);
    job->kind = is_case ? &kwj_case_kind : &kwj_kernels_kind;
    return (job->state = calloc(1, job->kind->state_size)) ? KW_OK : kwi_out_of_memory();
}

static kw_status read_job(kw_job *job, const kw_job_params *params)
{
    KWI_TRY(check_params(params));
    job->params = *params;
    job->params.path = job->params.text = job->params.folder = NULL;
    if (params->folder)
        KWI_TRY(kwi_string_set(&job->folder.path, params->folder));
    KWI_TRY(kw_settings_create(&job->settings));
    KWI_TRY(copy_settings(params->context.settings, job->settings));
    job->params.context.settings = job->settings;
    KWI_TRY(kwj_document_read(&job->document, params->path ? params->path : "job.yaml",
                              params->text, &job->root));
    KWI_TRY(choose_kind(job));
    KWI_TRY(job->kind->read(job));
    if (job->kind != &kwj_kernels_kind && params->constants && *params->constants)
        return kwi_fail(KW_ERROR_INPUT, "a lattice Boltzmann case has no constants to override");
    job->params.constants = NULL;
    job->steps = params->has_steps ? params->steps : job->steps;
    if (params->checkpoint_every)
        job->checkpoint_every = params->checkpoint_every;
    return KW_OK;
}

kw_status kw_job_create(kw_job **job, const kw_job_params *params)
{
    KWI_REQUIRE(job);
    *job = NULL;
    KWI_REQUIRE(params);
    if (!(*job = calloc(1, sizeof **job)))
        return kwi_out_of_memory();
    const kw_status status = read_job(*job, params);
    if (status) {
        kw_job_destroy(*job);
        *job = NULL;
    }
    return status;
}

void kw_job_destroy(kw_job *job)
{
    if (!job)
        return;
    kwj_folder_free(&job->folder);
    kw_context_destroy(job->context);
    if (job->state)
        job->kind->free(job);
    free(job->state);
    free(job->report);
    json_decref(job->pictures);
    kw_settings_destroy(job->settings);
    kwj_document_free(&job->document);
    free(job);
}

kw_settings *kw_job_settings(kw_job *job)
{
    return job ? job->settings : NULL;
}

/* ---- The stages ---- */

static kw_status open_job(kw_job *job)
{
    const char *setting = "";
    KWI_TRY(kw_settings_get(job->settings, "out_dir", &setting));
    if (!job->folder.path)
        KWI_TRY(kwi_string_set(&job->folder.path, *setting ? setting : "out"));
    KWI_TRY(kw_settings_set(job->settings, "out_dir", job->folder.path));
    KWI_TRY(kw_context_create(&job->context, &job->params.context));
    KWI_TRY(kwj_folder_init(&job->folder, job->context, &job->document));
    KWI_TRY(job->kind->open(job));
    KWI_TRY(kwj_expect_page(job));

    /* The trace is written when the context is destroyed, so it is switched off here. */
    KWI_TRY(kw_settings_get(job->settings, "trace_file", &setting));
    if (!kwj_is_input(&job->document, setting))
        return KW_OK;
    KWI_TRY(kw_context_set(job->context, "trace_file", ""));
    return kwi_fail(KW_ERROR_INPUT,
                    "trace_file would replace %s, which is an input: name another file", setting);
}

static kw_status prepare_job(kw_job *job)
{
    return job->kind->prepare(job);
}

/* Does the work that leads to a stage, unless that is done. */
static kw_status reach(kw_job *job, kwj_stage stage, kw_status (*work)(kw_job *job))
{
    if (job->stage >= stage)
        return KW_OK;
    if (job->has_failed)
        return kwi_fail(KW_ERROR_INPUT, "this job has failed before: create it anew");
    const kw_status status = work(job);
    job->has_failed = status != KW_OK;
    job->stage = status ? job->stage : stage;
    return status;
}

kw_status kw_job_open(kw_job *job)
{
    KWI_REQUIRE(job);
    return reach(job, KWJ_OPEN, open_job);
}

kw_status kw_job_prepare(kw_job *job)
{
    KWI_TRY(kw_job_open(job));
    return reach(job, KWJ_PREPARED, prepare_job);
}

static kw_status write_page(kw_job *job)
{
    const char *report = NULL;
    const kw_step_info *info = NULL;
    KWI_TRY(kw_job_report(job, &report));
    if (job->kind == &kwj_kernels_kind)
        KWI_TRY(kw_step_describe(((kernel_job *)job->state)->step, &info));
    return kwj_write_page(job, report, info ? info->plan : NULL);
}

/* What can be refused is refused before the tuning, and the earlier run's files move after it. */
static kw_status run_job(kw_job *job)
{
    KWI_TRY(kwj_folder_inspect(&job->folder));
    KWI_TRY(kwj_resume(job));
    KWI_TRY(kw_job_prepare(job));
    KWI_TRY(kwj_folder_take(&job->folder, job->step > 0));
    KWI_TRY(kwj_run(job));
    if (job->pictures)
        KWI_TRY(write_page(job));
    return kwj_folder_finish(&job->folder);
}

kw_status kw_job_run(kw_job *job)
{
    KWI_TRY(kw_job_open(job));
    if (job->stage == KWJ_ENDED)
        return kwi_fail(KW_ERROR_INPUT, "a job runs once: create it anew to run it again");
    const kw_status status = reach(job, KWJ_ENDED, run_job);
    kwj_folder_release(&job->folder);
    return status;
}

void kw_job_stop(kw_job *job)
{
    if (job)
        job->must_stop = true;
}

/* ---- Looking at it ---- */

kw_context *kw_job_context(kw_job *job)
{
    return job ? job->context : NULL;
}

kw_status kw_job_field(kw_job *job, const char *name, kw_field **field)
{
    KWI_REQUIRE(name);
    KWI_REQUIRE(field);
    KWI_TRY(kw_job_open(job));
    return job->kind->field(job, name, field);
}

kw_status kw_job_result(kw_job *job, const char *name, double *value)
{
    KWI_REQUIRE(value);
    kw_field *array = NULL;
    KWI_TRY(kw_job_field(job, name, &array));
    const kw_field_info *info = kw_field_describe(array);
    if (info->grid || info->cells != 1)
        return kwi_fail(KW_ERROR_INPUT, "'%s' is no single result: use kw_job_field", name);
    uint64_t room = 0;
    KWI_TRY(kw_field_read(array, &room));
    return kw_type_convert(info->type, &room, KW_F64, value, 1);
}

kw_status kw_job_report(kw_job *job, const char **json)
{
    KWI_REQUIRE(json);
    KWI_TRY(kw_job_open(job));
    const kw_device_info *device = kw_context_device(job->context);
    json_auto_t *report = json_pack(
        "{s:s, s:o, s:i, s:I, s:I, s:f, s:f, s:O}", "device", device->id, "device_name",
        kwi_json_text(device->name), "ranks", kw_context_rank_count(job->context), "steps",
        (json_int_t)job->step, "first_step", (json_int_t)job->first_step, "seconds", job->seconds,
        "cells_per_second", kwj_cells_per_second(job), "files", job->folder.final_files);
    KWI_TRY(report ? job->kind->report(job, report) : kwi_out_of_memory());
    json_object_set_new(report, "builds", json_integer(kw_context_counters(job->context)->builds));
    free(job->report);
    *json = job->report = json_dumps(report, JSON_INDENT(2));
    return *json ? KW_OK : kwi_out_of_memory();
}

kw_status kw_job_step(kw_job *job, kw_step **step)
{
    KWI_REQUIRE(step);
    KWI_TRY(kw_job_open(job));
    if (job->kind != &kwj_kernels_kind)
        return kwi_fail(KW_ERROR_INPUT, "a lattice Boltzmann case has no single step to give");
    *step = ((kernel_job *)job->state)->step;
    return KW_OK;
}

kw_kernel *kw_job_setup_kernel(kw_job *job, size_t index)
{
    if (!job || job->kind != &kwj_kernels_kind)
        return NULL;
    const kernel_job *work = job->state;
    for (size_t i = 0; i < work->entry_count && work->entries[i].phase == KWJ_SETUP; i++)
        if (work->entries[i].kernel && index-- == 0)
            return work->entries[i].kernel;
    return NULL;
}

kw_step *kw_job_step_before_solve(kw_job *job, size_t index)
{
    const kernel_job *work = job && job->kind == &kwj_kernels_kind ? job->state : NULL;
    for (size_t i = 0; work && i < work->entry_count; i++)
        if (work->entries[i].solve.before && !index--)
            return work->entries[i].solve.before;
    return NULL;
}
