/* kernwise solve: reads a sparse system, solves it, and reports on the solve. */
#include <stdlib.h>

#include "base/file.h"
#include "base/list.h"
#include "base/number.h"
#include "base/suggest.h"
#include "base/system.h"
#include "console.h"
#include "sparse/system.h"

enum { NO_PRECONDITIONER = -1 };

static const struct choice {
    const char *name;
    int kind;
} methods[] = {{"bicgstab", KW_BICGSTAB}, {"cg", KW_CG}, {"gmres", KW_GMRES}},
  preconditioners[] = {{"ilu0", KW_ILU0},
                       {"ilu0-colour", KW_ILU0_COLOUR},
                       {"chow-patel", KW_CHOW_PATEL},
                       {"jacobi", KW_JACOBI},
                       {"dilu", KW_DILU},
                       {"isai", KW_ISAI},
                       {"amg", KW_AMG},
                       {"cpr", KW_CPR},
                       {"none", NO_PRECONDITIONER}};

typedef struct problem {
    const cli_call *call;
    const struct choice *method, *preconditioner;
    kw_type type;
    int64_t block;
    kw_preconditioner_params preconditioning;
    kw_solver_params solving;
    kwi_block_matrix a;
    double *b, *x;
    kw_context *context;
    sparse_system system;
    kw_solver *solver;
    json_t *report;
    double lap; /* when the last timed part ended */
} problem;

static void free_problem(problem *work)
{
    kw_context_destroy(work->context);
    sparse_system_free(&work->system);
    kwi_block_matrix_free(&work->a);
    free(work->b);
    json_decref(work->report);
}

static kw_status read_precision(const cli_call *call, const char *flag, kw_type *type)
{
    const char *text = cli_flag_value(call, flag);
    if (text && (kw_type_parse(text, type) || *type > KW_F64))
        return kwi_fail(KW_ERROR_INPUT, "--%s is f32 or f64, not '%s'", flag, text);
    return KW_OK;
}

static kw_status read_choices(problem *work)
{
    const char *method = cli_flag_value(work->call, "method"),
               *preconditioner = cli_flag_value(work->call, "preconditioner");
    size_t rows[2] = {0};
    KWI_TRY(method ? KWI_CHOOSE_ROW("method", method, methods, &rows[0]) : KW_OK);
    KWI_TRY(preconditioner
                ? KWI_CHOOSE_ROW("preconditioner", preconditioner, preconditioners, &rows[1])
                : KW_OK);
    work->method = &methods[rows[0]];
    work->preconditioner = &preconditioners[rows[1]];
    work->solving.method = (kw_solver_method)work->method->kind;
    work->type = KW_F64;
    KWI_TRY(read_precision(work->call, "precision", &work->type));
    kw_type inner = work->type;
    KWI_TRY(read_precision(work->call, "preconditioner-precision", &inner));
    if (inner == KW_F64 && work->type == KW_F32)
        return kwi_fail(KW_ERROR_INPUT, "a preconditioner in f64 needs --precision f64");
    work->preconditioning.is_f32 = inner == KW_F32;
    return KW_OK;
}

static kw_status read_flags(problem *work)
{
    const cli_call *call = work->call;
    int64_t iterations = 0, sweeps = 0, restart = 0;
    KWI_TRY(read_choices(work));
    work->solving.tolerance = 1e-2;
    KWI_TRY(cli_flag_integer(call, "block", 1, KW_MAX_BLOCK, &work->block));
    KWI_TRY(cli_flag_real(call, "tolerance", 1e-300, 1, &work->solving.tolerance));
    KWI_TRY(cli_flag_integer(call, "max-iterations", 1, 1000000, &iterations));
    KWI_TRY(cli_flag_real(call, "relaxation", 1e-3, 2, &work->preconditioning.relaxation));
    KWI_TRY(cli_flag_integer(call, "sweeps", 1, 10000, &sweeps));
    KWI_TRY(cli_flag_integer(call, "restart", 1, 1000, &restart));
    work->solving.restart = (int)restart;
    work->solving.starts_from_x = cli_flag_value(call, "start") != NULL;
    work->solving.max_iterations = (int)iterations;
    work->preconditioning.sweeps = (int)sweeps;
    work->preconditioning.kind = (kw_preconditioner_kind)work->preconditioner->kind;
    return KW_OK;
}

static void note(const problem *work, const char *name, json_t *value)
{
    json_object_set_new(work->report, name, value);
}

static void note_time(problem *work, const char *name)
{
    const double now = kwi_now();
    note(work, name, json_real(now - work->lap));
    work->lap = now;
}

static kw_status read_system(problem *work)
{
    const char *rhs = cli_flag_value(work->call, "rhs");
    KWI_TRY(sparse_refuse_part(work->call->operands[0]));
    KWI_TRY(
        kwi_market_read_matrix(work->call->operands[0], (int)work->block, KW_MAX_BLOCK, &work->a));
    int64_t pressure = work->a.block > 1;
    KWI_TRY(cli_flag_integer(work->call, "pressure-index", 0, work->a.block - 1, &pressure));
    work->preconditioning.pressure_index = (int)pressure;
    const size_t unknowns = sparse_unknowns(&work->a);
    if (!(work->b = calloc(2 * unknowns, sizeof *work->b)))
        return kwi_out_of_memory();
    work->x = work->b + unknowns;
    if (rhs)
        return kwi_market_read_vector(rhs, (int64_t)unknowns, work->b);
    for (size_t i = 0; i < unknowns; i++)
        work->x[i] = 1;
    serial_multiply(&work->a, work->x, work->b);
    return KW_OK;
}

static kw_status set_up(problem *work)
{
    KWI_TRY(cli_open_context(work->call, NULL, &work->context));
    KWI_TRY(sparse_system_create(work->context, &work->a, work->b, work->type, &work->system));
    if (work->preconditioner->kind != NO_PRECONDITIONER)
        KWI_TRY(kw_preconditioner_create(work->system.matrix, &work->preconditioning,
                                         &work->solving.preconditioner));
    KWI_TRY(kw_solver_create(work->system.matrix, &work->solving, &work->solver));
    const char *start = cli_flag_value(work->call, "start");
    if (start) {
        KWI_TRY(kwi_market_read_vector(start, (int64_t)sparse_unknowns(&work->a), work->x));
        KWI_TRY(sparse_system_start(&work->system, work->x));
    }
    return kw_context_agree(work->context, KW_OK);
}

/* Until a solve says otherwise, x is zero and has not converged. */
static void describe(const problem *work)
{
    const kw_device_info *device = kw_context_device(work->context);
    json_object_update_new(
        work->report,
        json_pack("{s:b, s:i, s:n, s:s, s:o, s:I, s:i, s:i, s:s, s:s, s:f}", "converged", false,
                  "iterations", 0, "residual", "device", device->id, "device_name",
                  kwi_json_text(device->name), "rows", (json_int_t)sparse_unknowns(&work->a),
                  "block", work->a.block, "blocks", work->a.row_starts[work->a.rows], "precision",
                  kw_type_name(work->type), "preconditioner", work->preconditioner->name,
                  "tolerance", work->solving.tolerance));
    note(work, "ranks", json_integer(work->system.ranks));
    note(work, "method", json_string(work->method->name));
    if (!work->call->json)
        printf("%s: %s\n%zu rows in blocks of %d, %s, method %s, preconditioner %s\n", device->id,
               device->name, sparse_unknowns(&work->a), work->a.block, kw_type_name(work->type),
               work->method->name, work->preconditioner->name);
}

static kw_status factor(problem *work)
{
    kw_preconditioner *preconditioner = work->solving.preconditioner;
    const kw_status status = preconditioner ? kw_preconditioner_factor(preconditioner) : KW_OK;
    note_time(work, "factor_seconds");
    if (status != KW_ERROR_CHECK)
        return status;
    note(work, "outcome", json_string("not factored"));
    const int64_t failed = kw_preconditioner_describe(preconditioner)->failed_row;
    int64_t row = 0; /* in the file, from 1 */
    for (int64_t i = 0; i < work->a.rows; i++)
        row = work->system.numbers[i] == failed ? i + 1 : row;
    note(work, "block_row", json_integer(row));
    if (row && work->system.ranks > 1)
        kwi_error_format("block row %lld, counted from 1, is singular or overflows in its rank's "
                         "factors: check that row, or try fewer ranks or another preconditioner",
                         (long long)row);
    return kwi_fail(status, "%s: %s", work->call->operands[0], kw_last_error());
}

static kw_status write_history(const char *path, const kw_solver_result *result, double steps)
{
    KWI_OUTPUT(output);
    KWI_TRY(kwi_output_open(&output, path));
    fputs("iteration,residual\n", output.stream);
    for (int step = 0; step <= result->half_steps; step++)
        fprintf(output.stream, "%s,%s\n", kwi_real_label(step / steps).text,
                kwi_real_label(result->history[step]).text);
    return kwi_output_commit(&output);
}

static double seconds_of(const problem *work, const char *name)
{
    return json_real_value(json_object_get(work->report, name));
}

static void report(const problem *work, const kw_solver_result *result, kw_solver_outcome outcome,
                   double residual)
{
    static const char *const outcomes[] = {"converged", "exhausted", "breakdown", "stagnated",
                                           "not finite"};
    const int iterations = result->iterations;
    json_object_update_new(work->report,
                           json_pack("{s:b, s:s, s:i, s:i, s:i, s:o}", "converged", !outcome,
                                     "outcome", outcomes[outcome], "iterations", iterations,
                                     "half_steps", result->half_steps, "restarts", result->restarts,
                                     "residual", kwi_json_number(residual)));
    if (work->call->json)
        return;
    printf("read %.3g s, set-up %.3g s, factor %.3g s, solve %.3g s\n",
           seconds_of(work, "read_seconds"), seconds_of(work, "setup_seconds"),
           seconds_of(work, "factor_seconds"), seconds_of(work, "solve_seconds"));
    printf("%s after %d iteration%s: true residual %.3g, tolerance %.3g\n",
           outcome ? "not converged" : "converged", iterations, iterations == 1 ? "" : "s",
           residual, work->solving.tolerance);
    fflush(stdout);
}

static kw_status solve(problem *work)
{
    const char *history = cli_flag_value(work->call, "history"),
               *solution = cli_flag_value(work->call, "solution");
    const kw_solver_result *result = NULL;
    kw_status status = kw_solver_solve(work->solver, work->system.b, work->system.x, &result);
    note_time(work, "solve_seconds");
    if (!result)
        return status;
    double residual = 0;
    KWI_TRY(sparse_system_check(&work->system, work->b, work->x, &residual));
    const bool is_short = !status && !(residual < work->solving.tolerance);
    if (is_short)
        status = kwi_fail(KW_ERROR_CHECK,
                          "the solve has stagnated: rounding to %s keeps the true residual above "
                          "the tolerance; raise that%s",
                          kw_type_name(work->type), work->type == KW_F32 ? ", or use f64" : "");
    report(work, result, is_short ? KW_SOLVER_STAGNATED : result->outcome, residual);
    if (kw_context_rank(work->context) > 0)
        return status;
    KWI_TRY(history ? write_history(history, result, work->solving.method == KW_BICGSTAB ? 2 : 1)
                    : KW_OK);
    if (status || !solution)
        return status;
    return kwi_market_write_vector(solution, work->x, (int64_t)sparse_unknowns(&work->a),
                                   work->a.block);
}

static kw_status run(const cli_call *call)
{
    KWI_SCOPED(free_problem)
    problem work = {call, .report = call->json ? json_incref(call->json) : json_object(),
                    .lap = kwi_now()};
    KWI_TRY(read_flags(&work));
    KWI_TRY(read_system(&work));
    note_time(&work, "read_seconds");
    KWI_TRY(set_up(&work));
    note_time(&work, "setup_seconds");
    describe(&work);
    KWI_TRY(factor(&work));
    return solve(&work);
}

const cli_command cli_solve = {
    .name = "solve",
    .operands = "A.mtx",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Solves a sparse system from a Matrix Market file.",
    .example = "kernwise solve examples/sparse/two-phase.mtx --tolerance 1e-8 --solution x.mtx",
    .uses_device = true,
    .spans_ranks = true,
    .flags =
        {{"rhs", "B.mtx", "The right-hand side. By default, A times a vector of ones."},
         {"block", "N", "The block size, from 1 to 6. By default the file's ISTL comment, else 1."},
         {"start", "X.mtx", "The first guess. By default zeros."},
         {"method", "M", "bicgstab (the default), cg or gmres."},
         {"restart", "N", "The iterations in a cycle of gmres. By default 30."},
         {"preconditioner", "P",
          "ilu0 (the default), cpr, amg, ilu0-colour, chow-patel, dilu, isai, jacobi or none."},
         {"pressure-index", "N",
          "The pressure's place in a block, for cpr. By default 1, as in OPM."},
         {"tolerance", "T", "Stops once |b - A x| < T |b|. By default 1e-2, as in OPM."},
         {"max-iterations", "N", "By default 200."},
         {"relaxation", "W", "Scales the factors. By default 0.9, and 1 for jacobi and cpr."},
         {"sweeps", "N",
          "Those of chow-patel, by default until it has settled; or of isai, by default 3."},
         {"precision", "P", "f64 (the default) or f32."},
         {"preconditioner-precision", "P", "f32 makes the preconditioner of an f64 solve cheaper."},
         {"solution", "X.mtx", "Writes x, if the solve converged.", .is_output = true},
         {"history", "FILE.csv", "Writes the residual after each test for convergence.",
          .is_output = true}},
    .run = run,
};
