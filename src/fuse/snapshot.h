/* A copy of all that a step writes, fields and arrays, from which it can be put back as it was. */
#ifndef KWI_SNAPSHOT_H
#define KWI_SNAPSHOT_H

#include "fuse/pass.h"
#include "tune/checks.h"

typedef struct kwi_saved_field {
    kw_field *field;
    kwi_level levels[KW_MAX_LEVELS];
    kwi_buffer copies[KW_MAX_LEVELS];
    kw_box changing;
} kwi_saved_field;

/* Starts from zeros. */
typedef struct kwi_snapshot {
    kwi_checker checker;
    kwi_saved_field *fields;
    size_t count;
    bool has_sums; /* that are not exact may be among its arrays */
} kwi_snapshot;

/* Takes it anew if it has been taken before. Fails with KW_ERROR_MEMORY if the copies do not fit.
 */
kw_status kwi_snapshot_take(kwi_snapshot *snapshot, const kwi_survey *survey);
kw_status kwi_snapshot_restore(const kwi_snapshot *snapshot);
void kwi_snapshot_free(kwi_snapshot *snapshot);

/* Gives made-up values to each floating field that is all zeros, on which any pass would look
 * right. */
kw_status kwi_snapshot_seed(kwi_snapshot *snapshot);

/* Fails with KW_ERROR_CHECK if the fields now differ from it by more than the tuner's tolerance. */
kw_status kwi_snapshot_compare(kwi_snapshot *snapshot);

#endif
