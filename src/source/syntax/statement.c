/* Statements, by recursive descent. An #if that the preprocessor has left open counts as an `if`
 * whose condition is unknown, provided that its branches hold whole statements. */
#include "source/syntax/statement.h"

#include "source/directive.h"
#include "source/syntax/declaration.h"
#include "source/syntax/expression.h"

static kwi_node *read_statement(kwi_parser *parser);
static kwi_node *read_undecided(kwi_parser *parser);

static void skip_directive(kwi_parser *parser)
{
    for (; parser->next->kind != KWI_TOKEN_NEWLINE; parser->next++)
        if (parser->next->kind == KWI_TOKEN_INSERTED)
            kwi_give_up(parser, parser->next, NULL);
    parser->next++;
}

void kwi_skip_hints(kwi_parser *parser)
{
    for (;;) {
        if (kwi_is_directive(parser->next, " pragma "))
            skip_directive(parser);
        else if (kwi_accept(parser, "KW_SIMD") || kwi_accept(parser, "_Pragma"))
            kwi_skip_brackets(parser);
        else if (!kwi_accept(parser, "KW_UNROLL") && !kwi_accept(parser, "KW_ROLLED"))
            return;
    }
}

/* Up to a closing brace or the end of an #if's branch, which is not read. */
static kwi_node_list read_statements(kwi_parser *parser)
{
    kwi_node_list list = {0};
    while (kwi_skip_hints(parser),
           !kwi_token_is(parser->next, "}") && !kwi_is_directive(parser->next, " elif else endif "))
        kwi_nodes_add(parser, &list,
                      parser->next->kind == KWI_TOKEN_HASH ? read_undecided(parser)
                                                           : read_statement(parser));
    return list;
}

static kwi_node *read_block(kwi_parser *parser)
{
    const kwi_token *open = parser->next;
    kwi_binding *scope = parser->scope;
    kwi_expect(parser, "{");
    const kwi_node_list list = read_statements(parser);
    kwi_expect(parser, "}");
    kwi_leave_scope(parser, scope);
    return kwi_node_make(parser, KWI_NODE_BLOCK, open, open, list);
}

/* From an #if, #elif or #else on. `declared` gathers what the branches declare. */
static kwi_node *read_branches(kwi_parser *parser, kwi_node_list *declared)
{
    const kwi_token *hash = parser->next;
    kwi_binding *scope = parser->scope;
    kwi_descend(parser);
    skip_directive(parser);
    kwi_node *test = kwi_node_make(parser, KWI_NODE_UNDECIDED, hash, hash, KWI_NO_CHILDREN);
    test->type = &kwi_bool_type;
    const kwi_token *first = parser->next;
    const kwi_node_list list = read_statements(parser);
    kwi_node *node = kwi_node_make(parser, KWI_NODE_BLOCK, first, hash, list), *other = NULL;
    for (const kwi_binding *binding = parser->scope; binding != scope; binding = binding->before)
        kwi_nodes_add(parser, declared, binding->node);
    kwi_leave_scope(parser, scope);
    if (parser->next->kind != KWI_TOKEN_HASH)
        kwi_give_up(parser, hash, NULL);
    if (kwi_is_directive(parser->next, " endif "))
        skip_directive(parser);
    else
        other = read_branches(parser, declared);
    kwi_ascend(parser);
    return kwi_is_directive(hash, " else ")
               ? node
               : kwi_node_make(parser, KWI_NODE_IF, hash, hash, KWI_CHILDREN(test, node, other));
}

/* What a branch declares lives on after the #endif, where its meaning is not known. */
static kwi_node *read_undecided(kwi_parser *parser)
{
    kwi_node_list declared = {0};
    kwi_node *node = read_branches(parser, &declared);
    for (size_t i = 0; i < declared.count; i++) {
        const kwi_token *name = declared.nodes[i]->at;
        kwi_node *doubt = kwi_node_make(parser, KWI_NODE_UNFOLLOWED, NULL, name, KWI_NO_CHILDREN);
        doubt->trouble = (kwi_trouble){
            name, "this is declared under an #if that only the device's compiler can decide"};
        kwi_declare(parser, KWI_ORDINARY, name, doubt);
    }
    return node;
}

static kwi_node *read_enclosed(kwi_parser *parser)
{
    kwi_expect(parser, "(");
    kwi_node *node = kwi_read_expression(parser);
    kwi_expect(parser, ")");
    return node;
}

/* An expression that may be left out, and the mark after it. */
static kwi_node *read_until(kwi_parser *parser, const char *mark)
{
    kwi_node *node = kwi_token_is(parser->next, mark) ? NULL : kwi_read_expression(parser);
    kwi_expect(parser, mark);
    return node;
}

static kwi_node *read_for(kwi_parser *parser, const kwi_token *at)
{
    kwi_binding *scope = parser->scope;
    kwi_expect(parser, "(");
    kwi_node *start =
        kwi_is_at_declaration(parser) ? kwi_read_declaration(parser) : read_until(parser, ";");
    kwi_node *test = read_until(parser, ";");
    kwi_node *advance = read_until(parser, ")");
    kwi_node *body = read_statement(parser);
    kwi_leave_scope(parser, scope);
    return kwi_node_make(parser, KWI_NODE_FOR, at, at, KWI_CHILDREN(start, test, advance, body));
}

static kwi_node *read_rare_case(kwi_parser *parser, const kwi_token *at)
{
    kwi_expect(parser, "(");
    kwi_node *cell = kwi_read_assignment(parser);
    kwi_expect(parser, ",");
    const kwi_token *name = kwi_expect_word(parser);
    kwi_node *variable = kwi_node_make(parser, KWI_NODE_VARIABLE, name, name, KWI_CHILDREN(NULL));
    variable->type = kwi_integer_type(4, true);
    variable->number = parser->variable_count++;
    variable->is_const = true;
    kwi_expect(parser, ",");
    kwi_node *wish = kwi_read_assignment(parser);
    kwi_expect(parser, ")");
    kwi_expect(parser, ";");
    kwi_declare(parser, KWI_ORDINARY, name, variable);
    return kwi_node_make(parser, KWI_NODE_RARE_CASE, at, at, KWI_CHILDREN(cell, variable, wish));
}

static kwi_node *read_labelled(kwi_parser *parser, const kwi_token *at)
{
    const bool is_case = kwi_token_is(at, "case");
    parser->next++;
    kwi_node *value = is_case ? kwi_read_assignment(parser) : NULL;
    kwi_expect(parser, ":");
    kwi_node *body = read_statement(parser);
    if (is_case || kwi_token_is(at, "default"))
        return kwi_node_make(parser, KWI_NODE_CASE, at, at, KWI_CHILDREN(value, body));
    kwi_node *label = kwi_node_make(parser, KWI_NODE_LABEL, at, at, KWI_CHILDREN(body));
    kwi_declare(parser, KWI_LABEL, at, label);
    return label;
}

/* NULL if no such statement starts here. */
static kwi_node *read_control(kwi_parser *parser, const kwi_token *at)
{
    if (kwi_accept(parser, "for"))
        return read_for(parser, at);
    if (kwi_accept(parser, "do")) {
        kwi_node *body = read_statement(parser);
        kwi_expect(parser, "while");
        kwi_node *test = read_enclosed(parser);
        kwi_expect(parser, ";");
        return kwi_node_make(parser, KWI_NODE_DO, at, at, KWI_CHILDREN(body, test));
    }
    if (!kwi_accept(parser, "if") && !kwi_accept(parser, "while") && !kwi_accept(parser, "switch"))
        return NULL;
    kwi_node *test = read_enclosed(parser);
    kwi_node *body = read_statement(parser);
    if (kwi_token_is(at, "while"))
        return kwi_node_make(parser, KWI_NODE_FOR, at, at, KWI_CHILDREN(NULL, test, NULL, body));
    if (kwi_token_is(at, "switch"))
        return kwi_node_make(parser, KWI_NODE_SWITCH, at, at, KWI_CHILDREN(test, body));
    kwi_node *other = kwi_accept(parser, "else") ? read_statement(parser) : NULL;
    return kwi_node_make(parser, KWI_NODE_IF, at, at, KWI_CHILDREN(test, body, other));
}

/* NULL if no such statement starts here. */
static kwi_node *read_jump(kwi_parser *parser, const kwi_token *at)
{
    if (kwi_accept(parser, "return")) {
        kwi_node *value = read_until(parser, ";");
        return kwi_node_make(parser, KWI_NODE_RETURN, at, at, KWI_CHILDREN(value));
    }
    const kwi_token *label = kwi_accept(parser, "goto") ? kwi_expect_word(parser) : NULL;
    if (!label && !kwi_accept(parser, "break") && !kwi_accept(parser, "continue"))
        return NULL;
    kwi_expect(parser, ";");
    if (!label)
        return kwi_node_make(parser, *at->text == 'b' ? KWI_NODE_BREAK : KWI_NODE_CONTINUE, at, at,
                             KWI_NO_CHILDREN);
    kwi_node *node = kwi_node_make(parser, KWI_NODE_GOTO, at, label, KWI_NO_CHILDREN);
    kwi_nodes_add(parser, &parser->gotos, node);
    return node;
}

static kwi_node *read_statement(kwi_parser *parser)
{
    kwi_descend(parser);
    kwi_skip_hints(parser);
    const kwi_token *at = parser->next;
    kwi_node *node = NULL;
    if (kwi_token_is(at, "{"))
        node = read_block(parser);
    else if (kwi_accept(parser, ";"))
        node = kwi_node_make(parser, KWI_NODE_BLOCK, at, at, KWI_NO_CHILDREN);
    else if (kwi_accept(parser, "KW_CASE"))
        node = read_rare_case(parser, at);
    else if (kwi_token_is(at, "case") || (at->kind == KWI_TOKEN_WORD && kwi_token_is(at + 1, ":")))
        node = read_labelled(parser, at);
    else if (!(node = read_control(parser, at)) && !(node = read_jump(parser, at)))
        node =
            kwi_is_at_declaration(parser) ? kwi_read_declaration(parser) : read_until(parser, ";");
    kwi_ascend(parser);
    return node;
}

/* A function that is only declared so far may do anything. */
static bool indexes_locals(const kwi_node *node)
{
    const kwi_node *callee = node->kind == KWI_NODE_CALL ? node->declaration : NULL;
    bool does = callee && callee->kind == KWI_NODE_FUNCTION
                    ? callee->indexes_locals || !kwi_function_body(callee)
                    : node->kind == KWI_NODE_INDEX &&
                          node->children[0]->type->kind == KWI_TYPE_ARRAY &&
                          !node->children[1]->is_constant;
    for (int i = 0; i < node->count && !does; i++)
        does = node->children[i] && indexes_locals(node->children[i]);
    return does;
}

void kwi_read_body(kwi_parser *parser, kwi_node *function)
{
    kwi_binding *scope = parser->scope;
    parser->gotos = KWI_NO_CHILDREN;
    for (int i = 0; i < function->count - 1; i++)
        if (function->children[i]->declaration)
            kwi_declare(parser, KWI_ORDINARY, function->children[i]->at, function->children[i]);
    kwi_node *body = read_block(parser);
    kwi_leave_scope(parser, scope);
    for (size_t i = 0; i < parser->gotos.count; i++) {
        kwi_node *jump = parser->gotos.nodes[i];
        jump->declaration = kwi_look_up(parser, KWI_LABEL, jump->at);
        if (!jump->declaration || jump->declaration->at < body->first)
            kwi_give_up(parser, jump->at, "there is no such label");
    }
    function->has_goto = parser->gotos.count;
    function->indexes_locals = indexes_locals(body);
    function->children[function->count - 1] = body;
    function->last = body->last;
    function->height = body->height + 1;
    function->trouble = (kwi_trouble){0};
}
