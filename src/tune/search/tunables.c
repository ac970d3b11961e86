/* Makes a search space of named choices, and converts between its points and their values. */
#include "tune/search/tunables.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"

static kwi_value value_of(const char *text)
{
    kwi_value value = {0};
    return kwi_value_parse(text, &value) ? value : kwi_value_of_text(text, strlen(text));
}

void kwi_tunables_assign(const kwi_tunables *tunables, const kwi_point *point)
{
    for (size_t i = 0; i < tunables->space.count; i++)
        tunables->variables[tunables->tunable_of[i]] = tunables->values[i][point->at[i]];
}

static bool is_legal(void *user, const kwi_point *point)
{
    const kwi_tunables *tunables = user;
    kwi_tunables_assign(tunables, point);
    return !kwi_conditions_unmet(&tunables->conditions, tunables->variables);
}

static bool is_possible(void *user, const kwi_point *point, size_t last)
{
    const kwi_tunables *tunables = user;
    kwi_tunables_assign(tunables, point);
    for (size_t i = 0; i < tunables->conditions.count; i++) {
        const kwi_condition *condition = &tunables->conditions.items[i];
        if ((condition->parameters | 1) >> last == 1 &&
            !kwi_condition_holds(condition, tunables->variables))
            return false;
    }
    return true;
}

static kw_status add_parameter(kwi_tunables *tunables, size_t index)
{
    const kwi_tunable *tunable = &tunables->pragmas->tunables[index];
    if (tunables->space.count == KWI_MAX_PARAMETERS || tunable->count > KWI_MAX_VALUES)
        return kwi_fail(KW_ERROR_INPUT, "at '%s': the limits are %d tunables, with %d values each",
                        tunable->name, KWI_MAX_PARAMETERS, KWI_MAX_VALUES);
    const size_t place = tunables->space.count++;
    kwi_value *values = tunables->values[place] = calloc(tunable->count, sizeof *values);
    double *numbers = calloc(tunable->count, sizeof *numbers);
    tunables->tunable_of[place] = index;
    tunables->space.parameters[place] = (kwi_parameter){tunable->count, numbers};
    if (!values || !numbers)
        return kwi_out_of_memory();
    bool are_numbers = true;
    for (size_t i = 0; i < tunable->count; i++) {
        are_numbers &= kwi_value_parse(tunable->values[i], &values[i]);
        values[i] = value_of(tunable->values[i]);
        numbers[i] = kwi_value_real(values[i]);
    }
    if (!are_numbers) {
        free(numbers);
        tunables->space.parameters[place].values = NULL;
    }
    return KW_OK;
}

static void note_parameters(const kwi_tunables *tunables, kwi_condition *condition)
{
    for (size_t i = 0; i < tunables->space.count; i++)
        if (kwi_expression_uses(&condition->expression, tunables->tunable_of[i]))
            condition->parameters |= UINT64_C(1) << i;
}

kw_status kwi_tunables_make(kwi_tunables *tunables, const kwi_pragmas *pragmas, size_t extra)
{
    *tunables = (kwi_tunables){
        .pragmas = pragmas,
        .space = {.is_legal = is_legal, .is_possible = is_possible, .user = tunables},
        .variable_count = pragmas->tunable_count + extra};
    tunables->names = calloc(tunables->variable_count + 1, sizeof *tunables->names);
    tunables->variables = calloc(tunables->variable_count + 1, sizeof *tunables->variables);
    if (!tunables->names || !tunables->variables)
        return kwi_out_of_memory();
    for (size_t i = 0; i < pragmas->tunable_count; i++) {
        tunables->names[i] = pragmas->tunables[i].name;
        tunables->variables[i] = value_of(pragmas->tunables[i].values[0]);
        if (pragmas->tunables[i].count > 1)
            KWI_TRY(add_parameter(tunables, i));
    }
    KWI_TRY(kwi_conditions_parse(&tunables->conditions, pragmas, tunables->names,
                                 pragmas->tunable_count));
    for (size_t i = 0; i < tunables->conditions.count; i++)
        note_parameters(tunables, &tunables->conditions.items[i]);
    return KW_OK;
}

void kwi_tunables_free(kwi_tunables *tunables)
{
    for (size_t i = 0; i < tunables->space.count; i++) {
        free(tunables->values[i]);
        free((double *)tunables->space.parameters[i].values);
    }
    kwi_conditions_free(&tunables->conditions);
    free(tunables->names);
    free(tunables->variables);
    *tunables = (kwi_tunables){0};
}

const char *kwi_tunables_text(const kwi_tunables *tunables, const kwi_point *point, size_t index)
{
    char *const *values = tunables->pragmas->tunables[index].values;
    for (size_t i = 0; i < tunables->space.count; i++)
        if (tunables->tunable_of[i] == index)
            return values[point->at[i]];
    return values[0];
}

void kwi_tunables_describe(const kwi_tunables *tunables, const kwi_point *point, kwi_text *text)
{
    for (size_t i = 0; i < tunables->space.count; i++) {
        const kwi_tunable *tunable = &tunables->pragmas->tunables[tunables->tunable_of[i]];
        kwi_text_printf(text, "%s%s=%s", i ? " " : "", tunable->name,
                        tunable->values[point->at[i]]);
    }
    if (!tunables->space.count)
        kwi_text_add(text, "its only configuration");
}

/* 16.0 names 16, as it does in Python. */
static bool is_same_value(const char *own, const char *wanted)
{
    kwi_value a, b;
    return strcmp(own, wanted) == 0 || (kwi_value_parse(own, &a) && kwi_value_parse(wanted, &b) &&
                                        a.is_real != b.is_real && a.real == b.real);
}

bool kwi_tunables_choose(const kwi_tunables *tunables, const char *name, const char *value,
                         kwi_point *point)
{
    const kwi_tunable *tunable = kwi_tunable_find(tunables->pragmas, name);
    for (size_t at = 0; tunable && at < tunable->count; at++) {
        if (!is_same_value(tunable->values[at], value))
            continue;
        for (size_t i = 0; i < tunables->space.count; i++)
            if (&tunables->pragmas->tunables[tunables->tunable_of[i]] == tunable)
                point->at[i] = (uint16_t)at;
        return true;
    }
    return false;
}
