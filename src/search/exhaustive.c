/* Every point, in order. */
#include <stdlib.h>

#include "search/search.h"

typedef struct cursor {
    kwi_point next;
    bool is_done;
} cursor;

static kw_status start(kwi_search *search)
{
    search->state = calloc(1, sizeof(cursor));
    return search->state ? KW_OK : kwi_out_of_memory();
}

static bool propose(kwi_search *search, kwi_point *point)
{
    cursor *place = search->state;
    if (place->is_done)
        return false;
    *point = place->next;
    place->is_done = !kwi_space_advance(search->space, &place->next);
    return true;
}

static void stop(kwi_search *search)
{
    free(search->state);
}

const kwi_strategy kwi_exhaustive_strategy = {"exhaustive", start, propose, NULL, stop};
