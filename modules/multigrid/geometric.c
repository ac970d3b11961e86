/* The stencils of geometric multigrid, which have seven points and are in f32. Cells are joined in
 * pairs along the axes that are strongly coupled, down to one cell, and a size that is odd leaves a
 * narrower last cell. */
#include <math.h>
#include <stdlib.h>

#include "multigrid/grids.h"
#include "multigrid/kernels/codes.h"

extern const kw_source kwm_multigrid_kernels_stencils, kwm_multigrid_kernels_cycle;

enum { SAMPLES = 1024 };

/* An axis is halved if its couplings are at least this share of the strongest axis's. */
static const double strong_share = 0.4;

typedef kwm_grid grid;
typedef kwm_geometric geometric;

static kw_status make_kernel(geometric *self, const kw_source *source, const char *name,
                             kw_native **native)
{
    return kwm_row_kernel(&self->base.resources, source, name, native);
}

/* ---- The finest stencil ---- */

/* A coefficient at the distance d acts on smooth fields as d^2 times that at 1 does, so any
 * operator collapses to seven points. Round a small periodic axis, one cell may lie both ways. */
static void weigh_places(const kwm_operator *a, const grid *at, int axis, int colour,
                         float *weights)
{
    const int64_t count = at->box.count[axis];
    for (int64_t i = 0; i < count; i++) {
        const int place = (int)((at->box.first[axis] + i + a->size[axis]) % a->size[axis]);
        const int low = KWI_MAX(0, kwm_distance_to_colour(a, axis, place, -1, colour)),
                  high = KWI_MAX(0, kwm_distance_to_colour(a, axis, place, 1, colour));
        const float share = low && high ? -0.5F : -1;
        weights[i] = share * (float)(low * low);
        weights[count + i] = share * (float)(high * high);
    }
}

/* Leaves the operator's answer in the finest grid's b. */
static kw_status ask(const geometric *self, const int colours[3])
{
    KWI_TRY(kwm_hierarchy_probe(&self->base, self->a, colours));
    return self->in ? kwm_transfer_run(self->in, self->base.b, self->finest->b) : KW_OK;
}

/* Each of three values becomes its sum over the ranks that share the grid. */
static kw_status add_up(const geometric *self, double values[3])
{
    return self->in ? kwm_team_sum(self->base.resources.context, values, 3, NULL) : KW_OK;
}

static kw_status probe_couplings(geometric *self, const grid *at, int axis)
{
    const kwm_colouring *by = &self->a->colourings[axis];
    const int64_t length = 2 * at->box.count[axis];
    kw_native *record = NULL;
    kw_field *array = NULL;
    KWI_FREED float *weights = calloc((size_t)length, sizeof *weights);
    KWI_TRY(weights ? KW_OK : kwi_out_of_memory());
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_stencils, "record", &record));
    KWI_TRY(kwm_resources_array(&self->base.resources, "weights", KW_F32, length, NULL, &array));
    for (int colour = by->first; colour < by->end && by->end - by->first > 1; colour++) {
        int colours[3] = {-1, -1, -1};
        colours[axis] = colour;
        weigh_places(self->a, at, axis, colour, weights);
        KWI_TRY(kw_field_write(array, weights));
        KWI_TRY(ask(self, colours));
        KWI_TRY(KWM_LAUNCH(record, kwm_cells(at), {"stencil", at->stencil}, {"answer", at->b},
                           {"weights", array}, {"axis", .number = axis}, KWM_SHAPE(at)));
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
    KWI_TRY(ask(self, (int[]){-1, -1, -1}));
    KWI_TRY(KWM_LAUNCH(record, kwm_cells(at), {"stencil", at->stencil}, {"answer", at->b},
                       {"found", found}, {"rounding", .number = 4 * kwm_epsilon(a)},
                       KWM_SHAPE(at)));
    KWI_TRY(KWM_LAUNCH(compare, kwm_cells(at), {"found", found}, {"stencil", at->stencil},
                       KWM_SHAPE(at)));
    KWI_TRY(kw_field_read(found, flags));
    double counts[FOUND_COUNT] = {flags[0], flags[1], flags[2]};
    KWI_TRY(add_up(self, counts));
    self->base.is_singular = counts[FOUND_EXCESS] == 0;
    self->uniform = (counts[FOUND_VARIES_Y] > 0 ? 0 : 2) | (counts[FOUND_VARIES_Z] > 0 ? 0 : 4);
    return KW_OK;
}

/* Where in the box a cell of the whole grid lies, or -1 if it is another rank's. */
static int32_t find_own(const grid *at, int64_t number)
{
    int64_t index = 0, stride = 1;
    for (int axis = 0; axis < 3; number /= at->size[axis], stride *= at->box.count[axis++]) {
        const int64_t place = number % at->size[axis], along = place - at->owned.first[axis];
        if (along < 0 || along >= at->owned.count[axis])
            return -1;
        index += (place - at->box.first[axis]) * stride;
    }
    return (int32_t)index;
}

/* Samples cells that are scattered over the grid. Each counts alike, however large its coefficients
 * are. The shares are rounded, so that their sum is exact on any number of ranks. */
static kw_status measure_strengths(geometric *self, const grid *at, double strengths[3])
{
    float samples[SAMPLES][3];
    kw_native *sample = NULL;
    kw_field *array = NULL, *cells = NULL;
    int32_t indices[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        indices[i] = find_own(at, i * INT64_C(2654435761) % self->a->cells);
    KWI_TRY(kwm_resources_array(&self->base.resources, "cells", KW_I32, SAMPLES, indices, &cells));
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_stencils, "sample", &sample));
    KWI_TRY(kwm_resources_array(&self->base.resources, "samples", KW_F32, (int64_t)3 * SAMPLES,
                                NULL, &array));
    KWI_TRY(KWM_LAUNCH(sample, SAMPLES, {"samples", array}, {"stencil", at->stencil},
                       {"cells", cells}, {"pitch", .number = (double)kwm_pitch(at)}));
    KWI_TRY(kw_field_read(array, samples));
    for (int i = 0; i < SAMPLES; i++) {
        const double total = (double)samples[i][0] + samples[i][1] + samples[i][2];
        for (int axis = 0; axis < 3 && total > 0 && isfinite(total); axis++)
            strengths[axis] += rint(0x1p30 * samples[i][axis] / total);
    }
    return add_up(self, strengths);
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
    for (int step = 0; step < KWM_SMOOTHING_STEPS; step++) {
        const double root =
            1 + least / 2 + (1 - least / 2) * cos(M_PI * (step + 0.5) / KWM_SMOOTHING_STEPS);
        at->weights[step] = self->a->is_symmetric ? 1 / root : 0.8;
    }
}

/* Cells of the finest grid from the box's first to the end of the axis, where the last may be
 * narrow. A periodic axis that is cut has no narrow one. */
static double cells_ahead(const geometric *self, const grid *at, int axis)
{
    const bool is_cut = (self->a->periodic & ~at->periodic) >> axis & 1;
    return (double)(is_cut ? INT32_MAX
                           : self->a->size[axis] - at->box.first[axis] * at->widths[axis]);
}

static kw_status send_stencil(const grid *at)
{
    const grid *from = at->joined, *to = at->next;
    for (int slot = 0; slot < SLOT_INVERSE; slot++) {
        KWI_TRY(kw_array_copy(from->b, 0, from->stencil, slot * kwm_pitch(from), kwm_cells(from)));
        KWI_TRY(kwm_transfer_run(at->down, from->b, to->b));
        KWI_TRY(kw_array_copy(to->stencil, slot * kwm_pitch(to), to->b, 0, kwm_cells(to)));
    }
    return KW_OK;
}

/* A stencil that goes to other ranks is made in every cell, since their boxes have other stand-ins.
 */
static kw_status coarsen(geometric *self, grid *at, double strengths[3])
{
    choose_axes(self, at, strengths);
    KWI_TRY(KWM_LAUNCH(self->invert, kwm_cells(at), {"stencil", at->stencil},
                       {"uniform", .number = self->uniform}, KWM_SHAPE(at)));
    if (!at->halved)
        return KW_OK;
    KWI_TRY(kwm_make_next(self, at));
    KWI_TRY(KWM_LAUNCH(
        self->coarsen, kwm_cells(at->joined), {"coarse", at->joined->stencil},
        {"coarse_pitch", .number = (double)kwm_pitch(at->joined)}, {"fine", at->stencil},
        {"halved", .number = at->halved}, {"uniform", .number = at->is_split ? 0 : self->uniform},
        {"width_x", .number = at->widths[0]}, {"width_y", .number = at->widths[1]},
        {"width_z", .number = at->widths[2]}, {"finest_x", .number = cells_ahead(self, at, 0)},
        {"finest_y", .number = cells_ahead(self, at, 1)},
        {"finest_z", .number = cells_ahead(self, at, 2)}, KWM_SHAPE(at)));
    KWI_TRY(at->is_split ? send_stencil(at) : KW_OK);
    return coarsen(self, at->next, strengths);
}

static kw_status make_kernels(geometric *self)
{
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_stencils, "coarsen", &self->coarsen));
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_stencils, "invert", &self->invert));
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_cycle, "start", &self->start));
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_cycle, "relax", &self->relax));
    KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_cycle, "restrict_residual",
                        &self->restrict_residual));
    if (kw_context_device(self->base.resources.context)->type == KW_DEVICE_CPU)
        KWI_TRY(make_kernel(self, &kwm_multigrid_kernels_cycle, "smooth", &self->smooth));
    return make_kernel(self, &kwm_multigrid_kernels_cycle, "prolong", &self->prolong);
}

kw_status kwm_coarsen_geometrically(const kwm_operator *a, kwm_hierarchy **hierarchy)
{
    geometric *self = kwm_resources_create(a->resources.context, KW_F32, sizeof *self);
    if (!(*hierarchy = (kwm_hierarchy *)self))
        return kwi_out_of_memory();
    double strengths[3] = {0};
    self->a = a;
    KWI_TRY(make_kernels(self));
    KWI_TRY(kwm_hierarchy_set_up(&self->base, a));
    KWI_TRY(kwm_make_finest(self));
    KWI_TRY(probe(self, self->finest));
    KWI_TRY(measure_strengths(self, self->finest, strengths));
    KWI_TRY(coarsen(self, self->finest, strengths));
    return kwm_hierarchy_finish(&self->base, a, kwm_geometric_cycle);
}
