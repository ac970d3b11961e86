/* The `edge` of a grid or a field: a kind for each face, and the numbers that some kinds take. */
#include <stdlib.h>

#include "base/list.h"
#include "job/kernels/kernel_job.h"

/* The node of {value: ...} or {gradient: ...}; absent for an edge that is a word. */
static kwj_node numbers_of(kwj_node edge)
{
    return kwj_get(edge, kwj_get(edge, "gradient").yaml ? "gradient" : "value");
}

static void assign(kwj_node edge, kwj_node *faces, int first, int count)
{
    edge.name = "edge";
    for (int face = first; edge.yaml && face < first + count; face++)
        faces[face] = edge;
}

/* Gives each face that the node speaks of its own edge. */
static kw_status find_faces(kwj_node node, int axes, kwj_node *faces)
{
    /* Axes come first, so that a face overrides its axis. */
    static const char *const keys[] = {"x", "y", "z", "x-", "x+", "y-", "y+", "z-", "z+", NULL};
    if (kwj_is_list(node)) {
        if (kwj_count(node) != (size_t)axes)
            return kwj_fail(node, "a list of edges needs one for each of the grid's %d axes", axes);
        for (int axis = 0; axis < axes; axis++)
            assign(kwj_item(node, (size_t)axis), faces, 2 * axis, 2);
        return KW_OK;
    }
    if (!kwj_is_map(node) || numbers_of(node).yaml) {
        assign(node, faces, 0, 2 * axes);
        return KW_OK;
    }
    KWI_TRY(kwj_check_map(node, keys));
    for (int key = 0; keys[key]; key++) {
        const kwj_node item = kwj_get(node, keys[key]);
        if (item.yaml && *keys[key] - 'x' >= axes)
            return kwj_fail(item, "the grid has no axis %c", *keys[key]);
        assign(item, faces, key < 3 ? 2 * key : key - 3, key < 3 ? 2 : 1);
    }
    return KW_OK;
}

static kw_status read_kind(kwj_node node, kw_edge *edge)
{
    /* In the order of kw_edge. */
    static const char *const names[] = {"keep",   "periodic",   "zero",         "clamp",
                                        "mirror", "mirror-odd", "point-mirror", "point-mirror-odd"};
    size_t index = 0;
    if (!kwj_is_map(node)) {
        KWI_TRY(KWJ_CHOICE(node, names, &index));
        *edge = (kw_edge)(KW_EDGE_KEEP + index);
        return KW_OK;
    }
    KWI_TRY(KWJ_CHECK_MAP(node, "value", "gradient"));
    if (kwj_count(node) != 1 || !numbers_of(node).yaml)
        return kwj_fail(node, "an edge has either a value or a gradient, such as {value: 1}");
    *edge = kwj_get(node, "value").yaml ? KW_EDGE_VALUE : KW_EDGE_GRADIENT;
    return KW_OK;
}

kw_status kwj_read_edges(kwj_node node, int axes, kw_edge *edges)
{
    kwj_node faces[KW_FACE_COUNT] = {{0}};
    KWI_TRY(find_faces(node, axes, faces));
    for (int face = 0; face < KW_FACE_COUNT; face++)
        if (faces[face].yaml)
            KWI_TRY(read_kind(faces[face], &edges[face]));
    return KW_OK;
}

kw_status kwj_read_edge_values(const kernel_job *work, kwj_node node, kw_field *field)
{
    const kw_field_info *info = kw_field_describe(field);
    const size_t components = (size_t)info->components;
    const int axes = kw_grid_layout(info->grid)->axes;
    kwj_node faces[KW_FACE_COUNT] = {{0}};
    KWI_TRY(find_faces(kwj_get(kwj_get(work->job->root, "grid"), "edge"), axes, faces));
    KWI_TRY(find_faces(kwj_get(node, "edge"), axes, faces));
    KWI_FREED double *values = calloc(KW_FACE_COUNT * components, sizeof *values);
    if (!values)
        return kwi_out_of_memory();
    bool has_values = false;
    for (size_t face = 0; face < KW_FACE_COUNT; face++) {
        const kwj_node numbers = numbers_of(faces[face]);
        if (!numbers.yaml)
            continue;
        if (info->edges[face] == KW_EDGE_KEEP)
            return kwj_fail(
                numbers,
                "an edge's %s lives in ghosts, but the grid has none along %c: add 'ghost: 1'",
                numbers.name, "xyz"[face / 2]);
        if (kwj_is_map(numbers) || (kwj_is_list(numbers) && kwj_count(numbers) != components))
            return kwj_fail(numbers,
                            "'%s' takes one number, or one for each of the %zu components of '%s'",
                            numbers.name, components, info->name);
        for (size_t q = 0; q < components; q++) {
            KWI_TRY(kwj_read_number(kwj_item(numbers, q), work->precision, &(double){0}));
            KWI_TRY(kwj_real(kwj_item(numbers, q), &values[face * components + q]));
        }
        has_values = true;
    }
    return kwj_locate(node, kw_field_set_edge_values(field, has_values ? values : NULL));
}
