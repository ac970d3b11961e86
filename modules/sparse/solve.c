/* A solve: it scales the residual, lets the method iterate, and checks the verdict against the true
 * residual. Only that decides on success. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "sparse/kernels/codes.h"
#include "sparse/preconditioner.h"
#include "sparse/solver.h"

/* |vector| = sqrt(square) / scale, where `scale` is a power of two. */
typedef struct norm {
    double square, scale;
} norm;

static double ratio_of(norm a, norm b)
{
    return sqrt(a.square / b.square) * (b.scale / a.scale);
}

static kw_status sum_squares(const kw_solver *solver, norm *found, double *largest)
{
    KWI_TRY(kw_kernel_set(solver->measure, "scale", found->scale));
    KWI_TRY(kw_kernel_run(solver->measure));
    KWI_TRY(kw_kernel_get(solver->measure, "square", &found->square));
    KWI_TRY(kw_kernel_get(solver->measure, "largest", largest));
    const kwm_halo *halo = solver->matrix->halo;
    return halo ? kwm_team_sum(halo->team, &found->square, 1, largest) : KW_OK;
}

/* The scale brings the largest value to about 1. A second pass is needed only if the plain squares
 * come near the ends of the type's range. */
static kw_status measure(const kw_solver *solver, kw_field *vector, norm *found)
{
    const int range = (solver->resources.type == KW_F32 ? FLT_MAX_EXP : DBL_MAX_EXP) - 2;
    double largest = 0;
    *found = (norm){.scale = 1};
    KWI_TRY(kw_kernel_bind(solver->measure, "w", vector));
    KWI_TRY(sum_squares(solver, found, &largest));
    if (largest <= 0 || isinf(largest))
        return KW_OK;
    const int exponent = (int)fmax(-range, fmin(range, ilogb(largest)));
    *found = (norm){ldexp(found->square, -2 * exponent), ldexp(1, -exponent)};
    return exponent < -range / 4 || exponent > range / 4 ? sum_squares(solver, found, &largest)
                                                         : KW_OK;
}

/* Starts the recurrence from `residual`, which is b if x is to be cleared. */
static kw_status begin(kw_solver *solver, kw_field *residual, norm size, norm of_b, bool clears)
{
    solver->scale = size.scale;
    solver->unit = ratio_of((norm){1, size.scale}, of_b);
    const double state[STATE_HISTORY] = {
        [STATE_HALF_STEPS] = solver->result.half_steps,
        [STATE_RESIDUAL] = solver->result.residual,
        [STATE_TOLERANCE] = solver->params.tolerance,
        [STATE_UNIT] = solver->unit,
        [STATE_RHO] = size.square,
    };
    KWI_TRY(
        kw_type_convert(KW_F64, state, solver->resources.type, solver->raw_state, STATE_HISTORY));
    KWI_TRY(kw_field_write_box(solver->state, 0, &(kw_box){.count = {STATE_HISTORY, 1, 1}},
                               solver->raw_state));
    KWI_TRY(kw_kernel_bind(solver->begin, "residual", residual));
    KWI_TRY(kw_kernel_set(solver->begin, "scale", size.scale));
    KWI_TRY(kw_kernel_set(solver->begin, "clears", clears));
    return kw_kernel_run(solver->begin);
}

/* Leaves b - (A + E) x in v. */
static kw_status find_residual(const kw_solver *solver, kw_field *b, kw_field *x, norm *size)
{
    kw_field *v = solver->v;
    if (solver->subtract) {
        KWI_TRY(kwm_solver_multiply(solver, x, v));
        KWI_TRY(kw_kernel_bind(solver->subtract, "b", b));
        KWI_TRY(kw_kernel_run(solver->subtract));
    } else {
        KWI_TRY(kw_matrix_residual(solver->matrix, x, b, v));
    }
    return measure(solver, v, size);
}

/* False if it is worth starting afresh from the true residual, which `before` was at the last
 * start: rounding lets the updated one drift from it, and a new shadow mends most breakdowns.
 * A cycle of GMRES ends with no verdict. */
static bool settle(kw_solver *solver, int verdict, double before)
{
    kw_solver_result *result = &solver->result;
    if (!isfinite(result->residual) || verdict == VERDICT_NOT_FINITE)
        result->outcome = KW_SOLVER_NOT_FINITE;
    else if (result->residual < solver->params.tolerance)
        result->outcome = KW_SOLVER_CONVERGED;
    else if (!kwm_steps_left(solver))
        result->outcome = KW_SOLVER_EXHAUSTED;
    else if (result->residual < (verdict == VERDICT_CONVERGED ? before / 2 : before))
        return false;
    else
        result->outcome = verdict == VERDICT_BREAKDOWN ? KW_SOLVER_BREAKDOWN : KW_SOLVER_STAGNATED;
    return true;
}

static kw_status solve(kw_solver *solver, kw_field *b, kw_field *x)
{
    kw_solver_result *result = &solver->result;
    norm of_b, size;
    KWI_TRY(measure(solver, b, &of_b));
    const bool is_zero = of_b.square == 0, is_finite = isfinite(of_b.square);
    const double start = is_zero ? 0 : is_finite ? 1 : NAN;
    *result = (kw_solver_result){.residual = start, .history = solver->history};
    size = of_b = is_zero ? (norm){1, 1} : of_b;
    bool clears = !solver->params.starts_from_x || is_zero || !is_finite;
    if (!clears) {
        KWI_TRY(find_residual(solver, b, x, &size));
        result->residual = ratio_of(size, of_b);
    }
    solver->history[0] = result->residual;
    for (;; result->restarts++, clears = false) {
        const double before = result->residual;
        int verdict = VERDICT_NONE;
        KWI_TRY(begin(solver, clears ? b : solver->v, size, of_b, clears));
        if (isfinite(before) && before >= solver->params.tolerance)
            KWI_TRY(solver->method->iterate(solver, x, &verdict));
        KWI_TRY(find_residual(solver, b, x, &size));
        result->residual = ratio_of(size, of_b);
        result->iterations =
            (result->half_steps + solver->method->steps - 1) / solver->method->steps;
        if (settle(solver, verdict, before))
            return KW_OK;
    }
}

static kw_status report(const kw_solver *solver)
{
    static const char *const causes[] = {
        [KW_SOLVER_EXHAUSTED] = "the limit of iterations was reached; raise it, or use a stronger "
                                "preconditioner",
        [KW_SOLVER_BREAKDOWN] = "a breakdown, since it would divide by zero; the matrix may be "
                                "singular, or need another preconditioner",
        [KW_SOLVER_STAGNATED] =
            "it has stagnated, since rounding or a singular matrix keeps that above the "
            "tolerance; raise the tolerance, or use f64",
        [KW_SOLVER_NOT_FINITE] = "it met NaN or infinity, in the matrix, in the right-hand side or "
                                 "by overflow",
    };
    static const char *const hints[] = {
        [KW_BICGSTAB] = "",
        [KW_CG] = ". CG needs a symmetric, definite matrix and preconditioner",
        [KW_GMRES] = ". GMRES may also need a longer restart",
    };
    const kw_solver_result *result = &solver->result;
    if (result->outcome == KW_SOLVER_CONVERGED)
        return KW_OK;
    return kwi_fail(KW_ERROR_CHECK,
                    "%s did not converge in %d iteration%s, and the true residual is %.3g: %s%s",
                    solver->method->name, result->iterations, result->iterations == 1 ? "" : "s",
                    result->residual, causes[result->outcome],
                    result->outcome == KW_SOLVER_NOT_FINITE ? "" : hints[solver->params.method]);
}

static kw_status check_and_solve(kw_solver *solver, kw_field *b, kw_field *x)
{
    KWI_TRY(kw_context_refuse_recording(solver->resources.context, "kw_solver_solve"));
    KWI_TRY(kwm_check_vector(solver->matrix, b, "b"));
    KWI_TRY(kwm_check_vector(solver->matrix, x, "x"));
    if (b == x)
        return kwi_fail(KW_ERROR_INPUT, "the solution cannot overwrite b: use another vector");
    if (solver->params.preconditioner)
        KWI_TRY(kwm_check_factored(solver->params.preconditioner));
    KWI_TRY(kw_kernel_bind(solver->begin, "x", x));
    return solve(solver, b, x);
}

kw_status kw_solver_solve(kw_solver *solver, kw_field *b, kw_field *x,
                          const kw_solver_result **result)
{
    if (result)
        *result = NULL;
    KWI_REQUIRE(solver);
    KWI_TRY(kwm_agree(solver->matrix, check_and_solve(solver, b, x)));
    if (result)
        *result = &solver->result;
    return report(solver);
}
