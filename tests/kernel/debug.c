/* debug=yes names the kernel and the cell. */
#include "support/ghost_model.h"

/* `fault` is a scalar, so no footprint can tell that it strikes, at the cell (2, 1). */
static const char form[] =
    "KW_CELL void faulty(kw_cell c, KW_OUT real *u, KW_IN real *u_p,\n"
    "                    KW_INOUT real *list, int fault) {\n"
    "    if (c.i == 0 && c.j == 0) list[2] += 1;\n"
    "    if (c.i != 2 || c.j != 1 || !fault) u[c.id] = u_p[kw_at(c, 0, 1, 0)];\n"
    "    else { %s }\n"
    "}\n";

HARDWARE_TEST(debug_finds_each_kind_of_fault)
{
    static const char *const faults[][2] = {
        {"", "left unwritten"},
        {"u[c.id] = u_p[kw_at(c, 0, 4 * fault, 0)];", "past the ghost"},
        {"u[c.id] = 0; ((KW_OUT real *)u_p)[c.id] = 7;", "is an input"},
        {"u[c.id] = 0; u[kw_at(c, 1, 0, 0)] = 7;", "KW_SCATTER"},
        {"u[c.id] = 0; list[7 * fault] = 7;", "index 7"},
        {"u[c.id] = list[3 * fault];", "index 3"}};
    steer(context, "debug=yes");
    kw_grid *grid =
        make_grid(context, &(kw_grid_params){.size = {5, 4}, .ghost = 1, .edge = KW_EDGE_CLAMP});
    for (size_t i = 0; i < KWI_COUNT(faults); i++) {
        kw_field *u = make_field(grid, NULL), *past = make_field(grid, NULL),
                 *list = make_array(context, KW_F32, 3, NULL);
        kw_kernel *kernel = make_kernel(context, "faulty", text_of(form, faults[i][0]));
        const double *values = draw_values(i, 20);
        check_ok(kw_kernel_bind(kernel, "u", u));
        check_ok(kw_kernel_bind(kernel, "list", list));
        check_ok(kw_kernel_set_box(kernel, &(kw_box){{0, 0}, {3, 4}}));
        write_values(past, values);
        check_ok(kw_kernel_bind(kernel, "u_p", past));
        check_ok(kw_kernel_set_integer(kernel, "fault", 0));
        check_ok(kw_kernel_run(kernel));
        check_near(read_values(u)[7], values[12], 0);
        check_near(read_values(list)[2], 1, 0);

        check_ok(kw_kernel_set_integer(kernel, "fault", 1));
        const kw_status status = kw_kernel_run(kernel);
        check_fails(status ? status : kw_context_wait(context), KW_ERROR_CHECK, "'faulty'",
                    faults[i][1], "(2, 1)");
    }
}

DEVICE_TEST(debug_leaves_an_in_place_kernel_its_answer)
{
    steer(context, "debug=yes");
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {3}}), NULL);
    kw_kernel *kernel = make_kernel(context, "grow",
                                    "KW_CELL void grow(kw_cell c, KW_INOUT real *u, KW_SUM real "
                                    "*sum) { *sum += u[c.id] += c.i; }");
    double sum = 0;
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_run(kernel));
    check_ok(kw_kernel_run(kernel));
    check_ok(kw_kernel_get(kernel, "sum", &sum));
    check_near(sum, 6, 0);
}

DEVICE_TEST(a_field_marked_own_is_refused_at_a_neighbour)
{
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {3, 3}, .ghost = 1});
    kw_kernel *kernel =
        make_kernel(context, "k",
                    "KW_CELL void k(kw_cell c, KW_OUT real *u, KW_IN KW_OWN real *v)\n"
                    "{ u[c.id] = v[kw_component(kw_at(c, 0, DY, 0), 1, 2)]; }");
    check_ok(kw_kernel_bind(kernel, "u", make_field(grid, NULL)));
    check_ok(kw_kernel_bind(kernel, "v", make_field(grid, &(kw_field_params){.components = 2})));
    check_ok(kw_kernel_define(kernel, "DY", "0"));
    check_ok(kw_kernel_run(kernel));
    check_ok(kw_kernel_define(kernel, "DY", "-1"));
    check_fails(kw_kernel_run(kernel), KW_ERROR_INPUT, "test.kw:2", "'v' of 'k' is marked KW_OWN");
}
