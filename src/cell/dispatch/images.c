#include "cell/dispatch/images.h"

#include "halo/ghosts.h"

extern const kw_source kwi_cell_dispatch_images;

/* A cell of more components is better served by a fill, which moves only those that cross a face.
 */
enum { MOST_COMPONENTS = 8 };

kwi_images kwi_images_of(const kw_field *field)
{
    const kw_layout *layout = &field->layout;
    const kwi_images none = {0};
    if (!field->has_copied_edge || kwi_grid_is_split(field->info.grid) || field->has_directions ||
        field->info.components > MOST_COMPONENTS)
        return none;
    kwi_images images = {.components = field->info.components};
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const int axis = face / 2;
        /* Mirrors about a point, values and gradients are left to a fill. */
        if (layout->size[axis] < 2 * layout->ghost[axis] || field->edges[face] > KW_EDGE_MIRROR_ODD)
            return none;
        images.widths[axis] = (int)layout->ghost[axis];
        /* One ghost deep, the two are the same. */
        images.edges[face] = field->edges[face] == KW_EDGE_CLAMP && layout->ghost[axis] == 1
                                 ? KW_EDGE_MIRROR
                                 : field->edges[face];
    }
    const int64_t wide = kwi_ghosts_width_along_x(field);
    if (layout->size[0] >= 8 * wide && images.edges[KW_X_LOW] != KW_EDGE_CLAMP &&
        images.edges[KW_X_HIGH] != KW_EDGE_CLAMP)
        images.widths[0] = (int)wide;
    return images;
}

static void emit_field(const kwi_slot *slot, size_t index, kwi_text *text)
{
    const kwi_images *images = &slot->images;
    kwi_text_printf(
        text,
        "#define KW_I(name) name##_%zu\n#define KW_I_TYPE %s\n#define KW_I_COMPONENTS %d\n"
        "#define KW_I_NEGATED(value) (KW_I_TYPE)(%s(value))\n",
        index, kw_type_spelling(slot->type), images->components,
        slot->type == KW_F16               ? "0x8000 ^ "
        : kwi_type_is_floating(slot->type) ? "-"
                                           : "0 - (uint64_t)");
    for (size_t axis = 0; axis < 3; axis++)
        kwi_text_printf(text, "#define KW_I_%c %d, %d, %d\n", "XYZ"[axis], images -> widths[axis],
                        images -> edges[2 * axis], images -> edges[2 * axis + 1]);
    kwi_emit_source(text, &kwi_cell_dispatch_images);
}

void kwi_emit_images(const kwi_task *task, kwi_text *text)
{
    const size_t count = task->cell->signature.count;
    kwi_text_printf(
        text,
        "#define KW_EDGE_KEEP %d\n#define KW_EDGE_PERIODIC %d\n#define KW_EDGE_ZERO %d\n"
        "#define KW_EDGE_CLAMP %d\n#define KW_EDGE_MIRROR_ODD %d\n#define KW_EACH_IMAGED(DO)",
        KW_EDGE_KEEP, KW_EDGE_PERIODIC, KW_EDGE_ZERO, KW_EDGE_CLAMP, KW_EDGE_MIRROR_ODD);
    for (size_t i = 0; i < count; i++)
        if (task->slots[i].images.components)
            kwi_text_printf(text, " DO(%zu)", i);
    kwi_text_add(text, "\n");
    for (size_t i = 0; i < count; i++)
        if (task->slots[i].images.components)
            emit_field(&task->slots[i], i, text);
}
