#include "source/outline.h"

#include <stdlib.h>

#include "base/list.h"

const kwi_token *kwi_token_next(const kwi_token *token)
{
    if (token->kind != KWI_TOKEN_END)
        do
            token++;
        while (token->in_directive);
    return token;
}

/* Brackets may be unbalanced, by mistake or across the branches of an #if. A mark that can only
 * start a definition ends the damage. */
static bool ends_everything(const kwi_token *token)
{
    return token->kind == KWI_TOKEN_END || kwi_token_among(token, " KW_CELL KW_FUNC ");
}

const kwi_token *kwi_closing(const kwi_token *open)
{
    const kwi_token *token = open;
    for (int depth = 1; depth > 0 && !ends_everything(token); depth += kwi_token_bracket(token))
        token = kwi_token_next(token);
    return token;
}

const kwi_token *kwi_item_end(const kwi_token *token)
{
    for (; !ends_everything(token) && kwi_token_bracket(token) >= 0 &&
           !kwi_token_among(token, " , ; ");
         token = kwi_token_next(token))
        if (kwi_token_bracket(token) > 0 && ends_everything(token = kwi_closing(token)))
            break;
    return token;
}

static kw_status add_function(kwi_outline *outline, kwi_function_outline function)
{
    for (const kwi_token *token = function.first; token < function.open; token++) {
        function.is_cell |= kwi_token_is(token, "KW_CELL");
        if (!function.cell && token > function.name && token->kind == KWI_TOKEN_WORD &&
            kwi_token_is(token - 1, "kw_cell") && !kwi_token_is(token, "const"))
            function.cell = token;
    }
    kwi_function_outline *room = KWI_APPEND(outline->functions, outline->count);
    if (!room)
        return kwi_out_of_memory();
    *room = function;
    return KW_OK;
}

static kw_status index_names(kwi_outline *outline)
{
    for (size_t i = 0; i < outline->count; i++) {
        kwi_function_outline *function = &outline->functions[i];
        if (!kwi_outline_find(outline, function->name))
            KWI_TRY(kwi_map_put(&outline->by_name, kwi_token_key(function->name), function, NULL));
    }
    return KW_OK;
}

kw_status kwi_outline_read(kwi_outline *outline, const kwi_unit *unit)
{
    *outline = (kwi_outline){0};
    /* A unit starts with a #line. */
    const kwi_token *first = kwi_token_next(unit->tokens), *token = first;
    while (token->kind != KWI_TOKEN_END) {
        first = ends_everything(token) ? token : first;
        const kwi_token *last = kwi_token_bracket(token) > 0 ? kwi_closing(token) : token;
        bool ends = kwi_token_is(token, ";");
        if (kwi_token_is(token, "(") && token[-1].kind == KWI_TOKEN_WORD &&
            kwi_token_is(kwi_token_next(last), "{")) {
            const kwi_token *open = kwi_token_next(last);
            last = kwi_closing(open);
            KWI_TRY(add_function(outline,
                                 (kwi_function_outline){first, token - 1, open, .close = last}));
            ends = true;
        }
        token = last != token && ends_everything(last) ? last : kwi_token_next(last);
        first = ends ? token : first;
    }
    return index_names(outline);
}

void kwi_outline_free(kwi_outline *outline)
{
    kwi_map_free(&outline->by_name);
    free(outline->functions);
    *outline = (kwi_outline){0};
}

const kwi_function_outline *kwi_outline_find(const kwi_outline *outline, const kwi_token *name)
{
    return kwi_map_get(&outline->by_name, kwi_token_key(name));
}
