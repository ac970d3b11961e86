/* Opens a parameter table, hands it to the reader of its format, and checks the result. */
#include <string.h>

#include "base/plain.h"
#include "tune/tables/table.h"

static kw_status read_file(kwi_table *table, const kw_source *source, const char *prefix)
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
    return KW_OK;
}

/* An entry with a default has a value for every architecture, so it replaces the whole row. */
static kw_status lay_over(kwi_table *table, const kwi_table *layer)
{
    const char *name = NULL, *given = NULL, *column = NULL;
    json_t *cells = NULL, *value = NULL;
    for (size_t i = 0; i < json_array_size(layer->architectures); i++)
        KWI_TRY(kwi_table_add_column(
            table, json_string_value(json_array_get(layer->architectures, i)), &column));
    for (int section = 0; section < KWI_SECTION_COUNT; section++)
        json_object_foreach(layer->sections[section], name, cells)
        {
            json_t *row = json_object_get(table->sections[section], name);
            KWI_TRY(row ? KW_OK : kwi_table_add_row(table, section, name, 0, &row));
            json_object_del(table->lines[section], name);
            if (json_object_get(cells, KWI_DEFAULT_COLUMN))
                json_object_clear(row);
            json_object_foreach(cells, given, value)
            {
                if (json_object_set(row, kwi_table_find_column(table, given), value))
                    return kwi_out_of_memory();
            }
        }
    KWI_TEXT(both);
    kwi_text_printf(&both, "%s with %s", table->path, layer->path);
    KWI_TRY(kwi_text_status(&both));
    return kwi_string_set(&table->path, both.data);
}

kw_status kwi_table_read(kwi_table *table, const kw_source *source, const kw_source *const *layers,
                         const char *prefix)
{
    KWI_TRY(read_file(table, source, prefix));
    for (; layers && *layers; layers++) {
        KWI_TABLE(layer);
        KWI_TRY(read_file(&layer, *layers, prefix));
        KWI_TRY(lay_over(table, &layer));
    }
    return kwi_table_check(table);
}
