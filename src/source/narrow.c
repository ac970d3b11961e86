#include "source/narrow.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/map.h"
#include "base/plain.h"
#include "source/names.h"
#include "source/narrow_token.h"

typedef struct scanned {
    kwi_text text;
    kwi_token *tokens;
    size_t count;
    bool *is_kept; /* by line */
} scanned;

typedef struct narrower {
    scanned *files;
    size_t count;
    bool is_cuda, keeps_double, uses_real;
    kwi_map own_names;  /* macros and maths functions that the text defines */
    kwi_map kept_names; /* the words on lines that stay double */
} narrower;

static void free_narrower(narrower *state)
{
    for (size_t i = 0; state->files && i < state->count; i++) {
        kwi_text_free(&state->files[i].text);
        free(state->files[i].tokens);
        free(state->files[i].is_kept);
    }
    free(state->files);
    kwi_map_free(&state->own_names);
    kwi_map_free(&state->kept_names);
}

/* The marks stand in comments, so that the text still builds anywhere. */
static kw_status find_kept_lines(scanned *file)
{
    const int lines = file->tokens[file->count - 1].line + 1;
    if (!(file->is_kept = calloc((size_t)lines, sizeof *file->is_kept)))
        return kwi_out_of_memory();
    int begin = 0, line = 1;
    for (const kwi_token *token = file->tokens; token < file->tokens + file->count; token++) {
        const char *at = token->text - token->space;
        for (; at < token->text + token->length; line += *at++ == '\n') {
            if (at >= token->text || !kwi_starts_with(at, KWI_KEEP))
                continue;
            file->is_kept[line] = true;
            if (kwi_starts_with(at, KWI_KEEP "_BEGIN") && !begin)
                begin = line;
            for (; kwi_starts_with(at, KWI_KEEP "_END") && begin;
                 begin = begin < line ? begin + 1 : 0)
                file->is_kept[begin] = true;
        }
    }
    return begin
               ? kwi_fail(KW_ERROR_INPUT, "%s:%d: this " KWI_KEEP "_BEGIN has no " KWI_KEEP "_END",
                          file->tokens->file, begin)
               : KW_OK;
}

static bool is_called(const kwi_token *word)
{
    return word->kind == KWI_TOKEN_WORD && kwi_token_is(word + 1, "(");
}

static bool holds(const kwi_map *names, const kwi_token *word)
{
    return kwi_map_get(names, kwi_token_key(word));
}

static kw_status add_name(kwi_map *names, const kwi_token *word)
{
    return holds(names, word) ? KW_OK : kwi_map_put(names, kwi_token_key(word), names, NULL);
}

static kw_status learn(narrower *state, const scanned *file)
{
    for (const kwi_token *token = file->tokens; token->kind != KWI_TOKEN_END; token++) {
        if (token->kind != KWI_TOKEN_WORD)
            continue;
        state->uses_real |= kwi_token_is(token, "real");
        state->keeps_double |= file->is_kept[token->line] || kwi_token_is(token, "KW_DOUBLE");
        if (file->is_kept[token->line])
            KWI_TRY(add_name(&state->kept_names, token));
        if (token == file->tokens || token[-1].kind != KWI_TOKEN_WORD)
            continue;
        const bool is_macro = token->in_directive && kwi_token_is(token - 1, "define");
        const bool is_function = is_called(token) && kwi_name_of_maths(token) &&
                                 !token->in_directive &&
                                 !kwi_token_among(token - 1, " return else ");
        if (is_function || (is_macro && kwi_name_of_maths(token)))
            KWI_TRY(add_name(&state->own_names, token));
    }
    return KW_OK;
}

/* In CUDA, sqrt(2) and fmax(x, 0) are double, so calls take the float function. One that is handed
 * a variable that stays double is left to the overloads. */
static bool takes_float_function(const narrower *state, const kwi_token *word)
{
    if (!state->is_cuda || !is_called(word) || kwi_name_of_maths(word) != word->length ||
        kwi_token_among(word, " min max abs isfinite isinf isnan signbit ") ||
        holds(&state->own_names, word))
        return false;
    int depth = 1;
    for (const kwi_token *token = word + 2; depth && token->kind != KWI_TOKEN_END; token++) {
        depth += kwi_token_is(token, "(") - kwi_token_is(token, ")");
        if (holds(&state->kept_names, token))
            return false;
    }
    return true;
}

static void emit_word(const narrower *state, const kwi_token *word, bool is_member, kwi_text *text)
{
    if (!kwi_narrow_word(word, text))
        kwi_text_printf(text, "%.*s%s", KWI_TOKEN_TEXT(word),
                        !is_member && takes_float_function(state, word) ? "f" : "");
}

/* The tokens from `token` on that are copied as they are. */
static size_t count_untouched(const kwi_token *token)
{
    size_t count = 0;
    if (kwi_token_is(token, "KW_DOUBLE"))
        for (count = 1; kwi_token_among(token + count, " ( - + ");)
            count++;
    else if (token->kind == KWI_TOKEN_HASH &&
             kwi_token_among(token + 1, " include error warning pragma line if elif ifdef ifndef "
                                        "undef "))
        while (token[count].kind != KWI_TOKEN_NEWLINE)
            count++;
    else if (token->kind == KWI_TOKEN_HASH && kwi_token_is(token + 1, "define"))
        count = 2;
    return count && token[count].kind != KWI_TOKEN_END ? count + 1 : count;
}

static bool is_fp64_pragma(const kwi_token *token)
{
    return token->kind == KWI_TOKEN_HASH && kwi_token_is(token + 1, "pragma") &&
           kwi_token_is(token + 2, "OPENCL") && kwi_token_is(token + 3, "EXTENSION") &&
           kwi_token_among(token + 4, " cl_khr_fp64 cl_amd_fp64 ");
}

/* Leaves its comments and line breaks. Returns the token after it. */
static const kwi_token *drop_directive(const kwi_token *token, kwi_text *text)
{
    for (; token->kind != KWI_TOKEN_NEWLINE; token++)
        kwi_token_emit_space(token, text);
    kwi_token_emit(token, text);
    return token + 1;
}

static kw_status emit(const narrower *state, const scanned *file, kwi_text *text)
{
    for (const kwi_token *token = file->tokens; token < file->tokens + file->count;) {
        size_t untouched = count_untouched(token);
        if (!untouched && (file->is_kept[token->line] ||
                           (token->kind != KWI_TOKEN_WORD && token->kind != KWI_TOKEN_NUMBER)))
            untouched = 1;
        if (is_fp64_pragma(token) && !state->keeps_double) {
            token = drop_directive(token, text);
        } else if (untouched) {
            while (untouched--)
                kwi_token_emit(token++, text);
        } else {
            kwi_token_emit_space(token, text);
            const bool is_member =
                token > file->tokens && (kwi_token_is(token - 1, ".") ||
                                         (token->text[-1] == '>' && token - 1 > file->tokens &&
                                          kwi_token_is(token - 2, "-")));
            if (token->kind == KWI_TOKEN_WORD)
                emit_word(state, token++, is_member, text);
            else
                KWI_TRY(kwi_narrow_number(token++, text));
        }
    }
    return kwi_text_status(text);
}

kw_status kwi_package_narrow(kwi_package *package)
{
    const char *main = package->files[0].path;
    KWI_SCOPED(free_narrower)
    narrower state = {calloc(package->count, sizeof *state.files), package->count,
                      .is_cuda = kwi_has_extension(main, "cu") || kwi_has_extension(main, "cuh")};
    if (!state.files)
        return kwi_out_of_memory();
    for (size_t i = 0; i < package->count; i++) {
        scanned *file = &state.files[i];
        kwi_add_plain_text(&file->text, package->files[i].bytes.data, package->files[i].bytes.size);
        KWI_TRY(kwi_text_status(&file->text));
        KWI_TRY(kwi_tokenize(kwi_text_string(&file->text), package->files[i].path, &file->tokens,
                             &file->count));
        KWI_TRY(find_kept_lines(file));
        KWI_TRY(learn(&state, file));
    }
    for (size_t i = 0; i < package->count && !(state.uses_real && kwi_has_extension(main, "kw"));
         i++) {
        kwi_text_truncate(&package->files[i].bytes, 0);
        KWI_TRY(emit(&state, &state.files[i], &package->files[i].bytes));
    }
    return KW_OK;
}
