/* A pass on a GPU: overlapping tiles that stream along the last axis.
 *
 * A group of threads loads a tile and the halo around it, one plane in each turn. Each stage works
 * a plane or two behind the one before it, on values that stay in registers. Only the rims of a
 * thread's columns pass to its neighbours, through shared memory or by shuffles. The halo is
 * computed again by each group that needs it, so groups never wait for each other; and since they
 * read each other's cells, what replaces an input is stored in a spare buffer: see spares.h. */
#ifndef KWI_TILES_H
#define KWI_TILES_H

#include "fuse/pass.h"

/* What follows from a shape and its schedule. */
typedef struct kwi_tiling {
    int threads, chunk; /* a chunk is the cells along x of one access */
    int halo[2], tile[2];
    int64_t tiles[2];
    bool shuffles;
    int margin;        /* of unused places around those of the threads, in each row of a rim */
    size_t rim_bytes;  /* of shared memory */
    int registers;     /* that the windows take in each thread */
    int scratch_words; /* of 8 bytes, for each thread */
} kwi_tiling;

/* The rim of one version. */
typedef struct kwi_rim {
    int front_rows, back_rows, front_ends, back_ends;
    int ring;   /* planes */
    int values; /* of one plane and component */
    size_t bytes;
} kwi_rim;

/* False if the halo leaves no tile, or the device cannot hold it. */
bool kwi_tiling_find(const kwi_survey *survey, const kwi_pass *pass, kwi_tiling *tiling);
kwi_rim kwi_rim_of(const kwi_survey *survey, const kwi_pass *pass, const kwi_tiling *tiling,
                   const kwi_version *version);

/* The layers at a face that wait for the cells of another rank. */
int kwi_tile_shell(const kwi_survey *survey, const kwi_pass *pass, int face);

/* The planes of a tile that keep the device busiest, and the turns that the whole pass then takes
 * on one of the groups that run at once. */
int64_t kwi_tile_length(const kwi_survey *survey, const kwi_pass *pass, const kwi_tiling *tiling,
                        int resident, double *turns);

/* Whether kw_pass takes this argument of a launch as it is. */
static inline bool kwi_is_passed_to_tiles(const kw_kernel *kernel, size_t index)
{
    const kw_role role = kwi_argument(kernel, index)->role;
    return !kernel->slots[index].is_on_grid && !kernel->slots[index].counts_steps &&
           role != KW_ROLE_CONST && !kwi_role_is_result(role);
}

/* Whether a version has ghosts of that kind which are read. */
bool kwi_version_meets(const kwi_survey *survey, const kwi_version *version, kw_edge edge);

/* Takes the program that was built from kwi_tiles_emit's text, and makes the buffers that it needs.
 */
kw_status kwi_tiles_adopt(kwi_fused *fused, kwi_pass *pass, kwi_program *program);

/* Without `stores_dead`, levels that the next step does not read are left as they are. */
kw_status kwi_tiles_run(kwi_fused *fused, kwi_pass *pass, int64_t first_step, bool stores_dead,
                        kwi_zone zone);

#endif
