/* Float variants of text that was written with double. */
#include <string.h>

#include "device/cuda/nvrtc.h"
#include "source/narrow.h"
#include "support/test.h"

static kw_status narrow(const char *name, const char *text, const char **result)
{
    KWI_SCOPED(kwi_package_free) kwi_package package = {0};
    write_file(name, text);
    KWI_TRY(kwi_package_read(&package, name, name, (kwi_folders){0}));
    KWI_TRY(kwi_package_narrow(&package));
    *result = text_of("%s", kwi_text_string(&package.files[package.count - 1].bytes));
    return KW_OK;
}

static void check_variant(const char *name, const char *text, const char *expected)
{
    const char *result = NULL;
    check_ok(narrow(name, text, &result));
    assert_string_equal(result, expected ? expected : text);
}

TEST(types_and_literals_follow_but_names_comments_and_strings_do_not)
{
    check_variant("k.cl",
                  "double double_it, redouble, double5, doubles; /* double 1.0 */ \"double 2.0\"",
                  "float double_it, redouble, double5, doubles; /* double 1.0 */ \"double 2.0\"");
    check_variant("k.cl", "long double a; double16 b = convert_double16_rte(c); cl_double2 d;",
                  " float a; float16 b = convert_float16_rte(c); cl_float2 d;");
    check_variant("k.cl", "1. .5 1E-3 2e+4L 0x1.8p1 1.5f 10 0xE0 1ul v.s0 DBL_MAX '.'",
                  "1.f .5f 1E-3f 2e+4f 0x1.8p1f 1.5f 10 0xE0 1ul v.s0 FLT_MAX '.'");
    check_variant("k.cl", "#ifndef M_PI\r\n#define M_PI 3.14\r\n#endif\r\n#error double 1.0\r\n",
                  "#ifndef M_PI\n#define M_PI 3.14f\n#endif\n#error double 1.0\n");
    check_variant("k.cu", "make_double2(sqrt(2), __dmul_rn(a, p->log(b)))",
                  "make_float2(sqrtf(2), __fmul_rn(a, p->log(b)))");
    check_variant("k.cu", "vector fabs(vector v); vector w = fabs(u);", NULL);
    check_variant("k.kw", "real a = 1.0; double b;", NULL);
    write_file("h.h", "typedef double number;");
    check_variant("k.cl", "#include \"h.h\"\n", "typedef float number;");
}

TEST(the_fp64_pragma_stays_only_beside_a_double_that_is_kept)
{
#define PRAGMA "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
    check_variant("k.cl", PRAGMA "double x;", "     \nfloat x;");
    check_variant("k.cl", PRAGMA "double sum = 0.0; // KW_KEEP_DOUBLE\ndouble x = KW_DOUBLE(-0.1);",
                  PRAGMA "double sum = 0.0; // KW_KEEP_DOUBLE\nfloat x = KW_DOUBLE(-0.1);");
    check_variant(
        "k.cu", "/* KW_KEEP_DOUBLE_BEGIN */\ndouble s;\n/* KW_KEEP_DOUBLE_END */\nfma(a, 2.0, s)",
        "/* KW_KEEP_DOUBLE_BEGIN */\ndouble s;\n/* KW_KEEP_DOUBLE_END */\nfma(a, 2.0f, s)");
}

TEST(what_a_float_cannot_hold_is_refused_on_its_line)
{
    const char *result = NULL;
    check_fails(narrow("k.cl", "\nx = 1e-300;", &result), KW_ERROR_INPUT, "k.cl:2", "1e-300");
    check_fails(narrow("k.cl", "x = 1e300;", &result), KW_ERROR_INPUT, "k.cl:1", "DBL_MAX");
    check_fails(narrow("k.cl", "\n// KW_KEEP_DOUBLE_BEGIN\n", &result), KW_ERROR_INPUT, "k.cl:2");
}

static bool has_double_arithmetic(const char *text)
{
    kwi_program program = {0};
    const kw_status status =
        kwi_nvrtc_compile("sm_90", text, &(kwi_build_options){.extra = ""}, KWI_PTX, &program);
    const char *code = text_of("%s", kwi_text_string(&program.binary));
    const char *log = text_of("%s", kwi_text_string(&program.log));
    kwi_text_free(&program.binary);
    kwi_text_free(&program.log);
    if (status == KW_ERROR_UNSUPPORTED)
        skip();
    check(!status, "NVRTC refuses it: %s", log);
    return strstr(code, ".f64");
}

TEST(the_float_variant_has_no_double_arithmetic)
{
    static const char text[] =
        "#define M_PI 3.141592653589793\n#define HALF 0.5\n"
        "extern \"C\" __global__ void k(double2 *v, double a, int n) {\n"
        "    double x = HALF * v->x + 1e-3 * sqrt(n * 1.0) + fmax(a, 0.0) * pow(a, 3) / M_PI;\n"
        "    *v = make_double2(x, __ddiv_rn(exp(-x), 3));\n}\n";
    const char *result = NULL;
    check_ok(narrow("k.cu", text, &result));
    assert_true(has_double_arithmetic(text));
    assert_false(has_double_arithmetic(result));
}

HARDWARE_TEST(a_kept_accumulator_adds_what_a_float_would_lose)
{
    static const char text[] = "KW_KERNEL void add(KW_INOUT double *x) {\n"
                               "    double sum = 0.0; /* KW_KEEP_DOUBLE */\n"
                               "    double plain = 0.0;\n"
                               "    for (int i = 0; i < 3; i++) sum += x[i], plain += x[i];\n"
                               "    x[0] = sum, x[1] = plain;\n}\n";
    kw_source source = {"k.kw"};
    kw_native *native = NULL;
    check_ok(narrow("k.kw", text, &source.text));
    kw_field *x = make_array(context, KW_F32, 3, (const float[]){1e8F, 1, -1e8F});
    check_ok(kw_native_create(context, &source, "add", NULL, &native));
    check_ok(kw_native_set_geometry(native, &(kw_native_geometry){.group = {"1"}}));
    check_ok(kw_native_bind(native, "x", x));
    check_ok(kw_native_run(native));
    check_near(read_values(x)[0], 1, 0);
    check_near(read_values(x)[1], 0, 0);
}
