/* Keeps shared levels where the caller sees them.
 *
 * Within a call, cycles rotate a field's buffers as they always do. At its end, each shared level
 * goes back to its *home*, the memory that the caller knows it by. Where the device works in that
 * memory, two levels exchange their values. Where the device has a copy, they exchange their arrays
 * on the host, and the values are fetched. */
#include "launch/sharing.h"

#include "context/memory.h"
#include "kernwise/view.h"
#include "launch/inherit.h"

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        const __typeof__(a) swapped = (a);                                                         \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

static bool has_kept_ghosts(const kw_field *field)
{
    bool has = false;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        has |= field->layout.ghost[face / 2] && field->edges[face] == KW_EDGE_KEEP;
    return has;
}

/* The caller sets boundary values in its own array, and kernels read them in a past level. */
static kw_status spread_kept_ghosts(kw_field *field)
{
    const kw_box all = kwi_interior_and_ghosts(&field->layout),
                 interior = kwi_interior(&field->layout);
    if (!field->wrapped_levels || !has_kept_ghosts(field))
        return KW_OK;
    for (int index = field->wrapped_levels; index < field->info.levels; index++) {
        kwi_level *level = &field->levels[index];
        KWI_TRY(kwi_level_to_device(field, field->levels, KWI_KEEP_VALUES));
        KWI_TRY(kwi_level_to_device(field, level, KWI_KEEP_VALUES));
        KWI_TRY(kwi_copy_cells(field, &level->buffer, &field->levels->buffer, &all, &interior));
        kwi_level_changed(field, level, true);
    }
    return KW_OK;
}

/* Goes through a buffer that is small enough to stay in the cache. */
static kw_status exchange_values(kw_field *field, kwi_buffer *a, kwi_buffer *b)
{
    kw_context *context = field->object.context;
    kwi_device *device = &context->device;
    const size_t piece = KWI_MIN(field->bytes, (size_t)16 << 20);
    KWI_TRY(kwi_buffer_reserve(context, piece, &context->exchange_buffer));
    for (size_t at = 0; at < field->bytes; at += piece) {
        const size_t size = KWI_MIN(piece, field->bytes - at);
        KWI_TRY(device->backend->copy(device, &context->exchange_buffer, 0, a, at, size));
        KWI_TRY(device->backend->copy(device, a, at, b, at, size));
        KWI_TRY(device->backend->copy(device, b, at, &context->exchange_buffer, 0, size));
    }
    return KW_OK;
}

/* `are_equal` if no values need to move. */
static kw_status exchange_memory(kw_field *field, kwi_level *a, kwi_level *b, bool are_equal)
{
    KWI_TRY(kwi_level_to_device(field, a, KWI_KEEP_VALUES));
    KWI_TRY(kwi_level_to_device(field, b, KWI_KEEP_VALUES));
    if (!field->shares_copy) {
        KWI_TRY(are_equal ? KW_OK : exchange_values(field, &a->buffer, &b->buffer));
        SWAP(a->buffer, b->buffer);
    }
    SWAP(a->host, b->host);
    SWAP(a->pages, b->pages);
    SWAP(a->pin, b->pin);
    a->host_is_current = b->host_is_current = field->is_wrapping;
    a->ghosts = b->ghosts = KWI_GHOSTS_STALE;
    return KW_OK;
}

static kw_status bring_home(kw_field *field, int index, bool has_just_cycled)
{
    for (int other = 0; other < field->info.levels; other++)
        if (other != index && kwi_level_memory(field, other) == field->homes[index])
            return exchange_memory(field, &field->levels[index], &field->levels[other],
                                   has_just_cycled && index == 0 && other == 1);
    return KW_OK;
}

kw_status kwi_sharing_settle(kw_field *field)
{
    /* Level 0 is then about to become a copy of level 1, but for ghosts that nothing fills. */
    const bool has_just_cycled = field->levels->awaits_past && !has_kept_ghosts(field);
    KWI_TRY(field->homes[0] ? kwi_field_inherit(field, NULL) : KW_OK);
    for (int index = 0; index < field->info.levels; index++)
        KWI_TRY(field->homes[index] ? bring_home(field, index, has_just_cycled) : KW_OK);
    for (int index = 0; index < field->info.levels; index++) {
        kwi_level *level = &field->levels[index];
        if (!field->homes[index])
            continue;
        /* Level 0 must take its values before the caller can change them. */
        KWI_TRY(index == 1 ? kwi_field_inherit(field, NULL) : KW_OK);
        if (field->shares_copy || field->is_wrapping) {
            KWI_TRY(kw_field_access_level(field, index, KW_READ_WRITE, NULL));
            continue;
        }
        KWI_TRY(kwi_level_to_device(field, level, KWI_KEEP_VALUES));
        kwi_level_changed(field, level, true);
    }
    return KW_OK;
}

/* `must_wait` is set if the other side's streams or ours must now be waited for. */
static void hold(kw_field *field, bool *must_wait)
{
    *must_wait |= !field->holds++ && kwi_field_is_shared(field) && !field->shares_copy;
}

static kw_status give_back(kw_field *field, bool *must_wait)
{
    if (--field->holds || !kwi_field_is_shared(field))
        return KW_OK;
    *must_wait = true;
    return kwi_sharing_settle(field);
}

static kw_status wait_for_others(kw_context *context)
{
    kwi_device *device = &context->device;
    return device->backend->finish_others ? device->backend->finish_others(device) : KW_OK;
}

/* On the caller's own stream, its later work is in order without a wait. */
static kw_status wait_for_ours(kw_context *context)
{
    return context->is_adopted ? KW_OK : kw_context_wait(context);
}

kw_status kw_field_hold(kw_field *field)
{
    KWI_REQUIRE(field);
    KWI_TRY(kw_context_refuse_recording(field->object.context, __func__));
    bool must_wait = false;
    hold(field, &must_wait);
    kw_status status = must_wait ? wait_for_others(field->object.context) : KW_OK;
    if (!status && field->holds == 1)
        status = spread_kept_ghosts(field);
    field->holds -= status != KW_OK;
    return status;
}

kw_status kw_field_return(kw_field *field)
{
    KWI_REQUIRE(field);
    KWI_TRY(kw_context_refuse_recording(field->object.context, __func__));
    if (!field->holds)
        return kwi_fail(KW_ERROR_INPUT, "kw_field_return needs a kw_field_hold of %s before it",
                        field->label);
    bool must_wait = false;
    KWI_TRY(give_back(field, &must_wait));
    return must_wait ? wait_for_ours(field->object.context) : KW_OK;
}

/* Preparing a launch may bind arrays for its results, so the bindings that hold are marked. */
kw_status kwi_sharing_begin(kwi_operation *const *operations, size_t count)
{
    if (!count || !operations[0]->context->has_shared)
        return KW_OK;
    bool must_wait = false;
    for (size_t i = 0; i < count; i++)
        for (size_t at = 0; at < operations[i]->count; at++) {
            kwi_binding *binding = &operations[i]->bindings[at];
            binding->is_holding =
                binding->field && !binding->field->holds && kwi_field_is_shared(binding->field);
            if (binding->is_holding)
                hold(binding->field, &must_wait);
        }
    KWI_TRY(must_wait ? wait_for_others(operations[0]->context) : KW_OK);
    for (size_t i = 0; i < count; i++)
        for (size_t at = 0; at < operations[i]->count; at++) {
            const kwi_binding *binding = &operations[i]->bindings[at];
            for (size_t n = 0; binding->is_holding && n < count; n++)
                if (operations[n]->kind == &kwi_cycle_kind &&
                    operations[n]->bindings->field == binding->field)
                    KWI_TRY(spread_kept_ghosts(binding->field));
        }
    return KW_OK;
}

kw_status kwi_sharing_end(kwi_operation *const *operations, size_t count, kw_status status)
{
    if (!count || !operations[0]->context->has_shared)
        return status;
    bool must_wait = false;
    for (size_t i = 0; i < count; i++)
        for (size_t at = 0; at < operations[i]->count; at++) {
            kwi_binding *binding = &operations[i]->bindings[at];
            const kw_status returned =
                binding->is_holding ? give_back(binding->field, &must_wait) : KW_OK;
            binding->is_holding = false;
            status = status ? status : returned;
        }
    const kw_status waited = must_wait ? wait_for_ours(operations[0]->context) : KW_OK;
    return status ? status : waited;
}
