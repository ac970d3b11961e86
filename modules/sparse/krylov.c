/* The pieces that the methods share. The scalars and the test of BiCGStab and CG live on the
 * device, in kernels/krylov.kw: the host enqueues steps, and looks at the verdict now and then. */
#include <math.h>

#include "sparse/kernels/codes.h"
#include "sparse/solver.h"

extern const kw_source kwm_sparse_kernels_krylov;

enum { MOST_UNSEEN_STEPS = 16 };

kw_status kwm_solver_kernel(kw_solver *solver, const char *name, kw_kernel **kernel)
{
    return kwm_resources_kernel(&solver->resources, &kwm_sparse_kernels_krylov, name,
                                kwm_unknowns(solver->matrix), kernel);
}

kw_status kwm_solver_sum(const kw_solver *solver, kw_kernel *kernel, const char *const *sums)
{
    KWI_TRY(kw_kernel_run(kernel));
    if (!solver->matrix->halo)
        return KW_OK;
    double values[KWM_MOST_SUMS];
    int count = 0;
    for (; sums[count]; count++)
        KWI_TRY(
            kwm_read_doubles(kwm_resources_find(&solver->resources, sums[count]), &values[count]));
    KWI_TRY(kwm_team_sum(solver->matrix->halo->team, values, count, NULL));
    for (int i = 0; i < count; i++)
        KWI_TRY(kwm_write_doubles(kwm_resources_find(&solver->resources, sums[i]), &values[i]));
    return KW_OK;
}

kw_status kwm_solver_multiply(const kw_solver *solver, kw_field *in, kw_field *out)
{
    const kw_solver_params *params = &solver->params;
    KWI_TRY(kw_matrix_multiply(solver->matrix, in, out));
    KWI_TRY(params->wells ? kw_wells_apply(params->wells, in, out) : KW_OK);
    return params->add_extra ? params->add_extra(params->user, in, out) : KW_OK;
}

kw_status kwm_solver_precondition(const kw_solver *solver, kw_field *in, kw_field *out)
{
    const kw_solver_params *params = &solver->params;
    if (params->preconditioner)
        return kw_preconditioner_apply(params->preconditioner, in, out);
    if (params->precondition)
        return kwm_agree(solver->matrix, params->precondition(params->user, in, out));
    return kw_array_copy(out, 0, in, 0, kwm_unknowns(solver->matrix));
}

kw_status kwm_advance_make(kw_solver *solver, int kind, kw_field *direction, kw_field *image,
                           kwm_advance *advance)
{
    KWI_TRY(kwm_solver_kernel(solver, "advance", &advance->move));
    KWI_TRY(kw_kernel_bind(advance->move, "z", direction));
    KWI_TRY(kw_kernel_bind(advance->move, "w", image));
    KWI_TRY(kw_kernel_set(advance->move, "kind", kind));
    /* Until a solve brings its own x, the build takes a vector that the kernel does not use. */
    KWI_TRY(kwm_advance_aim(solver, advance, direction == solver->p ? solver->z : solver->p));
    KWI_TRY(kw_kernel_prepare(advance->move));

    KWI_TRY(kwm_resources_kernel(&solver->resources, &kwm_sparse_kernels_krylov, "judge", 1,
                                 &advance->judge));
    KWI_TRY(kw_kernel_set(advance->judge, "kind", kind));
    return kw_kernel_prepare(advance->judge);
}

kw_status kwm_advance_aim(const kw_solver *solver, const kwm_advance *advance, kw_field *x)
{
    KWI_TRY(kw_kernel_bind(advance->move, "x", x));
    return kw_kernel_set(advance->move, "unscale", 1 / solver->scale);
}

kw_status kwm_advance_run(const kw_solver *solver, const kwm_advance *advance)
{
    KWI_TRY(kwm_solver_sum(solver, advance->move, KWM_NAMES("remaining", "rho")));
    return kw_kernel_run(advance->judge);
}

static kw_status read_state(const kw_solver *solver, int first, int count, double *values)
{
    KWI_TRY(
        kw_field_read_box(solver->state, 0, &(kw_box){{first}, {count, 1, 1}}, solver->raw_state));
    return kw_type_convert(solver->resources.type, solver->raw_state, KW_F64, values,
                           (size_t)count);
}

/* How many steps to enqueue before the next look: a third of those that the rate so far would
 * still need. Looking idles a GPU for a moment, but steps past the verdict are wasted whole. */
static int steps_to_enqueue(const kw_solver *solver, int done, double start, double now)
{
    if (solver->matrix->halo || kw_context_device(solver->resources.context)->type == KW_DEVICE_CPU)
        return 1;
    const double needed = now < start
                              ? done * log(solver->params.tolerance / now) / log(now / start)
                              : MOST_UNSEEN_STEPS;
    return (int)fmax(1, fmin(fmin(needed / 3, done), MOST_UNSEEN_STEPS));
}

kw_status kwm_await_verdict(kw_solver *solver, kw_status (*enqueue)(kw_solver *solver, int step),
                            int *verdict)
{
    const int allowed = kwm_steps_left(solver);
    double state[STATE_RESIDUAL + 1] = {VERDICT_NONE, solver->result.half_steps};
    for (int step = 0; step < allowed && state[STATE_VERDICT] == VERDICT_NONE;) {
        int batch = steps_to_enqueue(solver, step, solver->result.residual, state[STATE_RESIDUAL]);
        for (; batch > 0 && step < allowed; batch--)
            KWI_TRY(enqueue(solver, step++));
        KWI_TRY(read_state(solver, 0, KWI_COUNT(state), state));
    }
    solver->result.half_steps = (int)state[STATE_HALF_STEPS];
    *verdict = (int)state[STATE_VERDICT];
    return read_state(solver, STATE_HISTORY + 1, solver->result.half_steps, solver->history + 1);
}
