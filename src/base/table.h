/* A table from keys to objects that it owns. Starts from zeros. */
#ifndef KWI_TABLE_H
#define KWI_TABLE_H

#include "base/hash.h"

typedef struct kwi_table {
    struct kwi_table_slot *slots;
    size_t count, capacity;
} kwi_table;

/* NULL if absent. */
void *kwi_table_get(const kwi_table *table, kwi_hash key);

/* The key must be new. `destroy` may be NULL. On failure the value is destroyed. */
kw_status kwi_table_put(kwi_table *table, kwi_hash key, void *value, void (*destroy)(void *));

void kwi_table_free(kwi_table *table);

#endif
