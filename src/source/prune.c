/* A function is needed if its name stands in a macro, at file scope, or in a function that is
 * needed. Where that is in doubt, it stays. */
#include "source/prune.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "source/directive.h"

typedef struct definition {
    kwi_token *first, *name, *end;
} definition;

typedef struct pruner {
    kwi_map words; /* that are in use */
    bool pastes;   /* ## may join a word in use with more */
    definition *definitions;
    size_t count;
} pruner;

static void free_pruner(pruner *in)
{
    kwi_map_free(&in->words);
    free(in->definitions);
}

static bool starts_function(const kwi_token *token)
{
    return !token->in_directive && kwi_token_among(token, " KW_CELL KW_FUNC ");
}

/* The function that starts at this mark. It has no name if its extent is not clear. With a brace
 * too many it reaches to the stray one, and with one too few to the next item of the file. */
static definition delimit(kwi_token *mark)
{
    definition found = {mark};
    kwi_token *token = mark + 1, *table = NULL, *condition = NULL;
    bool is_regular = true;
    while (kwi_token_among(found.first - 1, " static inline KW_COLUMN_X KW_COLUMN_Y KW_COLUMN_Z "))
        found.first--;
    for (int depth = 0; token->kind != KWI_TOKEN_END && !starts_function(token); token++) {
        if (!condition && kwi_is_directive(token, " if ifdef ifndef elif else "))
            condition = token;
        if (token->in_directive)
            continue;
        if (!found.name && kwi_token_is(token, "("))
            found.name = token - 1;
        if (!table && kwi_token_among(token, " KW_TABLE typedef ") && token->text[-1] == '\n')
            table = token;
        if (!depth && !found.end && kwi_token_is(token, ";"))
            return (definition){0};
        depth += kwi_token_is(token, "{") - kwi_token_is(token, "}");
        if (kwi_token_is(token, "}") && (found.end ? depth < 0 : depth == 0)) {
            is_regular = !found.end;
            found.end = token + 1;
            depth = 0;
        }
    }
    is_regular &= found.end != NULL;
    found.end = found.end ? found.end : table ? table : token;
    int conditions = 0;
    for (token = mark; token < found.end && conditions >= 0; token++)
        conditions += kwi_nesting_change(token) -
                      (!conditions && is_regular && kwi_is_directive(token, " elif else "));
    const bool has_condition = condition && condition < found.end;
    return has_condition && (conditions || !is_regular) ? (definition){0} : found;
}

static kw_status use(pruner *in, const kwi_token *token)
{
    in->pastes |= token->kind == KWI_TOKEN_MARK && kwi_starts_with(token->text, "##");
    if (token->kind != KWI_TOKEN_WORD || kwi_map_get(&in->words, kwi_token_key(token)))
        return KW_OK;
    return kwi_map_put(&in->words, kwi_token_key(token), in, NULL);
}

static bool is_used(const pruner *in, kwi_token name)
{
    const int shortest = in->pastes ? 1 : name.length;
    for (; name.length >= shortest; name.length--)
        if (kwi_map_get(&in->words, kwi_token_key(&name)))
            return true;
    return false;
}

/* Finds the definitions, and notes all words outside them. */
static kw_status survey(pruner *in, kwi_token *token)
{
    for (const kwi_token *end = token; token->kind != KWI_TOKEN_END; token++) {
        const definition found = starts_function(token) ? delimit(token) : (definition){0};
        if (found.name && found.name < found.end) {
            definition *room = KWI_APPEND(in->definitions, in->count);
            if (!room)
                return kwi_out_of_memory();
            *room = found;
            end = found.end;
        }
        if (token >= end || token->in_directive)
            KWI_TRY(use(in, token));
    }
    return KW_OK;
}

kw_status kwi_prune(kwi_pruned *pruned, const kwi_unit *unit, const char *name, const char *ahead)
{
    KWI_SCOPED(free_pruner) pruner in = {0};
    kwi_token *tokens = malloc(unit->token_count * sizeof *tokens);
    *pruned = (kwi_pruned){{tokens, unit->token_count}};
    if (!tokens)
        return kwi_out_of_memory();
    KWI_TRY(survey(&in, memcpy(tokens, unit->tokens, unit->token_count * sizeof *tokens)));
    KWI_TRY(use(&in, &(kwi_token){KWI_TOKEN_WORD, name, (int)strlen(name)}));
    for (int length = 0; *ahead; ahead += KWI_MAX(length, 1))
        if ((length = (int)kwi_identifier_length(ahead)))
            KWI_TRY(use(&in, &(kwi_token){KWI_TOKEN_WORD, ahead, length}));

    /* A function calls only those above it, or those that a prototype at file scope names. */
    for (size_t i = in.count; i-- > 0;) {
        const definition *function = &in.definitions[i];
        const bool is_needed = is_used(&in, *function->name);
        for (kwi_token *token = function->first; token < function->end; token++)
            if (is_needed)
                KWI_TRY(use(&in, token));
            else if (!token->in_directive)
                *token = (kwi_token){KWI_TOKEN_INSERTED,  token->text, 0,
                                     token->space,        token->file, token->line,
                                     .in_directive = true};
    }
    return kwi_outline_read(&pruned->outline, &pruned->unit);
}

void kwi_pruned_free(kwi_pruned *pruned)
{
    kwi_outline_free(&pruned->outline);
    kwi_unit_free(&pruned->unit);
}
