/* Lists of cells. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "context/memory.h"
#include "field/grid.h"

static void finish(void *object)
{
    kw_cells *cells = object;
    kwi_buffer_free(cells->object.context, &cells->indices);
    free(cells->keys);
    kwi_object_release(cells->grid);
}

/* A layout that gives each cell of the whole grid, ghosts too, a key of its own. */
static kw_layout packed_layout(const kw_layout *whole)
{
    kw_layout packed = *whole;
    const kw_box all = kwi_interior_and_ghosts(whole);
    packed.origin = 0;
    for (int axis = 0; axis < whole->axes; axis++)
        packed.stride[axis] = axis ? packed.stride[axis - 1] * all.count[axis - 1] : 1;
    return packed;
}

void kwi_cells_locate(const kw_cells *cells, int64_t place, int64_t cell[3])
{
    const kw_layout packed = packed_layout(&cells->grid->whole);
    kwi_layout_locate(&packed, cells->keys[place], cell);
}

/* Gives each cell's key in `keys`, and for this rank's cells their indices and places. */
static kw_status find_cells(kw_cells *cells, const int64_t *coordinates, int64_t *keys,
                            int64_t *indices, int64_t *places)
{
    const kw_layout *whole = &cells->grid->whole, packed = packed_layout(whole);
    const kw_box interior = kwi_interior(whole);
    for (int64_t n = 0; n < cells->whole_count; n++) {
        kw_box given = {.count = {1, 1, 1}}, cell;
        for (int axis = 0; axis < whole->axes; axis++)
            given.first[axis] = *coordinates++;
        if (kwi_box_take(whole, &given, &cell))
            return kwi_fail(KW_ERROR_INPUT, "the cell %s lies outside the grid and its ghosts",
                            kwi_label_cell(whole, given.first).text);
        cells->has_ghosts |= !kwi_box_contains(&interior, &cell);
        for (int axis = 0; axis < 3; axis++) {
            kw_box *bounds = &cells->bounds;
            const int64_t at = cell.first[axis],
                          end = n ? KWI_MAX(bounds->first[axis] + bounds->count[axis], at + 1)
                                  : at + 1;
            bounds->first[axis] = n ? KWI_MIN(bounds->first[axis], at) : at;
            bounds->count[axis] = end - bounds->first[axis];
        }
        keys[n] = kwi_layout_index(&packed, cell.first);
        const kw_box own = kwi_split_clip(whole, &cell);
        indices[cells->count] = kwi_layout_index(whole, cell.first);
        places[cells->count] = n;
        cells->count += kwi_box_cells(&own);
    }
    return KW_OK;
}

static int compare(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Sorts the keys. */
static void find_repeats(kw_cells *cells, const kw_layout *layout, int64_t *keys, size_t count)
{
    qsort(keys, count, sizeof *keys, compare);
    for (size_t n = 1; n < count && !cells->has_repeats; n++)
        if ((cells->has_repeats = keys[n] == keys[n - 1]))
            kwi_layout_locate(layout, keys[n], cells->repeated);
}

static kw_status fill(kw_cells *cells, const int64_t *coordinates)
{
    const size_t all = (size_t)cells->whole_count;
    KWI_FREED int64_t *keys = calloc(all + 1, 3 * sizeof *keys);
    if (!keys || !(cells->keys = calloc(all + 1, sizeof *keys)))
        return kwi_out_of_memory();
    int64_t *indices = keys + all + 1, *places = indices + all + 1;
    const kw_layout packed = packed_layout(&cells->grid->whole);
    KWI_TRY(find_cells(cells, coordinates, keys, indices, places));
    memcpy(cells->keys, keys, all * sizeof *keys);
    find_repeats(cells, &packed, keys, all);

    const kw_type type = kwi_cells_index_type(cells);
    const size_t count = (size_t)cells->count * (1 + kwi_grid_is_split(cells->grid)),
                 size = count * kw_type_size(type);
    memmove(indices + cells->count, places, (size_t)cells->count * sizeof *places);
    KWI_FREED void *narrow = malloc(size + 1);
    KWI_TRY(narrow ? kw_type_convert(KW_I64, indices, type, narrow, count) : kwi_out_of_memory());
    kw_context *context = cells->object.context;
    KWI_TRY(kwi_check_room(context, "the list of cells", (double)size, 1));
    KWI_TRY(kwi_buffer_create(context, size, NULL, &cells->indices));
    return kwi_buffer_move(context, KWI_UPLOAD, &cells->indices, narrow, size);
}

kw_status kw_cells_create(kw_grid *grid, const int64_t *coordinates, size_t count, kw_cells **cells)
{
    KWI_REQUIRE(grid);
    KWI_REQUIRE(cells);
    if (count)
        KWI_REQUIRE(coordinates);
    if (!(*cells = kwi_object_create(grid->object.context, sizeof **cells, finish)))
        return kwi_out_of_memory();
    (*cells)->grid = kwi_object_retain(grid);
    (*cells)->whole_count = (int64_t)count;
    const kw_status status = kwi_team_agree(&grid->object.context->team, fill(*cells, coordinates));
    if (status) {
        kw_cells_destroy(*cells);
        *cells = NULL;
    }
    return status;
}

void kw_cells_destroy(kw_cells *cells)
{
    kwi_object_destroy(cells);
}
