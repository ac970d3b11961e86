/* Van der Vorst's BiCGStab, preconditioned from the right and tested after each half, as in OPM. */
#include "sparse/solver.h"

/* The kernels and vectors of one half of an iteration: z = M^-1 from, and image = A z. */
typedef struct half_step {
    kw_field *from, *image;
    kw_kernel *project;
    kwm_advance advance;
} half_step;

typedef struct bicgstab {
    kw_solver base;
    half_step halves[2];
    kw_kernel *turn;
} bicgstab;

static kw_status set_up(kw_solver *solver)
{
    bicgstab *self = (bicgstab *)solver;
    kwm_resources *resources = &solver->resources;
    self->halves[0] = (half_step){solver->p, solver->v};
    self->halves[1] = (half_step){solver->r};
    KWI_TRY(kwm_resources_array(resources, "t", resources->type, kwm_unknowns(solver->matrix), NULL,
                                &self->halves[1].image));
    for (int i = 0; i < 2; i++) {
        half_step *half = &self->halves[i];
        KWI_TRY(kwm_solver_kernel(solver, "project", &half->project));
        KWI_TRY(kw_kernel_bind(half->project, "w", half->image));
        KWI_TRY(kw_kernel_bind(half->project, "onto",
                               i ? solver->r : kwm_resources_find(resources, "shadow")));
        KWI_TRY(kw_kernel_prepare(half->project));
        KWI_TRY(kwm_advance_make(solver, i, solver->z, half->image, &half->advance));
    }
    KWI_TRY(kwm_solver_kernel(solver, "turn", &self->turn));
    return kw_kernel_prepare(self->turn);
}

static kw_status enqueue_half_step(kw_solver *solver, int step)
{
    const bicgstab *self = (bicgstab *)solver;
    const half_step *half = &self->halves[step % 2];
    if (step && step % 2 == 0)
        KWI_TRY(kw_kernel_run(self->turn)); /* p = r + beta (p - omega v) */
    KWI_TRY(kwm_solver_precondition(solver, half->from, solver->z)); /* z = M^-1 p, or M^-1 r */
    KWI_TRY(kwm_solver_multiply(solver, solver->z, half->image));    /* v = A z, or t = A z */
    /* shadow . v, or r . t and t . t */
    KWI_TRY(kwm_solver_sum(solver, half->project, KWM_NAMES("along", "square")));
    /* x += alpha z, r -= alpha v; or by omega and t */
    return kwm_advance_run(solver, &half->advance);
}

static kw_status iterate(kw_solver *solver, kw_field *x, int *verdict)
{
    for (int i = 0; i < 2; i++)
        KWI_TRY(kwm_advance_aim(solver, &((bicgstab *)solver)->halves[i].advance, x));
    return kwm_await_verdict(solver, enqueue_half_step, verdict);
}

const kwm_method kwm_bicgstab = {"BiCGStab", sizeof(bicgstab), 2, set_up, iterate};
