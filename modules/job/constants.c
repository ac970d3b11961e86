/* Working out constants. A value is found when it is first needed, so their order does not matter.
 * Values are kept as text, and so are read and checked just as a number in the file would be. */
#include "job/constants.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "expr/tree.h"

kwj_constant *kwj_constants_find(const kwj_constants *constants, const char *name)
{
    for (size_t i = 0; i < constants->count; i++)
        if (strcmp(constants->items[i].name, name) == 0)
            return &constants->items[i];
    return NULL;
}

kw_status kwj_constants_add(kwj_constants *constants, const char *name, const char *text, int line,
                            bool is_built_in)
{
    if (kwj_constants_find(constants, name))
        return KW_OK;
    kwj_constant *constant = KWI_APPEND(constants->items, constants->count);
    if (!constant)
        return kwi_out_of_memory();
    *constant = (kwj_constant){name, .line = line, .is_built_in = is_built_in};
    return kwi_string_set(&constant->text, text);
}

kw_status kwj_parse_expression(kwi_expression *expression, const char *text,
                               const char *const *names, size_t count)
{
    KWI_TRY(kwi_expression_parse(expression, text, names, count));
    for (kwi_node *node = expression->nodes; node < expression->nodes + expression->count; node++) {
        if (node->operation == KWI_BIT_XOR)
            return kwi_fail(KW_ERROR_INPUT, "a power is written a ** b, and ^ and ~ are not taken");
        node->operation = node->operation == KWI_DIVIDE ? KWI_TRUE_DIVIDE : node->operation;
    }
    return KW_OK;
}

/* YAML spells infinity as .inf. */
static bool read_value(const char *text, kwi_value *value)
{
    *value = (kwi_value){.is_real = true, .real = *text == '-' ? -INFINITY : INFINITY};
    if (kwi_same_word(text + (*text == '-' || *text == '+'), ".inf"))
        return true;
    return kwi_value_parse(text, value) || kwi_parse_real(text, &value->real);
}

static kw_status find_value(kwj_constants *constants, kwj_constant *constant)
{
    if (constant->number.type)
        return KW_OK;
    if (constant->is_being_found)
        return kwi_fail(KW_ERROR_INPUT,
                        "'%s' depends on itself; to change it as the run goes, use "
                        "'let' in the step",
                        constant->name);
    const char *text = constant->text;
    constant->is_being_found = true;
    const kw_status status = kwj_constants_evaluate(constants, &text);
    if (status) {
        /* The fault lies in the constant that was begun last, not in those that wait for it. */
        if (constants->has_failed)
            return status;
        constants->has_failed = true;
        return kwi_locate(kwi_fail(status,
                                   "'%s' takes a number such as 0.25 or 1e-3, not '%s': %s%s",
                                   constant->name, constant->text, kw_last_error(),
                                   kwj_comma_hint(constant->text)),
                          constants->path, constant->line);
    }
    if (text != constant->text)
        KWI_TRY(kwi_string_set(&constant->text, text));
    constant->number.type = YAML_SCALAR_NODE;
    constant->number.data.scalar.value = (yaml_char_t *)constant->text;
    return KW_OK;
}

static kw_status take(kwj_constants *constants, kwj_constant *constant, kwi_value *value)
{
    if (constant->varies)
        return kwi_fail(KW_ERROR_INPUT,
                        "'%s' changes as the run goes, so work this out in a 'let' entry",
                        constant->name);
    constant->is_used = true;
    KWI_TRY(find_value(constants, constant));
    read_value(constant->text, value);
    return KW_OK;
}

kw_status kwj_constants_evaluate(kwj_constants *constants, const char **text)
{
    kwi_value value;
    if (read_value(*text, &value))
        return KW_OK;
    KWI_FREED const char **names = calloc(constants->count + 1, sizeof *names);
    KWI_FREED kwi_value *values = calloc(constants->count + 1, sizeof *values);
    if (!names || !values)
        return kwi_out_of_memory();
    for (size_t i = 0; i < constants->count; i++)
        names[i] = constants->items[i].name;
    KWI_SCOPED(kwi_expression_free) kwi_expression expression = {0};
    KWI_TRY(kwj_parse_expression(&expression, *text, names, constants->count));
    for (size_t i = 0; i < constants->count; i++)
        if (kwi_expression_uses(&expression, i))
            KWI_TRY(take(constants, &constants->items[i], &values[i]));
    /* A name alone stands for all its digits, also those that no double holds. */
    if (expression.count == 1 && expression.nodes->operation == KWI_VARIABLE) {
        *text = constants->items[expression.nodes->index].text;
        return KW_OK;
    }
    KWI_TRY(kwi_expression_evaluate(&expression, values, &value));
    const double real = kwi_value_real(value);
    if (!isfinite(real))
        return kwi_fail(KW_ERROR_INPUT, "its value is %g", real);
    constants->latest = !value.is_real ? kwi_integer_label(value.integer)
                        : real == floor(real) && fabs(real) < 0x1p53
                            ? kwi_integer_label((int64_t)real)
                            : kwi_real_label(real);
    *text = constants->latest.text;
    return KW_OK;
}

kw_status kwj_constants_settle(kwj_constants *constants)
{
    for (size_t i = 0; i < constants->count; i++)
        KWI_TRY(find_value(constants, &constants->items[i]));
    return KW_OK;
}

const char *kwj_comma_hint(const char *text)
{
    return strchr(text, ',') && !strchr(text, '(') ? "; write it with a decimal point and no comma"
                                                   : "";
}

void kwj_constants_free(kwj_constants *constants)
{
    for (size_t i = 0; i < constants->count; i++)
        free(constants->items[i].text);
    free(constants->items);
}
