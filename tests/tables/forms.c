/* Reading, resolving and exporting parameter tables, through the command. */
#include <string.h>

#include "support/test.h"

#define exported(...)                                                                              \
    text_of("%s", check_status(run_kernwise("params", "export", __VA_ARGS__), 0).output)
#define check_refused(text, ...)                                                                   \
    (write_file("bad.csv", text),                                                                  \
     check_contains(                                                                               \
         check_status(run_kernwise("params", "export", "bad.csv", "-o", "out.h"), 2).errors,       \
         __VA_ARGS__),                                                                             \
     assert_false(file_exists("out.h")))

static const char sample[] = "Architecture,default,BIG,default_cpu,EMPTY\n"
                             "CORE:,,,,\n"
                             "WARP,32,64,,\n"
                             "LB:,,,,\n"
                             "early,\"\"\"GPUCA_LB_late\"\"\",,,\n"
                             "late,\"[\"\"GPUCA_WARP\"\", 2]\",,,\n"
                             "\"fit::step<0>\",\"[256, 0, 200]\",\"[128, 3]\",,\n"
                             "scan,\"\"\"GPUCA_PAR_WIDTH\"\"\",,,\n"
                             "PAR:,,,,\n"
                             "WIDTH,512,,1,\n"
                             "SHIFT,-3,,,\n"
                             "STORE,\"\"\"float\"\"\",\"\"\"unsigned short\"\"\",,\n";

static const char sample_for_big[] = "#define GPUCA_WARP 64\n"
                                     "#define GPUCA_LB_early 64, 2\n"
                                     "#define GPUCA_LB_late 64, 2\n"
                                     "#define GPUCA_LB_fit_step_0_ 128, 3\n"
                                     "#define GPUCA_LB_scan 512\n"
                                     "#define GPUCA_PAR_WIDTH 512\n"
                                     "#define GPUCA_PAR_SHIFT -3\n"
                                     "#define GPUCA_PAR_STORE unsigned short\n";

TEST(bounds_export_as_in_the_worked_cases)
{
    static const struct {
        const char *cell, *flags[2], *line;
    } cases[] = {
        {"[256, 4, 200]", {NULL}, "#define GPUCA_LB_K 256, 4, 200\n"},
        {"[256, 4, 200]", {"--rtc"}, "#define GPUCA_LB_K 256, 4\n"},
        {"[384, 5, 0]", {"--rtc", "--min-block-factor=256"}, "#define GPUCA_LB_K 384, 8\n"},
        {"[512, 0, 0]", {NULL}, "#define GPUCA_LB_K 512\n"},
        {"[0, 4, 9]", {NULL}, ""},
        {"[256, 0, 200]", {NULL}, "#define GPUCA_LB_K 256, 0, 200\n"},
        {"[256, 0, 200]", {"--rtc"}, "#define GPUCA_LB_K 256\n"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_file("t.csv", text_of("Architecture,default\nLB:,\nK,\"%s\"\n", cases[i].cell));
        assert_string_equal(exported("t.csv", cases[i].flags[0], cases[i].flags[1]), cases[i].line);
    }
}

TEST(references_resolve_for_the_chosen_architecture)
{
    write_file("t.csv", sample);
    assert_string_equal(exported("t.csv", "--arch", "big"), sample_for_big);
    check_contains(exported("t.csv", "--arch", "default_cpu", "--prefix", "APP"),
                   "#define APP_LB_early 32, 2\n", "#define APP_LB_scan 1\n",
                   "#define APP_PAR_STORE float\n");
}

static void check_round_trips(const char *table, const char *architecture)
{
    const char *plain = exported(table, "--arch", architecture);
    assert_string_equal(exported("all.json", "--arch", architecture), plain);
    assert_string_equal(exported("all.csv", "--arch", architecture), plain);
    exported(table, "--arch", architecture, "--prefix", "My_App", "-o", "one.h");
    assert_string_equal(exported("one.h"), read_file("one.h"));
    assert_string_equal(exported("one.h", "--prefix", "GPUCA_"), plain);
    exported(table, "--arch", architecture, "-o", "one.csv");
    assert_string_equal(exported("one.csv"), plain);
}

static size_t check_all_round_trips(const char *table)
{
    exported(table, "-o", "all.json");
    exported("all.json", "-o", "all.csv");
    json_t *names =
        json_at(run_kernwise("params", "export", table, "--json").json, "architectures");
    for (size_t i = 0; i < json_array_size(names); i++)
        check_round_trips(table, json_string_value(json_array_get(names, i)));
    return json_array_size(names);
}

TEST(every_plain_export_loads_back_the_same)
{
    write_file("t.csv", sample);
    assert_int_equal(check_all_round_trips("t.csv"), 4);
}

TEST(the_table_of_o2_exports_for_every_architecture)
{
    const char *table = data_path("o2/GPUParameters.csv");
    assert_int_equal(check_all_round_trips(table), 11);
    check_contains(exported(table, "--arch", "MI100"), "GPUCA_LB_GPUTPCCFDecodeZSDenseLink 64, 4\n",
                   "GPUCA_LB_GPUTPCCFStreamCompaction_scanUp 512\n",
                   "GPUCA_PAR_DEDX_STORAGE_TYPE uint16_t\n");
    check_contains(exported(table, "--arch", "AMPERE"), "GPUCA_LB_GPUMemClean16 512, 1\n",
                   "GPUCA_LB_GPUTPCCFNoiseSuppression_updatePeaks 448\n");
}

TEST(a_csv_reads_the_same_as_a_spreadsheet_saves_it)
{
    write_file("t.csv",
               "\xef\xbb\xbf;;\r\narchitecture;Default;BIG;\r\n\r\nCore:;;\r\nWARP;32; 64.0 \r\n"
               ";;\r\nLB:\r\nearly;GPUCA_LB_late\r\nlate;\"[\"\"GPUCA_WARP\"\", 2]\"\r\n"
               "fit::step<0>;1;[128, 3]\r\nscan;PAR_WIDTH\r\nPAR:\r\nWIDTH;5.12E2\r\n"
               "SHIFT;-3\r\nSTORE;float;unsigned short");
    assert_string_equal(exported("t.csv", "--arch", "BIG"), sample_for_big);
}

TEST(a_header_may_have_guards_comments_and_defaults)
{
    write_file("t.h", "// Ours\r\n#ifndef T_H\r\n#define T_H\r\n#define X_WARP 0x40u\r\n"
                      "#define X_LB_a X_WARP, \\\r\n (2) /* two */\r\n"
                      "#ifndef X_LB_a\r\n#define X_LB_a 1\r\n#endif\r\n"
                      "#ifndef X_LB_b\r\n#define X_LB_b X_LB_a, 7\r\n#endif\r\n#endif");
    assert_string_equal(exported("t.h"),
                        "#define X_WARP 64\n#define X_LB_a 64, 2\n#define X_LB_b 64, 2, 7\n");
    write_file("t.h", "#define X_LB_a 1\n#if defined(AMPERE)\n#endif\n");
    check_contains(check_status(run_kernwise("params", "export", "t.h"), 2).errors, "t.h:2");
}

TEST(columns_may_stand_in_any_order)
{
    write_file("t.csv", "BIG,Architecture,default\n,CORE:\n64,WARP,32\n,PAR:,\n,WIDTH,WARP\n");
    assert_string_equal(exported("t.csv", "--arch", "BIG"),
                        "#define GPUCA_WARP 64\n#define GPUCA_PAR_WIDTH 64\n");
}

TEST(each_table_is_laid_over_those_before_it)
{
    write_file("t.csv", sample);
    write_file("site.json",
               "{\"PAR\": {\"SHIFT\": {\"NEW\": 9}, \"MORE\": {\"big\": \"GPUCA_WARP\"}}}");
    write_file("mine.h", "#define GPUCA_WARP 16\n");
    check_contains(exported("t.csv", "site.json", "mine.h", "--arch", "BIG"),
                   "GPUCA_LB_early 16, 2\n", "GPUCA_LB_fit_step_0_ 128, 3\n",
                   "GPUCA_PAR_SHIFT -3\n", "GPUCA_PAR_MORE 16\n");
    check_contains(exported("t.csv", "site.json", "--arch", "NEW"), "GPUCA_WARP 32\n",
                   "GPUCA_PAR_SHIFT 9\n");
}

TEST(one_header_holds_several_architectures_for_us_and_for_a_compiler)
{
    write_file("t.csv", sample);
    write_file("none.csv", "Architecture,default,BIG\nLB:\nonly,64,0\n");
    exported("t.csv", "none.csv", "--arch", "BIG,default_cpu", "-o", "all.h");
    assert_string_equal(exported("all.h", "--arch", "BIG"), sample_for_big);
    check_contains(exported("all.h", "--arch", "default_cpu"), "GPUCA_PAR_WIDTH 1\n",
                   "GPUCA_LB_only 64\n");
    check_contains(
        check_status(run_program("cc", "-E", "-dM", "-DGPUCA_GPUTYPE_BIG", "all.h"), 0).output,
        "#define GPUCA_LB_early 64, 2\n");

    write_file("o2.h", "#if 0\n#elif defined(GPUCA_GPUTYPE_VEGA)\n#define GPUCA_LB_a 192, 2\n"
                       "#elif defined GPUCA_GPUTYPE_AMPERE\n#define GPUCA_LB_b 384\n#else\n#error "
                       "unknown\n#endif\n"
                       "#ifndef GPUCA_LB_a\n#define GPUCA_LB_a 256\n#endif\n");
    assert_string_equal(exported("o2.h", "--arch", "VEGA"), "#define GPUCA_LB_a 192, 2\n");
    assert_string_equal(exported("o2.h", "--arch", "AMPERE"),
                        "#define GPUCA_LB_a 256\n#define GPUCA_LB_b 384\n");
}

TEST(a_faulty_table_is_refused_and_nothing_is_written)
{
#define HEAD "Architecture,default,A\nLB:,,\n"
    check_refused(HEAD "a,GPUCA_LB_b,\nb,1,GPUCA_LB_a\n", "bad.csv:4", "LB_b -> LB_a -> LB_b");
    check_refused(HEAD "a,1,\nb,GPUCA_LB_c,\n", "bad.csv:4", "unknown name GPUCA_LB_c", "a, b");
    check_refused(HEAD "a,,1\nb,GPUCA_LB_a,\n", "bad.csv:4", "no value");
    check_refused(HEAD "a,\"[1,2]\",\nb,\"[\"\"LB_a\"\",\"\"LB_a\"\"]\",\n", "more than 3");
    check_refused(HEAD "a,-1,\n", "bad.csv:3", "whole numbers");
    check_refused(HEAD "a,1.5,\n", "bad.csv:3", "'1.5'");
    check_refused(HEAD "a,1,2,3\n", "bad.csv:3", "no architecture");
    check_refused(HEAD "a b,1,\na::b,2,\n", "bad.csv:4", "twice");
    check_refused(HEAD "a,\"[1,\n", "never closed");
    check_refused(HEAD "PAR:\nT,\"\"\"int; exit(1)\"\"\"\n", "bad.csv:4");
    check_refused("Architecture,default\na,1\n", "bad.csv:2", "no section");
    check_refused("", "empty");
    check_refused("{\"version\": 2, \"LB\": {}}", "newer");
    char *chain = text_of(HEAD "k0,1\n");
    for (int i = 1; i < 100; i++)
        chain = text_of("%sk%d,LB_k%d\n", chain, i, i - 1);
    check_refused(chain, "limit of 64");

    write_file("t.csv", sample);
    check_contains(check_status(run_kernwise("params", "export", "t.csv", "--arch=BIGG"), 2).errors,
                   "BIGG", "default, BIG, default_cpu, EMPTY");
}
