/* A lattice Boltzmann case. See docs/lattice-boltzmann.md.
 *
 *     run.c        the hooks that the runner calls
 *     report.c     its numbers and its rate; loads.c and statistics.c add the mean forces
 *     output.c     its fields, as files
 *     tables.c     the CSV files
 *     read.c       the file, whose parts are read by schedule.c, faces.c, obstacles.c,
 *                  placing.c, heat.c, units.c and values.c
 *
 * Each uses only those below it. */
#ifndef KWJ_CASE_H
#define KWJ_CASE_H

#include <math.h>

#include "base/number.h"
#include "job/output.h"
#include "lbm/fields.h"
#include "lbm/watch.h"

extern const kwj_kind kwj_case_kind;

enum { KWJ_TOTALS, KWJ_FORCES, KWJ_TORQUES, KWJ_PROBES, KWJ_HEAT, KWJ_TABLE_COUNT };

enum { KWJ_MOST_FIELDS = 9 };

typedef struct kwj_case {
    kw_job *job;
    kwj_node root;
    int axes;
    kw_lbm_params params;
    kw_lbm_obstacle *obstacles; /* own their masks and triangles */
    kw_lbm_heat heat;
    kwi_tensor densities, velocities, temperatures;
    double temperature_span;

    /* All else here is in lattice units. Those of the file and of the output are these. */
    bool is_si;
    kwm_units units;
    double pressures[KW_FACE_COUNT]; /* in Pa */

    /* What the Reynolds number and the coefficients of forces refer to; 0 where unknown. */
    double length, speed, area;
    int main_axis; /* along which the fastest face, or else the force, drives the flow */

    int64_t log_every;
    int64_t average_from; /* -1 for the last third of the run */
    int slice_axis;
    int64_t slice_at;
    kw_box *probes;
    size_t probe_count;

    kw_lbm *solver;
    kwm_lbm_watch watch;
    kw_lbm_totals totals;              /* of the present state */
    FILE *tables[KWJ_TABLE_COUNT];     /* NULL for one that is not kept */
    kw_field *fields[KWJ_MOST_FIELDS]; /* those that the caller has asked for */
    struct kwj_load *loads_before;     /* of each obstacle, in the step before `paired_step` */
    int64_t paired_step;               /* 0 for none */
} kwj_case;

kw_status kwj_case_read(kw_job *job);

/* What 1 in lattice units is worth, for a quantity with these powers of mass, length and time. */
static inline double kwj_unit(const kwj_case *flow, int mass, int length, int time)
{
    return pow(flow->units.density, mass) * pow(flow->units.length, 3 * mass + length) *
           pow(flow->units.time, time);
}

/* ---- The parts of reading ---- */

/* Each leaves its result alone if the node is absent. */
kw_status kwj_read_real(kwj_node node, double *value); /* a finite one */
kw_status kwj_read_positive(kwj_node node, double *value);
kw_status kwj_read_vector(const kwj_case *flow, kwj_node node, double *vector);
kw_status kwj_read_axis(kwj_node node, int *axis);
kw_status kwj_read_flag(kwj_node node, bool *flag);

/* A positive length, a place that must be given, and two places as {from, to}: each in cells. */
kw_status kwj_read_length(const kwj_case *flow, kwj_node node, double *length);
kw_status kwj_read_place(const kwj_case *flow, kwj_node node, double *place);
kw_status kwj_read_box(const kwj_case *flow, kwj_node node, double *from, double *to);

/* An npy file with `components` values for each cell, as doubles. */
kw_status kwj_read_cells(const kwj_case *flow, kwj_node node, int components, kwi_tensor *tensor);

extern const char *const kwj_face_names[KW_FACE_COUNT];
extern const char *const kwj_collision_names[KW_LBM_AUTO + 1];
kw_status kwj_read_heat(kwj_case *flow);
kw_status kwj_read_temperature(const kwj_case *flow, kwj_node map, bool *is_given,
                               double *temperature);

/* SI units, in the order of the calls. The step is guessed before the reference is read, and chosen
 * once the viscosity is known. */
kw_status kwj_read_units(kwj_case *flow);
kw_status kwj_read_size_in_metres(kwj_case *flow, kwj_node node);
kw_status kwj_guess_step(kwj_case *flow);
kw_status kwj_choose_step(kwj_case *flow);

/* A number of steps, which in SI units is given as seconds. */
kw_status kwj_read_steps(const kwj_case *flow, kwj_node node, int64_t least, int64_t *steps);

kw_status kwj_read_faces(kwj_case *flow);
kw_status kwj_place_mesh(const kwj_case *flow, kwj_node item, double *numbers, size_t count);
kw_status kwj_read_obstacles(kwj_case *flow);
kw_status kwj_read_schedule(kwj_case *flow);

/* The user's name of an obstacle, or its number from 1. */
const char *kwj_obstacle_name(const kwj_case *flow, size_t index, kwi_label *room);

/* ---- What a run writes ---- */

/* Each tells the folder what the run will write. */
kw_status kwj_expect_tables(const kwj_case *flow);
kw_status kwj_expect_flow(const kwj_case *flow);

const char *kwj_table_name(int table);
kw_status kwj_open_tables(kwj_case *flow);
kw_status kwj_append_rows(kwj_case *flow);

/* In SI units a flow has a pressure in the place of its density. */
static inline bool kwj_has_pascals(const kwj_case *flow)
{
    return flow->is_si && flow->params.diffusivity == 0;
}

static inline bool kwj_has_forces(const kwj_case *flow)
{
    return flow->params.obstacle_count && flow->params.diffusivity == 0;
}

/* The force that makes a coefficient of 1; 0 without a reference. In the units of the case. */
double kwj_reference_force(const kwj_case *flow);

/* What acts on an obstacle now. It is in the units of the case. In 2D the torque about z comes
 * first. */
typedef struct kwj_load {
    double force[3], coefficients[3], torque[3];
} kwj_load;
kw_status kwj_measure_load(const kwj_case *flow, size_t obstacle, kwj_load *load);

static inline int64_t kwj_first_averaged(const kwj_case *flow)
{
    return flow->average_from >= 0 ? flow->average_from : flow->job->step - flow->job->step / 3;
}

/* The values times `factor`, with null for what is not finite. */
json_t *kwj_json_vector(const double *values, int count, double factor);

/* Surfaces count as in kw_lbm_heat_flow. The name is NULL for one that has no temperature. The
 * values are its heat flow, in the units of the case, and its Nusselt number. */
const char *kwj_heated_name(const kwj_case *flow, size_t surface, kwi_label *room);
kw_status kwj_measure_heat(const kwj_case *flow, size_t surface, double values[2]);
kw_status kwj_report_heat(const kwj_case *flow, json_t *list);

kw_status kwj_report_obstacles(const kwj_case *flow, json_t *list);

kw_status kwj_write_flow(kw_job *job, int64_t frame);
kw_status kwj_report_case(kw_job *job, json_t *report);

#endif
