/* Finds a cell function in its file, and reads the role and the type of each of its arguments. */
#include "source/signature.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/spelling.h"
#include "source/parameter.h"

static const char *const marks[] = {
    [KW_ROLE_IN] = "KW_IN",       [KW_ROLE_OUT] = "KW_OUT",
    [KW_ROLE_INOUT] = "KW_INOUT", [KW_ROLE_SCATTER] = "KW_SCATTER",
    [KW_ROLE_SUM] = "KW_SUM",     [KW_ROLE_MIN] = "KW_MIN",
    [KW_ROLE_MAX] = "KW_MAX",     [KW_ROLE_SCALAR] = "",
    [KW_ROLE_CONST] = "KW_CONST", [KW_ROLE_GRID] = "",
    [KW_ROLE_ADD] = "KW_ADD",
};

static const char other_marks[] =
    " KW_OWN KW_TRUSTED const restrict __restrict __restrict__ signed ";

/* One parameter, with what its marks say. */
typedef struct parameter {
    kwi_declarator parts;
    const kwi_token *name;
    int mark_count;
    kw_argument_info info;
} parameter;

static void free_parameter(parameter *parsed)
{
    kwi_declarator_free(&parsed->parts);
}

static kw_status sort_tokens(parameter *parsed, const kwi_token *first, const kwi_token *end)
{
    char skipped[512];
    kwi_format(skipped, sizeof skipped, "%s", other_marks);
    for (size_t role = 0; role < KWI_COUNT(marks); role++)
        kwi_format(skipped + strlen(skipped), sizeof skipped - strlen(skipped), "%s ", marks[role]);
    KWI_TRY(kwi_declarator_read(&parsed->parts, first, end, skipped));
    parsed->name = parsed->parts.name;
    /* Brackets after the name must be empty: a length there would promise what nothing checks. */
    if (!parsed->name || parsed->name + (parsed->parts.is_array ? 3 : 1) != end)
        return kwi_fail_at(first, "each argument of a cell function needs a type and a name");
    for (const kwi_token *token = first; token < parsed->name; token++)
        for (size_t role = 0; role < KWI_COUNT(marks); role++)
            if (kwi_token_is(token, marks[role])) {
                parsed->info.role = (kw_role)role;
                parsed->mark_count++;
            }
    parsed->info.is_own_cell = kwi_declarator_has(&parsed->parts, " KW_OWN ");
    parsed->info.is_trusted = kwi_declarator_has(&parsed->parts, " KW_TRUSTED ");
    return KW_OK;
}

static kw_status find_type(parameter *parsed)
{
    const char *spelling = kwi_text_string(&parsed->parts.type);
    kw_argument_info *info = &parsed->info;
    info->is_real = strcmp(spelling, "real") == 0;
    info->is_stored = strcmp(spelling, "kw_stored") == 0;
    if (strcmp(spelling, "kw_grid") == 0) {
        info->role = KW_ROLE_GRID;
        spelling = "int64_t";
    }
    if (kw_type_of_spelling(info->is_real || info->is_stored ? "float" : spelling, &info->type))
        return KW_OK;

    static const char *const ours[] = {"real", "kw_stored", "kw_grid"};
    kwi_suggestion suggestion = {.unknown = spelling};
    for (size_t i = 0; i < KWI_COUNT(ours); i++)
        kwi_suggestion_offer(&suggestion, ours[i]);
    kwi_spellings_offer(&suggestion);
    return kwi_fail_at(parsed->name, "the argument '%.*s' has the unknown mark or type '%s'%s",
                       KWI_TOKEN_TEXT(parsed->name), spelling, kwi_suggestion_hint(&suggestion));
}

/* What is wrong with the parameter, or NULL. */
static const char *find_fault(const parameter *parsed)
{
    const kw_role role = parsed->info.role;
    const bool wants_pointer = kwi_role_is_pointer(role) || kwi_role_is_result(role);
    if (parsed->mark_count > 1)
        return "has more than one mark of intent: keep one";
    if (parsed->parts.stars > 1)
        return "is a pointer to a pointer, which no device can follow";
    if (parsed->parts.stars && !wants_pointer)
        return "is a pointer, so mark it KW_IN, KW_OUT, KW_INOUT, KW_SCATTER, KW_ADD, KW_SUM, "
               "KW_MIN or "
               "KW_MAX";
    if (!parsed->parts.stars && wants_pointer)
        return "has the mark of a pointer: add a *, or drop the mark";
    if (parsed->info.is_stored && !kwi_role_is_pointer(role))
        return "cannot be kw_stored, which is only for fields and arrays: use real";
    if (parsed->info.is_own_cell && (!kwi_role_is_pointer(role) || role >= KW_ROLE_SCATTER))
        return "cannot be KW_OWN, which goes with KW_IN and KW_INOUT";
    if (role == KW_ROLE_ADD && (parsed->info.is_stored || kw_type_size(parsed->info.type) < 4))
        return "cannot be KW_ADD, since devices add at once only to numbers of 32 or 64 bits: use "
               "real or int";
    return NULL;
}

static kw_status read_argument(kwi_signature *signature, const kwi_token *first,
                               const kwi_token *end)
{
    KWI_SCOPED(free_parameter) parameter parsed = {.info = {.role = KW_ROLE_SCALAR}};
    KWI_TRY(sort_tokens(&parsed, first, end));
    KWI_TRY(find_type(&parsed));
    const char *fault = find_fault(&parsed);
    for (size_t i = 0; i < signature->count; i++)
        if (kwi_token_is(parsed.name, signature->arguments[i].name))
            fault = "is declared twice";
    if (fault)
        return kwi_fail_at(parsed.name, "the argument '%.*s' %s", KWI_TOKEN_TEXT(parsed.name),
                           fault);
    if (signature->count == KWI_MAX_ARGUMENTS)
        return kwi_fail_at(parsed.name, "a cell function may have at most %d arguments",
                           KWI_MAX_ARGUMENTS);
    kw_argument_info *argument = KWI_APPEND(signature->arguments, signature->count);
    if (!argument)
        return kwi_out_of_memory();
    *argument = parsed.info;
    argument->file = parsed.name->file;
    argument->line = parsed.name->line;
    argument->name = strndup(parsed.name->text, (size_t)parsed.name->length);
    return argument->name ? KW_OK : kwi_out_of_memory();
}

static kw_status check_head(const kwi_function_outline *function)
{
    const kwi_token *name = function->name;
    for (const kwi_token *token = name; token < function->open; token++)
        if (token->conditional || token->kind == KWI_TOKEN_HASH)
            return kwi_fail_at(token,
                               "the signature of '%.*s' must be plain text outside any #if: move "
                               "the #if into its body",
                               KWI_TOKEN_TEXT(name));
    if (!kwi_token_is(name - 1, "void") || !function->cell ||
        kwi_item_end(name + 2) != function->cell + 1)
        return kwi_fail_at(name, "a cell function starts as: KW_CELL void %.*s(kw_cell c, ...)",
                           KWI_TOKEN_TEXT(name));
    return KW_OK;
}

static kw_status find_function(kwi_signature *signature, const kwi_outline *outline,
                               const char *name, const char *path)
{
    const kwi_token wanted = {.text = name, .length = (int)strlen(name)};
    const kwi_function_outline *function = kwi_outline_find(outline, &wanted);
    signature->function = function;
    if (function && !function->is_cell)
        return kwi_fail_at(function->name, "'%s' is no cell function: mark it KW_CELL", name);
    if (function)
        return check_head(function);
    /* The suggestion borrows each name, so all are kept until it has spoken. */
    KWI_TEXT(names);
    for (size_t i = 0; i < outline->count; i++)
        if (outline->functions[i].is_cell)
            kwi_text_printf(&names, "%.*s%c", KWI_TOKEN_TEXT(outline->functions[i].name), '\0');
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t at = 0; at < names.size; at += strlen(names.data + at) + 1)
        kwi_suggestion_offer(&suggestion, names.data + at);
    return kwi_fail(KW_ERROR_INPUT, "%s has no cell function '%s'%s", path, name,
                    kwi_suggestion_hint(&suggestion));
}

kw_status kwi_signature_read(kwi_signature *signature, const kwi_outline *outline, const char *name,
                             const char *path)
{
    *signature = (kwi_signature){0};
    KWI_TRY(find_function(signature, outline, name, path));
    for (const kwi_token *comma = signature->function->cell + 1; kwi_token_is(comma, ",");) {
        const kwi_token *end = kwi_item_end(comma + 1);
        KWI_TRY(read_argument(signature, comma + 1, end));
        comma = end;
    }

    return KW_OK;
}

void kwi_signature_free(kwi_signature *signature)
{
    for (size_t i = 0; i < signature->count; i++)
        free((char *)signature->arguments[i].name);
    free(signature->arguments);
    *signature = (kwi_signature){0};
}
