/* Many patches, a long kernel, and a grid past 2^31 cells. */

#include "support/test.h"

/* The benchmark checks each patch's answer. */
HARDWARE_TEST(a_long_kernel_on_fifty_patch_sizes_is_built_for_four)
{
    if (is_on(context, "opencl") && !is_on_gpu(context))
        skip(); /* PoCL takes a minute over it */
    const char *tune = is_on_gpu(context) ? "tune=quick" : "tune=off";
    const outcome result = check_status(
        run_kernwise("bench", "patches", "--json", "--set", tune, "--set", "memory_limit=1e8"), 0);
    assert_in_range(number_at(result.json, "results.0.patches_built"), 0, 4);
}

HARDWARE_TEST(a_grid_past_two_to_the_31_cells_is_right)
{
    static const char text[] =
        "KW_CELL void label(kw_cell c, KW_OUT uint8_t *u) { u[c.id] = (uint8_t)(c.i + 3 * c.j + 7 "
        "* c.k); }\n"
        "KW_CELL void count(kw_cell c, KW_IN uint8_t *u, KW_SUM int64_t *right, KW_MAX int64_t "
        "*last) {\n"
        "    int i = (c.i + 1) % KW_NX, k = (c.k + 1) % KW_NZ;\n"
        "    *right += u[kw_at(c, 1, 0, 1)] == (uint8_t)(i + 3 * c.j + 7 * k);\n"
        "    *last = c.n;\n"
        "}\n";
    if (!is_on_gpu(context) || kw_context_free_memory(context) < INT64_C(1) << 33)
        skip();
    const int64_t nx = 1700, ny = 1601, nz = 1603;
    kw_field *u = make_field(
        make_grid(context,
                  &(kw_grid_params){.size = {nx, ny, nz}, .ghost = 1, .edge = KW_EDGE_PERIODIC}),
        &(kw_field_params){KW_U8});
    kw_kernel *label = make_kernel(context, "label", text),
              *count = make_kernel(context, "count", text);
    check_ok(kw_kernel_bind(label, "u", u));
    check_ok(kw_kernel_bind(count, "u", u));
    steer(context, "tune=quick tune_seconds=2");
    check_ok(kw_kernel_run(label));
    check_ok(kw_kernel_run(count));

    double right = 0, last = 0;
    uint8_t corner[2][2][2];
    check_ok(kw_kernel_get(count, "right", &right));
    check_ok(kw_kernel_get(count, "last", &last));
    check_ok(kw_field_read_box(u, 0, &(kw_box){{nx - 2, ny - 2, nz - 2}, {2, 2, 2}}, corner));
    check_near(right, (double)(nx * ny * nz), 0);
    check_near(last, right - 1, 0);
    assert_int_equal(corner[1][1][1], (uint8_t)(nx + 3 * ny + 7 * nz - 11));
    assert_int_equal(kw_context_counters(context)->rejected, 0);
}
