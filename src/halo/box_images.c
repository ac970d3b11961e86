#include "halo/box_images.h"

#include "base/type.h"
#include "field/edges.h"

enum { MOST_GHOST = 16 };

/* A layer of ghosts, and the layer of cells that it follows. */
typedef struct image {
    int64_t to, from;
    uint64_t components;
    bool negates;
    int64_t terms; /* the place of its row among the field's edge terms, or -1 */
} image;

typedef struct images {
    image items[2 * MOST_GHOST];
    int count;
} images;

bool kwi_box_images_suit(const kw_field *field)
{
    for (int axis = 0; axis < field->layout.axes; axis++)
        if (field->layout.ghost[axis] > MOST_GHOST ||
            field->layout.ghost[axis] >= field->info.grid->smallest_part[axis])
            return false;
    return true;
}

static void find_images(const kw_field *field, const kw_box *box, int face, images *found)
{
    const int axis = face / 2;
    const kw_edge edge = field->edges[face];
    const int64_t size = field->layout.size[axis];
    if (edge == KW_EDGE_KEEP || edge == KW_EDGE_ZERO || field->remote_faces >> face & 1)
        return;
    for (int64_t depth = 1; depth <= field->layout.ghost[axis]; depth++) {
        const int64_t inward = edge == KW_EDGE_PERIODIC ? size - depth
                               : edge == KW_EDGE_CLAMP  ? 0
                                                        : depth - !kwi_edge_is_about_point(edge);
        const int64_t from = face % 2 ? size - 1 - inward : inward;
        if (from >= box->first[axis] && from < box->first[axis] + box->count[axis])
            found->items[found->count++] =
                (image){face % 2 ? size - 1 + depth : -depth, from, field->crossing[face],
                        kwi_edge_negates(edge),
                        kwi_edge_adds(edge)
                            ? (face * kwi_edges_depth(field) + depth - 1) * field->info.components
                            : -1};
    }
}

#define MOVE(type, value)                                                                          \
    for (int64_t at = first; at < first + count * step; at += step) {                              \
        const type cell = ((type *)values)[at + distance];                                         \
        ((type *)values)[at] = (type)(value);                                                      \
    }                                                                                              \
    return

/* Fills `count` values of the component q, which lie `step` apart, from those `distance` away. */
static void move(const kw_field *field, void *values, const image *rule, int q, int64_t first,
                 int64_t distance, int64_t count, int64_t step)
{
    const kw_type type = field->info.type;
    const size_t size = kw_type_size(type);
    const bool is_floating = kwi_type_is_floating(type);
    const uint64_t flip = !rule->negates ? 0
                          : is_floating  ? UINT64_C(1) << (8 * size - 1)
                                         : UINT64_MAX;
    const uint64_t carry = rule->negates && !is_floating;
    const void *terms = field->edge_terms.handle;
    if (rule->terms >= 0 && type == KW_F32) {
        MOVE(float, (rule->negates ? -cell : cell) + ((const float *)terms)[rule->terms + q]);
    } else if (rule->terms >= 0) {
        MOVE(double, (rule->negates ? -cell : cell) + ((const double *)terms)[rule->terms + q]);
    } else if (size == 4) {
        MOVE(uint32_t, (cell ^ flip) + carry);
    } else if (size == 8) {
        MOVE(uint64_t, (cell ^ flip) + carry);
    } else if (size == 2) {
        MOVE(uint16_t, (cell ^ flip) + carry);
    }
    MOVE(uint8_t, (cell ^ flip) + carry);
}

/* Fills the layer of one image along `axis`, over the other two axes of the box. */
static void store_layer(const kw_field *field, void *values, const image *rule, int q, int axis,
                        kw_box box)
{
    const kw_layout *layout = &field->layout;
    const int inner = !axis, outer = axis == 2 ? 1 : 2;
    const int64_t step = kwi_layout_place(layout, 1, 0, field->info.components);
    box.first[axis] = rule->to;
    const int64_t first =
        kwi_layout_place(layout, kwi_layout_index(layout, box.first), q, field->info.components);
    for (int64_t n = 0; n < box.count[outer]; n++)
        move(field, values, rule, q, first + n * layout->stride[outer] * step,
             (rule->from - rule->to) * layout->stride[axis] * step, box.count[inner],
             KWI_MAX(layout->stride[inner], 1) * step);
}

/* In a corner, the edge of x acts on what that of y gives, and that on what the edge of z gives. */
static void store_up_to(const kw_field *field, void *values, const images *by_axis, int q, int last,
                        const kw_box *box)
{
    for (int axis = 0; axis <= last; axis++)
        for (const image *rule = by_axis[axis].items;
             rule < by_axis[axis].items + by_axis[axis].count; rule++) {
            if (!(rule->components >> q % 64 & 1))
                continue;
            store_layer(field, values, rule, q, axis, *box);
            kw_box layer = *box;
            layer.first[axis] = rule->to;
            layer.count[axis] = 1;
            store_up_to(field, values, by_axis, q, axis - 1, &layer);
        }
}

void kwi_box_images_store(const kw_field *field, void *values, const kw_box *box)
{
    images by_axis[3];
    for (int axis = 0; axis < 3; axis++) {
        by_axis[axis].count = 0;
        find_images(field, box, 2 * axis, &by_axis[axis]);
        find_images(field, box, 2 * axis + 1, &by_axis[axis]);
    }
    for (int q = 0; q < field->info.components; q++)
        store_up_to(field, values, by_axis, q, 2, box);
}
