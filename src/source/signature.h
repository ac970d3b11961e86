/* The arguments of a cell function. */
#ifndef KWI_SIGNATURE_H
#define KWI_SIGNATURE_H

#include "kernwise/kernel.h"
#include "source/outline.h"

/* Each device takes 1024 bytes of arguments, and the dispatch needs some of them. */
enum { KWI_MAX_ARGUMENTS = 256 };

typedef struct kwi_signature {
    const kwi_function_outline *function;
    kw_argument_info *arguments; /* all after the cell; it owns their names */
    size_t count;
} kwi_signature;

/* Borrows from the outline. It must be freed after a failure too. */
kw_status kwi_signature_read(kwi_signature *signature, const kwi_outline *outline, const char *name,
                             const char *path);
void kwi_signature_free(kwi_signature *signature);

static inline bool kwi_role_is_pointer(kw_role role)
{
    return role <= KW_ROLE_SCATTER || role == KW_ROLE_ADD;
}

static inline bool kwi_role_is_written(kw_role role)
{
    return kwi_role_is_pointer(role) && role != KW_ROLE_IN;
}

static inline bool kwi_role_is_result(kw_role role)
{
    return role >= KW_ROLE_SUM && role <= KW_ROLE_MAX;
}

#endif
