/* The default strategy: a Gaussian process guided by expected improvement. It models the square of
 * the speed, which stretches the differences among the fastest.
 *
 * It starts at random among the points with the most round values, and every fifth pick stays next
 * to the best. Points that are still being measured count as observed, so that picks made at once
 * lie apart. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/statistics.h"
#include "tune/search/pool.h"
#include "tune/search/search.h"

/* Of the table of improvements, in standard deviations. */
enum { WIDEST_LEAD = 8, STEPS_A_DEVIATION = 32 };
enum { KEPT_OBSERVATIONS = KWI_MAX_OBSERVATIONS / 2 };
enum { RANDOM_PICKS = 4, NEAR_PICK_EVERY = 5, MOST_FORESEEN = 1 << 14 };

typedef struct observation {
    kwi_point point;
    double speed; /* squared; 0 for a failure, and NaN until it is known */
} observation;

typedef struct model {
    kwi_pool pool;
    bool has_seeds;
    observation observations[KWI_MAX_OBSERVATIONS];
    size_t count;
    size_t told, picks;
    observation best;
    float improvements[2 * WIDEST_LEAD * STEPS_A_DEVIATION + 1];
} model;

static kw_status start(kwi_search *search)
{
    model *state = search->state = calloc(1, sizeof *state);
    if (!state)
        return kwi_out_of_memory();
    for (size_t i = 0; i < KWI_COUNT(state->improvements); i++) {
        const double z = (double)i / STEPS_A_DEVIATION - WIDEST_LEAD;
        state->improvements[i] =
            (float)(z * erfc(-z / M_SQRT2) / 2 + exp(-z * z / 2) / sqrt(2 * M_PI));
    }
    return kwi_pool_make(&state->pool, search->space, &search->random);
}

/* Those that are still out, then the fastest. */
static int by_worth(const void *left, const void *right)
{
    const double a = fmin(((const observation *)left)->speed, INFINITY),
                 b = fmin(((const observation *)right)->speed, INFINITY);
    return (a < b) - (a > b);
}

static observation *add_observation(model *state, const kwi_point *point)
{
    if (state->count == KWI_MAX_OBSERVATIONS) {
        /* The fastest quarter stays, and a sample of the others. */
        qsort(state->observations, state->count, sizeof *state->observations, by_worth);
        for (size_t i = 0; i < KEPT_OBSERVATIONS / 2; i++)
            state->observations[KEPT_OBSERVATIONS / 2 + i] =
                state->observations[KEPT_OBSERVATIONS / 2 + 3 * i];
        state->count = KEPT_OBSERVATIONS;
        kwi_gaussian_forget(&state->pool.process);
    }
    state->observations[state->count] = (observation){*point, NAN};
    return &state->observations[state->count++];
}

static kw_status learn(kwi_search *search, const kwi_point *point, double seconds)
{
    model *state = search->state;
    bool *is_out = NULL;
    KWI_TRY(kwi_pool_admit(&state->pool, point, &is_out));
    state->has_seeds |= !*is_out;
    *is_out = true;
    observation *seen = state->observations;
    while (seen < state->observations + state->count &&
           memcmp(&seen->point, point, sizeof *point) != 0)
        seen++;
    seen = seen < state->observations + state->count ? seen : add_observation(state, point);
    seen->speed = 1 / (seconds * seconds);
    state->told++;
    if (seen->speed <= state->best.speed)
        return KW_OK;
    state->best = *seen;
    return kwi_pool_admit_neighbours(&state->pool, point);
}

/* Scales the speeds to a mean of 0 and a variance of 1, and returns the best. How slow the slowest
 * are says nothing about where the best lies, so those are clipped. */
static double normalise(const model *state, double *values)
{
    size_t known = 0;
    for (size_t i = 0; i < state->count; i++)
        if (!isnan(state->observations[i].speed))
            values[known++] = state->observations[i].speed;
    const double least = known ? kwi_quantile(values, known, 0.25) : 0;
    double mean = 0, square = 0, best = 0;
    for (size_t i = 0; i < known; i++)
        mean += fmax(values[i], least) / (double)known;
    for (size_t i = 0; i < known; i++)
        square += pow(fmax(values[i], least) - mean, 2) / (double)known;
    for (size_t i = 0; i < state->count; i++) {
        const double speed = state->observations[i].speed;
        values[i] = isnan(speed) ? NAN
                    : square > 0 ? (fmax(speed, least) - mean) / sqrt(square)
                                 : 0;
        best = fmax(best, values[i]);
    }
    return best;
}

static double predict(model *state)
{
    kwi_gaussian *process = &state->pool.process;
    double values[KWI_MAX_OBSERVATIONS];
    const double best = normalise(state, values);
    while (process->observation_count < state->count)
        kwi_gaussian_observe(process, &state->observations[process->observation_count].point);
    kwi_gaussian_predict(process, values);
    return best;
}

/* `lead` is over the best so far. */
static float expected_improvement(const model *state, float lead, float variance)
{
    const float deviation = sqrtf(variance),
                place = (lead / deviation + WIDEST_LEAD) * STEPS_A_DEVIATION;
    if (place <= 0 || place >= 2 * WIDEST_LEAD * STEPS_A_DEVIATION)
        return place <= 0 ? 1e-30F / (1 - place) : lead;
    const float *below = &state->improvements[(int)place];
    return deviation * (below[0] + (below[1] - below[0]) * (place - (float)(int)place));
}

static bool is_within(const kwi_space *space, const kwi_tile *tile, size_t lane,
                      const kwi_point *centre, size_t reach)
{
    size_t differences = 0;
    for (size_t i = 0; reach < space->count && i < space->count && differences <= reach; i++)
        differences += tile->at[i][lane] != centre->at[i];
    return differences <= reach;
}

static int count_round(const model *state, const kwi_tile *tile, size_t lane)
{
    const kwi_covariance *covariance = &state->pool.process.covariance;
    int count = 0;
    for (size_t i = 0; i < covariance->space->count; i++)
        count += kwi_is_round(covariance, i, tile->at[i][lane]);
    return count;
}

/* Gives the count of the pool if no member is open. `best` is NaN for a pick at random, and `reach`
 * how many parameters may differ from the best point. */
static size_t choose(kwi_search *search, float best, size_t reach)
{
    const model *state = search->state;
    size_t chosen = state->pool.process.count;
    float top = -INFINITY;
    for (size_t member = 0; member < state->pool.process.count; member++) {
        const kwi_tile *tile = state->pool.process.tiles[member / KWI_TILE_WIDTH];
        const size_t lane = member % KWI_TILE_WIDTH;
        if (tile->is_out[lane])
            continue;
        const float variance = KWI_MAX(tile->variance[lane], 1e-6F);
        const float score =
            isnan(best)
                ? (float)kwi_random_real(&search->random) + (float)count_round(state, tile, lane)
                : expected_improvement(state, tile->mean[lane] - best, variance);
        if (score > top && is_within(search->space, tile, lane, &state->best.point, reach)) {
            top = score;
            chosen = member;
        }
    }
    return chosen;
}

static bool propose(kwi_search *search, kwi_point *point)
{
    model *state = search->state;
    kwi_gaussian *process = &state->pool.process;
    state->picks++;
    const bool is_informed = state->told >= RANDOM_PICKS && state->best.speed > 0;
    const bool stays_near = is_informed ? state->picks % NEAR_PICK_EVERY == 0
                                        : state->has_seeds && state->best.speed > 0;
    const float best = is_informed ? (float)predict(state) : NAN;
    const size_t reaches[] = {1, 2, SIZE_MAX};
    size_t chosen = process->count;
    for (size_t i = stays_near ? 0 : 2; i < KWI_COUNT(reaches) && chosen == process->count; i++)
        chosen = choose(search, best, reaches[i]);
    if (chosen == process->count && !(search->status = kwi_pool_admit_sample(&state->pool)))
        chosen = choose(search, NAN, SIZE_MAX);
    if (chosen == process->count)
        return false;
    kwi_tile *tile = process->tiles[chosen / KWI_TILE_WIDTH];
    tile->is_out[chosen % KWI_TILE_WIDTH] = true;
    *point = kwi_gaussian_point(process, chosen);
    if (!kwi_search_is_taken(search, point))
        add_observation(state, point);
    /* While times are awaited, the next picks can build on one that promises to be the best. */
    if (state->picks > state->told + 1 && tile->mean[chosen % KWI_TILE_WIDTH] > best &&
        process->count < MOST_FORESEEN)
        search->status = kwi_pool_admit_neighbours(&state->pool, point);
    return true;
}

static void stop(kwi_search *search)
{
    model *state = search->state;
    kwi_pool_free(&state->pool);
    free(state);
}

const kwi_strategy kwi_model_strategy = {"model", start, propose, learn, stop};
