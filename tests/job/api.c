/* Jobs and cases through kernwise/job.h, as a binding calls them. */
#include <string.h>

#include "base/file.h"
#include "lbm/helpers.h"
#include "support/runner.h"

static const char kernels[] =
    "KW_CELL void add(kw_cell c, KW_INOUT real *u, real when, KW_SUM real *total)\n"
    "{ u[c.id] += when; *total += u[c.id]; }\n"
    "KW_CELL void count(kw_cell c, KW_IN real *u, int step, KW_MAX int *seen) { *seen = step; }\n";

static const char counting[] =
    "source: k.kw\ngrid: {size: [3]}\nfields: [u]\nsteps: 5\n"
    "step: [{kernel: add, with: {when: step}}, {kernel: count, every: 7}]\n";

static void destroy_job(void *job)
{
    kw_job_destroy(job);
}

static kw_job *make_job(const kw_context *like, kw_job_params params)
{
    kw_job *job = NULL;
    params.context.settings = kw_context_settings(like);
    check_ok(kw_job_create(&job, &params));
    release_later(job, destroy_job);
    return job;
}

HARDWARE_TEST(a_job_from_text_gives_its_field_its_results_and_each_row)
{
    enum { STEPS = 300 };
    write_file("k.kw", kernels);
    kw_job *job = make_job(
        context,
        (kw_job_params){.text = counting, .folder = "there", .has_steps = true, .steps = STEPS});
    check_ok(kw_job_run(job));
    kw_field *u = NULL;
    double seen = 0;
    check_ok(kw_job_field(job, "u", &u));
    check_near(read_values(u)[2], STEPS * (STEPS - 1) / 2.0, 0);
    check_ok(kw_job_result(job, "seen", &seen));
    check_near(seen, 294, 0);

    KWI_TEXT(rows);
    kwi_text_add(&rows, "step,total,seen\n");
    for (int step = 0; step < STEPS; step++)
        kwi_text_printf(&rows, "%d,%d,%s\n", step, 3 * step * (step + 1) / 2,
                        step % 7 ? "" : text_of("%d", step));
    assert_string_equal(read_file("there/results.csv"), rows.data);

    const char *text = NULL;
    check_ok(kw_job_report(job, &text));
    json_auto_t *report = json_loads(text, 0, NULL);
    assert_int_equal(json_array_size(json_at(report, "kernels")), 2);
    assert_true(number_at(report, "kernels.1.cells_per_second") > 0);
    check_fails(kw_job_field(job, "totl", &u), KW_ERROR_INPUT, "did you mean 'total'");
    check_fails(kw_job_result(job, "u", &seen), KW_ERROR_INPUT, "kw_job_field");
    check_fails(kw_job_run(job), KW_ERROR_INPUT, "runs once");
}

TEST(rows_are_right_past_the_length_of_the_ring)
{
    write_file("k.kw", kernels);
    check_ok(kw_job_run(make_job(
        open_context(""),
        (kw_job_params){.text = "source: k.kw\ngrid: {size: [1]}\nfields: [u]\nsteps: 80000\n"
                                "step: [{kernel: count, every: 2}]\n"})));
    KWI_TEXT(rows);
    kwi_text_add(&rows, "step,seen\n");
    for (int step = 0; step < 80000; step += 2)
        kwi_text_printf(&rows, "%d,%d\n", step, step);
    check(strcmp(read_file("out/results.csv"), rows.data) == 0, "the rows differ");
}

/* The first call comes before any step, so a second run meets a folder that is in use. */
static void run_another(void *user, const kw_job_progress *progress)
{
    if (progress->step == 0)
        check_fails(kw_job_run(user), KW_ERROR_INPUT, "another run is writing to out");
}

TEST(a_second_run_in_a_folder_that_is_in_use_is_refused)
{
    write_file("k.kw", kernels);
    const kw_context *like = open_context("");
    kw_job *second = make_job(like, (kw_job_params){.text = counting});
    check_ok(kw_job_run(make_job(
        like, (kw_job_params){.text = counting, .context.user = second, .progress = run_another})));
    check_fails(kw_job_run(second), KW_ERROR_INPUT, "failed before");
    check_contains(read_file("out/results.csv"), "\n4,30,\n");
    check(!file_exists("out/previous"), "the refused run moved files");
}

/* The progress callback comes by the clock, but this warning comes at step 10. */
static void stop_at_warning(void *user, kw_log_level level, const char *message)
{
    if (level == KW_LOG_WARNING && strstr(message, "the speed has reached"))
        kw_job_stop(*(kw_job **)user);
}

TEST(a_case_that_is_stopped_goes_on_to_the_same_bits)
{
    const char *text = "lattice: D2Q9\nsize: [12, 10]\nviscosity: 0.3\nsteps: 45\nlog: {every: 3}\n"
                       "faces: {y-: wall, y+: {wall: [0.4, 0]}}\ncheckpoint: {every: 1000}\n";
    const kw_context *like = open_context("deterministic=yes vector_size_x=1");
    kw_job *whole = make_job(like, (kw_job_params){.text = text, .folder = "whole"}),
           *stopped = NULL;
    check_ok(kw_job_run(whole));
    stopped = make_job(
        like, (kw_job_params){.text = text, .context = {.log = stop_at_warning, .user = &stopped}});
    check_fails(kw_job_run(stopped), KW_ERROR_STOPPED, "stopped at step", "checkpoint");

    kw_job *resumed = make_job(like, (kw_job_params){.text = text});
    check_ok(kw_job_run(resumed));
    const char *report = NULL;
    check_ok(kw_job_report(resumed, &report));
    check(!strstr(report, "\"first_step\": 0"), "it started over");
    kw_field *found = NULL, *expected = NULL;
    check_ok(kw_job_field(resumed, "velocity", &found));
    check_ok(kw_job_field(whole, "velocity", &expected));
    assert_memory_equal(read_values(found), read_values(expected), sizeof(double) * 2 * 12 * 10);
    check(are_same_files("out/totals.csv", "whole/totals.csv"), "the rows differ");
}

TEST(parameters_that_make_no_job_are_refused)
{
    kw_job *job = NULL;
    check_fails(kw_job_create(&job, &(kw_job_params){0}), KW_ERROR_INPUT, "neither a path");
    check_fails(kw_job_create(&job, &(kw_job_params){.text = counting, .steps = 2}), KW_ERROR_INPUT,
                "has_steps");
    check_fails(kw_job_create(&job, &(kw_job_params){.text = counting, .kind = KW_JOB_CASE}),
                KW_ERROR_INPUT, "kernwise run");
    check_fails(kw_job_create(&job, &(kw_job_params){.text = counting, .checkpoint_every = -2}),
                KW_ERROR_INPUT, "checkpoint_every");
    check_fails(kw_job_create(&job, &(kw_job_params){"mine.yaml", "source: k.kw\nstpes: 1\n"}),
                KW_ERROR_INPUT, "mine.yaml:2");
    assert_null(job);
}
