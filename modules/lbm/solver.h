/* The solver's state, and what its files share.
 *
 *     watch.c, checkpoint.c     warnings and the steady state; saving and loading
 *     solver.c, steps.c         making a solver; stepping it
 *     pass.c, early.c           two steps in one pass
 *     method.c                  what is chosen where the case leaves it open
 *     measures.c, fields.c      totals and forces; fields by name, and means
 *     heat.c                    heat and buoyancy
 *     faces.c, marks.c          inlets, outlets and sliding walls; obstacles
 *     carrier.c                 the velocity that carries a concentration
 *     state.c                   values on their way in and out
 *     kernels.c, text.c         the kernels, whose text is in kernels/
 *     profile.c, poisson.c      the inflow of a pipe; Poisson's equation on the host
 *     geometry.h                solid cells and cut links
 *
 * Each uses only those below it. */
#ifndef KWM_LBM_SOLVER_H
#define KWM_LBM_SOLVER_H

#include <kernwise/native.h>

#include "base/box.h"
#include "base/text.h"
#include "lbm/domain.h"

/* The solver's kernels. Those of the faces are in the order in which they run. */
typedef enum kwm_lbm_task {
    KWM_STEP_HOME,
    KWM_STEP_AWAY,
    KWM_STEP_EARLY,
    KWM_STEP_ACROSS,
    KWM_FORCE_MOMENTS,
    KWM_OPEN_FACES,
    KWM_OPEN_EARLY, /* in its place within a pass that amends the faces of x itself */
    KWM_MOVE_WALLS,
    KWM_SLIP_FACES,
    KWM_CURVE_WALLS,
    KWM_CARRY_HEAT,
    KWM_TOP_UP,
    KWM_START,
    KWM_RESCALE,
    KWM_GATHER,
    KWM_SETTLE,
    KWM_TURN,
    KWM_EXPORT,
    KWM_TOTALS,
    KWM_PROBE,
    KWM_FAULTS,
    KWM_CHANGE,
    KWM_EXCHANGE,
    KWM_HEAT_FLOW,
    KWM_HEAT_CHANGE,
    KWM_PRESSURE,
    KWM_SOLID,
    KWM_CURL,
    KWM_PICK,
    KWM_SAMPLE,
    KWM_TASK_COUNT
} kwm_lbm_task;

/* The recorded steps: one that writes at home, one that writes away, and the two in turn. */
typedef enum kwm_lbm_recording {
    KWM_HOME,
    KWM_AWAY,
    KWM_PAIR,
    KWM_RECORDING_COUNT
} kwm_lbm_recording;

typedef struct kwm_obstacle {
    kw_lbm_obstacle_info info;
    kw_box surroundings; /* its cells and their neighbours */
    double periods[3];   /* the domain's size along each axis on which it wraps, or else 0 */
} kwm_obstacle;

struct kw_lbm {
    kw_context *context;
    const kwm_lattice *lattice;
    kw_lbm_params params; /* less its arrays, and with 1 for the size of an unused axis */
    kw_lbm_heat heat;     /* less its array; zeros for none */
    kw_lbm_info info;
    kw_type real;
    double even_rate, odd_rate;
    double mean_density; /* at the start */
    int soft_faces;      /* a bit for each inlet and outlet that lets sound leave */
    double settling;     /* the rate at which those follow the flow; 0 if there is none */
    double mass;         /* the excess that curved walls must keep; NaN until it is measured */
    int exponent;        /* populations are stored times this power of 2 */

    /* Whether each population lies in its own cell, and not in the slot of its link. */
    bool is_home;
    bool is_torn; /* a failure has left the populations half changed */
    bool is_untuned;
    kw_field *populations, *marks, *carrier, *before;
    kw_field *unused;  /* is bound where a kernel's text leaves out a field that the case lacks */
    kw_field *settled; /* see lbm_open_faces; NULL with no `settling` */
    kw_field *cuts, *places;                 /* see kernels/curves.kw */
    kw_field *warmth, *warmth_before, *held; /* see kernels/heat.kw; NULL with no heat */
    kw_field *means;                         /* see lbm_sample; NULL until it is needed */
    int64_t rows;
    uint64_t cuts_hash;
    kwm_obstacle *obstacles;
    kw_box near; /* the surroundings of them all */
    kw_kernel *kernels[KWM_TASK_COUNT];
    kw_native *pass;                     /* NULL with one step in a pass */
    kw_field *early;                     /* see kernels/sweep.kw */
    int open_ends;                       /* the faces of x that the pass amends itself */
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

/* The set of faces of one kind. */
static inline int kwm_lbm_faces_of(const kw_lbm_params *params, kw_lbm_face_kind kind)
{
    int faces = 0;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        faces |= (params->faces[face].kind == kind) << face;
    return faces;
}

/* Those that set how much fluid enters. */
static inline int kwm_lbm_feeding_faces(const kw_lbm_params *params)
{
    return kwm_lbm_faces_of(params, KW_LBM_INLET) | kwm_lbm_faces_of(params, KW_LBM_FAR_FIELD);
}

/* Those that set the density. */
static inline int kwm_lbm_holding_faces(const kw_lbm_params *params)
{
    return kwm_lbm_faces_of(params, KW_LBM_OUTLET) | kwm_lbm_faces_of(params, KW_LBM_PRESSURE) |
           kwm_lbm_faces_of(params, KW_LBM_FORCED_DENSITY) |
           kwm_lbm_faces_of(params, KW_LBM_FAR_FIELD);
}

void kwm_drop_field(kw_field **field);
#define KWM_DROPPED __attribute__((cleanup(kwm_drop_field)))

/* ---- text.c ---- */

/* Makes a kernel of `source` that can call the solver's cell functions. */
kw_status kwm_lbm_read_kernel(kw_lbm *lbm, const kw_source *source, const char *name, bool collides,
                              kw_kernel **kernel);

/* Makes `pass` from one of the solver's files. */
kw_status kwm_lbm_read_pass(kw_lbm *lbm, const char *file);

/* ---- kernels.c ---- */

/* Makes the kernel at its first use, and supplies its arguments as the solver now stands. */
kw_status kwm_lbm_kernel(kw_lbm *lbm, kwm_lbm_task task, kw_kernel **kernel);

/* Runs a kernel that needs nothing more than is supplied, or than it has been given. */
kw_status kwm_lbm_run(kw_lbm *lbm, kwm_lbm_task task);

/* Records a kernel of a step. `beat` tells the two steps of a pair apart, as 0 and 1. */
enum { KWM_SINGLE_BEAT = 2 };
kw_status kwm_lbm_record(kw_lbm *lbm, kwm_lbm_task task, bool writes_at_home, int beat);

/* A recorded step keeps its kernels as they were, so it must go when one of them changes. */
void kwm_lbm_drop_steps(kw_lbm *lbm);

/* The argument `walls`. */
int kwm_lbm_walls(const kw_lbm *lbm, bool is_home);

/* ---- state.c ---- */

/* Refuses a solver that is torn. */
kw_status kwm_lbm_check_whole(const kw_lbm *lbm);

kw_status kwm_lbm_make_field(kw_lbm *lbm, const char *name, int components, kw_field **field);

/* An array of the solver's precision. */
kw_status kwm_lbm_make_table(kw_lbm *lbm, const char *name, const double *values, size_t count,
                             kw_field **array);

/* Makes `means` if it is not there. */
kw_status kwm_lbm_make_means(kw_lbm *lbm);

/* Fills a box of a field from the host, a slab of its rows at a time. */
typedef void (*kwm_slab_filler)(const void *user, const kw_box *slab, void *values);
kw_status kwm_field_upload(kw_field *field, const kw_box *box, kwm_slab_filler fill,
                           const void *user);

kw_status kwm_lbm_start(kw_lbm *lbm, const kw_lbm_params *params);

/* Starts a concentration anew from populations on another lattice, which lie at home. */
kw_status kwm_lbm_start_from(kw_lbm *lbm, kw_field *others);

/* Moves the populations home, or to the slots of their links. */
kw_status kwm_lbm_place(kw_lbm *lbm, bool at_home);

/* ---- carrier.c, marks.c, faces.c ---- */

kw_status kwm_lbm_fill_carrier(kw_lbm *lbm, const kw_lbm_params *params, const kwm_domain *domain);

/* Fills `marks` and `cuts`. */
kw_status kwm_lbm_place_obstacles(kw_lbm *lbm, const kwm_domain *domain);

/* Makes a kernel run on the cells whose flags have any of these bits, and counts them. */
kw_status kwm_lbm_list_flagged(kw_lbm *lbm, const kwm_domain *domain, const uint8_t *flags,
                               int bits, kw_kernel *kernel, size_t *count);

/* Makes a kernel run on the fluid cells beside any of a set of faces. */
enum { KWM_EVERYWHERE = -1 };
kw_status kwm_lbm_list_cells(kw_lbm *lbm, const uint16_t *solids, int faces, kw_kernel *kernel);

kw_status kwm_lbm_set_up_faces(kw_lbm *lbm, const kwm_domain *domain);

/* Those that fluid or a concentration crosses. */
int kwm_lbm_open_faces(const kw_lbm *lbm);

/* The rows of the faces of x in the table of faces, as kernel text; and those of the two that are
 * open and need no profile. */
kw_status kwm_lbm_describe_ends(const kw_lbm *lbm, const kwm_domain *domain, kwi_text *rows,
                                int *plain);

/* Makes KWM_OPEN_EARLY, which still needs its cells. */
kw_status kwm_lbm_open_early(kw_lbm *lbm, const kwm_domain *domain, kw_kernel **kernel);

/* The density that the fluid will have, as near as can be told. */
double kwm_lbm_ambient_density(const kw_lbm *lbm);

/* Gives the faces the speed that they have at the end of these steps of a pair, from 1. */
kw_status kwm_lbm_set_ramp(kw_lbm *lbm, int64_t first, int64_t second);

/* ---- heat.c, measures.c, method.c ---- */

kw_status kwm_lbm_set_up_heat(kw_lbm *lbm, const kw_lbm_params *params, const kwm_domain *domain);

/* As kw_lbm_change, since the last call that `keeps`. Fails if the temperature has blown up. */
kw_status kwm_lbm_heat_change(kw_lbm *lbm, bool keeps, double *change);

/* The sum of what is stored of the density. Waits. */
kw_status kwm_lbm_measure_excess(kw_lbm *lbm, double *excess);

void kwm_lbm_choose_method(kw_lbm *lbm, const kw_lbm_params *params);

/* ---- early.c, pass.c ---- */

/* The faces that are more than a wall at rest. */
int kwm_lbm_amended_faces(const kw_lbm *lbm);

/* Roughly, and with those at the faces of x. */
double kwm_lbm_count_early(const kw_lbm *lbm, const kwm_domain *domain);

/* Makes the kernels that run on those cells; or `early`, with a flag for each `width` of them. */
kw_status kwm_lbm_list_early(kw_lbm *lbm, const kwm_domain *domain);
kw_status kwm_lbm_make_early_array(kw_lbm *lbm, const kwm_domain *domain, int64_t width);

/* Decides the steps in a pass, and with them the streaming where that is left open. */
kw_status kwm_lbm_choose_pass(kw_lbm *lbm, const kwm_domain *domain, bool fits_twice);
kw_status kwm_lbm_make_pass(kw_lbm *lbm, const kwm_domain *domain);

#endif
