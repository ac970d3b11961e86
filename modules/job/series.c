/* Writing VTK's collections, and XDMF. Names of fields are identifiers, so none needs escaping. */
#include "job/series.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/type.h"

static bool has_series(const kw_job *job, unsigned format)
{
    return job->formats & format && (job->output_every || format == KWJ_H5);
}

static kw_status name_series(const char *name, unsigned format, kwi_text *file)
{
    kwi_text_printf(file, "%s.%s", name, format == KWJ_H5 ? "xdmf" : "pvd");
    return kwi_text_status(file);
}

kw_status kwj_expect_series(kw_job *job, const char *name, unsigned format)
{
    KWI_TEXT(file);
    KWI_TRY(name_series(name, format, &file));
    return has_series(job, format) ? kwj_folder_expect(&job->folder, file.data, false) : KW_OK;
}

/* XDMF counts z first. */
static void add_triple(kwi_text *text, const double *values)
{
    kwi_text_printf(text,
                    "<DataItem Dimensions=\"3\" Precision=\"8\" Format=\"XML\">%s %s %s</DataItem>",
                    kwi_real_label(values[2]).text, kwi_real_label(values[1]).text,
                    kwi_real_label(values[0]).text);
}

static void add_attribute(kwi_text *text, const kw_field_info *info, const char *size,
                          const char *file)
{
    const kw_type type = info->type == KW_F16 ? KW_F32 : info->type;
    const bool is_signed = *kw_type_name(type) == 'i';
    kwi_text_printf(
        text,
        "  <Attribute Name=\"%s\" Center=\"Node\" AttributeType=\"%s\"><DataItem Dimensions=\"%s",
        info->name,
        info->components == 1   ? "Scalar"
        : info->components == 3 ? "Vector"
                                : "Matrix",
        size);
    if (info->components > 1)
        kwi_text_printf(text, " %d", info->components);
    kwi_text_printf(
        text,
        "\" NumberType=\"%s\" Precision=\"%zu\" Format=\"HDF\">%s:/%s</DataItem></Attribute>\n",
        kwi_type_is_floating(type) ? "Float"
        : kw_type_size(type) == 1  ? is_signed ? "Char" : "UChar"
        : is_signed                ? "Int"
                                   : "UInt",
        kw_type_size(type), file, info->name);
}

/* It has the fields that lie on the grid of the first. */
static void add_grid(kwi_text *text, const kwj_output *output, int64_t step, const char *file)
{
    const kw_grid *grid = kw_field_describe(*output->fields)->grid;
    const int64_t *cells = kw_grid_layout(grid)->size;
    char size[80];
    kwi_format(size, sizeof size, "%" PRId64 " %" PRId64 " %" PRId64, cells[2], cells[1], cells[0]);
    kwi_text_printf(text,
                    "<Grid Name=\"%s\"><Time Value=\"%" PRId64
                    "\"/>\n  <Topology TopologyType=\"3DCoRectMesh\" Dimensions=\"%s\"/>\n"
                    "  <Geometry GeometryType=\"ORIGIN_DXDYDZ\">",
                    output->name, step, size);
    add_triple(text, kw_grid_geometry(grid)->origin);
    add_triple(text, kw_grid_geometry(grid)->spacing);
    kwi_text_add(text, "</Geometry>\n");
    for (size_t i = 0; i < output->field_count; i++)
        if (kw_field_describe(output->fields[i])->grid == grid)
            add_attribute(text, kw_field_describe(output->fields[i]), size, file);
    kwi_text_add(text, "</Grid>\n");
}

static kw_status add_frame(const kw_job *job, const kwj_output *output, unsigned format,
                           int64_t frame, kwi_text *text)
{
    KWI_TEXT(name);
    KWI_TEXT(path);
    KWI_TRY(kwj_output_name(output->name, format, frame, &name));
    KWI_TRY(kwj_folder_path(&job->folder, name.data, &path));
    if (access(path.data, F_OK))
        return KW_OK;
    if (format == KWJ_H5)
        add_grid(text, output, frame == KWJ_FINAL ? job->step : frame, name.data);
    else
        kwi_text_printf(text, "    <DataSet timestep=\"%" PRId64 "\" file=\"%s\"/>\n", frame,
                        name.data);
    return KW_OK;
}

static kw_status write_list(const kw_job *job, const kwj_output *output, unsigned format,
                            int64_t frame, const char *path)
{
    KWI_TEXT(text);
    kwi_text_add(&text, "<?xml version=\"1.0\"?>\n");
    kwi_text_add(&text, format == KWJ_H5
                            ? "<Xdmf Version=\"2.0\"><Domain><Grid GridType=\"Collection\" "
                              "CollectionType=\"Temporal\">\n"
                            : "<VTKFile type=\"Collection\" version=\"0.1\">\n  <Collection>\n");
    if (frame == KWJ_FINAL)
        KWI_TRY(add_frame(job, output, format, frame, &text));
    for (int64_t step = 0; step <= frame; step += job->output_every)
        KWI_TRY(add_frame(job, output, format, step, &text));
    kwi_text_add(&text,
                 format == KWJ_H5 ? "</Grid></Domain></Xdmf>\n" : "  </Collection>\n</VTKFile>\n");
    KWI_TRY(kwi_text_status(&text));
    return kwi_file_write(path, text.data, text.size);
}

kw_status kwj_write_series(kw_job *job, const kwj_output *output, unsigned format, int64_t frame)
{
    if (!has_series(job, format) || (frame == KWJ_FINAL && job->output_every) ||
        !kw_field_describe(*output->fields)->grid)
        return KW_OK;
    KWI_TEXT(file);
    KWI_TEXT(path);
    KWI_TRY(name_series(output->name, format, &file));
    KWI_TRY(kwj_folder_claim(&job->folder, file.data, frame == KWJ_FINAL, &path));
    return kw_context_agree(job->context, kw_context_rank(job->context)
                                              ? KW_OK
                                              : write_list(job, output, format, frame, path.data));
}
