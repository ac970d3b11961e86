/* The user's cell function as a linear operator: applying it, testing it, and probing it. */
#ifndef KWM_MULTIGRID_OPERATOR_H
#define KWM_MULTIGRID_OPERATOR_H

#include "sparse/resources.h"

/* Along an axis, cells of one colour lie at least `period` apart, which is more than twice the
 * operator's reach. On a periodic axis, the cells from `tail` on are too few for another period,
 * and each has a colour of its own. */
typedef struct kwm_colouring {
    int period, tail;
    int first, end; /* of the colours that occur */
} kwm_colouring;

typedef struct kwm_operator {
    kwm_resources resources;
    kw_kernel *kernel;
    const char *unknown, *image; /* its two arguments */
    kw_grid *grid;
    int size[3], cells;
    bool is_split; /* among ranks */
    int periodic;  /* a bit for each axis */
    kwm_colouring colourings[3];
    kw_field *z; /* an argument: it has the kinds of the unknown's edges, but no values on them */
    kw_field *v, *r;
    kw_field *shadow, *p, *t; /* made when BiCGStab first needs them */
    kw_field *masks[3];       /* along each axis, 1 where a probe is */
    kw_kernel *paint, *examine;

    /* Found by kwm_operator_examine. */
    double scale; /* a power of two that brings its largest coefficients to about 1 */
    bool is_symmetric;
} kwm_operator;

/* The owner holds it. */
kw_status kwm_operator_create(kwm_resources *owner, kw_kernel *kernel, const char *unknown,
                              kw_field *x, kwm_operator **made);

/* A field like the unknown, and a kernel of kernels/fields.kw. */
kw_status kwm_operator_field(kwm_operator *a, const char *name, kw_field **field);
kw_status kwm_operator_kernel(const kwm_operator *a, kwm_resources *owner, const char *name,
                              kw_kernel **kernel);

kw_status kwm_operator_apply(const kwm_operator *a, kw_field *in, kw_field *out);

/* Refuses an operator that is not linear. */
kw_status kwm_operator_examine(kwm_operator *a);

/* Leaves in v the answer to the cells that have these colours. -1 stands for all along an axis. */
kw_status kwm_operator_probe(const kwm_operator *a, const int colours[3]);

/* How far from `place` along an axis, in the direction of `sign`, the cell of that colour lies. It
 * is -1 if none is within the operator's reach. */
int kwm_distance_to_colour(const kwm_operator *a, int axis, int place, int sign, int colour);

static inline double kwm_epsilon(const kwm_operator *a)
{
    return a->resources.type == KW_F32 ? 0x1p-23 : 0x1p-52;
}

#endif
