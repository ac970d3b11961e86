/* Values and gradients on edges, in a grid that has a spacing and an origin. */
#include <math.h>

#include "support/arrays.h"

/* Relaxes u'' = exp(x) on [1, 2], in two components. The answers are exp(x) and exp(x) + x. */
static void write_rod(void)
{
    write_file("k.kw",
               "KW_CELL void relax(kw_cell c, KW_OUT real *u, KW_IN real *u_p, real dx, real x0)\n"
               "{ for (int q = 0; q < 2; q++) u(0, 0, 0, q) = 0.6 * u_p(0, 0, 0, q) + 0.2 * "
               "(u_p(-1, 1, 0, q)\n"
               "      + u_p(1, -1, 0, q) - dx * dx * exp(x0 + c.i * dx)); }\n");
    write_file(
        "job.yaml",
        "source: k.kw\nprecision: f64\nconstants: {n: 8, e: exp(1)}\n"
        "grid: {size: [n, 2], ghost: 1, spacing: [1 / n, 3], origin: [1 + dx / 2, -4],\n"
        "       edge: {x-: {value: [e, e + 1]}, x+: clamp, y: periodic}}\n"
        "fields: {u: {levels: 2, components: 2, edge: {x+: {gradient: [e * e, e * e + 1]}}}}\n"
        "step: [relax]\nsteps: 40 * n * n\noutput: {formats: [npy, vti]}\nsettings: "
        "{deterministic: yes}\n");
}

static double find_error(int n)
{
    check_status(run_kernwise("run", "job.yaml", "--const", text_of("n=%d", n)), 0);
    const double *u = read_npy("out/u.npy", text_of("(2, %d, 2)", n));
    double error = 0;
    for (int i = 0; i < 2 * n; i++) {
        const double x = 1 + (i - i % 2 + 1.0) / (2 * n);
        error = fmax(error, fabs(u[i] - exp(x) - i % 2 * x));
    }
    return error;
}

TEST(values_and_gradients_on_edges_converge_at_second_order_also_over_ranks)
{
    write_rod();
    const double fine = find_error(16), coarse = find_error(8);
    check(coarse < 0.02, "the error is %g", coarse);
    check_near(log2(coarse / fine), 2, 0.1);
    check_contains(read_file("out/u.vti"), "Origin=\"1.0625 -4 0\"", "Spacing=\"0.125 3 1\"");
    check_status(run_on_ranks(2, command_path(), "run", "job.yaml", "--out", "split"), 0);
    check_status(run_program("cmp", "out/u.npy", "split/u.npy"), 0);
}

TEST(an_edge_that_cannot_be_held_is_refused)
{
    static const char *const cases[][2] = {
        {"grid: {size: [4], edge: {value: 1}}\nfields: [u, v]", "ghost: 1"},
        {"grid: {size: [4], ghost: 1, edge: {value: [1, 2]}}\nfields: [u, v]",
         "1 components of 'u'"},
        {"grid: {size: [4], ghost: 1, edge: {x: {value: 1, gradient: 2}}}", "either"},
        {"grid: {size: [4], ghost: 1, edge: {value: 1}}\nfields: {u: {type: f16}, v: {}}",
         "f32 or f64"},
        {"grid: {size: [2], ghost: 2, edge: point-mirror}\nfields: [u, v]", "needs 3 cells"},
        {"grid: {size: [4], spacing: 0}", "above 0"},
    };
    write_file("k.kw",
               "KW_CELL void look(kw_cell c, KW_OUT real *v, KW_IN kw_stored *u) { v(0) = u(1); }");
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_file("job.yaml", text_of("source: k.kw\nstep: [look]\n%s\n", cases[i][0]));
        check_contains(check_status(run_kernwise("run", "job.yaml"), 2).errors,
                       "job.yaml:", cases[i][1]);
    }
}
