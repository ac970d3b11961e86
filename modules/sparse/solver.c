/* Setting a solver up: its method, and the vectors and kernels that all methods need. */
#include "sparse/solver.h"

#include <math.h>

#include "sparse/kernels/codes.h"
#include "sparse/preconditioner.h"
#include "sparse/wells.h"

static const kwm_method *const methods[] = {
    [KW_BICGSTAB] = &kwm_bicgstab, [KW_CG] = &kwm_cg, [KW_GMRES] = &kwm_gmres};

/* Half steps are counted in `real`, which may be float. */
enum { MOST_ITERATIONS = 1000000 };

kw_status kw_solver_set_tolerance(kw_solver *solver, double tolerance)
{
    KWI_REQUIRE(solver);
    if (!isfinite(tolerance) || tolerance < 0)
        return kwi_fail(KW_ERROR_INPUT, "the tolerance must be a positive number");
    solver->params.tolerance = tolerance > 0 ? tolerance : 1e-2;
    return KW_OK;
}

static bool fits(const kw_matrix *matrix, const kw_matrix *other)
{
    return other->resources.context == matrix->resources.context &&
           other->resources.type == matrix->resources.type &&
           kwm_unknowns(other) == kwm_unknowns(matrix);
}

static kw_status take_params(kw_solver *solver, const kw_solver_params *given)
{
    KWI_CHECK_RESERVED(given, "kw_solver_params");
    if (given->max_iterations < 0 || given->max_iterations > MOST_ITERATIONS)
        return kwi_fail(KW_ERROR_INPUT, "max_iterations is from 1 to %d, not %d", MOST_ITERATIONS,
                        given->max_iterations);
    if (given->preconditioner && given->precondition)
        return kwi_fail(KW_ERROR_INPUT, "give a solver 'preconditioner' or 'precondition', not "
                                        "both: the callback can apply the other itself");
    if (given->preconditioner && !fits(solver->matrix, given->preconditioner->callers))
        return kwi_fail(KW_ERROR_INPUT, "the preconditioner belongs to a matrix of another size, "
                                        "type or context than the solver's");
    if (given->wells && !fits(solver->matrix, given->wells->matrix))
        return kwi_fail(KW_ERROR_INPUT, "the wells belong to a matrix of another size, type or "
                                        "context than the solver's");
    kwm_resources_hold(&solver->resources, given->preconditioner);
    kwm_resources_hold(&solver->resources, given->wells);
    solver->params = *given;
    solver->params.max_iterations = given->max_iterations ? given->max_iterations : 200;
    return kw_solver_set_tolerance(solver, given->tolerance);
}

static kw_status make_arrays(kw_solver *solver)
{
    static const char *const vectors[] = {"r", "shadow", "p", "z", "v"};
    static const char *const sums[] = {"along", "square", "remaining", "rho"};
    kwm_resources *resources = &solver->resources;
    for (size_t i = 0; i < KWI_COUNT(vectors); i++)
        KWI_TRY(kwm_resources_array(resources, vectors[i], resources->type,
                                    kwm_unknowns(solver->matrix), NULL, NULL));
    for (size_t i = 0; i < KWI_COUNT(sums); i++)
        KWI_TRY(kwm_resources_array(resources, sums[i], resources->type, 1, NULL, NULL));
    solver->z = kwm_resources_find(resources, "z");
    solver->r = kwm_resources_find(resources, "r");
    solver->p = kwm_resources_find(resources, "p");
    solver->v = kwm_resources_find(resources, "v");
    solver->scale = 1;
    const size_t length = STATE_HISTORY + 2 * (size_t)solver->params.max_iterations + 1;
    solver->history = kwm_resources_allocate(resources, length, sizeof(double));
    solver->raw_state = kwm_resources_allocate(resources, length, sizeof(double));
    if (!solver->history || !solver->raw_state)
        return kwi_out_of_memory();
    return kwm_resources_array(resources, "state", resources->type, (int64_t)length, NULL,
                               &solver->state);
}

/* The kernels that start a solve, and check it. */
static kw_status make_ends(kw_solver *solver)
{
    KWI_TRY(kwm_solver_kernel(solver, "begin", &solver->begin));
    KWI_TRY(kw_kernel_bind(solver->begin, "x", solver->z));
    KWI_TRY(kw_kernel_bind(solver->begin, "residual", solver->v));
    KWI_TRY(kw_kernel_set(solver->begin, "scale", 1));
    KWI_TRY(kw_kernel_set(solver->begin, "clears", 1));
    KWI_TRY(kw_kernel_prepare(solver->begin));

    KWI_TRY(kwm_solver_kernel(solver, "measure", &solver->measure));
    KWI_TRY(kw_kernel_bind(solver->measure, "w", solver->z));
    KWI_TRY(kw_kernel_set(solver->measure, "scale", 1));
    KWI_TRY(kw_kernel_prepare(solver->measure));
    if (!solver->params.add_extra && !solver->params.wells)
        return KW_OK;

    KWI_TRY(kwm_solver_kernel(solver, "subtract", &solver->subtract));
    KWI_TRY(kw_kernel_bind(solver->subtract, "b", solver->z));
    return kw_kernel_prepare(solver->subtract);
}

static kw_status set_up(kw_solver *solver, kw_matrix *matrix, const kw_solver_params *params)
{
    kwm_resources_hold(&solver->resources, solver->matrix = matrix);
    solver->method = methods[params->method];
    KWI_TRY(take_params(solver, params));
    KWI_TRY(make_arrays(solver));
    KWI_TRY(solver->method->set_up(solver));
    return make_ends(solver);
}

kw_status kw_solver_create(kw_matrix *matrix, const kw_solver_params *params, kw_solver **solver)
{
    KWI_REQUIRE(solver);
    *solver = NULL;
    KWI_REQUIRE(matrix);
    KWI_TRY(kw_context_refuse_recording(matrix->resources.context, __func__));
    static const kw_solver_params defaults;
    params = params ? params : &defaults;
    if ((unsigned)params->method >= KWI_COUNT(methods))
        return kwi_fail(KW_ERROR_INPUT, "there is no solver of method %d", (int)params->method);
    kw_solver *made = kwm_resources_create(matrix->resources.context, matrix->resources.type,
                                           methods[params->method]->size);
    const kw_status status =
        kwm_agree(matrix, made ? set_up(made, matrix, params) : kwi_out_of_memory());
    if (status)
        kw_solver_destroy(made);
    else
        *solver = made;
    return status;
}

void kw_solver_destroy(kw_solver *solver)
{
    kwm_resources_destroy(solver);
}
