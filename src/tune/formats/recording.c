/* Opens a recorded search space for replay, and hands it to the reader of its format. */
#include "tune/formats/recording.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/list.h"
#include "expr/python_list.h"

enum { MOST_BYTES = 1 << 30, MOST_PARAMETERS = 1024, BLOCK = 1 << 16 };

kw_status kwi_recording_add_name(kwi_recording *recording, const char *name)
{
    json_auto_t *text = kwi_json_text(name);
    if (json_array_size(recording->names) == MOST_PARAMETERS)
        return kwi_fail(KW_ERROR_INPUT, "there are more parameters than the limit of %d",
                        MOST_PARAMETERS);
    for (size_t i = 0; i < json_array_size(recording->names); i++)
        if (json_equal(json_array_get(recording->names, i), text))
            return kwi_fail(KW_ERROR_INPUT, "the parameter '%.80s' comes twice", name);
    return json_array_append(recording->names, text) ? kwi_out_of_memory() : KW_OK;
}

kw_status kwi_recording_add_value(json_t *values, const char *text)
{
    kwi_value number = {0};
    const bool is_number = kwi_value_parse(text, &number) && isfinite(number.real);
    /* To a spreadsheet, 16.0 and 16 are one value. */
    if (is_number && fabs(number.real) < 0x1p53 && number.real == trunc(number.real))
        number = (kwi_value){.integer = (int64_t)number.real};
    return json_array_append_new(values,
                                 kwi_json_text(is_number ? kwi_value_label(number).text : text))
               ? kwi_out_of_memory()
               : KW_OK;
}

kw_status kwi_recording_add(kwi_recording *recording, json_t *values, double seconds)
{
    double *room = json_array_append(recording->rows, values)
                       ? NULL
                       : KWI_APPEND(recording->seconds, recording->count);
    if (!room)
        return kwi_out_of_memory();
    /* Older caches mark a failure by 1e20 ms. */
    *room = seconds > 0 && seconds < 1e16 ? seconds : INFINITY;
    return KW_OK;
}

static kw_status read_bytes(const char *path, kwi_text *text, bool *is_cut_short)
{
    gzFile file = gzopen(path, "rbe");
    if (!file)
        return kwi_fail(KW_ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
    char block[BLOCK];
    for (int got; text->size <= MOST_BYTES && !text->failed &&
                  (got = gzread(file, block, sizeof block)) > 0;)
        kwi_text_append(text, block, (size_t)got);
    int code = Z_OK;
    const char *cause = gzerror(file, &code);
    const kw_status status = code && code != Z_BUF_ERROR
                                 ? kwi_fail(KW_ERROR_INPUT, "cannot read %s", cause)
                                 : kwi_text_status(text);
    *is_cut_short = code == Z_BUF_ERROR;
    gzclose(file);
    if (text->size > MOST_BYTES)
        return kwi_fail(KW_ERROR_INPUT, "%s is larger than the limit of %s", path,
                        kwi_bytes_label(MOST_BYTES).text);
    if (!status && strlen(kwi_text_string(text)) != text->size)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s holds NUL bytes, so it is binary or UTF-16: save it as UTF-8 text",
                        path);
    return status;
}

kw_status kwi_recording_read(kwi_recording *recording, const char *path)
{
    *recording = (kwi_recording){json_array(), json_array()};
    KWI_TEXT(text);
    KWI_TRY(read_bytes(path, &text, &recording->is_cut_short));
    const char *start = kwi_skip_mark(kwi_text_string(&text));
    const bool is_json = start[strspn(start, " \t\r\n")] == '{';
    if (!is_json && recording->is_cut_short && strrchr(start, '\n'))
        kwi_text_truncate(&text, (size_t)(strrchr(start, '\n') - text.data));
    KWI_TRY(is_json ? kwi_recording_read_json(recording, path, &text)
                    : kwi_recording_read_csv(recording, path, start));
    return recording->count ? KW_OK : kwi_fail(KW_ERROR_INPUT, "%s holds no results", path);
}

void kwi_recording_free(kwi_recording *recording)
{
    json_decref(recording->names);
    json_decref(recording->rows);
    free(recording->seconds);
    *recording = (kwi_recording){0};
}
