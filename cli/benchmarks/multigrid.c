/* The benchmarks of implicit solves with a cell function, in f64 to 1e-8. Each round makes a new
 * solver, so all of the set-up counts. The first round also builds and tunes, and is left out. */
#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "base/statistics.h"
#include "base/system.h"
#include "bench/bench.h"
#include "sparse/system.h"

extern const kw_source cli_benchmarks_multigrid;

enum { ROUNDS = 3 };

typedef struct problem {
    kw_grid *grid;
    kw_field *u, *source;
    kw_kernel *kernel, *fill;
} problem;

static kw_status fill(const problem *of, kw_field *field, double value)
{
    KWI_TRY(kw_kernel_bind(of->fill, "u", field));
    KWI_TRY(kw_kernel_set(of->fill, "value", value));
    KWI_TRY(kw_kernel_run(of->fill));
    return kw_context_wait(kw_field_describe(field)->context);
}

static kw_status make_problem(bench_trial *trial, const kw_grid_params *grid, const char *name,
                              problem *made)
{
    KWI_TRY(kw_grid_create(trial->context, grid, &made->grid));
    KWI_TRY(kw_field_create(made->grid, &(kw_field_params){KW_F64}, &made->u));
    KWI_TRY(kw_field_create(made->grid, &(kw_field_params){KW_F64}, &made->source));
    KWI_TRY(kw_kernel_create(trial->context, &cli_benchmarks_multigrid, name, &made->kernel));
    KWI_TRY(kw_kernel_create(trial->context, &cli_benchmarks_multigrid, "fill", &made->fill));
    kw_kernel_set_tuning(made->fill, false);
    trial->items = (double)kw_field_describe(made->u)->cells;
    return KW_OK;
}

static kw_status time_solves(bench_trial *trial, const problem *of)
{
    double whole[1 + ROUNDS], again[1 + ROUNDS];
    for (int round = 0; round <= ROUNDS; round++) {
        kw_multigrid *solver = NULL;
        const kw_multigrid_result *result = NULL;
        KWI_TRY(fill(of, of->u, 0));
        double start = kwi_now();
        KWI_TRY(kw_multigrid_create(of->kernel, "u", of->u, NULL, &solver));
        KWI_TRY(kw_multigrid_solve(solver, of->source, &result));
        whole[round] = kwi_now() - start;
        bench_note(trial, "iterations", result->iterations);
        KWI_TRY(fill(of, of->u, 0));
        start = kwi_now();
        KWI_TRY(kw_multigrid_solve(solver, of->source, &result));
        again[round] = kwi_now() - start;
        bench_note(trial, "later_iterations", result->iterations);
        kw_multigrid_destroy(solver);
    }
    trial->seconds = kwi_median(whole + 1, ROUNDS);
    bench_note(trial, "later_solve_seconds", kwi_median(again + 1, ROUNDS));
    return KW_OK;
}

/* |1 - A u| / |1|, by a plain loop. */
static double poisson_residual(const double *u, int64_t side)
{
    double square = 0;
#pragma omp parallel for reduction(+ : square)
    for (int64_t line = 0; line < side * side; line++)
        for (int64_t i = 0; i < side; i++) {
            const int64_t place[] = {i, line % side, line / side}, n = line * side + i;
            double rest = 1 - 6 * u[n];
            for (int64_t axis = 0, stride = 1; axis < 3; axis++, stride *= side)
                rest += (place[axis] ? u[n - stride] : 0) +
                        (place[axis] + 1 < side ? u[n + stride] : 0);
            square += rest * rest;
        }
    return sqrt(square / (double)(side * side * side));
}

static kw_status bench_poisson(bench_trial *trial)
{
    const int64_t side = trial->size ? trial->size : trial->is_cpu ? 128 : 512;
    problem made = {0};
    KWI_TRY(make_problem(trial, &(kw_grid_params){{side, side, side}, 1, .edge = KW_EDGE_ZERO},
                         "laplace", &made));
    KWI_TRY(fill(&made, made.source, 1));
    KWI_TRY(time_solves(trial, &made));
    KWI_FREED double *u = malloc((size_t)trial->items * sizeof *u);
    KWI_TRY(u ? kw_field_read(made.u, u) : kwi_out_of_memory());
    return bench_expect_residual(trial, poisson_residual(u, side));
}

static kw_status bind_rock(const problem *of, const spe10_rock *rock)
{
    static const char *const names[] = {"kx", "kz"}, *const weights[] = {"tx", "ty", "tz"};
    for (int i = 0; i < 2; i++) {
        kw_field *k = NULL;
        KWI_TRY(kw_field_create(of->grid, &(kw_field_params){KW_F64, .edge = KW_EDGE_MIRROR}, &k));
        KWI_TRY(kw_field_write(k, rock->permeabilities[i].values));
        KWI_TRY(kw_kernel_bind(of->kernel, names[i], k));
    }
    for (int axis = 0; axis < 3; axis++)
        KWI_TRY(kw_kernel_set(of->kernel, weights[axis], spe10_face_weights[axis]));
    return kw_field_set_edge_values(of->u, (double[KW_FACE_COUNT]){[KW_X_LOW] = 1});
}

/* The answer is checked against the assembled matrix. */
static kw_status bench_spe10(bench_trial *trial)
{
    KWI_SCOPED(spe10_free) spe10_rock rock = {0};
    KWI_TRY(spe10_read(cli_flag_value(trial->call, "data"), trial->size, &rock));
    const kw_grid_params grid = {{rock.size[0], rock.size[1], rock.size[2]},
                                 1,
                                 .edge = KW_EDGE_MIRROR,
                                 .edges = {KW_EDGE_VALUE, KW_EDGE_VALUE}};
    problem made = {0};
    KWI_TRY(make_problem(trial, &grid, "darcy", &made));
    KWI_TRY(bind_rock(&made, &rock));
    KWI_TRY(time_solves(trial, &made));
    const size_t cells = (size_t)rock.a.rows;
    KWI_FREED double *u = calloc(2 * cells, sizeof *u);
    KWI_TRY(u ? kw_field_read(made.u, u) : kwi_out_of_memory());
    serial_multiply(&rock.a, u, u + cells);
    return bench_expect_residual(trial, serial_distance(u + cells, rock.b, cells));
}

const bench_row bench_multigrid[] = {
    {"poisson", "Poisson's equation on a cube by multigrid, set-up included", bench_poisson},
    {"spe10-cells", "the same for the pressure of SPE10, as a cell function", bench_spe10,
     .needs_data = true},
    {NULL},
};
