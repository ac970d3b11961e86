/* Keeping a folder of cache entries within a size. */
#ifndef KWI_EVICTION_H
#define KWI_EVICTION_H

#include "base/error.h"

/* Removes entries, the oldest first, until the rest have at most `limit` bytes. A file that is not
 * named by a key stays, and does not count. */
kw_status kwi_evict(const char *folder, double limit);

#endif
