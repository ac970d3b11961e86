/* Jobs and cases at the command line. The library runs them; this shows them and hears signals. */
#include "jobs.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/list.h"
#include "console.h"

/* The command runs one job at a time, and a signal handler can reach it only through a global. */
static kw_job *volatile running;
static double shown_seconds;

/* A later signal ends the process at once. One that comes within a second does not, since `timeout`
 * and batch systems send theirs twice. */
static void stop_running(int number)
{
    static time_t first;
    const time_t now = time(NULL);
    if (cli_stop_signal && now > first + 1) {
        signal(number, SIG_DFL);
        raise(number);
    }
    first = cli_stop_signal ? first : now;
    cli_stop_signal = number;
    kw_job_stop(running);
}

/* Until the steps begin there is nothing to keep, so a signal ends the process at once. */
static void catch_signals(void)
{
    const struct sigaction action = {.sa_handler = stop_running, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

/* In a log file, such as a batch job's, a line a minute stands for the bar. */
static void show_progress(void *user, const kw_job_progress *progress)
{
    (void)user;
    const double done = (double)(progress->step - progress->first_step);
    if (done == 0) {
        catch_signals();
        if (progress->first_step)
            cli_tell("resuming from the checkpoint at step %" PRId64, progress->first_step);
        return;
    }
    const double left = progress->is_done ? 0 : (double)(progress->last_step - progress->step);
    char detail[120];
    kwi_format(detail, sizeof detail, "step %" PRId64 ", %.0f million cells/s, %.0f s left",
               progress->step, 1e-6 * progress->cells_per_second, progress->seconds / done * left);
    if (progress->seconds < 0.5)
        return;
    if (progress->is_done || isatty(STDERR_FILENO))
        cli_progress("running",
                     progress->is_done ? 1 : (double)progress->step / (double)progress->last_step,
                     detail);
    else if (progress->seconds > shown_seconds + 60) {
        cli_tell("%s", detail);
        shown_seconds = progress->seconds;
    }
}

kw_status cli_job_read(const cli_call *call, kw_job_params params, kw_job **job)
{
    KWI_FREED const char **constants = calloc(call->given_count + 1, sizeof *constants);
    if (!(params.constants = constants))
        return kwi_out_of_memory();
    for (size_t i = 0, count = 0; i < call->given_count; i++)
        if (strcmp(call->given[i].name, "const") == 0)
            constants[count++] = call->given[i].value;
    params.context = cli_context_params();
    params.progress = show_progress;
    KWI_TRY(kw_job_create(job, &params));
    return cli_apply_flags(call, kw_job_settings(*job));
}

void cli_job_close(kw_job **job)
{
    kw_job_destroy(*job);
    *job = NULL;
}

kw_status cli_job_read_to_run(const cli_call *call, kw_job_params params, kw_job **job)
{
    const bool is_fresh = cli_flag_value(call, "fresh"), resumes = cli_flag_value(call, "resume");
    if (is_fresh && resumes)
        return kwi_fail(KW_ERROR_INPUT, "--fresh and --resume contradict each other: give one");
    params.start = is_fresh ? KW_JOB_FRESH : resumes ? KW_JOB_RESUME : KW_JOB_USUAL;
    KWI_TRY(cli_flag_integer(call, "checkpoint", 1, INT64_MAX / 2, &params.checkpoint_every));
    params.folder = cli_flag_value(call, "out");
    params.has_steps = cli_flag_value(call, "steps");
    KWI_TRY(cli_flag_integer(
        call, "steps", 0, params.kind == KW_JOB_CASE ? INT64_MAX / 2 : INT32_MAX, &params.steps));
    return cli_job_read(call, params, job);
}

kw_status cli_job_run(kw_job *job)
{
    KWI_TRY(kw_job_open(job));
    running = job;
    /* Only the first rank hears when the steps begin. If it ends before, the launcher ends all. */
    if (kw_context_rank(kw_job_context(job)) > 0)
        catch_signals();
    const kw_status status = kw_job_run(job);
    running = NULL;
    return status;
}

kw_status cli_job_report(kw_job *job, json_t **report)
{
    const char *text = NULL;
    KWI_TRY(kw_job_report(job, &text));
    return kwi_json_parse(text, strlen(text), "the report", report);
}

void cli_job_conclude(const cli_call *call, json_t *report)
{
    const json_t *files = json_object_get(report, "files");
    for (size_t i = 0; !call->json && i < json_array_size(files); i++)
        printf("wrote %s\n", json_string_value(json_array_get(files, i)));
    json_object_update(call->json, report);
}

kw_status cli_job_print_profile(const cli_call *call, kw_job *job)
{
    const char *profile = "", *table = NULL;
    KWI_TRY(kw_settings_get(kw_job_settings(job), "profile", &profile));
    if (kwi_same_word(profile, "yes") && !kw_context_report(kw_job_context(job), &table))
        fprintf(call->json ? stderr : stdout, "%s\n", table);
    return KW_OK;
}
