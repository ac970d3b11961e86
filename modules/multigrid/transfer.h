/* Moving the values of a grid from the boxes in which the ranks have made them to the boxes in
 * which they need them. All calls are collective. */
#ifndef KWM_MULTIGRID_TRANSFER_H
#define KWM_MULTIGRID_TRANSFER_H

#include "base/box.h"
#include "sparse/halo.h"

/* Where a box of cells lies in an array: the cell p at origin + (p - box.first) . strides. */
typedef struct kwm_patch {
    kw_box box;
    int64_t origin, strides[3];
    int64_t length; /* of the array */
} kwm_patch;

/* With no gaps, but for `margin` values before and after. */
kwm_patch kwm_packed_patch(kw_box box, int margin);
/* This rank's part of a field of that grid. */
kwm_patch kwm_own_patch(const kw_grid *grid);

typedef struct kwm_transfer kwm_transfer;

/* Each rank gives the cells of `owned`, which lie in `from`, and gets all of `to`. That may reach
 * round the ends of the grid, which has `size`, by less than once. A rank sends nothing to one that
 * owns those cells too. The owner holds the transfer, and its values have the owner's type. */
kw_status kwm_transfer_create(kwm_resources *owner, const int size[3], kw_box owned, kwm_patch from,
                              kwm_patch to, kwm_transfer **transfer);

kw_status kwm_transfer_run(const kwm_transfer *transfer, kw_field *from, kw_field *to);

#endif
