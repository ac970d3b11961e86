/* Planning the launch of a native kernel, and describing it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "context/listing.h"
#include "context/programs.h"
#include "halo/arguments.h"
#include "native/native.h"

static kw_status pass(kw_native *native, size_t index, kwi_buffer *buffer, void **value,
                      size_t *size)
{
    const kwi_parameter_info *parameter = kwi_native_parameter(native, index);
    kwi_binding *binding = &native->bindings[index];
    if (parameter->passing == KWI_BY_POINTER) {
        *value = buffer ? &buffer->handle : &kwi_native_level(native, index)->buffer.handle;
        *size = sizeof(void *);
    } else if (parameter->passing == KWI_AS_LOCAL) {
        int64_t bytes = 0;
        KWI_TRY(kwi_formula_evaluate(native, &native->arguments[index].local, &bytes));
        *value = NULL;
        *size = (size_t)KWI_MAX(bytes, 1);
    } else {
        const kw_type type = parameter->is_real ? native->precision : parameter->type;
        *value = kwi_binding_scalar(binding, type);
        *size = binding->bytes.size ? binding->bytes.size : kw_type_size(type);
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

static kw_status plan(kw_native *native)
{
    KWI_TRY(kwi_native_plan(native));
    if (native->is_decided && native->is_shaped)
        return KW_OK;
    KWI_TRY(kwi_native_check_arguments(native));
    if (!native->is_decided)
        KWI_TRY(kwi_native_decide(native));
    KWI_TRY(kwi_native_call_make(native, &native->decision.point, native->decision.program, NULL,
                                 &native->call));
    KWI_TRY(kwi_bindings_prepare(native->bindings, kwi_native_count(native)));
    native->is_shaped = true;
    return KW_OK;
}

kw_status kw_native_prepare(kw_native *native)
{
    KWI_REQUIRE(native);
    kw_context_pause_recording(native->object.context, true);
    const kw_status status = plan(native);
    kw_context_pause_recording(native->object.context, false);
    return status;
}

kw_status kwi_native_gather(kw_native *native)
{
    KWI_TRY(kwi_bindings_prepare(native->bindings, kwi_native_count(native)));
    return kwi_bindings_gather(native->bindings, kwi_native_count(native), false);
}

kw_status kwi_native_send_symbols(const kwi_symbol_binding *symbols, size_t count,
                                  kwi_program *program)
{
    for (size_t i = 0; i < count; i++) {
        kw_field *array = symbols[i].array;
        kwi_device *device = &array->object.context->device;
        kwi_buffer variable;
        KWI_TRY(kwi_field_check_level(array, 0));
        KWI_TRY(kwi_level_to_device(array, array->levels, KWI_KEEP_VALUES));
        KWI_TRY(device->backend->find_symbol(device, program, symbols[i].name, &variable));
        if (array->bytes > variable.size)
            return kwi_fail(KW_ERROR_INPUT, "the symbol '%s' holds %zu bytes, but %s has %zu",
                            symbols[i].name, variable.size, array->label, array->bytes);
        KWI_TRY(
            device->backend->copy(device, &variable, 0, &array->levels->buffer, 0, array->bytes));
    }
    return KW_OK;
}

kw_status kwi_native_copy_symbols(kw_native *native, kwi_program *program)
{
    return kwi_native_send_symbols(native->symbols, native->symbol_count, program);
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
