#include "base/csv.h"

#include <csv.h>
#include <string.h>

typedef struct reader {
    kwi_csv_row row;
    kw_status (*take)(void *user, const kwi_csv_row *row);
    void *user;
    kw_status status;
} reader;

const char *kwi_csv_cell(const kwi_csv_row *row, size_t index)
{
    return index < row->count ? json_string_value(json_array_get(row->cells, index)) : "";
}

static void end_cell(void *bytes, size_t size, void *user)
{
    reader *in = user;
    const char *text = size ? bytes : "";
    while (size && strchr(" \t\n", text[size - 1]))
        size--;
    for (; size && strchr(" \t\n", *text); size--)
        text++;
    if (in->status)
        return;
    if (json_array_append_new(in->row.cells, json_stringn_nocheck(text, size)))
        in->status = kwi_out_of_memory();
    in->row.width++;
    in->row.count = size ? in->row.width : in->row.count;
}

static void end_row(int mark, void *user)
{
    (void)mark;
    reader *in = user;
    if (in->row.count && !in->status)
        in->status = in->take(in->user, &in->row);
    json_array_clear(in->row.cells);
    in->row.count = in->row.width = 0;
}

/* Spreadsheets separate by the custom of their country, and Excel may say which on a first line. */
static const char *find_delimiter(const char *text, kwi_csv_row *row)
{
    if (kwi_starts_with(text, "sep=") && text[4] && strchr(",;\t", text[4])) {
        row->delimiter = text[4];
        return strchrnul(text, '\n');
    }
    const char *first = strpbrk(text + strspn(text, " \t\n,;"), ",;\t\n");
    row->delimiter = (char)(first && *first != '\n' ? *first : ',');
    return text;
}

kw_status kwi_csv_read(const char *path, const char *text,
                       kw_status (*take)(void *user, const kwi_csv_row *row), void *user)
{
    json_auto_t *cells = json_array();
    reader in = {{cells}, take, user};
    KWI_SCOPED(csv_free) struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    text = find_delimiter(text, &in.row);
    csv_set_delim(&parser, (unsigned char)in.row.delimiter);
    for (size_t length; *text && !in.status && !csv_error(&parser); text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        in.row.line++;
        /* Its buffer grows by this much at a time, which must keep pace with a long cell. */
        csv_set_blk_size(&parser, KWI_MAX(csv_get_buffer_size(&parser), length + 128));
        csv_parse(&parser, text, length, end_cell, end_row, &in);
    }
    if (!in.status && (csv_error(&parser) || csv_fini(&parser, end_cell, end_row, &in)))
        in.status = csv_error(&parser) == CSV_ENOMEM
                        ? kwi_out_of_memory()
                        : kwi_fail(KW_ERROR_INPUT, "a quote is misplaced or never closed; within a "
                                                   "quoted cell, write each quote twice");
    return kwi_locate(in.status, path, in.row.line);
}
