/* Lists of values in Python's syntax, as tuning problems give them: literals, range, list, `+`, and
 * comprehensions with one `for` and an optional `if`. */
#ifndef KWI_PYTHON_LIST_H
#define KWI_PYTHON_LIST_H

#include "base/number.h"
#include "expr/expression.h"

enum { KWI_LIST_MAX_LENGTH = UINT16_MAX, KWI_LIST_MAX_STEPS = 20000000 };

/* Starts from zeros. Each value is a text: a number as C reads it, or what stood in quotes. */
typedef struct kwi_python_list {
    char **values;
    size_t count;
    int64_t steps; /* of work so far. Lists that start from each other's share one limit. */
} kwi_python_list;

/* It must be freed after a failure too. */
kw_status kwi_python_list_read(kwi_python_list *list, const char *text);
void kwi_python_list_free(kwi_python_list *list);

/* A number as such a list holds it. */
kwi_label kwi_value_label(kwi_value value);

#endif
