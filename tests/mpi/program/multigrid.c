/* Implicit solves on split grids, against the same on a grid that is whole on each rank. */
#include <math.h>
#include <string.h>

#include "mpi/program/ranks.h"
#include "sparse/systems.h"

/* The conductance of a face varies along x, and with `rough` also along y and z. */
static const char diffusion[] =
    "KW_FUNC real k(int i, int j, int l, int rough)\n"
    "{ return 1 + 0.1 * (i % 7) + rough * 0.2 * ((j + 2 * l) % 5); }\n"
    "KW_CELL void diffuse(kw_cell c, KW_OUT real *out, KW_IN real *u, int rough) {\n"
    "    const int i = (c.i + 1) % KW_NX, j = (c.j + 1) % KW_NY, l = (c.k + 1) % KW_NZ;\n"
    "    out(0) = k(c.i, c.j, c.k, rough) * (3 * u(0) - u(-1) - u(0, -1) - u(0, 0, -1))\n"
    "        + k(i, c.j, c.k, rough) * (u(0) - u(1)) + k(c.i, j, c.k, rough) * (u(0) - u(0, 1))\n"
    "        + k(c.i, c.j, l, rough) * (u(0) - u(0, 0, 1));\n"
    "}\n";

/* The solver is left to the context, which must destroy it in the right order. */
static double *solve(kw_context *context, const kw_grid_params *params, bool is_rough,
                     kw_coarsening coarsening, int *iterations)
{
    kw_grid *grid = make_grid(context, params);
    kw_field *x = make_field(grid, &(kw_field_params){KW_F64}),
             *rhs = make_field(grid, &(kw_field_params){KW_F64});
    const size_t cells = (size_t)kw_field_describe(x)->cells;
    double *b = temporary(cells, sizeof *b);
    sparse_draw(1, b, cells / 2);
    for (size_t n = 0; n < cells / 2; n++)
        b[cells - 1 - n] = -b[n];
    write_values(rhs, b);
    kw_kernel *kernel = make_kernel(context, "diffuse", diffusion);
    kw_multigrid *solver = NULL;
    const kw_multigrid_result *result = NULL;
    check_ok(kw_kernel_set(kernel, "rough", is_rough));
    check_ok(kw_multigrid_create(kernel, "u", x, &(kw_multigrid_params){.coarsening = coarsening},
                                 &solver));
    check_ok(kw_multigrid_solve(solver, rhs, &result));
    *iterations = result->iterations;
    return read_values(x);
}

RANK_TEST(a_split_cycle_has_the_bits_of_a_whole_one)
{
    if (builds_are_slow(context))
        return;
    share_builds(context);
    steer(context, is_on_gpu(context) ? "" : "group_size_y=4 tile_size_y=16 tile_size_z=8");
    const kw_grid_params grids[] = {
        {{60, 41, 36}, 1, .edge = KW_EDGE_PERIODIC},
        {{67, 35, 30}, 1, .edge = KW_EDGE_MIRROR_ODD},
        {{5, 4, 7}, 1, .edge = KW_EDGE_MIRROR},
    };
    for (size_t i = 0; i < KWI_COUNT(grids); i++) {
        kw_grid_params params = grids[i];
        const size_t cells = (size_t)(params.size[0] * params.size[1] * params.size[2]);
        int expected = 0, found = 0;
        memcpy(params.split, (int[]){1, 1, 1}, sizeof params.split);
        const double *whole = solve(context, &params, i == 0, KW_COARSEN_GEOMETRIC, &expected);
        assert_in_range(expected, 1, 12);
        for (params.split[0] = 0; next_split(context, 3, params.split);) {
            assert_memory_equal(solve(context, &params, i == 0, KW_COARSEN_GEOMETRIC, &found),
                                whole, cells * sizeof *whole);
            assert_int_equal(found, expected);
        }
        params.split[0] = params.split[1] = params.split[2] = 0;
        check_close(solve(context, &params, i == 0, KW_COARSEN_ALGEBRAIC, &found), whole, cells,
                    1e-6);
        assert_in_range(found, 1, 20);
    }
}
