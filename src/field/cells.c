/* Lists of cells. */
#include <stdlib.h>

#include "base/list.h"
#include "context/memory.h"
#include "field/grid.h"

static void finish(void *object)
{
    kw_cells *cells = object;
    kwi_buffer_free(cells->object.context, &cells->indices);
    kwi_object_release(cells->grid);
}

static kw_status find_indices(kw_cells *cells, const int64_t *coordinates, int64_t *indices)
{
    const kw_layout *layout = &cells->grid->layout;
    const kw_box interior = kwi_interior(layout);
    for (int64_t n = 0; n < cells->count; n++) {
        kw_box given = {.count = {1, 1, 1}}, cell;
        for (int axis = 0; axis < layout->axes; axis++)
            given.first[axis] = *coordinates++;
        if (kwi_box_take(layout, &given, &cell))
            return kwi_fail(KW_ERROR_INPUT, "the cell %s lies outside the grid and its ghosts",
                            kwi_label_cell(layout, given.first).text);
        cells->has_ghosts |= !kwi_box_contains(&interior, &cell);
        indices[n] = kwi_layout_index(layout, cell.first);
    }
    return KW_OK;
}

static int compare(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Sorts the indices. */
static kw_status check_distinct(const kw_layout *layout, int64_t *indices, size_t count)
{
    qsort(indices, count, sizeof *indices, compare);
    for (size_t n = 1; n < count; n++)
        if (indices[n] == indices[n - 1]) {
            int64_t cell[3];
            kwi_layout_locate(layout, indices[n], cell);
            return kwi_fail(KW_ERROR_INPUT,
                            "the cell %s is in the list twice: cells must be distinct",
                            kwi_label_cell(layout, cell).text);
        }
    return KW_OK;
}

static kw_status fill(kw_cells *cells, const int64_t *coordinates)
{
    const size_t count = (size_t)cells->count;
    const kw_type type = kwi_cells_index_type(&cells->grid->layout);
    KWI_FREED int64_t *indices = calloc(count + 1, sizeof *indices);
    KWI_FREED void *packed = calloc(count + 1, kw_type_size(type));
    if (!indices || !packed)
        return kwi_out_of_memory();
    KWI_TRY(find_indices(cells, coordinates, indices));
    KWI_TRY(kw_type_convert(KW_I64, indices, type, packed, count));
    KWI_TRY(check_distinct(&cells->grid->layout, indices, count));
    kw_context *context = cells->object.context;
    const size_t size = count * kw_type_size(type);
    KWI_TRY(kwi_check_room(context, "the list of cells", (double)size, 1));
    KWI_TRY(kwi_buffer_create(context, size, NULL, &cells->indices));
    return kwi_buffer_move(context, KWI_UPLOAD, &cells->indices, packed, size);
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
    (*cells)->count = (int64_t)count;
    const kw_status status = fill(*cells, coordinates);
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
