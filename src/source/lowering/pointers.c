/* Each assignment or call that copies a pointer is an edge from the copy to its origin. What is
 * done with a copy is passed back along the edges, until it reaches the cell function's arguments.
 */
#include "source/lowering/pointers.h"

#include <stdlib.h>

#include "base/list.h"

typedef struct edge {
    const kwi_node *copy, *origin; /* variables; the origin is NULL if the pointer has no view */
    const kwi_token *at;
} edge;

typedef struct tracer {
    uint8_t *uses;
    edge *edges;
    size_t count;
} tracer;

static void free_tracer(tracer *in)
{
    free(in->edges);
}

static const kwi_node *pointer_among(const kwi_node *node)
{
    for (int i = 0; i < KWI_MIN(node->count, 2); i++)
        if (node->children[i]->type->target)
            return node->children[i];
    return NULL;
}

const kwi_node *kwi_accessed_pointer(const kwi_node *node)
{
    const bool accesses = node->kind == KWI_NODE_INDEX || node->kind == KWI_NODE_DEREFERENCE ||
                          node->kind == KWI_NODE_NEIGHBOUR || node->is_arrow ||
                          node->builtin == KWI_BUILTIN_LOAD || node->builtin == KWI_BUILTIN_STORE;
    const kwi_node *pointer = accesses ? pointer_among(node) : NULL;
    return pointer && kwi_is_marked_pointer(pointer->type) ? pointer : NULL;
}

static bool has_effects(const kwi_node *node)
{
    const bool calls = node->kind == KWI_NODE_CALL && !node->builtin;
    if (node->kind == KWI_NODE_ASSIGN || node->kind == KWI_NODE_INCREMENT ||
        node->builtin == KWI_BUILTIN_STORE || (calls && !node->declaration))
        return true;
    for (int i = 0; i < node->count; i++) {
        const kwi_node *child = node->children[i];
        if (child && calls &&
            (child->type->record ? !child->type->record->is_cell
                                 : child->type->target && child->type->mark != KWI_MARK_IN))
            return true;
        if (child && has_effects(child))
            return true;
    }
    return false;
}

const kwi_node *kwi_origin_of(const kwi_node *pointer, bool *is_moved)
{
    for (const kwi_node *node = pointer; node;) {
        if (node->kind == KWI_NODE_NAME)
            return kwi_has_view(node->declaration) ? node : NULL;
        if (node->kind == KWI_NODE_CHOICE)
            return has_effects(node->children[0]) ? NULL : node;
        if (node->kind == KWI_NODE_CAST) {
            const kwi_datatype *to = node->type->target, *from = node->children[0]->type->target;
            node = to && from && to->kind == from->kind && to->bytes == from->bytes &&
                           to->is_loose == from->is_loose && to->record == from->record
                       ? node->children[0]
                       : NULL;
        } else if (node->op == KWI_OP_COMMA || (node->kind == KWI_NODE_ASSIGN && !node->op)) {
            node = node->children[1]->kind == KWI_NODE_CHOICE ? NULL : node->children[1];
        } else {
            *is_moved = true;
            node = node->kind == KWI_NODE_ADDRESS ? kwi_accessed_pointer(node->children[0])
                   : node->op                     ? pointer_among(node)
                                                  : NULL;
        }
    }
    return NULL;
}

static kw_status refuse_viewless(const kwi_token *at)
{
    return kwi_fail_at(
        at,
        "'%.*s' is needed for u(dx, dy, dz) or kw_length, but its field is not known "
        "here: pass the cell function's argument itself, not through a struct, an "
        "array, a cast, a function's result or a variable whose address is taken",
        KWI_TOKEN_TEXT(at));
}

/* Where a pointer has lost its view, each pointer that it may come from counts as indexed. */
static void index_all(tracer *in, const kwi_node *node)
{
    if (node->kind == KWI_NODE_NAME && node->declaration && kwi_is_marked_pointer(node->type))
        in->uses[node->declaration->number] |= KWI_USE_INDEX;
    for (int i = 0; i < node->count; i++)
        if (node->children[i] &&
            (node->children[i]->type->target || node->kind == KWI_NODE_ADDRESS))
            index_all(in, node->children[i]);
}

/* The pointer is used in these ways, and perhaps in all those of the variable `copy`. */
static kw_status flow(tracer *in, const kwi_node *pointer, int uses, const kwi_node *copy)
{
    bool is_moved = false;
    const kwi_node *origin = kwi_origin_of(pointer, &is_moved);
    uses |= is_moved ? KWI_USE_INDEX : 0;
    if (origin && origin->kind == KWI_NODE_CHOICE) {
        KWI_TRY(flow(in, origin->children[1], uses, copy));
        return flow(in, origin->children[2], uses, copy);
    }
    if (origin)
        in->uses[origin->declaration->number] |= (uint8_t)uses;
    else if (uses & ~KWI_USE_INDEX)
        return refuse_viewless(pointer->at);
    else
        index_all(in, pointer);
    /* A null pointer is never followed, so it needs no view. */
    if (!copy || pointer->is_constant)
        return KW_OK;
    edge *room = KWI_APPEND(in->edges, in->count);
    if (!room)
        return kwi_out_of_memory();
    *room = (edge){copy, origin ? origin->declaration : NULL, pointer->at};
    return KW_OK;
}

static kw_status check_marks(const kwi_datatype *type, const kwi_node *pointer)
{
    if (!pointer->type->target ||
        (type->mark == KWI_MARK_ADD) == (pointer->type->mark == KWI_MARK_ADD))
        return KW_OK;
    return kwi_fail_at(pointer->at,
                       "'%.*s' is copied to a pointer with another mark: a field that is added to "
                       "is KW_ADD everywhere, also in helpers",
                       KWI_TOKEN_TEXT(pointer->at));
}

/* A pointer that goes where no view follows it may be indexed there. */
static kw_status hand_over(tracer *in, const kwi_node *value, const kwi_datatype *type,
                           const kwi_node *variable)
{
    KWI_TRY(check_marks(type, value));
    if (kwi_has_view(variable))
        return flow(in, value, 0, variable);
    if (value->type->mark == KWI_MARK_ADD)
        return kwi_fail_at(value->at,
                           "'%.*s' is KW_ADD, so it can be copied only to a variable or "
                           "a helper's parameter",
                           KWI_TOKEN_TEXT(value->at));
    return kwi_is_marked_pointer(value->type) ? flow(in, value, KWI_USE_INDEX, NULL) : KW_OK;
}

static kw_status trace_access(tracer *in, const kwi_node *node, const kwi_node *parent)
{
    const kwi_node *pointer = kwi_accessed_pointer(node);
    const bool is_short = node->kind == KWI_NODE_NEIGHBOUR;
    if (is_short && (!pointer || node->count > 5))
        return kwi_fail_at(node->at,
                           pointer ? "'%.*s' takes at most three offsets and a component"
                                   : "'%.*s' is no field, so it has no neighbours: use [ ]",
                           KWI_TOKEN_TEXT(node->at));
    for (int i = 1; is_short && i < node->count; i++)
        if (node->children[i]->type->kind > KWI_TYPE_INTEGER)
            return kwi_fail_at(node->at, "an offset of '%.*s' is no integer: cast it to int",
                               KWI_TOKEN_TEXT(node->at));
    if (!pointer)
        return KW_OK;
    if (pointer->type->mark == KWI_MARK_ADD) {
        bool is_moved = false;
        const bool adds = (parent->kind == KWI_NODE_ASSIGN || parent->kind == KWI_NODE_INCREMENT) &&
                          (parent->op == KWI_OP_ADD || parent->op == KWI_OP_SUBTRACT) &&
                          parent->children[0] == node && kwi_origin_of(pointer, &is_moved);
        if (!adds && parent->kind != KWI_NODE_ADDRESS)
            return kwi_fail_at(pointer->at,
                               "'%.*s' is KW_ADD, and other cells are adding to it: it takes only "
                               "+= and -=. Read it or clear it in another kernel",
                               KWI_TOKEN_TEXT(pointer->at));
    }
    return flow(in, pointer, is_short ? KWI_USE_SHORT : KWI_USE_INDEX, NULL);
}

static kw_status trace(tracer *in, const kwi_node *node, const kwi_node *parent)
{
    kwi_node *const *children = node->children;
    if (node->kind == KWI_NODE_SIZEOF)
        return KW_OK;
    KWI_TRY(trace_access(in, node, parent));
    if (node->kind == KWI_NODE_NAME && node->declaration && node->declaration->is_addressed)
        index_all(in, node);
    if (node->builtin == KWI_BUILTIN_LENGTH)
        KWI_TRY(flow(in, children[0], KWI_USE_LENGTH, NULL));
    else if (node->kind == KWI_NODE_VARIABLE && children[0])
        KWI_TRY(hand_over(in, children[0], node->type, node));
    else if (node->kind == KWI_NODE_ASSIGN && !node->op)
        KWI_TRY(hand_over(in, children[1], node->type, children[0]->declaration));
    else if ((node->kind == KWI_NODE_ASSIGN || node->kind == KWI_NODE_INCREMENT) &&
             kwi_is_marked_pointer(node->type))
        KWI_TRY(flow(in, node, KWI_USE_INDEX, NULL));
    else if (node->kind == KWI_NODE_CAST)
        KWI_TRY(check_marks(node->type, children[0]));
    const bool escapes = node->kind == KWI_NODE_LIST || node->kind == KWI_NODE_RETURN;
    for (int i = 0; i < node->count; i++) {
        if (!children[i])
            continue;
        if (escapes || (node->kind == KWI_NODE_CALL && !node->builtin)) {
            const kwi_node *parameter = node->declaration ? node->declaration->children[i] : NULL;
            KWI_TRY(
                hand_over(in, children[i], (parameter ? parameter : children[i])->type, parameter));
        }
        KWI_TRY(trace(in, children[i], node));
    }
    return KW_OK;
}

kw_status kwi_trace_pointers(kwi_cell_program *program)
{
    KWI_SCOPED(free_tracer) tracer in = {program->uses};
    for (size_t i = 0; i < program->syntax.item_count; i++)
        if (kwi_program_calls(program, program->syntax.items[i]))
            KWI_TRY(trace(&in, program->syntax.items[i], program->cell));
    for (bool has_changed = true, is_backward = false; has_changed; is_backward = !is_backward) {
        has_changed = false;
        for (size_t i = 0; i < in.count; i++) {
            const edge *next = &in.edges[is_backward ? in.count - 1 - i : i];
            const uint8_t uses = in.uses[next->copy->number];
            if (!next->origin && uses & ~KWI_USE_INDEX)
                return refuse_viewless(next->at);
            if (next->origin && uses & ~in.uses[next->origin->number]) {
                in.uses[next->origin->number] |= uses;
                has_changed = true;
            }
        }
    }
    return KW_OK;
}
