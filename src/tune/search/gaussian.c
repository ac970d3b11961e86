/* Fits the Gaussian process to the times so far, for model.c to choose the next point by. */
#include "tune/search/gaussian.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"

#define EACH_LANE _Pragma("GCC unroll 32") for (size_t lane = 0; lane < KWI_TILE_WIDTH; lane++)

void kwi_gaussian_free(kwi_gaussian *process)
{
    for (size_t i = 0; i < process->tile_count; i++)
        free(process->tiles[i]);
    free(process->tiles);
    kwi_covariance_free(&process->covariance);
}

kw_status kwi_gaussian_add(kwi_gaussian *process, const kwi_point *point)
{
    const size_t lane = process->count % KWI_TILE_WIDTH;
    if (!lane) {
        kwi_tile *made = malloc(sizeof *made),
                 **room = made ? KWI_APPEND(process->tiles, process->tile_count) : NULL;
        if (!room) {
            free(made);
            return kwi_out_of_memory();
        }
        *room = memset(made, 0, offsetof(kwi_tile, rows));
    }
    kwi_tile *tile = process->tiles[process->count++ / KWI_TILE_WIDTH];
    for (size_t i = 0; i < process->covariance.space->count; i++)
        tile->at[i][lane] = point->at[i];
    tile->conditioned = 0;
    return KW_OK;
}

kwi_point kwi_gaussian_point(const kwi_gaussian *process, size_t member)
{
    kwi_point point = {{0}};
    for (size_t i = 0; i < process->covariance.space->count; i++)
        point.at[i] = process->tiles[member / KWI_TILE_WIDTH]->at[i][member % KWI_TILE_WIDTH];
    return point;
}

static float dot(const float *a, const float *b, size_t count)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

void kwi_gaussian_observe(kwi_gaussian *process, const kwi_point *point)
{
    const size_t index = process->observation_count++;
    process->observed[index] = *point;
    const float noise = 0.01F;
    float *row = process->factor[index];
    for (size_t i = 0; i < index; i++)
        row[i] = (kwi_covariance_of(&process->covariance, point, &process->observed[i]) -
                  dot(row, process->factor[i], i)) /
                 process->factor[i][i];
    row[index] = sqrtf(fmaxf(1 - dot(row, row, index), 0) + noise);
    const kwi_space *space = process->covariance.space;
    for (size_t i = 0; i < space->count; i++)
        for (unsigned value = 0; value < KWI_MIN(space->parameters[i].count, KWI_RANKS); value++)
            process->likeness[index][i][value] =
                kwi_likeness(&process->covariance, i, value, point->at[i]);
}

void kwi_gaussian_forget(kwi_gaussian *process)
{
    process->observation_count = 0;
    for (size_t i = 0; i < process->tile_count; i++)
        process->tiles[i]->conditioned = 0;
}

typedef float quad __attribute__((vector_size(16), aligned(4), may_alias));

static void combine_rows(const kwi_tile *tile, const float *weights, size_t count, float *result)
{
    quad sums[KWI_TILE_WIDTH / 4] = {0};
    for (size_t i = 0; i < count; i++)
#pragma GCC unroll 8
        for (size_t part = 0; part < KWI_TILE_WIDTH / 4; part++)
            sums[part] += weights[i] * ((const quad *)tile->rows[i])[part];
    memcpy(result, sums, sizeof sums);
}

static void condition(const kwi_gaussian *process, kwi_tile *tile)
{
    const kwi_covariance *covariance = &process->covariance;
    const size_t index = tile->conditioned++;
    float shared[KWI_TILE_WIDTH], explained[KWI_TILE_WIDTH];
    EACH_LANE shared[lane] = 1;
    for (size_t i = 0; i < covariance->space->count; i++) {
        const size_t count = covariance->space->parameters[i].count;
        if (count > KWI_RANKS)
            EACH_LANE shared[lane] *=
                kwi_likeness(covariance, i, tile->at[i][lane], process->observed[index].at[i]);
        else if (count > 1)
            EACH_LANE shared[lane] *= process->likeness[index][i][tile->at[i][lane]];
    }
    combine_rows(tile, process->factor[index], index, explained);
    const float scale = 1 / process->factor[index][index];
    EACH_LANE
    {
        const float row = tile->rows[index][lane] = (shared[lane] - explained[lane]) * scale;
        tile->variance[lane] = (index ? tile->variance[lane] : 1) - row * row;
    }
}

void kwi_gaussian_predict(kwi_gaussian *process, const double *values)
{
    const size_t count = process->observation_count;
    float weights[KWI_MAX_OBSERVATIONS];
    for (size_t i = 0; i < count; i++)
        weights[i] = isnan(values[i]) ? 0
                                      : ((float)values[i] - dot(process->factor[i], weights, i)) /
                                            process->factor[i][i];
    for (size_t i = 0; i < process->tile_count; i++) {
        kwi_tile *tile = process->tiles[i];
        while (tile->conditioned < count)
            condition(process, tile);
        combine_rows(tile, weights, count, tile->mean);
    }
}
