#include "halo/ghosts.h"

#include "base/type.h"
#include "context/memory.h"
#include "field/edges.h"
#include "halo/exchange.h"
#include "launch/operation.h"
#include "launch/service.h"

extern const kw_source kwi_halo_ghosts;

_Static_assert((int)KW_GHOST_KEEP == (int)KW_EDGE_KEEP &&
                   (int)KW_GHOST_GRADIENT == (int)KW_EDGE_GRADIENT,
               "the kernel's edges are kw_edge");

/* Which ghosts a launch takes: those beyond a face that borders another rank are far. */
enum { NEAR = 1, FAR = 2 };

kw_status kwi_ghosts_prepare(kw_field *field)
{
    if (field->ghost_entry || !field->has_filled_edge)
        return KW_OK;
    kw_context *context = field->object.context;
    kwi_entry *entry = NULL;
    KWI_TRY(kwi_edges_check(field));
    kw_status status = (field->has_adding_edge ? kwi_service_entry : kwi_service_entry_for_bits)(
        context, &kwi_halo_ghosts, "kw_ghosts", field->info.type, &entry);
    if (!status && field->has_adding_edge)
        status = kwi_edges_upload(field);
    if (!status && field->remote_faces)
        status = kwi_exchange_prepare(field);
    KWI_TRY(kwi_team_agree(&context->team, status));
    field->ghost_entry = entry;
    return KW_OK;
}

static kw_edge own_edge(const kw_field *field, int face)
{
    return field->remote_faces >> face & 1 ? KW_EDGE_KEEP : field->edges[face];
}

/* Cuts `lines` of `length` into tasks, and returns the workers that they need. On a GPU each team
 * takes one; on a CPU there are a few workers for each thread. */
static int64_t share_out(const kwi_device *device, kw_share *share, int64_t lines, int64_t length)
{
    share->pieces = (uint32_t)kwi_divide_up(length, share->length);
    share->tasks = (uint32_t)(lines * share->pieces);
    const int64_t teams =
        kwi_device_is_cpu(device) ? 4 * (int64_t)device->record.info.compute_units : 1 << 22;
    share->chunk = (uint32_t)KWI_MAX(kwi_divide_up(share->tasks, teams), 1);
    return kwi_divide_up(share->tasks, share->chunk) * share->lanes;
}

int64_t kwi_ghosts_width_along_x(const kw_field *field)
{
    const kw_layout *layout = &field->layout;
    const int64_t wide =
        kwi_round_up(layout->ghost[0], KWI_MIN(64 / (int64_t)kw_type_size(field->info.type), 32));
    const bool pays = !kwi_device_is_cpu(&field->object.context->device) &&
                      !field->has_adding_edge && layout->order == KW_SOA &&
                      own_edge(field, KW_X_LOW) != KW_EDGE_KEEP &&
                      own_edge(field, KW_X_HIGH) != KW_EDGE_KEEP;
    const bool fits = field->info.grid->owns_padding && layout->size[0] >= 32 &&
                      layout->size[0] + 2 * wide <= layout->stride[1];
    return pays && fits ? wide : layout->ghost[0];
}

static int64_t describe(const kw_field *field, kw_ghost_params *params)
{
    const kw_layout *layout = &field->layout;
    const kwi_device *device = &field->object.context->device;
    const bool is_cpu = kwi_device_is_cpu(device);
    params->origin = layout->origin;
    params->components = field->info.components;
    params->term_depth = (int)kwi_edges_depth(field);
    params->cell_step = kwi_layout_place(layout, 1, 0, params->components);
    params->component_step = kwi_layout_place(layout, 0, 1, params->components);
    params->sign_bit = (uint64_t)kwi_type_is_floating(field->info.type)
                       << (8 * kw_type_size(field->info.type) - 1);
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        params->edges[face] = (int)own_edge(field, face);
        params->crossing[face] = field->crossing[face];
        params->size[face / 2] = (int)layout->size[face / 2];
        params->ghost[face / 2] = (int)layout->ghost[face / 2];
        params->stride[face / 2] = layout->stride[face / 2];
    }
    if (params->mode == KW_GHOSTS_FILL)
        params->ghost[0] = (int)kwi_ghosts_width_along_x(field);
    const kw_box all = kwi_interior_and_ghosts(layout);
    const int64_t rows = all.count[1] * all.count[2] - layout->size[1] * layout->size[2];
    params->row_ghosts = rows * layout->size[0];
    params->all_ghosts = kwi_box_cells(&all) - kwi_box_cells(&layout->own);
    params->rows =
        (kw_share){.lanes = is_cpu ? 1 : 32, .length = is_cpu ? 4096 : 32 * KW_GHOST_BATCH};
    params->ends = (kw_share){
        .lanes = is_cpu
                     ? 1
                     : (uint32_t)KWI_MIN(32, kwi_power_of_two_above(2 * (int64_t)params->ghost[0])),
        .length = is_cpu ? 512 : KW_GHOST_BATCH};
    const int64_t for_rows = share_out(device, &params->rows, rows, layout->size[0]);
    const int64_t for_ends =
        share_out(device, &params->ends, layout->ghost[0] ? all.count[2] : 0, all.count[1]);
    /* Waking the other threads costs more than a few thousand ghosts do. */
    if (is_cpu && params->all_ghosts * params->components < 8192) {
        params->rows.chunk = params->rows.tasks;
        params->ends.chunk = params->ends.tasks;
        return 1;
    }
    return KWI_MAX(for_rows, for_ends);
}

static bool has_work(const kw_field *field, int mode)
{
    for (int face = 0; face < KW_FACE_COUNT; face++)
        if (mode == KW_GHOSTS_RETURN ? own_edge(field, face) == KW_EDGE_PERIODIC
                                     : own_edge(field, face) != KW_EDGE_KEEP)
            return true;
    return false;
}

/* Only a periodic edge has a use for a snapshot. */
static kw_status run(kw_field *field, kwi_level *level, int mode, int layers, kwi_buffer *snapshot)
{
    if (!has_work(field, mode))
        return KW_OK;
    kw_context *context = field->object.context;
    snapshot = snapshot && has_work(field, KW_GHOSTS_RETURN) ? snapshot : NULL;
    kw_ghost_params params = {
        .mode = mode == KW_GHOSTS_FILL && snapshot ? KW_GHOSTS_FILL_AND_REMEMBER : mode,
        .remote_faces = (int)field->remote_faces,
        .takes_near = layers & NEAR,
        .takes_far = layers & FAR};
    const int64_t workers = describe(field, &params);
    const size_t bytes =
        (size_t)(params.all_ghosts * params.components) * kw_type_size(field->info.type);
    if (snapshot)
        KWI_TRY(kwi_buffer_reserve(context, bytes, snapshot));

    void *arguments[] = {
        &params, &level->buffer.handle, snapshot ? &snapshot->handle : &level->buffer.handle,
        field->has_adding_edge ? &field->edge_terms.handle : &level->buffer.handle};
    static const size_t sizes[] = {sizeof params, sizeof(void *), sizeof(void *), sizeof(void *)};
    const int group = kwi_service_workers(&context->device);
    const kwi_launch launch = {
        field->ghost_entry, {kwi_divide_up(workers, group), 1, 1}, {group, 1, 1}, arguments, sizes,
        KWI_COUNT(sizes)};
    return kwi_profile_launch(
        context, &(kwi_work){"(ghosts)", (double)params.all_ghosts, 2 * (double)bytes}, &launch, 1);
}

kw_status kwi_ghosts_begin(kw_field *field, kwi_level *level, kwi_buffer *snapshot,
                           bool *is_awaited)
{
    *is_awaited = false;
    const bool must_remember =
        snapshot && (field->remote_faces || has_work(field, KW_GHOSTS_RETURN));
    if (!field->has_filled_edge || (level->ghosts == KWI_GHOSTS_FRESH && !must_remember))
        return KW_OK;
    KWI_TRY(kwi_ghosts_prepare(field));
    if (field->remote_faces)
        KWI_TRY(kwi_exchange_start(field, level, KWI_TO_GHOSTS));
    KWI_TRY(run(field, level, KW_GHOSTS_FILL, NEAR, snapshot));
    field->object.context->counters.ghost_fills += level->ghosts != KWI_GHOSTS_FRESH;
    level->ghosts = KWI_GHOSTS_FRESH;
    *is_awaited = field->remote_faces;
    return KW_OK;
}

kw_status kwi_ghosts_await(kw_field *field, kwi_level *level, kwi_buffer *snapshot)
{
    KWI_TRY(kwi_exchange_finish(field, level, KWI_TO_GHOSTS));
    return run(field, level, KW_GHOSTS_FILL, FAR, snapshot);
}

kw_status kwi_ghosts_refresh(kw_field *field, kwi_level *level)
{
    bool is_awaited = false;
    KWI_TRY(kwi_ghosts_begin(field, level, NULL, &is_awaited));
    return is_awaited ? kwi_ghosts_await(field, level, NULL) : KW_OK;
}

kw_status kwi_ghosts_return(kw_field *field, kwi_level *level, kwi_buffer *snapshot)
{
    KWI_TRY(run(field, level, KW_GHOSTS_RETURN, NEAR | FAR, snapshot));
    return field->remote_faces ? kwi_exchange_return(field, level, NULL) : KW_OK;
}

static kw_status prepare_fill(kwi_operation *operation)
{
    KWI_TRY(kwi_field_check_level(operation->bindings->field, operation->bindings->level));
    return kwi_ghosts_prepare(operation->bindings->field);
}

static kw_status run_fill(kwi_operation *operation)
{
    kw_field *field = operation->bindings->field;
    kwi_level *level = kwi_bound_level(operation->bindings);
    KWI_TRY(kwi_level_to_device(field, level, KWI_KEEP_VALUES));
    /* A launch's own fill leaves the host's copy current, so its ghosts may be behind even now. */
    level->host_is_current = field->is_wrapping;
    return kwi_ghosts_refresh(field, level);
}

static void describe_fill(const kwi_operation *operation, kwi_text *text)
{
    kwi_text_printf(text, "fill the ghosts of %s", operation->bindings->field->label);
}

kw_status kw_field_fill_ghosts(kw_field *field, int index)
{
    static const kwi_operation_kind kind = {
        .prepare = prepare_fill, .run = run_fill, .describe = describe_fill};
    KWI_REQUIRE(field);
    KWI_TRY(kwi_field_check_level(field, index));
    kwi_field_want_ghosts(field, NULL, false);
    kwi_binding binding = {field, index, .needs_ghosts = true};
    return field->has_filled_edge
               ? kwi_operation_submit(&(kwi_operation){&kind, field->object.context, &binding, 1})
               : KW_OK;
}
