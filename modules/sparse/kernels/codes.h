/* Numbers that the kernels and their C code share. */
#ifndef KWM_SPARSE_CODES_H
#define KWM_SPARSE_CODES_H

/* A pass of factoring. The guess only inverts the diagonal, and only the last reports failures. */
enum { PASS_GUESS, PASS_MIDDLE, PASS_LAST };
/* The last kind is no error: a sweep of Chow and Patel has still changed a row's diagonal. */
enum { FAILURE_NOT_FINITE, FAILURE_SINGULAR, FAILURE_UNSETTLED, FAILURE_KINDS };

/* A triangular solve, or all of block Jacobi. */
enum { PHASE_LOWER, PHASE_UPPER, PHASE_DIAGONAL };

/* Multigrid: a row or column that is in no aggregate, and an entry that counts as diagonal. */
enum { TARGET_NONE = -1, TARGET_DIAGONAL = -2 };

/* The scalars of BiCGStab and CG, as places in an array of `real`. The history follows them. */
enum {
    STATE_VERDICT,
    STATE_HALF_STEPS,
    STATE_RESIDUAL, /* |r| / |b| */
    STATE_TOLERANCE,
    STATE_UNIT, /* 1 / |b|, on the scale of r */
    STATE_RHO,
    STATE_ALPHA,
    STATE_OMEGA,
    STATE_BETA,
    STATE_HISTORY
};
/* A step is a half of an iteration of BiCGStab, or all of one of CG. */
enum { STEP_FIRST_HALF, STEP_SECOND_HALF, STEP_OF_CG };
enum { VERDICT_NONE, VERDICT_CONVERGED, VERDICT_BREAKDOWN, VERDICT_NOT_FINITE };

#endif
