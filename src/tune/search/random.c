/* Legal points at random: a shuffle of them all where they can be listed, else draws. */
#include <stdlib.h>

#include "base/list.h"
#include "tune/search/search.h"

enum { MOST_LISTED = 1 << 17, MOST_STEPS = 1 << 22, MOST_MISSES = 1 << 12 };

typedef struct deck {
    kwi_point *points;
    size_t count;
    bool is_listed;
} deck;

static bool add(void *user, const kwi_point *point)
{
    deck *state = user;
    kwi_point *room = state->count < MOST_LISTED ? KWI_APPEND(state->points, state->count) : NULL;
    if (room)
        *room = *point;
    return room;
}

static kw_status start(kwi_search *search)
{
    deck *state = search->state = calloc(1, sizeof *state);
    if (!state)
        return kwi_out_of_memory();
    state->is_listed = kwi_space_list(search->space, MOST_STEPS, add, state);
    return KW_OK;
}

static bool propose(kwi_search *search, kwi_point *point)
{
    deck *state = search->state;
    for (int miss = 0; !state->is_listed && miss < MOST_MISSES; miss++)
        if (kwi_space_draw_legal(search->space, &search->random, point) &&
            !kwi_search_is_taken(search, point))
            return true;
    if (!state->count)
        return false;
    kwi_point *drawn = &state->points[kwi_random_below(&search->random, state->count)];
    *point = *drawn;
    *drawn = state->points[--state->count];
    return true;
}

static void stop(kwi_search *search)
{
    free(((deck *)search->state)->points);
    free(search->state);
}

const kwi_strategy kwi_random_strategy = {"random", start, propose, NULL, stop};
