/* Finding a level of a field, and the bytes of a box within it. */
#include "field/field.h"

kw_status kwi_field_check_level(const kw_field *field, int level)
{
    if (level < 0 || level >= field->info.levels)
        return kwi_fail(KW_ERROR_INPUT, "%s has no time level %d: it has %d, counted from 0",
                        field->label, level, field->info.levels);
    if (!field->levels[level].buffer.handle)
        return kwi_fail(KW_ERROR_INPUT, "%s was destroyed, and has let go of its memory",
                        field->label);
    return KW_OK;
}

kwi_region kwi_field_region(const kw_field *field, const kw_box *box, int component)
{
    const kw_layout *layout = &field->layout;
    const size_t size = kw_type_size(field->info.type);
    const size_t cell = size * (size_t)(field->info.components / kwi_field_parts(field));
    const int64_t first = kwi_layout_place(layout, kwi_layout_index(layout, box->first), component,
                                           field->info.components);
    kwi_region region = {.offset = (size_t)first * size,
                         .width = (size_t)box->count[0] * cell,
                         .rows = (size_t)box->count[1],
                         .planes = (size_t)box->count[2]};
    region.row_pitch = layout->axes > 1 ? (size_t)layout->stride[1] * cell : region.width;
    /* With no third axis, all components make one plane. NVIDIA's OpenCL refuses one that is larger
     * than the buffer. */
    region.plane_pitch = layout->axes > 2 ? (size_t)layout->stride[2] * cell
                                          : field->bytes - field->bytes % region.row_pitch;
    region.host_row_pitch = region.width;
    region.host_plane_pitch = region.width * region.rows;
    return region;
}
