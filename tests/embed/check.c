/* kernwise check */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/test.h"

static size_t count_results(json_t *json, const char *precision, bool ok)
{
    json_t *results = json_at(json, "results");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        count += strcmp(json_string_value(json_at(result, "precision")), precision) == 0 &&
                 json_is_true(json_at(result, "ok")) == ok;
    }
    return count;
}

TEST(every_compiler_finds_an_error_in_one_precision_on_its_line)
{
    write_file("h.h",
               "KW_FUNC void set(real *x)\n{\n#if KW_REAL_BYTES == 8\n    missing = 1;\n#endif\n"
               "    *x = SCALE;\n}\n");
    write_file("k.kw",
               "#include \"h.h\"\nKW_CELL void k(kw_cell c, KW_OUT real *u, KW_CONST int n)\n"
               "{ real x; set(&x); u[c.id] = x / n; }\n");
    const outcome result = check_status(run_kernwise("check", "k.kw", "-DSCALE=2", "--json"), 2);
    const size_t compilers = 4 - json_object_size(json_at(result.json, "absent"));
    assert_true(compilers > 0);
    assert_int_equal(count_results(result.json, "f32", true), compilers);
    assert_int_equal(count_results(result.json, "f64", false), compilers);
    for (size_t i = compilers; i < 2 * compilers; i++)
        check_contains(json_string_value(json_at(result.json, text_of("results.%zu.log", i))),
                       "h.h:4", "missing");
}

TEST(an_error_in_a_helper_that_nothing_calls_is_found)
{
    static const char *const reads[] = {"u[c.id]", "u(0)"};
    for (size_t i = 0; i < 2 * KWI_COUNT(reads); i++) {
        const bool is_broken = i % 2;
        write_file("k.kw", text_of("KW_CELL void k(kw_cell c, KW_INOUT real *u) { %s += 1; }\n"
                                   "KW_FUNC real spare(kw_cell c, KW_IN real *u) { return %s; }\n",
                                   reads[i / 2], is_broken ? "missing" : "u(1)"));
        const outcome result =
            run_kernwise("check", "k.kw", "--compiler", "host", "--precision", "f32");
        check_status(result, is_broken ? 2 : 0);
        if (is_broken)
            check_contains(result.errors, "k.kw:2", "missing");
    }
}

TEST(existing_kernels_are_checked_as_written_and_as_floats)
{
    write_file("k.cu", "#define HEAD(name) __global__ void name\n"
                       "HEAD(k)(double *x)\n{\n    static_assert(sizeof *x == 8, \"wide\");\n}\n");
    const outcome written =
        check_status(run_kernwise("check", "k.cu", "--as-written", "--json"), 0);
    if (!count_results(written.json, "f64", true))
        skip();
    check_contains(check_status(run_kernwise("check", "k.cu"), 2).errors, "k.cu:4", "1 of 2");
}

/* A stand-in, since few machines have the real one. Its verdict must count. */
TEST(ocloc_is_asked_if_it_is_installed)
{
    write_file("k.cl", "__kernel void k(__global double *x) { *x = 1.0; }\n");
    write_file("ocloc", "#!/bin/sh\n! grep 'double \\*x' \"$3\"\n");
    chmod("ocloc", 0700);
    const outcome result = run_program("env", text_of("PATH=.:%s", getenv("PATH")), command_path(),
                                       "check", "k.cl", "--compiler", "ocloc", "--json");
    assert_int_equal(count_results(check_status(result, 2).json, "f32", true), 1);
    assert_int_equal(count_results(result.json, "f64", false), 1);
    check_contains(check_status(run_program("env", "PATH=/none", command_path(), "check", "k.cl",
                                            "--compiler", "ocloc"),
                                2)
                       .errors,
                   "not on the PATH");
}

TEST(local_memory_that_is_shared_with_no_barrier_gets_a_warning)
{
#define SUM(after_load, in_loop)                                                                   \
    "#define WAIT KW_BARRIER()\nKW_KERNEL void sum(KW_INOUT float *x)\n{\n"                        \
    "    KW_LOCAL float part[64];\n    const int i = kw_local_id(0);\n"                            \
    "    part[i] = x[i];" after_load "\n    for (int step = 32; step; step /= 2) {\n"              \
    "        if (i < step) part[i] += part[i + step];" in_loop "\n    }\n    x[i] = part[i];\n}\n"
    static const char *const cases[][2] = {
        {SUM("WAIT;", "WAIT;"), NULL},
        {SUM("", "WAIT;"), "k.kw:8: 'part' is read at another index than line 6"},
        {SUM("WAIT;", ""), "k.kw:8: 'part' is read at another index than line 8"}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_file("k.kw", cases[i][0]);
        const char *errors =
            check_status(run_kernwise("check", "k.kw", "--compiler=host", "--precision=f32"), 0)
                .errors;
        check(cases[i][1] ? strstr(errors, cases[i][1]) != NULL : !strstr(errors, "barrier"), "%s",
              errors);
    }
}

TEST(files_that_call_each_other_are_checked_together)
{
    write_file("a.kw", "KW_FUNC real twice(real x) { return 2 * x; }\n");
    write_file("b.kw", "KW_KERNEL void b(KW_INOUT real *x) { x[0] = twice(x[0]); }\n");
    check_status(run_kernwise("check", "a.kw", "b.kw", "--compiler=host", "--precision=f32"), 2);
    check_status(
        run_kernwise("check", "a.kw", "b.kw", "--compiler=host", "--precision=f32", "--together"),
        0);
}
