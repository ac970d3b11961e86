/* Arithmetic expressions in users' files: parsed once, evaluated many times. They can do nothing
 * but compute.
 *
 * The syntax is C's, with `**` for powers and the usual functions of the maths library. Integers
 * stay exact; an overflow or a division of integers by zero is an error. Tuning problems use
 * Python's syntax and rules instead. */
#ifndef KWI_EXPRESSION_H
#define KWI_EXPRESSION_H

#include "base/text.h"

enum { KWI_EXPRESSION_MAX_DEPTH = 200, KWI_EXPRESSION_MAX_TERMS = 10000 };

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

/* A text stands for a number of its own, so that it can be tested for equality. */
kwi_value kwi_value_of_text(const char *text, size_t length);

typedef struct kwi_expression {
    struct kwi_node *nodes; /* the root is the last */
    size_t count;
} kwi_expression;

/* The variables are `names`, and evaluation takes their values in the same order. */
kw_status kwi_expression_parse(kwi_expression *expression, const char *text,
                               const char *const *names, size_t name_count);
/* The same for Python. `list[2]`, `len(list)`, `min(list)` and `max(list)` are variables, of
 * exactly those names. With `rest`, it stops where the expression does, and says where that is. */
kw_status kwi_expression_parse_python(kwi_expression *expression, const char *text,
                                      const char *const *names, size_t name_count,
                                      const char **rest);
kw_status kwi_expression_evaluate(const kwi_expression *expression, const kwi_value *variables,
                                  kwi_value *result);
void kwi_expression_free(kwi_expression *expression);

/* The most terms that an evaluation visits; 0 for one that is all zeros. */
int kwi_expression_weight(const kwi_expression *expression);
bool kwi_expression_uses(const kwi_expression *expression, size_t variable);

/* Appends it in Python's syntax, with `spellings` for its variables, whose values tell whole
 * numbers from others. */
void kwi_expression_print_python(const kwi_expression *expression, const char *const *spellings,
                                 const kwi_value *variables, kwi_text *text);

/* Appends one that was parsed as C in the kernel language, computed in `real`. */
void kwi_expression_print_kernel(const kwi_expression *expression, const char *const *spellings,
                                 kwi_text *text);

#endif
