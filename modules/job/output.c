/* Naming a run's field files, and writing each format. A new format is one row and one writer. */
#include "job/output.h"

#include <inttypes.h>

#include "base/suggest.h"

static kw_status write_npy(const char *path, const kwj_output *output)
{
    return kwi_field_write_npy(path, *output->fields, &output->shape);
}

static kw_status write_png(const char *path, const kwj_output *output)
{
    return kwi_field_write_slice(path, *output->fields, output->slice_axis, output->slice_at);
}

static kw_status write_vti(const char *path, const kwj_output *output)
{
    return kwi_field_write_vti(path, output->fields, output->field_count, output->origin);
}

/* In the order of their bits. */
static const struct {
    const char *name;
    kw_status (*write)(const char *path, const kwj_output *output);
} known_formats[] = {{"npy", write_npy}, {"png", write_png}, {"vti", write_vti}};

kw_status kwj_read_output(kw_job *job, kwj_node output)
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
        KWI_TRY(known_formats[__builtin_ctz(formats)].write(path.data, output));
    }
    return KW_OK;
}
