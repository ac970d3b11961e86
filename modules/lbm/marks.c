/* From a domain's solid cells and cut links to what kernels read: marks, cuts and lists of cells.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "lbm/kernels/face_table.kw"
#include "lbm/solver.h"

static void enclose(kw_box *all, const kw_box *box)
{
    for (int axis = 0; axis < 3; axis++) {
        const int64_t end =
            KWI_MAX(all->first[axis] + all->count[axis], box->first[axis] + box->count[axis]);
        all->first[axis] = KWI_MIN(all->first[axis], box->first[axis]);
        all->count[axis] = end - all->first[axis];
    }
}

static void mark_row(const kwm_domain *domain, const int64_t start[3], int64_t count,
                     int32_t *marks)
{
    const int64_t width = domain->size[0], first = kwm_cell_at(domain, start);
    for (int q = 0; q < domain->lattice->directions; q++) {
        const int *link = domain->lattice->velocities[q];
        const int64_t row =
            kwm_neighbour(domain, (int64_t[]){0, start[1], start[2]}, (int[]){0, link[1], link[2]});
        for (int64_t i = 0; row >= 0 && i < count; i++) {
            const int64_t x = start[0] + i + link[0];
            if (x >= 0 && x < width)
                marks[i] |= (domain->solids[row + x] != 0) << q;
            else if (domain->is_periodic[0])
                marks[i] |= (domain->solids[row + (x + width) % width] != 0) << q;
        }
    }
    for (size_t n = kwm_find_cut(domain->cuts, domain->cut_count, first);
         n < domain->cut_count && domain->cuts[n].cell < first + count; n++)
        marks[domain->cuts[n].cell - first] |=
            1 << domain->cuts[n].link | 1 << domain->lattice->directions / 2;
    for (int64_t i = 0; i < count; i++)
        marks[i] = domain->solids[first + i] ? -domain->solids[first + i] : marks[i];
}

static void fill_marks(const void *domain, const kw_box *slab, void *values)
{
    memset(values, 0, (size_t)kwi_box_cells(slab) * sizeof(int32_t));
    for (int64_t row = 0; row < slab->count[1]; row++)
        mark_row(domain, (int64_t[]){slab->first[0], slab->first[1] + row, slab->first[2]},
                 slab->count[0], (int32_t *)values + row * slab->count[0]);
}

static kw_status set_cells(kw_lbm *lbm, kw_kernel *kernel, const int64_t *coordinates, size_t count)
{
    kw_cells *cells = NULL;
    KWI_TRY(kw_cells_create(lbm->info.grid, coordinates, count, &cells));
    const kw_status status = kw_kernel_set_cells(kernel, cells);
    kw_cells_destroy(cells);
    return status;
}

static kw_status make_array(kw_lbm *lbm, const kw_array_params *params, const void *values,
                            kw_field **array)
{
    KWI_TRY(kw_array_create(lbm->context, params, array));
    return kw_field_write(*array, values);
}

/* See kernels/curves.kw. */
static kw_status upload_cuts(kw_lbm *lbm, const kwm_domain *domain)
{
    size_t rows = 0, row = 0;
    for (size_t n = 0; n < domain->cut_count; n++)
        rows += !n || domain->cuts[n].cell != domain->cuts[n - 1].cell;
    const size_t axes = (size_t)lbm->info.axes, entries = rows * (size_t)lbm->info.directions;
    KWI_FREED int32_t *cuts = calloc(entries + 1, sizeof *cuts);
    KWI_FREED int64_t *places = calloc(rows + 1, sizeof *places);
    KWI_FREED int64_t *coordinates = calloc(rows + 1, 3 * sizeof *coordinates);
    KWI_TRY(kw_context_agree(lbm->context,
                             cuts && places && coordinates ? KW_OK : kwi_out_of_memory()));
    for (size_t n = 0; n < domain->cut_count; n++) {
        const kwm_cut *cut = &domain->cuts[n];
        row += n && cut->cell != cut[-1].cell;
        places[row] = cut->cell;
        kwm_place_of(domain, cut->cell, coordinates + row * axes);
        cuts[cut->link * rows + row] =
            cut->obstacle * LBM_WHOLE_LINK + (int32_t)lrintf(cut->fraction * LBM_WHOLE_LINK);
    }
    lbm->rows = (int64_t)rows;
    lbm->cuts_hash = XXH3_64bits(cuts, entries * sizeof *cuts);
    KWI_TRY(make_array(lbm, &(kw_array_params){KW_I32, (int64_t)entries + 1, "cuts"}, cuts,
                       &lbm->cuts));
    KWI_TRY(
        make_array(lbm, &(kw_array_params){KW_I64, lbm->rows + 1, "places"}, places, &lbm->places));
    if (!rows)
        return KW_OK;
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_CURVE_WALLS, &kernel));
    return set_cells(lbm, kernel, coordinates, rows);
}

static void warn_of_mesh(const kw_lbm *lbm, size_t index, const kwm_body *body)
{
    if (body->info.holes)
        kw_context_warn(lbm->context,
                        "obstacle %zu: its surface has %" PRId64 " hole%s closed by a flat lid",
                        index + 1, body->info.holes, body->info.holes > 1 ? "s, each" : ",");
    if (body->open_holes)
        kw_context_warn(lbm->context,
                        "obstacle %zu: its surface has %zu opening%s too large to close, where "
                        "fluid may enter it",
                        index + 1, body->open_holes, body->open_holes > 1 ? "s" : "");
    if (body->info.share_outside >= 0.005)
        kw_context_warn(lbm->context, "obstacle %zu: %.0f%% of its bounding box lies outside%s",
                        index + 1, 100 * body->info.share_outside,
                        body->wraps[0] || body->wraps[1] || body->wraps[2]
                            ? ", and enters again across periodic faces"
                            : " the domain");
}

kw_status kwm_lbm_place_obstacles(kw_lbm *lbm, const kwm_domain *domain)
{
    lbm->info.fluid_cells = domain->fluid_cells;
    if (!domain->body_count)
        return lbm->params.heat ? upload_cuts(lbm, domain) : KW_OK;
    lbm->obstacles = calloc(domain->body_count, sizeof *lbm->obstacles);
    KWI_TRY(kw_context_agree(lbm->context, lbm->obstacles ? KW_OK : kwi_out_of_memory()));
    lbm->near = kwm_surroundings(domain, domain->bodies);
    for (size_t i = 0; i < domain->body_count; i++) {
        const kwm_body *body = &domain->bodies[i];
        lbm->obstacles[i] = (kwm_obstacle){body->info, kwm_surroundings(domain, body)};
        for (int axis = 0; axis < 3; axis++)
            lbm->obstacles[i].periods[axis] = body->wraps[axis] ? (double)domain->size[axis] : 0;
        enclose(&lbm->near, &lbm->obstacles[i].surroundings);
        if (body->triangles)
            warn_of_mesh(lbm, i, body);
    }
    KWI_TRY(kwm_field_upload(lbm->marks, &lbm->near, fill_marks, domain));
    return kwm_lbm_is_advected(&lbm->params) ? KW_OK : upload_cuts(lbm, domain);
}

/* Counts the cells, and appends their coordinates unless `to` is NULL. */
static size_t gather(const kw_lbm *lbm, const uint16_t *solids, int faces, int64_t *to)
{
    const int64_t *size = lbm->params.size;
    const size_t axes = (size_t)lbm->info.axes;
    size_t count = 0;
    for (int64_t row = 0; row < size[1] * size[2]; row++) {
        int64_t at[3] = {0, row % size[1], row / size[1]};
        const int beside_row = (at[1] == 0) << KW_Y_LOW | (at[1] == size[1] - 1) << KW_Y_HIGH |
                               (at[2] == 0) << KW_Z_LOW | (at[2] == size[2] - 1) << KW_Z_HIGH;
        const bool is_whole = faces == KWM_EVERYWHERE || (faces & beside_row);
        for (; at[0] < size[0]; at[0] += is_whole || size[0] == 1 ? 1 : size[0] - 1) {
            const int ends = (at[0] == 0) << KW_X_LOW | (at[0] == size[0] - 1) << KW_X_HIGH;
            if (!(is_whole || (faces & ends)) || (solids && solids[at[0] + row * size[0]]))
                continue;
            if (to)
                memcpy(to + count * axes, at, axes * sizeof *to);
            count++;
        }
    }
    return count;
}

kw_status kwm_lbm_list_cells(kw_lbm *lbm, const uint16_t *solids, int faces, kw_kernel *kernel)
{
    const size_t count = gather(lbm, solids, faces, NULL);
    KWI_FREED int64_t *coordinates = calloc(count + 1, 3 * sizeof *coordinates);
    KWI_TRY(kw_context_agree(lbm->context, coordinates ? KW_OK : kwi_out_of_memory()));
    gather(lbm, solids, faces, coordinates);
    return set_cells(lbm, kernel, coordinates, count);
}

kw_status kwm_lbm_list_flagged(kw_lbm *lbm, const kwm_domain *domain, const uint8_t *flags,
                               int bits, kw_kernel *kernel, size_t *count)
{
    *count = 0;
    for (int64_t cell = 0; cell < domain->cells; cell++)
        *count += (flags[cell] & bits) != 0;
    KWI_FREED int64_t *coordinates = calloc(*count + 1, 3 * sizeof *coordinates);
    if (!coordinates)
        return kwi_out_of_memory();
    int64_t *to = coordinates;
    for (int64_t cell = 0; cell < domain->cells; cell++)
        if (flags[cell] & bits) {
            kwm_place_of(domain, cell, to);
            to += lbm->info.axes;
        }
    return set_cells(lbm, kernel, coordinates, *count);
}
