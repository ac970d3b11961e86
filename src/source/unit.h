/* A kernel file as one run of tokens, with its quoted includes inlined. So they enter every key,
 * and no path reaches a driver. Inserted #line directives keep errors on the user's own lines. */
#ifndef KWI_UNIT_H
#define KWI_UNIT_H

#include "base/hash.h"
#include "kernwise/source.h"
#include "source/token.h"

enum {
    KWI_MAX_INCLUDE_DEPTH = 64,
    KWI_MAX_INCLUSIONS = 16384, /* times that a file is inlined, of all files together */
    KWI_MAX_BRACKET_DEPTH = 1024,
    KWI_MAX_SOURCE_BYTES = 64 << 20, /* of one file, and of the unit */
};

typedef struct kwi_unit_file {
    char *path;
    kwi_hash key;     /* of the path */
    char *text;       /* without a byte-order mark, and with plain newlines */
    bool once;        /* has an include guard or #pragma once */
    bool is_open;     /* is being inlined */
    bool is_included; /* has been inlined outside any #if */
} kwi_unit_file;

typedef struct kwi_unit {
    kwi_token *tokens; /* the last is KWI_TOKEN_END */
    size_t token_count;
    kwi_unit_file *files; /* the main one first */
    size_t file_count;
    char **insertions;
    size_t insertion_count;
} kwi_unit;

/* The unit borrows nothing from the source. It must be freed after a failure too. */
kw_status kwi_unit_read(kwi_unit *unit, const kw_source *source);

/* The same, after the files of a list that ends with NULL. `source` is still files[0]. */
kw_status kwi_unit_read_after(kwi_unit *unit, const kw_source *source,
                              const kw_source *const *earlier);
void kwi_unit_free(kwi_unit *unit);

/* A key of the tokens alone: comments, layout and paths do not count. */
kwi_hash kwi_unit_hash(const kwi_unit *unit);

/* Appends a #line directive, on a line of its own. */
void kwi_emit_line(kwi_text *text, int line, const char *file);

/* Appends one of our own embedded files, under its name. */
void kwi_emit_source(kwi_text *text, const kw_source *source);

#endif
