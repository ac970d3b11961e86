/* The second half of resolving a kernel's bindings: from its fields to the cells that it runs on.
 */
#include "cell/domain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The kw_grid argument NAME_grid that makes the pointer NAME foreign, or the other way round. */
static size_t find_partner(const kw_kernel *kernel, size_t index)
{
    const bool is_grid = kwi_argument(kernel, index)->role == KW_ROLE_GRID;
    for (size_t other = 0; other < kwi_argument_count(kernel); other++) {
        const kw_argument_info *grid = kwi_argument(kernel, is_grid ? index : other);
        const kw_argument_info *pointer = kwi_argument(kernel, is_grid ? other : index);
        if (grid->role == KW_ROLE_GRID && kwi_role_is_pointer(pointer->role) &&
            kwi_starts_with(grid->name, pointer->name) &&
            strcmp(grid->name + strlen(pointer->name), "_grid") == 0)
            return other;
    }
    return SIZE_MAX;
}

static kw_status resolve_other_grid(kw_kernel *kernel, size_t index)
{
    const size_t pointer = find_partner(kernel, index);
    if (pointer == SIZE_MAX || kwi_argument(kernel, pointer)->role != KW_ROLE_IN)
        return kwi_fail_argument(kernel, index,
                                 "must be called NAME_grid, after a KW_IN pointer NAME");
    if (kwi_field_is_split(kernel->bindings[pointer].field))
        return kwi_blame_argument(kernel, pointer,
                                  kwi_fail(KW_ERROR_UNSUPPORTED,
                                           "is read by coordinates, which does not work across "
                                           "ranks: give its grid a split of ones"));
    const kw_layout *layout = &kernel->bindings[pointer].field->layout;
    kernel->arguments[index].other_grid =
        (kw_other_grid){layout->origin,
                        layout->stride[1],
                        layout->stride[2],
                        layout->extent,
                        (int)layout->size[0],
                        (int)layout->size[1],
                        (int)layout->size[2],
                        layout->order == KW_AOS,
                        {(int)layout->ghost[0], (int)layout->ghost[1], (int)layout->ghost[2]}};
    return KW_OK;
}

static bool is_nearly_as_large(const kw_layout *a, const kw_layout *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (llabs(a->size[axis] - b->size[axis]) > 1)
            return false;
    return a->axes == b->axes;
}

static bool is_cut_alike(const kwi_split *a, const kwi_split *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->parts[axis] != b->parts[axis] ||
            (a->parts[axis] > 1 && a->basis[axis] != b->basis[axis]))
            return false;
    return true;
}

static kw_status resolve_other_shape(kw_kernel *kernel, size_t index, const kw_grid *grid)
{
    const kw_field *field = kernel->bindings[index].field;
    const kw_grid *own = field->info.grid;
    if (!is_nearly_as_large(&own->whole, &grid->whole))
        return kwi_fail_argument(
            kernel, index,
            "has %s, which belongs to another grid than the launch, and one that differs by more "
            "than a cell in size: use one grid, or to read it by coordinates add the argument "
            "'kw_grid %s_grid'",
            field->label, kwi_argument(kernel, index)->name);
    if (!is_cut_alike(&own->split, &grid->split))
        return kwi_fail_argument(
            kernel, index,
            "has %s, whose grid is cut among the ranks in other places than the launch's: give "
            "both the same split, and create first the grid with the widest ghosts",
            field->label);
    const kw_layout *layout = &own->layout;
    const int64_t *corner = own->whole.own.first;
    kernel->slots[index].is_other_shape = true;
    kernel->slots[index].shape =
        (kw_shape){layout->origin, layout->stride[1], layout->stride[2], layout->extent,
                   (int)corner[0], (int)corner[1],    (int)corner[2]};
    return KW_OK;
}

/* NULL for a flat array, and for a field that is read by coordinates. */
static const kw_grid *grid_of(const kw_kernel *kernel, size_t index)
{
    const kw_field *field = kernel->bindings[index].field;
    return field && find_partner(kernel, index) == SIZE_MAX ? field->info.grid : NULL;
}

/* Unless the caller names it, the grid is that of the first field that cells write as their own, or
 * else of the first field. */
static kw_status resolve_grid(kw_kernel *kernel, const kw_grid **grid)
{
    const size_t count = kwi_argument_count(kernel);
    *grid = kernel->cells ? kernel->cells->grid : kernel->grid;
    if (kernel->grid && kernel->grid != *grid)
        return kwi_fail(KW_ERROR_INPUT, "the cells of '%s' belong to another grid than the kernel",
                        kernel->cell.name);
    for (size_t i = 0; i < 2 * count && !*grid; i++) {
        const kw_role role = kwi_argument(kernel, i % count)->role;
        if (i >= count || role == KW_ROLE_OUT || role == KW_ROLE_INOUT)
            *grid = grid_of(kernel, i % count);
    }
    for (size_t i = 0; i < count; i++) {
        const kw_grid *own = grid_of(kernel, i);
        if (kwi_argument(kernel, i)->role == KW_ROLE_GRID)
            KWI_TRY(resolve_other_grid(kernel, i));
        kernel->slots[i].is_on_grid = own && own == *grid;
        if (own && own != *grid)
            KWI_TRY(resolve_other_shape(kernel, i, *grid));
    }
    if (!*grid)
        return kwi_fail(KW_ERROR_INPUT,
                        "'%s' has no field of a grid to run on: name one with kw_kernel_set_grid",
                        kernel->cell.name);
    return KW_OK;
}

static kw_status check_columns(const kw_kernel *kernel, const kw_grid *grid)
{
    const int axis = kernel->cell.column_axis;
    const char *name = kernel->cell.name;
    if (axis >= grid->whole.axes)
        return kwi_fail(KW_ERROR_INPUT, "'%s' is KW_COLUMN_%c, but its grid's last axis is %c",
                        name, "XYZ"[axis], "xyz"[grid->whole.axes - 1]);
    if (kernel->cells)
        return kwi_fail(KW_ERROR_INPUT,
                        "'%s' runs on whole columns, so it takes a box, not a list of cells", name);
    if (grid->split.parts[axis] > 1)
        return kwi_fail(KW_ERROR_INPUT,
                        "'%s' needs whole columns along %c, but the ranks cut them: give the grid "
                        "the split [%d, %d, %d], which leaves the other axes free",
                        name, "xyz"[axis], axis == 0, axis == 1, axis == 2);
    return KW_OK;
}

static void split_domain(kw_kernel *kernel, const kw_grid *grid, kwi_task *task)
{
    kernel->own_box = kernel->cells ? (kw_box){.count = {kernel->cells->count, 1, 1}}
                                    : kwi_split_clip(&grid->whole, &task->launch);
    task->box = task->launch;
    if (!(task->is_split = kwi_grid_is_split(grid)))
        return;
    for (int axis = 0; axis < 3; axis++) {
        task->corner[axis] = grid->whole.own.first[axis];
        task->box.first[axis] = 0;
        task->box.count[axis] = kernel->cells
                                    ? task->box.count[axis]
                                    : KWI_MIN(task->box.count[axis], grid->smallest_part[axis]);
    }
    task->is_aligned = task->launch.first[0] == 0;
}

static kw_status resolve_domain(kw_kernel *kernel, const kw_grid *grid, kwi_task *task)
{
    const kw_layout *layout = &grid->whole;
    task->layout = grid->layout;
    kernel->has_given_pitch = !grid->owns_padding;
    memcpy(task->grid_size, layout->size, sizeof layout->size);
    if (kwi_box_take(layout, kernel->has_box ? &kernel->box : NULL, &task->launch))
        return kwi_fail(KW_ERROR_INPUT, "the box of '%s': %s", kernel->cell.name, kw_last_error());
    const kw_box interior = kwi_interior(layout);
    task->domain =
        memcmp(&task->launch, &interior, sizeof interior) != 0 ? KWI_OVER_BOX : KWI_OVER_INTERIOR;
    if (kernel->cells) {
        task->domain = KWI_OVER_LIST;
        task->launch = (kw_box){.count = {kernel->cells->whole_count, 1, 1}};
        task->list_type = kwi_cells_index_type(kernel->cells);
    }
    split_domain(kernel, grid, task);
    return KW_OK;
}

kw_status kwi_resolve_domain(kw_kernel *kernel, const kw_grid **grid)
{
    KWI_TRY(resolve_grid(kernel, grid));
    kernel->launch_grid = *grid;
    const kwi_token *name = kernel->cell.signature.function->name;
    if (kernel->cell.column_axis >= 0)
        KWI_TRY(kwi_locate(check_columns(kernel, *grid), name->file, name->line));
    return resolve_domain(kernel, *grid, &kernel->task);
}
