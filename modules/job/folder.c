/* Taking a folder for a run, and listing the run's files and tables in it. */
#include "job/folder.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/json.h"
#include "base/list.h"
#include "job/previous.h"

static const char not_ours[] = "was not written by a listed run";

static bool is_first(const kwj_folder *folder)
{
    return kw_context_rank(folder->context) == 0;
}

kw_status kwj_folder_init(kwj_folder *folder, kw_context *context, const kwj_document *document)
{
    folder->context = context;
    folder->document = document;
    folder->expected = json_object();
    folder->final_files = json_array();
    return folder->expected && folder->final_files ? KW_OK : kwi_out_of_memory();
}

void kwj_folder_release(kwj_folder *folder)
{
    for (; folder->table_count; folder->table_count--)
        kwi_stream_close(&folder->tables[folder->table_count - 1].stream);
    kwj_file_list_close(&folder->list);
}

void kwj_folder_free(kwj_folder *folder)
{
    kwj_folder_release(folder);
    json_decref(folder->expected);
    json_decref(folder->final_files);
    free(folder->path);
}

kw_status kwj_folder_path(const kwj_folder *folder, const char *name, kwi_text *path)
{
    kwi_text_printf(path, "%s/%s", folder->path, name);
    return kwi_text_status(path);
}

/* ---- Taking the folder ---- */

kw_status kwj_folder_expect(kwj_folder *folder, const char *name, bool has_series)
{
    return json_object_set_new(folder->expected, name, json_boolean(has_series))
               ? kwi_out_of_memory()
               : KW_OK;
}

static bool is_expected(const kwj_folder *folder, const char *name)
{
    if (json_object_get(folder->expected, name))
        return true;
    const char *number = strrchr(name, '_');
    const size_t digits = number ? strspn(number + 1, "0123456789") : 0;
    if (digits < 6)
        return false;
    char plain[NAME_MAX + 1];
    kwi_format(plain, sizeof plain, "%.*s%s", (int)(number - name), name, number + 1 + digits);
    return json_is_true(json_object_get(folder->expected, plain));
}

typedef kw_status file_visitor(kwj_folder *folder, const char *name, const char *path);

static kw_status visit_files(kwj_folder *folder, file_visitor *visit)
{
    DIR *listing = opendir(folder->path);
    if (!listing)
        return access(folder->path, R_OK) ? KW_OK
                                          : kwi_file_fail("list", folder->path, KW_ERROR_FILE);
    kw_status status = KW_OK;
    for (const struct dirent *entry; !status && (entry = readdir(listing));) {
        KWI_TEXT(path);
        status = kwj_folder_path(folder, entry->d_name, &path);
        status = status ? status : visit(folder, entry->d_name, path.data);
    }
    closedir(listing);
    return status;
}

static kw_status spare_input(kwj_folder *folder, const char *name, const char *path)
{
    if (!is_expected(folder, name) || !kwj_is_input(folder->document, path))
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "the run would write %s, which is one of its inputs: give another folder to "
                    "--out, or rename the input",
                    path);
}

static kw_status inspect(kwj_folder *folder)
{
    KWI_TRY(visit_files(folder, spare_input));
    return kwj_file_list_open(&folder->list, folder->path, false);
}

kw_status kwj_folder_inspect(kwj_folder *folder)
{
    return kw_context_agree(folder->context, is_first(folder) ? inspect(folder) : KW_OK);
}

/* The lock shows that the run which left the draft of a listed file has ended. */
static kw_status remove_draft(kwj_folder *folder, const char *name, const char *path)
{
    char target[NAME_MAX + 1];
    kwi_format(target, sizeof target, "%.*s", (int)kwi_draft_target_length(name), name);
    if (kwj_file_list_note(&folder->list, target))
        remove(path);
    return KW_OK;
}

/* A checkpoint may come with files but no list, as when it was copied here with them. */
static kw_status adopt(kwj_folder *folder, const char *name, const char *path)
{
    (void)path;
    const bool is_new = is_expected(folder, name) && !kwj_file_list_note(&folder->list, name);
    return is_new ? kwj_file_list_add(&folder->list, name, "") : KW_OK;
}

static kw_status keep_stranger(kwj_folder *folder, const char *name, const char *path)
{
    return is_expected(folder, name)
               ? kwj_previous_keep(folder->path, path, not_ours, folder->context)
               : KW_OK;
}

static kw_status take(kwj_folder *folder, bool resumes)
{
    KWI_TRY(kwi_folder_create(folder->path, false));
    KWI_TRY(kwj_file_list_open(&folder->list, folder->path, true));
    KWI_TRY(visit_files(folder, remove_draft));
    if (resumes)
        return visit_files(folder, adopt);
    KWI_TRY(kwj_previous_replace(folder->path, &folder->list, folder->document, folder->context));
    return visit_files(folder, keep_stranger);
}

kw_status kwj_folder_take(kwj_folder *folder, bool resumes)
{
    return kw_context_agree(folder->context, is_first(folder) ? take(folder, resumes) : KW_OK);
}

/* ---- Files and tables ---- */

kw_status kwj_folder_claim(kwj_folder *folder, const char *name, bool is_final, kwi_text *path)
{
    kw_status status = kwj_folder_path(folder, name, path);
    if (!status && is_first(folder) && !kwj_file_list_note(&folder->list, name))
        status = kwj_file_list_add(&folder->list, name, "");
    if (!status && is_final)
        json_array_append_new(folder->final_files, kwi_json_text(path->data));
    return kw_context_agree(folder->context, status);
}

/* The bytes of the head and of the whole rows up to that step. */
static off_t bytes_up_to(FILE *stream, int64_t step)
{
    KWI_FREED char *line = NULL;
    size_t room = 0;
    off_t kept = 0;
    rewind(stream);
    for (ssize_t length; (length = getline(&line, &room, stream)) > 0; kept += length)
        if (line[length - 1] != '\n' || strtoll(line, NULL, 10) > step)
            break;
    return kept;
}

/* Rows after `step` are those of a run that was killed after its last checkpoint, and go. */
static kw_status open_table(kwj_folder *folder, const kwj_table *table, const char *path,
                            int64_t step, FILE **stream)
{
    kwi_hash meaning = {0};
    kwi_hash_string(&meaning, table->meaning ? table->meaning : table->head);
    const kwi_label note = kwi_hash_label(meaning);
    const char *earlier = kwj_file_list_note(&folder->list, table->name);
    if (*earlier && strcmp(earlier, note.text) != 0)
        KWI_TRY(kwj_previous_keep(folder->path, path,
                                  "has rows of another meaning than the case now gives them",
                                  folder->context));
    KWI_TRY(kwj_file_list_add(&folder->list, table->name, note.text));
    if (!(*stream = fopen(path, step ? "a+e" : "we")))
        return kwi_file_fail("write", path, KW_ERROR_FILE);
    const off_t kept = step ? bytes_up_to(*stream, step - table->counts_from_zero) : 0;
    if (step && (fseek(*stream, 0, SEEK_END) || ftruncate(fileno(*stream), kept)))
        return kwi_file_fail("write", path, KW_ERROR_FILE);
    if (!kept)
        fprintf(*stream, "%s\n", table->head);
    return KW_OK;
}

kw_status kwj_folder_open_table(kwj_folder *folder, const kwj_table *table, int64_t step,
                                FILE **stream)
{
    KWI_TEXT(path);
    KWI_TRY(kwj_folder_claim(folder, table->name, true, &path));
    kw_status status = KW_OK;
    if (is_first(folder))
        status = open_table(folder, table, path.data, step, stream);
    else if (!(*stream = fopen("/dev/null", "we")))
        status = kwi_file_fail("write", "/dev/null", KW_ERROR_FILE);
    folder->tables[folder->table_count].name = table->name;
    folder->tables[folder->table_count++].stream = *stream;
    return kw_context_agree(folder->context, status);
}

static kw_status cannot_write(const kwj_folder *folder, size_t table)
{
    char path[PATH_MAX];
    kwi_format(path, sizeof path, "%s/%s", folder->path, folder->tables[table].name);
    return kwi_file_fail("write", path, KW_ERROR_FILE);
}

kw_status kwj_folder_flush(kwj_folder *folder, bool to_disk)
{
    kw_status status = KW_OK;
    for (size_t i = 0; i < folder->table_count && is_first(folder) && !status; i++) {
        FILE *stream = folder->tables[i].stream;
        if (fflush(stream) || ferror(stream) || (to_disk && fsync(fileno(stream))))
            status = cannot_write(folder, i);
    }
    return kw_context_agree(folder->context, status);
}

/* A network's disk may tell only at the closing that it is full. */
kw_status kwj_folder_finish(kwj_folder *folder)
{
    kw_status status = KW_OK;
    for (size_t i = 0; i < folder->table_count; i++)
        if (fclose(folder->tables[i].stream))
            status = cannot_write(folder, i);
    folder->table_count = 0;
    return kw_context_agree(folder->context, status ? status : kwj_file_list_finish(&folder->list));
}
