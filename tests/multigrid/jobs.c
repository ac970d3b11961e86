/* The entry `solve` of a job, and the example that uses it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/arrays.h"

/* A sine that vanishes on the walls is an eigenvector of both stencils. */
static const char kernels[] =
    "KW_CELL void start(kw_cell c, KW_OUT real *u)\n"
    "{ u(0) = sin(M_PI * (c.i + 0.5) / KW_NX) * sin(3 * M_PI * (c.j + 0.5) / KW_NY); }\n"
    "KW_CELL void keep(kw_cell c, KW_OUT real *old, KW_IN real *u) { old(0) = u(0); }\n"
    "KW_CELL void implicit(kw_cell c, KW_OUT real *out, KW_IN real *w, int step, real bend)\n"
    "{ out(0) = w(0) + bend * fabs(w(0))\n"
    "      - (1 + step) * (16 * (w(-1) + w(1) + w(0, -1) + w(0, 1)) - 60 * w(0)\n"
    "                      - (w(-2) + w(2) + w(0, -2) + w(0, 2))) / 12; }\n";

static void write_job(const char *solve)
{
    write_file("k.kw", kernels);
    write_file(
        "job.yaml",
        text_of("source: k.kw\nprecision: f64\ngrid: {size: [41, 30], ghost: 2, edge: mirror-odd}\n"
                "fields: [u, old]\nconstants: {bend: 0}\nsetup: [start]\nsteps: 5\n"
                "settings: {specialize: no}\nstep: [keep, {%s}]\n",
                solve));
}

static double eigenvalue(double angle)
{
    return (30 - 32 * cos(angle) + 2 * cos(2 * angle)) / 12;
}

/* It solves in the steps 0, 2 and 4, with an operator of fourth order that grows with the step. */
static void check_decay(outcome result, int solves)
{
    const double rate = eigenvalue(M_PI / 41) + eigenvalue(3 * M_PI / 30);
    const double *u = read_npy("out/u.npy", "(30, 41)");
    for (int j = 0; j < 30; j++)
        for (int i = 0; i < 41; i++)
            check_near(u[41 * j + i] * (1 + rate) * (1 + 3 * rate) * (1 + 5 * rate),
                       sin(M_PI * (i + 0.5) / 41) * sin(3 * M_PI * (j + 0.5) / 30), 1e-9);
    check_near(number_at(result.json, "solves.0.count"), solves, 0);
    check_near(number_at(result.json, "solves.0.residual"), 0, 1e-11);
    assert_in_range(number_at(result.json, "solves.0.iterations"), 1, 20);
}

#define DECAY "solve: u, operator: implicit, rhs: old, tolerance: 1e-11, every: 2"

TEST(implicit_steps_damp_a_mode_by_its_eigenvalue_with_either_coarsening)
{
    write_job(DECAY);
    check_decay(check_status(run_kernwise("run", "job.yaml", "--json"), 0), 3);
    check_contains(check_status(run_kernwise("show", "job.yaml", "--plan"), 0).output, "keep",
                   "Then a solve");
    check_status(run_kernwise("run", "job.yaml", "--steps", "1", "--checkpoint", "1"), 0);
    check_decay(check_status(run_kernwise("run", "job.yaml", "--json", "--checkpoint", "1"), 0), 2);
    write_job(DECAY ", coarsening: algebraic");
    const outcome result = check_status(run_kernwise("run", "job.yaml", "--json", "--fresh"), 0);
    check_decay(result, 3);
    assert_string_equal(json_string_value(json_at(result.json, "solves.0.coarsening")),
                        "algebraic");
}

TEST(a_solve_takes_the_same_iterations_on_several_ranks)
{
    write_job(DECAY);
    const outcome one = check_status(run_kernwise("run", "job.yaml", "--json"), 0);
    const outcome two =
        check_status(run_on_ranks(2, command_path(), "run", "job.yaml", "--json"), 0);
    check_decay(two, 3);
    check_near(number_at(two.json, "solves.0.iterations"),
               number_at(one.json, "solves.0.iterations"), 0);
}

TEST(a_solve_that_is_wrong_or_falls_short_ends_the_run)
{
    write_job(DECAY);
    check_contains(check_status(run_kernwise("run", "job.yaml", "--const", "bend=0.1"), 2).errors,
                   "k.kw:4", "not linear");
    write_job("solve: u, operator: implicit, rhs: old, max_iterations: 1");
    check_contains(check_status(run_kernwise("run", "job.yaml"), 1).errors, "'u' in step 0",
                   "true residual");
    write_job("solve: u, operator: implicit, rhs: older");
    check_contains(check_status(run_kernwise("run", "job.yaml"), 2).errors, "job.yaml:", "'older'");
    write_job("solve: u, operator: start, rhs: old");
    check_contains(check_status(run_kernwise("run", "job.yaml"), 2).errors, "KW_IN");
}

TEST(the_projection_example_matches_the_cavity_of_ghia)
{
    enum { N = 32 };
    const char *table = read_file(data_path("cfd/ghia1982_u.csv"));
    check_status(run_kernwise("run", source_path("examples/projection/projection.yaml"), "--const",
                              "n=32", "--set", "specialize=no"),
                 0);
    const double *u = read_npy("out/u.npy", "(32, 32)"), *v = read_npy("out/v.npy", "(32, 32)");
    int compared = 0;
    for (char *line = strchr(table, '\n'); line && line[1]; line = strchr(line, '\n')) {
        const double row = strtod(line + 1, &line) * N - 0.5, expected = strtod(line + 1, &line);
        const int j = (int)floor(row);
        if (j < 0 || j >= N - 1)
            continue;
        const double *below = &u[N * j + N / 2 - 1];
        check_near(below[0] + (row - j) * (below[N] - below[0]), expected, 0.006);
        compared++;
    }
    assert_int_equal(compared, 15);
    for (int n = N + 1; n < N * N; n++)
        check_near(u[n] - u[n - 1] + v[n] - v[n - N], 0, 1e-7);
}

/* Three threads each get a slab that is thick enough for the smoother's steps to share a pass.
 * Forty do not, and run them launch by launch. */
TEST(a_fused_smoother_leaves_the_same_bits)
{
    static const char *const grids[] = {"size: [53, 50, 51], edge: periodic",
                                        "size: [53, 50, 51], edge: zero",
                                        "size: [700, 199], edge: {x: mirror, y: periodic}"};
    write_file("k.kw",
               "KW_CELL void start(kw_cell c, KW_OUT real *b) { b(0) = kw_uniform(c, 1, 0, 0); }\n"
               "KW_CELL void a(kw_cell c, KW_OUT real *out, KW_IN real *u, real bump)\n"
               "{ out(0) = (6.01 + bump * (c.j % 3)) * u(0) - u(-1) - u(1) - u(0, -1) - u(0, 1)\n"
               "           - u(0, 0, -DEEP) - u(0, 0, DEEP); }\n");
    for (size_t i = 0; i < KWI_COUNT(grids) && !is_sanitized(); i++) {
        write_file("job.yaml",
                   text_of("source: k.kw\nprecision: f64\ngrid: {ghost: 1, %s}\nfields: [u, b]\n"
                           "defines: {DEEP: %d}\nconstants: {bump: %g}\nsetup: [start]\nsteps: 1\n"
                           "step: [{solve: u, operator: a, rhs: b}]\n"
                           "settings: {specialize: no, deterministic: yes}\n",
                           grids[i], i < 2, i ? 0 : 0.01));
        for (int threads = 3; threads <= 40; threads += 37) {
            const outcome result =
                run_program("env", text_of("OMP_NUM_THREADS=%d", threads), command_path(), "run",
                            "job.yaml", "--out", text_of("%d", threads), "--set", "profile=yes");
            check_status(result, 0);
            assert_true(!strstr(result.output, "\nsmooth ") == (threads == 40));
        }
        check_status(run_program("cmp", "3/u.npy", "40/u.npy"), 0);
    }
}
