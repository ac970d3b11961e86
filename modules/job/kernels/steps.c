/* Running a kernel job's `setup` and `finish`, and recording and running its step. */
#include <inttypes.h>

#include "base/number.h"
#include "job/kernels/kernel_job.h"
#include "setting.h"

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
        if (entry->phase == KWJ_STEP) {
            KWI_TRY(kw_step_every(work->job->context, entry->every));
            KWI_TRY(locate(entry->node, kwj_run_entry(work, entry)));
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

static kw_status run_phase(const kernel_job *work, kwj_phase phase)
{
    for (const kwj_entry *entry = work->entries; entry < work->entries + work->entry_count; entry++)
        if (entry->phase == phase)
            KWI_TRY(locate(entry->node, kwj_run_entry(work, entry)));
    return KW_OK;
}

/* The step does not tell which of its launches it could not prepare, so each is asked in turn. */
static kw_status prepare(const kernel_job *work)
{
    const kw_status status = kwj_step_prepare(work, work->job->steps - work->job->step);
    if (!status || status == KW_ERROR_BUILD || status == KW_ERROR_MEMORY)
        return status;
    const kwi_failure failure = kwi_error_save();
    size_t index = 0;
    for (const kwj_entry *entry = work->entries; entry < work->entries + work->entry_count; entry++)
        for (size_t i = 0; entry->phase == KWJ_STEP && i < kwj_count_launches(entry); i++)
            if (kw_kernel_prepare(kwj_step_kernel(work, index++)))
                return locate(entry->node, kwi_error_restore(&failure, status));
    return locate_in_step(work->job, kwi_error_restore(&failure, status));
}

/* Levels that `setup` did not write become copies of level 0, if it wrote that. */
kw_status kwj_run_setup(kernel_job *work)
{
    if (work->is_set_up)
        return KW_OK;
    work->is_set_up = true;
    KWI_TRY(run_phase(work, KWJ_SETUP));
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
    int64_t weight = 0;
    for (const kwj_entry *entry = work->entries; entry < work->entries + work->entry_count; entry++)
        weight += entry->phase == KWJ_STEP ? entry->every * (entry->kernel ? 1 : 2) : 0;
    return weight == 1 && !work->waits_in_step;
}

/* They start at a step in which every entry runs, and lie as late as they can. Under `until`, only
 * the first steps are sure to be run. */
static kw_status choose_timed_steps(kernel_job *work)
{
    const int64_t steps =
        work->end ? KWI_MIN(work->job->steps, work->job->step + 2) : work->job->steps;
    if (kwj_is_one_launch(work) || kwm_is_set(work->job->context, "profile") || !steps)
        return KW_OK;
    int64_t period = 1;
    for (size_t i = 0; i < work->entry_count && period <= steps; i++) {
        const int64_t every = work->entries[i].every, shared = kwi_common_divisor(period, every);
        period *= every > shared && shared > 0 ? every / shared : 1;
    }
    const int64_t count = KWI_MAX(1, KWI_MIN(steps / TIMED_SHARE, MOST_TIMED));
    work->timed_first = (steps - count) / KWI_MAX(period, 1) * period;
    work->timed_end = work->timed_first + count;
    return KW_OK;
}

/* Those of the largest launch, on all ranks together. */
static kw_status count_cells(const kernel_job *work)
{
    kw_kernel *kernel = NULL;
    for (size_t i = 0; (kernel = kwj_step_kernel(work, i)); i++) {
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
    KWI_TRY(kwj_run_setup(work));
    KWI_TRY(prepare(work));
    if (work->end)
        KWI_TRY(kwj_until_prepare(work));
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
    return prepare(work);
}

kw_status kwj_run_steps(kw_job *job, int64_t stop)
{
    kernel_job *work = job->state;
    if (work->end)
        return locate_in_step(job, kwj_run_until(work, stop));
    KWI_TRY(locate_in_step(job, kwj_step_run(work, stop - job->step)));
    const kw_status status = kw_context_wait(job->context);
    return status ? kwi_fail(status, "by step %" PRId64 ": %s", stop, kw_last_error()) : KW_OK;
}

kw_status kwj_run_finish(kernel_job *work)
{
    kw_job *job = work->job;
    if (work->end && !job->is_finished)
        kw_context_warn(job->context,
                        "'until' does not hold yet after the limit of %" PRId64 " steps",
                        job->steps);
    work->has_finished = true;
    KWI_TRY(run_phase(work, KWJ_FINISH));
    KWI_TRY(kw_context_wait(job->context));
    return kwj_finite_check(work, true);
}
