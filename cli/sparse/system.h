/* Linear systems on the host: onto the device and back, plain serial references, and a model
 * reservoir. `kernwise solve`, the benchmarks and the tests share them. */
#ifndef CLI_SPARSE_SYSTEM_H
#define CLI_SPARSE_SYSTEM_H

#include <kernwise/sparse.h>

#include "io/market.h"
#include "io/tensor.h"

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

/* Gives the rows new numbers, so that `count` parts have few strong couplings between them. Within
 * a part they keep their order. */
kw_status sparse_partition(const kwi_block_matrix *a, int count, int32_t *numbers);

/* The first of those numbers in a part. */
static inline int64_t sparse_first_row(const kwi_block_matrix *a, int part, int count)
{
    return a->rows * part / count;
}

/* A x = b on the device, with its rows split among the ranks. It borrows the host's matrix, which
 * is whole on each rank, as the host's vectors are. Its objects belong to the context. */
typedef struct sparse_system {
    kw_context *context;
    const kwi_block_matrix *a;
    kw_matrix *matrix;
    kw_field *b, *x;
    int ranks;        /* that share the rows: all, or 1 if there are too few */
    int32_t *numbers; /* on the device, of each of the host's rows */
} sparse_system;

/* Free it after a failure too. */
kw_status sparse_system_create(kw_context *context, const kwi_block_matrix *a, const double *b,
                               kw_type type, sparse_system *system);

void sparse_system_free(sparse_system *system);

/* Sets x. */
kw_status sparse_system_start(const sparse_system *system, const double *x);

/* Reads x, and gives |b - A x| / |b| from the host's numbers, so that f32 hides nothing. */
kw_status sparse_system_check(const sparse_system *system, const double *b, double *x,
                              double *residual);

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

/* ---- Models ---- */

/* The Jacobian of implicit three-phase flow on a cube of cells: 3 by 3 blocks in a 7-point pattern.
 * Free it after a failure too. */
kw_status reservoir_make(int64_t side, kwi_block_matrix *a);

/* The rock of SPE10, and its pressure equation A x = b. */
typedef struct spe10_rock {
    int64_t size[3];
    kwi_tensor permeabilities[2]; /* along x and y, and along z, in f64 */
    kwi_block_matrix a;
    double *b;
} spe10_rock;

/* For each axis, the area of a face over the distance between two centres. */
extern const double spe10_face_weights[3];

/* Takes the first `layers`, or all for 0, from spe10_kx.npy and spe10_kz.npy in the folder. Free it
 * after a failure too. */
kw_status spe10_read(const char *folder, int64_t layers, spe10_rock *rock);
void spe10_free(spe10_rock *rock);

/* Seeded values from -1 to 1. */
void sparse_draw(uint64_t seed, double *values, size_t count);

#endif
