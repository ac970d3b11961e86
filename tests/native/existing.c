/* Existing OpenCL and CUDA files, unchanged, and the body that they bring for host. */
#include <string.h>

#include "support/test.h"

/* Each gives y[i] = weights[1] * x[i ^ (GROUP - 1)], through local memory. */
static const kw_source opencl = {
    .path = "mirror.cl",
    .text = "typedef float real;\n"
            "__kernel __attribute__((reqd_work_group_size(1, 1, 1)))\n"
            "void mirror(__global real *y, __global const real *x, __constant float *weights, "
            "__local real *tile)\n"
            "{\n"
            "    tile[get_local_id(0)] = x[get_global_id(0)];\n"
            "    barrier(CLK_LOCAL_MEM_FENCE);\n"
            "    y[get_global_id(0)] = weights[1] * tile[GROUP - 1 - get_local_id(0)];\n"
            "}\n"};

static const kw_source cuda = {
    .path = "mirror.cu",
    .text = "#include <cuda_runtime.h>\n#include <stdint.h>\n"
            "__constant__ float weights[2];\n"
            "namespace shapes {\n"
            "template <class T> __global__ void __launch_bounds__(1) mirror(T *y, const T *x)\n"
            "{\n"
            "    extern __shared__ float tile[];\n"
            "    const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;\n"
            "    tile[threadIdx.x + 20000] = x[i];\n"
            "    __syncthreads();\n"
            "    y[i] = weights[1] * tile[GROUP - 1 - threadIdx.x + 20000];\n"
            "}\n"
            "}\n"};

static const kw_source body = {
    .path = "mirror.c",
    .text = "#include <stddef.h>\n"
            "void mirror(float y[], const float x[], const float *weights)\n"
            "{\n"
            "#pragma omp parallel for\n"
            "    for (size_t i = 0; i < 64; i++) y[i] = weights[1] * x[i ^ (GROUP - 1)];\n"
            "}\n"};

static kw_native *make_mirror(kw_context *context, kw_field *y)
{
    const bool is_cuda = is_on(context, "cuda");
    float values[64];
    for (int i = 0; i < 64; i++)
        values[i] = (float)i;
    kw_native *mirror = NULL;
    kw_field *weights = make_array(context, KW_F32, 2, (float[]){0, 3});
    check_ok(kw_native_create(context, is_cuda ? &cuda : &opencl,
                              is_cuda ? "shapes::mirror<float>" : "mirror",
                              &(kw_native_params){.host_source = &body}, &mirror));
    check_ok(kw_native_define(mirror, "GROUP", "16"));
    check_ok(kw_native_add_tunable(mirror, "SPARE", "0 1"));
    check_ok(
        kw_native_set_geometry(mirror, &(kw_native_geometry){.group = {"GROUP"},
                                                             .local_bytes = "4 * (GROUP + 20000)",
                                                             .is_bounded = true,
                                                             .min_groups = "2"}));
    check_ok(kw_native_set_size(mirror, 64, 1, 1));
    check_ok(kw_native_bind(mirror, "y", y));
    check_ok(kw_native_bind(mirror, "x", make_array(context, KW_F32, 64, values)));
    check_ok((is_cuda ? kw_native_bind_symbol : kw_native_bind)(mirror, "weights", weights));
    if (is_on(context, "opencl"))
        check_ok(kw_native_set_local(mirror, "tile", "4 * (GROUP + SPARE)"));
    return mirror;
}

DEVICE_TEST(local_memory_constants_and_bounds_reach_an_unchanged_file)
{
    kw_field *y = make_array(context, KW_F32, 64, NULL);
    check_ok(kw_native_run(make_mirror(context, y)));
    const double *found = read_values(y);
    for (int i = 0; i < 64; i++)
        check_near(found[i], 3 * (i ^ 15), 0);
}

HARDWARE_TEST(a_captured_launch_is_tuned_later_and_its_wisdom_found)
{
    kw_field *y = make_array(context, KW_F32, 64, NULL),
             *expected = make_array(context, KW_F32, 64, NULL);
    double values[64];
    for (int i = 0; i < 64; i++)
        values[i] = 3 * (i ^ 15);
    write_values(expected, values);
    kw_native *mirror = make_mirror(context, y);
    check_ok(kw_native_expect(mirror, "y", expected));
    check_ok(kw_native_require(mirror, "SPARE / 2 == 0 && !(GROUP < SPARE)"));
    check_ok(kw_native_capture(mirror, "a launch"));
    const outcome tuned =
        check_status(run_kernwise("tune", "a launch/mirror.json", "--json", "--fresh"), 0);
    assert_int_equal(number_at(tuned.json, "evaluated"), 2);
    assert_string_equal(json_string_value(json_at(tuned.json, "reference")), "problem");
    const kw_native_info *info = NULL;
    check_ok(kw_native_describe(mirror, &info));
    assert_string_equal(info->chosen_by, "wisdom");
    assert_string_equal(info->choices[0].value,
                        text_of("%.0f", number_at(tuned.json, "best.SPARE")));
}

DEVICE_TEST(a_wrong_language_or_declaration_is_refused)
{
    kw_native *mirror = NULL;
    const kw_source *own = is_on(context, "cuda")     ? &cuda
                           : is_on(context, "opencl") ? &opencl
                                                      : &body;
    check_fails(kw_native_create(context, own == &cuda ? &opencl : &cuda, "mirror", NULL, &mirror),
                KW_ERROR_UNSUPPORTED, "cannot run on", "device=");
    check_fails(kw_native_create(context, own, "mirror",
                                 &(kw_native_params){.arguments = "KW_OUT float *y"}, &mirror),
                KW_ERROR_INPUT, own->path, "but 1 are declared");
    const char *declared = own == &cuda   ? "float y, float *x"
                           : own == &body ? "float y, float *x, float *w"
                                          : "float y, float *x, float *w, __local float *t";
    check_fails(kw_native_create(context, own, "mirror", &(kw_native_params){.arguments = declared},
                                 &mirror),
                KW_ERROR_INPUT, "'y'", "is a pointer, but is declared as f32");
}
