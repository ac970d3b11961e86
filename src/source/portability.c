#include "source/portability.h"

#include <stdlib.h>

/* A function, as far as it has been read. */
typedef struct scope {
    const kwi_function_outline *function;
    kwi_map names; /* for each, a bool: whether its latest declaration is of a marked pointer */
    bool has_mark; /* in the present declaration */
} scope;

static void free_scope(scope *in)
{
    kwi_map_free(&in->names);
}

/* Whether the declaration of this name carries the mark of a pointer into a field. */
static bool is_marked(const kwi_token *name)
{
    for (const kwi_token *token = name; !kwi_token_among(token, " , ( ; { } "); token--) {
        if (kwi_token_among(token, KWI_POINTER_MARKS))
            return true;
        if (token->in_directive)
            break;
    }
    return false;
}

static bool is_declared_here(const kwi_function_outline *function, const kwi_token *word)
{
    if (word[-1].kind == KWI_TOKEN_WORD)
        return !kwi_token_among(word - 1, " return else ");
    return kwi_token_is(word - 1, "*") && word[-2].kind == KWI_TOKEN_WORD &&
           (word < function->open || kwi_token_among(word + 1, " = ; "));
}

static kw_status note_declaration(scope *in, const kwi_token *token)
{
    in->has_mark = kwi_token_among(token, KWI_POINTER_MARKS) ||
                   (in->has_mark && !token->in_directive && !kwi_token_among(token, " , ( ; { } "));
    if (token->kind != KWI_TOKEN_WORD || !is_declared_here(in->function, token))
        return KW_OK;
    bool *is_field = kwi_map_get(&in->names, kwi_token_key(token));
    if (!is_field)
        KWI_TRY((is_field = malloc(sizeof *is_field))
                    ? kwi_map_put(&in->names, kwi_token_key(token), is_field, free)
                    : kwi_out_of_memory());
    *is_field = in->has_mark;
    return KW_OK;
}

static bool names_field(const scope *in, const kwi_token *word)
{
    const bool *is_field = kwi_map_get(&in->names, kwi_token_key(word));
    return is_field && *is_field;
}

/* Whether the expression that starts here is plainly a pointer into a field: f, f + n or &f[n]. */
static bool points_into_field(const scope *in, const kwi_token *token)
{
    if (token->kind == KWI_TOKEN_END)
        return false;
    if (kwi_token_is(token, "&"))
        return names_field(in, token + 1);
    return kwi_token_among(token + 1, " , ) ; + ") && names_field(in, token);
}

static kw_status refuse_unmarked(const kwi_token *name)
{
    return kwi_fail_at(name,
                       "'%.*s' gets a pointer into a field, so mark it KW_IN, KW_OUT or KW_INOUT; "
                       "an unmarked pointer is to a local",
                       KWI_TOKEN_TEXT(name));
}

static kw_status check_call(const scope *caller, const kwi_token *call,
                            const kwi_function_outline *callee)
{
    const kwi_token *argument = call + 1, *parameter = callee->name + 1;
    while (kwi_token_among(argument, " ( , ") && kwi_token_among(parameter, " ( , ")) {
        parameter = kwi_item_end(kwi_token_next(parameter));
        const kwi_token *name = parameter - 1;
        if (kwi_token_is(name - 1, "*") && !is_marked(name) && !name->conditional &&
            points_into_field(caller, argument + 1))
            return refuse_unmarked(name);
        argument = kwi_item_end(kwi_token_next(argument));
    }
    return KW_OK;
}

/* (type){...}, told from a block by the operator before it. */
static bool starts_compound_literal(const kwi_token *token)
{
    return kwi_token_is(token, "(") && kwi_token_among(token - 1, " = ( , return ? : ") &&
           kwi_token_is(kwi_token_next(kwi_closing(token)), "{");
}

static kw_status check_token(const kwi_outline *outline, const scope *in, const kwi_token *token)
{
    if (kwi_token_among(token, " static KW_TABLE "))
        return kwi_fail_at(token,
                           "a function cannot hold static data on every device: move it to "
                           "file scope as a KW_TABLE, or drop '%.*s'",
                           KWI_TOKEN_TEXT(token));
    if (starts_compound_literal(token))
        return kwi_fail_at(token, "not every device has compound literals: declare a variable");
    if (kwi_token_is(token, "=") && kwi_token_is(token - 2, "*") &&
        token[-3].kind == KWI_TOKEN_WORD && !in->has_mark && points_into_field(in, token + 1))
        return refuse_unmarked(token - 1);
    const kwi_function_outline *callee =
        kwi_token_is(token + 1, "(") ? kwi_outline_find(outline, token) : NULL;
    if (callee == in->function && !kwi_token_is(token - 1, "."))
        return kwi_fail_at(token, "'%.*s' calls itself, which not every device allows: use a loop",
                           KWI_TOKEN_TEXT(token));
    return callee ? check_call(in, token, callee) : KW_OK;
}

static kw_status check_function(const kwi_outline *outline, const kwi_function_outline *function)
{
    KWI_SCOPED(free_scope) scope in = {function};
    for (const kwi_token *token = function->name + 1; token < function->close; token++) {
        KWI_TRY(note_declaration(&in, token));
        if (token >= function->open && !token->in_directive && !token->conditional)
            KWI_TRY(check_token(outline, &in, token));
    }
    return KW_OK;
}

/* Whether the semicolon ends such a declaration as "real total;" or "int counts[4];". */
static bool ends_variable(const kwi_token *first, const kwi_token *last)
{
    return last != first && !kwi_token_among(last - 1, " struct union enum ") &&
           (last->kind == KWI_TOKEN_WORD || kwi_token_is(last, "]"));
}

/* Looks for a variable among the declarations between two functions. */
static kw_status check_file_scope(const kwi_token *token, const kwi_token *end)
{
    bool is_allowed = false;
    for (const kwi_token *first = token, *last = token; token < end;
         last = token, token = kwi_token_next(token)) {
        const bool ends = kwi_token_is(token, ";");
        if (!is_allowed && !token->conditional &&
            (kwi_token_is(token, "=") || (ends && ends_variable(first, last))))
            return kwi_fail_at(token, "a variable at file scope must be a constant that is marked "
                                      "KW_TABLE, as in: KW_TABLE real weights[] = {...};");
        first = ends ? kwi_token_next(token) : first;
        is_allowed = !ends && (is_allowed || kwi_token_among(token, " KW_TABLE typedef "));
        if (kwi_token_among(token, " ( [ { "))
            token = kwi_closing(token);
    }
    return KW_OK;
}

/* In a file whose braces do not pair up, the compiler's message is the better one. */
static bool is_balanced(const kwi_unit *unit)
{
    int depth = 0;
    for (const kwi_token *token = kwi_token_next(unit->tokens);
         depth >= 0 && token->kind != KWI_TOKEN_END; token = kwi_token_next(token))
        depth += kwi_token_is(token, "{") - kwi_token_is(token, "}");
    return depth == 0;
}

static kw_status check_macros(const kwi_unit *unit)
{
    for (const kwi_token *token = unit->tokens; token->kind != KWI_TOKEN_END; token++)
        if (token->in_directive && !token->conditional && kwi_token_is(token, ".") &&
            kwi_starts_with(token->text, "..."))
            return kwi_fail_at(token, "not every device has variadic macros: name each parameter");
    return KW_OK;
}

kw_status kwi_portability_check(const kwi_unit *unit, const kwi_outline *outline)
{
    KWI_TRY(check_macros(unit));
    if (!is_balanced(unit))
        return KW_OK;
    const kwi_token *after = kwi_token_next(unit->tokens);
    for (size_t i = 0; i < outline->count; i++) {
        const kwi_function_outline *function = &outline->functions[i];
        KWI_TRY(check_file_scope(after, function->first));
        KWI_TRY(check_function(outline, function));
        after = kwi_token_next(function->close);
    }
    return check_file_scope(after, &unit->tokens[unit->token_count - 1]);
}
