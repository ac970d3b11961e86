/* A kernel's own tunable macros, and the constraints on them:
 *
 *     #pragma kernwise tune NAME v1 v2 ...
 *     #pragma kernwise require EXPRESSION
 */
#ifndef KWI_PRAGMA_H
#define KWI_PRAGMA_H

#include "source/unit.h"

/* Of pragmas in a file; and of tunables with several values, wherever they come from. */
enum { KWI_MAX_TUNABLES = 32, KWI_MAX_VARYING = 48 };
enum { KWI_MAX_REQUIREMENTS = 1024 };

typedef struct kwi_tunable {
    char *name;
    char **values;
    size_t count;
    bool is_macro; /* was only ever defined, so is no choice to report */
} kwi_tunable;

typedef struct kwi_requirement {
    char *expression;
    const char *file;
    int line;       /* 0 if it stands on none */
    bool is_python; /* else C */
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

/* NULL if there is none of that name. */
kwi_tunable *kwi_tunable_find(const kwi_pragmas *pragmas, const char *name);

/* Refuses what would not stay on the line of its #define. */
kw_status kwi_macro_check(const char *name, const char *value);

/* Adds a tunable, or replaces its values. All is copied. */
kw_status kwi_tunable_set(kwi_pragmas *pragmas, const char *name, const char *const *values,
                          size_t count);

/* Copies the expression, and borrows the file's name. */
kw_status kwi_requirement_add(kwi_pragmas *pragmas, const kwi_requirement *requirement);

/* Whether the token starts one of our pragmas. */
bool kwi_is_our_pragma(const kwi_token *token);

#endif
