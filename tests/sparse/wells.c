/* Wells, against the whole system in which their unknowns are not eliminated. */
#include <math.h>

#include "systems.h"

enum { CELLS = 12, BLOCK = 3, WELL_BLOCK = 4, MOST = CELLS * BLOCK + 4 * WELL_BLOCK };

/* Gaussian elimination, with the right-hand side in the last column. The diagonal is large. */
static void solve_densely(double whole[MOST][MOST + 1], int n, double *x)
{
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = MOST; j >= k && i != k; j--)
                whole[i][j] -= whole[i][k] / whole[k][k] * whole[k][j];
    for (int i = 0; i < n; i++)
        x[i] = whole[i][MOST] / whole[i][i];
}

static void check_wells(kw_context *context, const kw_wells_params *params, int segments)
{
    const kwi_block_matrix a = draw_matrix(1, CELLS, BLOCK, 2);
    double b[6][WELL_BLOCK][BLOCK], c[6][WELL_BLOCK][BLOCK], d[8][WELL_BLOCK][WELL_BLOCK];
    double whole[MOST][MOST + 1] = {{0}}, expected[MOST], *rhs = draw_vector(1, &a);
    sparse_draw(2, (double *)b, sizeof b / sizeof(double));
    sparse_draw(3, (double *)c, sizeof c / sizeof(double));
    sparse_draw(4, (double *)d, sizeof d / sizeof(double));
    for (int i = 0; i < CELLS * BLOCK; i++) {
        whole[i][MOST] = rhs[i];
        for (int j = 0; j < CELLS * BLOCK; j++) {
            double *block = block_at(&a, a.values, i / BLOCK, j / BLOCK);
            whole[i][j] = block ? (block[i % BLOCK * BLOCK + j % BLOCK] += i == j ? 6 : 0) : 0;
        }
    }
    for (int unknown = 0; unknown < segments * WELL_BLOCK; unknown++) {
        const int s = unknown / WELL_BLOCK, i = unknown % WELL_BLOCK, row = CELLS * BLOCK + unknown;
        for (int at = params->perforation_starts[s]; at < params->perforation_starts[s + 1]; at++)
            for (int j = 0; j < BLOCK; j++) {
                whole[row][params->cells[at] * BLOCK + j] = b[at][i][j];
                whole[params->cells[at] * BLOCK + j][row] = c[at][i][j];
            }
        const int32_t *starts = params->row_starts ? params->row_starts + s : (int32_t[]){s, s + 1};
        for (int at = starts[0]; at < starts[1]; at++)
            for (int j = 0; j < WELL_BLOCK; j++) {
                const int column =
                    CELLS * BLOCK + (params->columns ? params->columns[at] : s) * WELL_BLOCK + j;
                whole[row][column] = d[at][i][j] += column == row ? 5 : 0;
            }
    }
    solve_densely(whole, CELLS * BLOCK + segments * WELL_BLOCK, expected);

    kw_matrix *matrix = make_matrix(context, &a, usual_shape);
    kw_wells *wells = NULL;
    kw_solver *solver = NULL;
    kw_field *x = make_vector(matrix, NULL);
    check_ok(kw_wells_create(matrix, params, &wells));
    check_ok(kw_wells_set_values(wells, b, c, d));
    check_fails(kw_wells_set_values(wells, c, b, temporary(1, sizeof d)), KW_ERROR_CHECK, "well 0",
                "singular");
    check_ok(kw_solver_create(matrix, &(kw_solver_params){1e-13, .wells = wells}, &solver));
    kw_wells_destroy(wells);
    check_ok(kw_solver_solve(solver, make_vector(matrix, rhs), x, NULL));
    check_close(read_values(x), expected, sparse_unknowns(&a), 1e-11);
}

/* Two wells share the cell 5. */
DEVICE_TEST(standard_wells_give_the_solution_of_the_whole_system)
{
    check_wells(context,
                &(kw_wells_params){3, .perforation_starts = (int32_t[]){0, 3, 4, 6},
                                   .cells = (int32_t[]){0, 5, 2, 11, 7, 5}},
                3);
}

/* The first has a top with no perforation, and two branches from it. */
DEVICE_TEST(multisegment_wells_give_the_solution_of_the_whole_system)
{
    check_wells(context,
                &(kw_wells_params){2, WELL_BLOCK, (int32_t[]){0, 3, 4}, (int32_t[]){0, 0, 2, 4, 6},
                                   (int32_t[]){0, 5, 2, 11, 7, 5}, (int32_t[]){0, 3, 5, 7, 8},
                                   (int32_t[]){0, 1, 2, 1, 0, 0, 2, 3}},
                4);
}

HARDWARE_TEST(wells_that_do_not_fit_are_refused_and_none_add_nothing)
{
    const kwi_block_matrix a = draw_matrix(1, CELLS, BLOCK, 2);
    kw_matrix *matrix = make_matrix(context, &a, usual_shape);
    const int32_t starts[] = {0, 1, 2}, swapped[] = {1, 0};
    kw_wells *wells = NULL;
    check_fails(kw_wells_create(
                    matrix, &(kw_wells_params){2, 0, NULL, starts, (int32_t[]){0, CELLS}}, &wells),
                KW_ERROR_INPUT, "well 1", "cell 12");
    check_fails(kw_wells_create(matrix,
                                &(kw_wells_params){2, 0, NULL, starts, swapped, starts, swapped},
                                &wells),
                KW_ERROR_INPUT, "well 0", "segment 1");
    check_fails(kw_wells_create(matrix, &(kw_wells_params){1, 0, NULL, swapped, swapped}, &wells),
                KW_ERROR_INPUT, "perforation_starts");
    check_ok(kw_wells_create(matrix, &(kw_wells_params){0}, &wells));
    check_ok(kw_wells_set_values(wells, NULL, NULL, NULL));
    kw_field *y = make_vector(matrix, draw_vector(1, &a));
    check_ok(kw_wells_apply(wells, y, y));
    check_close(read_values(y), draw_vector(1, &a), sparse_unknowns(&a), 0);
}
