/* Stands between the tuner and a strategy, and sees that no point is tried twice. */
#include "tune/search/search.h"

#include "base/suggest.h"

kw_status kwi_strategy_find(const char *name, const kwi_strategy **strategy)
{
    static const kwi_strategy *const all[] = {&kwi_model_strategy, &kwi_random_strategy,
                                              &kwi_exhaustive_strategy};
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t i = 0; i < KWI_COUNT(all); i++) {
        if (kwi_same_word(name, (*strategy = all[i])->name))
            return KW_OK;
        kwi_suggestion_offer(&suggestion, all[i]->name);
    }
    return kwi_fail(KW_ERROR_INPUT, "unknown strategy '%s'%s", name,
                    kwi_suggestion_hint(&suggestion));
}

kwi_hash kwi_point_hash(const kwi_point *point)
{
    kwi_hash hash = {0};
    kwi_hash_bytes(&hash, point, sizeof *point);
    return hash;
}

kw_status kwi_search_start(kwi_search *search, const kwi_space *space, const kwi_strategy *strategy,
                           uint64_t seed)
{
    *search = (kwi_search){.space = space, .strategy = strategy, .random = {seed}};
    return strategy->start(search);
}

void kwi_search_free(kwi_search *search)
{
    if (search->state)
        search->strategy->stop(search);
    kwi_map_free(&search->taken);
    *search = (kwi_search){0};
}

bool kwi_search_is_taken(const kwi_search *search, const kwi_point *point)
{
    return kwi_map_get(&search->taken, kwi_point_hash(point));
}

bool kwi_search_take(kwi_search *search, const kwi_point *point)
{
    if (search->status || kwi_search_is_taken(search, point) ||
        !search->space->is_legal(search->space->user, point))
        return false;
    search->status = kwi_map_put(&search->taken, kwi_point_hash(point), search, NULL);
    return !search->status;
}

bool kwi_search_ask(kwi_search *search, kwi_point *point)
{
    while (!search->status && search->strategy->propose(search, point))
        if (kwi_search_take(search, point))
            return true;
    return false;
}

kw_status kwi_search_tell(kwi_search *search, const kwi_point *point, double seconds)
{
    return search->strategy->learn ? search->strategy->learn(search, point, seconds) : KW_OK;
}
