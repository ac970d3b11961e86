/* A kernel's requirements on its choices, as expressions that can be evaluated. Cell functions and
 * native kernels share them, and differ only in the names and values that they supply. */
#ifndef KWI_CONDITIONS_H
#define KWI_CONDITIONS_H

#include "expr/expression.h"
#include "source/pragma.h"

typedef struct kwi_condition {
    const kwi_requirement *requirement;
    kwi_expression expression;
    uint64_t
        parameters; /* for the owner to set: a bit for each parameter of a space that it reads */
} kwi_condition;

/* Starts from zeros. */
typedef struct kwi_conditions {
    kwi_condition *items;
    size_t count;
} kwi_conditions;

/* Borrows the requirements. They must be freed after a failure too. */
kw_status kwi_conditions_parse(kwi_conditions *conditions, const kwi_pragmas *pragmas,
                               const char **names, size_t name_count);
void kwi_conditions_free(kwi_conditions *conditions);

/* `values` has one for each name. A condition that cannot be evaluated, as for a division by zero,
 * is not met. */
bool kwi_condition_holds(const kwi_condition *condition, const kwi_value *values);

/* The first that does not hold, or NULL. */
const kwi_condition *kwi_conditions_unmet(const kwi_conditions *conditions,
                                          const kwi_value *values);

/* Puts the condition's place before the message if `status` is a failure, and returns `status`. */
kw_status kwi_condition_locate(const kwi_condition *condition, kw_status status);

#endif
