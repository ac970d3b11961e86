/* The parser's part for types and declarations. */
#ifndef KWI_DECLARATION_H
#define KWI_DECLARATION_H

#include "source/syntax/parser.h"

bool kwi_is_at_declaration(const kwi_parser *parser);

/* A KWI_NODE_DECLARATION, up to its semicolon; or a KWI_NODE_FUNCTION, up to the start of its body,
 * which is left for the caller. The function's parameters are not yet in scope. */
kwi_node *kwi_read_declaration(kwi_parser *parser);

/* For the parser's `read_type`. */
const kwi_datatype *kwi_read_type(kwi_parser *parser);

#endif
