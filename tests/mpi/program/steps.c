/* Recorded steps on grids that ranks share. */
#include "mpi/program/ranks.h"
#include "support/random_steps.h"

RANK_TEST(random_steps_leave_the_bits_of_the_plain_loop)
{
    uint64_t seed = 0, last = 0;
    choose_seeds(3, &seed, &last);
    for (; seed <= last; seed++)
        check_random_step(context, seed, 44, false);
}

RANK_TEST(fused_random_steps_leave_the_bits_of_the_plain_loop)
{
    uint64_t seed = 0, last = 0, fused = 0;
    choose_seeds(4, &seed, &last);
    for (; seed <= last; seed++)
        fused += check_random_step(context, seed, 24, true);
    assert_true(fused);
}

/* After 9 steps, the one value has spread as a row of Pascal's triangle, across every cut. */
RANK_TEST(ranks_tune_a_pass_together_and_exchange_once_in_each)
{
    context = open_context("tune=quick tune_evaluations=2 fuse=4 wisdom_dir=wisdom");
    kw_grid *grid = make_grid(
        context,
        &(kw_grid_params){.size = {32, 24}, .ghost = 1, .edge = KW_EDGE_PERIODIC, .split = {1, 0}});
    kw_field *u = make_field(grid, &(kw_field_params){.levels = 2});
    kw_kernel *heat = make_kernel(context, "heat",
                                  "KW_CELL void heat(kw_cell c, KW_OUT real *u, KW_IN real *u_p)"
                                  "{ u(0, 0) = 0.5 * u_p(-1, 0) + 0.5 * u_p(0, 1); }");
    kw_step *step = NULL;
    const kw_step_info *info = NULL;
    float value = 0;
    check_ok(kw_field_write_box(u, 0, &(kw_box){{5, 2}, {1, 1}}, &(float){512}));
    check_ok(kw_kernel_bind(heat, "u", u));
    check_ok(kw_step_begin(context));
    kw_field_cycle(u);
    check_ok(kw_kernel_run(heat));
    check_ok(kw_step_end(context, &step));
    check_ok(kw_step_prepare(step, 0));
    check_ok(kw_step_run(step, 9));
    check_ok(kw_field_read_box(u, 0, &(kw_box){{5 + 4, 24 + 2 - 5}, {1, 1}}, &value));
    check_near(value, 126, 0);
    check_ok(kw_step_describe(step, &info));
    check_contains(info->plan, "4 steps in a pass");

    const int64_t before = kw_context_counters(context)->exchanges;
    check_ok(kw_step_run(step, 200));
    assert_in_range(kw_context_counters(context)->exchanges - before, 0, 200 / 4 + 4);
}
