/* A matrix as the rest of the module sees it. */
#ifndef KWM_SPARSE_MATRIX_H
#define KWM_SPARSE_MATRIX_H

#include "sparse/kit.h"

/* Block CSR on the host. */
typedef struct kwm_pattern {
    int32_t rows;
    const int32_t *starts, *columns;
} kwm_pattern;

struct kw_matrix {
    kwm_kit kit;
    kwm_pattern pattern;
    int block, slice;
    kw_field *given;    /* the values in block CSR */
    kw_kernel *arrange; /* NULL where slices are block CSR too */
    kw_kernel *multiply;
};

static inline int64_t kwm_unknowns(const kw_matrix *matrix)
{
    return (int64_t)matrix->pattern.rows * matrix->block;
}

/* Refuses what is not a vector for this matrix, calling it `name`. */
kw_status kwm_check_vector(const kw_matrix *matrix, kw_field *vector, const char *name);

/* Refuses more blocks, padding included, than an int can count. */
kw_status kwm_check_slots(int64_t slots, int slice);

#endif
