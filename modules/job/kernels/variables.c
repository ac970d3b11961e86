/* The `fields` and `arrays` of a kernel job: their names, their shapes and their first values. */
#include <string.h>

#include "base/list.h"
#include "base/number.h"
#include "base/type.h"
#include "job/kernels/kernel_job.h"

kwj_variable *kwj_find(const kernel_job *work, const char *name)
{
    for (size_t i = 0; i < work->variable_count; i++)
        if (strcmp(work->variables[i].name, name) == 0)
            return &work->variables[i];
    return NULL;
}

kw_status kwj_add_variable(kernel_job *work, kwj_node at, const char *name, kwj_variable_kind kind,
                           kwj_variable **variable)
{
    if (!kwi_is_identifier(name))
        return kwj_fail(
            at,
            "'%s' cannot name an argument: use letters, digits and _, and a space after each colon",
            name);
    /* A constant of a result's name is its value until the first launch. */
    if (kwj_find(work, name) ||
        (kind != KWJ_RESULT && kwj_get_exactly(kwj_get(work->job->root, "constants"), name).yaml))
        return kwj_fail(at, "the name '%s' is used for two things: rename one", name);
    if (work->variable_count == KWJ_MAX_VARIABLES)
        return kwj_fail(at, "there are more fields, arrays and results than the limit of %d",
                        KWJ_MAX_VARIABLES);
    if (!(*variable = KWI_APPEND(work->variables, work->variable_count)))
        return kwi_out_of_memory();
    **variable = (kwj_variable){.name = name, .kind = kind};
    work->result_count += kind == KWJ_RESULT;
    return KW_OK;
}

kw_status kwj_add_result(kernel_job *work, kwj_node at, const char *name, kw_type type,
                         kwj_variable **variable)
{
    if (work->result_count == KWJ_MAX_RESULTS)
        return kwj_fail(at, "a job may have at most %d results", KWJ_MAX_RESULTS);
    KWI_TRY(kwj_add_variable(work, at, name, KWJ_RESULT, variable));
    (*variable)->shape.type = type;
    kwi_scalar first = {.bits = 0};
    kwj_constant *start = kwj_constants_find(&work->job->document.constants, name);
    if (start && !start->is_built_in) {
        KWI_TRY(kwj_read_number(kwj_use_constant(&work->job->document, name), type, &first));
        start->varies = true;
    }
    KWI_TRY(kw_array_create(work->job->context, &(kw_array_params){type, 1, .name = name},
                            &(*variable)->field));
    return kw_field_write((*variable)->field, &first);
}

static kw_status read_type(const kernel_job *work, kwj_node node, kw_type *type)
{
    const char *name = NULL;
    KWI_TRY(kwj_text(node, &name));
    if (name && kwi_same_word(name, "real"))
        *type = work->precision;
    else if (name && kwi_same_word(name, "int"))
        *type = KW_I32;
    else if (name)
        KWI_TRY(kwj_locate(node, kw_type_parse(name, type)));
    return KW_OK;
}

static kw_status read_field_params(const kernel_job *work, kwj_node node, kw_field_params *params,
                                   int *directions)
{
    const size_t axes = (size_t)kw_grid_layout(work->grid)->axes;
    int64_t levels = 1, components = 1;
    KWI_TRY(KWJ_CHECK_MAP(node, "levels", "type", "components", "directions", "edge", "from",
                          "value", "finite", "faces"));
    KWI_TRY(kwj_integer(kwj_get(node, "levels"), 1, KW_MAX_LEVELS, &levels));
    KWI_TRY(kwj_integer(kwj_get(node, "components"), 1, KW_MAX_COMPONENTS, &components));
    *params = (kw_field_params){work->precision, (int)levels, (int)components, .name = node.name};
    KWI_TRY(read_type(work, kwj_get(node, "type"), &params->type));
    const kwj_node list = kwj_get(node, "directions");
    if (list.yaml && kwj_count(list) != (size_t)components)
        return kwj_fail(list, "'directions' needs one for each of the %d components",
                        params->components);
    for (size_t q = 0; q < kwj_count(list); q++) {
        int64_t direction[3] = {0};
        KWI_TRY(kwj_integers(kwj_item(list, q), axes, -1024, 1024, direction));
        for (size_t axis = 0; axis < 3; axis++)
            directions[3 * q + axis] = (int)direction[axis];
        params->directions = directions;
    }
    return kwj_read_edges(kwj_get(node, "edge"), (int)axes, params->edges);
}

/* A list of names stands for fields with nothing more to say. */
static kw_status field_node(kwj_node fields, size_t index, kwj_node *node)
{
    *node = kwj_item(fields, index);
    if (kwj_is_map(fields))
        return KW_OK;
    KWI_TRY(kwj_text(*node, &node->name));
    node->yaml = NULL;
    return KW_OK;
}

/* All fields at once, so that the message gives the whole need. */
static kw_status check_room(const kernel_job *work, kwj_node fields)
{
    double needed = 0;
    for (size_t i = 0; i < kwj_count(fields); i++) {
        kwj_node node;
        kw_field_params params;
        int directions[3 * KW_MAX_COMPONENTS];
        KWI_TRY(field_node(fields, i, &node));
        KWI_TRY(read_field_params(work, node, &params, directions));
        needed += (double)kw_grid_layout(work->grid)->extent * params.levels * params.components *
                  (double)kw_type_size(params.type);
    }
    const double room = (double)kw_context_free_memory(work->job->context);
    if (needed <= room)
        return KW_OK;
    return kwj_locate(kwj_get(kwj_get(work->job->root, "grid"), "size"),
                      kwi_fail(KW_ERROR_MEMORY,
                               "the fields need %s of memory, but %s has %s free: use a smaller "
                               "grid, fewer levels or a smaller type",
                               kwi_bytes_label(needed).text,
                               kw_context_device(work->job->context)->id,
                               kwi_bytes_label(room).text));
}

/* One number for a field goes in a plane at a time, so that no rank holds the whole grid. */
static kw_status write_numbers(const kwj_variable *variable, kwj_node numbers)
{
    const kw_field_info *info = kw_field_describe(variable->field);
    KWI_SCOPED(kwi_tensor_free) kwi_tensor tensor = variable->shape;
    const kw_layout *layout = kwj_is_list(numbers) ? NULL : kw_grid_layout(info->grid);
    const bool by_planes = layout && layout->axes == 3;
    tensor.shape[0] = by_planes ? 1 : tensor.shape[0];
    KWI_TRY(kwj_read_numbers(numbers, &tensor));
    for (int64_t k = 0; by_planes && k < layout->size[2]; k++)
        KWI_TRY(kw_field_write_box(variable->field, 0,
                                   &(kw_box){{0, 0, k}, {layout->size[0], layout->size[1], 1}},
                                   tensor.values));
    return by_planes ? KW_OK : kw_field_write(variable->field, tensor.values);
}

/* A list under `from` has a file or a number for each level, the latest first, and its last serves
 * all older ones too. Each passes through level 0. */
static kw_status fill(const kwj_variable *variable, kwj_node from, kwj_node numbers)
{
    if (from.yaml && numbers.yaml)
        return kwj_fail(from, "'%s' has both 'from' and '%s': keep one", variable->name,
                        numbers.name);
    const size_t levels = (size_t)kw_field_describe(variable->field)->levels,
                 count = kwj_is_list(from) ? kwj_count(from) : from.yaml || numbers.yaml;
    if (count > levels)
        return kwj_fail(from, "'from' has %zu starts, but '%s' has only %zu level%s", count,
                        variable->name, levels, levels == 1 ? "" : "s");
    for (size_t level = count; level-- > 0;) {
        const kwj_node start = kwj_is_list(from) ? kwj_item(from, level)
                               : from.yaml       ? from
                                                 : numbers;
        KWI_TRY(kwj_require(start, "[now.npy, before.npy]"));
        const bool is_number = !from.yaml || (kwj_is_list(from) && !kwj_real(start, &(double){0}));
        KWI_TRY(is_number ? write_numbers(variable, start) : kwj_read_start(start, variable));
        for (size_t to = KWI_MAX(level, 1); to < (level + 1 == count ? levels : level + 1); to++)
            KWI_TRY(kw_field_copy(variable->field, (int)to, variable->field, 0));
    }
    return KW_OK;
}

static kw_status read_field(kernel_job *work, kwj_node node)
{
    kw_field_params params;
    int directions[3 * KW_MAX_COMPONENTS];
    kwj_variable *variable = NULL;
    KWI_TRY(read_field_params(work, node, &params, directions));
    KWI_TRY(kwj_add_variable(work, node, node.name, KWJ_FIELD, &variable));
    kw_grid *grid = NULL;
    KWI_TRY(kwj_read_field_grid(work, kwj_get(node, "faces"), &grid));
    KWI_TRY(kwj_locate(node, kw_field_create(grid, &params, &variable->field)));
    KWI_TRY(kwj_read_edge_values(work, node, variable->field));
    variable->shape = kwi_field_shape(variable->field);
    const char *finite = "yes";
    bool is_finite = true;
    KWI_TRY(kwj_text(kwj_get(node, "finite"), &finite));
    if (!kwi_parse_boolean(finite, &is_finite))
        return kwj_fail(kwj_get(node, "finite"), "'finite' takes yes or no, not '%s'", finite);
    variable->may_be_infinite = !is_finite;
    return fill(variable, kwj_get(node, "from"), kwj_get(node, "value"));
}

/* Without a shape of its own, an array takes that of its values or its file. */
static kw_status read_array_shape(const char *name, kwj_node size, kwj_node from, kwj_node values,
                                  kwi_tensor *shape)
{
    if (size.yaml) {
        shape->dimensions = (int)KWI_MIN(kwj_count(size), 4);
        KWI_TRY(kwj_integers(size, (size_t)shape->dimensions, 0, INT64_C(1) << 50, shape->shape));
        double count = 1;
        for (int i = 0; i < shape->dimensions; i++)
            count *= (double)shape->shape[i];
        return count <= 0x1p50 ? KW_OK : kwj_fail(size, "this array is too large for any device");
    }
    if (!from.yaml) {
        *shape = (kwi_tensor){shape->type, 1, {(int64_t)kwj_count(values)}};
        return kwj_require(values.yaml ? values : size, "100");
    }
    KWI_SCOPED(kwi_tensor_free) kwi_tensor file = {0};
    KWI_TRY(kwj_read_tensor(from, name, &file));
    const kw_type type = kwi_type_is_floating(file.type) ? shape->type : file.type;
    *shape = file;
    shape->type = type;
    shape->values = NULL;
    return KW_OK;
}

static kw_status read_array(kernel_job *work, kwj_node node)
{
    kwj_node size = kwj_get(node, "length"), from = kwj_get(node, "from"),
             values = kwj_get(node, "values");
    if (kwj_is_scalar(node))
        *(kwj_real(node, &(double){0}) ? &from : &size) = node;
    else if (kwj_is_list(node))
        values = node;
    else
        KWI_TRY(KWJ_CHECK_MAP(node, "length", "shape", "type", "from", "values", "value"));
    size = kwj_get(node, "shape").yaml ? kwj_get(node, "shape") : size;
    values = kwj_get(node, "value").yaml ? kwj_get(node, "value") : values;
    kwj_variable *variable = NULL;
    KWI_TRY(kwj_add_variable(work, node, node.name, KWJ_ARRAY, &variable));
    kwi_tensor *shape = &variable->shape;
    shape->type = work->precision;
    KWI_TRY(read_array_shape(node.name, size, from, values, shape));
    KWI_TRY(read_type(work, kwj_get(node, "type"), &shape->type));
    const kw_array_params params = {shape->type, (int64_t)kwi_tensor_count(shape),
                                    .name = node.name};
    KWI_TRY(kwj_locate(node, kw_array_create(work->job->context, &params, &variable->field)));
    return fill(variable, from, values);
}

kw_status kwj_read_variables(kernel_job *work)
{
    const kwj_node fields = kwj_get(work->job->root, "fields"),
                   arrays = kwj_get(work->job->root, "arrays");
    KWI_TRY(kw_context_agree(work->job->context, check_room(work, fields)));
    for (size_t i = 0; i < kwj_count(fields); i++) {
        kwj_node node;
        KWI_TRY(field_node(fields, i, &node));
        KWI_TRY(read_field(work, node));
    }
    KWI_TRY(kwj_check_map(arrays, NULL));
    for (size_t i = 0; i < kwj_count(arrays); i++)
        KWI_TRY(read_array(work, kwj_item(arrays, i)));
    return KW_OK;
}
