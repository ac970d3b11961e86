/* What the parts of a checkpoint share. docs/formats.md describes the file.
 *
 *     save.c, load.c   the public calls that move the state
 *     contents.c       which fields it holds, and where
 *     pieces.c         a rank's share of the values, to and from the file
 *
 * Each uses only those below it. */
#ifndef KWI_CHECKPOINT_H
#define KWI_CHECKPOINT_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/file.h"
#include "base/json.h"
#include "field/field.h"
#include "kernwise/checkpoint.h"

enum { KWI_CHECKPOINT_VERSION = 1, KWI_PIECE_BYTES = 32 << 20 };
#define KWI_CHECKPOINT_MAGIC "kernwise state\n"

typedef struct kwi_checkpoint_header {
    char magic[16];
    int64_t version, step, contents_bytes;
    uint64_t sum;
} kwi_checkpoint_header;

/* A slab of one level of a field. It is the most that moves at once. */
typedef struct kwi_piece {
    kw_field *field;
    int level;
    kw_box stored;  /* all that the file has of the level, in the whole grid's coordinates */
    int64_t offset; /* of that in the file */
    kw_box box;     /* the slab, in this rank's coordinates */
    size_t bytes;
} kwi_piece;

typedef struct kwi_pieces {
    kwi_piece *items;
    size_t count;
    size_t bytes, largest; /* of all, and of one */
} kwi_pieces;

struct kw_checkpoint {
    kw_context *context;
    char *path;
    kw_step *step;
    kw_field **fields;
    size_t field_count;
    bool arrays_may_grow;
    json_t *contents; /* the notes, and a description of each field */

    /* A save. While its thread runs, only that touches `file`, `sum`, `error` and the values. */
    bool is_saving, has_thread;
    pthread_t thread;
    atomic_bool is_written;
    kwi_checkpoint_header header;
    kwi_output draft; /* on the first rank */
    kwi_pieces pieces;
    char *values;
    void *pin;
    bool holds_all; /* `values` has room for all pieces, and not only for one */
    int file, error;
    uint64_t sum;
};

/* ---- pieces.c ---- */

/* Lists this rank's pieces of `wanted`, for all levels. They lie in the file as boxes like `stored`
 * from `offset` on. */
kw_status kwi_pieces_add(kwi_pieces *pieces, kw_field *field, const kw_box *stored,
                         const kw_box *wanted, int64_t offset);
void kwi_pieces_free(kwi_pieces *pieces);

/* Each gives 0 or an errno. Writing adds to *sum, which is NULL for reading. */
int kwi_piece_move(const kwi_piece *piece, int file, char *values, uint64_t *sum);
int kwi_move_bytes(int file, bool writes, void *bytes, size_t size, int64_t offset);

/* The part of the checksum that stands for values of `size` bytes, from `offset` on in the file. */
uint64_t kwi_sum_values(const void *values, size_t count, size_t size, int64_t offset);
/* The part for the step number and the contents. */
uint64_t kwi_sum_contents(const kwi_checkpoint_header *header, const char *contents);
/* Adds up the parts of all ranks. */
kw_status kwi_sum_ranks(kw_context *context, uint64_t *sum);

/* ---- contents.c ---- */

kw_status kwi_checkpoint_take_params(kw_checkpoint *checkpoint, const kw_checkpoint_params *params);

/* The interior, and the ghosts that nothing fills. */
kw_box kwi_checkpoint_box(const kw_field *field);

#endif
