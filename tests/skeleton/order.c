/* Reductions and scans against plain loops, with operators that do not commute: the composition of
 * maps x -> scale * x + shift, in integers that wrap. */
#include "skeleton/help.h"

typedef struct affine {
    uint32_t scale, shift, count;
} affine;

static affine compose(affine a, affine b)
{
    return (affine){a.scale * b.scale, a.shift * b.scale + b.shift, a.count + b.count};
}

static const affine start = {3, 77, 0};

static kw_skeleton *make_composer(kw_context *context)
{
    static const kw_source source = {
        .text = "typedef struct { uint32_t scale, shift, count; } affine;"};
    kw_skeleton *skeleton = make_skeleton(
        context,
        (kw_skeleton_params){
            .arguments = "uint32_t x, unsigned first",
            .type = "affine",
            .map = "{x | 1, x + (uint32_t)i, 1}",
            .combine = "{a.scale * b.scale, a.shift * b.scale + b.shift, a.count + b.count}",
            .start = "{3, first, 0}",
            .source = &source});
    check_ok(kw_skeleton_set(skeleton, "first", start.shift));
    return skeleton;
}

static affine element(const uint32_t *x, int64_t i)
{
    return (affine){x[i] | 1, x[i] + (uint32_t)i, 1};
}

/* Around each size of run, warp, fan, group and tile. */
static size_t list_lengths(const kw_context *context, int64_t *lengths)
{
    static const int64_t few[] = {0, 1, 131, 1024, 4099, 2, 13, 65521};
    size_t count = 0;
    for (; count < KWI_COUNT(few) - (is_simulated() ? 3 : 0); count++)
        lengths[count] = few[count];
    for (int64_t size = 4; size <= 65536 && !is_simulated(); size *= 2)
        for (int step = -1; step <= 1; step++)
            lengths[count++] = size + step;
    if (!is_simulated())
        lengths[count++] = 1048583;
    if (is_on_gpu(context))
        lengths[count++] = 17000023;
    return count;
}

static void check_run(kw_skeleton *skeleton, kw_context *context, kw_operation operation,
                      const void *expected, int64_t words)
{
    kw_field *out = make_array(context, KW_U32, words, NULL);
    check_ok(kw_skeleton_run(skeleton, operation, out));
    check_words(out, expected, text_of("operation %d", operation));
    kw_field_destroy(out);
}

DEVICE_TEST(structs_reduce_and_scan_in_order_from_a_start)
{
    kw_skeleton *skeleton = make_composer(context);
    int64_t lengths[80];
    for (size_t at = list_lengths(context, lengths); at-- > 0;) {
        const int64_t n = lengths[at];
        const uint32_t *x = draw_words(at, n);
        affine *prefixes = temporary((size_t)n + 1, sizeof *prefixes), total;
        prefixes[0] = start;
        for (int64_t i = 0; i < n; i++)
            prefixes[i + 1] = compose(prefixes[i], element(x, i));
        check_ok(kw_skeleton_bind(skeleton, "x", make_array(context, KW_U32, n, x)));
        check_ok(kw_skeleton_reduce(skeleton, &total, sizeof total));
        check(memcmp(&total, prefixes + n, sizeof total) == 0, "the total of %d is wrong", (int)n);
        check_run(skeleton, context, KW_SCAN, prefixes + 1, 3 * n);
        check_run(skeleton, context, KW_SCAN_EXCLUSIVE, prefixes, 3 * n);
    }
}

DEVICE_TEST(rows_and_columns_reduce_in_order)
{
    static const int64_t shapes[][2] = {{1, 1},    {0, 3},    {3, 0},     {16, 17},
                                        {17, 16},  {257, 3},  {3, 257},   {256, 3},
                                        {4099, 2}, {8192, 5}, {5003, 300}};
    kw_skeleton *skeleton = make_composer(context);
    for (size_t at = 0; at < KWI_COUNT(shapes) - (is_simulated() ? 4 : 0); at++) {
        const int64_t width = shapes[at][0], height = shapes[at][1];
        const uint32_t *x = draw_words(at, width * height);
        affine *columns = temporary((size_t)(width + height) + 1, sizeof *columns),
               *rows = columns + width;
        for (int64_t i = 0; i < width + height; i++)
            columns[i] = start;
        for (int64_t i = 0; i < width * height; i++) {
            rows[i / width] = compose(rows[i / width], element(x, i));
            columns[i % width] = compose(columns[i % width], element(x, i));
        }
        check_ok(kw_skeleton_bind(skeleton, "x", make_array(context, KW_U32, width * height, x)));
        check_ok(kw_skeleton_set_shape(skeleton, width, height, 1));
        check_run(skeleton, context, KW_REDUCE_ROWS, rows, 3 * height);
        check_run(skeleton, context, KW_REDUCE_COLUMNS, columns, 3 * width);
    }
}

/* The same maps, with 16 bits each for the scale and the shift. */
#define PACKED ((a >> 16) * (b >> 16) << 16 | (((a & 65535) * (b >> 16) + b) & 65535))
#define TEXT(expression) SPELLED(expression)
#define SPELLED(expression) #expression

static uint32_t *scan_packed(uint32_t *x, int64_t n)
{
    uint32_t *prefixes = temporary((size_t)n + 1, sizeof *prefixes);
    for (int64_t i = 0; i < n; i++) {
        const uint32_t a = prefixes[i], b = x[i] |= 1 << 16;
        prefixes[i + 1] = i ? PACKED : b;
    }
    return prefixes;
}

DEVICE_TEST(with_no_start_no_identity_is_assumed_and_a_scan_may_be_in_place)
{
    if (repeats_host(context))
        return;
    kw_skeleton *skeleton =
        make_skeleton(context, (kw_skeleton_params){.type = "uint32_t", .combine = TEXT(PACKED)});
    int64_t lengths[80];
    for (size_t at = list_lengths(context, lengths); at-- > 0;) {
        const int64_t n = lengths[at];
        uint32_t *x = draw_words(at, n);
        const uint32_t *prefixes = scan_packed(x, n);
        kw_field *array = make_array(context, KW_U32, n, x);
        check_ok(kw_skeleton_bind(skeleton, "x", array));
        check_run(skeleton, context, KW_REDUCE, prefixes + n, 1);
        check_run(skeleton, context, KW_SCAN_EXCLUSIVE, prefixes, n);
        check_ok(kw_skeleton_run(skeleton, KW_SCAN, array));
        check_words(array, prefixes + 1, "in place");
    }
}

HARDWARE_TEST(fields_of_a_grid_reduce_and_scan_in_the_order_of_their_cells)
{
    if (repeats_host(context))
        return;
    const int64_t n = INT64_C(37) * 13 * 11;
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {37, 13, 11}, .ghost = 2});
    kw_field *u = make_field(grid, &(kw_field_params){.type = KW_U32});
    uint32_t *x = draw_words(1, n);
    const uint32_t *prefixes = scan_packed(x, n);
    check_ok(kw_field_write(u, x));
    kw_skeleton *skeleton =
        make_skeleton(context, (kw_skeleton_params){.type = "uint32_t", .combine = TEXT(PACKED)});
    check_ok(kw_skeleton_bind(skeleton, "x", u));
    check_run(skeleton, context, KW_REDUCE, prefixes + n, 1);
    check_ok(kw_skeleton_run(skeleton, KW_SCAN, u));
    check_words(u, prefixes + 1, "the field");
}

HARDWARE_TEST(a_length_past_two_to_the_31_is_mapped_reduced_and_scanned)
{
    if (!is_on_gpu(context))
        return;
    const int64_t n = (INT64_C(1) << 31) + 4099;
    kw_field *x = make_array(context, KW_U32, n, NULL),
             *tail = make_array(context, KW_U32, 1, NULL);
    kw_skeleton *generate = make_skeleton(context, (kw_skeleton_params){"", .map = "(uint32_t)i"});
    kw_skeleton *wide =
        make_skeleton(context, (kw_skeleton_params){"uint32_t x", "uint64_t", .combine = "a + b"});
    kw_skeleton *narrow =
        make_skeleton(context, (kw_skeleton_params){"uint32_t x", .combine = "a + b"});
    const uint64_t expected = (uint64_t)n * (uint64_t)(n - 1) / 2;
    uint64_t sum = 0;
    check_ok(kw_skeleton_run(generate, KW_MAP, x));
    check_ok(kw_skeleton_bind(wide, "x", x));
    check_ok(kw_skeleton_reduce(wide, &sum, sizeof sum));
    assert_int_equal(sum, expected);
    check_ok(kw_skeleton_bind(narrow, "x", x));
    check_ok(kw_skeleton_run(narrow, KW_SCAN, x));
    check_ok(kw_array_copy(tail, 0, x, n - 1, 1));
    check_words(tail, &(uint32_t){(uint32_t)expected}, "the last prefix");
}
