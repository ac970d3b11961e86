/* The type of each expression, and its value where the text alone gives that. */
#ifndef KWI_TYPING_H
#define KWI_TYPING_H

#include "source/syntax/parser.h"

/* Completes an expression whose children are complete, and returns it. */
kwi_node *kwi_typed(kwi_parser *parser, kwi_node *node);

/* C's binary operator on two integers, whose type after conversion is `type`. The result is wrapped
 * to that type. False if C leaves it undefined, or devices differ. Not for && || and the comma. */
bool kwi_fold(kwi_operator op, const kwi_datatype *type, int64_t a, int64_t b, int64_t *result);

#endif
