/* Text to tree, by precedence climbing. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/number.h"
#include "base/suggest.h"
#include "expr/tree.h"

enum { CHOICE_BINDING = 1, UNARY_BINDING = 12 };

/* Longer spellings come first. */
static const struct {
    const char *spelling;
    kwi_operation operation;
    int binding;
} operators[] = {
    {"**", KWI_POWER, 13},        {"||", KWI_OR, 2},
    {"&&", KWI_AND, 3},           {"==", KWI_EQUAL, 7},
    {"!=", KWI_UNEQUAL, 7},       {"<=", KWI_LESS_EQUAL, 8},
    {">=", KWI_GREATER_EQUAL, 8}, {"<<", KWI_SHIFT_LEFT, 9},
    {">>", KWI_SHIFT_RIGHT, 9},   {"|", KWI_BIT_OR, 4},
    {"^", KWI_BIT_XOR, 5},        {"&", KWI_BIT_AND, 6},
    {"<", KWI_LESS, 8},           {">", KWI_GREATER, 8},
    {"+", KWI_ADD, 10},           {"-", KWI_SUBTRACT, 10},
    {"*", KWI_MULTIPLY, 11},      {"/", KWI_DIVIDE, 11},
    {"%", KWI_REMAINDER, 11},     {"?", KWI_CHOOSE, CHOICE_BINDING},
};

static kw_status parse_above(kwi_parser *in, int binding);

void kwi_parser_skip_space(kwi_parser *in)
{
    in->next += strspn(in->next, " \t\r\n");
}

bool kwi_parser_accept(kwi_parser *in, char mark)
{
    kwi_parser_skip_space(in);
    const bool found = *in->next == mark;
    in->next += found;
    return found;
}

bool kwi_parser_accept_text(kwi_parser *in, const char *text)
{
    kwi_parser_skip_space(in);
    const size_t length = strlen(text);
    const bool found = kwi_starts_with(in->next, text) &&
                       (!kwi_identifier_length(text) || kwi_identifier_length(in->next) == length);
    in->next += found ? length : 0;
    return found;
}

kw_status kwi_parser_expected(const kwi_parser *in, const char *what)
{
    if (!*in->next)
        return kwi_fail(KW_ERROR_INPUT, "the expression ends where %s should follow", what);
    return kwi_fail(KW_ERROR_INPUT, "expected %s before '%.20s'", what, in->next);
}

static kw_status too_deep(void)
{
    return kwi_fail(KW_ERROR_INPUT, "the expression is nested deeper than the limit of %d",
                    KWI_EXPRESSION_MAX_DEPTH);
}

kw_status kwi_parser_descend(kwi_parser *in)
{
    return ++in->depth > KWI_EXPRESSION_MAX_DEPTH ? too_deep() : KW_OK;
}

kw_status kwi_parser_add(kwi_parser *in, kwi_node node, size_t operand_count)
{
    /* As Python, C's remainder names each operand twice. */
    const int uses = node.operation == KWI_REMAINDER ? 2 : 1;
    node.weight = 1;
    for (size_t i = 0; i < operand_count; i++) {
        node.depth = KWI_MAX(node.depth, in->tree->nodes[node.operands[i]].depth + 1);
        node.weight += uses * in->tree->nodes[node.operands[i]].weight;
    }
    if (node.depth > KWI_EXPRESSION_MAX_DEPTH)
        return too_deep();
    if (node.weight > KWI_EXPRESSION_MAX_TERMS)
        return kwi_fail(KW_ERROR_INPUT, "the expression has more terms than the limit of %d",
                        KWI_EXPRESSION_MAX_TERMS);
    kwi_node *room = KWI_APPEND(in->tree->nodes, in->tree->count);
    if (!room)
        return kwi_out_of_memory();
    *room = node;
    return KW_OK;
}

/* Returns the end of the number, which is `text` if there is none. */
static const char *scan_number(const char *text, kwi_value *value)
{
    char *integer_end = NULL, *real_end = NULL;
    const double real = strtod_l(text, &real_end, kwi_c_locale());
    errno = 0;
    const char *digits = text + (*text == '-' || *text == '+');
    const int64_t integer =
        strtoll(text, &integer_end, digits[0] == '0' && (digits[1] | 32) == 'x' ? 16 : 10);
    *value = (kwi_value){errno || integer_end != real_end, integer, real};
    return real_end;
}

bool kwi_value_parse(const char *string, kwi_value *value)
{
    return *string && *scan_number(string, value) == '\0';
}

static kw_status parse_call(kwi_parser *in, const char *name)
{
    kwi_node node = {.operation = KWI_CALL};
    KWI_TRY(kwi_choose_strided("function", name, &kwi_functions[0].name, kwi_function_count,
                               sizeof(kwi_function), &node.index));
    const size_t count = kwi_functions[node.index].unary ? 1 : 2;
    for (size_t i = 0; i < count; i++) {
        KWI_TRY(parse_above(in, 0));
        node.operands[i] = kwi_parser_last(in);
        if (!kwi_parser_accept(in, i + 1 < count ? ',' : ')'))
            return kwi_parser_expected(in, i + 1 < count ? "','" : "')'");
    }
    return kwi_parser_add(in, node, count);
}

static kw_status parse_name(kwi_parser *in, size_t length)
{
    KWI_FREED char *name = strndup(in->next, length);
    if (!name)
        return kwi_out_of_memory();
    in->next += length;
    return kwi_parser_accept(in, '(') ? parse_call(in, name) : kwi_parser_add_variable(in, name);
}

kw_status kwi_parser_add_variable(kwi_parser *in, const char *name)
{
    for (size_t i = 0; i < in->name_count; i++)
        if (strcmp(name, in->names[i]) == 0)
            return kwi_parser_add(in, (kwi_node){.operation = KWI_VARIABLE, .index = i}, 0);
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t i = 0; i < in->name_count; i++)
        kwi_suggestion_offer(&suggestion, in->names[i]);
    return kwi_fail(KW_ERROR_INPUT, "unknown name '%s'%s", name, kwi_suggestion_hint(&suggestion));
}

/* -x is -1 * x, and ~x is -1 ^ x. */
static kw_status parse_negation(kwi_parser *in, kwi_operation operation)
{
    KWI_TRY(kwi_parser_add(in, (kwi_node){.constant = {.integer = -1}}, 0));
    const size_t minus_one = kwi_parser_last(in);
    KWI_TRY(parse_above(in, UNARY_BINDING));
    return kwi_parser_add(
        in, (kwi_node){.operation = operation, .operands = {minus_one, kwi_parser_last(in)}}, 2);
}

static kw_status parse_operand(kwi_parser *in)
{
    if (kwi_parser_accept(in, '(')) {
        KWI_TRY(parse_above(in, 0));
        return kwi_parser_accept(in, ')') ? KW_OK : kwi_parser_expected(in, "')'");
    }
    if (kwi_parser_accept(in, '+'))
        return parse_above(in, UNARY_BINDING);
    if (kwi_parser_accept(in, '-'))
        return parse_negation(in, KWI_MULTIPLY);
    if (kwi_parser_accept(in, '~'))
        return parse_negation(in, KWI_BIT_XOR);
    if (kwi_parser_accept(in, '!')) {
        KWI_TRY(parse_above(in, UNARY_BINDING));
        return kwi_parser_add(
            in, (kwi_node){.operation = KWI_NOT, .operands = {kwi_parser_last(in)}}, 1);
    }
    const size_t length = kwi_identifier_length(in->next);
    return length ? parse_name(in, length) : kwi_parser_read_number(in);
}

kw_status kwi_parser_read_number(kwi_parser *in)
{
    kwi_node node = {.operation = KWI_CONSTANT};
    const char *end = scan_number(in->next, &node.constant);
    if (end == in->next)
        return kwi_parser_expected(in, "a value");
    in->next = end;
    return kwi_parser_add(in, node, 0);
}

static kw_status parse_operator(kwi_parser *in, kwi_operation operation, int binding)
{
    kwi_node node = {.operation = operation, .operands = {kwi_parser_last(in)}};
    const bool from_right = operation == KWI_POWER || operation == KWI_CHOOSE;
    KWI_TRY(parse_above(in, binding - from_right));
    node.operands[1] = kwi_parser_last(in);
    if (operation != KWI_CHOOSE)
        return kwi_parser_add(in, node, 2);
    if (!kwi_parser_accept(in, ':'))
        return kwi_parser_expected(in, "':'");
    KWI_TRY(parse_above(in, 0));
    node.operands[2] = kwi_parser_last(in);
    return kwi_parser_add(in, node, 3);
}

/* Reads an operand, and all operators that bind tighter than `binding`. */
static kw_status parse_above(kwi_parser *in, int binding)
{
    KWI_TRY(kwi_parser_descend(in));
    KWI_TRY(parse_operand(in));
    for (;;) {
        kwi_parser_skip_space(in);
        size_t i = 0;
        while (i < KWI_COUNT(operators) && !kwi_starts_with(in->next, operators[i].spelling))
            i++;
        if (i == KWI_COUNT(operators) || operators[i].binding <= binding)
            break;
        in->next += strlen(operators[i].spelling);
        KWI_TRY(parse_operator(in, operators[i].operation, operators[i].binding));
    }
    in->depth--;
    return KW_OK;
}

kw_status kwi_expression_parse(kwi_expression *expression, const char *text,
                               const char *const *names, size_t name_count)
{
    *expression = (kwi_expression){0};
    kwi_parser in = {.next = text, .tree = expression, .names = names, .name_count = name_count};
    kw_status status = parse_above(&in, 0);
    if (!status && *in.next)
        status = kwi_parser_expected(&in, "an operator");
    if (status)
        kwi_expression_free(expression);
    return status;
}

void kwi_expression_free(kwi_expression *expression)
{
    free(expression->nodes);
    *expression = (kwi_expression){0};
}

int kwi_expression_weight(const kwi_expression *expression)
{
    return expression->count ? expression->nodes[expression->count - 1].weight : 0;
}

bool kwi_expression_uses(const kwi_expression *expression, size_t variable)
{
    for (size_t i = 0; i < expression->count; i++)
        if (expression->nodes[i].operation == KWI_VARIABLE &&
            expression->nodes[i].index == variable)
            return true;
    return false;
}
