/* A wind tunnel as a case file gives it: an inlet, an outlet, periodic sides and a sphere with a
 * curved wall. Its time includes the totals and the force that a run logs. */
#include <kernwise/lbm.h>
#include <math.h>

#include "bench/bench.h"

enum { LAMINAR, TURBULENT };
enum { CHECKED_STEPS = 20, LOG_EVERY = 100 };
static const double speed = 0.05;

typedef struct tunnel {
    kw_lbm *solver;
    int64_t steps; /* in one repetition */
} tunnel;

static void destroy_tunnel(tunnel *flow)
{
    kw_lbm_destroy(flow->solver);
}

/* The start is slanted, so that the inlet and the outlet have work from the first step. */
static kw_status make_tunnel(const bench_trial *trial, int64_t side, kw_lbm_streaming streaming,
                             tunnel *flow)
{
    const double middle = (double)side / 2, diameter = (double)side / 4;
    const bool is_turbulent = trial->variant == TURBULENT;
    const kw_lbm_obstacle sphere = {
        KW_LBM_SPHERE, .centre = {middle / 2, middle + 0.2, middle + 0.1}, .radius = diameter / 2};
    const kw_lbm_params params = {is_turbulent ? "D3Q27" : "D3Q19",
                                  {side, side, side},
                                  speed * diameter / (is_turbulent ? 1e5 : 100),
                                  .collision = KW_LBM_AUTO,
                                  .faces = {{KW_LBM_INLET, {speed}}, {KW_LBM_OUTLET}},
                                  .obstacles = &sphere,
                                  .obstacle_count = 1,
                                  .velocity = {0.9 * speed, 0.1 * speed},
                                  .streaming = streaming};
    return kw_lbm_create(trial->context, &params, &flow->solver);
}

/* The force, and the flow in a cell at the inlet and in one at the outlet. */
enum { FIGURES = 9 };
static kw_status find_figures(kw_lbm *solver, int64_t side, double *figures)
{
    KWI_TRY(kw_lbm_force(solver, 0, figures));
    for (int axis = 0; axis < 3; axis++)
        figures[axis] /= (double)(side * side);
    for (int end = 0; end < 2; end++) {
        kw_lbm_totals cell;
        KWI_TRY(kw_lbm_measure(solver, &(kw_box){{end * (side - 1)}, {1, 1, 1}}, &cell));
        double *own = figures + 3 * (size_t)(1 + end);
        own[0] = cell.mass, own[1] = cell.velocity[0], own[2] = cell.velocity[1];
    }
    return KW_OK;
}

/* Against single steps in place, which the tests hold to the textbook. */
static kw_status check_tunnel(const bench_trial *trial, int64_t side, const tunnel *flow)
{
    KWI_SCOPED(destroy_tunnel) tunnel plain = {0};
    double found[FIGURES], expected[FIGURES];
    KWI_TRY(kw_lbm_step(flow->solver, CHECKED_STEPS));
    KWI_TRY(find_figures(flow->solver, side, found));
    KWI_TRY(kw_context_set(trial->context, "fuse", "no"));
    KWI_TRY(make_tunnel(trial, side, KW_LBM_AA, &plain));
    kw_lbm_set_tuning(plain.solver, false);
    KWI_TRY(kw_lbm_step(plain.solver, CHECKED_STEPS));
    KWI_TRY(find_figures(plain.solver, side, expected));
    for (int i = 0; i < FIGURES; i++)
        if (!(fabs(found[i] - expected[i]) <= 2e-6))
            return kwi_fail(KW_ERROR_CHECK, "the benchmark's answer is wrong: %.9g, not %.9g",
                            found[i], expected[i]);
    return KW_OK;
}

static kw_status advance(void *user)
{
    const tunnel *flow = user;
    KWI_TRY(kw_lbm_step(flow->solver, flow->steps));
    if (kw_lbm_describe(flow->solver)->step % LOG_EVERY)
        return KW_OK;
    KWI_TRY(kw_lbm_measure(flow->solver, NULL, &(kw_lbm_totals){0}));
    return kw_lbm_force(flow->solver, 0, (double[3]){0});
}

/* A CPU's repetitions are short, and the median would hide the few that log. There those count for
 * nothing, and cost about a hundredth. */
static kw_status bench_tunnel(bench_trial *trial)
{
    const int64_t side = trial->size ? KWI_MAX(trial->size, 16) : trial->is_cpu ? 128 : 256;
    KWI_SCOPED(destroy_tunnel) tunnel flow = {.steps = trial->is_cpu ? 2 : LOG_EVERY / 2};
    KWI_TRY(make_tunnel(trial, side, KW_LBM_FASTEST, &flow));
    KWI_TRY(check_tunnel(trial, side, &flow));
    KWI_TRY(kw_lbm_step(flow.solver, trial->is_cpu ? 0 : LOG_EVERY - CHECKED_STEPS));
    KWI_TRY(bench_time(trial->context, advance, &flow, &trial->seconds));
    const kw_lbm_info *info = kw_lbm_describe(flow.solver);
    trial->seconds /= (double)flow.steps;
    trial->items = (double)info->cells;
    trial->bytes = trial->items * 2 * info->directions * (double)sizeof(float);
    trial->is_step = true;
    bench_note(trial, "mlups", 1e-6 * trial->items / trial->seconds);
    bench_note(trial, "steps_per_pass", info->steps_per_pass);
    return kw_lbm_measure(flow.solver, NULL, &(kw_lbm_totals){0});
}

const bench_row bench_lbm_tunnel[] = {
    {"lbm-tunnel", "D3Q19 with an inlet, an outlet, periodic sides and a curved sphere, at Re 100",
     bench_tunnel, LAMINAR},
    {"lbm-cumulant", "the same on D3Q27 at Re 1e5", bench_tunnel, TURBULENT},
    {NULL},
};
