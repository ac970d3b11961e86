/* The sparse matrix that takes a field's cells to points. Sampling applies it, and injecting its
 * transpose, so the two agree by construction. */
#ifndef KWM_WEIGHTS_H
#define KWM_WEIGHTS_H

#include <kernwise.h>

typedef struct kwm_weight {
    int64_t cell; /* an interior one, counted with x fastest */
    int32_t point;
    int32_t order; /* its place in the list as it was made, which is by points */
    double weight;
} kwm_weight;

/* The caller frees *weights, after a failure too. A cell may come twice for one point. */
kw_status kwm_find_weights(const kw_field *field, const kw_points_params *params,
                           kwm_weight **weights, size_t *count);

#endif
