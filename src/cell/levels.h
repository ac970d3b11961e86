/* What a launch must see to about level 0 of a field that has been cycled. See launch/inherit.h. */
#ifndef KWI_CELL_LEVELS_H
#define KWI_CELL_LEVELS_H

#include "cell/kernel.h"

/* Refuses a read of level 0 where nothing has written it, and lets the cells that the launch will
 * not write inherit their values. */
kw_status kwi_levels_before_launch(kw_kernel *kernel);
/* Follows kwi_bindings_note_writes, and notes how little was written. */
void kwi_levels_after_launch(kw_kernel *kernel);

#endif
