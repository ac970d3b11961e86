/* A chain of blocks, each of which is handed out from its end to its start. */
#include "source/syntax/arena.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"

typedef struct kwi_arena_block {
    struct kwi_arena_block *before;
    int64_t bytes[];
} block;

void *kwi_arena_take(kwi_arena *arena, size_t size)
{
    size = (size_t)kwi_round_up((int64_t)size, sizeof(int64_t));
    if (!arena->last || size > arena->left) {
        const size_t room = KWI_MAX(size, (size_t)64 << 10);
        block *fresh = malloc(sizeof *fresh + room);
        if (!fresh)
            return NULL;
        fresh->before = arena->last;
        *arena = (kwi_arena){fresh, room};
    }
    arena->left -= size;
    return memset((char *)arena->last->bytes + arena->left, 0, size);
}

void *kwi_arena_grow(kwi_arena *arena, void *items_pointer, size_t *count, size_t item_size)
{
    char *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    if ((*count & (*count - 1)) == 0) {
        char *larger = kwi_arena_take(arena, (*count ? 2 * *count : 1) * item_size);
        if (!larger)
            return NULL;
        if (*count)
            memcpy(larger, items, *count * item_size);
        items = larger;
        memcpy(items_pointer, &items, sizeof items);
    }
    return items + (*count)++ * item_size;
}

void kwi_arena_free(kwi_arena *arena)
{
    while (arena->last) {
        block *before = arena->last->before;
        free(arena->last);
        arena->last = before;
    }
    arena->left = 0;
}
