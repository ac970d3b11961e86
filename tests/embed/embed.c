/* kernwise embed, judged by what a compiler makes of its output. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "support/test.h"

/* Compiles out.c. Each library has its own name, since the loader remembers names. */
static const kw_source *compiled(const char *symbol)
{
    static int count;
    char *library = text_of("./%d.so", count++);
    check_status(run_program("cc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                             "-shared", "-fPIC", "-I", source_path("include"), "out.c", "-o",
                             library),
                 0);
    const kw_source *source = dlsym(dlopen(library, RTLD_NOW), symbol);
    check(source, "there is no symbol %s", symbol);
    return source;
}

TEST(any_bytes_survive)
{
    char bytes[70000];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(i * 7 + i / 256);
    memcpy(bytes + 300, ")\"?\?/\\\r\n/*", 11);
    check_ok(kwi_file_write("2 \"odd\" ?\?-.cl", bytes, sizeof bytes));
    check_status(run_kernwise("embed", "2 \"odd\" ?\?-.cl", "-o", "out.c"), 0);
    const kw_source *source = compiled("_2__odd______source");
    assert_string_equal(source->path, "2 \"odd\" ?\?-.cl");
    assert_int_equal(source->size, sizeof bytes);
    assert_memory_equal(source->text, bytes, sizeof bytes);
    check_contains(read_file("out.h"), "extern const kw_source _2__odd______source;");
}

static void write_project(const char *last_line)
{
    check_ok(kwi_folder_create("a b/parts", false));
    check_ok(kwi_folder_create("made", false));
    write_file("a b/k.kw",
               "\xef\xbb\xbf#include \"parts/one.h\"\r\n#ifdef NEVER\r\n#include \"gone.h\"\r\n"
               "#endif\r\nKW_CELL void k(kw_cell c, KW_OUT int *u) { u[c.id] = one(); }");
    write_file("a b/parts/one.h",
               text_of("#pragma once\n#include \"../two.h\"\n#include \"three.h\"\n"
                       "KW_FUNC int one(void)\n%s\n",
                       last_line));
    write_file("a b/two.h", "#include \"parts/one.h\"\n#define TWO 2\n");
    write_file("made/three.h", "#define THREE 3\n");
}

HARDWARE_TEST(an_embedded_kernel_needs_no_file_and_keeps_its_lines)
{
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {4}}),
                             &(kw_field_params){.type = KW_I32});
    for (int is_wrong = 0; is_wrong < 2; is_wrong++) {
        write_project(is_wrong ? "{ return FOUR; }" : "{ return TWO * THREE; }");
        check_status(run_kernwise("embed", "a b/k.kw", "-I", "made", "-o", "out.c"), 0);
        check_status(run_program("rm", "-r", "a b", "made"), 0);
        kw_kernel *kernel = NULL;
        check_ok(kw_kernel_create(context, compiled("k_source"), "k", &kernel));
        check_ok(kw_kernel_bind(kernel, "u", u));
        if (is_wrong)
            check_fails(kw_kernel_run(kernel), KW_ERROR_BUILD, "parts/one.h:5", "FOUR");
        else
            check_ok(kw_kernel_run(kernel));
        check_near(read_values(u)[3], 6, 0);
    }
}

TEST(the_output_is_the_same_from_any_folder)
{
    write_project("{ return 1; }");
    check_status(run_kernwise("embed", "a b/k.kw", "-Imade", "-o", "first.c", "--depfile", "k.d"),
                 0);
    check_contains(read_file("k.d"), "first.c: ", "/a\\ b/k.kw ", "/a\\ b/two.h", "/made/three.h");
    assert_int_equal(rename("a b", "elsewhere"), 0);
    char here[4096];
    check_status(run_kernwise("embed", text_of("%s/elsewhere/k.kw", getcwd(here, sizeof here)),
                              "-Imade", "-o", "second.c"),
                 0);
    assert_string_equal(read_file("first.c"), read_file("second.c"));
}

TEST(a_failure_leaves_no_output)
{
    write_file("a-b.cl", "");
    write_file("a_b.cu", "\n#include \"gone.h\"\n");
#define refusal(...) check_status(run_kernwise("embed", __VA_ARGS__), 2).errors
    check_contains(refusal("a-b.cl", "a_b.cu", "-o", "out.c"), "a-b.cl and a_b.cu", "a_b_source");
    check_contains(refusal("a-b.cl", "other=a_b.cu", "-o", "out.c"), "a_b.cu:2", "gone.h");
    check_contains(refusal("a-b.cl", "none.kw", "-o", "out.c"), "none.kw");
    check_contains(refusal("a-b.cl", "--prefix", "x;", "-o", "out.c"), "no C identifier");
    check_contains(refusal("a-b.cl", "--precision", "f16", "-o", "out.c"), "f16");
    assert_false(file_exists("out.c") || file_exists("out.h"));

    write_file("k.kw", "#include \"k.h\"\n");
    write_file("k.h", "mine");
    check_contains(refusal("k.kw", "-o", "k.c"), "k.h is both read and written");
    check_contains(refusal("a-b.cl", "-o", "k.c"), "k.h exists and was not made by");
    check_contains(refusal("a-b.cl", "-o", "k.kw", "--header", "out.h"), "k.kw exists");
    assert_string_equal(read_file("k.h"), "mine");

    write_file("two\nrules.kw", "");
    check_contains(refusal("two\nrules.kw", "-o", "out.c", "--depfile", "out.d"), "line break");
}

static kw_kernel *run_ramp(kw_context *context)
{
    kw_kernel *kernel = make_kernel(
        context, "ramp", "KW_CELL void ramp(kw_cell c, KW_OUT real *u) { u[c.id] = c.i; }");
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {300}}), NULL);
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_run(kernel));
    check_near(read_values(u)[299], 299, 0);
    return kernel;
}

HARDWARE_TEST(an_embedded_cache_spares_tuning_and_the_compiler)
{
    kw_context *first =
        open_context("cache_dir=tuned wisdom_dir=tuned/wisdom tune=quick tune_seconds=0.3");
    run_ramp(first);
    assert_true(kw_context_counters(first)->builds > 0);
    check_status(run_kernwise("embed", "tuned/", "-o", "out.c"), 0);
    check_status(run_program("rm", "-r", "tuned"), 0);

    kw_context *later =
        open_context("cache_dir=empty wisdom_dir=empty tune=quick host_compiler=none");
    const kw_kernel_info *info = NULL;
    check_ok(kw_context_add_cache(later, compiled("tuned_source")));
    check_ok(kw_kernel_describe(run_ramp(later), &info));
    assert_string_equal(info->chosen_by, "wisdom");
    assert_int_equal(kw_context_counters(later)->builds, 0);
    check_fails(kw_context_add_cache(later, &(kw_source){"k.kw", ""}), KW_ERROR_INPUT, "neither");
}
