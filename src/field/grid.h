/* Grids, and lists of their cells. */
#ifndef KWI_GRID_H
#define KWI_GRID_H

#include "context/context.h"
#include "field/split.h"
#include "kernwise/type.h"

struct kw_grid {
    kwi_object object;
    kw_layout layout;  /* of this rank's part, as if it were a grid of its own */
    kw_layout whole;   /* the same memory, in the coordinates of the whole grid */
    bool owns_padding; /* the caller gave no pitches */
    kwi_split split;
    kw_geometry geometry;
    int64_t largest_part[3], smallest_part[3]; /* of all ranks, along each axis */
    int64_t
        room[3]; /* the layers around this part that memory has: the ghosts, or more for fusion */
    kw_edge edges[KW_FACE_COUNT];
};

struct kw_cells {
    kwi_object object;
    kw_grid *grid;
    /* Of this rank's cells, in the type that kwi_cells_index_type gives. On a split grid, their
     * places in the whole list follow. */
    kwi_buffer indices;
    int64_t count, whole_count;
    int64_t *keys;       /* of the whole list, for kwi_cells_locate */
    kw_box bounds;       /* the least box that holds all cells, those of other ranks too */
    int64_t repeated[3]; /* with `has_repeats`, a cell that is listed twice */
    bool has_ghosts, has_repeats;
};

/* Gives each face its own edge, else `edge`, else that of `inherited`, and checks them. A face
 * that has no ghosts is KW_EDGE_KEEP. */
kw_status kwi_edges_resolve(const kw_layout *layout, const kw_edge *inherited, kw_edge edge,
                            const kw_edge *by_face, kw_edge *resolved);

/* The interior and the room around it. */
kw_box kwi_grid_room(const kw_grid *grid);

/* The coordinates, in the whole grid, of the cell at that place of the whole list. */
void kwi_cells_locate(const kw_cells *cells, int64_t place, int64_t cell[3]);

static inline bool kwi_grid_is_split(const kw_grid *grid)
{
    return grid->split.talks[0] || grid->split.talks[1] || grid->split.talks[2];
}

static inline kw_type kwi_cells_index_type(const kw_cells *cells)
{
    return KWI_MAX(cells->grid->layout.extent, cells->whole_count) > INT32_MAX ? KW_I64 : KW_I32;
}

#endif
