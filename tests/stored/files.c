/* A checkpoint, a table, a job and a case of version 0.1.0. Those files must never be changed to
 * make these tests pass. */
#include <string.h>

#include "base/file.h"
#include "faults/helpers.h"
#include "io/npy.h"
#include "lbm/helpers.h"

static char *stored(const char *name)
{
    return source_path(text_of("tests/stored/0.1.0/%s", name));
}

enum { CELLS = 11 * 9 };

/* As case.yaml has it. */
static kw_lbm_params cavity(void)
{
    static uint8_t mask[9][11];
    static const kw_lbm_obstacle block = {KW_LBM_MASK, .mask = mask[0]};
    mask[3][4] = mask[3][5] = mask[4][4] = mask[4][5] = 1;
    return (kw_lbm_params){
        "D2Q9",
        {11, 9},
        0.05,
        .collision = KW_LBM_TRT,
        .faces = {{KW_LBM_WALL}, {KW_LBM_WALL}, {KW_LBM_WALL}, {KW_LBM_WALL, {0.1}}},
        .ramp = 10,
        .obstacles = &block,
        .obstacle_count = 1};
}

static flow expect(int steps)
{
    kw_lbm_params params = cavity();
    double *densities = temporary(CELLS, sizeof *densities);
    for (int cell = 0; cell < CELLS; cell++)
        densities[cell] = 1;
    params.densities = densities;
    params.velocities = temporary(CELLS, 2 * sizeof(double));
    return solve_by_textbook(&params, steps);
}

static kw_lbm *make_cavity(void)
{
    const kw_lbm_params params = cavity();
    return make_solver(open_context("deterministic=yes vector_size_x=1"), &params);
}

static void copy_checkpoint(char version)
{
    KWI_TEXT(bytes);
    check_ok(kwi_file_read(stored("checkpoint"), SIZE_MAX, &bytes));
    bytes.data[16] = version;
    check_ok(kwi_folder_create("out", false));
    check_ok(kwi_file_write("out/checkpoint", bytes.data, bytes.size));
}

static void check_array(const char *path, const double *expected, int64_t count, double tolerance)
{
    KWI_SCOPED(kwi_tensor_free) kwi_tensor found = {0};
    double *values = temporary((size_t)count, sizeof *values);
    check_ok(kwi_npy_read(path, &found));
    assert_int_equal(kwi_tensor_count(&found), count);
    check_ok(kw_type_convert(found.type, found.values, KW_F64, values, (size_t)count));
    for (int64_t i = 0; i < count; i++)
        check_near(values[i], expected[i], tolerance);
}

TEST(a_checkpoint_of_the_first_version_holds_the_flow_of_the_textbook)
{
    kw_lbm *solver = make_cavity();
    check_ok(kw_lbm_load(solver, stored("checkpoint"), false));
    assert_int_equal(kw_lbm_describe(solver)->step, 21);
    check_near(largest_difference(read_flow(solver), expect(21)), 0, 1e-6);
}

TEST(a_case_of_the_first_version_goes_on_from_its_checkpoint)
{
    share_builds_with_commands(NULL);
    copy_checkpoint(1);
    const outcome run = run_kernwise("lbm", "run", stored("case.yaml"), "--json", EXACT);
    assert_int_equal(number_at(check_status(run, 0).json, "first_step"), 21);
    const flow expected = expect(40);
    check_array("out/density.npy", expected.density, expected.cells, 1e-6);
    check_array("out/velocity.npy", expected.velocity, 2 * expected.cells, 1e-6);
}

TEST(a_checkpoint_of_a_newer_version_is_neither_read_nor_replaced)
{
    kw_lbm *solver = make_cavity();
    share_builds_with_commands(NULL);
    copy_checkpoint(3);
    check_status(run_program("cp", "out/checkpoint", "before"), 0);
    check_fails(kw_lbm_load(solver, "out/checkpoint", true), KW_ERROR_INPUT, "newer Kernwise");
    check_fails(kw_lbm_save(solver, "out/checkpoint"), KW_ERROR_INPUT, "newer Kernwise");
    check_contains(check_status(run_kernwise("lbm", "run", stored("case.yaml"), EXACT), 2).errors,
                   "out/checkpoint", "newer Kernwise");
    check(are_same_files("out/checkpoint", "before"), "it has changed");
    assert_int_equal(count_files("out", "*"), 1);
}

enum { NX = 12, NY = 3 };

/* What job.yaml makes of a cell in so many steps. */
static double spread(int steps, int i, int j)
{
    return steps ? 1.5 * (spread(steps - 1, (i + NX - 2) % NX, j) +
                          spread(steps - 1, i, KWI_MIN(j + 1, NY - 1)))
                 : i << j;
}

TEST(a_job_of_the_first_version_gives_its_field_and_result)
{
    double expected[NX * NY], total = 0;
    for (int n = 0; n < NX * NY; n++)
        total += expected[n] = spread(2, n % NX, n / NX);
    const outcome run = check_status(run_kernwise("run", stored("job.yaml"), "--json"), 0);
    check_near(number_at(run.json, "results.total"), total, 0);
    check_array("out/u.npy", expected, KWI_COUNT(expected), 0);
}

static void check_column(const char *file, const char *architecture, const char *expected)
{
    static const char *const kernels[] = {"fit", "refit"}, *const names[] = {"WARP_SIZE", "UNROLL",
                                                                             "STORAGE"};
    kw_context *context = open_context("");
    KWI_TEXT(found);
    check_ok(kw_context_load_table(context, &(kw_source){stored(file)},
                                   &(kw_table_params){architecture}));
    for (size_t i = 0; i < KWI_COUNT(kernels); i++) {
        kw_table_bounds bounds;
        check_ok(kw_context_table_bounds(context, kernels[i], &bounds));
        kwi_text_printf(&found, "%d %d %d, ", (int)bounds.max_threads, (int)bounds.min_blocks,
                        (int)bounds.force_blocks);
    }
    for (size_t i = 0; i < KWI_COUNT(names); i++) {
        const char *value = NULL;
        check_ok(kw_context_table_value(context, names[i], &value));
        kwi_text_printf(&found, "%s%s", i ? " " : "", value);
    }
    assert_string_equal(found.data, expected);
}

TEST(a_table_of_either_release_gives_every_value_in_each_form)
{
    static const char *const files[] = {"table.csv", "table.json"};
    static const char ampere[] = "128 4 0, 128 4 0, 32 8 uint16_t";
    for (size_t i = 0; i < KWI_COUNT(files); i++) {
        check_column(files[i], "default", "256 0 0, 256 0 0, 32 4 float");
        check_column(files[i], "AMPERE", ampere);
        check_column(files[i], "default_cpu", "1 8 960, 1 8 960, 1 1 float");
    }
    check_column("table.h", NULL, ampere);
    check_column("../0.2.0/table.h", "AMPERE", ampere);
    check_column("../0.2.0/table.h", "default_cpu", "1 8 960, 1 8 960, 1 1 float");
}

static void check_refused(outcome result, const char *path, const char *text)
{
    check_contains(check_status(result, 2).errors, path, "newer Kernwise");
    assert_string_equal(read_file(path), text);
}

TEST(a_job_case_or_table_of_a_newer_version_is_refused_and_left_as_it_is)
{
    static const char document[] = "unheard_of: 1\nversion: 2\n";
    static const char *const tables[][2] = {
        {"t.csv", "Architecture,default\nversion,2\nUNHEARD_OF:,\n"},
        {"t.json", "{\"UNHEARD_OF\": 1, \"version\": 2}"}};
    write_file("d.yaml", document);
    check_refused(run_kernwise("run", "d.yaml"), "d.yaml", document);
    check_refused(run_kernwise("lbm", "run", "d.yaml"), "d.yaml", document);
    check(!file_exists("out"), "something was written");
    for (size_t i = 0; i < KWI_COUNT(tables); i++) {
        const char *path = tables[i][0], *text = tables[i][1];
        write_file(path, text);
        check_refused(run_kernwise("params", "export", path, "-o", path), path, text);
        check_refused(run_kernwise("params", "from-wisdom", path, "--arch", "A", "--wisdom",
                                   stored("wisdom.json"), "-o", path),
                      path, text);
    }
}
