/* A refused allocation in each call of the core, the tuner and native kernels. */
#include <string.h>

#include "faults/helpers.h"
#include "store/wisdom_entries.h"
#include "sweep.h"

enum { LENGTH = 24 };

static const kw_source header = {"weight.h", "#pragma once\n#define WEIGHT (2 * GPUCA_PAR_ONE)\n"};

/* The second way is wrong. */
static const kw_source cells = {
    "cells.kw",
    "#include \"weight.h\"\n"
    "#pragma kernwise tune WAY 0 1\n"
    "#pragma kernwise require WAY < 2\n"
    "KW_CELL void shift(kw_cell c, KW_OUT real *u, KW_IN real *u_p, KW_CONST int by, real add,\n"
    "                   KW_SUM real *total) {\n"
    "    u[c.id] = WEIGHT * GAIN * u_p[kw_at(c, by, 0, 0)] + add + WAY;\n"
    "    *total += u_p[c.id];\n"
    "}\n",
    .includes = &header, .include_count = 1};

static const kw_source table = {"table.csv",
                                "Architecture,default,OTHER\nCORE:,,\nTWO,1,2\nLB:,,\n"
                                "shift,\"[8, 4]\",\nPAR:,,\nONE,GPUCA_TWO,8\nscale_STEP,1,\n"};

static kw_field *make_ramp(kw_context *context)
{
    kw_grid *grid = NULL;
    kw_field *u = NULL;
    float values[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        values[i] = (float)i;
    MUST(kw_grid_create(context, &(kw_grid_params){{LENGTH}, 1, .edge = KW_EDGE_PERIODIC}, &grid));
    MUST(kw_field_create(grid, &(kw_field_params){.levels = 2, .name = "u"}, &u));
    MUST(kw_field_write(u, values));
    kw_field_cycle(u);
    return u;
}

static kw_kernel *run_shift(kw_context *context, kw_field *u)
{
    kw_kernel *kernel = NULL;
    float values[LENGTH];
    double total = 0;
    MUST(kw_context_load_table(context, &table, NULL));
    MUST(kw_kernel_create(context, &cells, "shift", &kernel));
    MUST(kw_kernel_define(kernel, "GAIN", "3"));
    MUST(kw_kernel_bind(kernel, "u", u));
    MUST(kw_kernel_set(kernel, "by", 1));
    MUST(kw_kernel_set(kernel, "add", 0.5));
    MUST(kw_kernel_run(kernel));
    MUST(kw_kernel_get(kernel, "total", &total));
    MUST(kw_field_read(u, values));
    check_near(total, LENGTH * (LENGTH - 1) / 2.0, 0);
    for (int i = 0; i < LENGTH; i++)
        check_near(values[i], 6 * ((i + 1) % LENGTH) + 0.5, 0);
    return kernel;
}

static void only_shift(kw_context *context)
{
    run_shift(context, make_ramp(context));
}

static void use_a_field(kw_field *u)
{
    kw_cells *list = NULL;
    float *array = NULL;
    MUST(kw_cells_create(kw_field_describe(u)->grid, (int64_t[]){3, 1}, 2, &list));
    MUST(kw_field_save(u, 0, KW_F64, "values", 0));
    MUST(kw_field_combine(u, (kw_term[]){{2, u, 0}, {1, u, 1}}, 2));
    MUST(kw_field_access_level(u, 0, KW_READ, (void **)&array));
    const int64_t origin = kw_grid_layout(kw_field_describe(u)->grid)->origin;
    check_near(array[origin + 2], 2 * 18.5 + 2, 0);
    MUST(kw_field_load(u, 1, KW_F64, "values", 0));
    MUST(kw_field_access_level(u, 1, KW_READ, (void **)&array));
    check_near(array[origin + 2], 18.5, 0);
}

static void use_the_core(kw_context *context)
{
    const kw_kernel_info *info = NULL;
    const char *text = NULL;
    MUST(kw_context_set(context, "profile", "yes"));
    kw_field *u = make_ramp(context);
    kw_kernel *kernel = run_shift(context, u);
    MUST(kw_kernel_describe(kernel, &info));
    MUST(kw_kernel_show(kernel, KW_LISTING_SOURCE, &text));
    check(strstr(text, "*total +="), "the listing is cut short");
    MUST(kw_context_write_trace(context, "trace.json"));
    use_a_field(u);
}

TEST(the_core_survives_a_refused_allocation)
{
    write_file("values", "");
    sweep(SETTINGS("device", "host"), use_the_core, NULL);
}

TEST(the_checks_of_debugging_survive_a_refused_allocation)
{
    sweep(SETTINGS("debug", "yes"), only_shift, NULL);
}

#define PINNED "vector_size_x", "1", "unroll_size_x", "1", "group_size_x", "8", "tile_size_x", "1"

/* Returns how many entries there are. Each is sound, exhaustive, and for the right way. */
static size_t check_wisdom(void)
{
    json_auto_t *entries = json_array(), *unread = json_object();
    kwi_wisdom_collect("wisdom", entries, unread);
    assert_int_equal(json_object_size(unread), 0);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        kwi_wisdom_entry entry;
        check_ok(kwi_wisdom_unpack(json_array_get(entries, i), &entry));
        assert_string_equal(json_string_value(json_object_get(entry.config, "WAY")), "0");
        assert_int_equal(entry.effort, KWI_TUNE_EXHAUSTIVE);
    }
    return json_array_size(entries);
}

static void forget(void)
{
    check_wisdom();
    remove_folder("wisdom");
    remove_folder("cache");
}

static void check_remembered(void)
{
    assert_int_equal(check_wisdom(), 1);
}

TEST(a_first_start_that_builds_and_tunes_survives_a_refused_allocation)
{
    sweep(SETTINGS(PINNED, "tune", "exhaustive", "cache_dir", "cache"), only_shift, forget);
}

TEST(a_refused_allocation_loses_no_wisdom)
{
    only_shift(open_context("vector_size_x=1 unroll_size_x=1 group_size_x=8 tile_size_x=1 "
                            "tune=exhaustive"));
    sweep(SETTINGS(PINNED, "tune", "quick"), only_shift, check_remembered);
}

static const kw_source scale = {
    "scale.kw", "#pragma kernwise tune WAY 0 1\n#pragma kernwise tune STEP 0 1\n"
                "KW_KERNEL void scale(KW_INOUT real *x, real by, int n) {\n"
                "    if (kw_global_id(0) < n) x[kw_global_id(0)] *= by + STEP * OFFSET + WAY;\n"
                "}\n"};

static void run_native(kw_context *context, bool is_trusted)
{
    kw_native *native = NULL;
    kw_field *x = NULL;
    const kw_native_info *info = NULL;
    float values[] = {1, 2, 3};
    MUST(kw_array_create(context, &(kw_array_params){KW_F32, 3}, &x));
    MUST(kw_field_write(x, values));
    MUST(kw_native_create(context, &scale, "scale", &(kw_native_params){.is_trusted = is_trusted},
                          &native));
    MUST(kw_context_load_table(context, &table, NULL));
    MUST(kw_native_define(native, "OFFSET", "1"));
    MUST(kw_native_add_tunable(native, "GROUP", "2"));
    MUST(kw_native_require(native, "GROUP > WAY"));
    MUST(kw_native_set_geometry(native, &(kw_native_geometry){{"GROUP"}, .items = {"n"}}));
    MUST(kw_native_bind(native, "x", x));
    MUST(kw_native_set(native, "by", 4));
    MUST(kw_native_set(native, "n", 3));
    MUST(kw_native_tune(native, NULL));
    MUST(kw_context_set(context, "profile", "yes"));
    MUST(kw_native_run(native));
    MUST(kw_native_describe(native, &info));
    MUST(kw_field_read(x, values));
    assert_memory_equal(values, ((float[]){5, 10, 15}), sizeof values);
}

static void run_trusted(kw_context *context)
{
    run_native(context, true);
}

static void run_isolated(kw_context *context)
{
    run_native(context, false);
}

TEST(a_native_kernel_survives_a_refused_allocation)
{
    sweep(SETTINGS("cache_dir", "cache"), run_trusted, forget);
}

TEST(tuning_in_workers_survives_a_refused_allocation)
{
    sweep(SETTINGS("tune", "exhaustive", "worker", build_path("kernwise-faulty")), run_isolated,
          forget);
}
