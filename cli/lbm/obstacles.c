/* A case's `obstacles`. */
#include <math.h>
#include <stdlib.h>

#include "lbm/case.h"

/* In the order of kw_lbm_shape. */
static const char *const shapes[] = {"box", "sphere", "cylinder", "mask", "stl"};

static kw_status read_required(const lbm_case *setup, cli_node node, double *vector)
{
    KWI_TRY(cli_require(node, setup->axes == 2 ? "[20, 20]" : "[20, 20, 20]"));
    return lbm_read_vector(setup, node, vector);
}

static kw_status read_box(const lbm_case *setup, cli_node node, kw_lbm_obstacle *obstacle)
{
    KWI_TRY(CLI_CHECK_MAP(node, "from", "to"));
    KWI_TRY(read_required(setup, cli_get(node, "from"), obstacle->from));
    return read_required(setup, cli_get(node, "to"), obstacle->to);
}

static kw_status read_round(const lbm_case *setup, cli_node node, kw_lbm_obstacle *obstacle)
{
    const bool has_axis = obstacle->shape == KW_LBM_CYLINDER && setup->axes == 3;
    KWI_TRY(has_axis ? CLI_CHECK_MAP(node, "centre", "center", "radius", "axis", "length")
                     : CLI_CHECK_MAP(node, "centre", "center", "radius"));
    const cli_node american = cli_get(node, "center");
    int axis = 2;
    KWI_TRY(
        read_required(setup, american.yaml ? american : cli_get(node, "centre"), obstacle->centre));
    KWI_TRY(cli_require(cli_get(node, "radius"), "10"));
    KWI_TRY(lbm_read_positive(cli_get(node, "radius"), &obstacle->radius));
    KWI_TRY(lbm_read_axis(cli_get(node, "axis"), &axis));
    obstacle->axis = (kw_face)(2 * axis);
    return lbm_read_positive(cli_get(node, "length"), &obstacle->length);
}

static kw_status read_mask(const lbm_case *setup, cli_node node, kw_lbm_obstacle *obstacle)
{
    KWI_SCOPED(kwi_tensor_free) kwi_tensor values = {0};
    KWI_TRY(lbm_read_cells(setup, node, 1, &values));
    const size_t count = kwi_tensor_count(&values);
    uint8_t *mask = malloc(count);
    if (!(obstacle->mask = mask))
        return kwi_out_of_memory();
    for (size_t cell = 0; cell < count; cell++) {
        const double value = ((const double *)values.values)[cell];
        if (value != floor(value))
            return cli_fail(
                node,
                "a mask holds 0 in the fluid and another whole number in the solid, but "
                "this one has %g: save a comparison, such as mask > 0.5",
                value);
        mask[cell] = value != 0;
    }
    return KW_OK;
}

static kw_status read_mesh(const lbm_case *setup, cli_node item, kw_lbm_obstacle *obstacle)
{
    const cli_node file = cli_get(item, "stl"), shift = cli_get(item, "offset");
    double scale = 1, offset[3] = {0}, *numbers = NULL;
    KWI_TEXT(path);
    KWI_TRY(lbm_read_positive(cli_get(item, "scale"), &scale));
    KWI_TRY(lbm_read_vector(cli_count(shift) == 3 ? &(lbm_case){.axes = 3} : setup, shift, offset));
    KWI_TRY(cli_path(file, &path));
    KWI_TRY(cli_locate(file, kw_lbm_read_stl(path.data, &numbers, &obstacle->triangle_count)));
    obstacle->triangles = numbers;
    for (size_t i = 0; i < 9 * obstacle->triangle_count; i++)
        numbers[i] = numbers[i] * scale + offset[i % 3];
    return KW_OK;
}

static kw_status read_obstacle(const lbm_case *setup, cli_node item, kw_lbm_obstacle *obstacle)
{
    const char *name = NULL;
    size_t found = 0;
    item.name = "an obstacle";
    KWI_TRY(cli_get(item, "stl").yaml
                ? CLI_CHECK_MAP(item, "stl", "scale", "offset", "name")
                : CLI_CHECK_MAP(item, "box", "sphere", "cylinder", "mask", "stl", "name"));
    KWI_TRY(cli_text(cli_get(item, "name"), &name));
    for (size_t shape = 0; shape < KWI_COUNT(shapes); shape++)
        if (cli_get(item, shapes[shape]).yaml) {
            obstacle->shape = (kw_lbm_shape)shape;
            found++;
        }
    if (found != 1)
        return cli_fail(item, "each obstacle has one shape: box, sphere, cylinder, mask or stl");
    const cli_node node = cli_get(item, shapes[obstacle->shape]);
    if (obstacle->shape == KW_LBM_MESH)
        return read_mesh(setup, item, obstacle);
    if (obstacle->shape == KW_LBM_MASK)
        return read_mask(setup, node, obstacle);
    return (obstacle->shape == KW_LBM_BOX ? read_box : read_round)(setup, node, obstacle);
}

kw_status lbm_read_obstacles(lbm_case *setup)
{
    const cli_node list = cli_get(setup->root, "obstacles");
    if (list.yaml && !cli_is_list(list))
        return cli_fail(list, "'obstacles' takes a list: start each with '- '");
    if (!(setup->params.obstacles = setup->obstacles =
              calloc(cli_count(list) + 1, sizeof *setup->obstacles)))
        return kwi_out_of_memory();
    for (size_t i = 0; i < cli_count(list); i++) {
        setup->params.obstacle_count++;
        KWI_TRY(read_obstacle(setup, cli_item(list, i), &setup->obstacles[i]));
    }
    return KW_OK;
}

const char *lbm_obstacle_name(const lbm_case *setup, size_t index, kwi_label *room)
{
    const char *name = room->text;
    kwi_format(room->text, sizeof room->text, "%zu", index + 1);
    cli_text(cli_get(cli_item(cli_get(setup->root, "obstacles"), index), "name"), &name);
    return name;
}
