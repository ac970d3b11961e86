/* Gauss-Jordan elimination with partial pivoting, on both halves of [A | I]. */
#include "sparse/dense.h"

#include <math.h>
#include <stdlib.h>

#include "base/list.h"

/* Scales `count` values, `stride` apart, to a largest magnitude of 1, and gives the factor. */
static double equilibrate(double *values, size_t count, size_t stride)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(values[i * stride]));
    const double factor = largest > 0 ? 1 / largest : 1;
    for (size_t i = 0; i < count; i++)
        values[i * stride] *= factor;
    return factor;
}

static void clear_column(double *both, size_t n, size_t pivot, size_t column)
{
    double *source = both + 2 * n * pivot;
    const double scale = 1 / source[column];
    for (size_t j = column; j < 2 * n; j++)
        source[j] *= scale;
    for (double *row = both; row < both + 2 * n * n; row += 2 * n) {
        const double factor = row[column];
        if (row == source || factor == 0)
            continue;
#pragma omp simd
        for (size_t j = column; j < 2 * n; j++)
            row[j] -= factor * source[j];
    }
}

kw_status kwm_invert_dense(double *values, int size, double least, int *lost)
{
    const size_t n = (size_t)size;
    KWI_FREED double *both = calloc(2 * n * n + 1, sizeof *both);
    KWI_FREED struct {
        double scale;   /* of the column of this number... */
        size_t pivot;   /* ...and the row that cleared it, or n */
        bool has_pivot; /* of the row of this number */
    } *lines = calloc(n + 1, sizeof *lines);
    if (!both || !lines)
        return kwi_out_of_memory();
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n; j++)
            both[2 * n * i + j] = values[n * i + j];
        both[2 * n * i + n + i] = equilibrate(both + 2 * n * i, n, 1);
    }
    for (size_t j = 0; j < n; j++)
        lines[j].scale = equilibrate(both + j, n, 2 * n);
    *lost = 0;
    for (size_t j = 0; j < n; j++) {
        double largest = least;
        lines[j].pivot = n;
        for (size_t i = 0; i < n; i++)
            if (!lines[i].has_pivot && fabs(both[2 * n * i + j]) > largest) {
                largest = fabs(both[2 * n * i + j]);
                lines[j].pivot = i;
            }
        *lost += lines[j].pivot == n;
        lines[lines[j].pivot].has_pivot = true;
        if (lines[j].pivot < n)
            clear_column(both, n, lines[j].pivot, j);
    }
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            values[n * i + j] =
                lines[i].pivot < n ? lines[i].scale * both[2 * n * lines[i].pivot + n + j] : 0;
    return KW_OK;
}
