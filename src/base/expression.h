/* Arithmetic expressions in users' files: parsed once, evaluated many times. They can do nothing
 * but compute.
 *
 * The syntax is C's, with `**` for powers and the usual functions of the maths library. Integers
 * stay exact; an overflow or a division of integers by zero is an error. */
#ifndef KWI_EXPRESSION_H
#define KWI_EXPRESSION_H

#include "base/error.h"

enum { KWI_EXPRESSION_MAX_DEPTH = 200 };

typedef struct kwi_value {
    bool is_real;
    int64_t integer;
    double real;
} kwi_value;

static inline double kwi_value_real(kwi_value value)
{
    return value.is_real ? value.real : (double)value.integer;
}

/* False if the whole string is not a number. */
bool kwi_value_parse(const char *string, kwi_value *value);

typedef struct kwi_expression {
    struct kwi_node *nodes; /* the root is the last */
    size_t count;
} kwi_expression;

/* The variables are `names`, and evaluation takes their values in the same order. */
kw_status kwi_expression_parse(kwi_expression *expression, const char *text,
                               const char *const *names, size_t name_count);
kw_status kwi_expression_evaluate(const kwi_expression *expression, const kwi_value *variables,
                                  kwi_value *result);
void kwi_expression_free(kwi_expression *expression);

#endif
