/* Wisdom as a product: the nearest entry, the command, and what a site or an application ships. */
#include <string.h>

#include "store/wisdom_entries.h"
#include "support/test.h"

static kw_settings *settings_for(const char *folder)
{
    kw_settings *settings = NULL;
    check_ok(kw_settings_create(&settings));
    check_ok(kw_settings_set(settings, "wisdom_dir", folder));
    return settings;
}

static kwi_wisdom_key key_of(const char *kernel, const char *device, int64_t size)
{
    kwi_wisdom_key key = {kernel, {0}, device, {size, 1, 1}, "any size"};
    kwi_hash_string(&key.build, kernel);
    return key;
}

static void put(const char *folder, kwi_wisdom_key key, int effort, double seconds,
                const char *value)
{
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = settings_for(folder);
    KWI_SCOPED(kwi_wisdom_free) kwi_wisdom wisdom = {effort, seconds, .supersedes = true};
    check_ok(kwi_wisdom_add(&wisdom, "N", value));
    check_ok(kwi_wisdom_put(settings, &key, &wisdom));
}

static const char *nearest_in(const kw_settings *settings, kwi_wisdom_key key)
{
    KWI_SCOPED(kwi_wisdom_free) kwi_wisdom wisdom = {0};
    const bool is_found = kwi_wisdom_get(&(kwi_log){settings}, &key, &wisdom) ||
                          kwi_wisdom_nearest(settings, &key, &wisdom);
    return text_of("%s", is_found ? kwi_wisdom_value(&wisdom, "N") : "none");
}

static const char *nearest(const char *folder, kwi_wisdom_key key)
{
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = settings_for(folder);
    return nearest_in(settings, key);
}

#define run_wisdom(status, ...) check_status(run_kernwise("wisdom", __VA_ARGS__, "--json"), status)

static size_t count_in(const char *folder)
{
    return json_array_size(
        json_at(run_wisdom(0, "list", "--set", text_of("wisdom_dir=%s", folder)).json, "entries"));
}

TEST(the_nearest_entry_is_of_the_same_device_or_else_back_end)
{
    put("own", key_of("k", "cuda A x1", 100), KWI_TUNE_QUICK, 1, "small");
    put("own", key_of("k", "cuda A x1", 10000), KWI_TUNE_QUICK, 1, "large");
    put("own", key_of("k", "cuda B x1", 3000), KWI_TUNE_QUICK, 1, "other");
    assert_string_equal(nearest("own", key_of("k", "cuda A x1", 300)), "small");
    assert_string_equal(nearest("own", key_of("k", "cuda A x1", 3000)), "large");
    assert_string_equal(nearest("own", key_of("k", "cuda C x1", 2000)), "other");
    assert_string_equal(nearest("own", key_of("k", "opencl A x1", 100)), "none");
    assert_string_equal(nearest("own", key_of("j", "cuda A x1", 100)), "none");
}

TEST(importing_merges_and_keeps_the_better_of_two)
{
    static const struct {
        int effort;
        double seconds;
        const char *winner;
    } cases[] = {{KWI_TUNE_QUICK, 1, "ours"},
                 {KWI_TUNE_THOROUGH, 1, "theirs"},
                 {KWI_TUNE_THOROUGH, 3, "ours"},
                 {KWI_TUNE_EXHAUSTIVE, 3, "theirs"}};
    for (int i = 0; i < 4; i++) {
        put("own", key_of("k", "host X x1", i + 1), KWI_TUNE_THOROUGH, 2, "ours");
        put("site", key_of("k", "host X x1", i + 1), cases[i].effort, cases[i].seconds, "theirs");
    }
    put("own", key_of("mine", "host X x1", 1), KWI_TUNE_QUICK, 1, "ours");
    put("site", key_of("new", "host X x1", 1), KWI_TUNE_QUICK, 1, "theirs");
    run_wisdom(0, "export", "a file.json", "--set", "wisdom_dir=site");
    assert_int_equal(
        number_at(run_wisdom(0, "import", "a file.json", "--set", "wisdom_dir=own").json,
                  "imported"),
        3);
    assert_int_equal(count_in("own"), 6);
    for (int i = 0; i < 4; i++)
        assert_string_equal(nearest("own", key_of("k", "host X x1", i + 1)), cases[i].winner);
}

TEST(a_bad_or_newer_file_imports_nothing)
{
    put("site", key_of("k", "host X x1", 1), KWI_TUNE_QUICK, 1, "1");
    json_t *all = run_wisdom(0, "export", "--set", "wisdom_dir=site").json,
           *second = json_deep_copy(json_at(all, "entries.0"));
    json_object_set_new(second, "build", json_string("../../elsewhere"));
    json_array_append_new(json_at(all, "entries"), second);
    json_dump_file(all, "bad.json", 0);
    check_contains(run_wisdom(2, "import", "bad.json", "--set", "wisdom_dir=own").errors,
                   "bad.json: entries[1]", "damaged");
    write_file("newer.json", "{\"version\": 2, \"entries\": []}");
    check_contains(run_wisdom(2, "import", "newer.json", "--set", "wisdom_dir=own").errors,
                   "newer Kernwise");
    run_wisdom(2, "export", "newer.json");
    check_contains(read_file("newer.json"), "\"version\": 2");
    check(!file_exists("own"), "something was imported");
}

TEST(pruning_removes_only_what_is_named_or_damaged)
{
    put("own", key_of("k", "cuda A x1", 1), KWI_TUNE_QUICK, 1, "1");
    put("own", key_of("k", "host X x1", 1), KWI_TUNE_QUICK, 1, "1");
    put("own", key_of("j", "host X x1", 1), KWI_TUNE_QUICK, 1, "1");
    const char *folder = text_of("own/%s", kwi_hash_label(key_of("k", "", 1).build).text);
    const char *damaged = text_of("%s/%032d.json", folder, 0),
               *newer = text_of("%s/%032d.json", folder, 1);
    write_file(damaged, "{\"vers");
    write_file(newer, "{\"version\": 2}");
    write_file("own/notes.json", "the user's own");
    assert_int_equal(number_at(run_wisdom(0, "prune", "--set", "wisdom_dir=own").json, "removed"),
                     1);
    run_wisdom(0, "prune", "--older-than", "1", "--set", "wisdom_dir=own");
    run_wisdom(0, "prune", "--all", "--dry-run", "--set", "wisdom_dir=own");
    assert_int_equal(count_in("own"), 3);
    run_wisdom(0, "prune", "--kernel", "k", "--device", "host", "--set", "wisdom_dir=own");
    assert_int_equal(count_in("own"), 2);
    run_wisdom(0, "prune", "--all", "--set", "wisdom_dir=own");
    assert_int_equal(count_in("own"), 0);
    check(!file_exists(damaged) && file_exists(newer) && file_exists("own/notes.json"),
          "the wrong files went");
}

HARDWARE_TEST(shipped_wisdom_is_read_and_never_written)
{
    const kwi_wisdom_key key = key_of("k", "host X x1", 1);
    put("site", key, KWI_TUNE_THOROUGH, 1, "shipped");
    run_wisdom(0, "export", "site.json", "--set", "wisdom_dir=site");
    const char *bytes = read_file("site.json");
    kw_context *by_file = open_context("wisdom_dir=own wisdom_file=site.json");
    steer(context, "wisdom_dir=own");
    check_fails(kw_context_add_wisdom(context, &(kw_source){.text = bytes, .size = 20}),
                KW_ERROR_INPUT, "the application's wisdom");
    check_ok(kw_context_add_wisdom(context, &(kw_source){.path = "site.json"}));
    put("own", key, KWI_TUNE_QUICK, 1, "hasty");
    assert_string_equal(nearest_in(kw_context_settings(context), key), "shipped");
    assert_string_equal(nearest_in(kw_context_settings(by_file), key_of("k", "host Y x1", 9)),
                        "shipped");
    put("own", key, KWI_TUNE_THOROUGH, 1, "own");
    assert_string_equal(nearest_in(kw_context_settings(by_file), key), "own");
    assert_string_equal(read_file("site.json"), bytes);
    check_fails(kw_context_set(context, "wisdom_file", "gone.json"), KW_ERROR_INPUT, "wisdom_file",
                "gone.json");
}
