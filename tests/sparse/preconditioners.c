/* Factors and their application, against serial ILU0 and against what defines them. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "systems.h"

static double *read_factors(kw_preconditioner *preconditioner, const kwi_block_matrix *a, shape of)
{
    const size_t count = sparse_value_count(a);
    double *raw = temporary(count, sizeof *raw), *values = temporary(count, sizeof *values);
    check_ok(kw_preconditioner_read(preconditioner, raw));
    check_ok(kw_type_convert(of.type, raw, KW_F64, values, count));
    return values;
}

static double *serial_factors(const kwi_block_matrix *a)
{
    double *factors = temporary(sparse_value_count(a), sizeof *factors);
    serial_factor(a, factors);
    return factors;
}

/* Twice, and the second time in place, since one application prepares the next. */
static void check_applies(kw_matrix *matrix, kw_preconditioner *preconditioner,
                          const kwi_block_matrix *a, const double *factors, double relaxation,
                          double tolerance)
{
    double *expected = draw_vector(0, a);
    for (uint64_t seed = 1; seed <= 2; seed++) {
        const double *r = draw_vector(seed, a);
        kw_field *in = make_vector(matrix, r), *out = seed == 1 ? make_vector(matrix, NULL) : in;
        check_ok(kw_preconditioner_apply(preconditioner, in, out));
        serial_apply(a, factors, relaxation, r, expected);
        check_close(read_values(out), expected, sparse_unknowns(a), tolerance);
    }
}

static bool can_wait(const kw_context *context)
{
    return is_on(context, "host") ||
           kw_device_property(kw_context_device(context), "DEVICE_COMPUTE_CAPABILITY_MAJOR_NV");
}

static void check_ilu0(kw_context *context, const kwi_block_matrix *a, shape of, double tolerance)
{
    kw_matrix *matrix = make_matrix(context, a, of);
    const double *expected = serial_factors(a);
    for (kw_schedule schedule = KW_SCHEDULE_LEVELS; schedule <= KW_SCHEDULE_SERIAL; schedule++) {
        /* Waiting costs a build of its own, which a CPU spends on two shapes. */
        if (schedule == KW_SCHEDULE_WAITS &&
            !(can_wait(context) && (is_on_gpu(context) || of.block == 3 || of.block == 2)))
            continue;
        if (schedule == KW_SCHEDULE_SERIAL && kw_context_device(context)->type != KW_DEVICE_CPU)
            continue;
        kw_preconditioner *made =
            make_factored(matrix, (kw_preconditioner_params){.schedule = schedule});
        assert_int_equal(kw_preconditioner_describe(made)->schedule, schedule);
        check_close(read_factors(made, a, of), expected, sparse_value_count(a), tolerance);
        check_applies(matrix, made, a, expected, 0.9, tolerance);
    }
}

DEVICE_TEST(ilu0_matches_the_serial_one_in_each_shape_and_schedule)
{
    const shape *of = NULL;
    for (size_t i = 0; (of = shape_at(context, i)); i++) {
        /* The first has fill within its pattern and narrow levels, and the second wide ones. */
        const kwi_block_matrix near = draw_matrix(i, is_simulated() ? 40 : 300, of->block, 5);
        const kwi_block_matrix far = draw_matrix(i, is_simulated() ? 30 : 4000, of->block, 2000);
        check_ilu0(context, &near, *of, rounding_of(*of));
        check_ilu0(context, &far, *of, rounding_of(*of));
    }
}

HARDWARE_TEST(ilu0_matches_the_serial_one_on_a_reservoir_and_on_a_chain)
{
    const kwi_block_matrix reservoir = model_reservoir(is_on_gpu(context) ? 50 : 24);
    const kwi_block_matrix chain = draw_matrix(1, 5000, 3, 1);
    check_ilu0(context, &reservoir, usual_shape, 1e-11);
    check_ilu0(context, &chain, usual_shape, rounding_of(usual_shape));
}

/* Tridiagonal, with a full first and last row and column. */
static kwi_block_matrix bordered_matrix(int rows)
{
    const kwi_block_matrix a = draw_matrix(1, rows, 3, 1);
    int32_t at = 0;
    for (int row = 0; row < rows; a.row_starts[++row] = at)
        for (int column = 0; column < rows; column++) {
            if (row % (rows - 1) && column % (rows - 1) && abs(row - column) > 1)
                continue;
            double *block = a.values + 9 * (size_t)at;
            sparse_draw((uint64_t)at, block, 9);
            for (int e = 0; e < 9 && row == column; e += 4)
                block[e] += row % (rows - 1) ? 9 : rows;
            a.columns[at++] = column;
        }
    return a;
}

DEVICE_TEST(ilu0_matches_the_serial_one_on_a_bordered_matrix)
{
    const kwi_block_matrix a = bordered_matrix(is_simulated() ? 12 : 200);
    check_ilu0(context, &a, usual_shape, rounding_of(usual_shape));
}

HARDWARE_TEST(ilu0_matches_the_serial_one_on_sherman5)
{
    for (int block = 3; block > 0; block -= 2) {
        kwi_block_matrix a;
        check_ok(kwi_market_read_matrix(data_path("sparse/sherman5.mtx"), block, block, &a));
        check_ilu0(context, &a, (shape){block, KW_F64}, 1e-12);
        kwi_block_matrix_free(&a);
    }
}

/* The same matrix with its rows and columns in another order. */
static kwi_block_matrix permute(const kwi_block_matrix *a, const int *order)
{
    kwi_block_matrix made = model_reservoir((int)lround(cbrt((double)a->rows)));
    int32_t at = 0;
    for (int row = 0; row < a->rows; made.row_starts[++row] = at)
        for (int column = 0; column < a->rows; column++) {
            const double *block = block_at(a, a->values, order[row], order[column]);
            if (!block)
                continue;
            memcpy(made.values + 9 * (size_t)at, block, 9 * sizeof *block);
            made.columns[at++] = column;
        }
    return made;
}

DEVICE_TEST(colouring_a_cube_gives_the_ilu0_of_its_red_black_order)
{
    /* On a cube with an odd side, a cell's colour is the parity of its number. Each colour of the
     * simulator's is wide enough for two groups. */
    const kwi_block_matrix a = model_reservoir(is_simulated() ? 7 : 11);
    const int rows = (int)a.rows;
    int *order = temporary((size_t)rows, sizeof *order);
    for (int place = 0; place < rows; place++)
        order[place] = 2 * place % rows;
    const kwi_block_matrix sorted = permute(&a, order);
    kw_matrix *matrix = make_matrix(context, &a, usual_shape);
    kw_preconditioner *made = make_factored(matrix, (kw_preconditioner_params){KW_ILU0_COLOUR, 1});
    assert_int_equal(kw_preconditioner_describe(made)->levels, 2);

    double *r = draw_vector(1, &a), *sorted_r = draw_vector(0, &a), *z = draw_vector(0, &a),
           *expected = draw_vector(0, &a);
    for (int i = 0; i < 3 * rows; i++)
        sorted_r[i] = r[3 * order[i / 3] + i % 3];
    serial_apply(&sorted, serial_factors(&sorted), 1, sorted_r, z);
    for (int i = 0; i < 3 * rows; i++)
        expected[3 * order[i / 3] + i % 3] = z[i];
    kw_field *vector = make_vector(matrix, r);
    check_ok(kw_preconditioner_apply(made, vector, vector));
    check_close(read_values(vector), expected, sparse_unknowns(&a), 1e-11);
}

/* Rows that are coupled only one way must still differ in colour. A triangular matrix shows it, as
 * ILU0 of one with two colours is exact. */
DEVICE_TEST(colouring_sees_couplings_that_go_one_way)
{
    kwi_block_matrix a = draw_matrix(1, 2, 3, 1);
    for (int is_upper = 0; is_upper < 2; is_upper++) {
        a.row_starts = (int32_t[]){0, 1 + is_upper, 3};
        a.columns = (int32_t[]){0, is_upper, 1};
        sparse_draw(1, a.values, 27);
        kw_matrix *matrix = make_matrix(context, &a, usual_shape);
        kw_preconditioner *made =
            make_factored(matrix, (kw_preconditioner_params){KW_ILU0_COLOUR, 1});
        assert_int_equal(kw_preconditioner_describe(made)->levels, 2);
        check_applies(matrix, made, &a, serial_factors(&a), 1, 1e-12);
    }
}

DEVICE_TEST(chow_patel_approaches_ilu0_and_reaches_it)
{
    const kwi_block_matrix a = model_reservoir(is_simulated() ? 3 : 12);
    const double *exact = serial_factors(&a);
    kw_matrix *matrix = make_matrix(context, &a, usual_shape);
    const int levels = 3 * (is_simulated() ? 3 : 12) - 2, sweeps[] = {1, 2, 3, levels};
    double error = INFINITY;
    for (size_t i = 0; i < KWI_COUNT(sweeps); i++) {
        kw_preconditioner *made =
            make_factored(matrix, (kw_preconditioner_params){KW_CHOW_PATEL, 0.7, sweeps[i]});
        const double *factors = read_factors(made, &a, usual_shape), before = error;
        error = serial_distance(factors, exact, sparse_value_count(&a));
        check(error < before, "%d sweeps are off by %g, and fewer by %g", sweeps[i], error, before);
        assert_int_equal(kw_preconditioner_describe(made)->levels, levels);
        check_applies(matrix, made, &a, factors, 0.7, 1e-11);
    }
    check_near(error, 0, 1e-11);
}

DEVICE_TEST(jacobi_undoes_the_diagonal_blocks)
{
    const shape *of = NULL;
    for (size_t i = 0; (of = shape_at(context, i)); i++) {
        const kwi_block_matrix a = draw_matrix(i, is_simulated() ? 40 : 700, of->block, 9);
        kw_matrix *matrix = make_matrix(context, &a, *of);
        kw_preconditioner *made = make_factored(matrix, (kw_preconditioner_params){KW_JACOBI});
        double *r = draw_vector(1, &a), *back = draw_vector(0, &a);
        kw_field *vector = make_vector(matrix, r);
        check_ok(kw_preconditioner_apply(made, vector, vector));
        for (int64_t row = 0; row < a.rows; row++)
            for (int64_t at = a.row_starts[row]; at < a.row_starts[row + 1]; at++)
                if (a.columns[at] != row)
                    memset(block_at(&a, a.values, row, a.columns[at]), 0,
                           sizeof(double) * (size_t)(a.block * a.block));
        serial_multiply(&a, read_values(vector), back);
        check_close(back, r, sparse_unknowns(&a), rounding_of(*of));
    }
}

DEVICE_TEST(a_singular_block_or_a_nan_names_its_row_and_new_values_mend_it)
{
    const kwi_block_matrix a = draw_matrix(1, 30, 3, 3);
    kw_matrix *matrix = make_matrix(context, &a, usual_shape);
    kw_field *vector = make_vector(matrix, NULL);
    double *singular = temporary(sparse_value_count(&a), sizeof(double)),
           *spoiled = temporary(sparse_value_count(&a), sizeof(double));
    memcpy(singular, a.values, sparse_value_count(&a) * sizeof(double));
    memcpy(spoiled, a.values, sparse_value_count(&a) * sizeof(double));
    memset(singular + 9 * (size_t)a.row_starts[20], 0,
           9 * sizeof(double) * (size_t)(a.row_starts[21] - a.row_starts[20]));
    /* Rounding leaves this one a last pivot that is tiny, but not zero. */
    for (int e = 0; e < 9; e++)
        block_at(&a, singular, 20, 20)[e] = 0.1 * (e + 1);
    block_at(&a, spoiled, 7, 7)[5] = NAN;
    for (int kind = KW_ILU0; kind <= (is_simulated() ? KW_ILU0 : KW_JACOBI); kind++) {
        const kw_schedule schedule = can_wait(context) ? KW_SCHEDULE_WAITS : KW_SCHEDULE_AUTO;
        kw_preconditioner *made =
            make_factored(matrix, (kw_preconditioner_params){kind, .schedule = schedule});
        check_ok(sparse_set_values(matrix, singular));
        check_fails(kw_preconditioner_factor(made), KW_ERROR_CHECK, "singular",
                    "block row 21 (rows 61 to 63)");
        assert_int_equal(kw_preconditioner_describe(made)->failed_row, 20);
        check_fails(kw_preconditioner_apply(made, vector, vector), KW_ERROR_INPUT, "no factors");
        check_ok(sparse_set_values(matrix, spoiled));
        check_fails(kw_preconditioner_factor(made), KW_ERROR_CHECK, "NaN", "block row 8 ");
        check_ok(sparse_set_values(matrix, a.values));
        check_ok(kw_preconditioner_factor(made));
        if (kind == KW_ILU0)
            check_applies(matrix, made, &a, serial_factors(&a), 0.9, 1e-14);
    }
}

DEVICE_TEST(a_missing_diagonal_block_counts_as_zeros)
{
    /* Elimination fills it, as in a saddle point, and ILU0 of two rows is exact. */
    kwi_block_matrix a = {2, 3, (int32_t[]){0, 2, 3}, (int32_t[]){1, 0, 0}};
    sparse_draw(1, a.values = temporary(27, sizeof(double)), 27);
    kw_matrix *matrix = make_matrix(context, &a, usual_shape);
    kw_preconditioner *made = make_factored(matrix, (kw_preconditioner_params){KW_ILU0, 1});
    double *r = draw_vector(1, &a), back[6];
    kw_field *vector = make_vector(matrix, r);
    check_ok(kw_preconditioner_apply(made, vector, vector));
    serial_multiply(&a, read_values(vector), back);
    check_close(back, r, 6, 1e-11);
    check_ok(kw_preconditioner_create(matrix, &(kw_preconditioner_params){KW_JACOBI}, &made));
    check_fails(kw_preconditioner_factor(made), KW_ERROR_CHECK, "block row 2 ", "singular");
}

HARDWARE_TEST(the_nan_that_marks_unknown_values_cannot_hang_a_solve)
{
    const kwi_block_matrix a = model_reservoir(6);
    kw_matrix *matrix = make_matrix(context, &a, usual_shape);
    kw_preconditioner *made = NULL;
    const kw_preconditioner_params params = {.schedule = KW_SCHEDULE_WAITS};
    if (!can_wait(context)) {
        check_fails(kw_preconditioner_create(matrix, &params, &made), KW_ERROR_UNSUPPORTED,
                    "progress");
        return;
    }
    made = make_factored(matrix, params);
    kw_field *vector =
        make_vector(matrix, memset(draw_vector(0, &a), -1, sparse_unknowns(&a) * sizeof(double)));
    check_ok(kw_preconditioner_apply(made, vector, vector));
    assert_true(isnan(read_values(vector)[0]));
    check_applies(matrix, made, &a, serial_factors(&a), 0.9, 1e-11);
}
