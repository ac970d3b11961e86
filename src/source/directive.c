#include "source/directive.h"

bool kwi_is_directive(const kwi_token *token, const char *names)
{
    return token->kind == KWI_TOKEN_HASH && kwi_token_among(token + 1, names);
}

const kwi_token *kwi_directive_end(const kwi_token *token)
{
    while (token->kind != KWI_TOKEN_NEWLINE)
        token++;
    return token;
}

int kwi_nesting_change(const kwi_token *token)
{
    return kwi_is_directive(token, " if ifdef ifndef ") - kwi_is_directive(token, " endif ");
}

const kwi_token *kwi_find_guard_end(const kwi_token *tokens)
{
    if (!kwi_is_directive(tokens, " ifndef if "))
        return NULL;
    const kwi_token *name = kwi_directive_end(tokens) - 1, *define = name + 2;
    name -= kwi_token_is(name, ")");
    if (!kwi_is_directive(define, " define ") || !kwi_token_same(name, define + 2))
        return NULL;
    int depth = 0;
    for (const kwi_token *token = tokens; token->kind != KWI_TOKEN_END; token++)
        if ((depth += kwi_nesting_change(token)) == 0)
            return kwi_directive_end(token)[1].kind == KWI_TOKEN_END ? token : NULL;
    return NULL;
}

bool kwi_is_quoted_include(const kwi_token *token)
{
    return kwi_is_directive(token, " include ") && *token[2].text == '"' &&
           token[2].kind == KWI_TOKEN_LITERAL;
}

bool kwi_is_standard_include(const kwi_token *token)
{
    return kwi_is_directive(token, " include ") && kwi_token_is(token + 2, "<") &&
           kwi_token_among(token + 3, " math tgmath float limits stdint stddef stdbool ");
}
