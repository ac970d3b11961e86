/* Names in a kernel that are not ASCII. */
#include "support/test.h"

DEVICE_TEST(names_with_accents_build_on_every_back_end_and_come_back_in_errors)
{
    kw_kernel *kernel =
        make_kernel(context, "größe",
                    "#define ZWÖLF 12\n"
                    "KW_FUNC real été(real ρ) { return ZWÖLF * ρ; }\n"
                    "KW_CELL void größe(kw_cell ç, KW_OUT real *ü, real Δx, KW_CONST int ñ)\n"
                    "{ ü[ç.id] = été(Δx) + ñ * KW_NX; }\n");
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {2}}), NULL);
    check_ok(kw_kernel_bind(kernel, "ü", u));
    check_ok(kw_kernel_set(kernel, "Δx", 0.25));
    check_ok(kw_kernel_set(kernel, "ñ", 5));
    check_ok(kw_kernel_run(kernel));
    check_near(read_values(u)[1], 13, 0);

    kernel =
        make_kernel(context, "k", "KW_CELL void k(kw_cell c, KW_OUT real *u)\n{ u[c.id] = Δt; }");
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_fails(kw_kernel_run(kernel), KW_ERROR_BUILD, "test.kw:2", "Δt");
}
