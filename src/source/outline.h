/* The functions of a unit, found by its brackets alone: there is no compiler here. */
#ifndef KWI_OUTLINE_H
#define KWI_OUTLINE_H

#include "base/map.h"
#include "source/unit.h"

#define KWI_POINTER_MARKS " KW_IN KW_OUT KW_INOUT KW_SCATTER KW_ADD "

typedef struct kwi_function_outline {
    const kwi_token *first;        /* of the definition */
    const kwi_token *name;         /* the next token opens the parameters */
    const kwi_token *open, *close; /* the braces of the body */
    const kwi_token *cell;         /* the name of its kw_cell parameter, or NULL */
    bool is_cell;                  /* marked KW_CELL */
} kwi_function_outline;

typedef struct kwi_outline {
    kwi_function_outline *functions;
    size_t count;
    kwi_map by_name; /* the first of each */
} kwi_outline;

/* The outline borrows the unit's tokens. It must be freed after a failure too. */
kw_status kwi_outline_read(kwi_outline *outline, const kwi_unit *unit);
void kwi_outline_free(kwi_outline *outline);

/* The function of that name, or NULL. */
const kwi_function_outline *kwi_outline_find(const kwi_outline *outline, const kwi_token *name);

/* The next token that is no part of a directive. Stays at the end. */
const kwi_token *kwi_token_next(const kwi_token *token);

/* From the start of an item in a list: the comma, semicolon or bracket that ends it. */
const kwi_token *kwi_item_end(const kwi_token *token);

/* The bracket that closes this one, or the end of the unit. */
const kwi_token *kwi_closing(const kwi_token *open);

#endif
