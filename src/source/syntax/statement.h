/* The parser's part for statements. */
#ifndef KWI_STATEMENT_H
#define KWI_STATEMENT_H

#include "source/syntax/parser.h"

/* Reads the body that starts here into a function that has none yet. */
void kwi_read_body(kwi_parser *parser, kwi_node *function);

/* Passes over KW_UNROLL, pragmas and the like, which change nothing that a kernel does. */
void kwi_skip_hints(kwi_parser *parser);

#endif
