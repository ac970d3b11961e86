/* Where each marked pointer comes from, and so which view goes with it. */
#ifndef KWI_POINTERS_H
#define KWI_POINTERS_H

#include "source/lowering/program.h"

/* Whether a variable or a parameter has a view beside it. One whose address is taken could change
 * unseen, so only a parameter has one then, which it ignores. */
static inline bool kwi_has_view(const kwi_node *variable)
{
    return variable && kwi_is_marked_pointer(variable->type) && !variable->is_addressed &&
           (variable->kind == KWI_NODE_VARIABLE || variable->kind == KWI_NODE_PARAMETER);
}

/* Of a load or a store such as p[i], *p, p->x or p(1, 0), the marked pointer. Else NULL. */
const kwi_node *kwi_accessed_pointer(const kwi_node *node);

/* What gives a pointer its view: a name that has one, or a ?: that can safely be evaluated once
 * more. NULL if nothing does, as for a member of a struct. `is_moved` is set if the pointer may
 * differ from its origin. */
const kwi_node *kwi_origin_of(const kwi_node *pointer, bool *is_moved);

/* Fills in the `uses` of a program that is followed. Refuses the short spelling on a pointer that
 * may have no view, and any use of KW_ADD but adding. */
kw_status kwi_trace_pointers(kwi_cell_program *program);

#endif
