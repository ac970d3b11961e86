/* A run owns its files: a folder never mixes two runs, and nothing is lost. */
#include <stdlib.h>
#include <string.h>

#include "faults/helpers.h"
#include "lbm/helpers.h"
#include "support/arrays.h"

#define check_listing(folder, names)                                                               \
    assert_string_equal(run_program("env", "LC_ALL=C", "ls", folder).output, names)

static void write_counter(const char *start, const char *more)
{
    write_file(
        "k.kw",
        "KW_CELL void s(kw_cell c, KW_INOUT real *u, KW_SUM real *t) { u[c.id] += 1; *t += 1; }\n");
    write_file(
        "job.yaml",
        text_of("source: k.kw\ngrid: {size: [4]}\nfields: {u: {%s}}\nstep: [s]\n%s", start, more));
}

static double first_value(const char *path)
{
    return *read_npy(path, "(4,)");
}

TEST(a_new_run_moves_the_files_of_the_last_and_leaves_all_others)
{
    write_counter("", "output: {every: 2}\n");
    write_file("out/notes.txt", "mine");
    write_file("out/u.npy", "mine too");
    check_contains(check_status(run_kernwise("run", "job.yaml", "--steps", "5"), 0).errors,
                   "out/previous/kept/u.npy");
    check_status(run_kernwise("run", "job.yaml", "--steps", "2"), 0);
    check_listing("out", "notes.txt\nprevious\nresults.csv\nu.npy\nu_000002.npy\n");
    check_listing("out/previous", "kept\nresults.csv\nu.npy\nu_000002.npy\nu_000004.npy\n");
    check_near(first_value("out/previous/u.npy"), 5, 0);

    write_file("out/previous/plot.py", "");
    check_status(run_kernwise("run", "job.yaml", "--steps", "1"), 0);
    check_listing("out/previous", "kept\nplot.py\nresults.csv\nu.npy\nu_000002.npy\n");
    check_near(first_value("out/previous/u.npy"), 2, 0);
    assert_string_equal(read_file("out/previous/kept/u.npy"), "mine too");

    /* One that is refused moves nothing. */
    write_file("k.kw", "KW_CELL void s(kw_cell c, KW_INOUT real *u) { u[c.id] = unknown(); }\n");
    check_status(run_kernwise("run", "job.yaml"), 2);
    check_near(first_value("out/u.npy"), 1, 0);
}

TEST(no_output_replaces_an_input)
{
    write_counter("", "output: {every: 1}\n");
    for (int run = 0; run < 2; run++)
        check_status(run_kernwise("run", "job.yaml"), 0);
    check_status(run_program("ln", "-s", "out/u.npy", "link.npy"), 0);
    static const char *const inputs[] = {"out/u.npy", "link.npy", "out/previous/u.npy"};
    for (size_t i = 0; i < KWI_COUNT(inputs); i++) {
        write_counter(text_of("from: %s", inputs[i]), "");
        check_contains(check_status(run_kernwise("run", "job.yaml"), 2).errors, "u.npy", "--out");
        check_near(first_value(inputs[i]), 1, 0);
    }
    write_counter("from: out/u_000001.npy", "");
    for (int run = 0; run < 2; run++)
        check_status(run_kernwise("run", "job.yaml"), 0);
    check_near(first_value("out/u.npy"), 2, 0);
    check_contains(
        check_status(run_kernwise("run", "job.yaml", "--set", "trace_file=k.kw"), 2).errors,
        "trace_file");

    const char *matrix = "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 2\n";
    write_file("a.mtx", matrix);
    check_contains(check_status(run_kernwise("solve", "a.mtx", "--solution", "./a.mtx"), 2).errors,
                   "--solution would replace a.mtx");
    check_status(run_kernwise("solve", "link.npy", "--rhs", "a.mtx", "--history", "a.mtx"), 2);
    check_contains(check_status(run_kernwise("tune", "job.yaml", "--t4", "job.yaml"), 2).errors,
                   "would replace");
    assert_string_equal(read_file("a.mtx"), matrix);
}

/* `timeout` sends its signal twice: to the process, and to its group. */
TEST(a_signal_ends_a_run_with_its_step_named_and_its_rows_kept)
{
    static const char script[] =
        "timeout -s $1 300 \"$0\" run job.yaml --steps 2000000000 --out $1 &\n"
        "until [ -s $1/results.csv ] || ! kill -0 $!; do sleep 0.02; done\n"
        "sleep 0.1; kill -ALRM $!; wait $!";
    write_counter("", "");
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "INT" : "TERM";
        const outcome result = run_program("sh", "-c", script, command_path(), name);
        check_contains(result.errors, "stopped at step ");
        const long steps = strtol(strstr(result.errors, "at step ") + strlen("at step "), NULL, 10);
        const char *rows = read_file(text_of("%s/results.csv", name));
        check(kwi_ends_with(rows, steps ? text_of("\n%ld,4\n", steps - 1) : "step,t\n"),
              "rows are missing");
    }
}

TEST(a_signal_to_one_rank_stops_them_all_at_one_step)
{
    static const char script[] =
        "\"$0\" run job.yaml --steps 2000000000 & run=$!\n"
        "if [ \"${OMPI_COMM_WORLD_RANK:-$PMI_RANK}\" = 1 ]; then\n"
        "    until [ -s out/results.csv ] || ! kill -0 $run; do sleep 0.02; done; kill $run\n"
        "fi; wait $run";
    write_counter("", "");
    const outcome result = run_on_ranks(2, "sh", "-c", script, command_path());
    check_contains(result.errors, "stopped at step ");
    const long steps = strtol(strstr(result.errors, "at step ") + strlen("at step "), NULL, 10);
    check(kwi_ends_with(read_file("out/results.csv"),
                        steps ? text_of("\n%ld,4\n", steps - 1) : "step,t\n"),
          "rows are missing");
}

TEST(a_run_never_measures_the_copy_rate_but_uses_one_that_was_measured)
{
    set_variable("KERNWISE_CACHE_DIR", "cache");
    write_counter("", "");
    const outcome first =
        check_status(run_kernwise("run", "job.yaml", "--json", "--set", "profile=yes"), 0);
    assert_true(json_is_null(json_at(first.json, "kernels.0.fraction_of_copy")));
    check(strstr(first.errors, "GB/s") && !strstr(first.errors, "of copy"), "%s", first.errors);

    double rate = 0;
    kw_context *small = open_context("cache_dir=cache memory_limit=1e6"),
               *measuring = open_context("cache_dir=cache");
    check_ok(kw_context_measure_copy(small, &rate));
    check_near(kw_context_copy_rate(measuring), 0, 0);
    check_ok(kw_context_measure_copy(measuring, &rate));
    json_t *second = check_status(run_kernwise("run", "job.yaml", "--json"), 0).json;
    check_near(number_at(second, "copy_bytes_per_second"), rate, 0);
    check_near(number_at(second, "kernels.0.fraction_of_copy"),
               number_at(second, "kernels.0.bytes_per_second") / rate, 1e-15);
}

#define CHANNEL                                                                                    \
    "lattice: D2Q9\nsize: [12, 10]\nviscosity: 0.1\nfaces: {y-: wall, y+: {wall: [0.1, 0]}}\n"

static outcome run_case(const char *more)
{
    share_builds_with_commands(NULL);
    write_file("case.yaml", text_of(CHANNEL "%s", more));
    return check_status(run_kernwise("lbm", "run", "case.yaml"), 0);
}

TEST(two_cases_in_one_folder_do_not_mix)
{
    run_case("steps: 6\nprobes: [[3, 3]]\noutput: {every: 2, formats: [vti]}\n");
    run_case("steps: 4\noutput: {every: 4, formats: [vti]}\n");
    check_listing("out", "density.npy\nflow.pvd\nflow.vti\nflow_000000.vti\nflow_000004."
                         "vti\nprevious\ntotals.csv\nvelocity.npy\n");
    check(!strstr(read_file("out/flow.pvd"), "000002") && file_exists("out/previous/probes.csv") &&
              file_exists("out/previous/flow_000006.vti"),
          "the runs are mixed");
}

TEST(a_job_runs_in_the_folder_of_a_case_that_has_left_a_checkpoint)
{
    run_case("steps: 2\ncheckpoint: {every: 2}\n");
    write_counter("value: 1", "steps: 2\n");
    check_status(run_kernwise("run", "job.yaml"), 0);
    check_near(first_value("out/u.npy"), 3, 0);
    assert_true(file_exists("out/previous/checkpoint"));
}

TEST(a_probe_that_has_moved_does_not_go_on_in_the_old_table)
{
    const char *rest = "log: {every: 2}\ncheckpoint: {every: 2}\n";
    run_case(text_of("%ssteps: 2\nprobes: [[3, 3]]\n", rest));
    run_case(text_of("%ssteps: 4\nprobes: [[3, 3]]\n", rest));
    const char *before = read_file("out/probes.csv");
    check_contains(before, "\n0,1,", "\n4,1,");
    check_contains(run_case(text_of("%ssteps: 6\nprobes: [[3, 8]]\n", rest)).errors, "resuming",
                   "probes.csv");
    assert_string_equal(read_file("out/previous/kept/probes.csv"), before);
    check_contains(read_file("out/probes.csv"), "u_y\n6,1,");
    check_contains(read_file("out/totals.csv"), "\n0,", "\n6,");
}

TEST(ranks_tune_a_job_together_and_a_run_on_as_many_finds_the_wisdom)
{
    write_job();
    check_status(run_on_ranks(2, command_path(), "tune", "job.yaml"), 0);
    const outcome run = run_on_ranks(2, command_path(), "run", "job.yaml", "--json");
    check_job_result(run);
    assert_string_equal(json_string_value(json_at(run.json, "kernels.0.chosen_by")), "wisdom");
    check_near(number_at(run.json, "cells_per_second") * number_at(run.json, "seconds"), 3 * 8,
               1e-9);
}
