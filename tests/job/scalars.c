/* Expressions in a job, scalars that change as it runs, and the end of a run. */
#include <math.h>
#include <string.h>

#include "support/arrays.h"

static const char kernels[] =
    "KW_CELL void grow(kw_cell c, KW_OUT real *u, KW_IN real *u_p, real dt, KW_MAX real *top)\n"
    "{ u(0) = u_p(0) + dt * (1 + c.i) * u_p(1); *top = fmax(*top, u(0)); }\n"
    "KW_CELL void put(kw_cell c, KW_OUT real *v, real a, int n) { v(0) = a + n * c.i; }\n"
    "KW_CELL void image(kw_cell c, KW_OUT real *v, KW_IN real *u, int step, KW_SUM real *all)\n"
    "{ v(0) = u(0) + step; *all += 1; }\n"
    "KW_CELL void leap(kw_cell c, KW_OUT real *u, KW_IN real *u_p, KW_IN real *u_p_p)\n"
    "{ u(0) = 2 * u_p(0) - u_p_p(0); }\n"
    "KW_CELL void far(kw_cell c, KW_OUT real *v, KW_IN real *u) { v(0) = u[kw_at(c, 3, 0, 0)]; }\n";

static void write_job(const char *text)
{
    write_file("k.kw", kernels);
    write_file("job.yaml", text_of("source: k.kw\nprecision: f64\n%s", text));
}

TEST(any_number_may_be_an_expression_of_constants_that_the_caller_can_override)
{
    write_job("grid: {size: [n / 2]}\nfields: [v]\narrays: {a: {shape: [steps, n], value: 1 / 4}}\n"
              "constants: {dt: 0.4 * h / 3000, h: 5.0, n: 2 ** 3}\nsteps: n - 5\n"
              "step: [{kernel: put, with: {a: dt + cos(pi)}}]\noutput: {arrays: [a]}\n");
    const outcome plain = check_status(run_kernwise("run", "job.yaml"), 0);
    assert_string_equal(plain.errors, "");
    check_near(read_npy("out/v.npy", "(4,)")[3], 0.4 * 5 / 3000 - 1 + 24, 1e-14);
    check_near(read_npy("out/a.npy", "(3, 8)")[23], 0.25, 0);
    check_status(
        run_kernwise("run", "job.yaml", "--const", "h=n*3", "--const", "n=6", "--steps", "2"), 0);
    check_near(read_npy("out/v.npy", "(3,)")[2], 0.4 * 18 / 3000 - 1 + 12, 1e-14);
    read_npy("out/a.npy", "(2, 6)");
    check_contains(check_status(run_kernwise("run", "job.yaml", "--const", "hh=1"), 2).errors,
                   "'hh'", "'h'");
}

static const char growth[] = "grid: {size: [6], ghost: 1, edge: periodic}\n"
                             "fields: {u: {levels: 2, value: 1}, v: {}}\n"
                             "constants: {t: 0, dt: 0.001, end: 0.7}\n"
                             "step:\n- grow\n- let: {t: t + dt, dt: 0.004 / sqrt(top)}\n"
                             "until: t >= end\nfinish: [image]\n";

static void check_growth(outcome result)
{
    double u[6] = {1, 1, 1, 1, 1, 1}, t = 0;
    int steps = 0;
    for (double dt = 0.001; t < 0.7; steps++) {
        double first = u[0], top = 0;
        for (int i = 0; i < 6; i++)
            top = fmax(top, u[i] += dt * (1 + i) * (i < 5 ? u[i + 1] : first));
        t += dt;
        dt = 0.004 / sqrt(top);
    }
    check_near(number_at(result.json, "steps"), steps, 0);
    check_near(number_at(result.json, "results.t"), t, 1e-12);
    check_near(number_at(result.json, "results.all"), 6, 0);
    for (int i = 0; i < 6; i++)
        check_near(read_npy("out/v.npy", "(6,)")[i], u[i] + steps, 1e-10);
    const char *rows = read_file("out/results.csv");
    check_contains(rows, text_of("\n%d,", steps - 1));
    check(!strstr(rows, text_of("\n%d,", steps)), "there is a row past the end");
}

HARDWARE_TEST(until_ends_after_the_first_step_in_which_it_holds_and_finish_sees_that_state)
{
    write_job(growth);
    check_growth(check_status(run_kernwise("run", "job.yaml", "--json"), 0));
    check_contains(check_status(run_kernwise("run", "job.yaml", "--steps", "5"), 0).errors,
                   "'until' does not hold", "5 steps");
}

TEST(until_ends_all_ranks_at_that_step)
{
    write_job(growth);
    check_growth(check_status(run_on_ranks(2, command_path(), "run", "job.yaml", "--json"), 0));
}

TEST(a_scalar_that_a_kernel_takes_as_an_integer_is_one)
{
    write_job(
        "grid: {size: [2]}\nfields: [v]\nsetup: [{let: {a: 1 / 8}}]\nsteps: 7\nstep:\n"
        "- {let: {n: 'n + (step % 4 == 0 && step > 0 ? 100 : max(step, 1))'}, every: 2}\n- put\n");
    check_status(run_kernwise("run", "job.yaml"), 0);
    check_near(read_npy("out/v.npy", "(2,)")[1], 0.125 + 1 + 2 + 100 + 6, 0);
}

TEST(each_level_may_have_a_start_of_its_own)
{
    write_npy("now.npy", "{'descr': '<f8', 'fortran_order': False, 'shape': (2,), }",
              (double[]){3, 5}, 16);
    write_job("grid: {size: [2]}\nfields: {u: {levels: 3, from: [now.npy, 1]}}\nstep: "
              "[leap]\nsteps: 10\n");
    check_status(run_kernwise("run", "job.yaml"), 0);
    check_near(read_npy("out/u.npy", "(2,)")[0], 3 + 10 * 2, 0);
    check_near(read_npy("out/u.npy", "(2,)")[1], 5 + 10 * 4, 0);
}

TEST(a_wrong_expression_or_entry_is_refused_on_its_line)
{
    static const char *const cases[][3] = {
        {"constants:\n  a: b + 1\n  b: 2 * a\n", ":7:", "'a' depends on itself"},
        {"constants:\n  a: b\n  b: 2 ^ 3\n", ":7:", "a ** b"},
        {"constants: {a: 1 / 0}\n", ":5:", "division by zero"},
        {"step: [{let: {time: time + 1}}]\nuntil: tim > 3\n", ":6:", "unknown name 'tim'"},
        {"constants: {t: 0}\nuntil: t > 3\n", ":6:", "nothing that the step changes"},
        {"step: [{let: {v: 1}}]\n", ":5:", "'v' is a field"},
        {"constants: {t: 0}\nstep:\n- let: {t: t + 1}\n- {kernel: put, with: {a: 2 * t, n: 1}}\n",
         ":8:", "'t' changes"},
        {"arrays: {a: {shape: [7 / 2]}}\n", ":5:", "whole number"},
        {"step:\n- {kernel: put, with: {a: 1, n: 1}}\n- far\n", ":7:", "'far'"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_job(text_of("grid: {size: [4], ghost: 1}\nfields: [u, v]\n%s", cases[i][0]));
        check_contains(check_status(run_kernwise("run", "job.yaml"), 2).errors,
                       text_of("job.yaml%s", cases[i][1]), cases[i][2]);
    }
}
