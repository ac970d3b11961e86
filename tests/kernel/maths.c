/* Maths functions on host, where loops call the C library's vector forms. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "support/test.h"

// clang-format off
#define UNARY(X) X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(cos) X(cosh) X(erf) \
    X(erfc) X(exp) X(exp2) X(expm1) X(log) X(log10) X(log1p) X(log2) X(sin) X(sinh) X(tan) X(tanh)
#define BINARY(X) X(atan2) X(hypot) X(pow)
#define STORE_UNARY(f) "r[kw_component(c.id, n++, 25)] = " #f "(x[c.id]);\n"
#define STORE_BINARY(f) "r[kw_component(c.id, n++, 25)] = " #f "(x[c.id], y[c.id]);\n"
#define NAME(f) #f,
#define EXACT_UNARY(f) f##l(x),
#define EXACT_BINARY(f) f##l(x, y),
// clang-format on

enum { FUNCTIONS = 25, CELLS = 1024 };

static const char text[] =
    "KW_CELL void all(kw_cell c, KW_OUT real *r, KW_IN real *x, KW_IN real *y) {\n"
    "int n = 0;\n" UNARY(STORE_UNARY) BINARY(STORE_BINARY) "}\n";

/* Every pair of special values, and then ordinary ones of both signs from 1e-3 to 1e3. */
static void draw_arguments(double *x, double *y)
{
    static const double special[] = {0,        -0.0,     1,         -1,  2,        -3,
                                     0.5,      INFINITY, -INFINITY, NAN, 0x1p-140, 0x1p100,
                                     -0x1p100, 89,       -104,      710};
    const int count = KWI_COUNT(special);
    for (int n = 0; n < CELLS; n++) {
        x[n] = n < count * count ? special[n % count]
                                 : (float)((n % 3 ? 1 : -1) * pow(10, 3 * sin(n)));
        y[n] = n < count * count ? special[n / count] : (float)(4 * cos(n));
    }
}

/* Within 4 units in the last place, as glibc promises; zeros, infinities and NaN are exact. */
static void check_cell(kw_type type, const double *found, long double x, long double y)
{
    static const char *const names[] = {UNARY(NAME) BINARY(NAME)};
    const long double exact[] = {UNARY(EXACT_UNARY) BINARY(EXACT_BINARY)};
    for (int f = 0; f < FUNCTIONS; f++) {
        const double wanted = type == KW_F32 ? (float)exact[f] : (double)exact[f];
        const double unit = type == KW_F32 ? fmax(FLT_EPSILON * fabs(wanted), FLT_TRUE_MIN)
                                           : fmax(DBL_EPSILON * fabs(wanted), DBL_TRUE_MIN);
        const bool is_right = isnan(wanted) ? isnan(found[f])
                              : isinf(wanted) || exact[f] == 0
                                  ? found[f] == wanted && !signbit(found[f]) == !signbit(wanted)
                                  : fabs(found[f] - wanted) <= 4 * unit;
        check(is_right, "%s(%Lg, %Lg) in %s is %.17g, not %.17g", names[f], x, y,
              kw_type_name(type), found[f], wanted);
    }
}

/* Returns whether its machine code calls a vector function. */
static bool check_all(kw_context *context, kw_type type)
{
    double *values[] = {temporary(CELLS, sizeof(double)), temporary(CELLS, sizeof(double))};
    draw_arguments(values[0], values[1]);
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {CELLS}});
    kw_field *results = make_field(grid, &(kw_field_params){type, .components = FUNCTIONS});
    kw_kernel *kernel = make_kernel(context, "all", text);
    check_ok(kw_kernel_bind(kernel, "r", results));
    for (int i = 0; i < 2; i++) {
        kw_field *field = make_field(grid, &(kw_field_params){type});
        write_values(field, values[i]);
        check_ok(kw_kernel_bind(kernel, i ? "y" : "x", field));
    }
    check_ok(kw_kernel_run(kernel));
    const double *found = read_values(results);
    for (int n = 0; n < CELLS; n++)
        check_cell(type, found + (ptrdiff_t)n * FUNCTIONS, values[0][n], values[1][n]);
    const char *code = NULL;
    check_ok(kw_kernel_show(kernel, KW_LISTING_ASSEMBLY, &code));
    return strstr(code, "_ZGV");
}

HARDWARE_TEST(vector_maths_is_accurate_keeps_special_values_and_yields_to_deterministic)
{
    if (!is_on(context, "host"))
        skip();
    bool is_vectorised = check_all(context, KW_F32);
    is_vectorised &= check_all(context, KW_F64);
    /* That version was the first to have all of these. */
#if defined(__x86_64__) && !defined(__clang__) && __GLIBC_MINOR__ >= 35
    assert_true(is_vectorised);
#endif
    (void)is_vectorised;
    steer(context, "deterministic=yes");
    assert_false(check_all(context, KW_F32));
}
