/* A table from keys to objects that it owns. Starts from zeros. */
#ifndef KWI_MAP_H
#define KWI_MAP_H

#include "base/hash.h"

typedef struct kwi_map {
    struct kwi_map_slot *slots;
    size_t count, capacity;
} kwi_map;

/* NULL if absent. */
void *kwi_map_get(const kwi_map *table, kwi_hash key);

/* The key must be new. `destroy` may be NULL. On failure the value is destroyed. */
kw_status kwi_map_put(kwi_map *table, kwi_hash key, void *value, void (*destroy)(void *));

void kwi_map_free(kwi_map *table);

#endif
