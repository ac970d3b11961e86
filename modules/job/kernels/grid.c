/* The `grid` of a kernel job, and the grids of its staggered fields. */
#include <string.h>

#include "job/kernels/kernel_job.h"

/* One number for all axes, or one for each. */
static kw_status read_reals(kwj_node node, size_t axes, double *values)
{
    if (kwj_is_map(node) || (kwj_is_list(node) && kwj_count(node) != axes))
        return kwj_fail(node, "'%s' takes one number, or one for each of the grid's %zu axes",
                        node.name, axes);
    for (size_t axis = 0; node.yaml && axis < axes; axis++)
        KWI_TRY(kwj_real(kwj_item(node, axis), &values[axis]));
    return KW_OK;
}

static kw_status read_geometry(kwj_node grid, size_t axes, kw_grid_params *params)
{
    for (size_t axis = 0; axis < 3; axis++)
        params->spacing[axis] = 1;
    KWI_TRY(read_reals(kwj_get(grid, "spacing"), axes, params->spacing));
    for (size_t axis = 0; axis < axes; axis++)
        if (!(params->spacing[axis] > 0))
            return kwj_fail(kwj_get(grid, "spacing"), "the spacing must be above 0");
    return read_reals(kwj_get(grid, "origin"), axes, params->origin);
}

/* Ranks must not cut the lines of a column kernel. The grid comes before the kernels, so this looks
 * for their marks in the text. One that it misses is refused at its launch, with the split to give.
 */
static kw_status keep_columns_whole(const kernel_job *work, size_t axes, int split[3])
{
    static const char *const marks[] = {"KW_COLUMN_X", "KW_COLUMN_Y", "KW_COLUMN_Z"};
    const kwj_node file = kwj_get(work->job->root, "source");
    KWI_TEXT(path);
    KWI_TEXT(text);
    KWI_TRY(kwj_path(file, &path));
    KWI_TRY(kwj_locate(file, kwi_file_read_text(path.data, KWJ_MAX_SOURCE_BYTES, &text)));
    for (size_t axis = 0; axis < axes; axis++)
        split[axis] = strstr(kwi_text_string(&text), marks[axis]) != NULL;
    return KW_OK;
}

kw_status kwj_face_grid(kernel_job *work, unsigned axes, kw_grid **grid)
{
    kw_grid_params params = work->grid_params;
    for (int axis = 0; axis < 3; axis++) {
        params.size[axis] += axes >> axis & 1;
        params.origin[axis] -= axes >> axis & 1 ? params.spacing[axis] / 2 : 0;
    }
    if (!work->face_grids[axes])
        KWI_TRY(kw_grid_create(work->job->context, &params, &work->face_grids[axes]));
    *grid = work->face_grids[axes];
    return KW_OK;
}

kw_status kwj_read_grid(kernel_job *work)
{
    static const char *const orders[] = {"soa", "aos"};
    const kwj_node node = kwj_get(work->job->root, "grid");
    KWI_TRY(kwj_require(node, "{size: [64, 64], ghost: 1, edge: periodic}"));
    KWI_TRY(KWJ_CHECK_MAP(node, "size", "ghost", "edge", "order", "split", "spacing", "origin"));
    const kwj_node size = kwj_get(node, "size"), ghost = kwj_get(node, "ghost");
    KWI_TRY(kwj_require(size, "[64, 64]"));
    const size_t axes = kwj_count(size);
    if (axes < 1 || axes > 3)
        return kwj_fail(size, "'size' takes one to three numbers, x first");
    kw_grid_params params = {0};
    int64_t widths[3] = {0};
    KWI_TRY(kwj_integers(size, axes, 1, INT32_MAX, params.size));
    KWI_TRY(kwj_is_list(ghost) ? kwj_integers(ghost, axes, 0, INT32_MAX, widths)
                               : kwj_integer(ghost, 0, INT32_MAX, widths));
    for (size_t axis = 0; axis < axes; axis++)
        params.ghosts[axis] = (int)widths[kwj_is_list(ghost) ? axis : 0];
    int64_t ranks[3] = {0};
    if (kwj_get(node, "split").yaml)
        KWI_TRY(kwj_integers(kwj_get(node, "split"), axes, 0, INT32_MAX, ranks));
    for (size_t axis = 0; axis < axes; axis++)
        params.split[axis] = (int)ranks[axis];
    if (!kwj_get(node, "split").yaml && kw_context_rank_count(work->job->context) > 1)
        KWI_TRY(keep_columns_whole(work, axes, params.split));
    KWI_TRY(kwj_read_edges(kwj_get(node, "edge"), (int)axes, params.edges));
    KWI_TRY(read_geometry(node, axes, &params));
    size_t index = 0;
    KWI_TRY(KWJ_CHOICE(kwj_get(node, "order"), orders, &index));
    params.order = (kw_order)index;
    work->grid_params = params;
    return kwj_locate(node, kwj_face_grid(work, 0, &work->grid));
}

kw_status kwj_read_field_grid(kernel_job *work, kwj_node node, kw_grid **grid)
{
    static const char *const names[] = {"x", "y", "z"};
    unsigned axes = 0;
    for (size_t i = 0; i < kwj_count(node); i++) {
        kwj_node item = kwj_item(node, i);
        size_t axis = 0;
        item.name = "faces";
        KWI_TRY(KWJ_CHOICE(item, names, &axis));
        if ((int)axis >= kw_grid_layout(work->grid)->axes)
            return kwj_fail(item, "the grid has no axis %s", names[axis]);
        if (work->grid_params.edges[2 * axis] == KW_EDGE_PERIODIC)
            return kwj_fail(
                item, "%s is periodic, so it has as many faces as cells: leave it out of 'faces'",
                names[axis]);
        axes |= 1U << axis;
    }
    work->face_axes |= axes;
    return kwj_locate(node, kwj_face_grid(work, axes, grid));
}
