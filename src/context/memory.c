/* Allocates and transfers through the back end, and keeps the context's count of bytes. */
#include "context/memory.h"

#include "base/system.h"

uint64_t kw_context_free_memory(kw_context *context)
{
    if (!context)
        return 0;
    const uint64_t used = context->bytes_allocated;
    /* The ranks of a node all see the same free memory of the host. */
    const int sharers = context->device.record.info.shares_memory ? context->team.node_size : 1;
    const uint64_t room =
        context->device.backend->free_memory(&context->device, used) / (uint64_t)sharers;
    if (context->settings->memory_limit < 0)
        return room;
    const uint64_t limit = (uint64_t)context->settings->memory_limit;
    return KWI_MIN(room, limit - KWI_MIN(used, limit));
}

kw_status kwi_check_room(kw_context *context, const char *what, double size, int count)
{
    const kwi_record *record = &context->device.record;
    const double room = (double)kw_context_free_memory(context);
    if (size * count > room)
        return kwi_fail(KW_ERROR_MEMORY,
                        "%s needs %s, but %s has %s free: use a smaller grid, fewer levels or a "
                        "smaller type",
                        what, kwi_bytes_label(size * count).text, record->info.id,
                        kwi_bytes_label(room).text);
    if (size > (double)record->max_allocation)
        return kwi_fail(KW_ERROR_MEMORY,
                        "%s needs %s in one piece, but %s allows %s: use a smaller grid or another "
                        "back end",
                        what, kwi_bytes_label(size).text, record->info.id,
                        kwi_bytes_label((double)record->max_allocation).text);
    return KW_OK;
}

kw_status kwi_buffer_create(kw_context *context, size_t size, void *host, kwi_buffer *buffer)
{
    /* No driver makes an empty buffer. */
    kwi_buffer made = {.size = size ? size : sizeof(double)};
    KWI_TRY(context->device.backend->allocate(&context->device, &made, size ? host : NULL));
    context->bytes_allocated += made.size;
    *buffer = made;
    return KW_OK;
}

kw_status kwi_buffer_reserve(kw_context *context, size_t size, kwi_buffer *buffer)
{
    if (buffer->handle && buffer->size >= size)
        return KW_OK;
    kwi_buffer_free(context, buffer);
    return kwi_buffer_create(context, size, NULL, buffer);
}

void kwi_buffer_free(kw_context *context, kwi_buffer *buffer)
{
    if (!buffer->handle)
        return;
    context->device.backend->release(&context->device, buffer);
    context->bytes_allocated -= buffer->borrowed ? 0 : buffer->size;
    *buffer = (kwi_buffer){0};
}

kw_status kwi_transfer(kw_context *context, kwi_direction direction, const char *name,
                       const kwi_buffer *buffer, const kwi_region *region, void *host)
{
    const size_t size = region->width * region->rows * region->planes;
    if (!size)
        return KW_OK;
    const bool is_upload = direction == KWI_UPLOAD, is_timed = kwi_is_timing(context->settings);
    kw_counters *counters = &context->counters;
    *(is_upload ? &counters->uploads : &counters->downloads) += 1;
    *(is_upload ? &counters->bytes_uploaded : &counters->bytes_downloaded) += (int64_t)size;
    kwi_trace(&context->log, "%s %zu bytes of %s", is_upload ? "upload" : "download", size, name);
    if (is_timed)
        KWI_TRY(context->device.backend->finish(&context->device));
    const double start = kwi_now();
    KWI_TRY(context->device.backend->transfer(&context->device, direction, buffer, region, host));
    const kwi_work work = {is_upload ? "(upload)" : "(download)", 0, (double)size};
    return is_timed ? kwi_profile_add(context, &work, start, kwi_now() - start) : KW_OK;
}

kw_status kwi_buffer_move(kw_context *context, kwi_direction direction, const kwi_buffer *buffer,
                          void *host, size_t size)
{
    const kwi_region region = kwi_run_of_bytes(0, size);
    return size ? context->device.backend->transfer(&context->device, direction, buffer, &region,
                                                    host)
                : KW_OK;
}
