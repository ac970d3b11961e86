/* The geometric V-cycle. Its transfers are sums and copies, and its smoother is a Chebyshev
 * polynomial, as steps of Jacobi's method with its roots for weights. That has no order of cells,
 * so a cycle is symmetric. */
#include "multigrid/grids.h"
#include "multigrid/kernels/codes.h"

/* A smaller grid stays in the cache anyway. */
enum { LEAST_CELLS_TO_FUSE = 1 << 17 };

/* Steps that go back and forth between two vectors. The first reads vectors[0], unless it starts
 * from zero, and the last writes `result`. A weight of 0 gives the residual. */
typedef struct smoothing {
    kw_field *vectors[2], *result;
    int steps;
    bool is_from_zero;
    double weights[KWM_SMOOTHING_STEPS + 1];
} smoothing;

static kw_status smooth_step(const kwm_geometric *self, const kwm_grid *at, const smoothing *plan,
                             int step)
{
    kw_field *y = step == plan->steps - 1 ? plan->result : plan->vectors[(step + 1) % 2];
    const kwm_argument weight = {"weight", .number = plan->weights[step]},
                       uniform = {"uniform", .number = self->uniform};
    if (plan->is_from_zero && step == 0)
        return KWM_LAUNCH(self->start, kwm_cells(at), {"y", y}, {"b", at->b}, weight,
                          {"stencil", at->stencil}, uniform, KWM_SHAPE(at));
    return KWM_LAUNCH(self->relax, kwm_cells(at), {"y", y},
                      {"y_margin", .number = y == self->base.x ? 0 : MARGIN},
                      {"x", plan->vectors[step % 2]}, {"b", at->b}, weight,
                      {"stencil", at->stencil}, uniform, KWM_SHAPE(at));
}

/* The steps share a pass if each core can have a slab that is thicker than its gaps. */
static kw_status smooth(const kwm_geometric *self, const kwm_grid *at, const smoothing *plan)
{
    const int64_t slabs = kw_context_device(self->base.resources.context)->compute_units,
                  layers = at->box.count[at->box.count[2] > 1 ? 2 : 1];
    const bool fuses =
        self->smooth && kwm_cells(at) >= LEAST_CELLS_TO_FUSE && layers >= 2 * slabs * plan->steps;
    for (int step = 0; step < plan->steps && !fuses; step++)
        KWI_TRY(smooth_step(self, at, plan, step));
    for (int in_gaps = 0; in_gaps < 2 && fuses; in_gaps++)
        KWI_TRY(KWM_LAUNCH(
            self->smooth, slabs * KWM_CPU_CHUNK, {"even", plan->vectors[0]},
            {"odd", plan->vectors[1]}, {"result", plan->result},
            {"result_margin", .number = plan->result == self->base.x ? 0 : MARGIN}, {"b", at->b},
            {"weight_0", .number = plan->weights[0]}, {"weight_1", .number = plan->weights[1]},
            {"weight_2", .number = plan->weights[2]}, {"weight_3", .number = plan->weights[3]},
            {"steps", .number = plan->steps}, {"from_zero", .number = plan->is_from_zero},
            {"in_gaps", .number = in_gaps}, {"stencil", at->stencil},
            {"uniform", .number = self->uniform}, KWM_SHAPE(at)));
    return KW_OK;
}

/* The way down leaves its solution in at->x, and its residual in at->spare. `result` may be at->x.
 */
static kw_status cycle(const kwm_geometric *self, const kwm_grid *at, kw_field *result)
{
    _Static_assert(KWM_SMOOTHING_STEPS == 4, "the kernel 'smooth' takes four weights");
    const kwm_grid *next = at->next, *joined = at->joined;
    const kwm_argument halved = {"halved", .number = at->halved}, nx = KWM_ALONG("nx", at, 0),
                       ny = KWM_ALONG("ny", at, 1);
    smoothing down = {{at->x, at->spare},
                      next ? at->spare : at->x,
                      KWM_SMOOTHING_STEPS + (next != NULL),
                      true},
              up = {{at->x, at->spare}, result, KWM_SMOOTHING_STEPS};
    for (int step = 0; step < KWM_SMOOTHING_STEPS; step++)
        down.weights[step] = up.weights[KWM_SMOOTHING_STEPS - 1 - step] = at->weights[step];
    KWI_TRY(smooth(self, at, &down));
    if (next) {
        KWI_TRY(KWM_LAUNCH(self->restrict_residual, kwm_cells(joined), {"b", joined->b},
                           {"fine", at->spare}, halved, nx, ny, KWM_ALONG("nz", at, 2)));
        KWI_TRY(at->down ? kwm_transfer_run(at->down, joined->b, next->b) : KW_OK);
        KWI_TRY(cycle(self, next, next->x));
        KWI_TRY(at->up ? kwm_transfer_run(at->up, next->x, joined->x) : KW_OK);
        KWI_TRY(KWM_LAUNCH(self->prolong, kwm_cells(at), {"x", at->x}, {"coarse", joined->x},
                           halved, nx, ny));
    }
    return smooth(self, at, &up);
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
