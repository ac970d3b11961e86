#include "expr/json_value.h"

#include <math.h>
#include <string.h>

#include "expr/python_list.h"

json_t *kwi_json_value(const char *text)
{
    kwi_value value = {0};
    if (!kwi_value_parse(text, &value) || !isfinite(value.real) ||
        strcmp(kwi_value_label(value).text, text) != 0)
        return kwi_json_text(text);
    return value.is_real ? json_real(value.real) : json_integer(value.integer);
}

bool kwi_json_value_text(const json_t *value, kwi_text *text)
{
    const kwi_value number = {json_is_real(value), json_integer_value(value) + json_is_true(value),
                              json_real_value(value)};
    kwi_text_add(text,
                 json_is_string(value) ? json_string_value(value) : kwi_value_label(number).text);
    return json_is_string(value) || json_is_number(value) || json_is_boolean(value);
}
