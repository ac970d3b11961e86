/* The user's part of a launch's text: the cell function with what it needs, and the call of it. */
#ifndef KWI_DISPATCH_FUNCTION_H
#define KWI_DISPATCH_FUNCTION_H

#include "cell/dispatch/task.h"
#include "source/lowering/program.h"
#include "source/prune.h"

/* Adds the macros that stand ahead of the user's text. With no configuration, the dispatch's sizes
 * and the tunables that are not pinned stay unknown. */
void kwi_task_givens(const kwi_task *task, const kwi_config *config, kwi_givens *givens);

/* What one configuration makes of the user's file. Starts from zeros. */
typedef struct kwi_reading {
    kwi_givens givens;
    kwi_pruned pruned;
    kwi_cell_program program;
} kwi_reading;

/* A configuration's vector size of 0 stays unknown. It must be freed after a failure too. */
kw_status kwi_task_read(const kwi_task *task, const kwi_config *config, kwi_reading *read);
void kwi_reading_free(kwi_reading *read);

/* Appends the text as it is written, or lowered if it needs that or a slot has a guard; and then
 * kw_call. Refuses the mistakes that the text alone shows. */
kw_status kwi_emit_function(const kwi_task *task, const kwi_config *config, kwi_text *text);

/* Appends the value of a KW_CONST. */
void kwi_emit_constant(kwi_text *text, const kwi_slot *slot);

#endif
