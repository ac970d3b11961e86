/* kernwise lbm generate: its source compiles, and under our own dispatcher finds the solver's flow.
 */
#include <dlfcn.h>
#include <string.h>

#include "device/cuda/nvrtc.h"
#include "lbm/helpers.h"

/* Bounce-back cells and the outermost layer lie around the fluid. */
enum { BORDER = 2, STEPS = 1200, ROOM = 27 * 1000 };
static const int64_t fluid[3] = {5, 6, 3};

typedef struct variant {
    const char *lattice, *precision, *layout, *streaming, *index;
} variant;

static const variant variants[] = {{"D2Q9", "double", "AOS", "AB", "XYZ"},
                                   {"D2Q9", "double", "SOA", "SSS", "ZYX"},
                                   {"D3Q19", "single", "SOA", "AA", "XYZ"}};

static bool is_deep(const variant *way)
{
    return way->lattice[1] == '3';
}

static int64_t side(const variant *way, int axis)
{
    return axis < 2 || is_deep(way) ? fluid[axis] + 2 * (int64_t)BORDER : 1;
}

static const char *generate(const char *target, const variant *way)
{
    return check_status(run_kernwise("lbm", "generate", target, "--lattice", way->lattice,
                                     "--precision", way->precision, "--layout", way->layout,
                                     "--streaming", way->streaming, "--index", way->index,
                                     "--geometry", is_deep(way) ? "9:10:7" : "9:10", "--tau", "0.8",
                                     "--model", "BGK", "--disable-cse", "--extras",
                                     "cell_list_dispatch"),
                        0)
        .output;
}

static const char *with_dispatcher(const char *target, const variant *way, const char *language)
{
    return text_of(
        "%s\n#define REAL %s\n#define %s 1\n#define DEEP %d\n#define NX 9\n#define NY 10\n"
        "#define NZ %d\n#define GID %s\n#define STEPS %d\n%s\n%s",
        generate(target, way), is_deep(way) ? "float" : "double", way->streaming, is_deep(way),
        (int)side(way, 2), *way->index == 'X' ? "(i * NY + j) * NZ + k" : "(k * NY + j) * NX + i",
        STEPS, language, read_file(source_path("tests/lbm/dispatcher.kw")));
}

/* In a steady flow, bounce-back cells are the solver's walls. A forced row is left out, since one
 * reports it before its collision and the other after. */
static void check_moments(const variant *way, const double *moments)
{
    const int axes = 2 + is_deep(way);
    kw_lbm_params params = {way->lattice,
                            {fluid[0], fluid[1], is_deep(way) ? fluid[2] : 0},
                            0.1,
                            .precision = is_deep(way) ? KW_F32 : KW_F64};
    for (int face = 0; face < 2 * axes; face++)
        params.faces[face].kind = KW_LBM_WALL;
    params.faces[KW_Y_LOW] = (kw_lbm_face){KW_LBM_FORCED_DENSITY, .density = 1.01};
    params.faces[KW_Y_HIGH] =
        (kw_lbm_face){KW_LBM_FORCED_VELOCITY, {0.0625, 0, is_deep(way) ? 0.03125 : 0}};
    const flow expected = solve(open_context("device=host"), &params, STEPS);
    for (int64_t cell = 0; cell < expected.cells; cell++) {
        const int64_t i = cell % fluid[0] + BORDER, j = cell / fluid[0] % fluid[1] + BORDER;
        const int64_t k = is_deep(way) ? cell / fluid[0] / fluid[1] + BORDER : 0;
        const int64_t gid = *way->index == 'X' ? (i * side(way, 1) + j) * side(way, 2) + k
                                               : (k * side(way, 1) + j) * side(way, 0) + i;
        for (int part = 0; j > BORDER && j < fluid[1] + BORDER - 1 && part <= axes; part++)
            check_near(moments[gid * (axes + 1) + part],
                       part ? expected.velocity[cell * axes + part - 1] : expected.density[cell],
                       is_deep(way) ? 1e-5 : 1e-8);
    }
}

TEST(generated_cpp_finds_the_solvers_flow)
{
    for (const variant *way = variants; way < variants + KWI_COUNT(variants); way++) {
        write_file("lbm.cpp",
                   with_dispatcher("cpp", way,
                                   "#define ENTRY extern \"C\"\n#define GLOBAL\n"
                                   "#define LONG long long\n#define COUNT , 1\n"
                                   "#define LID const REAL lid[3] = {0.0625, 0, 0.03125}"));
        const char *path = text_of("./%s.so", way->streaming);
        check_status(run_program("c++", "-std=c++11", "-O1", "-Wall", "-Wdouble-promotion",
                                 "-Werror", "-shared", "-fPIC", "lbm.cpp", "-o", path),
                     0);
        void *library = dlopen(path, RTLD_NOW), *arrays[5];
        void (*drive)(void *, void *, void *, void *, void *) = NULL;
        check(library && (*(void **)&drive = dlsym(library, "drive")), "%s", dlerror());
        for (size_t i = 0; i < KWI_COUNT(arrays); i++)
            arrays[i] = temporary(ROOM, sizeof(double));
        drive(arrays[0], arrays[1], arrays[2], arrays[3], arrays[4]);
        dlclose(library);
        check_ok(
            kw_type_convert(is_deep(way) ? KW_F32 : KW_F64, arrays[2], KW_F64, arrays[0], ROOM));
        check_moments(way, arrays[0]);
    }
}

HARDWARE_TEST(generated_opencl_finds_the_solvers_flow)
{
    static const char *const names[] = {"a", "b", "moments", "control", "ids"};
    if (!is_on(context, "opencl"))
        skip();
    /* PoCL compiles each of the many kernels by itself. */
    const size_t count = is_on_gpu(context) ? KWI_COUNT(variants) : 1;
    for (const variant *way = variants; way < variants + count; way++) {
        const kw_type real = is_deep(way) ? KW_F32 : KW_F64,
                      types[] = {real, real, real, KW_I64, KW_U32};
        const char *text = with_dispatcher(
            "cl", way,
            text_of("#define ENTRY __kernel\n#define GLOBAL __global\n#define LONG long\n"
                    "#define COUNT\n#define LID const %s",
                    is_deep(way) ? "float3 lid = {0.0625f, 0, 0.03125f}"
                                 : "double2 lid = {0.0625, 0}"));
        const kw_native_params params = {
            .arguments = "KW_INOUT void *a, KW_INOUT void *b, KW_INOUT void *moments, "
                         "KW_INOUT void *control, KW_INOUT void *ids"};
        kw_native *drive = NULL;
        kw_field *arrays[KWI_COUNT(names)];
        check_ok(kw_native_create(context, &(kw_source){"lbm.cl", text}, "drive", &params, &drive));
        for (size_t i = 0; i < KWI_COUNT(names); i++)
            check_ok(kw_native_bind(drive, names[i],
                                    arrays[i] = make_array(context, types[i], ROOM, NULL)));
        check_ok(kw_native_set_geometry(drive, &(kw_native_geometry){.group = {"1"}}));
        check_ok(kw_native_run(drive));
        check_moments(way, read_values(arrays[2]));
    }
}

TEST(generated_cuda_compiles)
{
    static const variant ways[] = {{"D3Q27", "double", "AOS", "AA", "ZYX"},
                                   {"D3Q7", "single", "SOA", "SSS", "XYZ"},
                                   {"D2Q9", "single", "SOA", "AB", "XYZ"}};
    KWI_TEXT(version);
    if (kwi_nvrtc_version(&version))
        skip();
    for (size_t i = 0; i < KWI_COUNT(ways); i++) {
        kwi_program built = {0};
        const kw_status status =
            kwi_nvrtc_compile("sm_90", generate("cuda", &ways[i]),
                              &(kwi_build_options){.extra = ""}, KWI_PTX, &built);
        const char *log = text_of("%s", kwi_text_string(&built.log));
        const char *code = text_of("%s", kwi_text_string(&built.binary));
        kwi_text_free(&built.binary);
        kwi_text_free(&built.log);
        check(!status, "%s", log);
        check_contains(code, ".entry collect_moments_", ".entry bounce_back_boundary_");
        check(!strstr(code, ".f64") == (*ways[i].precision == 's'), "the precision strays");
    }
}

#define GENERATE(...)                                                                              \
    run_kernwise("lbm", "generate", "--lattice", "D2Q9", "--geometry", "8:8", "--tau", "0.6",      \
                 __VA_ARGS__)

TEST(only_the_functions_asked_for_are_made_and_each_takes_its_cell)
{
    const char *text =
        check_status(GENERATE("--functions", "equilibrilize", "collect_moments", "cpp"), 0).output;
    check_contains(text, "\nvoid equilibrilize(float *f_next, float *f_prev, unsigned int gid)",
                   "\nvoid collect_moments(float *f, float *moments, unsigned int gid)");
    check(!strstr(text, "collide_and_stream") && !strstr(text, "_cells") && !strstr(text, "double"),
          "it holds more");
    check_contains(check_status(GENERATE("cl", "--functions", "collide"), 0).output,
                   "void collide(");
}

TEST(flags_that_make_no_sense_are_refused)
{
    static const char *const cases[][3] = {
        {"--tau", "0.5", "above 0.5"},     {"--lattice", "D3Q19", "3 numbers"},
        {"--geometry", "8x8", "x:y"},      {"--geometry", "70000:70000", "2^32"},
        {"--layout", "AOS", "SSS"},        {"--functions", "collect", "unknown function"},
        {"--precision", "half", "single"}, {"--steps", "3", "lbm run"}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        const outcome result = GENERATE("cl", "--streaming", "SSS", cases[i][0], cases[i][1]);
        check_contains(check_status(result, 2).errors, cases[i][2]);
        check(!*result.output, "it printed some source");
    }
    check_contains(check_status(GENERATE("fortran"), 2).errors, "unknown target");
    check_contains(GENERATE("cl", "--lattice", "D3Q7", "--geometry", "4:4:4").errors,
                   "advection-diffusion");
}
