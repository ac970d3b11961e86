/* Where the cache and wisdom live. */
#ifndef KWI_FOLDERS_H
#define KWI_FOLDERS_H

#include "base/file.h"
#include "settings/settings.h"

/* Each appends a path, which need not exist. */
kw_status kwi_cache_folder(const kw_settings *settings, kwi_text *path);
kw_status kwi_wisdom_folder(const kw_settings *settings, kwi_text *path);

/* Opens the output, after making its folder if that is missing. */
kw_status kwi_store_open(kwi_output *output, const kwi_text *path, bool is_private);

#endif
