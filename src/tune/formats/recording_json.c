/* A recorded space as JSON: T4, or a cache of Kernel Tuner. */
#include <string.h>

#include "base/number.h"
#include "expr/json_value.h"
#include "tune/formats/recording.h"

/* In both forms the results are objects two levels down. Text that ends early is cut after the last
 * whole one, and closed. */
static bool mend(kwi_text *text)
{
    size_t depth = 0, end = 0;
    char opener = '\0', closer = '\0';
    bool in_string = false;
    for (size_t i = 0; i < text->size; i++) {
        const char letter = text->data[i];
        if (in_string || letter == '"') {
            in_string ^= letter == '"';
            i += letter == '\\';
        } else if ((letter == '{' || letter == '[') && ++depth == 2) {
            opener = letter;
        } else if ((letter == '}' || letter == ']') && depth && --depth == 2 && letter == '}') {
            end = i + 1;
            closer = opener == '{' ? '}' : ']';
        }
    }
    if (!depth || !end)
        return false;
    kwi_text_truncate(text, end);
    kwi_text_printf(text, "%c}", closer);
    return true;
}

/* Python writes NaN and Infinity bare, though JSON has neither. They become strings. */
static void quote_non_finite(const kwi_text *text, kwi_text *quoted)
{
    static const char *const words[] = {"NaN", "Infinity", "-Infinity"};
    const char *copied = kwi_text_string(text), *end = copied + text->size;
    bool in_string = false;
    for (const char *at = copied; at < end; at++) {
        in_string ^= *at == '"';
        at += in_string && *at == '\\';
        for (size_t i = 0; i < KWI_COUNT(words) && !in_string; i++)
            if (*at == *words[i] && strncmp(at, words[i], strlen(words[i])) == 0) {
                kwi_text_append(quoted, copied, (size_t)(at - copied));
                kwi_text_printf(quoted, "\"%s\"", words[i]);
                copied = at + strlen(words[i]);
                at = copied - 1;
            }
    }
    kwi_text_append(quoted, copied, (size_t)(end - copied));
}

static kw_status add_row(kwi_recording *recording, const kwi_part *configuration, double seconds)
{
    json_auto_t *values = json_array();
    for (size_t i = 0; i < json_array_size(recording->names); i++) {
        const char *name = json_string_value(json_array_get(recording->names, i));
        KWI_TEXT(text);
        const json_t *value = json_object_get(configuration->json, name);
        if (json_is_null(value))
            kwi_text_add(&text, "None");
        else if (!kwi_json_value_text(value, &text))
            return kwi_part_fail(configuration,
                                 "this has no number or string for the parameter '%s'", name);
        KWI_TRY(kwi_text_status(&text));
        KWI_TRY(kwi_recording_add_value(values, kwi_text_string(&text)));
    }
    return kwi_recording_add(recording, values, seconds);
}

/* Anything but a number, such as the name of a failure, gives 0. */
static double number_in(const json_t *json)
{
    double number = 0;
    return json_is_string(json) && kwi_parse_real(json_string_value(json), &number)
               ? number
               : json_number_value(json);
}

static kw_status read_cache(kwi_recording *recording, const kwi_part *root, const kwi_part *cache)
{
    const kwi_part names = kwi_part_get(root, "tune_params_keys");
    KWI_TRY(kwi_part_check(&names, JSON_ARRAY, true));
    KWI_TRY(kwi_part_check(cache, JSON_OBJECT, true));
    for (size_t i = 0; i < json_array_size(names.json); i++) {
        const kwi_part name = kwi_part_item(&names, i);
        KWI_TRY(kwi_part_check(&name, JSON_STRING, true));
        KWI_TRY(kwi_part_locate(&name,
                                kwi_recording_add_name(recording, json_string_value(name.json))));
    }
    for (void *at = json_object_iter(cache->json); at;
         at = json_object_iter_next(cache->json, at)) {
        const kwi_part entry = kwi_part_get(cache, json_object_iter_key(at));
        KWI_TRY(add_row(recording, &entry, 1e-3 * number_in(kwi_json_get(entry.json, "time"))));
    }
    return KW_OK;
}

/* The measurement called "time", else the mean of the runtimes; 0 for a failure. */
static double time_of(json_t *result)
{
    const char *invalidity = json_string_value(kwi_json_get(result, "invalidity"));
    json_t *measurements = kwi_json_get(result, "measurements");
    json_t *runtimes = kwi_json_get(kwi_json_get(result, "times"), "runtimes");
    if (invalidity && !kwi_same_word(invalidity, "correct"))
        return 0;
    for (size_t i = 0; i < json_array_size(measurements); i++) {
        json_t *measurement = json_array_get(measurements, i);
        const char *name = json_string_value(kwi_json_get(measurement, "name"));
        if (name && kwi_same_word(name, "time"))
            return number_in(kwi_json_get(measurement, "value"));
    }
    double mean = 0;
    for (size_t i = 0; i < json_array_size(runtimes); i++)
        mean += number_in(json_array_get(runtimes, i)) / (double)json_array_size(runtimes);
    return mean;
}

static kw_status read_t4(kwi_recording *recording, const kwi_part *root, const kwi_part *results)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"milliseconds", 1e-3},
                 {"miliseconds", 1e-3},
                 {"ms", 1e-3},
                 {"seconds", 1},
                 {"s", 1},
                 {"microseconds", 1e-6},
                 {"us", 1e-6},
                 {"nanoseconds", 1e-9},
                 {"ns", 1e-9}};
    const kwi_part metadata = kwi_part_get(root, "metadata");
    size_t unit = 0;
    KWI_TRY(KWI_PART_CHOOSE(&metadata, "timeunit", false, units, &unit));
    KWI_TRY(kwi_part_check(results, JSON_ARRAY, true));
    for (size_t i = 0; i < json_array_size(results->json); i++) {
        const kwi_part result = kwi_part_item(results, i),
                       configuration = kwi_part_get(&result, "configuration");
        KWI_TRY(kwi_part_check(&configuration, JSON_OBJECT, true));
        for (void *at = i ? NULL : json_object_iter(configuration.json); at;
             at = json_object_iter_next(configuration.json, at))
            KWI_TRY(kwi_part_locate(&configuration,
                                    kwi_recording_add_name(recording, json_object_iter_key(at))));
        KWI_TRY(add_row(recording, &configuration, units[unit].seconds * time_of(result.json)));
    }
    return KW_OK;
}

kw_status kwi_recording_read_json(kwi_recording *recording, const char *path, kwi_text *text)
{
    json_auto_t *json = NULL;
    recording->is_cut_short |= mend(text);
    KWI_TEXT(quoted);
    quote_non_finite(text, &quoted);
    KWI_TRY(kwi_text_status(&quoted));
    KWI_TRY(kwi_json_parse(kwi_text_string(&quoted), quoted.size, path, &json));
    const kwi_part root = {json, path}, cache = kwi_part_get(&root, "cache"),
                   results = kwi_part_get(&root, "results");
    if (!cache.json && !results.json)
        return kwi_part_fail(
            &root, "this has neither the 'results' of T4 nor the 'cache' of Kernel Tuner");
    return cache.json ? read_cache(recording, &root, &cache) : read_t4(recording, &root, &results);
}
