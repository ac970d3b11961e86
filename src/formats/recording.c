#include "formats/recording.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/list.h"
#include "base/python_list.h"

enum { MOST_BYTES = 1 << 30, MOST_PARAMETERS = 1024, BLOCK = 1 << 16 };

kw_status kwi_recording_add_name(kwi_recording *recording, const char *name)
{
    json_auto_t *text = kwi_json_text(name);
    if (json_array_size(recording->names) == MOST_PARAMETERS)
        return kwi_fail(KW_ERROR_INPUT, "there are more parameters than the limit of %d",
                        MOST_PARAMETERS);
    for (size_t i = 0; i < json_array_size(recording->names); i++)
        if (json_equal(json_array_get(recording->names, i), text))
            return kwi_fail(KW_ERROR_INPUT, "the parameter '%.80s' comes twice", name);
    return json_array_append(recording->names, text) ? kwi_out_of_memory() : KW_OK;
}

kw_status kwi_recording_add_value(json_t *values, const char *text)
{
    kwi_value number = {0};
    const bool is_number = kwi_value_parse(text, &number) && isfinite(number.real);
    /* To a spreadsheet, 16.0 and 16 are one value. */
    if (is_number && fabs(number.real) < 0x1p53 && number.real == trunc(number.real))
        number = (kwi_value){.integer = (int64_t)number.real};
    return json_array_append_new(values,
                                 kwi_json_text(is_number ? kwi_value_label(number).text : text))
               ? kwi_out_of_memory()
               : KW_OK;
}

kw_status kwi_recording_add(kwi_recording *recording, json_t *values, double seconds)
{
    double *room = json_array_append(recording->rows, values)
                       ? NULL
                       : KWI_APPEND(recording->seconds, recording->count);
    if (!room)
        return kwi_out_of_memory();
    /* Older caches mark a failure by 1e20 ms. */
    *room = seconds > 0 && seconds < 1e16 ? seconds : INFINITY;
    return KW_OK;
}

static kw_status read_bytes(const char *path, kwi_text *text, bool *is_cut_short)
{
    gzFile file = gzopen(path, "rbe");
    if (!file)
        return kwi_fail(KW_ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
    char block[BLOCK];
    for (int got; text->size <= MOST_BYTES && !text->failed &&
                  (got = gzread(file, block, sizeof block)) > 0;)
        kwi_text_append(text, block, (size_t)got);
    int code = Z_OK;
    const char *cause = gzerror(file, &code);
    const kw_status status = code && code != Z_BUF_ERROR
                                 ? kwi_fail(KW_ERROR_INPUT, "cannot read %s", cause)
                                 : kwi_text_status(text);
    *is_cut_short = code == Z_BUF_ERROR;
    gzclose(file);
    if (text->size > MOST_BYTES)
        return kwi_fail(KW_ERROR_INPUT, "%s is larger than the limit of %s", path,
                        kwi_bytes_label(MOST_BYTES).text);
    if (!status && strlen(kwi_text_string(text)) != text->size)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s holds NUL bytes, so it is binary or UTF-16: save it as UTF-8 text",
                        path);
    return status;
}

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

static kw_status add_row(kwi_recording *recording, const kwi_part *configuration, double seconds)
{
    json_auto_t *values = json_array();
    for (size_t i = 0; i < json_array_size(recording->names); i++) {
        const char *name = json_string_value(json_array_get(recording->names, i));
        KWI_TEXT(text);
        if (!kwi_json_value_text(json_object_get(configuration->json, name), &text))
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

static kw_status read_json(kwi_recording *recording, const char *path, kwi_text *text)
{
    json_auto_t *json = NULL;
    recording->is_cut_short |= mend(text);
    KWI_TRY(kwi_json_parse(text->data, text->size, path, &json));
    const kwi_part root = {json, path}, cache = kwi_part_get(&root, "cache"),
                   results = kwi_part_get(&root, "results");
    if (!cache.json && !results.json)
        return kwi_part_fail(
            &root, "this has neither the 'results' of T4 nor the 'cache' of Kernel Tuner");
    return cache.json ? read_cache(recording, &root, &cache) : read_t4(recording, &root, &results);
}

kw_status kwi_recording_read(kwi_recording *recording, const char *path)
{
    *recording = (kwi_recording){json_array(), json_array()};
    KWI_TEXT(text);
    KWI_TRY(read_bytes(path, &text, &recording->is_cut_short));
    const char *start = kwi_skip_mark(kwi_text_string(&text));
    const bool is_json = start[strspn(start, " \t\r\n")] == '{';
    if (!is_json && recording->is_cut_short && strrchr(start, '\n'))
        kwi_text_truncate(&text, (size_t)(strrchr(start, '\n') - text.data));
    KWI_TRY(is_json ? read_json(recording, path, &text)
                    : kwi_recording_read_csv(recording, path, start));
    return recording->count ? KW_OK : kwi_fail(KW_ERROR_INPUT, "%s holds no results", path);
}

void kwi_recording_free(kwi_recording *recording)
{
    json_decref(recording->names);
    json_decref(recording->rows);
    free(recording->seconds);
    *recording = (kwi_recording){0};
}
