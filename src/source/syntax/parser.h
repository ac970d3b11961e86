/* What all parts of the parser share: the next token, new nodes and types, and the names in scope.
 * Each part uses those before it: typing.c, expression.c, declaration.c, statement.c, syntax.c. */
#ifndef KWI_PARSER_H
#define KWI_PARSER_H

#include <setjmp.h>

#include "base/map.h"
#include "source/syntax/syntax.h"

typedef struct kwi_node_list {
    kwi_node **nodes;
    size_t count;
} kwi_node_list;

/* C keeps three kinds of name apart. */
typedef enum kwi_name_space { KWI_ORDINARY, KWI_TAG, KWI_LABEL } kwi_name_space;

typedef struct kwi_binding {
    kwi_node **slot, *node, *hidden;
    struct kwi_binding *before;
} kwi_binding;

typedef struct kwi_parser {
    const kwi_token *next;
    kwi_arena *arena;
    kwi_map names;
    kwi_binding *scope; /* the latest declaration in scope */
    int depth, variable_count;
    kwi_node *function;
    kwi_node_list gotos;
    bool in_condition; /* of an #if, where every integer has 64 bits */

    /* Reads the type of a cast or a sizeof, or gives NULL if none starts here. */
    const kwi_datatype *(*read_type)(struct kwi_parser *parser);

    /* Any function of the parser may give up, by a jump here. With no reason, memory ran out. */
    jmp_buf escape;
    kwi_trouble trouble;
} kwi_parser;

_Noreturn void kwi_give_up(kwi_parser *parser, const kwi_token *at, const char *reason);

/* Each pair of calls surrounds a recursion. */
void kwi_descend(kwi_parser *parser);
void kwi_ascend(kwi_parser *parser);

bool kwi_accept(kwi_parser *parser, const char *text);
void kwi_expect(kwi_parser *parser, const char *text);
const kwi_token *kwi_expect_word(kwi_parser *parser);

/* From an opening bracket to after its partner. */
void kwi_skip_brackets(kwi_parser *parser);

void *kwi_parser_take(kwi_parser *parser, size_t size);
void kwi_nodes_add(kwi_parser *parser, kwi_node_list *list, kwi_node *node);

/* A node that ends with the last token that was read. The children are copied. */
kwi_node *kwi_node_make(kwi_parser *parser, kwi_node_kind kind, const kwi_token *first,
                        const kwi_token *at, kwi_node_list children);
#define KWI_CHILDREN(...)                                                                          \
    ((kwi_node_list){(kwi_node *[]){__VA_ARGS__}, KWI_COUNT(((kwi_node *[]){__VA_ARGS__}))})
#define KWI_NO_CHILDREN ((kwi_node_list){0})

const kwi_datatype *kwi_type_make(kwi_parser *parser, kwi_datatype type);
const kwi_datatype *kwi_pointer_to(kwi_parser *parser, const kwi_datatype *target);

/* The same type, for a value that lies in a field with that mark. */
const kwi_datatype *kwi_type_within(kwi_parser *parser, const kwi_datatype *type, kwi_mark home);

/* The type of its value: an array becomes a pointer. */
const kwi_datatype *kwi_decayed(kwi_parser *parser, const kwi_datatype *type);

/* NULL if it is not declared. */
kwi_node *kwi_look_up(const kwi_parser *parser, kwi_name_space space, const kwi_token *name);
void kwi_declare(kwi_parser *parser, kwi_name_space space, const kwi_token *name, kwi_node *node);

/* Forgets what has been declared since `scope` was the parser's. */
void kwi_leave_scope(kwi_parser *parser, kwi_binding *scope);

#endif
