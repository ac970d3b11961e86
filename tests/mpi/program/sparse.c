/* Sparse systems that are split among the ranks, against serial loops over the whole. */
#include <math.h>

#include "mpi/program/ranks.h"
#include "sparse/systems.h"

/* A rank's rows of a whole matrix. Later ranks have more. */
typedef struct part {
    kwi_block_matrix *whole;
    int64_t first;
    kw_matrix_params params;
    kw_matrix *matrix;
} part;

static part cut(kw_context *context, kwi_block_matrix *whole)
{
    const int64_t rank = kw_context_rank(context), ranks = kw_context_rank_count(context);
    const int64_t first = whole->rows * rank * (rank + 3) / (ranks * (ranks + 3)),
                  rows = whole->rows * (rank + 1) * (rank + 4) / (ranks * (ranks + 3)) - first;
    int32_t *starts = temporary((size_t)rows + 1, sizeof *starts);
    for (int64_t row = 0; row <= rows; row++)
        starts[row] = whole->row_starts[first + row] - whole->row_starts[first];
    share_builds(context);
    return (part){whole,
                  first,
                  {KW_F64, whole->block, rows, starts, whole->columns + whole->row_starts[first],
                   .total_rows = whole->rows}};
}

static void set_values(const part *own)
{
    const kwi_block_matrix *a = own->whole;
    check_ok(kw_matrix_set_values(own->matrix, a->values + (int64_t)a->row_starts[own->first] *
                                                               a->block * a->block));
}

static part make_part(kw_context *context, kwi_block_matrix *whole)
{
    part own = cut(context, whole);
    check_ok(kw_matrix_create(context, &own.params, &own.matrix));
    set_values(&own);
    return own;
}

static kw_field *make_own_vector(const part *own, const double *whole)
{
    return make_vector(own->matrix, whole + own->first * own->whole->block);
}

static void check_own(const part *own, kw_field *found, const double *whole, double tolerance)
{
    check_close(read_values(found), whole + own->first * own->whole->block,
                (size_t)kw_field_describe(found)->cells, tolerance);
}

/* Finds x again from b = A x, and gives the iterations. */
static int check_solve(const part *own, kw_solver_params params, const double *b, const double *x)
{
    kw_field *found = make_vector(own->matrix, NULL);
    kw_solver *solver = NULL;
    const kw_solver_result *result = NULL;
    params.tolerance = 1e-12;
    check_ok(kw_solver_create(own->matrix, &params, &solver));
    check_ok(kw_solver_solve(solver, make_own_vector(own, b), found, &result));
    check_own(own, found, x, 1e-6);
    return result->iterations;
}

RANK_TEST(a_split_reservoir_is_multiplied_and_solved)
{
    if (builds_are_slow(context))
        return;
    kwi_block_matrix a = model_reservoir(17);
    const part own = make_part(context, &a);
    double *x = draw_vector(1, &a), *b = draw_vector(0, &a);
    serial_multiply(&a, x, b);
    kw_field *image = make_vector(own.matrix, NULL);
    check_ok(kw_matrix_multiply(own.matrix, make_own_vector(&own, x), image));
    check_own(&own, image, b, 1e-14);

    kw_preconditioner *cpr = make_factored(own.matrix, (kw_preconditioner_params){KW_CPR});
    kw_preconditioner *colour =
        make_factored(own.matrix, (kw_preconditioner_params){KW_ILU0_COLOUR});
    assert_in_range(check_solve(&own, (kw_solver_params){.preconditioner = cpr}, b, x), 1, 16);
    check_solve(&own, (kw_solver_params){.preconditioner = cpr, .method = KW_GMRES}, b, x);
    check_solve(&own, (kw_solver_params){0, 2000, colour}, b, x);

    /* A well of one unknown in the last cell, which only the last rank knows of. */
    const double rates[3] = {0.01, 0.02, -0.01}, d = -2;
    double *last = &b[3 * a.rows - 3], rate = 0;
    for (int i = 0; i < 3; i++)
        rate += rates[i] * x[3 * a.rows - 3 + i];
    for (int i = 0; i < 3; i++)
        last[i] -= rates[i] * rate / d;
    kw_wells *well = NULL;
    if (own.first + own.params.rows == a.rows) {
        const int32_t starts[] = {0, 1}, cell = (int32_t)own.params.rows - 1;
        check_ok(kw_wells_create(own.matrix, &(kw_wells_params){1, 1, NULL, starts, &cell}, &well));
        check_ok(kw_wells_set_values(well, rates, rates, &d));
    }
    check_solve(&own, (kw_solver_params){.preconditioner = cpr, .wells = well}, b, x);

    a.values[9 * (int64_t)a.row_starts[a.rows - 1]] = NAN;
    set_values(&own);
    check_fails(kw_preconditioner_factor(cpr), KW_ERROR_CHECK, "block row 4913 ", "NaN");
    assert_int_equal(kw_preconditioner_describe(cpr)->failed_row, a.rows - 1);
}

/* Two of its grids are split, and the rest gathered. */
RANK_TEST(split_amg_takes_few_iterations_and_follows_new_values)
{
    if (builds_are_slow(context))
        return;
    kwi_block_matrix a = poisson_matrix(36, true);
    const part own = make_part(context, &a);
    double *x = draw_vector(1, &a), *b = draw_vector(0, &a);
    kw_preconditioner *amg = make_factored(own.matrix, (kw_preconditioner_params){KW_AMG});
    int counts[2];
    for (int turn = 0; turn < 2; turn++) {
        serial_multiply(&a, x, b);
        counts[turn] =
            check_solve(&own, (kw_solver_params){.preconditioner = amg, .method = KW_CG}, b, x);
        for (size_t i = 0; i < sparse_value_count(&a); i++)
            a.values[i] *= -1024;
        set_values(&own);
        check_ok(kw_preconditioner_factor(amg));
    }
    assert_in_range(counts[0], 1, 26);
    assert_int_equal(counts[1], counts[0]);
}

RANK_TEST(a_wrong_part_of_a_matrix_is_refused_on_all_ranks)
{
    kwi_block_matrix a = poisson_matrix(4, true);
    part own = cut(context, &a);
    own.params.total_rows++;
    check_fails(kw_matrix_create(context, &own.params, &own.matrix), KW_ERROR_INPUT, "is 65",
                "is 64");
    own.params.total_rows--;
    a.columns[a.row_starts[63] + 1] = 64;
    check_fails(kw_matrix_create(context, &own.params, &own.matrix), KW_ERROR_INPUT,
                "row 63 has the column 64");
    a.columns[a.row_starts[63] + 1] = a.columns[a.row_starts[63] + 2] = 0;
    check_fails(kw_matrix_create(context, &own.params, &own.matrix), KW_ERROR_INPUT,
                "row 63 has the column 0 twice");
}
