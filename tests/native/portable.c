/* Native kernels in portable text, on every back end. All share one source, and so one build. */
#include <math.h>
#include <string.h>

#include "support/test.h"

static const char text[] =
    "KW_KERNEL void axpy(KW_INOUT real *y, KW_IN real *x, real a, int64_t n)\n"
    "{\n"
    "    for (int64_t i = kw_global_id(0); i < n; i += kw_global_size(0))\n"
    "        y[i] += 0.5 * a * sqrt(x[i]);\n"
    "}\n"
    "KW_KERNEL void number(KW_OUT int *ids, int width, int height)\n"
    "{\n"
    "    const int64_t x = kw_global_id(0), y = kw_global_id(1), z = kw_global_id(2);\n"
    "    if (x < width && y < height)\n"
    "        ids[x + width * (y + height * z)] = x + 100 * y + 10000 * z;\n"
    "}\n"
    "#define WAIT KW_BARRIER()\n"
    "KW_KERNEL KW_BOUNDS(16, 1, 1) void reverse(KW_INOUT int *values)\n"
    "{\n"
    "    KW_LOCAL int tile[16];\n"
    "    tile[kw_local_id(0)] = values[kw_global_id(0)];\n"
    "    WAIT;\n"
    "    values[kw_global_id(0)] = tile[15 - kw_local_id(0)];\n"
    "}\n"
    "KW_KERNEL KW_BOUNDS(16, 1, 1) void total(KW_INOUT int *sum, KW_IN int *values, int n)\n"
    "{\n"
    "    KW_LOCAL int part;\n"
    "    if (kw_local_id(0) == 0) part = 0;\n"
    "    KW_BARRIER();\n"
    "    kw_atomic_add(&part, kw_global_id(0) < n ? values[kw_global_id(0)] : 0);\n"
    "    KW_BARRIER();\n"
    "    if (kw_local_id(0) == 0) kw_atomic_add(sum, kw_atomic_or(&part, 0));\n"
    "}\n"
    "#if KW_HOST\n"
    "KW_KERNEL void total_host(KW_INOUT int *sum, KW_IN int *values, int n)\n"
    "{\n"
    "    int part = 0;\n"
    "#pragma omp parallel for reduction(+ : part)\n"
    "    for (int i = 0; i < n; i++) part += values[i];\n"
    "    *sum += part;\n"
    "}\n"
    "#endif\n"
    "typedef struct span { int first, step; } span;\n"
    "KW_KERNEL void atoms(KW_INOUT int64_t *wide, KW_INOUT int *narrow, KW_INOUT float *sum,\n"
    "                     KW_OUT int *own, span s)\n"
    "{\n"
    "    const int i = kw_global_id(0), v = s.first + s.step * i;\n"
    "    kw_atomic_add(wide, (int64_t)v * 4294967296);\n"
    "    kw_atomic_min(wide + 1, v);\n"
    "    kw_atomic_max(narrow, v);\n"
    "    kw_atomic_and(narrow + 1, ~(1 << i % 8));\n"
    "    if (kw_atomic_cas(narrow + 2, 0, 1) == 0) kw_atomic_add(narrow + 3, 1);\n"
    "    kw_atomic_exchange(narrow + 4, 7);\n"
    "    kw_atomic_add(sum, 1);\n"
    "    kw_atomic_store(own + i, v);\n"
    "    KW_FENCE();\n"
    "    own[i] = kw_atomic_load(own + i) + 1;\n"
    "}\n"
    "KW_KERNEL void shift(KW_OUT real *to, KW_IN real *from, int64_t origin)\n"
    "{\n"
    "    to[kw_global_id(0)] = from[origin + kw_global_id(0) - 1];\n"
    "}\n";

static kw_native *make(kw_context *context, const char *name, const kw_native_geometry *geometry)
{
    kw_native *native = NULL;
    check_ok(kw_native_create(context, &(kw_source){.path = "test.kw", .text = text}, name, NULL,
                              &native));
    check_ok(kw_native_set_geometry(native, geometry));
    return native;
}

static kw_field *count_up(kw_context *context, kw_type type, int length)
{
    double *values = temporary((size_t)length, sizeof *values);
    for (int i = 0; i < length; i++)
        values[i] = i;
    kw_field *array = make_array(context, type, length, NULL);
    write_values(array, values);
    return array;
}

DEVICE_TEST(sizes_scalars_and_arrays_change_with_no_new_build)
{
    kw_native *axpy =
        make(context, "axpy", &(kw_native_geometry){.group = {"16"}, .items = {"min(n, 64)"}});
    check_ok(kw_native_bind(axpy, "x", count_up(context, KW_F32, 300)));
    int64_t builds = -1;
    for (int n = 300; n >= 0; n -= n > 20 ? 140 : 10) {
        kw_field *y = count_up(context, KW_F32, 300);
        check_ok(kw_native_bind(axpy, "y", y));
        check_ok(kw_native_set(axpy, "a", n + 1));
        check_ok(kw_native_set_integer(axpy, "n", n));
        check_ok(kw_native_run(axpy));
        builds = builds < 0 ? kw_context_counters(context)->builds : builds;
        const double *found = read_values(y);
        for (int i = 0; i < 300; i++)
            check_near(found[i], i + (i < n ? 0.5 * (n + 1) * sqrt(i) : 0), 1e-3);
    }
    kw_native *other = make(context, "number", &(kw_native_geometry){0});
    check_ok(kw_native_bind(other, "ids", make_array(context, KW_I32, 1, NULL)));
    check_ok(kw_native_set(other, "width", 1));
    check_ok(kw_native_set(other, "height", 1));
    check_ok(kw_native_prepare(other));
    assert_int_equal(kw_context_counters(context)->builds, builds);
}

DEVICE_TEST(ids_cover_three_axes)
{
    kw_native *number = make(context, "number", &(kw_native_geometry){.group = {"4", "2"}});
    kw_field *ids = make_array(context, KW_I32, 105, NULL);
    const kw_native_info *info = NULL;
    check_ok(kw_native_bind(number, "ids", ids));
    check_ok(kw_native_set(number, "width", 7));
    check_ok(kw_native_set(number, "height", 5));
    check_ok(kw_native_set_size(number, 7, 5, 3));
    check_ok(kw_native_run(number));
    check_ok(kw_native_describe(number, &info));
    check(info->groups[0] == 2 && info->groups[1] == 3 && info->groups[2] == 3, "wrong groups");
    const double *found = read_values(ids);
    for (int i = 0; i < 105; i++)
        assert_int_equal(found[i], i % 7 + 100 * (i / 7 % 5) + 10000 * (i / 35));
}

DEVICE_TEST(a_barrier_works_or_asks_for_a_host_body)
{
    kw_native *reverse =
        make(context, "reverse", &(kw_native_geometry){.group = {"16"}, .groups = {"2"}});
    kw_field *values = count_up(context, KW_I32, 32);
    check_ok(kw_native_bind(reverse, "values", values));
    if (is_on(context, "host")) {
        check_fails(kw_native_run(reverse), KW_ERROR_UNSUPPORTED, "barrier", "reverse_host");
        return;
    }
    const kw_native_info *info = NULL;
    check_ok(kw_native_run(reverse));
    check_ok(kw_native_describe(reverse, &info));
    check(info->local_bytes >= 64, "the tile is not counted");
    check(info->registers > 0 || !is_on(context, "cuda"), "the registers are not counted");
    const double *found = read_values(values);
    for (int i = 0; i < 32; i++)
        assert_int_equal(found[i], i ^ 15);
}

DEVICE_TEST(a_host_body_stands_in)
{
    kw_native *total =
        make(context, "total", &(kw_native_geometry){.group = {"16"}, .items = {"n"}});
    kw_field *sum = make_array(context, KW_I32, 1, NULL);
    check_ok(kw_native_bind(total, "sum", sum));
    check_ok(kw_native_bind(total, "values", count_up(context, KW_I32, 100)));
    check_ok(kw_native_set(total, "n", 100));
    check_ok(kw_native_run(total));
    assert_int_equal(*read_values(sum), 4950);
}

DEVICE_TEST(atomics_and_a_struct_argument)
{
    kw_native *atoms =
        make(context, "atoms", &(kw_native_geometry){.group = {"16"}, .groups = {"4"}});
    kw_field *wide = make_array(context, KW_I64, 2, NULL),
             *sum = make_array(context, KW_F32, 1, NULL);
    kw_field *narrow = make_array(context, KW_I32, 5, (int[]){0, 1023, 0, 0, 0});
    kw_field *own = make_array(context, KW_I32, 64, NULL);
    check_ok(kw_native_bind(atoms, "wide", wide));
    check_ok(kw_native_bind(atoms, "narrow", narrow));
    check_ok(kw_native_bind(atoms, "sum", sum));
    check_ok(kw_native_bind(atoms, "own", own));
    check_fails(kw_native_set(atoms, "s", 1), KW_ERROR_INPUT, "kw_native_set_bytes");
    check_ok(kw_native_set_bytes(atoms, "s", (int[]){-5, 2}, 2 * sizeof(int)));
    check_ok(kw_native_run(atoms));
    check_near(read_values(wide)[0], 0x1p32 * (63 * 64 - 5 * 64), 0);
    check_near(read_values(wide)[1], -5, 0);
    assert_memory_equal(read_values(narrow), ((double[]){121, 768, 1, 1, 7}), 5 * sizeof(double));
    check_near(*read_values(sum), 64, 0);
    check_near(read_values(own)[63], 122, 0);
}

DEVICE_TEST(a_field_comes_with_fresh_ghosts)
{
    kw_grid *grid =
        make_grid(context, &(kw_grid_params){.size = {16}, .ghost = 1, .edge = KW_EDGE_PERIODIC});
    kw_field *from = make_field(grid, &(kw_field_params){.levels = 2});
    kw_field *to = make_array(context, KW_F32, 16, NULL);
    kw_native *shift = make(context, "shift", &(kw_native_geometry){.group = {"16"}});
    check_ok(kw_native_bind_level(shift, "from", from, 1));
    check_ok(kw_native_bind(shift, "to", to));
    check_ok(kw_native_set_integer(shift, "origin", kw_grid_layout(grid)->origin));
    check_ok(kw_native_prepare(shift));
    write_values(from, read_values(count_up(context, KW_F32, 16)));
    kw_field_cycle(from);
    check_ok(kw_native_run(shift));
    for (int i = 0; i < 16; i++)
        check_near(read_values(to)[i], (i + 15) % 16, 0);
}

DEVICE_TEST(mistakes_are_named_before_any_build)
{
    kw_native *axpy = NULL;
    check_fails(kw_native_create(context, &(kw_source){.path = "test.kw", .text = text}, "axpi",
                                 NULL, &axpy),
                KW_ERROR_INPUT, "test.kw has no kernel 'axpi'", "axpy");
    axpy = make(context, "axpy", &(kw_native_geometry){.group = {"GRUOP"}});
    check_ok(kw_native_add_tunable(axpy, "GROUP", "0, 16"));
    check_fails(kw_native_run(axpy), KW_ERROR_INPUT, "GRUOP", "GROUP");
    check_ok(kw_native_set_geometry(axpy, &(kw_native_geometry){.group = {"GROUP"}}));
    check_fails(kw_native_run(axpy), KW_ERROR_INPUT, "'y' of 'axpy' has nothing");
    check_fails(kw_native_set(axpy, "y", 1), KW_ERROR_INPUT, "is a pointer");
    check_fails(kw_native_set(axpy, "n", 0.5), KW_ERROR_INPUT, "is an integer");
    check_ok(kw_native_bind(axpy, "x", make_array(context, KW_F32, 1, NULL)));
    check_ok(kw_native_bind(axpy, "y", make_array(context, KW_I32, 1, NULL)));
    check_fails(kw_native_run(axpy), KW_ERROR_INPUT, "real", "i32");
    check_ok(kw_native_bind(axpy, "y", make_array(context, KW_F32, 1, NULL)));
    check_ok(kw_native_set(axpy, "a", 1));
    check_ok(kw_native_set(axpy, "n", 1));
    check_ok(kw_native_require(axpy, "GROUP < 16"));
    check_fails(kw_native_run(axpy), KW_ERROR_UNSUPPORTED, "groups of 0 x 1 x 1");
    check_ok(kw_native_require(axpy, "GROUP > 4"));
    check_fails(kw_native_run(axpy), KW_ERROR_INPUT, "GROUP > 4", "no configuration is legal");
    assert_int_equal(kw_context_counters(context)->builds, 0);
}

DEVICE_TEST(a_kernel_calls_a_function_of_an_earlier_file_and_errors_keep_their_place)
{
    const kw_source helpers = {"helpers.kw", "KW_FUNC int twice(int x) { return 2 * x; }"},
                    faulty = {"faulty.kw", "\nint missing = absent;"},
                    own = {"own.kw", "KW_KERNEL void own(KW_INOUT int *x) { x[0] = twice(x[0]); }"};
    kw_field *x = make_array(context, KW_I32, 1, &(int32_t){21});
    for (int fails = 0; fails < 2; fails++) {
        kw_native *native = NULL;
        const kw_source *const earlier[] = {&helpers, fails ? &faulty : NULL, NULL};
        check_ok(kw_native_create(context, &own, "own", &(kw_native_params){.earlier = earlier},
                                  &native));
        check_ok(kw_native_set_geometry(native, &(kw_native_geometry){.group = {"1"}}));
        check_ok(kw_native_bind(native, "x", x));
        if (fails)
            check_fails(kw_native_run(native), KW_ERROR_BUILD, "faulty.kw", "absent");
        else
            check_ok(kw_native_run(native));
    }
    check_near(*read_values(x), 42, 0);
}
