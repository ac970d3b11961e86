/* The density and the velocity, as files. */
#include <inttypes.h>
#include <unistd.h>

#include "base/file.h"
#include "field_files.h"
#include "lbm/case.h"

typedef struct snapshot {
    lbm_run *run;
    bool is_final;
    kw_field *fields[2]; /* the density and the velocity */
} snapshot;

static void free_snapshot(snapshot *state)
{
    kw_field_destroy(state->fields[0]);
    kw_field_destroy(state->fields[1]);
}

kw_status lbm_path(const lbm_run *run, const char *name, kwi_text *path)
{
    kwi_text_printf(path, "%s/%s", run->folder, name);
    return kwi_text_status(path);
}

/* `step` is negative for the final state. */
static kw_status series_path(const lbm_run *run, const char *stem, int64_t step, const char *type,
                             kwi_text *path)
{
    KWI_TRY(lbm_path(run, stem, path));
    if (step >= 0)
        kwi_text_printf(path, "_%06" PRId64, step);
    kwi_text_printf(path, ".%s", type);
    return kwi_text_status(path);
}

static kw_status name_file(const snapshot *state, const char *stem, const char *type,
                           kwi_text *path)
{
    KWI_TRY(
        series_path(state->run, stem, state->is_final ? -1 : state->run->info->step, type, path));
    if (state->is_final)
        json_array_append_new(state->run->files, kwi_json_text(path->data));
    return KW_OK;
}

/* Lists the series so far, with the files of the runs that this one resumes. */
static kw_status write_collection(const lbm_run *run)
{
    KWI_TEXT(text);
    KWI_TEXT(path);
    kwi_text_add(&text, "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\">\n"
                        "  <Collection>\n");
    for (int64_t step = 0; step <= run->info->step; step += run->setup.output_every) {
        KWI_TEXT(member);
        KWI_TRY(series_path(run, "flow", step, "vti", &member));
        if (access(member.data, F_OK) == 0)
            kwi_text_printf(&text, "    <DataSet timestep=\"%" PRId64 "\" file=\"%s\"/>\n", step,
                            kwi_path_name(member.data));
    }
    kwi_text_add(&text, "  </Collection>\n</VTKFile>\n");
    KWI_TRY(kwi_text_status(&text));
    KWI_TRY(lbm_path(run, "flow.pvd", &path));
    return kwi_file_write(path.data, text.data, text.size);
}

static kw_status write_quantity(const snapshot *state, kw_field *field, unsigned formats)
{
    const lbm_case *setup = &state->run->setup;
    const char *name = kw_field_describe(field)->name;
    const kwi_tensor shape = cli_field_shape(field);
    KWI_TEXT(values);
    KWI_TEXT(picture);
    if (formats & CLI_NPY) {
        KWI_TRY(name_file(state, name, "npy", &values));
        KWI_TRY(cli_write_npy(values.data, field, &shape));
    }
    if (!(formats & CLI_PNG))
        return KW_OK;
    KWI_TRY(name_file(state, name, "png", &picture));
    return cli_write_slice(picture.data, field, setup->slice_axis, setup->slice_at);
}

static kw_status write_apart(lbm_run *run, bool is_final, unsigned formats)
{
    KWI_SCOPED(free_snapshot) snapshot state = {run, is_final};
    KWI_TRY(kw_lbm_fields(run->solver, false, &state.fields[0], &state.fields[1]));
    KWI_TRY(write_quantity(&state, state.fields[0], formats));
    return write_quantity(&state, state.fields[1], formats);
}

/* ParaView draws arrows and streamlines only of vectors with three components. */
static kw_status write_together(lbm_run *run, bool is_final)
{
    KWI_SCOPED(free_snapshot) snapshot state = {run, is_final};
    KWI_TEXT(path);
    KWI_TRY(kw_lbm_fields(run->solver, true, &state.fields[0], &state.fields[1]));
    KWI_TRY(name_file(&state, "flow", "vti", &path));
    /* At the centres of the cells, in the coordinates of obstacles and probes. */
    KWI_TRY(cli_write_vti(path.data, state.fields, KWI_COUNT(state.fields), 0.5));
    return kw_context_agree(run->context,
                            lbm_is_first(run) && !is_final ? write_collection(run) : KW_OK);
}

kw_status lbm_write_fields(lbm_run *run, bool is_final)
{
    /* The final state is a run's result, unless the case asks for no files at all. */
    const unsigned formats = run->setup.formats | (is_final && run->setup.formats ? CLI_NPY : 0);
    if (formats & (CLI_NPY | CLI_PNG))
        KWI_TRY(write_apart(run, is_final, formats));
    return formats & CLI_VTI ? write_together(run, is_final) : KW_OK;
}
