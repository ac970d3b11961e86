#include "cell/poison.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "cell/kernel.h"

uint64_t kwi_bits_at(const char *values, size_t size, size_t index)
{
    uint64_t bits = 0;
    memcpy(&bits, values + index * size, size);
    return bits;
}

void kwi_set_bits(char *values, size_t size, size_t index, uint64_t bits)
{
    memcpy(values + index * size, &bits, size);
}

/* A NaN in the floating types. Narrow integers have no value to spare. */
static uint64_t undefined_mark(kw_type type)
{
    const size_t size = kw_type_size(type);
    return size == 8 ? 0x7FFDEADDEADDEAD5U : size == 4 ? 0x7FDEAD55U : type == KW_F16 ? 0x7EAD : 0;
}

bool kwi_is_poison(kw_type type, uint64_t bits)
{
    /* An odd mirror flips the sign. */
    const uint64_t sign = (uint64_t)kwi_type_is_floating(type) << (8 * kw_type_size(type) - 1);
    return undefined_mark(type) && (bits & ~sign) == undefined_mark(type);
}

uint64_t kwi_ordinary_bits(kw_type type)
{
    const double value = kwi_type_is_floating(type) ? 0.73125 : 1;
    kwi_scalar scalar = {.bits = 0};
    kw_type_convert(KW_F64, &value, type, &scalar, 1);
    return scalar.bits;
}

uint64_t kwi_unwritten_mark(size_t size, int run)
{
    return (run ? 0xFFFBADBADBADBAD7U : 0xFFE5A5A5A5A5A5A5U) >> (64 - 8 * size) ^
           (size == 1 && run);
}

kw_status kwi_debug_poison(kw_kernel *kernel)
{
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        const kwi_binding *binding = &kernel->bindings[i];
        kw_field *field = binding->field;
        if (!field || !kwi_bound_level(binding)->is_undefined || !undefined_mark(field->info.type))
            continue;
        const size_t count = (size_t)(field->info.cells * field->info.components),
                     size = kw_type_size(field->info.type);
        KWI_FREED char *marks = malloc(count * size);
        if (!marks)
            return kwi_out_of_memory();
        for (size_t at = 0; at < count; at++)
            kwi_set_bits(marks, size, at, undefined_mark(field->info.type));
        KWI_TRY(kw_field_write_box(field, binding->level, NULL, marks));
    }
    return KW_OK;
}
