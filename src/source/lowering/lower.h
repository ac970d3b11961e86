/* Lowering: the expanded tokens of a program, rewritten into C that a device's compiler takes.
 *
 * Each marked pointer gets a kw_view beside it, which says where the cell lies in its field. Each
 * load and store goes through a macro of cell/dispatch/access.kw:
 *
 *     u(1, 0) = v[e];      *KW_ACCESS(u, KW_NEAR(kw_view_1, 1, 0, 0, 0, 7), kw_view_1, KW_WRITE, 7)
 * = *KW_ACCESS(v, e, kw_view_2, KW_READ, 7);
 *
 * The 7 is the user's line. A view follows its pointer among a function's parameters, those of the
 * cell function too. */
#ifndef KWI_LOWER_H
#define KWI_LOWER_H

#include "source/lowering/program.h"

typedef struct kwi_lowering {
    bool single;      /* literals are floats */
    bool stores_half; /* kw_stored is half */
    /* Indices into local arrays and tables are kept inside. If a parameter of the cell function is
     * the `watcher`, they are checked instead, and its view is handed to each helper for the
     * reports. */
    bool clamps_locals;
    const kwi_node *watcher;
} kwi_lowering;

/* For a program that is followed, and whose pointers are traced. Macros are expanded, so none need
 * be defined ahead. */
kw_status kwi_lower(const kwi_cell_program *program, const kwi_lowering *how, kwi_text *text);

#endif
