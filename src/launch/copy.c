/* The operations that need no kernel: cycling a field's levels, and copying values. */
#include <stdlib.h>

#include "launch/inherit.h"
#include "launch/operation.h"

static kw_status check_levels(kwi_operation *operation)
{
    for (size_t i = 0; i < operation->count; i++)
        KWI_TRY(kwi_field_check_level(operation->bindings[i].field, operation->bindings[i].level));
    return KW_OK;
}

static kw_status run_cycle(kwi_operation *operation)
{
    kw_field *field = operation->bindings->field;
    field->inherit = kwi_field_inherit;
    KWI_TRY(field->levels->buffer.handle ? kwi_field_inherit(field, NULL) : KW_OK);
    kwi_field_rotate(field);
    return KW_OK;
}

static void describe_cycle(const kwi_operation *operation, kwi_text *text)
{
    kwi_text_printf(text, "cycle %s", operation->bindings->field->label);
}

const kwi_operation_kind kwi_cycle_kind = {.run = run_cycle, .describe = describe_cycle};

void kw_field_cycle(kw_field *field)
{
    if (!field || field->info.levels == 1)
        return;
    kw_context *context = field->object.context;
    const kw_status status = kwi_operation_submit(
        &(kwi_operation){&kwi_cycle_kind, context, &(kwi_binding){.field = field}, 1});
    if (status && kw_context_recording(context))
        context->recording->failure = status;
    else if (status)
        kwi_faults_defer(context, status);
}

static void describe_copy(const kwi_operation *operation, kwi_text *text)
{
    kwi_text_printf(text, "copy %s to %s", operation->bindings[1].field->label,
                    operation->bindings[0].field->label);
}

static kw_status run_level_copy(kwi_operation *operation)
{
    kw_field *target = operation->bindings[0].field, *source = operation->bindings[1].field;
    kwi_level *to = kwi_bound_level(&operation->bindings[0]),
              *from = kwi_bound_level(&operation->bindings[1]);
    kwi_device *device = &operation->context->device;
    KWI_TRY(kwi_level_to_device(source, from, KWI_KEEP_VALUES));
    KWI_TRY(kwi_level_to_device(target, to, KWI_REPLACE_ALL));
    kwi_level_changed(target, to, true);
    to->ghosts = target == source ? from->ghosts : KWI_GHOSTS_STALE;

    kwi_trace(&operation->context->log, "copy %s to %s", source->label, target->label);
    return device->backend->copy(device, &to->buffer, 0, &from->buffer, 0, target->bytes);
}

kw_status kw_field_copy(kw_field *target, int target_level, kw_field *source, int source_level)
{
    static const kwi_operation_kind kind = {
        .prepare = check_levels, .run = run_level_copy, .describe = describe_copy};
    KWI_REQUIRE(target);
    KWI_REQUIRE(source);
    kwi_binding bindings[] = {
        {target, target_level, .is_written = true, .writes_ghosts = true, .covers_interior = true},
        {source, source_level, .is_read = true}};
    kwi_operation operation = {&kind, target->object.context, bindings, 2};
    KWI_TRY(check_levels(&operation));
    if (target->info.context != source->info.context || target->info.grid != source->info.grid ||
        target->info.type != source->info.type || target->bytes != source->bytes)
        return kwi_fail(KW_ERROR_INPUT,
                        "cannot copy %s to %s: they differ in grid, type, components or length",
                        source->label, target->label);
    const bool is_idle = (target == source && target_level == source_level) || !target->bytes;
    return is_idle ? KW_OK : kwi_operation_submit(&operation);
}

/* The operation's numbers are the first value of the target, that of the source, and the count. */
static kw_status run_array_copy(kwi_operation *operation)
{
    kw_field *target = operation->bindings[0].field, *source = operation->bindings[1].field;
    kwi_device *device = &operation->context->device;
    const size_t size = kw_type_size(target->info.type);
    KWI_TRY(kwi_level_to_device(source, source->levels, KWI_KEEP_VALUES));
    KWI_TRY(kwi_level_to_device(target, target->levels, KWI_KEEP_VALUES));
    kwi_level_changed(target, target->levels, false);
    return device->backend->copy(device, &target->levels->buffer,
                                 (size_t)operation->numbers[0] * size, &source->levels->buffer,
                                 (size_t)operation->numbers[1] * size,
                                 (size_t)operation->numbers[2] * size);
}

kw_status kw_array_copy(kw_field *target, int64_t target_first, kw_field *source,
                        int64_t source_first, int64_t count)
{
    static const kwi_operation_kind kind = {
        .prepare = check_levels, .run = run_array_copy, .describe = describe_copy};
    KWI_REQUIRE(target);
    KWI_REQUIRE(source);
    kwi_binding bindings[] = {{target, .is_written = true}, {source, .is_read = true}};
    kwi_operation operation = {&kind, target->object.context, bindings, 2,
                               .numbers = {target_first, source_first, count}};
    KWI_TRY(check_levels(&operation));
    if (target->info.context != source->info.context || target->info.grid || source->info.grid ||
        target->info.type != source->info.type)
        return kwi_fail(KW_ERROR_INPUT,
                        "cannot copy %s to %s: they must be arrays of one type and context",
                        source->label, target->label);
    kw_box box;
    KWI_TRY(kwi_box_take(&target->layout, &(kw_box){{target_first}, {count}}, &box));
    KWI_TRY(kwi_box_take(&source->layout, &(kw_box){{source_first}, {count}}, &box));
    if (target == source && llabs(target_first - source_first) < count)
        return kwi_fail(KW_ERROR_INPUT, "cannot copy within %s: the two runs overlap",
                        target->label);
    return count ? kwi_operation_submit(&operation) : KW_OK;
}
