/* A kernel's own tunable macros, and the constraints on them:
 *
 *     #pragma kernwise tune NAME v1 v2 ...
 *     #pragma kernwise require EXPRESSION
 */
#ifndef KWI_PRAGMA_H
#define KWI_PRAGMA_H

#include "source/unit.h"

enum { KWI_MAX_TUNABLES = 32 };

typedef struct kwi_tunable {
    char *name;
    char **values;
    size_t count;
} kwi_tunable;

typedef struct kwi_requirement {
    char *expression;
    const char *file;
    int line;
} kwi_requirement;

typedef struct kwi_pragmas {
    kwi_tunable *tunables;
    size_t tunable_count;
    kwi_requirement *requirements;
    size_t requirement_count;
} kwi_pragmas;

/* Borrows file names from the unit. It must be freed after a failure too. */
kw_status kwi_pragmas_read(kwi_pragmas *pragmas, const kwi_unit *unit);
void kwi_pragmas_free(kwi_pragmas *pragmas);

/* Whether the token starts one of our pragmas. */
bool kwi_is_our_pragma(const kwi_token *token);

#endif
