/* Conjugate gradients, in Notay's flexible form. */
#include "sparse/kernels/codes.h"
#include "sparse/solver.h"

typedef struct cg {
    kw_solver base;
    kw_kernel *project, *conjugate, *weigh;
    kwm_advance advance;
} cg;

static kw_status set_up(kw_solver *solver)
{
    cg *self = (cg *)solver;
    kwm_resources *resources = &solver->resources;
    kw_field *overlap = NULL;
    KWI_TRY(kwm_resources_array(resources, "overlap", resources->type, 1, NULL, &overlap));
    KWI_TRY(kwm_solver_kernel(solver, "project", &self->project));
    KWI_TRY(kw_kernel_bind(self->project, "w", solver->z));
    KWI_TRY(kw_kernel_bind(self->project, "onto", solver->v));
    KWI_TRY(kw_kernel_bind(self->project, "along", overlap));
    KWI_TRY(kw_kernel_bind(self->project, "square", NULL));
    KWI_TRY(kw_kernel_prepare(self->project));
    KWI_TRY(kwm_solver_kernel(solver, "conjugate", &self->conjugate));
    KWI_TRY(kw_kernel_set(self->conjugate, "is_first", 1));
    KWI_TRY(kw_kernel_prepare(self->conjugate));
    KWI_TRY(kwm_solver_kernel(solver, "weigh", &self->weigh));
    KWI_TRY(kw_kernel_prepare(self->weigh));
    return kwm_advance_make(solver, STEP_OF_CG, solver->p, solver->v, &self->advance);
}

static kw_status enqueue_step(kw_solver *solver, int step)
{
    const cg *self = (cg *)solver;
    KWI_TRY(kwm_solver_precondition(solver, solver->r, solver->z)); /* z = M^-1 r */
    KWI_TRY(step ? kwm_solver_sum(solver, self->project, KWM_NAMES("overlap")) : KW_OK); /* z . v */
    KWI_TRY(KWM_RUN(self->conjugate, {"is_first", .number = !step})); /* p = z + beta p */
    KWI_TRY(kwm_solver_multiply(solver, solver->p, solver->v));       /* v = A p */
    KWI_TRY(
        kwm_solver_sum(solver, self->weigh, KWM_NAMES("along", "square"))); /* p . r and p . v */
    return kwm_advance_run(solver, &self->advance); /* x += alpha p, r -= alpha v */
}

static kw_status iterate(kw_solver *solver, kw_field *x, int *verdict)
{
    KWI_TRY(kwm_advance_aim(solver, &((cg *)solver)->advance, x));
    return kwm_await_verdict(solver, enqueue_step, verdict);
}

const kwm_method kwm_cg = {"CG", sizeof(cg), 1, set_up, iterate};
