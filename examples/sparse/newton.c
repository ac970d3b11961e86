/* Newton's method on two species that diffuse and react on a square, held at zero around it:
 *
 *     -laplace(u) + u v = 1,    -laplace(v) - u v + v = 1
 *
 * The pattern is analysed once. Each step hands over new values, factors them and solves. */
#include <kernwise.h>
#include <kernwise/sparse.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 40, CELLS = SIDE * SIDE, MOST_STEPS = 20 };
static const double diffusion = 20;

static int32_t row_starts[CELLS + 1], columns[5 * CELLS];
static double jacobian[5 * CELLS][2][2], state[CELLS][2], defect[CELLS][2], change[CELLS][2];

static void check(kw_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", kw_last_error());
        exit(1);
    }
}

/* Each row starts with its own cell. */
static void make_pattern(void)
{
    int32_t count = 0;
    for (int cell = 0; cell < CELLS; row_starts[++cell] = count) {
        columns[count++] = cell;
        for (int stride = 1; stride <= SIDE; stride *= SIDE) {
            if (cell / stride % SIDE > 0)
                columns[count++] = cell - stride;
            if (cell / stride % SIDE < SIDE - 1)
                columns[count++] = cell + stride;
        }
    }
}

/* Gives the defect's norm. */
static double assemble(void)
{
    double norm = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        const double u = state[cell][0], v = state[cell][1];
        double(*own)[2] = jacobian[row_starts[cell]];
        own[0][0] = 4 * diffusion + v;
        own[0][1] = u;
        own[1][0] = -v;
        own[1][1] = 4 * diffusion - u + 1;
        defect[cell][0] = 1 - 4 * diffusion * u - u * v;
        defect[cell][1] = 1 - 4 * diffusion * v + u * v - v;
        for (int at = row_starts[cell] + 1; at < row_starts[cell + 1]; at++)
            for (int species = 0; species < 2; species++) {
                jacobian[at][species][species] = -diffusion;
                defect[cell][species] += diffusion * state[columns[at]][species];
            }
        norm = hypot(norm, hypot(defect[cell][0], defect[cell][1]));
    }
    return norm;
}

int main(void)
{
    kw_context *context = NULL;
    kw_matrix *matrix = NULL;
    kw_preconditioner *ilu0 = NULL;
    kw_solver *solver = NULL;
    kw_field *b = NULL, *x = NULL;
    make_pattern();
    check(kw_context_create(&context, NULL));
    check(kw_matrix_create(context, &(kw_matrix_params){KW_F64, 2, CELLS, row_starts, columns},
                           &matrix));
    check(kw_preconditioner_create(matrix, NULL, &ilu0));
    check(kw_solver_create(matrix, &(kw_solver_params){.preconditioner = ilu0}, &solver));
    check(kw_matrix_create_vector(matrix, &b));
    check(kw_matrix_create_vector(matrix, &x));

    double norm = assemble();
    for (int step = 1; step <= MOST_STEPS && norm > 1e-9; step++) {
        const kw_solver_result *result = NULL;
        check(kw_matrix_set_values(matrix, jacobian));
        check(kw_preconditioner_factor(ilu0));
        check(kw_field_write(b, defect));
        check(kw_solver_solve(solver, b, x, &result));
        check(kw_field_read(x, change));
        for (int cell = 0; cell < CELLS; cell++)
            for (int species = 0; species < 2; species++)
                state[cell][species] += change[cell][species];
        norm = assemble();
        printf("step %d: %.1f linear iterations, defect %.2e\n", step, result->half_steps / 2.0,
               norm);
    }
    kw_context_destroy(context);
    puts(norm <= 1e-9 ? "Newton's method converged" : "Newton's method failed");
    return norm <= 1e-9 ? 0 : 1;
}
