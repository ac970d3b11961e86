/* Input past the limits of docs/input.md. Without them, most of these would not end. */
#include <string.h>

#include "base/file.h"
#include "input/samples.h"
#include "source/lines.h"
#include "source/pragma.h"
#include "support/arrays.h"

/* In `item`, ? is its number from 1, and ! the number before that. */
typedef struct excess {
    const char *sample, *start, *item;
    int count;
    const char *end, *message;
} excess;

static void check_refused(const excess *input)
{
    KWI_TEXT(text);
    KWI_TEXT(result);
    kwi_text_add(&text, input->start);
    for (int i = 1; i <= input->count; i++)
        for (const char *letter = input->item; *letter; letter++)
            if (*letter == '?' || *letter == '!')
                kwi_text_printf(&text, "%d", i - (*letter == '!'));
            else
                kwi_text_append(&text, letter, 1);
    kwi_text_add(&text, input->end);
    write_file(input->sample, text.data);
    check(sample_named(input->sample)->read(input->sample, &result), "'%s' was not refused",
          input->item);
    check_contains(kw_last_error(), input->sample, input->message);
}

#define JOB "source: k.kw\ngrid: {size: [1]}\n"
#define CELL "KW_CELL void k(kw_cell c) {}\n"
#define PARAMETERS "{\"ConfigurationSpace\": {\"TuningParameters\": ["
#define BANNER "%%MatrixMarket matrix coordinate real general\n"

TEST(input_past_a_limit_is_refused_by_the_limits_name)
{
    static const excess cases[] = {
        {"job.yaml", "a0: &a0 [x, x]\n", "a?: &a? [*a!, *a!, *a!]\n", 60, "", "limit of 4000000"},
        {"job.yaml", "step: &a [*a]", "", 0, "", "within what it names"},
        {"job.yaml", "step: ", "[", 100000, "", "limit of 64"},
        {"job.yaml", "step: [", "&a? k, ", 1025, "]", "anchors than the limit of 1024"},
        {"job.yaml", JOB "constants:\n", "  c?: 1\n", 1025, "", "keys than the limit of 1024"},
        {"job.yaml", JOB "fields: [", "u?, ", 1025, "]", "results than the limit of 1024"},
        {"job.yaml", JOB "step: [", "k, ", 1025, "]", "entries than the limit of 1024"},
        {"job.yaml", "version: 2\nfuture: 1\n", "", 0, "", "newer Kernwise"},
        {"case.yaml", "size: ", "{a: ", 100000, "", "limit of 64"},
        {"k.kw", "KW_CELL void k(kw_cell c) { x = ", "(", 100000, "}", "limit of 1024"},
        {"k.kw", "KW_CELL void k(kw_cell c", ", int a?", 257, ") {}", "at most 256"},
        {"k.kw", CELL, "#pragma kernwise tune N? 1\n", 33, "", "at most 32"},
        {"k.kw", CELL, "#pragma kernwise require 1\n", 1025, "", "limit of 1024"},
        {"run.par", "$a0 = \"xx\"\n", "$a? = \"$a!$a!\"\n", 60, "IO::out_dir = $a60",
         "limit of 16"},
        {"run.par", "$a0 = 1\n", "$a? = $a! + $a!\n", 60, "Kernwise::debug = $a60", "limit of 16"},
        {"run.par", "$a0 = 1\n", "$a? = $a!\n", 101, "Kernwise::debug = $a101", "limit of 100"},
        {"problem.json", "", "[", 100000, "", "depth"},
        {"problem.json", PARAMETERS, "{},", 1024, "{}]}}", "limit of 1024"},
        {"problem.json", PARAMETERS, "{\"Name\": \"A?\", \"Values\": \"[1, 2]\"},", 49, "{}]}}",
         "limit of 48"},
        {"problem.json", PARAMETERS "{\"Name\": \"A\", \"Values\": \"", "list(", 1000, "\"}]}}",
         "limit of 200"},
        {"problem.json", PARAMETERS "{\"Name\": \"A\", \"Values\": \"range(10**18)\"}]}}", "", 0,
         "", "limit of 65535"},
        {"problem.json", PARAMETERS "], \"Conditions\": [", "{\"Expression\": \"1\"},", 1025,
         "{}]}}", "limit of 1024"},
        {"recording.csv", "time_ms", ",p?", 1025, "\n", "limit of 1024"},
        {"recording.csv", "time_ms", ",p", 2, "\n", "twice"},
        {"table.csv", "Architecture", ",a?", 257, "\n", "at most 256"},
        {"table.csv", "Architecture,default\nCORE:\nA0,1\n", "A?,A!\n", 65, "", "limit of 64"},
        {"table.csv", "Architecture,default\nversion,2\n", "", 0, "", "newer Kernwise"},
        {"a.mtx", BANNER "1e9 1e9 1e9\n1 1 1\n", "", 0, "", "truncated"},
        {"a.mtx", BANNER "1e9 1e9 1\n1 1 1\n", "", 0, "", "cannot fill"},
        {"a.mtx", BANNER, "%", 100000, "", "limit of 65536"},
        {"body.stl", "", "\x7F", 200, "", "cut short"},
        {"body.stl", "solid\nfacet normal 0 0 1 outer loop vertex 1.", "0", 500, "e-3 0 0",
         "a number"},
    };
    write_file("k.kw", CELL);
    for (size_t i = 0; i < KWI_COUNT(cases); i++)
        check_refused(&cases[i]);
}

TEST(an_npy_header_does_not_decide_what_is_allocated)
{
    KWI_TEXT(result);
    write_file("k.kw", CELL);
    write_file("job.yaml", JOB "arrays: {a: a.npy}\nstep: k\n");
    write_npy("a.npy", "{'descr': '<f8', 'fortran_order': True, 'shape': (1000000000, 1000000), }",
              "", 1);
    check_fails(sample_named("job.yaml")->read("job.yaml", &result), KW_ERROR_INPUT, "cut short",
                "PiB");
}

/* Each of the files 0.h, 1.h and so on includes the next so many times, and the last the first. */
static kw_status read_ring(int files, int times)
{
    KWI_SCOPED(kwi_unit_free) kwi_unit unit = {0};
    for (int i = 0; i < files; i++) {
        KWI_TEXT(text);
        for (int time = 0; time < times; time++)
            kwi_text_printf(&text, "#include \"%d.h\"\n", (i + 1) % files);
        write_file(text_of("%d.h", i), text.data);
    }
    return kwi_unit_read(&unit, &(kw_source){"0.h"});
}

TEST(includes_that_nest_or_fan_out_too_far_are_refused)
{
    check_ok(read_ring(64, 1));
    check_fails(read_ring(65, 1), KW_ERROR_BUILD, "63.h:1", "limit of 64");
    check_fails(read_ring(60, 2), KW_ERROR_BUILD, "limit of 16384", "guards");
}

TEST(a_macro_cannot_reach_past_its_line)
{
    static const char *const values[] = {"1\n#error", "1\r", "1 \\", "1 \\ \t", "1 ?\?/"};
    for (size_t i = 0; i < KWI_COUNT(values); i++)
        check_fails(kwi_macro_check("N", values[i]), KW_ERROR_INPUT, "one line");
    check_fails(kwi_macro_check("N 1", ""), KW_ERROR_INPUT, "identifier");
    check_ok(kwi_macro_check("N", "'\\n'"));
}

TEST(a_path_stays_text_in_a_line_directive_and_comes_back_in_a_log)
{
    static const char path[] = "caf\xC3\xA9 \"a\\b\"\n#error?\?/.kw";
    KWI_TEXT(text);
    KWI_TEXT(log);
    kwi_emit_line(&text, 7, path);
    assert_string_equal(text.data, "#line 7 \"caf\\303\\251 \\\"a\\\\b\\\"\\n#error?\\?/.kw\"\n");
    kwi_text_add(&log, "<kernel>:2:1: error");
    kwi_lines_restore(text.data, &log);
    assert_string_equal(log.data, text_of("%s:7:1: error", path));
}
