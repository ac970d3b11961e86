/* The cache of built kernels: one file for each key, with a version and a checksum. */
#ifndef KWI_CACHE_H
#define KWI_CACHE_H

#include "base/hash.h"
#include "store/folders.h"

typedef struct kwi_cache_key {
    kwi_hash exact;
    kwi_hash portable; /* the same on all machines that can run the binary */
} kwi_cache_key;

/* KW_ERROR_INPUT is a miss: the entry is absent, damaged, or from another compiler. KW_ERROR_FILE
 * says that there is no cache which this user alone controls. An empty `compiler` takes any, so a
 * machine that has none can run from a warm cache. The texts start empty. */
kw_status kwi_cache_get(const kw_settings *settings, kwi_cache_key key, const char *compiler,
                        kwi_text *binary, kwi_text *log);

/* Then keeps the cache within the setting cache_limit. */
kw_status kwi_cache_put(const kw_settings *settings, kwi_cache_key key, const char *compiler,
                        const kwi_text *binary, const kwi_text *log);

/* For the bytes of an entry that a program carries. Each is false if they are none of this
 * version's; unpacking also if they are damaged. */
bool kwi_cache_entry_key(const char *bytes, size_t size, kwi_cache_key *key);
bool kwi_cache_entry_unpack(const char *bytes, size_t size, kwi_text *binary, kwi_text *log);

#endif
