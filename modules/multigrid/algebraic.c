/* For operators that defeat geometric coarsening: probing with every combination of colours gives
 * the matrix, on the host, and the sparse module's multigrid takes it from there. Each rank has the
 * rows of its own cells. */
#include <stdlib.h>

#include "base/system.h"
#include "multigrid/hierarchy.h"
#include "multigrid/transfer.h"
#include "sparse/preconditioner.h"

typedef struct algebraic {
    kwm_hierarchy base;
    kw_preconditioner *amg;
    kw_box *boxes; /* of each rank's cells */
    int own;       /* this rank's, among them */
    /* On a split grid, the values go from the fields to `packed`, and from there through the host
     * to the matrix's `vector`, which lies in another context. */
    kwm_transfer *in, *out;
    kw_field *packed, *vector;
    double *values;
} algebraic;

typedef struct entry {
    int32_t row, column;
    double value;
} entry;

static kw_status read_own(const algebraic *self)
{
    KWI_TRY(self->in ? kwm_transfer_run(self->in, self->base.b, self->packed) : KW_OK);
    return kwm_read_doubles(self->in ? self->packed : self->base.b, self->values);
}

/* ---- The matrix ---- */

/* The place along an axis that has the colour and is in reach of `place`, or -1. */
static int find_coloured(const kwm_operator *a, int axis, int place, int colour)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        const int distance = kwm_distance_to_colour(a, axis, place, sign, colour),
                  size = a->size[axis];
        if (distance >= 0)
            return ((place + sign * distance) % size + size) % size;
    }
    return -1;
}

/* The cell's number within the box, or -1. */
static int64_t number_in(const kw_box *box, const int place[3])
{
    int64_t number = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const int64_t along = place[axis] - box->first[axis];
        if (along < 0 || along >= box->count[axis])
            return -1;
        number = number * box->count[axis] + along;
    }
    return number;
}

/* `first` is the number of this rank's first row. */
static int32_t column_of(const algebraic *self, int64_t first, const int place[3])
{
    const kw_box *box = &self->boxes[self->own];
    if (number_in(box, place) < 0)
        for (box = self->boxes, first = 0; number_in(box, place) < 0; box++)
            first += kwi_box_cells(box);
    return (int32_t)(first + number_in(box, place));
}

static kw_status add_probe(const algebraic *self, const kwm_operator *a, const int colours[3],
                           kwi_text *entries)
{
    const kw_box *box = &self->boxes[self->own];
    int64_t first = 0;
    for (int rank = 0; rank < self->own; rank++)
        first += kwi_box_cells(&self->boxes[rank]);
    KWI_TRY(kwm_hierarchy_probe(&self->base, a, colours));
    KWI_TRY(read_own(self));
    for (int32_t row = 0; row < kwi_box_cells(box); row++) {
        if (self->values[row] == 0)
            continue;
        int place[3];
        for (int axis = 0, rest = row; axis < 3; rest /= (int)box->count[axis++])
            place[axis] = find_coloured(
                a, axis, (int)box->first[axis] + rest % (int)box->count[axis], colours[axis]);
        if (place[0] >= 0 && place[1] >= 0 && place[2] >= 0)
            kwi_text_append(entries,
                            &(entry){row, column_of(self, first, place), self->values[row]},
                            sizeof(entry));
    }
    return kwi_text_status(entries);
}

/* Sorts the entries by row. The starts are counted one place too far, and filling moves them back.
 */
static kw_status make_matrix(algebraic *self, const kwm_operator *a, const kwi_text *list,
                             kw_matrix **matrix)
{
    kwm_resources *owner = &self->base.resources;
    const entry *entries = (const entry *)list->data;
    const size_t count = list->size / sizeof *entries,
                 rows = (size_t)kwi_box_cells(&self->boxes[self->own]);
    if (count > INT32_MAX)
        return kwi_fail(KW_ERROR_MEMORY,
                        "the operator has too many entries for algebraic multigrid");
    KWI_FREED int32_t *starts = kwi_calloc_huge(rows + 2 + count, sizeof *starts);
    KWI_FREED double *values = kwi_calloc_huge(count + 1, sizeof *values);
    if (!starts || !values)
        return kwi_out_of_memory();
    int32_t *columns = starts + rows + 2;
    for (size_t i = 0; i < count; i++)
        starts[entries[i].row + 2]++;
    for (size_t row = 0; row < rows; row++)
        starts[row + 2] += starts[row + 1];
    for (size_t i = 0; i < count; i++) {
        const int32_t place = starts[entries[i].row + 1]++;
        columns[place] = entries[i].column;
        values[place] = entries[i].value;
    }
    const kw_matrix_params params = {
        owner->type, 1, (int64_t)rows, starts, columns, 1, a->is_split ? a->cells : 0};
    KWI_TRY(kw_matrix_create(owner->context, &params, matrix));
    kwm_resources_hold(owner, *matrix);
    kw_matrix_destroy(*matrix);
    return kwm_write_doubles(kw_matrix_values(*matrix), values);
}

static kw_status assemble(algebraic *self, const kwm_operator *a, kw_matrix **matrix)
{
    const kwm_colouring *by = a->colourings;
    KWI_TEXT(entries);
    for (int k = by[2].first; k < by[2].end; k++)
        for (int j = by[1].first; j < by[1].end; j++)
            for (int i = by[0].first; i < by[0].end; i++)
                KWI_TRY(kw_context_agree(a->resources.context,
                                         add_probe(self, a, (int[]){i, j, k}, &entries)));
    return make_matrix(self, a, &entries, matrix);
}

/* ---- The cycle ---- */

static kw_status cycle(const kwm_hierarchy *hierarchy)
{
    const algebraic *self = (const algebraic *)hierarchy;
    if (!self->in)
        return kw_preconditioner_apply(self->amg, hierarchy->b, hierarchy->x);
    KWI_TRY(read_own(self));
    KWI_TRY(kwm_write_doubles(self->vector, self->values));
    KWI_TRY(kw_preconditioner_apply(self->amg, self->vector, self->vector));
    KWI_TRY(kwm_read_doubles(self->vector, self->values));
    KWI_TRY(kwm_write_doubles(self->packed, self->values));
    return kwm_transfer_run(self->out, self->packed, hierarchy->x);
}

static kw_status find_rows(algebraic *self, const kwm_operator *a)
{
    kwm_resources *resources = &self->base.resources;
    const kwm_patch field = kwm_own_patch(a->grid), packed = kwm_packed_patch(field.box, 0);
    self->boxes = kwm_resources_allocate(
        resources, (size_t)kw_context_rank_count(resources->context), sizeof *self->boxes);
    self->values = kwm_resources_allocate(resources, (size_t)packed.length, sizeof *self->values);
    if (!self->boxes || !self->values)
        return kwi_out_of_memory();
    *self->boxes = field.box;
    if (!a->is_split)
        return KW_OK;
    self->own = kw_context_rank(resources->context);
    KWI_TRY(kw_context_gather(resources->context, &field.box, sizeof field.box, self->boxes));
    KWI_TRY(kwm_resources_array(resources, "packed", resources->type, packed.length, NULL,
                                &self->packed));
    KWI_TRY(kwm_transfer_create(resources, a->size, field.box, field, packed, &self->in));
    return kwm_transfer_create(resources, a->size, field.box, packed, field, &self->out);
}

kw_status kwm_coarsen_algebraically(const kwm_operator *a, kwm_hierarchy **hierarchy)
{
    algebraic *self = kwm_resources_create(a->resources.context, a->resources.type, sizeof *self);
    if (!(*hierarchy = (kwm_hierarchy *)self))
        return kwi_out_of_memory();
    kw_matrix *matrix = NULL;
    KWI_TRY(kwm_hierarchy_set_up(&self->base, a));
    KWI_TRY(find_rows(self, a));
    KWI_TRY(assemble(self, a, &matrix));
    KWI_TRY(kw_preconditioner_create(matrix, &(kw_preconditioner_params){KW_AMG}, &self->amg));
    kwm_resources_hold(&self->base.resources, self->amg);
    kw_preconditioner_destroy(self->amg);
    KWI_TRY(kw_preconditioner_factor(self->amg));
    self->base.grids = kw_preconditioner_describe(self->amg)->grids;
    if (a->is_split)
        KWI_TRY(kwm_resources_array(&self->amg->resources, "vector", a->resources.type,
                                    kwm_unknowns(matrix), NULL, &self->vector));
    return kwm_hierarchy_finish(&self->base, a, cycle);
}
