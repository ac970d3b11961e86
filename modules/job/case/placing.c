/* Taking the triangles of an STL file into the domain: `rotate`, and then `fit`, or `scale` and
 * `offset`. */
#include <math.h>

#include "job/case/case.h"

typedef struct bounds {
    double from[3], to[3];
} bounds;

static bounds bounds_of(const double *numbers, size_t count)
{
    bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        box.from[i % 3] = fmin(box.from[i % 3], numbers[i]);
        box.to[i % 3] = fmax(box.to[i % 3], numbers[i]);
    }
    return box;
}

/* About x, y and z in turn, through the middle of the bounding box. */
static void rotate(const double degrees[3], double *numbers, size_t count)
{
    const bounds box = bounds_of(numbers, count);
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        const double sine = sin(degrees[axis] * M_PI / 180),
                     cosine = cos(degrees[axis] * M_PI / 180);
        const double middle[2] = {(box.from[u] + box.to[u]) / 2, (box.from[v] + box.to[v]) / 2};
        for (double *point = numbers; degrees[axis] != 0 && point < numbers + count; point += 3) {
            const double a = point[u] - middle[0], b = point[v] - middle[1];
            point[u] = middle[0] + cosine * a - sine * b;
            point[v] = middle[1] + sine * a + cosine * b;
        }
    }
}

/* The largest size at which the body fits the box, with its middle at the box's. */
static kw_status read_fit(const kwj_case *flow, kwj_node node, const bounds *body, double *scale,
                          double offset[3])
{
    bounds room = {{0}, {0, 0, 1}};
    KWI_TRY(kwj_read_box(flow, node, room.from, room.to));
    *scale = INFINITY;
    for (int axis = 0; axis < flow->axes; axis++) {
        if (room.from[axis] >= room.to[axis])
            return kwj_fail(node, "'from' must lie below 'to' along %c", "xyz"[axis]);
        *scale =
            fmin(*scale, (room.to[axis] - room.from[axis]) / (body->to[axis] - body->from[axis]));
    }
    for (int axis = 0; axis < 3; axis++)
        offset[axis] =
            (room.from[axis] + room.to[axis] - *scale * (body->from[axis] + body->to[axis])) / 2;
    return KW_OK;
}

kw_status kwj_place_mesh(const kwj_case *flow, kwj_node item, double *numbers, size_t count)
{
    const kwj_case solid = {.axes = 3};
    const kwj_node fit = kwj_get(item, "fit"), shift = kwj_get(item, "offset");
    double scale = 1, offset[3] = {0}, degrees[3] = {0};
    if (fit.yaml && (shift.yaml || kwj_get(item, "scale").yaml))
        return kwj_fail(fit, "'fit' chooses the scale and the offset: give it, or those");
    KWI_TRY(kwj_read_vector(&solid, kwj_get(item, "rotate"), degrees));
    KWI_TRY(kwj_read_positive(kwj_get(item, "scale"), &scale));
    KWI_TRY(kwj_read_vector(kwj_count(shift) == 3 ? &solid : flow, shift, offset));
    scale /= flow->units.length;
    for (int axis = 0; axis < 3; axis++)
        offset[axis] /= flow->units.length;
    rotate(degrees, numbers, count);
    const bounds body = bounds_of(numbers, count);
    if (fit.yaml)
        KWI_TRY(read_fit(flow, fit, &body, &scale, offset));
    for (size_t i = 0; i < count; i++)
        numbers[i] = numbers[i] * scale + offset[i % 3];
    return KW_OK;
}
