/* Copying, comparing and classifying plain strings. */
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"

kw_status kwi_string_set(char **target, const char *string)
{
    char *copy = strdup(string);
    if (!copy)
        return kwi_out_of_memory();
    free(*target);
    *target = copy;
    return KW_OK;
}

bool kwi_same_word(const char *a, const char *b)
{
    return strcasecmp_l(a, b, kwi_c_locale()) == 0;
}

bool kwi_contains_word(const char *text, const char *part)
{
    for (; *text; text++)
        if (strncasecmp_l(text, part, strlen(part), kwi_c_locale()) == 0)
            return true;
    return false;
}

bool kwi_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool kwi_ends_with(const char *string, const char *suffix)
{
    const size_t length = strlen(string);
    return length >= strlen(suffix) && strcmp(string + length - strlen(suffix), suffix) == 0;
}

size_t kwi_identifier_length(const char *string)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return *string > '9' ? strspn(string, allowed) : 0;
}

bool kwi_is_identifier(const char *string)
{
    return *string && string[kwi_identifier_length(string)] == '\0';
}

const char *kwi_skip_mark(const char *text)
{
    return kwi_starts_with(text, "\xEF\xBB\xBF") ? text + 3 : text;
}
