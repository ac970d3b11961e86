/* Where a launch runs: its grid, its cells, and how fields of other grids line up with those. */
#ifndef KWI_CELL_DOMAIN_H
#define KWI_CELL_DOMAIN_H

#include "cell/kernel.h"

/* Fills in that part of the task and of the slots, and gives the grid. */
kw_status kwi_resolve_domain(kw_kernel *kernel, const kw_grid **grid);

#endif
