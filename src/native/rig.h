/* Copies of a native kernel's arguments, on which candidates run, so that the user's data is only
 * read. Without a reference, the first candidate that runs gives one. */
#ifndef KWI_RIG_H
#define KWI_RIG_H

#include "native/native.h"
#include "tune/checks.h"

/* What a copy holds before a launch. */
typedef enum kwi_filling { KWI_ORIGINAL, KWI_SEEDED, KWI_POISONED } kwi_filling;

/* Of the first of the arguments that are bound to one buffer, with the intents of all. */
typedef struct kwi_rig_copy {
    kwi_buffer work, expected;
    kw_type type;
    kwi_filling filling;
    uint64_t checksum; /* of one that is not written */
    bool is_read, is_written, is_scratch, is_dirty;
} kwi_rig_copy;

/* Starts from zeros. */
typedef struct kwi_rig {
    kw_native *native;
    kwi_checker checker;
    kwi_rig_copy *copies;
    kwi_buffer **buffers;
    kwi_native_call call;
    bool has_reference;
} kwi_rig;

/* Fails with KW_ERROR_MEMORY if the copies do not fit. It must be freed after a failure too. */
kw_status kwi_rig_make(kwi_rig *rig, kw_native *native);
void kwi_rig_free(kwi_rig *rig);

/* Runs a candidate. KW_ERROR_CHECK says how it differs. */
kw_status kwi_rig_check(kwi_rig *rig, const kwi_point *point, kwi_program *program);

/* The seconds of one launch. */
kw_status kwi_rig_time(kwi_rig *rig, const kwi_point *point, kwi_program *program, double *seconds);

/* The first argument that is bound to the same buffer as this one. */
size_t kwi_native_first_alias(const kw_native *native, size_t index);

#endif
