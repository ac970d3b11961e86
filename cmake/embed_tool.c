/* The build's own embedding tool: kernwise-embed FILE NAME SYMBOL OUTPUT.c */
#include <stdio.h>

#include "base/file.h"
#include "source/embed.h"

int main(int count, char **words)
{
    KWI_TEXT(text);
    kwi_text_add(&text, "#include <kernwise/source.h>\n");
    kw_status status = count == 5 ? kwi_embed(words[1], words[2], words[3], &text)
                                  : kwi_fail(KW_ERROR_INPUT, "expected FILE NAME SYMBOL OUTPUT.c");
    if (!status)
        status = kwi_file_write(words[4], text.data, text.size);
    if (status)
        fprintf(stderr, "kernwise-embed: %s\n", kw_last_error());
    return status ? 1 : 0;
}
