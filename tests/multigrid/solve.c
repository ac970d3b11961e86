/* Solves with cell functions, checked against exact solutions and against loops on the host. */
#include <math.h>

#include "sparse/systems.h"

/* Diffusion with the harmonic mean of k on faces, upwind advection along x, and a reaction. */
static const char transport[] =
    "KW_FUNC real flux(real u, real other, real k, real beside)\n"
    "{ return k * beside > 0 ? 2 * k * beside / (k + beside) * (u - other) : 0; }\n"
    "KW_CELL void transport(kw_cell c, KW_OUT real *out, KW_IN real *u, KW_IN real *k, real wx,\n"
    "                       real wy, real wz, real wind, real decay, real cubic, real source) {\n"
    "    out(0) = wx * (flux(u(0), u(-1), k(0), k(-1)) + flux(u(0), u(1), k(0), k(1)))\n"
    "        + wy * (flux(u(0), u(0, -1), k(0), k(0, -1)) + flux(u(0), u(0, 1), k(0), k(0, 1)))\n"
    "        + wz * (flux(u(0), u(0, 0, -1), k(0), k(0, 0, -1))\n"
    "                + flux(u(0), u(0, 0, 1), k(0), k(0, 0, 1)))\n"
    "        + wind * (u(0) - u(-1)) + decay * u(0) + cubic * u(0) * u(0) * u(0) + source;\n"
    "}\n";

typedef struct problem {
    int64_t size[3];
    kw_edge edges[3];
    double weights[3], wind, decay;
    double (*k)(const double *place); /* in the unit cube; NULL is 1 */
    kw_multigrid_params params;
    kw_type type;

    size_t cells;
    double *ks, *b;
    kw_field *x, *rhs, *k_field;
    kw_kernel *kernel;
    kw_multigrid *solver;
    const kw_multigrid_result *result;
} problem;

#define ALL(edge)                                                                                  \
    {                                                                                              \
        KW_EDGE_##edge, KW_EDGE_##edge, KW_EDGE_##edge                                             \
    }
#define DOUBLE .type = KW_F64

static int64_t size_of(const problem *of, int axis)
{
    return of->size[axis] ? of->size[axis] : 1;
}

static void place_of(const problem *of, size_t n, double *place)
{
    for (int axis = 0; axis < 3; n /= (size_t)size_of(of, axis++))
        place[axis] = ((double)(n % (size_t)size_of(of, axis)) + 0.5) / (double)size_of(of, axis);
}

static double *apply_on_host(const problem *of, const double *u)
{
    double *image = temporary(of->cells, sizeof *image);
    for (int64_t n = 0; n < (int64_t)of->cells; n++) {
        image[n] = of->decay * u[n];
        for (int64_t face = 0, stride = 1; face < 6 && of->size[face / 2]; face++) {
            const int64_t size = of->size[face / 2], place = n / stride % size,
                          to = place + (face % 2 ? 1 : -1);
            const kw_edge edge = to < 0 || to == size ? of->edges[face / 2] : KW_EDGE_PERIODIC;
            const int64_t other =
                edge == KW_EDGE_PERIODIC ? n + ((to + size) % size - place) * stride : n;
            const double drop = u[n] - u[other] * (edge == KW_EDGE_ZERO         ? 0
                                                   : edge == KW_EDGE_MIRROR_ODD ? -1
                                                                                : 1);
            image[n] += (of->weights[face / 2] * 2 / (1 / of->ks[n] + 1 / of->ks[other]) +
                         (face ? 0 : of->wind)) *
                        drop;
            stride *= face % 2 ? size : 1;
        }
    }
    return image;
}

/* The right-hand side is that of a smooth solution with some noise. */
static void set_up(kw_context *context, problem *of)
{
    share_builds(context);
    steer(context, is_on_gpu(context)
                       ? "specialize=no"
                       : "specialize=no group_size_y=4 tile_size_y=16 tile_size_z=8");
    kw_grid_params params = {{of->size[0], of->size[1], of->size[2]}, 1};
    kw_field_params k_params = {of->type};
    for (int face = 0; face < 6 && of->size[face / 2]; face++) {
        params.edges[face] = of->edges[face / 2];
        k_params.edges[face] =
            params.edges[face] == KW_EDGE_PERIODIC ? KW_EDGE_PERIODIC : KW_EDGE_MIRROR;
    }
    kw_grid *grid = make_grid(context, &params);
    of->x = make_field(grid, &(kw_field_params){of->type});
    of->rhs = make_field(grid, &(kw_field_params){of->type});
    of->k_field = make_field(grid, &k_params);
    of->cells = (size_t)kw_field_describe(of->x)->cells;
    double *u = temporary(of->cells, sizeof *u), place[3];
    of->ks = temporary(of->cells, sizeof *u);
    sparse_draw(1, u, of->cells);
    for (size_t n = 0; n < of->cells; n++) {
        place_of(of, n, place);
        of->ks[n] = of->k ? of->k(place) : 1;
        u[n] = 0.01 * u[n] +
               sin(2 * M_PI * place[0]) * (1 + sin(2 * M_PI * place[1]) * sin(2 * M_PI * place[2]));
    }
    write_values(of->k_field, of->ks);
    write_values(of->rhs, of->b = apply_on_host(of, u));
    of->kernel = make_kernel(context, "transport", transport);
    check_ok(kw_kernel_bind(of->kernel, "k", of->k_field));
    static const char *const names[] = {"wx", "wy", "wz", "wind", "decay", "cubic", "source"};
    const double values[7] = {of->weights[0], of->weights[1], of->weights[2], of->wind, of->decay};
    for (size_t i = 0; i < KWI_COUNT(names); i++)
        check_ok(kw_kernel_set(of->kernel, names[i], values[i]));
    check_ok(kw_multigrid_create(of->kernel, "u", of->x, &of->params, &of->solver));
}

static kw_status solve(problem *of)
{
    return kw_multigrid_solve(of->solver, of->rhs, &of->result);
}

static double residual_on_host(const problem *of)
{
    return serial_distance(apply_on_host(of, read_values(of->x)), of->b, of->cells);
}

static kw_multigrid_result check_solves(kw_context *context, problem of, int most)
{
    set_up(context, &of);
    check_ok(solve(&of));
    check_near(residual_on_host(&of), 0, of.type == KW_F32 ? 1.2e-4 : 1.01e-8);
    check(of.result->iterations <= most, "%d iterations on %zu cells", of.result->iterations,
          of.cells);
    return *of.result;
}

HARDWARE_TEST(poisson_takes_at_most_12_iterations_at_any_size_and_with_any_edges)
{
    skip_where_builds_are_slow(context);
    const int64_t side = is_on_gpu(context) ? 200 : 32;
    const problem problems[] = {
        {{side, side, side}, ALL(MIRROR_ODD), {1, 1, 1}, DOUBLE},
        {{33, 65, 17}, ALL(ZERO), {-1e9, -1e9, -1e9}, DOUBLE},
        {{31, 37, 29}, ALL(MIRROR), {1, 1, 1}, DOUBLE},
        {{31, 32, 33}, ALL(PERIODIC), {1, 1, 1}, DOUBLE},
        {{40, 2, 1}, {KW_EDGE_MIRROR_ODD, KW_EDGE_PERIODIC, KW_EDGE_PERIODIC}, {1, 1, 1}, DOUBLE},
        {{1, 1, 1}, ALL(ZERO), {1, 1, 1}, DOUBLE},
        {{257, 130, 1}, {KW_EDGE_CLAMP, KW_EDGE_ZERO, KW_EDGE_CLAMP}, {1, 1, 1}, DOUBLE},
        {{3001, 1, 1}, {KW_EDGE_MIRROR_ODD, KW_EDGE_CLAMP, KW_EDGE_CLAMP}, {1, 1, 1}, DOUBLE},
        {{40, 40, 40}, ALL(MIRROR), {1, 1, 1}, .decay = 0.01, DOUBLE},
        {{40, 40, 40}, ALL(MIRROR_ODD), {1, 1000, 30}, DOUBLE},
    };
    for (size_t i = 0; i < KWI_COUNT(problems); i++) {
        const kw_multigrid_result result = check_solves(context, problems[i], 12);
        assert_true(result.is_symmetric && !result.is_algebraic);
        assert_int_equal(result.is_singular, i == 2 || i == 3);
    }
}

static double bubble(const double *place)
{
    return hypot(hypot(place[0] - 0.4, place[1] - 0.5), place[2] - 0.6) < 0.25 ? 1000 : 1;
}

static double solid(const double *place)
{
    return bubble(place) > 1 ? 0 : 1;
}

/* Blocks of a few cells, over eight powers of ten. */
static double rock(const double *place)
{
    const double block =
        floor(11 * place[0]) + 11 * floor(11 * place[1]) + 121 * floor(11 * place[2]);
    return pow(10, 4 * sin(1000 * block * block));
}

HARDWARE_TEST(jumps_solids_and_advection_are_solved)
{
    skip_where_builds_are_slow(context);
    check_solves(context, (problem){{32, 32, 32}, ALL(MIRROR), {1, 1, 1}, .k = bubble, DOUBLE}, 20);
    check_solves(context, (problem){{32, 32, 32}, ALL(MIRROR), {1, 1, 1}, .k = solid, DOUBLE}, 20);
    assert_true(check_solves(context,
                             (problem){{32, 31, 30},
                                       {KW_EDGE_ZERO, KW_EDGE_PERIODIC, KW_EDGE_MIRROR},
                                       {1, 1, 1},
                                       .k = rock,
                                       DOUBLE},
                             80)
                    .is_algebraic);
    for (int wind = 1; wind < 1000; wind *= 30)
        assert_false(
            check_solves(context,
                         (problem){{32, 32, 32}, ALL(MIRROR_ODD), {1, 1, 1}, 0.1 * wind, DOUBLE},
                         15)
                .is_symmetric);
}

DEVICE_TEST(f32_solves_on_two_axes_at_any_scale_of_b)
{
    problem of = {{is_simulated() ? 5 : 45, is_simulated() ? 4 : 38},
                  ALL(MIRROR_ODD),
                  {1, 1},
                  .type = KW_F32};
    set_up(context, &of);
    for (int turn = 0; turn < 3; turn++) {
        for (size_t n = 0; n < of.cells; n++)
            of.b[n] *= (double[]){1e-28, 1e28, 1e28}[turn];
        write_values(of.rhs, of.b);
        check_ok(solve(&of));
        check_near(residual_on_host(&of), 0, 1.2e-4);
    }
    write_values(of.rhs, temporary(of.cells, sizeof(double)));
    check_ok(solve(&of));
    check_near(read_values(of.x)[7], 0, 0);
}

static double graded(const double *place)
{
    return exp(place[0] + place[1]);
}

HARDWARE_TEST(a_varying_coefficient_gives_second_order)
{
    skip_where_builds_are_slow(context);
    double errors[2] = {0}, place[3];
    for (int i = 0; i < 2; i++) {
        const double n = 40 << i;
        problem of = {{40 << i, 40 << i, 1},
                      {KW_EDGE_MIRROR_ODD, KW_EDGE_MIRROR_ODD, KW_EDGE_MIRROR},
                      {n * n, n * n},
                      .k = graded,
                      DOUBLE};
        set_up(context, &of);
        double *exact = temporary(of.cells, sizeof *exact);
        for (size_t cell = 0; cell < of.cells; cell++) {
            place_of(&of, cell, place);
            exact[cell] = sin(M_PI * place[0]) * sin(M_PI * place[1]);
            of.b[cell] =
                graded(place) * M_PI * (2 * M_PI * exact[cell] - sin(M_PI * (place[0] + place[1])));
        }
        write_values(of.rhs, of.b);
        check_ok(solve(&of));
        errors[i] = serial_distance(read_values(of.x), exact, of.cells);
    }
    check_near(errors[0] / errors[1], 4, 0.05);
}

/* Laplace's equation, where the edges are all that drives it. */
HARDWARE_TEST(values_and_gradients_on_the_edges_give_a_straight_line)
{
    skip_where_builds_are_slow(context);
    static const kw_edge edges[] = {KW_EDGE_VALUE, KW_EDGE_GRADIENT};
    for (size_t i = 0; i < KWI_COUNT(edges); i++) {
        problem of = {{21, 8, 9}, {edges[i], KW_EDGE_MIRROR, KW_EDGE_PERIODIC}, {1, 1, 1}, DOUBLE};
        set_up(context, &of);
        check_ok(kw_field_set_edge_values(of.x, (double[KW_FACE_COUNT]){i ? 2 : -21, i ? 2 : 21}));
        write_values(of.rhs, temporary(of.cells, sizeof(double)));
        check_ok(solve(&of));
        const double *x = read_values(of.x);
        for (size_t n = 0; n < of.cells; n++)
            check_near(x[n], 2 * (double)(n % 21) - 20, 1e-6);
    }
}

HARDWARE_TEST(a_solve_starts_from_x_keeps_its_mean_and_follows_a_changed_operator)
{
    skip_where_builds_are_slow(context);
    problem of = {{20, 20, 20}, ALL(MIRROR), {1, 1, 1}, DOUBLE};
    set_up(context, &of);
    write_values(of.x, of.ks);
    check_ok(solve(&of));
    double mean = 0, *x = read_values(of.x);
    for (size_t n = 0; n < of.cells; n++)
        mean += x[n] / (double)of.cells;
    check_near(mean, 1, 1e-12);
    check_ok(solve(&of));
    assert_true(of.result->iterations == 0 && of.result->probings == 1);

    check_ok(kw_kernel_set(of.kernel, "wx", of.weights[0] = 1.1));
    check_ok(solve(&of));
    check_near(residual_on_host(&of), 0, 1.01e-8);
    assert_int_equal(of.result->probings, 1);

    check_ok(kw_kernel_set(of.kernel, "decay", of.decay = 0.5));
    of.b[0] += 1;
    write_values(of.rhs, of.b);
    check_ok(solve(&of));
    check_near(residual_on_host(&of), 0, 1.01e-8);
    assert_true(of.result->probings == 2 && !of.result->is_singular);
}

/* Advection between closed walls is singular, and conserves no plain sum. */
HARDWARE_TEST(a_singular_operator_that_is_not_symmetric_is_solved_or_found_incompatible)
{
    skip_where_builds_are_slow(context);
    problem of = {{24, 20, 20}, ALL(MIRROR), {1, 1, 1}, 0.2, DOUBLE};
    set_up(context, &of);
    check_ok(solve(&of));
    check_near(residual_on_host(&of), 0, 1.01e-8);
    assert_true(of.result->is_singular && !of.result->is_symmetric && of.result->iterations <= 12);
    for (size_t n = 0; n < of.cells; n++)
        of.b[n] += 0.25;
    write_values(of.rhs, of.b);
    check_fails(solve(&of), KW_ERROR_CHECK, "has no solution", "off by 0.25.");
}

HARDWARE_TEST(what_cannot_be_solved_is_reported_as_such)
{
    skip_where_builds_are_slow(context);
    problem of = {{12, 12, 12}, ALL(PERIODIC), {1, 1, 1}, DOUBLE};
    set_up(context, &of);
    static const char *const terms[] = {"cubic", "source"};
    for (size_t i = 0; i < KWI_COUNT(terms); i++) {
        check_ok(kw_kernel_set(of.kernel, terms[i], 1e-6));
        check_fails(solve(&of), KW_ERROR_INPUT, "test.kw:3", "not linear in 'u'");
        check_ok(kw_kernel_set(of.kernel, terms[i], 0));
    }
    of.b[5] += 1728;
    write_values(of.rhs, of.b);
    check_fails(solve(&of), KW_ERROR_CHECK, "no solution", "off by 1.");
    assert_int_equal(of.result->outcome, KW_SOLVER_INCOMPATIBLE);
    of.b[5] = NAN;
    write_values(of.rhs, of.b);
    check_fails(solve(&of), KW_ERROR_CHECK, "NaN");

    of = (problem){{12, 12, 12}, ALL(ZERO), {1, 1, 1}, .params = {1e-20}, DOUBLE};
    set_up(context, &of);
    check_fails(solve(&of), KW_ERROR_CHECK, "stagnated");
    assert_true(of.result->residual > 1e-18);
    of = (problem){{12, 12, 12}, ALL(ZERO), {1, 1, 1}, .params = {0, 2}, DOUBLE};
    set_up(context, &of);
    check_fails(solve(&of), KW_ERROR_CHECK, "in 2 iterations");
    check_near(of.result->residual / residual_on_host(&of), 1, 1e-8);

    kw_multigrid *other = NULL;
    check_fails(kw_multigrid_create(of.kernel, "out", of.x, NULL, &other), KW_ERROR_INPUT,
                "no KW_IN argument 'out'");
    check_fails(kw_multigrid_solve(of.solver, of.x, NULL), KW_ERROR_INPUT, "another field");
    check_ok(kw_step_begin(context));
    check_fails(solve(&of), KW_ERROR_INPUT, "kw_multigrid_solve");
    check_ok(kw_step_end(context, NULL));
}
