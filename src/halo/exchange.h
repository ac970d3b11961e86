/* Ghosts that lie on other ranks. Each of up to 26 neighbours gets one message, all at once. */
#ifndef KWI_EXCHANGE_H
#define KWI_EXCHANGE_H

#include "field/field.h"

/* Ghosts come from their owners; after a launch that scatters, they go back, and each owner takes
 * the values that differ from those it sent. */
typedef enum kwi_leg { KWI_TO_GHOSTS, KWI_TO_OWNERS } kwi_leg;

/* Builds and allocates what the others need, for each level. All ranks call it. */
kw_status kwi_exchange_prepare(kw_field *field);

/* A halo of other widths than the ghosts'. It has all components, and the ghosts of the faces that
 * border no rank. */
typedef struct kwi_deep_halo {
    int64_t widths[3];
    bool wraps[3];
    unsigned remote_faces;
} kwi_deep_halo;

/* The messages of one level; with a NULL `deep`, for its ghosts. They must be freed after a failure
 * too. */
kw_status kwi_halo_make(kw_field *field, const kwi_deep_halo *deep, struct kwi_halo **made);
void kwi_halo_free(kw_context *context, struct kwi_halo *all);

/* Work that is enqueued between the two runs while the messages travel. All ranks start, and
 * finish, their exchanges in the same order. Finishing waits for the messages. */
kw_status kwi_exchange_start(kw_field *field, kwi_level *level, kwi_leg leg);
kw_status kwi_exchange_finish(kw_field *field, kwi_level *level, kwi_leg leg);

/* The whole way back to the owners. They take the values by `entry`, a build of exchange.kw with
 * another KW_TAKE_BACK, unless that is NULL. */
kw_status kwi_exchange_return(kw_field *field, kwi_level *level, kwi_entry *entry);

#endif
