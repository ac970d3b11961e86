/* Fields as npy, HDF5, VTK and PNG files. Rank 0 writes all but the values under the draft's name,
 * every rank then writes its own part of the values, and rank 0 gives the file its name. */
#include "io/field_files.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/type.h"
#include "io/hdf5.h"
#include "io/picture.h"
#include "io/vti.h"
#include "kernwise/team.h"

enum { MOST_FIELDS = 8 };

kwi_tensor kwi_field_shape(const kw_field *field)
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

static void find_largest(kw_type type, const void *values, size_t count, double *largest)
{
    for (size_t i = 0; i < count; i++) {
        const double size = fabs(kwi_type_load(type, values, i));
        *largest = isfinite(size) && size > *largest ? size : *largest;
    }
}

static kw_status check_largest(const char *path, kw_type type, double largest)
{
    const kw_status status = kwi_type_check_range(type, largest);
    return status ? kwi_fail(status, "%s: its largest value %s", path, kw_last_error()) : KW_OK;
}

/* A file that is cut short is left for the loading to refuse. */
static kw_status check_range(const char *path, kw_type type, int64_t offset,
                             const kwi_tensor *shape)
{
    if (type == shape->type || shape->type == KW_F64 || !kwi_type_is_floating(shape->type))
        return KW_OK;
    KWI_CLOSED FILE *stream = fopen(path, "rbe");
    if (!stream || fseeko(stream, offset, SEEK_SET))
        return kwi_file_fail("read", path, KW_ERROR_INPUT);
    double block[2048], largest = 0;
    for (size_t left = kwi_tensor_count(shape), got;
         (got = fread(block, kw_type_size(type), KWI_MIN(left, KWI_COUNT(block)), stream));
         left -= got)
        find_largest(type, block, got, &largest);
    return check_largest(path, shape->type, largest);
}

static kw_status read_whole(const char *path, const char *dataset, kw_type type, kwi_tensor *tensor)
{
    double largest = 0;
    KWI_TRY(dataset ? kwi_hdf5_read(path, dataset, tensor) : kwi_npy_read(path, tensor));
    find_largest(tensor->type, tensor->values, kwi_tensor_count(tensor), &largest);
    KWI_TRY(check_largest(path, type, largest));
    const kw_status status = kwi_tensor_convert(tensor, type);
    return status ? kwi_fail(status, "%s: %s", path, kw_last_error()) : KW_OK;
}

static kw_status locate(const char *path, const char *dataset, const kwi_tensor *wanted,
                        kw_type *type, int64_t *offset)
{
    if (!dataset)
        return kwi_npy_locate(path, wanted, type, offset);
    kwi_tensor found;
    KWI_TEXT(label);
    KWI_TRY(kwi_hdf5_locate(path, dataset, &found, offset));
    *type = found.type;
    kwi_text_printf(&label, "the dataset '%s' of %s", dataset, path);
    return kwi_check_shape(kwi_text_string(&label), &found, wanted);
}

/* With no dataset, it is an npy file. */
static kw_status read_field(const char *path, const char *dataset, kw_field *field,
                            const kwi_tensor *shape)
{
    kw_context *context = kw_field_describe(field)->context;
    kw_type type = shape->type;
    int64_t offset = 0;
    KWI_TRY(kw_context_agree(context, locate(path, dataset, shape, &type, &offset)));
    if (offset) {
        const bool is_first = kw_context_rank(context) == 0;
        KWI_TRY(
            kw_context_agree(context, is_first ? check_range(path, type, offset, shape) : KW_OK));
        return kw_field_load(field, 0, type, path, offset);
    }
    KWI_SCOPED(kwi_tensor_free) kwi_tensor tensor = {0};
    KWI_TRY(kw_context_agree(context, read_whole(path, dataset, shape->type, &tensor)));
    return kw_field_write(field, tensor.values);
}

kw_status kwi_field_read_npy(const char *path, kw_field *field, const kwi_tensor *shape)
{
    return read_field(path, NULL, field, shape);
}

kw_status kwi_field_read_hdf5(const char *path, const char *name, kw_field *field,
                              const kwi_tensor *shape)
{
    return read_field(path, name, field, shape);
}

kw_status kwi_fields_fill(kwi_output *output, kw_field *const *fields, const kwi_tensor *shapes,
                          const int64_t *offsets, size_t count)
{
    kw_context *context = kw_field_describe(*fields)->context;
    struct {
        char path[PATH_MAX];
        int64_t offsets[MOST_FIELDS];
    } draft = {""};
    kwi_format(draft.path, sizeof draft.path, "%s", kwi_text_string(&output->temporary));
    memcpy(draft.offsets, offsets, count * sizeof *offsets);
    KWI_TRY(kw_context_agree(context, output->stream ? kwi_output_flush(output) : KW_OK));
    KWI_TRY(kw_context_broadcast(context, &draft, sizeof draft));
    for (size_t i = 0; i < count; i++)
        KWI_TRY(kw_field_save(fields[i], 0, shapes[i].type, draft.path, draft.offsets[i]));
    return KW_OK;
}

static kw_status commit(kw_context *context, kwi_output *output)
{
    return kw_context_agree(context, output->stream ? kwi_output_commit(output) : KW_OK);
}

kw_status kwi_field_write_npy(const char *path, kw_field *field, const kwi_tensor *shape)
{
    kw_context *context = kw_field_describe(field)->context;
    KWI_OUTPUT(output);
    int64_t offset = 0;
    kw_status status = kw_context_rank(context) == 0 ? kwi_output_open(&output, path) : KW_OK;
    if (output.stream)
        status = kwi_npy_frame(output.stream, shape, &offset);
    KWI_TRY(kw_context_agree(context, status));
    KWI_TRY(kwi_fields_fill(&output, &field, shape, &offset, 1));
    return commit(context, &output);
}

kw_status kwi_field_write_hdf5(const char *path, kw_field *const *fields, const kwi_tensor *shapes,
                               size_t count)
{
    kw_context *context = kw_field_describe(*fields)->context;
    KWI_FREED kwi_dataset *datasets = calloc(count, sizeof *datasets);
    if (!datasets)
        return kw_context_agree(context, kwi_out_of_memory());
    for (size_t i = 0; i < count; i++) {
        const kw_field_info *info = kw_field_describe(fields[i]);
        datasets[i] = (kwi_dataset){info->name, shapes[i], kw_grid_geometry(info->grid),
                                    info->grid ? kw_grid_layout(info->grid)->axes : 0};
        datasets[i].shape.type = info->type == KW_F16 ? KW_F32 : info->type;
    }
    KWI_OUTPUT(output);
    kw_status status = kw_context_rank(context) == 0 ? kwi_output_open(&output, path) : KW_OK;
    if (output.stream)
        status = kwi_hdf5_frame(kwi_text_string(&output.temporary), path, datasets, count);
    KWI_TRY(kw_context_agree(context, status));
    for (size_t i = 0; i < count; i++)
        if (kwi_tensor_count(&shapes[i]))
            KWI_TRY(
                kwi_fields_fill(&output, &fields[i], &datasets[i].shape, &datasets[i].offset, 1));
    return commit(context, &output);
}

kw_status kwi_field_write_vti(const char *path, kw_field *const *fields, size_t count, double start)
{
    const kw_field_info *info = kw_field_describe(*fields);
    kwi_tensor shapes[MOST_FIELDS];
    kwi_vti_array arrays[MOST_FIELDS];
    if (count > MOST_FIELDS)
        return kwi_fail(KW_ERROR_INPUT, "%s can take at most %d fields", path, MOST_FIELDS);
    for (size_t i = 0; i < count; i++) {
        shapes[i] = kwi_field_shape(fields[i]);
        shapes[i].type = shapes[i].type == KW_F16 ? KW_F32 : shapes[i].type;
        arrays[i] = (kwi_vti_array){kw_field_describe(fields[i])->name, &shapes[i]};
    }
    KWI_OUTPUT(output);
    int64_t offsets[MOST_FIELDS] = {0};
    KWI_TRY(kw_context_agree(info->context, kw_context_rank(info->context) == 0
                                                ? kwi_output_open(&output, path)
                                                : KW_OK));
    const kw_layout *layout = kw_grid_layout(info->grid);
    const kw_geometry *geometry = kw_grid_geometry(info->grid);
    double origin[3];
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = geometry->origin[axis] + (axis < layout->axes ? start : 0);
    if (output.stream)
        kwi_vti_frame(output.stream, layout->size, origin, geometry->spacing, arrays, count,
                      offsets);
    KWI_TRY(kwi_fields_fill(&output, fields, shapes, offsets, count));
    return commit(info->context, &output);
}

kw_status kwi_field_write_slice(const char *path, kw_field *field, const kwi_tensor *shape,
                                int axis, int64_t at, double range[2])
{
    const kw_field_info *info = kw_field_describe(field);
    KWI_SCOPED(kwi_tensor_free) kwi_tensor plane = *shape;
    kw_box slice = {{0}, {info->cells, 1, 1}};
    if (info->grid) {
        const int64_t *size = kw_grid_layout(info->grid)->size;
        plane = (kwi_tensor){
            info->type, 3, {size[axis == 2 ? 1 : 2], size[axis == 0], info->components}};
        memcpy(slice.count, size, sizeof slice.count);
        slice.first[axis] = at;
        slice.count[axis] = 1;
    }
    KWI_TRY(kw_context_agree(info->context, kwi_tensor_allocate(&plane)));
    KWI_TRY(kw_field_read_box(field, 0, &slice, plane.values));
    return kw_context_agree(
        info->context, kw_context_rank(info->context) == 0
                           ? kwi_picture_write(path, &plane, plane.shape[1], plane.shape[0], range)
                           : KW_OK);
}
