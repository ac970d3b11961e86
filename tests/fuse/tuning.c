/* The choice of a pass: by a search, by wisdom, or by a guess. */
#include <string.h>

#include "support/test.h"

enum { SIDE = 96, CELLS = SIDE * SIDE };

static kw_step *record_heat(kw_context *context, int64_t side, kw_field **u)
{
    kw_grid *grid = make_grid(
        context, &(kw_grid_params){.size = {side, side}, .ghost = 1, .edge = KW_EDGE_PERIODIC});
    kw_kernel *heat = make_kernel(context, "heat",
                                  "KW_CELL void heat(kw_cell c, KW_OUT real *u, KW_IN real *u_p)"
                                  "{ u(0, 0) = 0.5 * u_p(-1, 0) + 0.5 * u_p(0, 1); }");
    kw_step *step = NULL;
    *u = make_field(grid, &(kw_field_params){.levels = 2});
    check_ok(kw_field_write_box(*u, 0, &(kw_box){{5, 9}, {1, 1}}, &(float){512}));
    check_ok(kw_kernel_bind(heat, "u", *u));
    check_ok(kw_step_begin(context));
    kw_field_cycle(*u);
    check_ok(kw_kernel_run(heat));
    check_ok(kw_step_end(context, &step));
    return step;
}

/* After 9 steps, the one value has spread as a row of Pascal's triangle. */
static const char *run_and_check(kw_step *step, kw_field *u)
{
    const kw_step_info *info = NULL;
    float value = 0;
    check_ok(kw_step_run(step, 9));
    check_ok(kw_field_read_box(u, 0, &(kw_box){{5 + 4, 9 - 5}, {1, 1}}, &value));
    check_near(value, 126, 0);
    check_ok(kw_step_describe(step, &info));
    return info->plan;
}

HARDWARE_TEST(a_search_leaves_the_fields_alone_and_is_remembered)
{
    const char *settings =
        "tune=quick tune_evaluations=2 fuse=4 wisdom_dir=wisdom fuse_shape=cells_x=1";
    (void)context;
    for (int round = 0; round < 2; round++) {
        kw_field *u = NULL;
        kw_step *step = record_heat(open_context(settings), SIDE, &u);
        check_ok(kw_step_prepare(step, 0));
        const double *values = read_values(u);
        for (int cell = 0; cell < CELLS; cell++)
            check_near(values[cell], cell == 9 * SIDE + 5 ? 512 : 0, 0);
        check_contains(run_and_check(step, u), "4 steps in a pass",
                       round ? "by wisdom" : "by tuning");
    }
}

HARDWARE_TEST(a_large_grid_is_fused_by_guess_unless_its_spare_does_not_fit)
{
    if (!is_on(context, "host") && !is_on_gpu(context))
        skip();
    const kw_property *cache =
        kw_device_property(kw_context_device(context), "DEVICE_GLOBAL_MEM_CACHE_SIZE");
    int64_t side = 4096;
    while (cache && 4 * side * side <= (int64_t)cache->numbers[0])
        side += 1024;
    kw_field *u = NULL;
    kw_step *step = record_heat(open_context("tune=off"), side, &u);
    check_contains(run_and_check(step, u), "It is fused", "by guess");
    step = record_heat(
        open_context(text_of("tune=off memory_limit=%g", 10.0 * (double)(side * side))), side, &u);
    check_contains(run_and_check(step, u),
                   is_on(context, "host") ? "It is fused" : "a spare buffer");
}

/* With three levels and a depth of two, levels pass through each other's arrays. */
HARDWARE_TEST(levels_end_in_the_programs_own_arrays_as_in_the_plain_loop)
{
    enum { PITCH = 24, LEVELS = 3 };
    float *arrays[2][LEVELS];
    for (int fuses = 0; fuses < 2; fuses++) {
        context = open_context(fuses ? "deterministic=yes fuse=2 fuse_shape=cells_x=1"
                                     : "deterministic=yes fuse=no");
        kw_grid *grid = make_grid(
            context, &(kw_grid_params){.size = {20, 10}, .ghost = 1, .pitch = {PITCH, 12}});
        for (int level = 0; level < LEVELS; level++) {
            arrays[fuses][level] = temporary((size_t)PITCH * 12, sizeof(float));
            for (int at = 0; at < PITCH * 12; at++)
                arrays[fuses][level][at] = (float)(at % 13 + level);
        }
        kw_field *u = make_field(
            grid, &(kw_field_params){.levels = LEVELS, .host_arrays = (void **)arrays[fuses]});
        kw_kernel *wave = make_kernel(
            context, "wave",
            "KW_CELL void wave(kw_cell c, KW_OUT real *u, KW_IN real *u_p, KW_IN real *u_p_p)"
            "{ u(0, 0) = 0.5 * (u_p(-1, 0) + u_p(0, 1)) - u_p_p(0, 0); }");
        kw_step *step = NULL;
        check_ok(kw_kernel_bind(wave, "u", u));
        check_ok(kw_step_begin(context));
        kw_field_cycle(u);
        check_ok(kw_kernel_run(wave));
        check_ok(kw_step_end(context, &step));
        for (int count = 3; count < 9; count++)
            check_ok(kw_step_run(step, count));
        for (int level = 0; level < LEVELS; level++)
            check_ok(kw_field_access_level(u, level, KW_READ, NULL));
        kw_step_destroy(step);
    }
    for (int level = 0; level < LEVELS; level++)
        assert_memory_equal(arrays[0][level], arrays[1][level], sizeof(float) * PITCH * 12);
}
