#include "source/lowering/variation.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "source/lowering/pointers.h"

/* Names lead to their initialisers, and so a search could double with each declaration. */
enum { MOST_VISITS = 200 };

static bool is_parameter_of(const kwi_node *function, const kwi_node *parameter)
{
    for (int i = 0; i < function->count; i++)
        if (function->children[i] == parameter)
            return true;
    return false;
}

static bool varies(const kwi_node *cell, const kwi_node *node, int *visits)
{
    if (!node || node->is_constant || node->kind == KWI_NODE_SIZEOF || ++*visits > MOST_VISITS)
        return false;
    if (kwi_accessed_pointer(node) || (node->kind == KWI_NODE_CALL && node->declaration))
        return true;
    if (node->kind == KWI_NODE_NAME && node->declaration) {
        const kwi_node *named = node->declaration;
        if (named->kind == KWI_NODE_PARAMETER)
            return named->is_assigned || named->type->record || !is_parameter_of(cell, named);
        return named->kind == KWI_NODE_VARIABLE && !named->is_table &&
               (named->is_assigned || named->is_addressed || varies(cell, named, visits));
    }
    for (int i = 0; i < node->count; i++)
        if (varies(cell, node->children[i], visits))
            return true;
    return false;
}

bool kwi_varies(const kwi_cell_program *program, const kwi_node *value)
{
    return varies(program->cell, value, &(int){0});
}

bool kwi_is_power_of_two(const kwi_node *value)
{
    double number = (double)value->value;
    if (!value->is_constant && value->kind == KWI_NODE_NUMBER) {
        char digits[32];
        kwi_format(digits, sizeof digits, "%.*s", (int)value->at->length, value->at->text);
        digits[strcspn(digits, "fF")] = '\0';
        kwi_parse_real(digits, &number);
    } else if (!value->is_constant) {
        return false;
    }
    return frexp(number, &(int){0}) == 0.5;
}
