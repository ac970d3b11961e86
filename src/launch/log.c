/* The operation that keeps each step's result on the device, so that the host need not wait for it.
 */
#include <stdlib.h>

#include "kernwise/step.h"
#include "launch/operation.h"
#include "launch/service.h"
#include "launch/step_number.h"

extern const kw_source kwi_launch_log;

typedef struct log_operation {
    kwi_operation operation; /* its bindings are the history and the result */
    kwi_entry *entry;
} log_operation;

static kw_status keep(kwi_operation *operation, kwi_operation **copy)
{
    log_operation *made = calloc(1, sizeof *made);
    if (!made)
        return kwi_out_of_memory();
    *(*copy = &made->operation) = *operation;
    return kwi_bindings_copy(operation->bindings, operation->count, &made->operation.bindings);
}

static kw_status prepare(kwi_operation *operation)
{
    log_operation *state = (log_operation *)operation;
    for (size_t i = 0; i < operation->count; i++)
        KWI_TRY(kwi_field_check_level(operation->bindings[i].field, 0));
    KWI_TRY(kwi_step_table_prepare(operation->context));
    return state->entry
               ? KW_OK
               : kwi_service_entry_for_bits(operation->context, &kwi_launch_log, "kw_log_result",
                                            operation->bindings->field->info.type, &state->entry);
}

static kw_status run(kwi_operation *operation)
{
    kw_context *context = operation->context;
    kw_field *history = operation->bindings[0].field, *result = operation->bindings[1].field;
    KWI_TRY(kwi_level_to_device(result, result->levels, KWI_KEEP_VALUES));
    KWI_TRY(kwi_level_to_device(history, history->levels, KWI_KEEP_VALUES));
    kwi_level_changed(history, history->levels, false);

    const bool has_table = kwi_step_number_is_on_device(&context->device);
    int64_t number = has_table ? -1 : context->step_number;
    void **value = &result->levels->buffer.handle;
    kwi_step_table_seek(context);
    void *arguments[] = {&number,
                         has_table ? &context->step_table.entry : value,
                         &operation->period,
                         &history->info.cells,
                         &history->levels->buffer.handle,
                         value};
    static const size_t sizes[] = {sizeof number, sizeof(void *), sizeof number,
                                   sizeof number, sizeof(void *), sizeof(void *)};
    return context->device.backend->launch(&context->device,
                                           &(kwi_launch){((log_operation *)operation)->entry,
                                                         {1, 1, 1},
                                                         {1, 1, 1},
                                                         arguments,
                                                         sizes,
                                                         KWI_COUNT(sizes)});
}

static void describe(const kwi_operation *operation, kwi_text *text)
{
    kwi_text_printf(text, "log %s", operation->bindings[1].field->label);
}

const kwi_operation_kind kwi_log_kind = {
    .keep = keep, .prepare = prepare, .run = run, .describe = describe};

kw_status kw_step_log(kw_field *history, kw_field *result)
{
    KWI_REQUIRE(history);
    KWI_REQUIRE(result);
    kw_context *context = history->object.context;
    if (!kw_context_recording(context))
        return kwi_fail(KW_ERROR_INPUT,
                        "kw_step_log belongs between kw_step_begin and kw_step_end");
    if (result->object.context != context || history->info.grid || result->info.grid ||
        history == result || history->info.type != result->info.type || !history->info.cells ||
        result->info.cells != 1)
        return kwi_fail(KW_ERROR_INPUT,
                        "cannot log %s in %s: they must be two arrays of one type and context, the "
                        "result of length 1 and the history not empty",
                        result->label, history->label);
    kwi_binding bindings[] = {{history, .is_written = true}, {result, .is_read = true}};
    return kwi_operation_submit(
        &(kwi_operation){&kwi_log_kind, context, bindings, 2, .reads_step_number = true});
}
