/* The top level of a kernel job's file, and the hooks through which the runner drives it. */
#include <stdlib.h>

#include "base/list.h"
#include "base/suggest.h"
#include "job/kernels/kernel_job.h"
#include "job/series.h"

static kw_status read_settings(kw_job *job)
{
    const kwj_node node = kwj_get(job->root, "settings");
    KWI_TRY(kwj_check_map(node, NULL));
    for (size_t i = 0; i < kwj_count(node); i++) {
        const kwj_node item = kwj_item(node, i);
        const char *value = "";
        KWI_TRY(kwj_text(item, &value));
        KWI_TRY(kwj_locate(item, kw_settings_set(job->settings, item.name, value)));
    }
    return KW_OK;
}

static kw_status read_file(kw_job *job)
{
    static const char *const precisions[] = {"f32", "f64"};
    kernel_job *work = job->state;
    size_t precision = 0;
    work->job = job;
    KWI_TRY(KWJ_CHECK_MAP(job->root, "source", "precision", "grid", "fields", "arrays", "points",
                          "constants", "defines", "settings", "setup", "step", "steps", "until",
                          "finish", "checkpoint", "output", "version"));
    KWI_TRY(kwj_require(kwj_get(job->root, "source"), "wave.kw"));
    KWI_TRY(KWJ_CHOICE(kwj_get(job->root, "precision"), precisions, &precision));
    work->precision = precision ? KW_F64 : KW_F32;
    KWI_TRY(kwj_read_constants(job));
    KWI_TRY(read_settings(job));

    /* Kernels take the number of the step as an int. */
    KWI_TRY(kwj_refuse_empty(job->root, "until"));
    job->steps = kwj_get(job->root, "until").yaml ? INT32_MAX : 1;
    if (!job->params.has_steps)
        KWI_TRY(kwj_refuse_empty(job->root, "steps"));
    KWI_TRY(kwj_integer(kwj_get(job->root, "steps"), 0, INT32_MAX, &job->steps));
    if (job->params.steps > INT32_MAX)
        return kwi_fail(KW_ERROR_INPUT, "a job runs at most %d steps", INT32_MAX);

    const kwj_node checkpoint = kwj_get(job->root, "checkpoint");
    KWI_TRY(KWJ_CHECK_MAP(checkpoint, "every"));
    if (checkpoint.yaml)
        KWI_TRY(kwj_require(kwj_get(checkpoint, "every"), "1000"));
    KWI_TRY(kwj_every(checkpoint, &job->checkpoint_every));

    const kwj_node output = kwj_get(job->root, "output");
    job->formats = KWJ_NPY;
    KWI_TRY(KWJ_CHECK_MAP(output, "fields", "arrays", "formats", "every"));
    return kwj_read_output(job, output);
}

/* Looks among the first `count` variables. */
static kw_status find_among(const kernel_job *work, size_t count, const char *name,
                            kwj_variable **variable)
{
    if ((*variable = kwj_find(work, name)) && *variable < work->variables + count)
        return KW_OK;
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t known = 0; known < count; known++)
        kwi_suggestion_offer(&suggestion, work->variables[known].name);
    return kwi_fail(KW_ERROR_INPUT, "unknown field '%s'%s", name, kwi_suggestion_hint(&suggestion));
}

static kw_status mark_outputs(const kernel_job *work, kwj_node list)
{
    for (size_t i = 0; i < kwj_count(list); i++) {
        const char *name = "";
        kwj_variable *variable = NULL;
        KWI_TRY(kwj_text(kwj_item(list, i), &name));
        KWI_TRY(kwj_locate(
            kwj_item(list, i),
            find_among(work, work->variable_count - work->result_count, name, &variable)));
        variable->is_output = true;
    }
    return KW_OK;
}

/* HDF5 has one file for all variables, and the other formats one for each. */
static const char joint_name[] = "fields";

static unsigned formats_of(const kw_job *job, const kwj_variable *variable)
{
    if (!variable->is_output || variable->kind == KWJ_FIELD)
        return variable->is_output ? job->formats & ~(unsigned)KWJ_H5 : 0;
    return KWJ_NPY | (variable->is_gather && job->steps ? job->formats & KWJ_PNG : 0);
}

static kw_status choose_outputs(kernel_job *work)
{
    const kwj_node output = kwj_get(work->job->root, "output"), fields = kwj_get(output, "fields");
    KWI_TRY(mark_outputs(work, fields));
    KWI_TRY(mark_outputs(work, kwj_get(output, "arrays")));
    for (size_t i = 0; i < work->variable_count; i++) {
        kwj_variable *variable = &work->variables[i];
        variable->is_output |= !fields.yaml && variable->kind == KWJ_FIELD;
        KWI_TRY(kwj_expect_output(work->job, variable->name, formats_of(work->job, variable)));
        if (formats_of(work->job, variable) & KWJ_VTI)
            KWI_TRY(kwj_expect_series(work->job, variable->name, KWJ_VTI));
    }
    KWI_TRY(kwj_expect_output(work->job, joint_name, work->job->formats & KWJ_H5));
    return kwj_expect_series(work->job, joint_name, KWJ_H5);
}

static kw_status open_job(kw_job *job)
{
    kernel_job *work = job->state;
    KWI_TRY(kwj_read_grid(work));
    KWI_TRY(kwj_read_variables(work));
    KWI_TRY(kwj_read_entries(work));
    KWI_TRY(choose_outputs(work));
    KWI_TRY(kwj_log_create(work));
    return kwj_record_step(work);
}

static kw_status start(kw_job *job)
{
    KWI_TRY(kwj_finite_start(job->state));
    return kwj_log_open(job->state);
}

static kw_status record(kw_job *job, bool will_write)
{
    kernel_job *work = job->state;
    const bool had_infinity = work->has_logged_infinity;
    KWI_TRY(kwj_log_write(work));
    return kwj_finite_check(work, will_write || work->has_logged_infinity != had_infinity);
}

/* A gather has room for all `steps`, but gets only the rows of those that were run. */
static kw_status cut_gather(const kernel_job *work, kwj_variable *gather)
{
    kw_field *whole = gather->field, *rows = NULL;
    gather->shape.shape[0] = (work->job->step + gather->period - 1) / gather->period;
    const kw_array_params params = {gather->shape.type, (int64_t)kwi_tensor_count(&gather->shape),
                                    gather->name};
    KWI_TRY(kw_array_create(work->job->context, &params, &rows));
    gather->field = rows;
    return kw_array_copy(rows, 0, whole, 0, params.length);
}

static kw_status write_together(const kernel_job *work, int64_t frame)
{
    kw_field *fields[KWJ_MAX_VARIABLES];
    KWI_FREED kwi_tensor *shapes = calloc(work->variable_count + 1, sizeof *shapes);
    if (!shapes)
        return kwi_out_of_memory();
    kwj_output output = {joint_name, fields, .shapes = shapes};
    for (const kwj_variable *at = work->variables; at < work->variables + work->variable_count;
         at++)
        if (at->is_output && (!at->is_gather || frame == KWJ_FINAL)) {
            fields[output.field_count] = at->field;
            shapes[output.field_count++] = at->shape;
        }
    if (!output.field_count)
        return KW_OK;
    KWI_TRY(kwj_write_output(work->job, &output, KWJ_H5, frame));
    return kwj_write_series(work->job, &output, KWJ_H5, frame);
}

static kw_status write_fields(kw_job *job, int64_t frame)
{
    kernel_job *work = job->state;
    if (frame == KWJ_FINAL)
        KWI_TRY(kwj_run_finish(work));
    const int64_t middle = kw_grid_layout(work->grid)->size[2] / 2;
    for (size_t i = 0; i < work->variable_count; i++) {
        kwj_variable *variable = &work->variables[i];
        if (variable->is_gather && frame != KWJ_FINAL)
            continue;
        if (variable->is_gather && variable->period && job->step < job->steps)
            KWI_TRY(cut_gather(work, variable));
        const kwj_output output = {variable->name,
                                   &variable->field,
                                   1,
                                   variable->shape,
                                   .slice_axis = 2,
                                   .slice_at = middle,
                                   .row_period = variable->period};
        KWI_TRY(kwj_write_output(job, &output, formats_of(job, variable), frame));
        if (formats_of(job, variable) & KWJ_VTI)
            KWI_TRY(kwj_write_series(job, &output, KWJ_VTI, frame));
    }
    return job->formats & KWJ_H5 ? write_together(work, frame) : KW_OK;
}

static kw_status give_field(kw_job *job, const char *name, kw_field **field)
{
    const kernel_job *work = job->state;
    kwj_variable *variable = NULL;
    KWI_TRY(find_among(work, work->variable_count, name, &variable));
    *field = variable->field;
    return KW_OK;
}

static void free_job(kw_job *job)
{
    kernel_job *work = job->state;
    free(work->variables);
    free(work->entries);
}

const kwj_kind kwj_kernels_kind = {
    .state_size = sizeof(kernel_job),
    .saves_at_any_stop = true,
    .read = read_file,
    .open = open_job,
    .load = kwj_load_state,
    .prepare = kwj_prepare_step,
    .start = start,
    .plan = kwj_plan_steps,
    .advance = kwj_run_steps,
    .record = record,
    .write = write_fields,
    .save = kwj_save_state,
    .end_saving = kwj_end_saving,
    .field = give_field,
    .report = kwj_report_kernels,
    .free = free_job,
};
