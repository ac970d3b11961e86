/* Deletes old entries when the cache has outgrown its limit. */
#include "store/eviction.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/list.h"

typedef struct entry {
    char name[KWI_HASH_DIGITS + 1];
    double time, bytes;
} entry;

static int compare_times(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    return (a->time > b->time) - (a->time < b->time);
}

/* Other processes may be at it too. One that has an entry open can still read all of it. */
static kw_status evict_from(DIR *folder, double limit)
{
    KWI_FREED entry *entries = NULL;
    size_t count = 0;
    double total = 0;
    for (const struct dirent *file; (file = readdir(folder));) {
        struct stat found;
        if (!kwi_is_hash_label(file->d_name, "") || fstatat(dirfd(folder), file->d_name, &found, 0))
            continue;
        entry *added = KWI_APPEND(entries, count);
        if (!added)
            return kwi_out_of_memory();
        memcpy(added->name, file->d_name, sizeof added->name);
        added->time = (double)found.st_mtim.tv_sec + 1e-9 * (double)found.st_mtim.tv_nsec;
        total += added->bytes = (double)found.st_size;
    }
    if (count)
        qsort(entries, count, sizeof *entries, compare_times);
    for (size_t i = 0; i < count && total > limit; total -= entries[i++].bytes)
        unlinkat(dirfd(folder), entries[i].name, 0);
    return KW_OK;
}

kw_status kwi_evict(const char *folder, double limit)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return kwi_file_fail("read", folder, KW_ERROR_FILE);
    const kw_status status = evict_from(listing, limit);
    closedir(listing);
    return status;
}
