/* Linear systems on the host: onto the device and back, plain serial references, and a model
 * reservoir. `kernwise solve`, the benchmarks and the tests share them. */
#ifndef CLI_SPARSE_SYSTEM_H
#define CLI_SPARSE_SYSTEM_H

#include <kernwise/sparse.h>

#include "io/market.h"

static inline size_t sparse_unknowns(const kwi_block_matrix *a)
{
    return (size_t)a->rows * (size_t)a->block;
}

static inline size_t sparse_value_count(const kwi_block_matrix *a)
{
    return (size_t)a->row_starts[a->rows] * (size_t)a->block * (size_t)a->block;
}

/* ---- Doubles on the host, and either precision on the device ---- */

/* With the pattern alone. A `slice` of 0 is the device's own. */
kw_status sparse_create_matrix(kw_context *context, const kwi_block_matrix *a, kw_type type,
                               int slice, kw_matrix **matrix);
kw_status sparse_set_values(kw_matrix *matrix, const double *values);

kw_status sparse_write(kw_field *array, const double *values);
kw_status sparse_read(kw_field *array, double *values);

/* Refuses a matrix file that holds one rank's part of a larger system. */
kw_status sparse_refuse_part(const char *path);

/* ---- Serial, in f64 ---- */

void serial_multiply(const kwi_block_matrix *a, const double *x, double *y);

/* |a - b| / |b|, or |a| if b is zero, with no overflow on the way. */
double serial_distance(const double *a, const double *b, size_t count);

/* Block ILU0 in the form of kw_preconditioner_read. Each row must have its diagonal block. */
void serial_factor(const kwi_block_matrix *a, double *factors);

/* z = relaxation * (L U)^-1 r */
void serial_apply(const kwi_block_matrix *a, const double *factors, double relaxation,
                  const double *r, double *z);

/* ---- A model ---- */

/* The Jacobian of implicit three-phase flow on a cube of cells: 3 by 3 blocks in a 7-point pattern.
 * Free it after a failure too. */
kw_status reservoir_make(int64_t side, kwi_block_matrix *a);

/* Seeded values from -1 to 1. */
void sparse_draw(uint64_t seed, double *values, size_t count);

#endif
