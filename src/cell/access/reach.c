#include "cell/access/reach.h"

#include <inttypes.h>
#include <stdlib.h>

/* The access that is being judged. */
typedef struct judging {
    const kw_kernel *kernel;
    size_t argument;
    const kwi_access *access;
    const kw_field *field;
    kwi_touch *touch;
    unsigned *guard;
} judging;

#define refuse(state, ...)                                                                         \
    kwi_fail_access((state)->kernel, (state)->argument, (state)->access, __VA_ARGS__)

kw_status kwi_blame_access(const kw_kernel *kernel, size_t index, const kwi_access *access)
{
    return kwi_fail(KW_ERROR_INPUT, "%s:%d: the argument '%s' of '%s' %s", access->file,
                    access->line, kwi_argument(kernel, index)->name, kernel->cell.name,
                    kw_last_error());
}

static const char *verb_of(const kwi_access *access)
{
    return access->how == KWI_READS ? "read" : "written";
}

/* Cells lie in memory as they are counted, so c.id is c.n of a launch on the interior. */
static bool is_packed(const kw_grid *grid)
{
    const kw_layout *layout = &grid->whole;
    return !layout->origin && !kwi_grid_is_split(grid) &&
           (layout->axes < 2 || layout->stride[1] == layout->size[0]) &&
           (layout->axes < 3 || layout->stride[2] == layout->size[0] * layout->size[1]);
}

/* A caller who chose the pitches may add them to an index. To anyone else, only x lies in a row. */
kwi_abstract kwi_index_in_field(const kw_field *field, const kwi_access *access)
{
    const kw_layout *layout = &field->layout;
    kwi_abstract index = access->index;
    if (index.form == KWI_FORM_NUMBER || kwi_is_zero(index.range))
        return index;
    const bool knows_layout = !field->info.grid->owns_padding || is_packed(field->info.grid);
    for (int axis = layout->axes - 1; axis > 0 && knows_layout && kwi_is_exact(index.range);
         axis--) {
        const int64_t half =
            index.range.least < 0 ? -layout->stride[axis] / 2 : layout->stride[axis] / 2;
        const int64_t steps = (index.range.least + half) / layout->stride[axis];
        index.offsets[axis] = kwi_range_sum(index.offsets[axis], kwi_exactly(steps));
        index.range = kwi_exactly(index.range.least - steps * layout->stride[axis]);
    }
    const int64_t most = layout->axes == 1 ? KWI_UNBOUNDED : layout->ghost[0];
    if (!kwi_is_within(index.range, (kwi_range){-most, most}) ||
        (layout->order == KW_AOS && field->info.components > 1))
        return kwi_abstract_unknown(&kwi_index_type);
    index.offsets[0] = kwi_range_sum(index.offsets[0], index.range);
    index.range = kwi_exactly(0);
    return index;
}

kwi_abstract kwi_index_in_array(const kw_kernel *kernel, const kwi_access *access)
{
    const kw_layout *layout = &kernel->launch_grid->whole;
    const kwi_abstract *index = &access->index;
    if (index->form == KWI_FORM_NUMBER)
        return *index;
    if (index->form != KWI_FORM_OFFSET || index->count || kernel->task.is_split)
        return kwi_abstract_unknown(&kwi_index_type);
    kwi_range rest = index->range, cells = kwi_exactly(layout->origin);
    for (int axis = 0; axis < 3; axis++) {
        rest = kwi_range_sum(
            rest, kwi_range_product(index->offsets[axis], kwi_exactly(layout->stride[axis])));
        cells = kwi_range_sum(
            cells, kwi_range_product(access->cells[axis], kwi_exactly(layout->stride[axis])));
    }
    /* Like c.n, the cell's index is another in each cell, but it is not c.n. */
    return (kwi_abstract){KWI_FORM_NUMBER,
                          .coordinate = KWI_COORDINATE_COUNT,
                          .is_uniform = kwi_is_exact(rest),
                          .range = kwi_range_sum(cells, rest),
                          .rest = rest,
                          .scale = 1};
}

static kw_status judge_array(const judging *state)
{
    const kwi_abstract place = kwi_index_in_array(state->kernel, state->access), *index = &place;
    const kwi_task *task = &state->kernel->task;
    const int64_t length = state->field->info.cells;
    state->touch->is_by_offsets = false;
    if (state->access->index.form == KWI_FORM_OFFSET) {
        /* An array may hold a field's worth of values in the grid's own layout. */
        const bool is_like_field = length && length % task->layout.extent == 0 && !task->is_split;
        if (!is_like_field && !is_packed(state->kernel->launch_grid))
            return refuse(
                state,
                "is a flat array, but is %s at an index of the grid, such as c.id, which counts "
                "ghosts and padding too: index it by c.n or by c.i, c.j and c.k, or make it a "
                "field",
                verb_of(state->access));
    }
    if (kwi_is_within(index->range, (kwi_range){0, length - 1}))
        return KW_OK;
    if (state->access->is_sure && kwi_is_exact(index->rest))
        return refuse(
            state,
            "is %s at index %" PRId64 ", but %s has %" PRId64 " values, counted from 0: make it "
            "longer, or test the index against kw_length",
            verb_of(state->access), index->range.least < 0 ? index->range.least : index->range.most,
            state->field->label, length);
    *state->guard |= KW_GUARD_RANGE;
    return KW_OK;
}

static kw_status judge_components(const judging *state, const kwi_abstract *index)
{
    const int components = state->field->info.components;
    if (state->field->layout.order == KW_AOS && index->count != KWI_ANY_COUNT &&
        KWI_MAX(index->count, 1) != components)
        return refuse(
            state,
            "is indexed as if it had %d components, but %s has %d: give kw_component that "
            "number, or write u(dx, dy, dz, q)",
            KWI_MAX(index->count, 1), state->field->label, components);
    if (kwi_is_within(index->component, (kwi_range){0, components - 1}))
        return KW_OK;
    if (state->access->is_sure && kwi_is_exact(index->component))
        return refuse(state,
                      "is %s at component %" PRId64
                      ", but %s has %d, counted from 0: give it more components",
                      verb_of(state->access), index->component.least, state->field->label,
                      components);
    *state->guard |= KW_GUARD_RANGE;
    return KW_OK;
}

/* An index into a field that is neither the cell's nor made from coordinates. */
static kw_status judge_loose_index(const judging *state, const kwi_abstract *index)
{
    const kwi_abstract *written = &state->access->index;
    const kw_grid *grid = state->field->info.grid;
    const bool is_guess =
        written->form == KWI_FORM_NUMBER ? !index->is_from_data : kwi_is_exact(written->range);
    if (is_guess && grid->owns_padding && !is_packed(grid))
        return refuse(state,
                      "is a field, but is %s at an index that is worked out by hand. Its rows have "
                      "ghosts and "
                      "padding between them, so that is another cell than it seems: use u(dx, dy, "
                      "dz) or kw_at%s",
                      verb_of(state->access),
                      written->form == KWI_FORM_NUMBER ? ", or make it a flat array" : "");
    *state->guard |=
        KW_GUARD_RANGE | KW_GUARD_PADDING | (state->access->how & KWI_WRITES ? KW_GUARD_WRITES : 0);
    state->touch->is_by_offsets = false;
    state->touch->leaves_cell = true;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        state->touch->crossing[face] = UINT64_MAX;
    return KW_OK;
}

static uint64_t bits_of(kwi_range components)
{
    uint64_t bits = 0;
    for (int64_t q = KWI_MAX(components.least, 0), end = KWI_MIN(components.most, q + 63); q <= end;
         q++)
        bits |= UINT64_C(1) << q % 64;
    return bits;
}

/* `cells` are where the cells lie whose offsets these are: at 0, for coordinates. */
static kw_status judge_axis(const judging *state, const kwi_abstract *index, kwi_range cells,
                            int axis)
{
    const kw_grid *grid = state->field->info.grid;
    const kwi_range offsets = index->offsets[axis], there = kwi_range_sum(cells, offsets);
    const int64_t ghost = grid->whole.ghost[axis], size = grid->whole.size[axis];
    const bool is_cut = grid->split.talks[axis];
    for (int side = 0; side < 2; side++)
        if (side ? there.most >= size || (is_cut && offsets.most > 0)
                 : there.least < 0 || (is_cut && offsets.least < 0))
            state->touch->crossing[2 * axis + side] |= bits_of(index->component);
    const bool stays_inside = kwi_is_within(there, (kwi_range){-ghost, size + ghost - 1});
    if (axis >= grid->whole.axes && index->form == KWI_FORM_COORDINATES)
        return KW_OK;
    if (stays_inside && (!is_cut || kwi_is_within(offsets, (kwi_range){-ghost, ghost})))
        return KW_OK;
    if (!stays_inside && state->access->is_sure && kwi_is_exact(offsets) &&
        index->form == KWI_FORM_OFFSET)
        return refuse(state,
                      "looks %" PRId64
                      " along %c, which from the cells at the edge of the launch is past the "
                      "ghosts, since the ghost width is %" PRId64
                      ": make the ghosts wider, or run on a smaller box",
                      offsets.least, "xyz"[axis], ghost);
    *state->guard |= KW_GUARD_RANGE;
    return KW_OK;
}

static kw_status judge_offsets(const judging *state, const kwi_abstract *index)
{
    const kw_argument_info *argument = kwi_argument(state->kernel, state->argument);
    const kwi_access *access = state->access;
    bool may_leave = false, must_leave = false;
    for (int axis = 0; axis < 3; axis++) {
        const kwi_range offsets = index->offsets[axis];
        kwi_range *reach =
            &(access->how == KWI_READS ? state->touch->reads : state->touch->writes)[axis];
        *reach = kwi_hull(*reach, offsets);
        may_leave |= axis != state->kernel->cell.column_axis && !kwi_is_zero(offsets);
        must_leave |=
            axis != state->kernel->cell.column_axis && (offsets.least > 0 || offsets.most < 0);
    }
    state->touch->leaves_cell |= may_leave;
    if (must_leave && access->is_sure && argument->is_own_cell)
        return refuse(state, "is marked KW_OWN, but is used at a neighbour: drop the mark");
    if (may_leave && access->how & KWI_WRITES && argument->role < KW_ROLE_SCATTER) {
        if (must_leave && access->is_sure)
            return refuse(
                state,
                "is written at a neighbour, but a cell may write only itself: turn the rule round "
                "so that each cell reads its neighbours, or mark the argument KW_SCATTER or "
                "KW_ADD");
        *state->guard |= KW_GUARD_RANGE | KW_GUARD_WRITES;
    }
    for (int axis = 0; axis < 3; axis++)
        KWI_TRY(judge_axis(state, index, access->cells[axis], axis));
    return KW_OK;
}

static kw_status judge_coordinates(const judging *state, const kwi_abstract *index)
{
    const kw_kernel *kernel = state->kernel;
    const kw_layout *layout = &state->field->layout;
    const kw_other_grid *named = &kernel->arguments[index->grid - 1].other_grid;
    state->touch->is_by_offsets = false;
    state->touch->leaves_cell = true;
    if (named->kw_origin != layout->origin || named->kw_stride_y != layout->stride[1] ||
        named->kw_stride_z != layout->stride[2] || named->kw_extent != layout->extent)
        return refuse(state, "is indexed by '%s', which is the grid of another field: use its own",
                      kwi_argument(kernel, (size_t)index->grid - 1)->name);
    *state->guard |= state->access->how & KWI_WRITES ? KW_GUARD_RANGE | KW_GUARD_WRITES : 0;
    for (int axis = 0; axis < 3; axis++)
        KWI_TRY(judge_axis(state, index, kwi_exactly(0), axis));
    return KW_OK;
}

kw_status kwi_judge_reach(const kw_kernel *kernel, size_t index, const kwi_access *access,
                          kwi_touch *touch, unsigned *guard)
{
    const judging state = {kernel, index, access, kernel->bindings[index].field, touch, guard};
    const kwi_slot *slot = &kernel->slots[index];
    if (access->how != KWI_READS && kwi_argument(kernel, index)->role == KW_ROLE_IN) {
        if (access->is_sure)
            return refuse(&state, "is an input, but is written: mark it KW_INOUT");
        *guard |= KW_GUARD_RANGE | KW_GUARD_WRITES;
    } else {
        touch->is_written |= access->how != KWI_READS;
    }
    if (!state.field->info.grid)
        return access->index.count == KWI_ANY_COUNT ? KW_OK : judge_array(&state);
    const kwi_abstract place = kwi_index_in_field(state.field, access);
    if (place.form == KWI_FORM_NUMBER)
        return judge_loose_index(&state, &place);
    if (place.form == KWI_FORM_OFFSET && !slot->is_on_grid && !slot->is_other_shape &&
        state.field->info.grid != kernel->launch_grid)
        return refuse(
            &state,
            "lies on another grid than the launch, where c.id, kw_at and offsets mean nothing: "
            "index it by kw_index_in(%s_grid, i, j, k)",
            kwi_argument(kernel, index)->name);
    KWI_TRY(judge_components(&state, &place));
    return place.form == KWI_FORM_OFFSET ? judge_offsets(&state, &place)
                                         : judge_coordinates(&state, &place);
}
