/* What all parts of a job share, and the table through which the one runner drives either kind.
 *
 *     job.c        the public calls
 *     run.c        the loop: what is due when, progress and stopping
 *     kernels/     a job that runs a kernel file
 *     case/        a lattice Boltzmann case
 *     page.c       report.html
 *     series.c     lists of frames, for ParaView
 *     output.c     fields as files
 *     folder.c     the files that a run owns
 *     document.c   YAML
 *     constants.c  expressions
 *
 * Each uses only those below it. */
#ifndef KWJ_STATE_H
#define KWJ_STATE_H

#include <stdatomic.h>

#include "job/document.h"
#include "job/folder.h"

/* The hooks are in the order of a run. Those that are optional say so. */
typedef struct kwj_kind {
    size_t state_size;       /* of kw_job.state, which starts from zeros */
    bool writes_first_frame; /* its series of files starts at step 0 */
    bool saves_at_any_stop;  /* even if the file asks for no checkpoints */

    /* Reads what needs no device, with the schedule and the settings. */
    kw_status (*read)(kw_job *job);
    /* Makes the fields and kernels, and tells the folder which files a run will write. */
    kw_status (*open)(kw_job *job);
    /* Takes the state and job->step from a checkpoint. */
    kw_status (*load)(kw_job *job, const char *path);
    kw_status (*prepare)(kw_job *job);
    /* Opens the tables and looks at the first state, once the folder is the run's. */
    kw_status (*start)(kw_job *job);

    /* Lowers *stop to the next step at which the kind must have the host's attention. */
    kw_status (*plan)(kw_job *job, int64_t *stop);
    /* Runs the steps up to `stop`, and waits for them. This alone is timed. It sets
     * job->is_finished if the run has reached its goal early, and job->step if that was before
     * `stop`. */
    kw_status (*advance)(kw_job *job, int64_t stop);
    /* Appends the rows up to job->step, and checks the state. Files follow if `will_write`. */
    kw_status (*record)(kw_job *job, bool will_write);
    /* Writes the fields as the frame of a step, or with KWJ_FINAL as the final state. */
    kw_status (*write)(kw_job *job, int64_t frame);
    kw_status (*save)(kw_job *job, const char *path);
    /* Optional, for a `save` that only begins: ends it if it is done, or with `waits` in any case.
     */
    kw_status (*end_saving)(kw_job *job, bool waits);

    kw_status (*field)(kw_job *job, const char *name, kw_field **field);
    /* Adds its own keys to the report. */
    kw_status (*report)(kw_job *job, json_t *report);
    /* Frees what the context does not own. */
    void (*free)(kw_job *job);
} kwj_kind;

enum { KWJ_FINAL = -1 };

typedef enum kwj_stage { KWJ_CREATED, KWJ_OPEN, KWJ_PREPARED, KWJ_ENDED } kwj_stage;

struct kw_job {
    kw_job_params params; /* less its strings */
    const kwj_kind *kind;
    void *state;
    kwj_stage stage;
    bool has_failed;

    kwj_document document;
    kwj_node root;
    kw_settings *settings;
    kw_context *context;
    kwj_folder folder;

    /* The schedule. A period of 0 means never. */
    int64_t steps, output_every, checkpoint_every;
    unsigned formats;

    int64_t cells; /* that a step updates */
    int64_t first_step, step;
    double seconds; /* spent in steps */
    bool is_finished;
    atomic_bool must_stop;
    char *report;
    json_t *pictures; /* what each PNG file of this run shows; NULL until there is one */
};

static inline bool kwj_is_due(int64_t step, int64_t period)
{
    return period && step % period == 0;
}

/* Lowers *stop to the first multiple of `period` after `step`. */
static inline void kwj_stop_at_next(int64_t step, int64_t period, int64_t *stop)
{
    if (period)
        *stop = KWI_MIN(*stop, step - step % period + period);
}

static inline double kwj_cells_per_second(const kw_job *job)
{
    const double updates = (double)(job->step - job->first_step) * (double)job->cells;
    return job->seconds > 0 ? updates / job->seconds : 0;
}

#endif
