/* A job: a kernel file and a YAML file that runs it with no host code. See docs/jobs.md. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "base/file.h"
#include "command.h"
#include "document.h"
#include "io/npy.h"

typedef enum job_kind { JOB_FIELD, JOB_ARRAY, JOB_RESULT } job_kind;

/* What a name can stand for, besides a constant. */
typedef struct job_variable {
    const char *name;
    job_kind kind;
    kw_field *field;
    kwi_tensor shape; /* in its files; it holds no values */
    unsigned set_up;  /* a bit for each level that `setup` writes */
    bool is_output;
    kw_field *history; /* of a result, over the steps that are not logged yet */
} job_variable;

/* An entry of `setup` or `step`. */
typedef struct job_stage {
    cli_node node;
    const char *name;
    kw_kernel *kernel;
    bool is_setup;
    const char *step_argument; /* that takes the number of the step, or NULL */
    int64_t every;
    uint64_t results; /* a bit for each that it gives, counted among the job's results */
} job_stage;

enum { JOB_MAX_RESULTS = 64, JOB_MAX_VARIABLES = 1024, JOB_MAX_STAGES = 1024 };

/* Starts from zeros. */
typedef struct job {
    cli_document document;
    cli_node root;
    kw_context *context;
    kw_type precision;
    kw_grid *grid;
    job_variable *variables; /* the results last */
    size_t variable_count, result_count;
    job_stage *stages;
    size_t stage_count;
    int64_t steps;

    const char *folder;
    unsigned formats;
    int64_t output_every; /* 0: at the end only */
    kwi_output log;
    int64_t logged_steps;
    bool has_warned_of_result;
    json_t *constants_used; /* their names, as keys */
    json_t *files;          /* the paths of the final outputs */
} job;

/* Reads the file, opens the device, and makes the fields and kernels. Nothing is built or written.
 * The job must be freed after a failure too. */
kw_status job_load(job *work, const cli_call *call, const char *path);
void job_free(job *work);

/* Runs `setup`, then builds and tunes the kernels of `step` on what that left. */
kw_status job_set_up(job *work);

/* Runs the steps and writes the outputs. Gives the seconds that the steps took. */
kw_status job_run(job *work, double *seconds);

/* ---- Its parts ---- */

/* NULL if there is none. */
job_variable *job_find(const job *work, const char *name);

static inline job_variable *job_result(const job *work, size_t index)
{
    return &work->variables[work->variable_count - work->result_count + index];
}

/* Refuses a name that is taken, or is no identifier. Earlier variables may move. */
kw_status job_add_variable(job *work, cli_node at, const char *name, job_kind kind,
                           job_variable **variable);

kw_status job_read_variables(job *work);
kw_status job_read_stages(job *work);
kw_status job_read_output(job *work);

/* Reads the `edge` of a grid or a field. */
kw_status job_read_edges(cli_node node, int axes, kw_edge *edges);

/* Finds the stage's results, and once all stages have, binds its arguments. */
kw_status job_declare_results(job *work, job_stage *stage);
kw_status job_bind(job *work, job_stage *stage);

/* Writes the fields. `step` numbers the files, or is -1 for the final state. */
kw_status job_write_fields(job *work, int64_t step);

/* results.csv. Results gather on the device, so logging a step does not wait for it. */
kw_status job_log_start(job *work);
kw_status job_log_step(job *work, int64_t step);
kw_status job_log_finish(job *work);

#endif
