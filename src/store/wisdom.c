#include "store/wisdom.h"

#include <dirent.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/suggest.h"

static const char *const efforts[] = {"off", "quick", "thorough", "exhaustive"};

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

static kw_status build_folder(const kw_settings *settings, const kwi_wisdom_key *key,
                              kwi_text *path)
{
    KWI_TRY(kwi_wisdom_folder(settings, path));
    kwi_text_printf(path, "/%s", kwi_hash_label(key->build).text);
    return kwi_text_status(path);
}

static kw_status entry_path(const kw_settings *settings, const kwi_wisdom_key *key, kwi_text *path)
{
    kwi_hash hash = {0};
    kwi_hash_string(&hash, key->device);
    kwi_hash_bytes(&hash, key->size, sizeof key->size);
    kwi_hash_string(&hash, key->detail);
    KWI_TRY(build_folder(settings, key, path));
    kwi_text_printf(path, "/%s.json", kwi_hash_label(hash).text);
    return kwi_text_status(path);
}

/* Also measures how far the entry is from the key. */
static bool unpack(json_t *entry, const kwi_wisdom_key *key, kwi_wisdom *wisdom, double *distance)
{
    int version = 0;
    const char *device = NULL, *effort = NULL, *name = NULL;
    json_int_t size[3];
    json_t *config = NULL, *value = NULL;
    size_t level = 0;
    if (json_unpack(entry, "{s:i, s:s, s:[III], s:s, s:F, s:o}", "version", &version, "device",
                    &device, "size", &size[0], &size[1], &size[2], "effort", &effort, "seconds",
                    &wisdom->seconds, "config", &config) ||
        version != KWI_WISDOM_VERSION || KWI_CHOOSE("effort", effort, efforts, &level))
        return false;
    wisdom->effort = (int)level;
    wisdom->is_same_device = strcmp(device, key->device) == 0;
    const bool is_same_backend = strncmp(device, key->device, strcspn(device, " ")) == 0;
    *distance = wisdom->is_same_device ? 0 : is_same_backend ? 1e3 : INFINITY;
    for (int axis = 0; axis < 3; axis++)
        *distance +=
            fabs(log2((double)KWI_MAX(size[axis], 1) / (double)KWI_MAX(key->size[axis], 1)));
    json_object_foreach(config, name, value)
    {
        if (!json_is_string(value) || kwi_wisdom_add(wisdom, name, json_string_value(value)))
            return false;
    }
    return true;
}

static bool read_entry(const char *path, const kwi_wisdom_key *key, kwi_wisdom *wisdom,
                       double *distance)
{
    json_auto_t *entry = json_load_file(path, 0, NULL);
    const bool is_read = entry && unpack(entry, key, wisdom, distance);
    if (!is_read)
        kwi_wisdom_free(wisdom);
    return is_read;
}

bool kwi_wisdom_get(const kw_settings *settings, const kwi_wisdom_key *key, kwi_wisdom *wisdom)
{
    KWI_TEXT(path);
    double distance = 0;
    return !entry_path(settings, key, &path) && read_entry(path.data, key, wisdom, &distance);
}

bool kwi_wisdom_nearest(const kw_settings *settings, const kwi_wisdom_key *key, kwi_wisdom *wisdom)
{
    KWI_TEXT(path);
    DIR *folder = build_folder(settings, key, &path) ? NULL : opendir(path.data);
    if (!folder)
        return false;
    const size_t folder_length = path.size;
    double least = INFINITY, distance = 0;
    for (const struct dirent *file; (file = readdir(folder));) {
        kwi_text_truncate(&path, folder_length);
        kwi_text_printf(&path, "/%s", file->d_name);
        kwi_wisdom found = {0};
        if (kwi_ends_with(path.data, ".json") && read_entry(path.data, key, &found, &distance) &&
            distance < least) {
            least = distance;
            kwi_wisdom_free(wisdom);
            *wisdom = found;
        } else {
            kwi_wisdom_free(&found);
        }
    }
    closedir(folder);
    return least < INFINITY;
}

kw_status kwi_wisdom_put(const kw_settings *settings, const kwi_wisdom_key *key,
                         const kwi_wisdom *wisdom)
{
    KWI_TEXT(path);
    KWI_TRY(entry_path(settings, key, &path));
    json_auto_t *present = json_load_file(path.data, 0, NULL);
    if (json_integer_value(json_object_get(present, "version")) > KWI_WISDOM_VERSION)
        return kwi_fail(KW_ERROR_FILE, "%s is from a newer Kernwise, and is left as it is",
                        path.data);
    json_t *config = json_object();
    for (size_t i = 0; i < wisdom->count; i++)
        json_object_set_new(config, wisdom->choices[i].name, json_string(wisdom->choices[i].value));
    json_auto_t *entry = json_pack(
        "{s:i, s:s, s:s, s:s, s:[III], s:s, s:s, s:f, s:o}", "version", KWI_WISDOM_VERSION,
        "kernel", key->kernel, "build", kwi_hash_label(key->build).text, "device", key->device,
        "size", (json_int_t)key->size[0], (json_int_t)key->size[1], (json_int_t)key->size[2],
        "detail", key->detail, "effort", efforts[wisdom->effort], "seconds", wisdom->seconds,
        "config", config);
    KWI_FREED char *text = json_dumps(entry, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    return text ? kwi_store_write(&path, false, text, strlen(text)) : kwi_out_of_memory();
}
