/* Reads and writes the cache's files. An entry that is damaged or stale counts as absent. */
#include "store/cache.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "store/eviction.h"

/* An entry's time of change stands for its last use. It is kept to the hour, so that a warm start
 * seldom writes. */
enum { USE_SECONDS = 3600 };
enum { MOST_BYTES = 1 << 30, USUAL_LIMIT = 250000000 };

/* The binary and then the build log follow it. */
typedef struct header {
    char magic[8];
    kwi_cache_key key;
    kwi_hash compiler;
    kwi_hash checksum; /* of the key, the binary and the log */
    uint64_t binary_size;
} header;

static const char magic[8] = "KWCACHE2";

static kw_status check_private(const struct stat *found, const char *path)
{
    if (found->st_uid != geteuid())
        return kwi_fail(KW_ERROR_FILE,
                        "the cache is not used, since it holds code and %s belongs to another user",
                        path);
    if (found->st_mode & (S_IWGRP | S_IWOTH))
        return kwi_fail(KW_ERROR_FILE,
                        "the cache is not used, since it holds code and other users can write to "
                        "%s (chmod go-w forbids that)",
                        path);
    return KW_OK;
}

static kw_status check_folder(const kwi_text *path)
{
    struct stat found;
    KWI_TRY(kwi_text_status(path));
    return stat(path->data, &found) ? KW_OK : check_private(&found, path->data);
}

static kw_status entry_path(const kw_settings *settings, kwi_cache_key key, kwi_text *path)
{
    KWI_TRY(kwi_cache_folder(settings, path));
    KWI_TRY(check_folder(path));
    kwi_text_add(path, "/binaries");
    KWI_TRY(check_folder(path));
    kwi_text_printf(path, "/%s", kwi_hash_label(key.exact).text);
    return kwi_text_status(path);
}

/* The open file is judged, so it cannot be swapped after the check. */
static kw_status read_entry(const char *path, kwi_text *bytes)
{
    KWI_CLOSED FILE *stream = fopen(path, "rbe");
    struct stat found;
    if (!stream || fstat(fileno(stream), &found))
        return kwi_file_fail("read", path, KW_ERROR_INPUT);
    KWI_TRY(check_private(&found, path));
    if (found.st_mtime < time(NULL) - USE_SECONDS)
        futimens(fileno(stream), NULL);
    return kwi_stream_read(stream, path, MOST_BYTES, bytes);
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

kw_status kwi_cache_get(const kw_settings *settings, kwi_cache_key key, const char *compiler,
                        kwi_text *binary, kwi_text *log)
{
    KWI_TEXT(path);
    KWI_TEXT(file);
    header head;
    KWI_TRY(entry_path(settings, key, &path));
    KWI_TRY(read_entry(path.data, &file));
    if (read_header(file.data, file.size, &head) && kwi_hash_equal(head.key.exact, key.exact) &&
        (!*compiler || kwi_hash_equal(head.compiler, hash_compiler(compiler))) &&
        kwi_cache_entry_unpack(file.data, file.size, binary, log))
        return KW_OK;
    return binary->failed || log->failed
               ? kwi_out_of_memory()
               : kwi_fail(KW_ERROR_INPUT, "%s is damaged, or from another compiler", path.data);
}

kw_status kwi_cache_put(const kw_settings *settings, kwi_cache_key key, const char *compiler,
                        const kwi_text *binary, const kwi_text *log)
{
    KWI_TEXT(path);
    KWI_OUTPUT(output);
    header head = {.key = key,
                   .compiler = hash_compiler(compiler),
                   .checksum = make_checksum(key, binary, log),
                   .binary_size = binary->size};
    memcpy(head.magic, magic, sizeof magic);
    KWI_TRY(entry_path(settings, key, &path));
    KWI_TRY(kwi_store_open(&output, &path, true));
    fchmod(fileno(output.stream), S_IRUSR | S_IWUSR);
    fwrite(&head, sizeof head, 1, output.stream);
    fwrite(kwi_text_string(binary), 1, binary->size, output.stream);
    fwrite(kwi_text_string(log), 1, log->size, output.stream);
    KWI_TRY(kwi_output_commit(&output));
    kwi_text_truncate(&path, (size_t)(kwi_path_name(path.data) - path.data));
    return kwi_evict(path.data, settings->cache_limit < 0 ? USUAL_LIMIT : settings->cache_limit);
}
