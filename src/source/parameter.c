/* Splits a parameter into its parts, from tokens for the library and from text for the modules. */
#include "source/parameter.h"

#include <stdlib.h>

#include "base/list.h"

kw_status kwi_declarator_read(kwi_declarator *declarator, const kwi_token *first,
                              const kwi_token *end, const char *skipped)
{
    const kwi_token *name = first;
    while (name + 1 < end && !kwi_token_among(name + 1, " [ = "))
        name++;
    *declarator = (kwi_declarator){first};
    if (name == first || name->kind != KWI_TOKEN_WORD)
        return KW_OK;
    declarator->name = name;
    declarator->is_array = kwi_token_is(name + 1, "[");
    for (const kwi_token *token = name + 1; token < end && !kwi_token_is(token, "="); token++)
        declarator->stars += kwi_token_is(token, "[");
    kwi_text *type = &declarator->type;
    for (const kwi_token *token = first; token < name; token++)
        if (kwi_token_is(token, "*"))
            declarator->stars++;
        else if (!kwi_token_among(token, skipped) && !(type->size && kwi_token_is(token, "int")))
            kwi_text_printf(type, "%s%.*s", type->size ? " " : "", KWI_TOKEN_TEXT(token));
    return kwi_text_status(type);
}

void kwi_declarator_free(kwi_declarator *declarator)
{
    kwi_text_free(&declarator->type);
}

bool kwi_declarator_has(const kwi_declarator *declarator, const char *words)
{
    for (const kwi_token *token = declarator->first; token < declarator->name; token++)
        if (kwi_token_among(token, words))
            return true;
    return false;
}

kw_status kw_declaration_read(const char *text, kw_declaration *parameter)
{
    KWI_REQUIRE(text);
    KWI_REQUIRE(parameter);
    KWI_FREED kwi_token *tokens = NULL;
    size_t count = 0;
    KWI_TRY(kwi_tokenize(text, "a parameter", &tokens, &count));
    KWI_SCOPED(kwi_declarator_free) kwi_declarator parts = {0};
    KWI_TRY(kwi_declarator_read(&parts, tokens, tokens + count - 1,
                                " const restrict signed KW_IN KW_GLOBAL "));
    bool is_plain = parts.name && parts.type.size && parts.type.size < sizeof parameter->type &&
                    (size_t)parts.name->length < sizeof parameter->name;
    for (size_t i = 0; i + 1 < count; i++)
        is_plain &= tokens[i].kind == KWI_TOKEN_WORD || kwi_token_is(&tokens[i], "*");
    if (!is_plain)
        return kwi_fail(KW_ERROR_INPUT, "'%.200s' is no type followed by a name", text);
    kwi_format(parameter->type, sizeof parameter->type, "%s", parts.type.data);
    kwi_format(parameter->name, sizeof parameter->name, "%.*s", KWI_TOKEN_TEXT(parts.name));
    parameter->stars = parts.stars;
    return KW_OK;
}
