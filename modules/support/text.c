#include "support/text.h"

#include <stdlib.h>
#include <string.h>

static ssize_t append(void *cookie, const char *bytes, size_t size)
{
    char **text = cookie;
    const size_t length = *text ? strlen(*text) : 0;
    char *longer = realloc(*text, length + size + 1);
    if (!longer)
        return 0;
    memcpy(longer + length, bytes, size);
    longer[length + size] = '\0';
    *text = longer;
    return (ssize_t)size;
}

FILE *kwm_text_open(char **text)
{
    return fopencookie(text, "w", (cookie_io_functions_t){.write = append});
}
