/* One cell function with all that it calls, and what the lowering must know of it.
 *
 *     tree --program.c--> what is called --pointers.c, mistakes.c--> checked --lower.c--> text */
#ifndef KWI_CELL_PROGRAM_H
#define KWI_CELL_PROGRAM_H

#include "base/map.h"
#include "source/syntax/syntax.h"

/* What is done with a marked pointer, or with a copy of it. */
enum {
    KWI_USE_SHORT = 1,  /* u(dx, dy, dz) */
    KWI_USE_INDEX = 2,  /* anything that needs an index or moves the pointer, such as u[c.id] */
    KWI_USE_LENGTH = 4, /* kw_length(u) */
};

typedef struct kwi_cell_program {
    kwi_syntax syntax;
    const kwi_node *cell; /* NULL if it is not found */
    kwi_map called;       /* the functions that it needs, itself among them */
    kwi_trouble trouble;  /* the first place in those that is not followed */
    bool needs_lowering;  /* it has what only the lowering can translate */
    uint8_t *uses;        /* by a variable's number; see kwi_trace_pointers */
} kwi_cell_program;

/* Refuses text that needs lowering but is not followed. It must be freed after a failure too. */
kw_status kwi_cell_program_read(kwi_cell_program *program, const kwi_unit *unit, const char *name,
                                const kwi_givens *givens);
void kwi_cell_program_free(kwi_cell_program *program);

/* Whether the item is a function that is needed. */
bool kwi_program_calls(const kwi_cell_program *program, const kwi_node *item);

#endif
