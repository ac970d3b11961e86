/* The cumulant collision, half storage and concentrations, against theory. */
#include <math.h>

#include "lbm/helpers.h"

/* A shear wave runs along the diagonal of two axes, and a stream carries it along. */
static void check_shear_wave(kw_context *context, const char *lattice, int first, int second)
{
    enum { SIDE = 24, STEPS = 300 };
    const double k = 2 * M_PI / SIDE, viscosity = 0.01, stream = 0.05, height = 0.005;
    const int axes = lattice[1] - '0';
    kw_lbm_params params = {
        lattice, {1, 1, 1}, viscosity, .collision = KW_LBM_CUMULANT, .streaming = KW_LBM_AB};
    params.size[first] = params.size[second] = SIDE;
    double *u = temporary((size_t)3 * SIDE * SIDE, sizeof *u);
    for (int j = 0, n = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++, n += axes) {
            u[n + first] = stream + height * sin(k * (i + j));
            u[n + second] = -height * sin(k * (i + j));
        }
    params.velocities = u;
    const flow found = solve(context, &params, STEPS);
    for (int j = 0, n = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++, n += axes)
            check_near(found.velocity[n + second],
                       -height * exp(-2 * viscosity * k * k * STEPS) *
                           sin(k * (i + j - stream * STEPS)),
                       0.03 * height);
}

DEAR_TEST(a_shear_wave_drifts_and_fades_under_the_cumulant_collision)
{
    steer(context, "vector_size_x=1");
    check_shear_wave(context, "D2Q9", 0, 1);
    check_shear_wave(context, "D3Q19", 0, 2);
    check_shear_wave(context, "D3Q27", 1, 2);
}

DEAR_TEST(the_wake_of_a_cylinder_stays_bounded_at_a_reynolds_number_of_a_million)
{
    const kw_lbm_obstacle disc = {KW_LBM_CYLINDER, .centre = {16, 16.3}, .radius = 4};
    kw_lbm *solver =
        make_solver(context, &(kw_lbm_params){"D2Q9",
                                              {64, 32},
                                              0.05 * 8 / 1e6,
                                              .collision = KW_LBM_AUTO,
                                              .faces = {{KW_LBM_INLET, {0.05}}, {KW_LBM_OUTLET}},
                                              .ramp = KW_LBM_SMOOTH_START,
                                              .obstacles = &disc,
                                              .obstacle_count = 1});
    check(kw_lbm_describe(solver)->collision == KW_LBM_CUMULANT, "another was chosen");
    check_ok(kw_lbm_step(solver, 6000));
    const kw_lbm_totals totals = totals_of(solver);
    check_near(totals.velocity[0], 0.05, 0.004);
    check_near(totals.greatest_speed, 0.13, 0.07);
}

DEAR_TEST(so_does_that_of_a_sphere_in_a_tunnel_that_starts_from_rest)
{
    const kw_lbm_obstacle ball = {KW_LBM_SPHERE, .centre = {10, 8.3, 7.8}, .radius = 2.5};
    const kw_lbm_face slip = {KW_LBM_SLIP};
    kw_lbm *solver = make_solver(
        context,
        &(kw_lbm_params){"D3Q19",
                         {28, 16, 16},
                         0.05 * 5 / 1e6,
                         .collision = KW_LBM_AUTO,
                         .faces = {{KW_LBM_INLET, {0.05}}, {KW_LBM_OUTLET}, slip, slip, slip, slip},
                         .ramp = KW_LBM_SMOOTH_START,
                         .obstacles = &ball,
                         .obstacle_count = 1});
    check_ok(kw_lbm_step(solver, 2000));
    const kw_lbm_totals totals = totals_of(solver);
    check_near(totals.velocity[0], 0.05, 0.002);
    check_near(totals.greatest_speed, 0.08, 0.03);
}

/* At Re 200 the wake reaches the outlet, and at a tau of 5 the outlet gives way to sound with no
 * damping. */
DEAR_TEST(an_outlet_stirs_up_nothing_in_a_slow_flow)
{
    const kw_lbm_obstacle ball = {KW_LBM_SPHERE, .centre = {10.5, 5.6, 6.3}, .radius = 3};
    static const double viscosities[] = {3e-4, 1.5};
    for (size_t i = 0; i < KWI_COUNT(viscosities); i++) {
        kw_lbm *solver = make_solver(
            context, &(kw_lbm_params){"D3Q19",
                                      {30, 12, 12},
                                      viscosities[i],
                                      .collision = KW_LBM_AUTO,
                                      .faces = {{KW_LBM_INLET, {0.01}}, {KW_LBM_OUTLET}},
                                      .ramp = KW_LBM_SMOOTH_START,
                                      .obstacles = &ball,
                                      .obstacle_count = 1});
        check_ok(kw_lbm_step(solver, 8000));
        check_near(totals_of(solver).greatest_speed, 0.016, 0.004);
    }
}

DEAR_TEST(a_lid_that_starts_at_once_at_a_reynolds_number_of_a_million_drives_nothing_faster)
{
    const kw_lbm_face wall = {KW_LBM_WALL};
    kw_lbm *solver =
        make_solver(context, &(kw_lbm_params){"D2Q9",
                                              {36, 20},
                                              0.08 * 20 / 1e6,
                                              .collision = KW_LBM_AUTO,
                                              .faces = {wall, wall, wall, {KW_LBM_WALL, {0.08}}}});
    check_ok(kw_lbm_step(solver, 5000));
    check_near(totals_of(solver).greatest_speed, 0.06, 0.04);
}

DEAR_TEST(half_storage_neither_stalls_nor_loses_a_slow_flow)
{
    static const double cases[][2] = {{48, 0.05}, {12, 3e-5}};
    steer(context, "vector_size_x=1");
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        const double width = cases[i][0], peak = cases[i][1], viscosity = 0.1;
        kw_lbm *solver =
            make_solver(context, &(kw_lbm_params){"D2Q9",
                                                  {2, (int64_t)width},
                                                  viscosity,
                                                  .collision = KW_LBM_TRT,
                                                  .force = {8 * viscosity * peak / (width * width)},
                                                  .faces = {WALLS_ALONG_X},
                                                  .precision = KW_F16});
        check_ok(kw_lbm_step(solver, (int64_t)(7 * width * width)));
        check_near(totals_of(solver).velocity[0], peak * 2 / 3, 0.01 * peak);
    }
}

DEAR_TEST(half_storage_resumes_to_the_same_bits_and_passes_to_single_precision)
{
    kw_lbm_params params = {
        "D2Q9", {9, 7}, 0.1, .force = {1e-6}, .faces = {WALLS_ALONG_X}, .precision = KW_F16};
    steer(context, "vector_size_x=1");
    kw_lbm *first = make_solver(context, &params), *second = make_solver(context, &params);
    params.precision = KW_F32;
    kw_lbm *single = make_solver(context, &params);
    check_ok(kw_lbm_step(first, 21));
    check_ok(kw_lbm_save(first, "saved"));
    check_ok(kw_lbm_load(second, "saved", false));
    check_ok(kw_lbm_load(single, "saved", false));
    check_near(largest_difference(read_flow(single), read_flow(first)), 0, 1e-11);
    check_ok(kw_lbm_step(first, 3));
    check_ok(kw_lbm_step(first, 7));
    check_ok(kw_lbm_step(second, 10));
    check_near(largest_difference(read_flow(second), read_flow(first)), 0, 0);
}

DEAR_TEST(walls_and_obstacles_do_not_hinder_diffusion_along_them)
{
    enum { LENGTH = 40, STEPS = 400 };
    const double k = M_PI / LENGTH, diffusivity = 0.2;
    double start[3 * LENGTH];
    for (int n = 0; n < 3 * LENGTH; n++)
        start[n] = cos(k * (n % LENGTH + 0.5));
    const kw_lbm_obstacle lid = {KW_LBM_BOX, .from = {0, 2}, .to = {LENGTH, 3}};
    const flow found =
        solve(context,
              &(kw_lbm_params){"D2Q9",
                               {LENGTH, 3},
                               .diffusivity = diffusivity,
                               .collision = KW_LBM_AUTO,
                               .faces = {{KW_LBM_WALL}, {KW_LBM_WALL}, WALLS_ALONG_X},
                               .obstacles = &lid,
                               .obstacle_count = 1,
                               .densities = start},
              STEPS);
    for (int n = 0; n < 2 * LENGTH; n++)
        check_near(found.density[n], start[n] * exp(-diffusivity * k * k * STEPS), 1e-3);
}

DEAR_TEST(a_uniform_concentration_stays_so_in_a_flow_that_was_computed)
{
    kw_lbm_params params = {"D2Q9", {24, 20}, 0.05, .precision = KW_F64};
    const kw_lbm_face cases[][4] = {
        {{KW_LBM_WALL}, {KW_LBM_WALL}, {KW_LBM_WALL}, {KW_LBM_WALL, {0.1}}},
        {{KW_LBM_INLET, {0.05}}, {KW_LBM_OUTLET}, {KW_LBM_WALL}, {KW_LBM_WALL}}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        kw_lbm_params carried = {"D2Q9", {24, 20}, .diffusivity = 0.005, .density = 1};
        for (int face = 0; face < 4; face++) {
            params.faces[face] = cases[i][face];
            carried.faces[face] = cases[i][face].kind == KW_LBM_INLET
                                      ? (kw_lbm_face){KW_LBM_FIXED_VALUE, .density = 1}
                                      : (kw_lbm_face){cases[i][face].kind};
        }
        carried.velocities = solve(context, &params, 1000).velocity;
        const flow found = solve(context, &carried, 2000);
        for (int64_t cell = 0; cell < found.cells; cell++)
            check_near(found.density[cell], 1, 1e-4);
    }
}

TEST(nothing_that_waits_or_reads_runs_while_a_step_is_recorded)
{
    kw_context *device = open_context("");
    const kw_lbm_params params = {"D2Q9",
                                  {4, 4},
                                  0.1,
                                  .obstacles = &(kw_lbm_obstacle){KW_LBM_BOX, .to = {1, 1}},
                                  .obstacle_count = 1};
    kw_lbm *solver = make_solver(device, &params), *other = NULL;
    kw_field *fields[2];
    double numbers[3];
    check_ok(kw_step_begin(device));
    check_fails(kw_lbm_create(device, &params, &other), KW_ERROR_INPUT, "kw_lbm_create", "record");
    check_fails(kw_lbm_prepare(solver), KW_ERROR_INPUT, "kw_lbm_prepare");
    check_fails(kw_lbm_step(solver, 1), KW_ERROR_INPUT, "kw_lbm_step");
    check_fails(kw_lbm_fields(solver, false, fields, fields + 1), KW_ERROR_INPUT, "kw_lbm_fields");
    check_fails(kw_lbm_measure(solver, NULL, &(kw_lbm_totals){0}), KW_ERROR_INPUT,
                "kw_lbm_measure");
    check_fails(kw_lbm_force(solver, 0, numbers), KW_ERROR_INPUT, "kw_lbm_force");
    check_fails(kw_lbm_change(solver, numbers), KW_ERROR_INPUT, "kw_lbm_change");
    check_fails(kw_lbm_save(solver, "saved"), KW_ERROR_INPUT, "kw_lbm_save");
    check_fails(kw_lbm_load(solver, "saved", true), KW_ERROR_INPUT, "kw_lbm_load");
    check_ok(kw_step_end(device, NULL));
}
