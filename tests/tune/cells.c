/* Tuning cell functions ahead of time, and within their budget. */
#include "support/test.h"

HARDWARE_TEST(a_job_is_tuned_ahead_of_its_run)
{
    if (!is_on_gpu(context) && !is_on(context, "host"))
        skip();
    write_file("half.kw", "KW_CELL void halve(kw_cell c, KW_INOUT real *u) { u[c.id] /= 2; }\n");
    write_file(
        "job.yaml",
        "source: half.kw\ngrid: {size: [256, 64]}\nfields: {u: {}}\nstep: [halve]\nsteps: 1\n");
    for (int turn = 0; turn < 2; turn++) {
        const outcome tuned =
            check_status(run_kernwise("tune", "job.yaml", "--json", "--evaluations", "2", "--set",
                                      "cache_dir=cache", "--report", "page.html"),
                         0);
        assert_int_equal(number_at(tuned.json, turn ? "resumed" : "evaluated"), 2);
        assert_int_equal(number_at(tuned.json, turn ? "evaluated" : "resumed"), 0);
        check(number_at(tuned.json, "best.vector_size_x") >= 1, "no best");
    }
    check_contains(read_file("page.html"), "<h1>halve</h1>", "unroll_size_y");
    const outcome ran = check_status(run_kernwise("run", "job.yaml", "--json", "--set",
                                                  "cache_dir=cache", "--set", "tune=quick"),
                                     0);
    assert_int_equal(number_at(ran.json, "candidates"), 0);
}

HARDWARE_TEST(a_kernel_whose_build_outlasts_the_budget_runs_on_its_guess)
{
    if (!is_on(context, "host"))
        skip();
    KWI_TEXT(text);
    kwi_text_add(&text, "KW_CELL void heavy(kw_cell c, KW_OUT real *u) { u[c.id] = 1;");
    for (int i = 0; i < 8000; i++)
        kwi_text_add(&text, ";");
    steer(context, "tune=quick tune_seconds=0.6 verbose=yes");
    kw_kernel *heavy = make_kernel(context, "heavy", text_of("%s}", text.data));
    check_ok(kw_kernel_bind(
        heavy, "u",
        make_field(make_grid(context, &(kw_grid_params){.size = {64}}), &(kw_field_params){0})));
    check_ok(kw_kernel_prepare(heavy));
    check_contains(logged(), "more than the budget", "by guess");
    assert_int_equal(kw_context_counters(context)->candidates, 0);
}
