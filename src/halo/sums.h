/* What a launch adds to a KW_ADD argument, on its way to the owner. The kernel adds atomically,
 * also into ghosts. Those beyond a periodic edge or another rank's face start at zero, and are then
 * added to the cells that they stand for. A flat array gets what every rank has added. */
#ifndef KWI_SUMS_H
#define KWI_SUMS_H

#include "field/field.h"

/* Starts from zeros. */
typedef struct kwi_sums {
    kwi_entry *entry, *halo_entry;
    kw_field *exact; /* what the kernel adds to in the field's place, or NULL. See atomic.kw. */
    bool is_shared;  /* other ranks add to their own copies of it */
    kwi_buffer arrived;
} kwi_sums;

/* All ranks call it. `is_split` says whether they share the launch. */
kw_status kwi_sums_prepare(kwi_sums *sums, kw_field *field, bool is_exact, bool is_split);
void kwi_sums_free(kw_context *context, kwi_sums *sums);

/* Before and after the launch, with the level on the device. */
kw_status kwi_sums_begin(kwi_sums *sums, kw_field *field, kwi_level *level);
kw_status kwi_sums_finish(kwi_sums *sums, kw_field *field, kwi_level *level);

#endif
