/* Many patches, a long kernel, and a grid past 2^31 cells. */

#include "support/ghost_model.h"

enum { INPUTS = 20, OUTPUTS = 5, LINES = 2000, PATCHES = 50 };

/* Line n folds a neighbour of one input into one output's running value. */
static char *write_long_kernel(void)
{
    KWI_TEXT(text);
    kwi_text_add(&text, "KW_CELL void rhs(kw_cell c");
    for (int f = 0; f < INPUTS + OUTPUTS; f++)
        kwi_text_printf(&text, ", %s real *f%d", f < INPUTS ? "KW_IN" : "KW_OUT", f);
    kwi_text_add(&text, ")\n{\n    real t0 = 0, t1 = 0, t2 = 0, t3 = 0, t4 = 0;\n");
    for (int n = 0; n < LINES; n++)
        kwi_text_printf(&text, "    t%d = 0.99 * t%d + f%d[kw_at(c, %d, 0, 0)];\n", n % OUTPUTS,
                        n % OUTPUTS, n / 7 % INPUTS, n % 3 - 1);
    for (int f = 0; f < OUTPUTS; f++)
        kwi_text_printf(&text, "    f%d[c.id] = t%d;\n", INPUTS + f, f);
    return text_of("%s}\n", text.data);
}

static void run_patch(kw_context *context, kw_kernel *kernel, int nx, int ny)
{
    kw_grid *grid = make_grid(
        context, &(kw_grid_params){.size = {nx, ny, 3}, .ghost = 1, .edge = KW_EDGE_PERIODIC});
    kw_field *field = NULL;
    const double *inputs[INPUTS];
    for (int f = 0; f < INPUTS + OUTPUTS; f++) {
        field = make_field(grid, &(kw_field_params){KW_F64});
        if (f < INPUTS)
            write_values(field, inputs[f] = draw_values((uint64_t)f, 3 * (size_t)nx * (size_t)ny));
        check_ok(kw_kernel_bind(kernel, text_of("f%d", f), field));
    }
    check_ok(kw_kernel_run(kernel));
    double expected = 0;
    for (int n = OUTPUTS - 1; n < LINES; n += OUTPUTS)
        expected =
            0.99 * expected + inputs[n / 7 % INPUTS][(3 * ny - 1) * nx + (nx + n % 3 - 2) % nx];
    check_near(read_values(field)[3 * nx * ny - 1], expected, 1e-11);
}

HARDWARE_TEST(a_long_kernel_on_fifty_patch_sizes_takes_a_few_builds)
{
    if (is_on(context, "opencl") && !is_on_gpu(context))
        skip(); /* PoCL takes a minute over it */
    steer(context, "tune=quick tune_seconds=1");
    kw_kernel *kernel = make_kernel(context, "rhs", write_long_kernel());
    const kw_counters *counters = kw_context_counters(context);
    int64_t builds = 0;
    for (int patch = 0; patch < PATCHES; patch++) {
        run_patch(context, kernel, 9 + patch, 4 + patch % 5);
        builds = patch < 5 ? counters->builds : builds;
    }
    assert_int_equal(counters->builds, builds);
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
