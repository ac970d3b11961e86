/* JSON files that people write or edit. Each failure names the file and the part at fault. */
#ifndef KWI_JSON_H
#define KWI_JSON_H

#include <jansson.h>

#include "base/text.h"
#include "kernwise/kernel.h"

/* `name` stands for the text in messages. The caller releases *json. */
kw_status kwi_json_parse(const char *text, size_t size, const char *name, json_t **json);
/* Also refuses a key that comes twice. */
kw_status kwi_json_parse_strictly(const char *text, const char *name, json_t **json);
kw_status kwi_json_read(const char *path, size_t limit, json_t **json);
/* The file appears whole or not at all. */
kw_status kwi_json_write(const char *path, const json_t *json, size_t flags);

/* Bytes that are not UTF-8 become '?'. */
json_t *kwi_json_text(const char *text);

/* JSON has no NaN or infinity, so those are null. */
json_t *kwi_json_number(double value);

/* A kernel's configuration, by the names of settings. */
json_t *kwi_json_config(const kw_kernel_info *info);

/* The value of a key in any case; NULL if it is absent or null. */
json_t *kwi_json_get(json_t *object, const char *key);

/* A value, or with a NULL `json` one that is absent or null, and where it stands. */
typedef struct kwi_part {
    json_t *json;
    const char *file;
    char path[96];
} kwi_part;

/* A key's case does not count. */
kwi_part kwi_part_get(const kwi_part *object, const char *key);
kwi_part kwi_part_item(const kwi_part *array, size_t index);

/* Puts "file: path: " before the message if `status` is a failure, and returns `status`. */
kw_status kwi_part_locate(const kwi_part *part, kw_status status);
#define kwi_part_fail(part, ...) kwi_part_locate(part, kwi_fail(KW_ERROR_INPUT, __VA_ARGS__))

/* Refuses one of another type, and with `is_required` an absent one. */
kw_status kwi_part_check(const kwi_part *part, json_type type, bool is_required);

/* Each leaves *value alone if the key is absent and not required. Text is borrowed. */
kw_status kwi_part_text(const kwi_part *object, const char *key, bool is_required,
                        const char **value);
kw_status kwi_part_number(const kwi_part *object, const char *key, double least, double most,
                          double *value);
/* One of `count` words, which lie `stride` bytes apart. */
kw_status kwi_part_choose(const kwi_part *object, const char *key, bool is_required,
                          const char *const *words, size_t count, size_t stride, size_t *index);
#define KWI_PART_CHOOSE(object, key, is_required, words, index)                                    \
    kwi_part_choose(object, key, is_required, (const char *const *)(words), KWI_COUNT(words),      \
                    sizeof((words)[0]), index)

#endif
