/* The CSV form: a column for each architecture, and a JSON value in each cell. */
#include <csv.h>
#include <string.h>

#include "base/list.h"
#include "base/suggest.h"
#include "formats/sheet.h"

#define CORNER "Architecture"

typedef struct reader {
    kwi_sheet *table;
    json_t *cells; /* of the row that is being read */
    const char *columns[KWI_MAX_ARCHITECTURES + 1];
    bool has_head;
    int section, line;
    kw_status status;
} reader;

static const char *cell_at(const reader *in, size_t index)
{
    return json_string_value(json_array_get(in->cells, index));
}

static kw_status read_head(reader *in)
{
    if (!kwi_same_word(cell_at(in, 0), CORNER))
        return kwi_fail(KW_ERROR_INPUT, "the first row must be " CORNER ", then default and the "
                                        "architectures; remove any rows above it");
    if (json_array_size(in->cells) > KWI_COUNT(in->columns))
        return kwi_fail(KW_ERROR_INPUT, "a table has at most %d architectures",
                        KWI_MAX_ARCHITECTURES);
    for (size_t i = 1; i < json_array_size(in->cells); i++) {
        if (!*cell_at(in, i))
            continue;
        KWI_TRY(kwi_sheet_add_column(in->table, cell_at(in, i), &in->columns[i]));
        for (size_t other = 1; other < i; other++)
            if (in->columns[other] == in->columns[i])
                return kwi_fail(KW_ERROR_INPUT, "there are two columns for %s", in->columns[i]);
    }
    in->has_head = true;
    return KW_OK;
}

static kw_status read_title(reader *in)
{
    char title[32];
    size_t section = 0;
    kwi_format(title, sizeof title, "%.*s", (int)strcspn(cell_at(in, 0), ":"), cell_at(in, 0));
    KWI_TRY(KWI_CHOOSE("section", title, kwi_section_names, &section));
    in->section = (int)section;
    return json_array_size(in->cells) == 1
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT, "the row of the section %s can hold no values", title);
}

static kw_status read_entry(reader *in)
{
    json_t *row = NULL;
    if (in->section < 0)
        return kwi_fail(KW_ERROR_INPUT, "'%.80s' is in no section: put CORE:, LB: or PAR: above it",
                        cell_at(in, 0));
    KWI_TRY(kwi_sheet_add_row(in->table, in->section, cell_at(in, 0), in->line, &row));
    for (size_t i = 1; i < json_array_size(in->cells); i++) {
        const char *text = cell_at(in, i);
        if (!*text)
            continue;
        if (i >= KWI_COUNT(in->columns) || !in->columns[i])
            return kwi_fail(KW_ERROR_INPUT,
                            "'%.80s' is in column %zu, which has no architecture; a list needs "
                            "quotes, as in \"[256, 4]\"",
                            text, i + 1);
        /* Few people type a name with JSON's quotes within those of CSV. */
        json_auto_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
        const kw_status status = kwi_sheet_set(in->table, in->section, row, in->columns[i],
                                               value ? value : json_array_get(in->cells, i));
        if (status)
            return kwi_fail(status, "%s for %s is '%.80s', but %s", cell_at(in, 0), in->columns[i],
                            text, kw_last_error());
    }
    return KW_OK;
}

static void take_cell(void *bytes, size_t size, void *user)
{
    reader *in = user;
    const char *text = size ? bytes : "";
    while (size && strchr(" \t\n", text[size - 1]))
        size--;
    for (; size && strchr(" \t\n", *text); size--)
        text++;
    if (json_array_append_new(in->cells, json_stringn_nocheck(text, size)))
        in->status = kwi_out_of_memory();
}

static void take_row(int end, void *user)
{
    (void)end;
    reader *in = user;
    size_t count = json_array_size(in->cells);
    while (count && !*cell_at(in, count - 1))
        json_array_remove(in->cells, --count);
    if (count && !in->status)
        in->status = !in->has_head                        ? read_head(in)
                     : kwi_ends_with(cell_at(in, 0), ":") ? read_title(in)
                                                          : read_entry(in);
    json_array_clear(in->cells);
}

static void free_parser(struct csv_parser *parser)
{
    csv_free(parser);
}

kw_status kwi_sheet_read_csv(kwi_sheet *table, const char *text)
{
    json_auto_t *cells = json_array();
    reader in = {table, cells, .section = -1};
    KWI_SCOPED(free_parser) struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    /* Spreadsheets separate by the custom of their country. */
    const char *delimiter = strpbrk(text + strspn(text, " \t\n,;"), ",;\t\n");
    csv_set_delim(&parser, delimiter && *delimiter != '\n' ? (unsigned char)*delimiter : ',');
    for (size_t length; *text && !in.status && !csv_error(&parser); text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        in.line++;
        csv_parse(&parser, text, length, take_cell, take_row, &in);
    }
    if (!in.status && (csv_error(&parser) || csv_fini(&parser, take_cell, take_row, &in)))
        in.status =
            kwi_fail(KW_ERROR_INPUT, "a quote is misplaced or never closed; within a quoted "
                                     "cell, write each quote twice");
    if (!in.status && !in.has_head)
        return kwi_fail(KW_ERROR_INPUT, "%s is empty", table->path);
    return kwi_locate(in.status, table->path, in.line);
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

static kw_status write_row(const kwi_sheet *table, const char *name, const char *ending,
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

kw_status kwi_sheet_write_csv(const kwi_sheet *table, kwi_text *text)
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
