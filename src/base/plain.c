#include "base/plain.h"

#include <string.h>

#include "base/file.h"
#include "base/number.h"

/* Drops "." and "folder/..", so that one file has one name. */
static void tidy_path(const char *path, kwi_text *tidy)
{
    size_t fixed = *path == '/';
    kwi_text_append(tidy, path, fixed);
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        const bool is_parent = length == 2 && kwi_starts_with(path, "..");
        if (is_parent && tidy->size > fixed) {
            const char *slash = memrchr(tidy->data, '/', tidy->size - 1);
            kwi_text_truncate(tidy, slash ? (size_t)(slash - tidy->data) + 1 : 0);
        } else if (length && !(length == 1 && *path == '.')) {
            kwi_text_append(tidy, path, length + (path[length] == '/'));
            fixed = is_parent ? tidy->size : fixed;
        }
    }
}

kw_status kwi_path_key(const char *path, kwi_hash *key)
{
    KWI_TEXT(tidy);
    tidy_path(path, &tidy);
    *key = (kwi_hash){0};
    kwi_hash_string(key, kwi_text_string(&tidy));
    return kwi_text_status(&tidy);
}

bool kwi_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && kwi_same_word(dot + 1, extension);
}

/* Compilers continue a line at a backslash that only blanks follow. */
static size_t end_line(char *text, size_t length)
{
    size_t end = length;
    while (end && (text[end - 1] == ' ' || text[end - 1] == '\t'))
        end--;
    length = end && text[end - 1] == '\\' ? end : length;
    text[length] = '\n';
    return length + 1;
}

void kwi_add_plain_text(kwi_text *text, const char *bytes, size_t size)
{
    const size_t start = text->size, mark = size >= 3 ? (size_t)(kwi_skip_mark(bytes) - bytes) : 0;
    char *room = kwi_text_extend(text, size);
    size_t length = 0;
    for (size_t i = mark; room && i < size; i++)
        if (bytes[i] == '\xC2' && i + 1 < size && bytes[i + 1] == '\xA0') {
            room[length++] = ' ';
            i++;
        } else if (bytes[i] != '\r' && bytes[i] != '\n')
            room[length++] = (char)(bytes[i] ? bytes[i] : ' ');
        else if (bytes[i] == '\n' || i + 1 == size || bytes[i + 1] != '\n')
            length = end_line(room, length);
    kwi_text_truncate(text, start + length);
}

kw_status kwi_source_text(const kw_source *source, size_t limit, kwi_text *text)
{
    KWI_TEXT(file);
    if (!source->text)
        KWI_TRY(kwi_file_read_text(source->path, limit, &file));
    const char *bytes = source->text ? source->text : kwi_text_string(&file);
    const size_t size = source->text && source->size ? source->size : strlen(bytes);
    if (size > limit)
        return kwi_fail(KW_ERROR_INPUT, "%s is larger than the limit of %s", source->path,
                        kwi_bytes_label((double)limit).text);
    if (memchr(bytes, 0, KWI_MIN(size, 4)))
        return kwi_fail(KW_ERROR_INPUT, "%s is binary or UTF-16: save it as UTF-8 text",
                        source->path);
    kwi_add_plain_text(text, bytes, size);
    return kwi_text_status(text);
}

kw_status kwi_source_check_includable(const kw_source *source)
{
    KWI_CHECK_RESERVED(source, "kw_source");
    if (!source->path && !source->text)
        return kwi_fail(KW_ERROR_INPUT, "the source has neither a path nor a text");
    if (source->path && strpbrk(source->path, "\"\r\n"))
        return kwi_fail(KW_ERROR_INPUT, "the path %s cannot have a quote or a line break",
                        source->path);
    return KW_OK;
}
