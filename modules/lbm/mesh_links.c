/* The links that a surface of triangles cuts. A part that is thinner than a cell may hold no cell's
 * centre, and then blocks the flow by its cut links alone. */
#include "lbm/geometry.h"

/* Centres are moved by this, so that none lies right in a face or on an edge that follows the grid.
 */
static const double nudge[3] = {1.1e-7, 2.9e-7, 0.7e-7};

/* A solid cell's centre may lie right on the surface, and so by the nudge just beyond it. */
static const double overshoot = 1e-4, rim = 1e-9;

typedef struct facet {
    kwm_domain *domain;
    size_t obstacle;
    const double *corner;
    double sides[2][3], normal[3];
} facet;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static const double *cross(const double a[3], const double b[3], double product[3])
{
    for (int axis = 0; axis < 3; axis++)
        product[axis] =
            a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
    return product;
}

/* The part of the way along a link at which it meets the triangle, or NaN. `from` leads from the
 * first corner to the link's start. */
static double meet(const facet *face, const double from[3], const int link[3])
{
    const double way[3] = {link[0], link[1], link[2]}, slope = dot(face->normal, way);
    const double part = -dot(face->normal, from) / slope;
    if (!(part > -overshoot && part < 1 + overshoot))
        return NAN;
    double turned[3];
    cross(from, way, turned);
    const double u = -dot(face->sides[1], turned) / slope, v = dot(face->sides[0], turned) / slope;
    return u >= -rim && v >= -rim && u + v <= 1 + rim ? part : NAN;
}

static kw_status add_side(const facet *face, int64_t cell, int64_t other, int q, double part)
{
    kwm_domain *domain = face->domain;
    if (domain->solids[cell] || (!domain->solids[other] && (part < 0 || part > 1)))
        return KW_OK;
    int64_t at[3];
    kwm_place_of(domain, cell, at);
    if (!domain->solids[other])
        kwm_body_include(&domain->bodies[face->obstacle], at);
    return kwm_add_cut(domain, (kwm_cut){cell, (float)part, (uint16_t)q, (uint16_t)face->obstacle});
}

/* Each link is tested once, from one of its ends, so that it is closed from both or from neither.
 */
static kw_status cut_links_of(const facet *face, const int64_t at[3])
{
    const kwm_lattice *lattice = face->domain->lattice;
    double from[3];
    for (int axis = 0; axis < 3; axis++)
        from[axis] = (double)at[axis] + 0.5 + nudge[axis] - face->corner[axis];
    for (int q = 0; q < lattice->directions / 2; q++) {
        const double part = meet(face, from, lattice->velocities[q]);
        if (isnan(part))
            continue;
        const int64_t cell = kwm_neighbour(face->domain, at, (int[3]){0});
        const int64_t other = kwm_neighbour(face->domain, at, lattice->velocities[q]);
        if (other < 0)
            continue;
        KWI_TRY(add_side(face, cell, other, q, part));
        KWI_TRY(add_side(face, other, cell, lattice->directions - 1 - q, 1 - part));
    }
    return KW_OK;
}

/* The cells with a link that may reach from `low` to `high`. They go on beyond a face that wraps.
 */
static void find_span(const facet *face, int axis, double low, double high, kw_box *box)
{
    int64_t *first = &box->first[axis], end = (int64_t)floor(high + 0.51) + 1;
    *first = (int64_t)ceil(low - 1.51);
    if (!face->domain->bodies[face->obstacle].wraps[axis])
        kwm_cells_within(face->domain, axis, low - 1.01, high + 1.01, first, &end);
    box->count[axis] = end - *first;
}

/* Walks over the triangle's shadow along the axis that it faces most, and there only through the
 * cells that are near its plane. */
static kw_status cut_by_facet(const facet *face)
{
    const double *normal = face->normal, *corner = face->corner;
    kw_box shadow;
    int steep = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double *along = corner + axis;
        find_span(face, axis, fmin(fmin(along[0], along[3]), along[6]),
                  fmax(fmax(along[0], along[3]), along[6]), &shadow);
        steep = fabs(normal[axis]) > fabs(normal[steep]) ? axis : steep;
    }
    if (normal[steep] == 0)
        return KW_OK;
    const int64_t first = shadow.first[steep], end = first + shadow.count[steep];
    const double reach =
        (fabs(normal[0]) + fabs(normal[1]) + fabs(normal[2])) / fabs(normal[steep]);
    shadow.count[steep] = 1;
    int64_t at[3];
    KWM_EACH_PLACE(at, shadow)
    {
        double from[3];
        for (int axis = 0; axis < 3; axis++)
            from[axis] = (double)at[axis] + 0.5 - corner[axis];
        const double level = (double)first - dot(normal, from) / normal[steep];
        int64_t cell[3] = {at[0], at[1], at[2]};
        for (cell[steep] = KWI_MAX(first, (int64_t)ceil(level - reach - 0.01));
             cell[steep] < end && (double)cell[steep] <= level + reach + 0.01; cell[steep]++)
            KWI_TRY(cut_links_of(face, cell));
    }
    return KW_OK;
}

kw_status kwm_cut_by_mesh(kwm_domain *domain, size_t index)
{
    const kwm_body *body = &domain->bodies[index];
    for (size_t i = 0; i < body->triangle_count; i++) {
        facet face = {domain, index, body->triangles + 9 * i};
        for (int n = 0; n < 6; n++)
            face.sides[n / 3][n % 3] = face.corner[3 + n] - face.corner[n % 3];
        cross(face.sides[0], face.sides[1], face.normal);
        KWI_TRY(cut_by_facet(&face));
    }
    return KW_OK;
}
