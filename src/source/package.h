/* A file with all that it includes, or a folder with all in it, held in memory as a program would
 * carry it. */
#ifndef KWI_PACKAGE_H
#define KWI_PACKAGE_H

#include "base/hash.h"
#include "base/text.h"
#include "kernwise/source.h"

enum { KWI_MAX_PACKAGE_FILES = 4096, KWI_MAX_PACKAGE_BYTES = 256 << 20 };

typedef struct kwi_package_file {
    char *path;   /* on the disk */
    char *name;   /* in the package, and in messages */
    kwi_hash key; /* of the name */
    kwi_text bytes;
    bool is_folder;
} kwi_package_file;

/* Where includes are looked for after the including file's own folder. */
typedef struct kwi_folders {
    const char *const *paths;
    size_t count;
} kwi_folders;

/* Starts from zeros. */
typedef struct kwi_package {
    kwi_package_file *files; /* the main one first */
    size_t count, bytes;
    kw_source *sources;
    kwi_folders folders; /* while it is read */
} kwi_package;

/* A missing include is an error only outside every #if. Free the package after a failure too. */
kw_status kwi_package_read(kwi_package *package, const char *path, const char *name,
                           kwi_folders folders);
void kwi_package_free(kwi_package *package);

/* What the program would see. Borrowed until the package changes. */
kw_status kwi_package_source(kwi_package *package, const kw_source **source);

#endif
