/* Python's expressions and lists. Each expected value is what Python 3 prints. */
#include <string.h>

#include "expr/python_list.h"
#include "support/test.h"

static const char *const names[] = {"a", "b", "kind", "ProblemSize[1]", "max(sizes)"};

static kw_status evaluate(const char *text, bool is_python, kwi_value *result, kwi_text *printed)
{
    const kwi_value values[] = {{.integer = 7},
                                {.integer = -2},
                                kwi_value_of_text("row", 3),
                                {.integer = 64},
                                {.integer = 9}};
    KWI_SCOPED(kwi_expression_free) kwi_expression expression = {0};
    KWI_TRY(is_python
                ? kwi_expression_parse_python(&expression, text, names, KWI_COUNT(names), NULL)
                : kwi_expression_parse(&expression, text, names, KWI_COUNT(names)));
    if (printed)
        kwi_expression_print_python(&expression, names, values, printed);
    return kwi_expression_evaluate(&expression, values, result);
}

TEST(operators_follow_python)
{
    static const char *const cases[][2] = {
        {"a / b", "-3.5"},
        {"a // b", "-4"},
        {"a % b", "-1"},
        {"-a % 3", "2"},
        {"7.5 // 2", "3.0"},
        {"a % (3 / 2)", "1.0"},
        {"-2 ** 2", "-4"},
        {"2 ** -1", "0.5"},
        {"2 ** 3 ** 2", "512"},
        {"1 < a <= 7 != b", "1"},
        {"3 > 2 > 1", "1"},
        {"(3 > 2) > 1", "0"},
        {"a & 1 == 1", "1"},
        {"a & 6 == 6", "1"},
        {"not a == 0", "1"},
        {"0 or a", "7"},
        {"a and b", "-2"},
        {"not a or not b and a", "0"},
        {"b if a < 0 else 1 if b > 0 else 2", "2"},
        {"a or 1 // 0", "7"},
        {"a in [1, 7]", "1"},
        {"a not in (1, 7,)", "0"},
        {"kind == 'row' and kind != \"col\"", "1"},
        {"min(a, b, -9) + max(sizes) + ProblemSize[1]", "64"},
        {"math.ceil(a / 2) + int(-3.9)", "1"},
        {"round(2.5)", "2"},
        {"True + True", "2"},
        {"1E-3 * 1000", "1.0"},
        {"1 << 4 | ~a ^ 1", "-7"},
        {"max(9007199254740993, 1)", "9007199254740993"},
        {"float(a)", "7.0"},
        {"pow(2, 10)", "1024"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        kwi_value result;
        check_ok(evaluate(cases[i][0], true, &result, NULL));
        check(!strcmp(kwi_value_label(result).text, cases[i][1]), "%s gave %s", cases[i][0],
              kwi_value_label(result).text);
    }
}

TEST(an_expression_in_c_keeps_its_value_as_python)
{
    static const char *const cases[] = {
        "(a + 3) / 4 * 4",     "a / 2.0", "a & 6 == 6", "a > 1 && !b ? 5 : -a", "min(a, 3) % 2",
        "(a && 5) + (0 || b)", "a / b",   "b % a",      "floor(a / 2.0) / 2"};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        KWI_TEXT(python);
        kwi_value expected, found;
        check_ok(evaluate(cases[i], false, &expected, &python));
        check_ok(evaluate(python.data, true, &found, NULL));
        check(kwi_value_real(found) == kwi_value_real(expected), "%s became %s", cases[i],
              python.data);
    }
}

static char *repeated(const char *part, int count, const char *end)
{
    KWI_TEXT(text);
    while (count--)
        kwi_text_add(&text, part);
    return text_of("%s%s", text.data, end);
}

TEST(nothing_but_computing_is_read_and_that_within_limits)
{
    const char *const cases[][2] = {
        {"__import__('os')", "unknown function"},
        {"a.real", "an operator"},
        {"lambda: 1", "unknown name"},
        {"a if b", "'else'"},
        {"a // 0", "division by zero"},
        {"9 ** 9 ** 9", "64 bits"},
        {"'open", "quote"},
        {repeated("(", 100000, "1"), "limit of 200"},
        {repeated("-", 100000, "1"), "limit of 200"},
        {repeated("1 + ", 100000, "1"), "limit of 200"},
        {text_of("%s%s", repeated("1 < (", 40, "1"), repeated(") < 2", 40, "")), "limit of 10000"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        kwi_value result;
        check_fails(evaluate(cases[i][0], true, &result, NULL), KW_ERROR_INPUT, cases[i][1]);
    }
}

TEST(lists_follow_python)
{
    static const char *const cases[][2] = {
        {"[1, 2,]", "1 2 "},
        {"range(3)", "0 1 2 "},
        {"list(range(10, 0, -4))", "10 6 2 "},
        {" [1] + list(range(32, 64+1, 32)) ", "1 32 64 "},
        {"[2**i for i in range(0, 3)]", "1 2 4 "},
        {"[fork * 2 for fork in [1, 2, 3] if fork != 2]", "2 6 "},
        {"[i / 2 for i in (1, 2)]", "0.5 1.0 "},
        {"['float', \"a, for b\", 'it\\'s']", "float a, for b it's "},
        {"[True, False]", "1 0 "},
        {"[]", ""},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        KWI_SCOPED(kwi_python_list_free) kwi_python_list list = {0};
        KWI_TEXT(joined);
        check_ok(kwi_python_list_read(&list, cases[i][0]));
        for (size_t at = 0; at < list.count; at++)
            kwi_text_printf(&joined, "%s ", list.values[at]);
        assert_string_equal(kwi_text_string(&joined), cases[i][1]);
    }
}

TEST(a_list_past_the_limits_is_refused)
{
    const char *const cases[][2] = {
        {"range(10**18)", "limit of 65535"},
        {"range(1, 5, 0)", "step"},
        {"range(1.5)", "whole"},
        {"[1, 2", "']'"},
        {"16", "a list"},
        {"[1] * 10**9", "end of the list"},
        {repeated("list(", 100000, ""), "limit of 200"},
        {repeated("[i for i in range(60000) if 0] + ", 1000, "[1]"), "steps"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        KWI_SCOPED(kwi_python_list_free) kwi_python_list list = {0};
        check_fails(kwi_python_list_read(&list, cases[i][0]), KW_ERROR_INPUT, cases[i][1]);
    }
}
