/* For operators that defeat geometric coarsening: probing with every combination of colours gives
 * the whole matrix, on the host, and the sparse module's multigrid takes it from there. */
#include <stdlib.h>

#include "multigrid/hierarchy.h"

typedef struct entry {
    int32_t row, column;
    double value;
} entry;

typedef struct assembly {
    const kwm_operator *a;
    const kwm_hierarchy *hierarchy;
    double *answer;
    kwi_text entries;
} assembly;

static void free_assembly(assembly *work)
{
    free(work->answer);
    kwi_text_free(&work->entries);
}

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

static kw_status add_probe(assembly *work, const int colours[3])
{
    const kwm_operator *a = work->a;
    KWI_TRY(kwm_hierarchy_probe(work->hierarchy, a, colours));
    KWI_TRY(kwm_read_doubles(work->hierarchy->b, work->answer));
    for (int32_t row = 0; row < a->cells; row++) {
        if (work->answer[row] == 0)
            continue;
        const int i = find_coloured(a, 0, row % a->size[0], colours[0]),
                  j = find_coloured(a, 1, row / a->size[0] % a->size[1], colours[1]),
                  k = find_coloured(a, 2, row / a->size[0] / a->size[1], colours[2]);
        if (i >= 0 && j >= 0 && k >= 0)
            kwi_text_append(&work->entries,
                            &(entry){row, (k * a->size[1] + j) * a->size[0] + i, work->answer[row]},
                            sizeof(entry));
    }
    return kw_context_agree(a->resources.context, kwi_text_status(&work->entries));
}

/* Sorts the entries by row. The starts are counted one place too far, and filling moves them back.
 */
static kw_status make_matrix(const assembly *work, kwm_resources *owner, kw_matrix **matrix)
{
    const entry *entries = (const entry *)work->entries.data;
    const size_t count = work->entries.size / sizeof *entries, rows = (size_t)work->a->cells;
    if (count > INT32_MAX)
        return kwi_fail(KW_ERROR_MEMORY,
                        "the operator has too many entries for algebraic multigrid");
    KWI_FREED int32_t *starts = calloc(rows + 2 + count, sizeof *starts);
    KWI_FREED double *values = calloc(count + 1, sizeof *values);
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
    KWI_TRY(kw_matrix_create(owner->context,
                             &(kw_matrix_params){owner->type, 1, (int64_t)rows, starts, columns, 1},
                             matrix));
    kwm_resources_hold(owner, *matrix);
    kw_matrix_destroy(*matrix);
    KWI_TRY(kwm_write_doubles(kw_matrix_values(*matrix), values));
    return kw_matrix_update(*matrix);
}

static kw_status assemble(const kwm_operator *a, kwm_hierarchy *self, kw_matrix **matrix)
{
    const kwm_colouring *by = a->colourings;
    KWI_SCOPED(free_assembly)
    assembly work = {a, self, calloc((size_t)a->cells, sizeof(double))};
    KWI_TRY(kw_context_agree(a->resources.context, work.answer ? KW_OK : kwi_out_of_memory()));
    for (int k = by[2].first; k < by[2].end; k++)
        for (int j = by[1].first; j < by[1].end; j++)
            for (int i = by[0].first; i < by[0].end; i++)
                KWI_TRY(add_probe(&work, (int[]){i, j, k}));
    return make_matrix(&work, &self->resources, matrix);
}

kw_status kwm_coarsen_algebraically(const kwm_operator *a, kwm_hierarchy **hierarchy)
{
    kwm_hierarchy *self = *hierarchy =
        kwm_resources_create(a->resources.context, a->resources.type, sizeof *self);
    if (!self)
        return kwi_out_of_memory();
    kwm_resources *resources = &self->resources;
    kw_matrix *matrix = NULL;
    kw_preconditioner *amg = NULL;
    KWI_TRY(kwm_hierarchy_set_up(self, a));
    KWI_TRY(assemble(a, self, &matrix));
    KWI_TRY(kw_preconditioner_create(matrix, &(kw_preconditioner_params){KW_AMG}, &amg));
    kwm_resources_hold(resources, amg);
    kw_preconditioner_destroy(amg);
    KWI_TRY(kw_preconditioner_factor(amg));
    self->grids = kw_preconditioner_describe(amg)->grids;
    KWI_TRY(kw_step_begin(resources->context));
    return kwm_resources_end_step(resources, kw_preconditioner_apply(amg, self->b, self->x));
}
