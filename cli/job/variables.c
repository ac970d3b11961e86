/* The `fields` and `arrays` of a job. */
#include <string.h>

#include "base/number.h"
#include "base/type.h"
#include "field_files.h"
#include "job/job.h"

static kw_status read_type(const job *work, cli_node node, kw_type *type)
{
    const char *name = NULL;
    KWI_TRY(cli_text(node, &name));
    if (name && kwi_same_word(name, "real"))
        *type = work->precision;
    else if (name && kwi_same_word(name, "int"))
        *type = KW_I32;
    else if (name)
        KWI_TRY(cli_locate(node, kw_type_parse(name, type)));
    return KW_OK;
}

static kw_status read_field_params(const job *work, cli_node node, kw_field_params *params,
                                   int *directions)
{
    const size_t axes = (size_t)kw_grid_layout(work->grid)->axes;
    int64_t levels = 1, components = 1;
    KWI_TRY(
        CLI_CHECK_MAP(node, "levels", "type", "components", "directions", "edge", "from", "value"));
    KWI_TRY(cli_integer(cli_get(node, "levels"), 1, KW_MAX_LEVELS, &levels));
    KWI_TRY(cli_integer(cli_get(node, "components"), 1, KW_MAX_COMPONENTS, &components));
    *params = (kw_field_params){work->precision, (int)levels, (int)components, .name = node.name};
    KWI_TRY(read_type(work, cli_get(node, "type"), &params->type));
    const cli_node list = cli_get(node, "directions");
    if (list.yaml && cli_count(list) != (size_t)components)
        return cli_fail(list, "'directions' needs one for each of the %d components",
                        params->components);
    for (size_t q = 0; q < cli_count(list); q++) {
        int64_t direction[3] = {0};
        KWI_TRY(cli_integers(cli_item(list, q), axes, -1024, 1024, direction));
        for (size_t axis = 0; axis < 3; axis++)
            directions[3 * q + axis] = (int)direction[axis];
        params->directions = directions;
    }
    return job_read_edges(cli_get(node, "edge"), (int)axes, params->edges);
}

/* A list of names stands for fields with nothing more to say. */
static kw_status field_node(cli_node fields, size_t index, cli_node *node)
{
    *node = cli_item(fields, index);
    if (cli_is_map(fields))
        return KW_OK;
    KWI_TRY(cli_text(*node, &node->name));
    node->yaml = NULL;
    return KW_OK;
}

/* All fields at once, so that the message gives the whole need. */
static kw_status check_room(const job *work, cli_node fields)
{
    double needed = 0;
    for (size_t i = 0; i < cli_count(fields); i++) {
        cli_node node;
        kw_field_params params;
        int directions[3 * KW_MAX_COMPONENTS];
        KWI_TRY(field_node(fields, i, &node));
        KWI_TRY(read_field_params(work, node, &params, directions));
        needed += (double)kw_grid_layout(work->grid)->extent * params.levels * params.components *
                  (double)kw_type_size(params.type);
    }
    const double room = (double)kw_context_free_memory(work->context);
    if (needed <= room)
        return KW_OK;
    return cli_locate(cli_get(cli_get(work->root, "grid"), "size"),
                      kwi_fail(KW_ERROR_MEMORY,
                               "the fields need %s of memory, but %s has %s free: use a smaller "
                               "grid, fewer levels or a smaller type",
                               kwi_bytes_label(needed).text, kw_context_device(work->context)->id,
                               kwi_bytes_label(room).text));
}

/* From `value`, one number for all, or from `values`, a number for each. */
static kw_status read_numbers(cli_node node, kwi_tensor *tensor)
{
    const size_t count = kwi_tensor_count(tensor), size = kw_type_size(tensor->type),
                 given = cli_count(node);
    if (cli_is_map(node) || (cli_is_list(node) && given != count))
        return cli_fail(node, "'%s' takes one number, or a list of %zu", node.name, count);
    KWI_TRY(kwi_tensor_allocate(tensor));
    for (size_t i = 0; i < count; i++) {
        char *target = (char *)tensor->values + i * size;
        double value = 0;
        if (i >= given) {
            memcpy(target, tensor->values, size);
            continue;
        }
        KWI_TRY(cli_real(cli_item(node, i), &value));
        KWI_TRY(cli_locate(node, kw_type_convert(KW_F64, &value, tensor->type, target, 1)));
    }
    return KW_OK;
}

/* One number for a field goes in a plane at a time, so that no rank holds the whole grid. */
static kw_status write_numbers(const job_variable *variable, cli_node numbers)
{
    const kw_field_info *info = kw_field_describe(variable->field);
    KWI_SCOPED(kwi_tensor_free) kwi_tensor tensor = variable->shape;
    const kw_layout *layout = cli_is_list(numbers) ? NULL : kw_grid_layout(info->grid);
    const bool by_planes = layout && layout->axes == 3;
    tensor.shape[0] = by_planes ? 1 : tensor.shape[0];
    KWI_TRY(read_numbers(numbers, &tensor));
    for (int64_t k = 0; by_planes && k < layout->size[2]; k++)
        KWI_TRY(kw_field_write_box(variable->field, 0,
                                   &(kw_box){{0, 0, k}, {layout->size[0], layout->size[1], 1}},
                                   tensor.values));
    return by_planes ? KW_OK : kw_field_write(variable->field, tensor.values);
}

static kw_status fill(const job_variable *variable, cli_node from, cli_node numbers)
{
    KWI_TEXT(path);
    if (from.yaml && numbers.yaml)
        return cli_fail(from, "'%s' has both 'from' and '%s': keep one", variable->name,
                        numbers.name);
    if (!from.yaml && !numbers.yaml)
        return KW_OK;
    KWI_TRY(cli_path(from, &path));
    KWI_TRY(from.yaml ? cli_locate(from, cli_read_npy(path.data, variable->field, &variable->shape))
                      : write_numbers(variable, numbers));
    for (int level = 1; level < kw_field_describe(variable->field)->levels; level++)
        KWI_TRY(kw_field_copy(variable->field, level, variable->field, 0));
    return KW_OK;
}

static kw_status read_field(job *work, cli_node node)
{
    kw_field_params params;
    int directions[3 * KW_MAX_COMPONENTS];
    job_variable *variable = NULL;
    KWI_TRY(read_field_params(work, node, &params, directions));
    KWI_TRY(job_add_variable(work, node, node.name, JOB_FIELD, &variable));
    KWI_TRY(cli_locate(node, kw_field_create(work->grid, &params, &variable->field)));
    variable->shape = cli_field_shape(variable->field);
    return fill(variable, cli_get(node, "from"), cli_get(node, "value"));
}

/* Without a shape of its own, an array takes that of its values or its file. */
static kw_status read_array_shape(cli_node size, cli_node from, cli_node values, kwi_tensor *shape)
{
    if (size.yaml) {
        shape->dimensions = (int)KWI_MIN(cli_count(size), 4);
        KWI_TRY(cli_integers(size, (size_t)shape->dimensions, 0, INT64_C(1) << 50, shape->shape));
        double count = 1;
        for (int i = 0; i < shape->dimensions; i++)
            count *= (double)shape->shape[i];
        return count <= 0x1p50 ? KW_OK : cli_fail(size, "this array is too large for any device");
    }
    if (!from.yaml) {
        *shape = (kwi_tensor){shape->type, 1, {(int64_t)cli_count(values)}};
        return cli_require(values.yaml ? values : size, "100");
    }
    KWI_TEXT(path);
    KWI_SCOPED(kwi_tensor_free) kwi_tensor file = {0};
    KWI_TRY(cli_path(from, &path));
    KWI_TRY(cli_locate(from, kwi_npy_read(path.data, &file)));
    const kw_type type = kwi_type_is_floating(file.type) ? shape->type : file.type;
    *shape = file;
    shape->type = type;
    shape->values = NULL;
    return KW_OK;
}

static kw_status read_array(job *work, cli_node node)
{
    cli_node size = cli_get(node, "length"), from = cli_get(node, "from"),
             values = cli_get(node, "values");
    const char *text = "";
    if (cli_is_scalar(node) && !cli_text(node, &text))
        *(kwi_parse_real(text, &(double){0}) ? &size : &from) = node;
    else if (cli_is_list(node))
        values = node;
    else
        KWI_TRY(CLI_CHECK_MAP(node, "length", "shape", "type", "from", "values", "value"));
    size = cli_get(node, "shape").yaml ? cli_get(node, "shape") : size;
    values = cli_get(node, "value").yaml ? cli_get(node, "value") : values;
    job_variable *variable = NULL;
    KWI_TRY(job_add_variable(work, node, node.name, JOB_ARRAY, &variable));
    kwi_tensor *shape = &variable->shape;
    shape->type = work->precision;
    KWI_TRY(read_array_shape(size, from, values, shape));
    KWI_TRY(read_type(work, cli_get(node, "type"), &shape->type));
    const kw_array_params params = {shape->type, (int64_t)kwi_tensor_count(shape),
                                    .name = node.name};
    KWI_TRY(cli_locate(node, kw_array_create(work->context, &params, &variable->field)));
    return fill(variable, from, values);
}

kw_status job_read_variables(job *work)
{
    const cli_node fields = cli_get(work->root, "fields"), arrays = cli_get(work->root, "arrays");
    KWI_TRY(kw_context_agree(work->context, check_room(work, fields)));
    for (size_t i = 0; i < cli_count(fields); i++) {
        cli_node node;
        KWI_TRY(field_node(fields, i, &node));
        KWI_TRY(read_field(work, node));
    }
    KWI_TRY(cli_check_map(arrays, NULL));
    for (size_t i = 0; i < cli_count(arrays); i++)
        KWI_TRY(read_array(work, cli_item(arrays, i)));
    return KW_OK;
}
