#include "cell/poison.h"

#include <string.h>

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
