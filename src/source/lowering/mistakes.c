/* Each check errs on the side of the user: it speaks only of what the text makes sure. */
#include "source/lowering/mistakes.h"

#include <stdlib.h>

#include "base/list.h"

/* The local that an expression is, or is a part of; or NULL. */
static const kwi_node *local_of(const kwi_node *node)
{
    while ((node->kind == KWI_NODE_MEMBER && !node->is_arrow) ||
           (node->kind == KWI_NODE_INDEX && node->children[0]->type->kind == KWI_TYPE_ARRAY))
        node = node->children[0];
    const kwi_node *variable = node->kind == KWI_NODE_NAME ? node->declaration : NULL;
    return variable && variable->kind == KWI_NODE_VARIABLE ? variable : NULL;
}

/* Whether the value is plain arithmetic on this very variable, as in sum = sum + x. */
static bool builds_on(const kwi_node *value, const kwi_node *variable)
{
    if (value->kind == KWI_NODE_NAME)
        return value->declaration == variable;
    const bool is_plain = value->builtin || (value->op && value->op < KWI_OP_AND);
    for (int i = 0; is_plain && i < value->count; i++)
        if (builds_on(value->children[i], variable))
            return true;
    return false;
}

/* The local that may get a value from this node alone. An array that becomes a pointer may. */
static const kwi_node *set_by(const kwi_node *node, const kwi_node *parent)
{
    if (node->kind == KWI_NODE_ASSIGN && !node->op) {
        const kwi_node *target = local_of(node->children[0]);
        return target && !builds_on(node->children[1], target) ? target : NULL;
    }
    if (node->kind == KWI_NODE_ADDRESS)
        return local_of(node->children[0]);
    return node->type->kind == KWI_TYPE_ARRAY && parent->kind != KWI_NODE_INDEX ? local_of(node)
                                                                                : NULL;
}

/* What a loop sets anywhere may be set from its second turn on. */
static void set_ahead(bool *is_unset, const kwi_node *node, const kwi_node *parent)
{
    if (set_by(node, parent))
        is_unset[set_by(node, parent)->number] = false;
    for (int i = 0; i < node->count; i++)
        if (node->children[i])
            set_ahead(is_unset, node->children[i], node);
}

/* Whether a constant condition rules the child out. */
static bool is_dead(const kwi_node *node, int child)
{
    const kwi_node *test = node->children[node->kind == KWI_NODE_FOR];
    if (!child || !test || !test->is_constant)
        return false;
    if (node->kind == KWI_NODE_IF || node->kind == KWI_NODE_CHOICE)
        return child == (test->value ? 2 : 1);
    return node->op == KWI_OP_OR
               ? test->value
               : !test->value && (node->op == KWI_OP_AND || node->kind == KWI_NODE_FOR);
}

/* Goes through the text in the order of evaluation. */
static kw_status find_unset(bool *is_unset, const kwi_node *node, const kwi_node *parent)
{
    if (node->kind == KWI_NODE_SIZEOF ||
        (node->kind == KWI_NODE_CAST && node->type->kind == KWI_TYPE_VOID))
        return KW_OK;
    if (node->kind == KWI_NODE_FOR || node->kind == KWI_NODE_DO)
        set_ahead(is_unset, node, parent);
    if (node->kind == KWI_NODE_VARIABLE)
        is_unset[node->number] = !node->children[0] && parent->kind == KWI_NODE_DECLARATION;
    if (set_by(node, parent))
        is_unset[set_by(node, parent)->number] = false;
    if (node->kind == KWI_NODE_NAME && local_of(node) && is_unset[node->declaration->number])
        return kwi_fail_at(node->at,
                           "'%.*s' is read here, but nothing has set it: give it a value where it "
                           "is declared, on line %d",
                           KWI_TOKEN_TEXT(node->at), node->declaration->at->line);
    for (int i = 0; i < node->count; i++)
        if (node->children[i] && !is_dead(node, i))
            KWI_TRY(find_unset(is_unset, node->children[i], node));
    return KW_OK;
}

kw_status kwi_refuse_unset(const kwi_cell_program *program)
{
    KWI_FREED bool *is_unset = calloc((size_t)program->syntax.variable_count + 1, sizeof(bool));
    if (!is_unset)
        return kwi_out_of_memory();
    for (size_t i = 0; i < program->syntax.item_count; i++) {
        const kwi_node *item = program->syntax.items[i];
        if (kwi_program_calls(program, item) && !item->has_goto)
            KWI_TRY(find_unset(is_unset, item, item));
    }
    return KW_OK;
}

static kw_status count_locals(const kwi_node *node, double *bytes)
{
    static const double most = 1 << 20;
    double count = 1;
    const kwi_datatype *type = node->type;
    for (; type->kind == KWI_TYPE_ARRAY; type = type->target)
        count *= (double)KWI_MAX(type->length, 1);
    if (node->kind == KWI_NODE_VARIABLE && (*bytes += count * type->bytes) > most)
        return kwi_fail_at(node->at,
                           "with '%.*s', one column's local arrays take more than %s: keep them in "
                           "fields instead",
                           KWI_TOKEN_TEXT(node->at), kwi_bytes_label(most).text);
    for (int i = 0; i < node->count; i++)
        if (node->children[i])
            KWI_TRY(count_locals(node->children[i], bytes));
    return KW_OK;
}

kw_status kwi_refuse_large_locals(const kwi_cell_program *program)
{
    double bytes = 0;
    for (size_t i = 0; i < program->syntax.item_count; i++)
        if (kwi_program_calls(program, program->syntax.items[i]))
            KWI_TRY(count_locals(program->syntax.items[i], &bytes));
    return KW_OK;
}

/* Whether it holds a `break`, or a `default`, that belongs to the loop or switch around it. */
static bool holds(const kwi_node *node, kwi_node_kind kind)
{
    if (node->kind == kind && (kind == KWI_NODE_BREAK || !node->children[0]))
        return true;
    if (node->kind == KWI_NODE_FOR || node->kind == KWI_NODE_DO || node->kind == KWI_NODE_SWITCH)
        return false;
    for (int i = 0; i < node->count; i++)
        if (node->children[i] && holds(node->children[i], kind))
            return true;
    return false;
}

/* Whether control may pass on to the next statement. */
static bool may_complete(const kwi_node *node)
{
    if (!node)
        return true;
    kwi_node *const *children = node->children;
    switch (node->kind) {
    case KWI_NODE_RETURN:
    case KWI_NODE_GOTO:
        return false;
    case KWI_NODE_BLOCK: {
        bool is_reached = true;
        for (int i = 0; i < node->count; i++)
            if (is_reached || children[i]->kind == KWI_NODE_CASE ||
                children[i]->kind == KWI_NODE_LABEL)
                is_reached = may_complete(children[i]);
        return is_reached;
    }
    case KWI_NODE_IF:
        return (!is_dead(node, 1) && may_complete(children[1])) ||
               (!is_dead(node, 2) && may_complete(children[2]));
    case KWI_NODE_FOR:
        return (children[1] && !children[1]->value) || holds(children[3], KWI_NODE_BREAK);
    case KWI_NODE_DO:
        return (!children[1]->value && may_complete(children[0])) ||
               holds(children[0], KWI_NODE_BREAK);
    case KWI_NODE_SWITCH:
        return !holds(children[1], KWI_NODE_CASE) || holds(children[1], KWI_NODE_BREAK) ||
               may_complete(children[1]);
    case KWI_NODE_CASE:
    case KWI_NODE_LABEL:
        return may_complete(children[node->count - 1]);
    default:
        return true;
    }
}

void kwi_warn_of_returns(const kwi_cell_program *program, const kwi_log *log)
{
    for (size_t i = 0; i < program->syntax.item_count; i++) {
        const kwi_node *item = program->syntax.items[i];
        if (kwi_program_calls(program, item) && item->type->kind != KWI_TYPE_VOID &&
            kwi_function_body(item) && may_complete(kwi_function_body(item)))
            kwi_warn(log,
                     "%s:%d: '%.*s' may reach its end without a return, and its value is "
                     "then undefined: return one on every path",
                     item->at->file, item->at->line, KWI_TOKEN_TEXT(item->at));
    }
}
