/* Solves with NVIDIA's own libraries, for compare.c to time beside our solver. */
#include "yardstick.h"

/* The block triangular routines are deprecated, but have no successor for blocks. */
#define DISABLE_CUSPARSE_DEPRECATED
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusparse.h>
#include <stdio.h>
#include <stdlib.h>

static void insist(int code, const char *call)
{
    if (code) {
        fprintf(stderr, "%s failed with %d\n", call, code);
        exit(1);
    }
}
#define MUST(call) insist((int)(call), #call)

enum { WHOLE, LOWER, UPPER };
enum { B, X, R, SHADOW, P, V, T, Y, Z, VECTORS };
static const double one = 1, zero = 0;

struct yardstick {
    cusparseHandle_t sparse;
    cublasHandle_t blas;
    cusparseSolvePolicy_t policy;
    cusparseMatDescr_t shapes[3];
    bsrilu02Info_t factoring;
    bsrsv2Info_t solving[3];
    int rows, blocks, block, unknowns;
    size_t value_bytes;
    int *row_starts, *columns;
    double *values, *factors, *vectors[VECTORS];
    void *buffers[3];
};

/* The runs of arguments that all of these routines share. */
#define SIZES(self) (self)->rows, (self)->blocks
#define MATRIX(self, part, values)                                                                 \
    (self)->shapes[part], (self)->values, (self)->row_starts, (self)->columns, (self)->block
#define BY_ROWS(self) (self)->sparse, CUSPARSE_DIRECTION_ROW
#define PLAIN(self) BY_ROWS(self), CUSPARSE_OPERATION_NON_TRANSPOSE

static void *upload(const void *values, size_t bytes)
{
    void *made = NULL;
    MUST(cudaMalloc(&made, bytes));
    if (values)
        MUST(cudaMemcpy(made, values, bytes, cudaMemcpyHostToDevice));
    return made;
}

static void analyse(yardstick *self)
{
    int bytes = 0;
    for (int part = WHOLE; part <= UPPER; part++)
        MUST(cusparseCreateMatDescr(&self->shapes[part]));
    MUST(cusparseSetMatFillMode(self->shapes[LOWER], CUSPARSE_FILL_MODE_LOWER));
    MUST(cusparseSetMatDiagType(self->shapes[LOWER], CUSPARSE_DIAG_TYPE_UNIT));
    MUST(cusparseSetMatFillMode(self->shapes[UPPER], CUSPARSE_FILL_MODE_UPPER));
    MUST(cusparseCreateBsrilu02Info(&self->factoring));
    MUST(cusparseDbsrilu02_bufferSize(BY_ROWS(self), SIZES(self), MATRIX(self, WHOLE, factors),
                                      self->factoring, &bytes));
    self->buffers[WHOLE] = upload(NULL, (size_t)bytes);
    MUST(cusparseDbsrilu02_analysis(BY_ROWS(self), SIZES(self), MATRIX(self, WHOLE, factors),
                                    self->factoring, self->policy, self->buffers[WHOLE]));
    for (int part = LOWER; part <= UPPER; part++) {
        MUST(cusparseCreateBsrsv2Info(&self->solving[part]));
        MUST(cusparseDbsrsv2_bufferSize(PLAIN(self), SIZES(self), MATRIX(self, part, factors),
                                        self->solving[part], &bytes));
        self->buffers[part] = upload(NULL, (size_t)bytes);
        MUST(cusparseDbsrsv2_analysis(PLAIN(self), SIZES(self), MATRIX(self, part, factors),
                                      self->solving[part], self->policy, self->buffers[part]));
    }
}

yardstick *yardstick_create(const kwi_block_matrix *a, const double *input, bool uses_levels)
{
    yardstick *self = malloc(sizeof *self);
    MUST(!self);
    *self = (yardstick){.policy = uses_levels ? CUSPARSE_SOLVE_POLICY_USE_LEVEL
                                              : CUSPARSE_SOLVE_POLICY_NO_LEVEL,
                        .rows = (int)a->rows,
                        .blocks = a->row_starts[a->rows],
                        .block = a->block,
                        .unknowns = (int)sparse_unknowns(a),
                        .value_bytes = sparse_value_count(a) * sizeof(double)};
    MUST(cusparseCreate(&self->sparse));
    MUST(cublasCreate(&self->blas));
    self->row_starts = upload(a->row_starts, ((size_t)a->rows + 1) * sizeof(int));
    self->columns = upload(a->columns, (size_t)self->blocks * sizeof(int));
    self->values = upload(a->values, self->value_bytes);
    self->factors = upload(a->values, self->value_bytes);
    for (int i = 0; i < VECTORS; i++)
        self->vectors[i] = upload(i == B ? input : NULL, sparse_unknowns(a) * sizeof(double));
    analyse(self);
    return self;
}

void yardstick_destroy(yardstick *self)
{
    void *const arrays[] = {self->row_starts, self->columns, self->values, self->factors};
    for (size_t i = 0; i < KWI_COUNT(arrays); i++)
        cudaFree(arrays[i]);
    for (int i = 0; i < VECTORS; i++)
        cudaFree(self->vectors[i]);
    for (int part = WHOLE; part <= UPPER; part++) {
        cudaFree(self->buffers[part]);
        cusparseDestroyMatDescr(self->shapes[part]);
    }
    cusparseDestroyBsrsv2Info(self->solving[LOWER]);
    cusparseDestroyBsrsv2Info(self->solving[UPPER]);
    cusparseDestroyBsrilu02Info(self->factoring);
    cusparseDestroy(self->sparse);
    cublasDestroy(self->blas);
    free(self);
}

void yardstick_restore(yardstick *self)
{
    MUST(cudaMemcpyAsync(self->factors, self->values, self->value_bytes, cudaMemcpyDeviceToDevice,
                         NULL));
}

void yardstick_factor(yardstick *self)
{
    MUST(cusparseDbsrilu02(BY_ROWS(self), SIZES(self), MATRIX(self, WHOLE, factors),
                           self->factoring, self->policy, self->buffers[WHOLE]));
}

static void multiply(yardstick *self, int in, int out)
{
    MUST(cusparseDbsrmv(PLAIN(self), self->rows, SIZES(self), &one, MATRIX(self, WHOLE, values),
                        self->vectors[in], &zero, self->vectors[out]));
}

static void apply(yardstick *self, double relaxation, int in, int out)
{
    for (int part = LOWER; part <= UPPER; part++)
        MUST(cusparseDbsrsv2_solve(
            PLAIN(self), SIZES(self), part == UPPER ? &relaxation : &one,
            MATRIX(self, part, factors), self->solving[part], self->vectors[part == LOWER ? in : Y],
            self->vectors[part == LOWER ? Y : out], self->policy, self->buffers[part]));
}

void yardstick_multiply(yardstick *self)
{
    multiply(self, B, X);
}

void yardstick_apply(yardstick *self)
{
    apply(self, 1, B, X);
}

static double dot(yardstick *self, int a, int b)
{
    double sum = 0;
    MUST(cublasDdot(self->blas, self->unknowns, self->vectors[a], 1, self->vectors[b], 1, &sum));
    return sum;
}

static void add(yardstick *self, int to, double factor, int from)
{
    MUST(cublasDaxpy(self->blas, self->unknowns, &factor, self->vectors[from], 1, self->vectors[to],
                     1));
}

int yardstick_solve(yardstick *self, double relaxation, double tolerance, int max_iterations)
{
    MUST(cudaMemsetAsync(self->vectors[X], 0, (size_t)self->unknowns * sizeof(double), NULL));
    for (int i = R; i <= P; i++)
        MUST(cublasDcopy(self->blas, self->unknowns, self->vectors[B], 1, self->vectors[i], 1));
    double rho = dot(self, R, R), alpha = 0, omega = 0;
    const double goal = tolerance * tolerance * rho;
    for (int step = 0; step < 2 * max_iterations; step++) {
        const bool is_second = step % 2;
        if (step && !is_second) {
            const double next = dot(self, SHADOW, R), beta = next / rho * (alpha / omega);
            rho = next;
            add(self, P, -omega, V);
            MUST(cublasDscal(self->blas, self->unknowns, &beta, self->vectors[P], 1));
            add(self, P, 1, R);
        }
        apply(self, relaxation, is_second ? R : P, Z);
        multiply(self, Z, is_second ? T : V);
        if (is_second)
            omega = dot(self, T, R) / dot(self, T, T);
        else
            alpha = rho / dot(self, SHADOW, V);
        add(self, X, is_second ? omega : alpha, Z);
        add(self, R, is_second ? -omega : -alpha, is_second ? T : V);
        if (dot(self, R, R) < goal)
            return step + 1;
    }
    return 2 * max_iterations;
}

void yardstick_read(yardstick *self, double *values)
{
    MUST(cudaMemcpy(values, self->vectors[X], (size_t)self->unknowns * sizeof(double),
                    cudaMemcpyDeviceToHost));
}

void yardstick_wait(void)
{
    MUST(cudaDeviceSynchronize());
}
