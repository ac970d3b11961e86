#include "launch/step_number.h"

#include "context/memory.h"
#include "launch/service.h"

extern const kw_source kwi_launch_log;

kw_status kwi_step_table_prepare(kw_context *context)
{
    struct kwi_step_table *table = &context->step_table;
    if (!kwi_step_number_is_on_device(&context->device) || table->filler)
        return KW_OK;
    KWI_TRY(kwi_buffer_reserve(context, KWI_MOST_BLOCK_STEPS * sizeof(int64_t), &table->numbers));
    KWI_TRY(kwi_service_entry(context, &kwi_launch_log, "kw_count_from", KW_U64, &table->filler));
    return kwi_step_table_fill(context, 0);
}

kw_status kwi_step_table_fill(kw_context *context, int64_t first)
{
    struct kwi_step_table *table = &context->step_table;
    if (!table->filler)
        return KW_OK;
    table->first = first;
    table->entry = table->numbers.handle;
    void *arguments[] = {&first, &table->numbers.handle};
    static const size_t sizes[] = {sizeof first, sizeof(void *)};
    const int group = kwi_service_workers(&context->device);
    return context->device.backend->launch(&context->device,
                                           &(kwi_launch){table->filler,
                                                         {KWI_MOST_BLOCK_STEPS / group, 1, 1},
                                                         {group, 1, 1},
                                                         arguments,
                                                         sizes,
                                                         KWI_COUNT(sizes)});
}

void kwi_step_table_seek(kw_context *context)
{
    struct kwi_step_table *table = &context->step_table;
    if (table->filler)
        table->entry = (int64_t *)table->numbers.handle + (context->step_number - table->first);
}
