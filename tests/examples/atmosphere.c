/* The atmosphere example, against its plain C program. */
#include <stdlib.h>

#include "support/arrays.h"

HARDWARE_TEST(the_atmosphere_job_gives_the_answer_of_plain_c_also_on_two_ranks)
{
    char *plain = check_status(run_program(build_path("examples/atmosphere_plain")), 0).output;
    const char *job = source_path("examples/atmosphere/atmosphere.yaml");
    for (int ranks = 1; ranks <= 2; ranks++) {
        const outcome result = ranks == 1
                                   ? run_kernwise("run", job, "--json")
                                   : run_on_ranks(ranks, command_path(), "run", job, "--json");
        check_near(number_at(check_status(result, 0).json, "results.mass"), 40 * 12, 1e-9);
        const double *smoke = read_npy("out/smoke.npy", "(48, 160)");
        char *next = plain;
        for (int n = 0; n < 48 * 160; n++)
            check_near(smoke[n], strtod(next, &next), 1e-12);
        check_near(read_npy("out/flux_x.npy", "(48, 161)")[160], 0, 0);
    }
}

TEST(faces_need_an_axis_that_the_grid_has_and_that_is_not_periodic)
{
    write_file("k.kw",
               "KW_CELL void k(kw_cell c, KW_INOUT real *u) { u(0) = c.i == 3 ? NAN : u(0); }");
    static const char job[] = "source: k.kw\ngrid: {size: [3], ghost: 1, edge: %s}\nfields: {u: "
                              "{faces: %s}}\nstep: [k]\nsteps: 1\n";
    static const char *const cases[][3] = {{"periodic", "x", "as many faces as cells"},
                                           {"zero", "[x, y]", "no axis y"},
                                           {"zero", "x", "cell (3)"}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_file("job.yaml", text_of(job, cases[i][0], cases[i][1]));
        check_contains(check_status(run_kernwise("run", "job.yaml"), i < 2 ? 2 : 1).errors,
                       cases[i][2]);
    }
}
