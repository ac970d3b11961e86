#include "base/type.h"

#include <math.h>
#include <string.h>

#include "base/suggest.h"

/* long double holds every 64-bit integer exactly on the machines that we run on. */
static const struct {
    const char *name, *spelling;
    size_t size;
    long double least, most;
} types[KWI_TYPE_COUNT] = {
    [KW_F32] = {"f32", "float", 4, 0, 0},
    [KW_F64] = {"f64", "double", 8, 0, 0},
    [KW_F16] = {"f16", "kw_half", 2, 0, 0},
    [KW_I8] = {"i8", "int8_t", 1, INT8_MIN, INT8_MAX},
    [KW_U8] = {"u8", "uint8_t", 1, 0, UINT8_MAX},
    [KW_I16] = {"i16", "int16_t", 2, INT16_MIN, INT16_MAX},
    [KW_U16] = {"u16", "uint16_t", 2, 0, UINT16_MAX},
    [KW_I32] = {"i32", "int32_t", 4, INT32_MIN, INT32_MAX},
    [KW_U32] = {"u32", "uint32_t", 4, 0, UINT32_MAX},
    [KW_I64] = {"i64", "int64_t", 8, INT64_MIN, INT64_MAX},
    [KW_U64] = {"u64", "uint64_t", 8, 0, UINT64_MAX},
};

size_t kw_type_size(kw_type type)
{
    return (unsigned)type < KWI_TYPE_COUNT ? types[type].size : 0;
}

const char *kw_type_name(kw_type type)
{
    return kw_type_size(type) ? types[type].name : "unknown";
}

kw_status kwi_type_check(kw_type type)
{
    return kw_type_size(type) ? KW_OK : kwi_fail(KW_ERROR_INPUT, "%d is not a kw_type", (int)type);
}

const char *kw_type_spelling(kw_type type)
{
    return kw_type_size(type) ? types[type].spelling : "unknown";
}

kw_status kw_type_parse(const char *name, kw_type *type)
{
    KWI_REQUIRE(name);
    KWI_REQUIRE(type);
    size_t index = 0;
    KWI_TRY(KWI_CHOOSE_ROW("type", name, types, &index));
    *type = (kw_type)index;
    return KW_OK;
}

static double from_half(uint16_t bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double special = fraction ? NAN : INFINITY;
    const double finite = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    return copysign(exponent == 31 ? special : finite, bits >> 15 ? -1 : 1);
}

static uint16_t to_half(double value)
{
    const int sign = signbit(value) ? 0x8000 : 0;
    if (!(fabs(value) < 65520))
        return (uint16_t)(sign | (isnan(value) ? 0x7E00 : 0x7C00));
    const int exponent = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
    /* A fraction that rounds up to 2048 carries into the exponent, as it should. */
    return (uint16_t)(sign |
                      (((exponent + 14) << 10) + (int)rint(ldexp(fabs(value), 10 - exponent))));
}

static long double load(kw_type type, const void *values, size_t i)
{
    switch (type) {
    case KW_F32:
        return ((const float *)values)[i];
    case KW_F64:
        return ((const double *)values)[i];
    case KW_F16:
        return from_half(((const uint16_t *)values)[i]);
    case KW_I8:
        return ((const int8_t *)values)[i];
    case KW_U8:
        return ((const uint8_t *)values)[i];
    case KW_I16:
        return ((const int16_t *)values)[i];
    case KW_U16:
        return ((const uint16_t *)values)[i];
    case KW_I32:
        return ((const int32_t *)values)[i];
    case KW_U32:
        return ((const uint32_t *)values)[i];
    case KW_I64:
        return ((const int64_t *)values)[i];
    default:
        return ((const uint64_t *)values)[i];
    }
}

double kwi_type_load(kw_type type, const void *values, size_t index)
{
    return (double)load(type, values, index);
}

static bool store(kw_type type, void *values, size_t i, long double value)
{
    if (type == KW_F32) {
        ((float *)values)[i] = (float)value;
    } else if (type == KW_F64) {
        ((double *)values)[i] = (double)value;
    } else if (type == KW_F16) {
        ((uint16_t *)values)[i] = to_half((double)value);
    } else {
        if (!(value >= types[type].least && value <= types[type].most) || value != floorl(value))
            return false;
        /* Little-endian, like every device. */
        const uint64_t bits = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
        memcpy((char *)values + i * types[type].size, &bits, types[type].size);
    }
    return true;
}

kw_status kw_type_convert(kw_type from, const void *source, kw_type to, void *target, size_t count)
{
    KWI_TRY(kwi_type_check(from));
    KWI_TRY(kwi_type_check(to));
    if (!count)
        return KW_OK;
    KWI_REQUIRE(source);
    KWI_REQUIRE(target);
    if (from == to) {
        memcpy(target, source, count * types[to].size);
        return KW_OK;
    }
    for (size_t i = 0; i < count; i++)
        if (!store(to, target, i, load(from, source, i)))
            return kwi_fail(KW_ERROR_INPUT, "the type %s cannot hold %.19Lg", types[to].name,
                            load(from, source, i));
    return KW_OK;
}

kw_status kwi_type_check_range(kw_type type, long double value)
{
    kwi_scalar stored = {.bits = 0};
    if (!kwi_type_is_floating(type) || !isfinite(value) || value == 0)
        return KW_OK;
    store(type, &stored, 0, value);
    const long double kept = load(type, &stored, 0);
    if (isfinite(kept) && kept != 0)
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT, "%Lg is too %s for %s, and would become %s: use other units%s",
                    value, kept == 0 ? "small" : "large", types[type].name,
                    kept == 0 ? "0" : "infinite", type == KW_F64 ? "" : ", or f64");
}
