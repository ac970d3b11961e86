#include "expr/python_list.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "expr/tree.h"

enum { STEPS_A_VALUE = 32 };

typedef struct reader {
    kwi_parser in;
    int64_t steps;
} reader;

static kw_status read_sum(reader *state, kwi_python_list *list);

kwi_label kwi_value_label(kwi_value value)
{
    kwi_label label;
    if (!value.is_real) {
        kwi_format(label.text, sizeof label.text, "%" PRId64, value.integer);
        return label;
    }
    const kwi_label real = kwi_real_label(value.real);
    kwi_format(label.text, sizeof label.text, "%.32s%s", real.text,
               strpbrk(real.text, ".ein") ? "" : ".0");
    return label;
}

void kwi_python_list_free(kwi_python_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->values[i]);
    free(list->values);
    *list = (kwi_python_list){0};
}

static kw_status spend(reader *state, int64_t steps)
{
    state->steps += steps;
    return state->steps <= KWI_LIST_MAX_STEPS
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT,
                          "the list takes more than the limit of %d steps to work out",
                          KWI_LIST_MAX_STEPS);
}

static kw_status append(reader *state, kwi_python_list *list, const char *text)
{
    if (list->count == KWI_LIST_MAX_LENGTH)
        return kwi_fail(KW_ERROR_INPUT, "the list is longer than the limit of %d values",
                        KWI_LIST_MAX_LENGTH);
    KWI_TRY(spend(state, STEPS_A_VALUE));
    char **value = KWI_APPEND(list->values, list->count);
    return value ? kwi_string_set(value, text) : kwi_out_of_memory();
}

static kw_status expect(kwi_parser *in, char mark)
{
    return kwi_parser_accept(in, mark) ? KW_OK
                                       : kwi_parser_expected(in, (char[]){'\'', mark, '\'', '\0'});
}

static kw_status read_number(reader *state, kwi_value *value)
{
    KWI_SCOPED(kwi_expression_free) kwi_expression expression = {0};
    KWI_TRY(kwi_expression_parse_python(&expression, state->in.next, NULL, 0, &state->in.next));
    return kwi_expression_evaluate(&expression, NULL, value);
}

static kw_status read_range(reader *state, kwi_python_list *list)
{
    int64_t bounds[3] = {0, 0, 1};
    size_t count = 0;
    KWI_TRY(expect(&state->in, '('));
    do {
        kwi_value value = {0};
        KWI_TRY(read_number(state, &value));
        if (value.is_real)
            return kwi_fail(KW_ERROR_INPUT, "range takes whole numbers, not %g", value.real);
        bounds[count++] = value.integer;
    } while (count < 3 && kwi_parser_accept(&state->in, ','));
    KWI_TRY(expect(&state->in, ')'));
    const int64_t end = bounds[count > 1], step = bounds[2];
    if (!step)
        return kwi_fail(KW_ERROR_INPUT, "the step of a range cannot be 0");
    for (int64_t at = count > 1 ? bounds[0] : 0; step > 0 ? at < end : at > end;) {
        KWI_TRY(append(state, list, kwi_value_label((kwi_value){.integer = at}).text));
        if (__builtin_add_overflow(at, step, &at))
            break;
    }
    return KW_OK;
}

static kw_status read_item(reader *state, kwi_python_list *list)
{
    kwi_parser *in = &state->in;
    kwi_parser_skip_space(in);
    const char quote = *in->next;
    if (quote != '\'' && quote != '"') {
        kwi_value value = {0};
        KWI_TRY(read_number(state, &value));
        return append(state, list, kwi_value_label(value).text);
    }
    KWI_TEXT(text);
    for (in->next++; *in->next && *in->next != quote; in->next++) {
        in->next += *in->next == '\\' && in->next[1] && strchr("\\'\"", in->next[1]);
        kwi_text_append(&text, in->next, 1);
    }
    KWI_TRY(expect(in, quote));
    KWI_TRY(kwi_text_status(&text));
    return append(state, list, kwi_text_string(&text));
}

/* What follows the word `for` in the first item of a list, or NULL. */
static const char *find_loop(const char *text)
{
    int depth = 0;
    for (; *text && depth >= 0 && (depth || !strchr(",'\"", *text));
         text += KWI_MAX(kwi_identifier_length(text), 1)) {
        if (!depth && kwi_identifier_length(text) == 3 && kwi_starts_with(text, "for"))
            return text + 3;
        depth += (strchr("([", *text) != NULL) - (strchr(")]", *text) != NULL);
    }
    return NULL;
}

static kw_status map(reader *state, const kwi_python_list *source, const kwi_expression *item,
                     const kwi_expression *filter, kwi_python_list *list)
{
    for (size_t i = 0; i < source->count; i++) {
        kwi_value variable = {0}, value = {.integer = 1};
        KWI_TRY(spend(state, kwi_expression_weight(item) + kwi_expression_weight(filter)));
        if (!kwi_value_parse(source->values[i], &variable))
            return kwi_fail(KW_ERROR_INPUT, "a comprehension runs over numbers, not '%.40s'",
                            source->values[i]);
        if (filter->count)
            KWI_TRY(kwi_expression_evaluate(filter, &variable, &value));
        if (kwi_value_real(value) == 0)
            continue;
        KWI_TRY(kwi_expression_evaluate(item, &variable, &value));
        KWI_TRY(append(state, list, kwi_value_label(value).text));
    }
    return KW_OK;
}

static kw_status read_comprehension(reader *state, const char *loop, kwi_python_list *list)
{
    kwi_parser *in = &state->in;
    loop += strspn(loop, " \t\r\n");
    KWI_FREED char *name = strndup(loop, kwi_identifier_length(loop));
    if (!name)
        return kwi_out_of_memory();
    const char *const names[] = {name};
    KWI_SCOPED(kwi_expression_free) kwi_expression item = {0};
    KWI_SCOPED(kwi_expression_free) kwi_expression filter = {0};
    KWI_SCOPED(kwi_python_list_free) kwi_python_list source = {0};
    KWI_TRY(kwi_expression_parse_python(&item, in->next, names, 1, &in->next));
    if (!*name || !kwi_parser_accept_text(in, "for") || !kwi_parser_accept_text(in, name) ||
        !kwi_parser_accept_text(in, "in"))
        return kwi_parser_expected(in, "'for NAME in'");
    KWI_TRY(read_sum(state, &source));
    if (kwi_parser_accept_text(in, "if"))
        KWI_TRY(kwi_expression_parse_python(&filter, in->next, names, 1, &in->next));
    return map(state, &source, &item, &filter, list);
}

static kw_status read_term(reader *state, kwi_python_list *list)
{
    kwi_parser *in = &state->in;
    if (kwi_parser_accept_text(in, "range"))
        return read_range(state, list);
    if (kwi_parser_accept_text(in, "list")) {
        KWI_TRY(expect(in, '('));
        KWI_TRY(read_sum(state, list));
        return expect(in, ')');
    }
    const char close = *(kwi_parser_accept(in, '[') ? "]" : kwi_parser_accept(in, '(') ? ")" : "");
    if (!close)
        return kwi_parser_expected(in, "a list, such as [1, 2] or range(1, 9),");
    const char *loop = find_loop(in->next);
    if (loop) {
        KWI_TRY(read_comprehension(state, loop, list));
        return expect(in, close);
    }
    while (!kwi_parser_accept(in, close)) {
        KWI_TRY(read_item(state, list));
        if (!kwi_parser_accept(in, ','))
            return expect(in, close);
    }
    return KW_OK;
}

static kw_status read_sum(reader *state, kwi_python_list *list)
{
    KWI_TRY(kwi_parser_descend(&state->in));
    do
        KWI_TRY(read_term(state, list));
    while (kwi_parser_accept(&state->in, '+'));
    state->in.depth--;
    return KW_OK;
}

kw_status kwi_python_list_read(kwi_python_list *list, const char *text)
{
    reader state = {{.next = text}, list->steps};
    KWI_TRY(read_sum(&state, list));
    list->steps = state.steps;
    return *state.in.next ? kwi_parser_expected(&state.in, "the end of the list") : KW_OK;
}
