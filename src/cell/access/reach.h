/* Whether an access stays inside its argument, and within what the argument's mark allows. */
#ifndef KWI_REACH_H
#define KWI_REACH_H

#include "cell/kernel.h"

/* Refuses one that surely does not. Otherwise adds it to `touch`, and to `guard` the checks that it
 * needs as it runs. */
kw_status kwi_judge_reach(const kw_kernel *kernel, size_t index, const kwi_access *access,
                          kwi_touch *touch, unsigned *guard);

/* The access's index into a field, with what was added to it by hand taken as an offset. It is a
 * number if that cannot be done. */
kwi_abstract kwi_index_in_field(const kw_field *field, const kwi_access *access);

/* The same for a flat array: always a number. */
kwi_abstract kwi_index_in_array(const kw_kernel *kernel, const kwi_access *access);

/* Puts the access's file and line, and "the argument 'x' of 'k' ", before the message. */
kw_status kwi_blame_access(const kw_kernel *kernel, size_t index, const kwi_access *access);
#define kwi_fail_access(kernel, index, access, ...)                                                \
    (kwi_error_format(__VA_ARGS__), kwi_blame_access(kernel, index, access))

#endif
