/* The cell functions within the text of a pass on a GPU. Each launch gets its own copy of its
 * function, under names of its own, and a kw_call_N that points it at patches:
 *
 *     kw_call_N(cell, step, for each field: its own value, and the patch's steps along y, z and q,
 * and each result KW_PASSED_N) */
#ifndef KWI_TILE_CALLS_H
#define KWI_TILE_CALLS_H

#include "fuse/survey.h"

/* The number that ends the names of result.kw for an argument of a launch. */
static inline size_t kwi_result_number(size_t at, size_t argument)
{
    return at * KWI_MOST_FUSED_ARGUMENTS + argument;
}

kw_status kwi_emit_member(const kwi_survey *survey, size_t at, kwi_text *text);

/* Appends the parameters of kw_pass that the launch needs besides its fields, each after a comma.
 */
void kwi_declare_member(const kwi_survey *survey, size_t at, kwi_text *text);

#endif
