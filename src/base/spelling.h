/* The names that C gives to numbers. */
#ifndef KWI_SPELLING_H
#define KWI_SPELLING_H

#include "base/suggest.h"
#include "kernwise/extension.h"

/* As kw_type_of_spelling, with OpenCL C's short forms too. */
bool kwi_type_of_native_spelling(const char *spelling, kw_type *type);

void kwi_spellings_offer(kwi_suggestion *suggestion);

#endif
