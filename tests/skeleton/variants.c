/* Pairs, further outputs, strides, random numbers, and overlaps with colours or with no edge. */
#include "skeleton/help.h"

static kw_field *words(kw_context *context, int64_t count, const uint32_t *values)
{
    return make_array(context, KW_U32, count, values);
}

DEVICE_TEST(pairs_are_mapped_and_reduced_by_rows_and_by_columns)
{
    enum { ROWS = 7, COLUMNS = 23 };
    const uint32_t *v = draw_words(1, ROWS), *h = draw_words(2, COLUMNS);
    uint32_t all[ROWS * COLUMNS], rows[ROWS] = {0}, columns[COLUMNS] = {0};
    for (uint32_t i = 0; i < ROWS * COLUMNS; i++) {
        all[i] = v[i / COLUMNS] * h[i % COLUMNS] + 3 * i + i % COLUMNS;
        rows[i / COLUMNS] += all[i];
        columns[i % COLUMNS] += all[i];
    }
    kw_skeleton *pairs = make_skeleton(
        context, (kw_skeleton_params){"KW_VERTICAL uint32_t v, KW_HORIZONTAL uint32_t h",
                                      "uint32_t", "v * h + 3 * i + ix", "a + b"});
    check_ok(kw_skeleton_bind(pairs, "v", words(context, ROWS, v)));
    check_ok(kw_skeleton_bind(pairs, "h", words(context, COLUMNS, h)));
    const struct {
        kw_operation operation;
        int64_t count;
        const uint32_t *expected;
    } cases[] = {{KW_MAP_PAIRS, KWI_COUNT(all), all},
                 {KW_MAP_PAIRS_REDUCE_ROWS, ROWS, rows},
                 {KW_MAP_PAIRS_REDUCE_COLUMNS, COLUMNS, columns}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        kw_field *out = words(context, cases[i].count, NULL);
        check_ok(kw_skeleton_run(pairs, cases[i].operation, out));
        check_words(out, cases[i].expected, "the pairs");
    }
    check_fails(kw_skeleton_run(pairs, KW_MAP_PAIRS, words(context, ROWS, NULL)), KW_ERROR_INPUT,
                "the table of pairs has 161");
}

DEVICE_TEST(a_map_has_strides_and_further_outputs)
{
    enum { COUNT = 150 };
    const uint32_t *x = draw_words(3, 3 * COUNT - 1), *y = draw_words(4, COUNT);
    uint32_t *expected = draw_words(5, 2 * COUNT + 1), odd[COUNT], sum = 0;
    kw_field *out = words(context, 2 * COUNT + 1, expected), *second = words(context, COUNT, y);
    kw_field *xs = words(context, 3 * COUNT - 1, x);
    for (size_t i = 0; i < COUNT; i++) {
        const uint32_t value = x[1 + 3 * (COUNT - 1 - i)];
        expected[1 + 2 * i] = value - y[i];
        odd[i] = value % 2 ? value : 0;
        sum += value * (uint32_t)i;
    }
    kw_skeleton *map =
        make_skeleton(context, (kw_skeleton_params){"uint32_t x, KW_OUT uint32_t *odd, uint32_t y",
                                                    .map = "if (x % 2) *odd += x; return x - y;",
                                                    .combine = "a + b"});
    check_ok(kw_skeleton_bind(map, "x", xs));
    check_ok(kw_skeleton_bind(map, "y", second));
    check_ok(kw_skeleton_bind(map, "odd", second));
    check_ok(kw_skeleton_set_stride(map, "x", -3, 1));
    check_ok(kw_skeleton_set_stride(map, NULL, 2, 1));
    check_fails(kw_skeleton_run(map, KW_MAP, out), KW_ERROR_INPUT, "'y' is also the output");
    check_ok(kw_skeleton_bind(map, "y", words(context, COUNT, y)));
    check_ok(kw_skeleton_run(map, KW_MAP, out));
    check_words(out, expected, "the output");
    check_words(second, odd, "the further output");
    check_fails(kw_skeleton_run(map, KW_SCAN, out), KW_ERROR_INPUT, "only a map can set");

    kw_skeleton *weighted =
        make_skeleton(context, (kw_skeleton_params){"uint32_t x", "uint32_t", "x * i", "a + b"});
    uint32_t found = 0;
    check_ok(kw_skeleton_bind(weighted, "x", xs));
    check_ok(kw_skeleton_set_stride(weighted, "x", -3, 1));
    check_ok(kw_skeleton_reduce(weighted, &found, sizeof found));
    assert_int_equal(found, sum);
}

DEVICE_TEST(a_map_draws_the_random_numbers_of_a_cell_function)
{
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {9, 5}});
    kw_field *by_cell = make_field(grid, NULL), *field = make_field(grid, NULL);
    kw_field *array = make_array(context, KW_F32, 45, NULL);
    kw_kernel *kernel = make_kernel(
        context, "draw",
        "KW_CELL void draw(kw_cell c, KW_OUT real *u) { u(0, 0) = kw_uniform(c, 7, 2, 1); }");
    check_ok(kw_kernel_bind(kernel, "u", by_cell));
    check_ok(kw_kernel_run(kernel));
    kw_skeleton *draw =
        make_skeleton(context, (kw_skeleton_params){"", .map = "kw_uniform(c, 7, 2, 1)"});
    check_ok(kw_skeleton_set_shape(draw, 9, 5, 1));
    check_ok(kw_skeleton_run(draw, KW_MAP, array));
    check_ok(kw_skeleton_run(draw, KW_MAP, field));
    assert_memory_equal(read_values(array), read_values(by_cell), 45 * sizeof(double));
    assert_memory_equal(read_values(field), read_values(by_cell), 45 * sizeof(double));
}

enum { WIDTH = 11, HEIGHT = 7, CELLS = WIDTH * HEIGHT };

static bool is_inner(int i)
{
    return i % WIDTH && i % WIDTH < WIDTH - 1 && i >= WIDTH && i < CELLS - WIDTH;
}

static kw_field *plane(kw_grid *grid, kw_context *context, const uint32_t *values)
{
    kw_field *field =
        grid ? make_field(grid, &(kw_field_params){KW_U32}) : words(context, CELLS, NULL);
    check_ok(kw_field_write(field, values));
    return field;
}

HARDWARE_TEST(overlaps_with_no_edge_leave_the_rim_and_red_black_ones_are_gauss_seidel)
{
    kw_grid *grids[] = {NULL,
                        make_grid(context, &(kw_grid_params){.size = {WIDTH, HEIGHT}, .ghost = 1})};
    const uint32_t *u = draw_words(6, CELLS), *old = draw_words(7, CELLS);
    uint32_t blurred[CELLS], swept[CELLS];
    memcpy(blurred, old, sizeof blurred);
    memcpy(swept, u, sizeof swept);
    for (int i = 0; i < CELLS; i++)
        if (is_inner(i))
            blurred[i] = u[i - WIDTH - 1] + 2 * u[i - WIDTH + 1] + 2 * u[i + WIDTH - 1] +
                         4 * u[i + WIDTH + 1];
    for (int colour = 0; colour < 2; colour++)
        for (int i = 0; i < CELLS; i++)
            if (is_inner(i) && (i % WIDTH + i / WIDTH) % 2 == colour)
                swept[i] += swept[i - 1] + 3 * swept[i + WIDTH];
    const kw_skeleton_params cases[] = {
        {"uint32_t u", .map = "u(-1, -1) + 2 * u(1, -1) + 2 * u(-1, 1) + 4 * u(1, 1)"},
        {"uint32_t u", .map = "u(-1) + 2 * u(1)", .is_separable = true},
        {"uint32_t u", .map = "u + u(-1, 0) + 3 * u(0, 1)", .is_red_black = true}};
    for (size_t i = 0; i < (repeats_host(context) ? 1 : 2) * KWI_COUNT(cases); i++) {
        kw_skeleton_params params = cases[i % KWI_COUNT(cases)];
        params.radius[0] = params.radius[1] = 1;
        params.edge = KW_EDGE_KEEP;
        kw_grid *grid = grids[i / KWI_COUNT(cases)];
        kw_field *in = plane(grid, context, u),
                 *out = params.is_red_black ? in : plane(grid, context, old);
        kw_skeleton *overlap = make_skeleton(context, params);
        check_ok(kw_skeleton_set_shape(overlap, WIDTH, HEIGHT, 1));
        check_ok(kw_skeleton_bind(overlap, "u", in));
        check_ok(kw_skeleton_run(overlap, KW_MAP, out));
        check_words(out, params.is_red_black ? swept : blurred, params.map);
    }
}
