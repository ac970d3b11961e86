/* Cactus parameter files. Most of a real one belongs to other thorns, so a value is only worked
 * out when it is asked for. */
#ifndef KWI_PAR_H
#define KWI_PAR_H

#include "base/text.h"

typedef struct kwi_par_statement {
    char *name;  /* "Thorn::name", "Thorn::name[2]", "$variable" or "ActiveThorns" */
    char *value; /* as written, less its comments */
    int line;
} kwi_par_statement;

typedef struct kwi_par {
    const char *path; /* borrowed */
    kwi_par_statement *statements;
    size_t count;
    size_t *by_name; /* their places, in the order of their names and then of their lines */
    size_t spent;    /* bytes of work on values so far, which have one limit */
} kwi_par;

/* It must be freed after a failure too. */
kw_status kwi_par_read(kwi_par *par, const char *path);
void kwi_par_free(kwi_par *par);

/* The place of the latest assignment of `name` above the statement at `index`, or SIZE_MAX. */
size_t kwi_par_find(const kwi_par *par, const char *name, size_t index);

/* Appends a statement's value with its variables expanded. With `as_number`, an expression is
 * evaluated; what is none is left as text, for the caller to judge. */
kw_status kwi_par_value(kwi_par *par, size_t index, bool as_number, kwi_text *value);

/* The length of the "Thorn::name" or "Thorn::name[2]" that starts the text, or 0. */
size_t kwi_par_name_length(const char *text);

#endif
