/* Flows whose answers are known, at small sizes. bench/lbm/validate.py has the full ones. */
#include <math.h>

#include "lbm/helpers.h"

static double poiseuille_error(kw_context *context, int64_t width, kw_lbm_collision collision)
{
    const double h = (double)width, viscosity = 0.2, peak = 0.4 / h;
    const flow found = solve(context,
                             &(kw_lbm_params){"D2Q9",
                                              {1, width},
                                              viscosity,
                                              .collision = collision,
                                              .force = {8 * viscosity * peak / (h * h)},
                                              .faces = {WALLS_ALONG_X},
                                              .precision = KW_F64},
                             14 * width * width);
    double error = 0;
    for (int64_t j = 0; j < width; j++) {
        const double y = ((double)j + 0.5) / h;
        error = fmax(error, fabs(found.velocity[2 * j] / peak - 4 * y * (1 - y)));
    }
    return error;
}

DEAR_TEST(poiseuille_flow_is_of_second_order_under_bgk_and_exact_under_trt)
{
    const double coarse = poiseuille_error(context, 8, KW_LBM_BGK);
    check_near(log2(coarse / poiseuille_error(context, 16, KW_LBM_BGK)), 2, 0.05);
    check_near(poiseuille_error(context, 8, KW_LBM_TRT), 0, 1e-10);
}

static double vortex_error(kw_context *context, int64_t side)
{
    const double k = 2 * M_PI / (double)side, speed = 0.8 / (double)side, viscosity = 0.05;
    const int64_t cells = side * side, steps = cells / 4;
    double *density = temporary((size_t)cells, sizeof *density);
    double *u = temporary(2 * (size_t)cells, sizeof *u), error = 0;
    for (int64_t j = 0, cell = 0; j < side; j++)
        for (int64_t i = 0; i < side; i++, cell++) {
            const double x = k * (double)i, y = k * (double)j;
            density[cell] = 1 + 0.75 * speed * speed * (cos(2 * x) + cos(2 * y));
            u[2 * cell] = speed * sin(x) * cos(y);
            u[2 * cell + 1] = -speed * cos(x) * sin(y);
        }
    const flow found = solve(context,
                             &(kw_lbm_params){"D2Q9",
                                              {side, side},
                                              viscosity,
                                              .densities = density,
                                              .velocities = u,
                                              .precision = KW_F64},
                             steps);
    const double decay = exp(-2 * viscosity * k * k * (double)steps);
    for (int64_t i = 0; i < 2 * cells; i++)
        error = fmax(error, fabs(found.velocity[i] - decay * u[i]) / (decay * speed));
    return error;
}

DEAR_TEST(the_decaying_vortex_is_of_second_order)
{
    const double fine = vortex_error(context, 32);
    check_near(log2(vortex_error(context, 16) / fine), 2, 0.1);
    check_near(fine, 0, 0.01);
}

DEAR_TEST(the_cavity_at_re_100_meets_ghia)
{
    /* y and u on the centre line: Ghia, Ghia and Shin, J. Comput. Phys. 48 (1982), table I. */
    static const double table[][2] = {{0.9531, 0.68717},  {0.8516, 0.23151},  {0.7344, 0.00332},
                                      {0.6172, -0.13641}, {0.5000, -0.20581}, {0.4531, -0.21090},
                                      {0.2813, -0.15662}, {0.1719, -0.10150}, {0.0547, -0.03717}};
    enum { SIDE = 49 };
    const flow found =
        solve(context,
              &(kw_lbm_params){
                  "D2Q9",
                  {SIDE, SIDE},
                  0.1 * SIDE / 100,
                  .collision = KW_LBM_TRT,
                  .faces = {{KW_LBM_WALL}, {KW_LBM_WALL}, {KW_LBM_WALL}, {KW_LBM_WALL, {0.1}}},
                  .precision = KW_F64},
              8000);
    for (size_t i = 0; i < KWI_COUNT(table); i++) {
        const double row = table[i][0] * SIDE - 0.5, part = row - floor(row);
        const double *below = found.velocity + 2 * ((int64_t)row * SIDE + SIDE / 2);
        check_near(((1 - part) * below[0] + part * below[2 * (size_t)SIDE]) / 0.1, table[i][1],
                   0.012);
    }
}

DEAR_TEST(mass_is_kept_where_sliding_walls_meet_each_other_and_obstacles)
{
    const kw_lbm_obstacle corner = {KW_LBM_BOX, .from = {0, 9}, .to = {4, 12}};
    kw_lbm *solver = make_solver(context, &(kw_lbm_params){"D2Q9",
                                                           {15, 12},
                                                           0.05,
                                                           .faces = {{KW_LBM_WALL},
                                                                     {KW_LBM_WALL, {0, -0.07}},
                                                                     {KW_LBM_WALL, {0.03}},
                                                                     {KW_LBM_WALL, {0.1}}},
                                                           .obstacles = &corner,
                                                           .obstacle_count = 1,
                                                           .precision = KW_F64});
    check_ok(kw_lbm_step(solver, 2001));
    const kw_lbm_totals totals = totals_of(solver);
    check(totals.fluid_cells == 15 * 12 - 12 && totals.greatest_speed > 0.05, "nothing flows");
    check_near(totals.mass, 15 * 12 - 12, 1e-11);
}

DEAR_TEST(obstacles_in_a_periodic_box_bear_all_of_the_body_force)
{
    const kw_lbm_obstacle obstacles[] = {{KW_LBM_CYLINDER, .centre = {3, 8}, .radius = 3.2},
                                         {KW_LBM_BOX, .from = {7, 6}, .to = {10, 16}}};
    kw_lbm *solver = make_solver(context, &(kw_lbm_params){"D2Q9",
                                                           {16, 16},
                                                           0.2,
                                                           .force = {1e-5, 3e-6},
                                                           .obstacles = obstacles,
                                                           .obstacle_count = 2,
                                                           .precision = KW_F64});
    double first[3], second[3];
    check_ok(kw_lbm_step(solver, 5000));
    check_ok(kw_lbm_force(solver, 0, first));
    check_ok(kw_lbm_force(solver, 1, second));
    const double fluid = (double)kw_lbm_describe(solver)->fluid_cells;
    check(first[0] > 1e-4 && second[0] > 1e-4, "one of them bears nothing");
    check_near(first[0] + second[0], 1e-5 * fluid, 1e-9);
    check_near(first[1] + second[1], 3e-6 * fluid, 1e-9);
    check_fails(kw_lbm_force(solver, 2, first), KW_ERROR_INPUT, "no obstacle 2");
}

static kw_lbm_params channel(int64_t length, int64_t width, double peak, double viscosity)
{
    return (kw_lbm_params){
        "D2Q9",
        {length, width},
        viscosity,
        .collision = KW_LBM_TRT,
        .faces = {{KW_LBM_INLET, {peak}, .is_parabolic = true}, {KW_LBM_OUTLET}, WALLS_ALONG_X},
        .precision = KW_F64};
}

DEAR_TEST(a_parabola_passes_from_inlet_to_outlet_with_the_pressure_drop_of_theory)
{
    enum { LENGTH = 32, WIDTH = 16 };
    const double peak = 0.002, viscosity = 0.1, slope = 24 * viscosity * peak / (WIDTH * WIDTH);
    const kw_lbm_params params = channel(LENGTH, WIDTH, peak, viscosity);
    const flow found = solve(context, &params, 8000);
    for (int64_t j = 0, cell = 0; j < WIDTH; j++)
        for (int64_t i = 0; i < LENGTH; i++, cell++) {
            const double y = ((double)j + 0.5) / WIDTH;
            check_near(found.velocity[2 * cell], 4 * peak * y * (1 - y), 0.015 * peak);
            check_near(found.density[cell], 1 + slope * (LENGTH - 0.5 - (double)i),
                       0.05 * slope * LENGTH);
        }
}

DEAR_TEST(the_drag_of_schaefer_and_tureks_cylinder_is_near_at_ten_cells)
{
    const kw_lbm_obstacle cylinder = {KW_LBM_CYLINDER, .centre = {20, 20}, .radius = 5};
    kw_lbm_params params = channel(128, 41, 0.06, 0.02);
    params.obstacles = &cylinder;
    params.obstacle_count = 1;
    params.ramp = 2000;
    kw_lbm *solver = make_solver(context, &params);
    double force[3];
    check_ok(kw_lbm_step(solver, 7000));
    check_ok(kw_lbm_force(solver, 0, force));
    check_near(2 * force[0] / (0.04 * 0.04 * 10), 5.58, 0.03 * 5.58);
}

DEAR_TEST(an_outlet_stays_calm_at_a_tau_near_one_half)
{
    enum { CELLS = 24 * 6 * 6 };
    double u[3 * CELLS];
    for (int i = 0; i < 3 * CELLS; i++)
        u[i] = (i % 3 ? 0 : 0.05) + 1e-4 * sin(i * i);
    const flow found = solve(context,
                             &(kw_lbm_params){"D3Q19",
                                              {24, 6, 6},
                                              0.001,
                                              .faces = {{KW_LBM_INLET, {0.05}}, {KW_LBM_OUTLET}},
                                              .velocities = u},
                             3000);
    for (size_t cell = 0; cell < CELLS; cell++)
        check_near(found.velocity[3 * cell], 0.05, 1e-3);
}

DEAR_TEST(a_wave_of_concentration_drifts_and_fades_as_theory_says)
{
    enum { LENGTH = 64, STEPS = 400 };
    const double k = 2 * M_PI / LENGTH, diffusivity = 0.05, drift = 0.04;
    double start[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        start[i] = sin(k * i);
    steer(context, "vector_size_x=1");
    const flow found = solve(context,
                             &(kw_lbm_params){"D3Q7",
                                              {1, 1, LENGTH},
                                              .diffusivity = diffusivity,
                                              .velocity = {0, 0, drift},
                                              .densities = start,
                                              .order = KW_AOS},
                             STEPS);
    for (int i = 0; i < LENGTH; i++)
        check_near(found.density[i],
                   exp(-diffusivity * k * k * STEPS) * sin(k * (i - drift * STEPS)), 0.004);
}

DEAR_TEST(the_example_in_c_finds_the_drag_and_the_wake)
{
    share_builds_with_commands(context);
    const outcome result = check_status(run_program(build_path("examples/channel")), 0);
    /* Published: 5.58 and 0.85. */
    check_contains(result.output, "drag coefficient 5.7", "backward for 0.8");
}
