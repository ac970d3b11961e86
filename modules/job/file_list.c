/* Reading and appending to the list of a run's files. */
#include "job/file_list.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/list.h"

static const char list_name[] = ".kernwise-files";
static const char version_line[] = "# kernwise files ", moving_line[] = "# moving";
enum { VERSION = 1 };

static kw_status cannot_write(const kwj_file_list *list)
{
    return kwi_file_fail("write", list->path.data, KW_ERROR_FILE);
}

static kw_status remember(kwj_file_list *list, const char *name, const char *note)
{
    return json_object_set_new_nocheck(list->notes, name, json_string_nocheck(note))
               ? kwi_out_of_memory()
               : KW_OK;
}

/* Listed files are moved and removed, so a name that could lead out of the folder is ignored. */
static kw_status read_line(kwj_file_list *list, char *line)
{
    if (kwi_starts_with(line, version_line) &&
        strtol(line + strlen(version_line), NULL, 10) > VERSION)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s is from a newer Kernwise: upgrade, or give another folder to --out",
                        list->path.data);
    list->is_moving |= strcmp(line, moving_line) == 0;
    const char *name = strsep(&line, "\t");
    return kwi_identifier_length(name) && !strchr(name, '/')
               ? remember(list, name, line ? line : "")
               : KW_OK;
}

/* A last line that is not whole is cut off, so that the next does not run into it. */
static kw_status read_lines(kwj_file_list *list)
{
    KWI_TEXT(text);
    KWI_TRY(kwi_stream_read(list->stream, list->path.data, SIZE_MAX, &text));
    size_t sound = 0;
    for (char *end; sound < text.size && (end = memchr(text.data + sound, '\n', text.size - sound));
         sound = (size_t)(end + 1 - text.data)) {
        *end = '\0';
        KWI_TRY(read_line(list, text.data + sound));
    }
    if (sound < text.size && ftruncate(fileno(list->stream), (off_t)sound))
        return cannot_write(list);
    return fseek(list->stream, 0, SEEK_END) ? cannot_write(list) : KW_OK;
}

kw_status kwj_file_list_open(kwj_file_list *list, const char *folder, bool creates)
{
    if (list->stream)
        return KW_OK;
    kwj_file_list_close(list);
    kwi_text_printf(&list->path, "%s/%s", folder, list_name);
    KWI_TRY((list->notes = json_object()) ? kwi_text_status(&list->path) : kwi_out_of_memory());
    if (!creates && access(list->path.data, F_OK))
        return KW_OK;
    if (!(list->stream = fopen(list->path.data, "a+e")))
        return cannot_write(list);
    /* Some shared file systems have no locks, which is no reason to refuse the run. */
    if (flock(fileno(list->stream), LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
        return kwi_fail(KW_ERROR_INPUT, "another run is writing to %s: give each its own --out",
                        folder);
    return read_lines(list);
}

void kwj_file_list_close(kwj_file_list *list)
{
    kwi_stream_close(&list->stream);
    kwi_text_free(&list->path);
    json_decref(list->notes);
    *list = (kwj_file_list){0};
}

kw_status kwj_file_list_finish(kwj_file_list *list)
{
    const bool is_closed = !list->stream || fclose(list->stream) == 0;
    list->stream = NULL;
    return is_closed ? KW_OK : cannot_write(list);
}

const char *kwj_file_list_note(const kwj_file_list *list, const char *name)
{
    return json_string_value(json_object_get(list->notes, name));
}

static kw_status append(kwj_file_list *list, const char *line, const char *note)
{
    if (ftello(list->stream) == 0)
        fprintf(list->stream, "%s%d\n", version_line, VERSION);
    fprintf(list->stream, "%s%s%s\n", line, *note ? "\t" : "", note);
    return fflush(list->stream) || ferror(list->stream) ? cannot_write(list) : KW_OK;
}

kw_status kwj_file_list_add(kwj_file_list *list, const char *name, const char *note)
{
    const char *known = kwj_file_list_note(list, name);
    if (known && strcmp(known, note) == 0)
        return KW_OK;
    KWI_TRY(append(list, name, note));
    return remember(list, name, note);
}

kw_status kwj_file_list_mark_moving(kwj_file_list *list)
{
    list->is_moving = true;
    return append(list, moving_line, "");
}

kw_status kwj_file_list_clear(kwj_file_list *list)
{
    json_object_clear(list->notes);
    list->is_moving = false;
    return ftruncate(fileno(list->stream), 0) || fseek(list->stream, 0, SEEK_END)
               ? cannot_write(list)
               : KW_OK;
}
