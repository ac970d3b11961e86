/* The guessed shape on a grid of many blocks. */
#include "support/test.h"

/* A driver that limits the turns of a work item's loops would leave cells out. */
HARDWARE_TEST(a_launch_on_a_large_grid_visits_each_cell_once)
{
    enum { NX = 300, NY = 200, NZ = 40 };
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){{NX, NY, NZ}}), NULL);
    kw_kernel *kernel = make_kernel(
        context, "add", "KW_CELL void add(kw_cell c, KW_INOUT real *u) { u(0, 0, 0) += 1 + c.n; }");
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_run(kernel));
    const double *found = read_values(u);
    for (int n = 0; n < NX * NY * NZ; n++)
        check_near(found[n], 1 + n, 0);
}
