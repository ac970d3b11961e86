#include "field/grid.h"

#include "base/error.h"

kw_status kwi_edges_resolve(const kw_layout *layout, const kw_edge *inherited, kw_edge edge,
                            const kw_edge *by_face, kw_edge *resolved)
{
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const kw_edge otherwise = inherited ? inherited[face] : KW_EDGE_KEEP;
        const kw_edge chosen = by_face[face] ? by_face[face] : edge ? edge : otherwise;
        if ((unsigned)chosen > KW_EDGE_MIRROR_ODD)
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

/* Every rank has the strides of the largest part, so that one build serves them all. */
static kw_status lay_out(kw_grid *grid, const kw_context *context, const kw_grid_params *params)
{
    kw_layout *part = &grid->layout, whole;
    KWI_TRY(kwi_layout_measure(&whole, params));
    KWI_TRY(kwi_split_choose(&grid->split, &whole, params->split, context->team.rank,
                             context->team.size));
    const int last = whole.axes - 1;
    grid->split.talks[last] |= context->settings->exchange_with_self && context->team.functions &&
                               kwi_split_ranks(&grid->split) == context->team.size &&
                               whole.size[last] >= whole.ghost[last];
    *part = whole;
    for (int axis = 0; axis < 3; axis++) {
        grid->smallest_part[axis] = whole.size[axis] / grid->split.parts[axis];
        grid->largest_part[axis] = part->size[axis] =
            kwi_divide_up(whole.size[axis], grid->split.parts[axis]);
    }
    KWI_TRY(kwi_layout_arrange(part, params->pitch, kwi_device_is_cpu(&context->device)));

    grid->owns_padding = !params->pitch[0];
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

kw_status kw_grid_create(kw_context *context, const kw_grid_params *params, kw_grid **grid)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(params);
    KWI_REQUIRE(grid);
    *grid = NULL;
    KWI_CHECK_RESERVED(params, "kw_grid_params");
    kw_grid made;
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

const kw_layout *kw_grid_layout(const kw_grid *grid)
{
    return grid ? &grid->whole : NULL;
}
