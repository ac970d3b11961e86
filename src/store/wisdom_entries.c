#include "store/wisdom_entries.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/list.h"
#include "base/suggest.h"

enum { MOST_BYTES = 256 << 20, BUILD_DIGITS = 32 };

const char *const kwi_effort_names[] = {"off", "quick", "thorough", "exhaustive"};

static kw_status check_version(const json_t *json)
{
    const json_int_t version = json_integer_value(json_object_get(json, "version"));
    if (version > KWI_WISDOM_VERSION)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "this is wisdom of version %lld, from a newer Kernwise: upgrade to read it",
                        (long long)version);
    return version > 0
               ? KW_OK
               : kwi_fail(
                     KW_ERROR_INPUT,
                     "this is not wisdom, since it has no version: see kernwise wisdom export");
}

kw_status kwi_wisdom_unpack(json_t *json, kwi_wisdom_entry *entry)
{
    KWI_TRY(check_version(json));
    *entry = (kwi_wisdom_entry){0};
    json_error_t error;
    const char *effort = NULL, *name = NULL;
    if (json_unpack_ex(json, &error, 0, "{s:s, s:s, s:s, s:s, s:[III], s:s, s:F, s?I, s?I, s:o}",
                       "kernel", &entry->kernel, "build", &entry->build, "device", &entry->device,
                       "detail", &entry->detail, "size", &entry->size[0], &entry->size[1],
                       &entry->size[2], "effort", &effort, "seconds", &entry->seconds, "date",
                       &entry->date, "group", &entry->group, "config", &entry->config))
        return kwi_fail(KW_ERROR_INPUT, "the entry is damaged: %s", error.text);
    size_t level = 0;
    KWI_TRY(KWI_CHOOSE("effort", effort, kwi_effort_names, &level));
    entry->effort = (int)level;
    bool is_sound = strspn(entry->build, "0123456789abcdef") == BUILD_DIGITS &&
                    !entry->build[BUILD_DIGITS] && json_is_object(entry->config) &&
                    entry->seconds > 0;
    json_t *value = NULL;
    json_object_foreach(entry->config, name, value) is_sound &= json_is_string(value);
    return is_sound ? KW_OK
                    : kwi_fail(KW_ERROR_INPUT, "the entry is damaged: it needs a build of 32 "
                                               "digits, seconds above 0, and a config of strings");
}

kw_status kwi_wisdom_path(const kw_settings *settings, const kwi_wisdom_entry *entry,
                          kwi_text *path)
{
    kwi_hash hash = {0};
    kwi_hash_string(&hash, entry->device);
    kwi_hash_bytes(&hash, entry->size, sizeof entry->size);
    kwi_hash_string(&hash, entry->detail);
    KWI_TRY(kwi_wisdom_folder(settings, path));
    kwi_text_printf(path, "/%s/%s.json", entry->build, kwi_hash_label(hash).text);
    return kwi_text_status(path);
}

kw_status kwi_wisdom_parse(const char *bytes, size_t size, const char *name, json_t *entries)
{
    json_auto_t *json = NULL;
    kwi_wisdom_entry entry;
    KWI_TRY(kwi_json_parse(bytes, size, name, &json));
    const kwi_part root = {json, name}, list = kwi_part_get(&root, "entries");
    KWI_TRY(
        kwi_part_locate(&root, list.json ? check_version(json) : kwi_wisdom_unpack(json, &entry)));
    KWI_TRY(kwi_part_check(&list, JSON_ARRAY, false));
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        const kwi_part item = kwi_part_item(&list, i);
        KWI_TRY(kwi_part_locate(&item, kwi_wisdom_unpack(item.json, &entry)));
    }
    return (list.json ? json_array_extend(entries, list.json) : json_array_append(entries, json))
               ? kwi_out_of_memory()
               : KW_OK;
}

kw_status kwi_wisdom_read(const char *path, json_t *entries)
{
    KWI_TEXT(text);
    KWI_TRY(kwi_file_read_text(path, MOST_BYTES, &text));
    return kwi_wisdom_parse(kwi_text_string(&text), text.size, path, entries);
}

/* Only what has a name of ours is looked at, since the folder may hold anything else too. */
static int is_ours(const struct dirent *file)
{
    const char *rest = file->d_name + strspn(file->d_name, "0123456789abcdef");
    return rest - file->d_name == BUILD_DIGITS && (!*rest || strcmp(rest, ".json") == 0);
}

static void collect(const char *folder, int depth, json_t *entries, json_t *damaged)
{
    KWI_FREED struct dirent **files = NULL;
    const int count = scandir(folder, &files, is_ours, alphasort);
    for (int i = 0; i < count; i++) {
        KWI_TEXT(path);
        KWI_TEXT(text);
        kwi_text_printf(&path, "%s/%s", folder, files[i]->d_name);
        const char *name = kwi_text_string(&path);
        if (!kwi_ends_with(name, ".json") && depth > 0)
            collect(name, depth - 1, entries, damaged);
        else if (!kwi_file_read(name, MOST_BYTES, &text) &&
                 kwi_wisdom_parse(kwi_text_string(&text), text.size, name, entries) ==
                     KW_ERROR_INPUT)
            json_array_append_new(damaged, json_string_nocheck(name));
        free(files[i]);
    }
}

void kwi_wisdom_collect(const char *folder, json_t *entries, json_t *damaged)
{
    collect(folder, 1, entries, damaged);
}

kw_status kwi_wisdom_collect_shipped(const kw_settings *settings, json_t *entries)
{
    json_array_extend(entries, settings->added_wisdom);
    const kw_status status =
        *settings->wisdom_file ? kwi_wisdom_read(settings->wisdom_file, entries) : KW_OK;
    return status ? kwi_fail(status, "the setting wisdom_file: %s", kw_last_error()) : KW_OK;
}

kw_status kwi_wisdom_export(const char *path, json_t *entries)
{
    json_auto_t *all = json_pack("{s:i, s:O}", "version", KWI_WISDOM_VERSION, "entries", entries);
    return kwi_json_write(path, all, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
}

kw_status kwi_wisdom_store(const kw_settings *settings, json_t *entry, bool merges, bool *is_stored)
{
    KWI_TEXT(path);
    kwi_wisdom_entry ours, theirs;
    *is_stored = false;
    KWI_TRY(kwi_wisdom_unpack(entry, &ours));
    KWI_TRY(kwi_wisdom_path(settings, &ours, &path));
    json_auto_t *present = json_load_file(path.data, 0, NULL);
    const kw_status status = kwi_wisdom_unpack(present, &theirs);
    if (status == KW_ERROR_UNSUPPORTED)
        return merges ? KW_OK
                      : kwi_fail(KW_ERROR_FILE, "%s is from a newer Kernwise, and is left as it is",
                                 path.data);
    if (!status && merges &&
        (ours.effort == theirs.effort ? ours.seconds >= theirs.seconds
                                      : ours.effort < theirs.effort))
        return KW_OK;
    KWI_FREED char *text = json_dumps(entry, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    KWI_TRY(text ? kwi_store_write(&path, false, text, strlen(text)) : kwi_out_of_memory());
    *is_stored = true;
    return KW_OK;
}
