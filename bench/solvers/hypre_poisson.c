/* The problem of `kernwise bench poisson` by hypre's CG, with PFMG and red-black smoothing, as a
 * line of JSON for each round. The set-up counts, and assembling the matrix does not. Give it a
 * rank for each core:
 *
 *     mpirun -n 2 hypre-poisson [SIDE]
 */
#include <HYPRE_struct_ls.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 3, RED_BLACK = 2 };

/* The matrix is stored as symmetric, so the centre and the three lower neighbours are all of it. */
static HYPRE_StructMatrix make_matrix(HYPRE_StructGrid grid, int *low, int *high, double *values,
                                      size_t count)
{
    HYPRE_StructStencil stencil;
    HYPRE_StructMatrix a;
    HYPRE_StructStencilCreate(3, 4, &stencil);
    for (int entry = 0; entry < 4; entry++)
        HYPRE_StructStencilSetElement(stencil, entry,
                                      (int[]){-(entry == 0), -(entry == 1), -(entry == 2)});
    HYPRE_StructMatrixCreate(MPI_COMM_WORLD, grid, stencil, &a);
    HYPRE_StructMatrixSetSymmetric(a, 1);
    HYPRE_StructMatrixInitialize(a);
    const size_t side = (size_t)high[0] + 1;
    for (int entry = 0; entry < 4; entry++) {
        for (size_t n = 0; n < count; n++) {
            const size_t place[] = {n % side, n / side % side, n / side / side + (size_t)low[2]};
            values[n] = entry == 3 ? 6 : place[entry] ? -1 : 0;
        }
        HYPRE_StructMatrixSetBoxValues(a, low, high, 1, &entry, values);
    }
    HYPRE_StructMatrixAssemble(a);
    return a;
}

static HYPRE_StructVector make_vector(HYPRE_StructGrid grid, double value)
{
    HYPRE_StructVector vector;
    HYPRE_StructVectorCreate(MPI_COMM_WORLD, grid, &vector);
    HYPRE_StructVectorInitialize(vector);
    HYPRE_StructVectorSetConstantValues(vector, value);
    HYPRE_StructVectorAssemble(vector);
    return vector;
}

static void solve(HYPRE_StructMatrix a, HYPRE_StructVector b, HYPRE_StructVector x, int rank)
{
    HYPRE_StructSolver cg, pfmg;
    int iterations = 0;
    double residual = 0;
    HYPRE_StructVectorSetConstantValues(x, 0);
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    HYPRE_StructPCGCreate(MPI_COMM_WORLD, &cg);
    HYPRE_StructPCGSetTol(cg, 1e-8);
    HYPRE_StructPCGSetTwoNorm(cg, 1);
    HYPRE_StructPFMGCreate(MPI_COMM_WORLD, &pfmg);
    HYPRE_StructPFMGSetMaxIter(pfmg, 1);
    HYPRE_StructPFMGSetTol(pfmg, 0);
    HYPRE_StructPFMGSetZeroGuess(pfmg);
    HYPRE_StructPFMGSetRelaxType(pfmg, RED_BLACK);
    HYPRE_StructPCGSetPrecond(cg, HYPRE_StructPFMGSolve, HYPRE_StructPFMGSetup, pfmg);
    HYPRE_StructPCGSetup(cg, a, b, x);
    HYPRE_StructPCGSolve(cg, a, b, x);
    const double seconds = MPI_Wtime() - start;
    HYPRE_StructPCGGetNumIterations(cg, &iterations);
    HYPRE_StructPCGGetFinalRelativeResidualNorm(cg, &residual);
    if (!rank)
        printf("{\"iterations\": %d, \"residual\": %.3g, \"seconds\": %.4f}\n", iterations,
               residual, seconds);
    HYPRE_StructPFMGDestroy(pfmg);
    HYPRE_StructPCGDestroy(cg);
}

int main(int argc, char **argv)
{
    int rank = 0, ranks = 1;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    HYPRE_Init();
    const int side = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 128;
    int low[] = {0, 0, side * rank / ranks},
        high[] = {side - 1, side - 1, side * (rank + 1) / ranks - 1};
    const size_t count = (size_t)side * (size_t)side * (size_t)(high[2] - low[2] + 1);
    double *values = calloc(count, sizeof *values);
    if (!values)
        return MPI_Abort(MPI_COMM_WORLD, 1);
    HYPRE_StructGrid grid;
    HYPRE_StructGridCreate(MPI_COMM_WORLD, 3, &grid);
    HYPRE_StructGridSetExtents(grid, low, high);
    HYPRE_StructGridAssemble(grid);
    HYPRE_StructMatrix a = make_matrix(grid, low, high, values, count);
    HYPRE_StructVector b = make_vector(grid, 1), x = make_vector(grid, 0);
    free(values);
    for (int round = 0; round < ROUNDS; round++)
        solve(a, b, x, rank);
    HYPRE_Finalize();
    MPI_Finalize();
}
