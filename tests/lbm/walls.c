/* Curved and thin walls, and the loads on them. */
#include <math.h>

#include "lbm/helpers.h"

static double permeability_of_cylinders(kw_context *context, double tau, double x)
{
    enum { SIDE = 20 };
    const double viscosity = (tau - 0.5) / 3, push = 1e-7;
    const kw_lbm_obstacle disc = {KW_LBM_CYLINDER, .centre = {x, x},
                                  .radius = SIDE * sqrt(0.15 / M_PI)};
    kw_lbm *solver = make_solver(context, &(kw_lbm_params){"D2Q9",
                                                           {SIDE, SIDE},
                                                           viscosity,
                                                           .collision = KW_LBM_AUTO,
                                                           .force = {push},
                                                           .obstacles = &disc,
                                                           .obstacle_count = 1,
                                                           .precision = KW_F64});
    check_ok(kw_lbm_step(solver, 1001 + (int64_t)(150 / viscosity)));
    const kw_lbm_totals totals = totals_of(solver);
    double force[3];
    check_ok(kw_lbm_force(solver, 0, force));
    check_near(force[0] / (push * (double)totals.fluid_cells), 1, 1e-3);
    return viscosity * totals.velocity[0] * (double)totals.fluid_cells /
           (push * SIDE * SIDE * SIDE * SIDE);
}

DEAR_TEST(an_array_of_cylinders_has_the_permeability_of_theory_at_any_tau_and_across_periodic_faces)
{
    /* Sangani and Acrivos, Int. J. Multiphase Flow 8 (1982), at a solid fraction c. */
    const double c = 0.15, theory = (-log(c) / 2 - 0.738 + c - 0.887 * c * c + 2.038 * c * c * c) /
                                    (4 * M_PI);
    const double middle = permeability_of_cylinders(context, 1, 10.3);
    check_near(middle, theory, 0.015 * theory);
    check_near(permeability_of_cylinders(context, 0.6, 0.3), middle, 1e-3 * theory);
    check_near(permeability_of_cylinders(context, 2, 0.3), middle, 1e-3 * theory);
}

/* The four sides of a plate that reaches through a plane domain, from y = low to high. */
static kw_lbm_obstacle plate(double low, double high)
{
    static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                     order[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    double *numbers = temporary(72, sizeof *numbers), *next = numbers;
    for (int n = 0; n < 24; n++) {
        const int *corner = corners[(n / 6 + order[n % 6][0]) % 4];
        *next++ = corner[0] ? 50 : -50;
        *next++ = corner[1] ? high : low;
        *next++ = order[n % 6][1] ? 40 : -40;
    }
    return (kw_lbm_obstacle){KW_LBM_MESH, .triangles = numbers, .triangle_count = 8};
}

DEAR_TEST(a_plate_thinner_than_a_cell_is_a_wall_where_it_lies)
{
    enum { HEIGHT = 20 };
    const double low = 3.7, high = 3.9, viscosity = 0.1, push = 1e-6, gap = HEIGHT - (high - low);
    const kw_lbm_obstacle thin = plate(low, high);
    for (kw_lbm_collision collision = KW_LBM_TRT; collision <= KW_LBM_CUMULANT; collision++) {
        kw_lbm *solver = make_solver(context, &(kw_lbm_params){"D2Q9",
                                                               {2, HEIGHT},
                                                               viscosity,
                                                               .collision = collision,
                                                               .force = {push},
                                                               .obstacles = &thin,
                                                               .obstacle_count = 1,
                                                               .precision = KW_F64});
        check(kw_lbm_describe_obstacle(solver, 0)->cells == 0, "it has cells");
        check_near(kw_lbm_describe_obstacle(solver, 0)->frontal_area[1], 2, 0);
        check_ok(kw_lbm_step(solver, 4000));
        const flow found = read_flow(solver);
        const double scale = push / (2 * viscosity);
        for (int64_t j = 0; j < HEIGHT; j++) {
            const double y = fmod((double)j + 0.5 - high + HEIGHT, HEIGHT);
            check_near(found.velocity[4 * j], scale * y * (gap - y), 0.005 * scale * gap * gap / 4);
        }
        double force[3];
        check_ok(kw_lbm_force(solver, 0, force));
        check_near(force[0], 2 * HEIGHT * push, 1e-8);
    }
}

DEAR_TEST(a_closed_domain_keeps_its_mass_around_curved_walls)
{
    const kw_lbm_obstacle disc = {KW_LBM_CYLINDER, .centre = {9.3, 8.1}, .radius = 2.7};
    kw_lbm *solver = make_solver(
        context, &(kw_lbm_params){
                     "D2Q9",
                     {15, 12},
                     0.05,
                     .faces = {{KW_LBM_WALL}, {KW_LBM_WALL}, {KW_LBM_WALL}, {KW_LBM_WALL, {0.1}}},
                     .obstacles = &disc,
                     .obstacle_count = 1,
                     .precision = KW_F64});
    check_ok(kw_lbm_step(solver, 2000));
    const kw_lbm_totals totals = totals_of(solver);
    check_near(totals.mass, (double)totals.fluid_cells, 1e-10);
}

DEAR_TEST(a_floor_feels_the_shear_of_couette_flow_and_no_ambient_pressure)
{
    const kw_lbm_obstacle floor = {KW_LBM_BOX, .from = {0, 0}, .to = {4, 2.8}};
    kw_lbm *solver = make_solver(
        context, &(kw_lbm_params){"D2Q9",
                                  {4, 12},
                                  0.1,
                                  .faces = {[KW_Y_LOW] = {KW_LBM_WALL}, {KW_LBM_WALL, {1e-4}}},
                                  .obstacles = &floor,
                                  .obstacle_count = 1,
                                  .density = 1.01,
                                  .precision = KW_F64});
    double force[3];
    check_ok(kw_lbm_step(solver, 2001));
    check_ok(kw_lbm_force(solver, 0, force));
    const double shear = 4 * 1.01 * 0.1 * 1e-4 / 9.2;
    check_near(force[0], shear, 1e-3 * shear);
    check_near(force[1], 0, 0.01 * shear);
}

DEAR_TEST(the_weight_of_fluid_in_a_tank_acts_at_its_centre)
{
    uint8_t tank[8][12];
    for (int j = 0; j < 8; j++)
        for (int i = 0; i < 12; i++)
            tank[j][i] = i < 7 || i > 10 || j < 1 || j > 4;
    kw_lbm *solver = make_solver(
        context, &(kw_lbm_params){"D2Q9",
                                  {12, 8},
                                  0.1,
                                  .force = {1e-6, -2e-6},
                                  .obstacles = &(kw_lbm_obstacle){KW_LBM_MASK, .mask = tank[0]},
                                  .obstacle_count = 1,
                                  .precision = KW_F64});
    double force[3], torque[3];
    check_ok(kw_lbm_step(solver, 1000));
    check_ok(kw_lbm_force_and_torque(solver, 0, force, torque));
    check_near(torque[2], 16 * ((9 - 6) * -2e-6 - (3 - 4) * 1e-6), 1e-10);
}
