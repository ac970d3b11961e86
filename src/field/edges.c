/* Edges that hold a value or a gradient. The ghost at depth d, from 1, and its mirror image lie
 * (2 d - 1) cells apart, with the face midway. So to second order,
 *
 *     a value V:      ghost = 2 V - image
 *     a gradient G:   ghost = image -+ (2 d - 1) spacing G,   at the low face and the high one
 *
 * The term beside the image is worked out here, once, so that all devices add the same bits. */
#include "field/edges.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/type.h"
#include "context/memory.h"

kw_status kwi_edges_check(const kw_field *field)
{
    if (field->has_adding_edge && field->info.type != KW_F32 && field->info.type != KW_F64)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s is %s, but an edge with a value or a gradient needs f32 or f64: give "
                        "the field an edge of its own",
                        field->label, kw_type_name(field->info.type));
    /* Each image must be an interior cell of the rank that holds the ghost. */
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const kw_edge edge = field->edges[face];
        const int needed = (int)field->layout.ghost[face / 2] + !kwi_edge_adds(edge);
        if (edge > KW_EDGE_MIRROR_ODD && field->info.grid->smallest_part[face / 2] < needed)
            return kwi_fail(KW_ERROR_INPUT,
                            "the edge at %c%c of %s needs %d cells along that axis on each rank: "
                            "use a longer grid, narrower ghosts or fewer ranks",
                            "xyz"[face / 2], "-+"[face % 2], field -> label, needed);
    }
    return KW_OK;
}

static double term_of(const kw_field *field, int face, int64_t depth, int component)
{
    const double *values = field->info.edge_values,
                 value = values ? values[face * field->info.components + component] : 0;
    if (field->edges[face] != KW_EDGE_GRADIENT)
        return field->edges[face] == KW_EDGE_VALUE ? 2 * value : 0;
    return (face % 2 ? 1 : -1) * (double)(2 * depth - 1) *
           field->info.grid->geometry.spacing[face / 2] * value;
}

kw_status kwi_edges_upload(kw_field *field)
{
    const int64_t depths = kwi_edges_depth(field);
    const size_t size = kw_type_size(field->info.type),
                 bytes = (size_t)(KW_FACE_COUNT * depths * field->info.components) * size;
    KWI_FREED char *terms = malloc(bytes);
    if (!terms)
        return kwi_out_of_memory();
    char *next = terms;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        for (int64_t depth = 1; depth <= depths; depth++)
            for (int q = 0; q < field->info.components; q++, next += size)
                KWI_TRY(kw_type_convert(KW_F64, &(double){term_of(field, face, depth, q)},
                                        field->info.type, next, 1));
    KWI_TRY(kwi_buffer_reserve(field->object.context, bytes, &field->edge_terms));
    return kwi_buffer_move(field->object.context, KWI_UPLOAD, &field->edge_terms, terms, bytes);
}

kw_status kw_field_set_edge_values(kw_field *field, const double *values)
{
    KWI_REQUIRE(field);
    const size_t count = (size_t)KW_FACE_COUNT * (size_t)field->info.components;
    const double *old = field->info.edge_values;
    if (values && old ? memcmp(values, old, count * sizeof *old) == 0 : values == old)
        return KW_OK;
    for (size_t i = 0; values && i < count; i++) {
        const size_t face = i / (size_t)field->info.components;
        if (!isfinite(values[i]) || (values[i] != 0 && !kwi_edge_adds(field->edges[face])))
            return kwi_fail(KW_ERROR_INPUT, "the edge at %c%c of %s cannot take %g: %s",
                            "xyz"[face / 2], "-+"[face % 2], field -> label, values[i],
                            isfinite(values[i]) ? "it has no ghosts, or is no value or gradient"
                                                : "that is not finite");
    }
    double *copy = values ? calloc(count + 1, sizeof *copy) : NULL;
    if (values && !copy)
        return kwi_out_of_memory();
    field->info.edge_values = copy ? memcpy(copy, values, count * sizeof *copy) : NULL;
    free((double *)old);
    for (int level = 0; level < field->info.levels; level++)
        field->levels[level].ghosts = KWI_GHOSTS_STALE;
    /* Launches and steps then prepare the filling anew, which brings the terms to the device. */
    field->ghost_entry = NULL;
    field->object.context->generation++;
    return KW_OK;
}
