/* The macros that are defined ahead of a kernel's text: the caller's, the tuner's and ours. */
#ifndef KWI_GIVENS_H
#define KWI_GIVENS_H

#include "source/token.h"

/* Starts from zeros. It is the text of a directive for each, so a later one replaces an earlier.
 * Running out of memory is remembered, and reported by what reads it. */
typedef struct kwi_givens {
    kwi_text text;
    const char *also_needed; /* borrowed, or NULL: helpers that count as called, as in " f g " */
} kwi_givens;

void kwi_givens_free(kwi_givens *givens);

/* A NULL value says that the macro is surely not defined. Of a name such as KW_VECTOR or __clang__
 * that is not given at all, only the device's compiler knows. */
void kwi_givens_add(kwi_givens *givens, const char *name, const char *value);
void kwi_givens_add_number(kwi_givens *givens, const char *name, int64_t value);

/* Each -DNAME, -DNAME=VALUE and -UNAME among a compiler's options, which may be NULL. */
void kwi_givens_add_options(kwi_givens *givens, const char *options);

#endif
