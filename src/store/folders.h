/* Where the cache and wisdom live. */
#ifndef KWI_FOLDERS_H
#define KWI_FOLDERS_H

#include "base/settings.h"
#include "base/text.h"

/* Each appends a path, which need not exist. */
kw_status kwi_cache_folder(const kw_settings *settings, kwi_text *path);
kw_status kwi_wisdom_folder(const kw_settings *settings, kwi_text *path);

/* Writes the file, after making its folder if that is missing. */
kw_status kwi_store_write(const kwi_text *path, bool is_private, const void *bytes, size_t size);

#endif
