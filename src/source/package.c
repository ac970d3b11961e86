#include "source/package.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/list.h"
#include "base/plain.h"
#include "source/directive.h"
#include "source/unit.h"

static kw_status add(kwi_package *package, const char *path, const char *name, int depth,
                     bool is_optional);

/* Leaves `path` empty if there is no such file. */
static void find_include(const kwi_package *package, const char *includer, const char *written,
                         kwi_text *path)
{
    kwi_path_beside(path, includer, written);
    for (size_t i = 0; access(kwi_text_string(path), F_OK) != 0; i++) {
        kwi_text_truncate(path, 0);
        if (i == package->folders.count)
            return;
        kwi_text_printf(path, "%s/%s", package->folders.paths[i], written);
    }
}

static kw_status add_include(kwi_package *package, size_t includer, const kwi_token *quoted,
                             int depth, bool is_optional)
{
    KWI_TEXT(written);
    KWI_TEXT(path);
    KWI_TEXT(name);
    kwi_text_append(&written, quoted->text + 1, (size_t)quoted->length - 2);
    kwi_path_beside(&name, package->files[includer].name, kwi_text_string(&written));
    KWI_TRY(kwi_text_status(&written));
    KWI_TRY(kwi_text_status(&name));
    kwi_hash key;
    KWI_TRY(kwi_path_key(kwi_text_string(&name), &key));
    for (size_t i = 0; i < package->count; i++)
        if (kwi_hash_equal(package->files[i].key, key))
            return KW_OK;
    find_include(package, package->files[includer].path, kwi_text_string(&written), &path);
    if (path.size)
        return add(package, path.data, kwi_text_string(&name), depth + 1, is_optional);
    if (is_optional)
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "%s:%d: cannot include %s: there is no such file; paths are relative to the "
                    "including file",
                    quoted->file, quoted->line, kwi_text_string(&written));
}

static kw_status add_includes(kwi_package *package, size_t index, int depth, bool is_optional)
{
    const kwi_package_file *file = &package->files[index];
    KWI_TEXT(text);
    KWI_FREED kwi_token *tokens = NULL;
    size_t count = 0;
    kwi_add_plain_text(&text, file->bytes.data, file->bytes.size);
    /* Bytes that are no C are carried all the same: judging them is the compiler's business. */
    const kw_status status = kwi_tokenize(kwi_text_string(&text), file->path, &tokens, &count);
    if (status)
        return status == KW_ERROR_BUILD ? KW_OK : status;
    int conditions = kwi_find_guard_end(tokens) ? -1 : 0;
    for (const kwi_token *token = tokens; token->kind != KWI_TOKEN_END; token++) {
        conditions += kwi_nesting_change(token);
        if (kwi_is_quoted_include(token))
            KWI_TRY(add_include(package, index, token + 2, depth, is_optional || conditions > 0));
    }
    return KW_OK;
}

static int is_carried(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && !kwi_ends_with(entry->d_name, ".part");
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static kw_status add_entries(kwi_package *package, const char *path, const char *name, int depth)
{
    KWI_FREED struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_carried, by_bytes);
    if (count < 0)
        return kwi_fail(KW_ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
    kw_status status = KW_OK;
    for (int i = 0; i < count; i++) {
        KWI_FREED struct dirent *entry = entries[i];
        KWI_TEXT(inner_path);
        KWI_TEXT(inner_name);
        kwi_text_printf(&inner_path, "%s/%s", path, entry->d_name);
        kwi_text_printf(&inner_name, "%s/%s", name, entry->d_name);
        if (!status)
            status = add(package, kwi_text_string(&inner_path), kwi_text_string(&inner_name),
                         depth + 1, true);
    }
    return status;
}

static kw_status add(kwi_package *package, const char *path, const char *name, int depth,
                     bool is_optional)
{
    if (depth > KWI_MAX_INCLUDE_DEPTH || package->count == KWI_MAX_PACKAGE_FILES ||
        package->bytes > KWI_MAX_PACKAGE_BYTES)
        return kwi_fail(KW_ERROR_INPUT, "%s is past the limits of %d files, %d deep, and %s", path,
                        KWI_MAX_PACKAGE_FILES, KWI_MAX_INCLUDE_DEPTH,
                        kwi_bytes_label(KWI_MAX_PACKAGE_BYTES).text);
    kwi_package_file *file = KWI_APPEND(package->files, package->count);
    KWI_TRY(file ? kwi_string_set(&file->path, path) : kwi_out_of_memory());
    KWI_TRY(kwi_string_set(&file->name, name));
    KWI_TRY(kwi_path_key(name, &file->key));
    const bool is_in_folder = package->files[0].is_folder;
    struct stat found;
    file->is_folder = (!depth || is_in_folder) && !stat(path, &found) && S_ISDIR(found.st_mode);
    if (file->is_folder)
        return add_entries(package, path, name, depth);
    KWI_TRY(kwi_file_read(path, KWI_MAX_SOURCE_BYTES, &file->bytes));
    package->bytes += file->bytes.size;
    return is_in_folder ? KW_OK : add_includes(package, package->count - 1, depth, is_optional);
}

kw_status kwi_package_read(kwi_package *package, const char *path, const char *name,
                           kwi_folders folders)
{
    package->folders = folders;
    return add(package, path, name, 0, false);
}

void kwi_package_free(kwi_package *package)
{
    for (size_t i = 0; i < package->count; i++) {
        free(package->files[i].path);
        free(package->files[i].name);
        kwi_text_free(&package->files[i].bytes);
    }
    free(package->files);
    free(package->sources);
    *package = (kwi_package){0};
}

kw_status kwi_package_source(kwi_package *package, const kw_source **source)
{
    free(package->sources);
    if (!(*source = package->sources = calloc(package->count, sizeof *package->sources)))
        return kwi_out_of_memory();
    size_t count = 0;
    for (const kwi_package_file *file = package->files; file < package->files + package->count;
         file++)
        if (!count || !file->is_folder)
            package->sources[count++] = (kw_source){file->name, kwi_text_string(&file->bytes),
                                                    file->bytes.size, .is_embedded = true};
    package->sources->includes = package->sources + 1;
    package->sources->include_count = count - 1;
    return KW_OK;
}
