/* Filling ghosts, and returning scattered writes from them. The level must be on the device. */
#ifndef KWI_GHOSTS_H
#define KWI_GHOSTS_H

#include "field/field.h"

/* Builds what the others need, so that they only enqueue. */
kw_status kwi_ghosts_prepare(kw_field *field);

/* Fills them if they are stale. */
kw_status kwi_ghosts_refresh(kw_field *field, kwi_level *level);

/* Around a launch that scatters: the first also fills the ghosts and remembers them in
 * `snapshot`, and the second hands what has changed to its owner across periodic edges. */
kw_status kwi_ghosts_before_scatter(kw_field *field, kwi_level *level, kwi_buffer *snapshot);
kw_status kwi_ghosts_after_scatter(kw_field *field, kwi_level *level, kwi_buffer *snapshot);

#endif
