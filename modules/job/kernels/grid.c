/* The `grid` of a kernel job, and the `edge` of a grid or a field. */
#include <string.h>

#include "job/kernels/kernel_job.h"

static kw_status read_edge(kwj_node node, kw_edge *edges, int first, int count)
{
    /* In the order of kw_edge. */
    static const char *const names[] = {"keep",  "periodic", "zero",
                                        "clamp", "mirror",   "mirror-odd"};
    size_t index = 0;
    node.name = "edge";
    KWI_TRY(KWJ_CHOICE(node, names, &index));
    for (int face = first; node.yaml && face < first + count; face++)
        edges[face] = (kw_edge)(KW_EDGE_KEEP + index);
    return KW_OK;
}

kw_status kwj_read_edges(kwj_node node, int axes, kw_edge *edges)
{
    /* Axes come first, so that a face overrides its axis. */
    static const char *const keys[] = {"x", "y", "z", "x-", "x+", "y-", "y+", "z-", "z+", NULL};
    if (kwj_is_map(node)) {
        KWI_TRY(kwj_check_map(node, keys));
        for (int key = 0; keys[key]; key++) {
            const kwj_node item = kwj_get(node, keys[key]);
            if (item.yaml && *keys[key] - 'x' >= axes)
                return kwj_fail(item, "the grid has no axis %c", *keys[key]);
            KWI_TRY(read_edge(item, edges, key < 3 ? 2 * key : key - 3, key < 3 ? 2 : 1));
        }
        return KW_OK;
    }
    if (!kwj_is_list(node))
        return read_edge(node, edges, 0, KW_FACE_COUNT);
    if (kwj_count(node) != (size_t)axes)
        return kwj_fail(node, "a list of edges needs one for each of the grid's %d axes", axes);
    for (int axis = 0; axis < axes; axis++)
        KWI_TRY(read_edge(kwj_item(node, (size_t)axis), edges, 2 * axis, 2));
    return KW_OK;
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
    for (int axis = 0; axis < 3; axis++)
        params.size[axis] += axes >> axis & 1;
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
    KWI_TRY(KWJ_CHECK_MAP(node, "size", "ghost", "edge", "order", "split"));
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
