/* Running a kernel job's `setup`, and recording and running its step. */
#include <inttypes.h>

#include "base/number.h"
#include "job/kernels/kernel_job.h"

/* Timing each launch rules out graphs and fusion, so it is done in few steps: one in TIMED_SHARE,
 * and no more than MOST_TIMED. */
enum { TIMED_SHARE = 200, MOST_TIMED = 24 };

/* A compiler's message has its own files and lines. */
static kw_status locate(kwj_node node, kw_status status)
{
    return status == KW_ERROR_BUILD ? status : kwj_locate(node, status);
}

static kw_status locate_in_step(const kw_job *job, kw_status status)
{
    return locate(kwj_get(job->root, "step"), status);
}

/* ---- Recording ---- */

static kw_status record_entries(const kernel_job *work)
{
    for (size_t i = 0; i < work->variable_count; i++)
        if (kw_field_describe(work->variables[i].field)->levels > 1)
            kw_field_cycle(work->variables[i].field);
    for (const kwj_entry *entry = work->entries; entry < work->entries + work->entry_count; entry++)
        if (!entry->is_setup) {
            KWI_TRY(kw_step_every(work->job->context, entry->every));
            if (entry->numbering)
                KWI_TRY(kw_kernel_run(entry->numbering));
            KWI_TRY(locate(entry->node, kw_kernel_run(entry->kernel)));
        }
    return kwj_log_record(work);
}

kw_status kwj_record_step(kernel_job *work)
{
    KWI_TRY(kw_step_begin(work->job->context));
    const kw_status status = record_entries(work);
    if (!status)
        return locate_in_step(work->job, kw_step_end(work->job->context, &work->step));
    const kwi_failure failure = kwi_error_save();
    kw_step_end(work->job->context, NULL);
    return kwi_error_restore(&failure, status);
}

/* ---- Preparing ---- */

/* Levels that `setup` did not write become copies of level 0, if it wrote that. */
static kw_status run_setup(const kernel_job *work)
{
    for (size_t i = 0; i < work->entry_count && work->entries[i].is_setup; i++)
        KWI_TRY(locate(work->entries[i].node, kw_kernel_run(work->entries[i].kernel)));
    for (size_t i = 0; i < work->variable_count; i++) {
        const kwj_variable *variable = &work->variables[i];
        const int levels = variable->set_up & 1 ? kw_field_describe(variable->field)->levels : 0;
        for (int level = 1; level < levels; level++)
            if (!(variable->set_up >> level & 1))
                KWI_TRY(kw_field_copy(variable->field, level, variable->field, 0));
    }
    return KW_OK;
}

bool kwj_is_one_launch(const kernel_job *work)
{
    const kwj_entry *last = &work->entries[work->entry_count - 1];
    return !last->is_setup && last->every == 1 && (last == work->entries || last[-1].is_setup);
}

/* They lie as late as they can, and start at a step in which every entry runs. */
static kw_status choose_timed_steps(kernel_job *work)
{
    const int64_t steps = work->job->steps;
    const char *profile = "";
    KWI_TRY(kw_settings_get(kw_context_settings(work->job->context), "profile", &profile));
    if (kwj_is_one_launch(work) || kwi_same_word(profile, "yes") || !steps)
        return KW_OK;
    int64_t period = 1;
    for (size_t i = 0; i < work->entry_count && period <= steps; i++)
        period *= work->entries[i].every / kwi_common_divisor(period, work->entries[i].every);
    const int64_t count = KWI_MAX(1, KWI_MIN(steps / TIMED_SHARE, MOST_TIMED));
    work->timed_first = (steps - count) / period * period;
    work->timed_end = work->timed_first + count;
    return KW_OK;
}

/* Those of the largest launch, on all ranks together. */
static kw_status count_cells(const kernel_job *work)
{
    kw_kernel *kernel = NULL;
    for (size_t i = 0; (kernel = kw_step_kernel(work->step, i)); i++) {
        const kw_kernel_info *info = NULL;
        KWI_TRY(kw_kernel_describe(kernel, &info));
        work->job->cells = KWI_MAX(work->job->cells, info->cells);
    }
    return KW_OK;
}

kw_status kwj_prepare_step(kw_job *job)
{
    kernel_job *work = job->state;
    const kw_step_info *info = NULL;
    KWI_TRY(run_setup(work));
    KWI_TRY(locate_in_step(job, kw_step_prepare(work->step, job->steps)));
    KWI_TRY(kw_step_describe(work->step, &info));
    work->steps_per_pass = info->steps_per_pass;
    KWI_TRY(count_cells(work));
    KWI_TRY(choose_timed_steps(work));
    return kw_context_wait(job->context);
}

/* ---- Running ---- */

kw_status kwj_plan_steps(kw_job *job, int64_t *stop)
{
    const kernel_job *work = job->state;
    kwj_log_limit(work, stop);
    if (job->step < work->timed_end)
        *stop = KWI_MIN(*stop, job->step < work->timed_first ? work->timed_first : work->timed_end);
    if (!work->timed_end || (job->step != work->timed_first && job->step != work->timed_end))
        return KW_OK;
    /* A setting makes the step plan anew, which should not count as its time. */
    KWI_TRY(kw_context_set(job->context, "profile", job->step == work->timed_first ? "yes" : "no"));
    return locate_in_step(job, kw_step_prepare(work->step, job->steps));
}

kw_status kwj_run_steps(kw_job *job, int64_t stop)
{
    const kernel_job *work = job->state;
    KWI_TRY(locate_in_step(job, kw_step_run(work->step, stop - job->step)));
    const kw_status status = kw_context_wait(job->context);
    return status ? kwi_fail(status, "by step %" PRId64 ": %s", stop, kw_last_error()) : KW_OK;
}
