/* The float spelling of one token that was written for `double`. */
#ifndef KWI_NARROW_TOKEN_H
#define KWI_NARROW_TOKEN_H

#include "source/token.h"

/* In a comment, it keeps its line as it is. */
#define KWI_KEEP "KW_KEEP_DOUBLE"

/* Appends what replaces a type, a constant or an intrinsic. False for any other word. */
bool kwi_narrow_word(const kwi_token *word, kwi_text *text);

/* Appends any number, and refuses one that a float cannot hold. */
kw_status kwi_narrow_number(const kwi_token *number, kwi_text *text);

#endif
