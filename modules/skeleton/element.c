#include "skeleton/element.h"

#include <stdio.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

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

/* Appends the words with one space between them, but for qualifiers. False if anything else is
 * there. */
static bool join_words(const char *text, const char *end, char *joined, size_t room, int *stars)
{
    static const char qualifiers[] = " const restrict KW_IN KW_GLOBAL ";
    for (size_t length, used = 0; text < end; text += length ? length : 1) {
        length = strspn(text, LETTERS);
        *stars += *text == '*';
        if (length ? *text <= '9' || used + length + 3 > room : !strchr(" \t\r\n*", *text))
            return false;
        char word[2 * KWM_MAX_NAME + 4];
        snprintf(word, sizeof word, " %.*s ", (int)length, text);
        if (length && !strstr(qualifiers, word))
            used += (size_t)snprintf(joined + used, room - used, "%s%.*s", used ? " " : "",
                                     (int)length, text);
    }
    return true;
}

kw_status kwm_element_read(const char *text, size_t length, kwm_element *element, char *name,
                           bool *is_pointer)
{
    char words[2 * KWM_MAX_NAME] = "";
    int stars = 0;
    const bool is_plain = join_words(text, text + length, words, sizeof words, &stars);
    char *last = name ? strrchr(words, ' ') : words + strlen(words);
    if (!is_plain || !last || last == words || last - words >= KWM_MAX_NAME ||
        strlen(last) >= KWM_MAX_NAME || stars > (name != NULL))
        return kwi_fail(KW_ERROR_INPUT, "cannot read '%.*s': write %s", (int)length, text,
                        name ? "each argument as 'float x' or 'float *table', with commas between"
                             : "a type such as float, or the name of a struct");
    if (name) {
        snprintf(name, KWM_MAX_NAME, "%s", last + 1);
        *is_pointer = stars;
    }
    *element = (kwm_element){0};
    memcpy(element->spelling, words, (size_t)(last - words));
    classify(element);
    return KW_OK;
}
