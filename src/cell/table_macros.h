/* What a parameter table says to one kernel, as macros. A kernel is given only those that concern
 * it, so another table changes the text of no other. */
#ifndef KWI_TABLE_MACROS_H
#define KWI_TABLE_MACROS_H

#include "cell/dispatch/task.h"
#include "tune/tables/in_force.h"

/* Each adds to `macros`, an object of texts by name, what is not there yet. */
kw_status kwi_macros_offer(json_t *macros, const char *name, const char *value);

/* The entries that the kernel's text names, and the values of its tunables. */
kw_status kwi_table_add_macros(const kwi_table *column, const char *kernel, const kwi_unit *unit,
                               const kwi_pragmas *pragmas, json_t *macros);

/* Extends a task's macros by those, and by the sizes that the table pins. The new list lives as
 * long as the context. */
kw_status kwi_table_extend_task(kw_context *context, kwi_task *task);

/* The list of `macros`, which lives as long as the context. */
kw_status kwi_macros_keep(kw_context *context, json_t *macros, const kwi_macro **list,
                          size_t *count);

#endif
