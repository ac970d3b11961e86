/* What the parser of expressions hands to their evaluator. */
#ifndef KWI_EXPRESSION_TREE_H
#define KWI_EXPRESSION_TREE_H

#include "expr/expression.h"

typedef enum kwi_operation {
    KWI_CONSTANT,
    KWI_VARIABLE,
    KWI_CALL,
    KWI_CHOOSE,
    KWI_OR,
    KWI_AND,
    KWI_NOT,
    KWI_EQUAL,
    KWI_UNEQUAL,
    KWI_LESS,
    KWI_LESS_EQUAL,
    KWI_GREATER,
    KWI_GREATER_EQUAL,
    KWI_BIT_OR,
    KWI_BIT_XOR,
    KWI_BIT_AND,
    KWI_SHIFT_LEFT,
    KWI_SHIFT_RIGHT,
    KWI_ADD,
    KWI_SUBTRACT,
    KWI_MULTIPLY,
    KWI_DIVIDE,
    KWI_REMAINDER,
    KWI_POWER,
    /* Python's. */
    KWI_TRUE_DIVIDE,
    KWI_FLOOR_DIVIDE,
    KWI_MODULO,
} kwi_operation;

typedef struct kwi_function {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
    bool keeps_integers; /* integers in, an integer out */
} kwi_function;

extern const kwi_function kwi_functions[];
extern const size_t kwi_function_count;

typedef struct kwi_node {
    kwi_operation operation;
    size_t operands[3];
    size_t index;   /* of the variable or the function */
    bool is_python; /* `and` and `or` give an operand, and rounding gives a whole number */
    int depth;
    int weight; /* nodes that evaluating or printing it may visit */
    kwi_value constant;
} kwi_node;

/* What the parsers of both syntaxes share. Each parsing function leaves the root of what it read
 * as the last node. */
typedef struct kwi_parser {
    const char *next;
    kwi_expression *tree;
    const char *const *names;
    size_t name_count;
    int depth;
} kwi_parser;

static inline size_t kwi_parser_last(const kwi_parser *in)
{
    return in->tree->count - 1;
}

void kwi_parser_skip_space(kwi_parser *in);
bool kwi_parser_accept(kwi_parser *in, char mark);
/* An operator, or a whole word. */
bool kwi_parser_accept_text(kwi_parser *in, const char *text);
kw_status kwi_parser_expected(const kwi_parser *in, const char *what);
/* Goes one level deeper, within the limit. */
kw_status kwi_parser_descend(kwi_parser *in);
kw_status kwi_parser_add(kwi_parser *in, kwi_node node, size_t operand_count);
kw_status kwi_parser_add_variable(kwi_parser *in, const char *name);
kw_status kwi_parser_read_number(kwi_parser *in);

#endif
