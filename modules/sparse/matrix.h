/* A matrix as the rest of the module sees it. */
#ifndef KWM_SPARSE_MATRIX_H
#define KWM_SPARSE_MATRIX_H

#include "sparse/resources.h"

/* Block CSR on the host. */
typedef struct kwm_pattern {
    int32_t rows;
    const int32_t *starts, *columns;
} kwm_pattern;

struct kw_matrix {
    kwm_resources resources;
    kwm_pattern pattern;
    int block, slice;
    kw_field *given;    /* the values in block CSR */
    kw_native *arrange; /* NULL where slices are block CSR too */
    kw_native *multiply;
};

static inline int64_t kwm_unknowns(const kw_matrix *matrix)
{
    return (int64_t)matrix->pattern.rows * matrix->block;
}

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
