/* Tree to Python's syntax, for the tuning problems that we write. */
#include <inttypes.h>

#include "base/number.h"
#include "expr/tree.h"

static const char *const spelled[] = {
    [KWI_OR] = "or",           [KWI_AND] = "and",
    [KWI_EQUAL] = "==",        [KWI_UNEQUAL] = "!=",
    [KWI_LESS] = "<",          [KWI_LESS_EQUAL] = "<=",
    [KWI_GREATER] = ">",       [KWI_GREATER_EQUAL] = ">=",
    [KWI_BIT_OR] = "|",        [KWI_BIT_XOR] = "^",
    [KWI_BIT_AND] = "&",       [KWI_SHIFT_LEFT] = "<<",
    [KWI_SHIFT_RIGHT] = ">>",  [KWI_ADD] = "+",
    [KWI_SUBTRACT] = "-",      [KWI_MULTIPLY] = "*",
    [KWI_DIVIDE] = "/",        [KWI_REMAINDER] = "%",
    [KWI_POWER] = "**",        [KWI_TRUE_DIVIDE] = "/",
    [KWI_FLOOR_DIVIDE] = "//", [KWI_MODULO] = "%",
};

typedef struct printer {
    const kwi_node *nodes;
    const char *const *spellings;
    const kwi_value *variables;
    kwi_text *text;
} printer;

/* A node follows its operands, so those up to it are an expression of their own. */
static bool is_whole(const printer *out, size_t index)
{
    const kwi_expression part = {(kwi_node *)out->nodes, index + 1};
    kwi_value value = {0};
    return kwi_expression_evaluate(&part, out->variables, &value) || !value.is_real;
}

static void print(const printer *out, size_t index);

static void print_after(const printer *out, const char *before, size_t index)
{
    kwi_text_add(out->text, before);
    print(out, index);
}

/* C's `&&` and `||` give 0 or 1, and its division rounds towards zero. The last bracket stays open.
 */
static void print_binary(const printer *out, size_t index)
{
    const kwi_node *node = &out->nodes[index];
    const size_t left = node->operands[0], right = node->operands[1];
    if (node->operation == KWI_REMAINDER) {
        print_after(out, "(", left);
        print_after(out, " - ", right);
        print_after(out, " * int(", left);
        print_after(out, " / ", right);
        kwi_text_add(out->text, ")");
        return;
    }
    const bool is_logical = node->operation == KWI_AND || node->operation == KWI_OR;
    print_after(out,
                is_logical                                              ? "(not not ("
                : node->operation == KWI_DIVIDE && is_whole(out, index) ? "int("
                                                                        : "(",
                left);
    kwi_text_printf(out->text, " %s ", spelled[node->operation]);
    print(out, right);
    kwi_text_add(out->text, is_logical ? ")" : "");
}

static void print_operation(const printer *out, size_t index)
{
    const kwi_node *node = &out->nodes[index];
    const size_t *operands = node->operands;
    if (node->operation == KWI_CALL) {
        /* Python's rounding functions give whole numbers. */
        kwi_text_printf(out->text, "%s(%s", is_whole(out, index) ? "" : "float",
                        kwi_functions[node->index].name);
        print_after(out, "(", operands[0]);
        if (kwi_functions[node->index].binary)
            print_after(out, ", ", operands[1]);
        kwi_text_add(out->text, ")");
    } else if (node->operation == KWI_CHOOSE) {
        print_after(out, "(", operands[1]);
        print_after(out, " if ", operands[0]);
        print_after(out, " else ", operands[2]);
    } else if (node->operation == KWI_NOT) {
        print_after(out, "(not ", operands[0]);
    } else {
        print_binary(out, index);
    }
    kwi_text_add(out->text, ")");
}

static void print(const printer *out, size_t index)
{
    const kwi_node *node = &out->nodes[index];
    if (node->operation == KWI_VARIABLE)
        kwi_text_add(out->text, out->spellings[node->index]);
    else if (node->operation != KWI_CONSTANT)
        print_operation(out, index);
    else if (node->constant.is_real)
        kwi_text_printf(out->text, "float(%s)", kwi_real_label(node->constant.real).text);
    else
        kwi_text_printf(out->text, "%" PRId64, node->constant.integer);
}

void kwi_expression_print_python(const kwi_expression *expression, const char *const *spellings,
                                 const kwi_value *variables, kwi_text *text)
{
    print(&(printer){expression->nodes, spellings, variables, text}, expression->count - 1);
}
