/* A lattice Boltzmann case file, and a run of it. */
#ifndef CLI_LBM_CASE_H
#define CLI_LBM_CASE_H

#include <kernwise/lbm.h>

#include "base/number.h"
#include "command.h"
#include "document.h"
#include "field_files.h"

/* Starts from zeros. */
typedef struct lbm_case {
    cli_document document;
    cli_node root;
    int axes;
    kw_lbm_params params;
    kw_lbm_obstacle *obstacles; /* own their masks and triangles */
    kwi_tensor densities, velocities;

    /* What the Reynolds number and the coefficients of forces refer to; 0 where unknown. */
    double length, speed, area;

    int64_t steps;
    double steady_tolerance;                                         /* 0 for none */
    int64_t steady_every, output_every, log_every, checkpoint_every; /* 0 for never */
    unsigned formats;
    int slice_axis;
    int64_t slice_at;
    kw_box *probes;
    size_t probe_count;
} lbm_case;

kw_status lbm_case_read(lbm_case *setup, const char *path);
void lbm_case_free(lbm_case *setup);

/* ---- The parts of reading ---- */

/* Each leaves its result alone if the node is absent. */
kw_status lbm_read_real(cli_node node, double *value); /* a finite one */
kw_status lbm_read_positive(cli_node node, double *value);
kw_status lbm_read_vector(const lbm_case *setup, cli_node node, double *vector);
kw_status lbm_read_axis(cli_node node, int *axis);

/* An npy file with `components` values for each cell, as doubles. */
kw_status lbm_read_cells(const lbm_case *setup, cli_node node, int components, kwi_tensor *tensor);

extern const char *const lbm_face_names[KW_FACE_COUNT];
kw_status lbm_read_faces(lbm_case *setup);
kw_status lbm_read_obstacles(lbm_case *setup);
kw_status lbm_read_schedule(lbm_case *setup);

/* ---- Running ---- */

enum { LBM_TOTALS, LBM_FORCES, LBM_PROBES, LBM_TABLE_COUNT };

typedef struct lbm_run {
    const cli_call *call;
    lbm_case setup;
    const char *folder;
    kw_context *context;
    kw_lbm *solver;
    const kw_lbm_info *info;
    FILE *tables[LBM_TABLE_COUNT]; /* NULL for one that is not kept */
    json_t *files;                 /* the names of those that were written */
    int64_t first_step;
    double seconds; /* spent in steps and their checks, not in writing files */
    double change;  /* in 1000 steps, at the latest check for a steady state */
    bool is_steady;
} lbm_run;

kw_status lbm_run_case(const cli_call *call, const char *path);
kw_status lbm_run_steps(lbm_run *run);
kw_status lbm_generate(const cli_call *call);

/* Under mpirun, the first rank alone keeps the tables and looks at the folder. */
static inline bool lbm_is_first(const lbm_run *run)
{
    return kw_context_rank(run->context) == 0;
}

/* Appends the path of a file in the run's folder. */
kw_status lbm_path(const lbm_run *run, const char *name, kwi_text *path);

/* Opens the CSV files, and so claims the folder. Rows after the present step are those of a run
 * that was killed, and go. */
kw_status lbm_tables_open(lbm_run *run);
kw_status lbm_tables_append(lbm_run *run, const kw_lbm_totals *totals);
kw_status lbm_tables_flush(lbm_run *run, bool to_disk);

/* The force on an obstacle, and then its coefficients, which are NaN without a reference. */
kw_status lbm_measure_force(const lbm_run *run, size_t obstacle, double values[6]);

/* The user's name of an obstacle, or its number from 1. */
const char *lbm_obstacle_name(const lbm_case *setup, size_t index, kwi_label *room);

/* Writes the density and the velocity: as the final state, or as part of the series. */
kw_status lbm_write_fields(lbm_run *run, bool is_final);

#endif
