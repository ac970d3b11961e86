#include "base/file.h"

#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>

#include "base/number.h"

kw_status kwi_file_read(const char *path, size_t limit, kwi_text *bytes)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return kwi_fail(KW_ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
    char block[16384];
    size_t total = 0;
    for (size_t got; total <= limit && (got = fread(block, 1, sizeof block, stream)); total += got)
        kwi_text_append(bytes, block, got);
    const int error = ferror(stream) ? errno : 0;
    fclose(stream);
    if (error)
        return kwi_fail(KW_ERROR_INPUT, "cannot read %s: %s", path, strerror(error));
    if (total > limit)
        return kwi_fail(KW_ERROR_INPUT, "%s is larger than the limit of %s", path,
                        kwi_bytes_label((double)limit).text);
    return kwi_text_status(bytes);
}

kw_status kwi_file_read_text(const char *path, size_t limit, kwi_text *text)
{
    KWI_TRY(kwi_file_read(path, limit, text));
    if (strlen(kwi_text_string(text)) != text->size)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s holds NUL bytes, so it is binary or UTF-16: save it as UTF-8 text",
                        path);
    return KW_OK;
}

static kw_status cannot_write(const char *path)
{
    return kwi_fail(KW_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
}

kw_status kwi_output_open(kwi_output *output, const char *path)
{
    /* Process ids repeat across the nodes that share a home directory. */
    uint64_t unique = 0;
    if (getrandom(&unique, sizeof unique, 0) < 0)
        return cannot_write(path);
    kwi_text_add(&output->path, path);
    kwi_text_printf(&output->temporary, "%s.%016" PRIx64 ".part", path, unique);
    KWI_TRY(kwi_text_status(&output->path));
    KWI_TRY(kwi_text_status(&output->temporary));
    output->stream = fopen(output->temporary.data, "wbxe");
    return output->stream ? KW_OK : cannot_write(path);
}

kw_status kwi_output_flush(kwi_output *output)
{
    return fflush(output->stream) || ferror(output->stream) ? cannot_write(output->path.data)
                                                            : KW_OK;
}

kw_status kwi_output_commit(kwi_output *output)
{
    const bool failed = ferror(output->stream);
    const bool closed = fclose(output->stream) == 0;
    output->stream = NULL;
    if (failed || !closed || rename(output->temporary.data, output->path.data))
        return cannot_write(output->path.data);
    kwi_text_free(&output->temporary);
    return KW_OK;
}

void kwi_output_discard(kwi_output *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->temporary.data)
        remove(output->temporary.data);
    kwi_text_free(&output->temporary);
    kwi_text_free(&output->path);
    output->stream = NULL;
}

kw_status kwi_file_write(const char *path, const void *bytes, size_t size)
{
    KWI_OUTPUT(output);
    KWI_TRY(kwi_output_open(&output, path));
    if (size)
        fwrite(bytes, 1, size, output.stream);
    return kwi_output_commit(&output);
}

kw_status kwi_folder_create(const char *path, bool is_private)
{
    KWI_TEXT(partial);
    kwi_text_printf(&partial, "%s/", path);
    KWI_TRY(kwi_text_status(&partial));
    for (char *slash = partial.data; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        struct stat found;
        if (mkdir(partial.data, is_private ? 0700 : 0777) == 0)
            continue;
        const int error = errno == EEXIST ? ENOTDIR : errno;
        if (stat(partial.data, &found) || !S_ISDIR(found.st_mode))
            return kwi_fail(KW_ERROR_FILE, "cannot make the folder %s: %s", path, strerror(error));
    }
    return KW_OK;
}

kw_status kwi_scratch_folder_create(kwi_text *path)
{
    const char *root = getenv("TMPDIR");
    root = root && *root ? root : "/tmp";
    kwi_text_printf(path, "%s/kernwise-XXXXXX", root);
    KWI_TRY(kwi_text_status(path));
    if (mkdtemp(path->data))
        return KW_OK;
    const int error = errno;
    kwi_text_free(path);
    return kwi_fail(KW_ERROR_FILE, "cannot make a folder in %s: %s; point TMPDIR at a writable one",
                    root, strerror(error));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void kwi_scratch_folder_remove(kwi_text *path)
{
    if (path->data && !path->failed)
        nftw(path->data, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    kwi_text_free(path);
}

const char *kwi_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void kwi_path_beside(kwi_text *path, const char *anchor, const char *relative)
{
    if (*relative != '/')
        kwi_text_append(path, anchor, (size_t)(kwi_path_name(anchor) - anchor));
    kwi_text_add(path, relative);
}
