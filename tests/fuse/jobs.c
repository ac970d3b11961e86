/* Jobs whose text knows nothing of fusion give what they give without it. */
#include <string.h>

#include "io/npy.h"
#include "support/test.h"

/* Oclgrind runs a GPU's tiles, and builds them ten times faster than PoCL. */
static outcome run_fused(kw_context *context, const char *command, const char *fuse)
{
    if (is_on(context, "opencl") && !is_on_gpu(context) && !is_simulated())
        skip();
    if (strcmp(command, "show") == 0)
        return run_kernwise("show", "job.yaml", "--plan", "--set", text_of("fuse=%s", fuse));
    return run_kernwise("run", "job.yaml", "--set", text_of("fuse=%s", fuse), "--set",
                        "deterministic=yes", "--set", "fuse_shape=cells_x=2 threads_x=16 length=12",
                        "--out", text_of("out-%s", fuse));
}

static void check_same_files(kw_context *context, const char *fuse, const char *name)
{
    KWI_SCOPED(kwi_tensor_free) kwi_tensor plain = {0};
    KWI_SCOPED(kwi_tensor_free) kwi_tensor fused = {0};
    check_status(run_fused(context, "run", "no"), 0);
    check_status(run_fused(context, "run", fuse), 0);
    check_ok(kwi_npy_read(text_of("out-no/%s.npy", name), &plain));
    check_ok(kwi_npy_read(text_of("out-%s/%s.npy", fuse, name), &fused));
    assert_true(((float *)plain.values)[41 * 10 + 7] != 0);
    assert_memory_equal(plain.values, fused.values, sizeof(float) * 41 * 23);
    if (file_exists("out-no/gather.npy"))
        check_status(run_program("cmp", "out-no/gather.npy", text_of("out-%s/gather.npy", fuse)),
                     0);
    if (file_exists("out-no/results.csv"))
        assert_string_equal(read_file("out-no/results.csv"),
                            read_file(text_of("out-%s/results.csv", fuse)));
}

static const char start[] =
    "KW_CELL void start(kw_cell c, KW_OUT real *u) { u(0, 0) = 1 + kw_uniform(c, 1, 0, 0); }\n";

static void write_job(const char *kernels, const char *rest)
{
    write_file("k.kw", text_of("%s%s", start, kernels));
    write_file("job.yaml", text_of("source: k.kw\ngrid: {size: [41, 23], ghost: 1, edge: {x: "
                                   "periodic, y: mirror}}\nsetup: [start]\nsteps: 9\n%s\n",
                                   rest));
}

HARDWARE_TEST(moved_pointers_indices_as_numbers_and_shared_declarations_keep_their_meaning)
{
    write_job(
        "enum side { LEFT = -1, RIGHT = 1 };\n"
        "typedef struct pair { real a, b; } pair;\n"
        "KW_TABLE real weights[] = {0.25, 0.125};\n"
        "KW_FUNC pair beside(KW_IN real *here) { pair p = {here[LEFT], here[RIGHT]}; return p; }\n"
        "KW_CELL void one(kw_cell c, KW_OUT real *t, KW_IN real *u) {\n"
        "    const pair p = beside(&u[c.id]);\n"
        "    t[c.id] = weights[0] * p.a + weights[1] * p.b + 0.001 * (c.id % 7); }\n"
        "KW_CELL void two(kw_cell c, KW_INOUT real *u, KW_IN real *t, int step, KW_SUM real "
        "*total) {\n"
        "    const pair p = beside(t + kw_at(c, 0, 1, 0));\n"
        "    *total += u(0, 0) = 0.5 * u(0, 0) + p.a - p.b + 0.1 * kw_uniform(c, 2, step, 0); }\n",
        "fields: [u, t]\nstep: [one, two]");
    check_same_files(context, "3", "u");
}

HARDWARE_TEST(what_lies_after_a_result_that_feeds_it_is_fused_within_the_step)
{
    write_job(
        "KW_CELL void look(kw_cell c, KW_IN real *u_p, KW_MAX real *most) { *most = u_p(0, 0); }\n"
        "KW_CELL void one(kw_cell c, KW_OUT real *t, KW_IN real *u_p, real most) { t(0, 0) = "
        "(u_p(1, 0) + u_p(0, -1)) / most; }\n"
        "KW_CELL void two(kw_cell c, KW_OUT real *u, KW_IN real *t) { u(0, 0) = t(-1, 0) + 0.5 * "
        "t(0, 1); }\n",
        "fields: {u: {levels: 2}, t: {}}\nstep: [look, one, two]");
    check_same_files(context, "1", "u");
    check_contains(check_status(run_fused(context, "show", "1"), 0).output, "1 step in a pass",
                   "holds only");
    check_contains(check_status(run_fused(context, "run", "2"), 2).errors, "cannot have fuse=2",
                   "'look' writes", "another launch uses");
}

HARDWARE_TEST(a_guard_within_a_pass_catches_the_index_and_nothing_else)
{
    static const char kernels[] = "KW_CELL void heat(kw_cell c, KW_OUT real *u, KW_IN real *u_p) { "
                                  "u(0, 0) = 0.5 * (u_p(1, 0) + u_p(0, -1)); }\n"
                                  "KW_CELL void drive(kw_cell c, KW_INOUT real *u, KW_IN real "
                                  "*signal, int step) { u(0, 0) += 1 + signal[step]; }\n";
    static const char form[] = "fields: {u: {levels: 2}}\narrays: {signal: %d}\nstep: [heat, "
                               "{kernel: drive, cells: [[40, 11]]}]";
    write_job(kernels, text_of(form, 9));
    check_same_files(context, "4", "u");
    write_job(kernels, text_of(form, 7));
    check_contains(check_status(run_fused(context, "run", "4"), 1).errors, "'signal' of 'drive'",
                   "(40, 11)", "has 7 values");
}

HARDWARE_TEST(a_depth_that_a_step_cannot_have_is_refused_with_the_reason)
{
    write_job("KW_CELL void sweep(kw_cell c, KW_INOUT real *u) { if (c.j % 2 && c.j < 22) u(0, 0) "
              "= u(0, 1); }\n",
              "fields: [u]\nstep: [sweep]");
    check_contains(check_status(run_fused(context, "run", "2"), 2).errors, "cannot have fuse=2",
                   "'u' of 'sweep' is used at neighbours");
    check_contains(check_status(run_fused(context, "show", "auto"), 0).output, "not fused",
                   "'u' of 'sweep'");
    check_contains(check_status(run_fused(context, "run", "33"), 2).errors, "auto, no, or 1 to 32");
}

static void write_survey(void)
{
    write_job("KW_CELL void heat(kw_cell c, KW_OUT real *u, KW_IN real *u_p, KW_IN real *damping, "
              "real t)\n"
              "{ u(0, 0) = damping[c.j % 3] * (u_p(1, -1) + u_p(-1, 0) + u_p(0, 1)) + t; }\n",
              "fields: {u: {levels: 2, edge: {x-: {value: 2}, x+: point-mirror, y-: zero, y+: "
              "{gradient: 0.5}}}}\n"
              "constants: {t: 0}\n"
              "arrays: {damping: [0.1, 0.2, 0.3], wavelet: [1, 2, 3, 4, 5, 6, 7, 8, 9]}\n"
              "step:\n"
              "  - heat\n"
              "  - let: {t: t + 0.125}\n"
              "  - {inject: wavelet, at: [[20.5, 11.25]], into: u}\n"
              "  - {sample: u, at: [[21, 12.5], [0.5, 3], [39.5, 21]], into: gather}\n"
              "until: t >= 1");
}

DEVICE_TEST(points_a_time_an_array_and_edges_with_numbers_are_fused)
{
    write_survey();
    check_same_files(context, "3", "u");
    check_contains(read_file("out-3/results.csv"), "0.875");
}

/* Ahead of time there are no steps, so the array that takes the samples is empty. */
HARDWARE_TEST(a_pass_with_receivers_that_is_tuned_ahead_of_time_is_found_by_the_run)
{
    if (!is_on(context, "host") && !is_on_gpu(context))
        skip();
    write_survey();
    const outcome tuned = run_kernwise("tune", "job.yaml", "--evaluations", "1", "--set", "fuse=2");
    assert_null(strstr(check_status(tuned, 0).errors, "warning"));
    check_contains(check_status(run_fused(context, "show", "2"), 0).output, "2 steps in a pass",
                   "by wisdom");
}

/* A pass whose values lie in memory gives the right answer, but no faster than the plain loop. */
HARDWARE_TEST(sources_and_receivers_leave_a_pass_in_the_registers_of_an_nvidia_gpu)
{
    if (!kw_device_property(kw_context_device(context), "DEVICE_COMPUTE_CAPABILITY_MAJOR_NV"))
        skip();
    write_survey();
    const outcome tuned =
        run_kernwise("tune", "job.yaml", "--evaluations", "1", "--set", "fuse=2", "--set",
                     "fuse_shape=cells_x=4 threads_x=32", "--set", "verbose=yes");
    check_contains(check_status(tuned, 0).errors, "registers, 0 bytes spilled");
}

TEST(four_ranks_fuse_and_write_the_files_of_one)
{
    write_survey();
    check_status(run_kernwise("run", "job.yaml", "--set", "deterministic=yes", "--out", "one"), 0);
    const outcome result = check_status(run_on_ranks(4, command_path(), "run", "job.yaml", "--set",
                                                     "deterministic=yes", "--set", "fuse=3",
                                                     "--out", "four", "--json"),
                                        0);
    check_near(number_at(result.json, "steps_per_pass"), 3, 0);
    check_status(run_program("diff", "-r", "-x", "report.html", "one", "four"), 0);
}
