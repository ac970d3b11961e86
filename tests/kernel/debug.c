/* debug=yes names the kernel and the cell. */
#include "support/ghost_model.h"

/* One build serves all faults: `fault` picks one, at the cell (2, 1). */
static const char text[] =
    "KW_CELL void faulty(kw_cell c, KW_OUT real *u, KW_IN real *u_p, KW_IN real *w,\n"
    "                    KW_IN KW_OWN real *own, KW_INOUT real *list, int fault) {\n"
    "    if (c.i == 0 && c.j == 0) list[2] += 1;\n"
    "    if (c.i != 2 || c.j != 1) fault = 0;\n"
    "    if (fault != 1) u[c.id] = u_p[kw_at(c, 0, fault == 2 ? 2 : 1, 0)];\n"
    "    if (fault == 3) ((KW_OUT real *)u_p)[c.id] = 7;\n"
    "    if (fault == 4) u[kw_at(c, 1, 0, 0)] = 7;\n"
    "    if (fault == 5) u[c.id] = max(0, w[c.id]);\n"
    "    if (fault == 6) u[c.id] = own[c.id + 3];\n"
    "    if (fault == 7) list[fault] = 7;\n"
    "    if (fault == 8) u[c.id] = list[3];\n"
    "}\n";

HARDWARE_TEST(debug_finds_each_kind_of_fault)
{
    static const char *const findings[][2] = {{NULL},
                                              {"left unwritten", "(2, 1)"},
                                              {"past the ghost width", "(2, 1)"},
                                              {"was changed", "(2, 1)"},
                                              {"outside the launch", "(3, 1)"},
                                              {"never written", "(2, 1)"},
                                              {"KW_OWN", "(2, 1)"},
                                              {"'list' of", "(7) was written past its end"},
                                              {"past the end of an array", "(2, 1)"}};
    steer(context, "debug=yes");
    kw_grid *grid =
        make_grid(context, &(kw_grid_params){.size = {5, 4}, .ghost = 1, .edge = KW_EDGE_CLAMP});
    kw_field *u = make_field(grid, &(kw_field_params){.levels = 2}),
             *w = make_field(grid, &(kw_field_params){.levels = 2});
    kw_kernel *kernel = make_kernel(context, "faulty", text);
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_bind(kernel, "w", w));
    check_ok(kw_kernel_bind(kernel, "own", make_field(grid, NULL)));
    kw_field *list = NULL;
    check_ok(kw_array_create(context, &(kw_array_params){.length = 3}, &list));
    check_ok(kw_kernel_bind(kernel, "list", list));
    check_ok(kw_kernel_set_box(kernel, &(kw_box){{0, 0}, {3, 4}}));
    kw_field_cycle(w);
    for (size_t fault = 0; fault < KWI_COUNT(findings); fault++) {
        const double *values = draw_values(fault, 20);
        write_values(u, values);
        kw_field_cycle(u);
        check_ok(kw_kernel_set_integer(kernel, "fault", (int64_t)fault));
        if (fault) {
            check_fails(kw_kernel_run(kernel), KW_ERROR_CHECK, "'faulty'", findings[fault][0],
                        findings[fault][1]);
            continue;
        }
        check_ok(kw_kernel_run(kernel));
        check_near(read_values(u)[7], values[12], 0);
        check_near(read_values(list)[2], 1, 0);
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
    static const char form[] = "KW_CELL void k(kw_cell c, KW_OUT real *u, KW_IN KW_OWN real *v)\n"
                               "{ u[c.id] = v[kw_component(kw_at(c, 0, %d, 0), 1, 2)]; }";
    kw_kernel *kernel = NULL;
    check_ok(kw_kernel_create(context, &(kw_source){"k.kw", text_of(form, 0)}, "k", &kernel));
    check_fails(kw_kernel_create(context, &(kw_source){"k.kw", text_of(form, -1)}, "k", &kernel),
                KW_ERROR_BUILD, "k.kw:2", "'v' is marked KW_OWN");
}
