/* The JSON form, which nests section, name, architecture and value. */
#include <string.h>

#include "base/json.h"
#include "base/list.h"
#include "base/suggest.h"
#include "tune/tables/table.h"

static kw_status read_json_row(kwi_table *table, kwi_section section, const char *name,
                               json_t *cells)
{
    if (!json_is_object(cells))
        return kwi_fail(KW_ERROR_INPUT,
                        "expected values by architecture, as in {\"default\": 256}");
    json_t *row = NULL, *value = NULL;
    const char *architecture = NULL, *column = NULL;
    KWI_TRY(kwi_table_add_row(table, section, name, 0, &row));
    json_object_foreach(cells, architecture, value)
    {
        KWI_TRY(kwi_table_add_column(table, architecture, &column));
        if (json_object_get(row, column))
            return kwi_fail(KW_ERROR_INPUT, "%s is given twice", column);
        KWI_TRY(kwi_table_set(table, section, row, column, value));
    }
    return KW_OK;
}

static kw_status read_json_section(kwi_table *table, const char *title, json_t *rows)
{
    size_t section = 0;
    const char *name = NULL;
    json_t *cells = NULL;
    KWI_TRY(KWI_CHOOSE("section", title, kwi_section_names, &section));
    if (!json_is_object(rows))
        return kwi_fail(KW_ERROR_INPUT, "the section %s must be an object of entries", title);
    json_object_foreach(rows, name, cells)
    {
        const kw_status status = read_json_row(table, section, name, cells);
        if (status)
            return kwi_fail(status, "%s in %s: %s", name, title, kw_last_error());
    }
    return KW_OK;
}

kw_status kwi_table_read_json(kwi_table *table, const char *text)
{
    json_auto_t *root = NULL;
    KWI_TRY(kwi_json_parse_strictly(text, table->path, &root));
    if (json_number_value(kwi_json_get(root, "version")) > KWI_TABLE_VERSION)
        return kwi_fail(KW_ERROR_INPUT, "%s is from a newer Kernwise: upgrade to read it",
                        table->path);
    if (json_object_size(root) == (kwi_json_get(root, "version") != NULL))
        return kwi_fail(KW_ERROR_INPUT, "%s has none of the sections CORE, LB and PAR",
                        table->path);
    const char *title = NULL;
    json_t *rows = NULL;
    json_object_foreach(root, title, rows)
    {
        const kw_status status =
            kwi_same_word(title, "version") ? KW_OK : read_json_section(table, title, rows);
        if (status)
            return kwi_fail(status, "%s: %s", table->path, kw_last_error());
    }
    return KW_OK;
}

/* A column with no value of its own would be lost, so the first entry names it with a null. */
static void keep_empty_columns(const kwi_table *table, json_t *root)
{
    json_auto_t *filled = json_pack("{s:n}", KWI_DEFAULT_COLUMN);
    json_t *first = NULL, *rows = NULL, *row = NULL;
    const char *title = NULL, *name = NULL;
    json_object_foreach(root, title, rows)
    {
        json_object_foreach(rows, name, row)
        {
            first = first ? first : row;
            json_object_update(filled, row);
        }
    }
    for (size_t i = 0; i < json_array_size(table->architectures); i++) {
        const char *column = json_string_value(json_array_get(table->architectures, i));
        if (!json_object_get(filled, column))
            json_object_set_new(first, column, json_null());
    }
}

kw_status kwi_table_write_json(const kwi_table *table, kwi_text *text)
{
    json_auto_t *root = json_object();
    for (int section = 0; section < KWI_SECTION_COUNT; section++)
        json_object_set_new(root, kwi_section_names[section],
                            json_deep_copy(table->sections[section]));
    keep_empty_columns(table, root);
    KWI_FREED char *json = json_dumps(root, JSON_INDENT(2));
    if (!json)
        return kwi_out_of_memory();
    kwi_text_printf(text, "%s\n", json);
    return kwi_text_status(text);
}
