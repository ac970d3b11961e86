/* A T1 problem's configuration space. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/map.h"
#include "expr/json_value.h"
#include "expr/python_list.h"
#include "tune/formats/t1.h"

enum { MOST_BYTES = 16 << 20, MOST_PARAMETERS = 1024 };

/* A value that comes twice would be the same configuration. */
static kw_status drop_repeats(kwi_python_list *list)
{
    KWI_SCOPED(kwi_map_free) kwi_map seen = {0};
    kw_status status = KW_OK;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        kwi_hash hash = {0};
        kwi_hash_string(&hash, list->values[i]);
        if (status || kwi_map_get(&seen, hash) || (status = kwi_map_put(&seen, hash, list, NULL)))
            free(list->values[i]);
        else
            list->values[kept++] = list->values[i];
    }
    list->count = kept;
    return status;
}

static kw_status read_array(const kwi_part *values, kwi_python_list *list)
{
    if (json_array_size(values->json) > KWI_LIST_MAX_LENGTH)
        return kwi_part_fail(values, "the list is longer than the limit of %d values",
                             KWI_LIST_MAX_LENGTH);
    for (size_t i = 0; i < json_array_size(values->json); i++) {
        const kwi_part item = kwi_part_item(values, i);
        KWI_TEXT(text);
        if (!kwi_json_value_text(item.json, &text))
            return kwi_part_fail(&item, "this must be a number, a string, true or false");
        KWI_TRY(kwi_text_status(&text));
        char **value = KWI_APPEND(list->values, list->count);
        KWI_TRY(value ? kwi_string_set(value, kwi_text_string(&text)) : kwi_out_of_memory());
    }
    return KW_OK;
}

static kw_status read_values(const kwi_part *values, kwi_python_list *list)
{
    if (json_is_array(values->json)) {
        KWI_TRY(read_array(values, list));
    } else {
        KWI_TRY(kwi_part_check(values, JSON_STRING, true));
        KWI_TRY(
            kwi_part_locate(values, kwi_python_list_read(list, json_string_value(values->json))));
    }
    return list->count ? drop_repeats(list)
                       : kwi_part_fail(values, "the list is empty, so no configuration is legal");
}

static kw_status read_parameter(kwi_t1 *problem, const kwi_part *parameter, int64_t *steps)
{
    const char *name = NULL;
    KWI_TRY(kwi_part_check(parameter, JSON_OBJECT, true));
    KWI_TRY(kwi_part_text(parameter, "Name", true, &name));
    if (kwi_tunable_find(&problem->pragmas, name))
        return kwi_part_fail(parameter, "the parameter '%s' comes twice", name);
    const kwi_part values = kwi_part_get(parameter, "Values");
    KWI_SCOPED(kwi_python_list_free) kwi_python_list list = {.steps = *steps};
    const kw_status status = read_values(&values, &list);
    *steps = list.steps;
    if (status)
        return kwi_fail(status, "%s (the parameter '%s')", kw_last_error(), name);
    return kwi_part_locate(
        parameter,
        kwi_tunable_set(&problem->pragmas, name, (const char *const *)list.values, list.count));
}

static kw_status read_conditions(kwi_t1 *problem, const kwi_part *conditions)
{
    KWI_TRY(kwi_part_check(conditions, JSON_ARRAY, false));
    for (size_t i = 0; i < json_array_size(conditions->json); i++) {
        const kwi_part condition = kwi_part_item(conditions, i);
        const char *text = NULL;
        KWI_TRY(kwi_part_check(&condition, JSON_OBJECT, true));
        KWI_TRY(kwi_part_text(&condition, "Expression", true, &text));
        const kwi_requirement requirement = {(char *)text, conditions->file, .is_python = true};
        KWI_TRY(kwi_part_locate(&condition, kwi_requirement_add(&problem->pragmas, &requirement)));
    }
    return KW_OK;
}

kw_status kwi_t1_read_formula(const kwi_part *part, kwi_text *formula)
{
    kwi_text_add(formula, "(");
    if (!kwi_json_value_text(part->json, formula))
        return kwi_part_fail(part, "this %s a number, or an expression in quotes",
                             part->json ? "must be" : "is missing; it is");
    kwi_text_add(formula, ")");
    return kwi_text_status(formula);
}

kw_status kwi_t1_read_space(kwi_t1 *problem, const char *path)
{
    *problem = (kwi_t1){.root = {.file = path}};
    KWI_TRY(kwi_json_read(path, MOST_BYTES, &problem->root.json));
    KWI_TRY(kwi_part_check(&problem->root, JSON_OBJECT, true));
    const kwi_part space = kwi_part_get(&problem->root, "ConfigurationSpace");
    const kwi_part parameters = kwi_part_get(&space, "TuningParameters"),
                   conditions = kwi_part_get(&space, "Conditions");
    KWI_TRY(kwi_part_check(&space, JSON_OBJECT, true));
    KWI_TRY(kwi_part_check(&parameters, JSON_ARRAY, true));
    if (json_array_size(parameters.json) > MOST_PARAMETERS)
        return kwi_part_fail(&parameters, "there are more than the limit of %d", MOST_PARAMETERS);
    size_t varying = 0;
    int64_t steps = 0;
    for (size_t i = 0; i < json_array_size(parameters.json); i++) {
        const kwi_part parameter = kwi_part_item(&parameters, i);
        KWI_TRY(read_parameter(problem, &parameter, &steps));
        if ((varying += problem->pragmas.tunables[i].count > 1) > KWI_MAX_VARYING)
            return kwi_part_fail(&parameters, "more than the limit of %d have several values",
                                 KWI_MAX_VARYING);
    }
    return read_conditions(problem, &conditions);
}

bool kwi_t1_default(const kwi_t1 *problem, size_t index, kwi_text *value)
{
    const kwi_part space = kwi_part_get(&problem->root, "ConfigurationSpace");
    const kwi_part parameters = kwi_part_get(&space, "TuningParameters"),
                   parameter = kwi_part_item(&parameters, index);
    const json_t *given = kwi_part_get(&parameter, "Default").json;
    return kwi_json_value_text(json_is_array(given) ? json_array_get(given, 0) : given, value);
}
