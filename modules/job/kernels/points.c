/* A job's `points`, and the entries `inject` and `sample` that use them. */
#include <inttypes.h>

#include "base/suggest.h"
#include "job/kernels/kernel_job.h"

static kw_status read_file(kwj_node node, int64_t axes, kwi_tensor *table)
{
    KWI_TRY(kwj_read_tensor(node, node.name, table));
    if (table->dimensions == 2 ? table->shape[1] != axes : table->dimensions != 1 || axes != 1)
        return kwj_fail(node,
                        "the file of '%s' must have a row of %" PRId64
                        " coordinates, x first, for each point",
                        node.name, axes);
    return kwj_locate(node, kwi_tensor_convert(table, KW_F64));
}

static kw_status read_coordinates(kwj_node node, size_t axes, kwi_tensor *table)
{
    if (kwj_is_scalar(node))
        return read_file(node, (int64_t)axes, table);
    *table = (kwi_tensor){KW_F64, 2, {(int64_t)kwj_count(node), (int64_t)axes}};
    KWI_TRY(kwi_tensor_allocate(table));
    for (size_t i = 0; i < kwj_count(node) * axes; i++) {
        const kwj_node point = kwj_item(node, i / axes);
        if (kwj_is_map(node) || kwj_is_map(point) || kwj_count(point) != axes ||
            !kwj_item(point, i % axes).yaml)
            return kwj_fail(point,
                            "'%s' takes an npy file, or a list of points that each have %zu "
                            "coordinates, such as [[812.5, 40]]",
                            node.name, axes);
        KWI_TRY(kwj_real(kwj_item(point, i % axes), (double *)table->values + i));
    }
    return KW_OK;
}

/* `at` names a set of points, or lists them itself. */
static kw_status find_set(const kernel_job *work, kwj_node at, kwj_node *set)
{
    const kwj_node sets = kwj_get(work->job->root, "points");
    const char *name = "";
    KWI_TRY(kwj_check_map(sets, NULL));
    KWI_TRY(kwj_require(*set = at, "receivers"));
    if (kwj_is_list(at))
        return KW_OK;
    KWI_TRY(kwj_text(at, &name));
    if ((*set = kwj_get_exactly(sets, name)).yaml)
        return KW_OK;
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t i = 0; i < kwj_count(sets); i++)
        kwi_suggestion_offer(&suggestion, kwj_item(sets, i).name);
    return kwj_fail(at, "there is no '%s' under 'points'%s", name,
                    kwi_suggestion_hint(&suggestion));
}

static kw_status find_variable(const kernel_job *work, kwj_node node, kwj_variable_kind kind,
                               kwj_variable **variable)
{
    const char *name = "";
    KWI_TRY(kwj_require(node, "u"));
    KWI_TRY(kwj_text(node, &name));
    if ((*variable = kwj_find(work, name)) && (*variable)->kind == kind)
        return KW_OK;
    return kwj_fail(node, "'%s' takes a name from '%s' here, which '%s' is not", node.name,
                    kind == KWJ_FIELD ? "fields" : "arrays", name);
}

/* `needed` gets the type and the shape of the array that the entry needs. */
static kw_status make_points(const kernel_job *work, kwj_entry *entry, const kwj_variable *field,
                             kwi_tensor *needed)
{
    static const char *const interpolations[] = {"linear", "sinc"};
    const kw_field_info *info = kw_field_describe(field->field);
    KWI_SCOPED(kwi_tensor_free) kwi_tensor table = {0};
    kwj_node set;
    kwj_variable *factor = NULL;
    size_t interpolation = 0;
    KWI_TRY(
        KWJ_CHECK_MAP(entry->node, entry->name, "at", "into", "factor", "interpolation", "every"));
    KWI_TRY(KWJ_CHOICE(kwj_get(entry->node, "interpolation"), interpolations, &interpolation));
    if (kwj_get(entry->node, "factor").yaml)
        KWI_TRY(find_variable(work, kwj_get(entry->node, "factor"), KWJ_FIELD, &factor));
    KWI_TRY(find_set(work, kwj_get(entry->node, "at"), &set));
    KWI_TRY(read_coordinates(set, (size_t)kw_grid_layout(info->grid)->axes, &table));
    const kw_points_params params = {table.values, (size_t)table.shape[0],
                                     (kw_interpolation)interpolation, factor ? factor->field : NULL,
                                     (int)entry->every};
    const kw_status status = kw_points_create(field->field, &params, &entry->points);
    if (status)
        return kwj_locate(set, kwi_fail(status, "in '%s': %s", set.name, kw_last_error()));
    if (entry->phase == KWJ_STEP && work->job->steps == INT32_MAX)
        return kwj_fail(entry->node,
                        "'%s' has a row for each step, so give 'steps' as a limit beside 'until'",
                        entry->name);
    const int64_t rows =
        entry->phase == KWJ_STEP ? (work->job->steps + entry->every - 1) / entry->every : 1;
    *needed = (kwi_tensor){info->type == KW_F64 ? KW_F64 : KW_F32,
                           2 + (info->components > 1),
                           {rows, table.shape[0], info->components}};
    return KW_OK;
}

static kw_status take_array(kwj_entry *entry, const kwj_variable *array, const kwi_tensor *needed)
{
    const kwi_tensor *shape = &array->shape;
    const int64_t count = (int64_t)kwi_tensor_count(shape),
                  width = needed->shape[1] * needed->shape[2];
    entry->values = array->field;
    if (count >= needed->shape[0] * width &&
        (shape->dimensions > 1 ? count == shape->shape[0] * width : count % width == 0))
        return KW_OK;
    KWI_TEXT(found);
    KWI_TEXT(wanted);
    kwi_tensor_describe(shape, &found);
    kwi_tensor_describe(needed, &wanted);
    return kwj_fail(entry->node,
                    "'%s' has the shape %s, but needs a row for each step and a column for each "
                    "point: %s, or more rows",
                    array->name, kwi_text_string(&found), kwi_text_string(&wanted));
}

kw_status kwj_read_sample(kernel_job *work, kwj_entry *entry)
{
    const kwj_node into = kwj_get(entry->node, "into");
    kwj_variable *field = NULL, *array = NULL;
    kwi_tensor needed;
    const char *name = "";
    KWI_TRY(find_variable(work, kwj_get(entry->node, "sample"), KWJ_FIELD, &field));
    KWI_TRY(make_points(work, entry, field, &needed));
    KWI_TRY(kwj_require(into, "gather"));
    KWI_TRY(kwj_text(into, &name));
    if ((array = kwj_find(work, name)) && !array->is_gather) {
        KWI_TRY(find_variable(work, into, KWJ_ARRAY, &array));
    } else {
        KWI_TRY(kwj_add_variable(work, into, name, KWJ_ARRAY, &array));
        array->shape = needed;
        array->is_output = array->is_gather = true;
        array->period = entry->phase == KWJ_STEP ? entry->every : 0;
        const kw_array_params params = {needed.type, (int64_t)kwi_tensor_count(&needed), name};
        KWI_TRY(kwj_locate(into, kw_array_create(work->job->context, &params, &array->field)));
    }
    kwj_note_write(entry, array, 0);
    return take_array(entry, array, &needed);
}

kw_status kwj_bind_inject(kernel_job *work, kwj_entry *entry)
{
    kwj_variable *field = NULL, *array = NULL;
    kwi_tensor needed;
    KWI_TRY(find_variable(work, kwj_get(entry->node, "into"), KWJ_FIELD, &field));
    KWI_TRY(find_variable(work, kwj_get(entry->node, "inject"), KWJ_ARRAY, &array));
    KWI_TRY(make_points(work, entry, field, &needed));
    kwj_note_write(entry, field, 0);
    return take_array(entry, array, &needed);
}

kw_status kwj_run_inject(const kernel_job *work, const kwj_entry *entry)
{
    (void)work;
    return kw_points_inject(entry->points, entry->values,
                            entry->phase == KWJ_STEP ? KW_ROW_OF_STEP : 0);
}

kw_status kwj_run_sample(const kernel_job *work, const kwj_entry *entry)
{
    (void)work;
    return kw_points_sample(entry->points, entry->values,
                            entry->phase == KWJ_STEP ? KW_ROW_OF_STEP : 0);
}
