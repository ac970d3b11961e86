#include "support/ghost_model.h"

double model_at(const ghost_model *model, int64_t i, int64_t j, int64_t k)
{
    int64_t cell[3] = {i, j, k};
    bool is_kept = false;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t size = model->size[axis], at = cell[axis];
        if (at >= 0 && at < size)
            continue;
        const kw_edge edge = model->edges[2 * axis + (at >= size)];
        const double number = model->numbers[2 * axis + (at >= size)];
        is_kept |= edge == KW_EDGE_KEEP;
        if (edge == KW_EDGE_KEEP)
            continue;
        if (edge == KW_EDGE_ZERO)
            return 0;
        if (edge == KW_EDGE_PERIODIC)
            cell[axis] = (at % size + size) % size;
        else if (edge == KW_EDGE_CLAMP)
            cell[axis] = at < 0 ? 0 : size - 1;
        else if (edge == KW_EDGE_POINT_MIRROR || edge == KW_EDGE_POINT_MIRROR_ODD)
            cell[axis] = at < 0 ? -at : 2 * (size - 1) - at;
        else
            cell[axis] = at < 0 ? -1 - at : 2 * size - 1 - at;
        const double image = model_at(model, cell[0], cell[1], cell[2]);
        if (edge == KW_EDGE_VALUE || edge == KW_EDGE_GRADIENT)
            return edge == KW_EDGE_VALUE ? 2 * number - image
                                         : image + (double)(at - cell[axis]) * number;
        return edge == KW_EDGE_MIRROR_ODD || edge == KW_EDGE_POINT_MIRROR_ODD ? -image : image;
    }
    return is_kept ? 0 : model->values[i + model->size[0] * (j + model->size[1] * k)];
}

static void draw_up_to(kwi_random *random, kw_edge last, kw_edge *edges)
{
    for (int side = 0; side < 2; side++)
        edges[side] = (kw_edge)(KW_EDGE_KEEP + kwi_random_below(random, last));
    if (edges[0] == KW_EDGE_PERIODIC || edges[1] == KW_EDGE_PERIODIC)
        edges[0] = edges[1] = KW_EDGE_PERIODIC;
}

void draw_edges(kwi_random *random, kw_edge *edges)
{
    draw_up_to(random, KW_EDGE_MIRROR_ODD, edges);
}

void draw_any_edges(kwi_random *random, kw_edge *edges)
{
    draw_up_to(random, KW_EDGE_GRADIENT, edges);
}

double *draw_values(uint64_t seed, size_t count)
{
    kwi_random random = {seed};
    double *values = temporary(count, sizeof *values);
    for (size_t n = 0; n < count; n++)
        values[n] = (float)(2 * kwi_random_real(&random) - 1);
    return values;
}
