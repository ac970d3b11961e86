/* Fields over Fortran's arrays. Those have x first and fastest, as the library's own do, so an
 * array's extents are its grid's pitches. */
#include <stdlib.h>
#include <string.h>

#include "glue.h"

/* Arrays of one shape share a grid, so that their launches can be fused. */
typedef struct kwf_grid {
    kw_grid_params params;
    kw_grid *grid;
    struct kwf_grid *older;
} kwf_grid;

/* How kernwise_fields describes an array. */
typedef struct kwf_array {
    int type, rank;
    int lower[4], extent[4];
    int axes; /* the rank, less one for components; 0 for a flat array */
    int halo[3];
    int cells[3]; /* of the whole grid, if that is split among ranks */
    int levels;
    void *memory[3];
} kwf_array;

static kw_status find_grid(kwf_context *context, const kw_grid_params *params, kw_grid **grid)
{
    kwf_grid *known = context->grids;
    while (known && !(memcmp(known->params.size, params->size, sizeof params->size) == 0 &&
                      memcmp(known->params.ghosts, params->ghosts, sizeof params->ghosts) == 0 &&
                      memcmp(known->params.pitch, params->pitch, sizeof params->pitch) == 0 &&
                      known->params.split[0] == params->split[0]))
        known = known->older;
    if (known) {
        *grid = known->grid;
        return KW_OK;
    }
    KWF_TRY(kw_grid_create(context->object.handle, params, grid));
    if (!(known = malloc(sizeof *known)))
        return kw_set_error(KW_ERROR_MEMORY, "the host is out of memory");
    *known = (kwf_grid){*params, *grid, context->grids};
    const kw_status status = kw_context_attach(context->object.handle, known, free);
    if (status)
        free(known);
    else
        context->grids = known;
    return status;
}

/* One word of an edge: [FACE=]KIND[(NUMBER)], where a face is such as x- or y. */
static kw_status read_edge(char *word, int axes, kw_edge *edges, double *values)
{
    static const char kinds[] = "keep periodic zero clamp mirror mirror-odd point-mirror "
                                "point-mirror-odd value gradient";
    char *kind = strchr(word, '='), *number = strchr(word, '('), *end = NULL;
    int face = 0, first = 0, count = 2 * axes, index = 0;
    if (kind) {
        *kind++ = '\0';
        KWF_TRY(kwf_choose("face", word, "x- x+ y- y+ z- z+ x y z", &face));
        first = face < KW_FACE_COUNT ? face : 2 * (face - KW_FACE_COUNT);
        count = face < KW_FACE_COUNT ? 1 : 2;
        if (!*word || !*kind || first >= 2 * axes)
            return kwf_refuse("the array has no face '%s', or no edge follows it", word);
    }
    const double value = number ? strtod(number + 1, &end) : 0;
    if (number && (end == number + 1 || strcmp(end, ")") != 0))
        return kwf_refuse("an edge's number is spelled as in value(1.5e-3), not as %s", number);
    if (number)
        *number = '\0';
    KWF_TRY(kwf_choose("edge", kind ? kind : word, kinds, &index));
    for (face = first; face < first + count; face++) {
        edges[face] = (kw_edge)(KW_EDGE_KEEP + index);
        values[face] = value;
    }
    return KW_OK;
}

static kw_status set_edge_values(kw_field *field, const double *by_face)
{
    const kw_field_info *info = kw_field_describe(field);
    double *values = calloc(KW_FACE_COUNT * (size_t)info->components, sizeof *values);
    if (!values)
        return kw_set_error(KW_ERROR_MEMORY, "the host is out of memory");
    bool has_any = false;
    for (int i = 0; i < KW_FACE_COUNT * info->components; i++)
        has_any |= (values[i] = by_face[i / info->components]) != 0;
    const kw_status status = has_any ? kw_field_set_edge_values(field, values) : KW_OK;
    free(values);
    return status;
}

static kw_grid_params whole_grid(int axes, const int *cells, const int *halo)
{
    kw_grid_params params = {0};
    for (int axis = 0; axis < axes; axis++) {
        params.size[axis] = cells[axis];
        params.ghosts[axis] = halo[axis];
    }
    return params;
}

static kw_status make_grid(kwf_context *context, const kwf_array *array, kw_grid **grid)
{
    kw_grid_params params = whole_grid(array->axes, array->cells, array->halo);
    for (int axis = 0; axis < array->axes; axis++) {
        params.pitch[axis] = array->extent[axis];
        params.split[axis] = !array->cells[0];
        if (!array->cells[0])
            params.size[axis] = array->extent[axis] - 2 * (int64_t)array->halo[axis];
        if (params.size[axis] < 1)
            return kwf_refuse("dimension %d of the array has no cells within a halo of %d",
                              axis + 1, array->halo[axis]);
    }
    return find_grid(context, &params, grid);
}

static kw_status wrap(kwf_field *field, const kwf_array *array, char *edge, const char *name)
{
    kwf_context *context = field->object.owner;
    const kw_memory memory = {.levels = {array->memory[0], array->memory[1], array->memory[2]}};
    kw_field **made = (kw_field **)&field->object.handle;
    kw_field_params params = {(kw_type)array->type, array->levels, .name = *name ? name : NULL};
    if (!array->axes) {
        kw_array_params flat = {params.type, 1, params.name};
        for (int axis = 0; axis < array->rank; axis++)
            flat.length *= array->extent[axis];
        return kw_array_wrap(context->object.handle, &flat, &memory, made);
    }
    double values[KW_FACE_COUNT] = {0};
    for (char *rest = NULL, *word; (word = strtok_r(edge, " ,", &rest)); edge = NULL)
        KWF_TRY(read_edge(word, array->axes, params.edges, values));
    kw_grid *grid = NULL;
    KWF_TRY(kw_context_agree(context->object.handle, make_grid(context, array, &grid)));
    field->axes = array->axes;
    for (int axis = 0; axis < array->axes; axis++)
        field->first[axis] =
            array->lower[axis] + array->halo[axis] - (int)kw_grid_layout(grid)->own.first[axis];
    params.components = array->rank > array->axes ? array->extent[array->axes] : 1;
    KWF_TRY(kw_field_wrap(grid, &params, &memory, made));
    const kw_status status = set_edge_values(*made, values);
    if (status)
        kw_field_destroy(*made);
    return status;
}

kw_status kwf_field_wrap(kwf_context *context, const kwf_array *array, char *edge, const char *name,
                         kwf_field **field)
{
    KWF_TRY(kwf_allocate(context, sizeof **field, field));
    return kwf_conclude(wrap(*field, array, edge, name), field);
}

kw_status kwf_field_create(const kwf_field *like, int levels, const char *name, kwf_field **field)
{
    KWF_TRY(kwf_check(like));
    const kw_field_info *info = kw_field_describe(like->object.handle);
    KWF_TRY(kwf_allocate(like->object.owner, sizeof **field, field));
    **field = *like;
    kw_field **made = (kw_field **)&(*field)->object.handle;
    kw_field_params params = {info->type, levels, info->components, *name ? name : NULL};
    if (!info->grid)
        return kwf_conclude(
            kw_array_create(info->context, &(kw_array_params){info->type, info->cells, params.name},
                            made),
            field);
    memcpy(params.edges, info->edges, sizeof params.edges);
    kw_status status = kw_field_create(info->grid, &params, made);
    if (!status && info->edge_values)
        status = kw_field_set_edge_values(*made, info->edge_values);
    return kwf_conclude(status, field);
}

/* Counts from 1. `room` is the size of the largest part, which every rank's array must have. */
kw_status kwf_context_part(kwf_context *context, int axes, const int *cells, const int *halo,
                           int *first, int *last, int *room)
{
    KWF_TRY(kwf_check(context));
    const kw_grid_params params = whole_grid(axes, cells, halo);
    kw_grid *grid = NULL;
    KWF_TRY(find_grid(context, &params, &grid));
    const kw_layout *layout = kw_grid_layout(grid);
    for (int axis = 0; axis < axes; axis++) {
        first[axis] = (int)layout->own.first[axis] + 1;
        last[axis] = (int)(layout->own.first[axis] + layout->own.count[axis]);
        room[axis] = (int)kw_grid_largest_part(grid)[axis];
    }
    return KW_OK;
}
