/* The C preprocessor, from a unit to the tokens that the parser reads.
 *
 * Marks such as += are one token here. What a macro's body brings has the file and line where the
 * macro was used. The language's own names stay as they are. Three other things are left:
 *
 *   - a #pragma that is not ours;
 *   - an #if that only the device's compiler can decide, with all its branches;
 *   - a KWI_TOKEN_INSERTED in place of what cannot be expanded, whose text is the reason. */
#ifndef KWI_PREPROCESS_H
#define KWI_PREPROCESS_H

#include "source/syntax/arena.h"
#include "source/syntax/givens.h"
#include "source/unit.h"

/* Where and why text is not followed. All is well if `reason` is NULL. */
typedef struct kwi_trouble {
    const kwi_token *at;
    const char *reason;
} kwi_trouble;

typedef struct kwi_expansion {
    kwi_token *tokens; /* the last is KWI_TOKEN_END */
    size_t count;
    kwi_trouble stop;           /* why it ends early, as at an #error or a runaway macro */
    const kwi_token *redefined; /* the name in the first #define that changes a given macro */
    kwi_arena arena;
} kwi_expansion;

/* `givens` may be NULL. Fails only for want of memory. It borrows from the unit alone, and must be
 * freed after a failure too. */
kw_status kwi_preprocess(kwi_expansion *expansion, const kwi_unit *unit, const kwi_givens *givens);
void kwi_expansion_free(kwi_expansion *expansion);

#endif
