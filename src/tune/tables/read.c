/* Opens a parameter table, hands it to the reader of its format, and checks the result. */
#include <string.h>

#include "base/plain.h"
#include "tune/tables/table.h"

kw_status kwi_table_read(kwi_table *table, const kw_source *source, const char *prefix)
{
    if (!source->path && !source->text)
        return kwi_fail(KW_ERROR_INPUT, "the kw_source has neither a path nor a text");
    const char *path = source->path ? source->path : "the table";
    KWI_TEXT(plain);
    KWI_TRY(kwi_table_start(table, path, prefix));
    KWI_TRY(kwi_source_text(&(kw_source){path, source->text, source->size}, KWI_MAX_TABLE_BYTES,
                            &plain));
    const char *text = kwi_text_string(&plain), first = text[strspn(text, " \t\n")];
    if (kwi_has_extension(path, "json") || first == '{')
        KWI_TRY(kwi_table_read_json(table, text));
    else if (kwi_has_extension(path, "h") ||
             (!kwi_has_extension(path, "csv") && (first == '#' || first == '/')))
        KWI_TRY(kwi_table_read_header(table, text));
    else
        KWI_TRY(kwi_table_read_csv(table, text));
    return kwi_table_check(table);
}
