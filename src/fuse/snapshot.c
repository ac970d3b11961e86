#include "fuse/snapshot.h"

#include <stdlib.h>

#include "base/list.h"
#include "context/memory.h"
#include "launch/inherit.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares the names of its loops */
#define EACH_LEVEL(snapshot, saved, n)                                                             \
    for (kwi_saved_field *saved = (snapshot)->fields;                                              \
         saved < (snapshot)->fields + (snapshot)->count; saved++)                                  \
        for (int n = 0; n < saved->field->info.levels; n++)
/* NOLINTEND(bugprone-macro-parentheses) */

static kw_status list_written(kwi_snapshot *snapshot, const kwi_operation *operation)
{
    for (const kwi_binding *binding = operation->bindings;
         binding < operation->bindings + operation->count; binding++) {
        size_t at = 0;
        while (at < snapshot->count && snapshot->fields[at].field != binding->field)
            at++;
        if (!binding->field || !binding->field->bytes ||
            (!binding->is_written && operation->kind != &kwi_cycle_kind) || at < snapshot->count)
            continue;
        if (!KWI_APPEND(snapshot->fields, snapshot->count))
            return kwi_out_of_memory();
        snapshot->fields[at].field = binding->field;
    }
    return KW_OK;
}

kw_status kwi_snapshot_take(kwi_snapshot *snapshot, const kwi_survey *survey)
{
    kw_context *context = snapshot->checker.context = survey->context;
    snapshot->has_sums =
        (survey->reduces || !survey->is_whole) && !context->settings->deterministic;
    for (size_t at = 0; at < survey->list->count; at++)
        if (survey->list->items[at]->period == 1)
            KWI_TRY(list_written(snapshot, survey->list->items[at]));
    EACH_LEVEL(snapshot, saved, n)
    {
        kwi_level *level = &saved->field->levels[n];
        KWI_TRY(kwi_level_to_device(saved->field, level, KWI_KEEP_VALUES));
        if (!saved->copies[n].handle) {
            KWI_TRY(kwi_check_room(context, "a copy for tuning", (double)saved->field->bytes, 1));
            KWI_TRY(kwi_check_buffer_create(&snapshot->checker, saved->field->bytes,
                                            &saved->copies[n]));
        }
        KWI_TRY(context->device.backend->copy(&context->device, &saved->copies[n], 0,
                                              &level->buffer, 0, saved->field->bytes));
        saved->levels[n] = *level;
        saved->changing = saved->field->changing;
    }
    return KW_OK;
}

kw_status kwi_snapshot_restore(const kwi_snapshot *snapshot)
{
    kwi_device *device = &snapshot->checker.context->device;
    EACH_LEVEL(snapshot, saved, n)
    {
        kw_field *field = saved->field;
        kwi_level level = saved->levels[n];
        /* Buffers of the device's own may have changed places with spares, and any of them will do.
         */
        if (!kwi_field_is_visible(field))
            level.buffer = field->levels[n].buffer;
        field->levels[n] = level;
        field->changing = saved->changing;
    }
    EACH_LEVEL(snapshot, saved, n)
    KWI_TRY(device->backend->copy(device, &saved->field->levels[n].buffer, 0, &saved->copies[n], 0,
                                  saved->field->bytes));
    return KW_OK;
}

void kwi_snapshot_free(kwi_snapshot *snapshot)
{
    EACH_LEVEL(snapshot, saved, n)
    kwi_buffer_free(snapshot->checker.context, &saved->copies[n]);
    if (snapshot->checker.context)
        kwi_checker_free(&snapshot->checker);
    free(snapshot->fields);
    *snapshot = (kwi_snapshot){0};
}

kw_status kwi_snapshot_seed(kwi_snapshot *snapshot)
{
    EACH_LEVEL(snapshot, saved, n)
    {
        kw_field *field = saved->field;
        kwi_level *level = &field->levels[n];
        uint64_t checksum = 0;
        bool is_zero = false;
        if (!field->info.grid || !kwi_type_is_floating(field->info.type))
            continue;
        KWI_TRY(kwi_check_scan(&snapshot->checker, &saved->copies[n], field->info.type, &checksum,
                               &is_zero));
        if (is_zero)
            KWI_TRY(kwi_check_seed(&snapshot->checker, &level->buffer, field->info.type,
                                   (uint64_t)(saved - snapshot->fields)));
        /* Other ranks may have seeded their parts. */
        level->ghosts = field->has_filled_edge ? KWI_GHOSTS_STALE : level->ghosts;
        level->agrees_outside = false;
    }
    return KW_OK;
}

static double tolerance_of(const kw_settings *settings, bool is_single)
{
    return settings->tune_tolerance >= 0 ? settings->tune_tolerance
           : settings->deterministic     ? 0
           : is_single                   ? 1e-4
                                         : 1e-10;
}

/* Ghosts and padding may differ, so the interior is laid over a copy of what is expected. */
static kw_status find_error(kwi_snapshot *snapshot, kwi_saved_field *saved, int n,
                            kwi_buffer *found, double *error)
{
    kwi_device *device = &snapshot->checker.context->device;
    kw_field *field = saved->field;
    const kw_box interior = kwi_interior(&field->layout), nothing = {0};
    KWI_TRY(kwi_level_to_device(field, &field->levels[n], KWI_KEEP_VALUES));
    KWI_TRY(kwi_check_buffer_create(&snapshot->checker, field->bytes, found));
    KWI_TRY(device->backend->copy(device, found, 0, &saved->copies[n], 0, field->bytes));
    KWI_TRY(kwi_copy_cells(field, found, &field->levels[n].buffer, &interior, &nothing));
    return kwi_check_compare(&snapshot->checker, found, &saved->copies[n], field->info.type, error);
}

kw_status kwi_snapshot_compare(kwi_snapshot *snapshot)
{
    EACH_LEVEL(snapshot, saved, n)
    {
        /* A sum that cancels is far off by its own measure in any other order. */
        if (snapshot->has_sums && !saved->field->info.grid)
            continue;
        kwi_buffer found = {0};
        double error = 0;
        const kw_status status = find_error(snapshot, saved, n, &found, &error);
        kwi_buffer_free(snapshot->checker.context, &found);
        KWI_TRY(status);
        if (!(error <=
              tolerance_of(snapshot->checker.context->settings, saved->field->info.type != KW_F64)))
            return kwi_fail(KW_ERROR_CHECK, "level %d of %s is off by %.3g", n, saved->field->label,
                            error);
    }
    return KW_OK;
}
