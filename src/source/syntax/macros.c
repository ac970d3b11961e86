/* Expansion reads from a stack of runs. A macro pushes what it becomes, and is open until that run
 * is used up. Its own name, met meanwhile, is never expanded again; the token's `conditional`,
 * which means nothing else here, remembers that. */
#include "source/syntax/macros.h"

#include <string.h>

enum { MAX_DEPTH = 256, MAX_PARAMETERS = 256 };

void kwi_macros_give_up(kwi_macros *macros, const kwi_token *at, const char *reason)
{
    macros->reason = reason;
    if (at)
        macros->place = *at;
    longjmp(macros->escape, 1);
}

static void spend(kwi_macros *macros, const kwi_token *at, int64_t amount)
{
    if ((macros->budget -= amount) < 0)
        kwi_macros_give_up(macros, at, "its macros expand to too much text");
}

void *kwi_macros_take(kwi_macros *macros, kwi_arena *arena, size_t size)
{
    void *memory = kwi_arena_take(arena, size);
    if (!memory)
        kwi_macros_give_up(macros, NULL, NULL);
    return memory;
}

void kwi_macros_append(kwi_macros *macros, kwi_token_list *list, kwi_token token)
{
    spend(macros, &token, 1);
    kwi_token *room = kwi_arena_grow(&macros->passing, &list->tokens, &list->count, sizeof token);
    if (!room)
        kwi_macros_give_up(macros, NULL, NULL);
    *room = token;
}

static kwi_definition *find(const kwi_macros *macros, const kwi_token *name)
{
    return name->kind == KWI_TOKEN_WORD ? kwi_map_get(&macros->by_name, kwi_token_key(name)) : NULL;
}

kwi_definition *kwi_macro_named(kwi_macros *macros, const kwi_token *name)
{
    if (name->kind != KWI_TOKEN_WORD)
        kwi_macros_give_up(macros, name, "a macro needs a name");
    kwi_definition *macro = find(macros, name);
    if (macro)
        return macro;
    macro = kwi_macros_take(macros, macros->lasting, sizeof *macro);
    if (kwi_map_put(&macros->by_name, kwi_token_key(name), macro, NULL))
        kwi_macros_give_up(macros, NULL, NULL);
    return macro;
}

int kwi_macro_is_defined(const kwi_macros *macros, const kwi_token *name)
{
    static const char *const families[] = {"_", "KW_", "kw_", "cl_", "CL_", "FP_FAST", "POCL_"};
    const kwi_definition *macro = find(macros, name);
    if (macro)
        return macro->state == KWI_MACRO_DOUBTFUL ? -1 : macro->state != KWI_MACRO_UNDEFINED;
    for (size_t i = 0; i < KWI_COUNT(families); i++)
        if (kwi_starts_with(name->text, families[i]))
            return -1;
    return 0;
}

kwi_definition kwi_macro_read(kwi_macros *macros, const kwi_token *name, const kwi_token *end)
{
    kwi_definition macro = {KWI_MACRO_DEFINED, name, name + 1, end};
    macro.has_parameters = kwi_token_is(name + 1, "(") && !name[1].space;
    if (macro.has_parameters) {
        const kwi_token *token = name + 2;
        for (bool more = !kwi_token_is(token, ")"); more; token += more) {
            macro.is_variadic = kwi_token_is(token, "...");
            if ((token->kind != KWI_TOKEN_WORD && !macro.is_variadic) ||
                ++macro.parameter_count > MAX_PARAMETERS)
                kwi_macros_give_up(macros, name, "the macro's parameters cannot be read");
            more = kwi_token_is(++token, ",") && !macro.is_variadic;
        }
        if (!kwi_token_is(token, ")"))
            kwi_macros_give_up(macros, name, "the macro's parameters cannot be read");
        macro.body = token + 1;
    }
    macro.parameters =
        kwi_macros_take(macros, macros->lasting, (size_t)(end - macro.body) * sizeof(int));
    for (const kwi_token *token = macro.body; token < end; token++) {
        int p = macro.parameter_count - 1;
        if (!macro.is_variadic || !kwi_token_is(token, "__VA_ARGS__"))
            while (p >= 0 && !kwi_token_same(token, &name[2 + 2 * p]))
                p--;
        macro.parameters[token - macro.body] = p;
    }
    return macro;
}

/* Closes the runs that are used up. NULL at the end of the input. */
static const kwi_token *peek(kwi_token_run **run)
{
    for (; (*run)->next == (*run)->end && (*run)->macro; *run = (*run)->outer)
        (*run)->macro->is_open = false;
    return (*run)->next < (*run)->end ? (*run)->next : NULL;
}

/* Takes the token that peek has given, and finds its macro if it may be expanded. */
static kwi_token take(const kwi_macros *macros, kwi_token_run *run, kwi_definition **macro)
{
    kwi_token token = *run->next++;
    *macro = find(macros, &token);
    token.conditional |= *macro && (*macro)->is_open;
    if (token.conditional)
        *macro = NULL;
    return token;
}

static kwi_token trouble(const kwi_token *at, const char *reason)
{
    return (kwi_token){KWI_TOKEN_INSERTED, reason, (int)strlen(reason), .file = at->file,
                       .line = at->line};
}

/* From the opening parenthesis on. NULL if they do not fit the macro. */
static kwi_token_list *read_arguments(kwi_macros *macros, kwi_token_run **run,
                                      const kwi_definition *macro)
{
    const int wanted = KWI_MAX(macro->parameter_count, 1);
    kwi_token_list *arguments =
        kwi_macros_take(macros, &macros->passing, (size_t)wanted * sizeof *arguments);
    spend(macros, (*run)->next++, wanted);
    for (int depth = 0, count = 1; peek(run);) {
        kwi_definition *unused = NULL;
        const kwi_token token = take(macros, *run, &unused);
        depth += kwi_token_is(&token, "(") - kwi_token_is(&token, ")");
        if (depth < 0)
            return count + macro->is_variadic >= wanted && count <= wanted &&
                           (macro->parameter_count || !arguments->count)
                       ? arguments
                       : NULL;
        if (!depth && kwi_token_is(&token, ",") && !(macro->is_variadic && count == wanted))
            count++;
        else if (count <= wanted)
            kwi_macros_append(macros, &arguments[count - 1], token);
    }
    return NULL;
}

static kwi_token stringify(kwi_macros *macros, kwi_token_list argument, kwi_token at)
{
    size_t size = 3;
    for (size_t i = 0; i < argument.count; i++)
        size += 1 + 2 * (size_t)argument.tokens[i].length;
    spend(macros, &at, (int64_t)size / 8);
    char *text = kwi_macros_take(macros, macros->lasting, size), *end = text;
    *end++ = '"';
    for (const kwi_token *token = argument.tokens; argument.count--; token++) {
        if (token->space && token > argument.tokens)
            *end++ = ' ';
        for (int i = 0; i < token->length; *end++ = token->text[i++])
            if (token->kind == KWI_TOKEN_LITERAL && strchr("\"\\", token->text[i]))
                *end++ = '\\';
    }
    *end++ = '"';
    return (kwi_token){KWI_TOKEN_LITERAL, text, (int)(end - text), at.space, at.file, at.line};
}

static void paste(kwi_macros *macros, kwi_token *left, const kwi_token *right)
{
    const size_t size = (size_t)left->length + (size_t)right->length + 1;
    spend(macros, left, (int64_t)size / 8);
    char *text = kwi_macros_take(macros, macros->lasting, size);
    kwi_format(text, size, "%.*s%.*s", KWI_TOKEN_TEXT(left), KWI_TOKEN_TEXT(right));
    const bool is_number =
        left->kind == KWI_TOKEN_NUMBER || (right->kind == KWI_TOKEN_NUMBER && *text == '.');
    const bool is_word = left->kind == KWI_TOKEN_WORD && !strpbrk(text, ".+-") &&
                         (right->kind == KWI_TOKEN_WORD || right->kind == KWI_TOKEN_NUMBER);
    const bool is_mark = left->kind == KWI_TOKEN_MARK && right->kind == KWI_TOKEN_MARK;
    if (is_number || is_word || is_mark)
        *left = (kwi_token){is_number ? KWI_TOKEN_NUMBER : left->kind,
                            text,
                            (int)size - 1,
                            left->space,
                            left->file,
                            left->line};
    else
        *left = trouble(left, "## makes no valid token");
}

/* The body with the arguments put in. An argument is expanded first, unless it is beside # or ##.
 */
static kwi_token_list substitute(kwi_macros *macros, const kwi_definition *macro,
                                 const kwi_token_list *arguments, const kwi_token *use)
{
    kwi_token_list result = {0};
    bool is_pasting = false, has_left = false;
    for (const kwi_token *token = macro->body; token < macro->end; token++) {
        spend(macros, use, 1);
        if (kwi_token_is(token, "##")) {
            is_pasting = true;
            continue;
        }
        kwi_token own = *token;
        own.file = use->file;
        own.line = use->line;
        own.in_directive = false;
        const int *parameter = &macro->parameters[token - macro->body];
        kwi_token_list piece = {&own, 1};
        if (kwi_token_is(token, "#") && token + 1 < macro->end && parameter[1] >= 0) {
            own = stringify(macros, arguments[parameter[1]], own);
            token++;
        } else if (*parameter >= 0) {
            const kwi_token_list raw = piece = arguments[*parameter];
            if (raw.count && !is_pasting && !kwi_token_is(token + 1, "##")) {
                piece = (kwi_token_list){0};
                kwi_macros_expand(macros, raw.tokens, raw.tokens + raw.count, &piece);
            }
        }
        for (size_t i = 0; i < piece.count; i++) {
            kwi_token next = piece.tokens[i];
            next.space = i ? next.space : result.count ? own.space : use->space;
            if (i == 0 && is_pasting && has_left)
                paste(macros, &result.tokens[result.count - 1], &next);
            else
                kwi_macros_append(macros, &result, next);
        }
        has_left = piece.count || (is_pasting && has_left);
        is_pasting = false;
    }
    return result;
}

/* `defined NAME` or `defined(NAME)` becomes 1 or 0, or stays if that is not known. */
static void expand_defined(kwi_macros *macros, kwi_token_run **run, kwi_token word,
                           kwi_token_list *list)
{
    const bool is_enclosed = peek(run) && kwi_token_is(peek(run), "(");
    (*run)->next += is_enclosed;
    const kwi_token *name = peek(run) ? (*run)->next++ : NULL;
    if (!name || (is_enclosed && !(peek(run) && kwi_token_is((*run)->next++, ")"))))
        kwi_macros_give_up(macros, &word, "'defined' needs a name");
    const int answer = kwi_macro_is_defined(macros, name);
    if (answer >= 0)
        word = (kwi_token){KWI_TOKEN_NUMBER, answer ? "1" : "0", 1, 0, word.file, word.line};
    kwi_macros_append(macros, list, word);
    if (answer < 0)
        kwi_macros_append(macros, list, *name);
}

void kwi_macros_expand(kwi_macros *macros, const kwi_token *first, const kwi_token *end,
                       kwi_token_list *list)
{
    if (++macros->depth > MAX_DEPTH)
        kwi_macros_give_up(macros, first, "its macros are nested too deeply");
    kwi_token_run input = {first, end}, *run = &input;
    while (peek(&run)) {
        kwi_definition *macro = NULL;
        kwi_token token = take(macros, run, &macro);
        if (macros->in_condition && kwi_token_is(&token, "defined")) {
            expand_defined(macros, &run, token, list);
            continue;
        }
        if (macro && macro->state == KWI_MACRO_DOUBTFUL)
            token = trouble(&token, "a macro here is defined under an #if that only the device's "
                                    "compiler can decide");
        bool expands = macro && macro->state == KWI_MACRO_DEFINED;
        const kwi_token_list *arguments = NULL;
        if (expands && macro->has_parameters &&
            (expands = peek(&run) && kwi_token_is(peek(&run), "(")) &&
            !(expands = (arguments = read_arguments(macros, &run, macro))))
            token = trouble(&token, "a macro's arguments do not fit its parameters");
        if (!expands) {
            kwi_macros_append(macros, list, token);
            continue;
        }
        const kwi_token_list result = substitute(macros, macro, arguments, &token);
        spend(macros, &token, 1);
        if (!result.count)
            continue;
        kwi_token_run *inner = kwi_macros_take(macros, &macros->passing, sizeof *inner);
        *inner = (kwi_token_run){result.tokens, result.tokens + result.count, macro, run};
        macro->is_open = true;
        run = inner;
    }
    macros->depth--;
}
