/* Timing the work of a context. Timers are read late, so that timing does not stall the queue. */
#ifndef KWI_PROFILE_H
#define KWI_PROFILE_H

#include "device/backend.h"
#include "kernwise/profile.h"

typedef struct kwi_work {
    const char *name;
    double cells, bytes;
} kwi_work;

typedef struct kwi_event {
    size_t timing;
    double start; /* when it was enqueued, on the host's clock */
    double cells, bytes;
    kwi_timer timer;
} kwi_event;

typedef struct kwi_profile {
    kw_timing *timings; /* it owns their names */
    size_t timing_count;
    kwi_event *pending; /* whose timers are not read yet */
    size_t pending_count;
    int depth; /* of pieces that have begun; the last pending event is the outermost */
    kwi_event *trace;
    size_t trace_count;
    double copy_rate; /* 0 until it is measured, or read from the cache folder */
    kwi_text report;
} kwi_profile;

static inline bool kwi_is_timing(const kw_settings *settings)
{
    return settings->profile || settings->verbose || settings->veryverbose || *settings->trace_file;
}

/* All that is enqueued between the two is timed as one piece of work, if the settings ask for that.
 * Pieces within it are not timed apart. */
kw_status kwi_profile_begin(kw_context *context, const kwi_work *work);
void kwi_profile_end(kw_context *context);

/* Enqueues the launches, as one piece of work. */
kw_status kwi_profile_launch(kw_context *context, const kwi_work *work, const kwi_launch *launches,
                             size_t count);

/* Notes work that the caller timed itself. */
kw_status kwi_profile_add(kw_context *context, const kwi_work *work, double start, double seconds);

/* Reads all pending timers, which waits. */
kw_status kwi_profile_settle(kw_context *context);

/* Keeps the measured copy rate in the cache folder, for later runs on this device. */
kw_status kwi_profile_keep_copy_rate(const kw_context *context);

/* Reports and writes what the settings ask for at the end. */
void kwi_profile_conclude(kw_context *context);
void kwi_profile_free(kwi_profile *profile);

#endif
