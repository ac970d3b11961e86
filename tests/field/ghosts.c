/* Ghosts: what they hold, when they are filled, and writes that are scattered into them. */
#include "support/ghost_model.h"

static kw_box with_ghosts(const kw_layout *layout)
{
    kw_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.first[axis] = -layout->ghost[axis];
        box.count[axis] = layout->size[axis] + 2 * layout->ghost[axis];
    }
    return box;
}

static void check_component(const kw_box *box, const ghost_model *model, const double *found,
                            int components, uint64_t seed)
{
    for (int64_t k = box->first[2]; k < box->first[2] + box->count[2]; k++)
        for (int64_t j = box->first[1]; j < box->first[1] + box->count[1]; j++)
            for (int64_t i = box->first[0]; i < box->first[0] + box->count[0];
                 i++, found += components)
                check(*found == model_at(model, i, j, k), "draw %lu: (%ld, %ld, %ld) is %g, not %g",
                      seed, i, j, k, *found, model_at(model, i, j, k));
}

static void check_ghosts(kw_context *context, uint64_t seed, int64_t longest)
{
    static const kw_type types[] = {KW_F32, KW_F64, KW_F16, KW_I8, KW_I32};
    kwi_random random = {seed};
    kw_grid_params params = {.order = (kw_order)(seed / 5 % 2)};
    kw_field_params field_params = {types[seed % 5], .components = 1 + (int)(seed % 3)};
    for (size_t axis = 0; axis <= kwi_random_below(&random, 5) / 2 + (seed > 9) && axis < 3;
         axis++) {
        params.size[axis] = 1 + (int64_t)kwi_random_below(&random, (uint64_t)(axis ? 9 : longest));
        params.size[0] = seed % 4 == 1 ? 64 : params.size[0]; /* leaves a whole line of padding */
        params.ghosts[axis] = (int)kwi_random_below(&random, 5);
        params.spacing[axis] = 0.5;
        (field_params.type <= KW_F64 && params.size[axis] > params.ghosts[axis]
             ? draw_any_edges
             : draw_edges)(&random, &field_params.edges[2 * axis]);
    }
    kw_grid *grid = make_grid(context, &params);
    kw_field *field = make_field(grid, &field_params);
    const size_t cells = (size_t)kw_field_describe(field)->cells,
                 components = (size_t)field_params.components;
    double *values = temporary(cells * components, sizeof *values);
    for (size_t n = 0; n < cells * components; n++)
        values[n] = 1 + (double)kwi_random_below(&random, 100);
    double *numbers = temporary(KW_FACE_COUNT * components, sizeof *numbers);
    for (size_t n = 0; n < KW_FACE_COUNT * components; n++)
        if (kw_field_describe(field)->edges[n / components] >= KW_EDGE_VALUE)
            numbers[n] = (double)kwi_random_below(&random, 100);
    write_values(field, values);
    check_ok(kw_field_fill_ghosts(field, 0));
    check_ok(kw_field_set_edge_values(field, numbers));
    check_ok(kw_field_fill_ghosts(field, 0));

    const kw_box box = with_ghosts(kw_grid_layout(grid));
    const size_t count = (size_t)(box.count[0] * box.count[1] * box.count[2]) * components;
    double *stored = temporary(count, sizeof *stored), *found = temporary(count, sizeof *found);
    check_ok(kw_field_read_box(field, 0, &box, stored));
    check_ok(kw_type_convert(field_params.type, stored, KW_F64, found, count));
    for (size_t q = 0; q < components; q++) {
        ghost_model model = {kw_grid_layout(grid)->size, field_params.edges,
                             temporary(cells, sizeof(double))};
        for (size_t face = 0; face < KW_FACE_COUNT; face++)
            model.numbers[face] =
                numbers[face * components + q] * (model.edges[face] == KW_EDGE_GRADIENT ? 0.5 : 1);
        for (size_t n = 0; n < cells; n++)
            model.values[n] = values[n * components + q];
        check_component(&box, &model, found + q, (int)components, seed);
    }
}

DEVICE_TEST(every_edge_fills_faces_and_corners_of_any_type_and_order)
{
    for (uint64_t seed = 0; seed < (is_simulated() ? 15U : 200U); seed++)
        check_ghosts(context, seed, seed % 7 == 6 && !is_simulated() ? 5000 : 40);
}

static const char kernels[] =
    "KW_CELL void look(kw_cell c, KW_OUT real *v, KW_IN real *u) { v[c.id] = u[kw_at(c, -1, 0, "
    "0)]; }\n"
    "KW_CELL void own(kw_cell c, KW_INOUT KW_OWN real *u) { u[c.id] += 1; }\n"
    "KW_TABLE int d[9] = {-1, 0, 1, -1, 0, 1, -1, 0, 1};\n"
    "KW_CELL void push(kw_cell c, KW_SCATTER real *f, KW_IN KW_OWN real *u) {\n"
    "    for (int q = 0; q < 9; q++)\n"
    "        f[kw_component(kw_at(c, d[q], q / 3 - 1, 0), q, 9)] = u[c.id] + q;\n"
    "}\n";

DEVICE_TEST(ghosts_are_filled_when_and_only_when_they_are_stale)
{
    kw_grid *grid =
        make_grid(context, &(kw_grid_params){.size = {3}, .ghost = 1, .edge = KW_EDGE_PERIODIC});
    kw_field *u = make_field(grid, NULL), *v = make_field(grid, NULL);
    kw_kernel *look = make_kernel(context, "look", kernels),
              *own = make_kernel(context, "own", kernels);
    check_ok(kw_kernel_bind(look, "u", u));
    check_ok(kw_kernel_bind(look, "v", v));
    check_ok(kw_kernel_bind(own, "u", u));
    const int64_t *fills = &kw_context_counters(context)->ghost_fills;

    write_values(u, (double[]){1, 2, 3});
    check_ok(kw_kernel_run(look));
    check_ok(kw_kernel_run(look));
    assert_int_equal(*fills, 1);
    check_near(read_values(v)[0], 3, 0);

    check_ok(kw_kernel_run(own));
    check_ok(kw_kernel_run(own));
    assert_int_equal(*fills, 1);
    check_ok(kw_kernel_run(look));
    assert_int_equal(*fills, 2);
    check_near(read_values(v)[0], 5, 0);
}

static void check_scatter(kw_context *context, kw_order order, int nx, int ny, kw_edge y_edge)
{
    int directions[27] = {0};
    for (size_t q = 0; q < 9; q++) {
        directions[3 * q] = (int)q % 3 - 1;
        directions[3 * q + 1] = (int)q / 3 - 1;
    }
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {nx, ny},
                                                         .ghost = 1,
                                                         .order = order,
                                                         .edge = KW_EDGE_PERIODIC,
                                                         .edges = {[KW_Y_LOW] = y_edge, y_edge}});
    kw_field *u = make_field(grid, NULL);
    kw_field *f = make_field(
        grid, &(kw_field_params){.components = 9, .directions = nx % 2 ? directions : NULL});
    kw_kernel *push = make_kernel(context, "push", kernels);
    check_ok(kw_kernel_bind(push, "u", u));
    check_ok(kw_kernel_bind(push, "f", f));
    for (uint64_t round = 0; round < 2; round++) {
        const double *values = draw_values(round, (size_t)nx * (size_t)ny);
        write_values(u, values);
        check_ok(kw_kernel_run(push));
        const double *found = read_values(f);
        for (int n = 0; n < 9 * nx * ny; n++) {
            const int q = n % 9, i = n / 9 % nx - (q % 3 - 1), j = n / 9 / nx - (q / 3 - 1);
            const bool has_sender = y_edge == KW_EDGE_PERIODIC || (j >= 0 && j < ny);
            check_near(found[n],
                       has_sender ? (float)(values[(i + nx) % nx + nx * ((j + ny) % ny)] + q) : 0,
                       0);
        }
    }
}

DEVICE_TEST(scattered_writes_reach_their_owner_across_periodic_edges_alone)
{
    steer(context, "specialize=no");
    check_scatter(context, KW_SOA, 37, 5, KW_EDGE_PERIODIC);
    check_scatter(context, KW_SOA, 1, 1, KW_EDGE_PERIODIC);
    check_scatter(context, KW_SOA, 2, 70, KW_EDGE_PERIODIC);
    check_scatter(context, KW_SOA, 6, 3, KW_EDGE_MIRROR);
    check_scatter(context, KW_AOS, 7, 4, KW_EDGE_PERIODIC);
    check_scatter(context, KW_AOS, 8, 4, KW_EDGE_KEEP);
}
