/* The preprocessor's directives. Text between two of them is expanded by macros.c. */
#include "source/syntax/preprocess.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "source/directive.h"
#include "source/pragma.h"
#include "source/syntax/expression.h"
#include "source/syntax/macros.h"

/* Macros of the prelude that a kernel may test for. */
static const char kept[] =
    "M_PI M_E M_SQRT2 M_LN2 INFINITY NAN FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX "
    "DBL_MIN DBL_EPSILON INT_MAX INT_MIN UINT_MAX true false KW_CELL KW_FUNC "
    "KW_TABLE KW_UNROLL KW_IN KW_OUT KW_INOUT KW_SCATTER KW_ADD";

/* An #if that has not ended. */
typedef struct condition {
    bool is_active;    /* its present branch is read */
    bool is_settled;   /* no later branch is */
    bool is_undecided; /* it is left for the compiler */
} condition;

typedef struct preprocessor {
    kwi_expansion *out;
    kwi_macros macros;
    kwi_token *input, *piece;
    size_t input_count;
    condition *conditions;
    size_t depth, undecided_depth;
    const kwi_token *own; /* the first token that is not of a given macro */
} preprocessor;

static void append(preprocessor *in, kwi_token **tokens, size_t *count, kwi_token token)
{
    kwi_token *room = KWI_APPEND(*tokens, *count);
    if (!room)
        kwi_macros_give_up(&in->macros, NULL, NULL);
    *room = token;
    room->conditional = false;
}

/* Adds a token to the input. The tokenizer gives marks a character at a time. */
static void add_input(preprocessor *in, kwi_token token)
{
    static const char marks[] =
        " -> ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= <<= >>= ## .. ... ";
    kwi_token *last = in->input_count ? &in->input[in->input_count - 1] : NULL;
    if (last && last->kind == KWI_TOKEN_MARK && token.kind == KWI_TOKEN_MARK &&
        last->text + last->length == token.text && strchr("<>+-=&|#.", *token.text) &&
        kwi_token_among(&(kwi_token){.text = last->text, .length = last->length + 1}, marks))
        last->length++;
    else
        append(in, &in->input, &in->input_count, token);
}

/* Adds lines that are not the user's, as if they stood at one place. */
static void add_text(preprocessor *in, const char *text, const kwi_token *place)
{
    size_t count = 0;
    free(in->piece);
    in->piece = NULL;
    const kw_status status = kwi_tokenize(text, place->file, &in->piece, &count);
    if (status)
        kwi_macros_give_up(&in->macros, place,
                           status == KW_ERROR_MEMORY ? NULL : "a given macro cannot be read");
    for (size_t i = 0; i + 1 < count; i++) {
        in->piece[i].line = place->line;
        add_input(in, in->piece[i]);
    }
}

static const char *copy(preprocessor *in, const char *text, size_t size)
{
    return memcpy(kwi_macros_take(&in->macros, &in->out->arena, size + 1), text, size);
}

/* The unit's tokens, with the places that a #line of the user's gives them. */
static void add_unit(preprocessor *in, const kwi_unit *unit)
{
    const char *file = NULL;
    int shift = 0;
    for (const kwi_token *token = unit->tokens; token->kind != KWI_TOKEN_END; token++) {
        kwi_token placed = *token;
        placed.file = file ? file : token->file;
        placed.line += shift;
        if (token->kind != KWI_TOKEN_INSERTED)
            add_input(in, placed);
        else if (token->length) {
            add_text(in, token->text, token);
            file = NULL;
            shift = 0;
        }
        if (kwi_is_directive(token, " line ") && token[2].kind == KWI_TOKEN_NUMBER &&
            token[2].length < 9 && !token->conditional) {
            shift = (int)strtol(token[2].text, NULL, 10) - token->line - 1;
            if (token[3].kind == KWI_TOKEN_LITERAL)
                file = copy(in, token[3].text + 1, (size_t)token[3].length - 2);
        }
    }
    add_input(in, unit->tokens[unit->token_count - 1]);
}

static void put(preprocessor *in, kwi_token token, bool in_directive)
{
    token.in_directive = in_directive;
    append(in, &in->out->tokens, &in->out->count, token);
}

static void put_directive(preprocessor *in, const kwi_token *hash, const char *name,
                          kwi_token_list rest)
{
    put(in, *hash, true);
    put(in, (kwi_token){KWI_TOKEN_WORD, name, (int)strlen(name), 0, hash->file, hash->line}, true);
    for (size_t i = 0; i < rest.count; i++)
        put(in, rest.tokens[i], true);
    put(in, (kwi_token){KWI_TOKEN_NEWLINE, "\n", 1, 0, hash->file, hash->line}, true);
}

static kwi_token made(const kwi_token *at, kwi_token_kind kind, const char *text)
{
    return (kwi_token){kind, text, (int)strlen(text), 0, at->file, at->line};
}

/* Whether the #ifndef is followed by an empty #define of the same name. */
static bool is_guard(const kwi_token *hash, const kwi_token *end)
{
    return kwi_token_is(hash + 1, "ifndef") && kwi_is_directive(end + 1, " define ") &&
           kwi_token_same(end + 3, hash + 2) && end[4].kind == KWI_TOKEN_NEWLINE &&
           !kwi_token_among(hash + 2, " __global __kernel __device__ __host__ __restrict ");
}

/* 1 or 0; or -1, with what the compiler must decide in `test`. */
static int decide(preprocessor *in, const kwi_token *hash, const kwi_token *end,
                  kwi_token_list *test)
{
    kwi_macros *macros = &in->macros;
    kwi_token_list raw = {0};
    if (kwi_token_is(hash + 1, "else"))
        return 1;
    if (kwi_token_is(hash + 1, "ifndef"))
        kwi_macros_append(macros, &raw, made(hash, KWI_TOKEN_MARK, "!"));
    if (kwi_token_among(hash + 1, " ifdef ifndef "))
        kwi_macros_append(macros, &raw, made(hash, KWI_TOKEN_WORD, "defined"));
    if (hash + 2 == end)
        kwi_macros_give_up(macros, hash, "this #if has no condition");
    if (is_guard(hash, end))
        kwi_macro_named(macros, hash + 2);
    for (const kwi_token *token = hash + 2; token < end; token++)
        kwi_macros_append(macros, &raw, *token);
    macros->in_condition = true;
    kwi_macros_expand(macros, raw.tokens, raw.tokens + raw.count, test);
    macros->in_condition = false;

    /* A name that is surely no macro counts as 0. The parser takes any other as unknown. */
    kwi_token_list plain = {0};
    for (size_t i = 0; i < test->count; i++) {
        const kwi_token *token = &test->tokens[i];
        if (!kwi_token_is(token, "defined"))
            kwi_macros_append(macros, &plain,
                              token->kind == KWI_TOKEN_WORD && !kwi_macro_is_defined(macros, token)
                                  ? made(token, KWI_TOKEN_NUMBER, "0")
                                  : *token);
    }
    kwi_macros_append(macros, &plain, made(hash, KWI_TOKEN_END, ""));
    int answer = -1;
    if (kwi_evaluate_condition(plain.tokens, &macros->passing, &answer))
        kwi_macros_give_up(macros, NULL, NULL);
    return answer;
}

static void start_branch(preprocessor *in, const kwi_token *hash, const kwi_token *end)
{
    condition *open = &in->conditions[in->depth - 1];
    kwi_token_list test = {0};
    const int answer = open->is_settled ? 0 : decide(in, hash, end, &test);
    open->is_active = answer != 0;
    open->is_settled |= answer == 1;
    if (answer == 1 && open->is_undecided)
        put_directive(in, hash, "else", (kwi_token_list){0});
    if (answer < 0) {
        put_directive(in, hash, open->is_undecided ? "elif" : "if", test);
        in->undecided_depth += !open->is_undecided;
        open->is_undecided = true;
    }
}

static bool is_active(const preprocessor *in)
{
    return !in->depth || in->conditions[in->depth - 1].is_active;
}

static void follow_condition(preprocessor *in, const kwi_token *hash, const kwi_token *end)
{
    const int change = kwi_nesting_change(hash);
    if (change > 0) {
        const condition fresh = {.is_settled = !is_active(in)};
        in->conditions[in->depth++] = fresh;
    }
    if (!in->depth)
        kwi_macros_give_up(&in->macros, hash, "no #if is open here");
    if (change >= 0)
        start_branch(in, hash, end);
    else if (in->conditions[--in->depth].is_undecided) {
        put_directive(in, hash, "endif", (kwi_token_list){0});
        in->undecided_depth--;
    }
}

static bool is_same_body(const kwi_definition *a, const kwi_definition *b)
{
    if (a->end - a->name != b->end - b->name)
        return false;
    for (ptrdiff_t i = 0; i < a->end - a->name; i++)
        if (!kwi_token_same(a->name + i, b->name + i))
            return false;
    return true;
}

static void change_macro(preprocessor *in, const kwi_token *hash, const kwi_token *end)
{
    kwi_definition *macro = kwi_macro_named(&in->macros, hash + 2), fresh = {KWI_MACRO_UNDEFINED};
    if (kwi_token_is(hash + 1, "define")) {
        fresh = kwi_macro_read(&in->macros, hash + 2, end);
        fresh.is_given = hash < in->own;
    }
    if (in->undecided_depth)
        fresh.state = KWI_MACRO_DOUBTFUL;
    if (macro->is_given && !fresh.is_given && fresh.state == KWI_MACRO_DEFINED &&
        !in->out->redefined && !is_same_body(macro, &fresh))
        in->out->redefined = memcpy(kwi_macros_take(&in->macros, &in->out->arena, sizeof *hash),
                                    hash + 2, sizeof *hash);
    *macro = fresh;
}

static void follow_directive(preprocessor *in, const kwi_token *hash, const kwi_token *end)
{
    if (kwi_is_directive(hash, " if ifdef ifndef elif else endif "))
        follow_condition(in, hash, end);
    else if (!is_active(in) || hash + 1 == end || kwi_is_directive(hash, " line warning ") ||
             kwi_is_our_pragma(hash) || kwi_is_standard_include(hash))
        return;
    else if (kwi_is_directive(hash, " define undef "))
        change_macro(in, hash, end);
    else if (kwi_is_directive(hash, " pragma ")) {
        kwi_token_list rest = {0};
        kwi_macros_expand(&in->macros, hash + 2, end, &rest);
        put_directive(in, hash, "pragma", rest);
    } else
        kwi_macros_give_up(&in->macros, hash, "the compiler stops at this directive");
}

static void run(preprocessor *in, const kwi_unit *unit, const kwi_givens *givens)
{
    kwi_macros *macros = &in->macros;
    for (const char *name = kept; *name; name += kwi_identifier_length(name), name += *name == ' ')
        kwi_macro_named(macros,
                        &(kwi_token){KWI_TOKEN_WORD, name, (int)kwi_identifier_length(name)})
            ->state = KWI_MACRO_KEPT;
    if (givens)
        add_text(in, copy(in, kwi_text_string(&givens->text), givens->text.size), unit->tokens);
    const size_t given_count = in->input_count;
    add_unit(in, unit);
    in->own = in->input + given_count;
    in->conditions =
        kwi_macros_take(macros, &in->out->arena, in->input_count * sizeof *in->conditions);
    macros->budget = (1 << 21) + 4 * (int64_t)in->input_count;

    const kwi_token *token = in->input;
    for (const kwi_token *end = NULL; token->kind != KWI_TOKEN_END; token = end) {
        kwi_token_list text = {0};
        for (end = token; end->kind != KWI_TOKEN_HASH && end->kind != KWI_TOKEN_END;)
            end++;
        if (end == token) {
            end = kwi_directive_end(token) + 1;
            follow_directive(in, token, end - 1);
        } else if (is_active(in))
            kwi_macros_expand(macros, token, end, &text);
        for (size_t i = 0; i < text.count; i++)
            put(in, text.tokens[i], false);
        kwi_arena_free(&macros->passing);
    }
    if (in->depth)
        kwi_macros_give_up(macros, token, "an #if is never closed");
}

/* False if it gave up. */
static bool try_to_run(preprocessor *in, const kwi_unit *unit, const kwi_givens *givens)
{
    if (setjmp(in->macros.escape))
        return false;
    run(in, unit, givens);
    return true;
}

kw_status kwi_preprocess(kwi_expansion *expansion, const kwi_unit *unit, const kwi_givens *givens)
{
    *expansion = (kwi_expansion){0};
    KWI_TRY(givens ? kwi_text_status(&givens->text) : KW_OK);
    preprocessor in = {expansion, {.lasting = &expansion->arena}};
    in.macros.place = unit->tokens[unit->token_count - 1];
    const bool is_whole = try_to_run(&in, unit, givens);
    kwi_map_free(&in.macros.by_name);
    kwi_arena_free(&in.macros.passing);
    free(in.input);
    free(in.piece);
    kwi_token *last = KWI_APPEND(expansion->tokens, expansion->count);
    if (!last || (!is_whole && !in.macros.reason))
        return kwi_out_of_memory();
    *last = made(&in.macros.place, KWI_TOKEN_END, "");
    expansion->stop = (kwi_trouble){last, in.macros.reason};
    return KW_OK;
}

void kwi_expansion_free(kwi_expansion *expansion)
{
    free(expansion->tokens);
    kwi_arena_free(&expansion->arena);
    *expansion = (kwi_expansion){0};
}
