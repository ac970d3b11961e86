/* An existing code: the wave equation in first-order form, with classical Runge-Kutta steps and a
 * radiating boundary. It knows nothing of Kernwise. */
#ifndef SOLVER_H
#define SOLVER_H

/* Rows have a ghost at each end, and some padding. */
enum { N = 24, PITCH = N + 4, PLANE = PITCH * (N + 2), CELLS = PLANE * (N + 2) };
#define AT(i, j, k) ((i) + 1 + PITCH * ((j) + 1) + PLANE * ((k) + 1))

/* The displacement and the velocity. */
enum { U, V, VARIABLES };

typedef struct state {
    double values[VARIABLES][CELLS];
} state;

typedef struct solver {
    state now, trial, slope, next;
    double speed[CELLS];
} solver;

/* A stage adds `weight` of its slope to the step, and looks `ahead` for the next stage. */
enum { STAGES = 4 };
extern const double solver_weight[STAGES], solver_ahead[STAGES], solver_dt;

void solver_start(solver *all);

/* Sets the ghosts of a displacement from the layer of cells next to them. */
void solver_boundary(double *u);

void solver_slope(state *slope, const state *of, const double *speed);

/* y = x + a * slope, in the interior. */
void solver_add(state *y, const state *x, double a, const state *slope);

double solver_norm(const state *of);

#endif
