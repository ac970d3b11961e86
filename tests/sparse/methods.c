/* CG, GMRES, the first guess, and the preconditioners beyond ILU0, each against what defines it. */
#include <math.h>

#include "systems.h"

static const shape scalar = {1, KW_F64, 0};

/* Solves for a drawn solution, checks the residual on the host, and gives the iterations. */
static int iterations_of(kw_matrix *matrix, const kwi_block_matrix *a, kw_solver_params params)
{
    double *b = draw_vector(0, a), *image = draw_vector(0, a);
    serial_multiply(a, draw_vector(1, a), b);
    kw_field *x = make_vector(matrix, NULL);
    kw_solver *solver = NULL;
    const kw_solver_result *result = NULL;
    check_ok(kw_solver_create(matrix, &params, &solver));
    check_ok(kw_solver_solve(solver, make_vector(matrix, b), x, &result));
    serial_multiply(a, read_values(x), image);
    check_close(image, b, sparse_unknowns(a), 1.01 * params.tolerance);
    return result->iterations;
}

DEVICE_TEST(cg_and_gmres_need_an_iteration_for_each_distinct_eigenvalue)
{
    const kwi_block_matrix a = poisson_matrix(3, false);
    for (int row = 0; row < a.rows; row++)
        for (int at = a.row_starts[row]; at < a.row_starts[row + 1]; at++)
            a.values[at] = a.columns[at] == row ? 1 + row % 5 : 0;
    kw_matrix *matrix = make_matrix(context, &a, scalar);
    for (kw_solver_method method = KW_CG; method <= KW_GMRES; method++)
        assert_int_equal(iterations_of(matrix, &a, (kw_solver_params){1e-11, .method = method}), 5);
    assert_true(
        iterations_of(matrix, &a, (kw_solver_params){1e-11, .method = KW_GMRES, .restart = 2}) > 5);
}

HARDWARE_TEST(each_method_starts_from_x_and_reports_a_stall)
{
    skip_where_builds_are_slow(context);
    const kwi_block_matrix a = poisson_matrix(5, false);
    kw_matrix *matrix = make_matrix(context, &a, scalar);
    double *exact = draw_vector(1, &a), *b = draw_vector(0, &a), *image = draw_vector(0, &a);
    for (kw_solver_method method = KW_BICGSTAB; method <= KW_GMRES; method++) {
        kw_solver *solver = NULL;
        const kw_solver_result *result = NULL;
        serial_multiply(&a, exact, b);
        kw_field *rhs = make_vector(matrix, b), *x = make_vector(matrix, exact);
        check_ok(kw_solver_create(
            matrix, &(kw_solver_params){1e-10, .method = method, .starts_from_x = true}, &solver));
        check_ok(kw_solver_solve(solver, rhs, x, &result));
        assert_int_equal(result->iterations, 0);
        /* The matrix maps constants to zero, so only the first guess can bring one. */
        for (int i = 0; i < a.rows; i++)
            image[i] = exact[i] + 7 + (i == 3) - (i == 9);
        check_ok(sparse_write(x, image));
        check_ok(kw_solver_solve(solver, rhs, x, &result));
        check_near(read_values(x)[3], exact[3] + 7, 1e-7);

        /* With a right-hand side that does not add up to zero, it has no solution. */
        b[0] += 1;
        check_ok(sparse_write(rhs, b));
        check_fails(kw_solver_solve(solver, rhs, x, &result), KW_ERROR_CHECK, "true residual");
        assert_true(result->outcome != KW_SOLVER_CONVERGED && !(result->residual < 1e-3));
    }
}

DEVICE_TEST(dilu_follows_its_recurrence)
{
    const kwi_block_matrix a = draw_matrix(1, 40, 1, 4);
    double *found = temporary(sparse_value_count(&a), sizeof *found), pivots[40];
    check_ok(kw_preconditioner_read(
        make_factored(make_matrix(context, &a, scalar), (kw_preconditioner_params){KW_DILU}),
        found));
    for (int row = 0; row < a.rows; row++) {
        pivots[row] = *block_at(&a, a.values, row, row);
        for (int at = a.row_starts[row]; at < a.row_starts[row + 1]; at++) {
            const int k = a.columns[at];
            const double *mirror = block_at(&a, a.values, k, row);
            pivots[row] -= k < row && mirror ? a.values[at] * *mirror / pivots[k] : 0;
            check_near(found[at],
                       k == row ? 1 / pivots[row] : a.values[at] / (k < row ? pivots[k] : 1),
                       1e-14);
        }
    }
}

/* ISAI is exact on full triangles, and on any once it has a sweep for each level. */
DEVICE_TEST(isai_reaches_ilu0)
{
    kwi_block_matrix full = draw_matrix(1, 5, 3, 2);
    sparse_draw(1, full.values, (size_t)25 * 9);
    for (int at = 0; at < 25; at++) {
        full.columns[at] = at % 5;
        full.row_starts[at / 5 + 1] = at + 1;
        for (int e = 0; e < 9 && at % 6 == 0; e += 4)
            full.values[9 * at + e] += 5;
    }
    const kwi_block_matrix matrices[] = {full, draw_matrix(2, 30, 3, 4)};
    for (const kwi_block_matrix *a = matrices; a < matrices + 2; a++) {
        kw_matrix *matrix = make_matrix(context, a, (shape){3, KW_F64, 4});
        double *factors = temporary(sparse_value_count(a), sizeof *factors), *z = draw_vector(0, a);
        serial_factor(a, factors);
        serial_apply(a, factors, 0.9, draw_vector(1, a), z);
        kw_field *r = make_vector(matrix, draw_vector(1, a));
        check_ok(kw_preconditioner_apply(
            make_factored(matrix,
                          (kw_preconditioner_params){KW_ISAI, .sweeps = a == matrices ? 1 : 30}),
            r, r));
        check_close(read_values(r), z, sparse_unknowns(a), 1e-13);
    }
}

HARDWARE_TEST(amg_takes_few_iterations_at_any_size_and_follows_new_values)
{
    skip_where_builds_are_slow(context);
    for (int side = 4; side < 50; side += 18) {
        const kwi_block_matrix a = poisson_matrix(side, side != 22);
        kw_matrix *matrix = make_matrix(context, &a, scalar);
        kw_preconditioner *amg =
            make_factored(matrix, (kw_preconditioner_params){KW_AMG, .is_f32 = side == 40});
        assert_in_range(
            iterations_of(matrix, &a, (kw_solver_params){1e-8, 0, amg, .method = KW_CG}), 1, 14);
        if (side != 22)
            continue;
        /* All of the cycle is linear in A^-1, so a stale value on any grid would show. */
        kw_field *r = make_vector(matrix, draw_vector(1, &a)), *z = make_vector(matrix, NULL);
        check_ok(kw_preconditioner_apply(amg, r, z));
        double *expected = read_values(z);
        for (size_t i = 0; i < sparse_value_count(&a); i++)
            a.values[i] *= -4;
        for (int i = 0; i < a.rows; i++)
            expected[i] /= -4;
        check_ok(sparse_set_values(matrix, a.values));
        check_ok(kw_preconditioner_factor(amg));
        check_ok(kw_preconditioner_apply(amg, r, z));
        check_close(read_values(z), expected, sparse_unknowns(&a), 1e-12);
        assert_true(kw_preconditioner_describe(amg)->grids > 2);

        a.values[a.row_starts[7]] = NAN;
        check_ok(sparse_set_values(matrix, a.values));
        check_fails(kw_preconditioner_factor(amg), KW_ERROR_CHECK, "row 8,", "NaN");
    }
}

HARDWARE_TEST(amg_solves_the_pressure_of_spe10)
{
    skip_where_builds_are_slow(context);
    spe10_rock rock;
    check_ok(spe10_read(data_path("reservoir"), is_on_gpu(context) ? 0 : 6, &rock));
    kw_matrix *matrix = make_matrix(context, &rock.a, scalar);
    kw_preconditioner *amg = make_factored(matrix, (kw_preconditioner_params){KW_AMG});
    const int count =
        iterations_of(matrix, &rock.a, (kw_solver_params){1e-8, 0, amg, .method = KW_CG});
    spe10_free(&rock);
    assert_in_range(count, 1, 25);
}

HARDWARE_TEST(cpr_takes_a_fraction_of_the_iterations_of_ilu0)
{
    const kwi_block_matrix a = model_reservoir(14);
    kw_matrix *matrix = make_matrix(context, &a, usual_shape);
    double *ones = draw_vector(0, &a);
    for (size_t i = 0; i < sparse_unknowns(&a); i++)
        ones[i] = 1;
    /* The sum of a cell's equations cancels the storage of the saturations, as true IMPES does. */
    const kw_preconditioner_params kinds[] = {{KW_ILU0},
                                              {KW_CPR},
                                              {KW_CPR, .is_f32 = true},
                                              {KW_CPR, .weights = make_vector(matrix, ones)},
                                              {KW_CPR, .weights = make_vector(matrix, NULL)}};
    int counts[KWI_COUNT(kinds)];
    for (size_t i = 0; i < KWI_COUNT(kinds); i++)
        counts[i] = iterations_of(matrix, &a,
                                  (kw_solver_params){1e-10, 0, make_factored(matrix, kinds[i])});
    /* Weights of zero leave ILU0 alone. */
    for (size_t i = 1; i < KWI_COUNT(kinds); i++)
        check((3 * counts[i] <= counts[0]) == (i < 4), "kind %zu takes %d, and ILU0 %d", i,
              counts[i], counts[0]);
    kw_preconditioner *made = NULL;
    check_fails(kw_preconditioner_create(matrix, &(kw_preconditioner_params){KW_AMG}, &made),
                KW_ERROR_INPUT, "CPR");
    check_fails(kw_preconditioner_create(
                    matrix, &(kw_preconditioner_params){KW_CPR, .pressure_index = 3}, &made),
                KW_ERROR_INPUT, "0 to 2");
}
