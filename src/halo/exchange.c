/* Exchanges a field's halo between ranks. One kernel packs the cells for all neighbours into one
 * buffer, MPI carries each neighbour's part of it, and the same kernel unpacks what arrives. */
#include "halo/exchange.h"

#include <stdlib.h>

#include "context/memory.h"
#include "launch/service.h"

extern const kw_source kwi_halo_exchange;

enum { DIRECTIONS = 27 };

/* All the values that go one way: a part for each neighbour, one after another. */
typedef struct halo_message {
    kw_halo_part parts[DIRECTIONS];
    int64_t groups;
    size_t bytes;
    kwi_buffer part_list, values;
    kwi_buffer staging; /* pinned memory of the host, unless MPI can reach `values` itself */
} halo_message;

typedef struct kwi_halo {
    kwi_entry *entry;
    int peers[DIRECTIONS], directions[DIRECTIONS];
    size_t count;
    halo_message owned, ghosts; /* the layers inside the faces, and those outside */
    halo_message returned;      /* as `owned`; made when it is first needed */
} halo;

static int chunk_for(const kwi_device *device)
{
    return kwi_device_is_cpu(device) ? 1 << 15 : kwi_service_workers(device);
}

/* Ghosts that are the kernels' own are data like any other, so they go with the faces beside them.
 * Those that an edge fills are filled again where they arrive. */
static kw_halo_part find_part(const kw_field *field, const kwi_deep_halo *deep,
                              const int direction[3], bool is_outside)
{
    const unsigned remote_faces = deep ? deep->remote_faces : field->remote_faces;
    const kw_layout *layout = &field->layout;
    kw_box box = kwi_interior(layout);
    uint64_t components = UINT64_MAX;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t ghost = layout->ghost[axis], width = deep ? deep->widths[axis] : ghost,
                      inward = is_outside ? 0 : width;
        for (int face = 2 * axis; face < 2 * axis + 2 && !direction[axis]; face++)
            if ((deep || field->edges[face] == KW_EDGE_KEEP) && !(remote_faces >> face & 1)) {
                box.first[axis] -= face % 2 ? 0 : ghost;
                box.count[axis] += ghost;
            }
        if (!direction[axis])
            continue;
        box.first[axis] = direction[axis] > 0 ? layout->size[axis] - inward : inward - width;
        box.count[axis] = width;
        components &=
            deep ? UINT64_MAX : field->crossing[2 * axis + ((direction[axis] > 0) == is_outside)];
    }
    return (kw_halo_part){kwi_layout_index(layout, box.first), box.count[0], box.count[1],
                          components ? kwi_box_cells(&box) : 0, components};
}

static int64_t values_of(const kw_field *field, const kw_halo_part *part)
{
    const int count = field->info.components;
    const uint64_t last = part->components & ((UINT64_C(1) << count % 64) - 1);
    return part->cells *
           (count / 64 * __builtin_popcountll(part->components) + __builtin_popcountll(last));
}

static void add_part(const kw_field *field, halo_message *to, size_t index, kw_halo_part part)
{
    const size_t size = kw_type_size(field->info.type);
    part.offset = (int64_t)(to->bytes / size);
    part.first_group = to->groups;
    part.end_group = to->groups +=
        kwi_divide_up(part.cells, chunk_for(&field->object.context->device));
    to->bytes += (size_t)values_of(field, &part) * size;
    to->parts[index] = part;
}

static kw_status allocate(kw_context *context, halo_message *made)
{
    kwi_device *device = &context->device;
    KWI_TRY(kwi_buffer_reserve(context, made->bytes, &made->values));
    if (device->backend->make_staging && !made->staging.pages)
        KWI_TRY(device->backend->make_staging(device, made->values.size, &made->staging));
    KWI_TRY(kwi_buffer_reserve(context, sizeof made->parts, &made->part_list));
    return kwi_buffer_move(context, KWI_UPLOAD, &made->part_list, made->parts, sizeof made->parts);
}

void kwi_halo_free(kw_context *context, halo *all)
{
    if (!all)
        return;
    halo_message *const each[] = {&all->owned, &all->ghosts, &all->returned};
    for (size_t i = 0; i < KWI_COUNT(each); i++) {
        kwi_buffer_free(context, &each[i]->part_list);
        kwi_buffer_free(context, &each[i]->values);
        if (each[i]->staging.pages)
            context->device.backend->free_staging(&context->device, &each[i]->staging);
    }
    free(all);
}

static int find_peer(const kw_field *field, const kwi_deep_halo *deep, const int direction[3])
{
    for (int axis = 0; axis < 3 && deep; axis++)
        if (direction[axis] && !deep->widths[axis])
            return -1;
    return deep ? kwi_split_neighbour(&field->info.grid->split, direction, deep->wraps)
                : kwi_field_neighbour(field, direction);
}

kw_status kwi_halo_make(kw_field *field, const kwi_deep_halo *deep, halo **made)
{
    halo *all = *made = calloc(1, sizeof *all);
    if (!all)
        return kwi_out_of_memory();
    KWI_TRY(kwi_service_entry_for_bits(field->object.context, &kwi_halo_exchange, "kw_move_halo",
                                       field->info.type, &all->entry));
    for (int code = 0; code < DIRECTIONS; code++) {
        const int direction[3] = {code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1};
        const int peer = code == DIRECTIONS / 2 ? -1 : find_peer(field, deep, direction);
        if (peer < 0)
            continue;
        add_part(field, &all->owned, all->count, find_part(field, deep, direction, false));
        add_part(field, &all->ghosts, all->count, find_part(field, deep, direction, true));
        all->peers[all->count] = peer;
        all->directions[all->count++] = code;
    }
    all->returned = all->owned;
    KWI_TRY(allocate(field->object.context, &all->owned));
    return allocate(field->object.context, &all->ghosts);
}

kw_status kwi_exchange_prepare(kw_field *field)
{
    field->free_halo = kwi_halo_free;
    for (kwi_level *level = field->levels; level < field->levels + field->info.levels; level++) {
        kwi_halo_free(field->object.context, level->halo);
        KWI_TRY(kwi_halo_make(field, NULL, &level->halo));
    }
    return KW_OK;
}

static kw_status run(kw_field *field, kwi_level *level, kwi_entry *entry, halo_message *moved,
                     int mode)
{
    kwi_device *device = &field->object.context->device;
    const kw_layout *layout = &field->layout;
    const int components = field->info.components;
    kw_halo_params params = {{1, layout->stride[1], layout->stride[2]},
                             kwi_layout_place(layout, 1, 0, components),
                             kwi_layout_place(layout, 0, 1, components),
                             chunk_for(device),
                             components,
                             mode};
    halo_message *sent = mode == KW_UNPACK_CHANGES ? &level->halo->owned : moved;
    void *arguments[] = {&params, &moved->part_list.handle, &level->buffer.handle,
                         &moved->values.handle, &sent->values.handle};
    static const size_t sizes[] = {sizeof params, sizeof(void *), sizeof(void *), sizeof(void *),
                                   sizeof(void *)};
    const kwi_launch launch = {
        entry, {moved->groups, 1, 1}, {kwi_service_workers(device), 1, 1}, arguments,
        sizes, KWI_COUNT(sizes)};
    const kwi_work work = {"(packing)",
                           (double)moved->bytes / (double)kw_type_size(field->info.type),
                           2 * (double)moved->bytes};
    return moved->groups ? kwi_profile_launch(field->object.context, &work, &launch, 1) : KW_OK;
}

static halo_message *outgoing(const kwi_level *level, kwi_leg leg)
{
    return leg == KWI_TO_GHOSTS ? &level->halo->owned : &level->halo->ghosts;
}

static halo_message *incoming(const kwi_level *level, kwi_leg leg)
{
    return leg == KWI_TO_GHOSTS ? &level->halo->ghosts : &level->halo->returned;
}

/* A message's tag is the direction in which it travels. */
static kw_status post(const kw_field *field, const kwi_level *level, kwi_leg leg)
{
    const kwi_team *team = &field->object.context->team;
    const halo *all = level->halo;
    const size_t size = kw_type_size(field->info.type);
    for (int sends = 0; sends < 2; sends++) {
        const halo_message *moved = sends ? outgoing(level, leg) : incoming(level, leg);
        char *bytes = moved->staging.pages ? moved->staging.pages : moved->values.handle;
        for (size_t i = 0; i < all->count; i++)
            KWI_TRY(kwi_team_check(team->functions->post(
                team->state, sends, all->peers[i],
                sends ? all->directions[i] : DIRECTIONS - 1 - all->directions[i],
                bytes + (size_t)moved->parts[i].offset * size,
                (size_t)values_of(field, &moved->parts[i]) * size)));
    }
    return KW_OK;
}

kw_status kwi_exchange_start(kw_field *field, kwi_level *level, kwi_leg leg)
{
    kw_context *context = field->object.context;
    if (!incoming(level, leg)->part_list.handle)
        KWI_TRY(allocate(context, incoming(level, leg)));
    KWI_TRY(run(field, level, level->halo->entry, outgoing(level, leg), KW_PACK));
    context->counters.exchanges++;
    context->counters.bytes_exchanged += (int64_t)outgoing(level, leg)->bytes;
    return context->device.backend->mark ? context->device.backend->mark(&context->device)
                                         : post(field, level, leg);
}

static kw_status finish(kw_field *field, kwi_level *level, kwi_leg leg, kwi_entry *entry)
{
    kwi_device *device = &field->object.context->device;
    const kwi_team *team = &field->object.context->team;
    halo_message *out = outgoing(level, leg), *in = incoming(level, leg);
    if (device->backend->mark) {
        KWI_TRY(device->backend->transfer_aside(device, KWI_DOWNLOAD, &out->values, &out->staging));
        KWI_TRY(post(field, level, leg));
    }
    KWI_TRY(kwi_team_check(team->functions->wait(team->state)));
    if (device->backend->mark)
        KWI_TRY(device->backend->transfer_aside(device, KWI_UPLOAD, &in->values, &in->staging));
    return run(field, level, entry, in, leg == KWI_TO_GHOSTS ? KW_UNPACK : KW_UNPACK_CHANGES);
}

kw_status kwi_exchange_finish(kw_field *field, kwi_level *level, kwi_leg leg)
{
    return finish(field, level, leg, level->halo->entry);
}

kw_status kwi_exchange_return(kw_field *field, kwi_level *level, kwi_entry *entry)
{
    KWI_TRY(kwi_exchange_start(field, level, KWI_TO_OWNERS));
    return finish(field, level, KWI_TO_OWNERS, entry ? entry : level->halo->entry);
}
