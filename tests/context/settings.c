/* Settings, from the environment, from flags and from Cactus parameter files. */

#include "support/runner.h"

static void release_settings(void *settings)
{
    kw_settings_destroy(settings);
}

static kw_settings *defaults(void)
{
    kw_settings *settings = NULL;
    check_ok(kw_settings_create(&settings));
    return release_later(settings, release_settings);
}

static const char *value_of(const kw_settings *settings, const char *name)
{
    const char *value = NULL;
    check_ok(kw_settings_get(settings, name, &value));
    return value;
}

TEST(flags_beat_parameter_files_which_beat_the_environment)
{
    write_file("run.par", "OpenCLRunTime::tile_size_x = 2 OpenCLRunTime::tile_size_y = 2");
    const outcome result =
        check_status(run_program("env", "KERNWISE_TILE_SIZE_X=1", "KERNWISE_TILE_SIZE_Y=1",
                                 "KERNWISE_TILE_SIZE_Z=1", command_path(), "settings", "--json",
                                 "--set", "tile_size_x=3", "--par", "run.par"),
                     0);
    for (int axis = 0; axis < 3; axis++)
        assert_string_equal(
            json_string_value(json_at(result.json, text_of("settings.tile_size_%c", "zyx"[axis]))),
            text_of("%d", 1 + axis));
}

TEST(the_reference_page_lists_todays_settings)
{
    check_contains(read_file(source_path("docs/settings.md")),
                   check_status(run_kernwise("settings", "--markdown"), 0).output);
}

TEST(parameter_files_are_read_as_cactus_users_write_them)
{
    write_file(
        "my run.par",
        "\xEF\xBB\xBF!DESC \"a test\"\r\n"
        "ActiveThorns = \"\r\n  Boundary # not \r\n  OpenCLRunTime\"\r\n"
        "$cells = 2**3 + 1   Driver::ghost_size = 3\r\n"
        "Other::list = [1, 2,\r\n 3]  Other::table[2] = 1.5d-3  Other::unknown = $nowhere\r\n"
        "openclruntime::TILE_SIZE_X\t= ($cells - 1) * driver::ghost_size # 24\r\n"
        "OpenCLRunTime::group_size_y =\r\n +4\r\n"
        "OpenCLRunTime::verbose = \"T\"  OpenCLRunTime::memory_model = Always-Mapped\r\n"
        "OpenCLRunTime::opencl_options = \"-DA=${cells} -DB=$ENV{KERNWISE_TUNE}\"\r\n"
        "Accelerator::only_reads_current_timelevel = y\r\n"
        "IO::out_dir = $parfile\r\n");
    kw_settings *settings = defaults();
    check_ok(kw_settings_load(settings, "my run.par"));
    const char *const expected[][2] = {{"tile_size_x", "24"},
                                       {"group_size_y", "4"},
                                       {"verbose", "yes"},
                                       {"memory_model", "always-mapped"},
                                       {"opencl_options", "-DA=9 -DB=off"},
                                       {"only_reads_current_timelevel", "yes"},
                                       {"out_dir", "my run"}};
    for (size_t i = 0; i < KWI_COUNT(expected); i++)
        assert_string_equal(value_of(settings, expected[i][0]), expected[i][1]);
}

TEST(a_faulty_parameter_file_gets_its_line_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"OpenCLRunTime::tile_sise_y = 2", "did you mean 'tile_size_y'"},
        {"OpenCLRunTime::group_size_x = 0", "1 to"},
        {"OpenCLRunTime::vector_size_y = 2", "vector_size_y"},
        {"OpenCLRunTime::memory_model = \"mop\"", "map"},
        {"OpenCLRunTime::verbose = maybe", "maybe"},
        {"OpenCLRunTime::tile_size_y = $absent", "absent"},
        {"OpenCLRunTime::tile_size_y 2", "="},
        {"Other::text = \"never closed", "bad.par"},
    };
    kw_settings *settings = defaults();
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_file("bad.par", text_of("OpenCLRunTime::tile_size_x = 7\n\n%s\n", cases[i][0]));
        check_fails(kw_settings_load(settings, "bad.par"), KW_ERROR_INPUT, "bad.par:3",
                    cases[i][1]);
        assert_string_equal(value_of(settings, "tile_size_x"), "");
    }
}

TEST(the_parameter_files_of_cactus_itself_load)
{
    static const char *const cases[][3] = {{"opencl.par", "veryverbose", "yes"},
                                           {"wave-cl.par", "tile_size_y", "68"},
                                           {"wave-cl-gpu.par", "opencl_device_type", "GPU"}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        kw_settings *settings = defaults();
        check_ok(kw_settings_load(settings, data_path(text_of("cactus/%s", cases[i][0]))));
        assert_string_equal(value_of(settings, cases[i][1]), cases[i][2]);
    }
}
