#include "source/pragma.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"

/* A compiler passes over a pragma that it does not know, so one in capitals would be lost. */
static bool is_keyword(const kwi_token *token, const char *word)
{
    return (size_t)token->length == strlen(word) &&
           strncasecmp_l(token->text, word, strlen(word), kwi_c_locale()) == 0;
}

bool kwi_is_our_pragma(const kwi_token *token)
{
    return token->kind == KWI_TOKEN_HASH && kwi_token_is(token + 1, "pragma") &&
           is_keyword(token + 2, "kernwise");
}

/* A value is a run of tokens with no space or comma in it, such as -1 or float. */
static kw_status read_values(kwi_tunable *tunable, const kwi_token *token)
{
    while (token->kind != KWI_TOKEN_NEWLINE) {
        const kwi_token *first = token++;
        if (kwi_token_is(first, ","))
            continue;
        while (!token->space && token->kind != KWI_TOKEN_NEWLINE && !kwi_token_is(token, ","))
            token++;
        char **value = KWI_APPEND(tunable->values, tunable->count);
        const size_t length = (size_t)(token[-1].text + token[-1].length - first->text);
        if (!value || !(*value = strndup(first->text, length)))
            return kwi_out_of_memory();
    }
    return KW_OK;
}

static kw_status read_tunable(kwi_pragmas *pragmas, const kwi_token *name)
{
    for (size_t i = 0; i < pragmas->tunable_count; i++)
        if (kwi_token_is(name, pragmas->tunables[i].name))
            return kwi_fail_at(name, "the tunable %.*s is declared twice", KWI_TOKEN_TEXT(name));
    if (pragmas->tunable_count == KWI_MAX_TUNABLES)
        return kwi_fail_at(name, "a file may have at most %d tunables", KWI_MAX_TUNABLES);
    kwi_tunable *tunable = KWI_APPEND(pragmas->tunables, pragmas->tunable_count);
    if (!tunable || !(tunable->name = strndup(name->text, (size_t)name->length)))
        return kwi_out_of_memory();
    if (name->kind == KWI_TOKEN_WORD)
        KWI_TRY(read_values(tunable, name + 1));
    if (!tunable->count)
        return kwi_fail_at(name, "a tunable needs a name and values: #pragma kernwise tune N 1 2");
    return KW_OK;
}

static kw_status read_requirement(kwi_pragmas *pragmas, const kwi_token *token)
{
    const kwi_token *first = token;
    KWI_TEXT(text);
    for (; token->kind != KWI_TOKEN_NEWLINE; token++)
        kwi_text_printf(&text, "%s%.*s", token->space && text.size ? " " : "",
                        KWI_TOKEN_TEXT(token));
    KWI_TRY(kwi_text_status(&text));
    const kwi_requirement requirement = {(char *)kwi_text_string(&text), first->file, first->line};
    return kwi_locate(kwi_requirement_add(pragmas, &requirement), first->file, first->line);
}

kw_status kwi_pragmas_read(kwi_pragmas *pragmas, const kwi_unit *unit)
{
    *pragmas = (kwi_pragmas){0};
    for (const kwi_token *token = unit->tokens; token->kind != KWI_TOKEN_END; token++) {
        if (!kwi_is_our_pragma(token))
            continue;
        if (token->conditional)
            return kwi_fail_at(token, "a #pragma kernwise must stand outside any #if");
        if (is_keyword(token + 3, "tune"))
            KWI_TRY(read_tunable(pragmas, token + 4));
        else if (is_keyword(token + 3, "require"))
            KWI_TRY(read_requirement(pragmas, token + 4));
        else
            return kwi_fail_at(token, "#pragma kernwise is followed by 'tune' or 'require'");
    }
    return KW_OK;
}

static void free_tunable(kwi_tunable *tunable)
{
    for (size_t i = 0; i < tunable->count; i++)
        free(tunable->values[i]);
    free(tunable->values);
    free(tunable->name);
}

kwi_tunable *kwi_tunable_find(const kwi_pragmas *pragmas, const char *name)
{
    for (size_t i = 0; i < pragmas->tunable_count; i++)
        if (strcmp(pragmas->tunables[i].name, name) == 0)
            return &pragmas->tunables[i];
    return NULL;
}

kw_status kwi_macro_check(const char *name, const char *value)
{
    const char *last = strrchr(value, '\\');
    const bool goes_on = last && !last[1 + strspn(last + 1, " \t\f\v")];
    if (!kwi_is_identifier(name) || strpbrk(value, "\r\n") || goes_on || strstr(value, "?\?/"))
        return kwi_fail(KW_ERROR_INPUT,
                        "cannot define '%s': a macro needs an identifier, and a value of one line",
                        name);
    return KW_OK;
}

kw_status kwi_tunable_set(kwi_pragmas *pragmas, const char *name, const char *const *values,
                          size_t count)
{
    KWI_SCOPED(free_tunable) kwi_tunable made = {0};
    if (!count)
        return kwi_fail(KW_ERROR_INPUT, "cannot define '%s': it needs a value", name);
    KWI_TRY(kwi_string_set(&made.name, name));
    for (size_t i = 0; i < count; i++) {
        KWI_TRY(kwi_macro_check(name, values[i]));
        char **value = KWI_APPEND(made.values, made.count);
        KWI_TRY(value ? kwi_string_set(value, values[i]) : kwi_out_of_memory());
    }
    kwi_tunable *place = kwi_tunable_find(pragmas, name);
    if (!place && !(place = KWI_APPEND(pragmas->tunables, pragmas->tunable_count)))
        return kwi_out_of_memory();
    free_tunable(place);
    *place = made;
    memset(&made, 0, sizeof made);
    return KW_OK;
}

kw_status kwi_requirement_add(kwi_pragmas *pragmas, const kwi_requirement *requirement)
{
    if (pragmas->requirement_count == KWI_MAX_REQUIREMENTS)
        return kwi_fail(KW_ERROR_INPUT, "there are more conditions than the limit of %d",
                        KWI_MAX_REQUIREMENTS);
    char *expression = strdup(requirement->expression);
    kwi_requirement *added =
        expression ? KWI_APPEND(pragmas->requirements, pragmas->requirement_count) : NULL;
    if (!added) {
        free(expression);
        return kwi_out_of_memory();
    }
    *added = *requirement;
    added->expression = expression;
    return KW_OK;
}

void kwi_pragmas_free(kwi_pragmas *pragmas)
{
    for (size_t i = 0; i < pragmas->tunable_count; i++)
        free_tunable(&pragmas->tunables[i]);
    for (size_t i = 0; i < pragmas->requirement_count; i++)
        free(pragmas->requirements[i].expression);
    free(pragmas->tunables);
    free(pragmas->requirements);
    *pragmas = (kwi_pragmas){0};
}
