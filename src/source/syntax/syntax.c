/* The parser's top: the items of a file, one after another. Where it gives up on one, it notes why,
 * and goes on with the next. */
#include "source/syntax/syntax.h"

#include "source/directive.h"
#include "source/syntax/builtins.h"
#include "source/syntax/declaration.h"
#include "source/syntax/statement.h"

typedef struct reader {
    kwi_parser parser;
    kwi_node_list items;
    const kwi_token *first; /* of the present item */
    kwi_binding *scope;     /* of the file */
} reader;

/* The token after a faulty item: after its semicolon, its body or its #endif. Where its brackets do
 * not pair up, the next function's mark ends it. */
static const kwi_token *end_of_item(const kwi_token *first)
{
    const kwi_token *token = first;
    bool is_in_body = false, has_head = false;
    for (int depth = 0, conditions = 0; token->kind != KWI_TOKEN_END; token++) {
        conditions += kwi_nesting_change(token);
        if (first->kind == KWI_TOKEN_HASH) {
            if (conditions <= 0 && token->kind == KWI_TOKEN_NEWLINE)
                return token + 1;
            continue;
        }
        if (has_head && conditions <= 0 && kwi_token_among(token, " KW_CELL KW_FUNC "))
            break;
        has_head |= token->kind != KWI_TOKEN_WORD;
        is_in_body |=
            !depth && token > first && kwi_token_is(token, "{") && kwi_token_is(token - 1, ")");
        depth += kwi_token_bracket(token);
        if (depth <= 0 && !token->in_directive && kwi_token_is(token, is_in_body ? "}" : ";"))
            return token + 1;
    }
    return token;
}

/* Any name in a faulty item may be one that it declares, so a later use of it is not followed. */
static void cast_doubt(kwi_parser *parser, kwi_node *item)
{
    for (const kwi_token *token = item->first; token <= item->last; token++) {
        if (token->kind != KWI_TOKEN_WORD || token->in_directive || kwi_is_builtin_name(token))
            continue;
        const bool is_tag = token > item->first && kwi_token_among(token - 1, " struct union ");
        const kwi_node *known = kwi_look_up(parser, is_tag ? KWI_TAG : KWI_ORDINARY, token);
        if (!known || (known->first && known->first >= item->first))
            kwi_declare(parser, is_tag ? KWI_TAG : KWI_ORDINARY, token, item);
    }
}

static void recover(reader *in)
{
    kwi_parser *parser = &in->parser;
    kwi_node *item = parser->function;
    kwi_leave_scope(parser, in->scope);
    parser->function = NULL;
    parser->depth = 0;
    parser->next = end_of_item(in->first);
    if (!item) {
        item = kwi_node_make(parser, KWI_NODE_UNFOLLOWED, in->first, in->first, KWI_NO_CHILDREN);
        cast_doubt(parser, item);
    }
    item->trouble = parser->trouble;
    item->last = parser->next - 1;
    kwi_nodes_add(parser, &in->items, item);
}

static void read_item(reader *in)
{
    kwi_parser *parser = &in->parser;
    in->first = parser->next;
    in->scope = parser->scope;
    kwi_skip_hints(parser);
    if (parser->next > in->first || kwi_accept(parser, ";"))
        return;
    if (parser->next->kind == KWI_TOKEN_HASH)
        kwi_give_up(parser, parser->next + 1, "only the device's compiler can decide this #if");
    kwi_node *item = kwi_read_declaration(parser);
    if (item->kind == KWI_NODE_FUNCTION) {
        in->scope = parser->scope;
        parser->function = item;
        kwi_read_body(parser, item);
        parser->function = NULL;
    }
    kwi_nodes_add(parser, &in->items, item);
}

/* Calls that were read between a prototype and its definition still lead to the prototype. */
static void link_calls(kwi_node *node)
{
    if (node->kind == KWI_NODE_CALL && node->declaration && node->declaration->declaration)
        node->declaration = node->declaration->declaration;
    for (int i = 0; i < node->count; i++)
        if (node->children[i])
            link_calls(node->children[i]);
}

static kw_status read_items(reader *in)
{
    if (!setjmp(in->parser.escape))
        kwi_declare_builtin_types(&in->parser);
    else if (in->parser.trouble.reason)
        recover(in);
    else
        return kwi_out_of_memory();
    while (in->parser.next->kind != KWI_TOKEN_END)
        read_item(in);
    for (size_t i = 0; i < in->items.count; i++)
        link_calls(in->items.nodes[i]);
    return KW_OK;
}

kw_status kwi_syntax_read(kwi_syntax *syntax, const kwi_unit *unit, const kwi_givens *givens)
{
    *syntax = (kwi_syntax){0};
    KWI_TRY(kwi_preprocess(&syntax->expansion, unit, givens));
    reader in = {{syntax->expansion.tokens, &syntax->arena, .read_type = kwi_read_type}};
    const kw_status status = read_items(&in);
    kwi_map_free(&in.parser.names);
    syntax->items = in.items.nodes;
    syntax->item_count = in.items.count;
    syntax->variable_count = in.parser.variable_count;
    return status;
}

void kwi_syntax_free(kwi_syntax *syntax)
{
    kwi_expansion_free(&syntax->expansion);
    kwi_arena_free(&syntax->arena);
    *syntax = (kwi_syntax){0};
}

const kwi_node *kwi_syntax_function(const kwi_syntax *syntax, const char *name,
                                    kwi_trouble *trouble)
{
    *trouble = syntax->expansion.stop;
    if (trouble->reason)
        return NULL;
    trouble->reason = "the function is not found";
    for (size_t i = 0; i < syntax->item_count; i++) {
        const kwi_node *item = syntax->items[i];
        if (item->kind == KWI_NODE_FUNCTION && kwi_token_is(item->at, name)) {
            *trouble = item->trouble;
            return item;
        }
        for (const kwi_token *token = item->first;
             item->kind == KWI_NODE_UNFOLLOWED && token <= item->last; token++)
            if (kwi_token_is(token, name))
                *trouble = item->trouble;
    }
    return NULL;
}
