/* The benchmarks of whole sparse solves, in f64 to 1e-8. Each round makes a new preconditioner and
 * solves twice: first with all of its set-up, and then as a later Newton step does, with only the
 * factoring. The first round also builds, and is left out. Items are block rows. */
#include <stdlib.h>

#include "base/list.h"
#include "base/statistics.h"
#include "base/system.h"
#include "bench/bench.h"
#include "sparse/system.h"

enum { ROUNDS = 3 };

typedef struct timing {
    double first, later, factoring; /* seconds; the last is a part of `later` */
    int iterations;
} timing;

static kw_status time_round(const sparse_system *system, const kw_preconditioner_params *kind,
                            kw_solver_method method, timing *found)
{
    kw_solver_params params = {1e-8, 2000, .method = method};
    kw_solver *solver = NULL;
    const kw_solver_result *result = NULL;
    double start = kwi_now();
    KWI_TRY(kw_preconditioner_create(system->matrix, kind, &params.preconditioner));
    KWI_TRY(kw_solver_create(system->matrix, &params, &solver));
    KWI_TRY(kw_preconditioner_factor(params.preconditioner));
    KWI_TRY(kw_solver_solve(solver, system->b, system->x, &result));
    found->first = kwi_now() - start;
    start = kwi_now();
    KWI_TRY(kw_preconditioner_factor(params.preconditioner));
    found->factoring = kwi_now() - start;
    KWI_TRY(kw_solver_solve(solver, system->b, system->x, &result));
    found->later = kwi_now() - start;
    found->iterations = result->iterations;
    kw_solver_destroy(solver);
    kw_preconditioner_destroy(params.preconditioner);
    return KW_OK;
}

static kw_status time_solves(bench_trial *trial, const sparse_system *system, const double *b,
                             const kw_preconditioner_params *kind, kw_solver_method method,
                             timing *median)
{
    double seconds[3][1 + ROUNDS];
    for (int round = 0; round <= ROUNDS; round++) {
        KWI_TRY(time_round(system, kind, method, median));
        seconds[0][round] = median->first;
        seconds[1][round] = median->later;
        seconds[2][round] = median->factoring;
    }
    *median = (timing){kwi_median(seconds[0] + 1, ROUNDS), kwi_median(seconds[1] + 1, ROUNDS),
                       kwi_median(seconds[2] + 1, ROUNDS), median->iterations};
    trial->items = (double)system->a->rows;
    double residual = 0;
    KWI_FREED double *x = calloc(sparse_unknowns(system->a), sizeof *x);
    KWI_TRY(x ? sparse_system_check(system, b, x, &residual) : kwi_out_of_memory());
    return bench_expect_residual(trial, residual);
}

static kw_status bench_spe10(bench_trial *trial)
{
    KWI_SCOPED(spe10_free) spe10_rock rock = {0};
    KWI_SCOPED(sparse_system_free) sparse_system system = {0};
    timing amg = {0};
    KWI_TRY(spe10_read(cli_flag_value(trial->call, "data"), trial->size, &rock));
    KWI_TRY(sparse_system_create(trial->context, &rock.a, rock.b, KW_F64, &system));
    KWI_TRY(time_solves(trial, &system, rock.b, &(kw_preconditioner_params){KW_AMG}, KW_CG, &amg));
    trial->seconds = amg.first;
    bench_note(trial, "iterations", amg.iterations);
    bench_note(trial, "later_solve_seconds", amg.later);
    bench_note(trial, "factor_seconds", amg.factoring);
    return KW_OK;
}

static kw_status bench_cpr(bench_trial *trial)
{
    KWI_SCOPED(kwi_block_matrix_free) kwi_block_matrix a = {0};
    KWI_SCOPED(sparse_system_free) sparse_system system = {0};
    timing ilu0 = {0}, cpr = {0};
    KWI_TRY(reservoir_make(trial->size ? trial->size : trial->is_cpu ? 40 : 100, &a));
    KWI_FREED double *b = calloc(sparse_unknowns(&a), sizeof *b);
    if (!b)
        return kwi_out_of_memory();
    sparse_draw(1, b, sparse_unknowns(&a));
    KWI_TRY(sparse_system_create(trial->context, &a, b, KW_F64, &system));
    KWI_TRY(
        time_solves(trial, &system, b, &(kw_preconditioner_params){KW_ILU0}, KW_BICGSTAB, &ilu0));
    KWI_TRY(time_solves(trial, &system, b, &(kw_preconditioner_params){KW_CPR}, KW_BICGSTAB, &cpr));
    trial->seconds = cpr.later;
    bench_note(trial, "iterations", cpr.iterations);
    bench_note(trial, "factor_seconds", cpr.factoring);
    bench_note(trial, "first_solve_seconds", cpr.first);
    bench_note(trial, "ilu0_iterations", ilu0.iterations);
    bench_note(trial, "ilu0_seconds", ilu0.later);
    bench_note(trial, "ilu0_first_solve_seconds", ilu0.first);
    bench_note(trial, "times_ilu0", ilu0.later / cpr.later);
    return KW_OK;
}

const bench_row bench_solvers[] = {
    {"spe10", "the pressure of SPE10 by CG and AMG, set-up included", bench_spe10,
     .needs_data = true},
    {"cpr", "a model reservoir factored and solved with CPR, beside ILU0", bench_cpr},
    {NULL},
};
