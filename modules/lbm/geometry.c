/* From obstacles to the marks of cells, and to lists of cells. */
#include <stdlib.h>
#include <string.h>

#include "lbm/shapes.h"

static bool is_periodic(const kw_lbm *lbm, int axis)
{
    return axis < lbm->info.axes && lbm->params.faces[2 * (size_t)axis].kind == KW_LBM_PERIODIC;
}

/* The cells from `low` to `high` and their neighbours, which may lie at the opposite face. */
static kw_box surround(const kw_lbm *lbm, const int64_t low[3], const int64_t high[3])
{
    kw_box box;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t size = lbm->params.size[axis];
        const bool wraps = is_periodic(lbm, axis) && (low[axis] == 0 || high[axis] == size - 1);
        box.first[axis] = wraps || low[axis] == 0 ? 0 : low[axis] - 1;
        box.count[axis] =
            (wraps || high[axis] == size - 1 ? size : high[axis] + 2) - box.first[axis];
    }
    return box;
}

static void enclose(kw_box *all, const kw_box *box)
{
    for (int axis = 0; axis < 3; axis++) {
        const int64_t end = all->first[axis] + all->count[axis];
        const int64_t its_end = box->first[axis] + box->count[axis];
        all->first[axis] =
            box->first[axis] < all->first[axis] ? box->first[axis] : all->first[axis];
        all->count[axis] = (its_end > end ? its_end : end) - all->first[axis];
    }
}

static kw_status paint(kw_lbm *lbm, const kw_lbm_obstacle *obstacle, size_t index, uint16_t *solids)
{
    kwm_canvas canvas = {lbm->info.axes,
                         lbm->params.size,
                         solids,
                         (uint16_t)(index + 1),
                         .low = {INT64_MAX, INT64_MAX, INT64_MAX},
                         .high = {-1, -1, -1}};
    KWI_TRY(kwm_paint_obstacle(&canvas, obstacle));
    if (canvas.high[0] < 0)
        return kwi_fail(KW_ERROR_INPUT,
                        "it covers no cell's centre: check its place and its size, which are in "
                        "cells from the domain's corner");
    lbm->info.fluid_cells -= canvas.painted;
    lbm->surroundings[index] = surround(lbm, canvas.low, canvas.high);
    if (index == 0)
        lbm->near = lbm->surroundings[0];
    enclose(&lbm->near, &lbm->surroundings[index]);
    return lbm->info.fluid_cells ? KW_OK : kwi_fail(KW_ERROR_INPUT, "it leaves no fluid cell");
}

typedef struct marker {
    const kw_lbm *lbm;
    const uint16_t *solids;
} marker;

/* The neighbour's coordinate, or -1 beyond a face that is not periodic. */
static int64_t beside(const kw_lbm *lbm, int axis, int64_t at)
{
    const int64_t size = lbm->params.size[axis];
    return at >= 0 && at < size ? at : is_periodic(lbm, axis) ? (at + size) % size : -1;
}

static void mark_row(const marker *state, int64_t j, int64_t k, int32_t *marks)
{
    const kw_lbm *lbm = state->lbm;
    const int64_t *size = lbm->params.size;
    const int64_t first = lbm->near.first[0], end = first + lbm->near.count[0];
    for (int q = 0; q < lbm->info.directions; q++) {
        const int *velocity = lbm->lattice->velocities[q];
        const int64_t y = beside(lbm, 1, j + velocity[1]), z = beside(lbm, 2, k + velocity[2]);
        for (int64_t i = first; y >= 0 && z >= 0 && i < end; i++) {
            const int64_t x = beside(lbm, 0, i + velocity[0]);
            marks[i - first] |= (x >= 0 && state->solids[x + size[0] * (y + size[1] * z)]) << q;
        }
    }
    const uint16_t *own = state->solids + size[0] * (j + size[1] * k);
    for (int64_t i = first; i < end; i++)
        marks[i - first] = own[i] ? -own[i] : marks[i - first];
}

static void fill_marks(const void *user, const kw_box *slab, void *values)
{
    memset(values, 0, (size_t)kwm_box_cells(slab) * sizeof(int32_t));
    for (int64_t row = 0; row < slab->count[1]; row++)
        mark_row(user, slab->first[1] + row, slab->first[2],
                 (int32_t *)values + row * slab->count[0]);
}

static kw_status paint_all(kw_lbm *lbm, const kw_lbm_obstacle *obstacles, uint16_t **solids)
{
    const size_t count = lbm->params.obstacle_count;
    *solids = calloc((size_t)lbm->info.cells, sizeof **solids);
    lbm->surroundings = calloc(count, sizeof *lbm->surroundings);
    if (!*solids || !lbm->surroundings)
        return kwi_out_of_memory();
    for (size_t i = 0; i < count; i++) {
        const kw_status status = paint(lbm, &obstacles[i], i, *solids);
        if (status)
            return kwi_fail(status, "obstacle %zu of %zu: %s", i + 1, count, kw_last_error());
    }
    return KW_OK;
}

kw_status kwm_lbm_place_obstacles(kw_lbm *lbm, const kw_lbm_obstacle *obstacles, uint16_t **solids)
{
    lbm->info.fluid_cells = lbm->info.cells;
    if (!lbm->params.obstacle_count)
        return KW_OK;
    KWI_TRY(kw_context_agree(lbm->context, paint_all(lbm, obstacles, solids)));
    return kwm_field_upload(lbm->marks, &lbm->near, fill_marks, &(marker){lbm, *solids});
}

/* Counts the cells, and appends their coordinates unless `to` is NULL. */
static size_t gather(const kw_lbm *lbm, const uint16_t *solids, int faces, int64_t *to)
{
    const int64_t *size = lbm->params.size;
    const size_t axes = (size_t)lbm->info.axes;
    size_t count = 0;
    for (int64_t row = 0; row < size[1] * size[2]; row++) {
        int64_t at[3] = {0, row % size[1], row / size[1]};
        const int beside_row = (at[1] == 0) << KW_Y_LOW | (at[1] == size[1] - 1) << KW_Y_HIGH |
                               (at[2] == 0) << KW_Z_LOW | (at[2] == size[2] - 1) << KW_Z_HIGH;
        const bool is_whole = faces == KWM_EVERYWHERE || (faces & beside_row);
        for (; at[0] < size[0]; at[0] += is_whole || size[0] == 1 ? 1 : size[0] - 1) {
            const int ends = (at[0] == 0) << KW_X_LOW | (at[0] == size[0] - 1) << KW_X_HIGH;
            if (!(is_whole || (faces & ends)) || (solids && solids[at[0] + row * size[0]]))
                continue;
            if (to)
                memcpy(to + count * axes, at, axes * sizeof *to);
            count++;
        }
    }
    return count;
}

kw_status kwm_lbm_list_cells(kw_lbm *lbm, const uint16_t *solids, int faces, kw_cells **cells)
{
    const size_t count = gather(lbm, solids, faces, NULL);
    KWI_FREED int64_t *coordinates = calloc(count + 1, 3 * sizeof *coordinates);
    KWI_TRY(kw_context_agree(lbm->context, coordinates ? KW_OK : kwi_out_of_memory()));
    gather(lbm, solids, faces, coordinates);
    return kw_cells_create(lbm->info.grid, coordinates, count, cells);
}
