/* Making folders, and clearing them of what killed processes have left. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"

/* The writer may be on another node, where only its silence tells that it has ended. */
enum { STALE_SECONDS = 24 * 3600 };

static const char scratch_prefix[] = "kernwise-scratch.";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_tree(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void sweep(const char *folder, bool (*is_leftover)(const char *name), mode_t kind)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat found;
        if (!is_leftover(entry->d_name) ||
            fstatat(dirfd(listing), entry->d_name, &found, AT_SYMLINK_NOFOLLOW) ||
            (found.st_mode & S_IFMT) != kind || found.st_uid != geteuid() ||
            found.st_mtime > time(NULL) - STALE_SECONDS)
            continue;
        KWI_TEXT(path);
        kwi_text_printf(&path, "%s/%s", folder, entry->d_name);
        remove_tree(kwi_text_string(&path));
    }
    closedir(listing);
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
    sweep(path, kwi_is_draft, S_IFREG);
    return KW_OK;
}

/* A search can use its scratch folder for days without changing it. */
static bool is_orphaned_scratch(const char *name)
{
    return kwi_starts_with(name, scratch_prefix) &&
           kill((pid_t)strtol(name + strlen(scratch_prefix), NULL, 10), 0) && errno == ESRCH;
}

kw_status kwi_scratch_folder_create(kwi_text *path)
{
    const char *root = getenv("TMPDIR");
    root = root && *root ? root : "/tmp";
    sweep(root, is_orphaned_scratch, S_IFDIR);
    kwi_text_printf(path, "%s/%s%d.XXXXXX", root, scratch_prefix, (int)getpid());
    KWI_TRY(kwi_text_status(path));
    if (mkdtemp(path->data))
        return KW_OK;
    const int error = errno;
    kwi_text_free(path);
    return kwi_fail(KW_ERROR_FILE, "cannot make a folder in %s: %s; point TMPDIR at a writable one",
                    root, strerror(error));
}

void kwi_scratch_folder_remove(kwi_text *path)
{
    if (path->data && !path->failed)
        remove_tree(path->data);
    kwi_text_free(path);
}
