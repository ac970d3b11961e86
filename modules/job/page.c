/* Putting a run's pictures, tables and report into page.html, whose script draws them. All of it
 * goes in as one JSON object, and the script sets it only as text, so no name can become markup. */
#include "job/page.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/json.h"
#include "base/list.h"
#include "job/output.h"

/* The build makes this of page.html. */
static const unsigned char template[] = {
#include "job_page.inc"
    0};
static const char page_name[] = "report.html", data_mark[] = "@DATA@";

/* Longer series and tables are thinned out, so that a browser still opens the page at once. */
enum { MOST_FRAMES = 50, MOST_FRAME_BYTES = 32 << 20, MOST_ROWS = 2000 };

kw_status kwj_expect_page(kw_job *job)
{
    return job->formats & KWJ_PNG ? kwj_folder_expect(&job->folder, page_name, false) : KW_OK;
}

static void add_base64(kwi_text *text, const unsigned char *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        char four[] = "====";
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4 && at + i <= size; i++)
            four[i] = digits[bits >> (18 - 6 * i) & 63];
        kwi_text_append(text, four, 4);
    }
}

/* A picture that the user has removed during the run is left out. */
static kw_status add_picture(json_t *picture, json_t *pictures)
{
    KWI_TEXT(bytes);
    KWI_TEXT(encoded);
    const char *path = json_string_value(json_object_get(picture, "path"));
    if (kwi_file_read(path, SIZE_MAX / 2, &bytes))
        return KW_OK;
    add_base64(&encoded, (const unsigned char *)bytes.data, bytes.size);
    KWI_TRY(kwi_text_status(&encoded));
    json_object_del(picture, "path");
    return json_object_set_new(picture, "png", json_string(kwi_text_string(&encoded))) ||
                   json_array_append(pictures, picture)
               ? kwi_out_of_memory()
               : KW_OK;
}

static kw_status add_pictures(const kw_job *job, json_t *pictures)
{
    int64_t bytes = 0;
    for (size_t i = 0; i < json_array_size(job->pictures); i++) {
        struct stat file;
        if (!stat(json_string_value(json_object_get(json_array_get(job->pictures, i), "path")),
                  &file))
            bytes += file.st_size;
    }
    const int64_t period = KWI_MAX(job->output_every, 1),
                  frames = job->output_every ? (job->step - job->first_step) / period : 0,
                  stride = 1 + KWI_MAX(frames / (MOST_FRAMES + 1), bytes / MOST_FRAME_BYTES);
    for (size_t i = 0; i < json_array_size(job->pictures); i++) {
        json_t *picture = json_array_get(job->pictures, i);
        const int64_t step = json_integer_value(json_object_get(picture, "step"));
        if (step == job->step || step / period % stride == 0)
            KWI_TRY(add_picture(picture, pictures));
    }
    return KW_OK;
}

/* A step may have several rows, which stay or go together. The head always stays. */
static kw_status add_table(const kw_job *job, const char *name, json_t *tables)
{
    KWI_TEXT(path);
    KWI_TEXT(kept);
    KWI_TRY(kwj_folder_path(&job->folder, name, &path));
    KWI_CLOSED FILE *stream = fopen(path.data, "re");
    KWI_FREED char *line = NULL;
    size_t room = 0, count = 0;
    while (stream && getline(&line, &room, stream) > 0)
        count++;
    if (!stream || fseek(stream, 0, SEEK_SET))
        return kwi_file_fail("read", path.data, KW_ERROR_FILE);
    int64_t latest = -1;
    for (size_t row = 0, steps = 0; getline(&line, &room, stream) > 0; row++) {
        const int64_t step = row ? strtoll(line, NULL, 10) : -1;
        steps += step != latest;
        latest = step;
        if (!row || (steps - 1) % (1 + count / MOST_ROWS) == 0)
            kwi_text_add(&kept, line);
    }
    KWI_TRY(kwi_text_status(&kept));
    return json_object_set_new(tables, name, kwi_json_text(kwi_text_string(&kept)))
               ? kwi_out_of_memory()
               : KW_OK;
}

static kw_status write_page(const kw_job *job, const char *report, const char *plan,
                            const char *path)
{
    json_auto_t *data =
        json_pack("{s:o, s:o, s:o, s:s, s:[], s:{}}", "title",
                  kwi_json_text(kwi_path_name(job->document.path)), "setup",
                  kwi_json_text(kwi_text_string(&job->document.text)), "plan",
                  kwi_json_text(plan ? plan : ""), "report", report, "pictures", "tables");
    json_t *constants = json_object();
    if (json_object_set_new(data, "constants", constants))
        return kwi_out_of_memory();
    for (size_t i = 0; i < job->document.constants.count; i++) {
        const kwj_constant *constant = &job->document.constants.items[i];
        if (!constant->is_built_in)
            json_object_set_new(constants, constant->name, kwi_json_text(constant->text));
    }
    KWI_TRY(add_pictures(job, json_object_get(data, "pictures")));
    for (size_t i = 0; i < job->folder.table_count; i++)
        KWI_TRY(add_table(job, job->folder.tables[i].name, json_object_get(data, "tables")));
    KWI_FREED char *text = json_dumps(data, JSON_COMPACT);
    if (!text)
        return kwi_out_of_memory();
    const char *page = (const char *)template, *mark = strstr(page, data_mark);
    KWI_OUTPUT(output);
    KWI_TRY(kwi_output_open(&output, path));
    fwrite(page, 1, (size_t)(mark - page), output.stream);
    /* With no < in it, nothing in the data can end the element that holds it. */
    for (const char *at = text; *at; at++)
        *at == '<' ? fputs("\\u003c", output.stream) : fputc(*at, output.stream);
    fputs(mark + strlen(data_mark), output.stream);
    return kwi_output_commit(&output);
}

kw_status kwj_write_page(kw_job *job, const char *report, const char *plan)
{
    KWI_TEXT(path);
    KWI_TRY(kwj_folder_claim(&job->folder, page_name, true, &path));
    return kw_context_agree(job->context, kw_context_rank(job->context)
                                              ? KW_OK
                                              : write_page(job, report, plan, path.data));
}
