#include "source/lines.h"

#include <stdlib.h>
#include <string.h>

/* The inverse of kwi_text_add_literal, from after its opening quote. */
static void add_unquoted(kwi_text *log, const char *text)
{
    for (; *text && *text != '"' && *text != '\n'; text++) {
        char byte = *text;
        if (byte == '\\' && strspn(text + 1, "01234567") >= 3) {
            byte = (char)((text[1] - '0') << 6 | (text[2] - '0') << 3 | (text[3] - '0'));
            text += 3;
        } else if (byte == '\\' && text[1]) {
            byte = (char)(*++text == 'n' ? '\n' : *text);
        }
        kwi_text_append(log, &byte, 1);
    }
}

/* Follows the #line directives up to that line of the text. False if none comes before it. */
static bool add_origin(kwi_text *log, const char *text, long wanted)
{
    const char *file = NULL;
    long line = 0;
    for (long count = 1; count < wanted && *text; count++, line++) {
        char *end = NULL;
        const long given = kwi_starts_with(text, "#line ") ? strtol(text + 6, &end, 10) : 0;
        if (given > 0 && given <= INT32_MAX && kwi_starts_with(end, " \"")) {
            file = end + 2;
            line = given - 1;
        }
        text = strchrnul(text, '\n');
        text += *text != '\0';
    }
    if (!file)
        return false;
    add_unquoted(log, file);
    kwi_text_printf(log, ":%ld", line);
    return true;
}

/* Appends the place that starts the line if it needs rewriting, and returns what follows it. */
static const char *add_place(kwi_text *log, const char *text, const char *line)
{
    static const char *const whole_text[] = {"<kernel>:", "<source>:", "input.cl:"};
    char *end = NULL;
    for (size_t i = 0; i < KWI_COUNT(whole_text); i++)
        if (kwi_starts_with(line, whole_text[i]))
            return add_origin(log, text, strtol(line + strlen(whole_text[i]), &end, 10)) ? end
                                                                                         : line;

    const char *close = memmem(line, strcspn(line, "\n"), "): ", 3);
    const char *open = close ? memrchr(line, '(', (size_t)(close - line)) : NULL;
    const long number = open && *line != ' ' ? strtol(open + 1, &end, 10) : 0;
    if (!number || end != close)
        return line;
    kwi_text_printf(log, "%.*s:%ld", (int)(open - line), line, number);
    return close + 1;
}

void kwi_lines_restore(const char *text, kwi_text *log)
{
    KWI_SCOPED(kwi_text_free) kwi_text given = *log;
    *log = (kwi_text){0};
    for (const char *line = kwi_text_string(&given); *line;) {
        const char *rest = add_place(log, text, line);
        line = strchrnul(rest, '\n');
        line += *line != '\0';
        kwi_text_append(log, rest, (size_t)(line - rest));
    }
}
