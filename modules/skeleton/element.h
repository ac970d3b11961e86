/* The type of a skeleton's argument or result. */
#ifndef KWM_ELEMENT_H
#define KWM_ELEMENT_H

#include <kernwise.h>
#include <string.h>

#include "base/list.h"
#include "base/plain.h"

enum { KWM_MAX_NAME = 64 };

typedef struct kwm_element {
    char spelling[KWM_MAX_NAME];
    bool is_real, is_struct; /* the latter is any type of the user's */
    kw_type type;            /* of a number; for a struct, that of the arrays we keep it in */
    size_t size;             /* 0 until it is known */
} kwm_element;

/* Reads "TYPE", or with `name` "TYPE NAME" or "TYPE *NAME". */
kw_status kwm_element_read(const char *text, size_t length, kwm_element *element, char *name,
                           bool *is_pointer);

kwm_element kwm_element_of(kw_type type);

/* `real` as float or double; any other as it is. */
kwm_element kwm_element_resolve(kwm_element element, kw_type precision);

#endif
