/* The loop that runs a job of either kind. Steps run in chunks, within which the host does not wait
 * for the device. A chunk ends where a file or a checkpoint is due, where the kind wants a look, or
 * after a fraction of a second, so that progress shows and a request to stop is heard. */
#include "job/run.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/system.h"
#include "lbm/checkpoint.h"

static const char checkpoint_name[] = "checkpoint";

/* Fused passes and graphs hold a few steps each, and leave none over from these lengths. */
enum { SHORT_CHUNK = 24, LONG_CHUNK = 240, CHUNK_GROWTH = 4 };
static const double usual_chunk_seconds = 0.25, longest_chunk_seconds = 2;

/* ---- Checkpoints ---- */

kw_status kwj_resume(kw_job *job)
{
    KWI_TRY(kwj_folder_expect(&job->folder, checkpoint_name, false));
    if (job->params.start == KW_JOB_FRESH)
        return KW_OK;
    KWI_TEXT(path);
    KWI_TRY(kwj_folder_path(&job->folder, checkpoint_name, &path));
    /* To a job of kernels, a flow's checkpoint is just one more file of the last run. */
    bool is_there = access(path.data, F_OK) == 0 &&
                    (kwj_get(job->root, "lattice").yaml || !kwm_lbm_is_checkpoint(path.data));
    KWI_TRY(kw_context_broadcast(job->context, &is_there, sizeof is_there));
    if (!is_there && job->params.start != KW_JOB_RESUME)
        return KW_OK;
    KWI_TRY(job->kind->load(job, path.data));
    job->first_step = job->step;
    if (job->step <= job->steps)
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "%s is at step %" PRId64 ", past the %" PRId64
                    " steps to run: raise them, or give --fresh to start over",
                    path.data, job->step, job->steps);
}

/* The rows reach the disk first, since a run that resumes takes them as written. */
static kw_status save(kw_job *job)
{
    KWI_TEXT(path);
    KWI_TRY(kwj_folder_flush(&job->folder, true));
    KWI_TRY(kwj_folder_claim(&job->folder, checkpoint_name, false, &path));
    return job->kind->save(job, path.data);
}

static kw_status end_saving(kw_job *job, bool waits)
{
    return job->kind->end_saving ? job->kind->end_saving(job, waits) : KW_OK;
}

/* A checkpoint that the job did not ask for only bridged a stop. If it stayed, the next run would
 * go on from there, or be refused. */
static kw_status drop_checkpoint(kw_job *job)
{
    KWI_TEXT(path);
    KWI_TRY(kwj_folder_path(&job->folder, checkpoint_name, &path));
    if (job->kind->saves_at_any_stop && job->first_step && !job->checkpoint_every &&
        kw_context_rank(job->context) == 0)
        remove(path.data);
    return KW_OK;
}

static kw_status point_to_checkpoint(kw_job *job, kw_status status)
{
    KWI_TEXT(path);
    if (status != KW_ERROR_CHECK || kwj_folder_path(&job->folder, checkpoint_name, &path) ||
        access(path.data, F_OK))
        return status;
    return kwi_fail(status, "%s. %s holds the last good state: mend the %s and give --resume",
                    kw_last_error(), path.data,
                    kwj_get(job->root, "lattice").yaml ? "case" : "job");
}

/* ---- What falls due between chunks ---- */

static bool is_done(const kw_job *job)
{
    return job->step == job->steps || job->is_finished;
}

static bool is_frame_due(const kw_job *job)
{
    return kwj_is_due(job->step, job->output_every) && (job->step || job->kind->writes_first_frame);
}

static bool is_checkpoint_due(const kw_job *job)
{
    return job->checkpoint_every && job->step > job->first_step && !job->is_finished &&
           (kwj_is_due(job->step, job->checkpoint_every) || job->step == job->steps);
}

static void show_progress(const kw_job *job, double seconds)
{
    const kw_job_progress progress = {job->first_step,           job->step,   job->steps, seconds,
                                      kwj_cells_per_second(job), is_done(job)};
    if (job->params.progress && kw_context_rank(job->context) == 0)
        job->params.progress(job->params.context.user, &progress);
}

/* A signal may reach only some of the ranks, and then all must stop. */
static kw_status stop_if_asked(kw_job *job)
{
    const kw_status status = kw_context_agree(
        job->context, job->must_stop ? kw_set_error(KW_ERROR_STOPPED, "stopped") : KW_OK);
    if (status != KW_ERROR_STOPPED)
        return status;
    const bool can_resume =
        job->step && (job->checkpoint_every || job->first_step || job->kind->saves_at_any_stop);
    if (can_resume && job->step > job->first_step && !is_checkpoint_due(job))
        KWI_TRY(save(job));
    KWI_TRY(end_saving(job, true));
    return kwi_fail(status,
                    "stopped at step %" PRId64 " of %" PRId64 "; %s keeps the files so far%s",
                    job->step, job->steps, job->folder.path,
                    can_resume ? ", and a checkpoint that the next run goes on from" : "");
}

/* ---- Chunks ---- */

/* The length of the next chunk, now that `count` steps of a chunk of `length` took `seconds`. */
static int64_t next_length(int64_t length, int64_t count, double seconds)
{
    const double rate = (double)count / KWI_MAX(seconds, 1e-9);
    const int64_t fitting =
        (int64_t)KWI_MIN(rate * usual_chunk_seconds, (double)(CHUNK_GROWTH * length));
    if (fitting >= SHORT_CHUNK)
        return fitting - fitting % (fitting >= LONG_CHUNK ? LONG_CHUNK : SHORT_CHUNK);
    return (int64_t)KWI_MAX(1, KWI_MIN(rate * longest_chunk_seconds, SHORT_CHUNK));
}

static kw_status run_chunk(kw_job *job, int64_t *length)
{
    int64_t stop = KWI_MIN(job->steps, job->step + *length);
    kwj_stop_at_next(job->step, job->output_every, &stop);
    kwj_stop_at_next(job->step, job->checkpoint_every, &stop);
    KWI_TRY(job->kind->plan(job, &stop));

    const int64_t first = job->step;
    const double start = kwi_now();
    KWI_TRY(job->kind->advance(job, stop));
    const double seconds = kwi_now() - start;
    job->step = job->step > first ? job->step : stop;
    *length = next_length(*length, job->step - first, seconds);
    job->seconds += seconds;

    /* Each rank has its own clock, but all must run the same steps. */
    KWI_TRY(kw_context_broadcast(job->context, length, sizeof *length));
    return job->kind->record(job, is_done(job) || is_frame_due(job) || is_checkpoint_due(job));
}

static kw_status run_chunks(kw_job *job)
{
    KWI_TRY(job->kind->start(job));
    const double start = kwi_now();
    double shown = 0;
    for (int64_t length = SHORT_CHUNK;;) {
        /* The checkpoint comes last, so that all before it is written when a run resumes there. */
        if (is_frame_due(job))
            KWI_TRY(job->kind->write(job, job->step));
        if (is_checkpoint_due(job))
            KWI_TRY(save(job));
        KWI_TRY(kwj_folder_flush(&job->folder, false));
        KWI_TRY(end_saving(job, is_done(job)));

        const double seconds = kwi_now() - start;
        if (job->step == job->first_step || is_done(job) || seconds > shown + 0.2)
            show_progress(job, shown = seconds);
        if (is_done(job))
            break;
        KWI_TRY(stop_if_asked(job));
        KWI_TRY(run_chunk(job, &length));
    }
    KWI_TRY(job->kind->write(job, KWJ_FINAL));
    return drop_checkpoint(job);
}

kw_status kwj_run(kw_job *job)
{
    const kw_status status = run_chunks(job);
    if (!status || status == KW_ERROR_DEVICE)
        return status;
    /* A save that was under way holds a good state, and so is worth ending. */
    const kwi_failure failure = kwi_error_save();
    end_saving(job, true);
    return point_to_checkpoint(job, kwi_error_restore(&failure, status));
}
