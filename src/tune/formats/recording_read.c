/* Opens a recorded search space for replay, and hands it to the reader of its format. */
#include <errno.h>
#include <string.h>
#include <zlib.h>

#include "base/number.h"
#include "tune/formats/recording.h"

enum { MOST_BYTES = 1 << 30, BLOCK = 1 << 16 };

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
