/* The sparse and the multigrid solver for Fortran, whose indices count from 1 and whose blocks lie
 * column by column. */
#include <stdlib.h>
#include <string.h>

#include "glue.h"

typedef struct kwf_solver {
    kwf_object object;
    kw_matrix *matrix;
    kw_preconditioner *preconditioner;
    kw_field *b, *x;
    int block;
    int64_t blocks;
} kwf_solver;

typedef struct kwf_multigrid {
    kwf_object object;
    kw_field *x;
} kwf_multigrid;

void kwf_solver_destroy(kwf_solver *solver)
{
    if (solver && solver->object.owner->object.handle) {
        kw_solver_destroy(solver->object.handle);
        kw_preconditioner_destroy(solver->preconditioner);
        kw_field_destroy(solver->b);
        kw_field_destroy(solver->x);
        kw_matrix_destroy(solver->matrix);
    }
    free(solver);
}

static kw_status make_matrix(kwf_solver *solver, int rows, const int32_t *row_starts,
                             const int32_t *columns)
{
    if (rows < 1 || row_starts[0] != 1 || row_starts[rows] != solver->blocks + 1)
        return kwf_refuse("row_starts must run from 1 to the number of columns plus 1");
    int32_t *from_zero = malloc(((size_t)rows + 1 + (size_t)solver->blocks) * sizeof *from_zero);
    if (!from_zero)
        return kw_set_error(KW_ERROR_MEMORY, "the host is out of memory");
    for (int64_t i = 0; i <= rows + solver->blocks; i++) {
        const int32_t index = i <= rows ? row_starts[i] : columns[i - rows - 1];
        from_zero[i] = index > 0 ? index - 1 : -1;
    }
    const kw_matrix_params params = {KW_F64, solver->block, rows, from_zero, from_zero + rows + 1};
    const kw_status status =
        kw_matrix_create(solver->object.owner->object.handle, &params, &solver->matrix);
    free(from_zero);
    return status;
}

static kw_status make_solver(kwf_solver *solver, const char *method, const char *preconditioner,
                             kw_solver_params params, int pressure_index)
{
    int chosen = KW_BICGSTAB, kind = 1 + KW_ILU0;
    KWF_TRY(kwf_choose("method", method, "bicgstab cg gmres", &chosen));
    KWF_TRY(kwf_choose("preconditioner", preconditioner,
                       "none ilu0 ilu0-colour chow-patel jacobi dilu isai amg cpr", &kind));
    const kw_preconditioner_params preconditioning = {
        (kw_preconditioner_kind)(kind - 1),
        .pressure_index = pressure_index ? pressure_index - 1 : solver->block > 1};
    KWF_TRY(
        kind ? kw_preconditioner_create(solver->matrix, &preconditioning, &solver->preconditioner)
             : KW_OK);
    KWF_TRY(kw_matrix_create_vector(solver->matrix, &solver->b));
    KWF_TRY(kw_matrix_create_vector(solver->matrix, &solver->x));
    params.preconditioner = solver->preconditioner;
    params.method = (kw_solver_method)chosen;
    return kw_solver_create(solver->matrix, &params, (kw_solver **)&solver->object.handle);
}

kw_status kwf_solver_create(kwf_context *context, int rows, const int32_t *row_starts, int blocks,
                            const int32_t *columns, int block, const char *method,
                            const char *preconditioner, double tolerance, int max_iterations,
                            int pressure_index, kwf_solver **solver)
{
    KWF_TRY(kwf_allocate(context, sizeof **solver, solver));
    (*solver)->block = block ? block : 1;
    (*solver)->blocks = blocks;
    const kw_solver_params params = {tolerance != 0 ? tolerance : 1e-8,
                                     max_iterations ? max_iterations : 1000, .starts_from_x = true};
    kw_status status = make_matrix(*solver, rows, row_starts, columns);
    status = status ? status : make_solver(*solver, method, preconditioner, params, pressure_index);
    if (status) {
        kwf_solver_destroy(*solver);
        *solver = NULL;
    }
    return status;
}

kw_status kwf_solver_set_values(kwf_solver *solver, const double *values, int64_t count)
{
    KWF_TRY(kwf_check(solver));
    const int64_t side = solver->block, area = side * side;
    if (count != solver->blocks * area)
        return kwf_refuse("the matrix needs %lld values, not %lld",
                          (long long)solver->blocks * area, (long long)count);
    double *by_rows = malloc((size_t)(count + 1) * sizeof *by_rows);
    if (!by_rows)
        return kw_set_error(KW_ERROR_MEMORY, "the host is out of memory");
    for (int64_t i = 0; i < count; i++)
        by_rows[i] = values[i - i % area + i % side * side + i % area / side];
    const kw_status status = kw_matrix_set_values(solver->matrix, by_rows);
    free(by_rows);
    return status || !solver->preconditioner ? status
                                             : kw_preconditioner_factor(solver->preconditioner);
}

kw_status kwf_solver_solve(kwf_solver *solver, const double *b, int64_t b_count, double *x,
                           int64_t x_count, int *iterations, double *residual)
{
    *residual = *iterations = 0;
    KWF_TRY(kwf_check(solver));
    const int64_t unknowns = kw_field_describe(solver->x)->cells;
    if (b_count != unknowns || x_count != unknowns)
        return kwf_refuse("b and x each need %lld values", (long long)unknowns);
    KWF_TRY(kw_field_write(solver->b, b));
    KWF_TRY(kw_field_write(solver->x, x));
    const kw_solver_result *result = NULL;
    const kw_status status = kw_solver_solve(solver->object.handle, solver->b, solver->x, &result);
    if (!result)
        return status;
    *iterations = result->iterations;
    *residual = result->residual;
    return status ? status : kw_field_read(solver->x, x);
}

kw_status kwf_multigrid_create(kwf_kernel *kernel, const char *unknown, const kwf_field *x,
                               double tolerance, int max_iterations, kwf_multigrid **multigrid)
{
    KWF_TRY(kwf_kernel_bind(kernel, unknown, x));
    KWF_TRY(kwf_kernel_settle(kernel));
    KWF_TRY(kwf_allocate(kernel->object.owner, sizeof **multigrid, multigrid));
    (*multigrid)->x = x->object.handle;
    return kwf_conclude(kw_multigrid_create(kernel->object.handle, unknown, x->object.handle,
                                            &(kw_multigrid_params){tolerance, max_iterations},
                                            (kw_multigrid **)&(*multigrid)->object.handle),
                        multigrid);
}

static kw_status solve_held(kwf_multigrid *multigrid, kw_field *rhs,
                            const kw_multigrid_result **result)
{
    KWF_TRY(kw_field_hold(rhs));
    const kw_status status = kw_multigrid_solve(multigrid->object.handle, rhs, result);
    const kw_status returned = kw_field_return(rhs);
    return status ? status : returned;
}

kw_status kwf_multigrid_solve(kwf_multigrid *multigrid, const kwf_field *rhs, int *iterations,
                              double *residual)
{
    *residual = *iterations = 0;
    KWF_TRY(kwf_check(multigrid));
    KWF_TRY(kwf_check(rhs));
    KWF_TRY(kw_field_hold(multigrid->x));
    const kw_multigrid_result *result = NULL;
    const kw_status status = solve_held(multigrid, rhs->object.handle, &result);
    const kw_status returned = kw_field_return(multigrid->x);
    if (result) {
        *iterations = result->iterations;
        *residual = result->residual;
    }
    return status ? status : returned;
}
