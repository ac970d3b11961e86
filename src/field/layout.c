#include "field/layout.h"

#include <inttypes.h>

#include "base/text.h"

/* Coordinates are ints, and a dispatch steps a little past the last. */
enum { MAX_GHOST = 1024, MAX_SIZE = INT32_MAX - (1 << 27) };

static kw_status take_axis(kw_layout *layout, const kw_grid_params *params, int axis)
{
    const int64_t size = params->size[axis];
    const int ghost = params->ghosts[axis] ? params->ghosts[axis] : params->ghost;
    layout->size[axis] = 1;
    if (axis > 0 && size == 0)
        return KW_OK;
    if (size < 1 || size > MAX_SIZE)
        return kwi_fail(KW_ERROR_INPUT, "the grid's size along %c is %" PRId64 ", not from 1 to %d",
                        "xyz"[axis], size, MAX_SIZE);
    if (layout->axes < axis)
        return kwi_fail(KW_ERROR_INPUT, "the grid has a size along z but none along y");
    if (ghost < 0 || ghost > MAX_GHOST)
        return kwi_fail(KW_ERROR_INPUT, "the ghost width is %d, not from 0 to %d", ghost,
                        MAX_GHOST);
    layout->axes = axis + 1;
    layout->size[axis] = size;
    layout->ghost[axis] = ghost;
    return KW_OK;
}

/* An odd number of aligned units keeps rows, planes and components out of each other's cache
 * sets. A GPU spreads addresses by a hash, so there only rows are aligned. */
static int64_t pad(int64_t length, int64_t unit, bool is_odd)
{
    return (kwi_divide_up(length, unit) | is_odd) * unit;
}

kw_status kwi_layout_measure(kw_layout *layout, const kw_grid_params *params)
{
    *layout = (kw_layout){.order = params->order};
    if (params->order != KW_SOA && params->order != KW_AOS)
        return kwi_fail(KW_ERROR_INPUT, "%d is not a kw_order", (int)params->order);
    for (int axis = 0; axis < 3; axis++)
        KWI_TRY(take_axis(layout, params, axis));
    return KW_OK;
}

kw_status kwi_layout_arrange(kw_layout *layout, const int64_t pitches[3], bool for_cpu)
{
    /* 64 or 128 bytes of f32, or less for rows that are shorter than that. */
    const bool is_ours = !pitches[0];
    const int64_t unit =
        is_ours ? KWI_MIN(for_cpu ? 16 : 32, kwi_power_of_two_above(layout->size[0])) : 1;
    /* The ghosts before a row lie in the padding of the row before it. */
    const int64_t lead = kwi_round_up(layout->ghost[0], unit) - layout->ghost[0];
    double cells = 1;
    layout->extent = 1;
    layout->origin = lead;
    for (int axis = 0; axis < layout->axes; axis++) {
        const int64_t needed = layout->size[axis] + 2 * layout->ghost[axis];
        /* Rows with no ghosts are no stencil's, and stream faster with no gap between them. */
        const bool is_padded = is_ours && for_cpu && axis + 1 < layout->axes && needed > 4 * unit &&
                               (axis > 0 || layout->ghost[0] > 0);
        const int64_t pitch =
            pitches[axis] ? pitches[axis] : pad(needed, axis ? 1 : unit, is_padded);
        if (pitch < needed || (is_ours && pitches[axis]))
            return kwi_fail(KW_ERROR_INPUT,
                            "the pitch along %c is %" PRId64 ", but must cover %" PRId64
                            " cells and ghosts, and needs a pitch along x",
                            "xyz"[axis], pitch, needed);
        if ((cells *= (double)pitch) > 0x1p50)
            return kwi_fail(KW_ERROR_MEMORY,
                            "the grid needs more than %s for each f32 field: use a smaller one",
                            kwi_bytes_label(4 * cells).text);
        layout->stride[axis] = layout->extent;
        layout->origin += layout->ghost[axis] * layout->extent;
        layout->extent *= pitch;
    }
    if (is_ours)
        layout->extent = pad(layout->extent + lead, unit, true);
    return KW_OK;
}

void kwi_layout_locate(const kw_layout *layout, int64_t index, int64_t cell[3])
{
    const kw_box all = kwi_interior_and_ghosts(layout);
    int64_t rest = index - kwi_layout_index(layout, all.first);
    for (int axis = 2; axis >= 0; axis--) {
        const int64_t steps = axis < layout->axes ? rest / layout->stride[axis] : 0;
        cell[axis] = all.first[axis] + steps;
        rest -= steps * layout->stride[axis];
    }
}

kw_box kwi_interior(const kw_layout *layout)
{
    return (kw_box){{0}, {layout->size[0], layout->size[1], layout->size[2]}};
}

kw_box kwi_interior_and_ghosts(const kw_layout *layout)
{
    kw_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.first[axis] = -layout->ghost[axis];
        box.count[axis] = layout->size[axis] + 2 * layout->ghost[axis];
    }
    return box;
}

kw_status kwi_box_take(const kw_layout *layout, const kw_box *given, kw_box *box)
{
    *box = kwi_interior(layout);
    for (int axis = 0; given && axis < layout->axes; axis++) {
        const int64_t first = box->first[axis] = given->first[axis];
        const int64_t count = box->count[axis] = given->count[axis];
        const int64_t end = layout->size[axis] + layout->ghost[axis];
        if (first < -layout->ghost[axis] || count < 0 || count > end - first)
            return kwi_fail(KW_ERROR_INPUT,
                            "along %c, %" PRId64 " cells from %" PRId64
                            " on do not lie within the grid, "
                            "whose cells and ghosts run from %" PRId64 " to %" PRId64,
                            "xyz"[axis], count, first, -layout->ghost[axis], end - 1);
    }
    return KW_OK;
}

bool kwi_box_contains(const kw_box *outer, const kw_box *inner)
{
    for (int axis = 0; axis < 3; axis++)
        if (inner->first[axis] < outer->first[axis] ||
            inner->first[axis] + inner->count[axis] > outer->first[axis] + outer->count[axis])
            return false;
    return true;
}

kwi_cell_label kwi_label_cell(const kw_layout *layout, const int64_t cell[3])
{
    kwi_cell_label label;
    size_t used = 0;
    for (int axis = 0; axis < layout->axes; axis++)
        used +=
            (size_t)kwi_format(label.text + used, sizeof label.text - used, "%s%" PRId64 "%s",
                               axis ? ", " : "(", cell[axis], axis + 1 == layout->axes ? ")" : "");
    return label;
}
