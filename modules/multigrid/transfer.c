/* What a rank has itself is copied as a box. The rest comes by a halo, whose items are the values
 * of the ranks' arrays, and is scattered to its places. */
#include "multigrid/transfer.h"

#include <stdlib.h>
#include <string.h>

extern const kw_source kwm_multigrid_kernels_boxes;

enum { IMAGES = 27 }; /* of the grid: itself, and one a period away in each direction */

struct kwm_transfer {
    kwm_resources resources;
    kwm_patch from, to;
    kw_box kept; /* the cells that stay on this rank */
    kwm_halo *halo;
    kw_field *ghosts, *targets;
    kw_native *copy, *scatter;
};

typedef struct offer {
    kw_box owned;
    kwm_patch patch;
} offer;

kwm_patch kwm_packed_patch(kw_box box, int margin)
{
    return (kwm_patch){box,
                       margin,
                       {1, box.count[0], box.count[0] * box.count[1]},
                       kwi_box_cells(&box) + 2 * (int64_t)margin};
}

kwm_patch kwm_own_patch(const kw_grid *grid)
{
    const kw_layout *layout = kw_grid_layout(grid);
    kwm_patch patch = {layout->own, layout->origin, .length = layout->extent};
    for (int axis = 0; axis < 3; axis++) {
        patch.strides[axis] = layout->stride[axis];
        patch.origin += layout->own.first[axis] * layout->stride[axis];
    }
    return patch;
}

static int64_t index_in(const kwm_patch *patch, const int64_t place[3], const int64_t shift[3])
{
    int64_t index = patch->origin;
    for (int axis = 0; axis < 3; axis++)
        index += (place[axis] - shift[axis] - patch->box.first[axis]) * patch->strides[axis];
    return index;
}

static const int64_t no_shift[3] = {0};

/* The cells of `wanted` that lie in `owned`, once that is shifted. */
static kw_box overlap(const kw_box *wanted, const kw_box *owned, const int64_t shift[3])
{
    kw_box both;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t first = owned->first[axis] + shift[axis];
        const int64_t end =
            KWI_MIN(wanted->first[axis] + wanted->count[axis], first + owned->count[axis]);
        both.first[axis] = KWI_MAX(wanted->first[axis], first);
        both.count[axis] = KWI_MAX(end - both.first[axis], 0);
    }
    return both;
}

typedef struct wish_list {
    int64_t *numbers;
    int32_t *targets;
    int32_t count;
} wish_list;

/* `first` is the number of the first value in the other rank's array. */
static void wish_for(const kwm_transfer *self, const offer *theirs, int64_t first,
                     const int64_t shift[3], wish_list *list)
{
    const kw_box box = overlap(&self->to.box, &theirs->owned, shift);
    for (int64_t n = 0; n < kwi_box_cells(&box); n++) {
        const int64_t line = n / box.count[0];
        const int64_t place[] = {box.first[0] + n % box.count[0],
                                 box.first[1] + line % box.count[1],
                                 box.first[2] + line / box.count[1]};
        list->numbers[list->count] = first + index_in(&theirs->patch, place, shift);
        list->targets[list->count++] = (int32_t)index_in(&self->to, place, no_shift);
    }
}

static kw_status plan_ghosts(kwm_transfer *self, const int size[3], kw_box owned)
{
    kwm_resources *resources = &self->resources;
    const int ranks = kw_context_rank_count(resources->context);
    const size_t count = (size_t)(kwi_box_cells(&self->to.box) - kwi_box_cells(&self->kept));
    KWI_FREED offer *offers = calloc((size_t)ranks, sizeof *offers);
    KWI_FREED int64_t *numbers = calloc(count + 1, sizeof *numbers);
    KWI_FREED int32_t *targets = calloc(count + 1, sizeof *targets);
    if (!offers || !numbers || !targets)
        return kwi_out_of_memory();
    KWI_TRY(
        kw_context_gather(resources->context, &(offer){owned, self->from}, sizeof(offer), offers));
    wish_list list = {numbers, targets};
    int64_t first = 0;
    for (int rank = 0; rank < ranks; first += offers[rank++].patch.length) {
        const bool is_own = rank == kw_context_rank(resources->context);
        if (!is_own && memcmp(&offers[rank].owned, &owned, sizeof owned) == 0)
            continue;
        for (int64_t image = 0; image < IMAGES; image++)
            if (!is_own || image != IMAGES / 2)
                wish_for(self, &offers[rank], first,
                         (int64_t[]){(image % 3 - 1) * size[0], (image / 3 % 3 - 1) * size[1],
                                     (image / 9 - 1) * size[2]},
                         &list);
    }
    KWI_TRY(kwm_halo_create(resources, resources->context, (int32_t)self->from.length, 1, numbers,
                            list.count, &self->halo));
    KWI_TRY(kwm_resources_array(resources, "targets", KW_I32, list.count, targets, &self->targets));
    return kwm_resources_array(resources, "ghosts", resources->type, list.count, NULL,
                               &self->ghosts);
}

kw_status kwm_transfer_create(kwm_resources *owner, const int size[3], kw_box owned, kwm_patch from,
                              kwm_patch to, kwm_transfer **transfer)
{
    kwm_transfer *made = *transfer = kwm_resources_create_part(owner, sizeof *made);
    if (!made)
        return kwi_out_of_memory();
    made->from = from;
    made->to = to;
    made->kept = overlap(&to.box, &owned, no_shift);
    KWI_TRY(
        kwm_row_kernel(&made->resources, &kwm_multigrid_kernels_boxes, "copy_box", &made->copy));
    KWI_TRY(
        kwm_row_kernel(&made->resources, &kwm_multigrid_kernels_boxes, "scatter", &made->scatter));
    return plan_ghosts(made, size, owned);
}

kw_status kwm_transfer_run(const kwm_transfer *transfer, kw_field *from, kw_field *to)
{
    const kwm_patch *source = &transfer->from, *target = &transfer->to;
    const kw_box *kept = &transfer->kept;
    KWI_TRY(kwm_halo_exchange(transfer->halo, from, transfer->ghosts, 0));
    KWI_TRY(KWM_LAUNCH(transfer->copy, kwi_box_cells(kept), {"to", to},
                       {"to_first", .number = (double)index_in(target, kept->first, no_shift)},
                       {"to_y", .number = (double)target->strides[1]},
                       {"to_z", .number = (double)target->strides[2]}, {"from", from},
                       {"from_first", .number = (double)index_in(source, kept->first, no_shift)},
                       {"from_y", .number = (double)source->strides[1]},
                       {"from_z", .number = (double)source->strides[2]},
                       {"nx", .number = (double)kept->count[0]},
                       {"ny", .number = (double)kept->count[1]}));
    return KWM_LAUNCH(transfer->scatter, transfer->halo->ghost_count, {"to", to},
                      {"from", transfer->ghosts}, {"targets", transfer->targets});
}
