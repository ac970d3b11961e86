/* Seeded draws of sizes, edges, precisions and dispatch shapes, against a plain C loop. */
#include <math.h>
#include <string.h>

#include "support/ghost_model.h"

static const char stencil[] =
    "KW_CELL void mix(kw_cell c, KW_OUT real *v, KW_IN real *u, KW_CONST int rx, KW_CONST int ry,\n"
    "                 KW_CONST int rz, real a, KW_SUM real *sum, KW_MAX real *top, KW_SUM int "
    "*visits)\n"
    "{\n"
    "    real x = a * u[kw_at(c, -rx, -ry, -rz)] + u[kw_at(c, rx, 0, rz)] / 3.0;\n"
    "    x = x - u[kw_at(c, 0, ry, -rz)] * u[kw_at(c, -1, 0, 0)];\n"
    "    v[c.id] = x + sqrt((real)(c.i + 3 * c.j + 5 * c.k + KW_NX + KW_NZ));\n"
    "    *sum += v[c.id];\n"
    "    *top = fmax(*top, v[c.id]);\n"
    "    *visits += 1;\n"
    "}\n";

typedef struct draw {
    kw_grid_params grid;
    kw_type type;
    kw_box box;
    int64_t size[3], cells;
    int reach[3];
    bool is_deterministic;
    char *settings;
} draw;

static int pick(kwi_random *random, const int *values, size_t count)
{
    return values[kwi_random_below(random, count)];
}
#define PICK(random, ...)                                                                          \
    pick(random, (const int[]){__VA_ARGS__}, KWI_COUNT(((const int[]){__VA_ARGS__})))

static void draw_axis(kwi_random *random, draw *drawn, int axis)
{
    const int64_t size =
        axis ? PICK(random, 1, 2, 5, 7, 8, 13) : PICK(random, 1, 3, 17, 32, 37, 67);
    drawn->size[axis] = drawn->grid.size[axis] = size;
    drawn->reach[axis] = drawn->grid.ghosts[axis] = PICK(random, 1, 2, 3);
    draw_edges(random, &drawn->grid.edges[2 * (size_t)axis]);
    const bool is_whole = PICK(random, 0, 1, 1, 1);
    drawn->box.first[axis] = is_whole ? 0 : (int64_t)kwi_random_below(random, (uint64_t)size);
    drawn->box.count[axis] = size - drawn->box.first[axis];
    const char name = "xyz"[axis];
    const int unroll = PICK(random, 1, 1, 2, 3 - !axis),
              group = PICK(random, 1, 2, 3, axis ? 4 : 16);
    drawn->settings =
        text_of("%s unroll_size_%c=%d group_size_%c=%d tile_size_%c=%d", drawn->settings, name,
                unroll, name, group, name, PICK(random, 1, 1, 2, 5));
}

static draw draw_case(uint64_t seed)
{
    kwi_random random = {seed};
    draw drawn = {.size = {1, 1, 1}, .box.count = {1, 1, 1}, .is_deterministic = seed / 2 % 2};
    drawn.type = seed % 2 ? KW_F64 : KW_F32;
    const int vector = PICK(&random, 1, 2, 3, 4, 8), band = PICK(&random, 0, 1, 2);
    drawn.settings =
        text_of("deterministic=%d specialize=%s vector_size_x=%d band_size_y=%d",
                drawn.is_deterministic, PICK(&random, 0, 1, 1) ? "yes" : "no", vector, band);
    for (int axis = 0; axis < 3 - (int)(seed % 5 == 3) - 2 * (int)(seed % 5 == 4); axis++)
        draw_axis(&random, &drawn, axis);
    drawn.cells = drawn.size[0] * drawn.size[1] * drawn.size[2];
    return drawn;
}

/* Rounding each operation of doubles to float gives what floats would. */
static double rounded(const draw *drawn, double value)
{
    return drawn->type == KW_F32 ? (float)value : value;
}

static double expected_at(const draw *drawn, const ghost_model *u, int64_t i, int64_t j, int64_t k)
{
    const int *r = drawn->reach;
    double x = rounded(drawn, rounded(drawn, 0.75 * model_at(u, i - r[0], j - r[1], k - r[2])) +
                                  rounded(drawn, model_at(u, i + r[0], j, k + r[2]) / 3));
    const volatile double product = model_at(u, i, j + r[1], k - r[2]) * model_at(u, i - 1, j, k);
    x = rounded(drawn, x - rounded(drawn, product));
    const int64_t whole = i + 3 * j + 5 * k + drawn->size[0] + drawn->size[2];
    return rounded(drawn, x + rounded(drawn, sqrt((double)whole)));
}

/* It has 113 bits of mantissa. */
#ifdef __x86_64__
typedef __float128 wide_real;
#else
typedef long double wide_real;
#endif

static void compare(const draw *drawn, const ghost_model *u, const double *found, kw_kernel *kernel)
{
    const double tolerance = drawn->is_deterministic ? 0 : drawn->type == KW_F32 ? 1e-5 : 1e-13;
    wide_real sum = 0;
    double top = -INFINITY, visits = 0, result = 0;
    for (int64_t n = 0; n < drawn->cells; n++) {
        const int64_t i = n % drawn->size[0], j = n / drawn->size[0] % drawn->size[1],
                      k = n / drawn->size[0] / drawn->size[1];
        const bool is_launched =
            i >= drawn->box.first[0] && j >= drawn->box.first[1] && k >= drawn->box.first[2];
        const double expected = is_launched ? expected_at(drawn, u, i, j, k) : u->values[n];
        check(fabs(found[n] - expected) <= tolerance,
              "cell (%ld, %ld, %ld) is %.17g, not %.17g, with %s", i, j, k, found[n], expected,
              drawn->settings);
        sum += is_launched ? expected : 0;
        top = is_launched ? fmax(top, expected) : top;
        visits += is_launched;
    }
    check_ok(kw_kernel_get(kernel, "sum", &result));
    check_near(result, drawn->type == KW_F32 ? (float)sum : (double)sum, tolerance * visits);
    check_ok(kw_kernel_get(kernel, "top", &result));
    check_near(result, top, tolerance);
    check_ok(kw_kernel_get(kernel, "visits", &result));
    check_near(result, visits, 0);
}

static void try_case(kw_context *context, uint64_t seed)
{
    const draw drawn = draw_case(seed);
    steer(context, drawn.settings);
    kw_grid *grid = make_grid(context, &drawn.grid);
    kw_field *u = make_field(grid, &(kw_field_params){drawn.type}),
             *v = make_field(grid, &(kw_field_params){drawn.type});
    const ghost_model model = {drawn.size, drawn.grid.edges,
                               draw_values(seed, (size_t)drawn.cells)};
    write_values(u, model.values);
    write_values(v, model.values);

    kw_kernel *kernel = make_kernel(context, "mix", stencil);
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_bind(kernel, "v", v));
    check_ok(kw_kernel_set(kernel, "a", 0.75));
    for (int axis = 0; axis < 3; axis++)
        check_ok(kw_kernel_set(kernel, text_of("r%c", "xyz"[axis]), drawn.reach[axis]));
    check_ok(kw_kernel_set_box(kernel, &drawn.box));
    check_ok(kw_kernel_run(kernel));
    compare(&drawn, &model, read_values(v), kernel);
}

/* Half of the draws are deterministic, and there every back end must give the loop's very bits. */
DEVICE_TEST(any_shape_on_any_grid_gives_the_answer_of_a_plain_loop)
{
    const uint64_t draws = is_on_gpu(context) ? 24 : is_on(context, "host") ? 15 : 5;
    const uint64_t first = is_simulated() ? 15 : 0;
    for (uint64_t seed = first; seed < first + draws; seed++)
        try_case(context, seed);
}
