/* The step benchmarks, at a size that takes no time. Each checks its own answer in two ways. */
#include "support/test.h"

TEST(the_step_benchmarks_check_their_answers_and_count_their_bytes)
{
    const outcome result =
        check_status(run_kernwise("bench", "step-acoustic", "step-shallow-water-f64", "--size",
                                  "21", "--json", "--set", "tune=off", "--set", "memory_limit=2e7"),
                     0);
    check_near(number_at(result.json, "results.0.bytes_per_second") /
                   number_at(result.json, "results.0.items_per_second"),
               16, 1e-6);
    check_near(number_at(result.json, "results.1.items_per_second") *
                   number_at(result.json, "results.1.seconds"),
               21 * 21, 1e-6);
    assert_true(number_at(result.json, "results.0.steps_per_pass") >= 1);
    assert_true(number_at(result.json, "results.1.answer.variance") > 0);
    check_contains(check_status(run_kernwise("bench", "step-acoustic", "--size", "5"), 2).errors,
                   "at least 20");
}

/* Each checks its own residual on the host. The two on SPE10 share nothing but the rock. */
TEST(the_solver_benchmarks_reach_their_tolerance)
{
    const outcome result = check_status(
        run_kernwise("bench", "poisson", "cpr", "spe10", "spe10-cells", "--size", "2", "--json",
                     "--data", data_path("reservoir"), "--set", "specialize=no"),
        0);
    for (int i = 0; i < 4; i++)
        check_near(number_at(result.json, text_of("results.%d.residual", i)), 0, 1.01e-8);
    check_contains(check_status(run_kernwise("bench", "spe10"), 2).errors, "--data");
}
