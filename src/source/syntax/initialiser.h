/* The parser's part for what follows the = of a declaration. */
#ifndef KWI_INITIALISER_H
#define KWI_INITIALISER_H

#include "source/syntax/parser.h"

/* An expression, or a list of that type. A list completes an array that has no length yet. */
kwi_node *kwi_read_initialiser(kwi_parser *parser, const kwi_datatype *type);

#endif
