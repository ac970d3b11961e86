#include "halo/arguments.h"

#include "halo/ghosts.h"

kw_status kwi_bindings_prepare(kwi_binding *bindings, size_t count)
{
    for (kwi_binding *binding = bindings; binding < bindings + count; binding++)
        if (binding->field && binding->needs_ghosts)
            KWI_TRY(kwi_ghosts_prepare(binding->field));
    return KW_OK;
}

static kwi_buffer *snapshot_of(kwi_binding *binding)
{
    return binding->scatters ? &binding->snapshot : NULL;
}

kw_status kwi_bindings_gather(kwi_binding *bindings, size_t count, bool is_launching)
{
    for (kwi_binding *binding = bindings; binding < bindings + count; binding++) {
        if (!binding->field ||
            (!is_launching && binding->use != KWI_KEEP_VALUES && !binding->field->is_wrapping))
            continue;
        kwi_level *level = kwi_bound_level(binding);
        KWI_TRY(kwi_level_to_device(binding->field, level, binding->use));
        if (binding->needs_ghosts)
            KWI_TRY(is_launching ? kwi_ghosts_begin(binding->field, level, snapshot_of(binding),
                                                    &binding->is_awaited)
                                 : kwi_ghosts_refresh(binding->field, level));
    }
    return KW_OK;
}

kw_status kwi_bindings_await(kwi_binding *bindings, size_t count)
{
    for (kwi_binding *binding = bindings; binding < bindings + count; binding++) {
        if (binding->is_awaited)
            KWI_TRY(
                kwi_ghosts_await(binding->field, kwi_bound_level(binding), snapshot_of(binding)));
        binding->is_awaited = false;
    }
    return KW_OK;
}

kw_status kwi_bindings_note_writes(kwi_binding *bindings, size_t count)
{
    for (kwi_binding *binding = bindings; binding < bindings + count; binding++) {
        if (!binding->field || !binding->is_written)
            continue;
        kwi_level *level = kwi_bound_level(binding);
        const kwi_ghost_state before = level->ghosts;
        kwi_level_changed(binding->field, level, binding->writes_ghosts);
        /* Ghosts that lagged behind catch up only if the launch has visited all that they copy. */
        if (binding->stores_ghosts && before != KWI_GHOSTS_STALE)
            level->ghosts = binding->covers_interior ? KWI_GHOSTS_FRESH : before;
        if (binding->scatters && binding->needs_ghosts)
            KWI_TRY(kwi_ghosts_return(binding->field, level, &binding->snapshot));
    }
    return KW_OK;
}
