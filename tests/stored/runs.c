/* A job and a case that version 0.2.0 left unfinished. Their files must never be changed to make
 * these tests pass. */
#include "support/arrays.h"

static char *stored(const char *name)
{
    return source_path(text_of("tests/stored/0.2.0/%s", name));
}

TEST(a_job_of_the_second_release_goes_on_to_the_answer_of_a_plain_loop)
{
    enum { CELLS = 6, STEPS = 8 };
    check_status(run_program("cp", "-r", stored("job-run"), "out"), 0);
    const outcome run = check_status(run_kernwise("run", stored("job.yaml"), "--json"), 0);
    assert_int_equal(number_at(run.json, "first_step"), 3);
    check_contains(read_file("out/results.csv"), "step,t\n0,0.25\n", "2,0.75\n3,1\n", "7,2\n");

    double u[STEPS + 1][CELLS + 2] = {{0}};
    const double *trace = read_npy("out/trace.npy", "(8, 1)");
    for (int step = 0; step < STEPS; step++) {
        double *old = u[step], *next = u[step + 1];
        old[0] = 2 - old[1];
        old[CELLS + 1] = old[CELLS] + 1;
        for (int i = 1; i <= CELLS; i++)
            next[i] =
                (old[i - 1] + 2 * old[i] + old[i + 1]) / 4 + (i == 2 || i == 3) * (step + 1) / 2.0;
        check_near(trace[step], next[3] / 4 + 3 * next[4] / 4, 1e-12);
    }
    const double *found = read_npy("out/u.npy", "(6,)"), *p = read_npy("out/p.npy", "(6,)");
    for (int i = 0; i < CELLS; i++) {
        check_near(found[i], u[STEPS][i + 1], 1e-12);
        check_near((i ? p[i - 1] : 0) - 2 * p[i] + (i + 1 < CELLS ? p[i + 1] : 0), found[i], 1e-9);
    }
}

TEST(a_case_of_the_second_release_goes_on_as_an_unbroken_run_does)
{
    static const char *const files[][2] = {{"velocity", "(8, 12, 2)"},
                                           {"mean_velocity", "(8, 12, 2)"},
                                           {"pressure", "(8, 12)"},
                                           {"temperature", "(8, 12)"}};
    check_status(run_program("cp", "-r", stored("case-run"), "out"), 0);
    const outcome run = check_status(run_kernwise("lbm", "run", stored("case.yaml"), "--json"), 0);
    assert_int_equal(number_at(run.json, "first_step"), 20);
    check_contains(read_file("out/forces.csv"), read_file(stored("case-run/forces.csv")));
    check_status(run_kernwise("lbm", "run", stored("case.yaml"), "--out", "whole"), 0);
    for (size_t i = 0; i < KWI_COUNT(files); i++) {
        const double *found = read_npy(text_of("out/%s.npy", files[i][0]), files[i][1]),
                     *expected = read_npy(text_of("whole/%s.npy", files[i][0]), files[i][1]);
        for (int n = 0; n < (i < 2 ? 2 : 1) * 8 * 12; n++)
            check_near(found[n], expected[n], 1e-5 * (i < 2 ? 0.03 : 20));
    }
}
