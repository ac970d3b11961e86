/* What a context has done, and how fast. */
#ifndef KERNWISE_PROFILE_H
#define KERNWISE_PROFILE_H

#include "context.h"

/* Always counted. Made by the library, which may append members. */
typedef struct kw_counters {
    int64_t builds;      /* runs of a compiler; a cache hit is none */
    int64_t candidates;  /* configurations that the tuner tried */
    int64_t rejected;    /* those of them that failed to build or run, or gave a wrong answer */
    int64_t launches;    /* of the caller's kernels, tuning aside */
    int64_t ghost_fills; /* of one level of one field */
    int64_t uploads;
    int64_t downloads;
    int64_t bytes_uploaded;
    int64_t bytes_downloaded;
    int64_t exchanges;       /* of one level's ghosts with other ranks */
    int64_t bytes_exchanged; /* sent by this rank */
} kw_counters;

/* Borrowed from the context, and always current. */
KW_API const kw_counters *kw_context_counters(const kw_context *context);

/* The times of one kernel, or of "(upload)", "(download)", "(ghosts)" or "(packing)", in seconds,
 * on this rank. Work is timed while `profile`, `verbose` or `trace_file` is set. The library may
 * append members. */
typedef struct kw_timing {
    const char *name;
    int64_t count;
    double total, mean, deviation, minimum, maximum;
    double cells; /* over all of them */
    double bytes; /* the least they had to move, over all of them */
} kw_timing;

/* Waits, and gives the timing at `index`, from 0, or NULL past the last. It is borrowed until
 * more work is enqueued. */
KW_API kw_status kw_context_timing(kw_context *context, size_t index, const kw_timing **timing);

/* Waits, and gives all timings as a table. The text is borrowed until the next call of this. */
KW_API kw_status kw_context_report(kw_context *context, const char **text);

/* Waits, and writes all timed work as a trace that Perfetto opens. Events are kept only while
 * `trace_file` is set, and that file is also written when the context is destroyed. */
KW_API kw_status kw_context_write_trace(kw_context *context, const char *path);

/* Measures the device's fastest large copy: bytes read plus bytes written, a second. That takes
 * seconds and gigabytes, so the figure is kept in the cache folder. Waits. */
KW_API kw_status kw_context_measure_copy(kw_context *context, double *bytes_per_second);

/* The figure that was last measured on this device, or 0 if there is none. It measures nothing. */
KW_API double kw_context_copy_rate(kw_context *context);

#endif
