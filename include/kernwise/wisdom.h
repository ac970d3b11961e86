/* Wisdom that an application brings along, so that its first start needs no tuning. See
 * docs/tuning.md. */
#ifndef KERNWISE_WISDOM_H
#define KERNWISE_WISDOM_H

#include "context.h"

/* Takes the bytes of a file from `kernwise wisdom export`, or of one entry in a wisdom folder. They
 * are copied, add to those given before, and are never written anywhere. Kernels that have run keep
 * their configuration. A failure adds nothing. */
KW_API kw_status kw_context_add_wisdom(kw_context *context, const void *bytes, size_t size);

#endif
