/* A point's weights are products of weights along each axis. One that falls on a ghost passes to
 * the interior cell that the ghost copies, with its sign. So points need no ghosts, and a source
 * under a free surface gets its negative image. */
#include "points/weights.h"

#include <math.h>

#include "base/list.h"
#include "base/number.h"

enum { SINC_RADIUS = 4 };

/* A point's weights along one axis. */
typedef struct taps {
    int count;
    int64_t cells[2 * SINC_RADIUS];
    double weights[2 * SINC_RADIUS];
} taps;

static double bessel_i0(double x)
{
    double sum = 1, term = 1;
    for (int k = 1; k < 30; k++)
        sum += term *= x * x / (4 * k * k);
    return sum;
}

/* The window's parameter is Hicks's (Geophysics 67, 2002) for waves of four cells and longer. */
static double windowed_sinc(double distance)
{
    const double shape = 6.31, part = distance / SINC_RADIUS;
    return sin(M_PI * distance) / (M_PI * distance) * bessel_i0(shape * sqrt(1 - part * part)) /
           bessel_i0(shape);
}

/* False if the ghost is no multiple of an interior cell. */
static bool fold(const kw_edge *edges, int64_t size, int64_t *cell, double *weight)
{
    while (*cell < 0 || *cell >= size) {
        const bool is_low = *cell < 0;
        const kw_edge edge = edges[!is_low];
        const int64_t last = is_low ? 0 : size - 1, outward = is_low ? -1 : 1;
        if (edge == KW_EDGE_PERIODIC)
            *cell -= outward * size;
        else if (edge == KW_EDGE_ZERO || edge == KW_EDGE_CLAMP)
            *cell = last;
        else if (edge == KW_EDGE_MIRROR || edge == KW_EDGE_MIRROR_ODD)
            *cell = 2 * last + outward - *cell;
        else if (edge == KW_EDGE_POINT_MIRROR || edge == KW_EDGE_POINT_MIRROR_ODD)
            *cell = 2 * last - *cell;
        else
            return false;
        if (edge == KW_EDGE_ZERO || edge == KW_EDGE_MIRROR_ODD || edge == KW_EDGE_POINT_MIRROR_ODD)
            *weight *= edge == KW_EDGE_ZERO ? 0 : -1;
    }
    return true;
}

/* `at` is in cells. Where the edge cannot stand in for a ghost, the line through the two nearest
 * interior cells serves, which is still of second order. */
static taps find_taps(double at, int64_t size, const kw_edge *edges, kw_interpolation interpolation)
{
    if (size == 1)
        return (taps){1, {0}, {1}};
    const bool is_on_cell = fabs(at - round(at)) < 1e-9;
    const int radius = interpolation == KW_SINC ? SINC_RADIUS : 1;
    taps found = {is_on_cell ? 1 : 2 * radius};
    bool is_folded = true;
    for (int i = 0; i < found.count; i++) {
        found.cells[i] = is_on_cell ? llround(at) : (int64_t)floor(at) - radius + 1 + i;
        const double distance = fabs((double)found.cells[i] - at);
        found.weights[i] = is_on_cell ? 1 : radius == 1 ? 1 - distance : windowed_sinc(distance);
        is_folded &= fold(edges, size, &found.cells[i], &found.weights[i]);
    }
    const int64_t low = KWI_MIN(KWI_MAX((int64_t)floor(at), 0), size - 2);
    return is_folded ? found : (taps){2, {low, low + 1}, {(double)low + 1 - at, at - (double)low}};
}

/* A periodic axis is often thought to end a whole cell past its last, so it may. */
static kw_status find_place(const kw_field_info *info, size_t point, int axis, double coordinate,
                            double *at)
{
    const kw_geometry *geometry = kw_grid_geometry(info->grid);
    const double origin = geometry->origin[axis], spacing = geometry->spacing[axis], slack = 1e-9;
    const double end = (double)kw_grid_layout(info->grid)->size[axis] -
                       (info->edges[2 * (size_t)axis] == KW_EDGE_PERIODIC ? 0 : 0.5);
    *at = (coordinate - origin) / spacing;
    if (*at >= -0.5 - slack && *at <= end + slack)
        return KW_OK;
    return kwi_fail(
        KW_ERROR_INPUT,
        "point %zu lies outside the grid: its %c is %s, and the grid goes from %g to %g", point,
        "xyz"[axis], kwi_real_label(coordinate).text, origin - spacing / 2, origin + end * spacing);
}

kw_status kwm_find_weights(const kw_field *field, const kw_points_params *params,
                           kwm_weight **weights, size_t *count)
{
    const kw_field_info *info = kw_field_describe(field);
    const kw_layout *layout = kw_grid_layout(info->grid);
    const double *coordinate = params->coordinates;
    for (size_t point = 0; point < params->count; point++) {
        taps along[3];
        for (int axis = 0; axis < 3; axis++) {
            double at = 0;
            if (axis < layout->axes)
                KWI_TRY(find_place(info, point, axis, *coordinate++, &at));
            along[axis] = find_taps(at, layout->size[axis], &info->edges[2 * (size_t)axis],
                                    params->interpolation);
        }
        for (int n = 0; n < along[0].count * along[1].count * along[2].count; n++) {
            const int i = n % along[0].count, j = n / along[0].count % along[1].count,
                      k = n / along[0].count / along[1].count;
            if (*count == INT32_MAX)
                return kwi_fail(
                    KW_ERROR_INPUT,
                    "the points have more than %d weights: divide them into several sets",
                    INT32_MAX);
            kwm_weight *added = KWI_APPEND(*weights, *count);
            if (!added)
                return kwi_out_of_memory();
            *added = (kwm_weight){along[0].cells[i] +
                                      layout->size[0] *
                                          (along[1].cells[j] + layout->size[1] * along[2].cells[k]),
                                  (int32_t)point, (int32_t)(*count - 1),
                                  along[0].weights[i] * along[1].weights[j] * along[2].weights[k]};
        }
    }
    return KW_OK;
}
