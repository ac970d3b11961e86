/* Finds a binary among those that were linked into the program, before the cache is asked. */
#include "context/embedded.h"

#include <string.h>

#include "kernwise/embedded.h"
#include "store/wisdom_entries.h"

static kwi_hash memo_key(kwi_cache_key key)
{
    kwi_hash_string(&key.portable, "an embedded binary");
    return key.portable;
}

bool kwi_embedded_get(kw_context *context, kwi_cache_key key, kwi_text *binary, kwi_text *log)
{
    const kw_source *file = kwi_map_get(&context->memos, memo_key(key));
    return file && kwi_cache_entry_unpack(file->text, file->size, binary, log);
}

static kw_status add_binary(kw_context *context, const kw_source *file)
{
    kwi_cache_key key;
    if (!kwi_cache_entry_key(file->text, file->size, &key)) {
        kwi_warn(&context->log, "%s is from another version of Kernwise: embed a fresh cache",
                 file->path);
        return KW_OK;
    }
    if (kwi_map_get(&context->memos, memo_key(key)))
        return KW_OK;
    return kwi_map_put(&context->memos, memo_key(key), (void *)file, NULL);
}

kw_status kw_context_add_wisdom(kw_context *context, const kw_source *file)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(file);
    KWI_CHECK_RESERVED(file, "kw_source");
    json_t **entries = &context->settings->added_wisdom;
    if (!*entries && !(*entries = json_array()))
        return kwi_out_of_memory();
    if (file->text)
        return kwi_wisdom_parse(file->text, file->size ? file->size : strlen(file->text),
                                file->path ? file->path : "the application's wisdom", *entries);
    KWI_REQUIRE(file->path);
    return kwi_wisdom_read(file->path, *entries);
}

kw_status kw_context_add_cache(kw_context *context, const kw_source *folder)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(folder);
    KWI_CHECK_RESERVED(folder, "kw_source");
    size_t taken = 0;
    for (size_t i = 0; folder->path && i < folder->include_count; i++) {
        const kw_source *file = &folder->includes[i];
        if (!file->path || !file->text || !kwi_starts_with(file->path, folder->path))
            continue;
        const char *place = file->path + strlen(folder->path);
        const bool is_binary = kwi_starts_with(place, "/binaries/");
        const bool is_wisdom = kwi_starts_with(place, "/wisdom/") && kwi_ends_with(place, ".json");
        KWI_TRY(is_binary ? add_binary(context, file) : KW_OK);
        KWI_TRY(is_wisdom ? kw_context_add_wisdom(context, file) : KW_OK);
        taken += is_binary || is_wisdom;
    }
    if (!taken)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s holds neither binaries nor wisdom: run the program once with "
                        "KERNWISE_CACHE_DIR set to a folder, and embed that folder",
                        folder->path ? folder->path : "the kw_source");
    return KW_OK;
}
