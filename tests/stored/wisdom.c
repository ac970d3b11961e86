/* Wisdom that the releases wrote. Their files must never be changed to make these tests pass. */
#include <string.h>

#include "context/context.h"
#include "faults/helpers.h"

#define stored(name) source_path("tests/stored/0.1.0/" name)

/* Takes the host for the one that the wisdom is of. Any search would show in the counters. */
static kw_context *open_with(const char *setting, const char *path)
{
    kw_context *context = open_context("device=host tune=quick");
    check_ok(kw_context_set(context, setting, path));
    context->device.record.info.name = "Intel(R) Xeon(R) Processor @ 2.00GHz";
    context->device.record.info.compute_units = 2;
    return context;
}

/* The entry's choices are all among these. */
static void check_choices(const char *detail, const kw_choice *choices, size_t count)
{
    json_auto_t *file = json_load_file(stored("wisdom.json"), 0, NULL);
    json_t *entry = NULL, *config = NULL;
    size_t index = 0, agreed = 0;
    json_array_foreach(json_at(file, "entries"), index, entry)
    {
        if (kwi_starts_with(json_string_value(json_at(entry, "detail")), detail))
            config = json_at(entry, "config");
    }
    for (size_t i = 0; i < count; i++) {
        const char *value = json_string_value(json_object_get(config, choices[i].name));
        agreed += value && strcmp(value, choices[i].value) == 0;
    }
    check(config && agreed == json_object_size(config), "the choices for '%s' differ", detail);
}

static void check_cell_function(kw_context *context, const char *detail)
{
    const kw_kernel_info *info = NULL;
    kw_kernel *kernel = NULL;
    kw_grid *grid = make_grid(context, &(kw_grid_params){{12, 3}, .ghosts = {2, 1}});
    check_ok(kw_kernel_create(context, &(kw_source){stored("spread.kw")}, "spread", &kernel));
    check_ok(kw_kernel_define(kernel, "SHARE", "0.5"));
    check_ok(kw_kernel_bind(kernel, "u", make_field(grid, &(kw_field_params){KW_F64, 2})));
    check_ok(kw_kernel_set(kernel, "reach", 2));
    check_ok(kw_kernel_set(kernel, "gain", 3));
    check_ok(kw_kernel_describe(kernel, &info));
    assert_string_equal(info->chosen_by, "wisdom");
    check_choices(detail, info->choices, info->choice_count);
}

static kw_native *make_scale(kw_context *context)
{
    kw_native *native = NULL;
    check_ok(kw_native_create(context, &(kw_source){stored("scale.kw")}, "scale", NULL, &native));
    check_ok(kw_native_define(native, "FACTOR", "3"));
    check_ok(kw_native_set_geometry(native, &(kw_native_geometry){{"GROUP"}}));
    check_ok(kw_native_bind(native, "x", make_array(context, KW_F32, 100, NULL)));
    check_ok(kw_native_set(native, "n", 100));
    check_ok(kw_native_set_size(native, 100, 1, 1));
    return native;
}

static void check_native_kernel(kw_context *context)
{
    const kw_native_info *info = NULL;
    check_ok(kw_native_describe(make_scale(context), &info));
    assert_string_equal(info->chosen_by, "wisdom");
    check_choices("native", info->choices, info->choice_count);
}

static void check_all_is_used(kw_context *context)
{
    check_cell_function(context, "grid");
    steer(context, "specialize=no");
    check_cell_function(context, "any size");
    check_native_kernel(context);
    assert_int_equal(kw_context_counters(context)->candidates, 0);
}

static void copy_stored_folder(void)
{
    check_status(run_program("cp", "-r", stored("wisdom"), "own"), 0);
}

TEST(a_wisdom_folder_of_the_first_version_spares_every_search)
{
    copy_stored_folder();
    check_all_is_used(open_with("wisdom_dir", "own"));
}

TEST(exported_wisdom_of_the_first_version_spares_every_search)
{
    check_all_is_used(open_with("wisdom_file", stored("wisdom.json")));
    json_t *imported =
        check_status(run_kernwise("wisdom", "import", stored("wisdom.json"), "--json"), 0).json;
    assert_int_equal(number_at(imported, "imported"), 3);
    check_all_is_used(open_with("wisdom_dir", "wisdom"));
}

TEST(the_wisdom_of_a_pass_of_the_second_release_spares_its_search)
{
    kw_job *job = NULL;
    kw_step *step = NULL;
    const kw_step_info *info = NULL;
    check_ok(kw_job_create(&job, &(kw_job_params){source_path("tests/stored/0.2.0/pass.yaml")}));
    check_ok(kw_settings_set(kw_job_settings(job), "wisdom_file",
                             source_path("tests/stored/0.2.0/wisdom.json")));
    check_ok(kw_job_open(job));
    kw_job_context(job)->device.record.info.name = "Intel(R) Xeon(R) Processor @ 2.80GHz";
    kw_job_context(job)->device.record.info.compute_units = 2;
    check_ok(kw_job_step(job, &step));
    check_ok(kw_step_describe(step, &info));
    check_contains(info->plan, "by wisdom: depth=3 side_x=2000");
    kw_job_destroy(job);
}

TEST(a_launch_that_the_second_release_captured_is_tuned_for_its_kernel)
{
    const kw_native_info *info = NULL;
    json_t *tuned =
        check_status(run_kernwise("tune", source_path("tests/stored/0.2.0/captured/scale.json"),
                                  "--json", "--fresh"),
                     0)
            .json;
    assert_int_equal(number_at(tuned, "evaluated"), 3);
    check_ok(kw_native_describe(make_scale(open_context("")), &info));
    assert_string_equal(info->chosen_by, "wisdom");
}

TEST(wisdom_of_a_newer_version_is_refused_and_left_as_it_is)
{
    static const char newer[] = "{\"version\": 2, \"entries\": {\"in\": \"another form\"}}";
    write_job();
    check_job_result(run_kernwise("run", "job.yaml", "--json"));
    check_status(run_kernwise("wisdom", "export", "old.json"), 0);
    const char *entry = *find_files("cache/wisdom", "*.json");
    write_file(entry, newer);
    write_file("new.json", newer);

    const outcome run = run_program(build_path("kernwise-faulty"), "run", "job.yaml", "--json");
    check_job_result(run);
    check_contains(run.errors, "warning", entry, "newer Kernwise");
    check_contains(check_status(run_kernwise("wisdom", "list"), 0).errors, entry, "newer Kernwise");
    check_status(run_kernwise("wisdom", "import", "old.json"), 0);
    check_status(run_kernwise("wisdom", "prune", "--all"), 0);
    const outcome refusals[] = {run_kernwise("wisdom", "import", "new.json"),
                                run_kernwise("wisdom", "export", "new.json"),
                                run_kernwise("run", "job.yaml", "--set", "wisdom_file=new.json")};
    for (size_t i = 0; i < KWI_COUNT(refusals); i++)
        check_contains(check_status(refusals[i], 2).errors, "new.json", "newer Kernwise");
    assert_string_equal(read_file(entry), newer);
    assert_string_equal(read_file("new.json"), newer);
}

TEST(a_journal_of_a_newer_version_is_refused_and_left_as_it_is)
{
    static const char newer[] = "{\"version\": 2}\nanother form\n";
    const char *command = build_path("kernwise-faulty");
    write_job();
    check_status(run_program(command, "tune", "job.yaml"), 0);
    const char *journal = *find_files("cache/journals", "*");
    write_file(journal, newer);
    check_contains(check_status(run_program(command, "tune", "job.yaml", "--fresh"), 2).errors,
                   journal, "newer Kernwise");
    assert_string_equal(read_file(journal), newer);
}
