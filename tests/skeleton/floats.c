/* Accuracy, and the same bits whatever the tuning. */
#include <math.h>

#include "skeleton/help.h"

static float *draw_floats(int64_t count)
{
    const uint32_t *words = draw_words(5, count);
    float *values = temporary((size_t)count, sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = (float)(words[i] >> 8) * 0x1p-24F;
    return values;
}

HARDWARE_TEST(the_f32_sum_of_two_to_the_28_values_is_within_a_millionth)
{
    if (repeats_host(context))
        return;
    /* Each period holds every multiple of 2^-20 below 1 once, since the factor is odd. */
    kw_skeleton *sum = make_skeleton(
        context, (kw_skeleton_params){
                     "", "float", "0.1f + ((uint32_t)i * 40503u & 0xfffff) * 0x1p-20f", "a + b"});
    double exact = 0;
    for (int i = 0; i < 1 << 20; i++)
        exact += 256.0 * (0.1F + (float)i * 0x1p-20F);
    float found = 0;
    check_ok(kw_skeleton_set_shape(sum, 1 << 28, 1, 1));
    check_ok(kw_skeleton_reduce(sum, &found, sizeof found));
    check_near(found, exact, 1e-6 * exact);
}

static float add_by_tree(const float *x, int64_t n)
{
    int64_t left = 1;
    while (2 * left < n)
        left *= 2;
    return n == 1 ? *x : add_by_tree(x, left) + add_by_tree(x + left, n - left);
}

/* The order of sums that docs/skeletons.md states, for up to 4096 tiles. */
static float *scan_by_tiles(const float *x, int64_t n)
{
    enum { TILE = 4096, FAN = 128 };
    const int64_t tiles = (n + TILE - 1) / TILE;
    float *out = temporary((size_t)n, sizeof *out),
          *totals = temporary((size_t)tiles, sizeof *totals);
    for (int64_t tile = 0; tile < tiles; tile++)
        totals[tile] = add_by_tree(x + tile * TILE, KWI_MIN(TILE, n - tile * TILE));
    const float *carries = tiles > 1 ? scan_by_tiles(totals, tiles) : NULL;
    float fans = 0, runs = 0, run = 0;
    for (int64_t i = 0; i < n; i++) {
        fans = i % TILE == 0 ? 0 : i % FAN == 0 ? fans + runs : fans;
        runs = i % FAN ? runs : 0;
        run = i % 4 ? run + x[i] : x[i];
        runs += i % 4 == 3 ? run : 0;
        out[i] = (carries && i >= TILE ? carries[i / TILE - 1] : 0) +
                 (i % 4 == 3 ? fans + runs : fans + runs + run);
    }
    return out;
}

DEVICE_TEST(deterministic_results_have_the_same_bits_on_every_device_and_shape)
{
    const int64_t n = is_simulated() ? 16384 + 133 : 300007;
    const float *x = draw_floats(n), total = add_by_tree(x, n), *prefixes = scan_by_tiles(x, n);
    kw_field *out = make_array(context, KW_F32, n, NULL),
             *one = make_array(context, KW_F32, 1, NULL);
    kw_skeleton *sum = make_skeleton(context, (kw_skeleton_params){.combine = "a + b"});
    check_ok(kw_skeleton_bind(sum, "x", make_array(context, KW_F32, n, x)));
    steer(context, "deterministic=True");
    /* A CPU has no shapes that could matter. */
    static const int shapes[][2] = {{128, 4}, {256, 16}, {64, 8}, {512, 4}};
    for (int i = 0; i < (is_on_gpu(context) ? 4 : 1); i++) {
        const char *pins = text_of(
            "#define X_PAR_skeleton_reduce_KW_GROUP %d\n#define X_PAR_skeleton_scan_KW_GROUP %d\n"
            "#define X_PAR_skeleton_reduce_KW_RUN %d\n",
            shapes[i][0], shapes[i][0], shapes[i][1]);
        check_ok(kw_context_load_table(context, &(kw_source){"pins.h", pins}, NULL));
        check_ok(kw_skeleton_run(sum, KW_REDUCE, one));
        check_words(one, &total, "the sum");
        check_ok(kw_skeleton_run(sum, KW_SCAN, out));
        check_words(out, prefixes, "the scan");
    }
}

HARDWARE_TEST(a_skeleton_is_tuned_once_and_remembered)
{
    if (repeats_host(context))
        return;
    const int64_t n = 1 << 18;
    const float *x = draw_floats(n);
    double exact = 0;
    for (int64_t i = 0; i < n; i++)
        exact += x[i];
    for (int start = 0; start < 2; start++) {
        kw_context *tuned = open_context("tune=quick tune_seconds=1 wisdom_dir=wisdom");
        kw_skeleton *sum = make_skeleton(tuned, (kw_skeleton_params){.combine = "a + b"});
        kw_field *out = make_array(tuned, KW_F32, n, NULL);
        float total = 0;
        check_ok(kw_skeleton_bind(sum, "x", make_array(tuned, KW_F32, n, x)));
        check_ok(kw_skeleton_reduce(sum, &total, sizeof total));
        check_ok(kw_skeleton_run(sum, KW_SCAN, out));
        check_near(total, exact, 1e-6 * exact);
        check_near(read_values(out)[n - 1], exact, 1e-5 * exact);
        assert_int_equal(kw_context_counters(tuned)->candidates == 0, start);
        assert_int_equal(kw_context_counters(tuned)->rejected, 0);
    }
}

DEVICE_TEST(arg_max_is_a_reduction_and_finds_the_first)
{
    if (repeats_host(context))
        return;
    typedef struct {
        double value;
        int64_t at;
    } peak;
    const kw_source source = {
        "peak.kw", "typedef struct { double value; int64_t at; } peak;\n"
                   "KW_FUNC peak higher(peak a, peak b) { return b.value > a.value ? b : a; }"};
    double x[5003];
    for (size_t i = 0; i < KWI_COUNT(x); i++)
        x[i] = -1 - fabs((double)(i % 2000) - 1234);
    kw_skeleton *skeleton =
        make_skeleton(context, (kw_skeleton_params){"real x", "peak", "{x + 0.1, i}",
                                                    "higher(a, b)", .source = &source});
    peak found;
    check_ok(kw_skeleton_bind(skeleton, "x", make_array(context, KW_F64, KWI_COUNT(x), x)));
    check_ok(kw_skeleton_reduce(skeleton, &found, sizeof found));
    assert_int_equal(found.at, 1234);
    check_near(found.value, -0.9, 1e-15);
}

DEVICE_TEST(a_reduction_has_the_type_of_the_maps_value_unless_the_first_argument_is_wider)
{
    kw_field *n = make_array(context, KW_I32, 4, (int32_t[]){1, 2, 3, 4});
    kw_field *w = make_array(context, KW_F32, 4, (float[]){0.5F, 0.5F, 0.5F, 0.5F});
    static const char *const cases[][2] = {{"int n, float w", "n * w"},
                                           {"int n, float w", "if (n > 3) return 3.5; return w"},
                                           {"float w, int n", "n > 3 ? 2 : 1"}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        kw_skeleton *sum = make_skeleton(
            context, (kw_skeleton_params){cases[i][0], .map = cases[i][1], .combine = "a + b"});
        float found = 0;
        check_ok(kw_skeleton_bind(sum, "n", n));
        check_ok(kw_skeleton_bind(sum, "w", w));
        check_ok(kw_skeleton_reduce(sum, &found, sizeof found));
        check_near(found, 5, 0);
    }
}
