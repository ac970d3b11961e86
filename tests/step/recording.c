/* What a step records, what it follows afterwards, and what it refuses. */
#include "support/test.h"

static const char add_text[] =
    "KW_CELL void add(kw_cell c, KW_INOUT KW_OWN real *u, real a, KW_SUM real *sum)"
    "{ u[c.id] += a; *sum += u[c.id]; }";

static kw_kernel *make_adder(kw_context *context, kw_field **u)
{
    *u = make_field(make_grid(context, &(kw_grid_params){.size = {4}}),
                    &(kw_field_params){.name = "u"});
    kw_kernel *add = make_kernel(context, "add", add_text);
    check_ok(kw_kernel_bind(add, "u", *u));
    return add;
}

static kw_step *record_launch(kw_context *context, kw_kernel *kernel)
{
    kw_step *step = NULL;
    check_ok(kw_step_begin(context));
    check_ok(kw_kernel_run(kernel));
    check_ok(kw_step_end(context, &step));
    return step;
}

DEVICE_TEST(a_scalar_set_between_runs_costs_no_build)
{
    kw_field *u = NULL;
    kw_kernel *add = make_adder(context, &u);
    kw_step *step = record_launch(context, add);
    check_near(read_values(u)[0], 0, 0);
    check_fails(kw_step_run(step, 1), KW_ERROR_INPUT, "'a'", "set it to a number");
    check_ok(kw_kernel_set(add, "a", 1));
    check_ok(kw_step_run(step, 100));
    const int64_t builds = kw_context_counters(context)->builds;
    check_ok(kw_kernel_set(add, "a", 10));
    check_ok(kw_step_run(step, 100));
    double sum = 0;
    check_ok(kw_kernel_get(add, "sum", &sum));
    check_near(sum, 4 * 1100, 0);
    assert_int_equal(kw_context_counters(context)->builds, builds);
    assert_int_equal(kw_context_counters(context)->launches, 200);
}

DEVICE_TEST(each_launch_keeps_the_fields_and_the_scalars_it_was_recorded_with)
{
    kw_field *u = NULL;
    kw_kernel *add = make_adder(context, &u);
    kw_field *v = make_field(kw_field_describe(u)->grid, NULL);
    kw_step *step = NULL;
    check_ok(kw_step_begin(context));
    for (int i = 0; i < 2; i++) {
        check_ok(kw_kernel_bind(add, "u", i ? v : u));
        check_ok(kw_kernel_set(add, "a", 2 + i));
        check_ok(kw_kernel_run(add));
    }
    check_ok(kw_step_end(context, &step));
    kw_kernel_destroy(add);
    check_ok(kw_step_run(step, 60));
    check_near(read_values(u)[3], 120, 0);
    check_near(read_values(v)[3], 180, 0);
}

DEVICE_TEST(native_kernels_and_skeletons_are_recorded)
{
    kw_field *x = make_array(context, KW_F32, 50, NULL), *y = make_array(context, KW_F32, 50, NULL),
             *total = make_array(context, KW_F32, 1, NULL);
    kw_native *count = NULL;
    const kw_source source = {"count.kw",
                              "KW_KERNEL void count(KW_INOUT float *x, int step, float by)"
                              "{ if (kw_global_id(0) < 50) x[kw_global_id(0)] += by * step; }"};
    check_ok(kw_native_create(context, &source, "count", NULL, &count));
    check_ok(kw_native_bind(count, "x", x));
    check_ok(kw_native_set(count, "by", 1));
    check_ok(kw_native_set_size(count, 50, 1, 1));
    kw_skeleton *scaled = NULL;
    check_ok(kw_skeleton_create(
        context, &(kw_skeleton_params){"float x, float s", .map = "s * x", .combine = "a + b"},
        &scaled));
    check_ok(kw_skeleton_bind(scaled, "x", x));
    check_ok(kw_skeleton_set(scaled, "s", 1));

    kw_step *step = NULL;
    check_ok(kw_step_begin(context));
    check_ok(kw_native_run(count));
    check_ok(kw_skeleton_run(scaled, KW_SCAN, y));
    check_ok(kw_skeleton_run(scaled, KW_REDUCE, total));
    check_fails(kw_skeleton_reduce(scaled, &(float){0}, sizeof(float)), KW_ERROR_INPUT,
                "cannot be recorded");
    check_ok(kw_step_end(context, &step));
    check_ok(kw_step_run(step, 4));
    check_near(read_values(total)[0], 50 * (0 + 1 + 2 + 3), 0);
    check_ok(kw_native_set(count, "by", 10));
    check_ok(kw_skeleton_set(scaled, "s", 2));
    kw_skeleton_destroy(scaled);
    check_ok(kw_step_run(step, 2));
    check_near(read_values(y)[2], 2 * 3 * (6 + 40 + 50), 0);
    check_near(read_values(total)[0], 2 * 50 * (6 + 40 + 50), 0);
}

DEVICE_TEST(a_step_stores_its_ghosts_and_needs_no_fill)
{
    const kw_grid_params shape = {
        .size = {9, 6},
        .ghost = 2,
        .edges = {KW_EDGE_CLAMP, KW_EDGE_MIRROR_ODD, KW_EDGE_PERIODIC, KW_EDGE_PERIODIC}};
    kw_field *u = make_field(make_grid(context, &shape), &(kw_field_params){.levels = 2});
    kw_kernel *move = make_kernel(context, "move",
                                  "KW_CELL void move(kw_cell c, KW_OUT real *u, KW_IN real *u_p)"
                                  "{ u[c.id] = u_p[kw_at(c, 0, 2, 0)] + c.j; }");
    check_ok(kw_kernel_bind(move, "u", u));
    kw_step *step = NULL;
    check_ok(kw_step_begin(context));
    kw_field_cycle(u);
    check_ok(kw_kernel_run(move));
    check_ok(kw_step_end(context, &step));
    check_ok(kw_step_run(step, 2));
    const int64_t first_fills = kw_context_counters(context)->ghost_fills;
    check_ok(kw_step_run(step, 4));
    check_near(read_values(u)[9], 2 * (1 + 3 + 5), 0);
    assert_int_equal(kw_context_counters(context)->ghost_fills, first_fills);
}

DEVICE_TEST(misuse_is_refused_and_the_context_stays_usable)
{
    kw_field *u = NULL;
    kw_kernel *add = make_adder(context, &u);
    check_ok(kw_kernel_set(add, "a", 1));
    kw_step *first = record_launch(context, add), *second = NULL;
    float values[4];
    check_fails(kw_step_end(context, &second), KW_ERROR_INPUT, "kw_step_begin");

    check_ok(kw_step_begin(context));
    check_fails(kw_step_begin(context), KW_ERROR_INPUT, "kw_step_end");
    check_fails(kw_field_read(u, values), KW_ERROR_INPUT, "cannot be recorded", "kw_step_end");
    check_fails(kw_field_write(u, values), KW_ERROR_INPUT, "cannot be recorded");
    check_fails(kw_field_access(u, KW_READ, NULL), KW_ERROR_INPUT, "cannot be recorded");
    check_fails(kw_kernel_get(add, "sum", &(double){0}), KW_ERROR_INPUT, "kw_kernel_get");
    check_fails(kw_context_wait(context), KW_ERROR_INPUT, "kw_context_wait");
    check_fails(kw_step_run(first, 1), KW_ERROR_INPUT, "kw_step_run");
    check_fails(kw_step_every(context, 0), KW_ERROR_INPUT, "period");
    check_ok(kw_kernel_run(add));
    check_ok(kw_step_end(context, &second));
    check_fails(kw_step_run(second, -1), KW_ERROR_INPUT, "no number of steps");
    check_ok(kw_step_run(second, 5));
    check_near(read_values(u)[0], 5, 0);

    kw_field_destroy(u);
    check_fails(kw_step_run(second, 1), KW_ERROR_INPUT, "the field 'u'", "destroyed");
    check_ok(kw_kernel_run(add));
}

DEVICE_TEST(a_recording_that_never_ends_is_reported)
{
    kw_context *other = open_context("");
    kw_field *u = NULL;
    kw_kernel *add = make_adder(other, &u);
    check_ok(kw_step_begin(other));
    check_ok(kw_kernel_run(add));
    close_context(other);
    check_contains(logged(), "kw_step_begin had no kw_step_end");
}

DEVICE_TEST(a_step_number_that_the_argument_cannot_hold_is_refused)
{
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {2}}), NULL);
    kw_kernel *stamp = make_kernel(context, "stamp",
                                   "KW_CELL void stamp(kw_cell c, KW_OUT real *u, int step)"
                                   "{ u[c.id] = step % 1000; }");
    check_ok(kw_kernel_bind(stamp, "u", u));
    kw_step *step = record_launch(context, stamp);
    check_ok(kw_step_set_number(step, INT32_MAX - 1));
    check_ok(kw_step_run(step, 2));
    check_near(read_values(u)[0], INT32_MAX % 1000, 0);
    check_fails(kw_step_run(step, 1), KW_ERROR_INPUT, "in step 2147483648", "'step'");
}
