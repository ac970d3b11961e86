#include "base/json.h"

#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "base/suggest.h"

static kw_status parse(const char *text, size_t size, size_t flags, const char *name, json_t **json)
{
    const size_t mark = size >= 3 ? (size_t)(kwi_skip_mark(text) - text) : 0;
    json_error_t error;
    if ((*json = json_loadb(text + mark, size - mark, flags, &error)))
        return KW_OK;
    /* Jansson gives no text for some allocations that fail. */
    if (!*error.text || json_error_code(&error) == json_error_out_of_memory)
        return kwi_out_of_memory();
    if (json_error_code(&error) == json_error_invalid_utf8)
        return kwi_fail(KW_ERROR_INPUT, "%s:%d: this is not UTF-8 text: save it as UTF-8", name,
                        error.line);
    return kwi_fail(KW_ERROR_INPUT, "%s:%d: this is not valid JSON: %s", name,
                    KWI_MAX(error.line, 1), error.text);
}

kw_status kwi_json_parse(const char *text, size_t size, const char *name, json_t **json)
{
    return parse(text, size, 0, name, json);
}

kw_status kwi_json_parse_strictly(const char *text, const char *name, json_t **json)
{
    return parse(text, strlen(text), JSON_REJECT_DUPLICATES, name, json);
}

kw_status kwi_json_read(const char *path, size_t limit, json_t **json)
{
    KWI_TEXT(text);
    KWI_TRY(kwi_file_read_text(path, limit, &text));
    return kwi_json_parse(kwi_text_string(&text), text.size, path, json);
}

kw_status kwi_json_write(const char *path, const json_t *json, size_t flags)
{
    KWI_OUTPUT(output);
    if (!json)
        return kwi_out_of_memory();
    KWI_TRY(kwi_output_open(&output, path));
    if (json_dumpf(json, output.stream, flags) && !ferror(output.stream))
        return kwi_out_of_memory();
    fputc('\n', output.stream);
    return kwi_output_commit(&output);
}

json_t *kwi_json_text(const char *text)
{
    json_t *valid = json_string(text);
    if (valid)
        return valid;
    KWI_TEXT(plain);
    for (; *text; text++)
        kwi_text_append(&plain, *text & 0x80 ? "?" : text, 1);
    return plain.failed ? NULL : json_string(kwi_text_string(&plain));
}

json_t *kwi_json_get(json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    for (void *at = json_object_iter(object); at && !value; at = json_object_iter_next(object, at))
        value = kwi_same_word(json_object_iter_key(at), key) ? json_object_iter_value(at) : NULL;
    return json_is_null(value) ? NULL : value;
}

kwi_part kwi_part_get(const kwi_part *object, const char *key)
{
    kwi_part part = {kwi_json_get(object->json, key), object->file};
    kwi_format(part.path, sizeof part.path, "%s%s%s", object->path, *object->path ? "." : "", key);
    return part;
}

kwi_part kwi_part_item(const kwi_part *array, size_t index)
{
    kwi_part part = {json_array_get(array->json, index), array->file};
    kwi_format(part.path, sizeof part.path, "%s[%zu]", array->path, index);
    return part;
}

kw_status kwi_part_locate(const kwi_part *part, kw_status status)
{
    if (status)
        kwi_error_format("%s: %s%s%s", part->file, part->path, *part->path ? ": " : "",
                         kw_last_error());
    return kwi_because(KWI_CAUSE_IN_DOCUMENT, status);
}

kw_status kwi_part_check(const kwi_part *part, json_type type, bool is_required)
{
    const char *wanted = type == JSON_OBJECT  ? "an object, in { }"
                         : type == JSON_ARRAY ? "a list, in [ ]"
                                              : "a string, in quotes";
    if (!part->json)
        return is_required ? kwi_part_fail(part, "this is missing; it is %s", wanted) : KW_OK;
    return json_typeof(part->json) == type ? KW_OK : kwi_part_fail(part, "this must be %s", wanted);
}

kw_status kwi_part_text(const kwi_part *object, const char *key, bool is_required,
                        const char **value)
{
    const kwi_part part = kwi_part_get(object, key);
    KWI_TRY(kwi_part_check(&part, JSON_STRING, is_required));
    *value = part.json ? json_string_value(part.json) : *value;
    return KW_OK;
}

kw_status kwi_part_number(const kwi_part *object, const char *key, double least, double most,
                          double *value)
{
    const kwi_part part = kwi_part_get(object, key);
    double number = json_number_value(part.json);
    if (!part.json)
        return KW_OK;
    const bool is_number = json_is_string(part.json)
                               ? kwi_parse_real(json_string_value(part.json), &number)
                               : json_is_number(part.json);
    if (!is_number || !(number >= least && number <= most))
        return kwi_part_fail(&part, "this must be a number from %g to %g", least, most);
    *value = number;
    return KW_OK;
}

kw_status kwi_part_choose(const kwi_part *object, const char *key, bool is_required,
                          const char *const *words, size_t count, size_t stride, size_t *index)
{
    const kwi_part part = kwi_part_get(object, key);
    KWI_TRY(kwi_part_check(&part, JSON_STRING, is_required));
    return part.json
               ? kwi_part_locate(&part, kwi_choose_strided("value", json_string_value(part.json),
                                                           words, count, stride, index))
               : KW_OK;
}

json_t *kwi_json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *kwi_json_config(const kw_kernel_info *info)
{
    json_t *config = json_object();
    for (size_t i = 0; i < info->choice_count; i++) {
        const kw_choice *choice = &info->choices[i];
        int64_t number = 0;
        json_object_set_new(config, choice->name,
                            kwi_parse_integer(choice->value, &number)
                                ? json_integer(number)
                                : kwi_json_text(choice->value));
    }
    return config;
}
