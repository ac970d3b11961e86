/* A native kernel's next launch, written as a T1 problem. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/list.h"
#include "context/memory.h"
#include "expr/json_value.h"
#include "expr/python_list.h"
#include "native/native.h"
#include "tune/formats/t1.h"

typedef struct capture {
    kw_native *native;
    const char *folder;
    /* A tunable is spelled by its name, and any other variable by its value. */
    const char **spellings;
    kwi_label *values;
    kwi_text path;
    bool is_incomplete;
} capture;

static void free_capture(capture *state)
{
    free(state->spellings);
    free(state->values);
    kwi_text_free(&state->path);
}

/* Each takes over `value`. Any of these may be NULL for want of memory, which is remembered. */
static void put(capture *state, json_t *object, const char *key, json_t *value)
{
    state->is_incomplete |= json_object_set_new(object, key, value) != 0;
}

static void put_all(capture *state, json_t *object, json_t *value)
{
    state->is_incomplete |= json_object_update_new(object, value) != 0;
}

static void append(capture *state, json_t *list, json_t *value)
{
    state->is_incomplete |= json_array_append_new(list, value) != 0;
}

static kw_status spell_variables(capture *state)
{
    const kwi_tunables *tunables = &state->native->tunables;
    state->spellings = calloc(tunables->variable_count, sizeof *state->spellings);
    state->values = calloc(tunables->variable_count, sizeof *state->values);
    if (!state->spellings || !state->values)
        return kwi_out_of_memory();
    kwi_native_assign(state->native, &state->native->preferred);
    for (size_t i = 0; i < tunables->variable_count; i++) {
        kwi_format(state->values[i].text, sizeof state->values[i].text, "(%.36s)",
                   kwi_value_label(tunables->variables[i]).text);
        state->spellings[i] =
            i < tunables->pragmas->tunable_count ? tunables->names[i] : state->values[i].text;
    }
    return KW_OK;
}

static json_t *python_of(const capture *state, const kwi_expression *expression, int64_t otherwise)
{
    KWI_TEXT(text);
    if (expression->count)
        kwi_expression_print_python(expression, state->spellings, state->native->tunables.variables,
                                    &text);
    else
        kwi_text_printf(&text, "%lld", (long long)otherwise);
    return text.failed ? NULL : json_string(kwi_text_string(&text));
}

static json_t *describe_parameter(const kwi_tunable *tunable)
{
    KWI_TEXT(values);
    const char *type = "int";
    for (size_t i = 0; i < tunable->count; i++) {
        json_auto_t *value = kwi_json_value(tunable->values[i]);
        KWI_FREED char *quoted = json_is_string(value) ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
        values.failed |= !value || (json_is_string(value) && !quoted);
        type = quoted ? "string" : json_is_real(value) && *type == 'i' ? "float" : type;
        kwi_text_printf(&values, "%s%s", i ? ", " : "[", quoted ? quoted : tunable->values[i]);
    }
    kwi_text_add(&values, "]");
    return values.failed ? NULL
                         : json_pack("{s:s, s:s, s:s}", "Name", tunable->name, "Type", type,
                                     "Values", values.data);
}

static json_t *describe_space(capture *state)
{
    const kwi_tunables *tunables = &state->native->tunables;
    json_t *parameters = json_array(), *conditions = json_array();
    for (size_t i = 0; i < tunables->pragmas->tunable_count; i++)
        append(state, parameters, describe_parameter(&tunables->pragmas->tunables[i]));
    for (size_t i = 0; i < tunables->conditions.count; i++) {
        const kwi_expression *expression = &tunables->conditions.items[i].expression;
        json_t *names = json_array();
        for (size_t at = 0; at < tunables->pragmas->tunable_count; at++)
            if (kwi_expression_uses(expression, at))
                append(state, names, json_string(tunables->names[at]));
        append(state, conditions,
               json_pack("{s:o, s:o}", "Parameters", names, "Expression",
                         python_of(state, expression, 1)));
    }
    return json_pack("{s:o, s:o}", "TuningParameters", parameters, "Conditions", conditions);
}

/* T1 has one unit for all axes, so all become groups. */
static void describe_geometry(capture *state, const kwi_native_call *call, json_t *kernel)
{
    const kw_native *native = state->native;
    const kwi_formula *formulas = native->formulas;
    json_t *local = json_object(), *global = json_object();
    for (size_t axis = 0; axis < 3; axis++) {
        const char name[] = {"XYZ"[axis], '\0'};
        json_auto_t *items =
            python_of(state, &formulas[KWI_ITEM_COUNT + axis].expression, native->size[axis]);
        json_t *group =
            python_of(state, &formulas[KWI_GROUP_SIZE + axis].expression, call->geometry[3 + axis]);
        state->is_incomplete |= !items;
        put(state, global, name,
            formulas[KWI_GROUP_COUNT + axis].text
                ? python_of(state, &formulas[KWI_GROUP_COUNT + axis].expression, 0)
                : json_sprintf("-(-%s // %s)", json_string_value(items), json_string_value(group)));
        put(state, local, name, group);
    }
    put_all(state, kernel,
            json_pack("{s:s, s:o, s:o}", "GlobalSizeType", "CUDA", "GlobalSize", global,
                      "LocalSize", local));
    if (formulas[KWI_LOCAL_BYTES].text)
        put(state, kernel, "SharedMemory",
            python_of(state, &formulas[KWI_LOCAL_BYTES].expression, 0));
}

/* Leaves the path of FOLDER/KERNEL.NAME.KIND in the state. */
static kw_status write_part(capture *state, const char *name, const char *kind, const void *bytes,
                            size_t size)
{
    kwi_text_truncate(&state->path, 0);
    kwi_text_printf(&state->path, "%s/%s.%s.%s", state->folder, state->native->source.plain, name,
                    kind);
    KWI_TRY(kwi_text_status(&state->path));
    return kwi_file_write(state->path.data, bytes, size);
}

static kw_status save_bytes(capture *state, const char *name, const char *kind, const void *bytes,
                            size_t size, json_t *entry)
{
    KWI_TRY(write_part(state, name, kind, bytes, size));
    put_all(state, entry,
            json_pack("{s:s, s:s}", "FillType", "BinaryRaw", "DataSource",
                      kwi_path_name(state->path.data)));
    return KW_OK;
}

static kw_status save_level(capture *state, const char *name, const char *kind, kw_field *field,
                            int level, json_t *entry)
{
    KWI_FREED void *bytes = malloc(field->bytes + 1);
    KWI_TRY(bytes ? kwi_level_to_device(field, &field->levels[level], KWI_KEEP_VALUES)
                  : kwi_out_of_memory());
    KWI_TRY(kwi_buffer_move(field->object.context, KWI_DOWNLOAD, &field->levels[level].buffer,
                            bytes, field->bytes));
    return save_bytes(state, name, kind, bytes, field->bytes, entry);
}

static json_t *add_entry(json_t *list, const char *name, const char *memory, const char *type)
{
    json_t *entry = json_pack("{s:s, s:s, s:s}", "Name", name, "MemoryType", memory, "Type", type);
    return json_array_append_new(list, entry) ? NULL : entry;
}

static json_t *add_array(capture *state, json_t *list, const char *name, const char *memory,
                         const kw_field *field)
{
    json_t *entry = add_entry(list, name, memory, kwi_t1_type_name(field->info.type));
    put(state, entry, "Size",
        json_integer((json_int_t)(field->bytes / kw_type_size(field->info.type))));
    return entry;
}

static kw_status add_scalar(capture *state, size_t index, json_t *arguments)
{
    const kwi_parameter_info *parameter = kwi_native_parameter(state->native, index);
    const kwi_binding *argument = &state->native->bindings[index];
    if (argument->bytes.size) {
        json_t *entry = add_entry(arguments, parameter->name, "Scalar", "custom");
        put(state, entry, "TypeSize", json_integer((json_int_t)argument->bytes.size));
        return save_bytes(state, parameter->name, "bin", argument->bytes.data, argument->bytes.size,
                          entry);
    }
    const kw_type type = parameter->is_real ? state->native->precision : parameter->type;
    put(state, add_entry(arguments, parameter->name, "Scalar", kwi_t1_type_name(type)), "FillValue",
        kwi_json_value(kwi_value_label(argument->number).text));
    return KW_OK;
}

/* The first argument that is bound to the same buffer as this one. */
static size_t first_alias(const kw_native *native, size_t index)
{
    const kwi_binding *arguments = native->bindings;
    size_t first = 0;
    while (arguments[first].field != arguments[index].field ||
           arguments[first].level != arguments[index].level)
        first++;
    return first;
}

static kw_status add_pointer(capture *state, size_t index, json_t *arguments, json_t *references)
{
    const kwi_parameter_info *parameter = kwi_native_parameter(state->native, index);
    const kwi_binding *argument = &state->native->bindings[index];
    const size_t first = first_alias(state->native, index);
    json_t *entry = add_array(state, arguments, parameter->name, "Vector", argument->field);
    put(state, entry, "AccessType",
        json_string(!parameter->is_written ? "ReadOnly"
                    : parameter->is_read   ? "ReadWrite"
                                           : "WriteOnly"));
    if (parameter->is_scratch)
        put(state, entry, "Output", json_integer(0));
    if (first == index)
        KWI_TRY(save_level(state, parameter->name, "bin", argument->field, argument->level, entry));
    else
        put(state, entry, "SameAs", json_string(kwi_native_parameter(state->native, first)->name));
    if (!state->native->arguments[index].expected)
        return KW_OK;
    entry = json_pack("{s:s+, s:s, s:b}", "Name", parameter->name, "_expected", "TargetName",
                      parameter->name, "ByNorm", true);
    return json_array_append_new(references, entry)
               ? kwi_out_of_memory()
               : save_level(state, parameter->name, "expected",
                            state->native->arguments[index].expected, 0, entry);
}

static kw_status add_arguments(capture *state, json_t *arguments, json_t *references)
{
    const kw_native *native = state->native;
    for (size_t i = 0; i < kwi_native_count(native); i++) {
        const kwi_parameter_info *parameter = kwi_native_parameter(native, i);
        if (parameter->passing == KWI_AS_LOCAL)
            put(state, add_entry(arguments, parameter->name, "Local", "uint8"), "Size",
                python_of(state, &native->arguments[i].local.expression, 1));
        else
            KWI_TRY(parameter->passing == KWI_BY_VALUE
                        ? add_scalar(state, i, arguments)
                        : add_pointer(state, i, arguments, references));
    }
    for (size_t i = 0; i < native->symbol_count; i++) {
        const kwi_symbol_binding *symbol = &native->symbols[i];
        KWI_TRY(save_level(state, symbol->name, "symbol", symbol->array, 0,
                           add_array(state, arguments, symbol->name, "Symbol", symbol->array)));
    }
    return KW_OK;
}

/* With its includes inlined, it has the tokens of the original, and so its wisdom. */
static kw_status save_text(capture *state, json_t *kernel)
{
    const kw_native *native = state->native;
    const kwi_backend *backend = kwi_native_device(native)->backend;
    KWI_TEXT(text);
    for (const kwi_token *token = native->source.unit.tokens; token->kind != KWI_TOKEN_END;
         token++) {
        if (token->kind != KWI_TOKEN_INSERTED)
            kwi_token_emit(token, &text);
        kwi_text_add(&text, token->kind == KWI_TOKEN_INSERTED && text.size ? "\n" : "");
    }
    kwi_text_add(&text, "\n");
    KWI_TRY(kwi_text_status(&text));
    KWI_TRY(write_part(state, "captured",
                       native->source.language == KW_LANGUAGE_PORTABLE ? "kw" : backend->extension,
                       text.data, text.size));
    put_all(state, kernel,
            json_pack("{s:s, s:s, s:s, s:[o]}", "Language", backend->language_name, "KernelName",
                      native->source.name, "KernelFile", kwi_path_name(state->path.data),
                      "CompilerOptions", kwi_json_text(native->options)));
    return KW_OK;
}

static json_t *describe_extension(const capture *state)
{
    const kw_native *native = state->native;
    return json_pack("{s:i, s:[III], s:b, s:s, s:b, s:o, s:f}", "Version", KWI_T1_EXTENSION_VERSION,
                     "Size", (json_int_t)native->size[0], (json_int_t)native->size[1],
                     (json_int_t)native->size[2], "Portable",
                     native->source.language == KW_LANGUAGE_PORTABLE, "Precision",
                     kw_type_name(native->precision), "Bounded", native->is_bounded, "MinGroups",
                     python_of(state, &native->formulas[KWI_MIN_GROUPS].expression, 0), "Tolerance",
                     fmax(native->tolerance, 0));
}

kw_status kw_native_capture(kw_native *native, const char *folder)
{
    KWI_REQUIRE(native);
    KWI_REQUIRE(folder);
    kwi_point point;
    kwi_native_call call = {0};
    KWI_TRY(kwi_native_plan(native));
    KWI_TRY(kwi_native_check_arguments(native));
    KWI_TRY(kwi_native_default(native, &point));
    KWI_TRY(kwi_native_shape(native, &point, &call));
    KWI_TRY(kwi_native_gather(native));
    KWI_TRY(kwi_folder_create(folder, false));
    KWI_SCOPED(free_capture) capture state = {native, folder};
    json_auto_t *kernel = json_object(), *arguments = json_array(), *references = json_array();
    KWI_TRY(spell_variables(&state));
    KWI_TRY(save_text(&state, kernel));
    describe_geometry(&state, &call, kernel);
    KWI_TRY(add_arguments(&state, arguments, references));
    put(&state, kernel, "Arguments", json_incref(arguments));
    put(&state, kernel, "ReferenceArguments", json_incref(references));
    json_auto_t *problem =
        json_pack("{s:o, s:O, s:o}", "ConfigurationSpace", describe_space(&state),
                  "KernelSpecification", kernel, "Kernwise", describe_extension(&state));
    KWI_TEXT(path);
    kwi_text_printf(&path, "%s/%s.json", folder, native->source.plain);
    KWI_TRY(state.is_incomplete ? kwi_out_of_memory() : kwi_text_status(&path));
    return kwi_json_write(path.data, problem, JSON_INDENT(2));
}
