/* A recording as a space, whose legal points are its rows. A search sees a time only by asking for
 * its point, as it does on a device. */
#ifndef KWI_REPLAY_H
#define KWI_REPLAY_H

#include "tune/formats/recording.h"
#include "tune/search/search.h"

/* Starts from zeros, and must not move. */
typedef struct kwi_replay {
    const kwi_recording *recording;
    kwi_space space;
    kwi_point *points; /* of each row */
    kwi_map prefixes;  /* from the first few values of a point to the first row that has them */
} kwi_replay;

/* Borrows the recording. It must be freed after a failure too. */
kw_status kwi_replay_make(kwi_replay *replay, const kwi_recording *recording);
void kwi_replay_free(kwi_replay *replay);

/* Fills `rows`, which has room for *count, in the order of their visits, and lowers *count if the
 * space runs out. */
kw_status kwi_replay_search(const kwi_replay *replay, const kwi_strategy *strategy, uint64_t seed,
                            size_t *rows, size_t *count);

#endif
