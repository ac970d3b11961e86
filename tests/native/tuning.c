/* Tuning native kernels from C: in this process, in a worker, and from a captured launch. */
#include <string.h>

#include "support/test.h"

enum { LENGTH = 1 << 15 };

/* The first has a chain that takes any device milliseconds, the third skips a value, and the fourth
 * has no group. */
static const char text[] =
    "#include \"work.h\"\n"
    "#pragma kernwise tune KIND 0 1 2 3 4\n"
    "#pragma kernwise require KIND * 2 / 3 != 2 || KIND == 3\n"
    "KW_KERNEL void scale(KW_OUT real *y, KW_IN real *x, KW_SCRATCH int *note, real a, int n)\n"
    "{\n"
    "    const int i = kw_global_id(0);\n"
    "    if (i == 0) *note = KIND;\n"
    "    if (i < n - (KIND == 2))\n"
    "        y[i] = a * x[i] + OFFSET + waste(x[i], KIND == 0 && i == 0 ? 1000000 : 0);\n"
    "}\n";

static const kw_source header = {.path = "work.h",
                                 .text =
                                     "#pragma once\n"
                                     "KW_FUNC real waste(real x, int count)\n"
                                     "{\n"
                                     "    for (int i = 0; i < count; i++) x = sqrt(x * x + 1);\n"
                                     "    return x == 12345;\n"
                                     "}\n"};

typedef struct fixture {
    kw_native *native;
    kw_field *x, *y;
} fixture;

static fixture set_up(kw_context *context, bool is_trusted, int length)
{
    const kw_source source = {
        .path = "scale.kw", .text = text, .includes = &header, .include_count = 1};
    fixture made = {NULL, make_array(context, KW_F32, length, NULL),
                    make_array(context, KW_F32, length, NULL)};
    check_ok(kw_native_create(context, &source, "scale",
                              &(kw_native_params){.is_trusted = is_trusted}, &made.native));
    check_ok(kw_native_set_geometry(
        made.native, &(kw_native_geometry){.group = {"KIND == 3 ? 0 : 64"}, .items = {"n"}}));
    check_ok(kw_native_define(made.native, "OFFSET", "(1 + 0.5)"));
    check_ok(kw_native_bind(made.native, "x", made.x));
    check_ok(kw_native_bind(made.native, "y", made.y));
    check_ok(kw_native_bind(made.native, "note", make_array(context, KW_I32, 1, NULL)));
    check_ok(kw_native_set(made.native, "a", 2));
    check_ok(kw_native_set(made.native, "n", length));
    check_ok(kw_native_set_size(made.native, length, 1, 1));
    return made;
}

static void check_choice(kw_native *native, const char *kind, const char *chosen_by)
{
    const kw_native_info *info = NULL;
    check_ok(kw_native_describe(native, &info));
    assert_int_equal(info->choice_count, 1);
    assert_string_equal(info->choices[0].value, kind);
    assert_string_equal(info->chosen_by, chosen_by);
}

HARDWARE_TEST(a_trusted_kernel_is_tuned_on_first_use_and_remembered)
{
    steer(context, "tune=quick tune_seconds=100 worker=none verbose=yes");
    const fixture first = set_up(context, true, LENGTH);
    check_choice(first.native, "0", "default");
    kw_native_set_tuning(first.native, true);
    check_choice(first.native, "1", "tuning");
    check_contains(logged(), "compared with the default configuration", "rejected KIND=2",
                   "'y' differs");
    assert_int_equal(kw_context_counters(context)->candidates, 3);
    check(read_values(first.y)[5] == 0 && read_values(first.x)[5] == 0, "tuning changed an array");
    check_ok(kw_native_run(first.native));
    check_near(read_values(first.y)[LENGTH - 1], 1.5, 0);

    kw_context *later = open_context("");
    check_choice(set_up(later, true, LENGTH - 9).native, "1", "wisdom");
    check_choice(set_up(later, true, 100).native, "1", "nearest wisdom");
    assert_int_equal(kw_context_counters(later)->builds, 0);
}

static kw_status leave_the_last(void *user, const char *name, void *values)
{
    assert_string_equal(name, "y");
    for (int i = 0; i < *(int *)user - 1; i++)
        ((float *)values)[i] = 1.5F;
    return KW_OK;
}

HARDWARE_TEST(a_worker_follows_the_callers_reference)
{
    int length = 256;
    const fixture made = set_up(context, false, length);
    steer(context, "worker=absent");
    check_fails(kw_native_tune(made.native, NULL), KW_ERROR_UNSUPPORTED, "'absent'", "worker");
    steer(context, "worker=");
    check_ok(kw_native_tune(
        made.native,
        &(kw_native_tune_params){.evaluations = 9, .reference = leave_the_last, .user = &length}));
    check_choice(made.native, "2", "tuning");
    assert_int_equal(kw_context_counters(context)->rejected, 2);
}

HARDWARE_TEST(a_configuration_or_an_array_can_be_the_reference)
{
    if (is_on(context, "opencl") && !is_on_gpu(context))
        skip();
    const fixture made = set_up(context, true, 256);
    check_ok(kw_native_add_tunable(made.native, "KIND", "1 2"));
    check_fails(
        kw_native_tune(made.native, &(kw_native_tune_params){.reference_configuration = "KIND=7"}),
        KW_ERROR_INPUT, "KIND=7");
    check_ok(
        kw_native_tune(made.native, &(kw_native_tune_params){.evaluations = 9,
                                                             .reference_configuration = "KIND=2"}));
    check_choice(made.native, "2", "tuning");
    check_ok(kw_native_expect(made.native, "y", make_array(context, KW_F32, 255, NULL)));
    check_fails(kw_native_tune(made.native, NULL), KW_ERROR_INPUT, "type and size");
    check_ok(kw_native_expect(made.native, "y", make_array(context, KW_F32, 256, NULL)));
    check_fails(kw_native_tune(made.native, &(kw_native_tune_params){.evaluations = 9}),
                KW_ERROR_CHECK, "no configuration of 'scale'");
}
