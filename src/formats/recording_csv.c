/* A recorded space as CSV: a column for each parameter, `time_ms`, and perhaps `compile_ms` and
 * `status`. */
#include <csv.h>
#include <string.h>

#include "base/number.h"
#include "formats/recording.h"

typedef struct reader {
    kwi_recording *recording;
    json_t *header, *cells;
    bool has_text; /* in the present row */
    kw_status status;
} reader;

static const char *cell_at(const json_t *cells, size_t index)
{
    return json_string_value(json_array_get(cells, index));
}

static bool is_parameter(const char *column)
{
    return *column && !kwi_same_word(column, "time_ms") && !kwi_same_word(column, "compile_ms") &&
           !kwi_same_word(column, "status");
}

static kw_status take_header(reader *in)
{
    bool has_time = false;
    in->header = json_incref(in->cells);
    for (size_t i = 0; i < json_array_size(in->header); i++) {
        has_time |= kwi_same_word(cell_at(in->header, i), "time_ms");
        if (is_parameter(cell_at(in->header, i)))
            json_array_append(in->recording->names, json_array_get(in->header, i));
    }
    return has_time ? KW_OK
                    : kwi_fail(KW_ERROR_INPUT, "this is neither JSON nor CSV with a column "
                                               "time_ms; columns are separated by commas");
}

static kw_status take_row(reader *in)
{
    if (json_array_size(in->cells) != json_array_size(in->header))
        return kwi_fail(KW_ERROR_INPUT, "this row has %zu columns, but the header has %zu",
                        json_array_size(in->cells), json_array_size(in->header));
    json_auto_t *values = json_array();
    double milliseconds = 0;
    bool has_passed = true;
    for (size_t i = 0; i < json_array_size(in->header); i++) {
        const char *column = cell_at(in->header, i), *cell = cell_at(in->cells, i);
        if (is_parameter(column))
            json_array_append(values, json_array_get(in->cells, i));
        else if (kwi_same_word(column, "status"))
            has_passed = !*cell || kwi_same_word(cell, "ok") || kwi_same_word(cell, "correct");
        else if (kwi_same_word(column, "time_ms") && *cell && !kwi_parse_real(cell, &milliseconds))
            return kwi_fail(KW_ERROR_INPUT,
                            "time_ms is a number such as 1.5, or empty for a failure, not '%.40s'",
                            cell);
    }
    return kwi_recording_add(in->recording, json_incref(values),
                             has_passed ? 1e-3 * milliseconds : 0);
}

static void end_cell(void *text, size_t size, void *user)
{
    reader *in = user;
    in->has_text |= size > 0;
    json_array_append_new(in->cells, kwi_json_text(size ? text : ""));
}

static void end_row(int mark, void *user)
{
    reader *in = user;
    (void)mark;
    if (in->has_text && !in->status)
        in->status = in->header ? take_row(in) : take_header(in);
    json_decref(in->cells);
    in->cells = json_array();
    in->has_text = false;
}

kw_status kwi_recording_read_csv(kwi_recording *recording, const char *path, const char *text)
{
    struct csv_parser parser;
    if (csv_init(&parser, CSV_APPEND_NULL))
        return kwi_out_of_memory();
    reader in = {recording, .cells = json_array()};
    int line = 0;
    for (size_t length; *text && !in.status; text += length, line++) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        csv_parse(&parser, text, length, end_cell, end_row, &in);
    }
    csv_fini(&parser, end_cell, end_row, &in);
    csv_free(&parser);
    json_decref(in.header);
    json_decref(in.cells);
    return kwi_locate(in.status, path, line);
}
