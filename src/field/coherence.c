/* Keeping the host's and the device's values of each level in step, lazily. */
#include "context/memory.h"
#include "device/pages.h"
#include "field/field.h"

/* Moves a box between the level's host array and its buffer, which have one layout. */
static kw_status move_box(kw_field *field, kwi_level *level, kwi_direction direction,
                          const kw_box *box)
{
    const kw_box all = kwi_interior_and_ghosts(&field->layout);
    for (int part = 0; part < kwi_field_parts(field) && kwi_box_cells(box); part++) {
        kwi_region region = kwi_field_region(field, box, part);
        region.host_row_pitch = region.row_pitch;
        region.host_plane_pitch = region.plane_pitch;
        /* One run, padding and all, crosses the bus faster than its rows would. */
        if (box->count[0] == all.count[0] && (region.planes == 1 || box->count[1] == all.count[1]))
            region = kwi_run_of_bytes(region.offset, (region.planes - 1) * region.plane_pitch +
                                                         (region.rows - 1) * region.row_pitch +
                                                         region.width);
        KWI_TRY(kwi_transfer(field->object.context, direction, field->label, &level->buffer,
                             &region, (char *)level->host + region.offset));
    }
    return KW_OK;
}

static kw_status move_whole(kw_field *field, kwi_level *level, kwi_direction direction)
{
    const kwi_region region = kwi_run_of_bytes(0, field->bytes);
    KWI_TRY(kwi_transfer(field->object.context, direction, field->label, &level->buffer, &region,
                         level->host));
    level->host_is_current = level->device_is_current = true;
    return KW_OK;
}

/* Uploads the ghost layers of the faces, or downloads the interior layers next to them. */
static kw_status move_slabs(kw_field *field, kwi_level *level, kwi_direction direction,
                            unsigned faces)
{
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const int axis = face / 2;
        const int64_t ghost = field->layout.ghost[axis], size = field->layout.size[axis];
        const int64_t inward = direction == KWI_DOWNLOAD ? ghost : 0;
        kw_box slab = kwi_interior_and_ghosts(&field->layout);
        slab.first[axis] = face % 2 ? size - inward : inward - ghost;
        slab.count[axis] = ghost;
        if (faces >> face & 1)
            KWI_TRY(move_box(field, level, direction, &slab));
    }
    return KW_OK;
}

static kw_status unmap(kw_field *field, kwi_level *level)
{
    kwi_device *device = &field->object.context->device;
    kwi_trace(&field->object.context->log, "unmap %s", field->label);
    level->mapped = 0;
    return device->backend->unmap(device, &level->buffer, level->host);
}

kw_status kwi_level_fetch(kw_field *field, kwi_level *level, kwi_use use)
{
    if (level->mapped)
        return unmap(field, level);
    if (use == KWI_KEEP_VALUES)
        return move_whole(field, level, KWI_UPLOAD);
    unsigned kept = 0;
    for (int face = 0; face < KW_FACE_COUNT && use == KWI_REPLACE_INTERIOR; face++)
        kept |= (unsigned)(field->edges[face] == KW_EDGE_KEEP) << face;
    KWI_TRY(move_slabs(field, level, KWI_UPLOAD, kept));
    level->device_is_current = true;
    return KW_OK;
}

static kw_status take_wrapped(kw_field *field, kwi_level *level, kw_intent intent)
{
    kw_context *context = field->object.context;
    if (context->settings->memory_model == KWI_MEMORY_ALWAYS_MAPPED)
        return context->device.backend->finish(&context->device);
    intent |= KW_READ;
    if ((level->mapped & intent) == intent)
        return KW_OK;
    if (level->mapped)
        KWI_TRY(unmap(field, level));
    kwi_trace(&context->log, "map %s", field->label);
    KWI_TRY(context->device.backend->map(&context->device, &level->buffer, intent));
    level->mapped = intent;
    return KW_OK;
}

static kw_status make_mirror(kw_field *field, kwi_level *level)
{
    kwi_device *device = &field->object.context->device;
    if (level->host)
        return KW_OK;
    if (field->bytes > kwi_pages_available() ||
        !(level->host = kwi_pages_allocate(field->bytes, 0, &level->pages)))
        return kwi_because(KWI_CAUSE_HOST_MEMORY,
                           kwi_fail(KW_ERROR_MEMORY,
                                    "the host is out of memory for the %s that a copy of %s needs",
                                    kwi_bytes_label((double)field->bytes).text, field->label));
    kwi_pages_copy(level->host, NULL, field->bytes);
    if (device->backend->pin)
        level->pin = device->backend->pin(device, level->host, field->bytes);
    return KW_OK;
}

kw_status kw_field_access_level(kw_field *field, int index, kw_intent intent, void **array)
{
    KWI_REQUIRE(field);
    KWI_TRY(kw_context_refuse_recording(field->object.context, __func__));
    KWI_TRY(kwi_field_check_level(field, index));
    if (intent < KW_READ || intent > KW_READ_WRITE)
        return kwi_fail(KW_ERROR_INPUT, "%d is not a kw_intent", (int)intent);
    kwi_level *level = &field->levels[index];
    KWI_TRY(level->awaits_past && intent & KW_READ ? field->inherit(field, NULL) : KW_OK);
    KWI_TRY(kwi_faults_report(field->object.context));
    KWI_TRY(field->is_wrapping ? take_wrapped(field, level, intent) : make_mirror(field, level));
    if (!level->host_is_current && intent & KW_READ)
        KWI_TRY(move_whole(field, level, KWI_DOWNLOAD));
    if (intent & KW_WRITE) {
        level->host_is_current = true;
        level->device_is_current = field->is_wrapping;
        level->ghosts = KWI_GHOSTS_STALE;
        kwi_level_written(level);
    }
    if (array)
        *array = level->host;
    return KW_OK;
}

kw_status kw_field_access(kw_field *field, kw_intent intent, void **arrays)
{
    KWI_REQUIRE(field);
    const kw_settings *settings = field->object.context->settings;
    const bool reads_past = intent & KW_READ && !settings->only_reads_current_timelevel;
    const bool writes_past = intent & KW_WRITE && !settings->only_writes_current_timelevel;
    for (int level = 0; level < field->info.levels; level++) {
        void *array = NULL;
        if (level == 0 || reads_past || writes_past)
            KWI_TRY(kw_field_access_level(field, level,
                                          level == 0    ? intent
                                          : writes_past ? KW_READ_WRITE
                                                        : KW_READ,
                                          &array));
        if (arrays)
            arrays[level] = array;
    }
    return KW_OK;
}

kw_status kw_field_exchange_begin(kw_field *field, int index, unsigned faces, void **array)
{
    KWI_REQUIRE(field);
    KWI_TRY(kw_context_refuse_recording(field->object.context, __func__));
    KWI_TRY(kwi_field_check_level(field, index));
    if (field->remote_faces)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "%s is split among ranks, so the library exchanges its ghosts itself",
                        field->label);
    if (faces >> 2 * field->layout.axes)
        return kwi_fail(KW_ERROR_INPUT, "the exchange names a face that %s does not have",
                        field->label);
    for (int face = 0; face < KW_FACE_COUNT; face++)
        if (faces >> face & 1 && field->edges[face] != KW_EDGE_KEEP)
            return kwi_fail(KW_ERROR_INPUT,
                            "the library fills the ghosts of %s at face %c%c, and would undo the "
                            "exchange: make that edge 'keep'",
                            field->label, "xyz"[face / 2], "-+"[face % 2]);
    kwi_level *level = &field->levels[index];
    KWI_TRY(level->awaits_past ? field->inherit(field, NULL) : KW_OK);
    level->exchange_faces = faces;
    if (field->is_wrapping || !level->device_is_current ||
        field->object.context->settings->sync_copy_whole_buffer)
        return kw_field_access_level(field, index, KW_READ_WRITE, array);
    KWI_TRY(make_mirror(field, level));
    if (array)
        *array = level->host;
    return level->host_is_current ? KW_OK : move_slabs(field, level, KWI_DOWNLOAD, faces);
}

kw_status kw_field_exchange_end(kw_field *field, int index)
{
    KWI_REQUIRE(field);
    KWI_TRY(kw_context_refuse_recording(field->object.context, __func__));
    KWI_TRY(kwi_field_check_level(field, index));
    kwi_level *level = &field->levels[index];
    const unsigned faces = level->exchange_faces;
    level->exchange_faces = 0;
    level->agrees_outside = false;
    level->ghosts = faces ? KWI_GHOSTS_STALE : level->ghosts;
    /* If the host holds the whole level, its ghosts travel with the rest when they are needed. */
    return field->is_wrapping || !level->device_is_current
               ? KW_OK
               : move_slabs(field, level, KWI_UPLOAD, faces);
}
