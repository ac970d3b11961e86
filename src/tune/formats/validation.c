/* Compares a candidate's values with a reference by one of T1's methods, for the sandbox. */
#include "tune/formats/validation.h"

#include <math.h>
#include <string.h>

kw_status kwi_validate(const kwi_validation *validation, kw_type type, const void *values,
                       const void *reference, size_t count)
{
    const size_t size = kw_type_size(type);
    if (memcmp(values, reference, count * size) == 0)
        return KW_OK;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = kwi_type_load(type, values, i),
                     expected = kwi_type_load(type, reference, i);
        double error = fabs(value - expected);
        /* A double cannot tell all 64-bit integers apart. */
        if (!kwi_type_is_floating(type) &&
            memcmp((const char *)values + i * size, (const char *)reference + i * size, size) != 0)
            error = fmax(error, 1);
        else if (value == expected || (isnan(value) && isnan(expected)))
            continue;
        sum += error;
        error = validation->method == KWI_BY_SUM        ? sum
                : validation->method == KWI_BY_RELATIVE ? error / fabs(expected)
                                                        : error;
        if (!(error <= validation->threshold))
            return kwi_fail(KW_ERROR_CHECK, "element %zu is %.9g, not %.9g%s", i, value, expected,
                            validation->method == KWI_BY_SUM
                                ? ", which takes the sum of errors past the threshold"
                                : "");
    }
    return KW_OK;
}
