/* Systems and shapes that the sparse tests share. */
#ifndef TEST_SPARSE_SYSTEMS_H
#define TEST_SPARSE_SYSTEMS_H

#include "sparse/system.h"
#include "support/test.h"

/* What decides a build. */
typedef struct shape {
    int block;
    kw_type type;
    int slice;
} shape;

static const shape usual_shape = {3, KW_F64, 0};

/* Those that this device tries, the usual one first; NULL past the last. A GPU tries all sizes. */
const shape *shape_at(const kw_context *context, size_t index);

/* The relative error that rounding may cause in a well-conditioned system. */
double rounding_of(shape of);

/* Pins the dispatch on a CPU, so that systems of all sizes share their builds. */
void share_builds(kw_context *context);
extern const char *const shared_sizes[3];

/* PoCL builds each kernel twice, so it runs only the tests that cover all kernel files. */
bool builds_are_slow(const kw_context *context);
void skip_where_builds_are_slow(const kw_context *context);

/* Diagonally dominant, with a pattern that is not symmetric, rows of unequal length, and diagonal
 * blocks that need pivoting. Entries lie within `reach` rows of the diagonal. */
kwi_block_matrix draw_matrix(uint64_t seed, int rows, int block, int reach);
kwi_block_matrix model_reservoir(int side);
/* With `is_held`, the first and the last cell are tied to zero. Else it is singular. */
kwi_block_matrix poisson_matrix(int side, bool is_held);

/* The values of the block at that row and column, or NULL. */
double *block_at(const kwi_block_matrix *a, double *values, int64_t row, int64_t column);

double *draw_vector(uint64_t seed, const kwi_block_matrix *a);
kw_matrix *make_matrix(kw_context *context, const kwi_block_matrix *a, shape of);
/* `values` may be NULL. */
kw_field *make_vector(kw_matrix *matrix, const double *values);
kw_preconditioner *make_factored(kw_matrix *matrix, kw_preconditioner_params params);

#define check_close(found, expected, count, tolerance)                                             \
    check_near(serial_distance(found, expected, count), 0, tolerance)

#endif
