/* Where cells lie in memory: arithmetic only. */
#ifndef KWI_LAYOUT_H
#define KWI_LAYOUT_H

#include "base/box.h"
#include "base/number.h"
#include "kernwise/grid.h"

/* Checks and takes the axes, the sizes, the ghosts and the order. */
kw_status kwi_layout_measure(kw_layout *layout, const kw_grid_params *params);

/* Fills in the rest, with the caller's pitches or some that suit that kind of device. */
kw_status kwi_layout_arrange(kw_layout *layout, const int64_t pitches[3], bool for_cpu);

static inline int64_t kwi_layout_index(const kw_layout *layout, const int64_t cell[3])
{
    return layout->origin + cell[0] + cell[1] * layout->stride[1] + cell[2] * layout->stride[2];
}

/* The inverse, for an index that is no padding. */
void kwi_layout_locate(const kw_layout *layout, int64_t index, int64_t cell[3]);

/* The place of a component among a field's values. */
static inline int64_t kwi_layout_place(const kw_layout *layout, int64_t index, int component,
                                       int components)
{
    return layout->order == KW_AOS ? index * components + component
                                   : index + component * layout->extent;
}

kw_box kwi_interior(const kw_layout *layout);
kw_box kwi_interior_and_ghosts(const kw_layout *layout);

/* Copies the caller's box, or the interior for NULL, and refuses one that leaves the ghosts. */
kw_status kwi_box_take(const kw_layout *layout, const kw_box *given, kw_box *box);

bool kwi_box_contains(const kw_box *outer, const kw_box *inner);

/* Such as "(3, 4)": one number for each used axis. */
typedef struct kwi_cell_label {
    char text[80];
} kwi_cell_label;
kwi_cell_label kwi_label_cell(const kw_layout *layout, const int64_t cell[3]);

#endif
