/* Faults that guards catch while kernels run. The device notes the first, and the next wait tells
 * it.
 */
#ifndef KWI_FAULTS_H
#define KWI_FAULTS_H

#include "device/backend.h"

#define KWI_RACE_CURE                                                                              \
    "the answer would depend on which cell runs first. Write to another field, array or time "     \
    "level than is read; or to add up, mark it KW_ADD"

/* An argument that has a guard, as a message needs it. */
typedef struct kwi_guarded {
    const char *file, *kernel, *argument, *label;
    int64_t length; /* of an array; -1 for a field */
    int axes;       /* of the launch */
} kwi_guarded;

/* Starts from zeros. */
typedef struct kwi_faults {
    kwi_buffer record;        /* a kw_fault */
    kwi_buffer of_candidates; /* another, for the tuner, whose data may be made up */
    kwi_guarded *watched;     /* it owns their texts */
    size_t count;
    kw_status deferred; /* of a call that returns none, with its message */
    kwi_text message;
    bool is_possible; /* a guarded launch was enqueued since the last report */
} kwi_faults;

/* Gives the number by which a guard names the argument. */
kw_status kwi_faults_watch(kw_context *context, const kwi_guarded *guarded, int *name);
/* Fails with KW_ERROR_CHECK if this rank's device has caught a fault, which is then forgotten.
 * Waits, unless there can be none. */
kw_status kwi_faults_report(kw_context *context);
/* Keeps the latest failure for the next report. */
void kwi_faults_defer(kw_context *context, kw_status status);
void kwi_faults_free(kw_context *context);

#endif
