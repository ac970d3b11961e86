/* The number types, which all trees share, and the conversions between them. */
#include "source/syntax/datatype.h"

const kwi_datatype kwi_unknown_type = {KWI_TYPE_UNKNOWN}, kwi_void_type = {KWI_TYPE_VOID};
const kwi_datatype kwi_bool_type = {KWI_TYPE_INTEGER, 1, .is_bool = true};
const kwi_datatype kwi_float_type = {KWI_TYPE_FLOATING, 4, true};
const kwi_datatype kwi_double_type = {KWI_TYPE_FLOATING, 8, true};
const kwi_datatype kwi_real_type = {KWI_TYPE_FLOATING, 8, true, .is_loose = true};
const kwi_datatype kwi_stored_type = {KWI_TYPE_FLOATING, 8, true, .is_loose = true,
                                      .is_stored = true};
const kwi_datatype kwi_index_type = {KWI_TYPE_INTEGER, 8, true, .is_loose = true};

const kwi_datatype *kwi_integer_type(int bytes, bool is_signed)
{
    static const kwi_datatype types[][2] = {
        {{KWI_TYPE_INTEGER, 1}, {KWI_TYPE_INTEGER, 1, true}},
        {{KWI_TYPE_INTEGER, 2}, {KWI_TYPE_INTEGER, 2, true}},
        {{KWI_TYPE_INTEGER, 4}, {KWI_TYPE_INTEGER, 4, true}},
        {{KWI_TYPE_INTEGER, 8}, {KWI_TYPE_INTEGER, 8, true}},
    };
    return &types[__builtin_ctz((unsigned)bytes)][is_signed];
}

/* Of two types, the one of higher rank wins. 0 for what is no number. */
static int rank(const kwi_datatype *type)
{
    if (type->kind == KWI_TYPE_FLOATING)
        return type->is_loose ? 7 : type->bytes == 4 ? 6 : 8;
    if (type->kind != KWI_TYPE_INTEGER)
        return 0;
    if (type->is_loose)
        return 3;
    return type->bytes < 4 ? 1 : (type->bytes == 4 ? 1 : 4) + !type->is_signed;
}

const kwi_datatype *kwi_common_type(const kwi_datatype *a, const kwi_datatype *b)
{
    const kwi_datatype *const by_rank[] = {&kwi_unknown_type,
                                           kwi_integer_type(4, true),
                                           kwi_integer_type(4, false),
                                           &kwi_index_type,
                                           kwi_integer_type(8, true),
                                           kwi_integer_type(8, false),
                                           &kwi_float_type,
                                           &kwi_real_type,
                                           &kwi_double_type};
    return by_rank[rank(a) && rank(b) ? KWI_MAX(rank(a), rank(b)) : 0];
}

int64_t kwi_wrap(const kwi_datatype *type, int64_t value)
{
    if (type->is_bool)
        return value != 0;
    const int spare = 64 - 8 * type->bytes;
    const uint64_t raised = (uint64_t)value << spare;
    return type->is_signed ? (int64_t)raised >> spare : (int64_t)(raised >> spare);
}

int64_t kwi_size_of(const kwi_datatype *type)
{
    int64_t count = 1;
    for (; type->kind == KWI_TYPE_ARRAY; type = type->target)
        if (type->length < 0 || __builtin_mul_overflow(count, type->length, &count))
            return -1;
    return type->bytes && !type->is_loose && count < INT64_MAX / 8 ? count * type->bytes : -1;
}
