/* The geometric V-cycle. Its transfers are sums and copies, and its smoother is a Chebyshev
 * polynomial, as steps of Jacobi's method with its roots for weights. That has no order of cells,
 * so a cycle is symmetric. */
#include "multigrid/grids.h"
#include "multigrid/kernels/codes.h"

static kw_status relax(const kwm_geometric *self, const kwm_grid *at, double weight, kw_field *x,
                       kw_field *y)
{
    return KWM_LAUNCH(self->relax, kwm_cells(at), {"y", y},
                      {"y_margin", .number = y == self->base.x ? 0 : MARGIN}, {"x", x},
                      {"b", at->b}, {"weight", .number = weight}, {"stencil", at->stencil},
                      {"uniform", .number = self->uniform}, KWM_SHAPE(at));
}

/* The steps go back and forth between two vectors, and the last one writes `result`, which may be
 * at->x. */
static kw_status cycle(const kwm_geometric *self, const kwm_grid *at, kw_field *result)
{
    const kwm_grid *next = at->next, *joined = at->joined;
    kw_field *vectors[] = {at->spare, at->x};
    const kwm_argument halved = {"halved", .number = at->halved}, nx = KWM_ALONG("nx", at, 0),
                       ny = KWM_ALONG("ny", at, 1);
    int now = 0;
    KWI_TRY(KWM_LAUNCH(self->start, kwm_cells(at), {"y", vectors[now]}, {"b", at->b},
                       {"weight", .number = at->weights[0]}, {"stencil", at->stencil},
                       {"uniform", .number = self->uniform}, KWM_SHAPE(at)));
    for (int step = 1; step < KWM_SMOOTHING_STEPS; step++, now = !now)
        KWI_TRY(relax(self, at, at->weights[step], vectors[now], vectors[!now]));
    if (next) {
        KWI_TRY(relax(self, at, 0, vectors[now], vectors[!now]));
        KWI_TRY(KWM_LAUNCH(self->restrict_residual, kwm_cells(joined), {"b", joined->b},
                           {"fine", vectors[!now]}, halved, nx, ny, KWM_ALONG("nz", at, 2)));
        KWI_TRY(at->down ? kwm_transfer_run(at->down, joined->b, next->b) : KW_OK);
        KWI_TRY(cycle(self, next, next->x));
        KWI_TRY(at->up ? kwm_transfer_run(at->up, next->x, joined->x) : KW_OK);
        KWI_TRY(KWM_LAUNCH(self->prolong, kwm_cells(at), {"x", vectors[now]}, {"coarse", joined->x},
                           halved, nx, ny));
    }
    for (int step = KWM_SMOOTHING_STEPS - 1; step >= 0; step--, now = !now)
        KWI_TRY(relax(self, at, at->weights[step], vectors[now], step ? vectors[!now] : result));
    return KW_OK;
}

kw_status kwm_geometric_cycle(const kwm_hierarchy *hierarchy)
{
    const kwm_geometric *self = (const kwm_geometric *)hierarchy;
    const kwm_grid *finest = self->finest;
    if (!finest->is_split)
        return cycle(self, finest, hierarchy->x);
    KWI_TRY(kwm_transfer_run(self->in, hierarchy->b, finest->b));
    KWI_TRY(cycle(self, finest, finest->x));
    return kwm_transfer_run(self->out, finest->x, hierarchy->x);
}
