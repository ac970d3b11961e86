#include "field/grid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

kw_status kwi_edges_resolve(const kw_layout *layout, const kw_edge *inherited, kw_edge edge,
                            const kw_edge *by_face, kw_edge *resolved)
{
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const kw_edge otherwise = inherited ? inherited[face] : KW_EDGE_KEEP;
        const kw_edge chosen = by_face[face] ? by_face[face] : edge ? edge : otherwise;
        if ((unsigned)chosen > KW_EDGE_GRADIENT)
            return kwi_fail(KW_ERROR_INPUT, "%d is not a kw_edge", (int)chosen);
        resolved[face] = layout->ghost[face / 2] ? chosen : KW_EDGE_KEEP;
        if (face % 2 &&
            (resolved[face] == KW_EDGE_PERIODIC) != (resolved[face - 1] == KW_EDGE_PERIODIC))
            return kwi_fail(
                KW_ERROR_INPUT,
                "only one of the faces %c- and %c+ is periodic: make both so, or neither",
                "xyz"[face / 2], "xyz"[face / 2]);
    }
    return KW_OK;
}

/* `shift` has a digit in base 3 for each axis, which changes the size by 0, 1 or -1. */
static kwi_hash key_of_split(const kw_layout *whole, const int wanted[3], int shift)
{
    kwi_hash key = {0};
    kwi_hash_string(&key, "split");
    for (int axis = 0; axis < 3; axis++, shift /= 3) {
        kwi_hash_integer(&key, whole->size[axis] + (shift % 3 == 2 ? -1 : shift % 3));
        kwi_hash_integer(&key, axis < whole->axes ? wanted[axis] : -1);
    }
    return key;
}

/* Staggered grids differ by a cell in size, and one launch can reach them only if the same ranks
 * hold the same cells. So a grid takes the cuts of any such grid that the context has had before
 * it. */
static kw_status choose_split(kwi_split *split, kw_context *context, const kw_layout *whole,
                              const int wanted[3])
{
    KWI_TRY(kwi_split_choose(split, whole, wanted, context->team.rank, context->team.size));
    if (kwi_split_ranks(split) == 1)
        return KW_OK;
    for (int shift = 0; shift < 27; shift++) {
        const kwi_split *earlier = kwi_map_get(&context->memos, key_of_split(whole, wanted, shift));
        if (earlier && kwi_split_suits(earlier, whole)) {
            *split = *earlier;
            break;
        }
    }
    const kwi_hash key = key_of_split(whole, wanted, 0);
    if (kwi_map_get(&context->memos, key))
        return KW_OK;
    kwi_split *kept = malloc(sizeof *kept);
    if (!kept)
        return kwi_out_of_memory();
    *kept = *split;
    return kwi_map_put(&context->memos, key, kept, free);
}

/* A fused pass needs as many layers of a neighbour's cells as it reaches. Memory is laid out before
 * any step is known, so this allows for a usual pass: at a few percent of a large part. */
static int64_t room_along(const kw_grid *grid, const kw_settings *settings, int axis)
{
    const int64_t ghost = grid->layout.ghost[axis], part = grid->smallest_part[axis];
    const int64_t *sizes = grid->largest_part,
                  least = sizes[0] * sizes[1] * sizes[2] < 1 << 22 ? 8 : 4;
    if (!grid->split.talks[axis] || !grid->owns_padding || !ghost || !settings->fuse)
        return ghost;
    const int64_t wanted =
        KWI_MAX(KWI_MIN(KWI_MAX(part / 64, least), 16), 4 * ghost * settings->fuse);
    return KWI_MAX(KWI_MIN(KWI_MIN(wanted, 128), part), ghost);
}

/* Every rank has the strides of the largest part, so that one build serves them all. */
static kw_status lay_out(kw_grid *grid, kw_context *context, const kw_grid_params *params)
{
    kw_layout *part = &grid->layout, whole;
    KWI_TRY(kwi_layout_measure(&whole, params));
    KWI_TRY(choose_split(&grid->split, context, &whole, params->split));
    const int last = whole.axes - 1;
    grid->split.talks[last] |= context->settings->exchange_with_self && context->team.functions &&
                               kwi_split_ranks(&grid->split) == context->team.size &&
                               whole.size[last] >= whole.ghost[last];
    *part = whole;
    for (int axis = 0; axis < 3; axis++) {
        kwi_split_extremes(&grid->split, axis, whole.size[axis], &grid->largest_part[axis],
                           &grid->smallest_part[axis]);
        part->size[axis] = grid->largest_part[axis];
    }
    grid->owns_padding = !params->pitch[0];
    for (int axis = 0; axis < 3; axis++)
        part->ghost[axis] = grid->room[axis] = room_along(grid, context->settings, axis);
    KWI_TRY(kwi_layout_arrange(part, params->pitch, kwi_device_is_cpu(&context->device)));
    memcpy(part->ghost, whole.ghost, sizeof whole.ghost);

    grid->whole = *part;
    grid->whole.own = kwi_split_own(&grid->split, whole.size);
    for (int axis = 0; axis < 3; axis++) {
        part->size[axis] = grid->whole.own.count[axis];
        grid->whole.size[axis] = whole.size[axis];
        grid->whole.origin -= grid->whole.own.first[axis] * part->stride[axis];
    }
    part->own = kwi_interior(part);
    return KW_OK;
}

static kw_status take_geometry(kw_geometry *geometry, const kw_grid_params *params)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!isfinite(params->spacing[axis]) || params->spacing[axis] < 0 ||
            !isfinite(params->origin[axis]))
            return kwi_fail(KW_ERROR_INPUT,
                            "along %c, the spacing must be positive, and it and the origin finite",
                            "xyz"[axis]);
        geometry->spacing[axis] = params->spacing[axis] > 0 ? params->spacing[axis] : 1;
        geometry->origin[axis] = params->origin[axis];
    }
    return KW_OK;
}

kw_status kw_grid_create(kw_context *context, const kw_grid_params *params, kw_grid **grid)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(params);
    KWI_REQUIRE(grid);
    *grid = NULL;
    KWI_CHECK_RESERVED(params, "kw_grid_params");
    kw_grid made;
    KWI_TRY(take_geometry(&made.geometry, params));
    KWI_TRY(lay_out(&made, context, params));
    KWI_TRY(kwi_edges_resolve(&made.layout, NULL, params->edge, params->edges, made.edges));
    if (!(*grid = kwi_object_create(context, sizeof made, NULL)))
        return kwi_out_of_memory();
    made.object = (*grid)->object;
    **grid = made;
    return KW_OK;
}

void kw_grid_destroy(kw_grid *grid)
{
    kwi_object_destroy(grid);
}

kw_box kwi_grid_room(const kw_grid *grid)
{
    kw_layout roomy = grid->layout;
    memcpy(roomy.ghost, grid->room, sizeof roomy.ghost);
    return kwi_interior_and_ghosts(&roomy);
}

const kw_geometry *kw_grid_geometry(const kw_grid *grid)
{
    return grid ? &grid->geometry : NULL;
}

const kw_layout *kw_grid_layout(const kw_grid *grid)
{
    return grid ? &grid->whole : NULL;
}

const int64_t *kw_grid_largest_part(const kw_grid *grid)
{
    return grid ? grid->largest_part : NULL;
}
