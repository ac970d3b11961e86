/* Implicit solves on a grid, with the operator written as a cell function. See docs/multigrid.md.
 *
 *     kw_multigrid_create(laplace, "p", p, NULL, &pressure);      once
 *     kw_multigrid_solve(pressure, divergence, NULL);             in each step
 *
 * Both are refused while a step is being recorded. */
#ifndef KERNWISE_MULTIGRID_H
#define KERNWISE_MULTIGRID_H

#include "kernel.h"
#include "sparse.h"

typedef struct kw_multigrid kw_multigrid;

typedef enum kw_coarsening {
    KW_COARSEN_AUTO = 0,  /* geometric, and algebraic from the time that converges too slowly */
    KW_COARSEN_GEOMETRIC, /* cells are joined in pairs along the strongly coupled axes */
    KW_COARSEN_ALGEBRAIC, /* the operator is assembled, for KW_AMG */
} kw_coarsening;

typedef struct kw_multigrid_params {
    /* It stops once |b - A x| < tolerance * |b|, where b is the right-hand side less what the
     * values on the edges contribute. 0 means 1e-8 in f64, and 1e-4 in f32. */
    double tolerance;
    int max_iterations; /* 0 means 200 */
    kw_coarsening coarsening;
    uint64_t reserved[8];
} kw_multigrid_params;

/* `kernel` is the operator A. It is linear in its KW_IN argument `unknown`, and has one KW_OUT
 * argument. The caller binds the others. Solves bind those two, and run it on all of the interior.
 * `x` is a field of f32 or f64 with one component. Both must outlive the solver. */
KW_API kw_status kw_multigrid_create(kw_kernel *kernel, const char *unknown, kw_field *x,
                                     const kw_multigrid_params *params, kw_multigrid **multigrid);
KW_API void kw_multigrid_destroy(kw_multigrid *multigrid);

/* Made by the library, which may append members. */
typedef struct kw_multigrid_result {
    kw_solver_outcome outcome;
    int iterations;  /* of CG, with one cycle each, or of BiCGStab, with two */
    double residual; /* |b - A x| / |b|, computed afresh from x; 0 if b is zero */
    int grids;       /* in a cycle, the finest included */
    int probings;    /* how often the operator has been probed, in all solves so far */
    bool is_algebraic;
    bool is_symmetric; /* so CG was used */
    bool is_singular;  /* A maps constants to zero, and x has kept its mean */
} kw_multigrid_result;

/* Improves level 0 of x until A x = rhs, under x's edges, and waits. `rhs` is a field like x.
 *
 * The operator's other arguments may change between solves. The answer is always that of the
 * present operator, and the coarse grids are made again once they have ceased to suit it.
 *
 * An operator that is not linear is KW_ERROR_INPUT. Any outcome but convergence is KW_ERROR_CHECK.
 * `result` may be NULL. It is borrowed until the next solve, or NULL if there is no outcome. */
KW_API kw_status kw_multigrid_solve(kw_multigrid *multigrid, kw_field *rhs,
                                    const kw_multigrid_result **result);

#endif
