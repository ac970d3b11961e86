#include "search/gaussian.h"

#include <math.h>

#include "base/list.h"

static const float noise = 0.01F;

static bool is_power_of_two(double value)
{
    int exponent = 0;
    return frexp(value, &exponent) == 0.5;
}

/* Two values of a parameter are alike if they are near in rank, and both or neither a power of
 * two. Each term is a covariance, so their sum and product are too. */
static float likeness(const kwi_parameter *parameter, int a, int b)
{
    if (!parameter->values)
        return 0.6F;
    const float distance = fabsf((float)(a - b)) / (float)(parameter->count - 1);
    const float by_rank = 0.45F + 0.45F * expf(-2.5F * distance);
    const bool agree =
        is_power_of_two(parameter->values[a]) == is_power_of_two(parameter->values[b]);
    return agree ? by_rank : 0.85F * by_rank;
}

static float covariance(const kwi_space *space, const kwi_point *a, const kwi_point *b)
{
    float product = 1;
    for (size_t i = 0; i < space->count; i++)
        if (a->at[i] != b->at[i])
            product *= likeness(&space->parameters[i], a->at[i], b->at[i]);
    return product;
}

static float dot(const float *a, const float *b, size_t count)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Conditions a member on the observation at `place`, once it is on all before. */
static void condition(const kwi_gaussian *process, kwi_gaussian_member *member, size_t place)
{
    const kwi_gaussian_member *seen = &process->members[process->observed[place]];
    const float shared = covariance(process->space, &member->point, &seen->point);
    member->row[place] = (shared - dot(member->row, seen->row, place)) / process->pivots[place];
    member->variance = fmaxf(member->variance - member->row[place] * member->row[place], 0);
}

kw_status kwi_gaussian_add(kwi_gaussian *process, const kwi_point *point)
{
    kwi_gaussian_member *member = KWI_APPEND(process->members, process->count);
    if (!member)
        return kwi_out_of_memory();
    member->point = *point;
    member->variance = 1;
    for (size_t place = 0; place < process->observation_count; place++)
        condition(process, member, place);
    return KW_OK;
}

void kwi_gaussian_observe(kwi_gaussian *process, size_t member)
{
    const size_t place = process->observation_count++;
    process->observed[place] = member;
    process->pivots[place] = sqrtf(process->members[member].variance + noise);
    for (size_t i = 0; i < process->count; i++)
        condition(process, &process->members[i], place);
}

void kwi_gaussian_fit(kwi_gaussian *process, const double *values)
{
    for (size_t place = 0; place < process->observation_count; place++) {
        const float *row = process->members[process->observed[place]].row;
        process->weights[place] =
            ((float)values[place] - dot(row, process->weights, place)) / process->pivots[place];
    }
}

double kwi_gaussian_mean(const kwi_gaussian *process, size_t member)
{
    return dot(process->members[member].row, process->weights, process->observation_count);
}
