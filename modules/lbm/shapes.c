/* Boxes, spheres, cylinders and masks: which cells each covers, and where its surface cuts links.
 */
#include "lbm/geometry.h"

enum { BISECTIONS = 20 };

/* Whether the radius counts along the axis. */
static bool is_round(const kwm_domain *domain, const kw_lbm_obstacle *obstacle, int axis)
{
    const int axes = domain->lattice->axes;
    return axis < axes &&
           (obstacle->shape == KW_LBM_SPHERE ||
            (obstacle->shape == KW_LBM_CYLINDER && (axes == 2 || axis != (int)obstacle->axis / 2)));
}

void kwm_shape_bounds(const kwm_domain *domain, const kw_lbm_obstacle *obstacle, kwm_body *body)
{
    for (int axis = 0; axis < 3; axis++) {
        const bool is_bounded = axis < domain->lattice->axes && obstacle->shape != KW_LBM_MASK;
        const bool is_box = is_bounded && obstacle->shape == KW_LBM_BOX;
        const double reach = is_round(domain, obstacle, axis)     ? obstacle->radius
                             : is_bounded && obstacle->length > 0 ? obstacle->length / 2
                                                                  : INFINITY;
        body->info.from[axis] = is_box ? obstacle->from[axis] : obstacle->centre[axis] - reach;
        body->info.to[axis] = is_box ? obstacle->to[axis] : obstacle->centre[axis] + reach;
    }
}

/* Along an axis on which the shape wraps, a point is tested against the nearest of its images. */
static bool holds(const kwm_domain *domain, const kwm_body *body, const kw_lbm_obstacle *obstacle,
                  const double point[3])
{
    double square = 0;
    for (int axis = 0; axis < KWI_MIN(domain->lattice->axes, 3); axis++) {
        const double size = (double)domain->size[axis];
        const double from = body->info.from[axis], to = body->info.to[axis];
        double along = point[axis];
        if (body->wraps[axis])
            along -= size * round((along - (from + to) / 2) / size);
        else if (domain->is_periodic[axis])
            along -= size * floor(along / size);
        if (along < from || along > to)
            return false;
        along -= obstacle->centre[axis];
        square += is_round(domain, obstacle, axis) ? along * along : 0;
    }
    return square <= obstacle->radius * obstacle->radius;
}

/* The point that lies a part of the way along a link. */
static const double *point_on(const int64_t at[3], const int link[3], double part, double point[3])
{
    for (int axis = 0; axis < 3; axis++)
        point[axis] = (double)at[axis] + 0.5 + part * link[axis];
    return point;
}

void kwm_paint_shape(kwm_canvas *canvas, const kw_lbm_obstacle *obstacle)
{
    const kwm_domain *domain = canvas->domain;
    const kwm_body *body = canvas->body;
    kw_box box;
    for (int axis = 0; axis < 3; axis++) {
        int64_t end = 0;
        kwm_cells_within(domain, axis, body->wraps[axis] ? -INFINITY : body->info.from[axis],
                         body->wraps[axis] ? INFINITY : body->info.to[axis], &box.first[axis],
                         &end);
        box.count[axis] = end - box.first[axis];
    }
    int64_t at[3];
    double point[3];
    KWM_EACH_PLACE(at, box)
    {
        if (obstacle->shape == KW_LBM_MASK
                ? obstacle->mask[kwm_cell_at(domain, at)]
                : holds(domain, body, obstacle, point_on(at, (int[3]){0}, 0, point)))
            kwm_paint_cell(canvas, at);
    }
}

static kw_status cut_link(kwm_domain *domain, size_t index, const kw_lbm_obstacle *obstacle,
                          const int64_t at[3], int q)
{
    const kwm_body *body = &domain->bodies[index];
    const int *link = domain->lattice->velocities[q];
    const int64_t there = kwm_neighbour(domain, at, link);
    double point[3], fluid = 0, solid = 1;
    if (there < 0 || !domain->solids[there] ||
        holds(domain, body, obstacle, point_on(at, link, 1, point)) == obstacle->is_inverted)
        return KW_OK;
    for (int turn = 0; turn < BISECTIONS; turn++) {
        const double middle = (fluid + solid) / 2;
        const bool is_within = holds(domain, body, obstacle, point_on(at, link, middle, point));
        *(is_within == obstacle->is_inverted ? &fluid : &solid) = middle;
    }
    return kwm_add_cut(
        domain, (kwm_cut){kwm_cell_at(domain, at), (float)solid, (uint16_t)q, (uint16_t)index});
}

kw_status kwm_cut_by_shape(kwm_domain *domain, size_t index, const kw_lbm_obstacle *obstacle)
{
    if (domain->bodies[index].high[0] < 0)
        return KW_OK;
    const kw_box box = kwm_surroundings(domain, &domain->bodies[index]);
    int64_t at[3];
    KWM_EACH_PLACE(at, box)
    {
        for (int q = 0; !domain->solids[kwm_cell_at(domain, at)] && q < domain->lattice->directions;
             q++)
            KWI_TRY(cut_link(domain, index, obstacle, at, q));
    }
    return KW_OK;
}
