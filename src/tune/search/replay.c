/* Runs a search strategy against a recording, so that strategies can be judged with no device. */
#include "tune/search/replay.h"

#include <stdlib.h>

#include "base/list.h"

static kwi_hash hash_prefix(const kwi_point *point, size_t count)
{
    kwi_hash hash = {0};
    kwi_hash_bytes(&hash, point->at, count * sizeof *point->at);
    return hash;
}

static const kwi_point *find_row(const kwi_replay *replay, const kwi_point *point)
{
    return kwi_map_get(&replay->prefixes, hash_prefix(point, replay->space.count));
}

static bool is_legal(void *replay, const kwi_point *point)
{
    return find_row(replay, point);
}

static bool is_possible(void *replay, const kwi_point *point, size_t last)
{
    return kwi_map_get(&((kwi_replay *)replay)->prefixes, hash_prefix(point, last + 1));
}

static const char *value_at(const kwi_recording *recording, size_t row, size_t column)
{
    return json_string_value(json_array_get(json_array_get(recording->rows, row), column));
}

/* A column that has one value throughout is no parameter. */
static kw_status add_parameter(kwi_replay *replay, size_t column)
{
    const kwi_recording *recording = replay->recording;
    json_auto_t *places = json_object();
    for (size_t row = 0; row < recording->count; row++)
        if (!json_object_get(places, value_at(recording, row, column)))
            json_object_set_new(places, value_at(recording, row, column),
                                json_integer((json_int_t)json_object_size(places)));
    const size_t count = json_object_size(places);
    if (count < 2)
        return KW_OK;
    if (replay->space.count == KWI_MAX_PARAMETERS || count > KWI_MAX_VALUES)
        return kwi_fail(KW_ERROR_INPUT,
                        "the limits are %d parameters that vary, with %d values each",
                        KWI_MAX_PARAMETERS, KWI_MAX_VALUES);
    const size_t index = replay->space.count++;
    for (size_t row = 0; row < recording->count; row++)
        replay->points[row].at[index] =
            (uint16_t)json_integer_value(json_object_get(places, value_at(recording, row, column)));
    double *numbers = calloc(count, sizeof *numbers), *next = numbers;
    bool are_numbers = numbers;
    for (void *at = json_object_iter(places); at && are_numbers;
         at = json_object_iter_next(places, at))
        are_numbers = kwi_parse_real(json_object_iter_key(at), next++);
    if (!are_numbers)
        free(numbers);
    replay->space.parameters[index] = (kwi_parameter){count, are_numbers ? numbers : NULL};
    return KW_OK;
}

kw_status kwi_replay_make(kwi_replay *replay, const kwi_recording *recording)
{
    *replay =
        (kwi_replay){recording, {.is_legal = is_legal, .is_possible = is_possible, .user = replay}};
    if (!(replay->points = calloc(recording->count + 1, sizeof *replay->points)))
        return kwi_out_of_memory();
    for (size_t column = 0; column < json_array_size(recording->names); column++)
        KWI_TRY(add_parameter(replay, column));
    for (size_t row = 0; row < recording->count; row++)
        for (size_t count = 0; count <= replay->space.count; count++) {
            const kwi_hash prefix = hash_prefix(&replay->points[row], count);
            if (!kwi_map_get(&replay->prefixes, prefix))
                KWI_TRY(kwi_map_put(&replay->prefixes, prefix, &replay->points[row], NULL));
        }
    return KW_OK;
}

void kwi_replay_free(kwi_replay *replay)
{
    for (size_t i = 0; i < replay->space.count; i++)
        free((double *)replay->space.parameters[i].values);
    free(replay->points);
    kwi_map_free(&replay->prefixes);
    *replay = (kwi_replay){0};
}

kw_status kwi_replay_search(const kwi_replay *replay, const kwi_strategy *strategy, uint64_t seed,
                            size_t *rows, size_t *count)
{
    KWI_SCOPED(kwi_search_free) kwi_search search = {0};
    KWI_TRY(kwi_search_start(&search, &replay->space, strategy, seed));
    size_t visits = 0;
    for (kwi_point point; visits < *count && kwi_search_ask(&search, &point); visits++) {
        rows[visits] = (size_t)(find_row(replay, &point) - replay->points);
        KWI_TRY(kwi_search_tell(&search, &point, replay->recording->seconds[rows[visits]]));
    }
    *count = visits;
    return search.status;
}
