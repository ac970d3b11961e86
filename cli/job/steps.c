/* Running a job. */
#include <inttypes.h>

#include "base/system.h"
#include "console.h"
#include "job/job.h"

/* Timing each launch slows small kernels down, so only the last steps are timed. */
enum { TIMED_STEPS = 100 };

static kw_status locate(const job_stage *stage, kw_status status)
{
    /* A compiler's message has its own files and lines. */
    return status == KW_ERROR_BUILD ? status : cli_locate(stage->node, status);
}

kw_status job_set_up(job *work)
{
    const job_stage *stage = work->stages, *end = stage + work->stage_count;
    for (; stage < end && stage->is_setup; stage++)
        KWI_TRY(locate(stage, kw_kernel_run(stage->kernel)));
    for (size_t i = 0; i < work->variable_count; i++) {
        const job_variable *variable = &work->variables[i];
        for (int level = 1;
             variable->set_up & 1 && level < kw_field_describe(variable->field)->levels; level++)
            if (!(variable->set_up >> level & 1))
                KWI_TRY(kw_field_copy(variable->field, level, variable->field, 0));
    }
    for (; stage < end; stage++)
        KWI_TRY(locate(stage, kw_kernel_prepare(stage->kernel)));
    return kw_context_wait(work->context);
}

static kw_status run_step(job *work, int64_t step)
{
    for (size_t i = 0; i < work->variable_count; i++)
        kw_field_cycle(work->variables[i].field);
    for (const job_stage *stage = work->stages; stage < work->stages + work->stage_count; stage++) {
        if (stage->is_setup || step % stage->every)
            continue;
        if (stage->step_argument)
            KWI_TRY(
                locate(stage, kw_kernel_set_integer(stage->kernel, stage->step_argument, step)));
        const kw_status status = kw_kernel_run(stage->kernel);
        if (status)
            return locate(stage,
                          kwi_fail(status, "in step %" PRId64 ": %s", step, kw_last_error()));
    }
    return job_log_step(work, step);
}

static int64_t first_timed_step(const job *work)
{
    int64_t count = TIMED_STEPS;
    for (size_t i = 0; i < work->stage_count; i++)
        count = KWI_MAX(count, work->stages[i].every);
    return KWI_MAX(work->steps - count, 0);
}

static void show_progress(const job *work, int64_t done, double seconds)
{
    char detail[64];
    kwi_format(detail, sizeof detail, "step %" PRId64 ", %.0f s left", done,
               seconds * (double)(work->steps - done) / (double)done);
    cli_progress("running", (double)done / (double)work->steps, detail);
}

kw_status job_run(job *work, double *seconds)
{
    KWI_TRY(kw_context_agree(work->context, kwi_folder_create(work->folder, false)));
    KWI_TRY(job_log_start(work));
    const int64_t first_timed = first_timed_step(work);
    const double start = kwi_now();
    double writing = 0, shown = start + 0.5;
    for (int64_t done = 1; done <= work->steps; done++) {
        if (done - 1 == first_timed)
            KWI_TRY(kw_context_set(work->context, "profile", "yes"));
        KWI_TRY(run_step(work, done - 1));
        if (work->output_every && done % work->output_every == 0) {
            KWI_TRY(kw_context_wait(work->context));
            writing -= kwi_now();
            KWI_TRY(job_write_fields(work, done));
            writing += kwi_now();
        }
        const double now = kwi_now();
        if (now > shown + 0.2 || (done == work->steps && shown > start + 0.5))
            show_progress(work, done, (shown = now) - start);
    }
    KWI_TRY(kw_context_wait(work->context));
    *seconds = kwi_now() - start - writing;
    KWI_TRY(kw_context_agree(work->context, job_log_finish(work)));
    return job_write_fields(work, -1);
}
