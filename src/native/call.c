/* Readies the launch of one built configuration of a native kernel: its arguments, its shape and
 * its symbols. Both the kernel's own launches and the tuner's candidates are made here. */
#include <inttypes.h>
#include <stdlib.h>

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
