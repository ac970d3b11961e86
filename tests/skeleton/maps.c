/* Maps and overlaps against plain loops, on arrays and on fields. */
#include "skeleton/help.h"

DEVICE_TEST(a_map_takes_elements_whole_arrays_scalars_and_the_index)
{
    static const int64_t lengths[] = {0, 1, 7, 127, 128, 129, 511, 512, 513, 4099};
    const int64_t table[] = {INT64_C(1) << 40, -5, 9};
    kw_skeleton *skeleton = make_skeleton(
        context, (kw_skeleton_params){"unsigned int x, int64_t y,const long *table, int64_t step",
                                      .map = "table[x % 3] + step * y + i // a comment"});
    kw_field *whole = make_array(context, KW_I64, 3, table);
    check_ok(kw_skeleton_bind(skeleton, "table", whole));
    kw_field_destroy(whole);
    for (size_t at = 0; at < KWI_COUNT(lengths); at++) {
        const int64_t n = lengths[at];
        const uint32_t *x = draw_words(at, n);
        int64_t *y = temporary((size_t)n + 1, sizeof *y);
        for (int64_t i = 0; i < n; i++)
            y[i] = -3 * i;
        kw_field *array = make_array(context, KW_I64, n, y);
        check_ok(kw_skeleton_bind(skeleton, "x", make_array(context, KW_U32, n, x)));
        check_ok(kw_skeleton_bind(skeleton, "y", array));
        check_ok(kw_skeleton_set_integer(skeleton, "step", n));
        check_ok(kw_skeleton_run(skeleton, KW_MAP, array));
        for (int64_t i = 0; i < n; i++)
            y[i] = table[x[i] % 3] + n * y[i] + i;
        check_words(array, y, "the map");
    }
}

typedef struct picture {
    int64_t width, height;
    kw_edge edge;
    const uint32_t *values;
} picture;

enum { PADDING = 1000 };

static uint32_t look(picture in, int64_t x, int64_t y)
{
    if (in.edge == KW_EDGE_ZERO && (x < 0 || y < 0 || x >= in.width || y >= in.height))
        return PADDING;
    if (in.edge == KW_EDGE_PERIODIC)
        return in
            .values[(x + 8 * in.width) % in.width + (y + 8 * in.height) % in.height * in.width];
    return in.values[KWI_MAX(0, KWI_MIN(x, in.width - 1)) +
                     KWI_MAX(0, KWI_MIN(y, in.height - 1)) * in.width];
}

/* Each neighbour has its own weight, so a wrong one shows. */
static picture convolve(picture in, int across, int down)
{
    uint32_t *out = temporary((size_t)(in.width * in.height), sizeof *out);
    for (int64_t i = 0; i < in.width * in.height; i++)
        for (int dy = -down; dy <= down; dy++)
            for (int dx = -across; dx <= across; dx++)
                out[i] = 31 * out[i] + look(in, i % in.width + dx, i / in.width + dy);
    in.values = out;
    return in;
}

static kw_skeleton *make_overlap(kw_context *context, kw_edge edge, bool is_separable)
{
    return make_skeleton(
        context,
        (kw_skeleton_params){.type = "uint32_t",
                             .map = is_separable ? "uint32_t sum = 0; for (int d = -2; d <= 2; "
                                                   "d++) sum = 31 * sum + x(d); return sum;"
                                                 : "uint32_t sum = 0;\nfor (int dy = -1; dy <= 1; "
                                                   "dy++) for (int dx = -2; dx <= 2; dx++)\n"
                                                   "    sum = 31 * sum + x(dx, dy);\nreturn sum;",
                             .radius = {2, is_separable ? 2 : 1},
                             .edge = edge,
                             .padding = edge == KW_EDGE_ZERO ? "1000" : NULL,
                             .is_separable = is_separable});
}

static void check_overlap(kw_skeleton *skeleton, bool is_separable, picture in, kw_field *x,
                          kw_field *out)
{
    check_ok(kw_field_write(x, in.values));
    check_ok(kw_skeleton_bind(skeleton, "x", x));
    check_ok(kw_skeleton_run(skeleton, KW_MAP, out));
    check_words(out,
                (is_separable ? convolve(convolve(in, 2, 0), 0, 2) : convolve(in, 2, 1)).values,
                text_of("edge %d, %d x %d", in.edge, (int)in.width, (int)in.height));
}

static const kw_edge edges[] = {KW_EDGE_ZERO, KW_EDGE_PERIODIC, KW_EDGE_CLAMP};

DEVICE_TEST(overlaps_on_arrays_keep_each_edge)
{
    static const int64_t shapes[][2] = {{1, 1}, {2, 3}, {1, 37}, {7, 5}, {613, 1}, {67, 19}};
    /* The separable one is two overlaps in 1D: along rows, and along columns. */
    for (size_t kind = 0; kind < (is_on_gpu(context) ? 6 : 4); kind++) {
        const kw_edge edge = edges[(kind + kind / 3) % 3];
        kw_skeleton *skeleton = make_overlap(context, edge, kind >= 3);
        for (size_t at = 0; at < KWI_COUNT(shapes) - (is_simulated() ? 2 : 0); at++) {
            const int64_t n = shapes[at][0] * shapes[at][1];
            check_ok(kw_skeleton_set_shape(skeleton, shapes[at][0], shapes[at][1], 1));
            check_overlap(skeleton, kind >= 3,
                          (picture){shapes[at][0], shapes[at][1], edge, draw_words(at, n)},
                          make_array(context, KW_U32, n, NULL),
                          make_array(context, KW_U32, n, NULL));
        }
    }
}

DEVICE_TEST(overlaps_on_fields_read_their_ghosts_or_do_without)
{
    if (repeats_host(context))
        return;
    static const struct {
        int ghost;
        kw_edge of_field, of_skeleton;
        bool is_separable;
    } cases[] = {{2, KW_EDGE_PERIODIC, KW_EDGE_DEFAULT, true},
                 {2, KW_EDGE_PERIODIC, KW_EDGE_ZERO, false},
                 {0, KW_EDGE_KEEP, KW_EDGE_CLAMP, false}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        kw_grid *grid =
            make_grid(context, &(kw_grid_params){.size = {21, 9}, .ghost = cases[i].ghost});
        const kw_edge edge = cases[i].of_skeleton ? cases[i].of_skeleton : cases[i].of_field;
        check_overlap(make_overlap(context, cases[i].of_skeleton, cases[i].is_separable),
                      cases[i].is_separable, (picture){21, 9, edge, draw_words(i, 189)},
                      make_field(grid, &(kw_field_params){KW_U32, .edge = cases[i].of_field}),
                      make_field(grid, &(kw_field_params){KW_U32}));
    }
}

DEVICE_TEST(a_chain_of_skeletons_and_cell_kernels_copies_nothing_to_the_host)
{
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {7, 5, 3}, .ghost = 1});
    kw_field *u = make_field(grid, &(kw_field_params){KW_F64}),
             *total = make_array(context, KW_F64, 1, NULL);
    kw_kernel *fill = make_kernel(
        context, "fill", "KW_CELL void fill(kw_cell c, KW_OUT real *u) { u[c.id] = c.i; }");
    kw_skeleton *sum = make_skeleton(
        context, (kw_skeleton_params){.map = "x * x", .combine = "a + b", .start = "35"});
    kw_skeleton *scale = make_skeleton(
        context, (kw_skeleton_params){"real x, real *total",
                                      .map = "x / total[0] + i + 0.1 * (ix + iy * iz)"});
    check_ok(kw_kernel_bind(fill, "u", u));
    check_ok(kw_skeleton_bind(sum, "x", u));
    check_ok(kw_skeleton_bind(scale, "x", u));
    check_ok(kw_skeleton_bind(scale, "total", total));
    check_ok(kw_kernel_run(fill));
    check_ok(kw_skeleton_run(sum, KW_REDUCE, total));
    check_ok(kw_skeleton_run(scale, KW_MAP, u));
    assert_int_equal(kw_context_counters(context)->downloads, 0);
    const double *found = read_values(u);
    for (int i = 0; i < 105; i++) {
        const int x = i % 7, y = i / 7 % 5, z = i / 35;
        check_near(found[i], x / (35.0 + 15 * 91) + i + 0.1 * (x + y * z), 1e-13);
    }
}

HARDWARE_TEST(a_plan_sends_short_arrays_to_the_host)
{
    const int64_t n = 3000;
    const uint32_t *x = draw_words(3, n);
    kw_field *array = make_array(context, KW_U32, n, x);
    kw_skeleton *skeleton =
        make_skeleton(context, (kw_skeleton_params){"uint32_t x, uint32_t k", .map = "x + k"});
    int64_t crossover = -1;
    check_ok(kw_skeleton_bind(skeleton, "x", array));
    check_ok(kw_skeleton_set(skeleton, "k", 5));
    check_ok(kw_skeleton_plan(skeleton, KW_MAP, array,
                              &(kw_skeleton_plan_params){.counts_transfers = true}, &crossover));
    check_words(array, x, "after planning");
    assert_true(is_on(context, "host") ? crossover == 0 : crossover > 0);
    uint32_t *expected = draw_words(3, n);
    for (int turn = 0; turn < 4; turn++) {
        const int64_t launches = kw_context_counters(context)->launches;
        check_ok(kw_skeleton_set_crossover(skeleton, KW_MAP, n + turn % 2));
        check_ok(kw_skeleton_run(skeleton, KW_MAP, array));
        assert_int_equal(kw_context_counters(context)->launches - launches,
                         turn % 2 == 0 || is_on(context, "host"));
        for (int64_t i = 0; i < n; i++)
            expected[i] += 5;
    }
    check_words(array, expected, "after turns on both sides");
}
