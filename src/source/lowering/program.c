/* Follows the calls from a cell function, and sees whether the compiler can take them as written.
 */
#include "source/lowering/program.h"

#include <stdlib.h>

#include "base/list.h"

typedef struct search {
    kwi_cell_program *program;
    const kwi_node **queue;
    size_t count;
    bool has_double;
} search;

static void free_search(search *in)
{
    free(in->queue);
}

static kwi_hash key_of(const kwi_node *function)
{
    kwi_hash key = {0};
    kwi_hash_bytes(&key, &function, sizeof function);
    return key;
}

bool kwi_program_calls(const kwi_cell_program *program, const kwi_node *item)
{
    return kwi_map_get(&program->called, key_of(item));
}

static kw_status add_function(search *in, const kwi_node *function)
{
    if (kwi_program_calls(in->program, function))
        return KW_OK;
    const kwi_node **room = KWI_APPEND(in->queue, in->count);
    if (!room)
        return kwi_out_of_memory();
    *room = function;
    return kwi_map_put(&in->program->called, key_of(function), in->program, NULL);
}

static kw_status visit(search *in, const kwi_node *node)
{
    in->program->needs_lowering |= node->kind == KWI_NODE_NEIGHBOUR ||
                                   node->builtin == KWI_BUILTIN_LENGTH ||
                                   node->type->mark == KWI_MARK_ADD;
    in->has_double |= node->builtin == KWI_BUILTIN_DOUBLE;
    if (node->kind == KWI_NODE_CALL && node->declaration)
        KWI_TRY(add_function(in, node->declaration));
    for (int i = 0; i < node->count; i++)
        if (node->children[i])
            KWI_TRY(visit(in, node->children[i]));
    return KW_OK;
}

/* Of a function that is not followed, only the tokens tell. */
static bool seems_short(const kwi_node *function)
{
    for (const kwi_token *token = function->at; token < function->last; token++)
        for (int i = 0; i < function->count - 1 && kwi_token_is(token + 1, "("); i++)
            if (kwi_token_is(token, "kw_length") ||
                (kwi_is_marked_pointer(function->children[i]->type) &&
                 kwi_token_same(token, function->children[i]->at)))
                return true;
    return false;
}

static bool mentions_addition(const kwi_unit *unit)
{
    for (size_t i = 0; i < unit->token_count; i++)
        if (kwi_token_is(&unit->tokens[i], "KW_ADD"))
            return true;
    return false;
}

kw_status kwi_cell_program_read(kwi_cell_program *program, const kwi_unit *unit, const char *name,
                                const kwi_givens *givens)
{
    *program = (kwi_cell_program){0};
    KWI_SCOPED(free_search) search in = {program};
    KWI_TRY(kwi_syntax_read(&program->syntax, unit, givens));
    if (!(program->uses = calloc((size_t)program->syntax.variable_count + 1, 1)))
        return kwi_out_of_memory();
    if ((program->cell = kwi_syntax_function(&program->syntax, name, &program->trouble)))
        KWI_TRY(add_function(&in, program->cell));
    else
        program->needs_lowering = mentions_addition(unit);
    for (size_t i = 0; i < program->syntax.item_count; i++)
        if (program->syntax.items[i]->kind == KWI_NODE_DECLARATION)
            for (int n = 0; n < program->syntax.items[i]->count; n++)
                if (program->syntax.items[i]->children[n]->is_table)
                    KWI_TRY(visit(&in, program->syntax.items[i]->children[n]));
    for (size_t i = 0; givens && givens->also_needed && i < program->syntax.item_count; i++) {
        const kwi_node *item = program->syntax.items[i];
        if (item->kind == KWI_NODE_FUNCTION && kwi_token_among(item->at, givens->also_needed))
            KWI_TRY(add_function(&in, item));
    }
    for (size_t i = 0; i < in.count; i++) {
        KWI_TRY(visit(&in, in.queue[i]));
        if (kwi_function_body(in.queue[i]))
            continue;
        program->trouble = program->trouble.reason ? program->trouble : in.queue[i]->trouble;
        program->needs_lowering |= seems_short(in.queue[i]);
    }
    if (program->trouble.reason && program->needs_lowering)
        return kwi_fail_at(program->trouble.at,
                           "%s. A kernel with u(dx, dy, dz), KW_ADD or kw_length is read by "
                           "Kernwise itself, which stops there",
                           program->trouble.reason);
    /* Macros within KW_DOUBLE keep their digits only if they are expanded first. */
    program->needs_lowering |= in.has_double && !program->trouble.reason;
    return KW_OK;
}

void kwi_cell_program_free(kwi_cell_program *program)
{
    kwi_map_free(&program->called);
    kwi_syntax_free(&program->syntax);
    free(program->uses);
    *program = (kwi_cell_program){0};
}
