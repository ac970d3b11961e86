/* A split grid gives the bits of a whole one, however it is split. */
#include <string.h>

#include "mpi/program/ranks.h"
#include "support/ghost_model.h"

static const char kernels[] =
    "KW_CELL void wave(kw_cell c, KW_OUT real *u, KW_IN real *u_p, KW_IN real *u_p_p) {\n"
    "    u[c.id] = 0.5 * u_p[c.id] - u_p_p[c.id] + 0.25 * (u_p[kw_at(c, -1, 0, 0)] + u_p[kw_at(c, "
    "1, 0, 0)]\n"
    "        + u_p[kw_at(c, 0, -1, 0)] + u_p[kw_at(c, 0, 1, 0)] + u_p[kw_at(c, 0, 0, -1)] + "
    "u_p[kw_at(c, 0, 0, 1)]);\n"
    "}\n"
    "KW_CELL void cube(kw_cell c, KW_OUT real *u, KW_IN real *u_p) {\n"
    "    real sum = c.n % 7 + c.i - c.j * c.k;\n"
    "    for (int q = 0; q < 27; q++) sum += u_p[kw_at(c, q % 3 * 2 - 2, q / 3 % 3 - 1, q / 9 - "
    "1)] / (q + 3);\n"
    "    u[c.id] = sum;\n"
    "}\n"
    "KW_CELL void listen(kw_cell c, KW_INOUT KW_OWN real *u, KW_OUT real *heard, KW_SUM real *sum, "
    "KW_MIN real *least) {\n"
    "    if (c.n < 5) heard[c.n] = u[c.id];\n"
    "    *sum += u[c.id] += c.n; *least = fmin(*least, u[c.id]);\n"
    "}\n"
    /* Each cell swaps values with its eight corners' components, as in-place streaming does. */
    "KW_CELL void swap(kw_cell c, KW_SCATTER real *f) {\n"
    "    real held[8];\n"
    "    kw_index at[8];\n"
    "    for (int q = 0; q < 8; q++) at[q] = kw_component(kw_at(c, q % 2 * 2 - 1, q / 2 % 2 * 2 - "
    "1, q / 4 * 2 - 1), q, 8);\n"
    "    for (int q = 0; q < 8; q++) held[q] = f[at[q]];\n"
    "    for (int q = 0; q < 8; q++) f[at[q]] = held[7 - q] + c.i;\n"
    "}\n";

/* What a scenario leaves, to be compared. */
typedef struct answer {
    double *values;
    size_t count;
    double numbers[14];
} answer;

static kw_kernel *bind_kernel(kw_field *field, const char *name)
{
    kw_kernel *kernel = make_kernel(kw_field_describe(field)->context, name, kernels);
    check_ok(kw_kernel_bind(kernel, strcmp(name, "swap") ? "u" : "f", field));
    return kernel;
}

/* Ghosts get values too, for the edges that keep them. */
static kw_field *make_start(kw_grid *grid, const kw_field_params *params)
{
    kw_field *field = make_field(grid, params);
    const kw_layout *layout = kw_grid_layout(grid);
    kw_box all;
    size_t count = (size_t)kw_field_describe(field)->components;
    for (int axis = 0; axis < 3; axis++) {
        all.first[axis] = -layout->ghost[axis];
        count *= (size_t)(all.count[axis] = layout->size[axis] + 2 * layout->ghost[axis]);
    }
    for (int level = 0; level < kw_field_describe(field)->levels; level++)
        check_ok(kw_field_write_box(field, level, &all, draw_values((uint64_t)level, count)));
    return field;
}

static answer run_steps(kw_field *field, const char *name)
{
    kw_kernel *kernel = bind_kernel(field, name);
    for (int step = 0; step < 4; step++) {
        kw_field_cycle(field);
        check_ok(kw_kernel_run(kernel));
    }
    const kw_field_info *info = kw_field_describe(field);
    return (answer){read_values(field), (size_t)(info->cells * info->components)};
}

static answer wave(kw_grid *grid)
{
    return run_steps(make_start(grid, &(kw_field_params){KW_F64, 3, .edge = KW_EDGE_PERIODIC}),
                     "wave");
}

static answer cube(kw_grid *grid)
{
    return run_steps(make_start(grid, &(kw_field_params){KW_F64, 2}), "cube");
}

static answer swap(kw_grid *grid)
{
    int directions[24];
    for (int n = 0; n < 24; n++)
        directions[n] = (n / 3 >> n % 3 & 1) * 2 - 1;
    return run_steps(make_start(grid, &(kw_field_params){KW_F64, 1, 8, .directions = directions}),
                     "swap");
}

static answer listen(kw_grid *grid)
{
    kw_field *u = make_start(grid, &(kw_field_params){KW_F64, .edge = KW_EDGE_KEEP});
    kw_field *heard =
        make_array(kw_field_describe(u)->context, KW_F64, 5, (double[]){1, 2, 3, 4, 5});
    kw_kernel *kernel = bind_kernel(u, "listen");
    kw_cells *cells = NULL;
    answer found = {0};
    check_ok(
        kw_cells_create(grid, (int64_t[]){70, 18, 16, 0, 0, 0, 35, -1, 8, 36, 9, 17}, 4, &cells));
    check_ok(kw_kernel_bind(kernel, "heard", heard));
    for (size_t on_list = 0; on_list < 2; on_list++) {
        check_ok(on_list ? kw_kernel_set_cells(kernel, cells)
                         : kw_kernel_set_box(kernel, &(kw_box){{33, -1, 2}, {7, 12, 9}}));
        check_ok(kw_kernel_run(kernel));
        check_ok(kw_field_read(heard, &found.numbers[7 * on_list]));
        check_ok(kw_kernel_get(kernel, "sum", &found.numbers[7 * on_list + 5]));
        check_ok(kw_kernel_get(kernel, "least", &found.numbers[7 * on_list + 6]));
    }
    found.values = read_values(u);
    found.count = (size_t)kw_field_describe(u)->cells;
    return found;
}

static void check_splits(kw_context *context, answer (*scenario)(kw_grid *), int edge_draws)
{
    for (int draw = 0; draw < edge_draws; draw++) {
        kwi_random random = {(uint64_t)draw + 10 * (uint64_t)kw_context_rank_count(context)};
        kw_grid_params params = {.size = {71, 19, 17},
                                 .ghosts = {2, 1, 1},
                                 .edge = KW_EDGE_PERIODIC,
                                 .split = {1, 1, 1}};
        for (size_t axis = 0; axis < 3 && draw > 0; axis++)
            (draw % 2 ? draw_edges : draw_any_edges)(&random, &params.edges[2 * axis]);
        const answer whole = scenario(make_grid(context, &params));
        memset(params.split, 0, sizeof params.split);
        while (next_split(context, 3, params.split)) {
            steer(context, text_of("overlap_exchange=%d", kwi_random_below(&random, 4) > 0));
            const answer split = scenario(make_grid(context, &params));
            check(memcmp(whole.values, split.values, whole.count * sizeof(double)) == 0,
                  "edges %d differ when split %d x %d x %d", draw, params.split[0], params.split[1],
                  params.split[2]);
            assert_memory_equal(whole.numbers, split.numbers, sizeof whole.numbers);
        }
    }
}

RANK_TEST(the_wave_has_the_same_bits)
{
    check_splits(context, wave, 1);
    assert_int_equal(kw_context_counters(context)->exchanges > 0,
                     kw_context_rank_count(context) > 1);
}

RANK_TEST(a_27_point_stencil_has_the_same_bits_with_any_edges)
{
    check_splits(context, cube, kw_context_rank_count(context) < 8 ? 4 : 2);
}

RANK_TEST(scattered_writes_return_to_their_owner)
{
    check_splits(context, swap, kw_context_rank_count(context) < 8 ? 3 : 1);
}

RANK_TEST(boxes_lists_arrays_and_results_are_global)
{
    check_splits(context, listen, 1);
}

RANK_TEST(a_rank_can_exchange_with_itself)
{
    context = open_context("exchange_with_self=yes");
    check_splits(context, swap, 1);
    const kw_grid_params params = {.size = {8, 8, 8}, .ghost = 1};
    const answer by_messages = wave(make_grid(context, &params));
    assert_true(kw_context_counters(context)->exchanges > 0);
    assert_memory_equal(by_messages.values, wave(make_grid(open_context(""), &params)).values,
                        512 * sizeof(double));
}
