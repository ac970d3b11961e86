/* For libraries built on this one, as the modules are. Applications need none of it. */
#ifndef KERNWISE_EXTENSION_H
#define KERNWISE_EXTENSION_H

#include "context.h"

/* Leaves `message` for kw_last_error() and returns `status`. */
KW_API kw_status kw_set_error(kw_status status, const char *message);

/* Makes the context own an object. If it is not detached first, kw_context_destroy calls `destroy`,
 * the latest first, while all fields and kernels still exist. Detaching what is not attached does
 * nothing, so `destroy` may do it too. */
KW_API kw_status kw_context_attach(kw_context *context, void *object,
                                   void (*destroy)(void *object));
KW_API void kw_context_detach(kw_context *context, void *object);

#endif
