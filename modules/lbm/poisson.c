/* Conjugate gradients for the five- or seven-point Laplacian. Every rank finds the same bits. */
#include "lbm/poisson.h"

#include <stdlib.h>

enum { LEAST_ITERATIONS = 50 };
static const double most_updates = 2e8, tolerance = 1e-10;

/* Sets `image` to minus the Laplacian of `x`, and returns the dot product of the two. */
static double apply(const kwm_domain *domain, int held, const double *x, double *image)
{
    const kw_box all = {{0}, {domain->size[0], domain->size[1], domain->size[2]}};
    double product = 0;
    int64_t at[3];
    KWM_EACH_PLACE(at, all)
    {
        const int64_t cell = kwm_cell_at(domain, at);
        image[cell] = 0;
        for (int face = 0; face < KW_FACE_COUNT && !kwm_is_solid(domain, cell); face++) {
            const int64_t there = kwm_across(domain, at, face);
            if (there >= 0 && !kwm_is_solid(domain, there))
                image[cell] += x[cell] - x[there];
            else if (held & (there < 0 ? 1 << face : KWM_SOLIDS_HELD))
                image[cell] += 2 * x[cell];
        }
        product += x[cell] * image[cell];
    }
    return product;
}

kw_status kwm_solve_poisson(const kwm_domain *domain, int held, double *values)
{
    const size_t cells = (size_t)domain->cells;
    KWI_FREED double *residual = calloc(cells, 3 * sizeof *residual);
    if (!residual)
        return kwi_out_of_memory();
    double *direction = residual + cells, *image = direction + cells, square = 0;
    for (size_t i = 0; i < cells; i++) {
        direction[i] = residual[i] = kwm_is_solid(domain, (int64_t)i) ? 0 : values[i];
        square += residual[i] * residual[i];
        values[i] = 0;
    }
    const double goal = square * tolerance * tolerance;
    const int64_t most = KWI_MAX(LEAST_ITERATIONS, (int64_t)(most_updates / (double)cells));
    for (int64_t turn = 0; turn < most && square > goal; turn++) {
        const double curvature = apply(domain, held, direction, image), before = square;
        if (!(curvature > tolerance * square))
            break;
        square = 0;
        for (size_t i = 0; i < cells; i++) {
            values[i] += before / curvature * direction[i];
            residual[i] -= before / curvature * image[i];
            square += residual[i] * residual[i];
        }
        for (size_t i = 0; i < cells; i++)
            direction[i] = residual[i] + square / before * direction[i];
    }
    return KW_OK;
}
