/* Parses and evaluates the requirements that decide which points of a search space are legal. */
#include "tune/search/conditions.h"

#include <stdlib.h>

#include "base/list.h"

kw_status kwi_condition_locate(const kwi_condition *condition, kw_status status)
{
    const kwi_requirement *requirement = condition->requirement;
    if (!status || requirement->line)
        return kwi_locate(status, requirement->file, requirement->line);
    kwi_error_format("%s: the condition '%.200s': %s", requirement->file, requirement->expression,
                     kw_last_error());
    return kwi_because(KWI_CAUSE_IN_DOCUMENT, status);
}

kw_status kwi_conditions_parse(kwi_conditions *conditions, const kwi_pragmas *pragmas,
                               const char **names, size_t name_count)
{
    for (size_t i = 0; i < pragmas->requirement_count; i++) {
        kwi_condition *condition = KWI_APPEND(conditions->items, conditions->count);
        if (!condition)
            return kwi_out_of_memory();
        condition->requirement = &pragmas->requirements[i];
        const char *text = condition->requirement->expression;
        const kw_status status =
            condition->requirement->is_python
                ? kwi_expression_parse_python(&condition->expression, text, names, name_count, NULL)
                : kwi_expression_parse(&condition->expression, text, names, name_count);
        KWI_TRY(kwi_condition_locate(condition, status));
    }
    return KW_OK;
}

void kwi_conditions_free(kwi_conditions *conditions)
{
    for (size_t i = 0; i < conditions->count; i++)
        kwi_expression_free(&conditions->items[i].expression);
    free(conditions->items);
    *conditions = (kwi_conditions){0};
}

bool kwi_condition_holds(const kwi_condition *condition, const kwi_value *values)
{
    kwi_value result = {0};
    return !kwi_expression_evaluate(&condition->expression, values, &result) &&
           kwi_value_real(result) != 0;
}

const kwi_condition *kwi_conditions_unmet(const kwi_conditions *conditions, const kwi_value *values)
{
    for (size_t i = 0; i < conditions->count; i++)
        if (!kwi_condition_holds(&conditions->items[i], values))
            return &conditions->items[i];
    return NULL;
}
