/* A search asks for points to be measured, and is told their times. Several may be out at once. */
#ifndef KWI_SEARCH_H
#define KWI_SEARCH_H

#include "base/map.h"
#include "tune/search/space.h"

typedef struct kwi_search kwi_search;

/* A strategy proposes each point at most once. The search drops those that are illegal or taken. */
typedef struct kwi_strategy {
    const char *name;
    /* Sets search->state; if it does, `stop` follows even after a failure. */
    kw_status (*start)(kwi_search *search);
    bool (*propose)(kwi_search *search, kwi_point *point);
    /* Optional. */
    kw_status (*learn)(kwi_search *search, const kwi_point *point, double seconds);
    void (*stop)(kwi_search *search);
} kwi_strategy;

extern const kwi_strategy kwi_exhaustive_strategy, kwi_random_strategy, kwi_model_strategy;

kw_status kwi_strategy_find(const char *name, const kwi_strategy **strategy);

struct kwi_search {
    const kwi_space *space;
    const kwi_strategy *strategy;
    kwi_random random;
    kwi_map taken;
    void *state;      /* the strategy's own */
    kw_status status; /* once memory has run out, no point is handed out any more */
};

/* Borrows the space. It must be freed after a failure too. */
kw_status kwi_search_start(kwi_search *search, const kwi_space *space, const kwi_strategy *strategy,
                           uint64_t seed);
void kwi_search_free(kwi_search *search);

/* False when no point is left. */
bool kwi_search_ask(kwi_search *search, kwi_point *point);

/* Takes a point of the caller's own choice. False if it is illegal, or was handed out before. */
bool kwi_search_take(kwi_search *search, const kwi_point *point);
bool kwi_search_is_taken(const kwi_search *search, const kwi_point *point);

/* `seconds` is INFINITY for a point that failed. */
kw_status kwi_search_tell(kwi_search *search, const kwi_point *point, double seconds);

kwi_hash kwi_point_hash(const kwi_point *point);

#endif
