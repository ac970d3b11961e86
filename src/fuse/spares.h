/* The second buffers of a pass on a GPU. Its groups read each other's cells, so what replaces an
 * input is stored in a spare, which then changes places with the level's own buffer. A level whose
 * memory the program can see goes back there at the end of a run. */
#ifndef KWI_SPARES_H
#define KWI_SPARES_H

#include "fuse/pass.h"

/* Makes those that the schedule needs and that are not there yet. */
kw_status kwi_spares_make(kwi_fused *fused, const kwi_schedule *schedule);
/* All levels must be at home. */
void kwi_spares_free(kwi_fused *fused);

/* The spare that a version goes to, or NULL if it goes to its own buffer. */
kwi_buffer *kwi_spare_of(const kwi_fused *fused, const kwi_schedule *schedule,
                         const kwi_version *version);
kw_status kwi_spare_swap(kw_field *field, kwi_level *level, kwi_buffer *spare);

/* Whether going home may take copies. */
bool kwi_spares_leave_home(const kwi_fused *fused);
kw_status kwi_spares_go_home(kwi_fused *fused);

#endif
