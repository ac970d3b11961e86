/* Describes a native kernel's buffers to the sandbox, and launches candidates on their copies. */
#include "native/copies.h"

#include <stdlib.h>

static kw_status add_argument(kwi_native_copies *copies, size_t index)
{
    const kwi_parameter_info *parameter = kwi_native_parameter(copies->native, index);
    const kwi_native_argument *argument = &copies->native->arguments[index];
    kw_field *expected = argument->expected;
    if (expected) {
        KWI_TRY(kwi_field_check_level(expected, 0));
        KWI_TRY(kwi_level_to_device(expected, expected->levels, KWI_KEEP_VALUES));
    }
    const kwi_original original = {
        .name = parameter->name,
        .type = copies->native->bindings[index].field->info.type,
        .buffer = &kwi_native_level(copies->native, index)->buffer,
        .size = copies->native->bindings[index].field->bytes,
        .is_read = parameter->is_read,
        .is_written = parameter->is_written,
        .is_scratch = parameter->is_scratch,
        .answer = expected ? &expected->levels->buffer : NULL,
        .validation = argument->validation,
    };
    return kwi_sandbox_add(&copies->sandbox, &original, &copies->buffers[index]);
}

kw_status kwi_native_copies_make(kwi_native_copies *copies, kw_native *native)
{
    *copies =
        (kwi_native_copies){native, {{native->object.context}, .tolerance = native->tolerance}};
    if (!(copies->buffers = calloc(kwi_native_count(native) + 1, sizeof *copies->buffers)))
        return kwi_out_of_memory();
    KWI_TRY(kwi_native_gather(native));
    for (size_t i = 0; i < kwi_native_count(native); i++)
        if (native->bindings[i].field)
            KWI_TRY(add_argument(copies, i));
    return kwi_sandbox_open(&copies->sandbox);
}

void kwi_native_copies_free(kwi_native_copies *copies)
{
    kwi_sandbox_free(&copies->sandbox);
    kwi_native_call_free(&copies->call);
    free(copies->buffers);
    *copies = (kwi_native_copies){0};
}

static kw_status make_call(kwi_native_copies *copies, const kwi_point *point, kwi_program *program)
{
    KWI_TRY(kwi_native_call_make(copies->native, point, program, copies->buffers, &copies->call));
    if (kwi_native_call_is_empty(&copies->call))
        return kwi_fail(KW_ERROR_UNSUPPORTED, "its launch has no groups");
    return kwi_native_copy_symbols(copies->native, program);
}

static kw_status enqueue(void *user)
{
    const kwi_native_copies *copies = user;
    kwi_device *device = kwi_native_device(copies->native);
    return device->backend->launch(device, &copies->call.launch);
}

kw_status kwi_native_copies_check(kwi_native_copies *copies, const kwi_point *point,
                                  kwi_program *program)
{
    KWI_TRY(make_call(copies, point, program));
    return kwi_sandbox_check(&copies->sandbox, enqueue, copies);
}

kw_status kwi_native_copies_time(kwi_native_copies *copies, const kwi_point *point,
                                 kwi_program *program, double *seconds)
{
    KWI_TRY(make_call(copies, point, program));
    return kwi_sandbox_time(&copies->sandbox, enqueue, copies, seconds);
}
