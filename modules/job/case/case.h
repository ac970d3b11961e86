/* A lattice Boltzmann case. See docs/lattice-boltzmann.md.
 *
 *     run.c        the hooks that the runner calls
 *     report.c     rates and forces
 *     output.c     the density and the velocity, as files
 *     tables.c     the CSV files
 *     read.c       the file, whose parts are read by schedule.c, faces.c, obstacles.c and values.c
 *
 * Each uses only those below it. */
#ifndef KWJ_CASE_H
#define KWJ_CASE_H

#include "base/number.h"
#include "job/output.h"
#include "lbm/watch.h"

extern const kwj_kind kwj_case_kind;

enum { KWJ_TOTALS, KWJ_FORCES, KWJ_PROBES, KWJ_TABLE_COUNT };

typedef struct kwj_case {
    kw_job *job;
    kwj_node root;
    int axes;
    kw_lbm_params params;
    kw_lbm_obstacle *obstacles; /* own their masks and triangles */
    kwi_tensor densities, velocities;

    /* What the Reynolds number and the coefficients of forces refer to; 0 where unknown. */
    double length, speed, area;

    int64_t log_every;
    int slice_axis;
    int64_t slice_at;
    kw_box *probes;
    size_t probe_count;

    kw_lbm *solver;
    kwm_lbm_watch watch;
    kw_lbm_totals totals;          /* of the present state */
    FILE *tables[KWJ_TABLE_COUNT]; /* NULL for one that is not kept */
    kw_field *fields[2];           /* the density and the velocity that the caller has asked for */
} kwj_case;

kw_status kwj_case_read(kw_job *job);

/* ---- The parts of reading ---- */

/* Each leaves its result alone if the node is absent. */
kw_status kwj_read_real(kwj_node node, double *value); /* a finite one */
kw_status kwj_read_positive(kwj_node node, double *value);
kw_status kwj_read_vector(const kwj_case *flow, kwj_node node, double *vector);
kw_status kwj_read_axis(kwj_node node, int *axis);

/* An npy file with `components` values for each cell, as doubles. */
kw_status kwj_read_cells(const kwj_case *flow, kwj_node node, int components, kwi_tensor *tensor);

extern const char *const kwj_face_names[KW_FACE_COUNT];
kw_status kwj_read_faces(kwj_case *flow);
kw_status kwj_read_obstacles(kwj_case *flow);
kw_status kwj_read_schedule(kwj_case *flow);

/* The user's name of an obstacle, or its number from 1. */
const char *kwj_obstacle_name(const kwj_case *flow, size_t index, kwi_label *room);

/* ---- What a run writes ---- */

/* Each tells the folder what the run will write. */
kw_status kwj_expect_tables(const kwj_case *flow);
kw_status kwj_expect_flow(const kwj_case *flow);

kw_status kwj_open_tables(kwj_case *flow);
kw_status kwj_append_rows(kwj_case *flow);

static inline bool kwj_has_forces(const kwj_case *flow)
{
    return flow->params.obstacle_count && flow->params.diffusivity == 0;
}

/* The force on an obstacle, and then its coefficients, which are NaN without a reference. */
kw_status kwj_measure_force(const kwj_case *flow, size_t obstacle, double values[6]);

kw_status kwj_write_flow(kw_job *job, int64_t frame);
kw_status kwj_report_case(kw_job *job, json_t *report);

#endif
