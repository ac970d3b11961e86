/* Preprocessor directives among tokens. */
#ifndef KWI_DIRECTIVE_H
#define KWI_DIRECTIVE_H

#include "source/token.h"

/* Whether the token starts a directive of one of `names`, which has spaces around each. */
bool kwi_is_directive(const kwi_token *token, const char *names);

/* The file's name is then token[2]. */
bool kwi_is_quoted_include(const kwi_token *token);

/* Whether it includes one of C's headers whose contents the prelude has. */
bool kwi_is_standard_include(const kwi_token *token);

/* The newline that ends the directive. */
const kwi_token *kwi_directive_end(const kwi_token *token);

/* 1 at the start of an #if of any kind, -1 at that of an #endif, else 0. */
int kwi_nesting_change(const kwi_token *token);

/* The #endif of an #ifndef and #define that wrap the whole file, or NULL. */
const kwi_token *kwi_find_guard_end(const kwi_token *tokens);

#endif
