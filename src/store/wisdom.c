/* Finds the wisdom for a key or the nearest to it, and stores a winner. tune/ladder.c is its user.
 */
#include "store/wisdom.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/list.h"
#include "store/wisdom_entries.h"

void kwi_wisdom_name_device(const kw_device_info *info, kwi_text *name)
{
    kwi_text_printf(name, "%s %s x%d", info->backend, info->name, info->compute_units);
}

kw_status kwi_wisdom_add(kwi_wisdom *wisdom, const char *name, const char *value)
{
    kwi_wisdom_choice *choice = KWI_APPEND(wisdom->choices, wisdom->count);
    KWI_TRY(choice ? kwi_string_set(&choice->name, name) : kwi_out_of_memory());
    return kwi_string_set(&choice->value, value);
}

const char *kwi_wisdom_value(const kwi_wisdom *wisdom, const char *name)
{
    for (size_t i = 0; i < wisdom->count; i++)
        if (strcmp(wisdom->choices[i].name, name) == 0)
            return wisdom->choices[i].value;
    return NULL;
}

void kwi_wisdom_free(kwi_wisdom *wisdom)
{
    for (size_t i = 0; i < wisdom->count; i++) {
        free(wisdom->choices[i].name);
        free(wisdom->choices[i].value);
    }
    free(wisdom->choices);
    *wisdom = (kwi_wisdom){0};
}

/* 0 for the key's own entry, and INFINITY for one that says nothing of it. */
static double distance_between(const kwi_wisdom_entry *entry, const kwi_wisdom_key *key)
{
    if (strncmp(entry->device, key->device, strcspn(key->device, " ") + 1) != 0)
        return INFINITY;
    double distance = (strcmp(entry->device, key->device) ? 1e3 : 0) +
                      (strcmp(entry->detail, key->detail) ? 1e-3 : 0);
    for (int axis = 0; axis < 3; axis++)
        distance +=
            fabs(log2((double)KWI_MAX(entry->size[axis], 1) / (double)KWI_MAX(key->size[axis], 1)));
    return distance;
}

/* Of equals, it takes the most thorough, and of those the first. */
static bool take_nearest(json_t *entries, const kwi_wisdom_key *key, double furthest,
                         kwi_wisdom *wisdom)
{
    const kwi_label build = kwi_hash_label(key->build);
    kwi_wisdom_entry best = {.effort = -1}, entry;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (kwi_wisdom_unpack(json_array_get(entries, i), &entry) ||
            strcmp(entry.build, build.text) != 0)
            continue;
        const double distance = distance_between(&entry, key);
        if (distance < furthest || (distance == furthest && entry.effort > best.effort)) {
            furthest = distance;
            best = entry;
        }
    }
    if (!best.config)
        return false;
    *wisdom = (kwi_wisdom){best.effort, best.seconds, strcmp(best.device, key->device) == 0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(best.config, name, value)
    {
        if (kwi_wisdom_add(wisdom, name, json_string_value(value))) {
            kwi_wisdom_free(wisdom);
            return false;
        }
    }
    return true;
}

bool kwi_wisdom_get(const kwi_log *log, const kwi_wisdom_key *key, kwi_wisdom *wisdom)
{
    const kw_settings *settings = log->settings;
    const kwi_label build = kwi_hash_label(key->build);
    const kwi_wisdom_entry wanted = {key->kernel,
                                     build.text,
                                     key->device,
                                     key->detail,
                                     {key->size[0], key->size[1], key->size[2]}};
    json_auto_t *entries = json_array();
    KWI_TEXT(path);
    if (!kwi_wisdom_path(settings, &wanted, &path) &&
        kwi_wisdom_read(path.data, entries) == KW_ERROR_UNSUPPORTED)
        kwi_warn(log, "%s", kw_last_error());
    kwi_wisdom_collect_shipped(settings, entries);
    const bool is_found = take_nearest(entries, key, 0, wisdom);
    wisdom->effort = settings->retunes ? KWI_TUNE_OFF : wisdom->effort;
    return is_found;
}

bool kwi_wisdom_nearest(const kw_settings *settings, const kwi_wisdom_key *key, kwi_wisdom *wisdom)
{
    json_auto_t *entries = json_array();
    KWI_TEXT(path);
    if (!kwi_wisdom_folder(settings, &path)) {
        kwi_text_printf(&path, "/%s", kwi_hash_label(key->build).text);
        kwi_wisdom_collect(kwi_text_string(&path), entries, NULL);
    }
    kwi_wisdom_collect_shipped(settings, entries);
    return take_nearest(entries, key, 1e6, wisdom);
}

kw_status kwi_wisdom_put(const kw_settings *settings, const kwi_wisdom_key *key,
                         const kwi_wisdom *wisdom)
{
    json_t *config = json_object(), *group = NULL;
    int faults = 0;
    for (size_t i = 0; i < wisdom->count; i++)
        faults |= json_object_set_new(config, wisdom->choices[i].name,
                                      kwi_json_text(wisdom->choices[i].value));
    if (wisdom->group)
        faults |= !(group = json_integer(wisdom->group));
    json_auto_t *entry = json_pack(
        "{s:i, s:o, s:s, s:o, s:[III], s:s, s:s, s:f, s:I, s:o*, s:o}", "version",
        KWI_WISDOM_VERSION, "kernel", kwi_json_text(key->kernel), "build",
        kwi_hash_label(key->build).text, "device", kwi_json_text(key->device), "size",
        (json_int_t)key->size[0], (json_int_t)key->size[1], (json_int_t)key->size[2], "detail",
        key->detail, "effort", kwi_effort_names[wisdom->effort], "seconds", wisdom->seconds, "date",
        (json_int_t)time(NULL), "group", group, "config", config);
    bool is_stored = false;
    return entry && !faults ? kwi_wisdom_store(settings, entry, !wisdom->supersedes, &is_stored)
                            : kwi_out_of_memory();
}
