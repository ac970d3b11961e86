#include "solver.h"

#include <math.h>

const double solver_weight[STAGES] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
const double solver_ahead[STAGES] = {0.5, 0.5, 1, 0};
const double solver_dt = 0.4;

#define EACH_CELL                                                                                  \
    for (int k = 0; k < N; k++)                                                                    \
        for (int j = 0; j < N; j++)                                                                \
            for (int i = 0, at = AT(0, j, k); i < N; i++, at++)

void solver_start(solver *all)
{
    EACH_CELL
    {
        const int x = i - 9, y = j - 12, z = k - 13;
        all->now.values[U][at] = exp(-(x * x + y * y + z * z) / 8.0);
        all->speed[at] = 1 - 0.01 * k;
    }
}

/* The field falls off as 1 / r. */
void solver_boundary(double *u)
{
    const double falloff = (N - 1.0) / (N + 1.0);
    for (int a = 0; a < N; a++)
        for (int b = 0; b < N; b++)
            for (int inner = 0, ghost = -1; inner < N; inner += N - 1, ghost = N) {
                u[AT(ghost, a, b)] = falloff * u[AT(inner, a, b)];
                u[AT(a, ghost, b)] = falloff * u[AT(a, inner, b)];
                u[AT(a, b, ghost)] = falloff * u[AT(a, b, inner)];
            }
}

static double second_difference(const double *u, int at, int stride)
{
    return u[at - stride] - 2 * u[at] + u[at + stride];
}

static double laplacian(const double *u, int at)
{
    return second_difference(u, at, 1) + second_difference(u, at, PITCH) +
           second_difference(u, at, PLANE);
}

void solver_slope(state *slope, const state *of, const double *speed)
{
    EACH_CELL
    {
        slope->values[U][at] = of->values[V][at];
        slope->values[V][at] = speed[at] * speed[at] * laplacian(of->values[U], at);
    }
}

void solver_add(state *y, const state *x, double a, const state *slope)
{
    for (int n = 0; n < VARIABLES; n++)
        EACH_CELL
        {
            y->values[n][at] = x->values[n][at] + a * slope->values[n][at];
        }
}

double solver_norm(const state *of)
{
    double sum = 0;
    EACH_CELL
    {
        sum += of->values[U][at] * of->values[U][at] + of->values[V][at] * of->values[V][at];
    }
    return sqrt(sum);
}
