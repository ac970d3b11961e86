#include "launch/binding.h"

#include <stdlib.h>
#include <string.h>

#include "context/memory.h"

bool kwi_binding_set_field(kwi_binding *binding, kw_field *field, int level)
{
    const bool is_change = binding->field != field || binding->level != level || binding->has_value;
    kwi_object_retain(field);
    kwi_object_release(binding->field);
    binding->field = field;
    binding->level = level;
    binding->has_value = false;
    return is_change;
}

static void note_value(kwi_binding *binding, const kw_context *context)
{
    kwi_binding_set_field(binding, NULL, 0);
    binding->has_value = true;
    binding->set_in = kw_context_recording(context);
}

kw_status kwi_binding_set_number(kwi_binding *binding, const kw_context *context, kw_type type,
                                 kwi_value number)
{
    const double real = kwi_value_real(number);
    const bool is_floating = kwi_type_is_floating(type);
    const void *given = number.is_real ? (const void *)&number.real : &number.integer;
    kwi_scalar converted = {.bits = 0};
    if (kw_type_convert(number.is_real ? KW_F64 : KW_I64, given, is_floating ? KW_F64 : type,
                        &converted, 1))
        return kwi_fail(KW_ERROR_INPUT, "is an integer, and %s", kw_last_error());
    binding->value = converted;
    binding->single = (kwi_scalar){.bits = 0};
    binding->single.f32 = (float)real;
    binding->number = is_floating || real >= 0x1p63 ? (kwi_value){.is_real = true, .real = real}
                      : number.is_real              ? (kwi_value){.integer = (int64_t)real}
                                                    : number;
    kwi_text_truncate(&binding->bytes, 0);
    note_value(binding, context);
    return KW_OK;
}

static kw_status take_bytes(kwi_binding *binding, const void *bytes, size_t size)
{
    kwi_text_truncate(&binding->bytes, 0);
    binding->bytes.failed = false;
    if (size)
        kwi_text_append(&binding->bytes, bytes, size);
    binding->has_value &= !binding->bytes.failed;
    return kwi_text_status(&binding->bytes);
}

kw_status kwi_binding_set_bytes(kwi_binding *binding, const kw_context *context, const void *bytes,
                                size_t size)
{
    binding->number = (kwi_value){0};
    note_value(binding, context);
    return take_bytes(binding, bytes, size);
}

void *kwi_binding_scalar(kwi_binding *binding, kw_type type)
{
    return binding->bytes.size ? (void *)binding->bytes.data
           : type == KW_F32    ? &binding->single
                               : &binding->value;
}

kw_status kwi_binding_check_context(const kw_context *context, const kw_field *field)
{
    if (field && field->object.context != context)
        return kwi_fail(KW_ERROR_INPUT, "cannot take %s, which belongs to another context",
                        field->label);
    return KW_OK;
}

kw_status kwi_binding_follow(kwi_binding *binding, const kwi_binding *original, bool *is_new)
{
    const size_t size = original->bytes.size;
    *is_new = binding->follows && original->has_value &&
              (!binding->has_value || binding->value.bits != original->value.bits ||
               binding->bytes.size != size ||
               (size && memcmp(binding->bytes.data, original->bytes.data, size) != 0));
    if (!*is_new)
        return KW_OK;
    binding->has_value = true;
    binding->counts_steps = false;
    binding->number = original->number;
    binding->value = original->value;
    binding->single = original->single;
    return take_bytes(binding, original->bytes.data, size);
}

kw_status kwi_bindings_copy(const kwi_binding *bindings, size_t count, kwi_binding **copies)
{
    if (!(*copies = calloc(count + 1, sizeof **copies)))
        return kwi_out_of_memory();
    for (size_t i = 0; i < count; i++) {
        kwi_binding *copy = &(*copies)[i];
        *copy = bindings[i];
        copy->bytes = (kwi_text){0};
        copy->snapshot = (kwi_buffer){0};
        copy->was_destroyed = copy->field && copy->field->is_destroyed;
        kwi_object_retain(copy->field);
        KWI_TRY(take_bytes(copy, bindings[i].bytes.data, bindings[i].bytes.size));
    }
    return KW_OK;
}

void kwi_bindings_free(kw_context *context, kwi_binding *bindings, size_t count)
{
    for (size_t i = 0; bindings && i < count; i++) {
        kwi_buffer_free(context, &bindings[i].snapshot);
        kwi_text_free(&bindings[i].bytes);
        kwi_object_release(bindings[i].field);
    }
    free(bindings);
}
