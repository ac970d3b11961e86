/* The twin of checks.kw in C. The two must reach the same verdicts on the same values. */
#include "tune/host_checks.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"

enum { BLOCK = 1 << 16 };

static inline double value_at(kw_type type, const void *values, size_t index)
{
    return type == KW_F32   ? ((const float *)values)[index]
           : type == KW_F64 ? ((const double *)values)[index]
                            : kwi_type_load(type, values, index);
}

uint64_t kwi_values_checksum(kwi_values values)
{
    const size_t size = kw_type_size(values.type);
    uint64_t sum = 0;
#pragma omp parallel for reduction(+ : sum) if (values.is_parallel)
    for (size_t at = 0; at < values.count; at += BLOCK) {
        kwi_hash hash = {at, 0};
        kwi_hash_bytes(&hash, (char *)values.data + at * size,
                       KWI_MIN(BLOCK, values.count - at) * size);
        sum += hash.low;
    }
    return sum;
}

bool kwi_values_are_zero(kwi_values values)
{
    /* As in kw_scan, a sign alone does not count: on -0.0 a mistake hides as well as on 0.0. */
    if (kwi_type_is_floating(values.type)) {
        size_t at = 0;
        while (at < values.count && value_at(values.type, values.data, at) == 0)
            at++;
        return at == values.count;
    }
    const char *bytes = values.data;
    const size_t size = values.count * kw_type_size(values.type);
    return !size || (!*bytes && memcmp(bytes, bytes + 1, size - 1) == 0);
}

void kwi_values_seed(kwi_values values, uint64_t salt)
{
#pragma omp parallel for if (values.is_parallel)
    for (size_t i = 0; i < values.count; i++) {
        uint32_t bits = (uint32_t)(i + salt) * 0x7feb352dU;
        bits = (bits ^ bits >> 15) * 0x846ca68bU >> 8;
        const float value = (float)bits * 0x1.8p-25F + 0.25F;
        if (values.type == KW_F32)
            ((float *)values.data)[i] = value;
        else if (values.type == KW_F64)
            ((double *)values.data)[i] = value;
        else /* Halves from 1/4 up to 1. */
            ((uint16_t *)values.data)[i] = (uint16_t)(0x3400 + (bits >> 13));
    }
}

void kwi_values_poison(kwi_values values, const kw_check_params *cells, const void *list)
{
    const int64_t size = (int64_t)kw_type_size(values.type), run = list ? 1 : cells->box[0];
    const int poison = kwi_type_is_floating(values.type) ? 0xff : 0xa5;
    const bool is_aos = cells->cell_step > 1;
#pragma omp parallel for if (values.is_parallel)
    for (int64_t row = 0; row < cells->count / run; row++) {
        const int64_t index = list
                                  ? (int64_t)kwi_type_load(cells->list_bytes == 4 ? KW_I32 : KW_I64,
                                                           list, (size_t)row)
                                  : cells->origin + row % cells->box[1] * cells->stride[1] +
                                        row / cells->box[1] * cells->stride[2];
        for (int64_t part = 0; part < (is_aos ? 1 : cells->components); part++)
            memset((char *)values.data +
                       (index * cells->cell_step + part * cells->component_step) * size,
                   poison, (size_t)(run * cells->cell_step * size));
    }
}

double kwi_values_compare(kwi_values values, const void *reference)
{
    if (memcmp(values.data, reference, values.count * kw_type_size(values.type)) == 0)
        return 0;
    if (!kwi_type_is_floating(values.type))
        return INFINITY;
    double largest = 0, furthest = 0;
#pragma omp parallel for reduction(max : largest, furthest) if (values.is_parallel)
    for (size_t i = 0; i < values.count; i++) {
        const double value = value_at(values.type, values.data, i),
                     expected = value_at(values.type, reference, i);
        const double error = fabs(value - expected);
        if (error < INFINITY) {
            largest = KWI_MAX(largest, fabs(expected));
            furthest = KWI_MAX(furthest, error);
        } else if (value != expected && !(isnan(value) && isnan(expected))) {
            furthest = INFINITY;
        }
    }
    return furthest > 0 ? furthest / largest : 0;
}
