/* The edges that hold a value or a gradient, and what each edge needs of its field. */
#ifndef KWI_EDGES_H
#define KWI_EDGES_H

#include "field/field.h"

/* Whether its ghosts are a mirror image plus a number, and so need arithmetic. */
static inline bool kwi_edge_adds(kw_edge edge)
{
    return edge == KW_EDGE_VALUE || edge == KW_EDGE_GRADIENT;
}

/* Whether its ghosts follow the cells just within the face. */
static inline bool kwi_edge_reflects(kw_edge edge)
{
    return edge > KW_EDGE_KEEP && edge != KW_EDGE_PERIODIC && edge != KW_EDGE_ZERO;
}

static inline bool kwi_edge_negates(kw_edge edge)
{
    return edge == KW_EDGE_MIRROR_ODD || edge == KW_EDGE_POINT_MIRROR_ODD || edge == KW_EDGE_VALUE;
}

/* Whether it mirrors about the outermost cell, and not about the face. */
static inline bool kwi_edge_is_about_point(kw_edge edge)
{
    return edge == KW_EDGE_POINT_MIRROR || edge == KW_EDGE_POINT_MIRROR_ODD;
}

/* Refuses a field whose ghosts cannot be filled by its edges. */
kw_status kwi_edges_check(const kw_field *field);

/* Brings `edge_terms` up to date, for a field that has such edges. */
kw_status kwi_edges_upload(kw_field *field);

/* The terms have a row for each face and each depth up to this, and a column for each component. */
static inline int64_t kwi_edges_depth(const kw_field *field)
{
    return KWI_MAX(KWI_MAX(field->layout.ghost[0], field->layout.ghost[1]), field->layout.ghost[2]);
}

#endif
