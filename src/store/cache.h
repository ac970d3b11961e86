/* The cache of built kernels: one file for each key, with a version and a checksum. */
#ifndef KWI_CACHE_H
#define KWI_CACHE_H

#include "base/hash.h"
#include "store/folders.h"

/* An entry that is missing, damaged, or from another compiler is a miss. An empty `compiler`
 * takes any, so a machine that has none can run from a warm cache. The texts start empty. */
bool kwi_cache_get(const kw_settings *settings, kwi_hash key, const char *compiler,
                   kwi_text *binary, kwi_text *log);

kw_status kwi_cache_put(const kw_settings *settings, kwi_hash key, const char *compiler,
                        const kwi_text *binary, const kwi_text *log);

#endif
