/* Pressure, slip and far-field faces, and inlets: against theory, or against a mirrored domain. */
#include <math.h>

#include "lbm/helpers.h"
#include "lbm/profile.h"

DEAR_TEST(a_pressure_drives_the_flow_of_poiseuille_at_any_tau)
{
    enum { LENGTH = 12, WIDTH = 12 };
    static const double taus[] = {0.505, 0.52, 1.5};
    for (size_t i = 0; i < 2 * KWI_COUNT(taus); i++) {
        const double viscosity = (taus[i / 2] - 0.5) / 3, mean = fmin(0.02, 2e-4 / viscosity);
        const kw_lbm_face_kind kind = i % 2 ? KW_LBM_PRESSURE : KW_LBM_OUTLET;
        const double drop = 36 * viscosity * mean * LENGTH / (WIDTH * WIDTH);
        kw_lbm *solver = make_solver(
            context, &(kw_lbm_params){"D2Q9",
                                      {LENGTH, WIDTH},
                                      viscosity,
                                      .collision = KW_LBM_AUTO,
                                      .faces = {{kind, .density = 1 + drop}, {kind}, WALLS_ALONG_X},
                                      .ramp = KW_LBM_SMOOTH_START,
                                      .precision = KW_F64});
        check_ok(kw_lbm_step(solver, 500 + (int64_t)(0.7 * WIDTH * WIDTH / viscosity)));
        check_near(totals_of(solver).velocity[0], mean, 0.02 * mean);
    }
}

DEAR_TEST(a_pressure_drives_the_flow_of_hagen_and_poiseuille_through_a_round_pipe)
{
    enum { LENGTH = 20, SIDE = 14 };
    const double radius = 6.3, viscosity = 0.04, drop = 1e-4;
    const kw_lbm_obstacle pipe = {KW_LBM_CYLINDER, .centre = {0, 7, 7}, .radius = radius,
                                  .is_inverted = true};
    kw_lbm *solver = make_solver(
        context,
        &(kw_lbm_params){"D3Q19",
                         {LENGTH, SIDE, SIDE},
                         viscosity,
                         .collision = KW_LBM_AUTO,
                         .faces = {{KW_LBM_PRESSURE, .density = 1 + 3 * drop}, {KW_LBM_PRESSURE}},
                         .obstacles = &pipe,
                         .obstacle_count = 1,
                         .ramp = KW_LBM_SMOOTH_START});
    check_ok(kw_lbm_step(solver, 1500));
    const double flux =
        totals_of(solver).velocity[0] * (double)kw_lbm_describe(solver)->fluid_cells / LENGTH;
    const double expected = M_PI * pow(radius, 4) * drop / (8 * viscosity * LENGTH);
    check_near(flux, expected, 0.02 * expected);
    double force[3];
    check_ok(kw_lbm_force(solver, 0, force));
    const double push = drop * (double)kw_lbm_describe(solver)->fluid_cells / LENGTH;
    check_near(force[0], push, 0.03 * push);
}

/* What is left of a pulse of density after so many steps. Sound crosses the duct in 170. */
static double echo(kw_context *context, kw_lbm_face low, kw_lbm_face high, int steps)
{
    enum { LENGTH = 96 };
    double density[LENGTH], left = 0;
    for (int i = 0; i < LENGTH; i++)
        density[i] = 1 + 1e-3 * exp(-pow((i - 48) / 12.0, 2));
    const flow found = solve(context,
                             &(kw_lbm_params){"D2Q9",
                                              {LENGTH, 1},
                                              0.02,
                                              .faces = {low, high},
                                              .velocity = {0.05},
                                              .densities = density,
                                              .precision = KW_F64},
                             steps);
    for (size_t i = 0; i < LENGTH; i++)
        left =
            fmax(left, fabs(found.density[i] - 1) + sqrt(3) * fabs(found.velocity[2 * i] - 0.05));
    return left / 1e-3;
}

DEAR_TEST(sound_leaves_by_inlets_outlets_and_far_fields)
{
    const kw_lbm_face inlet = {KW_LBM_INLET, {0.05}}, outlet = {KW_LBM_OUTLET},
                      far = {KW_LBM_FAR_FIELD, {0.05}},
                      rigid_inlet = {KW_LBM_INLET, {0.05}, .is_rigid = true},
                      rigid_outlet = {KW_LBM_OUTLET, .is_rigid = true};
    check_near(echo(context, inlet, outlet, 2000), 0, 0.01);
    check_near(echo(context, inlet, rigid_outlet, 2000), 0, 0.01);
    check_near(echo(context, rigid_inlet, outlet, 2000), 0, 0.1);
    check_near(echo(context, far, far, 2000), 0, 1e-4);
    /* The first echo alone. */
    check(echo(context, far, outlet, 150) < 0.4 * echo(context, far, rigid_outlet, 150),
          "an outlet has sent the pulse back");
    check(echo(context, rigid_inlet, rigid_outlet, 2000) > 0.2,
          "rigid faces have let the sound out");
}

enum { HALF = 4, SIDE = 2 * HALF };

/* A flow that is its own mirror image in each plane at 0 and at HALF. */
static flow solve_mirrored(kw_context *context, kw_lbm_params params, int side)
{
    const size_t cells = (size_t)side * (size_t)side * (size_t)side;
    double *u = temporary(3 * cells, sizeof *u);
    for (size_t n = 0; n < 3 * cells; n++) {
        u[n] = 0.02 * (double)(1 + n % 3);
        for (size_t axis = 0, rest = n / 3; axis < 3; axis++, rest /= (size_t)side) {
            const double angle = M_PI * ((double)(rest % (size_t)side) + 0.5) / HALF;
            u[n] *= axis == n % 3 ? sin(angle) : 0.3 + cos(angle);
        }
    }
    params.size[0] = params.size[1] = params.size[2] = side;
    params.velocities = u;
    return solve(context, &params, 9);
}

DEAR_TEST(slip_faces_are_mirrors_at_their_edges_too)
{
    kw_lbm_params params = {"D3Q19", .viscosity = 0.03};
    const flow whole = solve_mirrored(context, params, SIDE);
    for (int face = 0; face < KW_FACE_COUNT; face++)
        params.faces[face].kind = KW_LBM_SLIP;
    const flow part = solve_mirrored(context, params, HALF);
    for (int64_t n = 0; n < 3 * part.cells; n++) {
        const int64_t cell = n / 3, same = cell % HALF + SIDE * (cell / HALF % HALF +
                                                                 SIDE * (cell / HALF / HALF));
        check_near(part.velocity[n], whole.velocity[3 * same + n % 3], 1e-7);
    }
}

DEAR_TEST(a_uniform_stream_passes_between_slip_faces_unchanged)
{
    const flow found =
        solve(context,
              &(kw_lbm_params){
                  "D2Q9",
                  {8, 5},
                  0.02,
                  .faces = {{KW_LBM_INLET, {0.05}}, {KW_LBM_OUTLET}, {KW_LBM_SLIP}, {KW_LBM_SLIP}},
                  .ramp = KW_LBM_SMOOTH_START,
                  .precision = KW_F64},
              3001);
    for (int64_t n = 0; n < 2 * found.cells; n++)
        check_near(found.velocity[n], n % 2 ? 0 : 0.05, 1e-9);
}

DEAR_TEST(the_inlet_of_a_round_pipe_has_the_profile_of_a_pipe)
{
    enum { LENGTH = 3, WIDTH = 18 };
    const double radius = 8, peak = 0.01;
    const kw_lbm_obstacle pipe = {KW_LBM_CYLINDER, .centre = {0, 9, 9}, .radius = radius,
                                  .is_inverted = true};
    const kw_lbm_params params = {
        "D3Q19",
        {LENGTH, WIDTH, WIDTH},
        0.1,
        .collision = KW_LBM_TRT,
        .faces = {{KW_LBM_INLET, {peak}, .is_parabolic = true}, {KW_LBM_OUTLET}},
        .obstacles = &pipe,
        .obstacle_count = 1};
    double share = 0;
    check_ok(kwm_lbm_mean_share(&params, KW_X_LOW, &share));
    check_near(share, 0.5, 0.02);
    const flow found = solve(context, &params, 400);
    for (int64_t row = 0; row < found.cells / LENGTH; row++) {
        const int64_t j = row % WIDTH, k = row / WIDTH;
        const double r = hypot((double)j - 8.5, (double)k - 8.5) / radius;
        check_near(found.velocity[3 * (row * LENGTH + 1)], peak * fmax(1 - r * r, 0), 0.05 * peak);
    }
}
