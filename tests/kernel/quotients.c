/* Division and roots at default settings, where host and CUDA multiply by reciprocals. */
#include <float.h>
#include <math.h>

#include "support/test.h"

enum { BY_FIELD, BY_SCALAR, BY_LITERAL, IN_PLACE, NESTED, ROOT, RESULTS };
enum { CELLS = 4096 };

static const char text[] =
    "KW_CELL void divide(kw_cell c, KW_OUT real *r, KW_IN real *x, KW_IN real *y, real s) {\n"
    "    real a = x(0);\n"
    "    r(0, 0, 0, 0) = x(0) / y(0);\n"
    "    r(0, 0, 0, 1) = x(0) / s;\n"
    "    r(0, 0, 0, 2) = (x(0)) / (40 + 9);\n"
    "    r(0, 0, 0, 3) = a /= 1 ? s : 0;\n"
    "    r(0, 0, 0, 4) = -x(0) / 2.0 / -1 / 0.5f;\n"
    "    r(0, 0, 0, 5) = sqrt(x(0));\n"
    "}\n";

static double rounded(kw_type type, double value)
{
    return type == KW_F32 ? (float)value : value;
}

static const double *special_values(kw_type type, int *count)
{
    static const double singles[] = {0,        -0.0,   1,         -3,       49,       0.1,
                                     INFINITY, NAN,    -INFINITY, 0x1p-149, 0x3p-140, 0x5p-127,
                                     0x7p-67,  0x3p63, 0x5p120,   FLT_MAX};
    static const double doubles[] = {0,        -0.0,    1,         -3,        49,        0.1,
                                     INFINITY, NAN,     -INFINITY, 0x1p-1074, 0x3p-1060, 0x5p-1023,
                                     0x7p-515, 0x3p511, 0x5p1016,  DBL_MAX};
    *count = KWI_COUNT(singles);
    return type == KW_F32 ? singles : doubles;
}

/* Every pair of special values; then multiples of 49, squares, and values of all sizes. */
static void draw_operands(kw_type type, double *x, double *y)
{
    int count = 0;
    const double *special = special_values(type, &count), decades = type == KW_F32 ? 36 : 300;
    for (int n = 0; n < CELLS; n++) {
        const bool is_special = n < count * count;
        x[n] = rounded(type, is_special   ? special[n % count]
                             : n % 3 == 0 ? 49.0 * n
                             : n % 3 == 1 ? (double)n * n
                                          : pow(10, decades * sin(n)));
        y[n] = rounded(type, is_special   ? special[n / count]
                             : n % 3 != 2 ? n
                                          : -pow(10, decades * cos(3 * n)));
    }
}

/* Only a result near the least normal number may be off, and that by its last bit. */
static void check_result(kw_type type, int kind, double found, double x, double divisor)
{
    const double wanted = rounded(type, kind == ROOT ? sqrt(x) : x / divisor);
    const double least = type == KW_F32 ? FLT_MIN : DBL_MIN,
                 epsilon = type == KW_F32 ? FLT_EPSILON : DBL_EPSILON;
    const bool is_tiny = x != 0 && isfinite(divisor) && fabs(wanted) < 8 * least / epsilon;
    check(isnan(wanted) ? isnan(found)
          : is_tiny     ? fabs(found - wanted) <= epsilon * fmax(fabs(wanted), least)
                        : found == wanted && !signbit(found) == !signbit(wanted),
          "result %d of %a and %a in %s is %a, not %a", kind, x, divisor, kw_type_name(type), found,
          wanted);
}

static void check_type(kw_context *context, kw_type type)
{
    double *x = temporary(CELLS, sizeof *x), *y = temporary(CELLS, sizeof *y);
    draw_operands(type, x, y);
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {CELLS}});
    kw_field *results = make_field(grid, &(kw_field_params){type, .components = RESULTS});
    kw_kernel *kernel = make_kernel(context, "divide", text);
    check_ok(kw_kernel_bind(kernel, "r", results));
    for (int i = 0; i < 2; i++) {
        kw_field *field = make_field(grid, &(kw_field_params){type});
        write_values(field, i ? y : x);
        check_ok(kw_kernel_bind(kernel, i ? "y" : "x", field));
    }
    int count = 0;
    const double *special = special_values(type, &count);
    for (int i = 0; i < count; i++) {
        const double scalar = rounded(type, special[i]);
        check_ok(kw_kernel_set(kernel, "s", scalar));
        check_ok(kw_kernel_run(kernel));
        const double *found = read_values(results);
        for (int n = 0; n < CELLS; n++) {
            const double divisors[RESULTS] = {y[n], scalar, 49, scalar, 1, 1};
            for (int kind = 0; kind < RESULTS; kind++)
                check_result(type, kind, found[n * RESULTS + kind], x[n], divisors[kind]);
        }
    }
}

/* An OpenCL driver divides as it likes, within 2.5 units in the last place. */
HARDWARE_TEST(quotients_and_roots_are_those_of_ieee_for_all_sizes_and_special_values)
{
    if (is_on(context, "opencl"))
        skip();
    check_type(context, KW_F32);
    check_type(context, KW_F64);
}
