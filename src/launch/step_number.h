/* How a launch learns the number of its step.
 *
 * It is simply passed, except on a device that replays graphs. A graph repeats its launches with
 * the arguments that they had, so there the numbers of a block of steps stand in a table on the
 * device, which is filled before each block, and each launch reads its own entry. */
#ifndef KWI_STEP_NUMBER_H
#define KWI_STEP_NUMBER_H

#include "context/context.h"

enum { KWI_MOST_BLOCK_STEPS = 256 };

static inline bool kwi_step_number_is_on_device(const kwi_device *device)
{
    return device->backend->begin_graph;
}

/* Each does nothing on a device that is passed the number. */

/* Makes the table, so that context->step_table.entry can be given to a launch. */
kw_status kwi_step_table_prepare(kw_context *context);
/* Enqueues the filling of the table for the block that starts with the step `first`. */
kw_status kwi_step_table_fill(kw_context *context, int64_t first);
/* Points context->step_table.entry at the number of the present step. */
void kwi_step_table_seek(kw_context *context);

#endif
