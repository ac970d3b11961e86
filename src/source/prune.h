/* Leaves out the functions that one cell function does not need, so that an error in another does
 * not stop it. This works on plain tokens, since the text with the error cannot be parsed. */
#ifndef KWI_PRUNE_H
#define KWI_PRUNE_H

#include "source/outline.h"

typedef struct kwi_pruned {
    kwi_unit unit; /* has only tokens. Those left out keep their white space, so lines stay. */
    kwi_outline outline;
} kwi_pruned;

/* `ahead` is text that stands before the unit's, such as macros. The result borrows from the unit,
 * and must be freed after a failure too. */
kw_status kwi_prune(kwi_pruned *pruned, const kwi_unit *unit, const char *name, const char *ahead);
void kwi_pruned_free(kwi_pruned *pruned);

#endif
