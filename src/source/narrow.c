#include "source/narrow.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/number.h"
#include "base/table.h"
#include "source/names.h"
#include "source/plain.h"

#define KEEP "KW_KEEP_DOUBLE"

static const struct {
    const char *wide, *narrow;
} replacements[] = {
    {"DBL_MAX", "FLT_MAX"},
    {"DBL_MIN", "FLT_MIN"},
    {"DBL_EPSILON", "FLT_EPSILON"},
    {"DBL_DIG", "FLT_DIG"},
    {"DBL_MANT_DIG", "FLT_MANT_DIG"},
    {"DBL_MAX_EXP", "FLT_MAX_EXP"},
    {"DBL_MIN_EXP", "FLT_MIN_EXP"},
    {"HUGE_VAL", "INFINITY"},
    {"M_E", "2.71828182845904523536f"},
    {"M_LOG2E", "1.44269504088896340736f"},
    {"M_LOG10E", "0.43429448190325182765f"},
    {"M_LN2", "0.69314718055994530942f"},
    {"M_LN10", "2.30258509299404568402f"},
    {"M_PI", "3.14159265358979323846f"},
    {"M_PI_2", "1.57079632679489661923f"},
    {"M_PI_4", "0.78539816339744830962f"},
    {"M_1_PI", "0.31830988618379067154f"},
    {"M_2_PI", "0.63661977236758134308f"},
    {"M_2_SQRTPI", "1.12837916709551257390f"},
    {"M_SQRT2", "1.41421356237309504880f"},
    {"M_SQRT1_2", "0.70710678118654752440f"},
};

/* CUDA's intrinsics, which a rounding mode follows. */
static const struct {
    const char *wide, *narrow;
} intrinsics[] = {{"__dadd_r", "__fadd_r"},
                  {"__dsub_r", "__fsub_r"},
                  {"__dmul_r", "__fmul_r"},
                  {"__ddiv_r", "__fdiv_r"},
                  {"__drcp_r", "__frcp_r"},
                  {"__dsqrt_r", "__fsqrt_r"},
                  {"__fma_r", "__fmaf_r"},
                  {"__double2int_r", "__float2int_r"},
                  {"__int2double_r", "__int2float_r"}};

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
    kwi_table own_names;  /* macros and maths functions that the text defines */
    kwi_table kept_names; /* the words on lines that stay double */
} narrower;

static void free_narrower(narrower *state)
{
    for (size_t i = 0; state->files && i < state->count; i++) {
        kwi_text_free(&state->files[i].text);
        free(state->files[i].tokens);
        free(state->files[i].is_kept);
    }
    free(state->files);
    kwi_table_free(&state->own_names);
    kwi_table_free(&state->kept_names);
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
            if (at >= token->text || !kwi_starts_with(at, KEEP))
                continue;
            file->is_kept[line] = true;
            if (kwi_starts_with(at, KEEP "_BEGIN") && !begin)
                begin = line;
            for (; kwi_starts_with(at, KEEP "_END") && begin; begin = begin < line ? begin + 1 : 0)
                file->is_kept[begin] = true;
        }
    }
    return begin ? kwi_fail(KW_ERROR_INPUT, "%s:%d: this " KEEP "_BEGIN has no " KEEP "_END",
                            file->tokens->file, begin)
                 : KW_OK;
}

static bool is_called(const kwi_token *word)
{
    return word->kind == KWI_TOKEN_WORD && kwi_token_is(word + 1, "(");
}

static bool holds(const kwi_table *names, const kwi_token *word)
{
    return kwi_table_get(names, kwi_token_key(word));
}

static kw_status add_name(kwi_table *names, const kwi_token *word)
{
    return holds(names, word) ? KW_OK : kwi_table_put(names, kwi_token_key(word), names, NULL);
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

/* double, double4, cl_double2, make_double3, convert_double8_rte: where "double" lies, or NULL. */
static const char *find_type_name(const kwi_token *word)
{
    static const char *const prefixes[] = {"", "cl_", "make_", "convert_"};
    for (size_t i = 0; i < KWI_COUNT(prefixes); i++) {
        const char *type = word->text + strlen(prefixes[i]);
        if (!kwi_starts_with(word->text, prefixes[i]) || !kwi_starts_with(type, "double"))
            continue;
        kwi_token width = {.text = type + strlen("double")};
        width.length = (int)strspn(width.text, "0123456789");
        const char *rest = width.text + width.length;
        const kwi_token mode = {.text = rest, .length = (int)(word->text + word->length - rest)};
        if ((!width.length || kwi_token_among(&width, " 1 2 3 4 8 16 ")) &&
            (!mode.length || (i == 3 && kwi_token_among(&mode, " _rte _rtz _rtp _rtn "))))
            return type;
    }
    return NULL;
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
    const char *type = find_type_name(word), *end = word->text + word->length;
    if (type) {
        const char *rest = type + strlen("double");
        kwi_text_printf(text, "%.*sfloat%.*s", (int)(type - word->text), word->text,
                        (int)(end - rest), rest);
        return;
    }
    if (kwi_token_is(word, "long") && kwi_token_is(word + 1, "double"))
        return;
    for (size_t i = 0; i < KWI_COUNT(replacements); i++)
        if (kwi_token_is(word, replacements[i].wide)) {
            kwi_text_add(text, replacements[i].narrow);
            return;
        }
    for (size_t i = 0; i < KWI_COUNT(intrinsics); i++)
        if (kwi_starts_with(word->text, intrinsics[i].wide) &&
            (size_t)word->length == strlen(intrinsics[i].wide) + 1) {
            kwi_text_printf(text, "%s%c", intrinsics[i].narrow, end[-1]);
            return;
        }
    kwi_text_printf(text, "%.*s%s", KWI_TOKEN_TEXT(word),
                    !is_member && takes_float_function(state, word) ? "f" : "");
}

static kw_status emit_number(const kwi_token *number, kwi_text *text)
{
    const bool is_hexadecimal = number->text[0] == '0' && (number->text[1] | 32) == 'x';
    char *end = NULL;
    const double value = strtod_l(number->text, &end, kwi_c_locale());
    const int digits = (int)(end - number->text);
    const bool is_plain = digits == number->length - (*end == 'l' || *end == 'L');
    if (!is_plain || (int)strcspn(number->text, is_hexadecimal ? "pP" : ".eE") >= digits) {
        kwi_text_append(text, number->text, (size_t)number->length);
        return KW_OK;
    }
    if (value > FLT_MAX * (1 + 0x1p-26) || (value > 0 && value < FLT_TRUE_MIN))
        return kwi_fail(KW_ERROR_INPUT,
                        "%s:%d: a float cannot hold %.*s: write DBL_MAX or DBL_MIN, which follow "
                        "the precision, or put /* " KEEP " */ on this line",
                        number->file, number->line, KWI_TOKEN_TEXT(number));
    kwi_text_printf(text, "%.*sf", digits, number->text);
    return KW_OK;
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
                KWI_TRY(emit_number(token++, text));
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
