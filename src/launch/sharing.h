/* Keeps the promises of kernwise/view.h around each call that works on fields. */
#ifndef KWI_SHARING_H
#define KWI_SHARING_H

#include "launch/operation.h"

/* Holds each field of the operations. kwi_sharing_end follows, also after a failure. */
kw_status kwi_sharing_begin(kwi_operation *const *operations, size_t count);
/* Returns them. The result is `status`, if that is a failure. */
kw_status kwi_sharing_end(kwi_operation *const *operations, size_t count, kw_status status);

/* Puts each shared level in its home, and gives it to the caller. Does not wait. */
kw_status kwi_sharing_settle(kw_field *field);

#endif
