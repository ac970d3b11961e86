/* A solver's parts. solver.c sets one up, and solve.c starts and checks a method's iteration, which
 * is built of the pieces in krylov.c. */
#ifndef KWM_SPARSE_SOLVER_H
#define KWM_SPARSE_SOLVER_H

#include "sparse/matrix.h"

/* A method's own struct, of `size` bytes, starts with a kw_solver. */
typedef struct kwm_method {
    const char *name;
    size_t size;
    int steps; /* in an iteration */
    kw_status (*set_up)(kw_solver *solver);
    /* Improves x from the residual in r, and extends the history. */
    kw_status (*iterate)(kw_solver *solver, kw_field *x, int *verdict);
} kwm_method;

struct kw_solver {
    kwm_resources resources;
    const kwm_method *method;
    kw_matrix *matrix;
    kw_solver_params params; /* with the defaults filled in */
    kw_kernel *begin, *measure;
    kw_kernel *subtract; /* only with wells or an extra operator */
    kw_field *r, *p, *z, *v, *state;
    double scale; /* r is the residual times this */
    double unit;  /* 1 / |b|, on the scale of r */
    kw_solver_result result;
    double *history;
    void *raw_state; /* room for all of `state`, in its own type */
};

extern const kwm_method kwm_bicgstab, kwm_cg, kwm_gmres;

static inline int kwm_steps_left(const kw_solver *solver)
{
    return solver->method->steps * solver->params.max_iterations - solver->result.half_steps;
}

/* A kernel of kernels/krylov.kw over all unknowns. */
kw_status kwm_solver_kernel(kw_solver *solver, const char *name, kw_kernel **kernel);

/* Runs it, and adds up the ranks' values in the solver's arrays of these names. */
kw_status kwm_solver_sum(const kw_solver *solver, kw_kernel *kernel, const char *const *sums);

/* out = (A + E) in, and out = M^-1 in. */
kw_status kwm_solver_multiply(const kw_solver *solver, kw_field *in, kw_field *out);
kw_status kwm_solver_precondition(const kw_solver *solver, kw_field *in, kw_field *out);

/* The end of a step: x moves along a direction and r along its image, and the device tests r. */
typedef struct kwm_advance {
    kw_kernel *move, *judge;
} kwm_advance;

kw_status kwm_advance_make(kw_solver *solver, int kind, kw_field *direction, kw_field *image,
                           kwm_advance *advance);
kw_status kwm_advance_aim(const kw_solver *solver, const kwm_advance *advance, kw_field *x);
kw_status kwm_advance_run(const kw_solver *solver, const kwm_advance *advance);

/* Enqueues steps, counted from 0, until the device has a verdict or none are left. */
kw_status kwm_await_verdict(kw_solver *solver, kw_status (*enqueue)(kw_solver *solver, int step),
                            int *verdict);

#endif
