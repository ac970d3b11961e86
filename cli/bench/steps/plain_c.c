/* The workloads' steps in plain C and double precision, which the benchmarks check a small grid
 * against. It shares no code with the kernels: there are no ghosts, and loops run over axes. */
#include <math.h>
#include <string.h>

#include "bench/steps/workload.h"

/* A cell, by its place in an array and by its coordinates. */
typedef struct cell {
    int64_t n, at[3];
} cell;

static cell cell_at(const plain_state *s, int64_t n)
{
    return (cell){n, {n % s->size[0], n / s->size[0] % s->size[1], n / s->size[0] / s->size[1]}};
}

#define EACH_CELL(c)                                                                               \
    for (cell c = cell_at(s, 0); (c).at[2] < s->size[2]; (c) = cell_at(s, (c).n + 1))

static double constant(const plain_state *s, const char *name)
{
    double value = NAN;
    workload_number(s->work->constants, name, &value);
    return value;
}

/* The value of a field's level so many cells along an axis, by the rule of its edge. */
static double look(const plain_state *s, int field, int level, cell c, int axis, int64_t offset)
{
    const int64_t stride[] = {1, s->size[0], s->size[0] * s->size[1]}, size = s->size[axis];
    const kw_edge own = s->work->fields[field].edges[2 * (size_t)axis],
                  edge = own ? own : s->work->edge;
    const double *row = s->levels[field][level] + c.n - c.at[axis] * stride[axis];
    const int64_t there = c.at[axis] + offset;
    if (edge == KW_EDGE_PERIODIC || (there >= 0 && there < size))
        return row[(there + size) % size * stride[axis]];
    const double image = row[(there < 0 ? -1 - there : 2 * size - 1 - there) * stride[axis]];
    return edge == KW_EDGE_ZERO ? 0 : edge == KW_EDGE_MIRROR_ODD ? -image : image;
}

/* Of level 1, to the order that the ghosts allow. */
static double laplacian(const plain_state *s, int field, cell c)
{
    static const double weights[][5] = {{-2, 1},
                                        {-205.0 / 72, 8.0 / 5, -1.0 / 5, 8.0 / 315, -1.0 / 560}};
    const int reach = s->work->ghost;
    double sum = 0;
    for (int axis = 0; axis < (s->size[2] > 1 ? 3 : 2); axis++)
        for (int offset = -reach; offset <= reach; offset++)
            sum += weights[reach > 1][offset < 0 ? -offset : offset] *
                   look(s, field, 1, c, axis, offset);
    return sum;
}

/* The derivative of level 0 half a cell ahead, or with `back` 1 half a cell behind. */
static double slope(const plain_state *s, int field, cell c, int axis, int back)
{
    const double near = look(s, field, 0, c, axis, 1 - back) - look(s, field, 0, c, axis, -back);
    if (s->work->ghost == 1)
        return near;
    return (27 * near - look(s, field, 0, c, axis, 2 - back) +
            look(s, field, 0, c, axis, -1 - back)) /
           24;
}

static int64_t place_of(const plain_state *s, workload_place place, int index)
{
    int64_t cells[RECEIVERS][3];
    workload_cells(place, s->size, cells);
    return cells[index][0] + s->size[0] * (cells[index][1] + s->size[1] * cells[index][2]);
}

static void diffuse(plain_state *s)
{
    const double a = constant(s, "a");
    EACH_CELL(c)
    {
        s->levels[0][0][c.n] = s->levels[0][1][c.n] + a * laplacian(s, 0, c);
    }
}

static void react(plain_state *s)
{
    const double feed = constant(s, "feed"), kill = constant(s, "kill");
    EACH_CELL(c)
    {
        const double u = s->levels[0][1][c.n], v = s->levels[1][1][c.n];
        s->levels[0][0][c.n] = u + 0.16 * laplacian(s, 0, c) - u * v * v + feed * (1 - u);
        s->levels[1][0][c.n] = v + 0.08 * laplacian(s, 1, c) + u * v * v - (feed + kill) * v;
    }
}

static void wave(plain_state *s, int step)
{
    const double *speed = s->levels[1][0], dt = constant(s, "dt"), k2 = constant(s, "k2");
    double **u = s->levels[0];
    EACH_CELL(c)
    {
        u[0][c.n] =
            2 * u[1][c.n] - u[2][c.n] + (speed ? pow(speed[c.n] * dt, 2) : k2) * laplacian(s, 0, c);
    }
    if (!speed)
        return;
    const double squared = pow((step * dt - 6) / 2, 2);
    u[0][place_of(s, AT_SOURCE, 0)] += (1 - 2 * squared) * exp(-squared);
    for (int n = 0; n < RECEIVERS; n++)
        s->array[step * RECEIVERS + n] = u[0][place_of(s, AT_RECEIVERS, n)];
}

/* Fields 0 to 2 are E, and 3 to 5 are H. */
static void maxwell(plain_state *s)
{
    const double dt = constant(s, "dt");
    for (int is_e = 0; is_e < 2; is_e++)
        for (int axis = 0; axis < 3; axis++)
            EACH_CELL(c)
            {
                const int next = (axis + 1) % 3, last = (axis + 2) % 3, other = 3 * is_e;
                const double curl =
                    slope(s, other + last, c, next, is_e) - slope(s, other + next, c, last, is_e);
                s->levels[3 - other + axis][0][c.n] += is_e ? dt * curl : -dt * curl;
            }
}

static double damp(const plain_state *s, double value, double change, double x, int axis)
{
    const double layer = constant(s, "layer"), dt = constant(s, "dt");
    const double loss = dt * pow(fmax(0, layer - fmin(x, (double)s->size[axis] - x)) / layer, 3);
    return ((1 - loss) * value + dt * change) / (1 + loss);
}

static void maxwell_in_layers(plain_state *s, int step)
{
    enum { EZ, EZX, HX, HY };
    double *ez = s->levels[EZ][0], *ezx = s->levels[EZX][0], *hx = s->levels[HX][0],
           *hy = s->levels[HY][0];
    EACH_CELL(c)
    {
        hx[c.n] = damp(s, hx[c.n], -slope(s, EZ, c, 1, 0), (double)c.at[1] + 0.5, 1);
        hy[c.n] = damp(s, hy[c.n], slope(s, EZ, c, 0, 0), (double)c.at[0] + 0.5, 0);
    }
    EACH_CELL(c)
    {
        if (!c.at[0] || !c.at[1])
            continue;
        const double rest = damp(s, ez[c.n] - ezx[c.n], -slope(s, HX, c, 1, 1), (double)c.at[1], 1);
        ezx[c.n] = damp(s, ezx[c.n], slope(s, HY, c, 0, 1), (double)c.at[0], 0);
        ez[c.n] = ezx[c.n] + rest;
    }
    const double dt = constant(s, "dt"), phase = (step * dt - 40) / 8;
    ez[place_of(s, AT_SOURCE, 0)] -= dt * phase * exp(-phase * phase);
    s->array[step] = ez[place_of(s, AT_PROBE, 0)];
}

static void elastic(plain_state *s)
{
    enum { BUOYANCY = 9, LAMBDA, MU };
    static const int stress[3][3] = {{3, 6, 7}, {6, 4, 8}, {7, 8, 5}};
    const double dt = constant(s, "dt");
    EACH_CELL(c)
    {
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                s->levels[i][0][c.n] +=
                    dt * s->levels[BUOYANCY][0][c.n] * slope(s, stress[i][j], c, j, i != j);
    }
    EACH_CELL(c)
    {
        const double swelling = slope(s, 0, c, 0, 1) + slope(s, 1, c, 1, 1) + slope(s, 2, c, 2, 1);
        for (int i = 0; i < 3; i++)
            for (int j = i; j < 3; j++)
                s->levels[stress[i][j]][0][c.n] +=
                    dt * (s->levels[MU][0][c.n] *
                              (slope(s, i, c, j, i == j) + slope(s, j, c, i, i == j)) +
                          (i == j ? s->levels[LAMBDA][0][c.n] * swelling : 0));
    }
}

/* Rusanov's flux of one of the three fields from `first` on, through the face before an offset. */
static double flux(const plain_state *s, int first, int level, int part, cell c, int axis,
                   int offset)
{
    double sum = 0, jump = 0, speed = 0;
    for (int side = 0; side < 2; side++) {
        const double h = look(s, first, level, c, axis, offset - side);
        const double velocity = look(s, first + 1 + axis, level, c, axis, offset - side) / h;
        const double value = look(s, first + part, level, c, axis, offset - side);
        sum += value * velocity + (part == 1 + axis ? h * h / 2 : 0);
        jump += side ? -value : value;
        speed = fmax(speed, fabs(velocity) + sqrt(h));
    }
    return (sum - speed * jump) / 2;
}

/* Fields 0 to 2 are the depth and the momenta, and 3 to 5 the same after Euler's step. */
static void shallow_water(plain_state *s)
{
    s->array[0] = 0;
    EACH_CELL(c)
    {
        const double h = s->levels[0][1][c.n];
        const double momentum = fmax(fabs(s->levels[1][1][c.n]), fabs(s->levels[2][1][c.n]));
        s->array[0] = fmax(s->array[0], momentum / h + sqrt(h));
    }
    const double dt = constant(s, "courant") / s->array[0];
    for (int from = 0, level = 1; from < 6; from += 3, level--)
        for (int part = 0; part < 3; part++)
            EACH_CELL(c)
            {
                double value = s->levels[from + part][level][c.n];
                for (int axis = 0; axis < 2; axis++)
                    value -= dt * (flux(s, from, level, part, c, axis, 1) -
                                   flux(s, from, level, part, c, axis, 0));
                s->levels[3 - from + part][0][c.n] =
                    from ? (s->levels[part][1][c.n] + value) / 2 : value;
            }
}

void plain_step(workload_kind kind, plain_state *state, int step)
{
    for (int field = 0; state->work->fields[field].name; field++) {
        double **levels = state->levels[field];
        const int past = state->work->fields[field].levels - 1;
        double *oldest = levels[past];
        memmove(levels + 1, levels, (size_t)past * sizeof *levels);
        levels[0] = oldest;
    }
    if (kind == HEAT2D || kind == HEAT3D)
        diffuse(state);
    else if (kind == GRAY_SCOTT || kind == GRAY_SCOTT_SMALL)
        react(state);
    else if (kind == FDTD3D)
        maxwell(state);
    else if (kind == FDTD_SMALL)
        maxwell_in_layers(state, step);
    else if (kind == ELASTIC)
        elastic(state);
    else if (kind == SHALLOW_WATER)
        shallow_water(state);
    else
        wave(state, step);
}
