/* A model reservoir's Jacobian. The unknowns of a cell are its pressure and its water and gas
 * saturations, and the equations balance water, gas and oil, with two-point upwind fluxes.
 * Permeability is layered and log-normal, and spans about seven powers of ten. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "base/random.h"
#include "sparse/system.h"

enum { PHASES = 3, AREA = PHASES * PHASES, MOST_SIDE = 600 };

static const double fluidity[PHASES] = {1, 5, 0.5}, compressibility[PHASES] = {1e-3, 2e-2, 2e-3};
/* How each phase's saturation follows the unknowns. */
static const double saturation_slope[PHASES][PHASES] = {{0, 1, 0}, {0, 0, 1}, {0, -1, -1}};
static const double vertical_ratio = 0.3;

typedef struct cell {
    double permeability, porosity, pressure, saturation[PHASES];
} cell;

static double normal(kwi_random *random)
{
    const double radius = sqrt(-2 * log(1 - kwi_random_real(random)));
    return radius * cos(2 * M_PI * kwi_random_real(random));
}

static void draw_cells(int64_t side, cell *cells)
{
    kwi_random random = {side};
    for (int64_t z = 0; z < side; z++) {
        const double layer = 1.2 * normal(&random), heading = 2 * M_PI * kwi_random_real(&random);
        for (int64_t i = 0; i < side * side; i++) {
            const int64_t row = i / side;
            const double x = (double)(i % side), y = (double)row;
            const double channel = sin(0.2 * (x * cos(heading) + y * sin(heading)));
            const double water = 0.2 + 0.3 * kwi_random_real(&random),
                         gas = 0.05 + 0.15 * kwi_random_real(&random);
            cell *made = cells++;
            made->permeability = exp(layer + 1.5 * channel + 1.2 * normal(&random));
            made->porosity = 0.1 + 0.2 * kwi_random_real(&random);
            made->pressure = -0.02 * (x + 0.5 * y) + 0.01 * normal(&random);
            made->saturation[0] = water;
            made->saturation[1] = gas;
            made->saturation[2] = 1 - water - gas;
        }
    }
}

static void add_storage(const cell *here, double *diagonal)
{
    for (int phase = 0; phase < PHASES; phase++)
        for (int unknown = 0; unknown < PHASES; unknown++)
            diagonal[phase * PHASES + unknown] +=
                here->porosity * (unknown ? saturation_slope[phase][unknown]
                                          : compressibility[phase] * here->saturation[phase]);
}

/* The outflow of a phase is transmissibility * fluidity * (upwind saturation)^2 * pressure drop. */
static void add_flux(const cell *here, const cell *there, double ratio, double *diagonal,
                     double *block)
{
    const double transmissibility = ratio * 2 / (1 / here->permeability + 1 / there->permeability);
    const double drop = here->pressure - there->pressure;
    for (ptrdiff_t phase = 0; phase < PHASES; phase++) {
        const double saturation = (drop > 0 ? here : there)->saturation[phase];
        const double conductance = transmissibility * fluidity[phase] * saturation;
        diagonal[phase * PHASES] += conductance * saturation;
        block[phase * PHASES] -= conductance * saturation;
        for (int unknown = 1; unknown < PHASES; unknown++)
            (drop > 0 ? diagonal : block)[phase * PHASES + unknown] +=
                2 * conductance * drop * saturation_slope[phase][unknown];
    }
}

static void assemble_row(int64_t side, const cell *cells, int64_t row, kwi_block_matrix *a)
{
    const int64_t strides[] = {-side * side, -side, -1, 0, 1, side, side * side};
    double diagonal[AREA] = {0}, *own = a->values;
    int64_t at = a->row_starts[row];
    add_storage(&cells[row], diagonal);
    for (size_t way = 0; way < KWI_COUNT(strides); way++) {
        const int64_t stride = strides[way];
        if (stride && row / llabs(stride) % side == (stride < 0 ? 0 : side - 1))
            continue;
        double *block = a->values + at * AREA;
        a->columns[at++] = (int32_t)(row + stride);
        if (stride)
            add_flux(&cells[row], &cells[row + stride], way % 6 ? 1 : vertical_ratio, diagonal,
                     block);
        else
            own = block;
    }
    for (int e = 0; e < AREA; e++)
        own[e] = diagonal[e];
    a->row_starts[row + 1] = (int32_t)at;
}

kw_status reservoir_make(int64_t side, kwi_block_matrix *a)
{
    *a = (kwi_block_matrix){0};
    if (side < 1 || side > MOST_SIDE)
        return kwi_fail(KW_ERROR_INPUT,
                        "the model reservoir has from 1 to %d cells a side, not %" PRId64,
                        MOST_SIDE, side);
    const size_t rows = (size_t)(side * side * side);
    KWI_FREED cell *cells = calloc(rows, sizeof *cells);
    *a = (kwi_block_matrix){(int64_t)rows, PHASES, calloc(rows + 1, sizeof *a->row_starts),
                            calloc(7 * rows, sizeof *a->columns),
                            calloc(7 * rows * AREA, sizeof *a->values)};
    if (!cells || !a->row_starts || !a->columns || !a->values)
        return kwi_out_of_memory();
    draw_cells(side, cells);
    for (int64_t row = 0; row < a->rows; row++)
        assemble_row(side, cells, row, a);
    return KW_OK;
}

void sparse_draw(uint64_t seed, double *values, size_t count)
{
    kwi_random random = {seed};
    for (size_t i = 0; i < count; i++)
        values[i] = 2 * kwi_random_real(&random) - 1;
}
