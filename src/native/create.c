/* Making a native kernel, and setting its precision, its geometry and its size. */
#include <stdlib.h>
#include <string.h>

#include "native/native.h"

static void finish(void *object)
{
    kw_native *native = object;
    for (size_t i = 0; native->arguments && i < kwi_native_count(native); i++) {
        kwi_native_argument *argument = &native->arguments[i];
        kwi_object_release(argument->expected);
        kwi_formula_free(&argument->local);
    }
    for (size_t i = 0; i < native->symbol_count; i++) {
        free(native->symbols[i].name);
        kwi_object_release(native->symbols[i].array);
    }
    for (size_t i = 0; i < KWI_FORMULA_COUNT; i++)
        kwi_formula_free(&native->formulas[i]);
    kwi_bindings_free(native->object.context, native->bindings, kwi_native_count(native));
    free(native->arguments);
    free(native->symbols);
    free(native->options);
    free(native->choices);
    kwi_native_call_free(&native->call);
    kwi_map_free(&native->decisions);
    kwi_tunables_free(&native->tunables);
    kwi_text_free(&native->all_options);
    kwi_text_free(&native->listing);
    kwi_pragmas_free(&native->pragmas);
    kwi_native_source_free(&native->source);
}

static kw_status check_language(const kw_native *native)
{
    const kw_language language = native->source.language;
    const kwi_backend *own = kwi_native_backend(native), *const *needed = kwi_backends;
    if (language == KW_LANGUAGE_PORTABLE || language == own->language)
        return KW_OK;
    while ((*needed)->language != language)
        needed++;
    return kwi_fail(KW_ERROR_UNSUPPORTED, "%s is %s, so '%s' cannot run on %s: set device=%s%s",
                    native->source.unit.files[0].path, (*needed)->language_name,
                    native->source.name, kwi_native_device(native)->record.info.id, (*needed)->name,
                    own->language == KW_LANGUAGE_C ? ", or give it a body for host" : "");
}

static kw_status set_up(kw_native *native, const kw_source *source, const char *name,
                        const kw_native_params *params)
{
    KWI_CHECK_RESERVED(params, "kw_native_params");
    if ((unsigned)params->language > KW_LANGUAGE_C)
        return kwi_fail(KW_ERROR_INPUT, "%d is no kw_language", (int)params->language);
    const bool takes_body =
        params->host_source && kwi_native_backend(native)->language == KW_LANGUAGE_C;
    KWI_TRY(kwi_native_source_read(
        &native->source, takes_body ? params->host_source : source, name,
        takes_body ? &(kw_native_params){KW_LANGUAGE_C, params->arguments} : params));
    KWI_TRY(check_language(native));
    KWI_TRY(kwi_pragmas_read(&native->pragmas, &native->source.unit));
    native->wanted_precision = KWI_UNSET;
    native->is_trusted = params->is_trusted;
    native->tolerance = params->tolerance;
    native->size[0] = native->size[1] = native->size[2] = 1;
    if (!(native->bindings = calloc(kwi_native_count(native) + 1, sizeof *native->bindings)) ||
        !(native->arguments = calloc(kwi_native_count(native) + 1, sizeof *native->arguments)))
        return kwi_out_of_memory();
    return kwi_string_set(&native->options, params->options && !takes_body ? params->options : "");
}

kw_status kw_native_create(kw_context *context, const kw_source *source, const char *name,
                           const kw_native_params *params, kw_native **native)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(source);
    KWI_REQUIRE(name);
    KWI_REQUIRE(native);
    if (!(*native = kwi_object_create(context, sizeof **native, finish)))
        return kwi_out_of_memory();
    const kw_status status =
        set_up(*native, source, name, params ? params : &(kw_native_params){0});
    if (status) {
        kw_native_destroy(*native);
        *native = NULL;
    }
    return status;
}

void kw_native_destroy(kw_native *native)
{
    kwi_object_destroy(native);
}

kw_status kw_native_set_precision(kw_native *native, kw_type precision)
{
    KWI_REQUIRE(native);
    if (precision != KW_F32 && precision != KW_F64)
        return kwi_fail(KW_ERROR_INPUT, "'%s' computes in f32 or f64, not %s", native->source.name,
                        kw_type_name(precision));
    if (native->wanted_precision != (int)precision)
        native->generation = 0;
    native->wanted_precision = (int)precision;
    return KW_OK;
}

static kw_status set_formula(kw_native *native, size_t index, const char *text)
{
    kwi_formula *formula = &native->formulas[index];
    if (text ? formula->text && strcmp(text, formula->text) == 0 : !formula->text)
        return KW_OK;
    native->generation = 0;
    kwi_formula_free(formula);
    return text ? kwi_string_set(&formula->text, text) : KW_OK;
}

kw_status kw_native_set_geometry(kw_native *native, const kw_native_geometry *geometry)
{
    KWI_REQUIRE(native);
    KWI_REQUIRE(geometry);
    KWI_CHECK_RESERVED(geometry, "kw_native_geometry");
    for (size_t axis = 0; axis < 3; axis++)
        if (geometry->groups[axis] && geometry->items[axis])
            return kwi_fail(
                KW_ERROR_INPUT,
                "the geometry of '%s' has both groups and items along one axis: give one",
                native->source.name);
    for (size_t axis = 0; axis < 3; axis++) {
        KWI_TRY(set_formula(native, KWI_GROUP_SIZE + axis, geometry->group[axis]));
        KWI_TRY(set_formula(native, KWI_GROUP_COUNT + axis, geometry->groups[axis]));
        KWI_TRY(set_formula(native, KWI_ITEM_COUNT + axis, geometry->items[axis]));
    }
    if (native->is_bounded != geometry->is_bounded)
        native->generation = 0;
    native->is_bounded = geometry->is_bounded;
    KWI_TRY(set_formula(native, KWI_LOCAL_BYTES, geometry->local_bytes));
    return set_formula(native, KWI_MIN_GROUPS, geometry->min_groups);
}

kw_status kw_native_set_size(kw_native *native, int64_t x, int64_t y, int64_t z)
{
    KWI_REQUIRE(native);
    const int64_t size[] = {x, y, z};
    if (x < 0 || y < 0 || z < 0 || (x | y | z) >> 62)
        return kwi_fail(KW_ERROR_INPUT, "the size of '%s' must lie from 0 to 2^62",
                        native->source.name);
    if (native->table_edits.groups)
        native->generation = 0;
    native->has_size = true;
    for (int axis = 0; axis < 3; axis++) {
        native->is_shaped &= size[axis] == native->size[axis];
        native->is_decided &=
            !native->tunables.space.count ||
            kwi_power_of_two_above(size[axis]) == kwi_power_of_two_above(native->size[axis]);
        native->size[axis] = size[axis];
    }
    return KW_OK;
}

void kw_native_set_tuning(kw_native *native, bool tuning)
{
    if (native && native->is_tuned != tuning) {
        native->is_tuned = tuning;
        native->generation = 0;
    }
}
