/* Which cells an obstacle covers. */
#ifndef KWM_LBM_SHAPES_H
#define KWM_LBM_SHAPES_H

#include "lbm/solver.h"

/* The domain, as an obstacle is painted into it. */
typedef struct kwm_canvas {
    int axes;
    const int64_t *size;
    uint16_t *solids;
    uint16_t colour;         /* for the cells that are still fluid */
    int64_t painted;         /* their number */
    int64_t low[3], high[3]; /* the bounds of all that it covers, both included */
} kwm_canvas;

void kwm_paint_cell(kwm_canvas *canvas, int64_t i, int64_t j, int64_t k);

/* The cells along an axis whose centres lie from `low` to `high`: from *first up to *end. */
void kwm_cells_within(const kwm_canvas *canvas, int axis, double low, double high, int64_t *first,
                      int64_t *end);

kw_status kwm_paint_mesh(kwm_canvas *canvas, const double *triangles, size_t count);
kw_status kwm_paint_obstacle(kwm_canvas *canvas, const kw_lbm_obstacle *obstacle);

#endif
