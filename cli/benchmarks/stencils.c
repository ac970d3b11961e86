/* The benchmarks of cell functions: the triad, the waves, and a later start. */
#include <math.h>

#include "base/random.h"
#include "base/statistics.h"
#include "base/system.h"
#include "base/type.h"
#include "bench/bench.h"
#include "console.h"

extern const kw_source cli_benchmarks_stencils;

enum { BENCH_F64 = 1, BENCH_WIDE = 2 };
enum { SAMPLES = 200, STARTS = 5 };
static const double k2 = 0.1, triad_factor = 0.75;

static kw_status fill_with_noise(kw_context *context, kw_field *field, int level, int seed)
{
    kw_kernel *noise = NULL;
    KWI_TRY(kw_kernel_create(context, &cli_benchmarks_stencils, "noise", &noise));
    kw_kernel_set_tuning(noise, false);
    KWI_TRY(kw_kernel_bind_level(noise, "u", field, level));
    KWI_TRY(kw_kernel_set(noise, "seed", seed));
    return kw_kernel_run(noise);
}

static kw_status read_cell(kw_field *field, int level, const int64_t cell[3], double *value)
{
    kwi_scalar found = {.bits = 0};
    KWI_TRY(
        kw_field_read_box(field, level, &(kw_box){{cell[0], cell[1], cell[2]}, {1, 1, 1}}, &found));
    *value = kwi_type_load(kw_field_describe(field)->type, &found, 0);
    return KW_OK;
}

static kw_status expect(kw_field *field, const int64_t cell[3], double expected)
{
    double found = 0;
    KWI_TRY(read_cell(field, 0, cell, &found));
    if (found != 0 &&
        fabs(found - expected) <=
            (kw_field_describe(field)->type == KW_F32 ? 1e-5 : 1e-13) * (1 + fabs(expected)))
        return KW_OK;
    return kwi_fail(KW_ERROR_CHECK, "the benchmark's answer is wrong: %.9g, not %.9g", found,
                    expected);
}

/* Many of them lie on a face. */
static void draw_cell(kwi_random *random, const int64_t size[3], int64_t cell[3])
{
    for (int axis = 0; axis < 3; axis++) {
        const uint64_t kind = kwi_random_below(random, 4);
        cell[axis] = kind == 0   ? 0
                     : kind == 1 ? size[axis] - 1
                                 : (int64_t)kwi_random_below(random, (uint64_t)size[axis]);
    }
}

static kw_status run_kernel(void *kernel)
{
    return kw_kernel_run(kernel);
}

static kw_status bench_triad(bench_trial *trial)
{
    static const char *const names[] = {"a", "b", "d"};
    kw_grid *grid = NULL;
    kw_field *fields[3];
    kw_kernel *kernel = NULL;
    KWI_TRY(kw_grid_create(
        trial->context,
        &(kw_grid_params){.size = {trial->size ? trial->size : 1 << (trial->is_cpu ? 25 : 28)}},
        &grid));
    KWI_TRY(kw_kernel_create(trial->context, &cli_benchmarks_stencils, "triad", &kernel));
    KWI_TRY(kw_kernel_set(kernel, "s", triad_factor));
    for (int i = 0; i < 3; i++) {
        KWI_TRY(kw_field_create(grid, &(kw_field_params){.type = KW_F64}, &fields[i]));
        KWI_TRY(fill_with_noise(trial->context, fields[i], 0, 1 + i));
        KWI_TRY(kw_kernel_bind(kernel, names[i], fields[i]));
    }
    KWI_TRY(bench_describe(trial, kernel));
    KWI_TRY(bench_time(trial->context, run_kernel, kernel, &trial->seconds));
    kwi_random random = {1};
    for (int sample = 0; sample < SAMPLES; sample++) {
        int64_t cell[3];
        double b = 0, d = 0;
        draw_cell(&random, kw_grid_layout(grid)->size, cell);
        KWI_TRY(read_cell(fields[1], 0, cell, &b));
        KWI_TRY(read_cell(fields[2], 0, cell, &d));
        KWI_TRY(expect(fields[0], cell, b + triad_factor * d));
    }
    return KW_OK;
}

typedef struct wave {
    const char *name;
    int radius;
    kw_grid *grid;
    kw_field *u;
    kw_kernel *kernel;
} wave;

static kw_status make_wave(const bench_trial *trial, kw_context *context, wave *made)
{
    const int64_t side = trial->size ? trial->size : trial->is_cpu ? 256 : 512;
    *made = trial->variant & BENCH_WIDE ? (wave){"wave25", 4} : (wave){"wave7", 1};
    KWI_TRY(kw_grid_create(context,
                           &(kw_grid_params){.size = {side, side, side},
                                             .ghost = made->radius,
                                             .edge = KW_EDGE_PERIODIC},
                           &made->grid));
    KWI_TRY(kw_field_create(
        made->grid,
        &(kw_field_params){.type = trial->variant & BENCH_F64 ? KW_F64 : KW_F32, .levels = 3},
        &made->u));
    KWI_TRY(kw_kernel_create(context, &cli_benchmarks_stencils, made->name, &made->kernel));
    KWI_TRY(kw_kernel_bind(made->kernel, "u", made->u));
    return kw_kernel_set(made->kernel, "k2", k2);
}

static kw_status step_wave(void *user)
{
    const wave *state = user;
    kw_field_cycle(state->u);
    return kw_kernel_run(state->kernel);
}

/* Works one cell of the last step out again, from interior cells alone. */
static kw_status check_wave(const wave *state, const int64_t cell[3])
{
    static const double weights[][5] = {{-2, 1},
                                        {-205.0 / 72, 8.0 / 5, -1.0 / 5, 8.0 / 315, -1.0 / 560}};
    const int64_t side = kw_grid_layout(state->grid)->size[0];
    double laplacian = 0, value = 0, before = 0;
    for (int axis = 0; axis < 3; axis++)
        for (int offset = -state->radius; offset <= state->radius; offset++) {
            int64_t there[3] = {cell[0], cell[1], cell[2]};
            there[axis] = (there[axis] + offset + 4 * side) % side;
            KWI_TRY(read_cell(state->u, 1, there, &value));
            laplacian += weights[state->radius > 1][offset < 0 ? -offset : offset] * value;
        }
    KWI_TRY(read_cell(state->u, 1, cell, &value));
    KWI_TRY(read_cell(state->u, 2, cell, &before));
    return expect(state->u, cell, 2 * value - before + k2 * laplacian);
}

static kw_status start_wave(bench_trial *trial, wave *state)
{
    KWI_TRY(make_wave(trial, trial->context, state));
    for (int level = 0; level < 3; level++)
        KWI_TRY(fill_with_noise(trial->context, state->u, level, 1));
    const double start = kwi_now();
    KWI_TRY(bench_describe(trial, state->kernel));
    bench_note(trial, "tuning_seconds", kwi_now() - start);
    return KW_OK;
}

/* Times whole steps, ghosts included, and checks the last. */
static kw_status time_steps(bench_trial *trial, wave *state, double *seconds)
{
    KWI_TRY(bench_time(trial->context, step_wave, state, seconds));
    kwi_random random = {1};
    for (int sample = 0; sample < SAMPLES; sample++) {
        int64_t cell[3];
        draw_cell(&random, kw_grid_layout(state->grid)->size, cell);
        KWI_TRY(check_wave(state, cell));
    }
    return KW_OK;
}

static kw_status bench_wave(bench_trial *trial)
{
    wave state;
    double whole = 0;
    KWI_TRY(start_wave(trial, &state));
    KWI_TRY(bench_time_kernel(trial->context, state.name, step_wave, &state, &trial->seconds));
    KWI_TRY(time_steps(trial, &state, &whole));
    bench_note(trial, "step_seconds", whole);
    bench_note(trial, "whole_step_share", trial->seconds / whole);
    return KW_OK;
}

/* Whole steps of a grid that exchanges nothing, and of one that sends its z faces to itself. */
static kw_status bench_exchange(bench_trial *trial)
{
    wave alone, talking;
    double plain = 0, in_turn = 0, packing = 0;
    KWI_TRY(start_wave(trial, &alone));
    KWI_TRY(kw_context_set(trial->context, "exchange_with_self", "yes"));
    KWI_TRY(start_wave(trial, &talking));
    KWI_TRY(time_steps(trial, &alone, &plain));
    KWI_TRY(time_steps(trial, &talking, &trial->seconds));
    KWI_TRY(kw_context_set(trial->context, "overlap_exchange", "no"));
    KWI_TRY(time_steps(trial, &talking, &in_turn));
    KWI_TRY(bench_time_kernel(trial->context, "(packing)", step_wave, &talking, &packing));
    const kw_counters *counters = kw_context_counters(trial->context);
    bench_note(trial, "plain_seconds", plain);
    bench_note(trial, "share_of_plain", plain / trial->seconds);
    bench_note(trial, "share_without_overlap", plain / in_turn);
    bench_note(trial, "packing_seconds", packing);
    bench_note(trial, "bytes_exchanged",
               (double)counters->bytes_exchanged / (double)counters->exchanges);
    return KW_OK;
}

/* Gives the seconds that the fields took, and those of all the rest. */
static kw_status start_once(bench_trial *trial, double *fields, double *rest, int64_t *builds)
{
    KWI_SCOPED(cli_close_context) kw_context *context = NULL;
    wave state;
    KWI_TRY(cli_open_context(trial->call, NULL, &context));
    const double start = kwi_now();
    KWI_TRY(make_wave(trial, context, &state));
    const double made = kwi_now();
    /* The host would run a step before it returned, so there it stops just short of one. */
    KWI_TRY(trial->is_cpu ? kw_kernel_prepare(state.kernel) : step_wave(&state));
    *rest = kwi_now() - made;
    *fields = made - start;
    *builds = kw_context_counters(context)->builds;
    return KW_OK;
}

static kw_status bench_startup(bench_trial *trial)
{
    double fields[STARTS], rest[STARTS];
    int64_t builds = 0;
    KWI_TRY(start_once(trial, fields, rest, &builds));
    for (int i = 0; i < STARTS; i++)
        KWI_TRY(start_once(trial, &fields[i], &rest[i], &builds));
    bench_note(trial, "builds", (double)builds);
    bench_note(trial, "fields_seconds", kwi_median(fields, STARTS));
    trial->seconds = kwi_median(fields, STARTS) + kwi_median(rest, STARTS);
    trial->items = 1;
    return KW_OK;
}

const bench_row bench_stencils[] = {
    {"triad", "a = b + s c, in f64", bench_triad},
    {"wave7-f32", "a 7-point wave with periodic edges", bench_wave, 0},
    {"wave7-f64", "the same in f64", bench_wave, BENCH_F64},
    {"wave25-f32", "a 25-point wave with periodic edges", bench_wave, BENCH_WIDE},
    {"wave25-f64", "the same in f64", bench_wave, BENCH_WIDE | BENCH_F64},
    {"startup", "a later start of wave25-f32, from an open device to the first step", bench_startup,
     BENCH_WIDE},
    {"exchange", "wave7-f32 with its z faces sent through MPI, under mpirun -n 1", bench_exchange,
     0, true},
    {NULL},
};
