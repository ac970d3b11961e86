/* The box that a rank holds of each grid, its arrays, and the transfers between ranks. */
#include "multigrid/grids.h"

#include "multigrid/kernels/codes.h"

enum {
    /* The first step spoils the outermost layer, whose stencil is wrong, and each other one more.
     */
    RIM = 2 * KWM_SMOOTHING_STEPS,
    LEAST_SPLIT_CELLS = 1 << 13,
};

/* A box starts at an even cell, so that its cells pair up as those of the grid do. Round the end of
 * a periodic axis they only do if it has whole pairs; else the box takes all of the axis. */
static void choose_box(const kwm_operator *a, kwm_grid *at)
{
    for (int axis = 0; axis < 3; axis++) {
        const bool wraps = a->periodic >> axis & 1;
        const int64_t size = at->size[axis];
        int64_t first = (at->owned.first[axis] - RIM) & ~INT64_C(1),
                end = at->owned.first[axis] + at->owned.count[axis] + RIM;
        if (!at->is_split ||
            (wraps && (end - first >= size || a->size[axis] % (2 * at->widths[axis])))) {
            first = 0;
            end = size;
            at->periodic |= wraps << axis;
        }
        at->box.first[axis] = wraps ? first : KWI_MAX(first, 0);
        at->box.count[axis] = (wraps ? end : KWI_MIN(end, size)) - at->box.first[axis];
    }
    at->owned = at->is_split ? at->owned : at->box;
}

/* A grid that already has its b keeps it. */
static kw_status make_arrays(kwm_grid *at)
{
    kwm_resources *resources = &at->resources;
    const int64_t padded = kwm_packed_patch(at->box, MARGIN).length;
    KWI_TRY(kwm_resources_array(resources, "stencil", KW_F32, SLOT_COUNT * kwm_pitch(at), NULL,
                                &at->stencil));
    KWI_TRY(at->b ? KW_OK
                  : kwm_resources_array(resources, "b", KW_F32, kwm_cells(at), NULL, &at->b));
    KWI_TRY(kwm_resources_array(resources, "x", KW_F32, padded, NULL, &at->x));
    return kwm_resources_array(resources, "spare", KW_F32, padded, NULL, &at->spare);
}

kw_status kwm_make_finest(kwm_geometric *self)
{
    const kwm_operator *a = self->a;
    kwm_resources *resources = &self->base.resources;
    kwm_grid *at = self->finest = kwm_resources_create_part(resources, sizeof *at);
    if (!at)
        return kwi_out_of_memory();
    const kwm_patch field = kwm_own_patch(a->grid);
    for (int axis = 0; axis < 3; axis++) {
        at->size[axis] = a->size[axis];
        at->widths[axis] = 1;
    }
    at->is_split = a->is_split;
    at->owned = field.box;
    at->b = a->is_split ? NULL : self->base.b;
    choose_box(a, at);
    self->base.grids = 1;
    KWI_TRY(make_arrays(at));
    if (!a->is_split)
        return KW_OK;
    KWI_TRY(kwm_transfer_create(resources, at->size, at->owned, field, kwm_packed_patch(at->box, 0),
                                &self->in));
    return kwm_transfer_create(resources, at->size, at->owned, kwm_packed_patch(at->box, MARGIN),
                               field, &self->out);
}

/* The coarse cells whose first fine cell lies in the box. */
static kw_box halve(kw_box box, int halved)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!(halved >> axis & 1))
            continue;
        const int64_t end = (box.first[axis] + box.count[axis] + 1) / 2;
        box.first[axis] = (box.first[axis] + (box.first[axis] > 0)) / 2;
        box.count[axis] = end - box.first[axis];
    }
    return box;
}

static kw_status connect(kwm_grid *finer, kw_box owned)
{
    const kwm_grid *next = finer->next;
    kwm_grid *joined = finer->joined = kwm_resources_create_part(&finer->resources, sizeof *joined);
    if (!joined)
        return kwi_out_of_memory();
    joined->box = halve(finer->box, finer->halved);
    KWI_TRY(make_arrays(joined));
    KWI_TRY(kwm_transfer_create(&finer->resources, next->size, owned,
                                kwm_packed_patch(joined->box, 0), kwm_packed_patch(next->box, 0),
                                &finer->down));
    return kwm_transfer_create(&finer->resources, next->size, next->owned,
                               kwm_packed_patch(next->box, MARGIN),
                               kwm_packed_patch(joined->box, MARGIN), &finer->up);
}

kw_status kwm_make_next(kwm_geometric *self, kwm_grid *finer)
{
    kwm_grid *at = finer->joined = finer->next =
        kwm_resources_create_part(&finer->resources, sizeof *at);
    if (!at)
        return kwi_out_of_memory();
    int cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        const int factor = finer->halved >> axis & 1 ? 2 : 1;
        cells *= at->size[axis] = (finer->size[axis] + factor - 1) / factor;
        at->widths[axis] = finer->widths[axis] * factor;
    }
    const kw_box owned = at->owned = halve(finer->owned, finer->halved);
    at->is_split = finer->is_split && cells >= LEAST_SPLIT_CELLS;
    choose_box(self->a, at);
    self->base.grids++;
    KWI_TRY(make_arrays(at));
    return finer->is_split ? connect(finer, owned) : KW_OK;
}
