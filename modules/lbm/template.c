/* Filling in the marked places of a kernel file, for stand-alone source. */
#include "lbm/template.h"

#include <string.h>

static const char mark[] = "//// ";
static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

void kwm_template_set(kwm_template *page, const char *name, const char *value)
{
    size_t index = 0;
    while (index < page->count && strcmp(page->holes[index].name, name) != 0)
        index++;
    page->count += index == page->count;
    page->holes[index] = (kwm_hole){name, value};
}

static const kwm_hole *hole_at(const kwm_template *page, const char *text)
{
    for (const kwm_hole *hole = page->holes; hole < page->holes + page->count; hole++) {
        const size_t length = strlen(hole->name);
        if (strncmp(text, hole->name, length) == 0 &&
            (!strchr(letters, *text) || strspn(text, letters) == length))
            return hole;
    }
    return NULL;
}

void kwm_template_write(const kwm_template *page, const char *text)
{
    while (*text && strncmp(text, mark, strlen(mark)) != 0) {
        const kwm_hole *hole = hole_at(page, text);
        const size_t word = strspn(text, letters);
        if (hole) {
            kwm_template_write(page, hole->value);
            text += strlen(hole->name);
            text += !*hole->value && *text == ' ';
        } else {
            fwrite(text, 1, word + !word, page->out);
            text += word + !word;
        }
    }
}

const char *kwm_template_piece(const char *text, const char *name)
{
    char line[64];
    snprintf(line, sizeof line, "%s%s\n", mark, name);
    return strstr(text, line) + strlen(line);
}
