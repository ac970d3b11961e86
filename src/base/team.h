/* The table that MPI plugs into, and the ranks of a context. */
#ifndef KWI_TEAM_H
#define KWI_TEAM_H

#include "base/error.h"
#include "kernwise/context.h"

/* A box of cells among those of a whole grid, which lie packed in a file from `offset` on. */
typedef struct kwi_file_part {
    int64_t offset;
    int64_t whole[3], first[3], count[3];
    size_t cell_bytes;
    void *values; /* of the box, packed */
} kwi_file_part;

enum { KWI_TEAM_VERSION = 1 };

/* The library that holds it links to none of ours, so each function returns NULL, or the text of
 * its failure. All but `post` and `wait` are collective. */
struct kw_team_functions {
    int version;
    const char *(*open)(int64_t handle, void **state, int *rank, int *size, int *node_rank,
                        int *node_size);
    void (*close)(void *state);

    /* `all` gets `size` bytes from each rank. */
    const char *(*gather)(void *state, const void *own, size_t size, void *all);
    const char *(*broadcast)(void *state, void *bytes, size_t size, int root);
    /* Each byte becomes the bitwise or of all ranks'. */
    const char *(*merge)(void *state, void *bytes, size_t size);
    /* The least of all ranks' values. It fails if they have not all come within `patience` seconds.
     */
    const char *(*least)(void *state, int *value, double patience);

    /* Messages with one peer and tag arrive in the order of posting. `wait` ends all of them. */
    const char *(*post)(void *state, bool sends, int peer, int tag, void *bytes, size_t size);
    const char *(*wait)(void *state);

    /* The file exists. All ranks make the same calls on it, if only for no cells. */
    const char *(*open_file)(void *state, const char *path, bool writes);
    const char *(*move_part)(void *state, const kwi_file_part *part, bool writes);
    const char *(*close_file)(void *state);

    /* For the command alone, which owns its process: starts MPI, and gives the handle of all
     * ranks; ends it; and ends all ranks at once. */
    const char *(*start)(int64_t *handle);
    void (*stop)(void);
    void (*abort)(int exit_status);
};

/* Zeros with a `size` of 1 are a process on its own, for which everything here does nothing. */
typedef struct kwi_team {
    const struct kw_team_functions *functions;
    void *state;
    int rank, size, node_rank, node_size;
    uint64_t shared_failure; /* its kwi_error_number, if the latest agreement was on one; else 0 */
} kwi_team;

/* It must be closed after a failure too. */
kw_status kwi_team_open(kwi_team *team, kw_team given);
void kwi_team_close(kwi_team *team);

/* Turns what a function of the table returned into a status. */
kw_status kwi_team_check(const char *failure);

/* As kw_context_agree. Any agreement pairs with any other, so a rank that fails may skip to the
 * next one on its way out, while the others learn of it at whichever they reach. That is why each
 * step below starts with one. A failure that all ranks already share passes through. */
kw_status kwi_team_agree(kwi_team *team, kw_status status);
kw_status kwi_team_agree_within(kwi_team *team, kw_status status, double patience, bool *is_agreed);

kw_status kwi_team_gather(kwi_team *team, const void *own, size_t size, void *all);
kw_status kwi_team_broadcast(kwi_team *team, void *bytes, size_t size, int root);
kw_status kwi_team_merge(kwi_team *team, void *bytes, size_t size);

#endif
