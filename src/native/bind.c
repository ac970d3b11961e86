/* Arguments and symbols, by name. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/suggest.h"
#include "native/native.h"

kw_status kwi_native_blame(const kw_native *native, size_t index, kw_status status)
{
    return kwi_fail(status, "the argument '%s' of '%s' %s",
                    kwi_native_parameter(native, index)->name, native->source.name,
                    kw_last_error());
}

static kw_status find(const kw_native *native, const char *name, kwi_passing passing, size_t *index)
{
    static const char *const cures[] = {"a scalar: set it to a value",
                                        "a pointer: bind a field or an array",
                                        "local memory: give its size by kw_native_set_local"};
    KWI_REQUIRE(native);
    KWI_REQUIRE(name);
    for (*index = 0; *index < kwi_native_count(native); ++*index) {
        const kwi_parameter_info *parameter = kwi_native_parameter(native, *index);
        if (strcmp(parameter->name, name) == 0)
            return parameter->passing == passing
                       ? KW_OK
                       : kwi_native_fail(native, *index, "is %s", cures[parameter->passing]);
    }
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t i = 0; i < kwi_native_count(native); i++)
        kwi_suggestion_offer(&suggestion, kwi_native_parameter(native, i)->name);
    return kwi_fail(KW_ERROR_INPUT, "'%s' has no argument '%s'%s", native->source.name, name,
                    kwi_suggestion_hint(&suggestion));
}

static kw_status check_context(const kw_native *native, const kw_field *field)
{
    if (kwi_binding_check_context(native->object.context, field))
        return kwi_fail(KW_ERROR_INPUT, "'%s' %s", native->source.name, kw_last_error());
    return KW_OK;
}

static void replace(kw_field **place, kw_field *field)
{
    kwi_object_retain(field);
    kwi_object_release(*place);
    *place = field;
}

static kw_status bind_field(kw_native *native, const char *name, kw_field *field, int level,
                            bool takes_part)
{
    size_t index = 0;
    KWI_TRY(find(native, name, KWI_BY_POINTER, &index));
    KWI_TRY(check_context(native, field));
    const kwi_parameter_info *parameter = kwi_native_parameter(native, index);
    if (field) {
        KWI_TRY(kwi_field_check_level(field, level));
        if (kwi_field_is_split(field) && !takes_part)
            return kwi_native_fail(native, index,
                                   "cannot take %s, which is split among ranks: a native kernel "
                                   "runs on each rank alone, so "
                                   "use an array, or a grid with .split = {1, 1, 1}",
                                   field->label);
        if (parameter->has_type && parameter->type != field->info.type)
            return kwi_native_fail(native, index, "points at %s, but %s holds %s",
                                   kw_type_name(parameter->type), field->label,
                                   kw_type_name(field->info.type));
    }
    if (!field || (parameter->is_real && field->info.type != native->precision))
        native->generation = 0;
    kwi_binding *binding = &native->bindings[index];
    native->is_shaped &= !kwi_binding_set_field(binding, field, level);
    binding->is_read = parameter->is_read;
    binding->is_written = binding->writes_ghosts = parameter->is_written;
    binding->needs_ghosts =
        field && field->has_filled_edge && parameter->is_read && !parameter->is_own;
    if (binding->needs_ghosts)
        kwi_field_want_ghosts(field, NULL, false);
    return KW_OK;
}

kw_status kw_native_bind_level(kw_native *native, const char *name, kw_field *field, int level)
{
    return bind_field(native, name, field, level, false);
}

kw_status kw_native_bind_part(kw_native *native, const char *name, kw_field *field)
{
    return bind_field(native, name, field, 0, true);
}

kw_status kw_native_bind(kw_native *native, const char *name, kw_field *field)
{
    return bind_field(native, name, field, 0, false);
}

kw_status kw_native_bind_symbol(kw_native *native, const char *name, kw_field *array)
{
    KWI_REQUIRE(native);
    KWI_REQUIRE(name);
    KWI_REQUIRE(array);
    KWI_TRY(check_context(native, array));
    if (!kwi_native_device(native)->backend->find_symbol)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "only CUDA has symbols: pass '%s' to '%s' as an argument", name,
                        native->source.name);
    size_t index = 0;
    while (index < native->symbol_count && strcmp(native->symbols[index].name, name) != 0)
        index++;
    if (index == native->symbol_count) {
        char *copy = strdup(name);
        if (!copy || !KWI_APPEND(native->symbols, native->symbol_count)) {
            free(copy);
            return kwi_out_of_memory();
        }
        native->symbols[index].name = copy;
    }
    replace(&native->symbols[index].array, array);
    return KW_OK;
}

kw_status kw_native_expect(kw_native *native, const char *name, kw_field *expected)
{
    size_t index = 0;
    KWI_TRY(find(native, name, KWI_BY_POINTER, &index));
    KWI_TRY(check_context(native, expected));
    if (!kwi_native_parameter(native, index)->is_written)
        return kwi_native_fail(native, index, "is only read, so nothing can be expected of it");
    replace(&native->arguments[index].expected, expected);
    return KW_OK;
}

static kw_status set_number(kw_native *native, const char *name, kwi_value number)
{
    size_t index = 0;
    KWI_TRY(find(native, name, KWI_BY_VALUE, &index));
    const kwi_parameter_info *parameter = kwi_native_parameter(native, index);

    if (!parameter->has_type && !parameter->is_real)
        return kwi_native_fail(
            native, index,
            "has a type that is not known here: use kw_native_set_bytes, or declare the arguments");
    native->is_shaped = false;
    if (kwi_binding_set_number(&native->bindings[index], native->object.context,
                               parameter->is_real ? KW_F64 : parameter->type, number))
        return kwi_native_blame(native, index, KW_ERROR_INPUT);
    return KW_OK;
}

kw_status kw_native_set(kw_native *native, const char *name, double value)
{
    return set_number(native, name, (kwi_value){.is_real = true, .real = value});
}

kw_status kw_native_set_integer(kw_native *native, const char *name, int64_t value)
{
    return set_number(native, name, (kwi_value){.integer = value});
}

kw_status kw_native_set_bytes(kw_native *native, const char *name, const void *bytes, size_t size)
{
    size_t index = 0;
    KWI_REQUIRE(bytes);
    KWI_TRY(find(native, name, KWI_BY_VALUE, &index));
    const kwi_parameter_info *parameter = kwi_native_parameter(native, index);

    if (!size || (parameter->has_type && size != kw_type_size(parameter->type)))
        return kwi_native_fail(native, index, "cannot be %zu bytes long", size);
    native->is_shaped = false;
    return kwi_binding_set_bytes(&native->bindings[index], native->object.context, bytes, size);
}

kw_status kw_native_set_local(kw_native *native, const char *name, const char *bytes)
{
    size_t index = 0;
    KWI_REQUIRE(bytes);
    KWI_TRY(find(native, name, KWI_AS_LOCAL, &index));
    if (!kwi_native_backend(native)->passes_local_memory)
        return kwi_native_fail(native, index, "is local memory, which only OpenCL passes so");
    native->generation = 0;
    return kwi_string_set(&native->arguments[index].local.text, bytes);
}

kw_status kwi_native_check_arguments(const kw_native *native)
{
    for (size_t i = 0; i < kwi_native_count(native); i++) {
        const kwi_binding *argument = &native->bindings[i];
        if (!argument->field && !argument->has_value && !argument->counts_steps &&
            !native->arguments[i].local.text)
            return kwi_native_fail(native, i, "has nothing bound or set");
        if (!argument->field)
            continue;
        KWI_TRY(kwi_field_check_level(argument->field, argument->level));
        if (kwi_native_parameter(native, i)->is_real &&
            argument->field->info.type != native->precision)
            return kwi_native_fail(native, i, "points at real, which is %s, but %s holds %s",
                                   kw_type_name(native->precision), argument->field->label,
                                   kw_type_name(argument->field->info.type));
    }
    return KW_OK;
}
