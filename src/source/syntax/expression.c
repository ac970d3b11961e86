/* Expressions, by recursive descent, and by precedence climbing for the binary operators. */
#include "source/syntax/expression.h"

#include <string.h>

#include "source/syntax/builtins.h"
#include "source/syntax/typing.h"

static const struct {
    const char *text;
    int precedence;
} operators[] = {
    [KWI_OP_MULTIPLY] = {"*", 10},    [KWI_OP_DIVIDE] = {"/", 10},
    [KWI_OP_REMAINDER] = {"%", 10},   [KWI_OP_ADD] = {"+", 9},
    [KWI_OP_SUBTRACT] = {"-", 9},     [KWI_OP_SHIFT_LEFT] = {"<<", 8},
    [KWI_OP_SHIFT_RIGHT] = {">>", 8}, [KWI_OP_BIT_AND] = {"&", 5},
    [KWI_OP_BIT_XOR] = {"^", 4},      [KWI_OP_BIT_OR] = {"|", 3},
    [KWI_OP_LESS] = {"<", 7},         [KWI_OP_GREATER] = {">", 7},
    [KWI_OP_LESS_EQUAL] = {"<=", 7},  [KWI_OP_GREATER_EQUAL] = {">=", 7},
    [KWI_OP_EQUAL] = {"==", 6},       [KWI_OP_NOT_EQUAL] = {"!=", 6},
    [KWI_OP_AND] = {"&&", 2},         [KWI_OP_OR] = {"||", 1},
};

static kwi_node *read_unary(kwi_parser *parser);

/* The binary operator that the token's first `length` characters spell. */
static kwi_operator operator_of(const kwi_token *token, int length)
{
    const kwi_token head = {.text = token->text, .length = length};
    for (kwi_operator op = KWI_OP_MULTIPLY; token->kind == KWI_TOKEN_MARK && op <= KWI_OP_OR; op++)
        if (*token->text == *operators[op].text && kwi_token_is(&head, operators[op].text))
            return op;
    return KWI_OP_NONE;
}

static kwi_node *operation(kwi_parser *parser, kwi_node_kind kind, kwi_operator op,
                           const kwi_token *first, const kwi_token *at, kwi_node_list children)
{
    kwi_node *node = kwi_node_make(parser, kind, first, at, children);
    node->op = op;
    return kwi_typed(parser, node);
}

/* Adds what stands between the parentheses of a call. */
static kwi_node_list read_arguments(kwi_parser *parser, kwi_node_list list)
{
    kwi_expect(parser, "(");
    if (kwi_accept(parser, ")"))
        return list;
    do
        kwi_nodes_add(parser, &list, kwi_read_assignment(parser));
    while (kwi_accept(parser, ","));
    kwi_expect(parser, ")");
    return list;
}

static kwi_node *read_name(kwi_parser *parser)
{
    const kwi_token *name = parser->next++;
    kwi_node *declaration = kwi_look_up(parser, KWI_ORDINARY, name);
    const bool is_function = declaration && declaration->kind == KWI_NODE_FUNCTION;
    const bool is_call = (is_function || !declaration) && kwi_token_is(parser->next, "(");
    if (declaration && declaration->kind == KWI_NODE_UNFOLLOWED)
        kwi_give_up(parser, declaration->trouble.at, declaration->trouble.reason);
    if (declaration ? declaration->kind == KWI_NODE_TYPEDEF || is_function != is_call
                    : kwi_token_among(name, " if else for while do switch case default return goto"
                                            " break continue int char short long unsigned signed"
                                            " const struct asm __asm__ __asm "))
        kwi_give_up(parser, name, "a value is expected here");
    const kwi_node_list arguments =
        is_call ? read_arguments(parser, KWI_NO_CHILDREN) : KWI_NO_CHILDREN;
    kwi_node *node =
        kwi_node_make(parser, is_call ? KWI_NODE_CALL : KWI_NODE_NAME, name, name, arguments);
    if (!declaration) {
        kwi_type_builtin(parser, node);
        return node;
    }
    if (is_call && node->count != declaration->count - 1)
        kwi_give_up(parser, name, "the number of arguments is wrong");
    node->declaration = declaration;
    node->type = declaration->type;
    node->is_constant = declaration->is_constant;
    node->value = declaration->value;
    return node;
}

static kwi_node *read_primary(kwi_parser *parser)
{
    const kwi_token *first = parser->next;
    if (first->kind == KWI_TOKEN_WORD)
        return read_name(parser);
    if (kwi_accept(parser, "(")) {
        kwi_node *inner = kwi_read_expression(parser);
        kwi_expect(parser, ")");
        return inner;
    }
    if (first->kind != KWI_TOKEN_NUMBER && first->kind != KWI_TOKEN_LITERAL)
        kwi_give_up(parser, first, "a value is expected here");
    parser->next++;
    return operation(parser, KWI_NODE_NUMBER, KWI_OP_NONE, first, first, KWI_NO_CHILDREN);
}

static kwi_node *read_postfix(kwi_parser *parser)
{
    const kwi_token *first = parser->next;
    for (kwi_node *node = read_primary(parser);;) {
        const kwi_token *at = parser->next;
        if (kwi_accept(parser, "[")) {
            kwi_node *index = kwi_read_expression(parser);
            kwi_expect(parser, "]");
            node =
                kwi_node_make(parser, KWI_NODE_INDEX, first, node->at, KWI_CHILDREN(node, index));
        } else if (kwi_token_is(at, "(")) {
            kwi_node_list list = {0};
            if (node->type->kind != KWI_TYPE_POINTER)
                kwi_give_up(parser, at, "what stands before this '(' is no function and no field");
            kwi_nodes_add(parser, &list, node);
            list = read_arguments(parser, list);
            node = kwi_node_make(parser, KWI_NODE_NEIGHBOUR, first, node->at, list);
        } else if (kwi_accept(parser, ".") || kwi_accept(parser, "->")) {
            const kwi_token *name = kwi_expect_word(parser);
            node = kwi_node_make(parser, KWI_NODE_MEMBER, first, name, KWI_CHILDREN(node));
            node->is_arrow = *at->text == '-';
        } else if (kwi_accept(parser, "++") || kwi_accept(parser, "--")) {
            node = kwi_node_make(parser, KWI_NODE_INCREMENT, first, at, KWI_CHILDREN(node));
            node->op = operator_of(at, 1);
            node->is_postfix = true;
        } else {
            return node;
        }
        kwi_typed(parser, node);
    }
}

/* A type in parentheses, or NULL if there is none. */
static const kwi_datatype *read_enclosed_type(kwi_parser *parser)
{
    if (!parser->read_type || !kwi_accept(parser, "("))
        return NULL;
    const kwi_datatype *type = parser->read_type(parser);
    if (type)
        kwi_expect(parser, ")");
    else
        parser->next--;
    return type;
}

/* Its `declaration` is a node that has the type that is measured. */
static kwi_node *read_sizeof(kwi_parser *parser, const kwi_token *at)
{
    const kwi_datatype *type = read_enclosed_type(parser);
    kwi_node *operand = type ? NULL : read_unary(parser);
    kwi_node *node = kwi_node_make(parser, KWI_NODE_SIZEOF, at, at, KWI_CHILDREN(operand));
    node->declaration = kwi_node_make(parser, KWI_NODE_TYPEDEF, NULL, at, KWI_NO_CHILDREN);
    node->declaration->type = type ? type : operand->type;
    return kwi_typed(parser, node);
}

static kwi_node *read_prefixed(kwi_parser *parser)
{
    static const struct {
        const char *text;
        kwi_node_kind kind;
        kwi_operator op;
    } prefixes[] = {
        {"-", KWI_NODE_UNARY, KWI_OP_NEGATE},   {"+", KWI_NODE_UNARY, KWI_OP_PLUS},
        {"!", KWI_NODE_UNARY, KWI_OP_NOT},      {"~", KWI_NODE_UNARY, KWI_OP_COMPLEMENT},
        {"++", KWI_NODE_INCREMENT, KWI_OP_ADD}, {"--", KWI_NODE_INCREMENT, KWI_OP_SUBTRACT},
        {"&", KWI_NODE_ADDRESS, KWI_OP_NONE},   {"*", KWI_NODE_DEREFERENCE, KWI_OP_NONE},
    };
    const kwi_token *at = parser->next;
    for (size_t i = 0; at->kind == KWI_TOKEN_MARK && i < KWI_COUNT(prefixes); i++)
        if (kwi_accept(parser, prefixes[i].text)) {
            kwi_node *operand = read_unary(parser);
            return operation(parser, prefixes[i].kind, prefixes[i].op, at, at,
                             KWI_CHILDREN(operand));
        }
    if (kwi_accept(parser, "sizeof"))
        return read_sizeof(parser, at);
    const kwi_datatype *type = read_enclosed_type(parser);
    if (!type)
        return read_postfix(parser);
    kwi_node *operand = read_unary(parser);
    kwi_node *cast = kwi_node_make(parser, KWI_NODE_CAST, at, at, KWI_CHILDREN(operand));
    cast->type = type;
    return kwi_typed(parser, cast);
}

static kwi_node *read_unary(kwi_parser *parser)
{
    kwi_descend(parser);
    kwi_node *node = read_prefixed(parser);
    kwi_ascend(parser);
    return node;
}

static kwi_node *read_binary(kwi_parser *parser, int least)
{
    const kwi_token *first = parser->next;
    for (kwi_node *left = read_unary(parser);;) {
        const kwi_token *at = parser->next;
        const kwi_operator op = operator_of(at, at->length);
        if (operators[op].precedence < least)
            return left;
        parser->next++;
        kwi_node *right = read_binary(parser, operators[op].precedence + 1);
        left = operation(parser, KWI_NODE_BINARY, op, first, at, KWI_CHILDREN(left, right));
    }
}

kwi_node *kwi_read_assignment(kwi_parser *parser)
{
    const kwi_token *first = parser->next;
    kwi_node *node = read_binary(parser, 1);
    const kwi_token *at = parser->next;
    kwi_descend(parser);
    if (kwi_accept(parser, "?")) {
        kwi_node *one = kwi_read_expression(parser);
        kwi_expect(parser, ":");
        kwi_node *other = kwi_read_assignment(parser);
        node = operation(parser, KWI_NODE_CHOICE, KWI_OP_NONE, first, at,
                         KWI_CHILDREN(node, one, other));
    } else if (at->kind == KWI_TOKEN_MARK && at->text[at->length - 1] == '=') {
        parser->next++;
        kwi_node *value = kwi_read_assignment(parser);
        node = operation(parser, KWI_NODE_ASSIGN, operator_of(at, at->length - 1), first, at,
                         KWI_CHILDREN(node, value));
    }
    kwi_ascend(parser);
    return node;
}

kwi_node *kwi_read_expression(kwi_parser *parser)
{
    const kwi_token *first = parser->next;
    kwi_node *left = kwi_read_assignment(parser);
    while (kwi_accept(parser, ",")) {
        const kwi_token *at = parser->next - 1;
        kwi_node *right = kwi_read_assignment(parser);
        left =
            operation(parser, KWI_NODE_BINARY, KWI_OP_COMMA, first, at, KWI_CHILDREN(left, right));
    }
    return left;
}

static kw_status evaluate(kwi_parser *parser, int *answer)
{
    if (setjmp(parser->escape))
        return parser->trouble.reason ? KW_OK : kwi_out_of_memory();
    const kwi_node *node = kwi_read_expression(parser);
    if (node->is_constant && parser->next->kind == KWI_TOKEN_END)
        *answer = node->value != 0;
    return KW_OK;
}

kw_status kwi_evaluate_condition(const kwi_token *tokens, kwi_arena *arena, int *answer)
{
    *answer = -1;
    return evaluate(&(kwi_parser){tokens, arena, .in_condition = true}, answer);
}
