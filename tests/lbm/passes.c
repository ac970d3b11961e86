/* Two steps in a pass against single steps, which agreement.c holds to the textbook. */
#include "lbm/helpers.h"

/* A start that differs from cell to cell, so that a population from a wrong place shows. */
static void stir(kw_lbm_params *params)
{
    const size_t count =
        3 * (size_t)(params->size[0] * params->size[1] * KWI_MAX(params->size[2], 1));
    double *velocities = temporary(count, sizeof *velocities);
    kwi_random random = {7};
    for (size_t i = 0; i < count; i++)
        velocities[i] = 1e-4 * (double)kwi_random_below(&random, 400) - 0.02;
    params->velocities = velocities;
}

/* Calls start and end at both odd and even steps, in the ramp and after it. */
static void compare(kw_context *context, kw_lbm_params params, double tolerance)
{
    static const int64_t calls[] = {4, 1, 4, 3};
    stir(&params);
    params.ramp = 4;
    params.streaming = KW_LBM_FASTEST;
    steer(context, "fuse=2");
    kw_lbm *fused = make_solver(context, &params);
    check(kw_lbm_describe(fused)->steps_per_pass == 2, "it has no pass");
    params.streaming = kw_lbm_describe(fused)->streaming;
    steer(context, "fuse=no");
    kw_lbm *plain = make_solver(context, &params);
    for (size_t i = 0; i < (is_simulated() ? 1 : KWI_COUNT(calls)); i++) {
        check_ok(kw_lbm_step(fused, calls[i]));
        for (int64_t step = 0; step < calls[i]; step++)
            check_ok(kw_lbm_step(plain, 1));
        const double apart = largest_difference(read_flow(fused), read_flow(plain));
        check(apart <= tolerance, "it is off by %g after call %zu", apart, i);
    }
}

DEAR_TEST(passes_over_a_plane_with_a_lid_and_a_disc_across_a_periodic_face_match_single_steps)
{
    const kw_lbm_obstacle disc = {KW_LBM_CYLINDER, .centre = {1.2, 4.4}, .radius = 2.6};
    compare(context,
            (kw_lbm_params){"D2Q9",
                            {277, 9},
                            0.07,
                            .collision = KW_LBM_TRT,
                            .force = {1e-4, -2e-4},
                            .faces = {[KW_Y_LOW] = {KW_LBM_WALL}, {KW_LBM_WALL, {0.05}}},
                            .obstacles = &disc,
                            .obstacle_count = 1},
            1e-6);
}

DEVICE_TEST(
    passes_along_a_channel_whose_ends_meet_a_slip_face_a_wall_and_obstacles_match_single_steps)
{
    const kw_lbm_obstacle bodies[] = {
        {KW_LBM_CYLINDER, .centre = {20.3, 5.4}, .radius = 1.6},
        {KW_LBM_BOX, .from = {19, 10}, .to = {21, 11}, .is_staircase = true},
        {KW_LBM_BOX, .from = {0, 4}, .to = {2, 6}, .is_staircase = true}};
    compare(context,
            (kw_lbm_params){"D2Q9",
                            {21, 15},
                            0.005,
                            .collision = KW_LBM_TRT,
                            .faces = {{KW_LBM_INLET, {0.04, 0.01}},
                                      {KW_LBM_OUTLET, .density = 1.01},
                                      {KW_LBM_SLIP},
                                      {KW_LBM_WALL}},
                            .obstacles = bodies,
                            .obstacle_count = 3},
            1e-6);
}

DEAR_TEST(passes_through_a_tunnel_with_a_sphere_and_a_staircase_match_single_steps)
{
    const kw_lbm_obstacle bodies[] = {
        {KW_LBM_SPHERE, .centre = {31.3, 15.6, 0.7}, .radius = 3.4},
        {KW_LBM_BOX, .from = {62, 5, 3}, .to = {71, 8, 6}, .is_staircase = true}};
    compare(context,
            (kw_lbm_params){"D3Q19",
                            {71, 21, 10},
                            0.003,
                            .collision = KW_LBM_CUMULANT,
                            .faces = {{KW_LBM_INLET, {0.04}},
                                      {KW_LBM_OUTLET},
                                      {KW_LBM_FAR_FIELD, {0.04}},
                                      {KW_LBM_WALL}},
                            .obstacles = bodies,
                            .obstacle_count = 2},
            1e-6);
}

DEAR_TEST(passes_in_half_between_slip_faces_leave_the_bits_of_single_steps)
{
    steer(context, "deterministic=yes");
    compare(context,
            (kw_lbm_params){"D2Q9",
                            {48, 11},
                            0.02,
                            .faces = {{KW_LBM_WALL}, {KW_LBM_WALL}, {KW_LBM_SLIP}, {KW_LBM_SLIP}},
                            .precision = KW_F16},
            0);
}

HARDWARE_TEST(a_pinned_pass_that_a_flow_cannot_have_is_refused_with_the_reason)
{
    kw_lbm *solver = NULL;
    steer(context, "fuse=2");
    check_fails(
        kw_lbm_create(context, &(kw_lbm_params){"D2Q9", {8, 8}, .diffusivity = 0.1}, &solver),
        KW_ERROR_INPUT, "cannot have fuse=2: it carries heat or a concentration");
    steer(context, "fuse=3");
    check_fails(kw_lbm_create(context, &(kw_lbm_params){"D2Q9", {8, 8}, 0.1}, &solver),
                KW_ERROR_INPUT, "its passes have two steps");
}
