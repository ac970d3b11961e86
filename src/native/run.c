/* Preparing a native kernel, launching it, and describing the launch. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "context/listing.h"
#include "context/programs.h"
#include "halo/ghosts.h"
#include "native/native.h"

static kw_status pass(kw_native *native, size_t index, kwi_buffer *buffer, void **value,
                      size_t *size)
{
    const kwi_parameter_info *parameter = kwi_native_parameter(native, index);
    kwi_native_argument *argument = &native->arguments[index];
    if (parameter->passing == KWI_BY_POINTER) {
        *value = buffer ? &buffer->handle : &kwi_native_level(native, index)->buffer.handle;
        *size = sizeof(void *);
    } else if (parameter->passing == KWI_AS_LOCAL) {
        int64_t bytes = 0;
        KWI_TRY(kwi_formula_evaluate(native, &argument->local, &bytes));
        *value = NULL;
        *size = (size_t)KWI_MAX(bytes, 1);
    } else if (argument->bytes.size) {
        *value = argument->bytes.data;
        *size = argument->bytes.size;
    } else {
        const kw_type type = parameter->is_real ? native->precision : parameter->type;
        if (type == KW_F32)
            argument->value.f32 = (float)argument->number.real;
        else if (type == KW_F64)
            argument->value.f64 = argument->number.real;
        *value = &argument->value;
        *size = kw_type_size(type);
    }
    return KW_OK;
}

static kw_status find_entry(kw_native *native, kwi_program *program, kwi_native_call *call)
{
    char name[sizeof call->launch.entry->name];
    kwi_format(name, sizeof name, "%s%s",
               kwi_native_backend(native)->has_serial_groups ? "kw_entry_" : "",
               native->source.plain);
    call->program = NULL;
    KWI_TRY(kwi_program_entry(kwi_native_device(native), program, name, &call->launch.entry));
    call->program = program;
    return KW_OK;
}

/* Some drivers abort where they should refuse. */
static kw_status check_resources(kw_native *native, const kwi_launch *launch)
{
    kwi_device *device = kwi_native_device(native);
    const int64_t items = (int64_t)launch->group[0] * launch->group[1] * launch->group[2];
    if (device->backend->allow_local) {
        if (items > launch->entry->max_group)
            return kwi_fail(
                KW_ERROR_UNSUPPORTED, "%s runs '%s' in groups of at most %" PRId64 ", not %" PRId64,
                device->record.info.id, native->source.name, launch->entry->max_group, items);
        return device->backend->allow_local(device, launch->entry, launch->local_bytes);
    }
    uint64_t bytes = (uint64_t)KWI_MAX(launch->entry->local_bytes, 0);
    for (size_t i = 0; i < launch->count; i++)
        bytes += launch->arguments[i] ? 0 : launch->sizes[i];
    const kw_property *most =
        bytes ? kw_device_property(&device->record.info, "DEVICE_LOCAL_MEM_SIZE") : NULL;
    if (most && bytes > most->numbers[0])
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "'%s' needs %" PRIu64 " bytes of local memory, but %s has %" PRIu64,
                        native->source.name, bytes, device->record.info.id, most->numbers[0]);
    return KW_OK;
}

kw_status kwi_native_call_make(kw_native *native, const kwi_point *point, kwi_program *program,
                               kwi_buffer *const *buffers, kwi_native_call *call)
{
    const size_t count = kwi_native_count(native);
    call->arguments =
        call->arguments ? call->arguments : calloc(count + 1, sizeof *call->arguments);
    call->sizes = call->sizes ? call->sizes : calloc(count + 1, sizeof *call->sizes);
    if (!call->arguments || !call->sizes)
        return kwi_out_of_memory();
    /* Only the kernel's own programs are sure to outlive a call. */
    if (buffers || call->program != program)
        KWI_TRY(find_entry(native, program, call));
    KWI_TRY(kwi_native_shape(native, point, call));
    call->arguments[0] = call->geometry;
    call->sizes[0] = sizeof call->geometry;
    for (size_t i = 0; i < count; i++)
        KWI_TRY(pass(native, i, buffers ? buffers[i] : NULL, &call->arguments[i + 1],
                     &call->sizes[i + 1]));
    const size_t first = !kwi_native_backend(native)->has_serial_groups;
    call->launch.arguments = call->arguments + first;
    call->launch.sizes = call->sizes + first;
    call->launch.count = count + 1 - first;
    return check_resources(native, &call->launch);
}

void kwi_native_call_free(kwi_native_call *call)
{
    free(call->arguments);
    free(call->sizes);
    *call = (kwi_native_call){0};
}

bool kwi_native_call_is_empty(const kwi_native_call *call)
{
    return !call->geometry[0] || !call->geometry[1] || !call->geometry[2];
}

kw_status kw_native_prepare(kw_native *native)
{
    KWI_REQUIRE(native);
    KWI_TRY(kwi_native_plan(native));
    if (native->is_decided && native->is_shaped)
        return KW_OK;
    KWI_TRY(kwi_native_check_arguments(native));
    if (!native->is_decided)
        KWI_TRY(kwi_native_decide(native));
    KWI_TRY(kwi_native_call_make(native, &native->decision.point, native->decision.program, NULL,
                                 &native->call));
    native->is_shaped = true;
    return KW_OK;
}

kw_status kwi_native_gather(kw_native *native)
{
    for (size_t i = 0; i < kwi_native_count(native); i++) {
        const kwi_parameter_info *parameter = kwi_native_parameter(native, i);
        kw_field *field = native->arguments[i].field;
        if (!field)
            continue;
        KWI_TRY(kwi_level_to_device(field, kwi_native_level(native, i), KWI_KEEP_VALUES));
        if (field->info.grid && parameter->is_read && !parameter->is_own) {
            KWI_TRY(kwi_ghosts_prepare(field));
            KWI_TRY(kwi_ghosts_refresh(field, kwi_native_level(native, i)));
        }
    }
    for (size_t i = 0; i < native->symbol_count; i++) {
        kw_field *array = native->symbols[i].array;
        KWI_TRY(kwi_field_check_level(array, 0));
        KWI_TRY(kwi_level_to_device(array, array->levels, KWI_KEEP_VALUES));
    }
    return KW_OK;
}

kw_status kwi_native_copy_symbols(kw_native *native, kwi_program *program)
{
    kwi_device *device = kwi_native_device(native);
    for (size_t i = 0; i < native->symbol_count; i++) {
        const kwi_symbol_binding *symbol = &native->symbols[i];
        kwi_buffer variable;
        KWI_TRY(device->backend->find_symbol(device, program, symbol->name, &variable));
        if (symbol->array->bytes > variable.size)
            return kwi_fail(KW_ERROR_INPUT, "the symbol '%s' holds %zu bytes, but %s has %zu",
                            symbol->name, variable.size, symbol->array->label,
                            symbol->array->bytes);
        KWI_TRY(device->backend->copy(device, &variable, 0, &symbol->array->levels->buffer, 0,
                                      symbol->array->bytes));
    }
    return KW_OK;
}

kw_status kw_native_run(kw_native *native)
{
    KWI_TRY(kw_native_prepare(native));
    if (kwi_native_call_is_empty(&native->call))
        return KW_OK;
    kw_context *context = native->object.context;
    KWI_TRY(kwi_native_gather(native));
    KWI_TRY(kwi_native_copy_symbols(native, native->decision.program));
    const kwi_work work = {native->source.name, (double)native->size[0] * (double)native->size[1] *
                                                    (double)native->size[2]};
    context->counters.launches++;
    KWI_TRY(kwi_profile_launch(context, &work, &native->call.launch, 1));
    for (size_t i = 0; i < kwi_native_count(native); i++)
        if (native->arguments[i].field && kwi_native_parameter(native, i)->is_written)
            kwi_level_changed(native->arguments[i].field, kwi_native_level(native, i), true);
    return KW_OK;
}

kw_status kw_native_describe(kw_native *native, const kw_native_info **info)
{
    KWI_REQUIRE(info);
    KWI_TRY(kw_native_prepare(native));
    const kwi_pragmas *pragmas = &native->pragmas;
    const kwi_entry *entry = native->call.launch.entry;
    free(native->choices);
    if (!(native->choices = calloc(pragmas->tunable_count + 1, sizeof *native->choices)))
        return kwi_out_of_memory();
    native->info = (kw_native_info){.name = native->source.name,
                                    .choices = native->choices,
                                    .chosen_by = native->decision.chosen_by,
                                    .registers = entry->registers,
                                    .local_bytes = entry->local_bytes,
                                    .private_bytes = entry->private_bytes};
    for (size_t i = 0; i < pragmas->tunable_count; i++)
        if (!pragmas->tunables[i].is_macro)
            native->choices[native->info.choice_count++] =
                (kw_choice){pragmas->tunables[i].name,
                            kwi_tunables_text(&native->tunables, &native->decision.point, i)};
    memcpy(native->info.groups, native->call.geometry, sizeof native->info.groups);
    memcpy(native->info.group, native->call.geometry + 3, sizeof native->info.group);
    *info = &native->info;
    return KW_OK;
}

kw_status kw_native_evaluate(kw_native *native, const char *expression, int64_t *value)
{
    KWI_REQUIRE(expression);
    KWI_REQUIRE(value);
    KWI_TRY(kw_native_prepare(native));
    KWI_SCOPED(kwi_formula_free) kwi_formula formula = {0};
    KWI_TRY(kwi_string_set(&formula.text, expression));
    KWI_TRY(kwi_formula_parse(native, &formula));
    kwi_native_assign(native, &native->decision.point);
    return kwi_formula_evaluate(native, &formula, value);
}

kw_status kw_native_show(kw_native *native, kw_listing listing, const char **text)
{
    KWI_REQUIRE(text);
    KWI_TRY(kw_native_prepare(native));
    const kwi_build_options options = kwi_native_options(native);
    kwi_text_free(&native->listing);
    KWI_TRY(kwi_native_emit(native, &native->decision.point, &native->listing));
    if (listing != KW_LISTING_SOURCE)
        KWI_TRY(kwi_listing_disassemble(kwi_native_device(native), &options,
                                        native->decision.program, &native->listing));
    *text = kwi_text_string(&native->listing);
    return KW_OK;
}
