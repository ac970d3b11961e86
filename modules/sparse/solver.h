/* A solver as its two halves see it: one sets it up, and one iterates. */
#ifndef KWM_SPARSE_SOLVER_H
#define KWM_SPARSE_SOLVER_H

#include "sparse/matrix.h"

/* The kernels and vectors of one half of an iteration: z = M^-1 from, and image = A z. */
typedef struct kwm_half_step {
    kw_field *from, *image;
    kw_kernel *project, *advance, *judge;
} kwm_half_step;

struct kw_solver {
    kwm_resources resources;
    kw_matrix *matrix;
    kw_solver_params params; /* with the defaults filled in */
    kwm_half_step halves[2];
    kw_kernel *begin, *measure, *turn;
    kw_kernel *subtract; /* only with an extra operator */
    kw_field *z, *state;
    kw_solver_result result;
    double *history;
    void *raw_state; /* room for all of `state`, in its own type */
};

#endif
