/* A full disk, and kill -9, at each write. program/disk.c strikes them. */
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "faults/helpers.h"
#include "lbm/helpers.h"
#include "store/wisdom_entries.h"

#define run_faulty(...) run_program(build_path("kernwise-faulty"), __VA_ARGS__)

enum { KILLED = 128 + 9 };

/* Strikes each event of `run` in turn. `judge` then looks at what is left, undisturbed. */
static void strike_each(const char *folder, outcome (*run)(void), void (*judge)(outcome struck))
{
    static const char *const cues[] = {"TEST_FULL_AT", "TEST_KILL_AT"};
    for (int kind = 0; kind < 2; kind++)
        for (int event = 0;; event++) {
            setenv(cues[kind], text_of("%d", event), true);
            const outcome result = run();
            unsetenv(cues[kind]);
            if (!strstr(result.errors, "struck")) {
                check(event > 0 && !result.status, "after %d events: %s", event, result.errors);
                break;
            }
            if (kind) {
                check_status(result, KILLED);
            } else {
                check(result.status <= 1, "at event %d: %s", event, result.errors);
                check_contains(result.errors, "No space left");
                check(!count_files(folder, "*.part"), "event %d left a draft", event);
            }
            judge(result);
        }
}

static size_t count_sound_wisdom(void)
{
    json_auto_t *entries = json_array(), *unread = json_object();
    kwi_wisdom_collect("cache/wisdom", entries, unread);
    assert_int_equal(json_object_size(unread), 0);
    return json_array_size(entries);
}

static outcome run_job_afresh(void)
{
    remove_folder("cache");
    remove_folder("out");
    return run_faulty("run", "job.yaml", "--json");
}

static void judge_job(outcome struck)
{
    static const char *const files[] = {"u.npy", "u.vti"};
    /* The rows grow as the run goes, so a run that fails leaves those so far. */
    const char *rows = file_exists("out/results.csv") ? read_file("out/results.csv") : "",
               *all_rows = read_file("whole/results.csv");
    check(struck.status ? kwi_starts_with(all_rows, rows) : strcmp(all_rows, rows) == 0,
          "the rows are %s", rows);
    if (!struck.status)
        check_job_result(struck);
    for (size_t i = 0; i < KWI_COUNT(files); i++) {
        const char *path = text_of("out/%s", files[i]);
        check((struck.status && !file_exists(path)) ||
                  are_same_files(path, text_of("whole/%s", files[i])),
              "%s is not whole", path);
    }
    count_sound_wisdom();
    if (file_exists("cache"))
        check_job_result(run_faulty("run", "job.yaml", "--json", "--set", "tune=off"));
}

TEST(a_first_run_leaves_its_cache_wisdom_and_outputs_whole_or_absent)
{
    skip_if_sanitized();
    write_job();
    use_scratch_folder("scratch");
    check_job_result(run_faulty("run", "job.yaml", "--out", "whole", "--json"));
    strike_each(".", run_job_afresh, judge_job);
}

static outcome run_job_over_another(void)
{
    remove_folder("out");
    check_status(run_program("cp", "-r", "earlier", "out"), 0);
    return run_faulty("run", "job.yaml", "--json");
}

/* A run that was struck before it wrote anything leaves previous/ for the next to complete. */
static void judge_move(outcome struck)
{
    (void)struck;
    static const char *const files[] = {"u.npy", "u.vti", "results.csv"};
    bool has_moved = true;
    for (size_t i = 0; i < KWI_COUNT(files); i++)
        has_moved &=
            file_exists(text_of("out/previous/%s", files[i])) &&
            are_same_files(text_of("out/previous/%s", files[i]), text_of("earlier/%s", files[i]));
    if (!has_moved)
        check_job_result(run_faulty("run", "job.yaml", "--json"));
    for (size_t i = 0; i < KWI_COUNT(files); i++)
        check(are_same_files(text_of("out/previous/%s", files[i]), text_of("earlier/%s", files[i])),
              "%s is lost", files[i]);
}

TEST(the_files_of_the_last_run_survive_a_fault_while_they_move)
{
    skip_if_sanitized();
    write_job();
    check_status(run_faulty("run", "job.yaml", "--out", "earlier", "--steps", "1"), 0);
    check_status(run_faulty("run", "job.yaml", "--out", "earlier", "--steps", "2"), 0);
    strike_each("out", run_job_over_another, judge_move);
}

static outcome tune_again(void)
{
    remove_folder("cache/journals");
    return run_faulty("tune", "job.yaml", "--json");
}

static void judge_tuning(outcome struck)
{
    (void)struck;
    assert_int_equal(count_sound_wisdom(), 1);
    json_t *resumed = check_status(run_faulty("tune", "job.yaml", "--json"), 0).json;
    assert_int_equal(number_at(resumed, "resumed") + number_at(resumed, "evaluated"), 2);
    assert_int_equal(
        number_at(resumed, "failures.compile") + number_at(resumed, "failures.runtime"), 0);
}

TEST(a_search_keeps_the_earlier_wisdom_and_resumes_from_its_journal)
{
    skip_if_sanitized();
    write_job();
    use_scratch_folder("scratch");
    check_status(tune_again(), 0);
    strike_each(".", tune_again, judge_tuning);
}

#define run_flow(steps, folder)                                                                    \
    run_faulty("lbm", "run", "case.yaml", "--steps", steps, "--out", folder, "--checkpoint",       \
               steps, EXACT)

static outcome go_on_from_a_checkpoint(void)
{
    KWI_TEXT(bytes);
    remove_folder("out");
    check_ok(kwi_folder_create("out", false));
    check_ok(kwi_file_read("early/checkpoint", SIZE_MAX, &bytes));
    check_ok(kwi_file_write("out/checkpoint", bytes.data, bytes.size));
    return run_flow("9", "out");
}

static void judge_checkpoint(outcome struck)
{
    const bool is_new = are_same_files("out/checkpoint", "late/checkpoint");
    check(is_new || (struck.status && are_same_files("out/checkpoint", "early/checkpoint")),
          "the checkpoint is lost");
    check(struck.status || are_same_files("out/velocity.npy", "late/velocity.npy"),
          "the output is not whole");
}

TEST(a_checkpoint_is_the_old_one_or_the_new_one)
{
    skip_if_sanitized();
    share_builds_with_commands(NULL);
    set_variable("OMP_NUM_THREADS", "1");
    write_file("case.yaml", odd_cavity);
    check_status(run_flow("4", "early"), 0);
    check_status(run_flow("9", "late"), 0);
    strike_each("out", go_on_from_a_checkpoint, judge_checkpoint);
}

TEST(a_write_that_stops_halfway_leaves_the_old_output)
{
    write_file("k.kw", "KW_CELL void k(kw_cell c, KW_INOUT real *u) { u[c.id] += 1; }\n");
    write_file("job.yaml", "source: k.kw\ngrid: {size: [100000]}\nfields: [u]\nstep: [k]\n"
                           "settings: {memory_limit: 1e6}\n");
    check_status(run_kernwise("run", "job.yaml", "--out", "before"), 0);
    check_status(run_kernwise("run", "job.yaml"), 0);
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){200000, limit.rlim_max});
    const outcome result = run_kernwise("run", "job.yaml", "--steps", "2");
    setrlimit(RLIMIT_FSIZE, &limit);
    check_contains(check_status(result, 1).errors, "out/u.npy", "File too large");
    check(are_same_files("out/previous/u.npy", "before/u.npy") && !file_exists("out/u.npy") &&
              !count_files("out", "*.part"),
          "the output has changed");
}

TEST(what_killed_processes_left_goes_after_a_day)
{
    static const struct {
        const char *path;
        double hours;
        bool stays;
    } files[] = {{"out/u_000100.npy.0123456789abcdef.part", 25},
                 {"cache/binaries/0123.0123456789abcdef.part", 25},
                 {"out/results.csv.0123456789abcdef.part", 23, true},
                 {"out/notes.part", 25, true}};
    write_job();
    use_scratch_folder("scratch");
    check_ok(kwi_folder_create("cache/binaries", true));
    for (size_t i = 0; i < KWI_COUNT(files); i++) {
        write_file(files[i].path, "");
        make_older(files[i].path, files[i].hours);
    }
    const char *ended = "scratch/kernwise-scratch.2147483647.abcdef",
               *running = text_of("scratch/kernwise-scratch.%d.abcdef", getpid());
    for (int i = 0; i < 2; i++) {
        write_file(text_of("%s/kernel.c", i ? ended : running), "");
        make_older(i ? ended : running, 25);
    }
    check_job_result(run_kernwise("run", "job.yaml", "--json", "--set", "tune=off"));
    for (size_t i = 0; i < KWI_COUNT(files); i++)
        check(file_exists(files[i].path) == files[i].stays, "wrong for %s", files[i].path);
    check(!file_exists(ended) && file_exists(running), "the wrong scratch folder went");
}

TEST(an_output_goes_through_a_link_and_into_a_pipe)
{
    struct stat found;
    char bytes[8] = "";
    write_file("real", "old");
    check(!symlink("real", "link") && !mkfifo("pipe", 0600), "cannot make them");
    write_file("link", "new");
    assert_string_equal(read_file("real"), "new");
    KWI_CLOSED FILE *pipe = fopen("pipe", "r+e");
    write_file("pipe", "flows\n");
    check(!lstat("pipe", &found) && S_ISFIFO(found.st_mode), "the pipe was replaced");
    assert_string_equal(fgets(bytes, sizeof bytes, pipe), "flows\n");
}
