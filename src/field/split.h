/* How a grid is shared out among ranks: arithmetic only. */
#ifndef KWI_SPLIT_H
#define KWI_SPLIT_H

#include "field/layout.h"

/* Ranks are numbered with x fastest. Along each axis, the first ones get the odd cells of `basis`,
 * and the last one what the grid has more or less than that. */
typedef struct kwi_split {
    int parts[3], place[3]; /* how many ranks lie along each axis, and which of them this is */
    bool talks[3];          /* the faces of this axis may be exchanged by messages */
    int64_t basis[3];       /* the size of the grid for which the cuts were chosen */
} kwi_split;

/* Fills in the zeros of `wanted` so that little is exchanged. `whole` has the sizes and ghosts. */
kw_status kwi_split_choose(kwi_split *split, const kw_layout *whole, const int wanted[3], int rank,
                           int ranks);

/* Whether the cuts, made for a grid of nearly the same size, suit this one too. */
bool kwi_split_suits(const kwi_split *split, const kw_layout *whole);

/* The most and the fewest cells that a rank has along an axis. */
void kwi_split_extremes(const kwi_split *split, int axis, int64_t size, int64_t *most,
                        int64_t *fewest);

static inline int kwi_split_ranks(const kwi_split *split)
{
    return split->parts[0] * split->parts[1] * split->parts[2];
}

/* The interior cells of this rank. */
kw_box kwi_split_own(const kwi_split *split, const int64_t size[3]);

/* The rank that lies in this direction, or -1 beyond a face that is not exchanged. `wraps` says
 * which axes are periodic. */
int kwi_split_neighbour(const kwi_split *split, const int direction[3], const bool wraps[3]);

/* The part of a box, in the whole grid's coordinates, that this rank holds, in its own. That
 * includes the ghosts beyond the faces of the whole grid. It may have no cells. */
kw_box kwi_split_clip(const kw_layout *whole, const kw_box *box);

#endif
