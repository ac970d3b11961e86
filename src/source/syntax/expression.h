/* The parser's part for expressions. */
#ifndef KWI_SYNTAX_EXPRESSION_H
#define KWI_SYNTAX_EXPRESSION_H

#include "source/syntax/parser.h"

kwi_node *kwi_read_expression(kwi_parser *parser);

/* One that ends at a comma. */
kwi_node *kwi_read_assignment(kwi_parser *parser);

/* The condition of an #if, whose names are all unknown: 1, 0, or -1 if that leaves it open. The
 * tokens end with KWI_TOKEN_END. Fails only for want of memory. */
kw_status kwi_evaluate_condition(const kwi_token *tokens, kwi_arena *arena, int *answer);

#endif
