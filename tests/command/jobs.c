/* kernwise run and show, on jobs of the tests' own. */
#include <png.h>
#include <string.h>

#include "support/arrays.h"

static const char kernels[] =
    "KW_CELL void drift(kw_cell c, KW_OUT real *u, KW_IN real *u_p, real gain, int step, KW_SUM "
    "real *total)\n"
    "{ u[c.id] = gain * u_p[kw_at(c, -1, 0, 0)] + step; *total += u[c.id]; }\n";

static const char job[] = "source: k.kw\n"
                          "grid: {size: [3, 2], ghost: 1, edge: periodic}\n"
                          "fields:\n"
                          "  u: {levels: 2, from: start.npy}\n"
                          "constants: {gain: 2}\n"
                          "step: [drift]\n"
                          "steps: 2\n"
                          "output: {fields: [u], formats: [npy, png, vti], every: 1}\n";

static const double after_two_steps[] = {9, 13, 5, 21, 25, 17};

static void write_job(const char *folder, const char *text)
{
    write_file(text_of("%s/k.kw", folder), kernels);
    write_file(text_of("%s/job.yaml", folder), text);
    write_npy(text_of("%s/start.npy", folder),
              "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }",
              (float[]){1, 2, 3, 4, 5, 6}, 24);
}

static void check_picture(const char *path, unsigned width, unsigned height)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    image.format = PNG_FORMAT_GRAY;
    uint8_t *pixels = temporary(image.width, image.height);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_int_equal(image.width * height, image.height * width);
    /* y runs upward, and the greater values are the lighter. */
    assert_true(pixels[0] > pixels[image.width * image.height - 1]);
}

DEVICE_TEST(a_job_reads_npy_and_writes_npy_png_vti_and_results)
{
    write_job("caf\xC3\xA9 job", job);
    const outcome result =
        check_status(run_kernwise("run", "caf\xC3\xA9 job/job.yaml", "--out", "my out", "--json",
                                  "--set", "memory_limit=1e6"),
                     0);
    assert_memory_equal(read_npy("my out/u.npy", "(2, 3)"), after_two_steps,
                        sizeof after_two_steps);
    check_near(read_npy("my out/u_000001.npy", "(2, 3)")[0], 6, 0);
    check_picture("my out/u.png", 3, 2);
    check_contains(read_file("my out/u.vti"), "ImageData", "WholeExtent=\"0 2 0 1 0 0\"",
                   "Origin=\"0 0 0\"", "Name=\"u\"");
    assert_string_equal(read_file("my out/results.csv"), "step,total\n0,42\n1,90\n");

    assert_string_equal(json_string_value(json_at(result.json, "device")),
                        kw_context_device(context)->id);
    assert_string_equal(json_string_value(json_at(result.json, "kernels.0.name")), "drift");
    check_near(number_at(result.json, "results.total"), 90, 0);
    check_near(number_at(result.json, "candidates"), 0, 0);
    assert_true(number_at(result.json, "kernels.0.config.vector_size_x") >= 1);
    assert_true(number_at(result.json, "kernels.0.cells_per_second") > 0);
    assert_true(number_at(result.json, "steps_per_pass") >= 1);
    check_near(number_at(result.json, "cells_per_second") * number_at(result.json, "seconds"),
               2 * 6, 1e-9);
}

static char *replaced(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    return at ? text_of("%.*s%s%s", (int)(at - text), text, new,
                        replaced(at + strlen(old), old, new))
              : text_of("%s", text);
}

static void check_same_answer(void)
{
    check_status(run_kernwise("run", "job.yaml", "--set", "memory_limit=1e6"), 0);
    assert_memory_equal(read_npy("out/u.npy", "(2, 3)"), after_two_steps, sizeof after_two_steps);
}

TEST(files_as_people_save_them_give_the_same_answer)
{
    const char *typed =
        replaced(replaced(replaced(job, "periodic", "Periodic"), "gain: 2", "gain: 20E-1"),
                 "steps: ", "Steps:\t");
    write_job(".", text_of("\xEF\xBB\xBF# caf\xC3\xA9\r\n%s", replaced(typed, "\n", " \r\n")));
    write_file("k.kw", text_of("\xEF\xBB\xBF%s",
                               replaced(replaced(kernels, " ", "\xC2\xA0"), "\n", "\r\n")));
    check_same_answer();
    write_npy("start.npy", "{'descr': '<f8', 'fortran_order': True, 'shape': (2, 3), }",
              (double[]){1, 4, 2, 5, 3, 6}, 48);
    check_same_answer();
    write_npy("start.npy", "{'descr': '>i2', 'fortran_order': False, 'shape': (2, 3), }",
              "\0\1\0\2\0\3\0\4\0\5\0\6", 12);
    check_same_answer();
}

TEST(a_faulty_job_gets_its_line_and_cure_and_writes_nothing)
{
    static const char *const cases[][4] = {
        {"steps:", "stpes:", "job.yaml:7", "did you mean 'steps'"},
        {"[drift]", "[drfit]", "job.yaml:6", "did you mean 'drift'"},
        {"fields: [u]", "fields: [v]", "job.yaml:8", "unknown field 'v'"},
        {"periodic", "periodik", "job.yaml:2", "did you mean 'periodic'"},
        {"gain: 2", "gian: 2", "k.kw:1", "did you mean 'gian'"},
        {"gain: 2", "gain: two", "job.yaml:5", "a number"},
        {"gain: 2", "gain: 1e39", "job.yaml:5", "too large for f32"},
        {"levels: 2,", "", "job.yaml:6", "levels: 2"},
        {"levels: 2,", "levels: 2, type: i32,", "k.kw:1", "i32"},
        {"[drift]", "[{kernel: drift, with: {u_p: u}}]", "job.yaml:6", "same buffer"},
        {"[drift]", "[{kernel: drift, cells: [1, 1]}]", "job.yaml:6", "a list of cells"},
        {"[drift]", "[{kernel: drift, box: [[1, -1], [0, 1]]}]", "job.yaml:6", "before the first"},
        {"[3, 2]", "[2, 3]", "start.npy", "(3, 2)"},
        {"[3, 2]", "[100000, 100000, 100000]", "job.yaml:2", "need"},
        {"  u:", "\tu:", "job.yaml:4", "tabs"},
        {"k.kw", "absent.kw", "job.yaml:1", "absent.kw"},
        {"steps: 2", "steps: 2\nsteps: 3", "job.yaml:8", "twice"},
        {"steps: 2", "steps:", "job.yaml:7", "no value"},
        {"steps: 2", "settings: {tunes: off}", "job.yaml:7", "did you mean 'tune'"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_job(".", replaced(job, cases[i][0], cases[i][1]));
        check_contains(check_status(run_kernwise("run", "job.yaml"), 2).errors, cases[i][2],
                       cases[i][3]);
        assert_false(file_exists("out"));
    }
    write_job(".", job);
    write_npy("start.npy", "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }", "", 1);
    check_contains(json_string_value(json_at(
                       check_status(run_kernwise("run", "job.yaml", "--json"), 2).json, "error")),
                   "start.npy", "short");
}

TEST(an_unused_constant_and_a_result_that_is_not_finite_get_a_warning)
{
    write_job(".", replaced(job, "gain: 2", "gain: 7e18, gian: 1"));
    check_contains(check_status(run_kernwise("run", "job.yaml"), 0).errors,
                   "job.yaml:5: no kernel takes the constant 'gian'",
                   "'total' is not finite in step 1");
}

TEST(an_output_that_does_not_fit_on_the_disk_leaves_the_old_one)
{
    write_job(".", replaced(replaced(job, "[3, 2]", "[300, 200]"), ", from: start.npy", ""));
    check_status(run_kernwise("run", "job.yaml", "--steps", "1", "--set", "memory_limit=2e6"), 0);
    check_status(run_program("cp", "-r", "out", "before"), 0);
    const outcome result =
        run_program("sh", "-c", "ulimit -f 100; exec \"$0\" run job.yaml", command_path());
    check_contains(check_status(result, 1).errors, "u_000001.npy", "too large");
    check_status(run_program("diff", "-r", "-x", ".*", "before", "out/previous"), 0);
    assert_string_equal(run_program("ls", "out").output, "previous\nresults.csv\n");
}

HARDWARE_TEST(show_prints_the_text_or_the_machine_code)
{
    write_job(".", job);
    check_contains(
        check_status(run_kernwise("show", "job.yaml", "--source", "--set", "unroll_size_y=2"), 0)
            .output,
        "#define KW_UNROLL_Y 2", "void drift(");
    check_contains(check_status(run_kernwise("show", "job.yaml", "--asm"), 0).output, "kw_main",
                   "kw_finish");
    check_contains(check_status(run_kernwise("show", "job.yaml", "--plan"), 0).output, "drift");
}

TEST(every_subcommand_has_help_with_an_example)
{
    char *overview = strstr(check_status(run_kernwise("--help"), 0).output, "checked.\n\n") + 10;
    int count = 0;
    for (char *line; *(line = strsep(&overview, "\n")); count++) {
        const char *name = strtok(line, " ");
        check_contains(strstr(check_status(run_kernwise(name, "--help"), 0).output, "Example:"),
                       "kernwise ");
    }
    assert_true(count >= 5);
    check_contains(check_status(run_kernwise("rnu"), 2).errors, "did you mean 'run'");
    check_contains(check_status(run_kernwise("run", "job.yaml", "--stpes", "1"), 2).errors,
                   "did you mean 'steps'");
}

TEST(the_benchmarks_check_their_answers_at_any_size)
{
    check_status(
        run_kernwise("bench", "checked-stencil", "--size", "19", "--set", "memory_limit=1e7"), 0);
    const outcome result = check_status(run_kernwise("bench", "wave25-f32", "triad", "--size", "19",
                                                     "--json", "--set", "memory_limit=1e7"),
                                        0);
    assert_string_equal(json_string_value(json_at(result.json, "results.1.name")), "triad");
    assert_true(number_at(result.json, "results.0.items_per_second") > 0);
    assert_true(number_at(result.json, "results.0.fraction_of_copy") > 0);
}
