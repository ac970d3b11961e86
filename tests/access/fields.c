/* What footprints mean for fields, from C. */
#include "cell/kernel.h"
#include "support/test.h"

static kw_kernel *reader_of_another_grid(kw_context *context, int64_t size, const char *index,
                                         kw_field **a)
{
    kw_field *b =
        make_field(make_grid(context, &(kw_grid_params){.size = {3, 2}, .pitch = {3}}), NULL);
    write_values(b, (double[]){0, 1, 2, 10, 11, 12});
    *a = make_field(make_grid(context, &(kw_grid_params){.size = {size, size}, .pitch = {size}}),
                    NULL);
    kw_kernel *kernel = make_kernel(context, "f",
                                    text_of("KW_CELL void f(kw_cell c, KW_OUT real *a, KW_IN real "
                                            "*b, kw_grid b_grid) { a[c.id] = b[%s]; }",
                                            index));
    check_ok(kw_kernel_bind(kernel, "a", *a));
    check_ok(kw_kernel_bind(kernel, "b", b));
    return kernel;
}

HARDWARE_TEST(a_field_of_another_grid_is_read_only_by_coordinates_that_it_has)
{
    kw_field *a = NULL;
    check_fails(kw_kernel_run(reader_of_another_grid(context, 2, "c.id", &a)), KW_ERROR_INPUT,
                "'b' of 'f'", "kw_index_in(b_grid");
    check_ok(
        kw_kernel_run(reader_of_another_grid(context, 3, "kw_index_in(b_grid, c.i, c.j, 0)", &a)));
    check_fails(kw_context_wait(context), KW_ERROR_CHECK, "'b' of 'f'", ", 2) reads past");
    kw_kernel *kernel = reader_of_another_grid(context, 2, "kw_index_in(b_grid, c.i, c.j, 0)", &a);
    check_ok(kw_kernel_run(kernel));
    check_near(read_values(a)[2], 10, 0);
    assert_int_equal(kernel->slots[1].guard, 0);
}

DEVICE_TEST(a_gather_through_an_index_array_is_checked_against_the_padding)
{
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {5, 3}, .ghost = 1});
    const kw_layout *layout = kw_grid_layout(grid);
    kw_field *u = make_field(grid, NULL), *v = make_field(grid, NULL),
             *from = make_array(context, KW_I32, 1, NULL);
    check_ok(kw_field_write_box(u, 0, &(kw_box){{4, 2}, {1, 1}}, &(float){7}));
    kw_kernel *kernel = make_kernel(context, "f",
                                    "KW_CELL void f(kw_cell c, KW_OUT real *v, KW_IN real *u, "
                                    "KW_IN int *from) { v(0, 0) = u[from[0]]; }");
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_bind(kernel, "v", v));
    check_ok(kw_kernel_bind(kernel, "from", from));
    check_ok(kw_field_write(from, &(int){(int)(layout->origin + 4 + 2 * layout->stride[1])}));
    check_ok(kw_kernel_run(kernel));
    check_near(read_values(v)[0], 7, 0);
    check_ok(kw_field_write(from, &(int){(int)layout->origin + 6}));
    check_ok(kw_kernel_run(kernel));
    check_fails(kw_field_read(v, (float[15]){0}), KW_ERROR_CHECK, "'u' of 'f'", "has no cell");
}

DEVICE_TEST(ghosts_are_filled_only_where_a_footprint_reaches_them)
{
    kw_grid *grid =
        make_grid(context, &(kw_grid_params){.size = {4}, .ghost = 1, .edge = KW_EDGE_PERIODIC});
    kw_field *f = make_field(grid, &(kw_field_params){.components = 2}),
             *v = make_field(grid, NULL);
    write_values(f, (double[]){1, 10, 2, 20, 3, 30, 4, 40});
    const char *const reads[] = {"f(0, 0, 0, 1)", "f(-1, 0, 0, 0)", "f(-1, 0, 0, 1)"};
    const double expected[] = {10, 4, 40};
    for (int i = 0; i < 3; i++) {
        kw_kernel *kernel = make_kernel(
            context, "k",
            text_of("KW_CELL void k(kw_cell c, KW_OUT real *v, KW_IN real *f) { v(0) = %s; }",
                    reads[i]));
        check_ok(kw_kernel_bind(kernel, "f", f));
        check_ok(kw_kernel_bind(kernel, "v", v));
        check_ok(kw_kernel_run(kernel));
        check_near(read_values(v)[0], expected[i], 0);
        assert_int_equal(kw_context_counters(context)->ghost_fills, i);
        assert_int_equal(f->crossing[KW_X_LOW], (1 << i) - 1);
        assert_int_equal(f->crossing[KW_X_HIGH], 0);
    }
}

DEVICE_TEST(the_host_too_sees_the_latest_values_in_level_0_after_a_cycle)
{
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {3}});
    kw_field *u = make_field(grid, &(kw_field_params){.levels = 3});
    write_values(u, (double[]){1, 2, 3});
    kw_field_cycle(u);
    check_ok(kw_field_write_box(u, 0, &(kw_box){{1}, {1}}, &(float){9}));
    kw_field_cycle(u);
    kw_field_cycle(u);
    float *values = NULL;
    check_ok(kw_field_access_level(u, 0, KW_READ, (void **)&values));
    assert_memory_equal(values + kw_grid_layout(grid)->origin, ((float[]){1, 9, 3}),
                        3 * sizeof(float));
}

DEVICE_TEST(text_that_is_not_followed_still_runs)
{
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {4}}), NULL);
    kw_kernel *kernel = make_kernel(context, "k",
                                    "KW_CELL void k(kw_cell c, KW_OUT real *u)"
                                    "{ if (c.i < 2) goto end; u[c.id] = c.i; end:; }");
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_run(kernel));
    check_near(read_values(u)[1] + read_values(u)[3], 3, 0);
}

HARDWARE_TEST(an_offset_that_is_a_scalar_is_proven_by_its_value_with_no_new_build)
{
    kw_grid *grid =
        make_grid(context, &(kw_grid_params){.size = {5}, .ghost = 2, .edge = KW_EDGE_PERIODIC});
    kw_field *u = make_field(grid, NULL), *v = make_field(grid, NULL);
    write_values(u, (double[]){0, 1, 2, 3, 4});
    kw_kernel *kernel = make_kernel(context, "f",
                                    "KW_CELL void f(kw_cell c, KW_OUT real *v, KW_IN real *u, int "
                                    "r, int count) { v(0) = u(r) + 10 * count; }");
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_bind(kernel, "v", v));
    check_ok(kw_kernel_set(kernel, "r", 1));
    check_ok(kw_kernel_set(kernel, "count", 0));
    check_ok(kw_kernel_run(kernel));
    assert_int_equal(kernel->slots[1].guard, 0);
    assert_false(kernel->arguments[3].is_relied_on);

    kw_step *step = NULL;
    check_ok(kw_step_begin(context));
    check_ok(kw_kernel_run(kernel));
    check_ok(kw_step_end(context, &step));
    const int64_t builds = kw_context_counters(context)->builds;
    for (int turn = 0; turn < 10; turn++) {
        const int r = turn % 5 - 2;
        check_ok(kw_kernel_set(kernel, "r", r));
        check_ok(kw_kernel_set(kernel, "count", turn));
        check_ok(turn < 5 ? kw_kernel_run(kernel) : kw_step_run(step, 1));
        for (int i = 0; i < 5; i++)
            check_near(read_values(v)[i], (i + r + 5) % 5 + 10 * turn, 0);
    }
    assert_int_equal(kw_context_counters(context)->builds, builds);

    check_ok(kw_kernel_set(kernel, "r", 3));
    check_ok(kw_step_run(step, 1));
    check_fails(kw_context_wait(context), KW_ERROR_CHECK, "'u' of 'f'", "past the ghosts");
    check_ok(kw_kernel_run(kernel));
    check_fails(kw_context_wait(context), KW_ERROR_CHECK, "'u' of 'f'", "past the ghosts");
}
