#include "cell/access/races.h"

#include <stdlib.h>

#include "cell/access/reach.h"

typedef enum verdict { APART, MAY_MEET, MEET } verdict;

static bool is_empty(kwi_range range)
{
    return range.least > range.most;
}

/* Two cells that lie `distance` apart meet where one's offset makes up for it. */
static verdict compare_in_field(const kw_kernel *kernel, const kw_field *field,
                                const kwi_access *write, const kwi_access *other)
{
    const kwi_abstract a = kwi_index_in_field(field, write), b = kwi_index_in_field(field, other);
    if (a.form != KWI_FORM_OFFSET || b.form != KWI_FORM_OFFSET)
        return MAY_MEET;
    if (is_empty(kwi_overlap(a.component, b.component)))
        return APART;
    bool is_same_cell = true, is_sure = write->is_sure && other->is_sure && !kernel->cells &&
                                        kwi_is_exact(a.component) && kwi_is_exact(b.component);
    for (int axis = 0; axis < 3; axis++) {
        if (axis == kernel->cell.column_axis)
            continue;
        const kwi_range distance =
            kwi_range_sum(a.offsets[axis], kwi_range_product(b.offsets[axis], kwi_exactly(-1)));
        /* Beyond a periodic face, a ghost stands for a cell at the other end. */
        const bool wraps = field->edges[2 * (size_t)axis] == KW_EDGE_PERIODIC;
        if (is_empty(
                kwi_overlap(kwi_range_sum(write->cells[axis], distance), other->cells[axis]))) {
            if (!wraps)
                return APART;
            is_sure = false;
        }
        is_same_cell &= kwi_is_zero(distance);
        is_sure &= kwi_is_exact(distance);
    }
    const int axis = kernel->cell.column_axis;
    is_sure &= axis < 0 || (kwi_is_exact(a.offsets[axis]) && kwi_is_exact(b.offsets[axis]) &&
                            a.offsets[axis].least == b.offsets[axis].least);
    return is_same_cell ? APART : is_sure ? MEET : MAY_MEET;
}

/* Whether no two cells of the launch have the same value of this coordinate. */
static bool tells_cells_apart(const kw_kernel *kernel, const kwi_access *access, int coordinate)
{
    for (int axis = 0; coordinate < KWI_COORDINATE_N && axis < 3; axis++)
        if (axis != coordinate && !kwi_is_exact(access->cells[axis]))
            return false;
    return coordinate == KWI_COORDINATE_N || !kernel->cells || !kernel->cells->has_repeats;
}

static verdict compare_in_array(const kw_kernel *kernel, const kwi_access *write,
                                const kwi_access *other)
{
    const kwi_abstract first = kwi_index_in_array(kernel, write),
                       second = kwi_index_in_array(kernel, other), *a = &first, *b = &second;
    if (is_empty(kwi_overlap(a->range, b->range)))
        return APART;
    if (write == other && write->is_sure && a->is_uniform && kernel->cell.column_axis < 0 &&
        (!a->scale || (!kernel->cells && !tells_cells_apart(kernel, write, a->coordinate))))
        return MEET;
    kwi_access both = *write;
    for (int axis = 0; axis < 3; axis++)
        both.cells[axis] = kwi_hull(write->cells[axis], other->cells[axis]);
    if (!a->scale || a->scale != b->scale || a->coordinate != b->coordinate ||
        !tells_cells_apart(kernel, &both, a->coordinate))
        return MAY_MEET;
    /* Each cell has a stretch of its own; or all add the same number, whatever it is. */
    const kwi_range rest = kwi_hull(a->rest, b->rest);
    const bool fits = rest.least > -KWI_UNBOUNDED && rest.most < KWI_UNBOUNDED &&
                      rest.most - rest.least < llabs(a->scale);
    return fits || (write == other && a->is_uniform && !write->is_repeated) ? APART : MAY_MEET;
}

static kw_status refuse(const kw_kernel *kernel, size_t index, const kwi_access *write,
                        const kwi_access *other)
{
    const char *name = kwi_argument(kernel, index)->name;
    if (!kernel->slots[index].components)
        return kwi_fail_access(kernel, index, write,
                               "is written at one place by several cells at once, so all but one "
                               "of their values would "
                               "be lost: give each cell a place of its own, as %s[c.n] has; or to "
                               "add up, mark it KW_ADD "
                               "or use a KW_SUM result",
                               name);
    if (kwi_argument(kernel, index)->role == KW_ROLE_SCATTER)
        return kwi_fail_access(kernel, index, other,
                               "is written by one cell where another reads or writes it at the "
                               "same time, so some values "
                               "would be lost: to add to neighbours, mark it KW_ADD and use +=");
    return kwi_fail_access(
        kernel, index, other,
        "is read at a neighbour while that neighbour overwrites it, so the answer would depend on "
        "which cell runs first: give the field two time levels, read %s_p and write %s",
        name, name);
}

kw_status kwi_judge_races(const kw_kernel *kernel, size_t index, const kwi_footprint *footprint,
                          bool *may_race)
{
    const kw_field *field = kernel->bindings[index].field;
    const kwi_access *end = footprint->accesses + footprint->count;
    for (const kwi_access *write = footprint->accesses; footprint->count && write < end; write++)
        for (const kwi_access *other = footprint->accesses; write->how & KWI_WRITES && other < end;
             other++) {
            const verdict found = field->info.grid ? compare_in_field(kernel, field, write, other)
                                                   : compare_in_array(kernel, write, other);
            if (found == MEET)
                return refuse(kernel, index, write, other);
            *may_race |= found == MAY_MEET;
        }
    return KW_OK;
}
