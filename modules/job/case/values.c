/* The kinds of value in a case file and in its report. */
#include <math.h>

#include "base/json.h"
#include "job/case/case.h"

kw_status kwj_read_real(kwj_node node, double *value)
{
    KWI_TRY(kwj_real(node, value));
    return isfinite(*value) ? KW_OK : kwj_fail(node, "'%s' must be finite", node.name);
}

kw_status kwj_read_positive(kwj_node node, double *value)
{
    KWI_TRY(kwj_read_real(node, value));
    return !node.yaml || *value > 0 ? KW_OK : kwj_fail(node, "'%s' must be above 0", node.name);
}

kw_status kwj_read_vector(const kwj_case *flow, kwj_node node, double *vector)
{
    if (!node.yaml)
        return KW_OK;
    if (!kwj_is_list(node) || kwj_count(node) != (size_t)flow->axes)
        return kwj_fail(node, "'%s' takes a list of %d numbers, one for each axis, such as %s",
                        node.name, flow->axes, flow->axes == 2 ? "[0.1, 0]" : "[0.1, 0, 0]");
    for (size_t axis = 0; axis < kwj_count(node); axis++) {
        KWI_TRY(kwj_require(kwj_item(node, axis), "[0.1, 0]"));
        KWI_TRY(kwj_read_real(kwj_item(node, axis), &vector[axis]));
    }
    return KW_OK;
}

kw_status kwj_read_axis(kwj_node node, int *axis)
{
    static const char *const names[] = {"x", "y", "z"};
    size_t index = (size_t)*axis;
    KWI_TRY(KWJ_CHOICE(node, names, &index));
    *axis = (int)index;
    return KW_OK;
}

kw_status kwj_read_flag(kwj_node node, bool *flag)
{
    const char *text = NULL;
    KWI_TRY(kwj_text(node, &text));
    return !text || kwi_parse_boolean(text, flag)
               ? KW_OK
               : kwj_fail(node, "'%s' takes yes or no, not '%s'", node.name, text);
}

/* Metres that are meant for a face or a centre must not miss it by a rounding. */
static double in_cells(const kwj_case *flow, double length)
{
    const double cells = length / flow->units.length, near = round(2 * cells) / 2;
    return flow->is_si && near != 0 && fabs(cells - near) < 1e-9 ? near : cells;
}

kw_status kwj_read_length(const kwj_case *flow, kwj_node node, double *length)
{
    KWI_TRY(kwj_read_positive(node, length));
    *length = node.yaml ? in_cells(flow, *length) : *length;
    return KW_OK;
}

kw_status kwj_read_place(const kwj_case *flow, kwj_node node, double *place)
{
    KWI_TRY(kwj_require(node, flow->axes == 2 ? "[20, 20]" : "[20, 20, 20]"));
    KWI_TRY(kwj_read_vector(flow, node, place));
    for (int axis = 0; axis < flow->axes; axis++)
        place[axis] = in_cells(flow, place[axis]);
    return KW_OK;
}

kw_status kwj_read_box(const kwj_case *flow, kwj_node node, double *from, double *to)
{
    KWI_TRY(KWJ_CHECK_MAP(node, "from", "to"));
    KWI_TRY(kwj_read_place(flow, kwj_get(node, "from"), from));
    return kwj_read_place(flow, kwj_get(node, "to"), to);
}

kw_status kwj_read_cells(const kwj_case *flow, kwj_node node, int components, kwi_tensor *tensor)
{
    kwi_tensor wanted = {KW_F64};
    for (int axis = flow->axes - 1; axis >= 0; axis--)
        wanted.shape[wanted.dimensions++] = flow->params.size[axis];
    if (components > 1)
        wanted.shape[wanted.dimensions++] = components;
    KWI_TEXT(path);
    KWI_TRY(kwj_path(node, &path));
    const kw_status status = kwi_npy_read_like(path.data, &wanted, tensor);
    return status ? kwj_locate(node, kwi_fail(status, "%s: %s", node.name, kw_last_error()))
                  : KW_OK;
}

json_t *kwj_json_vector(const double *values, int count, double factor)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, kwi_json_number(values[i] * factor));
    return list;
}
