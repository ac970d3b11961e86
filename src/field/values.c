/* Copying values out of a field, into one, and between two. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "context/memory.h"
#include "device/pages.h"
#include "field/field.h"

/* Uses the side that is current, so nothing else has to move. */
static kw_status move_part(kw_field *field, kwi_level *level, kwi_direction direction,
                           const kw_box *box, int part, void *values)
{
    const kwi_region region = kwi_field_region(field, box, part);
    if (level->device_is_current)
        return kwi_transfer(field->object.context, direction, field->label, &level->buffer, &region,
                            values);
    kwi_pages_transfer(direction, level->host, &region, values);
    return KW_OK;
}

/* Copies one component between the side-by-side form and a run of its own. */
static void weave(kwi_direction direction, char *woven, char *run, size_t cells, size_t size,
                  size_t stride)
{
    for (size_t i = 0; i < cells; i++, woven += stride, run += size)
        memcpy(direction == KWI_UPLOAD ? run : woven, direction == KWI_UPLOAD ? woven : run, size);
}

static kw_status move_parts(kw_field *field, kwi_level *level, kwi_direction direction,
                            const kw_box *box, char *values)
{
    const int parts = kwi_field_parts(field);
    if (parts == 1)
        return move_part(field, level, direction, box, 0, values);
    const size_t cells = (size_t)kwi_box_cells(box), size = kw_type_size(field->info.type);
    KWI_FREED char *run = malloc(cells * size);
    if (!run)
        return kwi_out_of_memory();
    for (int part = 0; part < parts; part++, values += size) {
        if (direction == KWI_UPLOAD)
            weave(direction, values, run, cells, size, size * (size_t)parts);
        KWI_TRY(move_part(field, level, direction, box, part, run));
        if (direction == KWI_DOWNLOAD)
            weave(direction, values, run, cells, size, size * (size_t)parts);
    }
    return KW_OK;
}

kw_status kwi_field_move(kw_field *field, int index, kwi_direction direction, const kw_box *box,
                         void *values)
{
    kwi_level *level = &field->levels[index];
    const kw_box interior = kwi_interior(&field->layout);
    if (direction == KWI_DOWNLOAD)
        KWI_TRY(kwi_faults_report(field->object.context));
    if (level->awaits_past && !(direction == KWI_UPLOAD && kwi_box_contains(box, &interior)))
        KWI_TRY(field->inherit(field, NULL));
    if (direction == KWI_UPLOAD)
        kwi_level_written(level);
    if (level->device_is_current)
        KWI_TRY(kwi_level_to_device(field, level, KWI_KEEP_VALUES));
    if (direction == KWI_UPLOAD && level->device_is_current)
        kwi_level_changed(field, level, !kwi_box_contains(&interior, box));
    return kwi_box_cells(box) ? move_parts(field, level, direction, box, values) : KW_OK;
}

/* `values` are those of `box`, of which this rank moves its own part. */
static kw_status move_own_part(kw_field *field, int index, kwi_direction direction,
                               const kw_box *box, char *values)
{
    const kw_layout *whole = kwi_field_whole(field);
    const kw_box own = kwi_split_clip(whole, box);
    const size_t cell = kw_type_size(field->info.type) * (size_t)field->info.components;
    const size_t width = (size_t)own.count[0] * cell, row = (size_t)box->count[0] * cell,
                 plane = row * (size_t)box->count[1];
    kwi_region region = {0,     width, (size_t)own.count[1],        (size_t)own.count[2], row,
                         plane, width, width * (size_t)own.count[1]};
    for (int axis = 0; axis < 3; axis++)
        region.offset += (size_t)(whole->own.first[axis] + own.first[axis] - box->first[axis]) *
                         (axis == 0   ? cell
                          : axis == 1 ? row
                                      : plane);
    const size_t size = (size_t)kwi_box_cells(&own) * cell;
    KWI_FREED char *packed = malloc(size + 1);
    if (!packed)
        return kwi_out_of_memory();
    if (size && direction == KWI_UPLOAD)
        kwi_pages_transfer(KWI_DOWNLOAD, values, &region, packed);
    KWI_TRY(kwi_field_move(field, index, direction, &own, packed));
    if (size && direction == KWI_DOWNLOAD)
        kwi_pages_transfer(KWI_UPLOAD, values, &region, packed);
    return KW_OK;
}

static kw_status move(kw_field *field, int index, kwi_direction direction, const kw_box *given,
                      void *values)
{
    KWI_TRY(kw_context_refuse_recording(field->object.context, direction == KWI_UPLOAD
                                                                   ? "writing a field's values"
                                                                   : "reading a field's values"));
    KWI_TRY(kwi_field_check_level(field, index));
    kw_box box;
    KWI_TRY(kwi_box_take(kwi_field_whole(field), given, &box));
    if (!kwi_box_cells(&box))
        return KW_OK;
    KWI_REQUIRE(values);
    kwi_device *device = &field->object.context->device;
    /* The caller's streams may be at work on a level that it shares. */
    if (field->homes[index] && device->backend->finish_others)
        KWI_TRY(device->backend->finish_others(device));
    if (!kwi_field_is_split(field))
        return kwi_field_move(field, index, direction, &box, values);

    kwi_team *team = &field->object.context->team;
    const size_t size =
        (size_t)(kwi_box_cells(&box) * field->info.components) * kw_type_size(field->info.type);
    if (direction == KWI_DOWNLOAD)
        memset(values, 0, size);
    KWI_TRY(kwi_team_agree(team, move_own_part(field, index, direction, &box, values)));
    return direction == KWI_DOWNLOAD ? kwi_team_merge(team, values, size) : KW_OK;
}

kw_status kw_field_read_box(kw_field *field, int level, const kw_box *box, void *values)
{
    KWI_REQUIRE(field);
    return move(field, level, KWI_DOWNLOAD, box, values);
}

kw_status kw_field_write_box(kw_field *field, int level, const kw_box *box, const void *values)
{
    KWI_REQUIRE(field);
    return move(field, level, KWI_UPLOAD, box, (void *)values);
}

kw_status kw_field_read(kw_field *field, void *values)
{
    return kw_field_read_box(field, 0, NULL, values);
}

kw_status kw_field_write(kw_field *field, const void *values)
{
    return kw_field_write_box(field, 0, NULL, values);
}
