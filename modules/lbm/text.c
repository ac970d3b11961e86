/* The text of the solver's kernels: its files, and the macros that make them a model of this flow.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "lbm/solver.h"

extern const kw_source kwm_lbm_kernels_lattices, kwm_lbm_kernels_collision,
    kwm_lbm_kernels_streaming, kwm_lbm_kernels_face_table, kwm_lbm_kernels_step,
    kwm_lbm_kernels_faces, kwm_lbm_kernels_state, kwm_lbm_kernels_measures,
    kwm_lbm_kernels_cumulant, kwm_lbm_kernels_storage, kwm_lbm_kernels_curves, kwm_lbm_kernels_heat,
    kwm_lbm_kernels_fields, kwm_lbm_kernels_openings, kwm_lbm_kernels_native_cell,
    kwm_lbm_kernels_tiles, kwm_lbm_kernels_sweep;

static const struct {
    const char *path;
    const kw_source *source;
} files[] = {
    {"<lbm>/lattices.kw", &kwm_lbm_kernels_lattices},
    {"<lbm>/collision.kw", &kwm_lbm_kernels_collision},
    {"<lbm>/cumulant.kw", &kwm_lbm_kernels_cumulant},
    {"<lbm>/storage.kw", &kwm_lbm_kernels_storage},
    {"<lbm>/heat.kw", &kwm_lbm_kernels_heat},
    {"<lbm>/fields.kw", &kwm_lbm_kernels_fields},
    {"<lbm>/curves.kw", &kwm_lbm_kernels_curves},
    {"<lbm>/streaming.kw", &kwm_lbm_kernels_streaming},
    {"<lbm>/face_table.kw", &kwm_lbm_kernels_face_table},
    {"<lbm>/step.kw", &kwm_lbm_kernels_step},
    {"<lbm>/faces.kw", &kwm_lbm_kernels_faces},
    {"<lbm>/state.kw", &kwm_lbm_kernels_state},
    {"<lbm>/measures.kw", &kwm_lbm_kernels_measures},
    {"<lbm>/native_cell.kw", &kwm_lbm_kernels_native_cell},
    {"<lbm>/openings.kw", &kwm_lbm_kernels_openings},
    {"<lbm>/tiles.kw", &kwm_lbm_kernels_tiles},
    {"<lbm>/sweep.kw", &kwm_lbm_kernels_sweep},
};

/* The solver's files, with room for so many more. The caller frees them. */
static kw_source *list_files(size_t more)
{
    kw_source *includes = calloc(KWI_COUNT(files) + more, sizeof *includes);
    for (size_t i = 0; includes && i < KWI_COUNT(files); i++)
        includes[i] = (kw_source){files[i].path, files[i].source->text, files[i].source->size};
    return includes;
}

/* The text is the solver's cell functions, and then `source`, which may be one of its files. */
static kw_status read_kernel(kw_lbm *lbm, const kw_source *source, const char *name,
                             kw_kernel **kernel)
{
    KWI_FREED char *text = NULL;
    KWI_FREED kw_source *includes = list_files(1 + source->include_count);
    const char *path = source->path ? source->path : "kernel.kw";
    if (!includes ||
        asprintf(&text, "#include \"<lbm>/streaming.kw\"\n#include \"%s\"\n", path) < 0)
        return kwi_out_of_memory();
    size_t count = KWI_COUNT(files);
    if (source->text)
        includes[count++] = (kw_source){path, source->text, source->size};
    for (size_t i = 0; i < source->include_count; i++)
        includes[count++] = source->includes[i];
    return kw_kernel_create(lbm->context,
                            &(kw_source){"<lbm>", text, 0, includes, count, source->is_embedded},
                            name, kernel);
}

/* Defines the model for whichever of the two is given. Only a step knows of eddies. Elsewhere a
 * force costs nothing, so one build serves either way. */
static kw_status define_model(const kw_lbm *lbm, bool collides, kw_kernel *kernel,
                              kw_native *native)
{
    const kw_lbm_params *params = &lbm->params;
    const bool is_advected = kwm_lbm_is_advected(params);
    const bool is_forced = params->force[0] != 0 || params->force[1] != 0 || params->force[2] != 0;
    const bool opens = native || kernel == lbm->kernels[KWM_OPEN_FACES] ||
                       kernel == lbm->kernels[KWM_OPEN_EARLY] || kernel == lbm->kernels[KWM_SETTLE];
    const kwi_label inlets =
                        kwi_integer_label(lbm->soft_faces & kwm_lbm_faces_of(params, KW_LBM_INLET)),
                    outlets = kwi_integer_label(lbm->soft_faces &
                                                kwm_lbm_faces_of(params, KW_LBM_OUTLET));
    char scale[64];
    snprintf(scale, sizeof scale, lbm->exponent < 0 ? "(1 / %" PRIu64 ".0)" : "%" PRIu64 ".0",
             (uint64_t)1 << abs(lbm->exponent));
    const struct {
        const char *name, *value; /* NULL leaves it undefined */
    } macros[] = {
        {"LBM_LATTICE", lbm->lattice->name},
        {"LBM_REST", is_advected ? "0" : "1"},
        {"LBM_ADVECTED", is_advected ? "1" : "0"},
        {"LBM_FORCED", is_forced || params->heat || !collides ? "1" : "0"},
        {"LBM_SMAGORINSKY", collides && params->smagorinsky > 0 ? "1" : "0"},
        {"LBM_BUOYANT", params->heat ? "1" : NULL},
        {"LBM_CUMULANT", collides && lbm->info.collision == KW_LBM_CUMULANT ? "1" : NULL},
        {"LBM_SOFT_INLETS", opens ? inlets.text : NULL},
        {"LBM_SOFT_OUTLETS", opens ? outlets.text : NULL},
        {"LBM_SCALE", params->precision == KW_F16 ? scale : NULL},
    };
    for (size_t i = 0; i < KWI_COUNT(macros); i++)
        if (macros[i].value)
            KWI_TRY(kernel ? kw_kernel_define(kernel, macros[i].name, macros[i].value)
                           : kw_native_define(native, macros[i].name, macros[i].value));
    if (native)
        return kw_native_set_precision(native, lbm->real);
    KWI_TRY(kw_kernel_set_grid(kernel, lbm->info.grid));
    return kw_kernel_set_precision(kernel, lbm->real);
}

kw_status kwm_lbm_read_kernel(kw_lbm *lbm, const kw_source *source, const char *name, bool collides,
                              kw_kernel **kernel)
{
    KWI_TRY(read_kernel(lbm, source, name, kernel));
    const kw_status status = define_model(lbm, collides, *kernel, NULL);
    if (status) {
        kw_kernel_destroy(*kernel);
        *kernel = NULL;
    }
    return status;
}

kw_status kwm_lbm_read_pass(kw_lbm *lbm, const char *file)
{
    KWI_FREED char *text = NULL;
    KWI_FREED kw_source *includes = list_files(0);
    if (!includes || asprintf(&text, "#include \"<lbm>/%s\"\n", file) < 0)
        return kwi_out_of_memory();
    KWI_TRY(kw_native_create(lbm->context,
                             &(kw_source){"<lbm>", text, 0, includes, KWI_COUNT(files), true},
                             "lbm_pass", NULL, &lbm->pass));
    return define_model(lbm, true, NULL, lbm->pass);
}
