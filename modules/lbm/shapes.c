/* Boxes, spheres, cylinders and masks: which cells each obstacle covers. */
#include "lbm/shapes.h"

#include <math.h>

void kwm_paint_cell(kwm_canvas *canvas, int64_t i, int64_t j, int64_t k)
{
    const int64_t at[3] = {i, j, k};
    uint16_t *solid = &canvas->solids[i + canvas->size[0] * (j + canvas->size[1] * k)];
    canvas->painted += !*solid;
    *solid = *solid ? *solid : canvas->colour;
    for (int axis = 0; axis < 3; axis++) {
        canvas->low[axis] = at[axis] < canvas->low[axis] ? at[axis] : canvas->low[axis];
        canvas->high[axis] = at[axis] > canvas->high[axis] ? at[axis] : canvas->high[axis];
    }
}

void kwm_cells_within(const kwm_canvas *canvas, int axis, double low, double high, int64_t *first,
                      int64_t *end)
{
    const double size = (double)canvas->size[axis];
    *first = (int64_t)fmin(fmax(ceil(low - 0.5), 0), size);
    *end = (int64_t)fmin(fmax(floor(high - 0.5) + 1, 0), size);
}

/* Whether the radius counts along the axis. */
static bool is_round(const kwm_canvas *canvas, const kw_lbm_obstacle *obstacle, int axis)
{
    if (axis >= canvas->axes)
        return false;
    return obstacle->shape == KW_LBM_SPHERE ||
           (obstacle->shape == KW_LBM_CYLINDER &&
            (canvas->axes == 2 || axis != (int)obstacle->axis / 2));
}

static void find_bounds(const kwm_canvas *canvas, const kw_lbm_obstacle *obstacle, int axis,
                        int64_t *first, int64_t *end)
{
    const double reach = is_round(canvas, obstacle, axis) ? obstacle->radius
                         : obstacle->length > 0           ? obstacle->length / 2
                                                          : INFINITY;
    if (axis >= canvas->axes || obstacle->shape == KW_LBM_MASK)
        kwm_cells_within(canvas, axis, -INFINITY, INFINITY, first, end);
    else if (obstacle->shape == KW_LBM_BOX)
        kwm_cells_within(canvas, axis, obstacle->from[axis], obstacle->to[axis], first, end);
    else
        kwm_cells_within(canvas, axis, obstacle->centre[axis] - reach,
                         obstacle->centre[axis] + reach, first, end);
}

/* For a cell within the bounds. */
static bool covers(const kwm_canvas *canvas, const kw_lbm_obstacle *obstacle, const int64_t at[3])
{
    if (obstacle->shape == KW_LBM_MASK)
        return obstacle->mask[at[0] + canvas->size[0] * (at[1] + canvas->size[1] * at[2])];
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double distance = (double)at[axis] + 0.5 - obstacle->centre[axis];
        square += is_round(canvas, obstacle, axis) ? distance * distance : 0;
    }
    return square <= obstacle->radius * obstacle->radius;
}

kw_status kwm_paint_obstacle(kwm_canvas *canvas, const kw_lbm_obstacle *obstacle)
{
    if (obstacle->shape == KW_LBM_MESH)
        return kwm_paint_mesh(canvas, obstacle->triangles, obstacle->triangle_count);
    int64_t first[3], end[3], at[3];
    for (int axis = 0; axis < 3; axis++)
        find_bounds(canvas, obstacle, axis, &first[axis], &end[axis]);
    for (at[2] = first[2]; at[2] < end[2]; at[2]++)
        for (at[1] = first[1]; at[1] < end[1]; at[1]++)
            for (at[0] = first[0]; at[0] < end[0]; at[0]++)
                if (covers(canvas, obstacle, at))
                    kwm_paint_cell(canvas, at[0], at[1], at[2]);
    return KW_OK;
}
