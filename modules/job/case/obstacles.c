/* A case's `obstacles`. */
#include <math.h>
#include <stdlib.h>

#include "job/case/case.h"

/* In the order of kw_lbm_shape. */
static const char *const shapes[] = {"box", "sphere", "cylinder", "mask", "stl"};

static kw_status read_round(const kwj_case *flow, kwj_node node, kw_lbm_obstacle *obstacle)
{
    const bool has_axis = obstacle->shape == KW_LBM_CYLINDER && flow->axes == 3;
    KWI_TRY(has_axis ? KWJ_CHECK_MAP(node, "centre", "center", "radius", "axis", "length")
                     : KWJ_CHECK_MAP(node, "centre", "center", "radius"));
    const kwj_node american = kwj_get(node, "center");
    int axis = 2;
    KWI_TRY(
        kwj_read_place(flow, american.yaml ? american : kwj_get(node, "centre"), obstacle->centre));
    KWI_TRY(kwj_require(kwj_get(node, "radius"), "10"));
    KWI_TRY(kwj_read_length(flow, kwj_get(node, "radius"), &obstacle->radius));
    KWI_TRY(kwj_read_axis(kwj_get(node, "axis"), &axis));
    obstacle->axis = (kw_face)(2 * axis);
    return kwj_read_length(flow, kwj_get(node, "length"), &obstacle->length);
}

static kw_status read_mask(const kwj_case *flow, kwj_node node, kw_lbm_obstacle *obstacle)
{
    KWI_SCOPED(kwi_tensor_free) kwi_tensor values = {0};
    KWI_TRY(kwj_read_cells(flow, node, 1, &values));
    const size_t count = kwi_tensor_count(&values);
    uint8_t *mask = malloc(count);
    if (!(obstacle->mask = mask))
        return kwi_out_of_memory();
    for (size_t cell = 0; cell < count; cell++) {
        const double value = ((const double *)values.values)[cell];
        if (value != floor(value))
            return kwj_fail(
                node,
                "a mask holds 0 in the fluid and another whole number in the solid, but "
                "this one has %g: save a comparison, such as mask > 0.5",
                value);
        mask[cell] = value != 0;
    }
    return KW_OK;
}

static kw_status read_mesh(const kwj_case *flow, kwj_node item, kw_lbm_obstacle *obstacle)
{
    const kwj_node file = kwj_get(item, "stl");
    double *numbers = NULL;
    KWI_TEXT(path);
    KWI_TRY(kwj_path(file, &path));
    KWI_TRY(kwj_locate(file, kw_lbm_read_stl(path.data, &numbers, &obstacle->triangle_count)));
    obstacle->triangles = numbers;
    return kwj_place_mesh(flow, item, numbers, 9 * obstacle->triangle_count);
}

static kw_status read_obstacle(const kwj_case *flow, kwj_node item, kw_lbm_obstacle *obstacle)
{
    const char *name = NULL;
    size_t found = 0;
    item.name = "an obstacle";
    KWI_TRY(kwj_get(item, "stl").yaml
                ? KWJ_CHECK_MAP(item, "stl", "scale", "offset", "rotate", "fit", "name",
                                "staircase", "invert", "clip", "temperature")
                : KWJ_CHECK_MAP(item, "box", "sphere", "cylinder", "mask", "stl", "name",
                                "staircase", "invert", "clip", "temperature"));
    KWI_TRY(kwj_read_flag(kwj_get(item, "staircase"), &obstacle->is_staircase));
    KWI_TRY(kwj_read_flag(kwj_get(item, "invert"), &obstacle->is_inverted));
    KWI_TRY(kwj_read_flag(kwj_get(item, "clip"), &obstacle->is_clipped));
    KWI_TRY(kwj_read_temperature(flow, item, &obstacle->has_temperature, &obstacle->temperature));
    KWI_TRY(kwj_text(kwj_get(item, "name"), &name));
    for (size_t shape = 0; shape < KWI_COUNT(shapes); shape++)
        if (kwj_get(item, shapes[shape]).yaml) {
            obstacle->shape = (kw_lbm_shape)shape;
            found++;
        }
    if (found != 1)
        return kwj_fail(item, "each obstacle has one shape: box, sphere, cylinder, mask or stl");
    const kwj_node node = kwj_get(item, shapes[obstacle->shape]);
    if (obstacle->shape == KW_LBM_MESH)
        return read_mesh(flow, item, obstacle);
    if (obstacle->shape == KW_LBM_MASK)
        return read_mask(flow, node, obstacle);
    return obstacle->shape == KW_LBM_BOX ? kwj_read_box(flow, node, obstacle->from, obstacle->to)
                                         : read_round(flow, node, obstacle);
}

kw_status kwj_read_obstacles(kwj_case *flow)
{
    const kwj_node list = kwj_get(flow->root, "obstacles");
    if (list.yaml && !kwj_is_list(list))
        return kwj_fail(list, "'obstacles' takes a list: start each with '- '");
    if (!(flow->params.obstacles = flow->obstacles =
              calloc(kwj_count(list) + 1, sizeof *flow->obstacles)))
        return kwi_out_of_memory();
    for (size_t i = 0; i < kwj_count(list); i++) {
        flow->params.obstacle_count++;
        KWI_TRY(read_obstacle(flow, kwj_item(list, i), &flow->obstacles[i]));
    }
    return KW_OK;
}

const char *kwj_obstacle_name(const kwj_case *flow, size_t index, kwi_label *room)
{
    const char *name = room->text;
    kwi_format(room->text, sizeof room->text, "%zu", index + 1);
    kwj_text(kwj_get(kwj_item(kwj_get(flow->root, "obstacles"), index), "name"), &name);
    return name;
}
