/* The CSV form: a column for each architecture, and a JSON value in each cell. */
#include <csv.h>
#include <string.h>

#include "base/csv.h"
#include "base/list.h"
#include "base/number.h"
#include "base/suggest.h"
#include "tune/tables/table.h"

#define CORNER "Architecture"

typedef struct reader {
    kwi_table *table;
    const char *columns[KWI_MAX_ARCHITECTURES + 1];
    size_t names; /* the column that has those of the entries */
    bool has_head;
    int section;
} reader;

static kw_status read_head(reader *in, const kwi_csv_row *cells)
{
    while (in->names < cells->count && !kwi_same_word(kwi_csv_cell(cells, in->names), CORNER))
        in->names++;
    if (in->names == cells->count)
        return kwi_fail(KW_ERROR_INPUT, "the first row must be " CORNER ", then default and the "
                                        "architectures; remove any rows above it");
    if (cells->count > KWI_COUNT(in->columns))
        return kwi_fail(KW_ERROR_INPUT, "a table has at most %d architectures",
                        KWI_MAX_ARCHITECTURES);
    for (size_t i = 0; i < cells->count; i++) {
        if (i == in->names || !*kwi_csv_cell(cells, i))
            continue;
        KWI_TRY(kwi_table_add_column(in->table, kwi_csv_cell(cells, i), &in->columns[i]));
        for (size_t other = 0; other < i; other++)
            if (in->columns[other] == in->columns[i])
                return kwi_fail(KW_ERROR_INPUT, "there are two columns for %s", in->columns[i]);
    }
    in->has_head = true;
    return KW_OK;
}

static kw_status read_title(reader *in, const kwi_csv_row *cells)
{
    char title[32];
    size_t section = 0;
    kwi_format(title, sizeof title, "%.*s", (int)strcspn(kwi_csv_cell(cells, in->names), ":"),
               kwi_csv_cell(cells, in->names));
    KWI_TRY(KWI_CHOOSE("section", title, kwi_section_names, &section));
    in->section = (int)section;
    for (size_t i = 0; i < cells->count; i++)
        if (i != in->names && *kwi_csv_cell(cells, i))
            return kwi_fail(KW_ERROR_INPUT, "the row of the section %s can hold no values", title);
    return KW_OK;
}

/* We write none, so that O2 reads our files. */
static kw_status read_version(const reader *in, const kwi_csv_row *cells)
{
    int64_t version = 0;
    size_t column = 0;
    while (column < cells->count && (column == in->names || !*kwi_csv_cell(cells, column)))
        column++;
    if (!kwi_parse_integer(kwi_csv_cell(cells, column), &version) || version < 1)
        return kwi_fail(KW_ERROR_INPUT, "the version is a whole number, such as %d",
                        KWI_TABLE_VERSION);
    return version > KWI_TABLE_VERSION
               ? kwi_fail(KW_ERROR_INPUT, "this is from a newer Kernwise: upgrade to read it")
               : KW_OK;
}

static kw_status read_entry(reader *in, const kwi_csv_row *cells)
{
    json_t *row = NULL;
    if (in->section < 0 && kwi_same_word(kwi_csv_cell(cells, in->names), "version"))
        return read_version(in, cells);
    if (in->section < 0)
        return kwi_fail(KW_ERROR_INPUT, "'%.80s' is in no section: put CORE:, LB: or PAR: above it",
                        kwi_csv_cell(cells, in->names));
    KWI_TRY(kwi_table_add_row(in->table, in->section, kwi_csv_cell(cells, in->names), cells->line,
                              &row));
    for (size_t i = 0; i < cells->count; i++) {
        const char *text = kwi_csv_cell(cells, i);
        if (i == in->names || !*text)
            continue;
        if (i >= KWI_COUNT(in->columns) || !in->columns[i])
            return kwi_fail(KW_ERROR_INPUT,
                            "'%.80s' is in column %zu, which has no architecture; a list needs "
                            "quotes, as in \"[256, 4]\"",
                            text, i + 1);
        /* Few people type a name with JSON's quotes within those of CSV. */
        json_error_t error;
        json_auto_t *value = json_loads(text, JSON_DECODE_ANY, &error);
        if (!value && !*error.text)
            return kwi_out_of_memory();
        const kw_status status = kwi_table_set(in->table, in->section, row, in->columns[i],
                                               value ? value : json_array_get(cells->cells, i));
        if (status)
            return kwi_fail(status, "%s for %s is '%.80s', but %s", kwi_csv_cell(cells, in->names),
                            in->columns[i], text, kw_last_error());
    }
    return KW_OK;
}

static kw_status take_row(void *user, const kwi_csv_row *cells)
{
    reader *in = user;
    return !in->has_head                                        ? read_head(in, cells)
           : kwi_ends_with(kwi_csv_cell(cells, in->names), ":") ? read_title(in, cells)
                                                                : read_entry(in, cells);
}

kw_status kwi_table_read_csv(kwi_table *table, const char *text)
{
    reader in = {table, .section = -1};
    KWI_TRY(kwi_csv_read(table->path, text, take_row, &in));
    return in.has_head ? KW_OK : kwi_fail(KW_ERROR_INPUT, "%s is empty", table->path);
}

static kw_status write_cell(json_t *value, kwi_text *text)
{
    kwi_text_add(text, ",");
    KWI_FREED char *json = value ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
    if (!json)
        return value ? kwi_out_of_memory() : KW_OK;
    if (json_is_integer(value)) {
        kwi_text_add(text, json);
        return KW_OK;
    }
    const size_t size = csv_write(NULL, 0, json, strlen(json));
    char *room = kwi_text_extend(text, size);
    if (room)
        csv_write(room, size, json, strlen(json));
    return KW_OK;
}

static kw_status write_row(const kwi_table *table, const char *name, const char *ending,
                           json_t *row, kwi_text *text)
{
    kwi_text_printf(text, "%s%s", name, ending);
    for (size_t i = 0; i < json_array_size(table->architectures); i++)
        KWI_TRY(write_cell(
            json_object_get(row, json_string_value(json_array_get(table->architectures, i))),
            text));
    kwi_text_add(text, "\n");
    return KW_OK;
}

kw_status kwi_table_write_csv(const kwi_table *table, kwi_text *text)
{
    kwi_text_add(text, CORNER);
    for (size_t i = 0; i < json_array_size(table->architectures); i++)
        kwi_text_printf(text, ",%s", json_string_value(json_array_get(table->architectures, i)));
    kwi_text_add(text, "\n");
    for (int section = 0; section < KWI_SECTION_COUNT; section++) {
        const char *name = NULL;
        json_t *row = NULL;
        KWI_TRY(write_row(table, "", "", NULL, text));
        KWI_TRY(write_row(table, kwi_section_names[section], ":", NULL, text));
        json_object_foreach(table->sections[section], name, row)
        {
            KWI_TRY(write_row(table, name, "", row, text));
        }
    }
    return kwi_text_status(text);
}
