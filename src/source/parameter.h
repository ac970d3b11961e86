/* Splits one parameter of a function into its type, its stars and its name. The readers of cell
 * functions, native kernels and skeletons start here, and each gives its own marks their meaning.
 */
#ifndef KWI_PARAMETER_H
#define KWI_PARAMETER_H

#include "source/token.h"

typedef struct kwi_declarator {
    const kwi_token
        *first;            /* marks, qualifiers, the type and the stars lie from here to the name */
    const kwi_token *name; /* NULL if the tokens are no type followed by a name */
    int stars;             /* each pair of square brackets counts as one */
    bool is_array;         /* square brackets follow the name */
    kwi_text type;         /* with one space between words; "unsigned int" becomes "unsigned" */
} kwi_declarator;

/* Reads the tokens before `end`. `skipped` lists the words that are no part of a type, as for
 * kwi_token_among. It must be freed after a failure too. */
kw_status kwi_declarator_read(kwi_declarator *declarator, const kwi_token *first,
                              const kwi_token *end, const char *skipped);
void kwi_declarator_free(kwi_declarator *declarator);

/* Whether one of `words` stands before the name. */
bool kwi_declarator_has(const kwi_declarator *declarator, const char *words);

#endif
