/* Converts the tuner's trials to T4's results and back, for the journal and for --t4. */
#include "tuning/t4.h"

#include <math.h>
#include <time.h>

#include "base/json.h"
#include "base/suggest.h"

enum { LONGEST_MESSAGE = 4000 };

static json_t *list_point(const kwi_point *point)
{
    size_t count = KWI_MAX_PARAMETERS;
    while (count && !point->at[count - 1])
        count--;
    json_t *places = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(places, json_integer(point->at[i]));
    return places;
}

static json_t *list_times(const kwi_trial *trial)
{
    json_t *runtimes = json_array();
    for (size_t i = 0; i < trial->runtime_count; i++)
        json_array_append_new(runtimes, json_real(1e3 * trial->runtimes[i]));
    /* The schema has one name for the build's time, and Kernel Tuner another. */
    return json_pack("{s:f, s:f, s:o, s:f, s:f}", "compilation_time", 1e3 * trial->build_seconds,
                     "compilation", 1e3 * trial->build_seconds, "runtimes", runtimes,
                     "search_algorithm", 1e3 * trial->search_seconds, "validation",
                     1e3 * trial->check_seconds);
}

json_t *t4_result(const kwi_trial *trial, json_t *configuration)
{
    char date[32], message[LONGEST_MESSAGE];
    struct tm parts;
    strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S+00:00",
             gmtime_r(&(time_t){trial->date}, &parts));
    kwi_format(message, sizeof message, "%s", trial->message ? trial->message : "");
    json_t *time =
        !trial->verdict
            ? json_real(1e3 * trial->seconds)
            : json_string(trial->verdict == KWI_FAILED_COMPILE       ? "CompilationFailedConfig"
                          : trial->verdict == KWI_FAILED_CONSTRAINTS ? "InvalidConfig"
                                                                     : "RuntimeFailedConfig");
    json_t *ours =
        json_pack("{s:o, s:I, s:f, s:b, s:b, s:b, s:o*}", "point", list_point(&trial->point),
                  "date", (json_int_t)trial->date, "elapsed", 1e3 * trial->elapsed, "default",
                  trial->is_default, "finalist", trial->is_finalist, "winner", trial->is_winner,
                  "message", *message ? kwi_json_text(message) : NULL);
    return json_pack("{s:s, s:O, s:o, s:s, s:i, s:[s], s:[{s:s, s:o, s:s}], s:o}", "timestamp",
                     date, "configuration", configuration, "times", list_times(trial), "invalidity",
                     kwi_verdict_names[trial->verdict], "correctness", !trial->verdict,
                     "objectives", "time", "measurements", "name", "time", "value", time, "unit",
                     "ms", "kernwise", ours);
}

bool t4_trial(const json_t *result, kwi_trial *trial)
{
    json_t *runtimes = NULL, *time = NULL, *point = NULL, *configuration = NULL;
    const char *invalidity = NULL;
    json_int_t date = 0;
    int is_default = 0, is_finalist = 0, is_winner = 0;
    size_t verdict = 0;
    *trial = (kwi_trial){0};
    if (json_unpack(
            (json_t *)result,
            "{s:o, s:{s:F, s:o, s:F, s:F}, s:s, s:[{s:o}], s:{s:o, s:I, s:F, s:b, s:b, s:b, s?s}}",
            "configuration", &configuration, "times", "compilation", &trial->build_seconds,
            "runtimes", &runtimes, "search_algorithm", &trial->search_seconds, "validation",
            &trial->check_seconds, "invalidity", &invalidity, "measurements", "value", &time,
            "kernwise", "point", &point, "date", &date, "elapsed", &trial->elapsed, "default",
            &is_default, "finalist", &is_finalist, "winner", &is_winner, "message",
            &trial->message) ||
        KWI_CHOOSE("invalidity", invalidity, kwi_verdict_names, &verdict))
        return false;
    for (size_t i = 0; i < KWI_MAX_PARAMETERS; i++)
        trial->point.at[i] = (uint16_t)json_integer_value(json_array_get(point, i));
    for (; trial->runtime_count < KWI_MIN(json_array_size(runtimes), KWI_MAX_RUNTIMES);
         trial->runtime_count++)
        trial->runtimes[trial->runtime_count] =
            json_number_value(json_array_get(runtimes, trial->runtime_count)) / 1e3;
    trial->verdict = (kwi_verdict)verdict;
    trial->seconds = verdict ? INFINITY : json_number_value(time) / 1e3;
    trial->build_seconds /= 1e3;
    trial->search_seconds /= 1e3;
    trial->check_seconds /= 1e3;
    trial->elapsed /= 1e3;
    trial->date = date;
    trial->is_default = is_default;
    trial->is_finalist = is_finalist;
    trial->is_winner = is_winner;
    /* Times that no clock gave are damage, and would leave a chart with no scale. */
    return (verdict ? !is_winner : trial->seconds >= 1e-12 && trial->seconds <= 1e9) &&
           trial->elapsed >= 0 && trial->elapsed <= 1e9;
}

kw_status t4_write(const char *path, const char *device, json_t *kernels)
{
    json_auto_t *results = json_array();
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        json_t *kernel = json_array_get(kernels, i), *own = json_object_get(kernel, "results");
        for (size_t at = 0; at < json_array_size(own); at++)
            json_object_set(json_object_get(json_array_get(own, at), "kernwise"), "kernel",
                            json_object_get(kernel, "name"));
        json_array_extend(results, own);
    }
    json_auto_t *all =
        json_pack("{s:s, s:{s:s, s:o}, s:O}", "schema_version", "1.0.0", "metadata", "timeunit",
                  "milliseconds", "device", kwi_json_text(device), "results", results);
    return kwi_json_write(path, all, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
}
