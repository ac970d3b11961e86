/* Observes the tuner: appends each trial to the journal, and hands back those of an earlier run. */
#include "tuning/journal.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json.h"
#include "base/list.h"
#include "console.h"
#include "tools/tools.h"
#include "tuning/t4.h"

/* The first line of the file. Each of the others is a T4 result. */
enum { VERSION = 1 };

static json_t *extras_of(const json_t *result)
{
    return json_object_get(result, "kernwise");
}

/* A finalist replaces its first trial, and any trial after the finals opens them again. */
static void enter(journal *book, json_t *result)
{
    const bool is_finalist = json_is_true(json_object_get(extras_of(result), "finalist"));
    const json_t *point = json_object_get(extras_of(result), "point");
    size_t place = json_array_size(book->results);
    for (size_t i = 0; (is_finalist || book->has_winner) && i < json_array_size(book->results);
         i++) {
        json_t *extras = extras_of(json_array_get(book->results, i));
        json_object_set_new(extras, "winner", json_false());
        place = is_finalist && json_equal(json_object_get(extras, "point"), point) ? i : place;
    }
    book->has_winner = json_is_true(json_object_get(extras_of(result), "winner"));
    if (place < json_array_size(book->results))
        json_array_set(book->results, place, result);
    else
        json_array_append(book->results, result);
}

static void give_up_file(journal *book, const char *cause)
{
    cli_warn("the journal cannot be written (%s), so this search cannot be resumed: see the "
             "setting cache_dir",
             cause);
    kwi_stream_close(&book->stream);
}

static void append_line(journal *book, const json_t *line)
{
    if (book->stream && (json_dumpf(line, book->stream, JSON_COMPACT) ||
                         fputc('\n', book->stream) < 0 || fflush(book->stream)))
        give_up_file(book, strerror(errno));
}

/* Reads up to the first line that is not whole, and cuts the file there. */
static kw_status read_lines(journal *book, const char *path)
{
    KWI_FREED char *line = NULL;
    size_t room = 0;
    off_t sound = 0;
    for (ssize_t length;
         (length = getline(&line, &room, book->stream)) > 0 && line[length - 1] == '\n';
         sound += length) {
        json_auto_t *json = json_loads(line, 0, NULL);
        const json_int_t version = json_integer_value(json_object_get(json, "version"));
        kwi_trial trial;
        if (version > VERSION)
            return kwi_fail(
                KW_ERROR_INPUT,
                "the journal %s is from a newer Kernwise: upgrade, or name another cache_dir",
                path);
        if (book->is_fresh || (sound ? !t4_trial(json, &trial) : version != VERSION))
            break;
        if (sound)
            enter(book, json);
    }
    if (ftruncate(fileno(book->stream), sound) || fseek(book->stream, 0, SEEK_END))
        give_up_file(book, strerror(errno));
    json_auto_t *header = json_pack("{s:i}", "version", VERSION);
    if (!sound)
        append_line(book, header);
    return KW_OK;
}

static kw_status open_file(journal *book, const char *name, kwi_hash key)
{
    KWI_TEXT(path);
    kw_status status = kwi_cache_folder(book->context->settings, &path);
    kwi_text_add(&path, "/journals");
    status = status ? status : kwi_folder_create(kwi_text_string(&path), true);
    kwi_text_printf(&path, "/%s.jsonl", kwi_hash_label(key).text);
    if (status || !(book->stream = fopen(kwi_text_string(&path), "a+e"))) {
        give_up_file(book, status ? kw_last_error() : strerror(errno));
        return KW_OK;
    }
    if (flock(fileno(book->stream), LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
        return kwi_fail(KW_ERROR_FILE,
                        "another process is tuning '%s' on this device, and each would spoil the "
                        "other's times: wait for it",
                        name);
    return read_lines(book, path.data);
}

static void end_search(journal *book)
{
    FILE *stream = book->stream;
    book->stream = NULL;
    if (stream && fclose(stream))
        give_up_file(book, strerror(errno));
    json_decref(book->recalled);
    free(book->known);
    book->recalled = NULL;
    book->known = NULL;
    book->earlier_seconds = 0;
}

static kw_status recall(void *user, const char *name, kwi_hash key, const kwi_trial **trials,
                        size_t *count)
{
    journal *book = user;
    end_search(book);
    book->results = json_array();
    if (json_array_append_new(book->kernels, json_pack("{s:o, s:o}", "name", kwi_json_text(name),
                                                       "results", book->results)))
        return kwi_out_of_memory();
    KWI_TRY(open_file(book, name, key));
    *count = json_array_size(book->results);
    book->recalled = json_copy(book->results);
    if (!(*trials = book->known = calloc(*count + 1, sizeof *book->known)))
        return kwi_out_of_memory();
    for (size_t i = 0; i < *count; i++) {
        t4_trial(json_array_get(book->results, i), &book->known[i]);
        book->earlier_seconds = fmax(book->earlier_seconds, book->known[i].elapsed);
    }
    book->resumed += (int64_t)*count;
    return KW_OK;
}

static kw_status record(void *user, const kwi_trial *trial, json_t *configuration)
{
    journal *book = user;
    kwi_trial entered = *trial;
    /* A finalist of an earlier run is on that run's clock already. */
    bool is_earlier = false;
    for (size_t i = 0; trial->is_finalist && i < json_array_size(book->recalled); i++)
        is_earlier |= memcmp(&book->known[i].point, &trial->point, sizeof trial->point) == 0;
    entered.elapsed += is_earlier ? 0 : book->earlier_seconds;
    json_auto_t *result = t4_result(&entered, configuration);
    if (!result)
        return kwi_out_of_memory();
    append_line(book, result);
    enter(book, result);
    book->evaluated += !trial->is_finalist;
    return KW_OK;
}

kw_status journal_attach(journal *book, kw_context *context)
{
    book->context = context;
    book->observer = (kwi_observer){recall, record, book};
    book->kernels = json_array();
    return book->kernels ? kwi_observer_attach(context, &book->observer) : kwi_out_of_memory();
}

void journal_free(journal *book)
{
    end_search(book);
    json_decref(book->kernels);
}
