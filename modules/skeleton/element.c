#include "skeleton/element.h"

#include <stdio.h>
#include <string.h>

kwm_element kwm_element_of(kw_type type)
{
    kwm_element element = {.type = type, .size = kw_type_size(type)};
    snprintf(element.spelling, sizeof element.spelling, "%s", kw_type_spelling(type));
    return element;
}

kwm_element kwm_element_resolve(kwm_element element, kw_type precision)
{
    return element.is_real ? kwm_element_of(precision) : element;
}

static void classify(kwm_element *element)
{
    element->is_real = strcmp(element->spelling, "real") == 0;
    element->is_struct = !element->is_real;
    element->type = KW_U32;
    if (kw_type_of_spelling(element->spelling, &element->type))
        *element = kwm_element_of(element->type);
}

kw_status kwm_element_read(const char *text, size_t length, kwm_element *element, char *name,
                           bool *is_pointer)
{
    /* A type alone is read as a parameter with a name of our own. */
    char whole[8 * KWM_MAX_NAME];
    kw_declaration parameter;
    const int size = snprintf(whole, sizeof whole, "%.*s%s", (int)length, text, name ? "" : " x");
    const kw_status status =
        (size_t)size < sizeof whole ? kw_declaration_read(whole, &parameter) : KW_ERROR_INPUT;
    if (status == KW_ERROR_MEMORY)
        return status;
    if (status || parameter.stars > (name != NULL))
        return kwi_fail(KW_ERROR_INPUT, "cannot read '%.*s': write %s", (int)length, text,
                        name ? "each argument as 'float x' or 'float *table', with commas between"
                             : "a type such as float, or the name of a struct");
    if (name) {
        snprintf(name, KWM_MAX_NAME, "%s", parameter.name);
        *is_pointer = parameter.stars;
    }
    *element = (kwm_element){0};
    snprintf(element->spelling, sizeof element->spelling, "%s", parameter.type);
    classify(element);
    return KW_OK;
}
