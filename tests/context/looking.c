/* The profile, the trace, and listings of text and machine code. */
#include <math.h>
#include <string.h>

#include "support/test.h"

static kw_kernel *make_scale(kw_context *context, kw_field **v)
{
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {64, 16, 8}});
    kw_kernel *kernel = make_kernel(context, "scale",
                                    "KW_CELL void scale(kw_cell c, KW_OUT real *v, KW_IN real *u) "
                                    "{ v[c.id] = 1.7 * u[c.id]; }");
    check_ok(kw_kernel_bind(kernel, "u", make_field(grid, NULL)));
    check_ok(kw_kernel_bind(kernel, "v", *v = make_field(grid, NULL)));
    return kernel;
}

static const char *multiplication(const kw_context *context)
{
    if (is_on_gpu(context))
        return is_on(context, "cuda") && run_program("sh", "-c", "command -v nvdisasm").status == 0
                   ? "FMUL"
                   : "mul.";
    return "mul";
}

HARDWARE_TEST(disassembly_is_written_beside_the_text_and_the_log)
{
    for (int in_background = 0; in_background < 2; in_background++) {
        kw_field *v = NULL;
        kw_context *own =
            open_context(text_of("disassemble_kernels=yes disassemble_in_background=%d out_dir=%d",
                                 in_background, in_background));
        check_ok(kw_kernel_run(make_scale(own, &v)));
        if (in_background)
            close_context(own);
        check_contains(read_file(text_of("%d/scale.s", in_background)), "kw_main",
                       multiplication(context));
        check_contains(read_file(text_of("%d/scale.%s", in_background,
                                         is_on(context, "host")   ? "c"
                                         : is_on(context, "cuda") ? "cu"
                                                                  : "cl")),
                       "1.7f * u[c.id]");
        assert_true(file_exists(text_of("%d/scale.log", in_background)));
    }
}

static char *assembly_of(kw_kernel *kernel)
{
    const char *text = NULL;
    check_ok(kw_kernel_show(kernel, KW_LISTING_ASSEMBLY, &text));
    return text_of("%s", text);
}

HARDWARE_TEST(each_size_of_the_dispatch_is_steered_and_changes_the_machine_code)
{
    static const char *const sizes[] = {
        "vector_size_x", "unroll_size_z", "group_size_y", "tile_size_x", "unroll_size_x",
        "unroll_size_y", "group_size_x",  "group_size_z", "tile_size_y", "tile_size_z"};
    kw_field *v = NULL;
    kw_kernel *kernel = make_scale(context, &v);
    for (size_t i = 0; i < KWI_COUNT(sizes); i++)
        steer(context, text_of("%s=1", sizes[i]));
    const char *plain = assembly_of(kernel);
    for (size_t i = 0; i < (is_on(context, "opencl") && !is_on_gpu(context) ? 4 : KWI_COUNT(sizes));
         i++) {
        steer(context, text_of("%s=4", sizes[i]));
        check(strcmp(assembly_of(kernel), plain) != 0, "%s changes nothing", sizes[i]);
        steer(context, text_of("%s=1", sizes[i]));
    }
    assert_string_equal(assembly_of(kernel), plain);
}

HARDWARE_TEST(the_profile_agrees_with_the_trace)
{
    enum { LAUNCHES = 7 };
    kw_field *v = NULL;
    steer(context, "trace_file=trace.json");
    kw_kernel *kernel = make_scale(context, &v);
    for (int i = 0; i < LAUNCHES; i++)
        check_ok(kw_kernel_run(kernel));
    read_values(v);
    check_ok(kw_context_write_trace(context, "trace.json"));

    json_t *trace = run_program("cat", "trace.json").json;
    double sum = 0, squares = 0, most = 0, end = 0;
    for (int i = 1; i <= LAUNCHES; i++) {
        const double start = number_at(trace, text_of("traceEvents.%d.ts", i)),
                     length = number_at(trace, text_of("traceEvents.%d.dur", i));
        assert_true(start >= end - 1e-6);
        end = start + length;
        sum += length / LAUNCHES;
        squares += length * length / LAUNCHES;
        most = fmax(most, length);
    }
    const kw_timing *timing = NULL;
    check_ok(kw_context_timing(context, 0, &timing));
    assert_string_equal(timing->name, "scale");
    assert_int_equal(timing->count, LAUNCHES);
    check_near(timing->bytes, LAUNCHES * 64 * 16 * 8 * 8, 0);
    check_near(1e6 * timing->mean, sum, 0.01);
    check_near(1e6 * timing->maximum, most, 0.01);
    check_near(1e6 * timing->deviation, sqrt(squares - sum * sum), 0.05);

    const char *report = NULL;
    steer(context, "memory_limit=1e7 cache_dir=cache");
    check_ok(kw_context_measure_copy(context, &(double){0}));
    check_ok(kw_context_report(context, &report));
    check_contains(report, "scale", "(download)", "GB/s", "%");
}

HARDWARE_TEST(the_verbose_settings_report_and_trace)
{
    kw_field *v = NULL;
    check_ok(kw_kernel_run(make_scale(context, &v)));
    assert_string_equal(logged(), "");
    kw_context *loud = open_context("veryverbose=yes memory_limit=1e7");
    check_ok(kw_kernel_run(make_scale(loud, &v)));
    read_values(v);
    close_context(loud);
    check_contains(logged(), "compute units", "launch scale", "download 32768 bytes", "deviation");
}
