/* Launches on lists of cells within a pass, such as sources and receivers.
 *
 * A pass meets the cells row by row, so each list is ordered that way. A launch that writes arrays
 * from many cells is tapped: two of its cells might write one place in different steps, and a pass
 * does not keep the order of those. So the pass only notes the values that the launch would have
 * read. Then, for each step in turn, they are put into the fields and the launch is run as it is.
 */
#ifndef KWI_LISTS_H
#define KWI_LISTS_H

#include "fuse/pass.h"

enum { KWI_MOST_DEPTH = 32 };

static inline int64_t kwi_row_in_box(const kw_box *box, int64_t y, int64_t z)
{
    return y - box->first[1] + (z - box->first[2]) * box->count[1];
}

/* Orders the lists, and gives their members their boxes. */
kw_status kwi_lists_order(kwi_fused *fused);
/* Then brings them to the device, and makes room for the taps. */
kw_status kwi_lists_prepare(kwi_fused *fused);
void kwi_lists_free(kwi_fused *fused);

/* If the member is tapped: moves the values of its cells from the taps of one step into its fields,
 * or with `is_noting` the other way. */
kw_status kwi_taps_move(kwi_fused *fused, size_t at, int step, bool is_noting);

#endif
