/* From the obstacles of a case to its solid cells and its cut links. */
#include "lbm/geometry.h"

#include <stdlib.h>
#include <string.h>

#include "lbm/kernels/face_table.kw"

/* A half model on a plane of symmetry has half outside, and is meant. */
static const double most_outside = 0.55;

/* Forces undo the interpolation, which they cannot where a wall lies right at a cell's centre. */
static const float least_fraction = 1.0F / 64;

static void find_mesh_bounds(kwm_body *body)
{
    for (int axis = 0; axis < 3; axis++) {
        body->info.from[axis] = INFINITY;
        body->info.to[axis] = -INFINITY;
    }
    for (size_t i = 0; i < 9 * body->triangle_count; i++) {
        body->info.from[i % 3] = fmin(body->info.from[i % 3], body->triangles[i]);
        body->info.to[i % 3] = fmax(body->info.to[i % 3], body->triangles[i]);
    }
}

/* A body that reaches through the domain, such as a long wing, is meant to be cut there. Of those,
 * only a round one wraps, since its images differ from it. */
static void find_wrapping(const kwm_domain *domain, const kw_lbm_obstacle *obstacle, kwm_body *body)
{
    double inside = 1;
    for (int axis = 0; axis < domain->lattice->axes; axis++) {
        const double size = (double)domain->size[axis];
        const double from = body->info.from[axis], to = body->info.to[axis];
        const bool spans = from <= 0 && to >= size, touches = from < size && to > 0;
        if (!spans && (from < 0 || to > size))
            inside *= touches ? (fmin(to, size) - fmax(from, 0)) / (to - from) : 0;
        body->wraps[axis] = domain->is_periodic[axis] && !obstacle->is_clipped && touches &&
                            (from < 0 || to > size) && isfinite(to - from) &&
                            !(spans && obstacle->shape == KW_LBM_MESH);
    }
    body->info.share_outside = 1 - inside;
}

static kw_status paint_images(kwm_canvas *canvas)
{
    const kwm_body *body = canvas->body;
    KWI_FREED double *moved = calloc(body->triangle_count + 1, 9 * sizeof *moved);
    if (!moved)
        return kwi_out_of_memory();
    kw_box images;
    for (int axis = 0; axis < 3; axis++) {
        const double size = (double)canvas->domain->size[axis];
        const bool wraps = body->wraps[axis];
        images.first[axis] = wraps ? (int64_t)floor(body->info.from[axis] / size) : 0;
        images.count[axis] =
            wraps ? (int64_t)ceil(body->info.to[axis] / size) - images.first[axis] : 1;
    }
    int64_t image[3];
    KWM_EACH_PLACE(image, images)
    {
        for (size_t i = 0; i < 9 * body->triangle_count; i++)
            moved[i] = body->triangles[i] - (double)(image[i % 3] * canvas->domain->size[i % 3]);
        KWI_TRY(kwm_paint_mesh(canvas, moved, body->triangle_count));
    }
    return KW_OK;
}

static kw_status paint_inside(kwm_canvas *canvas, const kw_lbm_obstacle *obstacle)
{
    if (obstacle->shape == KW_LBM_MESH)
        return paint_images(canvas);
    kwm_paint_shape(canvas, obstacle);
    return KW_OK;
}

static kw_status paint_outside(kwm_canvas *canvas, const kw_lbm_obstacle *obstacle)
{
    const kwm_domain *domain = canvas->domain;
    KWI_FREED uint16_t *inside = calloc((size_t)domain->cells, sizeof *inside);
    if (!inside)
        return kwi_out_of_memory();
    kwm_body hollow = *canvas->body;
    KWI_TRY(paint_inside(&(kwm_canvas){domain, &hollow, inside, 1}, obstacle));
    const kw_box all = {{0}, {domain->size[0], domain->size[1], domain->size[2]}};
    int64_t at[3];
    KWM_EACH_PLACE(at, all)
    {
        if (!inside[kwm_cell_at(domain, at)])
            kwm_paint_cell(canvas, at);
    }
    return KW_OK;
}

static kw_status paint(kwm_domain *domain, size_t index, const kw_lbm_obstacle *obstacle)
{
    kwm_body *body = &domain->bodies[index];
    *body = (kwm_body){.low = {INT64_MAX, INT64_MAX, INT64_MAX}, .high = {-1, -1, -1}};
    if (obstacle->shape == KW_LBM_MESH) {
        KWI_TRY(kwm_close_mesh(body, obstacle->triangles, obstacle->triangle_count));
        find_mesh_bounds(body);
    } else {
        kwm_shape_bounds(domain, obstacle, body);
    }
    find_wrapping(domain, obstacle, body);
    const double *from = body->info.from, *to = body->info.to;
    if (obstacle->shape == KW_LBM_MESH && !obstacle->is_clipped &&
        body->info.share_outside > most_outside)
        return kwi_fail(KW_ERROR_INPUT,
                        "%.0f%% of its bounding box, from (%g, %g, %g) to (%g, %g, %g) in cells, "
                        "lies outside the domain: place it with 'fit', or with 'scale' and "
                        "'offset', or give 'clip: yes' if that is meant",
                        100 * body->info.share_outside, from[0], from[1], from[2], to[0], to[1],
                        to[2]);
    kwm_canvas canvas = {domain, body, domain->solids, (uint16_t)(index + 1)};
    KWI_TRY((obstacle->is_inverted ? paint_outside : paint_inside)(&canvas, obstacle));
    domain->fluid_cells -= body->info.cells;
    return domain->fluid_cells ? KW_OK : kwi_fail(KW_ERROR_INPUT, "it leaves no fluid cell");
}

static kw_status cut(kwm_domain *domain, size_t index, const kw_lbm_obstacle *obstacle)
{
    if (!obstacle->is_staircase && obstacle->shape == KW_LBM_MESH)
        KWI_TRY(kwm_cut_by_mesh(domain, index));
    else if (!obstacle->is_staircase && obstacle->shape != KW_LBM_MASK)
        KWI_TRY(kwm_cut_by_shape(domain, index, obstacle));
    if (domain->bodies[index].high[0] >= 0)
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT, "it covers no cell's centre: check its place and its size, "
                                    "which are in cells from the domain's corner");
}

static int compare_cuts(const void *first, const void *second)
{
    const kwm_cut *a = first, *b = second;
    return a->cell != b->cell           ? (a->cell > b->cell) - (a->cell < b->cell)
           : a->link != b->link         ? a->link - b->link
           : a->fraction != b->fraction ? (a->fraction > b->fraction) - (a->fraction < b->fraction)
                                        : a->obstacle - b->obstacle;
}

/* Keeps the nearest cut of each link, unless plain bounce-back has it right. */
static void sort_cuts(kwm_domain *domain)
{
    if (domain->cut_count)
        qsort(domain->cuts, domain->cut_count, sizeof *domain->cuts, compare_cuts);
    size_t kept = 0;
    kwm_cut last = {-1};
    for (size_t i = 0; i < domain->cut_count; i++) {
        kwm_cut cut = domain->cuts[i];
        if (cut.cell == last.cell && cut.link == last.link)
            continue;
        last = cut;
        int64_t at[3];
        kwm_place_of(domain, cut.cell, at);
        const int64_t there = kwm_neighbour(domain, at, domain->lattice->velocities[cut.link]);
        cut.fraction = fminf(fmaxf(cut.fraction, least_fraction), 1 - 1.0F / LBM_WHOLE_LINK);
        if (fabsf(cut.fraction - 0.5F) * LBM_WHOLE_LINK > 1 ||
            domain->solids[there] != cut.obstacle + 1)
            domain->cuts[kept++] = cut;
    }
    domain->cut_count = kept;
}

static int link_along(const kwm_lattice *lattice, const int way[3])
{
    int link = 0;
    while (memcmp(lattice->velocities[link], way, 3 * sizeof *way) != 0)
        link++;
    return link;
}

/* Gives a link that leaves by a face of `axis` the cut of the link that runs along that face.
 * `sorted` counts the cuts that can be searched. */
static kw_status continue_wall(kwm_domain *domain, size_t sorted, const int64_t at[3], int axis,
                               int link)
{
    int way[3];
    memcpy(way, domain->lattice->velocities[link], sizeof way);
    way[axis] = 0;
    const int64_t cell = kwm_cell_at(domain, at), beside = kwm_neighbour(domain, at, way);
    if (beside < 0 || kwm_is_solid(domain, cell))
        return KW_OK;
    const int along = link_along(domain->lattice, way);
    kwm_cut cut = {cell, kwm_is_solid(domain, beside) ? 0.5F : 0,
                   .obstacle = domain->solids[beside] - 1};
    for (size_t n = kwm_find_cut(domain->cuts, sorted, cell);
         n < sorted && domain->cuts[n].cell == cell; n++)
        cut = domain->cuts[n].link == along ? domain->cuts[n] : cut;
    cut.link = (uint16_t)link;
    return cut.fraction > 0 ? kwm_add_cut(domain, cut) : KW_OK;
}

/* The flow goes on unchanged beyond an outlet or a pressure face, and so must an obstacle that
 * reaches it. An open link there would leak, by enough to shift the pressure on the whole face. */
static kw_status continue_walls(kwm_domain *domain, const kw_lbm_params *params)
{
    const size_t sorted = domain->cut_count;
    for (int face = 0; face < 2 * domain->lattice->axes && params->viscosity > 0; face++) {
        const int axis = face / 2;
        const kw_lbm_face_kind kind = params->faces[face].kind;
        const kw_box layer =
            kwm_face_layer(domain, face, kind == KW_LBM_OUTLET || kind == KW_LBM_PRESSURE);
        int64_t at[3];
        KWM_EACH_PLACE(at, layer)
        for (int link = 0; link < domain->lattice->directions; link++)
            if (domain->lattice->velocities[link][axis] == (face % 2 ? 1 : -1))
                KWI_TRY(continue_wall(domain, sorted, at, axis, link));
    }
    if (domain->cut_count > sorted)
        qsort(domain->cuts, domain->cut_count, sizeof *domain->cuts, compare_cuts);
    return KW_OK;
}

/* The place of a cell's row along `axis` among those of a box. */
static size_t row_in(const kw_box *box, int axis, const int64_t at[3])
{
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    return (size_t)(at[u] - box->first[u] + box->count[u] * (at[v] - box->first[v]));
}

/* Counts the rows along `axis` that meet the obstacle, in a cell or in a link. */
static kw_status find_frontal_area(kwm_domain *domain, size_t index, int axis)
{
    kwm_body *body = &domain->bodies[index];
    const kw_box box = kwm_surroundings(domain, body);
    const size_t rows = (size_t)(box.count[(axis + 1) % 3] * box.count[(axis + 2) % 3]);
    KWI_FREED bool *meets = calloc(rows, sizeof *meets);
    if (!meets)
        return kwi_out_of_memory();
    int64_t at[3];
    KWM_EACH_PLACE(at, box)
    {
        meets[row_in(&box, axis, at)] |= domain->solids[kwm_cell_at(domain, at)] == index + 1;
    }
    for (size_t i = 0; body->triangles && i < domain->cut_count; i++) {
        const int *link = domain->lattice->velocities[domain->cuts[i].link];
        if (domain->cuts[i].obstacle != index || link[(axis + 1) % 3] || link[(axis + 2) % 3])
            continue;
        kwm_place_of(domain, domain->cuts[i].cell, at);
        meets[row_in(&box, axis, at)] = true;
    }
    for (size_t row = 0; row < rows; row++)
        body->info.frontal_area[axis] += meets[row];
    return KW_OK;
}

/* What is unbounded is told by the cells that it covers. */
static kw_status describe(kwm_domain *domain, size_t index)
{
    kwm_body *body = &domain->bodies[index];
    for (int axis = 0; axis < 3; axis++) {
        KWI_TRY(find_frontal_area(domain, index, axis));
        if (isinf(body->info.from[axis])) {
            body->info.from[axis] = (double)body->low[axis];
            body->info.to[axis] = (double)body->high[axis] + 1;
        }
    }
    return KW_OK;
}

kw_status kwm_domain_build(kwm_domain *domain, const kw_lbm_params *params,
                           const kwm_lattice *lattice)
{
    const size_t count = params->obstacle_count;
    *domain = (kwm_domain){lattice, .cells = 1};
    for (int axis = 0; axis < 3; axis++) {
        domain->cells *= domain->size[axis] = axis < lattice->axes ? params->size[axis] : 1;
        domain->is_periodic[axis] =
            axis < lattice->axes && params->faces[2 * (size_t)axis].kind == KW_LBM_PERIODIC;
    }
    domain->fluid_cells = domain->cells;
    if (!count)
        return KW_OK;
    domain->solids = calloc((size_t)domain->cells, sizeof *domain->solids);
    domain->bodies = calloc(count, sizeof *domain->bodies);
    if (!domain->solids || !domain->bodies)
        return kwi_out_of_memory();
    domain->body_count = count;
    for (size_t i = 0; i < 2 * count; i++) {
        const size_t index = i % count;
        const kw_status status =
            (i < count ? paint : cut)(domain, index, &params->obstacles[index]);
        if (status)
            return kwi_fail(status, "obstacle %zu of %zu: %s", index + 1, count, kw_last_error());
    }
    sort_cuts(domain);
    KWI_TRY(continue_walls(domain, params));
    for (size_t i = 0; i < count; i++)
        KWI_TRY(describe(domain, i));
    return KW_OK;
}

void kwm_domain_free(kwm_domain *domain)
{
    for (size_t i = 0; i < domain->body_count; i++)
        free(domain->bodies[i].triangles);
    free(domain->bodies);
    free(domain->solids);
    free(domain->cuts);
}
