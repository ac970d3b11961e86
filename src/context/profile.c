#include "context/profile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/system.h"
#include "context/context.h"

enum { MOST_PENDING = 1024 };

/* Welford's update, on the deviation itself so that a timing is always complete. */
static void accumulate(kw_timing *timing, const kwi_event *event)
{
    const double seconds = event->timer.seconds, before = seconds - timing->mean;
    const double squares = timing->deviation * timing->deviation * (double)timing->count;
    timing->minimum = timing->count ? fmin(timing->minimum, seconds) : seconds;
    timing->maximum = fmax(timing->maximum, seconds);
    timing->count++;
    timing->total += seconds;
    timing->mean = timing->total / (double)timing->count;
    timing->deviation =
        sqrt(fmax(0, squares + before * (seconds - timing->mean)) / (double)timing->count);
    timing->cells += event->cells;
    timing->bytes += event->bytes;
}

kw_status kwi_profile_settle(kw_context *context)
{
    kwi_profile *profile = &context->profile;
    kw_status status = KW_OK;
    for (size_t i = 0; i < profile->pending_count; i++) {
        kwi_event *event = &profile->pending[i];
        const kw_status read =
            event->timer.first
                ? context->device.backend->timer_read(&context->device, &event->timer)
                : KW_OK;
        accumulate(&profile->timings[event->timing], event);
        kwi_event *kept = *context->settings->trace_file
                              ? KWI_APPEND(profile->trace, profile->trace_count)
                              : NULL;
        if (kept)
            *kept = *event;
        status = status ? status : read;
    }
    profile->pending_count = 0;
    return status;
}

static kw_status add_event(kw_context *context, const kwi_work *work, double start,
                           kwi_event **event)
{
    kwi_profile *profile = &context->profile;
    if (profile->pending_count == MOST_PENDING)
        KWI_TRY(kwi_profile_settle(context));
    size_t index = 0;
    while (index < profile->timing_count && strcmp(profile->timings[index].name, work->name) != 0)
        index++;
    if (index == profile->timing_count) {
        char *name = strdup(work->name);
        kw_timing *timing = name ? KWI_APPEND(profile->timings, profile->timing_count) : NULL;
        if (!timing) {
            free(name);
            return kwi_out_of_memory();
        }
        timing->name = name;
    }
    if (!(*event = KWI_APPEND(profile->pending, profile->pending_count)))
        return kwi_out_of_memory();
    **event = (kwi_event){index, start, work->cells, work->bytes, {0}};
    return KW_OK;
}

kw_status kwi_profile_add(kw_context *context, const kwi_work *work, double start, double seconds)
{
    kwi_event *event = NULL;
    KWI_TRY(add_event(context, work, start, &event));
    event->timer.seconds = seconds;
    return KW_OK;
}

kw_status kwi_profile_begin(kw_context *context, const kwi_work *work)
{
    if (!kwi_is_timing(context->settings))
        return KW_OK;
    kwi_trace(&context->log, "launch %s on %.0f cells", work->name, work->cells);
    if (context->profile.depth == 0) {
        kwi_event *event = NULL;
        KWI_TRY(add_event(context, work, kwi_now(), &event));
        context->device.backend->timer_start(&context->device, &event->timer);
    }
    context->profile.depth++;
    return KW_OK;
}

void kwi_profile_end(kw_context *context)
{
    kwi_profile *profile = &context->profile;
    if (kwi_is_timing(context->settings) && profile->depth && --profile->depth == 0)
        context->device.backend->timer_stop(&context->device,
                                            &profile->pending[profile->pending_count - 1].timer);
}

kw_status kwi_profile_launch(kw_context *context, const kwi_work *work, const kwi_launch *launches,
                             size_t count)
{
    KWI_TRY(kwi_profile_begin(context, work));
    kw_status status = KW_OK;
    for (size_t i = 0; i < count && !status; i++)
        status = context->device.backend->launch(&context->device, &launches[i]);
    kwi_profile_end(context);
    return status;
}

kw_status kw_context_timing(kw_context *context, size_t index, const kw_timing **timing)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(timing);
    *timing = index < context->profile.timing_count ? &context->profile.timings[index] : NULL;
    return kwi_profile_settle(context);
}

void kwi_profile_free(kwi_profile *profile)
{
    for (size_t i = 0; i < profile->timing_count; i++)
        free((char *)profile->timings[i].name);
    free(profile->timings);
    free(profile->pending);
    free(profile->trace);
    kwi_text_free(&profile->report);
}
