/* Geometric multigrid on seven-point stencils in f32. Cells are joined in pairs along the axes that
 * are strongly coupled, down to one cell, and a size that is odd leaves a narrower last cell. The
 * transfers are sums and copies, and the smoother is a Chebyshev polynomial, as steps of Jacobi's
 * method with its roots for weights. That has no order of cells, so a cycle is symmetric. */
#include <math.h>
#include <stdlib.h>

#include "multigrid/hierarchy.h"
#include "multigrid/kernels/codes.h"

extern const kw_source kwm_multigrid_kernels_stencils, kwm_multigrid_kernels_cycle;

enum { SAMPLES = 1024, SMOOTHING_STEPS = 4 };

/* An axis is halved if its couplings are at least this share of the strongest axis's. */
static const double strong_share = 0.4;

typedef struct grid {
    kwm_resources resources;
    int size[3], cells;
    int widths[3]; /* of a cell, in cells of the finest grid */
    int halved;    /* a bit for each axis along which the next grid is coarser */
    double weights[SMOOTHING_STEPS];
    kw_field *stencil, *b, *x, *spare;
    struct grid *next;
} grid;

typedef struct geometric {
    kwm_hierarchy base;
    const kwm_operator *a;
    int uniform; /* a bit for each axis along which the stencils do not vary */
    kw_native *coarsen, *invert, *start, *relax, *restrict_residual, *prolong;
} geometric;

/* Slots a power of two apart would compete for the same few places in a cache. */
static double pitch_of(const grid *at)
{
    return at->cells - at->cells % 1024 + 1024 + 96;
}

#define SHAPE(self, at)                                                                            \
    {"nx", .number = (at)->size[0]}, {"ny", .number = (at)->size[1]},                              \
        {"nz", .number = (at)->size[2]}, {"periodic", .number = (self)->a->periodic},              \
    {                                                                                              \
        "pitch", .number = pitch_of(at)                                                            \
    }

/* `finer` is NULL for the finest. */
static kw_status make_grid(geometric *self, grid *finer, grid **made)
{
    grid *at = *made =
        kwm_resources_create_part(finer ? &finer->resources : &self->base.resources, sizeof *at);
    if (!at)
        return kwi_out_of_memory();
    self->base.grids++;
    at->cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        const int factor = finer && finer->halved >> axis & 1 ? 2 : 1;
        at->size[axis] = finer ? (finer->size[axis] + factor - 1) / factor : self->a->size[axis];
        at->widths[axis] = finer ? finer->widths[axis] * factor : 1;
        at->cells *= at->size[axis];
    }
    kwm_resources *resources = &at->resources;
    const int64_t padded = at->cells + 2 * MARGIN;
    KWI_TRY(kwm_resources_array(resources, "stencil", KW_F32, SLOT_COUNT * (int64_t)pitch_of(at),
                                NULL, &at->stencil));
    at->b = self->base.b;
    KWI_TRY(finer ? kwm_resources_array(resources, "b", KW_F32, at->cells, NULL, &at->b) : KW_OK);
    KWI_TRY(kwm_resources_array(resources, "x", KW_F32, padded, NULL, &at->x));
    return kwm_resources_array(resources, "spare", KW_F32, padded, NULL, &at->spare);
}

static kw_status make_kernel(geometric *self, const kw_source *source, const char *name,
                             kw_native **native)
{
    return kwm_row_kernel(&self->base.resources, source, name, native);
}

/* ---- The finest stencil ---- */

/* A coefficient at the distance d acts on smooth fields as d^2 times that at 1 does, so any
 * operator collapses to seven points. Round a small periodic axis, one cell may lie both ways. */
static void weigh_places(const kwm_operator *a, int axis, int colour, float *weights)
{
    for (int place = 0; place < a->size[axis]; place++) {
        const int low = KWI_MAX(0, kwm_distance_to_colour(a, axis, place, -1, colour)),
                  high = KWI_MAX(0, kwm_distance_to_colour(a, axis, place, 1, colour));
        const float share = low && high ? -0.5F : -1;
        weights[place] = share * (float)(low * low);
        weights[a->size[axis] + place] = share * (float)(high * high);
    }
}

static kw_status probe_couplings(geometric *self, const grid *at, int axis)
{
    const kwm_colouring *by = &self->a->colourings[axis];
    const int64_t length = 2 * (int64_t)at->size[axis];
    kw_native *record = NULL;
    kw_field *array = NULL;
    KWI_FREED float *weights = calloc((size_t)length, sizeof *weights);
    KWI_TRY(weights ? KW_OK : kwi_out_of_memory());
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_stencils, "record", &record));
    KWI_TRY(kwm_resources_array(&self->base.resources, "weights", KW_F32, length, NULL, &array));
    for (int colour = by->first; colour < by->end && by->end - by->first > 1; colour++) {
        int colours[3] = {-1, -1, -1};
        colours[axis] = colour;
        weigh_places(self->a, axis, colour, weights);
        KWI_TRY(kw_field_write(array, weights));
        KWI_TRY(kwm_hierarchy_probe(&self->base, self->a, colours));
        KWI_TRY(KWM_LAUNCH(record, at->cells, {"stencil", at->stencil}, {"answer", at->b},
                           {"weights", array}, {"axis", .number = axis}, SHAPE(self, at)));
    }
    return KW_OK;
}

static kw_status probe(geometric *self, const grid *at)
{
    const kwm_operator *a = self->a;
    kw_native *record = NULL, *compare = NULL;
    kw_field *found = NULL;
    int32_t flags[FOUND_COUNT];
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_stencils, "record_sums", &record));
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_stencils, "compare_lines", &compare));
    KWI_TRY(kwm_resources_array(&self->base.resources, "found", KW_I32, FOUND_COUNT, NULL, &found));
    for (int axis = 0; axis < 3; axis++)
        KWI_TRY(probe_couplings(self, at, axis));
    KWI_TRY(kwm_hierarchy_probe(&self->base, a, (int[]){-1, -1, -1}));
    KWI_TRY(KWM_LAUNCH(record, at->cells, {"stencil", at->stencil}, {"answer", at->b},
                       {"found", found}, {"rounding", .number = 4 * kwm_epsilon(a)},
                       SHAPE(self, at)));
    KWI_TRY(KWM_LAUNCH(compare, at->cells, {"found", found}, {"stencil", at->stencil},
                       SHAPE(self, at)));
    KWI_TRY(kw_field_read(found, flags));
    self->base.is_singular = !flags[FOUND_EXCESS];
    self->uniform = (flags[FOUND_VARIES_Y] ? 0 : 2) | (flags[FOUND_VARIES_Z] ? 0 : 4);
    return KW_OK;
}

/* Each cell counts alike, however large its coefficients are. */
static kw_status measure_strengths(geometric *self, const grid *at, double strengths[3])
{
    float samples[SAMPLES][3];
    kw_native *sample = NULL;
    kw_field *array = NULL;
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_stencils, "sample", &sample));
    KWI_TRY(kwm_resources_array(&self->base.resources, "samples", KW_F32, (int64_t)3 * SAMPLES,
                                NULL, &array));
    KWI_TRY(KWM_LAUNCH(sample, SAMPLES, {"samples", array}, {"stencil", at->stencil},
                       {"cells", .number = at->cells}, {"pitch", .number = pitch_of(at)}));
    KWI_TRY(kw_field_read(array, samples));
    for (int i = 0; i < SAMPLES; i++) {
        const double total = (double)samples[i][0] + samples[i][1] + samples[i][2];
        for (int axis = 0; axis < 3 && total > 0 && isfinite(total); axis++)
            strengths[axis] += samples[i][axis] / total;
    }
    return KW_OK;
}

/* ---- The coarser ones ---- */

/* The smoother must damp what the next grid cannot hold. Of those waves, the one along the weakest
 * halved axis has the least eigenvalue of D^-1 A, which is that axis's share of the diagonal.
 * Advection makes eigenvalues complex, and then only weights below 1 are safe. */
static void choose_axes(const geometric *self, grid *at, double strengths[3])
{
    double strongest = 0, total = 0, least = 1;
    for (int axis = 0; axis < 3; axis++) {
        strengths[axis] = at->size[axis] > 1 ? strengths[axis] : 0;
        strongest = fmax(strongest, strengths[axis]);
        total += strengths[axis];
    }
    for (int axis = 0; axis < 3; axis++)
        if (at->size[axis] > 1 && strengths[axis] >= strong_share * strongest) {
            at->halved |= 1 << axis;
            least = fmin(least, strengths[axis] / total);
            strengths[axis] /= 4;
        }
    for (int step = 0; step < SMOOTHING_STEPS; step++) {
        const double root =
            1 + least / 2 + (1 - least / 2) * cos(M_PI * (step + 0.5) / SMOOTHING_STEPS);
        at->weights[step] = self->a->is_symmetric ? 1 / root : 0.8;
    }
}

static kw_status coarsen(geometric *self, grid *at, double strengths[3])
{
    const int *finest = self->a->size;
    const kwm_argument uniform = {"uniform", .number = self->uniform};
    choose_axes(self, at, strengths);
    KWI_TRY(
        KWM_LAUNCH(self->invert, at->cells, {"stencil", at->stencil}, uniform, SHAPE(self, at)));
    if (!at->halved)
        return KW_OK;
    KWI_TRY(make_grid(self, at, &at->next));
    KWI_TRY(KWM_LAUNCH(self->coarsen, at->next->cells, {"coarse", at->next->stencil},
                       {"coarse_pitch", .number = pitch_of(at->next)}, {"fine", at->stencil},
                       {"halved", .number = at->halved}, uniform,
                       {"width_x", .number = at->widths[0]}, {"width_y", .number = at->widths[1]},
                       {"width_z", .number = at->widths[2]}, {"finest_x", .number = finest[0]},
                       {"finest_y", .number = finest[1]}, {"finest_z", .number = finest[2]},
                       SHAPE(self, at)));
    return coarsen(self, at->next, strengths);
}

/* ---- The cycle ---- */

static kw_status relax(const geometric *self, const grid *at, double weight, kw_field *x,
                       kw_field *y)
{
    return KWM_LAUNCH(self->relax, at->cells, {"y", y},
                      {"y_margin", .number = y == self->base.x ? 0 : MARGIN}, {"x", x},
                      {"b", at->b}, {"weight", .number = weight}, {"stencil", at->stencil},
                      {"uniform", .number = self->uniform}, SHAPE(self, at));
}

/* The steps go back and forth between two vectors, and the last one writes `result`, which may be
 * at->x. */
static kw_status cycle(const geometric *self, const grid *at, kw_field *result)
{
    kw_field *vectors[] = {at->spare, at->x};
    const kwm_argument halved = {"halved", .number = at->halved},
                       nx = {"nx", .number = at->size[0]}, ny = {"ny", .number = at->size[1]};
    int now = 0;
    KWI_TRY(KWM_LAUNCH(self->start, at->cells, {"y", vectors[now]}, {"b", at->b},
                       {"weight", .number = at->weights[0]}, {"stencil", at->stencil},
                       {"uniform", .number = self->uniform}, SHAPE(self, at)));
    for (int step = 1; step < SMOOTHING_STEPS; step++, now = !now)
        KWI_TRY(relax(self, at, at->weights[step], vectors[now], vectors[!now]));
    if (at->next) {
        KWI_TRY(relax(self, at, 0, vectors[now], vectors[!now]));
        KWI_TRY(KWM_LAUNCH(self->restrict_residual, at->next->cells, {"b", at->next->b},
                           {"fine", vectors[!now]}, halved, nx, ny, {"nz", .number = at->size[2]}));
        KWI_TRY(cycle(self, at->next, at->next->x));
        KWI_TRY(KWM_LAUNCH(self->prolong, at->cells, {"x", vectors[now]}, {"coarse", at->next->x},
                           halved, nx, ny));
    }
    for (int step = SMOOTHING_STEPS - 1; step >= 0; step--, now = !now)
        KWI_TRY(relax(self, at, at->weights[step], vectors[now], step ? vectors[!now] : result));
    return KW_OK;
}

static kw_status make_kernels(geometric *self)
{
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_stencils, "coarsen", &self->coarsen));
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_stencils, "invert", &self->invert));
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_cycle, "start", &self->start));
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_cycle, "relax", &self->relax));
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_cycle, "restrict_residual",
                        &self->restrict_residual));
    return make_kernel(self, &kwm_multigrid_kernels_cycle, "prolong", &self->prolong);
}

kw_status kwm_coarsen_geometrically(const kwm_operator *a, kwm_hierarchy **hierarchy)
{
    geometric *self = kwm_resources_create(a->resources.context, KW_F32, sizeof *self);
    if (!(*hierarchy = (kwm_hierarchy *)self))
        return kwi_out_of_memory();
    kwm_resources *resources = &self->base.resources;
    grid *finest = NULL;
    double strengths[3] = {0};
    self->a = a;
    KWI_TRY(make_kernels(self));
    KWI_TRY(kwm_hierarchy_set_up(&self->base, a));
    KWI_TRY(make_grid(self, NULL, &finest));
    KWI_TRY(probe(self, finest));
    KWI_TRY(measure_strengths(self, finest, strengths));
    KWI_TRY(coarsen(self, finest, strengths));
    KWI_TRY(kw_step_begin(resources->context));
    return kwm_resources_end_step(resources, cycle(self, finest, self->base.x));
}
