#include "base/spelling.h"

#include <string.h>

#include "base/type.h"

static const struct {
    const char *name;
    kw_type type;
} numbers[] = {
    {"float", KW_F32},      {"double", KW_F64},
    {"int", KW_I32},        {"int8_t", KW_I8},
    {"uint8_t", KW_U8},     {"int16_t", KW_I16},
    {"uint16_t", KW_U16},   {"int32_t", KW_I32},
    {"uint32_t", KW_U32},   {"int64_t", KW_I64},
    {"uint64_t", KW_U64},   {"char", KW_I8},
    {"signed char", KW_I8}, {"unsigned char", KW_U8},
    {"short", KW_I16},      {"unsigned short", KW_U16},
    {"unsigned", KW_U32},   {"unsigned int", KW_U32},
    {"long", KW_I64},       {"unsigned long", KW_U64},
    {"long long", KW_I64},  {"unsigned long long", KW_U64},
    {"size_t", KW_U64},
};

bool kw_type_of_spelling(const char *spelling, kw_type *type)
{
    for (size_t i = 0; spelling && type && i < KWI_COUNT(numbers); i++)
        if (strcmp(spelling, numbers[i].name) == 0) {
            *type = numbers[i].type;
            return true;
        }
    return false;
}

bool kwi_type_of_native_spelling(const char *spelling, kw_type *type)
{
    static const char *const short_forms[KWI_TYPE_COUNT] = {
        [KW_U8] = "uchar", [KW_U16] = "ushort", [KW_U32] = "uint", [KW_U64] = "ulong"};
    for (size_t i = 0; i < KWI_COUNT(short_forms); i++)
        if (short_forms[i] && strcmp(spelling, short_forms[i]) == 0) {
            *type = (kw_type)i;
            return true;
        }
    return kw_type_of_spelling(spelling, type);
}

void kwi_spellings_offer(kwi_suggestion *suggestion)
{
    for (size_t i = 0; i < KWI_COUNT(numbers); i++)
        kwi_suggestion_offer(suggestion, numbers[i].name);
}
