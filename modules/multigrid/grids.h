/* The grids of geometric multigrid. geometric.c finds their stencils, and cycle.c runs on them.
 *
 * Where ranks share a grid, each holds its own cells and a deep rim of the others', and treats that
 * box as if it were the whole grid. Each smoothing step spoils one more layer of the rim, and the
 * own cells stay exact. So a cycle needs only one exchange on the way down and one on the way up,
 * and is that of one process. A small grid is whole on each rank. */
#ifndef KWM_MULTIGRID_GRIDS_H
#define KWM_MULTIGRID_GRIDS_H

#include "multigrid/hierarchy.h"
#include "multigrid/transfer.h"

enum { KWM_SMOOTHING_STEPS = 4 };

typedef struct kwm_grid {
    kwm_resources resources;
    int size[3];   /* of the whole grid */
    int widths[3]; /* of a cell, in cells of the finest grid */
    int halved;    /* a bit for each axis along which the next grid is coarser */
    double weights[KWM_SMOOTHING_STEPS];

    bool is_split;
    kw_box owned, box; /* the cells that this rank gets right, and those that it holds */
    int periodic;      /* a bit for each axis along which `box` wraps round */
    kw_field *stencil, *b, *x, *spare;

    struct kwm_grid *next;
    /* The same box with its cells joined. It is the next grid, unless this one is split. */
    struct kwm_grid *joined;
    kwm_transfer *down, *up; /* then b goes from that to the next grid by one, and x back */
} kwm_grid;

typedef struct kwm_geometric {
    kwm_hierarchy base;
    const kwm_operator *a;
    kwm_grid *finest;
    kwm_transfer *in, *out; /* if that is split: from the hierarchy's b, and to its x */
    int uniform;            /* a bit for each axis along which the stencils do not vary */
    kw_native *coarsen, *invert, *start, *relax, *restrict_residual, *prolong;
    kw_native *smooth; /* only on a CPU */
} kwm_geometric;

/* Makes the finest grid, and the one after `finer`, which has chosen its axes. */
kw_status kwm_make_finest(kwm_geometric *self);
kw_status kwm_make_next(kwm_geometric *self, kwm_grid *finer);

/* Runs a cycle, or records it. */
kw_status kwm_geometric_cycle(const kwm_hierarchy *hierarchy);

static inline int64_t kwm_cells(const kwm_grid *at)
{
    return kwi_box_cells(&at->box);
}

/* Slots a power of two apart would compete for the same few places in a cache. */
static inline int64_t kwm_pitch(const kwm_grid *at)
{
    return kwm_cells(at) / 1024 * 1024 + 1024 + 96;
}

/* A grid's box as the arguments of a kernel. */
#define KWM_ALONG(name, at, axis) ((kwm_argument){name, .number = (double)(at)->box.count[axis]})
#define KWM_SHAPE(at)                                                                              \
    KWM_ALONG("nx", at, 0), KWM_ALONG("ny", at, 1), KWM_ALONG("nz", at, 2),                        \
        ((kwm_argument){"periodic", .number = (at)->periodic}),                                    \
        ((kwm_argument){"pitch", .number = (double)kwm_pitch(at)})

#endif
