#include "launch/inherit.h"

#include <string.h>

#include "base/type.h"
#include "launch/service.h"

extern const kw_source kwi_launch_inherit;

kw_status kwi_copy_cells(kw_field *field, kwi_buffer *target, kwi_buffer *source,
                         const kw_box *cells, const kw_box *except)
{
    kw_context *context = field->object.context;
    const kwi_device *device = &context->device;
    const kw_layout *layout = &field->layout;
    if (!field->inherit_entry)
        KWI_TRY(kwi_service_entry(context, &kwi_launch_inherit, "kw_inherit",
                                  kwi_type_of_bits(field->info.type), &field->inherit_entry));

    kw_inherit_params params = {kwi_layout_index(layout, cells->first), layout->extent,
                                .length = 4096, .parts = kwi_field_parts(field),
                                .cell_values = field->info.components / kwi_field_parts(field)};
    for (int axis = 0; axis < 3; axis++) {
        params.stride[axis] = layout->stride[axis];
        params.size[axis] = cells->count[axis];
        params.first[axis] = except->first[axis] - cells->first[axis];
        params.end[axis] = params.first[axis] + except->count[axis];
    }
    params.pieces = kwi_divide_up(cells->count[0], params.length);
    params.tasks = params.pieces * cells->count[1] * cells->count[2];
    params.chunk = kwi_divide_up(params.tasks, (int64_t)device->record.info.compute_units *
                                                   (kwi_device_is_cpu(device) ? 1 : 64));
    void *arguments[] = {&params, &target->handle, &source->handle};
    static const size_t sizes[] = {sizeof params, sizeof(void *), sizeof(void *)};

    return kwi_profile_launch(context, &(kwi_work){"(unwritten cells)", (double)field->info.cells},
                              &(kwi_launch){field->inherit_entry,
                                            {kwi_divide_up(params.tasks, params.chunk), 1, 1},
                                            {kwi_service_workers(device), 1, 1},
                                            arguments,
                                            sizes,
                                            KWI_COUNT(sizes)},
                              1);
}

static kw_status copy_on_device(kw_field *field, const kw_box *written)
{
    const kw_box interior = kwi_interior(&field->layout),
                 box = kwi_split_clip(kwi_field_whole(field), written);
    KWI_TRY(kwi_level_to_device(field, &field->levels[1], KWI_KEEP_VALUES));
    KWI_TRY(kwi_level_to_device(field, &field->levels[0], KWI_REPLACE_INTERIOR));
    field->levels[0].host_is_current = field->is_wrapping;
    return kwi_copy_cells(field, &field->levels[0].buffer, &field->levels[1].buffer, &interior,
                          &box);
}

/* Spares a field that host code works on a journey to the device and back. */
static void copy_on_host(kw_field *field)
{
    const kw_box interior = kwi_interior(&field->layout);
    for (int part = 0; part < kwi_field_parts(field); part++) {
        const kwi_region region = kwi_field_region(field, &interior, part);
        for (size_t row = 0; row < region.rows * region.planes; row++) {
            const size_t at = region.offset + row / region.rows * region.plane_pitch +
                              row % region.rows * region.row_pitch;
            memcpy((char *)field->levels[0].host + at, (char *)field->levels[1].host + at,
                   region.width);
        }
    }
}

kw_status kwi_field_inherit(kw_field *field, const kw_box *written)
{
    kwi_level *level = &field->levels[0], *past = &field->levels[1];
    const kw_box box = written ? *written : (kw_box){{0}, {0}};
    const bool is_same_box =
        memcmp(&box, &field->changing, sizeof box) == 0 && past->agrees_outside;
    if (!level->awaits_past)
        return KW_OK;
    level->awaits_past = false;
    if (is_same_box && level->agrees_outside)
        return KW_OK;

    kw_status status = KW_OK;
    if (!written && !level->device_is_current && past->host_is_current && !field->is_wrapping)
        copy_on_host(field);
    else
        status = copy_on_device(field, &box);
    level->awaits_past = status != KW_OK;
    if (field->has_copied_edge && level->ghosts == KWI_GHOSTS_FRESH)
        level->ghosts = KWI_GHOSTS_BEHIND;
    for (int i = 0; i < field->info.levels; i++)
        field->levels[i].agrees_outside =
            !status && (i < 2 || (is_same_box && field->levels[i].agrees_outside));
    field->changing = box;
    return status;
}
