/* kernwise solve, on other people's matrices and on ones that go wrong. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "systems.h"

#define GENERAL "%%MatrixMarket matrix coordinate real general\n"
#define solve(...)                                                                                 \
    run_kernwise("solve", "--set", shared_sizes[0], "--set", shared_sizes[1], "--set",             \
                 shared_sizes[2], __VA_ARGS__)

static const char *outcome_of(outcome result)
{
    assert_int_equal(json_is_true(json_at(result.json, "converged")), result.status == 0);
    return json_string_value(json_at(result.json, "outcome"));
}

HARDWARE_TEST(matr33_matches_its_exact_solution)
{
    const outcome result =
        check_status(solve(data_path("sparse/matr33.txt"), "--rhs", data_path("sparse/rhs3.txt"),
                           "--tolerance", "1e-12", "--solution", "x.mtx"),
                     0);
    check_contains(result.output, "9 rows in blocks of 3", "set-up", "solve", "converged after 1 ");
    double x[9];
    check_ok(kwi_market_read_vector("x.mtx", 9, x));
    const char *line = strchr(read_file(data_path("sparse/matr33_exact_solution.csv")), '\n');
    for (int i = 0; i < 9; i++, line = strchr(line + 1, '\n'))
        check_near(x[i] / strtod(strchr(line, ',') + 1, NULL), 1, 1e-8);
}

static void check_reaches(const char *name, const char *block, const char *preconditioner)
{
    const char *path = data_path(name);
    const outcome result = check_status(
        solve(path, "--block", block, "--preconditioner", preconditioner, "--tolerance", "1e-8",
              "--max-iterations", "900", "--solution", "x.mtx", "--json"),
        0);
    assert_string_equal(outcome_of(result), "converged");
    kwi_market a;
    check_ok(kwi_market_read(path, &a));
    const size_t n = (size_t)a.rows;
    double *x = temporary(3 * n, sizeof *x), *b = x + n, *image = b + n;
    check_ok(kwi_market_read_vector("x.mtx", a.rows, x));
    for (const kwi_market_entry *entry = a.entries; entry < a.entries + a.count; entry++) {
        b[entry->row] += entry->value;
        image[entry->row] += entry->value * x[entry->column];
    }
    kwi_market_free(&a);
    check_close(image, b, n, 1.001e-8);
    check_near(number_at(result.json, "residual"), serial_distance(image, b, n), 1e-11);
}

HARDWARE_TEST(the_harwell_boeing_reservoirs_reach_1e_8)
{
    static const char *const kinds[] = {"ilu0", "ilu0-colour", "chow-patel", "jacobi"};
    const bool is_cheap = is_on(context, "host");
    for (size_t i = 0; i < (is_cheap ? KWI_COUNT(kinds) : 1); i++) {
        check_reaches("sparse/sherman5.mtx", "3", kinds[i]);
        check_reaches("sparse/sherman5.mtx", "1", kinds[i]);
        check_reaches("sparse/orsirr_1.mtx", "1", kinds[i]);
    }
}

static double iterations_on(const char *name, const char *preconditioner)
{
    return number_at(
        check_status(solve(data_path(text_of("reservoir/%s.mtx.gz", name)), "--rhs",
                           data_path(text_of("reservoir/%s_rhs.mtx.gz", name)), "--preconditioner",
                           preconditioner, "--tolerance", "1e-6", "--json"),
                     0)
            .json,
        "iterations");
}

HARDWARE_TEST(on_the_jacobians_of_flow_cpr_halves_the_iterations_and_the_others_keep_up)
{
    skip_where_builds_are_slow(context);
    static const char *const names[] = {"spe10m1", "spe1",         "spe3",
                                        "spe9",    "spe1_thermal", "spe5_solvent"};
    for (size_t i = 0; i < KWI_COUNT(names); i++) {
        const double ilu0 = iterations_on(names[i], "ilu0"), cpr = iterations_on(names[i], "cpr");
        check(2 * cpr <= ilu0, "on %s, CPR takes %g and ILU0 %g", names[i], cpr, ilu0);
        if (i < 2) {
            check_near(iterations_on(names[i], "chow-patel"), ilu0, 1);
            check_near(iterations_on(names[i], "isai"), ilu0, ilu0 / 3);
        }
    }
}

TEST(each_method_solves_and_then_starts_from_its_solution)
{
    write_file("a.mtx", GENERAL "3 3 7\n1 1 2\n2 2 3\n3 3 4\n1 2 -1\n2 1 -1\n2 3 -1\n3 2 -1\n");
    static const char *const methods[] = {"cg", "gmres"};
    for (size_t i = 0; i < KWI_COUNT(methods); i++) {
        outcome result = check_status(solve("a.mtx", "--method", methods[i], "--preconditioner",
                                            "none", "--tolerance", "1e-12", "--solution", "x.mtx",
                                            "--history", "h.csv", "--json"),
                                      0);
        double x[3];
        check_ok(kwi_market_read_vector("x.mtx", 3, x));
        check_close(x, ((double[]){1, 1, 1}), 3, 1e-12);
        check_near(number_at(result.json, "iterations"), 3, 0);
        check_contains(read_file("h.csv"), "\n0,1\n1,", "\n3,");
        result =
            check_status(solve("a.mtx", "--method", methods[i], "--start", "x.mtx", "--json"), 0);
        check_near(number_at(result.json, "iterations"), 0, 0);
    }
    check_contains(check_status(solve("a.mtx", "--pressure-index", "1"), 2).errors,
                   "--pressure-index");
}

#define solve_on(ranks, ...)                                                                       \
    run_on_ranks(ranks, command_path(), "solve", "--set", shared_sizes[0], "--set",                \
                 shared_sizes[1], "--set", shared_sizes[2], __VA_ARGS__)

/* Runs of rows would cut SPE1 between its layers, and ILU0 would take 191 iterations. */
TEST(four_ranks_solve_a_reservoir_in_about_the_iterations_of_one)
{
    const char *path = data_path("reservoir/spe1.mtx.gz"),
               *rhs = data_path("reservoir/spe1_rhs.mtx.gz");
    const outcome result = check_status(
        solve_on(4, path, "--rhs", rhs, "--tolerance", "1e-6", "--solution", "x.mtx", "--json"), 0);
    check_near(number_at(result.json, "ranks"), 4, 0);
    assert_in_range(number_at(result.json, "iterations"), 14, 20);
    for (int ranks = 1; ranks < 4; ranks += 2)
        check_contains(
            check_status(
                solve_on(ranks, path, "--rhs", rhs, "--tolerance", "1e-6", "--start", "x.mtx"), 0)
                .output,
            "converged after 0 ");
}

TEST(on_several_ranks_a_tiny_system_is_solved_and_a_singular_row_is_named)
{
    write_file("a.mtx", GENERAL "1 1 1\n1 1 2\n");
    check_contains(check_status(solve_on(2, "a.mtx"), 0).output, "converged");
    write_file("a.mtx", GENERAL "4 4 6\n1 1 2\n1 4 1\n4 1 1\n4 4 2\n2 2 0\n3 3 1\n");
    check_contains(check_status(solve_on(2, "a.mtx"), 1).errors, "block row 2,");
}

TEST(one_ranks_part_of_a_system_is_refused)
{
    write_file("a_0.mm", GENERAL "2 2 2\n1 1 2\n2 2 3\n");
    write_file("a_0.idx", "0 0 1 1\n1 1 1 1\nneighbours:");
    check_status(solve("a_0.mm"), 0);
    write_file("a_0.idx", "0 0 1 1\n1 1 1 1\nneighbours: 1");
    check_contains(check_status(solve("a_0.mm"), 2).errors, "one rank's part", "a_0.idx");
    write_file("a_0.idx", "0 0 1 1\n7 1 3 1\nneighbours:");
    check_contains(check_status(solve("a_0.mm"), 2).errors, "one rank's part");
}

TEST(the_history_has_a_line_for_each_half_step)
{
    const outcome result =
        check_status(solve(source_path("examples/sparse/two-phase.mtx"), "--block", "1",
                           "--preconditioner", "NONE", "--history", "h.csv", "--json"),
                     0);
    const char *history = read_file("h.csv");
    check_contains(history, "iteration,residual\n0,1\n0.5,");
    const char *last = strrchr(history, ',');
    check_near(strtod(last + 1, NULL) / number_at(result.json, "residual"), 1, 1e-6);
    while (last[-1] != '\n')
        last--;
    check_near(2 * strtod(last, NULL), number_at(result.json, "half_steps"), 0);
    check_near(ceil(strtod(last, NULL)), number_at(result.json, "iterations"), 0);
}

TEST(a_failed_solve_exits_with_1_and_writes_no_solution)
{
    write_file("x.mtx", "earlier");
    write_file("rotation.mtx", GENERAL "2 2 2\n1 2 1\n2 1 -1\n");
    write_file("singular.mtx", GENERAL "3 3 5\n1 1 1\n2 2 1\n2 3 2\n3 2 2\n3 3 4\n");
    outcome result = check_status(
        solve("rotation.mtx", "--preconditioner", "none", "--solution", "x.mtx", "--json"), 1);
    assert_string_equal(outcome_of(result), "breakdown");

    result = check_status(solve("singular.mtx", "--solution", "x.mtx", "--json"), 1);
    assert_string_equal(outcome_of(result), "not factored");
    check_contains(result.errors, "singular.mtx", "row 3", "singular diagonal");
    check_contains(check_status(solve("rotation.mtx"), 1).errors, "row 1,", "singular");

    result = check_status(solve(source_path("examples/sparse/two-phase.mtx"), "--block", "1",
                                "--tolerance", "1e-12", "--max-iterations", "1", "--json"),
                          1);
    assert_string_equal(outcome_of(result), "exhausted");
    assert_string_equal(read_file("x.mtx"), "earlier");
}

TEST(a_zero_right_hand_side_gives_zero)
{
    write_file("a.mtx", GENERAL "2 2 2\n1 1 2\n2 2 3\n");
    write_file("b.mtx", GENERAL "2 1 0\n");
    const outcome result =
        check_status(solve("a.mtx", "--rhs", "b.mtx", "--solution", "x.mtx", "--json"), 0);
    assert_true(number_at(result.json, "iterations") == 0 &&
                number_at(result.json, "residual") == 0);
    check_contains(read_file("x.mtx"), "\n2 1\n0\n0\n");
}

TEST(a_wrong_call_or_file_exits_with_2)
{
    write_file("a.mtx", GENERAL "2 2 2\n1 1 2\n2 2 3\n");
    write_file("nan.mtx", GENERAL "2 1 1\n2 1 nan\n");
    check_contains(check_status(solve("a.mtx", "--rhs", "nan.mtx"), 2).errors, "nan.mtx:3:", "NaN");
    check_contains(check_status(solve("a.mtx", "--block", "3"), 2).errors, "a.mtx:2:", "divide");
    check_contains(check_status(solve("a.mtx", "--block", "7"), 2).errors, "1 to 6");
    check_contains(check_status(solve("a.mtx", "--tolerance", "0"), 2).errors, "--tolerance");
    check_contains(check_status(solve("a.mtx", "--precision", "f16"), 2).errors, "f32 or f64");
    check_contains(check_status(solve("a.mtx", "--preconditioner", "ilu0-color"), 2).errors,
                   "ilu0-colour");
}

TEST(the_example_takes_newton_steps_to_its_answer)
{
    check_contains(check_status(run_program(build_path("examples/newton")), 0).output, "converged");
}
