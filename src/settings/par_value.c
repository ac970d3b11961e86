/* The value of a statement: strings, variables, other parameters and arithmetic. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/list.h"
#include "base/number.h"
#include "base/plain.h"
#include "expr/expression.h"
#include "settings/par.h"

enum { MAX_DEPTH = 100, MAX_WORK = 16 << 20, WORK_A_REFERENCE = 256 };

typedef struct expansion {
    kwi_par *par;
    int depth;
} expansion;

static kw_status evaluate(expansion *state, size_t index, bool as_number, kwi_text *value);

static kw_status follow(expansion *state, size_t index, bool as_number, kwi_text *value)
{
    const size_t start = value->size;
    if (state->depth == MAX_DEPTH)
        return kwi_fail(KW_ERROR_INPUT, "references are nested deeper than the limit of %d",
                        MAX_DEPTH);
    state->depth++;
    kwi_text_add(value, as_number ? " " : "");
    KWI_TRY(evaluate(state, index, true, value));
    state->depth--;
    state->par->spent +=
        WORK_A_REFERENCE + strlen(state->par->statements[index].value) + value->size - start;
    return state->par->spent <= MAX_WORK
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT, "the file's references come to more than the limit of %s",
                          kwi_bytes_label(MAX_WORK).text);
}

/* A reference means the latest assignment above it. */
static kw_status refer(expansion *state, size_t index, const char *name, bool as_number,
                       kwi_text *value)
{
    const size_t found = kwi_par_find(state->par, name, index);
    if (found != SIZE_MAX)
        return follow(state, found, as_number, value);
    const char *file = kwi_path_name(state->par->path);
    if (kwi_same_word(name, "$parfile"))
        kwi_text_append(value, file, strlen(file) - (kwi_has_extension(file, "par") ? 4 : 0));
    else if (kwi_same_word(name, "$pi"))
        kwi_text_add(value, kwi_real_label(M_PI).text);
    else
        return kwi_fail(KW_ERROR_INPUT, "%s is not set above this line", name);
    return KW_OK;
}

/* Expands $name, ${name} or $ENV{NAME}, and moves *text past it. */
static kw_status expand_variable(expansion *state, size_t index, const char **text, bool as_number,
                                 kwi_text *value)
{
    const bool is_environment = kwi_starts_with(*text, "$ENV{");
    const char *start = *text + (is_environment ? 5 : (*text)[1] == '{' ? 2 : 1);
    const bool is_braced = start[-1] == '{';
    start += is_braced && *start == '\'';
    const size_t length =
        KWI_MAX(kwi_identifier_length(start), is_braced ? kwi_par_name_length(start) : 0);
    *text = start + length + (is_braced && start[length] == '\'');
    if (!length || (is_braced && *(*text)++ != '}'))
        return kwi_fail(KW_ERROR_INPUT, "a $ starts a variable: $name, ${name} or $ENV{NAME}");
    KWI_TEXT(name);
    kwi_text_printf(&name, "%s%.*s", is_environment || memchr(start, ':', length) ? "" : "$",
                    (int)length, start);
    KWI_TRY(kwi_text_status(&name));
    if (!is_environment)
        return refer(state, index, name.data, as_number, value);
    const char *found = getenv(name.data);
    kwi_text_add(value, found ? found : "");
    return found ? KW_OK : kwi_fail(KW_ERROR_INPUT, "%s is not set in the environment", name.data);
}

static bool is_text(const expansion *state, size_t index)
{
    return strchr(state->par->statements[index].value, '"');
}

static kw_status expand(expansion *state, size_t index, bool as_number, kwi_text *value)
{
    const bool has_quotes = is_text(state, index);
    bool in_quotes = false;
    for (const char *text = state->par->statements[index].value; *text;) {
        const size_t name_length = in_quotes ? 0 : kwi_par_name_length(text);
        if (*text == '$') {
            KWI_TRY(expand_variable(state, index, &text, as_number && !in_quotes, value));
        } else if (name_length) {
            KWI_FREED char *name = strndup(text, name_length);
            KWI_TRY(name ? refer(state, index, name, as_number, value) : kwi_out_of_memory());
            text += name_length;
        } else if (*text == '"') {
            in_quotes = !in_quotes;
            text++;
        } else if (!in_quotes && strchr(" +", *text) && has_quotes) {
            text++; /* strings are joined by + */
        } else {
            text += in_quotes && text[0] == '\\' && text[1] && strchr("\"\\$", text[1]);
            const size_t length = KWI_MAX(kwi_identifier_length(text), 1);
            kwi_text_append(value, text, length);
            text += length;
        }
    }
    return kwi_text_status(value);
}

/* 1.5d3 is 1.5e3. */
static void mend_exponents(char *text)
{
    for (char *letter = text; *letter; letter += KWI_MAX(1, kwi_identifier_length(letter)))
        if (letter > text && (*letter | 32) == 'd' && strchr("0123456789.", letter[-1]) &&
            letter[1] && strchr("0123456789+-", letter[1]))
            *letter = 'e';
}

static kw_status evaluate(expansion *state, size_t index, bool as_number, kwi_text *value)
{
    static const char *const truths[] = {"no", "yes", "false", "true"};
    static const kwi_value truth_values[] = {
        {.integer = 0}, {.integer = 1}, {.integer = 0}, {.integer = 1}};
    KWI_TEXT(text);
    KWI_SCOPED(kwi_expression_free) kwi_expression expression = {0};
    if (!as_number || (state->depth && is_text(state, index)))
        return expand(state, index, false, value);
    KWI_TRY(expand(state, index, true, &text));
    mend_exponents(text.data ? text.data : "");
    const kw_status status =
        kwi_expression_parse(&expression, kwi_text_string(&text), truths, KWI_COUNT(truths));
    if (status)
        return status == KW_ERROR_INPUT ? expand(state, index, false, value) : status;
    kwi_value number;
    KWI_TRY(kwi_expression_evaluate(&expression, truth_values, &number));
    const kwi_label label = kwi_real_label(kwi_value_real(number));
    /* A real stays one when it is used in another expression. */
    const bool needs_point = state->depth && number.is_real && !strpbrk(label.text, ".en");
    kwi_text_printf(value, "%s%s", label.text, needs_point ? ".0" : "");
    return kwi_text_status(value);
}

kw_status kwi_par_value(kwi_par *par, size_t index, bool as_number, kwi_text *value)
{
    return evaluate(&(expansion){.par = par}, index, as_number, value);
}
