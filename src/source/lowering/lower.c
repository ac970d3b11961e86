/* A node is written as its own tokens with its children in their places, unless it touches a marked
 * pointer. Every token stays on its line, so the compiler's errors do too. */
#include "source/lowering/lower.h"

#include <inttypes.h>
#include <string.h>

#include "source/lowering/pointers.h"
#include "source/lowering/variation.h"
#include "source/names.h"
#include "source/translate.h"

/* What is done with the place that an expression names. */
typedef enum use { USE_READ, USE_WRITE, USE_UPDATE, USE_ADDRESS } use;

typedef struct writer {
    kwi_translator out;
    const kwi_cell_program *program;
    kwi_lowering options;
    const char *file;
    int line;
} writer;

static void free_writer(writer *to)
{
    kwi_translator_free(&to->out);
}

static void put_node(writer *to, const kwi_node *node, use how);

#define PRINT(to, ...) kwi_text_printf((to)->out.text, __VA_ARGS__)

static void put(writer *to, const char *text)
{
    kwi_text_add(to->out.text, text);
}

static void move_to(writer *to, const kwi_token *token)
{
    if (!to->file || token->line < to->line || token->line > to->line + 8 ||
        (token->file != to->file && strcmp(token->file, to->file) != 0))
        kwi_emit_line(to->out.text, to->line = token->line, to->file = token->file);
    for (; to->line < token->line; to->line++)
        put(to, "\n");
}

static void put_tokens(writer *to, const kwi_token *token, const kwi_token *end)
{
    for (; token < end; token++) {
        if (token->kind == KWI_TOKEN_HASH)
            to->file = NULL;
        if (!token->in_directive || token->kind == KWI_TOKEN_HASH)
            move_to(to, token);
        put(to, " ");
        kwi_translate_token(&to->out, token);
        /* A branch that is skipped skips its #line directives too. */
        if (token->kind == KWI_TOKEN_NEWLINE)
            to->file = NULL;
    }
}

/* As one argument of a macro. NULL stands for 0. */
static void put_enclosed(writer *to, const kwi_node *node)
{
    put(to, node ? " (" : " (0");
    if (node)
        put_node(to, node, USE_READ);
    put(to, ")");
}

static void put_view(writer *to, const kwi_node *pointer)
{
    bool is_moved = false;
    const kwi_node *origin = kwi_origin_of(pointer, &is_moved);
    if (!origin) {
        put(to, " kw_no_view()");
    } else if (origin->kind == KWI_NODE_NAME) {
        PRINT(to, " kw_view_%d", origin->declaration->number);
    } else {
        put(to, " (");
        put_enclosed(to, origin->children[0]);
        put(to, " ?");
        put_view(to, origin->children[1]);
        put(to, " :");
        put_view(to, origin->children[2]);
        put(to, ")");
    }
}

/* The address that a load or a store goes to. Taking an address is neither, so has no hook. */
static void put_address(writer *to, const kwi_node *node, const char *how)
{
    const kwi_node *pointer = kwi_accessed_pointer(node);
    move_to(to, node->first);
    put(to, how ? " KW_ACCESS(" : " (");
    put_enclosed(to, pointer);
    put(to, how ? "," : " +");
    if (node->kind == KWI_NODE_NEIGHBOUR) {
        put(to, " KW_NEAR(");
        put_view(to, pointer);
        for (int i = 1; i < 5; i++) {
            put(to, ",");
            put_enclosed(to, i < node->count ? node->children[i] : NULL);
        }
        PRINT(to, ", %d)", node->at->line);
    } else {
        put_enclosed(to, node->count > 1 ? node->children[node->children[0] == pointer] : NULL);
    }
    if (how) {
        put(to, ",");
        put_view(to, pointer);
        PRINT(to, ", %s, %d", how, node->at->line);
    }
    put(to, ")");
}

static bool is_half(const writer *to, const kwi_node *node)
{
    return node->kind == KWI_NODE_NEIGHBOUR && node->type->is_stored && to->options.stores_half;
}

static void put_access(writer *to, const kwi_node *node, use how)
{
    static const char *const names[] = {"KW_READ", "KW_WRITE", "KW_UPDATE", NULL};
    const bool stores = node->builtin == KWI_BUILTIN_STORE;
    const bool converts = node->builtin || (is_half(to, node) && how == USE_READ);
    move_to(to, node->first);
    put(to, stores ? " kw_store(" : converts ? " kw_load(" : " (*");
    put_address(to, node, names[stores ? USE_WRITE : how]);
    put(to, stores ? ", 0," : converts ? ", 0" : "");
    if (stores)
        put_enclosed(to, node->children[2]);
    put(to, node->is_arrow ? ")." : ")");
    if (node->is_arrow)
        put_tokens(to, node->at, node->at + 1);
}

/* An assignment, ++ or -- whose target is added to by many cells, or is stored as a half. */
static void put_change(writer *to, const kwi_node *node, bool adds)
{
    const kwi_node *target = node->children[0];
    move_to(to, node->first);
    const kwi_datatype *type = target->type;
    if (!adds)
        put(to, " kw_change_half(");
    else if (type->kind == KWI_TYPE_INTEGER)
        PRINT(to, " kw_add_%d(", 8 * type->bytes);
    else
        PRINT(to, " kw_add_%s(", type->is_loose ? "real" : type->bytes == 4 ? "float" : "double");
    put_address(to, target, adds ? "KW_ADDITION" : node->op ? "KW_UPDATE" : "KW_WRITE");
    if (adds)
        PRINT(to, ", %d,", node->op == KWI_OP_SUBTRACT);
    else
        PRINT(to, ", '%c', %d,", *node->at->text, node->is_postfix);
    if (node->kind == KWI_NODE_INCREMENT)
        put(to, " 1");
    else
        put_enclosed(to, node->children[1]);
    if (adds) {
        put(to, ",");
        put_view(to, kwi_accessed_pointer(target));
    }
    put(to, ")");
}

/* Views are declared at the top of the function, since a `for` has no room for a second type. */
static void declare_views(writer *to, const kwi_node *node)
{
    if (node->kind == KWI_NODE_VARIABLE && kwi_has_view(node))
        PRINT(to, " kw_view kw_view_%d = kw_no_view();", node->number);
    if (kwi_has_view(node) && node->is_assigned)
        PRINT(to, " kw_view kw_next_view_%d;", node->number);
    for (int i = 0; i < node->count; i++)
        if (node->children[i])
            declare_views(to, node->children[i]);
}

static void start_body(writer *to, const kwi_node *function)
{
    for (int i = 0; i < function->count - 1; i++) {
        const kwi_node *parameter = function->children[i];
        if (parameter->declaration && parameter->type->record && parameter->type->record->is_cell) {
            put(to, " const kw_cell kw_here = ");
            kwi_translate_token(&to->out, parameter->at);
            put(to, ";");
            break;
        }
    }
    if (function == to->program->cell && to->options.watcher)
        PRINT(to, " const kw_view kw_watcher = kw_view_%d;", to->options.watcher->number);
    declare_views(to, function);
}

static use use_of_child(const kwi_node *node, int child, use how)
{
    if (node->kind == KWI_NODE_ADDRESS || node->kind == KWI_NODE_SIZEOF)
        return USE_ADDRESS;
    if (!child && (node->kind == KWI_NODE_ASSIGN || node->kind == KWI_NODE_INCREMENT))
        return node->op ? USE_UPDATE : USE_WRITE;
    const bool is_part = (node->kind == KWI_NODE_MEMBER && !node->is_arrow) ||
                         node->children[child]->type->kind == KWI_TYPE_ARRAY;
    return is_part ? how : USE_READ;
}

/* Writes the tokens from `next` up to the node's last child, and returns the one after those. */
static const kwi_token *put_children(writer *to, const kwi_node *node, use how,
                                     const kwi_token *next)
{
    for (int i = 0; i < node->count; i++) {
        const kwi_node *child = node->children[i];
        if (!child || !child->first) {
            next = child ? put_children(to, child, USE_READ, next) : next;
            continue;
        }
        /* The parentheses around a child are among its parent's tokens. */
        put_tokens(to, next, child->first);
        next = child->last + 1;
        if (node->kind == KWI_NODE_FUNCTION && i == node->count - 1) {
            put_tokens(to, child->first, child->first + 1);
            start_body(to, node);
            put_tokens(to, put_children(to, child, USE_READ, child->first + 1), next);
            continue;
        }
        const bool widens = node->builtin == KWI_BUILTIN_MATHS && to->out.double_end &&
                            child->first < to->out.double_end &&
                            node->type->kind == KWI_TYPE_FLOATING &&
                            child->type->kind == KWI_TYPE_INTEGER && kwi_name_of_maths(node->at);
        put(to, widens ? " (double)(" : "");
        put_node(to, child, use_of_child(node, i, how));
        put(to, widens ? ")" : "");
        if (child->kind == KWI_NODE_PARAMETER && kwi_is_marked_pointer(child->type))
            PRINT(to, ", kw_view kw_view_%d", child->number);
    }
    return next;
}

static void put_call(writer *to, const kwi_node *call)
{
    put_tokens(to, call->at, call->at + 2);
    put(to, to->options.watcher ? " kw_watcher" : "");
    for (int i = 0; i < call->count; i++) {
        put(to, i || to->options.watcher ? "," : "");
        put_enclosed(to, call->children[i]);
        if (kwi_is_marked_pointer(call->declaration->children[i]->type)) {
            put(to, ",");
            put_view(to, call->children[i]);
        }
    }
    put(to, ")");
}

static void put_plain(writer *to, const kwi_node *node, use how)
{
    put_tokens(to, put_children(to, node, how, node->first), node->last + 1);
}

static void put_watched_helper(writer *to, const kwi_node *function)
{
    const kwi_token *next = function->at + 2;
    put_tokens(to, function->first, next);
    put(to, function->count > 1 ? " kw_view kw_watcher," : " kw_view kw_watcher");
    next += function->count == 1 && kwi_token_is(next, "void");
    put_tokens(to, put_children(to, function, USE_READ, next), function->last + 1);
}

static bool is_local_element(const writer *to, const kwi_node *node, use how)
{
    return to->options.clamps_locals && node->kind == KWI_NODE_INDEX && how != USE_ADDRESS &&
           node->children[0]->type->kind == KWI_TYPE_ARRAY && node->children[0]->type->length > 0 &&
           !node->children[1]->is_constant;
}

static void put_local_element(writer *to, const kwi_node *node, use how)
{
    const kwi_node *array = node->children[0];
    put(to, " (");
    put_node(to, array, how);
    put(to, to->options.watcher ? ")[kw_checked_local(" : ")[KW_CLAMPED(");
    put_enclosed(to, node->children[1]);
    PRINT(to, ", %" PRId64, array->type->length);
    if (to->options.watcher)
        PRINT(to, ", kw_watcher, %d", node->at->line);
    put(to, ")]");
}

/* The value may still read through the pointer's old view, so the new one waits until it is done.
 */
static void put_pointer_assignment(writer *to, const kwi_node *node)
{
    const int number = node->children[0]->declaration->number;
    PRINT(to, " (kw_next_view_%d =", number);
    put_view(to, node->children[1]);
    put(to, ",");
    put_plain(to, node, USE_READ);
    PRINT(to, ", kw_view_%d = kw_next_view_%d,", number, number);
    put_plain(to, node->children[0], USE_READ);
    put(to, ")");
}

static void put_pointer_variable(writer *to, const kwi_node *node)
{
    const kwi_node *value = node->children[0];
    put_tokens(to, node->first, value->first);
    PRINT(to, " (kw_view_%d =", node->number);
    put_view(to, value);
    put(to, ",");
    put_node(to, value, USE_READ);
    put(to, ")");
    put_tokens(to, value->last + 1, node->last + 1);
}

/* Whether cell/dispatch/quotient.kw may take a / b, or x /= b on a variable. */
static bool is_costly_quotient(const writer *to, const kwi_node *node)
{
    return node->op == KWI_OP_DIVIDE && node->type->kind == KWI_TYPE_FLOATING &&
           (node->kind == KWI_NODE_BINARY || node->children[0]->kind == KWI_NODE_NAME) &&
           node->children[0]->type->kind != KWI_TYPE_UNKNOWN &&
           node->children[1]->type->kind != KWI_TYPE_UNKNOWN &&
           !kwi_is_power_of_two(node->children[1]) && kwi_varies(to->program, node);
}

/* With the parentheses around it, which are among the tokens from `first` up to `end`. */
static void put_operand(writer *to, const kwi_node *operand, const kwi_token *first,
                        const kwi_token *end)
{
    put_tokens(to, first, operand->first);
    put_node(to, operand, USE_READ);
    put_tokens(to, operand->last + 1, end);
}

static void put_quotient(writer *to, const kwi_node *node)
{
    move_to(to, node->first);
    if (node->kind == KWI_NODE_ASSIGN) {
        put_node(to, node->children[0], USE_WRITE);
        put(to, " =");
    }
    put(to, " kw_quotient((");
    put_operand(to, node->children[0], node->first, node->at);
    put(to, "), (");
    put_operand(to, node->children[1], node->at + 1, node->last + 1);
    PRINT(to, "), %d)", !kwi_varies(to->program, node->children[1]));
}

static bool is_costly_root(const writer *to, const kwi_node *node)
{
    return node->builtin == KWI_BUILTIN_MATHS && node->count == 1 &&
           kwi_token_is(node->at, "sqrt") && node->children[0]->type->kind == KWI_TYPE_FLOATING &&
           kwi_varies(to->program, node);
}

static void put_node(writer *to, const kwi_node *node, use how)
{
    const kwi_node *first = node->count ? node->children[0] : NULL;
    const bool changes =
        first && (node->kind == KWI_NODE_ASSIGN || node->kind == KWI_NODE_INCREMENT);
    const bool adds = changes && kwi_accessed_pointer(first) &&
                      kwi_accessed_pointer(first)->type->mark == KWI_MARK_ADD;
    /* Conditions are written twice, so nested ones could grow without bound. */
    if (to->out.text->size > KWI_MAX_SOURCE_BYTES)
        return;
    if (kwi_accessed_pointer(node)) {
        put_access(to, node, node->type->kind == KWI_TYPE_ARRAY ? USE_ADDRESS : how);
    } else if (adds || (changes && is_half(to, first))) {
        put_change(to, node, adds);
    } else if (node->kind == KWI_NODE_CALL && node->declaration) {
        put_call(to, node);
    } else if (node->kind == KWI_NODE_NAME && node->declaration) {
        move_to(to, node->at);
        put(to, " ");
        kwi_translate_name(node->at, to->out.text);
    } else if (node->kind == KWI_NODE_FUNCTION && to->options.watcher &&
               !kwi_token_same(node->at, to->program->cell->at)) {
        put_watched_helper(to, node);
    } else if (first && is_local_element(to, node, how)) {
        put_local_element(to, node, how);
    } else if (first && is_costly_quotient(to, node)) {
        put_quotient(to, node);
    } else if (first && is_costly_root(to, node)) {
        move_to(to, node->first);
        put(to, " kw_root");
        put_tokens(to, put_children(to, node, how, node->first + 1), node->last + 1);
    } else if (node->builtin == KWI_BUILTIN_LENGTH) {
        put_view(to, first);
        put(to, ".length");
    } else if (node->builtin == KWI_BUILTIN_AT) {
        move_to(to, node->first);
        put(to, " KW_AT");
        put_tokens(to, put_children(to, node, how, node->first + 1), node->last);
        PRINT(to, ", %d)", node->at->line);
    } else if (changes && !node->op && kwi_has_view(first->declaration)) {
        put_pointer_assignment(to, node);
    } else if (node->kind == KWI_NODE_VARIABLE && kwi_has_view(node) && first &&
               first->type->target && first->kind != KWI_NODE_LIST) {
        put_pointer_variable(to, node);
    } else {
        put_plain(to, node, how);
    }
}

static bool has_only_directives(const kwi_node *item)
{
    for (const kwi_token *token = item->first; token <= item->last; token++)
        if (!token->in_directive || token->kind == KWI_TOKEN_INSERTED)
            return false;
    return true;
}

kw_status kwi_lower(const kwi_cell_program *program, const kwi_lowering *how, kwi_text *text)
{
    const kwi_syntax *syntax = &program->syntax;
    const kwi_token *next = syntax->expansion.tokens;
    KWI_SCOPED(free_writer)
    writer to = {{next, &(kwi_outline){0}, how->single, text}, program, *how};
    for (size_t i = 0; i < syntax->item_count; i++) {
        const kwi_node *item = syntax->items[i];
        for (int n = -1; n < (item->kind == KWI_NODE_DECLARATION ? item->count : 0); n++)
            if ((n < 0 ? item : item->children[n])->kind == KWI_NODE_FUNCTION)
                kwi_translator_reserve(&to.out, (n < 0 ? item : item->children[n])->at);
        put_tokens(&to, next, item->first);
        next = item->last + 1;
        if (item->kind == KWI_NODE_DECLARATION || kwi_program_calls(program, item) ||
            has_only_directives(item))
            put_node(&to, item, USE_READ);
    }
    if (text->size > KWI_MAX_SOURCE_BYTES)
        return kwi_fail_at(program->cell->at,
                           "with its macros expanded, the kernel is larger than the limit of %s",
                           kwi_bytes_label(KWI_MAX_SOURCE_BYTES).text);
    KWI_TRY(kwi_text_status(&to.out.own_names));
    return kwi_text_status(text);
}
