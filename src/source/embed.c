#include "source/embed.h"

#include <string.h>

#include "base/file.h"
#include "source/unit.h"

kw_status kwi_embed(const char *path, const char *name, const char *symbol, kwi_text *text)
{
    KWI_TEXT(bytes);
    KWI_TRY(kwi_file_read(path, KWI_MAX_SOURCE_BYTES, &bytes));
    /* An array, because compilers may limit the length of a string. */
    kwi_text_printf(text, "static const unsigned char %s_text[] = {", symbol);
    for (size_t i = 0; i < bytes.size; i++)
        kwi_text_printf(text, "%s%d,", i % 24 ? "" : "\n", (unsigned char)bytes.data[i]);
    kwi_text_printf(text, "0};\nconst kw_source %s = {.path = ", symbol);
    kwi_text_add_literal(text, name, strlen(name));
    kwi_text_printf(text, ", .text = (const char *)%s_text, .size = %zu, .embedded = true};\n",
                    symbol, bytes.size);
    return kwi_text_status(text);
}
