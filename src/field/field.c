/* Making, cycling and destroying fields. */
#include "field/field.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/type.h"
#include "context/memory.h"
#include "device/pages.h"
#include "field/edges.h"

static void free_levels(kw_field *field, bool spares_viewed)
{
    kw_context *context = field->object.context;
    kwi_device *device = &context->device;
    for (kwi_level *level = field->levels; level < field->levels + KW_MAX_LEVELS; level++) {
        const ptrdiff_t index = level - field->levels;
        field->homes[index] = NULL;
        if (spares_viewed && field->views[index] && index >= field->wrapped_levels)
            continue;
        if (level->mapped)
            device->backend->unmap(device, &level->buffer, level->host);
        kwi_buffer_free(context, &level->buffer);
        if (level->halo)
            field->free_halo(context, level->halo);
        if (level->pin)
            device->backend->unpin(device, level->pin);
        free(level->pages);
        *level = (kwi_level){0};
    }
}

static void finish(void *object)
{
    kw_field *field = object;
    free_levels(field, false);
    field->object.context->field_count--;
    kwi_object_release(field->info.grid);
    free((char *)field->info.name);
    free(field->label);
    free((double *)field->info.edge_values);
    kwi_buffer_free(field->object.context, &field->edge_terms);
}

static kw_status take_counts(kw_field *field, const kw_field_params *params)
{
    kw_field_info *info = &field->info;
    KWI_CHECK_RESERVED(params, "kw_field_params");
    KWI_TRY(kwi_type_check(info->type = params->type));
    info->levels = params->levels ? params->levels : 1;
    info->components = params->components ? params->components : 1;
    if (info->levels < 1 || info->levels > KW_MAX_LEVELS)
        return kwi_fail(KW_ERROR_INPUT, "%s has %d time levels, not from 1 to %d", field->label,
                        info->levels, KW_MAX_LEVELS);
    if (info->components < 1 || info->components > KW_MAX_COMPONENTS)
        return kwi_fail(KW_ERROR_INPUT, "%s has %d components, not from 1 to %d", field->label,
                        info->components, KW_MAX_COMPONENTS);
    const kw_device_info *device = kw_context_device(info->context);
    if (info->type == KW_F64 && !device->has_double)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "%s is f64, which %s (%s) lacks: use f32, or another device", field->label,
                        device->id, device->name);
    return KW_OK;
}

int kwi_field_neighbour(const kw_field *field, const int direction[3])
{
    bool wraps[3];
    for (size_t axis = 0; axis < 3; axis++) {
        if (direction[axis] && !field->layout.ghost[axis])
            return -1;
        wraps[axis] = field->edges[2 * axis] == KW_EDGE_PERIODIC;
    }
    return kwi_split_neighbour(&field->info.grid->split, direction, wraps);
}

static kw_status take_edges(kw_field *field, const kw_field_params *params)
{
    const kw_grid *grid = field->info.grid;
    KWI_TRY(kwi_edges_resolve(&field->layout, grid ? grid->edges : NULL, params->edge,
                              params->edges, field->edges));
    field->info.edges = field->edges;
    field->has_directions = params->directions;
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        int direction[3] = {0};
        direction[face / 2] = face % 2 ? 1 : -1;
        /* Each rank of a split axis has a neighbour on some side, so all agree on the flags. */
        const bool is_remote = grid && kwi_field_neighbour(field, direction) >= 0;
        field->remote_faces |= (unsigned)is_remote << face;
        field->has_filled_edge |= is_remote || field->edges[face] != KW_EDGE_KEEP;
        field->has_adding_edge |= kwi_edge_adds(field->edges[face]);
        field->has_copied_edge |=
            is_remote || (field->edges[face] != KW_EDGE_KEEP && field->edges[face] != KW_EDGE_ZERO);
        for (int q = 0; q < field->info.components; q++)
            if (params->directions ? params->directions[3 * q + face / 2] * (face % 2 ? 1 : -1) > 0
                                   : field->info.components == 1)
                field->crossing[face] |= UINT64_C(1) << q % 64;
    }
    return KW_OK;
}

static kw_status check_host_array(const kw_field *field, const void *host)
{
    const kw_context *context = field->object.context;
    size_t alignment = kw_type_size(field->info.type);
    if (context->settings->memory_model == KWI_MEMORY_ALWAYS_MAPPED)
        alignment = KWI_MAX(alignment, context->device.record.shared_alignment);
    if (host && (uintptr_t)host % alignment == 0)
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "a host array of %s is NULL, or not aligned to the %zu bytes that its type and "
                    "the memory model need on this device",
                    field->label, alignment);
}

static kw_status make_wrapped_array(kw_field *field, kwi_level *level)
{
    const size_t alignment = field->object.context->device.record.shared_alignment;
    if (alignment <= 128)
        level->host = kwi_pages_allocate(field->bytes,
                                         (unsigned)(level - field->levels) +
                                             3 * (unsigned)field->object.context->field_count,
                                         &level->pages);
    else if (!posix_memalign(&level->pages, alignment, field->bytes))
        level->host = level->pages;
    if (!level->host)
        return kwi_out_of_memory();
    kwi_pages_copy(level->host, NULL, field->bytes);
    return KW_OK;
}

/* Beyond such a face, even the ghosts of zeros differ from them, by their sign. */
static bool has_odd_edge(const kw_field *field)
{
    bool has = false;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        has |= field->edges[face] == KW_EDGE_MIRROR_ODD ||
               field->edges[face] == KW_EDGE_POINT_MIRROR_ODD;
    return has;
}

static kw_status make_level(kw_field *field, kwi_level *level, void *host, void *handle)
{
    kw_context *context = field->object.context;
    kwi_device *device = &context->device;
    *level = (kwi_level){.host = host,
                         .host_is_current = host || field->is_wrapping,
                         .device_is_current = !host || field->is_wrapping,
                         .ghosts = host || handle || has_odd_edge(field) ? KWI_GHOSTS_STALE
                                                                         : KWI_GHOSTS_FRESH};
    if (handle) {
        level->buffer = (kwi_buffer){.handle = handle, .size = field->bytes, .borrowed = true};
        return KW_OK;
    }
    if (field->is_wrapping && !host)
        KWI_TRY(make_wrapped_array(field, level));
    KWI_TRY(kwi_buffer_create(context, field->bytes, field->is_wrapping ? level->host : NULL,
                              &level->buffer));
    if (host && !field->is_wrapping && device->backend->pin)
        level->pin = device->backend->pin(device, host, field->bytes);
    return field->is_wrapping ? KW_OK : device->backend->zero(device, &level->buffer);
}

static kw_status make_levels(kw_field *field, void *const *hosts, void *const *handles)
{
    kw_context *context = field->object.context;
    const kw_field_info *info = &field->info;
    const double bytes =
        (double)field->layout.extent * info->components * (double)kw_type_size(info->type);
    /* A back end that cannot wrap host memory maps by copying, as discrete GPUs do anyway. */
    field->is_wrapping = context->settings->memory_model != KWI_MEMORY_COPY &&
                         context->device.backend->map && !handles && bytes > 0;
    field->is_borrowing = hosts || handles;
    const bool takes_no_room =
        handles || (hosts && field->is_wrapping && kw_context_device(context)->shares_memory);
    if (!takes_no_room)
        KWI_TRY(kwi_check_room(context, field->label, bytes, info->levels));
    field->bytes = (size_t)bytes;
    for (int level = 0; level < info->levels; level++) {
        if (hosts)
            KWI_TRY(check_host_array(field, hosts[level]));
        if (handles && !handles[level])
            return kwi_fail(KW_ERROR_INPUT, "the device memory of level %d of %s is NULL", level,
                            field->label);
        for (int other = 0; other < level; other++)
            if ((hosts && hosts[other] == hosts[level]) ||
                (handles && handles[other] == handles[level]))
                return kwi_fail(KW_ERROR_INPUT,
                                "levels %d and %d of %s are the same memory: give each its own",
                                other, level, field->label);
        KWI_TRY(make_level(field, &field->levels[level], hosts ? hosts[level] : NULL,
                           handles ? handles[level] : NULL));
        /* The caller's arrays are the host's until a kernel wants them. */
        kw_context_pause_recording(context, true);
        const kw_status status =
            hosts ? kw_field_access_level(field, level, KW_READ_WRITE, NULL) : KW_OK;
        kw_context_pause_recording(context, false);
        KWI_TRY(status);
    }
    return KW_OK;
}

kw_status kwi_field_add_levels(kw_field *field, int levels)
{
    const int more = levels - field->info.levels;
    KWI_TRY(more ? kwi_check_room(field->object.context, field->label, (double)field->bytes, more)
                 : KW_OK);
    for (; field->info.levels < levels; field->info.levels++)
        KWI_TRY(make_level(field, &field->levels[field->info.levels], NULL, NULL));
    return KW_OK;
}

static kw_status set_up(kw_field *field, int64_t length, const kw_field_params *params,
                        void *const *handles)
{
    const kw_grid *grid = field->info.grid;
    KWI_TEXT(name);
    kwi_text_printf(&name, params->name ? "the %s '%s'" : "the %s", grid ? "field" : "array",
                    params->name);
    KWI_TRY(kwi_text_status(&name));
    KWI_TRY(kwi_string_set(&field->label, name.data));
    KWI_TRY(kwi_string_set((char **)&field->info.name, params->name ? params->name : ""));
    if (length < 0 || length > INT64_C(1) << 50)
        return kwi_fail(KW_ERROR_INPUT, "%s cannot have a length of %" PRId64, field->label,
                        length);
    field->layout = grid ? grid->layout
                         : (kw_layout){.axes = 1,
                                       .size = {length, 1, 1},
                                       .stride = {1},
                                       .extent = length,
                                       .own.count = {length, 1, 1}};
    const kw_box interior = kwi_interior(kwi_field_whole(field));
    field->info.cells = kwi_box_cells(&interior);
    KWI_TRY(take_counts(field, params));
    KWI_TRY(take_edges(field, params));
    return make_levels(field, params->host_arrays, handles);
}

kw_status kwi_field_create(kw_context *context, kw_grid *grid, int64_t length,
                           const kw_field_params *params, void *const *handles, kw_field **field)
{
    KWI_REQUIRE(field);
    if (!(*field = kwi_object_create(context, sizeof **field, finish)))
        return kwi_out_of_memory();
    context->field_count++;
    (*field)->info = (kw_field_info){.grid = kwi_object_retain(grid), .context = context};
    const kw_status status = kwi_team_agree(
        &context->team, set_up(*field, length, params ? params : &(kw_field_params){0}, handles));
    if (status) {
        kw_field_destroy(*field);
        *field = NULL;
    }
    return status;
}

kw_status kw_field_create(kw_grid *grid, const kw_field_params *params, kw_field **field)
{
    KWI_REQUIRE(grid);
    return kwi_field_create(grid->object.context, grid, 0, params, NULL, field);
}

kw_status kwi_array_as_field(const kw_array_params *params, kw_field_params *as_field)
{
    KWI_REQUIRE(params);
    KWI_CHECK_RESERVED(params, "kw_array_params");
    *as_field = (kw_field_params){.type = params->type,
                                  .name = params->name,
                                  .host_arrays = params->host_array ? &params->host_array : NULL};
    return KW_OK;
}

kw_status kw_array_create(kw_context *context, const kw_array_params *params, kw_field **array)
{
    KWI_REQUIRE(context);
    kw_field_params as_field;
    KWI_TRY(kwi_array_as_field(params, &as_field));
    return kwi_field_create(context, NULL, params->length, &as_field, NULL, array);
}

void kw_field_destroy(kw_field *field)
{
    if (field)
        field->is_destroyed = true;
    kw_field_disown(field);
}

void kw_field_disown(kw_field *field)
{
    if (field && field->is_borrowing) {
        /* A view may show a level of the library's own, which goes with the last reference. */
        free_levels(field, true);
        field->object.context->generation++;
    }
    kwi_object_destroy(field);
}

const kw_field_info *kw_field_describe(const kw_field *field)
{
    return field ? &field->info : NULL;
}

void kwi_field_want_ghosts(kw_field *field, const uint64_t *crossing, bool is_proven)
{
    const uint64_t all = UINT64_MAX >> (64 - KWI_MIN(field->info.components, 64));
    uint64_t added = 0;
    for (int face = 0; face < KW_FACE_COUNT && (is_proven || !field->has_directions); face++) {
        const uint64_t wanted = crossing ? crossing[face] & all : all;
        added |= wanted & ~field->crossing[face];
        field->crossing[face] |= wanted;
    }
    if (!added)
        return;
    for (int level = 0; level < field->info.levels; level++)
        field->levels[level].ghosts = KWI_GHOSTS_STALE;
    /* Its messages to other ranks grow, and graphs have filled too few. */
    field->ghost_entry = NULL;
    field->object.context->generation++;
}

void kwi_field_rotate(kw_field *field)
{
    /* The values stay, so that ghosts which are the kernels' business survive. */
    const size_t past = (size_t)field->info.levels - 1;
    const kwi_level oldest = field->levels[past];
    memmove(&field->levels[1], &field->levels[0], past * sizeof oldest);
    field->levels[0] = oldest;
    field->levels[0].is_unwritten = field->levels[0].awaits_past = true;
    field->levels[0].is_written_in_box = field->levels[1].is_unwritten = false;
}
