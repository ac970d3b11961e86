/* The host's side of BiCGStab. The scalars and the test live on the device, in kernels/bicgstab.kw:
 * the host enqueues half steps, looks at the verdict now and then, and checks it at the end. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "sparse/kernels/codes.h"
#include "sparse/preconditioner.h"
#include "sparse/solver.h"

enum { MOST_UNSEEN_STEPS = 16 };

/* |vector| = sqrt(square) / scale, where `scale` is a power of two. */
typedef struct norm {
    double square, scale;
} norm;

static double ratio_of(norm a, norm b)
{
    return sqrt(a.square / b.square) * (b.scale / a.scale);
}

static kw_status sum_squares(const kw_solver *solver, norm *found)
{
    KWI_TRY(kw_kernel_set(solver->measure, "scale", found->scale));
    KWI_TRY(kw_kernel_run(solver->measure));
    return kw_kernel_get(solver->measure, "square", &found->square);
}

/* The scale brings the largest value to about 1. A second pass is needed only if the plain squares
 * come near the ends of the type's range. */
static kw_status measure(const kw_solver *solver, kw_field *vector, norm *found)
{
    const int range = (solver->resources.type == KW_F32 ? FLT_MAX_EXP : DBL_MAX_EXP) - 2;
    double largest = 0;
    *found = (norm){.scale = 1};
    KWI_TRY(kw_kernel_bind(solver->measure, "w", vector));
    KWI_TRY(sum_squares(solver, found));
    KWI_TRY(kw_kernel_get(solver->measure, "largest", &largest));
    if (largest <= 0 || isinf(largest))
        return KW_OK;
    const int exponent = (int)fmax(-range, fmin(range, ilogb(largest)));
    *found = (norm){ldexp(found->square, -2 * exponent), ldexp(1, -exponent)};
    return exponent < -range / 4 || exponent > range / 4 ? sum_squares(solver, found) : KW_OK;
}

static kw_status apply_operator(const kw_solver *solver, kw_field *in, kw_field *out)
{
    const kw_solver_params *params = &solver->params;
    KWI_TRY(kw_matrix_multiply(solver->matrix, in, out));
    return params->add_extra ? params->add_extra(params->user, in, out) : KW_OK;
}

static kw_status precondition(const kw_solver *solver, kw_field *in, kw_field *out)
{
    const kw_solver_params *params = &solver->params;
    if (params->preconditioner)
        return kw_preconditioner_apply(params->preconditioner, in, out);
    if (params->precondition)
        return params->precondition(params->user, in, out);
    return kw_array_copy(out, 0, in, 0, kwm_unknowns(solver->matrix));
}

static kw_status enqueue_half_step(const kw_solver *solver, int step)
{
    const kwm_half_step *half = &solver->halves[step % 2];
    if (step && step % 2 == 0)
        KWI_TRY(kw_kernel_run(solver->turn));                /* p = r + beta (p - omega v) */
    KWI_TRY(precondition(solver, half->from, solver->z));    /* z = M^-1 p, or M^-1 r */
    KWI_TRY(apply_operator(solver, solver->z, half->image)); /* v = A z, or t = A z */
    KWI_TRY(kw_kernel_run(half->project));                   /* shadow . v, or r . t and t . t */
    KWI_TRY(kw_kernel_run(half->advance)); /* x += alpha z, r -= alpha v; or by omega and t */
    return kw_kernel_run(half->judge);
}

static kw_status read_state(const kw_solver *solver, int first, int count, double *values)
{
    KWI_TRY(
        kw_field_read_box(solver->state, 0, &(kw_box){{first}, {count, 1, 1}}, solver->raw_state));
    return kw_type_convert(solver->resources.type, solver->raw_state, KW_F64, values,
                           (size_t)count);
}

/* How many half steps to enqueue before the next look: a third of those that the rate so far would
 * still need. Looking idles a GPU for a moment, but steps past the verdict are wasted whole. */
static int steps_to_enqueue(const kw_solver *solver, int done, double start, double now)
{
    if (kw_context_device(solver->resources.context)->type == KW_DEVICE_CPU)
        return 1;
    const double needed = now < start
                              ? done * log(solver->params.tolerance / now) / log(now / start)
                              : MOST_UNSEEN_STEPS;
    return (int)fmax(1, fmin(fmin(needed / 3, done), MOST_UNSEEN_STEPS));
}

/* Starts the recurrence from `residual`, which is b if x is to be cleared. */
static kw_status begin(kw_solver *solver, kw_field *residual, norm size, norm of_b, bool clears)
{
    const double state[STATE_HISTORY] = {
        [STATE_HALF_STEPS] = solver->result.half_steps,
        [STATE_RESIDUAL] = solver->result.residual,
        [STATE_TOLERANCE] = solver->params.tolerance,
        [STATE_UNIT] = ratio_of((norm){1, size.scale}, of_b),
        [STATE_RHO] = size.square,
    };
    KWI_TRY(
        kw_type_convert(KW_F64, state, solver->resources.type, solver->raw_state, STATE_HISTORY));
    KWI_TRY(kw_field_write_box(solver->state, 0, &(kw_box){.count = {STATE_HISTORY, 1, 1}},
                               solver->raw_state));
    for (int half = 0; half < 2; half++)
        KWI_TRY(kw_kernel_set(solver->halves[half].advance, "unscale", 1 / size.scale));
    KWI_TRY(kw_kernel_bind(solver->begin, "residual", residual));
    KWI_TRY(kw_kernel_set(solver->begin, "scale", size.scale));
    KWI_TRY(kw_kernel_set(solver->begin, "clears", clears));
    return kw_kernel_run(solver->begin);
}

static kw_status iterate(kw_solver *solver, int *verdict)
{
    const int allowed = 2 * solver->params.max_iterations - solver->result.half_steps;
    double state[STATE_RESIDUAL + 1] = {VERDICT_NONE, solver->result.half_steps};
    for (int step = 0; step < allowed && state[STATE_VERDICT] == VERDICT_NONE;) {
        int batch = steps_to_enqueue(solver, step, solver->result.residual, state[STATE_RESIDUAL]);
        for (; batch > 0 && step < allowed; batch--)
            KWI_TRY(enqueue_half_step(solver, step++));
        KWI_TRY(read_state(solver, 0, KWI_COUNT(state), state));
    }
    solver->result.half_steps = (int)state[STATE_HALF_STEPS];
    *verdict = (int)state[STATE_VERDICT];
    return KW_OK;
}

/* Leaves b - (A + E) x in v. */
static kw_status find_residual(const kw_solver *solver, kw_field *b, kw_field *x, norm *size)
{
    kw_field *v = solver->halves[0].image;
    if (solver->params.add_extra) {
        KWI_TRY(apply_operator(solver, x, v));
        KWI_TRY(kw_kernel_bind(solver->subtract, "b", b));
        KWI_TRY(kw_kernel_run(solver->subtract));
    } else {
        KWI_TRY(kw_matrix_residual(solver->matrix, x, b, v));
    }
    return measure(solver, v, size);
}

/* False if it is worth starting afresh from the true residual, which `before` was at the last
 * start: rounding lets the updated one drift from it, and a new shadow mends most breakdowns. */
static bool settle(kw_solver *solver, int verdict, double before)
{
    kw_solver_result *result = &solver->result;
    if (!isfinite(result->residual) || verdict == VERDICT_NOT_FINITE)
        result->outcome = KW_SOLVER_NOT_FINITE;
    else if (result->residual < solver->params.tolerance)
        result->outcome = KW_SOLVER_CONVERGED;
    else if (result->half_steps == 2 * solver->params.max_iterations)
        result->outcome = KW_SOLVER_EXHAUSTED;
    else if (result->residual < (verdict == VERDICT_BREAKDOWN ? before : before / 2))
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
    solver->history[0] = start;
    size = of_b = is_zero ? (norm){1, 1} : of_b;
    for (;; result->restarts++) {
        const double before = result->residual;
        int verdict = VERDICT_NONE;
        KWI_TRY(begin(solver, result->restarts ? solver->halves[0].image : b, size, of_b,
                      !result->restarts));
        if (!is_zero && is_finite)
            KWI_TRY(iterate(solver, &verdict));
        KWI_TRY(find_residual(solver, b, x, &size));
        result->residual = ratio_of(size, of_b);
        if (settle(solver, verdict, before))
            return read_state(solver, STATE_HISTORY + 1, result->half_steps, solver->history + 1);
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
            "it has stagnated, since rounding keeps the true residual above the "
            "tolerance; raise that, or use f64",
        [KW_SOLVER_NOT_FINITE] = "it met NaN or infinity, in the matrix, in the right-hand side or "
                                 "by overflow",
    };
    const int iterations = (solver->result.half_steps + 1) / 2;
    if (solver->result.outcome == KW_SOLVER_CONVERGED)
        return KW_OK;
    return kwi_fail(KW_ERROR_CHECK, "BiCGStab did not converge in %d iteration%s: %s", iterations,
                    iterations == 1 ? "" : "s", causes[solver->result.outcome]);
}

kw_status kw_solver_solve(kw_solver *solver, kw_field *b, kw_field *x,
                          const kw_solver_result **result)
{
    if (result)
        *result = NULL;
    KWI_REQUIRE(solver);
    KWI_TRY(kw_context_refuse_recording(solver->resources.context, __func__));
    KWI_TRY(kwm_check_vector(solver->matrix, b, "b"));
    KWI_TRY(kwm_check_vector(solver->matrix, x, "x"));
    if (b == x)
        return kwi_fail(KW_ERROR_INPUT, "the solution cannot overwrite b: use another vector");
    if (solver->params.preconditioner)
        KWI_TRY(kwm_check_factored(solver->params.preconditioner));
    KWI_TRY(kw_kernel_bind(solver->begin, "x", x));
    for (int half = 0; half < 2; half++)
        KWI_TRY(kw_kernel_bind(solver->halves[half].advance, "x", x));
    KWI_TRY(solve(solver, b, x));
    if (result)
        *result = &solver->result;
    return report(solver);
}
