/* The types of the values in fields and arrays. */
#ifndef KERNWISE_TYPE_H
#define KERNWISE_TYPE_H

#include "status.h"

typedef enum kw_type {
    KW_F32 = 0,
    KW_F64,
    KW_F16, /* storage only: kernels reach it through kw_load and kw_store, and compute in float */
    KW_I8,
    KW_U8,
    KW_I16,
    KW_U16,
    KW_I32,
    KW_U32,
    KW_I64,
    KW_U64,
} kw_type;

/* Bytes a value; 0 for a number that is no kw_type. */
KW_API size_t kw_type_size(kw_type type);

/* "f32", "u8" and so on. */
KW_API const char *kw_type_name(kw_type type);
KW_API kw_status kw_type_parse(const char *name, kw_type *type);

/* Converts `count` values on the host, rounding to nearest. Fails if `to` is an integer type that
 * cannot hold one of them exactly. The two arrays must not overlap. */
KW_API kw_status kw_type_convert(kw_type from, const void *source, kw_type to, void *target,
                                 size_t count);

#endif
