/* The cache of binaries. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/test.h"

/* A program's whole life. Checks what it computes, and returns its builds. */
static int64_t start(const char *settings, double expected)
{
    kw_context *context = open_context(settings);
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {1}}), NULL);
    kw_kernel *kernel = NULL;
    check_ok(kw_kernel_create(context, &(kw_source){"k.kw"}, "k", &kernel));
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_set(kernel, "a", 0.25));
    check_ok(kw_kernel_run(kernel));
    check_near(read_values(u)[0], expected, 0);
    return kw_context_counters(context)->builds;
}

static void write_kernel(void)
{
    write_file("k.kw", "#include \"value.h\"\n#ifndef EXTRA\n#define EXTRA 0\n#endif\n"
                       "KW_CELL void k(kw_cell c, KW_OUT real *u, KW_CONST real a) { u[c.id] = "
                       "VALUE + EXTRA + a; }\n");
    write_file("value.h", "#define VALUE 1.5\n");
}

HARDWARE_TEST(an_edited_header_or_a_new_option_is_a_miss)
{
    write_kernel();
    assert_int_equal(start("cache_dir=cache", 1.75), 1);
    assert_int_equal(start("cache_dir=cache", 1.75), 0);
    write_file("value.h", "#define VALUE 2.5\n");
    assert_int_equal(start("cache_dir=cache", 2.75), 1);
    const char *backend = kw_context_device(context)->backend;
    assert_int_equal(start(text_of("cache_dir=cache %s_options=-DEXTRA=4", backend), 6.75), 1);
}

HARDWARE_TEST(a_damaged_entry_is_a_miss)
{
    write_kernel();
    start("cache_dir=cache", 1.75);
    const char *entry = strtok(
        check_status(run_program("find", "cache", "-type", "f", "-size", "+1"), 0).output, "\n");
    assert_int_equal(truncate(entry, 600), 0);
    assert_int_equal(start("cache_dir=cache", 1.75), 1);
    assert_int_equal(start("cache_dir=cache", 1.75), 0);
}

HARDWARE_TEST(a_cache_that_cannot_be_written_costs_a_warning)
{
    write_kernel();
    assert_int_equal(start("cache_dir=k.kw/cache", 1.75), 1);
    check_contains(logged(), "warning:", "k.kw/cache", "the run goes on");
}

TEST(a_warm_cache_needs_no_compiler)
{
    write_kernel();
    start("cache_dir=cache", 1.75);
    assert_int_equal(start("cache_dir=cache host_compiler=no-such-compiler", 1.75), 0);
}

TEST(a_german_locale_puts_no_commas_into_numbers)
{
    write_kernel();
    if (run_program("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE").status)
        skip();
    setenv("LOCPATH", ".", true);
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    unsetenv("LOCPATH");
    assert_string_equal(localeconv()->decimal_point, ",");
    start("tune_tolerance=0.5", 1.75);
    setlocale(LC_ALL, "C");
}
