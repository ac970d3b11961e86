/* A job: a whole simulation that a YAML file describes. It runs either a kernel file (docs/jobs.md)
 * or a lattice Boltzmann case (docs/lattice-boltzmann.md), and writes its files into a folder.
 *
 *     kw_job_create(&job, &(kw_job_params){"wave.yaml"});
 *     kw_job_run(job);
 *     kw_job_field(job, "u", &u);
 *     kw_job_destroy(job);
 *
 * A job is created, opened, prepared and run, in that order, and each call does the earlier stages
 * if it must. After a stage has failed, the job can only be looked at and destroyed. On several
 * ranks (team.h), all make every call but kw_job_stop. */
#ifndef KERNWISE_JOB_H
#define KERNWISE_JOB_H

#include "step.h"

typedef struct kw_job kw_job;

/* ---- Reading it ---- */

typedef enum kw_job_kind {
    KW_JOB_ANY = 0, /* a case if the file has a `lattice` */
    KW_JOB_KERNELS,
    KW_JOB_CASE,
} kw_job_kind;

/* What becomes of a checkpoint in the folder. */
typedef enum kw_job_start {
    KW_JOB_USUAL = 0, /* the run goes on from it, and one of another job is refused */
    KW_JOB_FRESH,     /* it moves to previous/, and the run starts from step 0 */
    KW_JOB_RESUME, /* it must be there, and the run goes on from it even if the job has changed */
} kw_job_start;

/* Made by the library, which may append members. */
typedef struct kw_job_progress {
    int64_t first_step; /* 0 unless the run resumes */
    int64_t step;       /* how many are done, those of earlier runs included */
    int64_t last_step;  /* where the run ends at the latest */
    double seconds;     /* since the first call */
    double cells_per_second;
    bool is_done; /* the last call of a run that came to its end */
} kw_job_progress;

typedef struct kw_job_params {
    const char *path; /* of the file; paths within it are relative to it */
    const char *text; /* stands for the file's content; `path` then need not exist, or be given */
    kw_job_kind kind; /* refuses a file of the other kind */

    const char *folder; /* by default the setting out_dir, else "out" */
    bool has_steps;     /* `steps` replaces the file's */
    int64_t steps;
    int64_t checkpoint_every; /* replaces the file's */
    kw_job_start start;

    /* The job opens a context of its own with these. The file's settings override those here. */
    kw_context_params context;
    /* Called on rank 0 with context.user: before the first step, and then a few times a second. */
    void (*progress)(void *user, const kw_job_progress *progress);
    /* Each is "name=value", and replaces a constant of a kernel job. They end with NULL. */
    const char *const *constants;
    uint64_t reserved[7];
} kw_job_params;

/* Reads the file. It opens no device and writes nothing. */
KW_API kw_status kw_job_create(kw_job **job, const kw_job_params *params);
KW_API void kw_job_destroy(kw_job *job);

/* The settings that the job will be opened with, for the caller to change until then. Borrowed. */
KW_API kw_settings *kw_job_settings(kw_job *job);

/* ---- Running it ---- */

/* Opens the device, and makes the fields and kernels. */
KW_API kw_status kw_job_open(kw_job *job);

/* Runs `setup`, then builds and tunes the step. It leaves the folder alone. Waits. */
KW_API kw_status kw_job_prepare(kw_job *job);

/* Takes the folder, runs all steps and writes the files. A job runs once. A field that is no longer
 * finite gives KW_ERROR_CHECK. Waits. */
KW_API kw_status kw_job_run(kw_job *job);

/* Makes kw_job_run end soon with KW_ERROR_STOPPED. The rows of the CSV files are kept, and a
 * checkpoint is saved, by a case only if it has any. A callback, a signal handler or another thread
 * may call this. */
KW_API void kw_job_stop(kw_job *job);

/* ---- Looking at it ---- */

/* NULL until the job is open. It is destroyed with the job. */
KW_API kw_context *kw_job_context(kw_job *job);

/* A field or an array by its name, or a result as an array of length 1. A case has "density" and
 * "velocity". It is borrowed from the job; a case's until the job's next steps. */
KW_API kw_status kw_job_field(kw_job *job, const char *name, kw_field **field);

/* The latest value of a reduced result, or of a scalar that `let` sets. Waits. */
KW_API kw_status kw_job_result(kw_job *job, const char *name, double *value);

/* The run so far, as the JSON object that the command prints under --json. The text is borrowed
 * until the next call of this. Waits. */
KW_API kw_status kw_job_report(kw_job *job, const char **json);

/* The recorded step of a kernel job, for kw_step_describe and kw_step_kernel. Borrowed. */
KW_API kw_status kw_job_step(kw_job *job, kw_step **step);
/* Solves cut a step in parts, of which kw_job_step gives the last. After that call, this gives the
 * part before the solve at `index`, from 0; NULL past the last. Borrowed. */
KW_API kw_step *kw_job_step_before_solve(kw_job *job, size_t index);

/* The kernel at `index` of a kernel job's `setup`, from 0; NULL past the last, and until the job is
 * open. Borrowed. */
KW_API kw_kernel *kw_job_setup_kernel(kw_job *job, size_t index);

#endif
