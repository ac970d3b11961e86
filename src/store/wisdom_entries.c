/* Reads, checks and writes the JSON files of wisdom, for wisdom.c and for the command. */
#include "store/wisdom_entries.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/list.h"
#include "base/suggest.h"

enum { MOST_BYTES = 256 << 20 };

const char *const kwi_effort_names[] = {"off", "quick", "thorough", "exhaustive"};

static kw_status check_version(const json_t *json)
{
    const double version = json_number_value(json_object_get(json, "version"));
    if (version > KWI_WISDOM_VERSION)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "this is wisdom of version %g, from a newer Kernwise: upgrade to read it",
                        version);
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
    bool is_sound =
        kwi_is_hash_label(entry->build, "") && json_is_object(entry->config) && entry->seconds > 0;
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
    return kwi_is_hash_label(file->d_name, "") || kwi_is_hash_label(file->d_name, ".json");
}

static void collect_file(const char *path, json_t *entries, json_t *unread)
{
    KWI_TEXT(text);
    if (kwi_file_read(path, MOST_BYTES, &text))
        return;
    const kw_status status = kwi_wisdom_parse(kwi_text_string(&text), text.size, path, entries);
    if (status == KW_ERROR_INPUT || status == KW_ERROR_UNSUPPORTED)
        json_object_set_new_nocheck(unread, path, json_boolean(status == KW_ERROR_UNSUPPORTED));
}

static void collect(const char *folder, int depth, json_t *entries, json_t *unread)
{
    KWI_FREED struct dirent **files = NULL;
    const int count = scandir(folder, &files, is_ours, alphasort);
    for (int i = 0; i < count; i++) {
        KWI_TEXT(path);
        kwi_text_printf(&path, "%s/%s", folder, files[i]->d_name);
        if (!kwi_ends_with(files[i]->d_name, ".json") && depth > 0)
            collect(kwi_text_string(&path), depth - 1, entries, unread);
        else
            collect_file(kwi_text_string(&path), entries, unread);
        free(files[i]);
    }
}

void kwi_wisdom_collect(const char *folder, json_t *entries, json_t *unread)
{
    collect(folder, 1, entries, unread);
}

kw_status kwi_wisdom_collect_shipped(const kw_settings *settings, json_t *entries)
{
    json_array_extend(entries, settings->added_wisdom);
    const kw_status status =
        *settings->wisdom_file ? kwi_wisdom_read(settings->wisdom_file, entries) : KW_OK;
    return status ? kwi_fail(status, "the setting wisdom_file: %s", kw_last_error()) : KW_OK;
}

static kw_status commit(kwi_output *output, const json_t *json)
{
    if (json_dumpf(json, output->stream, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) &&
        !ferror(output->stream))
        return kwi_out_of_memory();
    fputc('\n', output->stream);
    KWI_TRY(kwi_output_sync(output));
    return kwi_output_commit(output);
}

/* Reads what is about to be replaced, or gives NULL if that is nothing, or damaged. What cannot be
 * read now may be sound, so it is a failure. */
static kw_status read_present(const char *path, json_t **json)
{
    KWI_TEXT(text);
    struct stat found;
    if (stat(path, &found) || !S_ISREG(found.st_mode) || found.st_size > MOST_BYTES)
        return KW_OK;
    KWI_TRY(kwi_file_read(path, MOST_BYTES, &text));
    const kw_status status = kwi_json_parse(kwi_text_string(&text), text.size, path, json);
    if (check_version(*json) == KW_ERROR_UNSUPPORTED)
        return kwi_fail(KW_ERROR_UNSUPPORTED, "%s is from a newer Kernwise, and is left as it is",
                        path);
    return status == KW_ERROR_MEMORY ? kwi_out_of_memory() : KW_OK;
}

kw_status kwi_wisdom_export(const char *path, json_t *entries)
{
    KWI_OUTPUT(output);
    json_auto_t *present = NULL;
    json_auto_t *all = json_pack("{s:i, s:O}", "version", KWI_WISDOM_VERSION, "entries", entries);
    KWI_TRY(read_present(path, &present));
    KWI_TRY(kwi_output_open(&output, path));
    return commit(&output, all);
}

static bool is_better(const kwi_wisdom_entry *a, const kwi_wisdom_entry *b)
{
    return a->effort == b->effort ? a->seconds < b->seconds : a->effort > b->effort;
}

kw_status kwi_wisdom_store(const kw_settings *settings, json_t *entry, bool merges, bool *is_stored)
{
    KWI_TEXT(path);
    KWI_OUTPUT(output);
    json_auto_t *present = NULL;
    kwi_wisdom_entry ours, theirs;
    *is_stored = false;
    KWI_TRY(kwi_wisdom_unpack(entry, &ours));
    KWI_TRY(kwi_wisdom_path(settings, &ours, &path));
    const kw_status status = read_present(path.data, &present);
    if (status)
        return merges && status == KW_ERROR_UNSUPPORTED ? KW_OK : status;
    if (merges && !kwi_wisdom_unpack(present, &theirs) && !is_better(&ours, &theirs))
        return KW_OK;
    /* The cache folder must be private even if wisdom is the first to need it. */
    KWI_TRY(kwi_store_open(&output, &path, !*settings->wisdom_dir));
    KWI_TRY(commit(&output, entry));
    *is_stored = true;
    return KW_OK;
}
