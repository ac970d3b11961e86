/* A domain's cells and what obstacles have made of them, for the files of geometry.h. */
#ifndef KWM_LBM_DOMAIN_H
#define KWM_LBM_DOMAIN_H

#include <math.h>

#include "lbm/lattice.h"

/* A link from a fluid cell that meets a surface. */
typedef struct kwm_cut {
    int64_t cell;
    float fraction; /* of the link, from the cell to the surface */
    uint16_t link, obstacle;
} kwm_cut;

typedef struct kwm_body {
    kw_lbm_obstacle_info info;
    bool wraps[3];           /* what lies beyond one face of the axis enters at the other */
    int64_t low[3], high[3]; /* the bounds of the cells that it covers or cuts off, both included */
    double *triangles;       /* of a mesh */
    size_t triangle_count, open_holes;
} kwm_body;

typedef struct kwm_domain {
    const kwm_lattice *lattice;
    int64_t size[3], cells, fluid_cells;
    bool is_periodic[3];
    uint16_t *solids; /* 0 in the fluid, or else 1 + the obstacle; NULL if there is none */
    kwm_body *bodies;
    size_t body_count;
    kwm_cut *cuts; /* by cell and link, less those that lie half way to their obstacle's cell */
    size_t cut_count;
} kwm_domain;

static inline int64_t kwm_cell_at(const kwm_domain *domain, const int64_t at[3])
{
    return at[0] + domain->size[0] * (at[1] + domain->size[1] * at[2]);
}

static inline void kwm_place_of(const kwm_domain *domain, int64_t cell, int64_t at[3])
{
    at[0] = cell % domain->size[0];
    at[1] = cell / domain->size[0] % domain->size[1];
    at[2] = cell / domain->size[0] / domain->size[1];
}

static inline bool kwm_is_solid(const kwm_domain *domain, int64_t cell)
{
    return domain->solids && domain->solids[cell];
}

/* The cell at an offset from a place, or -1 beyond a face that is not periodic. */
static inline int64_t kwm_neighbour(const kwm_domain *domain, const int64_t at[3],
                                    const int offset[3])
{
    int64_t there[3];
    for (int axis = 0; axis < 3; axis++) {
        const int64_t size = domain->size[axis];
        there[axis] = at[axis] + offset[axis];
        if (there[axis] >= 0 && there[axis] < size)
            continue;
        if (!domain->is_periodic[axis])
            return -1;
        there[axis] = (there[axis] % size + size) % size;
    }
    return kwm_cell_at(domain, there);
}

/* The cells along an axis whose centres lie from `low` to `high`: from *first up to *end. */
static inline void kwm_cells_within(const kwm_domain *domain, int axis, double low, double high,
                                    int64_t *first, int64_t *end)
{
    const double size = (double)domain->size[axis];
    *first = (int64_t)fmin(fmax(ceil(low - 0.5), 0), size);
    *end = (int64_t)fmin(fmax(floor(high - 0.5) + 1, 0), size);
}

static inline void kwm_body_include(kwm_body *body, const int64_t at[3])
{
    for (int axis = 0; axis < 3; axis++) {
        body->low[axis] = KWI_MIN(body->low[axis], at[axis]);
        body->high[axis] = KWI_MAX(body->high[axis], at[axis]);
    }
}

/* The cells of a body and their neighbours, which may lie at the opposite face. */
static inline kw_box kwm_surroundings(const kwm_domain *domain, const kwm_body *body)
{
    kw_box box;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t size = domain->size[axis], low = body->low[axis], high = body->high[axis];
        const bool wraps = domain->is_periodic[axis] && (low == 0 || high == size - 1);
        box.first[axis] = wraps || low == 0 ? 0 : low - 1;
        box.count[axis] = (wraps || high == size - 1 ? size : high + 2) - box.first[axis];
    }
    return box;
}

/* Runs the statement that follows for each place `at` of a box. */
#define KWM_EACH_PLACE(at, box)                                                                    \
    for ((at)[2] = (box).first[2]; (at)[2] < (box).first[2] + (box).count[2]; (at)[2]++)           \
        for ((at)[1] = (box).first[1]; (at)[1] < (box).first[1] + (box).count[1]; (at)[1]++)       \
            for ((at)[0] = (box).first[0]; (at)[0] < (box).first[0] + (box).count[0]; (at)[0]++)

/* The outermost cells at a face, or none unless they are wanted. */
static inline kw_box kwm_face_layer(const kwm_domain *domain, int face, bool is_wanted)
{
    kw_box layer = {{0}, {domain->size[0], domain->size[1], domain->size[2]}};
    layer.first[face / 2] = face % 2 ? domain->size[face / 2] - 1 : 0;
    layer.count[face / 2] = is_wanted;
    return layer;
}

/* Among `count` sorted cuts, the first of a cell from `cell` on. */
static inline size_t kwm_find_cut(const kwm_cut *cuts, size_t count, int64_t cell)
{
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (cuts[middle].cell < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static inline kw_status kwm_add_cut(kwm_domain *domain, kwm_cut cut)
{
    kwm_cut *added = KWI_APPEND(domain->cuts, domain->cut_count);
    if (!added)
        return kwi_out_of_memory();
    *added = cut;
    return KW_OK;
}

/* Where one obstacle is painted. A cell that has a colour keeps it. */
typedef struct kwm_canvas {
    const kwm_domain *domain;
    kwm_body *body;
    uint16_t *solids, colour;
} kwm_canvas;

static inline void kwm_paint_cell(kwm_canvas *canvas, const int64_t at[3])
{
    uint16_t *solid = &canvas->solids[kwm_cell_at(canvas->domain, at)];
    canvas->body->info.cells += !*solid;
    *solid = *solid ? *solid : canvas->colour;
    kwm_body_include(canvas->body, at);
}

#endif
