/* Tuned and built kernels that a program carries. See docs/embedding.md. */
#ifndef KERNWISE_EMBEDDED_H
#define KERNWISE_EMBEDDED_H

#include "context.h"
#include "source.h"

/* Takes a file from `kernwise wisdom export`, from the disk or embedded. Its entries are copied,
 * add to those given before, and are never written anywhere. Kernels that have run keep their
 * configuration. A failure adds nothing. */
KW_API kw_status kw_context_add_wisdom(kw_context *context, const kw_source *file);

/* Takes a cache folder that `kernwise embed` has made into a kw_source, which is borrowed until the
 * context is destroyed. Its wisdom spares tuning, and its binaries spare the compiler. What does
 * not fit the kernel or the device is passed over. Call it before the first launch. */
KW_API kw_status kw_context_add_cache(kw_context *context, const kw_source *folder);

#endif
