/* Each lattice, storage and streaming pattern against the textbook, on drawn cases. */
#include <math.h>

#include "lbm/helpers.h"

static double draw(kwi_random *random, double reach)
{
    return reach * ((double)kwi_random_below(random, 2001) / 1000 - 1);
}

static void draw_velocity(kwi_random *random, int axes, int still_axis, double *velocity)
{
    for (int axis = 0; axis < axes; axis++)
        velocity[axis] = axis == still_axis ? 0 : draw(random, 0.05);
}

/* The faces of one axis take turns at each kind. Those of the next slide or are periodic. */
static void draw_faces(kwi_random *random, int turn, int axes, kw_lbm_params *params)
{
    static const kw_lbm_face_kind kinds[][2][2] = {
        {{KW_LBM_PERIODIC, KW_LBM_PERIODIC}, {KW_LBM_PERIODIC, KW_LBM_PERIODIC}},
        {{KW_LBM_INLET, KW_LBM_OUTLET}, {KW_LBM_FIXED_VALUE, KW_LBM_OUTLET}},
        {{KW_LBM_WALL, KW_LBM_WALL}, {KW_LBM_WALL, KW_LBM_WALL}},
        {{KW_LBM_OUTLET, KW_LBM_INLET}, {KW_LBM_OUTLET, KW_LBM_FIXED_VALUE}},
        {{KW_LBM_FORCED_VELOCITY, KW_LBM_FORCED_DENSITY}, {KW_LBM_FIXED_VALUE, KW_LBM_WALL}}};
    const bool is_advected = params->diffusivity > 0;
    const int first = (int)kwi_random_below(random, (uint64_t)axes), second = (first + 1) % axes;
    for (int face = 0; face < 2 * axes; face++)
        if (face / 2 != first && face % 2 == 0 && kwi_random_below(random, 3))
            params->faces[face].kind = params->faces[face + 1].kind = KW_LBM_WALL;
    kw_lbm_face *lid = &params->faces[2 * second + (int)kwi_random_below(random, 2)];
    const bool slides = lid->kind == KW_LBM_WALL && !is_advected && turn % 5 != 3;
    if (slides)
        draw_velocity(random, axes, second, lid->velocity);
    for (int side = 0; side < 2; side++) {
        kw_lbm_face *face = &params->faces[2 * first + side];
        /* The forced moments of a Smagorinsky fluid relax at its molecular rate. */
        face->kind = kinds[turn % (params->smagorinsky > 0 ? 4 : 5)][is_advected][side];
        if (face->kind == KW_LBM_INLET || face->kind == KW_LBM_FORCED_VELOCITY) {
            draw_velocity(random, axes, -1, face->velocity);
            face->is_parabolic = lid->kind == KW_LBM_WALL && kwi_random_below(random, 2);
            face->is_rigid = face->kind == KW_LBM_INLET && turn % 4 == 0;
        } else if (face->kind > KW_LBM_WALL && !(is_advected && face->kind == KW_LBM_OUTLET)) {
            face->density = slides ? 1 : 1 + draw(random, 0.02);
            face->is_rigid = face->kind == KW_LBM_OUTLET && turn % 3 == 1;
        }
    }
}

/* The mean density is 1. Most of a long row is free of solids, so that whole vectors are. */
static void draw_cells(kwi_random *random, int axes, kw_lbm_params *params)
{
    const size_t cells = (size_t)(params->size[0] * params->size[1] * KWI_MAX(params->size[2], 1));
    double *density = temporary(cells, sizeof *density), *u = temporary(3 * cells, sizeof *u);
    uint8_t *mask = temporary(cells, 1);
    for (size_t cell = 0; cell < cells; cell++) {
        density[cell] =
            cell % 2 ? 2 - density[cell - 1] : 1 + draw(random, 0.02 * (cell + 1 < cells));
        draw_velocity(random, axes, -1, u + cell * (size_t)axes);
        mask[cell] = cell == cells / 2 || !kwi_random_below(random, params->size[0] > 16 ? 150 : 9);
    }
    /* A solid would give a parabolic face another profile. */
    for (size_t n = 0; n < cells * KW_FACE_COUNT; n++) {
        const int64_t cell = (int64_t)(n / KW_FACE_COUNT), *size = params->size;
        const int64_t at[3] = {cell % size[0], cell / size[0] % size[1], cell / size[0] / size[1]};
        const size_t face = n % KW_FACE_COUNT;
        if (params->faces[face].is_parabolic && at[face / 2] == (face % 2 ? size[face / 2] - 1 : 0))
            mask[cell] = 0;
    }
    size_t solids = 0;
    for (size_t cell = 0; cell < cells; cell++)
        solids += mask[cell];
    const int64_t *size = params->size;
    mask[1 + size[0] * (1 + size[1] * (axes > 2))] |= !solids;
    kw_lbm_obstacle *obstacle = temporary(1, sizeof *obstacle);
    *obstacle = (kw_lbm_obstacle){KW_LBM_MASK, .mask = mask};
    params->obstacles = obstacle;
    params->obstacle_count = 1;
    params->densities = density;
    params->velocities = u;
}

static void compare_turn(kw_context *context, kw_lbm_params params, int turn, double tolerance)
{
    kwi_random random = {(uint64_t)turn + 1};
    const int axes = params.lattice[1] - '0';
    for (int axis = 0; axis < axes; axis++)
        params.size[axis] = 3 + (int64_t)kwi_random_below(&random, is_simulated() ? 2 : 4);
    params.size[0] += turn % 2 || is_simulated() ? 0 : 44 + turn;
    params.collision = turn % 3 ? KW_LBM_TRT : KW_LBM_BGK;
    params.magic = turn % 3 == 2 ? 0.25 : 0;
    params.ramp = turn % 2 ? 3 : 0;
    draw_faces(&random, turn, axes, &params);
    draw_cells(&random, axes, &params);

    kw_lbm *solver = make_solver(context, &params);
    for (int steps = 4; steps <= 5; steps++) {
        check_ok(kw_lbm_step(solver, steps - kw_lbm_describe(solver)->step));
        const flow expected = solve_by_textbook(&params, steps);
        const double apart = largest_difference(read_flow(solver), expected);
        check(apart < tolerance, "turn %d is off by %g after %d steps", turn, apart, steps);
        double force[3];
        for (int axis = 0; params.viscosity > 0 && axis < axes; axis++) {
            check_ok(kw_lbm_force(solver, 0, force));
            check_near(force[axis], expected.force[axis], 10 * tolerance);
        }
    }
    kw_lbm_destroy(solver);
}

static void compare(kw_context *context, kw_lbm_params params)
{
    static const double tolerances[] = {[KW_F32] = 1e-6, [KW_F64] = 1e-14, [KW_F16] = 3e-4};
    for (int turn = 0; turn < (is_simulated() ? 5 : 20); turn++)
        compare_turn(context, params, turn, tolerances[params.precision]);
}

DEVICE_TEST(a_forced_plane_flow_in_place_follows_the_textbook)
{
    compare(context, (kw_lbm_params){"D2Q9", .viscosity = 0.07, .force = {1e-3, -2e-3},
                                     .precision = KW_F64});
}

DEAR_TEST(d3q19_in_place_follows_the_textbook)
{
    compare(context, (kw_lbm_params){"D3Q19", .viscosity = 0.03});
}

DEAR_TEST(d3q27_with_eddies_by_list_in_two_arrays_of_structures_follows_the_textbook)
{
    steer(context, "vector_size_x=1");
    compare(context, (kw_lbm_params){"D3Q27", .viscosity = 0.005, .smagorinsky = 0.4,
                                     .force = {1e-3, -2e-3, 5e-4}, .precision = KW_F64,
                                     .streaming = KW_LBM_AB, .order = KW_AOS, .uses_list = true});
}

DEAR_TEST(advection_and_diffusion_in_place_in_structures_follow_the_textbook)
{
    steer(context, "vector_size_x=1");
    compare(context, (kw_lbm_params){"D3Q7", .diffusivity = 0.05, .order = KW_AOS});
}

DEAR_TEST(half_storage_in_two_arrays_follows_the_textbook)
{
    steer(context, "vector_size_x=1");
    compare(context, (kw_lbm_params){"D2Q9", .viscosity = 0.07, .precision = KW_F16,
                                     .streaming = KW_LBM_AB});
}
