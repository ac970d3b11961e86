/* Arithmetic on a box of cells, for the library and the modules alike. */
#ifndef KWI_BOX_H
#define KWI_BOX_H

#include <kernwise/grid.h>

static inline int64_t kwi_box_cells(const kw_box *box)
{
    return box->count[0] * box->count[1] * box->count[2];
}

#endif
