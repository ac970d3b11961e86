/* Device records, and choosing a device. */
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

/* What `clinfo --raw` gives for the first device, or NULL. */
static char *clinfo_value(const char *listing, const char *name)
{
    const char *line = strstr(listing, text_of(" CL_%s ", name));
    if (!line)
        return NULL;
    line += strlen(name) + 4;
    line += strspn(line, " ");
    return text_of("%.*s", (int)strcspn(line, "\n"), line);
}

static void check_property(const kw_property *property, char *expected)
{
    if (property->kind == KW_PROPERTY_TEXT) {
        assert_string_equal(property->text, expected);
    } else if (property->kind == KW_PROPERTY_BOOLEAN) {
        assert_string_equal(property->numbers[0] ? "CL_TRUE" : "CL_FALSE", expected);
    } else {
        for (int i = 0; i < (property->kind == KW_PROPERTY_TRIPLE ? 3 : 1); i++)
            check(property->numbers[i] == strtoull(expected, &expected, 0), "%s differs",
                  property->name);
    }
}

HARDWARE_TEST(each_opencl_property_agrees_with_clinfo)
{
    const kw_device_info *device = kw_context_device(context);
    if (!is_on(context, "opencl") || is_on_gpu(context))
        skip();
    const char *listing = check_status(run_program("clinfo", "--raw"), 0).output;
    size_t compared = 0;
    for (size_t i = 0; i < device->property_count; i++) {
        char *expected = clinfo_value(listing, device->properties[i].name);
        if (expected)
            check_property(&device->properties[i], expected);
        compared += expected != NULL;
    }
    /* It leaves out the platform, the half configuration where there is none, and a renamed one. */
    assert_in_range(compared, device->property_count - 3, device->property_count);
    assert_in_range(device->property_count, 52, 60);
}

DEVICE_TEST(a_device_is_chosen_by_id_type_or_part_of_its_name)
{
    const kw_device_info *device = kw_context_device(context);
    assert_string_equal(kw_context_device(open_context(text_of("device=%s", device->id)))->name,
                        device->name);
    const char *part = text_of("%.*s", (int)strcspn(device->name, " "), device->name);
    check_contains(kw_context_device(open_context(text_of("device=%s", part)))->name, part);
    const char *type = device->type == KW_DEVICE_GPU ? "gpu" : "cpu";
    assert_int_equal(kw_context_device(open_context(text_of("device=%s", type)))->type,
                     device->type);
    if (is_on(context, "opencl"))
        assert_true(
            is_on(open_context(text_of("device=auto opencl_device_type=%s", type)), "opencl"));
    assert_true(is_on(open_context("device=host opencl_device_type=accelerator"), "host"));
}

TEST(the_host_has_no_made_up_properties)
{
    const kw_device_info *host = kw_context_device(open_context(""));
    assert_non_null(kw_device_property(host, "DEVICE_MAX_COMPUTE_UNITS"));
    assert_null(kw_device_property(host, "DEVICE_MAX_SAMPLERS"));
    assert_null(kw_device_property(host, "DEVICE_MAX_WORK_GROUP_SIZE"));
}

TEST(one_thread_on_the_host_has_one_last_cache)
{
    const char *listing =
        check_status(run_program("lscpu", "--bytes", "--caches=NAME,ONE-SIZE"), 0).output;
    const char *row = strstr(listing, "L3");
    const double bytes = row ? strtod(row + 2, NULL) : 0;
    if (!bytes)
        skip();
    const outcome result =
        check_status(run_program("env", "OMP_NUM_THREADS=1", "OCL_ICD_VENDORS=.",
                                 "CUDA_VISIBLE_DEVICES=", command_path(), "devices", "--json"),
                     0);
    check_near(number_at(result.json, "devices.0.properties.DEVICE_GLOBAL_MEM_CACHE_SIZE"), bytes,
               0);
}

TEST(without_drivers_the_host_is_left_and_the_cure_is_given)
{
    const outcome result =
        check_status(run_program("env", "OCL_ICD_VENDORS=.",
                                 "CUDA_VISIBLE_DEVICES=", command_path(), "devices", "--json"),
                     0);
    assert_int_equal(json_array_size(json_at(result.json, "devices")), 1);
    assert_true(number_at(result.json, "devices.0.properties.DEVICE_MAX_COMPUTE_UNITS") >= 1);
    check_contains(json_string_value(json_at(result.json, "absent.1.reason")), "pocl-opencl-icd");
    check_contains(check_status(run_kernwise("bench", "launch", "--device", "hots"), 2).errors,
                   "did you mean 'host'");
}
