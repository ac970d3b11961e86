/* kernwise replay: tries a search strategy on the recorded times of a whole space. */
#include "tools/tools.h"

#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "base/system.h"
#include "console.h"
#include "expr/json_value.h"

static json_t *configuration_of(const kwi_recording *recording, size_t row)
{
    json_t *configuration = json_object();
    for (size_t i = 0; i < json_array_size(recording->names); i++)
        json_object_set_new(configuration, json_string_value(json_array_get(recording->names, i)),
                            kwi_json_value(json_string_value(
                                json_array_get(json_array_get(recording->rows, row), i))));
    return configuration;
}

static void report(const cli_call *call, const kwi_recording *recording, const size_t *rows,
                   size_t count, double seconds)
{
    json_auto_t *visited = json_array();
    size_t best = rows[0];
    double optimum = INFINITY;
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(visited, json_integer((json_int_t)rows[i]));
        best = recording->seconds[rows[i]] < recording->seconds[best] ? rows[i] : best;
    }
    for (size_t row = 0; row < recording->count; row++)
        optimum = fmin(optimum, recording->seconds[row]);
    const double found = recording->seconds[best], quality = isfinite(found) ? optimum / found : 0;
    json_auto_t *configuration =
        isfinite(found) ? configuration_of(recording, best) : json_object();
    json_object_update_new(
        call->json,
        json_pack("{s:I, s:O, s:o, s:f, s:f, s:O}", "rows", (json_int_t)recording->count, "best",
                  configuration, "best_seconds", kwi_json_number(found), "quality", quality,
                  "seconds_a_pick", seconds / (double)count, "visited", visited));
    if (call->json)
        return;
    printf("%zu of %zu configurations, at %.2g ms a pick\n", count, recording->count,
           1e3 * seconds / (double)count);
    KWI_FREED char *text = json_dumps(configuration, 0);
    if (isfinite(found) && text)
        printf("the best found takes %.4g ms, which is %.1f%% of the best's speed: row %zu, %s\n",
               1e3 * found, 100 * quality, best, text);
    else
        printf("all of them failed\n");
}

static kw_status run(const cli_call *call)
{
    int64_t evaluations = 100, seed = 0;
    const char *path = call->operands[0], *name = cli_flag_value(call, "strategy");
    const kwi_strategy *strategy = NULL;
    KWI_TRY(cli_flag_integer(call, "evaluations", 1, 1000000000, &evaluations));
    KWI_TRY(cli_flag_integer(call, "seed", 0, INT64_MAX, &seed));
    KWI_TRY(kwi_strategy_find(name ? name : "model", &strategy));
    KWI_SCOPED(kwi_recording_free) kwi_recording recording = {0};
    KWI_SCOPED(kwi_replay_free) kwi_replay replay = {0};
    KWI_TRY(kwi_recording_read(&recording, path));
    if (recording.is_cut_short)
        cli_warn("%s is cut short; its %zu whole results are used", path, recording.count);
    KWI_TRY(kwi_part_locate(&(kwi_part){.file = path}, kwi_replay_make(&replay, &recording)));
    size_t count = KWI_MIN((size_t)evaluations, recording.count);
    KWI_FREED size_t *rows = calloc(count, sizeof *rows);
    const double start = kwi_now();
    KWI_TRY(rows ? kwi_replay_search(&replay, strategy, (uint64_t)seed, rows, &count)
                 : kwi_out_of_memory());
    report(call, &recording, rows, count, kwi_now() - start);
    return KW_OK;
}

const cli_command cli_replay = {
    .name = "replay",
    .operands = "RECORDING",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Runs the search on a recorded space: T4, a Kernel Tuner cache, or CSV.",
    .example = "kernwise replay results.json --evaluations 50 --seed 1",
    .flags = {{"evaluations", "N", "How many configurations to visit; by default 100."},
              {"seed", "S", "Of the search."},
              {"strategy", "NAME", "model, which is the default, random or exhaustive."}},
    .run = run,
};
