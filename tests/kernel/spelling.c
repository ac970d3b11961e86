/* The short spelling, and what else needs the text to be read: against the same work in plain C. */
#include <math.h>
#include <string.h>

#include "support/test.h"

static kw_field *counting_field(kw_grid *grid, const kw_field_params *params)
{
    kw_field *field = make_field(grid, params);
    const kw_field_info *info = kw_field_describe(field);
    double *values = temporary((size_t)(info->cells * info->components), sizeof *values);
    for (int64_t n = 0; n < info->cells * info->components; n++)
        values[n] = (double)(n * 7 % 23);
    write_values(field, values);
    return field;
}

static kw_status run_on(kw_context *context, const char *text, kw_field *u, kw_field *v)
{
    kw_kernel *kernel = NULL;
    KWI_TRY(kw_kernel_create(context, &(kw_source){"test.kw", text}, "k", &kernel));
    check_ok(kw_kernel_bind(kernel, "u", u));
    if (v)
        check_ok(kw_kernel_bind(kernel, "v", v));
    return kw_kernel_run(kernel);
}

DEVICE_TEST(offsets_and_components_work_in_helpers_in_either_order_and_on_halves)
{
    static const char text[] =
        "#define ACROSS(f, q) (f(1, 0, 0, q) - f(-1, 0, 0, q))\n"
        "KW_FUNC real max(KW_IN kw_stored *exp, int q);\n"
        "KW_FUNC void put(KW_OUT kw_stored *to, int q, real value) { to(0, 0, 0, q) = value; }\n"
        "KW_CELL void k(kw_cell c, KW_OUT kw_stored *u, KW_IN kw_stored *v) {\n"
        "    KW_UNROLL for (int q = 0; q < 3; q++)\n"
        "        put(u, q, max(v, q));\n"
        "#if defined(__GNUC__) || __OPENCL_VERSION__ || __CUDA_ARCH__\n"
        "    u() += v(1);\n"
        "#else\n    u() = 1000;\n#endif\n"
        "    u(0, 0, 0, 1) *= 2;\n"
        "    u(0, 0, 0, 2) -= u(0)++ + kw_load(v, kw_component(c.id, 1, 3)); }\n"
        "KW_FUNC real max(KW_IN kw_stored *exp, int q) { return ACROSS(exp, q) + exp(0, -1, 1, q); "
        "}";
    enum { NX = 19, NY = 4, NZ = 3 };
    for (int variant = 0; variant < 4; variant++) {
        kw_grid *grid =
            make_grid(context, &(kw_grid_params){.size = {NX, NY, NZ},
                                                 .ghost = 1,
                                                 .edge = KW_EDGE_PERIODIC,
                                                 .order = variant % 2 ? KW_AOS : KW_SOA});
        const kw_field_params params = {variant / 2 ? KW_F16 : KW_F32, .components = 3};
        kw_field *u = make_field(grid, &params), *v = counting_field(grid, &params);
        check_ok(run_on(context, text, u, v));
        const double(*in)[NY][NX][3] = (void *)read_values(v),
              (*out)[NY][NX][3] = (void *)read_values(u);
        for (int n = 0; n < NX * NY * NZ; n++) {
            const int i = n % NX, j = n / NX % NY, k = n / NX / NY;
            double sum[3];
            for (int q = 0; q < 3; q++)
                sum[q] = in[k][j][(i + 1) % NX][q] - in[k][j][(i + NX - 1) % NX][q] +
                         in[(k + 1) % NZ][(j + NY - 1) % NY][i][q];
            sum[0] += in[k][j][(i + 1) % NX][0];
            check_near(out[k][j][i][0], sum[0] + 1, 0);
            check_near(out[k][j][i][1], 2 * sum[1], 0);
            check_near(out[k][j][i][2], sum[2] - sum[0] - in[k][j][i][1], 0);
        }
    }
}

DEVICE_TEST(a_copy_of_a_pointer_keeps_the_layout_and_the_length_of_its_origin)
{
    kw_kernel *kernel = make_kernel(
        context, "k",
        "typedef struct { KW_IN real *values; } holder;\n"
        "KW_FUNC int64_t size(KW_IN real *any) { return kw_length(any); }\n"
        "KW_CELL void k(kw_cell c, KW_OUT real *u, KW_IN real *v, KW_IN real *w, KW_IN real *a,\n"
        "               KW_IN real *b) {\n"
        "    KW_IN real *p = (c.i % 2 ? v : w), *q = 0, *r;\n"
        "    r = q = p;\n"
        "    p = p(0, 0) > 10 ? v : w;\n"
        "    const holder held = {a};\n"
        "    real sum = 0;\n"
        "    for (KW_IN real *at = a + 1; at < a + kw_length(at); at++) sum += *at + "
        "0[held.values];\n"
        "    u(0, 0) = r(0, 1) + 100 * p(0, -1) + 1e4 * size(c.j ? a : b) + 1e5 * sum; }");
    enum { NX = 6, NY = 3 };
    kw_grid_params params = {.size = {NX, NY}, .ghost = 1, .edge = KW_EDGE_PERIODIC};
    kw_grid *grid = make_grid(context, &params);
    params.ghost = 2;
    params.pitch[0] = 21;
    kw_field *u = make_field(grid, NULL), *v = counting_field(grid, NULL);
    kw_field *w = make_field(make_grid(context, &params), NULL);
    double other[NY][NX];
    for (int n = 0; n < NX * NY; n++)
        other[n / NX][n % NX] = 20 - n;
    write_values(w, other[0]);
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_bind(kernel, "v", v));
    check_ok(kw_kernel_bind(kernel, "w", w));
    check_ok(kw_kernel_bind(kernel, "a", make_array(context, KW_F32, 3, (float[]){1, 2, 4})));
    const double(*first)[NX] = (void *)read_values(v), (*second)[NX] = (void *)other;
    for (int length = 5; length < 7; length++) {
        check_ok(kw_kernel_bind(kernel, "b", make_array(context, KW_F32, length, NULL)));
        check_ok(kw_kernel_run(kernel));
        const double *out = read_values(u);
        for (int n = 0; n < NX * NY; n++) {
            const int i = n % NX, j = n / NX;
            const double(*r)[NX] = i % 2 ? first : second;
            const double(*p)[NX] = r[j][i] > 10 ? first : second;
            check_near(out[n],
                       r[(j + 1) % NY][i] + 100 * p[(j + NY - 1) % NY][i] + 1e4 * (j ? 3 : length) +
                           8e5,
                       0);
        }
    }
}

DEVICE_TEST(all_that_stands_within_kw_double_is_double)
{
    kw_kernel *kernel = make_kernel(
        context, "k",
        "#define G 9.81\n#define WIDE(x) KW_DOUBLE(x)\nKW_TABLE double t[1] = {KW_DOUBLE(G / 3)};\n"
        "KW_CELL void k(kw_cell c, KW_OUT double *o) {\n"
        "    o[0] = KW_DOUBLE(M_PI); o[1] = KW_DOUBLE(1.0 + 0.1); o[2] = KW_DOUBLE((2) * 0.1);\n"
        "    o[3] = WIDE(G); o[4] = KW_DOUBLE(sqrt(2)); o[5] = t[0]; o[6] = G; }");
    kw_field *out = make_array(context, KW_F64, 7, NULL);
    check_ok(kw_kernel_set_precision(kernel, KW_F32));
    check_ok(kw_kernel_set_grid(kernel, make_grid(context, &(kw_grid_params){.size = {1}})));
    check_ok(kw_kernel_bind(kernel, "o", out));
    check_ok(kw_kernel_run(kernel));
    const double expected[] = {M_PI, 1.0 + 0.1, 0.2, 9.81, sqrt(2), 9.81 / 3, 9.81F};
    assert_memory_equal(read_values(out), expected, sizeof expected);
}

#define HEAD "KW_CELL void k(kw_cell c, KW_OUT real *u)\n"

DEVICE_TEST(the_compilers_errors_in_lowered_text_are_on_the_users_line)
{
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {2}}), NULL);
    check_fails(run_on(context,
                       "#define BAD(f) f(0) = \\\n missing\n" HEAD
                       "{\n#if KW_GROUP_X > 9999\n\n\n\n\n\n\n\n\n\n\n"
                       "u(0) = 1;\n#endif\n    BAD(u); }",
                       u, NULL),
                KW_ERROR_BUILD, "test.kw:18", "missing");
}

DEVICE_TEST(an_error_in_one_function_does_not_stop_the_others)
{
    static const char text[] =
        "KW_FUNC real loops(real x) { static int n; return loops(x); }\n"
        "KW_CELL void typo(kw_cell c, KW_OUT real *u) { u[c.id] = loops(nothing) }\n"
        "KW_CELL void closed(kw_cell c) { if (c.i) return; } return; }\n"
        "KW_CELL void open(kw_cell c { if (c.i) { return;\n"
        "KW_TABLE real three[1] = {3};\n"
        "KW_FUNC real chosen(void) { return three[0]; }\n" HEAD "{ %s = PICK(); }";
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {1}}), NULL);
    for (int is_short = 0; is_short < 2; is_short++) {
        kw_kernel *kernel = make_kernel(context, "k", text_of(text, is_short ? "u(0)" : "u[c.id]"));
        write_values(u, (double[]){0});
        check_ok(kw_kernel_define(kernel, "PICK", "chosen"));
        check_ok(kw_kernel_bind(kernel, "u", u));
        check_ok(kw_kernel_run(kernel));
        check_near(read_values(u)[0], 3, 0);
    }
}

TEST(mistakes_that_c_lets_through_are_refused_on_their_line)
{
    static const char *const cases[][2] = {
        {HEAD "{ real a;\nu[c.id] = 1 + a; }", "'a' is read here"},
        {HEAD "{ real a; for (int n = 0; n < 3; n++)\na += n; u[c.id] = a; }", "nothing has set"},
        {HEAD "{ real a; for (int n = 0; n < 3; n++)\na = a + n; u[c.id] = a; }", "line 2"},
        {HEAD "{ real a[2]; if (0) a[0] = 1;\nu[c.id] = a[0]; }", "'a' is read here"},
        {HEAD "{\nu(0) = 1 }", "';' is expected"},
        {HEAD "{\nu(0.5) = 1; }", "no integer"},
        {HEAD "{\nu(0, 0, 0, 0, 0) = 1; }", "three offsets"},
        {HEAD "{ real a = 0, *p = &a;\nu(0) = p(0); }", "'p' is no field"},
        {HEAD "{ KW_OUT real *all[1] = {u};\nKW_OUT real *p = all[0];\np(0) = 1; }", "not known"},
        {"KW_CELL void k(kw_cell c, KW_ADD real *u)\n{\nu(1) = 1; }", "only += and -="},
        {"KW_CELL void k(kw_cell c, KW_ADD real *u)\n{\nu(1) += u[c.id]; }", "only += and -="},
        {"KW_FUNC void f(KW_OUT real *p) { p(0) += 1; }\nKW_CELL void k(kw_cell c, KW_ADD real "
         "*u)\n{ f(u); }",
         "also in helpers"},
    };
    context = open_context("");
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {2}, .ghost = 1}), NULL);
    for (size_t i = 0; i < KWI_COUNT(cases); i++)
        check_fails(run_on(context, cases[i][0], u, NULL), KW_ERROR_BUILD, "test.kw:3",
                    cases[i][1]);

    kw_field *array = make_array(context, KW_F32, 2, NULL);
    kw_field *wider = make_field(make_grid(context, &(kw_grid_params){.size = {3}}), NULL);
    static const char two[] =
        "KW_CELL void k(kw_cell c, KW_OUT real *u, KW_IN real *v) { u(0) = %s; }";
    check_fails(run_on(context, text_of(two, "v(0)"), u, array), KW_ERROR_INPUT, "'v'",
                "flat array");
    check_fails(run_on(context, text_of(two, "kw_length(v)"), u, wider), KW_ERROR_INPUT, "'v'",
                "KW_NX");
    static const char *const indexed[] = {"v(0) + v[c.id]", "((KW_IN int *)v)[c.id]", "(*&v)[c.id]",
                                          "(u(0)++ ? v : v + 1)[c.id]"};
    for (size_t i = 0; i < KWI_COUNT(indexed); i++)
        check_fails(run_on(context, text_of(two, indexed[i]), u, wider), KW_ERROR_INPUT, "'v'",
                    "another grid");
}

TEST(a_variable_that_may_be_set_passes_and_a_missing_return_is_a_warning)
{
    context = open_context("");
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {1}}), NULL);
    check_ok(run_on(context,
                    "KW_FUNC int whole(int n) { switch (n) { case 0: return 1; default: for (;;) "
                    "return 2; } }\n"
                    "KW_FUNC real partial(real x) { if (x > 2) return x; }\n"
                    "KW_FUNC void fill(real *to) { *to = 4; }\n" HEAD
                    "{ real last, a[1], b, sum = 0; fill(a); fill(&b);\n"
                    "  for (int n = 0; n < 3; n++) { if (n) sum += last; last = n; }\n"
                    "  u[c.id] = sum + a[0] + partial(b) + whole(c.i); }",
                    u, NULL));
    check_near(read_values(u)[0], 10, 0);
    check_contains(logged(), "test.kw:2", "'partial'", "without a return");
    assert_null(strstr(logged(), "whole"));
}

TEST(the_kernels_own_define_cannot_beat_the_callers)
{
    context = open_context("");
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {1}}), NULL);
    for (int is_default = 0; is_default < 2; is_default++) {
        kw_kernel *kernel =
            make_kernel(context, "k",
                        text_of("#if%s\n#define K 1\n#endif\n" HEAD "{ u[c.id] = K; }",
                                is_default ? "ndef K" : " 1"));
        check_ok(kw_kernel_define(kernel, "K", "5"));
        check_ok(kw_kernel_bind(kernel, "u", u));
        if (is_default)
            check_ok(kw_kernel_run(kernel));
        else
            check_fails(kw_kernel_run(kernel), KW_ERROR_BUILD, "test.kw:2", "#ifndef K");
    }
    check_near(read_values(u)[0], 5, 0);
}

TEST(check_reports_an_unset_variable_and_a_missing_return_and_goes_on)
{
    write_file("k.kw", "KW_FUNC real f(real x) { if (x > 2) return x; }\n"
                       "KW_CELL void bad(kw_cell c, KW_OUT real *u) { real a; u(0) = a; }\n"
                       "KW_CELL void good(kw_cell c, KW_OUT real *u) { u(0) = f(c.i); }\n");
    const outcome result =
        check_status(run_kernwise("check", "k.kw", "--compiler", "host", "--precision", "f32"), 2);
    check_contains(result.errors, "k.kw:1: 'f' may reach its end", "k.kw:2: 'a' is read here");
    check_contains(result.output, "bad, f32, host: FAILED", "good, f32, host: ok");
}
