/* The textbook loops on block CSR with ascending columns, to check the device's answers by. */
#include <math.h>
#include <string.h>

#include "sparse/system.h"

enum { MOST_AREA = KW_MAX_BLOCK * KW_MAX_BLOCK };

/* sum += sign * left * right, where `right` and `sum` are n by `width`. */
static void add_product(int n, int width, double sign, const double *left, const double *right,
                        double *sum)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < width; j++)
                sum[i * width + j] += sign * left[i * n + k] * right[k * width + j];
}

void serial_multiply(const kwi_block_matrix *a, const double *x, double *y)
{
    const int64_t n = a->block;
    memset(y, 0, sparse_unknowns(a) * sizeof *y);
    for (int64_t row = 0; row < a->rows; row++)
        for (int64_t at = a->row_starts[row]; at < a->row_starts[row + 1]; at++)
            add_product(a->block, 1, 1, a->values + at * n * n, x + a->columns[at] * n,
                        y + row * n);
}

double serial_distance(const double *a, const double *b, size_t count)
{
    double apart = 0, size = 0;
    for (size_t i = 0; i < count; i++) {
        apart = hypot(apart, a[i] - b[i]);
        size = hypot(size, b[i]);
    }
    return size == 0 ? apart : apart / size;
}

/* Gauss-Jordan elimination of [block | identity]. */
static void invert(int n, double *block)
{
    double rows[KW_MAX_BLOCK][2 * KW_MAX_BLOCK] = {{0}}, pivot[2 * KW_MAX_BLOCK];
    for (int i = 0; i < n; i++) {
        memcpy(rows[i], block + (ptrdiff_t)i * n, (size_t)n * sizeof *block);
        rows[i][n + i] = 1;
    }
    for (int k = 0; k < n; k++) {
        int best = k;
        for (int i = k; i < n; i++)
            best = fabs(rows[i][k]) > fabs(rows[best][k]) ? i : best;
        memcpy(pivot, rows[best], sizeof pivot);
        memmove(rows[best], rows[k], sizeof pivot);
        for (int i = 0; i < n; i++) {
            const double factor = rows[i][k] / pivot[k];
            for (int j = 0; j < 2 * n; j++)
                rows[i][j] = i == k ? pivot[j] / pivot[k] : rows[i][j] - factor * pivot[j];
        }
    }
    for (int i = 0; i < n; i++)
        memcpy(block + (ptrdiff_t)i * n, rows[i] + n, (size_t)n * sizeof *block);
}

/* The block at that row and column, or -1. */
static int64_t find_block(const kwi_block_matrix *a, int64_t row, int64_t column)
{
    for (int64_t at = a->row_starts[row]; at < a->row_starts[row + 1]; at++)
        if (a->columns[at] == column)
            return at;
    return -1;
}

void serial_factor(const kwi_block_matrix *a, double *factors)
{
    const int n = a->block;
    const int64_t area = (int64_t)n * n;
    memcpy(factors, a->values, sparse_value_count(a) * sizeof *factors);
    for (int64_t i = 0; i < a->rows; i++) {
        int64_t ik = a->row_starts[i];
        for (; a->columns[ik] < i; ik++) {
            const int64_t k = a->columns[ik];
            double lower[MOST_AREA] = {0};
            add_product(n, n, 1, factors + ik * area, factors + find_block(a, k, k) * area, lower);
            memcpy(factors + ik * area, lower, (size_t)area * sizeof *lower);
            for (int64_t ij = ik + 1; ij < a->row_starts[i + 1]; ij++) {
                const int64_t kj = find_block(a, k, a->columns[ij]);
                if (kj >= 0)
                    add_product(n, n, -1, lower, factors + kj * area, factors + ij * area);
            }
        }
        invert(n, factors + ik * area);
    }
}

void serial_apply(const kwi_block_matrix *a, const double *factors, double relaxation,
                  const double *r, double *z)
{
    const int64_t n = a->block;
    for (size_t i = 0; i < sparse_unknowns(a); i++)
        z[i] = relaxation * r[i];
    for (int64_t i = 0; i < a->rows; i++)
        for (int64_t at = a->row_starts[i]; a->columns[at] < i; at++)
            add_product(a->block, 1, -1, factors + at * n * n, z + a->columns[at] * n, z + i * n);
    for (int64_t i = a->rows - 1; i >= 0; i--) {
        double rest[KW_MAX_BLOCK];
        int64_t at = a->row_starts[i + 1] - 1;
        memcpy(rest, z + i * n, (size_t)n * sizeof *z);
        memset(z + i * n, 0, (size_t)n * sizeof *z);
        for (; a->columns[at] > i; at--)
            add_product(a->block, 1, -1, factors + at * n * n, z + a->columns[at] * n, rest);
        add_product(a->block, 1, 1, factors + at * n * n, rest, z + i * n);
    }
}
