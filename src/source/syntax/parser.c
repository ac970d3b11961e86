/* The parser's tools. A name leads to its latest declaration, which remembers the one it hides. */
#include "source/syntax/parser.h"

#include <string.h>

enum { MAX_DEPTH = 1024 };

void kwi_give_up(kwi_parser *parser, const kwi_token *at, const char *reason)
{
    parser->trouble = (kwi_trouble){at, at && at->kind == KWI_TOKEN_INSERTED ? at->text : reason};
    if (at && at->kind == KWI_TOKEN_HASH)
        parser->trouble.reason = "a directive for the device's compiler stands within a statement";
    longjmp(parser->escape, 1);
}

void kwi_descend(kwi_parser *parser)
{
    if (++parser->depth > MAX_DEPTH)
        kwi_give_up(parser, parser->next, "it is nested too deeply");
}

void kwi_ascend(kwi_parser *parser)
{
    parser->depth--;
}

bool kwi_accept(kwi_parser *parser, const char *text)
{
    const bool is_there = *parser->next->text == *text && kwi_token_is(parser->next, text);
    parser->next += is_there;
    return is_there;
}

void kwi_expect(kwi_parser *parser, const char *text)
{
    if (kwi_accept(parser, text))
        return;
    char *reason = kwi_parser_take(parser, 32);
    kwi_format(reason, 32, "'%s' is expected here", text);
    kwi_give_up(parser, parser->next, reason);
}

const kwi_token *kwi_expect_word(kwi_parser *parser)
{
    if (parser->next->kind != KWI_TOKEN_WORD)
        kwi_give_up(parser, parser->next, "a name is expected here");
    return parser->next++;
}

void kwi_skip_brackets(kwi_parser *parser)
{
    kwi_expect(parser, "(");
    for (int depth = 1; depth > 0; depth += kwi_token_bracket(parser->next++))
        if (parser->next->kind == KWI_TOKEN_END || parser->next->kind == KWI_TOKEN_INSERTED)
            kwi_expect(parser, ")");
}

void *kwi_parser_take(kwi_parser *parser, size_t size)
{
    void *memory = kwi_arena_take(parser->arena, size);
    if (!memory)
        kwi_give_up(parser, NULL, NULL);
    return memory;
}

void kwi_nodes_add(kwi_parser *parser, kwi_node_list *list, kwi_node *node)
{
    kwi_node **room = kwi_arena_grow(parser->arena, &list->nodes, &list->count, sizeof node);
    if (!room)
        kwi_give_up(parser, NULL, NULL);
    *room = node;
}

kwi_node *kwi_node_make(kwi_parser *parser, kwi_node_kind kind, const kwi_token *first,
                        const kwi_token *at, kwi_node_list children)
{
    kwi_node *node = kwi_parser_take(parser, sizeof *node + children.count * sizeof node);
    node->kind = kind;
    node->type = &kwi_void_type;
    node->children = (kwi_node **)(node + 1);
    node->count = (int)children.count;
    node->at = at;
    node->first = first;
    node->last = first ? parser->next - 1 : NULL;
    for (size_t i = 0; i < children.count; i++)
        if ((node->children[i] = children.nodes[i]))
            node->height = KWI_MAX(node->height, children.nodes[i]->height + 1);
    if (node->height >= KWI_MAX_TREE_HEIGHT)
        kwi_give_up(parser, at, "it is nested too deeply");
    return node;
}

const kwi_datatype *kwi_type_make(kwi_parser *parser, kwi_datatype type)
{
    return memcpy(kwi_parser_take(parser, sizeof type), &type, sizeof type);
}

const kwi_datatype *kwi_pointer_to(kwi_parser *parser, const kwi_datatype *target)
{
    return kwi_type_make(parser,
                         (kwi_datatype){KWI_TYPE_POINTER, .mark = target->home, .target = target});
}

const kwi_datatype *kwi_type_within(kwi_parser *parser, const kwi_datatype *type, kwi_mark home)
{
    if (!home || type->home == home)
        return type;
    kwi_datatype marked = *type;
    marked.home = home;
    kwi_descend(parser);
    if (type->kind == KWI_TYPE_ARRAY)
        marked.target = kwi_type_within(parser, type->target, home);
    kwi_ascend(parser);
    return kwi_type_make(parser, marked);
}

const kwi_datatype *kwi_decayed(kwi_parser *parser, const kwi_datatype *type)
{
    return type->kind == KWI_TYPE_ARRAY ? kwi_pointer_to(parser, type->target) : type;
}

kwi_node *kwi_look_up(const kwi_parser *parser, kwi_name_space space, const kwi_token *name)
{
    kwi_node **slots =
        name->kind == KWI_TOKEN_WORD ? kwi_map_get(&parser->names, kwi_token_key(name)) : NULL;
    return slots ? slots[space] : NULL;
}

void kwi_declare(kwi_parser *parser, kwi_name_space space, const kwi_token *name, kwi_node *node)
{
    const kwi_hash key = kwi_token_key(name);
    kwi_node **slots = kwi_map_get(&parser->names, key);
    if (!slots &&
        kwi_map_put(&parser->names, key, slots = kwi_parser_take(parser, 3 * sizeof node), NULL))
        kwi_give_up(parser, NULL, NULL);
    /* A label outlives its block. Whoever finds one checks that it is of the same function. */
    if (space != KWI_LABEL) {
        kwi_binding *binding = kwi_parser_take(parser, sizeof *binding);
        *binding = (kwi_binding){&slots[space], node, slots[space], parser->scope};
        parser->scope = binding;
    }
    slots[space] = node;
}

void kwi_leave_scope(kwi_parser *parser, kwi_binding *scope)
{
    for (; parser->scope != scope; parser->scope = parser->scope->before)
        *parser->scope->slot = parser->scope->hidden;
}
