/* A run that is broken off goes on to the same bits, and a checkpoint that cannot serve is refused.
 */
#include <string.h>

#include "base/file.h"
#include "faults/helpers.h"
#include "support/arrays.h"

/* It has three levels, components, kept ghosts that change, an array, a result and a scalar. */
static const char kernels[] =
    "#include \"rate.h\"\n"
    "KW_CELL void fill(kw_cell c, KW_OUT real *k) { k(0, 0) = RATE + 0.001 * c.i; }\n"
    "KW_CELL void wall(kw_cell c, KW_INOUT KW_OWN real *w, real t) { w(0, 0, 0, 1) += sin(t + "
    "c.i); }\n"
    "KW_CELL void wave(kw_cell c, KW_OUT real *u, KW_IN real *u_p, KW_IN real *u_p_p, KW_IN real "
    "*k,\n"
    "                  KW_IN real *w, KW_SUM real *all)\n"
    "{ u(0, 0) = 1.9 * u_p(0, 0) - 0.95 * u_p_p(0, 0) + w(0, -1, 0, 1) + k(0, 0) * (u_p(-1, 0) +\n"
    "      u_p(1, 0) + u_p(0, -1) + u_p(0, 1) - 4 * u_p(0, 0)); *all += u(0, 0); }\n"
    "KW_CELL void hear(kw_cell c, KW_IN KW_OWN real *u, KW_OUT real *trace, int step)\n"
    "{ trace[step / 10 * 2 + c.n] = u(0, 0); }\n";

static void write_wave(int steps, int width)
{
    write_file("rate.h", "#define RATE 0.1\n");
    write_file("k.kw", kernels);
    write_file(
        "job.yaml",
        text_of("source: k.kw\ngrid: {size: [%d, 7], ghost: 1, edge: {x: periodic, y+: mirror}}\n"
                "fields: {u: {levels: 3}, k: {}, w: {components: 2}}\nconstants: {dt: 0.1}\n"
                "arrays: {trace: {shape: ['ceil(steps / 10)', 2]}}\nsetup: [fill]\nstep:\n"
                "- {kernel: wall, box: [[0, 9], [-1, 0]]}\n- wave\n- let: {t: t + dt}\n"
                "- {kernel: hear, cells: [[0, 0], [8, 6]], every: 10}\nsteps: %d\n"
                "output: {arrays: [trace]}\nsettings: {deterministic: yes}\n",
                width, steps));
}

static void check_as_unbroken(void)
{
    check_status(run_kernwise("run", "job.yaml", "--out", "whole"), 0);
    static const char *const names[] = {"u.npy", "trace.npy", "results.csv"};
    for (size_t i = 0; i < KWI_COUNT(names); i++)
        check_status(run_program("cmp", text_of("out/%s", names[i]), text_of("whole/%s", names[i])),
                     0);
}

TEST(a_run_goes_on_to_the_same_bits_on_other_numbers_of_ranks)
{
    write_wave(45, 9);
    check_status(run_kernwise("run", "job.yaml", "--steps", "1", "--checkpoint", "7"), 0);
    check_status(
        run_on_ranks(4, command_path(), "run", "job.yaml", "--steps", "23", "--checkpoint", "7"),
        0);
    const outcome last = check_status(run_kernwise("run", "job.yaml", "--json"), 0);
    check_near(number_at(last.json, "first_step"), 23, 0);
    check_as_unbroken();
    check(!file_exists("out/checkpoint"), "a checkpoint that nobody asked for is left");
}

TEST(a_run_that_is_killed_at_any_moment_or_stopped_ends_as_an_unbroken_one)
{
    /* Each run is ended a while after it has added rows. */
    static const char script[] =
        "size() { cat out/results.csv 2>/dev/null | wc -c; }; before=$(size)\n"
        "\"$0\" run job.yaml --steps 1000000 $3 &\n"
        "until [ -e out/checkpoint -o -z \"$3\" ] && [ $(size) -gt $((before + 100)) ] || ! kill "
        "-0 $!; do :; done\n"
        "sleep $2; kill -$1 $!; wait $!";
    write_wave(1, 9);
    check_contains(
        check_status(run_program("sh", "-c", script, command_path(), "TERM", "0", ""), 143).errors,
        "stopped at step", "checkpoint");
    for (int i = 0; i < 3; i++)
        check_contains(check_status(run_program("sh", "-c", script, command_path(), "KILL",
                                                text_of("0.00%d", 3 * i), "--checkpoint=97"),
                                    137)
                           .errors,
                       "resuming");
    int rows = 0;
    for (const char *at = read_file("out/results.csv"); (at = strchr(at, '\n')); at++)
        rows++;
    write_wave(rows + 100, 9);
    check(number_at(check_status(run_kernwise("run", "job.yaml", "--json"), 0).json, "first_step") >
              0,
          "it started over");
    check_as_unbroken();
    assert_int_equal(count_files("out", "*.part"), 0);
}

TEST(a_checkpoint_of_a_changed_job_is_refused_with_what_changed_and_a_full_disk_keeps_it)
{
    write_wave(20, 20000);
    check_status(run_kernwise("run", "job.yaml", "--steps", "5", "--checkpoint", "5"), 0);
    check_status(run_program("cp", "out/checkpoint", "saved"), 0);
    /* The limit on a file's size lets the builds and the rows through, but not the checkpoint. */
    check_contains(
        check_status(
            run_program(
                "sh", "-c",
                "trap '' XFSZ; ulimit -f 2000; exec \"$0\" run job.yaml --steps 9 --checkpoint 5",
                command_path()),
            1)
            .errors,
        "cannot write out/checkpoint");
    write_file("rate.h", "#define RATE 0.2\n");
    check_contains(check_status(run_kernwise("run", "job.yaml", "--const", "dt=0.5"), 2).errors,
                   "the constant 'dt' was 0.1 and is 0.5", "the file rate.h has changed", "--fresh",
                   "--resume");
    check_status(run_program("cmp", "out/checkpoint", "saved"), 0);
    json_t *report =
        check_status(run_kernwise("run", "job.yaml", "--const", "dt=0.5", "--resume", "--json"), 0)
            .json;
    check_near(number_at(report, "results.t"), 5 * 0.1 + 15 * 0.5, 1e-12);
}

typedef struct counter {
    kw_field *u;
    kw_step *step;
    kw_checkpoint *checkpoint;
} counter;

/* After n steps, cell i holds (i + 1) * n * (n - 1) / 2. */
static counter make_counter(kw_context *context, const char *path)
{
    counter made = {make_field(make_grid(context, &(kw_grid_params){{5}, 1}),
                               &(kw_field_params){KW_I32, 2, .name = "u"})};
    kw_kernel *add =
        make_kernel(context, "add",
                    "KW_CELL void add(kw_cell c, KW_OUT int *u, KW_IN int *u_p, int step)\n"
                    "{ u(0) = u_p(0) + (c.i + 1) * step; }\n");
    check_ok(kw_kernel_bind(add, "u", made.u));
    check_ok(kw_step_begin(context));
    kw_field_cycle(made.u);
    check_ok(kw_kernel_run(add));
    check_ok(kw_step_end(context, &made.step));
    check_ok(kw_checkpoint_create(
        context,
        &(kw_checkpoint_params){path, made.step, .notes = &(kw_checkpoint_note){"rate", "1"}, 1},
        &made.checkpoint));
    return made;
}

static void check_goes_on_from_ten(counter run)
{
    int64_t done = 0;
    check_ok(kw_checkpoint_load(run.checkpoint, false, &done));
    assert_int_equal(done, 10);
    check_ok(kw_step_run(run.step, 5));
    for (int i = 0; i < 5; i++)
        check_near(read_values(run.u)[i], (i + 1) * 105, 0);
}

DEVICE_TEST(a_step_is_saved_as_it_was_while_later_steps_run)
{
    const counter first = make_counter(context, "state");
    check_ok(kw_step_run(first.step, 10));
    check_ok(kw_checkpoint_save(first.checkpoint, 10));
    check_ok(kw_step_run(first.step, 7));
    check_ok(kw_checkpoint_wait(first.checkpoint));
    check_goes_on_from_ten(make_counter(context, "state"));
    check_goes_on_from_ten(first);
    kw_checkpoint_destroy(first.checkpoint);
    check_goes_on_from_ten(make_counter(context, source_path("tests/stored/0.2.0/state")));
}

TEST(any_damage_to_a_checkpoint_is_refused_before_a_field_changes)
{
    KWI_TEXT(bytes);
    check_ok(kwi_file_read(source_path("tests/stored/0.2.0/state"), 1 << 20, &bytes));
    const counter run = make_counter(open_context(""), "state");
    for (size_t at = 0; at < 2 * bytes.size; at++) {
        bytes.data[at / 2] ^= 4;
        check_ok(kwi_file_write("state", bytes.data, at % 2 ? at / 2 : bytes.size));
        bytes.data[at / 2] ^= 4;
        check_fails(kw_checkpoint_load(run.checkpoint, true, &(int64_t){0}), KW_ERROR_INPUT,
                    "cannot resume from state");
    }
    check_near(read_values(run.u)[4], 0, 0);
    bytes.data[16] = 2;
    check_ok(kwi_file_write("state", bytes.data, bytes.size));
    check_fails(kw_checkpoint_load(run.checkpoint, true, &(int64_t){0}), KW_ERROR_INPUT, "newer");
    check_fails(kw_checkpoint_save(run.checkpoint, 0), KW_ERROR_INPUT, "newer");
}
