/* CG and BiCGStab on fields, with a hierarchy's cycle as the preconditioner. */
#ifndef KWM_MULTIGRID_KRYLOV_H
#define KWM_MULTIGRID_KRYLOV_H

#include "multigrid/hierarchy.h"

/* One run of a method. It starts from the residual in the operator's r, which is scaled. */
typedef struct kwm_iteration {
    kwm_operator *a;
    kwm_hierarchy *hierarchy;
    kw_field *x;
    double scale;   /* of r */
    double mean;    /* of r, if the operator is singular; or 0 */
    double goal;    /* for |r|^2, without that mean */
    int most;       /* iterations */
    bool may_yield; /* it gives up as soon as it is clearly slow */

    int count; /* the iterations that it took */
    bool has_broken_down, is_slow;
} kwm_iteration;

/* If the operator is singular, x keeps its mean. */
kw_status kwm_iterate(kwm_iteration *run, bool is_singular);

#endif
