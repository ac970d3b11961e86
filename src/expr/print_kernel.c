/* Tree to the kernel language, for the expressions that a job works out on the device. All values
 * have the type `real`, and only the operators on bits take them as whole numbers. */
#include <math.h>

#include "base/number.h"
#include "expr/tree.h"

/* What stands before, between and after the operands. */
static const char *const spelled[][4] = {
    [KWI_CHOOSE] = {"(", " != 0 ? ", " : ", ")"},
    [KWI_OR] = {"(real)(", " != 0 || ", " != 0)"},
    [KWI_AND] = {"(real)(", " != 0 && ", " != 0)"},
    [KWI_NOT] = {"(real)(", " == 0)"},
    [KWI_EQUAL] = {"(real)(", " == ", ")"},
    [KWI_UNEQUAL] = {"(real)(", " != ", ")"},
    [KWI_LESS] = {"(real)(", " < ", ")"},
    [KWI_LESS_EQUAL] = {"(real)(", " <= ", ")"},
    [KWI_GREATER] = {"(real)(", " > ", ")"},
    [KWI_GREATER_EQUAL] = {"(real)(", " >= ", ")"},
    [KWI_BIT_OR] = {"(real)((int64_t)", " | (int64_t)", ")"},
    [KWI_BIT_XOR] = {"(real)((int64_t)", " ^ (int64_t)", ")"},
    [KWI_BIT_AND] = {"(real)((int64_t)", " & (int64_t)", ")"},
    [KWI_SHIFT_LEFT] = {"(real)((int64_t)", " << (int64_t)", ")"},
    [KWI_SHIFT_RIGHT] = {"(real)((int64_t)", " >> (int64_t)", ")"},
    [KWI_ADD] = {"(", " + ", ")"},
    [KWI_SUBTRACT] = {"(", " - ", ")"},
    [KWI_MULTIPLY] = {"(", " * ", ")"},
    [KWI_DIVIDE] = {"(", " / ", ")"},
    [KWI_REMAINDER] = {"fmod(", ", ", ")"},
    [KWI_POWER] = {"pow(", ", ", ")"},
    [KWI_TRUE_DIVIDE] = {"(", " / ", ")"},
};

static void print(const kwi_node *nodes, size_t index, const char *const *spellings, kwi_text *text)
{
    static const char *const unary[4] = {"(", ")"}, *const binary[4] = {"(", ", ", ")"};
    const kwi_node *node = &nodes[index];
    const char *const *parts = spelled[node->operation];
    if (node->operation == KWI_VARIABLE) {
        kwi_text_printf(text, "(real)%s", spellings[node->index]);
    } else if (node->operation == KWI_CONSTANT) {
        const double value = kwi_value_real(node->constant);
        kwi_text_printf(text, isfinite(value) ? "(%.17e)" : "INFINITY", value);
    } else if (node->operation == KWI_CALL) {
        const kwi_function *function = &kwi_functions[node->index];
        kwi_text_add(text, function->unary == trunc ? "trunc" : function->name);
        parts = function->unary ? unary : binary;
    }
    for (size_t i = 0; i < 4 && parts[i]; i++) {
        if (i)
            print(nodes, node->operands[i - 1], spellings, text);
        kwi_text_add(text, parts[i]);
    }
}

void kwi_expression_print_kernel(const kwi_expression *expression, const char *const *spellings,
                                 kwi_text *text)
{
    print(expression->nodes, expression->count - 1, spellings, text);
}
