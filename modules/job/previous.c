/* Moving an earlier run's files out of the way. A kill at any moment loses none of them. */
#include "job/previous.h"

#include <sys/stat.h>
#include <unistd.h>

static bool is_plain_file(const char *path)
{
    struct stat found;
    return lstat(path, &found) == 0 && S_ISREG(found.st_mode);
}

/* Replaces the text. One that ran out of memory gives a path that leads nowhere. */
static const char *join(kwi_text *path, const char *folder, const char *name)
{
    kwi_text_truncate(path, 0);
    kwi_text_printf(path, "%s/%s", folder, name);
    return path->failed ? "" : path->data;
}

static kw_status move(const char *from, const char *to)
{
    return rename(from, to) ? kwi_file_fail("move a file to", to, KW_ERROR_FILE) : KW_OK;
}

kw_status kwj_previous_keep(const char *folder, const char *path, const char *why,
                            kw_context *context)
{
    if (!is_plain_file(path))
        return KW_OK;
    KWI_TEXT(target);
    KWI_TRY(kwi_folder_create(join(&target, folder, "previous/kept"), false));
    kwi_text_printf(&target, "/%s", kwi_path_name(path));
    const size_t length = target.size;
    for (int copy = 2; !target.failed && access(target.data, F_OK) == 0; copy++) {
        kwi_text_truncate(&target, length);
        kwi_text_printf(&target, ".%d", copy);
    }
    KWI_TRY(kwi_text_status(&target));
    KWI_TRY(move(path, target.data));
    kw_context_warn(context, "%s %s, and is now %s", path, why, target.data);
    return KW_OK;
}

static kw_status remove_listed(const char *previous, kwj_file_list *list,
                               const kwj_document *document)
{
    KWI_TEXT(path);
    const char *name = NULL;
    const json_t *note = NULL;
    json_object_foreach(list->notes, name, note)
    {
        if (kwj_is_input(document, join(&path, previous, name)))
            return kwi_fail(KW_ERROR_INPUT,
                            "the job reads %s, but this run would replace the files there: copy it "
                            "elsewhere, or give another folder to --out",
                            path.data);
    }
    json_object_foreach(list->notes, name, note)
    {
        if (is_plain_file(join(&path, previous, name)) && remove(path.data))
            return kwi_file_fail("remove", path.data, KW_ERROR_FILE);
    }
    KWI_TRY(kwi_text_status(&path));
    return kwj_file_list_clear(list);
}

/* The mark tells a later run that previous/ holds part of this list's files, and must stay. */
static kw_status move_all(const char *folder, kwj_file_list *list, json_t *names,
                          const kwj_document *document, kw_context *context)
{
    KWI_SCOPED(kwj_file_list_close) kwj_file_list older = {0};
    KWI_TEXT(previous);
    KWI_TEXT(from);
    KWI_TEXT(to);
    KWI_TRY(kwi_folder_create(join(&previous, folder, "previous"), false));
    KWI_TRY(kwj_file_list_open(&older, previous.data, true));
    if (!list->is_moving) {
        KWI_TRY(remove_listed(previous.data, &older, document));
        KWI_TRY(kwj_file_list_mark_moving(list));
    }
    const char *name = NULL;
    const json_t *note = NULL;
    json_object_foreach(names, name, note)
    {
        KWI_TRY(
            kwj_previous_keep(folder, join(&to, previous.data, name), "was in the way", context));
        KWI_TRY(kwj_file_list_add(&older, name, json_string_value(note)));
        KWI_TRY(move(join(&from, folder, name), kwi_text_string(&to)));
    }
    return kwj_file_list_finish(&older);
}

kw_status kwj_previous_replace(const char *folder, kwj_file_list *list,
                               const kwj_document *document, kw_context *context)
{
    json_auto_t *moving = json_object(), *staying = json_object();
    KWI_TEXT(path);
    const char *name = NULL;
    json_t *note = NULL;
    json_object_foreach(list->notes, name, note)
    {
        if (is_plain_file(join(&path, folder, name)) &&
            json_object_set_nocheck(kwj_is_input(document, path.data) ? staying : moving, name,
                                    note))
            return kwi_out_of_memory();
    }
    KWI_TRY(kwi_text_status(&path));
    /* A run that left nothing does not displace the one before it. */
    if (json_object_size(moving))
        KWI_TRY(move_all(folder, list, moving, document, context));
    KWI_TRY(kwj_file_list_clear(list));
    json_object_foreach(staying, name, note)
    {
        KWI_TRY(kwj_file_list_add(list, name, ""));
    }
    return KW_OK;
}
