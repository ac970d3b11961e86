/* Every legal point, in order. */
#include <stdlib.h>

#include "tune/search/search.h"

typedef struct cursor {
    kwi_point next;
    bool is_done;
} cursor;

static kw_status start(kwi_search *search)
{
    search->state = calloc(1, sizeof(cursor));
    return search->state ? KW_OK : kwi_out_of_memory();
}

/* Where the first parameters rule a point out, so they do all that follow until one changes. */
static void skip_the_impossible(const kwi_space *space, kwi_point *point)
{
    size_t last = 0;
    while (last < space->count && space->is_possible(space->user, point, last))
        last++;
    while (++last < space->count)
        point->at[last] = (uint16_t)(space->parameters[last].count - 1);
}

static bool propose(kwi_search *search, kwi_point *point)
{
    cursor *place = search->state;
    if (place->is_done)
        return false;
    *point = place->next;
    if (search->space->is_possible)
        skip_the_impossible(search->space, &place->next);
    place->is_done = !kwi_space_advance(search->space, &place->next);
    return true;
}

static void stop(kwi_search *search)
{
    free(search->state);
}

const kwi_strategy kwi_exhaustive_strategy = {"exhaustive", start, propose, NULL, stop};
