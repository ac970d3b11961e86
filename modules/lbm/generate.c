/* Stand-alone source: the solver's collision, in the functions that boltzgen offers. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "lbm/lattice.h"
#include "lbm/template.h"

extern const kw_source kwm_lbm_kernels_lattices, kwm_lbm_kernels_collision,
    kwm_lbm_kernels_standalone;

typedef struct target {
    const char *name;
    const char *velocity_parameter[2], *velocity[2]; /* in two and in three dimensions */
    kwm_hole holes[7];
} target;

#define VECTORS                                                                                    \
    {", $REAL2 velocity", ", $REAL3 velocity"},                                                    \
    {                                                                                              \
        "velocity.x, velocity.y, 0", "velocity.x, velocity.y, velocity.z"                          \
    }

static const target targets[] = {
    {"cl",
     VECTORS,
     {{"KW_FUNC", "static inline"},
      {"KW_TABLE", "__constant"},
      {"KW_UNROLL", "#pragma unroll"},
      {"KW_GLOBAL", "__global"},
      {"$CALLED", "__kernel"},
      {"$LAUNCHED", "__kernel"},
      {"$LONG", "long"}}},
    {"cpp",
     {", const real velocity[2]", ", const real velocity[3]"},
     {"velocity[0], velocity[1], 0", "velocity[0], velocity[1], velocity[2]"},
     {{"KW_FUNC", "static inline"},
      {"KW_TABLE", "static const"},
      {"KW_UNROLL", "#pragma GCC unroll 27"},
      {"KW_GLOBAL", ""},
      {"$CALLED", ""},
      {"$LAUNCHED", ""},
      {"$LONG", "long long"}}},
    {"cuda",
     VECTORS,
     {{"KW_FUNC", "static __device__ __forceinline__"},
      {"KW_TABLE", "static __device__ const"},
      {"KW_UNROLL", "#pragma unroll"},
      {"KW_GLOBAL", ""},
      {"$CALLED", "__device__"},
      {"$LAUNCHED", "extern \"C\" __global__"},
      {"$LONG", "long long"}}},
};

#define PHASE(suffix, name)                                                                        \
    {                                                                                              \
        {"$SUFFIX", suffix}, {"$ARRIVING", "LBM_" name "_ARRIVING"},                               \
            {"$LEAVING", "LBM_" name "_LEAVING"}, {"$LEFT", "LBM_" name "_LEFT"},                  \
            {"$RESTING", "LBM_" name "_RESTING"},                                                  \
    }

typedef struct pattern {
    const char *name, *parameters, *arguments;
    kwm_hole phases[2][5];
} pattern;

static const pattern patterns[] = {
    [KW_LBM_AA] = {"AA",
                   "KW_GLOBAL real *f",
                   "f",
                   {PHASE("_tick", "TICK"), PHASE("_tock", "TOCK")}},
    [KW_LBM_AB] = {"AB",
                   "KW_GLOBAL real *f_next, KW_GLOBAL real *f_prev",
                   "f_next, f_prev",
                   {PHASE("", "AB")}},
    [KW_LBM_SSS] = {"SSS",
                    "KW_GLOBAL real *f, KW_GLOBAL const $LONG *control",
                    "f, control",
                    {PHASE("", "SSS")}},
};

static const struct function {
    const char *request, *name, *piece, *more_parameters, *more_arguments;
} functions[] = {
    {"collide_and_stream", "collide_and_stream", "collide", "", ""},
    {"collide", "collide", "collide", "", ""},
    {"equilibrilize", "equilibrilize", "equilibrilize", "", ""},
    {"collect_moments", "collect_moments", "collect_moments", "", ""},
    {"momenta_boundary", "velocity_momenta_boundary", "velocity_momenta_boundary", "$VECTOR",
     ", velocity"},
    {"momenta_boundary", "density_momenta_boundary", "density_momenta_boundary", ", real density",
     ", density"},
    {"bounce_back_boundary", "bounce_back_boundary", "bounce_back_boundary", "", ""},
};

typedef struct job {
    const kw_lbm_source_params *params;
    const kwm_lattice *lattice;
    const target *language;
    int64_t size[3], cells;
    unsigned chosen; /* a bit for each of `functions` */
    kwm_template page;
} job;

static const char *piece(const char *name)
{
    return kwm_template_piece(kwm_lbm_kernels_standalone.text, name);
}

static void set_holes(kwm_template *page, const kwm_hole *holes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        kwm_template_set(page, holes[i].name, holes[i].value);
}

static kw_status choose_functions(job *work, const char *request)
{
    const bool is_all = strcasecmp(request, "default") == 0;
    unsigned found = 0;
    for (size_t i = 0; i < KWI_COUNT(functions); i++)
        found |= (unsigned)(is_all ? strcmp(functions[i].request, "collide") != 0
                                   : strcasecmp(functions[i].request, request) == 0)
                 << i;
    work->chosen |= found;
    return found
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT,
                          "unknown function '%s'; known: collide_and_stream (or collide), "
                          "equilibrilize, collect_moments, momenta_boundary, bounce_back_boundary",
                          request);
}

static kw_status take_size(job *work)
{
    const int64_t *size = work->params->size;
    const int axes = work->lattice->axes;
    if ((axes == 2) != (size[2] == 0 || size[2] == 1))
        return kwi_fail(KW_ERROR_INPUT, "%s needs a geometry of %d numbers", work->lattice->name,
                        axes);
    work->cells = work->size[2] = 1;
    for (int axis = 0; axis < axes; axis++) {
        if (size[axis] < 3 || size[axis] > UINT32_MAX / work->cells)
            return kwi_fail(KW_ERROR_INPUT,
                            "the geometry needs 3 cells or more along each axis, "
                            "and fewer than 2^32 in all, since ids are unsigned int");
        work->cells *= work->size[axis] = size[axis];
    }
    return KW_OK;
}

static kw_status take_params(job *work)
{
    const kw_lbm_source_params *params = work->params;
    KWI_CHECK_RESERVED(params, "kw_lbm_source_params");
    for (size_t i = 0; params->target && i < KWI_COUNT(targets); i++)
        work->language = strcasecmp(params->target, targets[i].name) ? work->language : &targets[i];
    if (!work->language)
        return kwi_fail(KW_ERROR_INPUT, "unknown target '%s'; known: cl, cpp, cuda",
                        params->target ? params->target : "");
    KWI_TRY(kwm_lattice_find(params->lattice, &work->lattice));
    KWI_TRY(take_size(work));
    if (!(params->tau > 0.5 && params->tau < 1e9))
        return kwi_fail(KW_ERROR_INPUT, "tau is %g, but must be above 0.5", params->tau);
    if (params->precision > KW_F64 || params->streaming > KW_LBM_SSS || params->order > KW_AOS ||
        params->collision > KW_LBM_TRT)
        return kwi_fail(KW_ERROR_INPUT,
                        "the precision must be f32 or f64, and the other choices from their lists");
    if (params->streaming == KW_LBM_SSS && params->order == KW_AOS)
        return kwi_fail(KW_ERROR_INPUT, "SSS streaming shifts whole components, so it needs the "
                                        "layout SOA: use that, or AA or AB");
    for (size_t i = 0; params->functions && params->functions[i]; i++)
        KWI_TRY(choose_functions(work, params->functions[i]));
    return work->chosen ? KW_OK : choose_functions(work, "default");
}

/* As a whole number times a power of ten, since a locale might put a comma for the point. */
static void define_rate(const job *work, const char *name, double tau)
{
    const int digits = 17 + (int)floor(log10(tau));
    fprintf(work->page.out, "#define %s %.0Lfe-%d%s\n", name, powl(10, digits) * (1 / tau), digits,
            work->params->precision == KW_F32 ? "f" : "");
}

static void write_constants(const job *work)
{
    const kw_lbm_source_params *params = work->params;
    const int64_t *size = work->size;
    const int64_t strides[2][3] = {{size[1] * size[2], size[2], 1},
                                   {1, size[0], size[0] * size[1]}};
    FILE *out = work->page.out;
    fprintf(out,
            "/* Made by Kernwise: %s, %s streaming, %" PRId64 " x %" PRId64 " x %" PRId64
            " cells.\n"
            " * An array of populations holds LBM_Q * LBM_CELLS values. Call equilibrilize on any\n"
            " * cell, and the other functions on any but those of the outermost layer. */\n",
            work->lattice->name, patterns[params->streaming].name, size[0], size[1], size[2]);
    if (params->precision == KW_F64 && strcmp(work->language->name, "cl") == 0)
        fputs("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n", out);
    fprintf(out, "#define LBM_LATTICE %s\n#define LBM_CELLS %" PRId64 "\n#define LBM_AOS %d\n",
            work->lattice->name, work->cells, params->order == KW_AOS);
    for (int axis = 0; axis < 3; axis++)
        fprintf(out, "#define LBM_STRIDE_%c %" PRId64 "\n", "XYZ"[axis],
                strides[params->is_x_fastest][axis]);
    define_rate(work, "LBM_EVEN_RATE", params->tau);
    define_rate(work, "LBM_ODD_RATE", kwm_partner_tau(params->collision, 0, params->tau));
    fputs("#define LBM_REST 0\n\n", out);
}

static void write_function(job *work, const struct function *function)
{
    const pattern *streaming = &patterns[work->params->streaming];
    const bool collects = strcmp(function->name, "collect_moments") == 0;
    const pattern *arrays =
        collects && work->params->streaming == KW_LBM_AB ? &patterns[KW_LBM_AA] : streaming;
    const kwm_hole holes[] = {
        {"$NAME", function->name},
        {"$ARRAYS", arrays->parameters},
        {"$PASSED", arrays->arguments},
        {"$PARAMETERS", collects ? "$ARRAYS, KW_GLOBAL real *moments" : "$ARRAYS"},
        {"$ARGUMENTS", collects ? "$PASSED, moments" : "$PASSED"},
        {"$MORE_PARAMETERS", function->more_parameters},
        {"$MORE_ARGUMENTS", function->more_arguments}};
    set_holes(&work->page, holes, KWI_COUNT(holes));
    for (size_t phase = 0; phase < 2 && streaming->phases[phase][0].name; phase++) {
        set_holes(&work->page, streaming->phases[phase], KWI_COUNT(streaming->phases[phase]));
        kwm_template_write(&work->page, piece("head"));
        kwm_template_write(&work->page, piece(function->piece));
        if (work->params->has_cell_lists)
            kwm_template_write(&work->page, piece(work->language->name));
    }
}

static void write_source(job *work)
{
    const int deep = work->lattice->axes == 3;
    const kwm_hole holes[] = {
        {"real", "$REAL"},
        {"$REAL", work->params->precision == KW_F64 ? "double" : "float"},
        {"$INDEX", work->cells * work->lattice->directions > INT32_MAX ? "$LONG" : "int"},
        {"$VECTOR", work->language->velocity_parameter[deep]},
        {"$VELOCITY", work->language->velocity[deep]},
        {"$LOAD", piece("load")},
        {"$STORE", piece("store")},
        {"#include \"lattices.kw\"", kwm_lbm_kernels_lattices.text}};
    set_holes(&work->page, holes, KWI_COUNT(holes));
    set_holes(&work->page, work->language->holes, KWI_COUNT(work->language->holes));
    write_constants(work);
    kwm_template_write(&work->page, kwm_lbm_kernels_collision.text);
    fputc('\n', work->page.out);
    kwm_template_write(&work->page, piece("common"));
    kwm_template_write(&work->page, piece(patterns[work->params->streaming].name));
    for (size_t i = 0; i < KWI_COUNT(functions); i++)
        if (work->chosen >> i & 1)
            write_function(work, &functions[i]);
}

kw_status kw_lbm_generate(const kw_lbm_source_params *params, char **text)
{
    KWI_REQUIRE(params);
    KWI_REQUIRE(text);
    job work = {params};
    *text = NULL;
    KWI_TRY(take_params(&work));
    if (!(work.page.out = kwi_text_open(text)))
        return kwi_out_of_memory();
    write_source(&work);
    if (!(ferror(work.page.out) | fclose(work.page.out)))
        return KW_OK;
    free(*text);
    *text = NULL;
    return kwi_out_of_memory();
}
