#include "launch/operation.h"

#include <stdlib.h>

#include "base/list.h"
#include "launch/sharing.h"

static void free_operation(kwi_operation *copy)
{
    if (!copy)
        return;
    if (copy->kind->free) {
        copy->kind->free(copy);
        return;
    }
    kwi_bindings_free(copy->context, copy->bindings, copy->count);
    free(copy);
}

static kw_status keep_plainly(kwi_operation *operation, kwi_operation **copy)
{
    if (!(*copy = malloc(sizeof **copy)))
        return kwi_out_of_memory();
    **copy = *operation;
    return kwi_bindings_copy(operation->bindings, operation->count, &(*copy)->bindings);
}

static kw_status record(kwi_operation_list *list, kwi_operation *operation)
{
    kwi_operation *copy = NULL;
    kw_status status =
        (operation->kind->keep ? operation->kind->keep : keep_plainly)(operation, &copy);
    if (!status && !KWI_APPEND(list->items, list->count))
        status = kwi_out_of_memory();
    if (status) {
        free_operation(copy);
        return status;
    }
    copy->period = list->period;
    list->items[list->count - 1] = copy;
    return KW_OK;
}

kw_status kwi_operation_submit(kwi_operation *operation)
{
    if (kw_context_recording(operation->context))
        return record(operation->context->recording, operation);
    operation->period = 1;
    /* A cycle has no status, so it must always be done. */
    KWI_TRY(operation->kind == &kwi_cycle_kind ? KW_OK
                                               : kwi_stop_check(&operation->context->device.stop));
    kw_status status = kwi_sharing_begin(&operation, 1);
    status = status ? status : kwi_operations_prepare(&operation, 1);
    status = status ? status : kwi_operations_run(&operation, 1, 0);
    return kwi_sharing_end(&operation, 1, status);
}

kw_status kwi_operations_prepare(kwi_operation *const *operations, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (operations[i]->kind->prepare)
            KWI_TRY(operations[i]->kind->prepare(operations[i]));
    return KW_OK;
}

kw_status kwi_operations_run(kwi_operation *const *operations, size_t count, int64_t number)
{
    for (size_t i = 0; i < count; i++) {
        kwi_operation *operation = operations[i];
        operation->context->step_number = number;
        if (operation->period == 1 || number % operation->period == 0)
            KWI_TRY(operation->kind->run(operation));
    }
    return KW_OK;
}

void kwi_operation_list_free(kwi_operation_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free_operation(list->items[i]);
    free(list->items);
    *list = (kwi_operation_list){0};
}
