/* The space of a kernel's tunables and the requirements on them. A tunable with one value is a
 * constant, and no parameter of the space. */
#ifndef KWI_TUNABLES_H
#define KWI_TUNABLES_H

#include "tune/search/conditions.h"
#include "tune/search/space.h"

/* Starts from zeros, and must not move. */
typedef struct kwi_tunables {
    const kwi_pragmas *pragmas;
    kwi_space space;
    size_t tunable_of[KWI_MAX_PARAMETERS];
    kwi_value *values[KWI_MAX_PARAMETERS];
    /* One for each tunable, and then the caller's `extra`. */
    const char **names;
    kwi_value *variables;
    size_t variable_count;
    kwi_conditions conditions;
} kwi_tunables;

/* Borrows the pragmas. It must be freed after a failure too. */
kw_status kwi_tunables_make(kwi_tunables *tunables, const kwi_pragmas *pragmas, size_t extra);
void kwi_tunables_free(kwi_tunables *tunables);

/* Gives the variables the point's values. */
void kwi_tunables_assign(const kwi_tunables *tunables, const kwi_point *point);

/* The value of the tunable at `index`. */
const char *kwi_tunables_text(const kwi_tunables *tunables, const kwi_point *point, size_t index);

/* Appends "A=1 B=2". */
void kwi_tunables_describe(const kwi_tunables *tunables, const kwi_point *point, kwi_text *text);

/* Moves the point to that value of a tunable. False if there is no such tunable or value. */
bool kwi_tunables_choose(const kwi_tunables *tunables, const char *name, const char *value,
                         kwi_point *point);

/* Counts the legal points. Fails if that would take more steps than a stated limit. */
kw_status kwi_tunables_count(const kwi_tunables *tunables, double *count);

/* Fails, and names the requirement that leaves no point legal. */
kw_status kwi_tunables_blame(const kwi_tunables *tunables);

#endif
