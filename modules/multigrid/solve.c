/* The public calls. A solve measures the true residual, lets a method iterate, and measures again.
 * Only that decides on success. If it falls short, the solve tries what is left in turn: starting
 * afresh, probing an operator that may have changed, and algebraic coarsening. */
#include <kernwise/multigrid.h>

#include <math.h>

#include "multigrid/krylov.h"

struct kw_multigrid {
    kwm_resources resources;
    kw_multigrid_params params; /* with the defaults filled in */
    kw_field *x;
    kwm_operator *a;
    kwm_hierarchy *hierarchy; /* NULL if the next solve must probe */
    kw_kernel *subtract;
    double scale; /* a power of two that keeps the squares of b in range */
    double pace;  /* iterations a decade, in the first solve with this hierarchy; or 0 */
    kw_multigrid_result result;

    /* Of the present solve. The numbers are scaled. */
    bool is_fresh;       /* it has probed */
    double square, mean; /* of the residual */
    double of_b;         /* |b|^2 */
    double first;        /* the ratio of the two when the latest hierarchy took over */
};

static kw_status set_up(kw_multigrid *made, kw_kernel *kernel, const char *unknown, kw_field *x,
                        const kw_multigrid_params *params)
{
    KWI_CHECK_RESERVED(params, "kw_multigrid_params");
    if (!(params->tolerance >= 0 && params->tolerance < 1))
        return kwi_fail(KW_ERROR_INPUT, "the tolerance must lie between 0 and 1");
    if (params->max_iterations < 0 || (unsigned)params->coarsening > KW_COARSEN_ALGEBRAIC)
        return kwi_fail(KW_ERROR_INPUT, "there is no solver with %d iterations and coarsening %d",
                        params->max_iterations, (int)params->coarsening);
    made->params = *params;
    if (params->tolerance == 0)
        made->params.tolerance = made->resources.type == KW_F32 ? 1e-4 : 1e-8;
    made->params.max_iterations = params->max_iterations ? params->max_iterations : 200;
    made->result.is_algebraic = params->coarsening == KW_COARSEN_ALGEBRAIC;
    made->x = x;
    made->scale = 1;
    KWI_TRY(kwm_operator_create(&made->resources, kernel, unknown, x, &made->a));
    return kwm_operator_kernel(made->a, &made->resources, "subtract", &made->subtract);
}

kw_status kw_multigrid_create(kw_kernel *kernel, const char *unknown, kw_field *x,
                              const kw_multigrid_params *params, kw_multigrid **multigrid)
{
    KWI_REQUIRE(multigrid);
    *multigrid = NULL;
    KWI_REQUIRE(kernel);
    KWI_REQUIRE(unknown);
    KWI_REQUIRE(x);
    const kw_field_info *info = kw_field_describe(x);
    KWI_TRY(kw_context_refuse_recording(info->context, __func__));
    if (!info->grid || info->components != 1 || (info->type != KW_F32 && info->type != KW_F64) ||
        info->cells > KW_MAX_UNKNOWNS)
        return kwi_fail(KW_ERROR_INPUT,
                        "the unknown of a solve must be a field of f32 or f64, with "
                        "one component and at most 2^30 cells");
    kw_multigrid *made = kwm_resources_create(info->context, info->type, sizeof *made);
    const kw_status status =
        made ? set_up(made, kernel, unknown, x, params ? params : &(kw_multigrid_params){0})
             : kwi_out_of_memory();
    if (status)
        kw_multigrid_destroy(made);
    else
        *multigrid = made;
    return status;
}

void kw_multigrid_destroy(kw_multigrid *multigrid)
{
    kwm_resources_destroy(multigrid);
}

/* ---- The hierarchy ---- */

static void forget_hierarchy(kw_multigrid *self)
{
    if (self->hierarchy)
        kwm_resources_let_go(&self->resources, 1);
    self->hierarchy = NULL;
    self->pace = 0;
}

static kw_status coarsen(kw_multigrid *self, bool is_algebraic)
{
    kwm_hierarchy *made = NULL;
    forget_hierarchy(self);
    const kw_status status = is_algebraic ? kwm_coarsen_algebraically(self->a, &made)
                                          : kwm_coarsen_geometrically(self->a, &made);
    if (!status) {
        kwm_resources_hold(&self->resources, self->hierarchy = made);
        self->result.grids = made->grids;
    }
    kwm_resources_destroy(made);
    return status;
}

static kw_status probe(kw_multigrid *self)
{
    forget_hierarchy(self);
    KWI_TRY(kwm_operator_examine(self->a));
    KWI_TRY(coarsen(self, false));
    self->is_fresh = true;
    self->result.probings++;
    self->result.is_symmetric = self->a->is_symmetric;
    self->result.is_singular = self->hierarchy->is_singular;
    return self->result.is_algebraic ? coarsen(self, true) : KW_OK;
}

/* ---- The true residual ---- */

/* With `finds_b`, it also measures b, and changes the scale if b needs that. */
static kw_status measure(kw_multigrid *self, kw_field *rhs, bool finds_b)
{
    const kwm_operator *a = self->a;
    double total = 0, largest = 0;
    if (finds_b) {
        KWI_TRY(kw_field_combine(a->z, &(kw_term){1, self->x}, 1));
        KWI_TRY(kwm_operator_apply(a, a->z, a->r));
    }
    KWI_TRY(kwm_operator_apply(a, self->x, a->v));
    KWI_TRY(KWM_RUN(self->subtract, {"r", a->r}, {"rhs", rhs}, {"v", a->v},
                    {"has_image", .number = finds_b}, {"scale", .number = self->scale}));
    KWI_TRY(kw_kernel_get(self->subtract, "square", &self->square));
    KWI_TRY(kw_kernel_get(self->subtract, "total", &total));
    if (finds_b) {
        KWI_TRY(kw_kernel_get(self->subtract, "of_b", &self->of_b));
        KWI_TRY(kw_kernel_get(self->subtract, "largest", &largest));
    }
    const int range = self->resources.type == KW_F32 ? 126 : 1022;
    const double fitting = largest > 0 && isfinite(largest)
                               ? ldexp(1, -KWI_MAX(-range, KWI_MIN(range, ilogb(largest))))
                               : self->scale;
    if (fitting > 0x1p10 * self->scale || fitting < 0x1p-10 * self->scale) {
        self->scale = fitting;
        return measure(self, rhs, true);
    }
    self->mean = self->result.is_singular ? total / a->cells : 0;
    self->result.residual =
        self->square == 0 && self->of_b == 0 ? 0 : sqrt(self->square / self->of_b);
    return KW_OK;
}

/* The solution for b = 0 is 0, or the mean of x if the operator is singular. No ratio would do. */
static kw_status clear(kw_multigrid *self)
{
    const kwm_operator *a = self->a;
    double total = 0;
    KWI_TRY(kwm_operator_probe(a, (int[]){-1, -1, -1}));
    KWI_TRY(KWM_RUN(self->hierarchy->project, {"w", a->z}, {"a", self->x}, {"b", a->z}));
    KWI_TRY(kw_kernel_get(self->hierarchy->project, "along_a", &total));
    self->result.residual = 0;
    self->result.outcome = KW_SOLVER_CONVERGED;
    return kw_field_combine(self->x,
                            &(kw_term){self->result.is_singular ? total / a->cells : 0, a->z}, 1);
}

/* ---- Solving ---- */

/* Iterates for as long as that helps, and leaves an outcome. */
static kw_status converge(kw_multigrid *self, kw_field *rhs, bool may_yield)
{
    kw_multigrid_result *result = &self->result;
    const double tolerance = self->params.tolerance;
    kwm_iteration run = {0};
    KWI_TRY(measure(self, rhs, true));
    self->first = result->residual;
    if (self->of_b == 0 && isfinite(self->square) && self->square > 0) {
        /* What was singular at an earlier probing need not be so now. */
        result->outcome = KW_SOLVER_STAGNATED;
        return result->is_singular && !self->is_fresh ? KW_OK : clear(self);
    }
    for (double before = INFINITY;;) {
        /* The mean's part of |r|^2 is fixed if the operator is symmetric. Else it falls with the
         * rest, down to what has no solution. */
        const double allowed = tolerance * tolerance * self->of_b,
                     constant = self->mean * self->mean * self->a->cells,
                     goal = self->a->is_symmetric || !result->is_singular
                                ? allowed - constant
                                : fmin(allowed / 4, self->square / 100);
        const bool is_spent = result->iterations == self->params.max_iterations || run.is_slow;
        const bool has_stalled_on_constant = !self->a->is_symmetric &&
                                             !(result->residual < before / 2) &&
                                             constant > 0.99 * self->square;
        if (!isfinite(result->residual) || !isfinite(self->of_b))
            result->outcome = KW_SOLVER_NOT_FINITE;
        else if (result->residual < tolerance)
            result->outcome = KW_SOLVER_CONVERGED;
        else if ((goal <= 0 && !run.a) || (has_stalled_on_constant && !is_spent))
            result->outcome = KW_SOLVER_INCOMPATIBLE;
        else if (is_spent)
            result->outcome = KW_SOLVER_EXHAUSTED;
        else if (!(result->residual < before / 2) || goal <= 0)
            result->outcome = run.has_broken_down ? KW_SOLVER_BREAKDOWN : KW_SOLVER_STAGNATED;
        else {
            before = result->residual;
            run = (kwm_iteration){self->a,
                                  self->hierarchy,
                                  self->x,
                                  self->scale,
                                  self->mean,
                                  goal,
                                  self->params.max_iterations - result->iterations,
                                  may_yield};
            KWI_TRY(kwm_iterate(&run, result->is_singular));
            result->iterations += run.count;
            KWI_TRY(measure(self, rhs, false));
            continue;
        }
        return KW_OK;
    }
}

/* A hierarchy that needs half as many iterations again as it did at first is made anew next time.
 */
static void watch_pace(kw_multigrid *self)
{
    const double decades =
        log10(self->first / fmax(self->result.residual, self->params.tolerance / 10));
    if (!(decades > 1) || self->result.iterations < 3)
        return;
    if (self->pace == 0)
        self->pace = self->result.iterations / decades;
    else if (self->result.iterations > 1.5 * self->pace * decades + 2)
        forget_hierarchy(self);
}

static kw_status solve(kw_multigrid *self, kw_field *rhs)
{
    kw_multigrid_result *result = &self->result;
    self->is_fresh = false;
    result->iterations = 0;
    KWI_TRY(kw_kernel_set_box(self->a->kernel, NULL));
    KWI_TRY(self->hierarchy ? KW_OK : probe(self));
    for (;;) {
        const bool has_other = self->params.coarsening == KW_COARSEN_AUTO && !result->is_algebraic;
        KWI_TRY(converge(self, rhs, has_other || !self->is_fresh));
        if (result->outcome == KW_SOLVER_CONVERGED || result->outcome == KW_SOLVER_NOT_FINITE ||
            result->iterations == self->params.max_iterations)
            return KW_OK;
        if (!self->is_fresh) {
            KWI_TRY(probe(self));
        } else if (has_other && (result->outcome == KW_SOLVER_EXHAUSTED ||
                                 result->outcome == KW_SOLVER_BREAKDOWN)) {
            result->is_algebraic = true;
            KWI_TRY(coarsen(self, true));
        } else {
            return KW_OK;
        }
    }
}

static kw_status report(const kw_multigrid *self)
{
    static const char *const causes[] = {
        [KW_SOLVER_EXHAUSTED] = "the limit of iterations was reached. The operator may be "
                                "indefinite, or singular with no solution",
        [KW_SOLVER_BREAKDOWN] =
            "a breakdown. The operator may be indefinite, or singular with no solution",
        [KW_SOLVER_STAGNATED] =
            "it has stagnated, by rounding or since there is no solution. Raise "
            "the tolerance, or use f64",
        [KW_SOLVER_NOT_FINITE] = "it met NaN or infinity, in the fields or by overflow",
    };
    const kw_multigrid_result *result = &self->result;
    if (result->outcome == KW_SOLVER_INCOMPATIBLE)
        return kwi_fail(KW_ERROR_CHECK,
                        "the solve has no solution, and the true residual is %.3g: the operator is "
                        "singular, so the right-hand side must balance the flux through the edges, "
                        "but its mean is off by %.3g. Subtract that, or hold a value on an edge",
                        result->residual, self->mean / self->scale);
    return kwi_fail(
        KW_ERROR_CHECK,
        "the solve did not converge in %d iteration%s, and the true residual is %.3g: %s",
        result->iterations, result->iterations == 1 ? "" : "s", result->residual,
        causes[result->outcome]);
}

kw_status kw_multigrid_solve(kw_multigrid *multigrid, kw_field *rhs,
                             const kw_multigrid_result **result)
{
    if (result)
        *result = NULL;
    KWI_REQUIRE(multigrid);
    KWI_REQUIRE(rhs);
    KWI_TRY(kw_context_refuse_recording(multigrid->resources.context, __func__));
    const kw_field_info *info = kw_field_describe(rhs);
    if (rhs == multigrid->x || info->grid != multigrid->a->grid || info->components != 1 ||
        info->type != multigrid->resources.type)
        return kwi_fail(KW_ERROR_INPUT,
                        "the right-hand side must be another field of the unknown's "
                        "grid and type, with one component");
    KWI_TRY(kw_context_agree(multigrid->resources.context, solve(multigrid, rhs)));
    if (result)
        *result = &multigrid->result;
    if (multigrid->result.outcome == KW_SOLVER_CONVERGED) {
        watch_pace(multigrid);
        return KW_OK;
    }
    forget_hierarchy(multigrid);
    return report(multigrid);
}
