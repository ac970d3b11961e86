/* Reading files, and paths. */
#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/number.h"

kw_status kwi_file_fail(const char *doing, const char *path, kw_status status)
{
    return errno == ENOMEM ? kwi_out_of_memory()
                           : kwi_fail(status, "cannot %s %s: %s", doing, path, strerror(errno));
}

void kwi_stream_close(FILE **stream)
{
    if (*stream)
        fclose(*stream);
    *stream = NULL;
}

static ssize_t append(void *cookie, const char *bytes, size_t size)
{
    char **text = cookie;
    const size_t length = *text ? strlen(*text) : 0;
    char *longer = realloc(*text, length + size + 1);
    if (!longer)
        return 0;
    memcpy(longer + length, bytes, size);
    longer[length + size] = '\0';
    *text = longer;
    return (ssize_t)size;
}

FILE *kwi_text_open(char **text)
{
    return fopencookie(text, "w", (cookie_io_functions_t){.write = append});
}

kw_status kwi_stream_read(FILE *stream, const char *path, size_t limit, kwi_text *bytes)
{
    char block[16384];
    struct stat file = {0};
    fstat(fileno(stream), &file);
    size_t total = (size_t)file.st_size > limit ? (size_t)file.st_size : 0;
    for (size_t got;
         total <= limit && !bytes->failed && (got = fread(block, 1, sizeof block, stream));
         total += got)
        kwi_text_append(bytes, block, got);
    if (ferror(stream))
        return kwi_file_fail("read", path, KW_ERROR_INPUT);
    if (total > limit)
        return kwi_fail(KW_ERROR_INPUT, "%s is larger than the limit of %s", path,
                        kwi_bytes_label((double)limit).text);
    return kwi_text_status(bytes);
}

kw_status kwi_file_read(const char *path, size_t limit, kwi_text *bytes)
{
    KWI_CLOSED FILE *stream = fopen(path, "rbe");
    return stream ? kwi_stream_read(stream, path, limit, bytes)
                  : kwi_file_fail("read", path, KW_ERROR_INPUT);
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

bool kwi_is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && S_ISREG(first.st_mode) && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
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
