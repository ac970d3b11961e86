/* Closing the holes of a surface of triangles, so that it has an inside.
 *
 * An edge that an odd number of triangles share is open, and open edges that touch form the rim of
 * a hole. A fan of triangles from the rim to its middle closes it. The lid of a flat fin with no
 * thickness lies on the fin, which so stays a fin. */
#include <stdlib.h>
#include <string.h>

#include "lbm/geometry.h"

/* In a surface with open edges, corners are rounded to this many steps a cell, which welds cracks.
 */
static const double weld_steps = 0x1p10;

/* A larger lid, as a share of the surface, would be a guess at the body's shape. */
static const double largest_lid = 1.0 / 8;

typedef struct edge {
    const double *ends[2]; /* in the order of its triangle */
    size_t hole;           /* an edge of the same rim; the edge itself for one of them */
    double middle[3], count, lid;
} edge;

typedef struct end {
    const double *point;
    size_t edge;
} end;

static int compare_points(const double *a, const double *b)
{
    const int axis = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

static int compare_sides(const void *first, const void *second)
{
    const double *const *a = first, *const *b = second;
    const int i = compare_points(a[0], a[1]) > 0, j = compare_points(b[0], b[1]) > 0;
    const int order = compare_points(a[i], b[j]);
    return order ? order : compare_points(a[!i], b[!j]);
}

static int compare_ends(const void *first, const void *second)
{
    return compare_points(((const end *)first)->point, ((const end *)second)->point);
}

static kw_status find_open_edges(const kwm_body *body, edge **open, size_t *count)
{
    const size_t total = 3 * body->triangle_count;
    KWI_FREED const double *(*sides)[2] = calloc(total + 1, sizeof *sides);
    if (!sides)
        return kwi_out_of_memory();
    for (size_t i = 0; i < total; i++) {
        sides[i][0] = body->triangles + 3 * i;
        sides[i][1] = body->triangles + 3 * (i % 3 == 2 ? i - 2 : i + 1);
    }
    qsort(sides, total, sizeof *sides, compare_sides);
    for (size_t first = 0, next = 0; first < total; first = next) {
        while (next < total && !compare_sides(sides[first], sides[next]))
            next++;
        if ((next - first) % 2 == 0 || !compare_points(sides[first][0], sides[first][1]))
            continue;
        edge *added = KWI_APPEND(*open, *count);
        if (!added)
            return kwi_out_of_memory();
        *added = (edge){{sides[first][0], sides[first][1]}, *count - 1};
    }
    return KW_OK;
}

static edge *hole_of(edge *open, size_t index)
{
    while (open[index].hole != index)
        index = open[index].hole = open[open[index].hole].hole;
    return &open[index];
}

static kw_status join_rims(edge *open, size_t count)
{
    KWI_FREED end *ends = calloc(2 * count, sizeof *ends);
    if (!ends)
        return kwi_out_of_memory();
    for (size_t i = 0; i < 2 * count; i++)
        ends[i] = (end){open[i / 2].ends[i % 2], i / 2};
    qsort(ends, 2 * count, sizeof *ends, compare_ends);
    for (size_t i = 1; i < 2 * count; i++)
        if (!compare_ends(&ends[i - 1], &ends[i]))
            hole_of(open, ends[i].edge)->hole = hole_of(open, ends[i - 1].edge)->hole;
    for (size_t i = 0; i < count; i++) {
        edge *hole = hole_of(open, i);
        hole->count++;
        for (int axis = 0; axis < 3; axis++)
            hole->middle[axis] +=
                ((open[i].ends[0][axis] + open[i].ends[1][axis]) / 2 - hole->middle[axis]) /
                hole->count;
    }
    return KW_OK;
}

static double area_of(const double *a, const double *b, const double *c)
{
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        square += pow((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]), 2);
    }
    return sqrt(square) / 2;
}

static kw_status add_lids(kwm_body *body, edge *open, size_t count)
{
    double surface = 0, *old = body->triangles;
    for (const double *at = old; at < old + 9 * body->triangle_count; at += 9)
        surface += area_of(at, at + 3, at + 6);
    for (size_t i = 0; i < count; i++)
        hole_of(open, i)->lid +=
            area_of(open[i].ends[0], open[i].ends[1], hole_of(open, i)->middle);
    double *all = calloc(body->triangle_count + count, 9 * sizeof *all);
    if (!all)
        return kwi_out_of_memory();
    memcpy(all, old, body->triangle_count * 9 * sizeof *all);
    for (size_t i = 0; i < count; i++) {
        const edge *hole = hole_of(open, i);
        const bool is_small = hole->lid <= largest_lid * surface;
        body->info.holes += hole == &open[i] && is_small;
        body->open_holes += hole == &open[i] && !is_small;
        const double *corners[] = {open[i].ends[1], open[i].ends[0], hole->middle};
        for (size_t n = 0; is_small && n < 9; n++)
            all[9 * body->triangle_count + n] = corners[n / 3][n % 3];
        body->triangle_count += is_small;
    }
    body->triangles = all;
    free(old);
    return KW_OK;
}

kw_status kwm_close_mesh(kwm_body *body, const double *triangles, size_t count)
{
    if (!(body->triangles = calloc(count + 1, 9 * sizeof *triangles)))
        return kwi_out_of_memory();
    memcpy(body->triangles, triangles, count * 9 * sizeof *triangles);
    body->triangle_count = count;
    KWI_FREED edge *cracked = NULL;
    KWI_FREED edge *open = NULL;
    size_t cracked_count = 0, open_count = 0;
    KWI_TRY(find_open_edges(body, &cracked, &cracked_count));
    if (!cracked_count)
        return KW_OK;
    for (size_t i = 0; i < 9 * count; i++)
        body->triangles[i] = round(triangles[i] * weld_steps) / weld_steps;
    KWI_TRY(find_open_edges(body, &open, &open_count));
    if (!open_count)
        return KW_OK;
    KWI_TRY(join_rims(open, open_count));
    return add_lids(body, open, open_count);
}
