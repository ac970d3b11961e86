/* Memory for many small things that are freed together, such as the nodes of a tree. */
#ifndef KWI_ARENA_H
#define KWI_ARENA_H

#include <stddef.h>

/* Starts from zeros. */
typedef struct kwi_arena {
    struct kwi_arena_block *last;
    size_t left;
} kwi_arena;

/* Zeros, or NULL if memory ran out. */
void *kwi_arena_take(kwi_arena *arena, size_t size);

/* KWI_APPEND for a list that lies in the arena. */
void *kwi_arena_grow(kwi_arena *arena, void *items_pointer, size_t *count, size_t item_size);

void kwi_arena_free(kwi_arena *arena);

#endif
