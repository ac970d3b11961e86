/* Views, and fields over the caller's memory. */
#include <string.h>

#include "support/test.h"

enum { CELLS = 37, PITCH = CELLS + 2, MOST_LEVELS = 3 };

static const char text[] =
    "KW_CELL void mix(kw_cell c, KW_OUT real *u, KW_IN real *u_p, KW_IN real *u_p_p)"
    "{ if (c.i != 5) u(0) = u_p(-1) - u_p(1) + u_p_p(0); }";

/* The same step in plain C, on levels with a ghost at each end. */
static void mix_plainly(float u[MOST_LEVELS][PITCH], bool is_periodic)
{
    memmove(u[1], u[0], 2 * sizeof u[0]);
    if (is_periodic) {
        u[1][0] = u[1][CELLS];
        u[1][CELLS + 1] = u[1][1];
    }
    for (int i = 1; i <= CELLS; i++)
        u[0][i] = i == 6 ? u[0][i] : u[1][i - 1] - u[1][i + 1] + u[2][i];
}

static void compare_with_plain(kw_context *context, int wrapped, kw_edge edge)
{
    float own[MOST_LEVELS][PITCH], plain[MOST_LEVELS][PITCH];
    for (int i = 0; i < MOST_LEVELS * PITCH; i++)
        own[i / PITCH][i % PITCH] = plain[i / PITCH][i % PITCH] = (float)(i % PITCH % 3);
    kw_memory memory = {0};
    for (int level = 0; level < wrapped; level++)
        memory.levels[level] = own[level];
    kw_field *u = NULL;
    kw_step *step = NULL;
    kw_grid *grid =
        make_grid(context, &(kw_grid_params){{CELLS}, 1, .edge = edge, .pitch = {PITCH}});
    check_ok(kw_field_wrap(grid, &(kw_field_params){.levels = MOST_LEVELS}, &memory, &u));
    kw_kernel *mix = make_kernel(context, "mix", text);
    check_ok(kw_kernel_bind(mix, "u", u));
    check_ok(kw_step_begin(context));
    kw_field_cycle(u);
    check_ok(kw_kernel_run(mix));
    check_ok(kw_step_end(context, &step));

    for (int count = 1; count <= 6; count++) {
        own[0][count] = plain[0][count] = 7;
        for (int level = 0; level < MOST_LEVELS; level++)
            own[level][0] = plain[level][0] = (float)count;
        /* By a step, by single calls, and by single calls that are held together. */
        check_ok(count > 4 ? kw_field_hold(u) : KW_OK);
        check_ok(count < 4 ? kw_step_run(step, count) : KW_OK);
        for (int done = 0; done < count; done++) {
            mix_plainly(plain, edge == KW_EDGE_PERIODIC);
            if (count < 4)
                continue;
            kw_field_cycle(u);
            check_ok(kw_kernel_run(mix));
        }
        check_ok(count > 4 ? kw_field_return(u) : KW_OK);
        for (int level = 0; level < wrapped; level++)
            assert_memory_equal(own[level] + 1, plain[level] + 1, CELLS * sizeof(float));
    }
    kw_field_destroy(u);
}

DEVICE_TEST(the_callers_arrays_keep_their_levels_and_its_writes_are_seen)
{
    kw_context *mapping = open_context("memory_model=map");
    for (int wrapped = 1; wrapped <= MOST_LEVELS; wrapped++) {
        compare_with_plain(context, wrapped, KW_EDGE_KEEP);
        compare_with_plain(context, wrapped, KW_EDGE_PERIODIC);
        compare_with_plain(mapping, wrapped, KW_EDGE_PERIODIC);
    }
}

DEVICE_TEST(a_view_follows_its_level_and_outlives_its_context)
{
    kw_context *own = open_context("");
    kw_field *u = make_field(make_grid(own, &(kw_grid_params){{3, 2}, 1, .edge = KW_EDGE_ZERO}),
                             &(kw_field_params){.levels = 2, .components = 2});
    const kw_view *view = NULL;
    if (is_on(own, "opencl")) {
        check_fails(kw_view_create(u, 0, &view), KW_ERROR_UNSUPPORTED, "cannot be shared");
        return;
    }
    check_ok(kw_view_create(u, 0, &view));
    assert_int_equal(view->kind, is_on(own, "cuda") ? KW_MEMORY_CUDA : KW_MEMORY_HOST);
    kw_field_cycle(u);
    write_values(u, (double[]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
    kw_field_destroy(u);
    close_context(own);
    if (view->kind == KW_MEMORY_HOST)
        check_near(((float *)view->data)[2 * view->stride[0] + view->stride[1] + view->stride[3]],
                   11, 0);
    kw_view_destroy(view);
}

TEST(memory_that_cannot_be_wrapped_is_refused)
{
    kw_context *host = open_context("device=host");
    float values[4] = {0};
    kw_field *u = NULL;
    const kw_array_params params = {.length = 2};
    check_fails(kw_array_wrap(host, &params, &(kw_memory){KW_MEMORY_CUDA, {values}}, &u),
                KW_ERROR_UNSUPPORTED, "device=cuda");
    check_fails(kw_array_wrap(host, &params, &(kw_memory){.levels = {(char *)values + 1}}, &u),
                KW_ERROR_INPUT, "aligned");
    check_fails(kw_array_wrap(host, &params, &(kw_memory){.levels = {values, values + 2}}, &u),
                KW_ERROR_INPUT, "level 1");
    check_fails(kw_field_return(make_array(host, KW_F32, 1, NULL)), KW_ERROR_INPUT,
                "kw_field_hold");
}
