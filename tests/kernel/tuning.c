/* Tuning on first use: what it rejects, what it leaves alone, and what it remembers. */
#include <string.h>

#include "context/context.h"
#include "support/ghost_model.h"

/* Ways 1 to 3 do less work, and are wrong: 1 drops a term, which is zero on fields of zeros, 2
 * leaves a cell unwritten, and 3 miscounts a sum. */
static const char text[] = "#pragma kernwise tune WAY 0 1 2 3\n"
                           "KW_CELL void blend(kw_cell c, KW_OUT real *v, KW_INOUT real *w, KW_IN "
                           "real *u, KW_SUM real *sum) {\n"
                           "    if (WAY != 2 || c.i + c.j > 0) v[c.id] = u[c.id] + (WAY == 1 ? 0 : "
                           "u[kw_at(c, 1, 0, 0)]);\n"
                           "    w[c.id] += u[c.id];\n"
                           "    *sum += WAY == 3 && c.j == 1 ? 0 : u[c.id];\n"
                           "}\n";

static const char one_shape[] = "vector_size_x=1 unroll_size_x=1 unroll_size_y=1 group_size_x=8 "
                                "group_size_y=2 tile_size_x=1 tile_size_y=1";

enum { NX = 40, NY = 64, CELLS = NX * NY };

typedef struct blending {
    kw_field *u, *v, *w;
    kw_kernel *kernel;
} blending;

static blending make_blending(kw_context *context, const char *source)
{
    kw_grid *grid =
        make_grid(context, &(kw_grid_params){.size = {NX, NY}, .ghost = 1, .edge = KW_EDGE_CLAMP});
    const blending made = {make_field(grid, NULL), make_field(grid, NULL), make_field(grid, NULL),
                           make_kernel(context, "blend", source)};
    check_ok(kw_kernel_bind(made.kernel, "u", made.u));
    check_ok(kw_kernel_bind(made.kernel, "v", made.v));
    check_ok(kw_kernel_bind(made.kernel, "w", made.w));
    return made;
}

static const kw_kernel_info *describe(const blending *on)
{
    const kw_kernel_info *info = NULL;
    check_ok(kw_kernel_describe(on->kernel, &info));
    return info;
}

static void check_only_the_right_way_won(kw_context *context, const blending *on)
{
    const kw_kernel_info *info = describe(on);
    assert_string_equal(info->chosen_by, "tuning");
    assert_string_equal(info->choices[info->choice_count - 1].value, "0");
    assert_int_equal(kw_context_counters(context)->candidates, 4);
    assert_int_equal(kw_context_counters(context)->rejected, 3);
    check_contains(logged(), "warning: 3 of 4 candidates");
}

HARDWARE_TEST(wrong_candidates_are_rejected_on_fields_of_zeros_which_stay_zeros)
{
    steer(context, text_of("tune=exhaustive %s", one_shape));
    const blending on = make_blending(context, text);
    check_only_the_right_way_won(context, &on);
    const double *zeros = temporary(CELLS, sizeof *zeros);
    assert_memory_equal(read_values(on.u), zeros, CELLS * sizeof *zeros);
    assert_memory_equal(read_values(on.v), zeros, CELLS * sizeof *zeros);
    assert_memory_equal(read_values(on.w), zeros, CELLS * sizeof *zeros);
}

HARDWARE_TEST(negative_zeros_hide_no_wrong_candidate_either)
{
    steer(context, text_of("tune=exhaustive %s", one_shape));
    const blending on = make_blending(context, text);
    double *zeros = temporary(CELLS, sizeof *zeros);
    for (int n = 0; n < CELLS; n++)
        zeros[n] = -0.0;
    write_values(on.u, zeros);
    check_only_the_right_way_won(context, &on);
}

static void check_one_launch(const blending *on, const double *u)
{
    check_ok(kw_kernel_run(on->kernel));
    const double *v = read_values(on->v), *w = read_values(on->w);
    for (int n = 0; n < CELLS; n++) {
        check_near(v[n], (float)(u[n] + u[n + (n % NX < NX - 1)]), 0);
        check_near(w[n], u[n], 0);
    }
}

DEVICE_TEST(fields_that_fill_the_device_are_tuned_on_a_slab_and_left_alone)
{
    steer(context, text_of("tune=exhaustive %s", one_shape));
    const blending on = make_blending(context, text);
    const double *values = draw_values(1, CELLS);
    write_values(on.u, values);
    steer(context, text_of("memory_limit=%.0f", 1.4 * (double)context->bytes_allocated));
    check_only_the_right_way_won(context, &on);
    check_one_launch(&on, values);
}

HARDWARE_TEST(with_no_room_at_all_it_guesses_and_says_so)
{
    steer(context, text_of("tune=quick %s", one_shape));
    const blending on = make_blending(context, text);
    const double *values = draw_values(1, CELLS);
    write_values(on.u, values);
    steer(context, text_of("memory_limit=%lu", context->bytes_allocated + 64));
    check_one_launch(&on, values);
    assert_string_equal(describe(&on)->chosen_by, "guess");
    check_contains(logged(), "warning: 'blend' runs untuned");
}

HARDWARE_TEST(a_later_start_builds_and_tunes_nothing)
{
    const double *values = draw_values(1, CELLS);
    const char *source = strstr(text, "KW_CELL");
    for (int start = 0; start < 2; start++) {
        context = open_context("tune=quick");
        const blending on = make_blending(context, source);
        check_ok(kw_kernel_define(on.kernel, "WAY", "0"));
        write_values(on.u, values);
        check_one_launch(&on, values);
        assert_string_equal(describe(&on)->chosen_by, start ? "wisdom" : "tuning");
        assert_int_equal(kw_context_counters(context)->candidates == 0, start);
        assert_int_equal(kw_context_counters(context)->rejected, 0);
    }
    assert_int_equal(kw_context_counters(context)->builds, 0);
}
