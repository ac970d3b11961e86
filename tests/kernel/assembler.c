/* The guard against the faults of NVIDIA's assembler. */
#include "device/assembler.h"

#include <stdlib.h>
#include <string.h>

#include "context/context.h"
#include "device/cuda/nvrtc.h"
#include "support/test.h"

static bool was_rebuilt(const char *architecture, const char *extra, const char *condition)
{
    const char *text =
        text_of("extern \"C\" __global__ void add(float *a, const int *marks) {\n"
                "    const int x = marks[threadIdx.x];\n"
                "    float sum = 0;\n"
                "#pragma unroll\n"
                "    for (int k = 1; k < 15; k++) if (%s) sum += a[threadIdx.x + 100 * k];\n"
                "    a[threadIdx.x] = sum;\n"
                "}\n",
                condition);
    kwi_program program = {0};
    check_ok(kwi_nvrtc_compile(architecture, text, &(kwi_build_options){.extra = extra}, KWI_CUBIN,
                               &program));
    assert_int_equal(kwi_cubin_examine(&program.binary), KWI_SOUND);
    assert_null(strstr(kwi_text_string(&program.log), "without optimisation"));
    const bool has_masks = memmem(program.binary.data, program.binary.size, "kw_single_bits", 14);
    kwi_text_free(&program.binary);
    kwi_text_free(&program.log);
    return has_masks;
}

TEST(only_a_cubin_that_loads_conditions_by_the_byte_is_rebuilt)
{
    KWI_TEXT(version);
    if (kwi_nvrtc_version(&version))
        skip();
    assert_true(was_rebuilt("sm_90", "", "x >> k & 1"));
    assert_true(was_rebuilt("sm_80", "-lineinfo", "(short)x & 1 << k"));
    assert_false(was_rebuilt("sm_90", "", "x > k * k"));
    assert_false(was_rebuilt("sm_90", "", "x & 1"));
}

TEST(masks_of_one_bit_are_hidden_and_all_else_is_kept)
{
    static const char ptx[] = ".version 8.0\n.target sm_90\n.address_size 64\n.entry k()\n{\n"
                              "\tand.b32  \t%r1, %r9, -2147483648;\n"
                              "\tand.b32  \t%r2, %r9, 6;\n"
                              "\tand.b64  \t%rd3, %rd9, 4; }\n"
                              "\tand.b16  \t%rs1, %rs9, %rs8;\n"
                              "\tsetp.eq.s32 \t%p1, %r1, 0;\n"
                              "\tsetp.eq.s64 \t%p2, %rd30, 0;\n}\n";
    KWI_TEXT(all);
    KWI_TEXT(tests);
    assert_int_equal(kwi_ptx_hide_constants(ptx, false, &all).masks, 2);
    check_contains(all.data, ".address_size 64\n.visible .const",
                   "[kw_single_bits+248]; and.b32 %r1, %r9, kw_mask",
                   "[kw_single_bits+16]; and.b64 %rd3, %rd9, kw_mask; } }\n", "%r9, 6;",
                   "%rs9, %rs8;");
    assert_int_equal(kwi_ptx_hide_constants(ptx, true, &tests).masks, 1);
    check_contains(tests.data, "%rd9, 4;");
}

TEST(a_clamp_whose_result_is_tested_for_equality_is_rebuilt)
{
    KWI_TEXT(version);
    if (kwi_nvrtc_version(&version))
        skip();
    const char *tested = "a[max(min(x, 99), 0)] > (max(min(x, 99), 0) == 99 ? k : 0.5f)";
    assert_true(was_rebuilt("sm_90", "", tested));
    assert_false(was_rebuilt("sm_90", "", "a[max(min(x, 99), 0)] > k"));
    assert_false(was_rebuilt("sm_80", "", tested));
}

HARDWARE_TEST(a_clamped_index_knows_when_it_is_the_last)
{
    static const char text[] =
        "KW_CELL void look_up(kw_cell c, KW_OUT int *u, int shift) {\n"
        "    const int at = c.i - shift, i = at < 0 ? 0 : at < 50 ? at : 49;\n"
        "    u(0) = i == 49 ? shift : 7 * i;\n"
        "}\n";
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {128}}),
                             &(kw_field_params){.type = KW_I32});
    kw_kernel *kernel = NULL;
    check_ok(kw_kernel_create(context, &(kw_source){"clamp.kw", text}, "look_up", &kernel));
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_set(kernel, "shift", 20));
    check_ok(kw_kernel_run(kernel));
    const double *found = read_values(u);
    for (int i = 0; i < 128; i++)
        check_near(found[i], i < 20 ? 0 : i < 69 ? 7 * (i - 20) : 20, 0);
}

enum { SIDE = 12, CELLS = SIDE * SIDE * SIDE, Q = 19 };

/* Where the value that leaves a cell along link q lies: with the neighbour, or at a wall at home.
 */
static int slot_of(int cell, int q)
{
    /* The links are the offsets that leave some axis alone, with x fastest. */
    int offset = -1, there = 0;
    for (int seen = -1; seen < q; seen += offset % 3 == 1 || offset / 3 % 3 == 1 || offset / 9 == 1)
        offset++;
    for (int stride = 1; stride < CELLS; stride *= SIDE, offset /= 3) {
        const int coordinate = cell / stride % SIDE + offset % 3 - 1;
        if (coordinate < 0 || coordinate == SIDE)
            return cell * Q + Q - 1 - q;
        there += coordinate * stride;
    }
    return there * Q + q;
}

/* With no relaxation, the step only swaps the values of each pair of opposite links. */
static void check_miscompiled_kernel(kw_context *context)
{
    /* The fault was found in this shape, which a grid so small would not be given. */
    steer(context, is_on_gpu(context)
                       ? "specialize=no group_size_x=256 group_size_y=1 group_size_z=1"
                       : "specialize=no");
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {SIDE, SIDE, SIDE}, .ghost = 1});
    kw_field *populations = make_field(grid, &(kw_field_params){.components = Q});
    double *before = temporary((size_t)CELLS * Q, sizeof *before);
    for (int n = 0; n < CELLS * Q; n++)
        before[n] = (n * 7919 % 1021) / 65536.0;
    write_values(populations, before);

    kw_kernel *kernel = NULL;
    check_ok(kw_kernel_create(context,
                              &(kw_source){.path = source_path("tests/kernel/miscompiled.kw")},
                              "lbm_step_away", &kernel));
    const kw_argument_info *argument = NULL;
    for (size_t i = 0; (argument = kw_kernel_argument(kernel, i)); i++)
        if (argument->role == KW_ROLE_SCALAR)
            check_ok(
                kw_kernel_set(kernel, argument->name, strcmp(argument->name, "walls") ? 0 : 63));
    check_ok(kw_kernel_bind(kernel, "populations", populations));
    check_ok(kw_kernel_bind(kernel, "carrier", make_array(context, KW_F32, 1, NULL)));
    check_ok(kw_kernel_bind(kernel, "marks", make_field(grid, &(kw_field_params){.type = KW_I32})));
    check_ok(kw_kernel_run(kernel));

    const double *after = read_values(populations);
    for (int cell = 0; cell < CELLS; cell++)
        for (int q = 0; q < Q; q++)
            check_near(after[slot_of(cell, q)], before[slot_of(cell, Q - 1 - q)], 1e-7);
}

HARDWARE_TEST(the_kernel_that_was_miscompiled_is_right_with_no_workaround_of_its_own)
{
    if (repeats_host(context))
        skip();
    check_miscompiled_kernel(context);
}

/* The GPU passes for one of a later architecture, so its driver is given PTX. */
HARDWARE_TEST(it_is_right_on_a_gpu_that_is_newer_than_nvrtc)
{
    if (!is_on(context, "cuda"))
        skip();
    steer(context, "cache_dir=cache");
    char *target = context->device.target;
    kwi_format(target, sizeof context->device.target, "sm_%ld", strtol(target + 3, NULL, 10) + 1);
    check_miscompiled_kernel(context);
}

TEST(an_architecture_that_is_newer_than_nvrtc_gets_ptx_for_the_nearest)
{
    KWI_TEXT(version);
    if (kwi_nvrtc_version(&version))
        skip();
    kwi_program program = {0};
    check_ok(kwi_nvrtc_compile("sm_91", "__global__ void k() {}", &(kwi_build_options){.extra = ""},
                               KWI_CUBIN, &program));
    check_contains(program.binary.data, ".target sm_90", ".entry _Z1kv(");
    kwi_text_free(&program.binary);
    kwi_text_free(&program.log);
}
