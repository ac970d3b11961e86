/* Coarse grids for an operator, of either kind. Their cycle is the solver's preconditioner. */
#ifndef KWM_MULTIGRID_HIERARCHY_H
#define KWM_MULTIGRID_HIERARCHY_H

#include "multigrid/operator.h"

typedef struct kwm_hierarchy {
    kwm_resources resources;
    kw_field *b, *x; /* flat arrays with a value for each cell; on a split grid, fields */
    kw_status (*cycle)(const struct kwm_hierarchy *self);
    kw_kernel *flatten, *overlap, *direct, *project, *shift, *advance; /* of kernels/fields.kw */
    int grids;
    bool is_singular; /* only the geometric one finds that out */
} kwm_hierarchy;

/* Makes the kernels, and b and x, in the type of its resources. */
kw_status kwm_hierarchy_set_up(kwm_hierarchy *hierarchy, const kwm_operator *a);

/* Takes the cycle, and records it as a step unless ranks take part in it. */
kw_status kwm_hierarchy_finish(kwm_hierarchy *hierarchy, const kwm_operator *a,
                               kw_status (*cycle)(const kwm_hierarchy *self));

/* Sets x to about (scale A)^-1 b. */
kw_status kwm_hierarchy_cycle(const kwm_hierarchy *hierarchy);

/* As kwm_operator_probe, but it leaves the answer in b, scaled. */
kw_status kwm_hierarchy_probe(const kwm_hierarchy *hierarchy, const kwm_operator *a,
                              const int colours[3]);

/* Both probe an operator that has been examined. Destroy the result after a failure too, with
 * kwm_resources_destroy. */
kw_status kwm_coarsen_geometrically(const kwm_operator *a, kwm_hierarchy **hierarchy);
kw_status kwm_coarsen_algebraically(const kwm_operator *a, kwm_hierarchy **hierarchy);

#endif
