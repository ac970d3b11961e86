/* The benchmarks of the block-sparse solver, on the model reservoir. Items are block rows. */
#include <stdlib.h>

#include "base/list.h"
#include "base/system.h"
#include "bench/bench.h"
#include "sparse/system.h"

enum { BENCH_APPLY, BENCH_FACTOR };
static const double relaxation = 0.9;

typedef struct model {
    kwi_block_matrix host;
    double *input, *expected, *found;
    kw_matrix *matrix;
    kw_preconditioner *preconditioner;
    kw_field *in, *out;
} model;

static void free_model(model *state)
{
    kwi_block_matrix_free(&state->host);
    free(state->input);
}

static kw_status make_model(bench_trial *trial, model *made)
{
    KWI_TRY(reservoir_make(trial->size ? trial->size : trial->is_cpu ? 60 : 100, &made->host));
    const size_t unknowns = sparse_unknowns(&made->host);
    if (!(made->input = calloc(3 * unknowns, sizeof(double))))
        return kwi_out_of_memory();
    made->expected = made->input + unknowns;
    made->found = made->expected + unknowns;
    sparse_draw(1, made->input, unknowns);
    KWI_TRY(sparse_create_matrix(trial->context, &made->host, KW_F64, 0, &made->matrix));
    KWI_TRY(sparse_set_values(made->matrix, made->host.values));
    KWI_TRY(kw_matrix_create_vector(made->matrix, &made->in));
    KWI_TRY(kw_matrix_create_vector(made->matrix, &made->out));
    trial->items = (double)made->host.rows;
    /* The values and their columns, and a vector in and out. */
    trial->bytes = 8 * (double)(sparse_value_count(&made->host) + 2 * unknowns) +
                   4 * (double)made->host.row_starts[made->host.rows];
    return sparse_write(made->in, made->input);
}

static kw_status expect(const double *found, const double *expected, size_t count, double tolerance)
{
    const double distance = serial_distance(found, expected, count);
    if (distance <= tolerance)
        return KW_OK;
    return kwi_fail(KW_ERROR_CHECK, "the benchmark's answer is wrong by %.3g", distance);
}

static kw_status multiply(void *user)
{
    const model *state = user;
    return kw_matrix_multiply(state->matrix, state->in, state->out);
}

static kw_status bench_product(bench_trial *trial)
{
    KWI_SCOPED(free_model) model state = {0};
    KWI_TRY(make_model(trial, &state));
    KWI_TRY(bench_time(trial->context, multiply, &state, &trial->seconds));
    serial_multiply(&state.host, state.input, state.expected);
    KWI_TRY(sparse_read(state.out, state.found));
    return expect(state.found, state.expected, sparse_unknowns(&state.host), 1e-14);
}

static kw_status factor(void *user)
{
    return kw_preconditioner_factor(((model *)user)->preconditioner);
}

static kw_status apply(void *user)
{
    const model *state = user;
    return kw_preconditioner_apply(state->preconditioner, state->in, state->out);
}

static kw_status make_preconditioner(bench_trial *trial, model *state, kw_preconditioner_kind kind)
{
    const double start = kwi_now();
    KWI_TRY(kw_preconditioner_create(
        state->matrix, &(kw_preconditioner_params){.kind = kind, .relaxation = relaxation},
        &state->preconditioner));
    bench_note(trial, "analysis_seconds", kwi_now() - start);
    bench_note(trial, "levels", (double)kw_preconditioner_describe(state->preconditioner)->levels);
    return factor(state);
}

/* Either way, what is checked is the latest factors applied to a vector. */
static kw_status bench_ilu0(bench_trial *trial)
{
    KWI_SCOPED(free_model) model state = {0};
    KWI_TRY(make_model(trial, &state));
    KWI_TRY(make_preconditioner(trial, &state, KW_ILU0));
    const size_t unknowns = sparse_unknowns(&state.host), count = sparse_value_count(&state.host);
    if (trial->variant == BENCH_FACTOR)
        trial->bytes += 8 * ((double)count - 2 * (double)unknowns);
    KWI_TRY(bench_time(trial->context, trial->variant == BENCH_FACTOR ? factor : apply, &state,
                       &trial->seconds));
    KWI_TRY(trial->variant == BENCH_FACTOR ? apply(&state) : KW_OK);
    KWI_FREED double *factors = calloc(count, sizeof *factors);
    KWI_TRY(factors ? sparse_read(state.out, state.found) : kwi_out_of_memory());
    serial_factor(&state.host, factors);
    serial_apply(&state.host, factors, relaxation, state.input, state.expected);
    return expect(state.found, state.expected, unknowns, 1e-10);
}

const bench_row bench_sparse[] = {
    {"spmv", "a product with 3x3 blocks of f64 in a 7-point pattern", bench_product},
    {"ilu0-apply", "both triangular solves of its ILU0, in natural order", bench_ilu0, BENCH_APPLY},
    {"ilu0-factor", "its factoring", bench_ilu0, BENCH_FACTOR},
    {NULL},
};
