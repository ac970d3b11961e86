/* Measuring the fastest large copy, by the driver or by a kernel. The rates of kernels are given as
 * shares of it. */
#include <math.h>

#include "base/statistics.h"
#include "context/memory.h"
#include "launch/service.h"

extern const kw_source kwi_launch_copy_rate;

enum { SMALLEST = 256 << 10, RUNS = 9 };

typedef struct copier {
    kw_context *context;
    kwi_buffer source, target;
} copier;

static void free_copier(copier *state)
{
    kwi_buffer_free(state->context, &state->source);
    kwi_buffer_free(state->context, &state->target);
}

/* With no entry, the driver copies. */
static kw_status enqueue(copier *state, kwi_entry *entry)
{
    kwi_device *device = &state->context->device;
    const size_t size = state->source.size;
    if (!entry)
        return device->backend->copy(device, &state->target, 0, &state->source, 0, size);
    const int group = kwi_service_workers(device);
    int64_t chunk = kwi_device_is_cpu(device) ? SMALLEST / 16 : group;
    void *arguments[] = {&chunk, &state->target.handle, &state->source.handle};
    static const size_t sizes[] = {sizeof chunk, sizeof(void *), sizeof(void *)};
    return device->backend->launch(device, &(kwi_launch){entry,
                                                         {(int64_t)size / 16 / chunk, 1, 1},
                                                         {group, 1, 1},
                                                         arguments,
                                                         sizes,
                                                         KWI_COUNT(sizes)});
}

static kw_status time_copies(copier *state, kwi_entry *entry, double *median)
{
    kwi_device *device = &state->context->device;
    double seconds[RUNS];
    KWI_TRY(enqueue(state, entry));
    for (int run = 0; run < RUNS; run++) {
        kwi_timer timer;
        device->backend->timer_start(device, &timer);
        const kw_status status = enqueue(state, entry);
        device->backend->timer_stop(device, &timer);
        KWI_TRY(device->backend->timer_read(device, &timer));
        KWI_TRY(status);
        seconds[run] = timer.seconds;
    }
    *median = kwi_median(seconds, RUNS);
    return KW_OK;
}

static kw_status measure(kw_context *context, size_t size, double *seconds)
{
    KWI_SCOPED(free_copier) copier state = {.context = context};
    KWI_TRY(kwi_check_room(context, "measuring the copy rate", (double)size, 2));
    kwi_entry *copy = NULL, *scribble = NULL;
    KWI_TRY(kwi_service_entry(context, &kwi_launch_copy_rate, "kw_copy", KW_U64, &copy));
    KWI_TRY(kwi_service_entry(context, &kwi_launch_copy_rate, "kw_scribble", KW_U64, &scribble));
    KWI_TRY(kwi_buffer_create(context, size, NULL, &state.source));
    KWI_TRY(kwi_buffer_create(context, size, NULL, &state.target));
    KWI_TRY(enqueue(&state, scribble));
    double by_driver = 0, by_kernel = 0;
    KWI_TRY(time_copies(&state, NULL, &by_driver));
    KWI_TRY(time_copies(&state, copy, &by_kernel));
    *seconds = fmax(fmin(by_driver, by_kernel), 1e-9);
    return KW_OK;
}

kw_status kw_context_measure_copy(kw_context *context, double *bytes_per_second)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(bytes_per_second);
    const kwi_record *record = &context->device.record;
    /* Well past the last cache, within what is free. */
    const uint64_t wanted =
        KWI_MAX(kwi_device_is_cpu(&context->device) ? 64 << 20 : 2U << 30, 3 * record->cache_bytes);
    const uint64_t room = kw_context_free_memory(context) / 3;
    uint64_t size = KWI_MIN(KWI_MIN(wanted, room), record->max_allocation);
    size = record->is_simulated ? 4096 : KWI_MAX(size / SMALLEST, 1) * SMALLEST;
    double seconds = 0;
    KWI_TRY(measure(context, size, &seconds));
    *bytes_per_second = context->profile.copy_rate = 2 * (double)size / seconds;
    /* A copy that had to be small may have stayed in a cache, and would mislead later runs. */
    if (size >= KWI_MIN(wanted / 2, KWI_MAX(256U << 20, 2 * record->cache_bytes)) &&
        context->team.size == 1)
        kwi_context_note_store(context, kwi_profile_keep_copy_rate(context));
    return KW_OK;
}
