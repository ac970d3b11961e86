/* No candidate brings `kernwise tune` down, and no end of it loses work or leaves a worker. */
#include <dirent.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "tune/problems.h"

static const char misdeeds[] =
    "#if KIND == 1\n"
    "#error <script>alert(1)</script>\n"
    "#endif\n"
    "if (KIND == 2) *(GLOBAL volatile float *)(unsigned long)(8 * x[0]) = 1;\n"
    "while (KIND == 3 && *(GLOBAL volatile const float *)x > 0) y[i] = 0;\n"
    "if (KIND != 5) y[i] = 2 * x[i] + (KIND == 4 && i == 200);\n"
    "if (KIND == 6 && i == 255) ((GLOBAL float *)x)[255] = 0;\n";

/* The sanitizer catches the signal, and exits. */
#ifdef __SANITIZE_ADDRESS__
#define CRASH "ended its process"
#else
#define CRASH "Segmentation"
#endif

#define TUNE                                                                                       \
    "tune", "problem.json", "--set", "cache_dir=cache", "--strategy", "exhaustive", "--json"

static void check_result(json_t *t4, int kind, const char *cause, const char *message)
{
    json_t *result = result_of_kind(t4, kind);
    assert_string_equal(json_string_value(json_at(result, "invalidity")), cause);
    if (message)
        check_contains(json_string_value(json_at(result, "kernwise.message")), message);
}

HARDWARE_TEST(each_bad_candidate_is_recorded_with_its_cause)
{
    write_problem(context, "list(range(8)) + [99]", misdeeds, "");
    const outcome tuned = check_status(
        run_kernwise(TUNE, "--timeout", "1.5", "--t4", "t4.json", "--report", "page.html"), 0);
    check_contains(tuned.errors, "compared with the default configuration");
    assert_int_equal(number_at(tuned.json, "evaluated"), 9);
    assert_int_equal(number_at(tuned.json, "failures.correctness"), 3);
    assert_int_equal((int)number_at(tuned.json, "best.KIND") % 7, 0);
    json_auto_t *t4 = json_load_file("t4.json", 0, NULL);
    check_result(t4, 0, "correct", NULL);
    check_result(t4, 1, "compile", "<script>");
    check_result(t4, 2, "runtime",
                 is_on(context, "cuda") ? "illegal"
                 : is_on_gpu(context)   ? NULL
                                        : CRASH);
    check_result(t4, 3, "timeout", "stopped after");
    check_result(t4, 4, "correctness", "'y' differs");
    check_result(t4, 5, "correctness", "'y' differs");
    check_result(t4, 6, "correctness", "changes the input 'x'");
    check_result(t4, 7, "correct", NULL);
    check_result(t4, 99, "constraints", "groups of 0");

    const char *page = read_file("page.html");
    check_contains(page, "Best configuration", "gain over the default", "Progress over time",
                   "Spread of times", "<b>KIND</b>", "<b>timeout</b>: 1", "&#60;script&#62;alert");
    check(!strstr(page, "<script") && !strstr(page, "http"), "the page runs or fetches something");
    assert_int_equal(
        number_at(check_status(run_kernwise("replay", "t4.json", "--json"), 0).json, "rows"), 9);
}

/* Those that run in this test's folder, besides the test. */
static int count_processes(void)
{
    char here[4096], there[4096];
    DIR *all = opendir("/proc");
    int count = 0;
    check(all && getcwd(here, sizeof here), "cannot list the processes");
    for (const struct dirent *entry; (entry = readdir(all));) {
        const long process = strtol(entry->d_name, NULL, 10);
        char link[64];
        kwi_format(link, sizeof link, "/proc/%ld/cwd", process);
        const ssize_t length =
            process && process != getpid() ? readlink(link, there, sizeof there) : -1;
        count += length == (ssize_t)strlen(here) && memcmp(here, there, strlen(here)) == 0;
    }
    closedir(all);
    return count;
}

static void wait_until_logged(const char *words)
{
    for (int turn = 0; turn < 6000; turn++, usleep(20000))
        if (file_exists("log") && strstr(read_file("log"), words))
            return;
    check(false, "the log never said '%s': %s", words, read_file("log"));
}

/* KIND=3 hangs, so the signal comes while a worker is stuck. */
static void interrupt_after(const char *words, int signal)
{
    pid_t tuner = 0;
    const char *const command[] = {"/bin/sh",
                                   "-c",
                                   "exec \"$0\" \"$@\" >/dev/null 2>log",
                                   command_path(),
                                   TUNE,
                                   "--timeout",
                                   "100",
                                   "--set",
                                   "veryverbose=yes",
                                   "--set",
                                   "tune_builders=1",
                                   NULL};
    posix_spawnattr_t attributes;
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    remove("log");
    assert_int_equal(
        posix_spawn(&tuner, command[0], NULL, &attributes, (char *const *)command, environ), 0);
    posix_spawnattr_destroy(&attributes);
    wait_until_logged(words);
    usleep(700000);
    check(count_processes() >= 3, "the tuner has no workers");
    kill(tuner, signal);
    waitpid(tuner, NULL, 0);
    for (int turn = 0; count_processes(); turn++, usleep(20000))
        check(turn < 1000, "a worker was left behind");
}

HARDWARE_TEST(a_search_resumes_after_a_signal_and_starts_anew_after_an_edit)
{
    write_problem(context, "[0, 4, 3, 7]", misdeeds, "");
    interrupt_after("rejected KIND=4", is_on(context, "host") ? SIGINT : SIGKILL);
    outcome tuned = check_status(run_kernwise(TUNE, "--timeout", "0.5", "--t4", "t4.json"), 0);
    assert_int_equal(number_at(tuned.json, "resumed"), 2);
    assert_int_equal(number_at(tuned.json, "evaluated"), 2);
    json_auto_t *t4 = json_load_file("t4.json", 0, NULL);
    check_result(t4, 4, "correctness", "'y' differs");
    check_result(t4, 7, "correct", NULL);

    const double best = number_at(tuned.json, "best.KIND");
    tuned = check_status(run_kernwise(TUNE), 0);
    assert_int_equal(number_at(tuned.json, "evaluated"), 0);
    assert_int_equal(number_at(tuned.json, "best.KIND"), best);
    assert_int_equal(count_processes(), 0);

    write_problem(context, "[0, 4, 3, 7]", "y[i] = 3 * x[i];", "");
    tuned = check_status(run_kernwise(TUNE, "--evaluations", "1"), 0);
    assert_int_equal(number_at(tuned.json, "resumed"), 0);
}

HARDWARE_TEST(the_problems_reference_can_overrule_the_default)
{
    write_problem(context, "[4, 0]", misdeeds,
                  "\"ReferenceArguments\": [{\"Name\": \"twice\", \"TargetName\": \"y\", "
                  "\"FillType\": \"Generator\", \"DataSource\": \"2 * i + 2\"}],");
    const outcome tuned = check_status(run_kernwise(TUNE, "--t4", "t4.json"), 0);
    assert_int_equal(number_at(tuned.json, "best.KIND"), 0);
    json_auto_t *t4 = json_load_file("t4.json", 0, NULL);
    check_result(t4, 4, "correctness", "element 200 is 403, not 402");
}

/* KIND=1 gives the right answer, and leaves the worker to crash at the next launch of KIND=2. */
HARDWARE_TEST(a_crash_is_not_blamed_on_the_candidate_after_the_culprit)
{
    if (!is_on(context, "host"))
        skip();
    write_problem(
        context, "[1, 2]",
        "extern char *getenv(const char *); extern int putenv(char *); extern void abort(void);\n"
        "static int runs; if (KIND == 1 && ++runs > 256) putenv(\"SPOILT=1\");\n"
        "if (KIND == 2 && !runs++ && getenv(\"SPOILT\")) abort();\n"
        "y[i] = x[i];",
        "");
    const outcome tuned = check_status(run_kernwise(TUNE), 0);
    assert_int_equal(number_at(tuned.json, "evaluated"), 2);
    assert_int_equal(number_at(tuned.json, "failures.runtime"), 0);
}
