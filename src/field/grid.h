/* Grids, and lists of their cells. */
#ifndef KWI_GRID_H
#define KWI_GRID_H

#include "context/context.h"
#include "field/layout.h"
#include "kernwise/type.h"

struct kw_grid {
    kwi_object object;
    kw_layout layout;
    kw_edge edges[KW_FACE_COUNT];
};

struct kw_cells {
    kwi_object object;
    kw_grid *grid;
    kwi_buffer indices; /* of the type that kwi_cells_index_type gives */
    int64_t count;
    bool has_ghosts;
};

/* Gives each face its own edge, else `edge`, else that of `inherited`, and checks them. A face
 * that has no ghosts is KW_EDGE_KEEP. */
kw_status kwi_edges_resolve(const kw_layout *layout, const kw_edge *inherited, kw_edge edge,
                            const kw_edge *by_face, kw_edge *resolved);

static inline kw_type kwi_cells_index_type(const kw_layout *layout)
{
    return layout->extent > INT32_MAX ? KW_I64 : KW_I32;
}

#endif
