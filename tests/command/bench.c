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
