/* Wisdom as whole entries in JSON: to list, export, import and prune. */
#ifndef KWI_WISDOM_ENTRIES_H
#define KWI_WISDOM_ENTRIES_H

#include "base/json.h"
#include "store/wisdom.h"

/* What an entry says, borrowed from it. */
typedef struct kwi_wisdom_entry {
    const char *kernel, *build, *device, *detail;
    json_int_t size[3];
    int effort;
    double seconds;
    json_int_t date, group; /* each 0 if it has none */
    json_t *config;         /* an object of strings */
} kwi_wisdom_entry;

extern const char *const kwi_effort_names[KWI_TUNE_EXHAUSTIVE + 1];

/* KW_ERROR_UNSUPPORTED for one of a newer version. */
kw_status kwi_wisdom_unpack(json_t *json, kwi_wisdom_entry *entry);

/* Appends where the entry lies in the wisdom folder. */
kw_status kwi_wisdom_path(const kw_settings *settings, const kwi_wisdom_entry *entry,
                          kwi_text *path);

/* Each appends to the array `entries`: all of an exported file or of a single entry's, or nothing.
 * `name` stands for the bytes in messages. */
kw_status kwi_wisdom_parse(const char *bytes, size_t size, const char *name, json_t *entries);
kw_status kwi_wisdom_read(const char *path, json_t *entries);

/* Appends the entries in a folder and in its folders, which need not exist. The object `unread`,
 * unless it is NULL, gets the path of each other file: with true if it is of a newer version, and
 * false if it is damaged. */
void kwi_wisdom_collect(const char *folder, json_t *entries, json_t *unread);

/* Appends those that are only read: of the setting wisdom_file, and of kw_context_add_wisdom. */
kw_status kwi_wisdom_collect_shipped(const kw_settings *settings, json_t *entries);

/* Refuses to replace a file of a newer version. */
kw_status kwi_wisdom_export(const char *path, json_t *entries);

/* Stores an entry, but never over one of a newer version. With `merges`, one that is there stays
 * unless this is more thorough, or as thorough and faster. */
kw_status kwi_wisdom_store(const kw_settings *settings, json_t *entry, bool merges,
                           bool *is_stored);

#endif
