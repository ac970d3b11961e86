/* Buffers and transfers, with their accounts kept. */
#ifndef KWI_MEMORY_H
#define KWI_MEMORY_H

#include "context/context.h"

/* Refuses `count` buffers of `size` bytes that would not fit, and says how much was needed. */
kw_status kwi_check_room(kw_context *context, const char *what, double size, int count);

/* The buffer is not cleared. With `host` it wraps that memory. */
kw_status kwi_buffer_create(kw_context *context, size_t size, void *host, kwi_buffer *buffer);

/* Makes it at least that large, losing its contents if it must grow. */
kw_status kwi_buffer_reserve(kw_context *context, size_t size, kwi_buffer *buffer);

/* Takes a buffer of zeros too. */
void kwi_buffer_free(kw_context *context, kwi_buffer *buffer);

/* A transfer of the user's data, which is counted, timed and traced. Waits. */
kw_status kwi_transfer(kw_context *context, kwi_direction direction, const char *name,
                       const kwi_buffer *buffer, const kwi_region *region, void *host);

/* A transfer of the first `size` bytes for the library's own ends, which is not. Waits. */
kw_status kwi_buffer_move(kw_context *context, kwi_direction direction, const kwi_buffer *buffer,
                          void *host, size_t size);

#endif
