/* Filling ghosts, and returning scattered writes from them. The level must be on the device. */
#ifndef KWI_GHOSTS_H
#define KWI_GHOSTS_H

#include "field/field.h"

/* Builds what the others need, so that they only enqueue. */
kw_status kwi_ghosts_prepare(kw_field *field);

/* Fills them if they are stale. */
kw_status kwi_ghosts_refresh(kw_field *field, kwi_level *level);

/* The same in two halves, so that work can be enqueued while ghosts travel between ranks. The
 * second is needed only if the first says so. For a launch that scatters, give a `snapshot`. */
kw_status kwi_ghosts_begin(kw_field *field, kwi_level *level, kwi_buffer *snapshot,
                           bool *is_awaited);
kw_status kwi_ghosts_await(kw_field *field, kwi_level *level, kwi_buffer *snapshot);

/* After that launch: hands what has changed to its owner, across periodic edges and ranks. */
kw_status kwi_ghosts_return(kw_field *field, kwi_level *level, kwi_buffer *snapshot);

/* A GPU's memory must first read the 64 bytes of which only some are written. So where the padding
 * has room, the ghosts of x are filled as if they were this wide. */
int64_t kwi_ghosts_width_along_x(const kw_field *field);

#endif
