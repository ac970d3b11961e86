/* Calls that cannot work are refused with their cause and cure. */
#include "context/context.h"
#include "support/test.h"

static const char text[] = "\nKW_CELL void wave(kw_cell c, KW_OUT real *u, KW_IN real *u_p,\n"
                           "                  KW_IN real *speed, int order)\n"
                           "{ u[c.id] = u_p[kw_at(c, 1, 0, 0)] * speed[c.id] * order; }\n";

static const kw_grid_params small = {.size = {8, 8}, .ghost = 1};

static kw_kernel *bound_wave(kw_grid *grid, kw_context *context, kw_field **u)
{
    kw_kernel *kernel = make_kernel(context, "wave", text);
    *u = make_field(grid, &(kw_field_params){.levels = 2, .name = "height"});
    check_ok(kw_kernel_bind(kernel, "u", *u));
    check_ok(kw_kernel_bind(kernel, "speed", make_field(grid, NULL)));
    check_ok(kw_kernel_set(kernel, "order", 2));
    return kernel;
}

TEST(unknown_names_get_the_nearest_known_one)
{
    kw_kernel *kernel = NULL;
    context = open_context("");
    check_fails(kw_kernel_create(context, &(kw_source){"test.kw", text}, "wafe", &kernel),
                KW_ERROR_INPUT, "test.kw", "did you mean 'wave'");
    check_fails(kw_kernel_create(context, &(kw_source){"absent.kw"}, "wave", &kernel),
                KW_ERROR_INPUT, "absent.kw");
    check_fails(kw_kernel_set(make_kernel(context, "wave", text), "ordre", 1), KW_ERROR_INPUT,
                "test.kw:2", "did you mean 'order'");
    check_fails(kw_context_set(context, "tuen", "off"), KW_ERROR_INPUT, "did you mean 'tune'");
    check_fails(kw_context_set(context, "tune", "quik"), KW_ERROR_INPUT, "quick");
    check_fails(kw_context_set(context, "vector_size_y", "2"), KW_ERROR_INPUT, "vector_size_y");
}

TEST(arguments_that_are_unbound_mistyped_or_aliased_are_named)
{
    context = open_context("");
    kw_grid *grid = make_grid(context, &small);
    kw_field *u = NULL;
    kw_kernel *kernel = bound_wave(grid, context, &u);
    check_fails(kw_kernel_set(kernel, "order", 2.5), KW_ERROR_INPUT, "test.kw:3", "'order'",
                "integer");
    check_fails(kw_kernel_set(kernel, "speed", 1), KW_ERROR_INPUT, "no scalar");
    check_fails(kw_kernel_bind(kernel, "order", u), KW_ERROR_INPUT, "single value");

    check_ok(kw_kernel_bind(kernel, "speed", NULL));
    check_fails(kw_kernel_run(kernel), KW_ERROR_INPUT, "test.kw:3", "'speed'", "not bound");
    check_ok(kw_kernel_bind(kernel, "speed", make_field(grid, &(kw_field_params){KW_I32})));
    check_fails(kw_kernel_run(kernel), KW_ERROR_INPUT, "'speed'", "f32", "i32");
    check_ok(kw_kernel_bind(kernel, "speed", make_field(grid, NULL)));
    check_ok(kw_kernel_bind_level(kernel, "u_p", u, 0));
    check_fails(kw_kernel_run(kernel), KW_ERROR_INPUT, "same buffer", "'u_p'", "time levels");
    kernel = bound_wave(grid, context, &u);
    check_ok(kw_kernel_bind(kernel, "speed", make_field(make_grid(context, &small), NULL)));
    check_fails(kw_kernel_run(kernel), KW_ERROR_INPUT, "another grid", "kw_grid speed_grid");
    check_ok(kw_kernel_bind(kernel, "u", make_field(grid, NULL)));
    check_fails(kw_kernel_run(kernel), KW_ERROR_INPUT, "'u_p'", "give it 2 levels");
    assert_int_equal(kw_context_counters(context)->builds, 0);
}

TEST(a_reach_or_a_box_past_the_ghosts_is_refused)
{
    kw_field *u = NULL;
    context = open_context("");
    kw_kernel *kernel =
        bound_wave(make_grid(context, &(kw_grid_params){.size = {8, 8}}), context, &u);
    check_fails(kw_kernel_run(kernel), KW_ERROR_INPUT, "test.kw:4", "ghost width is 0");
    check_ok(kw_kernel_set_box(kernel, &(kw_box){{0, 0}, {8, 9}}));
    check_fails(kw_kernel_run(kernel), KW_ERROR_INPUT, "box", "along y");
}

DEVICE_TEST(a_pinned_shape_that_the_device_cannot_run_is_refused)
{
    kw_field *u = NULL;
    kw_kernel *kernel = bound_wave(make_grid(context, &small), context, &u);
    steer(context, is_on(context, "host") ? "group_size_x=65536 tile_size_x=65536"
                                          : "group_size_x=1024 group_size_y=64");
    check_fails(kw_kernel_run(kernel), KW_ERROR_UNSUPPORTED, "group_size_x", "lower");
}

DEVICE_TEST(a_device_without_doubles_refuses_f64_and_runs_f32)
{
    context->device.record.info.has_double = false;
    kw_grid *grid = make_grid(context, &small);
    kw_field *u = NULL;
    check_fails(kw_field_create(grid, &(kw_field_params){KW_F64}, &u), KW_ERROR_UNSUPPORTED, "f64",
                "use f32");
    check_ok(kw_kernel_run(bound_wave(grid, context, &u)));
    kw_kernel *kernel = make_kernel(
        context, "k", "KW_CELL void k(kw_cell c, KW_OUT real *u) {\ndouble x = 1; u[c.id] = x; }");
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_fails(kw_kernel_run(kernel), KW_ERROR_UNSUPPORTED, "test.kw:2", "f64");
}

DEVICE_TEST(a_field_that_does_not_fit_is_refused_before_trying)
{
    kw_field *u = NULL;
    kw_grid *grid =
        make_grid(context, &(kw_grid_params){.size = {16384, 16384, 16384}, .pitch = {16384}});
    check_fails(kw_field_create(grid, &(kw_field_params){.levels = 3}, &u), KW_ERROR_MEMORY,
                "needs 48", "TiB", "smaller grid");
    assert_null(u);
    assert_int_equal(context->bytes_allocated, 0);
}

TEST(grids_that_make_no_sense_are_refused)
{
    kw_grid *grid = NULL;
    context = open_context("");
    check_fails(kw_grid_create(context, &(kw_grid_params){.size = {0}}, &grid), KW_ERROR_INPUT,
                "size along x");
    check_fails(
        kw_grid_create(context, &(kw_grid_params){.size = {4}, .ghost = 1, .pitch = {5}}, &grid),
        KW_ERROR_INPUT, "pitch along x");
    check_fails(kw_grid_create(
                    context,
                    &(kw_grid_params){.size = {4}, .ghost = 1, .edges = {KW_EDGE_PERIODIC}}, &grid),
                KW_ERROR_INPUT, "periodic");
    check_fails(kw_grid_create(context, &(kw_grid_params){.size = {4}, .reserved = {1}}, &grid),
                KW_ERROR_INPUT, "newer");
}
