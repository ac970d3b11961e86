/* The strategies, and `kernwise replay`. */
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "base/file.h"
#include "support/test.h"
#include "tune/formats/recording.h"
#include "tune/search/replay.h"

enum { VALUES = 10 };
static const double ladder[VALUES] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};

/* Legal where each even parameter equals the next: one in 10^(count / 2). */
static bool is_possible(void *user, const kwi_point *point, size_t last)
{
    (void)user;
    return last % 2 == 0 || point->at[last] == point->at[last - 1];
}

static bool is_legal(void *space, const kwi_point *point)
{
    for (size_t i = 0; i < ((kwi_space *)space)->count; i++)
        if (!is_possible(NULL, point, i))
            return false;
    return true;
}

static void make_space(kwi_space *space, size_t count)
{
    *space = (kwi_space){
        .count = count, .is_legal = is_legal, .is_possible = is_possible, .user = space};
    for (size_t i = 0; i < count; i++)
        space->parameters[i] = (kwi_parameter){VALUES, ladder};
}

/* A bowl whose floor is 1, with a wall of failures. */
static double seconds_of(const kwi_space *space, const kwi_point *point)
{
    double seconds = 1;
    for (size_t i = 0; i < space->count; i++)
        seconds += pow(point->at[i] - 6, 2) / 20;
    return point->at[0] == 1 ? INFINITY : seconds;
}

/* Keeps `out` points out at once, as parallel builds do. Gives the count of visits. */
static size_t explore(const kwi_space *space, const kwi_strategy *strategy, size_t most, size_t out,
                      uint64_t seed, double *best)
{
    KWI_SCOPED(kwi_search_free) kwi_search search = {0};
    kwi_point *points = temporary(most, sizeof *points);
    size_t asked = 0, told = 0;
    *best = INFINITY;
    check_ok(kwi_search_start(&search, space, strategy, seed));
    do {
        while (asked < most && asked < told + out && kwi_search_ask(&search, &points[asked]))
            asked++;
        check(told < asked && is_legal(space->user, &points[told]), "an illegal point, or none");
        for (size_t i = 0; i < told; i++)
            check(memcmp(&points[i], &points[told], sizeof *points) != 0, "a point came twice");
        *best = fmin(*best, seconds_of(space, &points[told]));
        check_ok(kwi_search_tell(&search, &points[told], seconds_of(space, &points[told])));
    } while (++told < asked ||
             (asked < most && kwi_search_ask(&search, &points[asked]) && ++asked));
    return told;
}

TEST(each_strategy_visits_every_legal_point_once)
{
    const kwi_strategy *const strategies[] = {&kwi_exhaustive_strategy, &kwi_random_strategy,
                                              &kwi_model_strategy};
    kwi_space space;
    make_space(&space, 6);
    space.parameters[4].count = space.parameters[5].count = 3;
    for (size_t i = 0; i < KWI_COUNT(strategies); i++) {
        double best = 0;
        assert_int_equal(explore(&space, strategies[i], 2000, 4, 0, &best), 300);
        check_near(best, 1 + 2 * 16.0 / 20, 1e-12);
    }
}

static double mean_best(const kwi_space *space, const kwi_strategy *strategy, size_t out)
{
    enum { SEEDS = 4 };
    double mean = 0, best = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        assert_int_equal(explore(space, strategy, 150, out, seed, &best), 150);
        mean += best / SEEDS;
    }
    return mean;
}

TEST(the_model_beats_chance_in_a_space_too_large_to_list)
{
    kwi_space space;
    make_space(&space, 16);
#ifdef __SANITIZE_ADDRESS__
    /* The comparison would take a minute there, and a short search runs the same code. */
    double best = 0;
    assert_int_equal(explore(&space, &kwi_model_strategy, 40, 15, 0, &best), 40);
    skip();
#endif
    const double by_chance = mean_best(&space, &kwi_random_strategy, 1);
    const double by_model = mean_best(&space, &kwi_model_strategy, 1),
                 in_parallel = mean_best(&space, &kwi_model_strategy, 15);
    check(by_model < 1.2 && in_parallel < 0.8 * by_chance, "%g and %g, and by chance %g", by_model,
          in_parallel, by_chance);
}

static json_t *visit(const char *path, const char *evaluations)
{
    return json_at(
        check_status(
            run_kernwise("replay", path, "--evaluations", evaluations, "--seed", "4", "--json"), 0)
            .json,
        "visited");
}

TEST(a_time_that_was_not_paid_for_changes_nothing)
{
    json_t *visited = NULL;
    for (int turn = 0; turn < 2; turn++) {
        KWI_TEXT(text);
        kwi_text_add(&text, turn ? "\xEF\xBB\xBF"
                                   "x, \"y\",TIME_MS,status\r\n\r\n"
                                 : "x,y,time_ms,status\n");
        for (int row = 0; row < 400; row++) {
            bool is_paid = !turn;
            for (size_t i = 0; i < json_array_size(visited); i++)
                is_paid |= json_integer_value(json_array_get(visited, i)) == row;
            kwi_text_printf(&text, "%d,%d,%g,%s\n", row / 20, row % 20,
                            is_paid ? 2 + sin(0.37 * row) : 1E-3,
                            is_paid && row % 7 == 0 ? "failed" : "ok");
        }
        write_file("space.csv", text.data);
        json_t *now = visit("space.csv", "40");
        check(json_array_size(now) == 40 && (!turn || json_equal(now, visited)),
              "the search saw what it had not paid for");
        visited = now;
    }
}

TEST(all_forms_of_a_recording_are_the_same_space)
{
    static const char *const pairs[][2] = {
        {"convolution_milo_A100.csv", "T4_convolution_milo_A100.json.gz"},
        {"pnpoly_RTX_3090.csv", "pnpoly_RTX_3090.json.gz"}};
    for (size_t i = 0; i < KWI_COUNT(pairs); i++) {
        KWI_SCOPED(kwi_recording_free) kwi_recording table = {0};
        KWI_SCOPED(kwi_recording_free) kwi_recording other = {0};
        check_ok(kwi_recording_read(&table, data_path(text_of("spaces/%s", pairs[i][0]))));
        check_ok(kwi_recording_read(&other, data_path(text_of("spaces/%s", pairs[i][1]))));
        check(json_equal(table.rows, other.rows) && json_equal(table.names, other.names),
              "the rows differ");
        for (size_t row = 0; row < table.count; row++)
            check(table.seconds[row] == other.seconds[row] ||
                      fabs(table.seconds[row] / other.seconds[row] - 1) < 1e-6,
                  "row %zu", row);
    }
}

TEST(a_cache_that_is_cut_short_gives_its_whole_results)
{
    static const char cache[] =
        "{\"tune_params_keys\": [\"x\"], \"tune_params\": {\"x\": [1, 2, 3]}, \"cache\": {\n"
        "\"1\": {\"x\": 1, \"time\": 2.0, \"note\": \"}\\\"{\"},\n\"2\": {\"x\": 2, \"time\": "
        "\"RuntimeFailedConfig\"},\n"
        "\"3\": {\"x\": 3, \"time\": 1.0, \"times\": [1.0]}}}";
    for (size_t length = 0; length < sizeof cache; length++) {
        KWI_SCOPED(kwi_recording_free) kwi_recording recording = {0};
        gzFile file = gzopen("cache.json.gz", length % 2 ? "wb" : "wbT");
        gzwrite(file, cache, (unsigned)length);
        gzclose(file);
        const size_t whole = (size_t)(cache + length > strstr(cache, "},\n\"2")) +
                             (cache + length > strstr(cache, "},\n\"3")) +
                             (cache + length > strstr(cache, "}}}"));
        assert_int_equal(kwi_recording_read(&recording, "cache.json.gz"),
                         whole ? KW_OK : KW_ERROR_INPUT);
        assert_int_equal(recording.count, whole);
        check(whole < 2 || (recording.seconds[0] == 2e-3 && isinf(recording.seconds[1])),
              "wrong times");
    }
    KWI_TEXT(packed);
    check_ok(kwi_file_read(data_path("spaces/pnpoly_RTX_3090.json.gz"), SIZE_MAX, &packed));
    check_ok(kwi_file_write("half.gz", packed.data, packed.size / 2));
    check_contains(check_status(run_kernwise("replay", "half.gz"), 0).errors, "cut short");
}

TEST(a_cache_may_hold_what_only_python_writes)
{
    write_file("cache.json", "{\"tune_params_keys\": [\"t\"], \"cache\": {\n"
                             "\"a\": {\"t\": null, \"time\": 1.0, \"power\": NaN},\n"
                             "\"b\": {\"t\": \"\\\" NaN\", \"time\": 2.0, \"power\": -Infinity},\n"
                             "\"c\": {\"t\": 3, \"time\": Infinity}}}");
    KWI_SCOPED(kwi_recording_free) kwi_recording recording = {0};
    check_ok(kwi_recording_read(&recording, "cache.json"));
    assert_string_equal(json_string_value(json_at(recording.rows, "0.0")), "None");
    assert_string_equal(json_string_value(json_at(recording.rows, "1.0")), "\" NaN");
    assert_true(recording.seconds[0] == 1e-3 && isinf(recording.seconds[2]));
}

TEST(a_bad_recording_is_refused_at_its_line)
{
    static const char *const cases[][2] = {{"x,time\n1,2.5\n", "bad.csv:1: this is neither"},
                                           {"x,time_ms\n1,2\n2\n", "bad.csv:3: this row has 1"},
                                           {"x,time_ms\n1,fast\n", "bad.csv:2: time_ms"},
                                           {"x,time_ms\n", "no results"},
                                           {"{}", "neither"}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_file("bad.csv", cases[i][0]);
        check_contains(check_status(run_kernwise("replay", "bad.csv"), 2).errors, cases[i][1]);
    }
}
