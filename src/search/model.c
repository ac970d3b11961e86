/* The default strategy: a Gaussian process on speed, guided by expected improvement.
 *
 * It chooses from a pool: the whole space if that is small, else a sample that grows by the
 * neighbours of each new best point. Every third pick changes one parameter of the best. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "search/gaussian.h"
#include "search/search.h"
#include "search/statistics.h"

enum { POOL = 8192, MOST_DRAWS = 1 << 19, RANDOM_PICKS = 4 };

typedef struct model {
    kwi_gaussian process;
    kwi_table places; /* from a point to 1 + its place in the pool */
    bool *is_out;     /* by place: proposed or observed */
    double speeds[KWI_GAUSSIAN_MAX_OBSERVATIONS];
    kwi_point best;
    double best_speed;
    size_t picks;
} model;

static kw_status admit(model *state, const kwi_point *point, size_t *place)
{
    const kwi_hash hash = kwi_point_hash(point);
    const uintptr_t known = (uintptr_t)kwi_table_get(&state->places, hash);
    *place = known ? known - 1 : state->process.count;
    if (known)
        return KW_OK;
    bool *flags = realloc(state->is_out, *place + 1);
    if (!flags)
        return kwi_out_of_memory();
    state->is_out = flags;
    flags[*place] = false;
    KWI_TRY(kwi_gaussian_add(&state->process, point));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the table holds a number
    return kwi_table_put(&state->places, hash, (void *)(uintptr_t)(*place + 1), NULL);
}

static kw_status admit_if_legal(kwi_search *search, const kwi_point *point)
{
    size_t place = 0;
    return search->space->is_legal(search->space->user, point) ? admit(search->state, point, &place)
                                                               : KW_OK;
}

static kw_status start(kwi_search *search)
{
    model *state = search->state = calloc(1, sizeof *state);
    if (!state)
        return kwi_out_of_memory();
    const kwi_space *space = state->process.space = search->space;
    kwi_point point = {{0}};
    if (kwi_space_size(space) <= 2 * POOL) {
        do
            KWI_TRY(admit_if_legal(search, &point));
        while (kwi_space_advance(space, &point));
        return KW_OK;
    }
    const double draws = fmin(MOST_DRAWS, 2 * kwi_space_size(space));
    for (size_t draw = 0; (double)draw < draws && state->process.count < POOL; draw++) {
        point = kwi_space_draw(space, &search->random);
        KWI_TRY(admit_if_legal(search, &point));
    }
    return KW_OK;
}

static kw_status admit_neighbours(kwi_search *search, const kwi_point *centre)
{
    for (size_t i = 0; i < search->space->count; i++) {
        kwi_point point = *centre;
        const size_t count = search->space->parameters[i].count;
        for (size_t value = 0; value < count; value += 1 + count / 64) {
            point.at[i] = (uint16_t)value;
            KWI_TRY(admit_if_legal(search, &point));
        }
    }
    return KW_OK;
}

static kw_status learn(kwi_search *search, const kwi_point *point, double seconds)
{
    model *state = search->state;
    size_t place = 0;
    KWI_TRY(admit(state, point, &place));
    state->is_out[place] = true;
    if (state->process.observation_count < KWI_GAUSSIAN_MAX_OBSERVATIONS) {
        state->speeds[state->process.observation_count] = 1 / seconds;
        kwi_gaussian_observe(&state->process, place);
    }
    if (1 / seconds <= state->best_speed)
        return KW_OK;
    state->best = *point;
    state->best_speed = 1 / seconds;
    return admit_neighbours(search, point);
}

/* Fits the speeds, and returns the best on the fitted scale. How slow the slowest quarter is
 * says nothing about where the best lies, so those are clipped. */
static double fit(model *state)
{
    const size_t count = state->process.observation_count;
    double values[KWI_GAUSSIAN_MAX_OBSERVATIONS], mean = 0, square = 0, best = -INFINITY;
    memcpy(values, state->speeds, sizeof values);
    const double least = kwi_quantile(values, count, 0.25);
    for (size_t i = 0; i < count; i++)
        mean += (values[i] = fmax(state->speeds[i], least)) / (double)count;
    for (size_t i = 0; i < count; i++)
        square += (values[i] - mean) * (values[i] - mean) / (double)count;
    for (size_t i = 0; i < count; i++)
        best = fmax(best, values[i] = square > 0 ? (values[i] - mean) / sqrt(square) : 0);
    kwi_gaussian_fit(&state->process, values);
    return best;
}

static double expected_improvement(const kwi_gaussian *process, size_t place, double best)
{
    const double spread = sqrt(process->members[place].variance + 1e-9);
    const double lead = (kwi_gaussian_mean(process, place) - best) / spread;
    return spread * (lead * erfc(-lead / M_SQRT2) / 2 + exp(-lead * lead / 2) / sqrt(2 * M_PI));
}

static bool is_neighbour(const kwi_space *space, const kwi_point *a, const kwi_point *b)
{
    size_t differences = 0;
    for (size_t i = 0; i < space->count; i++)
        differences += a->at[i] != b->at[i];
    return differences == 1;
}

static bool propose(kwi_search *search, kwi_point *point)
{
    model *state = search->state;
    const kwi_gaussian *process = &state->process;
    const bool is_informed = process->observation_count >= RANDOM_PICKS && state->best_speed > 0;
    const bool stays_near = state->best_speed > 0 && (state->picks++ % 3 == 2 || !is_informed);
    const double best = is_informed ? fit(state) : 0;
    size_t chosen = process->count;
    double top = -INFINITY;
    for (size_t place = 0; place < process->count; place++) {
        if (state->is_out[place])
            continue;
        double score = is_informed ? expected_improvement(process, place, best)
                                   : kwi_random_real(&search->random);
        if (stays_near && is_neighbour(search->space, &process->members[place].point, &state->best))
            score += 1e3;
        if (score > top) {
            top = score;
            chosen = place;
        }
    }
    if (chosen == process->count)
        return false;
    state->is_out[chosen] = true;
    *point = process->members[chosen].point;
    return true;
}

static void stop(kwi_search *search)
{
    model *state = search->state;
    kwi_table_free(&state->places);
    free(state->process.members);
    free(state->is_out);
    free(state);
}

const kwi_strategy kwi_model_strategy = {"model", start, propose, learn, stop};
