/* The kernel language means the same on every back end. */
#include <math.h>

#include "support/ghost_model.h"

/* Runs `probe` on one cell, and returns the array `out` that it fills. */
static double *run_probe(kw_context *context, kw_type precision, const char *text)
{
    kw_field *out = make_array(context, KW_F64, 32, NULL);
    kw_kernel *kernel = make_kernel(context, "probe", text);
    check_ok(kw_kernel_set_precision(kernel, precision));
    check_ok(kw_kernel_set_grid(kernel, make_grid(context, &(kw_grid_params){.size = {1, 1, 1}})));
    check_ok(kw_kernel_bind(kernel, "out", out));
    check_ok(kw_kernel_set(kernel, "x", 0.7));
    check_ok(kw_kernel_run(kernel));
    return read_values(out);
}

DEVICE_TEST(literals_and_maths_follow_the_precision)
{
    static const char text[] =
        "KW_TABLE real tenths[2] = {0.1, 2e-1};\n"
        "struct later; typedef real pair[2]; enum { ONE = 1 };\n"
        "KW_FUNC void twice(real *local_value) { *local_value *= 2; }\n"
        "KW_CELL void probe(kw_cell c, KW_OUT double *out, real x) {\n"
        "    real half = 0.5, local = 1, step = 2, new = 3, y0 = 4, I = 5, float2 = 6, dot = 7;\n"
        "    double wide = KW_DOUBLE(0.1);\n"
        "    twice(&half);\n"
        "    out[0] = 0.1; out[1] = tenths[c.i]; out[2] = M_PI; out[3] = wide;\n"
        "    out[4] = sizeof(pow(x, 2)) + sizeof(sqrt(2)) + sizeof(max(x, 0)) + sizeof(1.0 * x);\n"
        "    out[5] = fmax(wide, 0.05f); out[6] = half + local + step + new + y0 + I + float2 + "
        "dot;\n"
        "    out[7] = min(-1, 2) + abs(-3) + max((int64_t)1 << 40, 1) + (int8_t)200 + "
        "(uint16_t)-1;\n"
        "    out[8] = sin(x) + cos(x) + tan(x) + exp(x) + log(x) + pow(x, 1.5) + atan2(x, 2) + "
        "tanh(x);\n"
        "    out[9] = floor(x) + ceil(x) + fabs(-x) + rsqrt(x) + erf(x) + cbrt(x) + hypot(x, 1) + "
        "fmod(5, x);\n"
        "    out[11] = max(0, max(1, max(2, max(3, max(4, max(5, fmax(6, fmax(7, fmax(8, fmax(9, "
        "min(10, min(11,\n"
        "        min(12, min(13, min(14, min(15, fmin(16, fmin(17, fmin(18, fmin(19, 20 + "
        "x))))))))))))))))))));\n"
        "    out[10] = isnan(NAN * x) + 2 * isinf(INFINITY * x) + 4 * isfinite(x) + sqrtf(64);\n"
        "}\n";
    for (kw_type type = KW_F32; type <= KW_F64; type++) {
        const double *out = run_probe(context, type, text), x = 0.7;
        const double tenth = type == KW_F32 ? 0.1F : 0.1, tolerance = type == KW_F32 ? 1e-5 : 1e-13;
        check_near(out[0], tenth, 0);
        check_near(out[1], tenth, 0);
        check_near(out[2], type == KW_F32 ? (float)M_PI : M_PI, 0);
        check_near(out[3], 0.1, 0);
        check_near(out[4], 4 * (double)kw_type_size(type), 0);
        check_near(out[5], 0.1, 0);
        check_near(out[6], 29, 0);
        check_near(out[7], 2 + 0x1p40 - 56 + 65535, 0);
        check_near(out[8],
                   sin(x) + cos(x) + tan(x) + exp(x) + log(x) + pow(x, 1.5) + atan2(x, 2) + tanh(x),
                   tolerance);
        check_near(out[9], 1 + x + 1 / sqrt(x) + erf(x) + cbrt(x) + hypot(x, 1) + fmod(5, x),
                   tolerance);
        check_near(out[10], 15, 0);
        check_near(out[11], 10, 0);
    }
}

DEVICE_TEST(half_storage_rounds_to_nearest_even)
{
    const double values[] = {1 + 0x1p-11, 1 + 0x3p-11, -0.1,  0x1p-24,
                             0x1.8p-24,   65519,       65520, -1e9};
    const double halves[] = {1,       1 + 0x1p-9, -0x666p-14, 0x1p-24,
                             0x1p-23, 65504,      INFINITY,   -INFINITY};
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {KWI_COUNT(values)}});
    kw_field *u = make_field(grid, NULL), *stored = make_field(grid, &(kw_field_params){KW_F16});
    kw_kernel *kernel =
        make_kernel(context, "trip",
                    "KW_CELL void trip(kw_cell c, KW_INOUT real *u, KW_INOUT kw_stored *s) {\n"
                    "    kw_store(s, c.id, u[c.id]); u[c.id] = kw_load(s, c.id); }");
    write_values(u, values);
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_bind(kernel, "s", stored));
    check_ok(kw_kernel_run(kernel));
    assert_memory_equal(read_values(u), halves, sizeof halves);
    assert_memory_equal(read_values(stored), halves, sizeof halves);
}

DEVICE_TEST(a_launch_covers_a_list_or_a_box_with_ghosts_and_nothing_else)
{
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {3, 2, 2}, .ghost = 1});
    kw_field *u = make_field(grid, &(kw_field_params){KW_I32});
    kw_kernel *kernel = make_kernel(context, "label",
                                    "KW_CELL void label(kw_cell c, KW_OUT int *u) { u[c.id] = 1000 "
                                    "* (c.n + 1) + 100 * c.k + 10 * c.j + c.i; }");
    kw_cells *cells = NULL;
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_cells_create(grid, (int64_t[]){2, 1, 1, -1, -1, -1, 3, 0, 2}, 3, &cells));
    check_ok(kw_kernel_set_cells(kernel, cells));
    check_ok(kw_kernel_run(kernel));
    check_ok(kw_kernel_set_box(kernel, &(kw_box){{-1, 2, 0}, {2, 1, 1}}));
    check_ok(kw_kernel_run(kernel));
    check_ok(kw_cells_create(grid, NULL, 0, &cells));
    check_ok(kw_kernel_set_cells(kernel, cells));
    check_ok(kw_kernel_run(kernel));

    int found[4][4][5], expected[4][4][5] = {[2][2][3] = 1112,
                                             [0][0][0] = 1889,
                                             [3][1][4] = 3203,
                                             [1][3][0] = 1019,
                                             [1][3][1] = 2020};
    check_ok(kw_field_read_box(u, 0, &(kw_box){{-1, -1, -1}, {5, 4, 4}}, found));
    assert_memory_equal(found, expected, sizeof found);
    check_ok(kw_cells_create(grid, (int64_t[]){1, 1, 1, 1, 1, 1}, 2, &cells));
    check_ok(kw_kernel_set_cells(kernel, cells));
    check_fails(kw_kernel_run(kernel), KW_ERROR_INPUT, "(1, 1, 1)", "twice");
    check_fails(kw_cells_create(grid, (int64_t[]){5, 1, 1}, 1, &cells), KW_ERROR_INPUT, "(5, 1, 1)",
                "outside");
}

DEVICE_TEST(results_are_fresh_and_feed_a_scalar_without_leaving_the_device)
{
    static const char text[] =
        "KW_CELL void survey(kw_cell c, KW_IN real *u, KW_MIN real *least, KW_MAX int64_t *last) "
        "{\n"
        "    *least = fmin(*least, u[c.id]); *last = max(*last, c.i - ((int64_t)1 << 40)); }\n"
        "KW_CELL void shift(kw_cell c, KW_INOUT real *u, real least) { u[c.id] -= least + 1; }\n";
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {1000}}), NULL);
    kw_field *least = make_array(context, KW_F32, 1, NULL);
    kw_kernel *survey = make_kernel(context, "survey", text),
              *shift = make_kernel(context, "shift", text);
    double *values = temporary(1000, sizeof *values), result = 0;
    for (int n = 0; n < 1000; n++)
        values[n] = n == 5 ? NAN : 7.0 + (n * 37 + 11) % 1000;
    write_values(u, values);
    for (int i = 0; i < 2; i++) {
        check_ok(kw_kernel_bind(i ? shift : survey, "u", u));
        check_ok(kw_kernel_bind(i ? shift : survey, "least", least));
    }
    check_ok(kw_kernel_run(survey));
    check_ok(kw_kernel_run(shift));
    assert_int_equal(kw_context_counters(context)->downloads, 0);
    check_near(read_values(u)[0], values[0] - 8, 0);

    write_values(u, values);
    check_ok(kw_kernel_set_box(survey, &(kw_box){{0}, {1}}));
    check_ok(kw_kernel_run(survey));
    check_ok(kw_kernel_get(survey, "least", &result));
    check_near(result, values[0], 0);
    check_ok(kw_kernel_get(survey, "last", &result));
    check_near(result, -0x1p40, 0);
}

HARDWARE_TEST(a_long_sum_in_f32_keeps_its_digits)
{
    kw_kernel *kernel = make_kernel(
        context, "add", "KW_CELL void add(kw_cell c, real x, KW_SUM real *sum) { *sum += x; }");
    check_ok(
        kw_kernel_set_grid(kernel, make_grid(context, &(kw_grid_params){.size = {500, 400, 300}})));
    check_ok(kw_kernel_set(kernel, "x", 0.1));
    check_ok(kw_kernel_run(kernel));
    double sum = 0;
    check_ok(kw_kernel_get(kernel, "sum", &sum));
    check_near(sum / (6e7 * 0.1F), 1, 1e-6);
}

DEVICE_TEST(a_new_constant_is_a_new_build_but_a_new_scalar_is_not)
{
    steer(context, "cache_dir=cache");
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {1}}), NULL);
    kw_kernel *kernel = make_kernel(context, "set",
                                    "KW_CELL void set(kw_cell c, KW_OUT real *u, real a, KW_CONST "
                                    "real b) { u[c.id] = a + b; }");
    check_ok(kw_kernel_bind(kernel, "u", u));
    const double steps[][3] = {{1, 10, 1}, {2, 10, 1}, {2, 20, 2}, {3, 10, 2}};
    for (size_t i = 0; i < KWI_COUNT(steps); i++) {
        check_ok(kw_kernel_set(kernel, "a", steps[i][0]));
        check_ok(kw_kernel_set(kernel, "b", steps[i][1]));
        check_ok(kw_kernel_run(kernel));
        check_near(read_values(u)[0], steps[i][0] + steps[i][1], 0);
        assert_int_equal(kw_context_counters(context)->builds, steps[i][2]);
    }
}

DEVICE_TEST(compile_errors_name_the_users_file_and_line)
{
    write_file(
        "a folder/main.kw",
        "#include \"sub/helper.h\"\n#if 0\n#include \"absent.h\"\n#endif\n"
        "KW_CELL void k(kw_cell c, KW_OUT real *u)\n{\n    u[c.id] = helper() + SECOND;\n}\n");
    static const char *const cases[][2] = {
        {"\xEF\xBB\xBF/* one */\r\n\r\nKW_FUNC real helper(void) { return 1 +; }\r\n", "helper.h"},
        {"KW_FUNC real helper(void) { return 1; }\n", "main.kw"},
        {"\n\n#include \"gone.h\"\n", "gone.h"}};
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {1}}), NULL);
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        kw_kernel *kernel = NULL;
        write_file("a folder/sub/helper.h", cases[i][0]);
        check_ok(kw_kernel_create(context, &(kw_source){"a folder/main.kw"}, "k", &kernel));
        check_ok(kw_kernel_bind(kernel, "u", u));
        check_fails(kw_kernel_run(kernel), KW_ERROR_BUILD, cases[i][1],
                    i == 1 ? "main.kw:7" : "helper.h:3");
    }
}

TEST(what_only_some_back_ends_would_build_is_refused_on_all)
{
    static const char *const cases[][2] = {
        {"real total;\nKW_CELL void k(kw_cell c) {}", "test.kw:1"},
        {"KW_CELL void k(kw_cell c) {\nstatic const real w[1] = {1}; }", "static data"},
        {"KW_FUNC int f(int n) { return f(n - 1); }\nKW_CELL void k(kw_cell c) { f(1); }",
         "calls itself"},
        {"KW_FUNC real f(real *p) { return *p; }\nKW_CELL void k(kw_cell c, KW_IN real *u) { f(u); "
         "}",
         "mark it KW_IN"},
        {"KW_CELL void k(kw_cell c, real *u) {}", "KW_IN"},
        {"KW_CELL void k(kw_cell c) { int *p = (int[]){1}; }", "compound literals"},
        {"#define CALL(...) f(__VA_ARGS__)\nKW_CELL void k(kw_cell c) {}", "variadic"},
        {"\nKW_CELL void k(kw_cell c, real a {}", "test.kw:2"},
        {"\nKW_CELL void k(kw_cell c); {}", "test.kw:2"},
        {"#ifdef A\nKW_CELL void k(kw_cell c) {}\n#endif", "#if"},
        {"#pragma kernwise tone A 1\nKW_CELL void k(kw_cell c) {}", "test.kw:1"},
        {"KW_CELL void k(kw_cell c) { /* never closed", "test.kw:1"},
    };
    context = open_context("");
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        kw_kernel *kernel = NULL;
        check_fails(kw_kernel_create(context, &(kw_source){"test.kw", cases[i][0]}, "k", &kernel),
                    KW_ERROR_BUILD, "test.kw:", cases[i][1]);
    }
}
