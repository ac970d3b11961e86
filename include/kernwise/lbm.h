/* A lattice Boltzmann solver, in lattice units. See docs/lattice-boltzmann.md.
 *
 * The domain runs from 0 to `size` along each axis, and cell (i, j, k) has its centre at
 * (i + 0.5, j + 0.5, k + 0.5). Arrays over cells have x fastest, and components side by side.
 * No call that runs, reads or waits can be recorded in a step of the caller's: each is refused.
 * On several ranks (team.h) each gives the whole case, and results are those of the whole domain.
 */
#ifndef KERNWISE_LBM_H
#define KERNWISE_LBM_H

#include "kernel.h"

typedef struct kw_lbm kw_lbm;

/* ---- Describing a case ---- */

typedef enum kw_lbm_collision {
    KW_LBM_BGK = 0,
    KW_LBM_TRT,
    KW_LBM_CUMULANT, /* for high Reynolds numbers */
    KW_LBM_AUTO,     /* what is right at this tau and speed, as in a case file */
} kw_lbm_collision;

typedef enum kw_lbm_streaming {
    KW_LBM_AA = 0,  /* in place */
    KW_LBM_AB,      /* two arrays */
    KW_LBM_SSS,     /* in place, by shifting offsets: only for kw_lbm_generate */
    KW_LBM_FASTEST, /* AB where that lets two steps share a pass, and else AA, as in a case file */
} kw_lbm_streaming;

typedef enum kw_lbm_face_kind {
    KW_LBM_PERIODIC = 0,
    KW_LBM_WALL,   /* half-way bounce-back, sliding at `velocity` */
    KW_LBM_INLET,  /* holds `velocity`, and lets sound leave */
    KW_LBM_OUTLET, /* holds `density`, which is three times the pressure, and lets sound leave */
    /* The outermost cells collide toward the equilibrium of `velocity`, or of `density`. */
    KW_LBM_FORCED_VELOCITY,
    KW_LBM_FORCED_DENSITY,
    KW_LBM_FIXED_VALUE, /* for advection-diffusion: holds the concentration `density` */
    KW_LBM_SLIP,        /* a wall with no friction, or a plane of symmetry */
    KW_LBM_PRESSURE,    /* holds `density`, where fluid enters or leaves */
    KW_LBM_FAR_FIELD,   /* undisturbed flow at `velocity` lies beyond; sound and wakes leave */
} kw_lbm_face_kind;

typedef struct kw_lbm_face {
    kw_lbm_face_kind kind;
    double velocity[3];
    double density;    /* in a flow, 0 means 1 */
    bool is_parabolic; /* `velocity` is the peak, and falls to 0 at solids and at faces that are not
                          periodic */
    uint64_t is_rigid; /* not 0: an inlet or an outlet does not give way, and reflects sound */
    uint64_t has_temperature; /* not 0: it holds `temperature`. Otherwise it insulates. */
    double temperature;
    uint64_t reserved[5];
} kw_lbm_face;

typedef enum kw_lbm_shape {
    KW_LBM_BOX = 0,  /* `from`, `to` */
    KW_LBM_SPHERE,   /* `centre`, `radius` */
    KW_LBM_CYLINDER, /* `centre`, `radius`, `axis`, `length` */
    KW_LBM_MASK,     /* `mask` */
    KW_LBM_MESH,     /* `triangles`, `triangle_count` */
} kw_lbm_shape;

/* A solid at rest: the cells whose centres lie in it, with the wall where its surface cuts the
 * links to them. It wraps across periodic faces. Where two overlap, the first has the cell. */
typedef struct kw_lbm_obstacle {
    kw_lbm_shape shape;
    double from[3], to[3];
    double centre[3], radius;
    kw_face axis;            /* a face that it points at, by default of x; in 2D it is a disc */
    double length;           /* 0: through the whole domain */
    const uint8_t *mask;     /* a value for each cell, not zero in the solid */
    const double *triangles; /* a closed surface, nine numbers each; in 2D it is cut at z = 0.5 */
    size_t triangle_count;
    bool is_staircase;    /* the wall lies half way to each solid cell, as that of a mask does */
    bool is_inverted;     /* the fluid is inside, and the solid around it */
    bool is_clipped;      /* what lies outside the domain is dropped, however much that is */
    bool has_temperature; /* it holds `temperature`. Otherwise it insulates. */
    double temperature;
    uint64_t reserved[6];
} kw_lbm_obstacle;

/* Reads the triangles of a binary or an ASCII file of at most 4 GiB: x, y and z of each corner. The
 * caller frees them with free(). */
KW_API kw_status kw_lbm_read_stl(const char *path, double **triangles, size_t *count);

/* Heat that a flow carries along. Fluid that a face drives in has that face's temperature, or else
 * `initial`. */
typedef struct kw_lbm_heat {
    double diffusivity;
    double buoyancy[3], neutral; /* the force on a cell is buoyancy * (temperature - neutral) */
    double initial;              /* the temperature at the start... */
    const double *temperatures;  /* ...unless this gives each cell one */
    uint64_t reserved[8];
} kw_lbm_heat;

/* A `ramp` that is as long as the case needs, as in a case file. */
enum { KW_LBM_SMOOTH_START = -1 };

typedef struct kw_lbm_params {
    const char
        *lattice;    /* "D2Q9", "D3Q19", "D3Q27"; advection-diffusion runs on "D2Q5" or "D3Q7" */
    int64_t size[3]; /* cells, solid ones included */

    /* Give one. With a diffusivity the density is a concentration, which `velocity` or
     * `velocities` carries along and which starts at 0 by default. */
    double viscosity, diffusivity;
    kw_lbm_collision collision;
    double magic;       /* of TRT; 0 means 3/16, which puts walls exactly half way */
    double smagorinsky; /* the model's constant, such as 0.17; 0 for none */
    double force[3];    /* on each cell */

    kw_lbm_face faces[KW_FACE_COUNT];
    int64_t ramp; /* steps over which the faces' velocities rise smoothly from 0 */
    const kw_lbm_obstacle *obstacles;
    size_t obstacle_count;

    /* The start: uniform, unless an array gives each cell a value, or one for each axis. */
    double density; /* in a flow, 0 means 1 */
    double velocity[3];
    const double *densities, *velocities;

    kw_type precision; /* of the populations; KW_F16 computes in f32 */
    kw_lbm_streaming streaming;
    kw_order order;
    bool uses_list;          /* steps visit a list of the fluid cells, not the whole box */
    const kw_lbm_heat *heat; /* NULL for none */
    double spacing;          /* of the grid, for files; 0 means 1. The physics is in cells. */
    uint64_t reserved[6];
} kw_lbm_params;

/* The member that was refused, such as "faces", with the place in it if it is an array. */
typedef struct kw_lbm_fault {
    const char *member;
    size_t index;
} kw_lbm_fault;

/* Refuses a case that contradicts itself, with no device. `fault` may be NULL. */
KW_API kw_status kw_lbm_check(const kw_lbm_params *params, kw_lbm_fault *fault);

/* ---- Running it ---- */

/* Checks the case, and sets it up at step 0. The arrays are not needed afterwards. Waits. */
KW_API kw_status kw_lbm_create(kw_context *context, const kw_lbm_params *params, kw_lbm **lbm);
KW_API void kw_lbm_destroy(kw_lbm *lbm);

/* Made by the library, which may append members. */
typedef struct kw_lbm_info {
    int axes, directions;
    int64_t step;
    int64_t cells, fluid_cells;
    double tau;
    double speed, mach;    /* of the fastest face or starting cell */
    double bytes_per_cell; /* on the device, less ghosts and padding */
    uint64_t fingerprint;  /* differs between cases whose answers differ by more than rounding */
    kw_grid *grid;
    kw_kernel *step_kernels[2]; /* those that take turns; the second is NULL under AB */
    kw_lbm_collision collision; /* the one in use */
    int64_t ramp;               /* in steps */
    int64_t samples;            /* that the means are made of */
    kw_lbm_streaming streaming; /* the one in use */
    int steps_per_pass;         /* 1 or 2, by the setting `fuse` when the solver was made */
} kw_lbm_info;

/* Borrowed, and kept current. */
KW_API const kw_lbm_info *kw_lbm_describe(const kw_lbm *lbm);

/* Made by the library, which may append members. */
typedef struct kw_lbm_obstacle_info {
    int64_t cells;          /* the solid ones that it has */
    double from[3], to[3];  /* its bounding box */
    double frontal_area[3]; /* as seen along each axis */
    double share_outside;   /* of that box, along axes on which it does not span the domain */
    int64_t holes;          /* of a mesh, which have been closed */
} kw_lbm_obstacle_info;

/* Borrowed; NULL past the last. */
KW_API const kw_lbm_obstacle_info *kw_lbm_describe_obstacle(const kw_lbm *lbm, size_t obstacle);

/* With false, steps act as under tune=off: for a run that is too short to repay tuning. */
KW_API void kw_lbm_set_tuning(kw_lbm *lbm, bool tuning);

/* Builds and tunes the kernels of a step, which the first steps would do otherwise. Waits. */
KW_API kw_status kw_lbm_prepare(kw_lbm *lbm);

/* Enqueues recorded steps (step.h), so many in one call are faster than one in each. If it fails
 * after the flow has begun to change, steps and saves are refused until a checkpoint is loaded.
 * With curved walls and no open face, it waits every 100 steps to restore the mass. */
KW_API kw_status kw_lbm_step(kw_lbm *lbm, int64_t steps);

/* ---- Looking at it ---- */

/* Makes two fields of the present state, f64 or else f32, which the caller destroys. A solid cell
 * is at rest, with density 1, or concentration 0. `as_3d` gives a 2D velocity a third component. */
KW_API kw_status kw_lbm_fields(kw_lbm *lbm, bool as_3d, kw_field **density, kw_field **velocity);

/* The same for one field by name: "density", "velocity", "pressure" (from that of density 1),
 * "vorticity", "solid" (u8), "temperature", "mean_pressure", "mean_velocity" or "rms_velocity". */
KW_API kw_status kw_lbm_field(kw_lbm *lbm, const char *name, bool as_3d, kw_field **field);

/* Adds the present state to the means. Checkpoints keep them. */
KW_API kw_status kw_lbm_add_to_means(kw_lbm *lbm);

typedef struct kw_lbm_totals {
    int64_t fluid_cells;
    double mass, energy; /* sums of the density, and of density * speed^2 / 2 */
    double velocity[3];  /* the mean over the fluid cells */
    double greatest_speed;
    uint64_t reserved[8];
} kw_lbm_totals;

/* Sums over a box, which may be one cell, or with NULL over all. If the flow there has blown up, it
 * fails with KW_ERROR_CHECK and names the step, the place and the cures. Waits. */
KW_API kw_status kw_lbm_measure(kw_lbm *lbm, const kw_box *box, kw_lbm_totals *totals);

/* The force on an obstacle in the latest step, by momentum exchange. Pressure counts from that of
 * the outlet, or else of the start. The torque is about the middle of its bounding box. Waits. */
KW_API kw_status kw_lbm_force(kw_lbm *lbm, size_t obstacle, double force[3]);
KW_API kw_status kw_lbm_force_and_torque(kw_lbm *lbm, size_t obstacle, double force[3],
                                         double torque[3]);

/* What a surface conducts into the fluid in a step, as a sum of temperatures. The faces count from
 * 0 as in kw_face, and the obstacles from KW_FACE_COUNT on. Waits. */
KW_API kw_status kw_lbm_heat_flow(kw_lbm *lbm, size_t surface, double *flow);

/* The norm of the change of the velocity since the last call, over its norm, or the same of the
 * temperature if that is more; 1 at the first call. For that it keeps a velocity for each cell.
 * Waits. */
KW_API kw_status kw_lbm_change(kw_lbm *lbm, double *change);

/* Makes a kernel of the caller's that can use the solver's cell functions, and that acts as one of
 * its own: before each kw_lbm_run_kernel, those of these arguments that it has are supplied.
 *
 *     kw_stored *populations, int *marks, int walls, real force_x, force_y, force_z,
 *     real even_rate, odd_rate, smagorinsky
 *
 * The caller binds the others, and destroys the kernel. */
KW_API kw_status kw_lbm_create_kernel(kw_lbm *lbm, const kw_source *source, const char *name,
                                      kw_kernel **kernel);
KW_API kw_status kw_lbm_run_kernel(kw_lbm *lbm, kw_kernel *kernel);

/* ---- Checkpoints: the same file for any device, streaming, order and dispatch ---- */

/* The file is replaced whole or not at all, never by a flow that has blown up, and never if a newer
 * version wrote it. Waits. */
KW_API kw_status kw_lbm_save(kw_lbm *lbm, const char *path);

/* Takes the step and the populations. The lattice and the size must agree, and so must the
 * fingerprint unless `of_any_case`. A file that is refused changes nothing. Waits. */
KW_API kw_status kw_lbm_load(kw_lbm *lbm, const char *path, bool of_any_case);

/* ---- Stand-alone source, with boltzgen's functions ---- */

typedef struct kw_lbm_source_params {
    const char *target;  /* "cl", "cpp" or "cuda" */
    const char *lattice; /* any of the four, for flow */
    int64_t size[3];     /* with the outermost layer, which no function is called on */
    double tau;
    kw_lbm_collision collision;
    kw_type precision; /* KW_F32 or KW_F64 */
    kw_lbm_streaming streaming;
    kw_order order;
    bool is_x_fastest;            /* boltzgen's ZYX; its default has the last axis fastest */
    const char *const *functions; /* ends with NULL; NULL for all */
    bool has_cell_lists;          /* adds NAME_cells, which runs NAME over a list */
    uint64_t reserved[8];
} kw_lbm_source_params;

/* The caller frees the text with free(). */
KW_API kw_status kw_lbm_generate(const kw_lbm_source_params *params, char **text);

#endif
