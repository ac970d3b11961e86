/* The solver's state, and what its files share.
 *
 *     watch.c, checkpoint.c     warnings and the steady state; saving and loading
 *     solver.c, steps.c         making a solver; stepping it
 *     measures.c                totals and forces
 *     faces.c, geometry.c       inlets, outlets and sliding walls; obstacles
 *     state.c                   values on their way in and out
 *     kernels.c                 the kernels, whose text is in kernels/
 *
 * Each uses only those below it. */
#ifndef KWM_LBM_SOLVER_H
#define KWM_LBM_SOLVER_H

#include "lbm/lattice.h"

/* The solver's kernels. Those of the faces are in the order in which they run. */
typedef enum kwm_lbm_task {
    KWM_STEP_HOME,
    KWM_STEP_AWAY,
    KWM_STEP_ACROSS,
    KWM_FORCE_MOMENTS,
    KWM_OPEN_FACES,
    KWM_MOVE_WALLS,
    KWM_START,
    KWM_TURN,
    KWM_EXPORT,
    KWM_TOTALS,
    KWM_PROBE,
    KWM_FAULTS,
    KWM_CHANGE,
    KWM_EXCHANGE,
    KWM_TASK_COUNT
} kwm_lbm_task;

/* The recorded steps: one that writes at home, one that writes away, and the two in turn. */
typedef enum kwm_lbm_recording {
    KWM_HOME,
    KWM_AWAY,
    KWM_PAIR,
    KWM_RECORDING_COUNT
} kwm_lbm_recording;

struct kw_lbm {
    kw_context *context;
    const kwm_lattice *lattice;
    kw_lbm_params params; /* less its arrays, and with 1 for the size of an unused axis */
    kw_lbm_info info;
    kw_type real;
    double even_rate, odd_rate;
    double mean_density; /* at the start */

    /* Whether each population lies in its own cell, and not in the slot of its link. */
    bool is_home;
    bool is_torn; /* a failure has left the populations half changed */
    bool is_untuned;
    kw_field *populations, *marks, *carrier, *before;
    kw_box *surroundings; /* of each obstacle: its cells and their neighbours */
    kw_box near;          /* of them all */
    kw_kernel *kernels[KWM_TASK_COUNT];
    kw_step *steps[KWM_RECORDING_COUNT]; /* NULL until they are needed */
};

static inline bool kwm_lbm_is_advected(const kw_lbm_params *params)
{
    return params->diffusivity != 0;
}

/* What is stored of a density that the caller gave. */
static inline double kwm_lbm_excess(const kw_lbm_params *params, double density)
{
    return kwm_lbm_is_advected(params) || density == 0 ? density : density - 1;
}

static inline int64_t kwm_box_cells(const kw_box *box)
{
    return box->count[0] * box->count[1] * box->count[2];
}

void kwm_drop_field(kw_field **field);
#define KWM_DROPPED __attribute__((cleanup(kwm_drop_field)))

/* ---- kernels.c ---- */

/* Makes the kernel at its first use, and supplies its arguments as the solver now stands. */
kw_status kwm_lbm_kernel(kw_lbm *lbm, kwm_lbm_task task, kw_kernel **kernel);

/* A recorded step keeps its kernels as they were, so it must go when one of them changes. */
void kwm_lbm_drop_steps(kw_lbm *lbm);

/* The argument `walls`. */
int kwm_lbm_walls(const kw_lbm *lbm, bool is_home);

/* ---- state.c ---- */

/* Refuses a solver that is torn. */
kw_status kwm_lbm_check_whole(const kw_lbm *lbm);

kw_status kwm_lbm_make_field(kw_lbm *lbm, const char *name, int components, kw_field **field);

/* Fills a box of a field from the host, a slab of its rows at a time. */
typedef void (*kwm_slab_filler)(const void *user, const kw_box *slab, void *values);
kw_status kwm_field_upload(kw_field *field, const kw_box *box, kwm_slab_filler fill,
                           const void *user);

kw_status kwm_lbm_start(kw_lbm *lbm, const kw_lbm_params *params);

/* Moves the populations home, or to the slots of their links. */
kw_status kwm_lbm_place(kw_lbm *lbm, bool at_home);

/* ---- geometry.c, faces.c ---- */

/* Fills `marks`, and gives for each cell 0 in the fluid and otherwise 1 + its obstacle; NULL if
 * there is no obstacle. The caller frees that, after a failure too. */
kw_status kwm_lbm_place_obstacles(kw_lbm *lbm, const kw_lbm_obstacle *obstacles, uint16_t **solids);

/* The fluid cells beside any of a set of faces. */
enum { KWM_EVERYWHERE = -1 };
kw_status kwm_lbm_list_cells(kw_lbm *lbm, const uint16_t *solids, int faces, kw_cells **cells);

kw_status kwm_lbm_set_up_faces(kw_lbm *lbm, const uint16_t *solids);

/* Gives the faces the speed that they have at the end of that step, counted from 1. */
kw_status kwm_lbm_set_ramp(kw_lbm *lbm, int64_t step);

/* Follows a step that wrote at home, or not. */
kw_status kwm_lbm_amend_faces(kw_lbm *lbm, bool wrote_at_home);

#endif
