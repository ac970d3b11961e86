/* The lattice Boltzmann solver as users get it: whole steps of a D3Q19 cavity with six walls, of
 * which one slides, around a sphere. */
#include <kernwise/lbm.h>
#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "bench/bench.h"

extern const kw_source cli_benchmarks_lbm;

enum { PERIODIC = 1 << 8, CUBE = 27, CHECKED_STEPS = 3, SAMPLES = 60 };
static const double speed = 0.02, wave_number = 0.2, lid_speed = 0.05, viscosity = 0.02;

typedef struct cavity {
    int64_t side;
    bool has_walls;
    kw_lbm *solver;
} cavity;

static void destroy_cavity(cavity *box)
{
    kw_lbm_destroy(box->solver);
}

/* ---- The textbook method, for one cell, by recursion over the steps before it ---- */

/* Direction q of the cube of 27, whose corners have no weight. */
static double direction(int q, int c[3])
{
    static const double weights[] = {1.0 / 3, 1.0 / 18, 1.0 / 36, 0};
    c[0] = q % 3 - 1, c[1] = q / 3 % 3 - 1, c[2] = q / 9 - 1;
    return weights[abs(c[0]) + abs(c[1]) + abs(c[2])];
}

static double equilibrium(int q, const double moments[4])
{
    int c[3];
    const double *u = moments + 1, weight = direction(q, c);
    const double cu = c[0] * u[0] + c[1] * u[1] + c[2] * u[2];
    return weight * moments[0] *
           (1 + 3 * cu + 4.5 * cu * cu - 1.5 * (u[0] * u[0] + u[1] * u[1] + u[2] * u[2]));
}

static bool is_solid(const cavity *box, const int64_t at[3])
{
    const double side = (double)box->side;
    double square = 0;
    bool is_outside = false;
    for (int axis = 0; axis < 3; axis++) {
        square += pow((double)at[axis] + 0.5 - side / 2, 2);
        is_outside |= at[axis] < 0 || at[axis] >= box->side;
    }
    return box->has_walls && (is_outside || square <= side * side / 64);
}

static void find_moments(const double *f, double moments[4])
{
    double sums[4] = {0};
    for (int q = 0, c[3]; q < CUBE; q++) {
        direction(q, c);
        for (int k = 0; k < 4; k++)
            sums[k] += f[q] * (k ? c[k - 1] : 1);
    }
    for (int k = 0; k < 4; k++)
        moments[k] = sums[k] / (k ? sums[0] : 1);
}

static void find_arriving(const cavity *box, const int64_t at[3], int step, double *f)
{
    const double x = wave_number * (double)at[0], y = wave_number * (double)at[1],
                 z = wave_number * (double)at[2];
    const double start[] = {1, speed * (sin(z) + cos(y)), speed * (sin(x) + cos(z)),
                            speed * (sin(y) + cos(x))};
    for (int q = 0, c[3]; q < CUBE; q++) {
        const double weight = direction(q, c);
        f[q] = equilibrium(q, start);
        if (step == 0 || weight == 0)
            continue;
        int64_t from[3] = {at[0] - c[0], at[1] - c[1], at[2] - c[2]};
        const bool bounces = is_solid(box, from);
        const bool meets_lid =
            bounces && from[1] == box->side && from[0] >= 0 && from[0] < box->side;
        for (int axis = 0; axis < 3; axis++)
            from[axis] = bounces ? at[axis] : (from[axis] + box->side) % box->side;
        double before[CUBE], moments[4];
        find_arriving(box, from, step - 1, before);
        find_moments(before, moments);
        const int sent = bounces ? CUBE - 1 - q : q;
        f[q] = before[sent] + (equilibrium(sent, moments) - before[sent]) / (0.5 + 3 * viscosity) +
               (meets_lid ? 6 * weight * c[0] * lid_speed : 0);
    }
}

/* ---- The benchmark ---- */

/* Most lie at a face or on the sphere. */
static void draw_cell(const cavity *box, kwi_random *random, int64_t at[3])
{
    const int64_t side = box->side;
    const bool is_at_sphere = kwi_random_below(random, 3) == 0;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t places[] = {0, side - 1, (int64_t)kwi_random_below(random, (uint64_t)side)};
        at[axis] = is_at_sphere
                       ? side / 2 + (int64_t)kwi_random_below(random, 1 + (uint64_t)side / 12)
                       : places[kwi_random_below(random, 3)];
    }
    for (const uint64_t axis = kwi_random_below(random, 3); is_solid(box, at);)
        at[axis]++;
}

static kw_status check_cell(const cavity *box, const int64_t at[3], double tolerance)
{
    double f[CUBE], expected[4];
    kw_lbm_totals found;
    find_arriving(box, at, CHECKED_STEPS, f);
    find_moments(f, expected);
    KWI_TRY(kw_lbm_measure(box->solver, &(kw_box){{at[0], at[1], at[2]}, {1, 1, 1}}, &found));
    for (int k = 0; k < 4; k++) {
        const double value = k ? found.velocity[k - 1] : found.mass;
        if (!(fabs(value - expected[k]) <= tolerance))
            return kwi_fail(KW_ERROR_CHECK, "the benchmark's answer is wrong: %.9g, not %.9g",
                            value, expected[k]);
    }
    return KW_OK;
}

static kw_status make_cavity(const bench_trial *trial, kw_type precision, cavity *box)
{
    const double side = (double)box->side;
    const kw_lbm_obstacle sphere = {KW_LBM_SPHERE, .centre = {side / 2, side / 2, side / 2},
                                    .radius = side / 8, .is_staircase = true};
    kw_lbm_params params = {"D3Q19",
                            {box->side, box->side, box->side},
                            viscosity,
                            .obstacles = &sphere,
                            .obstacle_count = box->has_walls,
                            .precision = precision,
                            .streaming = KW_LBM_FASTEST};
    for (int face = 0; face < KW_FACE_COUNT && box->has_walls; face++)
        params.faces[face] = (kw_lbm_face){KW_LBM_WALL, {face == KW_Y_HIGH ? lid_speed : 0}};
    kw_kernel *stir = NULL;
    KWI_TRY(kw_lbm_create(trial->context, &params, &box->solver));
    KWI_TRY(kw_lbm_create_kernel(box->solver, &cli_benchmarks_lbm, "stir", &stir));
    kw_kernel_set_tuning(stir, false);
    KWI_TRY(kw_kernel_set(stir, "speed", speed));
    KWI_TRY(kw_kernel_set(stir, "wave_number", wave_number));
    KWI_TRY(kw_lbm_run_kernel(box->solver, stir));
    kw_kernel_destroy(stir);
    return kw_lbm_prepare(box->solver);
}

static kw_status step_twice(void *solver)
{
    return kw_lbm_step(solver, 2);
}

static kw_status bench_cavity(bench_trial *trial)
{
    static const double tolerances[] = {[KW_F32] = 2e-6, [KW_F64] = 1e-13, [KW_F16] = 1e-4};
    const kw_type precision = (kw_type)(trial->variant & ~PERIODIC);
    KWI_SCOPED(destroy_cavity)
    cavity box = {trial->size     ? KWI_MAX(trial->size, 8)
                  : trial->is_cpu ? 128
                                  : 256,
                  !(trial->variant & PERIODIC)};
    KWI_TRY(make_cavity(trial, precision, &box));
    KWI_TRY(kw_lbm_step(box.solver, CHECKED_STEPS));
    kwi_random random = {1};
    for (int sample = 0; sample < SAMPLES; sample++) {
        int64_t at[3];
        draw_cell(&box, &random, at);
        KWI_TRY(check_cell(&box, at, tolerances[precision]));
    }
    trial->items = (double)kw_lbm_describe(box.solver)->cells;
    trial->bytes = trial->items * 2 * 19 * (double)kw_type_size(precision);
    KWI_TRY(kw_lbm_step(box.solver, CHECKED_STEPS % 2));
    KWI_TRY(bench_time(trial->context, step_twice, box.solver, &trial->seconds));
    trial->seconds /= 2;
    trial->is_step = true;
    bench_note(trial, "mlups", 1e-6 * trial->items / trial->seconds);
    bench_note(trial, "steps_per_pass", kw_lbm_describe(box.solver)->steps_per_pass);
    return kw_lbm_measure(box.solver, NULL, &(kw_lbm_totals){0});
}

const bench_row bench_lbm[] = {
    {"lbm-f32", "lattice Boltzmann, D3Q19 and BGK: a cavity around a sphere", bench_cavity, KW_F32},
    {"lbm-f16", "the same, stored in f16", bench_cavity, KW_F16},
    {"lbm-f64", "the same in f64", bench_cavity, KW_F64},
    {"lbm-periodic", "the same in f32, with periodic faces and no sphere", bench_cavity,
     KW_F32 | PERIODIC},
    {NULL},
};
