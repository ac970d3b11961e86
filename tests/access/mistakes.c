/* Ordinary mistakes in a job are refused, or give the right answer, at default settings. */
#include <string.h>

#include "io/npy.h"
#include "support/test.h"

static const char count_up[] =
    "KW_CELL void init(kw_cell c, KW_OUT real *u) { u[c.id] = c.i + 1; }\n";

/* The job has the fields and the step of `rest`, and a second line of kernel text. */
static outcome run_job(const char *kernel, const char *rest)
{
    write_file("k.kw", text_of("%s%s", count_up, kernel));
    write_file("job.yaml", text_of("source: k.kw\n%s\n", rest));
    return run_kernwise("run", "job.yaml");
}

static void check_output(const char *name, const double *expected, int64_t count)
{
    KWI_SCOPED(kwi_tensor_free) kwi_tensor found = {0};
    check_ok(kwi_npy_read(text_of("out/%s.npy", name), &found));
    check_ok(kwi_tensor_convert(&found, KW_F64));
    for (int64_t i = 0; i < count; i++)
        check_near(((double *)found.values)[i], expected[i], 0);
}

#define LINE "grid: {size: [8], ghost: 1, edge: periodic}\n"
#define TWO_LEVELS "fields: {u: {levels: 2}}\nsetup: [init]\nsteps: 10\n"
#define PLANE "grid: {size: [8, 2], ghost: 1, edge: periodic}\n"

HARDWARE_TEST(what_is_surely_wrong_is_refused_with_its_line_and_the_cure)
{
    static const struct {
        const char *parameters, *body, *job, *argument, *cure;
    } cases[] = {
        {"KW_INOUT real *u", "u(0) += 0.2 * (u(-1) + u(1));", LINE "fields: [u]\nstep: [s]", "u",
         "u_p"},
        {"KW_SCATTER real *u", "u(1) += 1; u(-1) += 1;", LINE "fields: [u]\nstep: [s]", "u",
         "KW_ADD"},
        {"KW_OUT real *u", "u(1) = 1;", LINE "fields: [u]\nstep: [s]", "u", "KW_SCATTER"},
        {"KW_INOUT real *u", "u[c.id] += 1;", LINE TWO_LEVELS "step: [s]", "u", "u_p"},
        {"KW_INOUT real *u", "u[c.id] += 1;",
         LINE TWO_LEVELS "step: [{kernel: init, box: [[1, 8]]}, {kernel: s, cells: [[0]]}]", "u",
         "u_p"},
        {"KW_OUT real *u, KW_IN real *u_p",
         "real a = 0; for (int d = -4; d <= 4; d++) a += u_p[kw_at(c, d, 0, 0)]; u[c.id] = a;",
         LINE TWO_LEVELS "step: [s]", "u_p", "make the ghosts wider"},
        {"KW_OUT real *u, KW_IN real *t", "u[c.id] = t[c.id];",
         PLANE "fields: [u]\narrays: {t: 16}\nstep: [s]", "t", "c.n"},
        {"KW_OUT real *u, KW_IN real *t", "u[c.id] = t[c.n + 1];",
         PLANE "fields: [u]\narrays: {t: 16}\nstep: [s]", "t", "index 16"},
        {"KW_OUT real *u, KW_IN real *u_p", "u[c.id] = u_p[c.id + KW_NX];",
         PLANE TWO_LEVELS "step: [s]", "u_p", "kw_at"},
        {"KW_OUT real *u", "u[c.i + KW_NX * c.j] = 1;", PLANE "fields: [u]\nstep: [s]", "u",
         "kw_at"},
        {"KW_OUT real *u", "for (int q = 0; q < 3; q++) u[kw_component(c.id, q, 3)] = q;",
         PLANE "fields: [u]\nstep: [s]", "u", "components"},
        {"KW_IN real *u, KW_INOUT real *t", "t[c.j] += u[c.id];",
         PLANE "fields: [u]\narrays: {t: 2}\nstep: [s]", "t", "KW_ADD"},
        {"KW_INOUT real *u", "u(0) += 1;",
         LINE "fields: [u]\nstep: [{kernel: s, cells: [[3], [3]]}]", "u", "twice"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        const char *kernel =
            text_of("KW_CELL void s(kw_cell c, %s) { %s }", cases[i].parameters, cases[i].body);
        const char *job =
            text_of("%s%s", cases[i].job, strstr(cases[i].job, "steps:") ? "" : "\nsteps: 2");
        check_contains(check_status(run_job(kernel, job), 2).errors, "k.kw:2",
                       text_of("'%s' of 's'", cases[i].argument), cases[i].cure);
    }
}

HARDWARE_TEST(an_index_that_surely_leaves_a_table_a_local_array_or_a_result_is_refused)
{
    static const char *const cases[][2] = {
        {"for (int i = 0; i <= 3; i++) *t += w[i];", "'w' in 's' is used at index 3, but has 3"},
        {"*t += w[c.i];", "'w' in 's' is used at index 7"},
        {"real a[2][8]; a[1][c.i - 1] = 1;", "'a' in 's' is used at index -1, but has 8"},
        {"t[c.i] += 1;", "KW_ADD"},
        {"real a[2] = {1, 2}; for (real *p = a; p < &a[2]; p++) t[0] += *p * w[c.i % 3];", NULL},
        {"if (c.i < 3) *t += w[c.i];", NULL}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        const outcome result =
            run_job(text_of("KW_TABLE real w[3] = {1, 2, 3}; "
                            "KW_CELL void s(kw_cell c, KW_IN real *u, KW_SUM real *t) { %s }",
                            cases[i][0]),
                    LINE "fields: [u]\nstep: [s]\nsteps: 1");
        check_status(result, cases[i][1] ? 2 : 0);
        if (cases[i][1])
            check_contains(result.errors, "k.kw:2", cases[i][1]);
    }
}

HARDWARE_TEST(one_that_data_lead_out_of_a_table_or_a_local_array_is_caught_in_helpers_too)
{
    static const char *const cases[][2] = {
        {"*t += weigh((int)u(0) % 4) + one();",
         "(2) uses index 3 of a table or a local array that has 3"},
        {"real a[2][4] = {{0}}; (a[1])[(int)u[c.id] / 2 % 4 - (u[c.id] == 2) * 2] = 1; *t += "
         "a[1][0];",
         "(1) uses index -1 of a table or a local array that has 4"},
        {"*t += weigh((int)u(0) % 3) + one();", NULL}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        const outcome result =
            run_job(text_of("KW_TABLE real w[3] = {1, 2, 3}; KW_FUNC real weigh(int kind); "
                            "KW_FUNC real one(void) { return w[0]; } "
                            "KW_FUNC real weigh(int kind) { return w[kind]; } "
                            "KW_CELL void s(kw_cell c, KW_IN real *u, KW_SUM real *t) { %s }",
                            cases[i][0]),
                    "grid: {size: [4]}\nfields: [u]\nsetup: [init]\nstep: [s]\nsteps: 3");
        check_status(result, cases[i][1] ? 1 : 0);
        if (cases[i][1])
            check_contains(result.errors, "k.kw:2", "in 's'", cases[i][1]);
        else
            check_contains(result.output, "t = 12\n");
    }
}

HARDWARE_TEST(what_goes_wrong_only_as_it_runs_is_caught_and_touches_nothing)
{
    check_contains(
        check_status(
            run_job(
                "KW_CELL void s(kw_cell c, KW_OUT real *u, KW_OUT real *tr, int step) { u[c.id] = "
                "tr[step] = step; }",
                LINE
                "fields: [u]\narrays: {tr: 100}\nstep: [{kernel: s, cells: [[1]]}]\nsteps: 5000"),
            1)
            .errors,
        "k.kw:2", "'tr' of 's'", "the cell (1)", "index 100");
    check_contains(check_status(run_job("KW_CELL void s(kw_cell c, KW_OUT real *u, KW_IN real "
                                        "*u_p, int r) { u(0, 0) = u_p(r, 0); }",
                                        PLANE TWO_LEVELS "constants: {r: 2}\nstep: [s]"),
                                1)
                       .errors,
                   "'u_p' of 's'", "the cell (7, ", "past the ghosts");
    check_contains(check_status(run_job("KW_CELL void s(kw_cell c, KW_INOUT real *u) { if (u(0) > "
                                        "0) u(0) = u(-1) + u(1); }",
                                        LINE "fields: [u]\nsetup: [init]\nstep: [s]\nsteps: 1"),
                                1)
                       .errors,
                   "'u' of 's'", "another cell");
}

HARDWARE_TEST(a_cell_of_level_0_that_nothing_writes_keeps_its_latest_value)
{
    static const char add_one[] =
        "KW_CELL void s(kw_cell c, KW_OUT real *u, KW_IN real *u_p) { u(0) = u_p(0) + 1; }";
    check_status(run_job(add_one, LINE TWO_LEVELS "step: [{kernel: s, every: 2}]"), 0);
    check_output("u", (double[]){6, 7, 8, 9, 10, 11, 12, 13}, 8);
    check_status(run_job("KW_CELL void s(kw_cell c, KW_OUT real *u, KW_IN real *u_p) { if (u_p(0) "
                         "< 5) u(0) = u_p(0) + 1; }",
                         LINE TWO_LEVELS "step: [s]"),
                 0);
    check_output("u", (double[]){5, 5, 5, 5, 5, 6, 7, 8}, 8);
    check_status(run_job(add_one, LINE
                         "fields: {u: {levels: 3}}\nsetup: [init]\nsteps: 10\n"
                         "step: [{kernel: s, box: [[2, 6]]}, {kernel: s, cells: [[7]], every: 3}]"),
                 0);
    check_output("u", (double[]){1, 2, 13, 14, 15, 16, 7, 12}, 8);
}

HARDWARE_TEST(legal_kernels_stay_legal)
{
    /* Red-black in place; a list that repeats a cell which it only reads; tests in place of ghosts;
     * and one field as both input and output. */
    check_status(run_job("KW_CELL void s(kw_cell c, KW_INOUT real *u, int colour) { if (c.i % 2 == "
                         "colour) u(0) = u(-1) + u(1); }",
                         LINE "fields: [u]\nsetup: [init]\nsteps: 1\nstep: [{kernel: s, with: "
                              "{colour: 0}}, {kernel: s, with: {colour: 1}}]"),
                 0);
    check_output("u", (double[]){10, 16, 6, 16, 10, 24, 14, 24}, 8);
    check_status(
        run_job("KW_CELL void s(kw_cell c, KW_IN real *u, KW_OUT real *g) { g[c.n] = u[c.id]; }",
                LINE "fields: [u]\narrays: {g: 2}\nsetup: [init]\nsteps: 1\nstep: [{kernel: s, "
                     "cells: [[3], [3]]}]\noutput: {arrays: [g]}"),
        0);
    check_output("g", (double[]){4, 4}, 2);
    check_status(run_job("KW_CELL void s(kw_cell c, KW_OUT real *v, KW_IN real *u) { v(0) = c.i > "
                         "0 ? u(-1) : 9; }",
                         "grid: {size: [4]}\nfields: [u, v]\nsetup: [init]\nsteps: 1\nstep: [s]"),
                 0);
    check_output("v", (double[]){9, 1, 2, 3}, 4);
    check_status(run_job("KW_CELL void s(kw_cell c, KW_OUT real *v, KW_IN real *u) { v(0) = 2 * "
                         "u(0); v(0) += u(0); }",
                         LINE
                         "fields: [u]\nsetup: [init]\nsteps: 1\nstep: [{kernel: s, with: {v: u}}]"),
                 0);
    check_output("u", (double[]){4, 8, 12, 16}, 4);
}

HARDWARE_TEST(two_ranks_that_write_one_place_of_an_array_are_caught)
{
    write_file("k.kw", "KW_CELL void s(kw_cell c, KW_IN real *u, KW_OUT real *t) { if (c.i % 7 == "
                       "0) t[0] = u(0); }");
    write_file("job.yaml",
               "source: k.kw\n" LINE "fields: [u]\narrays: {t: 1}\nstep: [s]\nsteps: 1\n");
    check_contains(check_status(run_on_ranks(2, command_path(), "run", "job.yaml"), 1).errors,
                   "'t' of 's'", "another rank");
}

TEST(check_and_the_plan_print_footprints)
{
    write_file("k.kw",
               "KW_CELL void s(kw_cell c, KW_OUT real *u, KW_IN real *u_p)\n"
               "{ real a = 0; for (int d = -1; d <= 1; d++) a += u_p(d, 0); u(0, 0) = a; }");
    write_file("job.yaml",
               "source: k.kw\n" PLANE
               "fields: {u: {levels: 2}}\nstep: [s]\nsteps: 1\nsettings: {device: host}\n");
    check_contains(check_status(run_kernwise("check", "k.kw", "--compiler", "host"), 0).output,
                   "u: writes its own cell", "u_p: reads at offsets x -1..1");
    check_contains(check_status(run_kernwise("show", "job.yaml", "--plan"), 0).output,
                   "u: writes its own cell", "u_p: reads at offsets x -1..1");
}
