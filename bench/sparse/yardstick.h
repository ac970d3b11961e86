/* BiCGStab with block ILU0, from cuSPARSE and cuBLAS. A failure ends the program. */
#ifndef YARDSTICK_H
#define YARDSTICK_H

#include "sparse/system.h"

typedef struct yardstick yardstick;

/* `input` is the x of a product, and the b of the rest. cuSPARSE's triangular routines can go with
 * or without level information. */
yardstick *yardstick_create(const kwi_block_matrix *a, const double *input, bool uses_levels);
void yardstick_destroy(yardstick *self);

/* Factoring is in place, so the matrix's values are copied first. */
void yardstick_restore(yardstick *self);
void yardstick_factor(yardstick *self);

/* These three leave their answer for yardstick_read. The solve gives its half steps. */
void yardstick_multiply(yardstick *self);
void yardstick_apply(yardstick *self);
int yardstick_solve(yardstick *self, double relaxation, double tolerance, int max_iterations);

void yardstick_read(yardstick *self, double *values);
void yardstick_wait(void);

#endif
