/* Injecting and sampling at points between cells. */
#include <math.h>

#include "support/arrays.h"
#include "support/ghost_model.h"

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static kw_points *make_points(kw_field *field, const kw_points_params *params)
{
    kw_points *points = NULL;
    check_ok(kw_points_create(field, params, &points));
    return points;
}

/* Sixty points crowd into 6 x 5 x 4 cells, so most share cells, and all reach an edge. */
DEVICE_TEST(injecting_is_the_transpose_of_sampling)
{
    enum {
        POINTS = 60,
        CELLS = 6 * 5 * 4,
        PLACES = 3 * POINTS,
        ROW = 2 * POINTS,
        VALUES = 2 * CELLS
    };
    kw_grid *grid = make_grid(
        context, &(kw_grid_params){{6, 5, 4}, 1, .spacing = {2, 2, 2}, .origin = {-5, -4, -3}});
    kw_field *factor = make_field(grid, &(kw_field_params){KW_F64});
    write_values(factor, draw_values(1, CELLS));
    double *places = draw_values(2, PLACES);
    for (int i = 0; i < PLACES; i++)
        places[i] *= 6 - i % 3;
    for (uint64_t draw = 0; draw < (is_simulated() ? 2U : 12U); draw++) {
        kwi_random random = {draw};
        kw_field_params params = {KW_F64, .components = 2};
        for (size_t axis = 0; axis < 3; axis++)
            draw_any_edges(&random, &params.edges[2 * axis]);
        kw_field *u = make_field(grid, &params), *row = make_array(context, KW_F64, ROW, NULL);
        kw_points *points = make_points(
            u, &(kw_points_params){places, POINTS, (kw_interpolation)(draw % 2), factor});
        const double *x = draw_values(3, VALUES), *y = draw_values(4, ROW);
        write_values(row, y);
        check_ok(kw_points_inject(points, row, 0));
        const double backward = dot(x, read_values(u), VALUES);
        write_values(u, x);
        check_ok(kw_points_sample(points, row, 0));
        check(fabs(backward) > 1e-3, "nothing was injected");
        check_near(dot(y, read_values(row), ROW), backward, 1e-12);
        check_fails(kw_points_sample(points, row, 1), KW_ERROR_INPUT, "no row 1");
        kw_points_destroy(points);
    }
}

/* The wave has four cells to a period. It is odd about the low face, and even about the high one.
 */
static double wave_at(double x)
{
    return sin(M_PI / 2 * (x + 0.5));
}

TEST(a_windowed_sinc_follows_a_short_wave_right_up_to_a_mirror_and_a_line_does_not)
{
    enum { CELLS = 21, POINTS = 211 };
    kw_context *own = open_context("");
    kw_field *u = make_field(
                 make_grid(
                     own,
                     &(kw_grid_params){{CELLS}, 1, .edges = {KW_EDGE_MIRROR_ODD, KW_EDGE_MIRROR}}),
                 NULL),
             *row = make_array(own, KW_F32, POINTS, NULL);
    double values[CELLS], places[POINTS], errors[2] = {0};
    for (int i = 0; i < CELLS; i++)
        values[i] = wave_at(i);
    for (int i = 0; i < POINTS; i++)
        places[i] = 0.1 * i - 0.5;
    write_values(u, values);
    for (kw_interpolation kind = KW_LINEAR; kind <= KW_SINC; kind++) {
        check_ok(
            kw_points_sample(make_points(u, &(kw_points_params){places, POINTS, kind}), row, 0));
        const double *found = read_values(row);
        for (int i = 0; i < POINTS; i++)
            errors[kind] = fmax(errors[kind], fabs(found[i] - wave_at(places[i])));
    }
    check_near(errors[KW_LINEAR], 1 - cos(M_PI / 4), 1e-6);
    check_near(errors[KW_SINC], 0, 2e-3);
}

static void write_job(const char *text)
{
    write_file("k.kw", "KW_CELL void ramp(kw_cell c, KW_OUT real *u, real dx, real x0, int step)\n"
                       "{ u(0, 0) = step + (x0 + c.i * dx) * (1 + 2 * c.j); }\n");
    write_file("job.yaml",
               text_of("source: k.kw\nprecision: f64\nfields: {u: {}, v: {}, k: {value: 3}}\n"
                       "grid: {size: [8, 6], spacing: [0.5, 2], origin: [10, 1]}\n%s",
                       text));
}

/* u is step + x y, which linear weights give exactly, also beyond the outermost cells. */
TEST(a_job_samples_and_injects_a_row_a_step_on_any_number_of_ranks)
{
    write_npy("phones.npy", "{'descr': '<f8', 'fortran_order': False, 'shape': (3, 2), }",
              (double[]){11.8, 6.1, 9.8, 11.9, 11.9, 6}, 48);
    write_job("points: {phones: phones.npy}\narrays: {w: {shape: [steps, 3], value: "
              "0.5}}\nstep:\n- ramp\n"
              "- {sample: u, at: phones, into: gather, every: 2}\n"
              "- {inject: w, at: phones, into: v, factor: k}\nsteps: 100\nuntil: step == 4\n");
    static const double products[] = {11.8 * 6.1, 9.8 * 11.9, 11.9 * 6};
    for (int ranks = 1; ranks <= 4; ranks += 3) {
        check_status(ranks > 1 ? run_on_ranks(ranks, command_path(), "run", "job.yaml")
                               : run_kernwise("run", "job.yaml"),
                     0);
        const double *gather = read_npy("out/gather.npy", "(3, 3)");
        for (int i = 0; i < 9; i++)
            check_near(gather[i], 2 * (i - i % 3) / 3.0 + products[i % 3], 1e-12);
        /* The dot-product test: five rows of 0.5, times the factor, against the last row. */
        check_near(dot(read_npy("out/u.npy", "(6, 8)"), read_npy("out/v.npy", "(6, 8)"), 48),
                   5 * 0.5 * 3 * (gather[6] + gather[7] + gather[8]), 1e-9);
    }
    check_status(run_program("cmp", "out/v.npy", "out/previous/v.npy"), 0);
    check_status(run_program("cmp", "out/gather.npy", "out/previous/gather.npy"), 0);
}

TEST(points_that_cannot_serve_are_refused_by_name)
{
    static const char *const cases[][2] = {
        {"points: {far: [[10, 1], [10, 12.5]]}\nstep: [{sample: u, at: far, into: g}]",
         "in 'far': point 1 lies outside the grid: its y is 12.5"},
        {"points: {near: [[10, 1]]}\nstep: [{sample: u, at: naer, into: g}]",
         "no 'naer' under 'points'"},
        {"step: [{sample: u, at: [10, 1], into: g}]", "each have 2 coordinates"},
        {"arrays: {w: 3}\nsteps: 4\nstep: [{inject: w, at: [[10, 1]], into: u}]",
         "'w' has the shape (3,)"},
        {"step: [{sample: u, at: [[10, 1]], into: g}]\nuntil: step > 2", "give 'steps' as a limit"},
        {"step: [{sample: u, at: [[10, 1]], into: g}, {sample: v, at: [[10, 1]], into: g}]",
         "'g' is used for two things"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_job(cases[i][0]);
        check_contains(check_status(run_kernwise("run", "job.yaml"), 2).errors,
                       "job.yaml:", cases[i][1]);
    }
}
