/* A job that runs a kernel file with no host code. See docs/jobs.md.
 *
 *     kind.c        the hooks that the runner calls
 *     resume.c      checkpoints
 *     report.c      rates and results
 *     steps.c       `setup`, and recording and running the step
 *     until.c       ending at the step in which a condition holds
 *     finite.c      the watch for NaN
 *     log.c         results.csv
 *     entries.c     the entries of `setup`, `step` and `finish`
 *     points.c      those that inject and sample
 *     solve.c       those that solve, and a step that they cut in parts
 *     let.c         those that work out scalars
 *     bind.c        their arguments
 *     variables.c   fields and arrays
 *     grid.c        the grid
 *     edges.c       its edges, and those of fields
 *     inputs.c      npy and HDF5 files that are read
 *     named.c       constants
 *     numbers.c     numbers in the types of fields and arguments
 *
 * Each uses only those below it. */
#ifndef KWJ_KERNEL_JOB_H
#define KWJ_KERNEL_JOB_H

#include "job/output.h"

extern const kwj_kind kwj_kernels_kind;

typedef enum kwj_variable_kind { KWJ_FIELD, KWJ_ARRAY, KWJ_RESULT } kwj_variable_kind;

/* What a name can stand for, besides a constant. */
typedef struct kwj_variable {
    const char *name;
    kwj_variable_kind kind;
    kw_field *field;
    kwi_tensor shape; /* in its files; it holds no values */
    unsigned set_up;  /* a bit for each level that `setup` writes */
    bool is_stepped;  /* `step` writes it */
    bool is_finished; /* `finish` writes it */
    bool is_output;
    bool is_gather;       /* a `sample` entry has made it, with a row for each `period` steps */
    bool may_be_infinite; /* or NaN, with no fault */

    /* A result is logged in every step that `period` divides, into a ring on the device. */
    int64_t period;
    kw_field *history;

    kw_field *copy; /* from the start of a chunk, under `until` */
} kwj_variable;

/* Whether steps change it. */
static inline bool kwj_is_state(const kwj_variable *variable)
{
    return variable->is_stepped || variable->kind == KWJ_RESULT ||
           kw_field_describe(variable->field)->levels > 1;
}

typedef enum kwj_phase { KWJ_SETUP, KWJ_STEP, KWJ_FINISH } kwj_phase;

/* What only the entry `solve` has. The entry's kernel is its operator. */
typedef struct kwj_solve {
    const char *field, *unknown; /* the latter is the operator's argument */
    kw_field *rhs;
    kw_multigrid *solver;
    kw_step *before; /* the part of the step since the last solve */
    kw_multigrid_result latest;
    int64_t count;
    int most_iterations;
    double seconds;
} kwj_solve;

/* An entry of `setup`, `step` or `finish`. `until` is the last of the step's. */
typedef struct kwj_entry {
    kwj_node node;
    const char *name;
    kw_kernel *kernel;
    kw_kernel *numbering; /* runs before it, if it takes the step under another name */
    const char *counter;  /* outside the step: its argument that takes the step's number */
    kw_points *points;    /* instead of a kernel, with the array of their values */
    kw_field *values;
    const struct kwj_entry_kind *kind;
    kwj_phase phase;
    int64_t every;
    uint64_t results, reads; /* a bit for each of the job's results that it gives, or takes */
    kwj_solve solve;
} kwj_entry;

static inline void kwj_note_write(const kwj_entry *entry, kwj_variable *variable, int level)
{
    variable->set_up |= (unsigned)(entry->phase == KWJ_SETUP) << level;
    variable->is_stepped |= entry->phase == KWJ_STEP;
    variable->is_finished |= entry->phase == KWJ_FINISH;
}

enum { KWJ_MAX_RESULTS = 64, KWJ_MAX_VARIABLES = 1024, KWJ_MAX_ENTRIES = 1024 };
enum { KWJ_MAX_SOURCE_BYTES = 64 << 20 };

typedef struct kernel_job {
    kw_job *job;
    kw_type precision;
    kw_grid *grid;
    kw_grid_params grid_params;
    kw_grid *face_grids[8];  /* by a bit for each axis along which it has one cell more; or NULL */
    unsigned face_axes;      /* the bits that any field has */
    kwj_variable *variables; /* the results last */
    size_t variable_count, result_count;
    kwj_entry *entries; /* in the order of their phases */
    size_t entry_count;
    const kw_source *source; /* while the entries are read */
    kw_grid *one_cell;       /* on which scalars are worked out */

    kw_field *end; /* the count of steps after which `until` first held, or 0; NULL without one */
    bool can_go_back; /* the variables have their copies */

    kw_step *step;      /* what follows its last solve, if it has one */
    bool waits_in_step; /* for a solve */
    int steps_per_pass;
    bool is_set_up, has_finished;
    int64_t timed_first, timed_end; /* the steps that are timed launch by launch */

    kw_checkpoint *checkpoint; /* made when it is first needed */

    FILE *log;
    int64_t logged_steps;
    bool has_logged_infinity;

    kw_kernel *scan;     /* looks for what is not finite */
    kw_field *mask;      /* the cells where that is no fault, or NULL if there are none */
    int64_t finite_at;   /* the step of the latest look */
    double scan_seconds; /* that all looks took */
} kernel_job;

static inline kwj_variable *kwj_result(const kernel_job *work, size_t index)
{
    return &work->variables[work->variable_count - work->result_count + index];
}

/* ---- numbers.c ---- */

/* An absent node gives 0. */
kw_status kwj_read_number(kwj_node node, kw_type type, void *target);

/* Allocates the values, and fills them from one number for all or from a list. */
kw_status kwj_read_numbers(kwj_node node, kwi_tensor *tensor);

/* ---- named.c ---- */

kw_status kwj_read_constants(kw_job *job);

/* ---- inputs.c ---- */

/* `name` is that of the dataset, if the node names an HDF5 file and no more. */
kw_status kwj_read_tensor(kwj_node node, const char *name, kwi_tensor *tensor);
kw_status kwj_read_start(kwj_node node, const kwj_variable *variable);

/* ---- grid.c ---- */

kw_status kwj_read_grid(kernel_job *work);

/* The job's grid, with one cell more along each axis whose bit is set. */
kw_status kwj_face_grid(kernel_job *work, unsigned axes, kw_grid **grid);

/* The grid of a field with these `faces`. */
kw_status kwj_read_field_grid(kernel_job *work, kwj_node node, kw_grid **grid);

/* ---- edges.c ---- */

/* Reads the `edge` of a grid or a field. */
kw_status kwj_read_edges(kwj_node node, int axes, kw_edge *edges);

/* Gives the field that `node` describes the numbers of its own edges, or of the grid's. */
kw_status kwj_read_edge_values(const kernel_job *work, kwj_node node, kw_field *field);

/* ---- variables.c ---- */

kw_status kwj_read_variables(kernel_job *work);

/* NULL if there is none. */
kwj_variable *kwj_find(const kernel_job *work, const char *name);

/* Refuses a name that is taken, or is no identifier. Earlier variables may move. */
kw_status kwj_add_variable(kernel_job *work, kwj_node at, const char *name, kwj_variable_kind kind,
                           kwj_variable **variable);

/* Adds a result, which starts from the constant of its name. */
kw_status kwj_add_result(kernel_job *work, kwj_node at, const char *name, kw_type type,
                         kwj_variable **variable);

/* ---- bind.c, let.c, points.c, entries.c ---- */

/* Finds the entry's results, and once all entries have, binds its arguments. */
kw_status kwj_declare_results(kernel_job *work, kwj_entry *entry);
kw_status kwj_bind(kernel_job *work, kwj_entry *entry);

/* The same for `let` and `until`. */
kw_status kwj_declare_let(kernel_job *work, kwj_entry *entry);
kw_status kwj_bind_let(kernel_job *work, kwj_entry *entry);
kw_status kwj_bind_until(kernel_job *work, kwj_entry *entry);

kw_status kwj_read_sample(kernel_job *work, kwj_entry *entry);
kw_status kwj_bind_inject(kernel_job *work, kwj_entry *entry);
kw_status kwj_run_sample(const kernel_job *work, const kwj_entry *entry);
kw_status kwj_run_inject(const kernel_job *work, const kwj_entry *entry);

kw_status kwj_read_entries(kernel_job *work);

/* Runs or records an entry, and says how many launches that makes. */
kw_status kwj_run_entry(const kernel_job *work, const kwj_entry *entry);
size_t kwj_count_launches(const kwj_entry *entry);

/* ---- solve.c ---- */

kw_status kwj_bind_solve(kernel_job *work, kwj_entry *entry);
kw_status kwj_run_solve(const kernel_job *work, const kwj_entry *entry);
json_t *kwj_report_solves(const kernel_job *work);

/* As the calls of kw_step, for all parts of the job's step. */
kw_status kwj_step_prepare(const kernel_job *work, int64_t count);
kw_status kwj_step_run(const kernel_job *work, int64_t count);
kw_kernel *kwj_step_kernel(const kernel_job *work, size_t index);

/* ---- until.c ---- */

kw_status kwj_until_prepare(kernel_job *work);
/* Runs up to `stop`, or to the step in which `until` holds, and sets job->step. */
kw_status kwj_run_until(kernel_job *work, int64_t stop);

/* ---- log.c ---- */

/* Makes the rings, before the step is recorded; and records the copies into them, at its end. */
kw_status kwj_log_create(kernel_job *work);
kw_status kwj_log_record(const kernel_job *work);

kw_status kwj_log_open(kernel_job *work);

/* Lowers *stop to where the rings are full. */
void kwj_log_limit(const kernel_job *work, int64_t *stop);

/* Writes the rows of the steps that are done. */
kw_status kwj_log_write(kernel_job *work);

/* ---- finite.c ---- */

/* Notes where fields are not finite from the start. */
kw_status kwj_finite_start(kernel_job *work);

/* Fails if a field has ceased to be finite. Unless `is_needed`, it looks only when that is cheap
 * beside the steps. */
kw_status kwj_finite_check(kernel_job *work, bool is_needed);

/* ---- steps.c, report.c, resume.c ---- */

kw_status kwj_record_step(kernel_job *work);
/* Does so only once. */
kw_status kwj_run_setup(kernel_job *work);
kw_status kwj_prepare_step(kw_job *job);
kw_status kwj_plan_steps(kw_job *job, int64_t *stop);
kw_status kwj_run_steps(kw_job *job, int64_t stop);
kw_status kwj_run_finish(kernel_job *work);

/* Whether one launch is all of every step, and so needs no timing of its own. */
bool kwj_is_one_launch(const kernel_job *work);

kw_status kwj_report_kernels(kw_job *job, json_t *report);

kw_status kwj_load_state(kw_job *job, const char *path);
kw_status kwj_save_state(kw_job *job, const char *path);
kw_status kwj_end_saving(kw_job *job, bool waits);

#endif
