#include "store/cache.h"

#include <string.h>

#include "base/file.h"

/* The binary and then the build log follow it. */
typedef struct header {
    char magic[8];
    kwi_hash compiler;
    kwi_hash checksum; /* of the key, the binary and the log */
    uint64_t binary_size;
} header;

static const char magic[8] = "KWCACHE1";

static kw_status entry_path(const kw_settings *settings, kwi_hash key, kwi_text *path)
{
    KWI_TRY(kwi_cache_folder(settings, path));
    kwi_text_printf(path, "/binaries/%s", kwi_hash_label(key).text);
    return kwi_text_status(path);
}

static header make_header(kwi_hash key, const char *compiler, const kwi_text *binary,
                          const kwi_text *log)
{
    header head = {.checksum = key, .binary_size = binary->size};
    memcpy(head.magic, magic, sizeof magic);
    kwi_hash_string(&head.compiler, compiler);
    kwi_hash_bytes(&head.checksum, binary->data, binary->size);
    kwi_hash_bytes(&head.checksum, log->data, log->size);
    return head;
}

bool kwi_cache_get(const kw_settings *settings, kwi_hash key, const char *compiler,
                   kwi_text *binary, kwi_text *log)
{
    KWI_TEXT(path);
    KWI_TEXT(file);
    header found;
    if (entry_path(settings, key, &path) || kwi_file_read(path.data, 1 << 30, &file) ||
        file.size < sizeof found)
        return false;
    memcpy(&found, file.data, sizeof found);
    const size_t rest = file.size - sizeof found, size = KWI_MIN(found.binary_size, rest);
    kwi_text_append(binary, file.data + sizeof found, size);
    kwi_text_append(log, file.data + sizeof found + size, rest - size);
    header expected = make_header(key, compiler, binary, log);
    if (!*compiler)
        expected.compiler = found.compiler;
    return memcmp(&found, &expected, sizeof found) == 0;
}

kw_status kwi_cache_put(const kw_settings *settings, kwi_hash key, const char *compiler,
                        const kwi_text *binary, const kwi_text *log)
{
    KWI_TEXT(path);
    KWI_TEXT(file);
    KWI_TRY(entry_path(settings, key, &path));
    const header head = make_header(key, compiler, binary, log);
    kwi_text_append(&file, &head, sizeof head);
    kwi_text_append(&file, binary->data, binary->size);
    kwi_text_append(&file, log->data, log->size);
    KWI_TRY(kwi_text_status(&file));
    return kwi_store_write(&path, true, file.data, file.size);
}
