/* A job's constants. Each is a number or an expression of the others, in any order, and any other
 * number in the job's file may be an expression of them. The syntax is C's, but 1 / 2 is 0.5. */
#ifndef KWJ_CONSTANTS_H
#define KWJ_CONSTANTS_H

#include <yaml.h>

#include "base/number.h"
#include "expr/expression.h"

typedef struct kwj_constant {
    const char *name;
    char *text; /* as it was given, and once it is known, a number */
    int line;
    yaml_node_t number; /* once it is known: the text, for the readers of nodes */
    bool is_built_in, is_being_found, is_used;
    bool varies; /* it is only the start of a result */
} kwj_constant;

/* Starts from zeros, and then gets the file's path. */
typedef struct kwj_constants {
    const char *path;
    kwj_constant *items;
    size_t count;
    kwi_label latest;
    bool has_failed;
} kwj_constants;

/* NULL if there is none. */
kwj_constant *kwj_constants_find(const kwj_constants *constants, const char *name);

/* The name is borrowed. One that is taken keeps its meaning. */
kw_status kwj_constants_add(kwj_constants *constants, const char *name, const char *text, int line,
                            bool is_built_in);

/* Works out all their values. */
kw_status kwj_constants_settle(kwj_constants *constants);

/* Replaces the text of an expression by that of its value, which holds until the next call. */
kw_status kwj_constants_evaluate(kwj_constants *constants, const char **text);

/* Parses an expression in the syntax of jobs. */
kw_status kwj_parse_expression(kwi_expression *expression, const char *text,
                               const char *const *names, size_t count);

/* Advice for a number that may have a decimal comma, or "". */
const char *kwj_comma_hint(const char *text);

void kwj_constants_free(kwj_constants *constants);

#endif
