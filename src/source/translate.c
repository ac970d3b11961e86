#include "source/translate.h"

#include <string.h>

#include "base/list.h"
#include "source/directive.h"
#include "source/names.h"
#include "source/pragma.h"

/* Macros that read the cell through kw_here. */
static const char grid_names[] = " KW_NX KW_NY KW_NZ kw_component ";

void kwi_translator_free(kwi_translator *out)
{
    kwi_text_free(&out->own_names);
}

void kwi_translator_reserve(kwi_translator *out, const kwi_token *name)
{
    if (name->kind == KWI_TOKEN_WORD && kwi_name_of_maths(name))
        kwi_text_printf(&out->own_names, " %.*s ", KWI_TOKEN_TEXT(name));
}

static bool has_any(const kwi_token *token, const char *letters)
{
    for (; *letters; letters++)
        if (memchr(token->text, *letters, (size_t)token->length))
            return true;
    return false;
}

/* From KW_DOUBLE to the parenthesis that closes it, or to the end of its macro. */
static const kwi_token *end_of_double(const kwi_token *word)
{
    const kwi_token *token = word + 1;
    for (int depth = 0; (depth += kwi_token_bracket(token)) > 0 && token->kind != KWI_TOKEN_END &&
                        !(word->in_directive && token->kind == KWI_TOKEN_NEWLINE);)
        token++;
    return token;
}

static bool stays_double(const kwi_translator *out, const kwi_token *token)
{
    return out->double_end && token > out->double_start && token < out->double_end;
}

static void emit_number(kwi_translator *out, const kwi_token *number)
{
    const bool is_hexadecimal = has_any(number, "xX");
    const bool is_floating = has_any(number, is_hexadecimal ? "pP" : ".eE");
    const char last = number->text[number->length - 1];
    /* OpenCL reserves long long and long double; long has 64 bits everywhere. */
    for (int i = 0; i < number->length; i++)
        if ((number->text[i] | 32) != 'l' || !(is_floating || (number->text[i - 1] | 32) == 'l'))
            kwi_text_append(out->text, number->text + i, 1);
    if (is_floating && out->single && !strchr("fFlL", last) && !stays_double(out, number))
        kwi_text_add(out->text, "f");
}

/* Whether the words around it hold one of `marks`, with nothing but qualifiers between. */
static bool is_beside(const kwi_translator *out, const kwi_token *word, const char *marks)
{
    static const char qualifiers[] = " const static inline KW_OWN KW_TRUSTED KW_TRUSTED ";
    const kwi_token *before = word, *after = word;
    while (before > out->first && kwi_token_among(before, qualifiers))
        before--;
    while (kwi_token_among(after, qualifiers))
        after++;
    return kwi_token_among(before, marks) || kwi_token_among(after, marks);
}

/* The marks bring these qualifiers themselves, and C++ objects to seeing one twice. */
static bool is_redundant(const kwi_translator *out, const kwi_token *word)
{
    if (kwi_token_is(word, "const"))
        return is_beside(out, word, " KW_IN KW_TABLE ");
    if (kwi_token_among(word, " static inline "))
        return is_beside(out, word, " KW_CELL KW_FUNC KW_TABLE ");
    return kwi_token_among(word, " register restrict ") ||
           (kwi_token_is(word, "long") && kwi_token_among(word + 1, " long double "));
}

void kwi_translate_name(const kwi_token *word, kwi_text *text)
{
    kwi_name_emit(word, text);
    kwi_text_add(text, kwi_name_of_maths(word) || kwi_name_is_reserved(word) ? KWI_RENAMED : "");
}

static void emit_word(kwi_translator *out, const kwi_token *word)
{
    if (is_redundant(out, word)) {
        kwi_text_printf(out->text, "%*s", word->length, "");
        return;
    }
    if (kwi_token_is(word, "KW_DOUBLE") && !stays_double(out, word)) {
        out->double_start = word;
        out->double_end = end_of_double(word);
    }
    if (stays_double(out, word) && kwi_token_among(word, " M_PI M_E M_SQRT2 M_LN2 "))
        kwi_text_add(out->text, "KW_DOUBLE_");
    const int maths = kwi_name_of_maths(word);
    const bool is_users = maths && (kwi_outline_find(out->outline, word) ||
                                    kwi_token_among(word, kwi_text_string(&out->own_names)));
    if (maths && !is_users && kwi_token_is(word + 1, "(")) {
        kwi_text_printf(out->text, "kw_%.*s", maths, word->text);
        return;
    }
    kwi_translate_name(word, out->text);
}

void kwi_translate_token(kwi_translator *out, const kwi_token *token)
{
    if (token->kind == KWI_TOKEN_WORD)
        emit_word(out, token);
    else if (token->kind == KWI_TOKEN_NUMBER)
        emit_number(out, token);
    else
        kwi_text_append(out->text, token->text, (size_t)token->length);
}

static void emit_token(kwi_translator *out, const kwi_token *token)
{
    kwi_token_emit_space(token, out->text);
    kwi_translate_token(out, token);
}

/* Copies a directive that holds no code, or just its line breaks. Returns its last token. */
static const kwi_token *emit_directive(kwi_translator *out, const kwi_token *hash)
{
    const bool includes = kwi_token_is(hash + 1, "include");
    const bool is_dropped = includes || kwi_is_our_pragma(hash);
    const kwi_token *token = hash;
    kwi_token_emit_space(hash, out->text);
    if (!is_dropped)
        kwi_text_add(out->text, "#");
    if (includes && !kwi_is_standard_include(hash))
        kwi_text_add(out->text, "#error \"not every device has this header: a kernel includes its "
                                "own files, in quotes\"");
    while (token->kind != KWI_TOKEN_NEWLINE) {
        token++;
        if (!is_dropped)
            kwi_token_emit(token, out->text);
    }
    for (int line = hash->line; is_dropped && line <= token->line; line++)
        kwi_text_add(out->text, "\n");
    return token;
}

static bool uses_grid(const kwi_function_outline *function)
{
    for (const kwi_token *token = function->open; token < function->close; token++)
        if (kwi_token_among(token, grid_names))
            return true;
    return false;
}

kw_status kwi_translate(const kwi_unit *unit, const kwi_outline *outline, bool single,
                        kwi_text *text)
{
    KWI_SCOPED(kwi_translator_free)
    kwi_translator out = {unit->tokens, outline, single, .text = text};
    for (const kwi_token *token = unit->tokens; token->kind != KWI_TOKEN_END; token++)
        if (kwi_is_directive(token, " define "))
            kwi_translator_reserve(&out, token + 2);
    size_t next = 0;
    for (const kwi_token *token = unit->tokens; token->kind != KWI_TOKEN_END; token++) {
        if (token->kind == KWI_TOKEN_HASH &&
            kwi_token_among(token + 1, " include pragma error warning line "))
            token = emit_directive(&out, token);
        else
            emit_token(&out, token);
        if (next == outline->count || token != outline->functions[next].open)
            continue;
        const kwi_function_outline *function = &outline->functions[next++];
        if (function->cell && uses_grid(function)) {
            kwi_text_add(text, " const kw_cell kw_here = ");
            emit_word(&out, function->cell);
            kwi_text_add(text, ";");
        }
    }
    KWI_TRY(kwi_text_status(&out.own_names));
    return kwi_text_status(text);
}

kw_status kwi_translate_fragment(const char *fragment, const kwi_outline *outline, bool single,
                                 kwi_text *text)
{
    KWI_FREED kwi_token *tokens = NULL;
    size_t count = 0;
    KWI_TRY(kwi_tokenize(fragment, "a macro", &tokens, &count));
    kwi_translator out = {tokens, outline, single, .text = text};
    for (size_t i = 0; i + 1 < count; i++)
        emit_token(&out, &tokens[i]);
    return kwi_text_status(text);
}

bool kwi_needs_fixed_grid(const kwi_unit *unit, const kwi_outline *outline)
{
    size_t next = 0;
    for (const kwi_token *token = unit->tokens; token->kind != KWI_TOKEN_END; token++) {
        while (next < outline->count && outline->functions[next].close < token)
            next++;
        const bool has_cell = next < outline->count && outline->functions[next].cell &&
                              outline->functions[next].open < token;
        if ((token->in_directive || !has_cell) && kwi_token_among(token, grid_names))
            return true;
    }
    return false;
}

const kwi_token *kwi_find_double(const kwi_unit *unit)
{
    for (const kwi_token *token = unit->tokens; token->kind != KWI_TOKEN_END; token++)
        if (!token->conditional && kwi_token_among(token, " double KW_DOUBLE "))
            return token;
    return NULL;
}
