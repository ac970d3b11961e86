/* Single values of the types in kernwise/type.h. */
#ifndef KWI_TYPE_H
#define KWI_TYPE_H

#include "base/error.h"
#include "kernwise/extension.h"
#include "kernwise/type.h"

enum { KWI_TYPE_COUNT = KW_U64 + 1 };

static inline bool kwi_type_is_floating(kw_type type)
{
    return type <= KW_F16;
}

/* The unsigned type of the same size, for work that only moves values. */
static inline kw_type kwi_type_of_bits(kw_type type)
{
    static const kw_type by_size[] = {[1] = KW_U8, [2] = KW_U16, [4] = KW_U32, [8] = KW_U64};
    return by_size[kw_type_size(type)];
}

kw_status kwi_type_check(kw_type type);

/* Room for one value of any type, at its start. */
typedef union kwi_scalar {
    float f32;
    double f64;
    int64_t i64;
    uint64_t bits;
} kwi_scalar;

double kwi_type_load(kw_type type, const void *values, size_t index);

/* Refuses a finite number that a floating type would turn into infinity, or into 0. */
kw_status kwi_type_check_range(kw_type type, long double value);

#endif
