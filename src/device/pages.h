/* The host's own memory, for buffers that CPUs compute in and for mirrors of others. */
#ifndef KWI_PAGES_H
#define KWI_PAGES_H

#include "device/backend.h"

/* What can be allocated without swapping, or passing the limit of a container or a batch job. */
uint64_t kwi_pages_available(void);

/* Returns memory that is aligned to 128 bytes and not cleared, or NULL. `turn` counts the
 * caller's allocations. Release it by free(*pages). */
void *kwi_pages_allocate(size_t size, unsigned turn, void **pages);

/* memcpy, or with a NULL source memset to zero, on all threads. Each takes the share of the pages
 * that its groups take in a launch, so those lie in its own memory. */
void kwi_pages_copy(void *target, const void *source, size_t size);

/* A back end's `transfer`, for a buffer that is host memory. */
void kwi_pages_transfer(kwi_direction direction, void *buffer, const kwi_region *region,
                        void *host);

#endif
