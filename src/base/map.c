#include "base/map.h"

#include <stdlib.h>

typedef struct kwi_map_slot {
    kwi_hash key;
    void *value;
    void (*destroy)(void *);
} slot;

/* The slot that holds the key, or the empty one where it belongs. */
static slot *find(slot *slots, size_t capacity, kwi_hash key)
{
    size_t index = key.low & (capacity - 1);
    while (slots[index].value && !kwi_hash_equal(slots[index].key, key))
        index = (index + 1) & (capacity - 1);
    return &slots[index];
}

void *kwi_map_get(const kwi_map *table, kwi_hash key)
{
    return table->count ? find(table->slots, table->capacity, key)->value : NULL;
}

static bool make_room(kwi_map *table)
{
    if (2 * table->count < table->capacity)
        return true;
    const size_t capacity = KWI_MAX(16, 2 * table->capacity);
    slot *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value)
            *find(slots, capacity, table->slots[i].key) = table->slots[i];
    free(table->slots);
    table->slots = slots;
    table->capacity = capacity;
    return true;
}

kw_status kwi_map_put(kwi_map *table, kwi_hash key, void *value, void (*destroy)(void *))
{
    if (!make_room(table)) {
        if (destroy)
            destroy(value);
        return kwi_out_of_memory();
    }
    *find(table->slots, table->capacity, key) = (slot){key, value, destroy};
    table->count++;
    return KW_OK;
}

void kwi_map_free(kwi_map *table)
{
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].destroy)
            table->slots[i].destroy(table->slots[i].value);
    free(table->slots);
    *table = (kwi_map){0};
}
