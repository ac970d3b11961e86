/* Tree to value. */
#include <math.h>

#include "expr/tree.h"

const kwi_function kwi_functions[] = {
    {"abs", fabs, NULL, true},     {"min", NULL, fmin, true},     {"max", NULL, fmax, true},
    {"sqrt", sqrt, NULL, false},   {"exp", exp, NULL, false},     {"log", log, NULL, false},
    {"log2", log2, NULL, false},   {"log10", log10, NULL, false}, {"pow", NULL, pow, false},
    {"sin", sin, NULL, false},     {"cos", cos, NULL, false},     {"tan", tan, NULL, false},
    {"asin", asin, NULL, false},   {"acos", acos, NULL, false},   {"atan", atan, NULL, false},
    {"atan2", NULL, atan2, false}, {"sinh", sinh, NULL, false},   {"cosh", cosh, NULL, false},
    {"tanh", tanh, NULL, false},   {"floor", floor, NULL, true},  {"ceil", ceil, NULL, true},
    {"trunc", trunc, NULL, true},  {"int", trunc, NULL, true},    {"round", round, NULL, true},
};
const size_t kwi_function_count = KWI_COUNT(kwi_functions);

static kw_status whole(int64_t integer, kwi_value *result)
{
    *result = (kwi_value){.integer = integer};
    return KW_OK;
}

static kw_status floating(double real, kwi_value *result)
{
    *result = (kwi_value){.is_real = true, .real = real};
    return KW_OK;
}

static bool is_true(kwi_value value)
{
    return kwi_value_real(value) != 0;
}

static bool compare(kwi_operation operation, kwi_value left, kwi_value right)
{
    const long double a = left.is_real ? left.real : (long double)left.integer;
    const long double b = right.is_real ? right.real : (long double)right.integer;
    switch (operation) {
    case KWI_EQUAL:
        return a == b;
    case KWI_UNEQUAL:
        return a != b;
    case KWI_LESS:
        return a < b;
    case KWI_LESS_EQUAL:
        return a <= b;
    case KWI_GREATER:
        return a > b;
    default:
        return a >= b;
    }
}

static kw_status apply_to_reals(kwi_operation operation, double a, double b, kwi_value *result)
{
    switch (operation) {
    case KWI_ADD:
        return floating(a + b, result);
    case KWI_SUBTRACT:
        return floating(a - b, result);
    case KWI_MULTIPLY:
        return floating(a * b, result);
    case KWI_DIVIDE:
        return floating(a / b, result);
    case KWI_REMAINDER:
        return floating(fmod(a, b), result);
    case KWI_POWER:
        return floating(pow(a, b), result);
    default:
        return kwi_fail(KW_ERROR_INPUT, "bit operators need whole numbers");
    }
}

static bool power_overflows(int64_t base, int64_t exponent, int64_t *power)
{
    for (*power = 1; exponent; exponent /= 2)
        if ((exponent % 2 && __builtin_mul_overflow(*power, base, power)) ||
            (exponent > 1 && __builtin_mul_overflow(base, base, &base)))
            return true;
    return false;
}

static bool overflows(kwi_operation operation, int64_t a, int64_t b, int64_t *value)
{
    switch (operation) {
    case KWI_ADD:
        return __builtin_add_overflow(a, b, value);
    case KWI_SUBTRACT:
        return __builtin_sub_overflow(a, b, value);
    case KWI_MULTIPLY:
        return __builtin_mul_overflow(a, b, value);
    case KWI_POWER:
        return power_overflows(a, b, value);
    case KWI_SHIFT_LEFT:
        return b < 0 || b > 62 || __builtin_mul_overflow(a, INT64_C(1) << b, value);
    case KWI_SHIFT_RIGHT:
        *value = a >> (b & 63);
        return b < 0 || b > 63;
    case KWI_DIVIDE:
    case KWI_REMAINDER:
        if (a == INT64_MIN && b == -1)
            return true;
        *value = operation == KWI_DIVIDE ? a / b : a % b;
        return false;
    default:
        *value = operation == KWI_BIT_OR ? a | b : operation == KWI_BIT_AND ? a & b : a ^ b;
        return false;
    }
}

/* Python rounds a quotient down, so a remainder has the sign of the divisor. */
static kw_status divide_as_python(kwi_operation operation, kwi_value a, kwi_value b,
                                  kwi_value *result)
{
    const double x = kwi_value_real(a), y = kwi_value_real(b);
    if (y == 0)
        return kwi_fail(KW_ERROR_INPUT, "division by zero");
    if (operation == KWI_TRUE_DIVIDE)
        return floating(x / y, result);
    if (a.is_real || b.is_real || a.integer == INT64_MIN) {
        double rest = fmod(x, y);
        rest += rest != 0 && (rest < 0) != (y < 0) ? y : 0;
        return floating(operation == KWI_MODULO ? rest : round((x - rest) / y), result);
    }
    const int64_t rest = a.integer % b.integer;
    const bool steps_down = rest && (rest < 0) != (b.integer < 0);
    return whole(operation == KWI_MODULO ? rest + steps_down * b.integer
                                         : a.integer / b.integer - steps_down,
                 result);
}

static kw_status apply(kwi_operation operation, kwi_value a, kwi_value b, kwi_value *result)
{
    if (operation >= KWI_TRUE_DIVIDE)
        return divide_as_python(operation, a, b, result);
    if (operation >= KWI_EQUAL && operation <= KWI_GREATER_EQUAL)
        return whole(compare(operation, a, b), result);
    if (a.is_real || b.is_real || (operation == KWI_POWER && b.integer < 0))
        return apply_to_reals(operation, kwi_value_real(a), kwi_value_real(b), result);
    if ((operation == KWI_DIVIDE || operation == KWI_REMAINDER) && b.integer == 0)
        return kwi_fail(KW_ERROR_INPUT, "division by zero");
    int64_t value = 0;
    if (overflows(operation, a.integer, b.integer, &value))
        return kwi_fail(KW_ERROR_INPUT, "a whole number grew past 64 bits");
    return whole(value, result);
}

static kw_status call(const kwi_node *node, kwi_value a, kwi_value b, kwi_value *result)
{
    const kwi_function *function = &kwi_functions[node->index];
    const double x = kwi_value_real(a);
    if (function->binary && function->keeps_integers && !a.is_real && !b.is_real)
        return whole((a.integer < b.integer) == (function->binary == fmin) ? a.integer : b.integer,
                     result);
    if (function->binary)
        return floating(function->binary(x, kwi_value_real(b)), result);
    const double value = node->is_python && function->unary == round ? rint(x) : function->unary(x);
    const bool is_whole =
        function->keeps_integers && (!a.is_real || (node->is_python && function->unary != fabs));
    return is_whole && fabs(value) < 0x1p53 ? whole((int64_t)value, result)
                                            : floating(value, result);
}

static kw_status decide(const kwi_node *node, kwi_value operand, kwi_value *result)
{
    *result = node->is_python ? operand : (kwi_value){.integer = is_true(operand)};
    return KW_OK;
}

static kw_status evaluate(const kwi_node *nodes, size_t index, const kwi_value *variables,
                          kwi_value *result)
{
    const kwi_node *node = &nodes[index];
    const kwi_operation operation = node->operation;
    if (operation == KWI_CONSTANT || operation == KWI_VARIABLE) {
        *result = operation == KWI_CONSTANT ? node->constant : variables[node->index];
        return KW_OK;
    }
    kwi_value a = {0}, b = {0};
    KWI_TRY(evaluate(nodes, node->operands[0], variables, &a));
    if (operation == KWI_CHOOSE)
        return evaluate(nodes, node->operands[is_true(a) ? 1 : 2], variables, result);
    if (operation == KWI_NOT)
        return whole(!is_true(a), result);
    if (operation == (is_true(a) ? KWI_OR : KWI_AND))
        return decide(node, a, result);
    if (operation != KWI_CALL || kwi_functions[node->index].binary)
        KWI_TRY(evaluate(nodes, node->operands[1], variables, &b));
    if (operation == KWI_CALL)
        return call(node, a, b, result);
    if (operation == KWI_OR || operation == KWI_AND)
        return decide(node, b, result);
    return apply(operation, a, b, result);
}

kw_status kwi_expression_evaluate(const kwi_expression *expression, const kwi_value *variables,
                                  kwi_value *result)
{
    return evaluate(expression->nodes, expression->count - 1, variables, result);
}
