/* After a cycle, a cell of level 0 that nothing writes keeps its latest value, which is level 1's.
 *
 * The copy is put off until the level is first used, and leaves out the box that a launch is sure
 * to write. Where the same box is written step after step, the cells outside it soon agree in all
 * levels, and nothing is copied any more. */
#ifndef KWI_INHERIT_H
#define KWI_INHERIT_H

#include "field/field.h"

/* Makes level 0 whole but for `written`, which may be NULL, and is in the whole grid's coordinates.
 */
kw_status kwi_field_inherit(kw_field *field, const kw_box *written);

/* Enqueues a copy of `cells`, but for those in `except`, between two buffers in the field's layout.
 */
kw_status kwi_copy_cells(kw_field *field, kwi_buffer *target, kwi_buffer *source,
                         const kw_box *cells, const kw_box *except);

#endif
