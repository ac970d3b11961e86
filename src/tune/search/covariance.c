/* Computes the covariance of two points, which gaussian.c predicts with. */
#include "tune/search/covariance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static kw_status encode(const kwi_parameter *parameter, uint8_t *codes)
{
    const size_t count = parameter->count;
    KWI_FREED double *sorted = malloc(count * sizeof *sorted);
    if (!sorted)
        return kwi_out_of_memory();
    qsort(memcpy(sorted, parameter->values, count * sizeof *sorted), count, sizeof *sorted,
          by_value);
    for (size_t i = 0; i < count; i++) {
        const double value = parameter->values[i],
                     *found = bsearch(&value, sorted, count, sizeof *sorted, by_value);
        const size_t rank = (size_t)(found ? found - sorted : 0) * (KWI_RANKS - 1) / (count - 1);
        int exponent = 0;
        codes[i] = (uint8_t)(rank + (value == 0 || frexp(value, &exponent) == 0.5 ? KWI_RANKS : 0));
    }
    return KW_OK;
}

kw_status kwi_covariance_make(kwi_covariance *covariance, const kwi_space *space)
{
    covariance->space = space;
    /* With many parameters each must count for less, or no two points would be alike at all. */
    float varying = 0;
    for (size_t i = 0; i < space->count; i++)
        varying += 1 - 1 / (float)space->parameters[i].count;
    const float weight = fminf(1, 5 / varying);
    covariance->unordered = expf(-0.5F * weight);
    covariance->unround = expf(-0.16F * weight);
    for (int apart = 0; apart < KWI_RANKS; apart++)
        covariance->by_rank[apart] =
            expf(-weight * (0.1F + 0.65F * (1 - expf(-2.5F * (float)apart / (KWI_RANKS - 1)))));
    for (size_t i = 0; i < space->count; i++) {
        const kwi_parameter *parameter = &space->parameters[i];
        if (!(covariance->codes[i] = malloc(parameter->count + 1)))
            return kwi_out_of_memory();
        memset(covariance->codes[i], KWI_RANKS, parameter->count + 1);
        if (parameter->values && parameter->count > 1)
            KWI_TRY(encode(parameter, covariance->codes[i]));
    }
    return KW_OK;
}

void kwi_covariance_free(kwi_covariance *covariance)
{
    for (size_t i = 0; i < KWI_MAX_PARAMETERS; i++)
        free(covariance->codes[i]);
}

float kwi_likeness(const kwi_covariance *covariance, size_t parameter, unsigned a, unsigned b)
{
    const uint8_t *codes = covariance->codes[parameter];
    if (a == b || !covariance->space->parameters[parameter].values)
        return a == b ? 1 : covariance->unordered;
    const bool agree =
        kwi_is_round(covariance, parameter, a) == kwi_is_round(covariance, parameter, b);
    return covariance->by_rank[abs(codes[a] % KWI_RANKS - codes[b] % KWI_RANKS)] *
           (agree ? 1 : covariance->unround);
}

float kwi_covariance_of(const kwi_covariance *covariance, const kwi_point *a, const kwi_point *b)
{
    float product = 1;
    for (size_t i = 0; i < covariance->space->count; i++)
        product *= kwi_likeness(covariance, i, a->at[i], b->at[i]);
    return product;
}
