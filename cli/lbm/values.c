/* The kinds of value in a case file. */
#include <math.h>

#include "lbm/case.h"

kw_status lbm_read_real(cli_node node, double *value)
{
    KWI_TRY(cli_real(node, value));
    return isfinite(*value) ? KW_OK : cli_fail(node, "'%s' must be finite", node.name);
}

kw_status lbm_read_positive(cli_node node, double *value)
{
    KWI_TRY(lbm_read_real(node, value));
    return !node.yaml || *value > 0 ? KW_OK : cli_fail(node, "'%s' must be above 0", node.name);
}

kw_status lbm_read_vector(const lbm_case *setup, cli_node node, double *vector)
{
    if (!node.yaml)
        return KW_OK;
    if (!cli_is_list(node) || cli_count(node) != (size_t)setup->axes)
        return cli_fail(node, "'%s' takes a list of %d numbers, one for each axis, such as %s",
                        node.name, setup->axes, setup->axes == 2 ? "[0.1, 0]" : "[0.1, 0, 0]");
    for (size_t axis = 0; axis < cli_count(node); axis++) {
        KWI_TRY(cli_require(cli_item(node, axis), "[0.1, 0]"));
        KWI_TRY(lbm_read_real(cli_item(node, axis), &vector[axis]));
    }
    return KW_OK;
}

kw_status lbm_read_axis(cli_node node, int *axis)
{
    static const char *const names[] = {"x", "y", "z"};
    size_t index = (size_t)*axis;
    KWI_TRY(CLI_CHOICE(node, names, &index));
    *axis = (int)index;
    return KW_OK;
}

kw_status lbm_read_cells(const lbm_case *setup, cli_node node, int components, kwi_tensor *tensor)
{
    kwi_tensor wanted = {KW_F64};
    for (int axis = setup->axes - 1; axis >= 0; axis--)
        wanted.shape[wanted.dimensions++] = setup->params.size[axis];
    if (components > 1)
        wanted.shape[wanted.dimensions++] = components;
    KWI_TEXT(path);
    KWI_TRY(cli_path(node, &path));
    const kw_status status = kwi_npy_read_like(path.data, &wanted, tensor);
    return status ? cli_locate(node, kwi_fail(status, "%s: %s", node.name, kw_last_error()))
                  : KW_OK;
}
