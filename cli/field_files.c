#include "field_files.h"

#include <limits.h>

#include "base/file.h"
#include "io/vti.h"
#include "picture.h"

enum { MOST_FIELDS = 8 };

const char *const cli_format_names[] = {"npy", "png", "vti"};

kw_status cli_read_formats(cli_node list, unsigned *formats)
{
    *formats = list.yaml ? 0 : *formats;
    for (size_t i = 0; i < cli_count(list); i++) {
        cli_node item = cli_item(list, i);
        size_t format = 0;
        item.name = "format";
        KWI_TRY(cli_require(item, "npy"));
        KWI_TRY(CLI_CHOICE(item, cli_format_names, &format));
        *formats |= 1U << format;
    }
    return KW_OK;
}

kwi_tensor cli_field_shape(const kw_field *field)
{
    const kw_field_info *info = kw_field_describe(field);
    const kw_layout *layout = kw_grid_layout(info->grid);
    kwi_tensor shape = {info->type};
    for (int axis = layout->axes - 1; axis >= 0; axis--)
        shape.shape[shape.dimensions++] = layout->size[axis];
    if (info->components > 1)
        shape.shape[shape.dimensions++] = info->components;
    return shape;
}

kw_status cli_read_npy(const char *path, kw_field *field, const kwi_tensor *shape)
{
    kw_context *context = kw_field_describe(field)->context;
    kw_type type = shape->type;
    int64_t offset = 0;
    KWI_TRY(kw_context_agree(context, kwi_npy_locate(path, shape, &type, &offset)));
    if (offset)
        return kw_field_load(field, 0, type, path, offset);
    KWI_SCOPED(kwi_tensor_free) kwi_tensor tensor = {0};
    KWI_TRY(kw_context_agree(context, kwi_npy_read_like(path, shape, &tensor)));
    return kw_field_write(field, tensor.values);
}

/* What rank 0 has made: a file with all but the values, under its temporary name. */
typedef struct frame {
    char path[PATH_MAX];
    int64_t offsets[MOST_FIELDS];
} frame;

static kw_status fill_frame(kwi_output *output, frame *made, kw_field *const *fields,
                            const kwi_tensor *shapes, size_t count)
{
    kw_context *context = kw_field_describe(*fields)->context;
    const bool is_first = kw_context_rank(context) == 0;
    kwi_format(made->path, sizeof made->path, "%s", kwi_text_string(&output->temporary));
    KWI_TRY(kw_context_agree(context, is_first ? kwi_output_flush(output) : KW_OK));
    KWI_TRY(kw_context_broadcast(context, made, sizeof *made));
    for (size_t i = 0; i < count; i++)
        KWI_TRY(kw_field_save(fields[i], 0, shapes[i].type, made->path, made->offsets[i]));
    return kw_context_agree(context, is_first ? kwi_output_commit(output) : KW_OK);
}

kw_status cli_write_npy(const char *path, kw_field *field, const kwi_tensor *shape)
{
    kw_context *context = kw_field_describe(field)->context;
    KWI_OUTPUT(output);
    frame made = {""};
    kw_status status = kw_context_rank(context) == 0 ? kwi_output_open(&output, path) : KW_OK;
    if (output.stream)
        status = kwi_npy_frame(output.stream, shape, made.offsets);
    KWI_TRY(kw_context_agree(context, status));
    return fill_frame(&output, &made, &field, shape, 1);
}

kw_status cli_write_vti(const char *path, kw_field *const *fields, size_t count, double start)
{
    const kw_field_info *info = kw_field_describe(*fields);
    kwi_tensor shapes[MOST_FIELDS];
    kwi_vti_array arrays[MOST_FIELDS];
    if (count > MOST_FIELDS)
        return kwi_fail(KW_ERROR_INPUT, "%s can take at most %d fields", path, MOST_FIELDS);
    for (size_t i = 0; i < count; i++) {
        shapes[i] = cli_field_shape(fields[i]);
        shapes[i].type = shapes[i].type == KW_F16 ? KW_F32 : shapes[i].type;
        arrays[i] = (kwi_vti_array){kw_field_describe(fields[i])->name, &shapes[i]};
    }
    KWI_OUTPUT(output);
    frame made = {""};
    KWI_TRY(kw_context_agree(info->context, kw_context_rank(info->context) == 0
                                                ? kwi_output_open(&output, path)
                                                : KW_OK));
    const kw_layout *layout = kw_grid_layout(info->grid);
    const double origin[3] = {start, layout->axes > 1 ? start : 0, layout->axes > 2 ? start : 0};
    if (output.stream)
        kwi_vti_frame(output.stream, layout->size, origin, arrays, count, made.offsets);
    return fill_frame(&output, &made, fields, shapes, count);
}

kw_status cli_write_slice(const char *path, kw_field *field, int axis, int64_t at)
{
    const kw_field_info *info = kw_field_describe(field);
    const int64_t *size = kw_grid_layout(info->grid)->size;
    const int64_t width = size[axis == 0], height = size[axis == 2 ? 1 : 2];
    kw_box slice = {{0}, {size[0], size[1], size[2]}};
    slice.first[axis] = at;
    slice.count[axis] = 1;
    KWI_SCOPED(kwi_tensor_free)
    kwi_tensor plane = {info->type, 3, {height, width, info->components}};
    KWI_TRY(kw_context_agree(info->context, kwi_tensor_allocate(&plane)));
    KWI_TRY(kw_field_read_box(field, 0, &slice, plane.values));
    return kw_context_agree(info->context, kw_context_rank(info->context) == 0
                                               ? cli_picture_write(path, &plane, width, height)
                                               : KW_OK);
}
