#include "base/list.h"

#include <stdlib.h>
#include <string.h>

void *kwi_list_grow(void *items_pointer, size_t *count, size_t item_size)
{
    char *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    /* The capacity is the next power of two, so it need not be stored. */
    if ((*count & (*count - 1)) == 0) {
        items = reallocarray(items, *count ? 2 * *count : 1, item_size);
        if (!items)
            return NULL;
        memcpy(items_pointer, &items, sizeof items);
    }
    return memset(items + (*count)++ * item_size, 0, item_size);
}

void kwi_free_pointer(void *pointer)
{
    void *memory = NULL;
    memcpy(&memory, pointer, sizeof memory);
    free(memory);
}
