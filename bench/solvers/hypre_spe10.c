/* The problem of `kernwise bench spe10` by hypre's CG with BoomerAMG, as a line of JSON for each
 * round. The set-up counts, and assembling the matrix does not. Give it a rank for each core:
 *
 *     mpirun -n 2 hypre-spe10 FOLDER [LAYERS]
 */
#include <HYPRE.h>
#include <HYPRE_parcsr_ls.h>
#include <stdio.h>
#include <stdlib.h>

#include "sparse/system.h"

enum { ROUNDS = 3 };

static HYPRE_ParCSRMatrix make_matrix(const kwi_block_matrix *a, int first, int last)
{
    HYPRE_IJMatrix matrix;
    HYPRE_IJMatrixCreate(MPI_COMM_WORLD, first, last, first, last, &matrix);
    HYPRE_IJMatrixSetObjectType(matrix, HYPRE_PARCSR);
    HYPRE_IJMatrixInitialize(matrix);
    for (int row = first; row <= last; row++) {
        int at = a->row_starts[row], count = a->row_starts[row + 1] - at;
        HYPRE_IJMatrixSetValues(matrix, 1, &count, &row, a->columns + at, a->values + at);
    }
    HYPRE_IJMatrixAssemble(matrix);
    void *object = NULL;
    HYPRE_IJMatrixGetObject(matrix, &object);
    return object;
}

static HYPRE_ParVector make_vector(const double *values, int first, int last)
{
    HYPRE_IJVector vector;
    HYPRE_IJVectorCreate(MPI_COMM_WORLD, first, last, &vector);
    HYPRE_IJVectorSetObjectType(vector, HYPRE_PARCSR);
    HYPRE_IJVectorInitialize(vector);
    HYPRE_IJVectorSetValues(vector, last - first + 1, NULL, values + first);
    HYPRE_IJVectorAssemble(vector);
    void *object = NULL;
    HYPRE_IJVectorGetObject(vector, &object);
    return object;
}

/* BoomerAMG keeps its defaults, but for what makes it a preconditioner. */
static void solve(HYPRE_ParCSRMatrix a, HYPRE_ParVector b, HYPRE_ParVector x, int rank)
{
    HYPRE_Solver cg, amg;
    int iterations = 0;
    double residual = 0;
    HYPRE_ParVectorSetConstantValues(x, 0);
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    HYPRE_ParCSRPCGCreate(MPI_COMM_WORLD, &cg);
    HYPRE_ParCSRPCGSetTol(cg, 1e-8);
    HYPRE_ParCSRPCGSetTwoNorm(cg, 1);
    HYPRE_BoomerAMGCreate(&amg);
    HYPRE_BoomerAMGSetMaxIter(amg, 1);
    HYPRE_BoomerAMGSetTol(amg, 0);
    HYPRE_ParCSRPCGSetPrecond(cg, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);
    HYPRE_ParCSRPCGSetup(cg, a, b, x);
    HYPRE_ParCSRPCGSolve(cg, a, b, x);
    const double seconds = MPI_Wtime() - start;
    HYPRE_ParCSRPCGGetNumIterations(cg, &iterations);
    HYPRE_ParCSRPCGGetFinalRelativeResidualNorm(cg, &residual);
    if (!rank)
        printf("{\"iterations\": %d, \"residual\": %.3g, \"seconds\": %.4f}\n", iterations,
               residual, seconds);
    HYPRE_BoomerAMGDestroy(amg);
    HYPRE_ParCSRPCGDestroy(cg);
}

int main(int argc, char **argv)
{
    int rank = 0, ranks = 1;
    spe10_rock rock;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    HYPRE_Init();
    if (spe10_read(argc > 1 ? argv[1] : ".", argc > 2 ? strtol(argv[2], NULL, 10) : 0, &rock)) {
        fprintf(stderr, "hypre-spe10: %s\n", kw_last_error());
        return MPI_Abort(MPI_COMM_WORLD, 2);
    }
    const int first = (int)sparse_first_row(&rock.a, rank, ranks),
              last = (int)sparse_first_row(&rock.a, rank + 1, ranks) - 1;
    HYPRE_ParCSRMatrix a = make_matrix(&rock.a, first, last);
    HYPRE_ParVector b = make_vector(rock.b, first, last), x = make_vector(rock.b, first, last);
    spe10_free(&rock);
    for (int round = 0; round < ROUNDS; round++)
        solve(a, b, x, rank);
    HYPRE_Finalize();
    MPI_Finalize();
}
