#include "store/cache.h"

#include <string.h>

#include "base/file.h"

/* The binary and then the build log follow it. */
typedef struct header {
    char magic[8];
    kwi_cache_key key;
    kwi_hash compiler;
    kwi_hash checksum; /* of the key, the binary and the log */
    uint64_t binary_size;
} header;

static const char magic[8] = "KWCACHE2";

static kw_status entry_path(const kw_settings *settings, kwi_cache_key key, kwi_text *path)
{
    KWI_TRY(kwi_cache_folder(settings, path));
    kwi_text_printf(path, "/binaries/%s", kwi_hash_label(key.exact).text);
    return kwi_text_status(path);
}

static kwi_hash make_checksum(kwi_cache_key key, const kwi_text *binary, const kwi_text *log)
{
    kwi_hash checksum = {0};
    kwi_hash_bytes(&checksum, &key, sizeof key);
    kwi_hash_bytes(&checksum, binary->data, binary->size);
    kwi_hash_bytes(&checksum, log->data, log->size);
    return checksum;
}

static kwi_hash hash_compiler(const char *compiler)
{
    kwi_hash hash = {0};
    kwi_hash_string(&hash, compiler);
    return hash;
}

static bool read_header(const char *bytes, size_t size, header *head)
{
    return size >= sizeof *head && !memcmp(memcpy(head, bytes, sizeof *head), magic, sizeof magic);
}

bool kwi_cache_entry_key(const char *bytes, size_t size, kwi_cache_key *key)
{
    header head = {0};
    const bool is_ours = read_header(bytes, size, &head);
    *key = head.key;
    return is_ours;
}

bool kwi_cache_entry_unpack(const char *bytes, size_t size, kwi_text *binary, kwi_text *log)
{
    header head;
    if (!read_header(bytes, size, &head) || head.binary_size > size - sizeof head)
        return false;
    kwi_text_append(binary, bytes + sizeof head, head.binary_size);
    kwi_text_append(log, bytes + sizeof head + head.binary_size,
                    size - sizeof head - head.binary_size);
    return kwi_hash_equal(head.checksum, make_checksum(head.key, binary, log));
}

bool kwi_cache_get(const kw_settings *settings, kwi_cache_key key, const char *compiler,
                   kwi_text *binary, kwi_text *log)
{
    KWI_TEXT(path);
    KWI_TEXT(file);
    header head;
    return !entry_path(settings, key, &path) && !kwi_file_read(path.data, 1 << 30, &file) &&
           read_header(file.data, file.size, &head) && kwi_hash_equal(head.key.exact, key.exact) &&
           (!*compiler || kwi_hash_equal(head.compiler, hash_compiler(compiler))) &&
           kwi_cache_entry_unpack(file.data, file.size, binary, log);
}

kw_status kwi_cache_put(const kw_settings *settings, kwi_cache_key key, const char *compiler,
                        const kwi_text *binary, const kwi_text *log)
{
    KWI_TEXT(path);
    KWI_TEXT(file);
    KWI_TRY(entry_path(settings, key, &path));
    header head = {.key = key,
                   .compiler = hash_compiler(compiler),
                   .checksum = make_checksum(key, binary, log),
                   .binary_size = binary->size};
    memcpy(head.magic, magic, sizeof magic);
    kwi_text_append(&file, &head, sizeof head);
    kwi_text_append(&file, binary->data, binary->size);
    kwi_text_append(&file, log->data, log->size);
    KWI_TRY(kwi_text_status(&file));
    return kwi_store_write(&path, true, file.data, file.size);
}
