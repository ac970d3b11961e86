/* What the parser of expressions hands to their evaluator. */
#ifndef KWI_EXPRESSION_TREE_H
#define KWI_EXPRESSION_TREE_H

#include "base/expression.h"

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
    size_t index; /* of the variable or the function */
    int depth;
    kwi_value constant;
} kwi_node;

#endif
