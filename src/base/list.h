/* Growing arrays: a pointer and a count, both zero at first. */
#ifndef KWI_LIST_H
#define KWI_LIST_H

#include <stddef.h>

void *kwi_list_grow(void *items_pointer, size_t *count, size_t item_size);

/* Appends a zeroed item and returns it, or NULL if memory ran out. Earlier items may move. */
#define KWI_APPEND(items, count) kwi_list_grow(&(items), &(count), sizeof(__typeof__(*(items))))

/* free(*pointer), for KWI_SCOPED. */
void kwi_free_pointer(void *pointer);
#define KWI_FREED __attribute__((cleanup(kwi_free_pointer)))

#endif
