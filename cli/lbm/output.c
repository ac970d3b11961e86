/* The density and the velocity, as files. */
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "formats/vti.h"
#include "lbm/case.h"
#include "picture.h"

enum { DENSITY, VELOCITY, QUANTITIES };
static const char *const names[QUANTITIES] = {"density", "velocity"};

typedef struct snapshot {
    lbm_run *run;
    bool is_final;
    int64_t size[3];
    kw_field *fields[QUANTITIES];
    kwi_tensor values[QUANTITIES];
} snapshot;

static void free_snapshot(snapshot *state)
{
    for (int i = 0; i < QUANTITIES; i++) {
        kw_field_destroy(state->fields[i]);
        kwi_tensor_free(&state->values[i]);
    }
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
        json_array_append_new(state->run->files, cli_json_text(path->data));
    return KW_OK;
}

/* Reads a box into a tensor of the shape (z, y, x, components), less what is unused. */
static kw_status fetch(const snapshot *state, int quantity, const kw_box *box, kwi_tensor *tensor)
{
    const kw_field_info *info = kw_field_describe(state->fields[quantity]);
    *tensor = (kwi_tensor){info->type};
    for (int axis = state->run->info->axes - 1; axis >= 0; axis--)
        tensor->shape[tensor->dimensions++] = box->count[axis];
    if (quantity == VELOCITY)
        tensor->shape[tensor->dimensions++] = info->components;
    KWI_TRY(kwi_tensor_allocate(tensor));
    return kw_field_read_box(state->fields[quantity], 0, box, tensor->values);
}

static kw_box whole(const snapshot *state)
{
    return (kw_box){{0}, {state->size[0], state->size[1], state->size[2]}};
}

static kw_status write_picture(const snapshot *state, int quantity)
{
    const int axis = state->run->setup.slice_axis;
    kw_box slice = whole(state);
    slice.first[axis] = state->run->setup.slice_at;
    slice.count[axis] = 1;
    KWI_SCOPED(kwi_tensor_free) kwi_tensor plane = {0};
    KWI_TEXT(path);
    KWI_TRY(fetch(state, quantity, &slice, &plane));
    KWI_TRY(name_file(state, names[quantity], "png", &path));
    return cli_picture_write(path.data, &plane, state->size[axis == 0],
                             state->size[axis == 2 ? 1 : 2]);
}

/* ParaView draws arrows and streamlines only of vectors with three components. */
static kw_status widen(const kwi_tensor *flat, kwi_tensor *wide)
{
    const size_t size = kw_type_size(flat->type), cells = kwi_tensor_count(flat) / 2;
    *wide = (kwi_tensor){flat->type, 2, {(int64_t)cells, 3}};
    KWI_TRY(kwi_tensor_allocate(wide));
    for (size_t cell = 0; cell < cells; cell++)
        memcpy((char *)wide->values + 3 * cell * size, (char *)flat->values + 2 * cell * size,
               2 * size);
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

static kw_status write_image_data(const snapshot *state)
{
    KWI_SCOPED(kwi_tensor_free) kwi_tensor wide = {0};
    KWI_TEXT(path);
    if (state->run->info->axes == 2)
        KWI_TRY(widen(&state->values[VELOCITY], &wide));
    const kwi_vti_array arrays[] = {
        {names[DENSITY], &state->values[DENSITY]},
        {names[VELOCITY], wide.values ? &wide : &state->values[VELOCITY]}};
    KWI_TRY(name_file(state, "flow", "vti", &path));
    KWI_TRY(kwi_vti_write(path.data, state->size, arrays, QUANTITIES));
    return state->is_final ? KW_OK : write_collection(state->run);
}

static kw_status write_quantity(snapshot *state, int quantity, unsigned formats)
{
    const kw_box all = whole(state);
    KWI_TEXT(path);
    if (formats & (LBM_NPY | LBM_VTI))
        KWI_TRY(fetch(state, quantity, &all, &state->values[quantity]));
    if (formats & LBM_NPY) {
        KWI_TRY(name_file(state, names[quantity], "npy", &path));
        KWI_TRY(kwi_npy_write(path.data, &state->values[quantity]));
    }
    return formats & LBM_PNG ? write_picture(state, quantity) : KW_OK;
}

kw_status lbm_write_fields(lbm_run *run, bool is_final)
{
    const int64_t *size = run->setup.params.size;
    /* The final state is a run's result, unless the case asks for no files at all. */
    const unsigned formats = run->setup.formats | (is_final && run->setup.formats ? LBM_NPY : 0);
    KWI_SCOPED(free_snapshot)
    snapshot state = {run, is_final, {size[0], size[1], KWI_MAX(size[2], 1)}};
    if (!formats)
        return KW_OK;
    KWI_TRY(kw_lbm_fields(run->solver, &state.fields[DENSITY], &state.fields[VELOCITY]));
    for (int quantity = 0; quantity < QUANTITIES; quantity++)
        KWI_TRY(write_quantity(&state, quantity, formats));
    return formats & LBM_VTI ? write_image_data(&state) : KW_OK;
}
