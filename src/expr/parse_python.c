/* Python's syntax to the same tree: numbers, texts, operators, and calls of maths functions. There
 * is no attribute, import or lambda, so there is nothing to reach but the variables. */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/list.h"
#include "base/suggest.h"
#include "expr/tree.h"

enum { CHOICE = 1, EITHER, BOTH, NEGATION, COMPARISON, UNARY = 12 };

/* Longer spellings come first. */
static const struct {
    const char *spelling;
    kwi_operation operation;
    int binding;
} operators[] = {
    {"if", KWI_CHOOSE, CHOICE},
    {"or", KWI_OR, EITHER},
    {"and", KWI_AND, BOTH},
    {"**", KWI_POWER, 13},
    {"//", KWI_FLOOR_DIVIDE, 11},
    {"<<", KWI_SHIFT_LEFT, 9},
    {">>", KWI_SHIFT_RIGHT, 9},
    {"==", KWI_EQUAL, COMPARISON},
    {"!=", KWI_UNEQUAL, COMPARISON},
    {"<=", KWI_LESS_EQUAL, COMPARISON},
    {">=", KWI_GREATER_EQUAL, COMPARISON},
    {"<", KWI_LESS, COMPARISON},
    {">", KWI_GREATER, COMPARISON},
    {"|", KWI_BIT_OR, 6},
    {"^", KWI_BIT_XOR, 7},
    {"&", KWI_BIT_AND, 8},
    {"+", KWI_ADD, 10},
    {"-", KWI_SUBTRACT, 10},
    {"*", KWI_MULTIPLY, 11},
    {"/", KWI_TRUE_DIVIDE, 11},
    {"%", KWI_MODULO, 11},
};

static kw_status parse_above(kwi_parser *in, int binding);

kwi_value kwi_value_of_text(const char *text, size_t length)
{
    kwi_hash hash = {0};
    kwi_hash_bytes(&hash, text, length);
    return (kwi_value){.integer = length ? (int64_t)(hash.low >> 2 | UINT64_C(1) << 62) : 0};
}

static kw_status add_constant(kwi_parser *in, kwi_value value)
{
    return kwi_parser_add(in, (kwi_node){.constant = value}, 0);
}

/* Joins `left` with the last node. */
static kw_status join(kwi_parser *in, kwi_operation operation, size_t left)
{
    return kwi_parser_add(in, (kwi_node){operation, {left, kwi_parser_last(in)}, .is_python = true},
                          2);
}

static kw_status parse_arguments(kwi_parser *in, const char *name)
{
    kwi_node node = {KWI_CALL, .is_python = true};
    const bool is_float = strcmp(name, "float") == 0, is_power = strcmp(name, "pow") == 0;
    if (!is_float)
        KWI_TRY(kwi_choose_strided("function", name, &kwi_functions[0].name, kwi_function_count,
                                   sizeof(kwi_function), &node.index));
    KWI_TRY(parse_above(in, 0));
    node.operands[0] = kwi_parser_last(in);
    if (is_float) {
        KWI_TRY(add_constant(in, (kwi_value){.is_real = true, .real = 1}));
        return join(in, KWI_MULTIPLY, node.operands[0]);
    }
    if (kwi_functions[node.index].unary)
        return kwi_parser_add(in, node, 1);
    if (!kwi_parser_accept(in, ','))
        return kwi_parser_expected(in, "','");
    do {
        node.operands[0] = kwi_parser_last(in);
        KWI_TRY(parse_above(in, 0));
        node.operands[1] = kwi_parser_last(in);
        KWI_TRY(is_power ? join(in, KWI_POWER, node.operands[0]) : kwi_parser_add(in, node, 2));
    } while (kwi_functions[node.index].keeps_integers && kwi_parser_accept(in, ','));
    return KW_OK;
}

/* What follows `name` and an opening bracket, if it is one word and then `close`, makes the name of
 * a variable. */
static bool accept_list_use(kwi_parser *in, const char *name, char open, char close, char *variable,
                            size_t size)
{
    kwi_parser ahead = *in;
    kwi_parser_skip_space(&ahead);
    const char *word = ahead.next;
    const size_t length = open == '[' ? strspn(word, "0123456789") : kwi_identifier_length(word);
    ahead.next += length;
    if (!length || !kwi_parser_accept(&ahead, close))
        return false;
    kwi_format(variable, size, "%s%c%.*s%c", name, open, (int)length, word, close);
    in->next = ahead.next;
    return true;
}

static kw_status parse_name(kwi_parser *in)
{
    const bool is_maths = kwi_starts_with(in->next, "math.");
    in->next += is_maths ? strlen("math.") : 0;
    const size_t length = kwi_identifier_length(in->next);
    KWI_FREED char *name = strndup(in->next, length);
    if (!name)
        return kwi_out_of_memory();
    in->next += length;
    char variable[256];
    if (kwi_parser_accept(in, '['))
        return accept_list_use(in, name, '[', ']', variable, sizeof variable)
                   ? kwi_parser_add_variable(in, variable)
                   : kwi_parser_expected(in, "a plain index");
    if (!kwi_parser_accept(in, '('))
        return kwi_parser_add_variable(in, name);
    if ((!strcmp(name, "min") || !strcmp(name, "max") || !strcmp(name, "len")) &&
        accept_list_use(in, name, '(', ')', variable, sizeof variable))
        return kwi_parser_add_variable(in, variable);
    KWI_TRY(parse_arguments(in, name));
    return kwi_parser_accept(in, ')') ? KW_OK : kwi_parser_expected(in, "')'");
}

static kw_status parse_text(kwi_parser *in)
{
    const char *first = in->next + 1, *end = strchr(first, *in->next);
    if (!end)
        return kwi_fail(KW_ERROR_INPUT, "a quote is never closed");
    in->next = end + 1;
    return add_constant(in, kwi_value_of_text(first, (size_t)(end - first)));
}

static kw_status parse_operand(kwi_parser *in)
{
    if (kwi_parser_accept(in, '(')) {
        KWI_TRY(parse_above(in, 0));
        return kwi_parser_accept(in, ')') ? KW_OK : kwi_parser_expected(in, "')'");
    }
    if (kwi_parser_accept(in, '+'))
        return parse_above(in, UNARY);
    if (*in->next == '-' || *in->next == '~') {
        const kwi_operation operation = *in->next++ == '-' ? KWI_MULTIPLY : KWI_BIT_XOR;
        KWI_TRY(add_constant(in, (kwi_value){.integer = -1}));
        const size_t minus_one = kwi_parser_last(in);
        KWI_TRY(parse_above(in, UNARY));
        return join(in, operation, minus_one);
    }
    if (kwi_parser_accept_text(in, "not")) {
        KWI_TRY(parse_above(in, NEGATION));
        return kwi_parser_add(in, (kwi_node){KWI_NOT, {kwi_parser_last(in)}}, 1);
    }
    const bool is_true = kwi_parser_accept_text(in, "True");
    if (is_true || kwi_parser_accept_text(in, "False"))
        return add_constant(in, (kwi_value){.integer = is_true});
    if (*in->next == '\'' || *in->next == '"')
        return parse_text(in);
    return kwi_identifier_length(in->next) ? parse_name(in) : kwi_parser_read_number(in);
}

static kw_status parse_choice(kwi_parser *in)
{
    kwi_node node = {KWI_CHOOSE, {0, kwi_parser_last(in)}};
    KWI_TRY(parse_above(in, CHOICE));
    node.operands[0] = kwi_parser_last(in);
    if (!kwi_parser_accept_text(in, "else"))
        return kwi_parser_expected(in, "'else'");
    KWI_TRY(parse_above(in, 0));
    node.operands[2] = kwi_parser_last(in);
    return kwi_parser_add(in, node, 3);
}

/* x in [a, b] is x == a or x == b. */
static kw_status parse_membership(kwi_parser *in, bool is_negated)
{
    const size_t item = kwi_parser_last(in);
    const char close = *(kwi_parser_accept(in, '[')   ? "]"
                         : kwi_parser_accept(in, '(') ? ")"
                         : kwi_parser_accept(in, '{') ? "}"
                                                      : "");
    if (!close)
        return kwi_parser_expected(in, "a list of values");
    KWI_TRY(add_constant(in, (kwi_value){0}));
    while (!kwi_parser_accept(in, close)) {
        const size_t so_far = kwi_parser_last(in);
        KWI_TRY(parse_above(in, 0));
        KWI_TRY(join(in, KWI_EQUAL, item));
        KWI_TRY(join(in, KWI_OR, so_far));
        if (!kwi_parser_accept(in, ',') && *in->next != close)
            return kwi_parser_expected(in, "','");
    }
    return is_negated ? kwi_parser_add(in, (kwi_node){KWI_NOT, {kwi_parser_last(in)}}, 1) : KW_OK;
}

/* a < b < c is a < b and b < c. `middle` is such a b, or SIZE_MAX. */
static kw_status parse_comparison(kwi_parser *in, kwi_operation operation, size_t *middle)
{
    const size_t so_far = kwi_parser_last(in), left = *middle == SIZE_MAX ? so_far : *middle;
    KWI_TRY(parse_above(in, COMPARISON));
    *middle = kwi_parser_last(in);
    KWI_TRY(join(in, operation, left));
    return left == so_far ? KW_OK : join(in, KWI_AND, so_far);
}

static kw_status parse_operator(kwi_parser *in, size_t row, size_t *middle)
{
    const kwi_operation operation = operators[row].operation;
    if (operation == KWI_CHOOSE)
        return parse_choice(in);
    if (operators[row].binding == COMPARISON)
        return parse_comparison(in, operation, middle);
    const size_t left = kwi_parser_last(in);
    KWI_TRY(parse_above(in, operators[row].binding - (operation == KWI_POWER)));
    return join(in, operation, left);
}

/* Reads an operand, and all operators that bind tighter than `binding`. */
static kw_status parse_above(kwi_parser *in, int binding)
{
    KWI_TRY(kwi_parser_descend(in));
    KWI_TRY(parse_operand(in));
    for (size_t middle = SIZE_MAX;;) {
        kwi_parser ahead = *in;
        const bool is_negated = kwi_parser_accept_text(&ahead, "not");
        if (binding < COMPARISON && kwi_parser_accept_text(&ahead, "in")) {
            in->next = ahead.next;
            KWI_TRY(parse_membership(in, is_negated));
            continue;
        }
        size_t row = 0;
        while (row < KWI_COUNT(operators) &&
               !kwi_parser_accept_text(&ahead, operators[row].spelling))
            row++;
        if (is_negated || row == KWI_COUNT(operators) || operators[row].binding <= binding)
            break;
        in->next = ahead.next;
        KWI_TRY(parse_operator(in, row, &middle));
    }
    kwi_parser_skip_space(in);
    in->depth--;
    return KW_OK;
}

kw_status kwi_expression_parse_python(kwi_expression *expression, const char *text,
                                      const char *const *names, size_t name_count,
                                      const char **rest)
{
    *expression = (kwi_expression){0};
    kwi_parser in = {.next = text, .tree = expression, .names = names, .name_count = name_count};
    kw_status status = parse_above(&in, 0);
    if (rest)
        *rest = in.next;
    else if (!status && *in.next)
        status = kwi_parser_expected(&in, "an operator");
    if (status)
        kwi_expression_free(expression);
    return status;
}
