/* C's rules for the types of expressions, and the folding of integer constants. What is wrong in C
 * gets the unknown type, and is left for the compiler to report. */
#include "source/syntax/typing.h"

#include <stdlib.h>
#include <string.h>

bool kwi_fold(kwi_operator op, const kwi_datatype *type, int64_t a, int64_t b, int64_t *result)
{
    const bool shifts = op == KWI_OP_SHIFT_LEFT || op == KWI_OP_SHIFT_RIGHT;
    const bool divides = op == KWI_OP_DIVIDE || op == KWI_OP_REMAINDER;
    a = kwi_wrap(type, a);
    b = shifts ? b : kwi_wrap(type, b);
    if ((shifts && (b < 0 || b >= INT64_C(8) * type->bytes)) ||
        (divides && (b == 0 || (type->is_signed && a == INT64_MIN && b == -1))))
        return false;
    const uint64_t x = (uint64_t)a, y = (uint64_t)b;
    const bool is_signed = type->is_signed, is_less = is_signed ? a < b : x < y;
    const uint64_t results[] = {
        [KWI_OP_MULTIPLY] = x * y,
        [KWI_OP_DIVIDE] = !divides    ? 0
                          : is_signed ? (uint64_t)(a / b)
                                      : x / y,
        [KWI_OP_REMAINDER] = !divides    ? 0
                             : is_signed ? (uint64_t)(a % b)
                                         : x % y,
        [KWI_OP_ADD] = x + y,
        [KWI_OP_SUBTRACT] = x - y,
        [KWI_OP_SHIFT_LEFT] = x << (y & 63),
        [KWI_OP_SHIFT_RIGHT] = is_signed ? (uint64_t)(a >> (y & 63)) : x >> (y & 63),
        [KWI_OP_BIT_AND] = x & y,
        [KWI_OP_BIT_XOR] = x ^ y,
        [KWI_OP_BIT_OR] = x | y,
        [KWI_OP_LESS] = is_less,
        [KWI_OP_GREATER] = !is_less && a != b,
        [KWI_OP_LESS_EQUAL] = is_less || a == b,
        [KWI_OP_GREATER_EQUAL] = !is_less,
        [KWI_OP_EQUAL] = a == b,
        [KWI_OP_NOT_EQUAL] = a != b,
    };
    *result = kwi_wrap(type, (int64_t)results[op]);
    return true;
}

static const kwi_datatype *int_type(const kwi_parser *parser)
{
    return kwi_integer_type(parser->in_condition ? 8 : 4, true);
}

static void set_value(kwi_node *node, int64_t value)
{
    node->is_constant = node->type->kind == KWI_TYPE_INTEGER &&
                        (!node->type->is_loose || (value >= INT32_MIN && value <= INT32_MAX));
    node->value = node->is_constant ? kwi_wrap(node->type, value) : 0;
}

static void type_number(const kwi_parser *parser, kwi_node *node)
{
    const kwi_token *token = node->at;
    char text[80], *suffix = NULL;
    node->type = *token->text == '\'' ? int_type(parser) : &kwi_unknown_type;
    if (*token->text == '\'' && token->length == 3)
        set_value(node, token->text[1]);
    if (token->kind != KWI_TOKEN_NUMBER || (size_t)token->length >= sizeof text)
        return;
    kwi_format(text, sizeof text, "%.*s", KWI_TOKEN_TEXT(token));
    if (strpbrk(text, strpbrk(text, "xX") ? "pP" : ".eE")) {
        const int last = text[token->length - 1] | 32;
        node->type = last == 'f'   ? &kwi_float_type
                     : last == 'l' ? &kwi_double_type
                                   : &kwi_real_type;
        return;
    }
    const uint64_t value = strtoull(text, &suffix, 0);
    if (suffix[strspn(suffix, "uUlL")])
        return;
    const bool is_unsigned = strpbrk(suffix, "uU"), may_be_unsigned = is_unsigned || *text == '0';
    const bool is_wide = parser->in_condition || strpbrk(suffix, "lL") ||
                         value > (may_be_unsigned ? UINT32_MAX : INT32_MAX);
    node->type = kwi_integer_type(is_wide ? 8 : 4,
                                  !is_unsigned && value <= (is_wide ? INT64_MAX : INT32_MAX));
    set_value(node, (int64_t)value);
}

/* sizeof(table) / sizeof(table[0]) is known, even where the build chooses the width of `real`. */
static void count_elements(kwi_node *node, const kwi_node *whole, const kwi_node *part)
{
    if (node->op != KWI_OP_DIVIDE || whole->kind != KWI_NODE_SIZEOF ||
        part->kind != KWI_NODE_SIZEOF)
        return;
    const kwi_datatype *array = whole->declaration->type;
    if (array->kind == KWI_TYPE_ARRAY && array->length >= 0 &&
        array->target == part->declaration->type)
        set_value(node, array->length);
}

static void type_binary(kwi_parser *parser, kwi_node *node, const kwi_node *a, const kwi_node *b)
{
    const kwi_datatype *left = kwi_decayed(parser, a->type), *right = kwi_decayed(parser, b->type);
    const kwi_operator op = node->op;
    if (op == KWI_OP_COMMA) {
        node->type = right;
    } else if (op == KWI_OP_AND || op == KWI_OP_OR) {
        const bool settles = op == KWI_OP_OR;
        node->type = int_type(parser);
        if ((a->is_constant && !!a->value == settles) ||
            (parser->in_condition && b->is_constant && !!b->value == settles))
            set_value(node, settles);
        else if (a->is_constant && b->is_constant)
            set_value(node, !!b->value);
    } else if (op < KWI_OP_LESS && (left->target || right->target)) {
        node->type = !left->target ? right : right->target ? kwi_integer_type(8, true) : left;
    } else {
        const bool shifts = op == KWI_OP_SHIFT_LEFT || op == KWI_OP_SHIFT_RIGHT;
        const kwi_datatype *common = kwi_common_type(left, shifts ? left : right);
        int64_t value = 0;
        node->type = op >= KWI_OP_LESS ? int_type(parser) : common;
        if (a->is_constant && b->is_constant && kwi_fold(op, common, a->value, b->value, &value))
            set_value(node, value);
        count_elements(node, a, b);
    }
}

static void type_choice(kwi_parser *parser, kwi_node *node)
{
    const kwi_node *test = node->children[0], *taken = node->children[test->value ? 1 : 2];
    const kwi_datatype *a = kwi_decayed(parser, node->children[1]->type);
    const kwi_datatype *b = kwi_decayed(parser, node->children[2]->type);
    node->type = a->target || a->record ? a : b->target ? b : kwi_common_type(a, b);
    if (test->is_constant && taken->is_constant)
        set_value(node, taken->value);
}

static void type_member(kwi_parser *parser, kwi_node *node, const kwi_datatype *whole)
{
    whole = node->is_arrow ? whole->target : whole;
    for (size_t i = 0; whole && whole->record && i < whole->record->count; i++) {
        kwi_node *member = whole->record->members[i];
        if (kwi_token_same(member->at, node->at)) {
            node->declaration = member;
            node->type = kwi_type_within(parser, member->type, whole->home);
            return;
        }
    }
}

/* The variable that an expression is, or is a part of; or NULL. */
static kwi_node *variable_of(const kwi_node *node)
{
    while ((node->kind == KWI_NODE_MEMBER && !node->is_arrow) ||
           (node->kind == KWI_NODE_INDEX && node->children[0]->type->kind == KWI_TYPE_ARRAY))
        node = node->children[0];
    return node->kind == KWI_NODE_NAME ? node->declaration : NULL;
}

static void type_unary(const kwi_parser *parser, kwi_node *node, const kwi_node *operand)
{
    const uint64_t value = (uint64_t)operand->value;
    node->type =
        node->op == KWI_OP_NOT ? int_type(parser) : kwi_common_type(operand->type, operand->type);
    const uint64_t results[] = {-value, value, !value, ~value};
    if (operand->is_constant)
        set_value(node, (int64_t)results[node->op - KWI_OP_NEGATE]);
}

kwi_node *kwi_typed(kwi_parser *parser, kwi_node *node)
{
    static const kwi_node absent = {.type = &kwi_unknown_type};
    const kwi_node *a = node->count > 0 ? node->children[0] : &absent;
    const kwi_node *b = node->count > 1 ? node->children[1] : &absent;
    if (node->kind != KWI_NODE_CAST)
        node->type = &kwi_unknown_type;
    switch (node->kind) {
    case KWI_NODE_NUMBER:
        type_number(parser, node);
        break;
    case KWI_NODE_UNARY:
        type_unary(parser, node, a);
        break;
    case KWI_NODE_ADDRESS:
        node->type = kwi_pointer_to(parser, a->type);
        if (variable_of(a))
            variable_of(a)->is_addressed = true;
        break;
    case KWI_NODE_INCREMENT:
    case KWI_NODE_ASSIGN:
        node->type = a->type;
        if (variable_of(a))
            variable_of(a)->is_assigned = true;
        break;
    case KWI_NODE_BINARY:
        type_binary(parser, node, a, b);
        break;
    case KWI_NODE_CHOICE:
        type_choice(parser, node);
        break;
    case KWI_NODE_CAST:
        if (a->is_constant)
            set_value(node, a->value);
        break;
    case KWI_NODE_SIZEOF:
        node->type = kwi_integer_type(8, false);
        if (kwi_size_of(node->declaration->type) >= 0)
            set_value(node, kwi_size_of(node->declaration->type));
        break;
    case KWI_NODE_MEMBER:
        type_member(parser, node, a->type);
        break;
    default:
        if (a->type->target || (node->kind == KWI_NODE_INDEX && b->type->target))
            node->type = (a->type->target ? a : b)->type->target;
    }
    return node;
}
