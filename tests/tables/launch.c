/* What a table does to kernels at run time. */
#include <stdlib.h>
#include <string.h>

#include "support/test.h"
#include "tune/tables/in_force.h"

static void load(kw_context *context, const char *rows)
{
    const kw_source table = {"t.csv", text_of("Architecture,default\n%s", rows)};
    check_ok(kw_context_load_table(context, &table, NULL));
}

static kw_native *make_native(kw_context *context, const char *name, const char *text,
                              kw_field *out)
{
    kw_native *native = NULL;
    check_ok(kw_native_create(context, &(kw_source){"test.kw", text}, name, NULL, &native));
    check_ok(kw_native_bind(native, "out", out));
    return native;
}

static void check_launch(kw_native *native, kw_field *out, double group, double groups,
                         double value)
{
    check_ok(kw_native_run(native));
    const double *found = read_values(out);
    check_near(found[0], group, 0);
    check_near(found[1], groups, 0);
    check_near(found[2], value, 0);
}

#define REPORTER(value)                                                                            \
    "KW_KERNEL void report(KW_OUT int *out) { if (kw_global_id(0) == 0) {\n"                       \
    "    out[0] = kw_group_size(0); out[1] = (int)kw_group_count(0); out[2] = " value "; } }\n"

DEVICE_TEST(a_table_sets_the_block_the_grid_and_the_macros)
{
    kw_field *out = make_array(context, KW_I32, 3, NULL);
    kw_native *native =
        make_native(context, "report", REPORTER("GPUCA_PAR_N * (int)sizeof(GPUCA_PAR_T)"), out);
    const int units = kw_context_device(context)->compute_units;
    load(context, "LB:\nreport,\"[32, 3]\"\nPAR:\nN,5\nT,short\n");
    check_launch(native, out, 32, 3 * units, 10);

    /* Neither a forced grid nor what the kernel does not use is in its text. */
    const int64_t builds = kw_context_counters(context)->builds;
    const char *before = NULL, *after = NULL;
    check_ok(kw_native_show(native, KW_LISTING_SOURCE, &before));
    before = text_of("%s", before);
    load(context, "LB:\nreport,\"[32, 3, 7]\"\nother,64\nPAR:\nN,5\nT,short\nUNUSED,1\n");
    check_launch(native, out, 32, 7, 10);
    check_ok(kw_native_show(native, KW_LISTING_SOURCE, &after));
    assert_string_equal(before, after);
    assert_int_equal(kw_context_counters(context)->builds, builds);

    check_ok(kw_native_set_size(native, 100, 1, 1));
    check_launch(native, out, 32, 4, 10);
    load(context, "LB:\nreport,16\nPAR:\nN,2\nT,int\n");
    check_launch(native, out, 16, 7, 8);
    check_ok(kw_context_load_table(context, NULL, NULL));
    check_fails(kw_native_run(native), KW_ERROR_BUILD, "GPUCA_PAR_");
}

DEVICE_TEST(a_table_pins_tunables_until_it_is_dropped)
{
    kw_field *out = make_array(context, KW_I32, 3, NULL);
    kw_native *native = make_native(
        context, "report",
        "#pragma kernwise tune GROUP 8 16\n#pragma kernwise tune X 1 2\n" REPORTER("X * GROUP"),
        out);
    check_ok(
        kw_native_set_geometry(native, &(kw_native_geometry){.group = {"GROUP"}, .groups = {"2"}}));
    load(context, "LB:\nreport,\"[16, 1, 9]\"\nPAR:\nreport_X,2\n");
    check_launch(native, out, 16, 2, 32);
    check_ok(kw_context_load_table(context, NULL, NULL));
    check_launch(native, out, 8, 2, 8);
}

static const char *choice_of(kw_kernel *kernel, const char *name)
{
    const kw_kernel_info *info = NULL;
    check_ok(kw_kernel_describe(kernel, &info));
    size_t i = 0;
    while (strcmp(info->choices[i].name, name) != 0)
        i++;
    return info->choices[i].value;
}

HARDWARE_TEST(a_table_shapes_a_cell_kernel_and_spares_the_others)
{
    static const char pasted[] = "#define JOIN(a, b) a##b\n"
                                 "KW_CELL void fill(kw_cell c, KW_OUT int *u)\n"
                                 "{ u[c.id] = c.i + JOIN(GPUCA_PAR_, SHIFT); }";
    kw_context *fresh = open_context("cache_dir=cache");
    kw_field *u = make_field(make_grid(fresh, &(kw_grid_params){.size = {100}}),
                             &(kw_field_params){.type = KW_I32});
    kw_kernel *fill = make_kernel(fresh, "fill", pasted);
    kw_kernel *twice = make_kernel(
        fresh, "twice", "KW_CELL void twice(kw_cell c, KW_INOUT int *u) { u[c.id] *= 2; }");
    check_ok(kw_kernel_bind(fill, "u", u));
    check_ok(kw_kernel_bind(twice, "u", u));
    for (int shift = 1; shift <= 2; shift++) {
        write_file(text_of("%d.h", shift),
                   text_of("#define GPUCA_LB_twice 8, 2\n#define GPUCA_PAR_SHIFT %d\n", shift));
        steer(fresh, text_of("parameter_table=%d.h", shift));
        check_ok(kw_kernel_run(fill));
        check_ok(kw_kernel_run(twice));
        check_near(read_values(u)[99], 2 * (99 + shift), 0);
        assert_int_equal(kw_context_counters(fresh)->builds, 1 + shift);
    }
    assert_string_equal(choice_of(twice, "group_size_x"), "8");
    load(fresh, "PAR:\ntwice_unroll_size_x,0\n");
    check_fails(kw_kernel_run(twice), KW_ERROR_INPUT, "t.csv", "twice", "unroll_size_x");
}

DEVICE_TEST(the_host_can_read_the_table_and_a_bad_one_changes_nothing)
{
    load(context, "CORE:\nWARP,32\nLB:\nk_0_,\"[\"\"WARP\"\", 2, 9]\"\nPAR:\nT,half\n");
    check_fails(kw_context_load_table(context, &(kw_source){"t.csv", "Architecture,default\n"},
                                      &(kw_table_params){.architecture = "VEGA"}),
                KW_ERROR_INPUT, "VEGA", "default");
    kw_table_bounds bounds;
    const char *value = NULL;
    check_ok(kw_context_table_bounds(context, "k<0>", &bounds));
    assert_memory_equal(&bounds, &((kw_table_bounds){32, 2, 9}), sizeof bounds);
    check_ok(kw_context_table_value(context, "T", &value));
    assert_string_equal(value, "half");
    check_fails(kw_context_table_value(context, "WRAP", &value), KW_ERROR_INPUT, "'WARP'");
}

TEST(a_device_finds_the_column_that_is_named_after_it)
{
    static const struct {
        const char *name, *version, *column;
        kw_device_type type;
    } devices[] = {{"NVIDIA A100-SXM4-80GB", "sm_80", "A100", KW_DEVICE_GPU},
                   {"NVIDIA RTX A1000", "sm_86", "AMPERE", KW_DEVICE_GPU},
                   {"NVIDIA H100", "sm_90", "sm_90", KW_DEVICE_GPU},
                   {"Tesla T4", "sm_75", "default", KW_DEVICE_GPU},
                   {"Xeon", "OpenCL 3.0", "default_cpu", KW_DEVICE_CPU}};
    KWI_TABLE(table);
    check_ok(kwi_table_read(
        &table, &(kw_source){"t.csv", "Architecture,default,TESLA,AMPERE,A100,sm_90,default_cpu"},
        NULL, NULL));
    for (size_t i = 0; i < KWI_COUNT(devices); i++) {
        const kw_property version = {"DEVICE_VERSION", KW_PROPERTY_TEXT,
                                     .text = devices[i].version};
        const kw_device_info info = {.name = devices[i].name,
                                     .type = devices[i].type,
                                     .properties = &version,
                                     .property_count = 1};
        assert_string_equal(kwi_table_column_for(&table, &info), devices[i].column);
    }
}

/* It keeps 96 values alive, so it takes all the registers that it is allowed. */
static const char hungry[] =
    "extern \"C\" __global__ void hungry(float *out) {\n"
    "    float v[96], sum = 0;\n"
    "    _Pragma(\"unroll\") for (int i = 0; i < 96; i++) v[i] = out[2 + i] * threadIdx.x;\n"
    "    for (int turn = 0; turn < out[98]; turn++)\n"
    "        _Pragma(\"unroll\") for (int i = 0; i < 96; i++) v[i] += v[(i + 7) % 96] * v[i];\n"
    "    _Pragma(\"unroll\") for (int i = 0; i < 96; i++) sum += v[i];\n"
    "    if (blockIdx.x + threadIdx.x == 0) out[0] = blockDim.x + sum, out[1] = gridDim.x;\n"
    "}\n";

HARDWARE_TEST(min_blocks_limits_the_registers_on_a_gpu)
{
    if (!is_on(context, "cuda"))
        return;
    kw_field *out = make_array(context, KW_F32, 99, NULL);
    kw_native *native = NULL;
    check_ok(kw_native_create(context, &(kw_source){"test.cu", hungry}, "hungry", NULL, &native));
    check_ok(kw_native_bind(native, "out", out));
    for (int blocks = 1; blocks <= 4; blocks += 3) {
        const kw_native_info *info = NULL;
        load(context, text_of("LB:\nhungry,\"[256, %d]\"\n", blocks));
        check_launch(native, out, 256, blocks * kw_context_device(context)->compute_units, 0);
        check_ok(kw_native_describe(native, &info));
        check(blocks == 1 ? info->registers > 96 : info->registers <= 64,
              "%d blocks leave %d registers", blocks, (int)info->registers);
    }
}

TEST(min_blocks_limits_the_registers_in_a_check)
{
    write_file("k.cu", hungry);
    for (int blocks = 1; blocks <= 4; blocks += 3) {
        write_file("t.h", text_of("#define GPUCA_LB_hungry 256, %d\n", blocks));
        json_t *json = check_status(run_kernwise("check", "k.cu", "--as-written", "--json", "--set",
                                                 "parameter_table=t.h"),
                                    0)
                           .json;
        if (!json_array_size(json_at(json, "results")))
            skip();
        const double registers = number_at(json, "results.0.registers");
        check(blocks == 1 ? registers > 96 : registers <= 64, "%g registers", registers);
        assert_int_equal(number_at(json, "results.0.spilled_bytes") > 0, blocks == 4);
    }
}

HARDWARE_TEST(wisdom_fills_a_column_that_gives_the_tuned_shape)
{
    if (is_on(context, "opencl") && !is_on_gpu(context))
        return;
    write_file("k.kw", "#pragma kernwise tune WAY 1 2\n"
                       "KW_CELL void k(kw_cell c, KW_OUT real *u) { u[c.id] = c.i * WAY / WAY; }");
    write_file("job.yaml",
               "source: k.kw\ngrid: {size: [64, 64]}\nfields: {u: {}}\nstep: [k]\nsteps: 1\n");
    write_file("t.csv", "Architecture,default,OLD\nLB:\nk,4,2\n");
    json_t *tuned = check_status(run_kernwise("run", "job.yaml", "--json", "--set=tune=quick",
                                              "--set=tune_seconds=0.5", "--set=wisdom_dir=w"),
                                 0)
                        .json;
    check_status(run_kernwise("params", "from-wisdom", "t.csv", "--arch", "NEW", "-o", "t.csv",
                              "--set=wisdom_dir=w"),
                 0);
    check_status(run_kernwise("wisdom", "export", "w.json", "--set=wisdom_dir=w"), 0);
    check_contains(
        check_status(run_kernwise("params", "from-wisdom", "--arch=X", "--wisdom=w.json"), 0)
            .output,
        "\nk_WAY,,");
    check_contains(read_file("t.csv"), "default,OLD,NEW", "\nk,4,2,", "\nk_WAY,,,");
    json_t *again =
        check_status(run_kernwise("run", "job.yaml", "--json", "--set=tune=quick",
                                  "--set=parameter_table=t.csv", "--set=table_architecture=NEW"),
                     0)
            .json;
    assert_true(json_equal(json_at(tuned, "kernels.0.config"), json_at(again, "kernels.0.config")));
    check_near(number_at(again, "candidates"), 0, 0);
}
