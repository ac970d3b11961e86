/* A matrix as the rest of the module sees it. */
#ifndef KWM_SPARSE_MATRIX_H
#define KWM_SPARSE_MATRIX_H

#include "sparse/halo.h"

struct kw_matrix {
    kwm_resources resources;
    kwm_pattern pattern;
    int block, slice;
    kw_field *given;    /* the values in block CSR */
    kw_native *arrange; /* NULL where slices are block CSR too */
    kw_native *multiply;
    /* Of a split matrix, and else NULL: the halo of its rows, and the ghosts of a product's x. */
    kwm_halo *halo;
    kw_field *ghosts;
};

static inline int64_t kwm_unknowns(const kw_matrix *matrix)
{
    return (int64_t)matrix->pattern.rows * matrix->block;
}

/* The number of this rank's first row in the whole system. */
static inline int32_t kwm_first_row(const kw_matrix *matrix)
{
    return matrix->halo ? (int32_t)matrix->halo->first : 0;
}

/* If the matrix is split, a failure on one rank becomes one on all. */
static inline kw_status kwm_agree(const kw_matrix *matrix, kw_status status)
{
    return matrix->halo ? kw_context_agree(matrix->halo->team, status) : status;
}

/* A matrix of f32 that borrows the pattern. It has values to factor, but no product. The owner
 * holds it. */
kw_status kwm_matrix_narrow(kwm_resources *owner, const kw_matrix *matrix, kw_matrix **copy);

#define KWM_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* As kwm_row_kernel, for the matrix's blocks and slices. Each of `arrays`, which ends with NULL, is
 * bound to the argument of its name. */
kw_status kwm_block_kernel(kwm_resources *resources, const kw_matrix *matrix,
                           const kw_source *source, const char *name, const char *const *arrays,
                           kw_native **native);

/* Refuses what is not a vector for this matrix, calling it `name`. */
kw_status kwm_check_vector(const kw_matrix *matrix, kw_field *vector, const char *name);

/* Refuses more blocks, padding included, than an int can count. */
kw_status kwm_check_slots(int64_t slots, int slice);

#endif
