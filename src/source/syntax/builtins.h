/* The functions and constants that the prelude gives every kernel, as the parser sees them. */
#ifndef KWI_BUILTINS_H
#define KWI_BUILTINS_H

#include "source/syntax/parser.h"

/* Completes a name or a call that nothing in the text declares. */
void kwi_type_builtin(kwi_parser *parser, kwi_node *node);

bool kwi_is_builtin_name(const kwi_token *word);

/* Declares the language's types, such as real, int32_t and kw_cell. */
void kwi_declare_builtin_types(kwi_parser *parser);

#endif
