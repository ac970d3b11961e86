/* The analysis behind a preconditioner, all on the host: rows sorted into levels, and the pattern
 * of the factors in that order. Columns of other ranks are left out, so each rank factors alone. */
#ifndef KWM_SPARSE_ORDERING_H
#define KWM_SPARSE_ORDERING_H

#include "sparse/matrix.h"

/* Gives each row a level, so that no two rows of one level are coupled either way. An entry then
 * belongs to L if its column has a lower level than its row. `levels` starts as zeros. */
kw_status kwm_find_levels(const kwm_pattern *pattern, kw_preconditioner_kind kind, int32_t *levels,
                          int32_t *count);

/* Rows level by level, and within a level in the caller's order. */
typedef struct kwm_ordering {
    int32_t levels;
    int32_t places;    /* a whole number of slices */
    int32_t *bounds;   /* the first place of each level, and the end; then 0 and `places` again */
    int32_t *rows;     /* at each place, or -1 for padding */
    int32_t *place_of; /* each row */
} kwm_ordering;

/* Each level starts at a multiple of `alignment`. Free it after a failure too. */
kw_status kwm_order_rows(int32_t rows, const int32_t *levels, int32_t count, int alignment,
                         int slice, kwm_ordering *ordering);
void kwm_ordering_free(kwm_ordering *ordering);

/* As kernels/triangles.kw describes it. */
typedef struct kwm_triangles {
    int32_t slices, slots;
    int32_t *starts, *columns;
    int32_t *origins; /* beside each column: the matrix's block, or -1 */
    int32_t *links;   /* two beside each column of L, as kernels/factor.kw describes them */
} kwm_triangles;

/* Free it after a failure too. */
kw_status kwm_split_triangles(const kwm_pattern *pattern, const kwm_ordering *ordering, int slice,
                              bool is_diagonal, kwm_triangles *triangles);
void kwm_triangles_free(kwm_triangles *triangles);

#endif
