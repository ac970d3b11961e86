/* A file on the disk or inside the program: kernel text, a parameter table, or wisdom. */
#ifndef KERNWISE_SOURCE_H
#define KERNWISE_SOURCE_H

#include "api.h"

/* Give `path` alone to read a file, or `text` too for one that the program holds. */
typedef struct kw_source {
    const char *path; /* names the text in messages; quoted includes are relative to it */
    const char *text;
    size_t size; /* bytes of text; 0 if it ends at a NUL */
    /* Files that quoted includes find by their path, before the disk is tried. */
    const struct kw_source *includes;
    size_t include_count;
    bool is_embedded; /* includes are never looked for on the disk */
    uint64_t reserved[8];
} kw_source;

#endif
