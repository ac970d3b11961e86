/* A recorded space as CSV: a column for each parameter, `time_ms`, and perhaps `compile_ms` and
 * `status`. */
#include <string.h>

#include "base/csv.h"
#include "base/number.h"
#include "base/plain.h"
#include "tune/formats/recording.h"

typedef enum column_kind { IGNORED, PARAMETER, TIME, STATUS } column_kind;

typedef struct reader {
    kwi_recording *recording;
    kwi_text kinds; /* a byte for each column, once the header is read */
} reader;

static void free_reader(reader *in)
{
    kwi_text_free(&in->kinds);
}

static kw_status take_header(reader *in, const kwi_csv_row *row)
{
    for (size_t i = 0; i < row->width; i++) {
        const char *name = kwi_csv_cell(row, i);
        const column_kind kind = !*name || kwi_same_word(name, "compile_ms") ? IGNORED
                                 : kwi_same_word(name, "time_ms")            ? TIME
                                 : kwi_same_word(name, "status")             ? STATUS
                                                                             : PARAMETER;
        kwi_text_append(&in->kinds, &(char){(char)kind}, 1);
    }
    KWI_TRY(kwi_text_status(&in->kinds));
    const char *time = memchr(in->kinds.data, TIME, row->width);
    if (!time || time != memrchr(in->kinds.data, TIME, row->width))
        return kwi_fail(KW_ERROR_INPUT, "this is neither JSON nor CSV with one column time_ms in "
                                        "its first row; remove any rows above the header");
    for (size_t i = 0; i < row->width; i++)
        if (in->kinds.data[i] == PARAMETER)
            KWI_TRY(kwi_recording_add_name(in->recording, kwi_csv_cell(row, i)));
    return KW_OK;
}

/* Semicolons separate cells where the comma is the decimal mark. */
static const char *with_decimal_point(const kwi_csv_row *row, const char *cell, kwi_label *room)
{
    const size_t comma = strcspn(cell, ",");
    if (row->delimiter != ';' || !cell[comma] || strlen(cell) >= sizeof room->text)
        return cell;
    kwi_format(room->text, sizeof room->text, "%.*s.%s", (int)comma, cell, cell + comma + 1);
    return kwi_parse_real(room->text, &(double){0}) ? room->text : cell;
}

static kw_status take_row(void *user, const kwi_csv_row *row)
{
    reader *in = user;
    if (!in->kinds.size)
        return take_header(in, row);
    if (row->width != in->kinds.size)
        return kwi_fail(KW_ERROR_INPUT, "this row has %zu columns, but the header has %zu",
                        row->width, in->kinds.size);
    json_auto_t *values = json_array();
    double milliseconds = 0;
    bool has_passed = true;
    for (size_t i = 0; i < row->width; i++) {
        kwi_label room;
        const char *cell = with_decimal_point(row, kwi_csv_cell(row, i), &room);
        if (in->kinds.data[i] == PARAMETER)
            KWI_TRY(kwi_recording_add_value(values, cell));
        else if (in->kinds.data[i] == STATUS)
            has_passed = !*cell || kwi_same_word(cell, "ok") || kwi_same_word(cell, "correct");
        else if (in->kinds.data[i] == TIME && *cell && !kwi_parse_real(cell, &milliseconds))
            return kwi_fail(KW_ERROR_INPUT,
                            "time_ms is a number such as 1.5, or empty for a failure, not '%.40s'",
                            cell);
    }
    return kwi_recording_add(in->recording, values, has_passed ? 1e-3 * milliseconds : 0);
}

kw_status kwi_recording_read_csv(kwi_recording *recording, const char *path, const char *text)
{
    KWI_SCOPED(free_reader) reader in = {recording};
    KWI_TEXT(plain);
    kwi_add_plain_text(&plain, text, strlen(text));
    KWI_TRY(kwi_text_status(&plain));
    return kwi_csv_read(path, kwi_text_string(&plain), take_row, &in);
}
