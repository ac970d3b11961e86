/* The syntax tree of a kernel file, which footprints are read from and lowering rewrites by.
 *
 *     unit --preprocess.c--> expanded tokens --syntax.c--> tree
 *
 * Text that cannot be followed is never an error here. It gives a function, or an item of the kind
 * KWI_NODE_UNFOLLOWED, whose `trouble` says where and why. The device's compiler is the judge. */
#ifndef KWI_SYNTAX_H
#define KWI_SYNTAX_H

#include "source/syntax/datatype.h"
#include "source/syntax/preprocess.h"

/* No path down the tree is longer, so a recursive walk of one function is safe. */
enum { KWI_MAX_TREE_HEIGHT = 2048 };

/* Each kind lists its children in order. One in [brackets] may be NULL. */
typedef enum kwi_node_kind {
    /* Expressions. Parentheses leave no node, and conversions are implied by the types. */
    KWI_NODE_NUMBER,      /* a literal, a character or a string */
    KWI_NODE_NAME,        /* of `declaration`; else of `builtin`; else the compiler's own */
    KWI_NODE_UNARY,       /* operand; `op` is NEGATE, PLUS, NOT or COMPLEMENT */
    KWI_NODE_ADDRESS,     /* &operand */
    KWI_NODE_DEREFERENCE, /* *pointer */
    KWI_NODE_INCREMENT,   /* target; `op` is ADD or SUBTRACT; see `is_postfix` */
    KWI_NODE_BINARY,      /* left, right; with && and || and the comma */
    KWI_NODE_ASSIGN,      /* target, value; `op` is NONE for =, ADD for +=, and so on */
    KWI_NODE_CHOICE,      /* condition ? one : other */
    KWI_NODE_CAST,        /* operand, to `type` */
    KWI_NODE_SIZEOF,      /* [operand], which is never evaluated */
    KWI_NODE_INDEX,       /* pointer or array, index; either may come first, as in C */
    KWI_NODE_MEMBER,      /* struct, or pointer if `is_arrow`; `declaration` is the member */
    KWI_NODE_CALL,        /* arguments...; `at` names it, as for a KWI_NODE_NAME */
    KWI_NODE_NEIGHBOUR,   /* pointer, [dx, [dy, [dz, [q]]]]: the short spelling; see `count` */
    KWI_NODE_LIST,        /* items... of an initialiser; see `place` */
    KWI_NODE_UNDECIDED,   /* the condition of an #if that only the device's compiler can decide */

    /* Statements. An expression is one too. KW_UNROLL and pragmas leave no node. */
    KWI_NODE_BLOCK,       /* statements...; a lone semicolon has none */
    KWI_NODE_DECLARATION, /* the variables, typedefs or functions that one statement declares */
    KWI_NODE_IF,          /* condition, statement, [else] */
    KWI_NODE_FOR,         /* [start], [condition], [advance], statement; `while` is one too */
    KWI_NODE_DO,          /* statement, condition */
    KWI_NODE_SWITCH,      /* value, statement */
    KWI_NODE_CASE,        /* [constant], statement; `default` has no constant */
    KWI_NODE_LABEL,       /* statement; `at` is its name */
    KWI_NODE_GOTO,        /* `declaration` is the label */
    KWI_NODE_BREAK,
    KWI_NODE_CONTINUE,
    KWI_NODE_RETURN,    /* [value] */
    KWI_NODE_RARE_CASE, /* cell, variable, wish: KW_CASE. The variable is 0, 1 or 2. */

    /* Declarations, whose `at` is the name. */
    KWI_NODE_VARIABLE,   /* [initialiser]; a KW_TABLE if `is_table` */
    KWI_NODE_PARAMETER,  /* one that has no name is `at` its last token */
    KWI_NODE_FIELD,      /* a member of a struct or union */
    KWI_NODE_ENUMERATOR, /* is found only through names */
    KWI_NODE_TYPEDEF,
    KWI_NODE_FUNCTION, /* parameters..., [body]; `type` is that of its result */
    KWI_NODE_UNFOLLOWED,
} kwi_node_kind;

typedef enum kwi_operator {
    KWI_OP_NONE,
    KWI_OP_MULTIPLY,
    KWI_OP_DIVIDE,
    KWI_OP_REMAINDER,
    KWI_OP_ADD,
    KWI_OP_SUBTRACT,
    KWI_OP_SHIFT_LEFT,
    KWI_OP_SHIFT_RIGHT,
    KWI_OP_BIT_AND,
    KWI_OP_BIT_XOR,
    KWI_OP_BIT_OR,
    KWI_OP_LESS,
    KWI_OP_GREATER,
    KWI_OP_LESS_EQUAL,
    KWI_OP_GREATER_EQUAL,
    KWI_OP_EQUAL,
    KWI_OP_NOT_EQUAL,
    KWI_OP_AND,
    KWI_OP_OR,
    KWI_OP_COMMA,
    KWI_OP_NEGATE,
    KWI_OP_PLUS,
    KWI_OP_NOT,
    KWI_OP_COMPLEMENT,
} kwi_operator;

/* The language's own names. A call of one has the right number of arguments. */
typedef enum kwi_builtin {
    KWI_BUILTIN_NONE,
    KWI_BUILTIN_AT,           /* kw_at(c, dx, dy, dz) */
    KWI_BUILTIN_COMPONENT,    /* kw_component(index, q, count) */
    KWI_BUILTIN_INDEX_IN,     /* kw_index_in(grid, i, j, k) */
    KWI_BUILTIN_COMPONENT_IN, /* kw_component_in(grid, index, q, count) */
    KWI_BUILTIN_LOAD,         /* kw_load(pointer, index) */
    KWI_BUILTIN_STORE,        /* kw_store(pointer, index, value) */
    KWI_BUILTIN_LENGTH,       /* kw_length(pointer) */
    KWI_BUILTIN_DOUBLE,       /* KW_DOUBLE(value) */
    KWI_BUILTIN_MIN,
    KWI_BUILTIN_MAX,
    KWI_BUILTIN_ABS,
    KWI_BUILTIN_MATHS, /* any other function or constant that touches no memory */
    KWI_BUILTIN_NX,    /* KW_NX; the next two are KW_NY and KW_NZ */
    KWI_BUILTIN_NY,
    KWI_BUILTIN_NZ,
} kwi_builtin;

typedef struct kwi_node {
    kwi_node_kind kind;
    kwi_operator op;
    kwi_builtin builtin;
    const kwi_datatype *type; /* never NULL; an array's stays an array */
    struct kwi_node **children;
    int count;
    int height;

    const kwi_token *at;           /* for messages: its name, operator or keyword */
    const kwi_token *first, *last; /* all its tokens, without parentheses around it */

    /* What a name, a call or a member stands for. A function's is its definition, if it has one. */
    struct kwi_node *declaration;

    /* A variable or a parameter has a number below the tree's `variable_count`. A member's is its
     * order in its struct. An item of a list has the `place` of the element or member that it sets.
     * Braces that the text leaves out are put in, as lists with no tokens. */
    int number, place;

    /* An integer that is known from the text alone, wrapped to its type: it has no side effects.
     * Names of const variables with such an initialiser count. */
    bool is_constant;
    int64_t value;

    bool is_postfix, is_arrow;
    bool is_const, is_table;
    bool is_assigned;  /* a variable that is the target of =, ++ or the like somewhere */
    bool is_addressed; /* a variable that & is taken of, or of a part of */

    /* Of a function. */
    bool is_cell, has_goto;
    bool
        indexes_locals; /* it, or what it calls, may index a local array or a table by a variable */
    int column_axis;    /* the axis along which it owns a whole line, or -1 */
    kwi_trouble trouble; /* why it has no body */
} kwi_node;

typedef struct kwi_syntax {
    kwi_expansion expansion;
    kwi_node **items; /* declarations, functions, and what is not followed, in order */
    size_t item_count;
    int variable_count;
    kwi_arena arena;
} kwi_syntax;

/* Fails only for want of memory. It borrows from the unit, and must be freed after a failure too.
 */
kw_status kwi_syntax_read(kwi_syntax *syntax, const kwi_unit *unit, const kwi_givens *givens);
void kwi_syntax_free(kwi_syntax *syntax);

/* The function of that name. If it is NULL or has no body, `trouble` says why. */
const kwi_node *kwi_syntax_function(const kwi_syntax *syntax, const char *name,
                                    kwi_trouble *trouble);

/* NULL if the function is only declared, or not followed. */
static inline const kwi_node *kwi_function_body(const kwi_node *function)
{
    return function->children[function->count - 1];
}

#endif
