/* The warning of `kernwise check` about local memory that is shared with no barrier. */
#ifndef KWI_NATIVE_BARRIERS_H
#define KWI_NATIVE_BARRIERS_H

#include "native/source.h"
#include "settings/log.h"

/* Looks at the kernel and the helpers that it calls, and warns once for each. */
kw_status kwi_warn_of_missing_barrier(const kwi_native_source *source, const kwi_log *log);

#endif
