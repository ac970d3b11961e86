/* From what the caller has said to a space, formulas and the shape of a launch. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "context/programs.h"
#include "native/native.h"

enum { DEFAULT_GROUP = 128 };

static kw_status choose_precision(kw_native *native)
{
    native->precision = native->wanted_precision == KW_F64 ? KW_F64 : KW_F32;
    for (size_t i = 0; native->wanted_precision == KWI_UNSET && i < kwi_native_count(native); i++)
        if (kwi_native_parameter(native, i)->is_real && native->bindings[i].field &&
            native->bindings[i].field->info.type == KW_F64)
            native->precision = KW_F64;
    const kw_device_info *device = &kwi_native_device(native)->record.info;
    if (native->precision == KW_F64 && !device->has_double)
        return kwi_fail(KW_ERROR_UNSUPPORTED, "'%s' needs f64, which %s lacks", native->source.name,
                        device->id);
    return KW_OK;
}

static kw_status name_variables(kw_native *native)
{
    static const char *const built_in[KWI_BUILT_IN_COUNT] = {
        "size_x",         "size_y",         "size_z",       "ProblemSize[0]",
        "ProblemSize[1]", "ProblemSize[2]", "compute_units"};
    kwi_tunables_free(&native->tunables);
    KWI_TRY(kwi_tunables_make(&native->tunables, &native->pragmas,
                              KWI_BUILT_IN_COUNT + kwi_native_count(native)));
    const char **names = native->tunables.names + native->pragmas.tunable_count;
    for (size_t i = 0; i < KWI_BUILT_IN_COUNT; i++)
        *names++ = built_in[i];
    for (size_t i = 0; i < kwi_native_count(native); i++) {
        const kwi_parameter_info *parameter = kwi_native_parameter(native, i);
        const bool is_number =
            parameter->passing == KWI_BY_VALUE && (parameter->has_type || parameter->is_real);
        *names++ = is_number ? parameter->name : "";
    }
    return KW_OK;
}

static kw_status check_bounds(const kw_native *native)
{
    const kwi_tunables *tunables = &native->tunables;
    if (!native->source.routine)
        return kwi_fail(KW_ERROR_INPUT,
                        "'%s' cannot be given launch bounds, since a macro writes its head",
                        native->source.name);
    for (size_t i = native->pragmas.tunable_count; i < tunables->variable_count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            if (kwi_expression_uses(&native->formulas[KWI_GROUP_SIZE + axis].expression, i))
                return kwi_fail(KW_ERROR_INPUT,
                                "the group of '%s' is compiled in, so it cannot depend on '%s'",
                                native->source.name, tunables->names[i]);
    return KW_OK;
}

kw_status kwi_native_plan(kw_native *native)
{
    kw_context *context = native->object.context;
    if (native->generation == context->generation)
        return KW_OK;
    native->is_decided = native->is_shaped = false;
    kwi_map_free(&native->decisions);
    KWI_TRY(kwi_native_apply_table(native));
    KWI_TRY(choose_precision(native));
    KWI_TRY(name_variables(native));
    for (size_t i = 0; i < KWI_FORMULA_COUNT; i++)
        KWI_TRY(kwi_formula_parse(native, &native->formulas[i]));
    for (size_t i = 0; i < kwi_native_count(native); i++)
        KWI_TRY(kwi_formula_parse(native, &native->arguments[i].local));
    if (native->is_bounded)
        KWI_TRY(check_bounds(native));
    const char *common = kwi_build_options_of(context).extra;
    kwi_text_free(&native->all_options);
    kwi_text_printf(&native->all_options, "%s%s%s", common, *common && *native->options ? " " : "",
                    native->options);
    KWI_TRY(kwi_text_status(&native->all_options));
    native->generation = context->generation;
    return KW_OK;
}

kwi_build_options kwi_native_options(const kw_native *native)
{
    kwi_build_options options = kwi_build_options_of(native->object.context);
    options.extra = kwi_text_string(&native->all_options);
    return options;
}

void kwi_native_assign(kw_native *native, const kwi_point *point)
{
    kwi_tunables_assign(&native->tunables, point);
    kwi_value *variables = native->tunables.variables + native->pragmas.tunable_count;
    for (size_t axis = 0; axis < 3; axis++)
        variables[KWI_SIZE_X + axis].integer = variables[KWI_PROBLEM_SIZE_0 + axis].integer =
            native->size[axis];
    variables[KWI_COMPUTE_UNITS].integer = kwi_native_device(native)->record.info.compute_units;
    for (size_t i = 0; i < kwi_native_count(native); i++)
        variables[KWI_BUILT_IN_COUNT + i] = native->bindings[i].number;
}

static kw_status check_group(const kw_native *native, const int64_t *group)
{
    const kwi_record *record = &kwi_native_device(native)->record;
    const bool is_serial = kwi_native_backend(native)->has_serial_groups;
    const double items = (double)group[0] * (double)group[1] * (double)group[2];
    bool fits = items >= 1 && items <= (is_serial ? INT32_MAX : (double)record->max_group);
    for (int axis = 0; axis < 3 && !is_serial; axis++)
        fits &= group[axis] <= record->max_group_axis[axis];
    if (!fits)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "'%s' asks for groups of %" PRId64 " x %" PRId64 " x %" PRId64
                        ", but %s runs from 1 to %" PRId64 " work items in one",
                        native->source.name, group[0], group[1], group[2], record->info.id,
                        record->max_group);
    if (is_serial && items > 1 && native->source.has_barrier && !native->source.has_host_body)
        return kwi_fail(
            KW_ERROR_UNSUPPORTED,
            "'%s' has a barrier, so host runs it only in groups of one: or else write %s_host",
            native->source.name, native->source.name);
    return KW_OK;
}

static kw_status count_groups(const kw_native *native, size_t axis, int64_t group, int64_t *groups)
{
    int64_t items = native->size[axis];
    KWI_TRY(kwi_formula_evaluate(native, &native->formulas[KWI_ITEM_COUNT + axis], &items));
    *groups = kwi_divide_up(items, group);
    KWI_TRY(kwi_formula_evaluate(native, &native->formulas[KWI_GROUP_COUNT + axis], groups));
    const int64_t limit = kwi_native_backend(native)->max_groups[axis];
    const int64_t most = limit ? limit : INT64_MAX / group;
    if (*groups > most)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "'%s' asks for %" PRId64 " groups along %c, but the limit is %" PRId64,
                        native->source.name, *groups, "xyz"[axis], most);
    return KW_OK;
}

kw_status kwi_native_shape(kw_native *native, const kwi_point *point, kwi_native_call *call)
{
    const kwi_formula *formulas = &native->formulas[KWI_GROUP_SIZE];
    int64_t *groups = call->geometry, *group = call->geometry + 3, local_bytes = 0;
    kwi_native_assign(native, point);
    group[0] = formulas[0].text || formulas[1].text || formulas[2].text
                   ? 1
                   : KWI_MIN(DEFAULT_GROUP, kwi_native_device(native)->record.max_group);
    group[1] = group[2] = 1;
    for (size_t axis = 0; axis < 3; axis++)
        KWI_TRY(kwi_formula_evaluate(native, &formulas[axis], &group[axis]));
    KWI_TRY(check_group(native, group));
    for (size_t axis = 0; axis < 3; axis++) {
        KWI_TRY(count_groups(native, axis, group[axis], &groups[axis]));
        call->launch.group[axis] = (int)group[axis];
        call->launch.groups[axis] = groups[axis];
    }
    KWI_TRY(kwi_formula_evaluate(native, &native->formulas[KWI_LOCAL_BYTES], &local_bytes));
    call->launch.local_bytes = (size_t)local_bytes;
    return KW_OK;
}
