/* Checkpoints, and that every way of running a case gives the same bits. */
#include <glob.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/system.h"
#include "faults/helpers.h"
#include "lbm/helpers.h"

static const char exact[] = "deterministic=yes vector_size_x=1";

static const kw_lbm_obstacle disc = {KW_LBM_SPHERE, .centre = {1, 6}, .radius = 3};
static const kw_lbm_params couette = {
    "D2Q9",
    {19, 13},
    0.02,
    .faces = {[KW_Y_LOW] = {KW_LBM_WALL}, [KW_Y_HIGH] = {KW_LBM_WALL, {0.1}}},
    .ramp = 30,
    .obstacles = &disc,
    .obstacle_count = 1};

TEST(a_checkpoint_goes_on_to_the_same_bits_under_any_streaming_layout_and_dispatch)
{
    kw_context *device = open_context(exact);
    kw_lbm_params other = couette;
    other.streaming = KW_LBM_AB;
    other.order = KW_AOS;
    other.uses_list = true;
    const flow expected = solve(device, &couette, 60);
    kw_lbm *solvers[] = {make_solver(device, &couette), make_solver(device, &other)};
    /* They hand over after odd and even numbers of steps. */
    for (int turn = 0; turn < 5; turn++) {
        check_ok(kw_lbm_step(solvers[turn % 2], 7 + turn / 2));
        check_ok(kw_lbm_save(solvers[turn % 2], "saved"));
        check_ok(kw_lbm_load(solvers[!(turn % 2)], "saved", false));
    }
    for (int i = 0; i < 2; i++) {
        check_ok(kw_lbm_step(solvers[i], 60 - kw_lbm_describe(solvers[i])->step));
        check_near(largest_difference(read_flow(solvers[i]), expected), 0, 0);
    }
    check(!count_files(".", "*.part"), "the draft was left");
}

static void check_refused(kw_lbm *solver, const kwi_text *bytes, size_t size, const char *cause)
{
    check_ok(kwi_file_write("bad", bytes->data, size));
    check_fails(kw_lbm_load(solver, "bad", true), KW_ERROR_INPUT, "bad", cause);
}

TEST(a_checkpoint_that_is_damaged_newer_or_of_another_case_changes_nothing)
{
    kw_context *device = open_context(exact);
    kw_lbm *solver = make_solver(device, &couette);
    KWI_TEXT(bytes);
    check_ok(kw_lbm_step(solver, 10));
    check_ok(kw_lbm_save(solver, "saved"));
    check_fails(kw_lbm_save(solver, "nowhere/saved"), KW_ERROR_FILE, "nowhere/saved");
    check_ok(kw_lbm_step(solver, 5));
    const flow before = read_flow(solver);
    check_ok(kwi_file_read("saved", 1 << 20, &bytes));
    check_refused(solver, &bytes, bytes.size - 1, "cut short");
    check_refused(solver, &bytes, 20, "cut short");
    bytes.data[bytes.size / 2] ^= 1;
    check_refused(solver, &bytes, bytes.size, "damaged");
    bytes.data[16] = 3;
    check_refused(solver, &bytes, bytes.size, "version 3");
    bytes.data[0] = 'x';
    check_refused(solver, &bytes, bytes.size, "no lattice Boltzmann checkpoint");
    check_near(largest_difference(read_flow(solver), before), 0, 0);
    check(kw_lbm_describe(solver)->step == 15, "the step has changed");

    kw_lbm_params other = couette;
    other.viscosity *= 2;
    kw_lbm *thicker = make_solver(device, &other);
    check_fails(kw_lbm_load(thicker, "saved", false), KW_ERROR_INPUT, "another fluid");
    check_ok(kw_lbm_load(thicker, "saved", true));
    other.size[0]++;
    check_fails(kw_lbm_load(make_solver(device, &other), "saved", true), KW_ERROR_INPUT, "19 x 13");
}

static bool is_saving(void)
{
    glob_t drafts = {0};
    const bool is_found = glob("killed/checkpoint.*.part", 0, NULL, &drafts) == 0;
    globfree(&drafts);
    return is_found;
}

/* Kills the run a moment after it has first changed the checkpoint, unless it ends before. */
static bool run_and_kill(useconds_t moment)
{
    const char *words[] = {"sh",
                           "-c",
                           "exec \"$@\" >log 2>&1",
                           "sh",
                           command_path(),
                           "lbm",
                           "run",
                           "case.yaml",
                           "--out",
                           "killed",
                           "--steps",
                           "3000",
                           "--checkpoint",
                           "13",
                           EXACT,
                           NULL};
    pid_t child = 0;
    int status = 0;
    check_status(run_program("sh", "-c", "rm -f killed/checkpoint.*.part"), 0);
    check(!posix_spawnp(&child, *words, NULL, NULL, (char *const *)words, environ), "no child");
    for (const double start = kwi_now(); !is_saving(); usleep(50))
        if (waitpid(child, &status, WNOHANG) || kwi_now() > start + 300)
            return false;
    usleep(moment);
    kill(child, SIGKILL);
    return waitpid(child, &status, 0) == child && WIFSIGNALED(status);
}

TEST(a_run_that_is_killed_again_and_again_ends_with_the_same_files)
{
    share_builds_with_commands(NULL);
    write_file("case.yaml", odd_cavity);
    check_status(
        run_kernwise("lbm", "run", "case.yaml", "--out", "whole", "--steps", "3000", EXACT), 0);
    int kills = 0;
    for (useconds_t moment = 0; moment < 8000; moment += 700)
        kills += run_and_kill(moment);
    const outcome last = check_status(run_kernwise("lbm", "run", "case.yaml", "--out", "killed",
                                                   "--steps", "3000", "--json", EXACT),
                                      0);
    check(kills > 0 && number_at(last.json, "first_step") > 0, "nothing was resumed");
    static const char *const files[] = {"velocity.npy", "density.npy", "forces.csv", "totals.csv"};
    for (size_t i = 0; i < KWI_COUNT(files); i++)
        check(are_same_files(text_of("whole/%s", files[i]), text_of("killed/%s", files[i])),
              "%s differs", files[i]);
}
