/* The patterns of the prolongation P, the restriction R = P^T, and the next grid's matrix R (A P).
 *
 * On a split grid each rank aggregates its own rows, and P stays within the rank. Only the product
 * A P then needs something of the others: the rows of P for this rank's ghosts. Once a grid is
 * small, or its strong couplings mostly cross ranks, it is gathered, and each rank goes on with all
 * of it. So the coarse grids are global, and the iterations hardly grow with the ranks. */
#include "sparse/coarsening.h"

#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "sparse/aggregates.h"

/* On fewer rows than these, and some more for each rank, messages take longer than the work. */
enum { LEAST_SPLIT_ROWS = 4096, LEAST_ROWS_A_RANK = 64 };

/* A next grid with more than this share of the rows would gain too little. */
static const double most_kept = 0.8, most_kept_if_split = 0.6;

/* ---- Rows of other ranks ---- */

/* Gives the rows of `pattern` for the ghosts of `halo`, and a halo that brings their values.
 * `numbers` has what to send as the column of each entry. */
static kw_status fetch_rows(kwm_resources *owner, const kwm_halo *halo, const kwm_pattern *pattern,
                            const int64_t *numbers, kwm_pattern *fetched, kwm_halo **entries)
{
    const size_t rows = (size_t)pattern->rows, ghosts = (size_t)halo->ghost_count;
    int64_t first = 0, total = 0, count = 0;
    KWI_TRY(kwm_team_count(halo->team, pattern->starts[rows], &first, &total));
    KWI_FREED int64_t *bounds = calloc(rows + 1 + 2 * ghosts, sizeof *bounds);
    int32_t *starts = calloc(ghosts + 1, sizeof *starts);
    *fetched = (kwm_pattern){halo->ghost_count, starts};
    if (!bounds || !starts)
        return kwi_out_of_memory();
    int64_t *begins = bounds + rows + 1, *ends = begins + ghosts;
    for (size_t row = 0; row <= rows; row++)
        bounds[row] = first + pattern->starts[row];
    KWI_TRY(kwm_halo_exchange_numbers(halo, bounds, begins));
    KWI_TRY(kwm_halo_exchange_numbers(halo, bounds + 1, ends));
    for (size_t i = 0; i < ghosts; i++) {
        KWI_TRY(kwm_check_slots(count += ends[i] - begins[i], 1));
        starts[i + 1] = (int32_t)count;
    }
    KWI_FREED int64_t *wanted = calloc((size_t)count + 1, sizeof *wanted);
    int32_t *columns = calloc((size_t)count + 1, sizeof *columns);
    fetched->columns = columns;
    if (!wanted || !columns)
        return kwi_out_of_memory();
    for (size_t i = 0; i < ghosts; i++)
        for (int32_t at = starts[i]; at < starts[i + 1]; at++)
            wanted[at] = begins[i] + at - starts[i];
    KWI_TRY(kwm_halo_create(owner, halo->team, pattern->starts[rows], 1, wanted, (int32_t)count,
                            entries));
    KWI_TRY(kwm_halo_exchange_numbers(*entries, numbers, wanted));
    for (int64_t at = 0; at < count; at++)
        columns[at] = (int32_t)wanted[at];
    return KW_OK;
}

static kw_status gather(kwm_amg_grid *at, const kwm_pattern *pattern, kwm_pattern *whole)
{
    const kwm_halo *halo = at->halo;
    const int32_t entries = pattern->starts[pattern->rows];
    KWI_FREED int64_t *numbers =
        calloc((size_t)KWI_MAX(halo->total, (int64_t)entries), sizeof *numbers);
    if (!numbers)
        return kwi_out_of_memory();
    for (int64_t row = 0; row < halo->total; row++)
        numbers[row] = row;
    KWI_TRY(kwm_halo_create(&at->resources, halo->team, pattern->rows, 1, numbers,
                            (int32_t)halo->total, &at->all_rows));
    for (int32_t entry = 0; entry < entries; entry++) {
        const int32_t column = pattern->columns[entry];
        numbers[entry] =
            column < pattern->rows ? halo->first + column : halo->ghosts[column - pattern->rows];
    }
    return fetch_rows(&at->resources, at->all_rows, pattern, numbers, whole, &at->all_entries);
}

/* Gives P with the rows of the ghosts after its own. The aggregates of other ranks in those are the
 * next grid's ghosts. `first` is the number of this rank's first aggregate. */
static kw_status extend(kwm_amg_grid *at, const kwm_aggregates *found, int64_t first,
                        kwm_pattern *extended, kwm_halo **next_halo)
{
    const kwm_pattern *p = &found->prolongation;
    const size_t rows = (size_t)p->rows, entries = (size_t)p->starts[rows];
    KWI_SCOPED(kwm_pattern_free) kwm_pattern fetched = {0};
    KWI_FREED int64_t *numbers = calloc(entries + 1, sizeof *numbers);
    if (!numbers)
        return kwi_out_of_memory();
    for (size_t entry = 0; entry < entries; entry++)
        numbers[entry] = first + p->columns[entry];
    KWI_TRY(fetch_rows(&at->resources, at->halo, p, numbers, &fetched, &at->p_entries));
    const int32_t more = fetched.starts[fetched.rows];
    KWI_TRY(kwm_check_slots((int64_t)entries + more, 1));
    int32_t *starts = calloc(rows + (size_t)fetched.rows + 1, sizeof *starts);
    int32_t *columns = calloc(entries + (size_t)more + 1, sizeof *columns);
    *extended = (kwm_pattern){p->rows + fetched.rows, starts, columns};
    if (!starts || !columns)
        return kwi_out_of_memory();
    memcpy(starts, p->starts, rows * sizeof *starts);
    for (int32_t row = 0; row <= fetched.rows; row++)
        starts[p->rows + row] = p->starts[rows] + fetched.starts[row];
    memcpy(columns, p->columns, entries * sizeof *columns);
    memcpy(columns + entries, fetched.columns, (size_t)more * sizeof *columns);
    return kwm_halo_of_columns(&at->resources, at->halo->team, found->count, 1, columns + entries,
                               more, next_halo);
}

/* ---- The next grid ---- */

/* `p` has the rows of the ghosts too, and `width` columns. */
static kw_status make_transfers(kwm_amg_grid *at, const kwm_pattern *pattern,
                                const kwm_aggregates *found, const kwm_pattern *p, int32_t width,
                                kwm_pattern *next)
{
    kwm_resources *resources = &at->resources;
    const int32_t rows = pattern->rows;
    KWI_SCOPED(kwm_pattern_free) kwm_pattern r = {0};
    KWI_SCOPED(kwm_pattern_free) kwm_pattern ap = {0};
    KWI_FREED int32_t *origins = kwi_calloc_huge((size_t)p->starts[rows] + 1, sizeof *origins);
    KWI_TRY(origins ? kwm_pattern_transpose(&found->prolongation, found->count, &r, origins)
                    : kwi_out_of_memory());
    KWI_TRY(kwm_pattern_multiply(pattern, p, width, &ap));
    KWI_TRY(kwm_pattern_multiply(&r, &ap, width, next));
    KWI_TRY(kwm_csr_create(resources, p, &at->p));
    at->p.rows = rows;
    KWI_TRY(kwm_csr_create(resources, &r, &at->r));
    KWI_TRY(kwm_csr_create(resources, &ap, &at->ap));
    KWI_TRY(kwm_resources_array(resources, "own", KW_I32, rows, found->own, &at->own));
    KWI_TRY(kwm_resources_array(resources, "targets", KW_I32, pattern->starts[rows], found->targets,
                                &at->targets));
    return kwm_resources_array(resources, "origins", KW_I32, p->starts[rows], origins,
                               &at->origins);
}

kw_status kwm_coarsen(kwm_amg_grid *at, const kwm_pattern *pattern, kwm_pattern *next,
                      kwm_halo **next_halo)
{
    const kwm_halo *halo = at->halo;
    *next_halo = NULL;
    if (halo && halo->total <= LEAST_SPLIT_ROWS +
                                   (int64_t)LEAST_ROWS_A_RANK * kw_context_rank_count(halo->team))
        return gather(at, pattern, next);
    KWI_FREED double *values =
        kwi_calloc_huge((size_t)pattern->starts[pattern->rows] + 1, sizeof *values);
    KWI_SCOPED(kwm_aggregates_free) kwm_aggregates found = {0};
    KWI_TRY(values ? kwm_read_doubles(at->a.values, values) : kwi_out_of_memory());
    KWI_TRY(kwm_aggregate(pattern, values, &found));
    if (!halo)
        return found.count && found.count <= most_kept * pattern->rows
                   ? make_transfers(at, pattern, &found, &found.prolongation, found.count, next)
                   : KW_OK;

    int64_t first = 0, total = 0;
    KWI_TRY(kwm_team_count(halo->team, found.count, &first, &total));
    if (!total)
        return KW_OK;
    if ((double)total > most_kept_if_split * (double)halo->total)
        return gather(at, pattern, next);
    KWI_SCOPED(kwm_pattern_free) kwm_pattern p = {0};
    KWI_TRY(extend(at, &found, first, &p, next_halo));
    return make_transfers(at, pattern, &found, &p, found.count + (*next_halo)->ghost_count, next);
}
