/* Works out the folders of the cache and of wisdom from the settings and the environment. */
#include "store/folders.h"

#include <stdlib.h>

static kw_status check_allowed(const kw_settings *settings)
{
    return settings->stores_nothing ? kwi_fail(KW_ERROR_FILE, "only rank 0 stores anything")
                                    : KW_OK;
}

kw_status kwi_cache_folder(const kw_settings *settings, kwi_text *path)
{
    KWI_TRY(check_allowed(settings));
    const char *shared = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (*settings->cache_dir)
        kwi_text_add(path, settings->cache_dir);
    else if (shared && *shared == '/')
        kwi_text_printf(path, "%s/kernwise", shared);
    else if (home && *home)
        kwi_text_printf(path, "%s/.cache/kernwise", home);
    else
        return kwi_fail(KW_ERROR_FILE, "there is no cache folder, since HOME is not set");
    return kwi_text_status(path);
}

kw_status kwi_wisdom_folder(const kw_settings *settings, kwi_text *path)
{
    KWI_TRY(check_allowed(settings));
    if (!*settings->wisdom_dir)
        KWI_TRY(kwi_cache_folder(settings, path));
    kwi_text_add(path, *settings->wisdom_dir ? settings->wisdom_dir : "/wisdom");
    return kwi_text_status(path);
}

kw_status kwi_store_open(kwi_output *output, const kwi_text *path, bool is_private)
{
    KWI_TEXT(folder);
    KWI_TRY(kwi_text_status(path));
    kwi_path_beside(&folder, path->data, ".");
    KWI_TRY(kwi_text_status(&folder));
    KWI_TRY(kwi_folder_create(folder.data, is_private));
    return kwi_output_open(output, path->data);
}
