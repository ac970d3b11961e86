/* Makes a native kernel from a T1 problem and binds its arguments, for the command and its workers.
 */
#include "native/problem.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/list.h"
#include "context/memory.h"

static bool is_plain_scalar(const kwi_t1_argument *argument)
{
    return argument->memory == KWI_T1_SCALAR && argument->width == 1 && argument->type != KW_F16;
}

static void declare(const kwi_t1 *problem, kwi_text *text)
{
    for (size_t i = 0; i < problem->argument_count; i++) {
        const kwi_t1_argument *argument = &problem->arguments[i];
        if (argument->memory == KWI_T1_SYMBOL)
            continue;
        kwi_text_add(text, text->size ? ", " : "");
        if (argument->memory == KWI_T1_SCALAR)
            kwi_text_printf(text, "%s %s",
                            is_plain_scalar(argument) ? kw_type_spelling(argument->type) : "custom",
                            argument->name);
        else
            kwi_text_printf(text, "%s void *%s",
                            argument->memory == KWI_T1_LOCAL ? "__local" : argument->mark,
                            argument->name);
    }
}

static kw_status set_scalar(kw_native *native, const kwi_t1_argument *argument)
{
    const size_t size = (size_t)argument->count * kw_type_size(argument->type);
    KWI_FREED void *bytes = malloc(size);
    KWI_TRY(bytes ? kwi_t1_fill(argument, &argument->part, bytes) : kwi_out_of_memory());
    int64_t integer = 0;
    if (is_plain_scalar(argument) && kwi_type_is_floating(argument->type))
        return kw_native_set(native, argument->name, kwi_type_load(argument->type, bytes, 0));
    if (is_plain_scalar(argument) && !kw_type_convert(argument->type, bytes, KW_I64, &integer, 1))
        return kw_native_set_integer(native, argument->name, integer);
    return kw_native_set_bytes(native, argument->name, bytes, size);
}

static kw_status set_space(const kwi_t1 *problem, kw_native *native)
{
    for (size_t i = 0; i < problem->pragmas.tunable_count; i++) {
        const kwi_tunable *tunable = &problem->pragmas.tunables[i];
        KWI_TRY(kwi_tunable_set(&native->pragmas, tunable->name,
                                (const char *const *)tunable->values, tunable->count));
    }
    for (size_t i = 0; i < problem->pragmas.requirement_count; i++)
        KWI_TRY(kwi_requirement_add(&native->pragmas, &problem->pragmas.requirements[i]));
    /* Kernels that were written for Kernel Tuner keep their own defaults out of its way so. */
    const bool asks = kwi_native_source_mentions(&native->source, "kernel_tuner") &&
                      !kwi_tunable_find(&native->pragmas, "kernel_tuner");
    return asks ? kw_native_define(native, "kernel_tuner", "1") : KW_OK;
}

static kw_status set_geometry(const kwi_t1 *problem, kw_native *native)
{
    kw_native_geometry geometry = {.local_bytes = problem->local_bytes.data,
                                   .is_bounded = problem->is_bounded,
                                   .min_groups = problem->min_groups.data};
    for (size_t axis = 0; axis < 3; axis++) {
        geometry.group[axis] = problem->group[axis].data;
        geometry.groups[axis] = problem->groups[axis].data;
        geometry.items[axis] = problem->items[axis].data;
    }
    native->has_python_formulas = true;
    KWI_TRY(kw_native_set_geometry(native, &geometry));
    return kw_native_set_size(native, problem->size[0], problem->size[1], problem->size[2]);
}

/* A problem that names no size has that of its default launch. */
static kw_status settle_default(const kwi_t1 *problem, kw_native *native)
{
    for (size_t i = 0; i < problem->pragmas.tunable_count; i++) {
        KWI_TEXT(value);
        if (kwi_t1_default(problem, i, &value))
            kwi_tunables_choose(&native->tunables, problem->pragmas.tunables[i].name,
                                kwi_text_string(&value), &native->preferred);
        KWI_TRY(kwi_text_status(&value));
    }
    kwi_point point;
    kwi_native_call call = {0};
    KWI_TRY(kwi_native_default(native, &point));
    KWI_TRY(kwi_native_shape(native, &point, &call));
    const int64_t *shape = call.geometry;
    return problem->size[0] ? KW_OK
                            : kw_native_set_size(native, shape[0] * shape[3], shape[1] * shape[4],
                                                 shape[2] * shape[5]);
}

static kw_status make(kw_context *context, const kwi_t1 *problem, kw_native **native)
{
    KWI_TEXT(declared);
    declare(problem, &declared);
    KWI_TRY(kwi_text_status(&declared));
    const kw_native_params params = {.language = problem->language,
                                     .arguments = kwi_text_string(&declared),
                                     .options = kwi_text_string(&problem->options),
                                     .tolerance = problem->tolerance};
    KWI_TRY(kw_native_create(context, &(kw_source){.path = problem->kernel_file.data},
                             problem->name, &params, native));
    KWI_TRY(kw_native_set_precision(*native, problem->precision));
    KWI_TRY(set_space(problem, *native));
    KWI_TRY(set_geometry(problem, *native));
    for (size_t i = 0; i < problem->argument_count; i++) {
        const kwi_t1_argument *argument = &problem->arguments[i];
        if (argument->memory == KWI_T1_SCALAR)
            KWI_TRY(set_scalar(*native, argument));
        if (argument->memory == KWI_T1_LOCAL)
            KWI_TRY(kw_native_set_local(*native, argument->name,
                                        kwi_text_string(&argument->local_bytes)));
    }
    KWI_TRY(kwi_native_plan(*native));
    return settle_default(problem, *native);
}

kw_status kwi_problem_make(kw_context *context, const kwi_t1 *problem, kw_native **native)
{
    const kwi_part kernel = kwi_part_get(&problem->root, "KernelSpecification");
    const kw_status status = make(context, problem, native);
    return status && kwi_error_causes() & KWI_CAUSE_IN_DOCUMENT ? status
                                                                : kwi_part_locate(&kernel, status);
}

static kw_status make_array(kw_context *context, const kwi_t1_argument *argument,
                            const kwi_part *part, kw_field **array)
{
    const kw_array_params params = {argument->type, argument->count, argument->name};
    KWI_TRY(kwi_part_locate(part, kw_array_create(context, &params, array)));
    KWI_FREED void *values = malloc((*array)->bytes + 1);
    KWI_TRY(values ? kwi_t1_fill(argument, part, values) : kwi_out_of_memory());
    return kw_field_write(*array, values);
}

static kw_status bind_argument(const kwi_t1_argument *argument, kw_field *array, kw_native *native)
{
    if (argument->memory == KWI_T1_SYMBOL ||
        (argument->is_constant && kwi_native_backend(native)->find_symbol))
        KWI_TRY(
            kwi_part_locate(&argument->part, kw_native_bind_symbol(native, argument->name, array)));
    if (argument->memory == KWI_T1_SYMBOL)
        return KW_OK;
    KWI_TRY(kw_native_bind(native, argument->name, array));
    if (!argument->reference.json)
        return KW_OK;
    kw_field *expected = NULL;
    KWI_TRY(make_array(native->object.context, argument, &argument->reference, &expected));
    KWI_TRY(kw_native_expect(native, argument->name, expected));
    for (size_t i = 0; i < kwi_native_count(native); i++)
        if (native->bindings[i].field == array)
            native->arguments[i].validation = argument->validation;
    return KW_OK;
}

kw_status kwi_problem_bind(const kwi_t1 *problem, kw_native *native)
{
    KWI_FREED kw_field **arrays = calloc(problem->argument_count + 1, sizeof *arrays);
    if (!arrays)
        return kwi_out_of_memory();
    for (size_t i = 0; i < problem->argument_count; i++) {
        const kwi_t1_argument *argument = &problem->arguments[i];
        if (argument->memory == KWI_T1_SCALAR || argument->memory == KWI_T1_LOCAL)
            continue;
        if (!(arrays[i] = arrays[argument->same_as]))
            KWI_TRY(make_array(native->object.context, argument, &argument->part, &arrays[i]));
        KWI_TRY(bind_argument(argument, arrays[i], native));
    }
    return kwi_native_plan(native);
}

static void hash_data_file(kwi_hash *hash, const kwi_part *part)
{
    KWI_TEXT(path);
    struct stat file;
    if (!kwi_t1_data_file(part, &path) || stat(kwi_text_string(&path), &file))
        return;
    const int64_t facts[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
    kwi_hash_bytes(hash, facts, sizeof facts);
}

kwi_hash kwi_problem_hash(const kwi_t1 *problem, const kw_native *native)
{
    static const char *const keys[] = {"ConfigurationSpace", "KernelSpecification", "Kernwise"};
    kwi_hash hash = {0};
    for (size_t i = 0; i < KWI_COUNT(keys); i++) {
        KWI_FREED char *text =
            json_dumps(kwi_part_get(&problem->root, keys[i]).json, JSON_SORT_KEYS);
        kwi_hash_string(&hash, text ? text : "");
    }
    for (size_t i = 0; i < problem->argument_count; i++) {
        hash_data_file(&hash, &problem->arguments[i].part);
        hash_data_file(&hash, &problem->arguments[i].reference);
    }
    for (size_t i = 0; i < native->source.unit.file_count; i++)
        kwi_hash_string(&hash, native->source.unit.files[i].text);
    return hash;
}
