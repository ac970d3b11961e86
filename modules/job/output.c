/* Naming a run's field files, and writing each format. A new format is one row and one writer. */
#include "job/output.h"

#include <inttypes.h>

#include "base/json.h"
#include "base/suggest.h"
#include "io/hdf5.h"

static kw_status write_npy(kw_job *job, const char *path, const kwj_output *output)
{
    (void)job;
    return kwi_field_write_npy(path, *output->fields, &output->shape);
}

/* Its label, and where the first cell begins and the last one ends. */
static json_t *describe_axis(const kw_grid *grid, int axis)
{
    const double spacing = kw_grid_geometry(grid)->spacing[axis],
                 first = kw_grid_geometry(grid)->origin[axis] - spacing / 2;
    return json_pack("[s#, f, f]", &"xyz"[axis], 1, first,
                     first + spacing * (double)kw_grid_layout(grid)->size[axis]);
}

/* The page of the run needs to know what each picture shows. */
static kw_status write_png(kw_job *job, const char *path, const kwj_output *output)
{
    double range[2] = {0};
    KWI_TRY(kwi_field_write_slice(path, *output->fields, &output->shape, output->slice_axis,
                                  output->slice_at, range));
    const kw_grid *grid = kw_field_describe(*output->fields)->grid;
    const int64_t *shape = output->shape.shape;
    const int across = output->slice_axis == 0, up = output->slice_axis == 2 ? 1 : 2;
    json_t *picture = json_pack(
        "{s:s, s:o, s:I, s:o, s:o, s:o, s:o, s:b, s:b, s:b}", "name", output->name, "path",
        json_string_nocheck(path), "step", (json_int_t)job->step, "least",
        kwi_json_number(range[0]), "most", kwi_json_number(range[1]), "across",
        grid ? describe_axis(grid, across)
             : json_pack("[s, f, f]", "point", -0.5, (double)shape[1] - 0.5),
        "up",
        grid ? describe_axis(grid, up)
             : json_pack("[s, f, f]", "step", 0.0, (double)(shape[0] * output->row_period)),
        "is_graph", (grid ? kw_grid_layout(grid)->size[up] : shape[0]) == 1, "is_gather", !grid,
        "is_length", output->shape.dimensions > (grid ? kw_grid_layout(grid)->axes : 2));
    job->pictures = job->pictures ? job->pictures : json_array();
    return kw_context_agree(
        job->context, json_array_append_new(job->pictures, picture) ? kwi_out_of_memory() : KW_OK);
}

static kw_status write_vti(kw_job *job, const char *path, const kwj_output *output)
{
    (void)job;
    return kwi_field_write_vti(path, output->fields, output->field_count, output->origin);
}

static kw_status write_h5(kw_job *job, const char *path, const kwj_output *output)
{
    (void)job;
    return kwi_field_write_hdf5(path, output->fields,
                                output->shapes ? output->shapes : &output->shape,
                                output->field_count);
}

/* In the order of their bits. */
static const struct {
    const char *name;
    kw_status (*write)(kw_job *job, const char *path, const kwj_output *output);
} known_formats[] = {{"npy", write_npy}, {"png", write_png}, {"vti", write_vti}, {"h5", write_h5}};

kw_status kwj_read_formats(kw_job *job, kwj_node output)
{
    const kwj_node list = kwj_get(output, "formats");
    job->formats = list.yaml ? 0 : job->formats;
    for (size_t i = 0; i < kwj_count(list); i++) {
        kwj_node item = kwj_item(list, i);
        const char *word = "";
        size_t row = 0;
        item.name = "format";
        KWI_TRY(kwj_require(item, "npy"));
        KWI_TRY(kwj_text(item, &word));
        KWI_TRY(kwj_locate(item, KWI_CHOOSE_ROW("format", word, known_formats, &row)));
        job->formats |= 1U << row;
    }
    /* A missing library should not show only when the run is over. */
    if (job->formats & KWJ_H5)
        KWI_TRY(kwj_locate(list, kwi_hdf5_load()));
    return KW_OK;
}

kw_status kwj_read_output(kw_job *job, kwj_node output)
{
    KWI_TRY(kwj_read_formats(job, output));
    return kwj_every(output, &job->output_every);
}

kw_status kwj_output_name(const char *name, unsigned format, int64_t frame, kwi_text *file)
{
    kwi_text_add(file, name);
    if (frame != KWJ_FINAL)
        kwi_text_printf(file, "_%06" PRId64, frame);
    kwi_text_printf(file, ".%s", known_formats[__builtin_ctz(format)].name);
    return kwi_text_status(file);
}

kw_status kwj_expect_output(kw_job *job, const char *name, unsigned formats)
{
    for (; formats; formats &= formats - 1) {
        KWI_TEXT(file);
        KWI_TRY(kwj_output_name(name, formats, KWJ_FINAL, &file));
        KWI_TRY(kwj_folder_expect(&job->folder, file.data, job->output_every));
    }
    return KW_OK;
}

kw_status kwj_write_output(kw_job *job, const kwj_output *output, unsigned formats, int64_t frame)
{
    for (; formats; formats &= formats - 1) {
        KWI_TEXT(file);
        KWI_TEXT(path);
        KWI_TRY(kwj_output_name(output->name, formats, frame, &file));
        KWI_TRY(kwj_folder_claim(&job->folder, file.data, frame == KWJ_FINAL, &path));
        KWI_TRY(known_formats[__builtin_ctz(formats)].write(job, path.data, output));
    }
    return KW_OK;
}
