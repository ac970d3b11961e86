/* Compares a candidate's values with a reference by one of T1's methods, for the sandbox. */
#include "tune/formats/validation.h"

#include <math.h>
#include <string.h>

/* A fixed threshold would pass zeros for a reference of small values, and fail the rounding of
 * large ones. Integers must agree outright. */
static double usual_threshold(kwi_method method, kw_type type, const void *reference, size_t count)
{
    if (!kwi_type_is_floating(type))
        return 0;
    double size = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = fabs(kwi_type_load(type, reference, i));
        if (isfinite(value))
            size = method == KWI_BY_SUM ? size + value : fmax(size, value);
    }
    return 1e-4 * (method == KWI_BY_RELATIVE || size == 0 ? 1 : size);
}

kw_status kwi_validate(const kwi_validation *validation, kw_type type, const void *values,
                       const void *reference, size_t count)
{
    const size_t size = kw_type_size(type);
    if (memcmp(values, reference, count * size) == 0)
        return KW_OK;
    const double threshold = validation->threshold < 0
                                 ? usual_threshold(validation->method, type, reference, count)
                                 : validation->threshold;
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
        if (!(error <= threshold))
            return kwi_fail(KW_ERROR_CHECK, "element %zu is %.9g, not %.9g%s", i, value, expected,
                            validation->method == KWI_BY_SUM
                                ? ", which takes the sum of errors past the threshold"
                                : "");
    }
    return KW_OK;
}
