/* All that is known of a cell function from its text alone. */
#ifndef KWI_CELL_SOURCE_H
#define KWI_CELL_SOURCE_H

#include "source/pragma.h"
#include "source/signature.h"

typedef struct kwi_cell_source {
    char *name;
    kwi_unit unit;
    kwi_outline outline;
    kwi_signature signature;
    kwi_pragmas pragmas;
    kwi_hash hash; /* of the tokens and the name */
    bool needs_fixed_grid;
    bool has_cases;   /* uses KW_CASE */
    bool has_lengths; /* uses kw_length */
    int column_axis;  /* along which it owns a whole line of cells, or -1 */
    const kwi_token *first_double;
    size_t weight; /* tokens of the function and of those it calls: a measure of build time */
} kwi_cell_source;

/* It must be freed after a failure too. */
kw_status kwi_cell_source_read(kwi_cell_source *cell, const kw_source *source, const char *name);
void kwi_cell_source_free(kwi_cell_source *cell);

#endif
