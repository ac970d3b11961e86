/* The cells inside a closed surface: each row of cell centres is a ray along x, and the places
 * where it crosses triangles cut it into runs that are inside and outside. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "lbm/geometry.h"

/* Across the rays, corners are rounded to this many steps a cell. Which side of an edge a ray
 * passes is then exact, so no ray slips between two triangles or hits both. */
static const double steps = 0x1p20;

__extension__ typedef __int128 area;

typedef struct point {
    int64_t y, z;
} point;

typedef struct crossing {
    int64_t row;
    double x;
    int turn; /* 1 or -1, by the side from which the ray meets the triangle */
} crossing;

typedef struct crossings {
    crossing *items;
    size_t count, room;
} crossings;

static point point_at(double y, double z)
{
    return (point){llround(y * steps), llround(z * steps)};
}

static area twice_area(point a, point b, point c)
{
    return (area)(b.y - a.y) * (c.z - a.z) - (area)(b.z - a.z) * (c.y - a.y);
}

/* A ray right on the edge counts as moved a little along y, and far less along z. */
static int side_of(point a, point b, point ray)
{
    const area exact = twice_area(a, b, ray);
    const area side = exact ? exact : a.z != b.z ? a.z - b.z : b.y - a.y;
    return (side > 0) - (side < 0);
}

static kw_status append(crossings *all, crossing item)
{
    if (all->count == all->room) {
        crossing *grown = reallocarray(all->items, all->room = 2 * all->room + 1024, sizeof item);
        if (!grown)
            return kwi_out_of_memory();
        all->items = grown;
    }
    all->items[all->count++] = item;
    return KW_OK;
}

static kw_status cross_triangle(const kwm_canvas *canvas, const double *numbers, crossings *all)
{
    const point a = point_at(numbers[1], numbers[2]), b = point_at(numbers[4], numbers[5]),
                c = point_at(numbers[7], numbers[8]);
    const area whole = twice_area(a, b, c);
    const int turn = whole > 0 ? 1 : -1;
    int64_t first[3], end[3];
    for (int axis = 1; axis < 3; axis++) {
        const double *along = numbers + axis;
        kwm_cells_within(canvas->domain, axis, fmin(fmin(along[0], along[3]), along[6]) - 1 / steps,
                         fmax(fmax(along[0], along[3]), along[6]) + 1 / steps, &first[axis],
                         &end[axis]);
    }
    for (int64_t k = first[2]; whole && k < end[2]; k++)
        for (int64_t j = first[1]; j < end[1]; j++) {
            const point ray = point_at((double)j + 0.5, (double)k + 0.5);
            if (side_of(a, b, ray) != turn || side_of(b, c, ray) != turn ||
                side_of(c, a, ray) != turn)
                continue;
            const double x =
                numbers[0] + ((double)twice_area(c, a, ray) * (numbers[3] - numbers[0]) +
                              (double)twice_area(a, b, ray) * (numbers[6] - numbers[0])) /
                                 (double)whole;
            KWI_TRY(append(all, (crossing){j + k * canvas->domain->size[1], x, turn}));
        }
    return KW_OK;
}

static int compare(const void *first, const void *second)
{
    const crossing *a = first, *b = second;
    return a->row != b->row ? (a->row > b->row) - (a->row < b->row) : (a->x > b->x) - (a->x < b->x);
}

/* Counting turns lets bodies overlap. If the triangles do not agree on which side is out, each
 * crossing simply goes in or out. */
static kw_status paint_row(kwm_canvas *canvas, const crossing *items, size_t count)
{
    const int64_t j = items->row % canvas->domain->size[1],
                  k = items->row / canvas->domain->size[1];
    if (count % 2)
        return kwi_fail(KW_ERROR_INPUT,
                        "its surface is not closed: the row of cells at y = %" PRId64
                        ", z = %" PRId64 " enters it and never leaves, by a hole that is too large "
                        "to close: mend the mesh, or give a sheet some thickness",
                        j, k);
    int64_t balance = 0, depth = 0, first = 0, end = 0;
    for (size_t i = 0; i < count; i++)
        balance += items[i].turn;
    for (size_t i = 0; i + 1 < count; i++) {
        depth = balance ? !depth : depth + items[i].turn;
        kwm_cells_within(canvas->domain, 0, items[i].x, nextafter(items[i + 1].x, -INFINITY),
                         &first, &end);
        for (; depth && first < end; first++)
            kwm_paint_cell(canvas, (int64_t[]){first, j, k});
    }
    return KW_OK;
}

static kw_status paint_with(kwm_canvas *canvas, const double *triangles, size_t count,
                            crossings *all)
{
    for (size_t i = 0; i < count; i++)
        KWI_TRY(cross_triangle(canvas, triangles + 9 * i, all));
    if (all->count)
        qsort(all->items, all->count, sizeof *all->items, compare);
    for (size_t first = 0, end = 0; first < all->count; first = end) {
        while (end < all->count && all->items[end].row == all->items[first].row)
            end++;
        KWI_TRY(paint_row(canvas, all->items + first, end - first));
    }
    return KW_OK;
}

kw_status kwm_paint_mesh(kwm_canvas *canvas, const double *triangles, size_t count)
{
    crossings all = {0};
    const kw_status status = paint_with(canvas, triangles, count, &all);
    free(all.items);
    return status;
}
