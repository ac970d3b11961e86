/* What the solver chooses where the case leaves it open: the lattice of a concentration, the
 * collision, the length of a smooth start, and the scale of half storage. */
#include "lbm/method.h"

#include <math.h>

#include "lbm/solver.h"

/* TRT is exact for slow flow at any tau, but stable only while viscosity rules on the scale of a
 * cell. These are Reynolds numbers of one cell: any tau will do below the first. */
static const double creeping = 1, resolved = 8, least_trt_tau = 0.52;

/* A smooth start lasts this many steps for each cell of the longest side, which is a little over
 * two crossings of sound. Between faces that all reflect sound it takes longer to leave none. */
enum { RAMP_PER_CELL = 4, RAMP_PER_CELL_IF_TRAPPED = 12 };

/* Half ends at 2^16. The populations of a flow stay below 2, and a concentration may grow 64-fold.
 */
enum { FLOW_EXPONENT = 15, CONCENTRATION_EXPONENT = 9, LARGEST_EXPONENT = 60 };

static double length_of(const double *vector, int axes)
{
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] +
                (axes > 2 ? vector[2] * vector[2] : 0));
}

static int64_t longest_side(const kw_lbm *lbm)
{
    const int64_t *size = lbm->params.size;
    return KWI_MAX(size[0], KWI_MAX(size[1], size[2]));
}

/* Returns the speed of the fastest starting cell. */
static double find_speed_and_density(kw_lbm *lbm, const kw_lbm_params *params)
{
    kw_lbm_info *info = &lbm->info;
    double starting = params->velocities ? 0 : length_of(params->velocity, info->axes), sum = 0;
    for (int64_t cell = 0; params->velocities && cell < info->cells; cell++)
        starting = fmax(starting, length_of(params->velocities + cell * info->axes, info->axes));
    info->speed = starting;
    for (int face = 0; face < 2 * info->axes; face++)
        info->speed = fmax(info->speed, length_of(params->faces[face].velocity, info->axes));
    info->mach = info->speed * sqrt(lbm->lattice->stiffness);
    for (int64_t cell = 0; params->densities && cell < info->cells; cell++)
        sum += params->densities[cell];
    lbm->mean_density =
        params->densities ? sum / (double)info->cells : 1 + kwm_lbm_excess(params, params->density);
    return starting;
}

/* The most by which the densities of two faces differ. */
static double density_drop(const kw_lbm_params *params)
{
    double least = INFINITY, most = -INFINITY;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        if (kwm_lbm_holding_faces(params) >> face & 1) {
            least = fmin(least, kwm_lbm_excess(params, params->faces[face].density));
            most = fmax(most, kwm_lbm_excess(params, params->faces[face].density));
        }
    return fmax(most - least, 0);
}

static void widen(double range[2], bool is_given, double value)
{
    range[0] = is_given ? fmin(range[0], value) : range[0];
    range[1] = is_given ? fmax(range[1], value) : range[1];
}

double kwm_lbm_temperature_span(const kw_lbm_params *params)
{
    const kw_lbm_heat *heat = params->heat;
    if (!heat)
        return 0;
    double range[2] = {heat->initial, heat->initial};
    for (int face = 0; face < KW_FACE_COUNT; face++)
        widen(range, params->faces[face].has_temperature, params->faces[face].temperature);
    for (size_t i = 0; i < params->obstacle_count; i++)
        widen(range, params->obstacles[i].has_temperature, params->obstacles[i].temperature);
    const int64_t cells = params->size[0] * params->size[1] * KWI_MAX(params->size[2], 1);
    for (int64_t cell = 0; heat->temperatures && cell < cells; cell++)
        widen(range, true, heat->temperatures[cell]);
    return range[1] - range[0];
}

/* A flow that a force or a pressure drives is taken to fall freely through the domain once. */
static kw_lbm_collision choose_collision(const kw_lbm *lbm, const kw_lbm_params *params)
{
    if (kwm_lbm_is_advected(params))
        return lbm->info.tau > 1 ? KW_LBM_TRT : KW_LBM_BGK;
    if (kwm_lbm_faces_of(params, KW_LBM_FORCED_VELOCITY) |
        kwm_lbm_faces_of(params, KW_LBM_FORCED_DENSITY))
        return KW_LBM_BGK;
    const double lift = length_of(lbm->heat.buoyancy, 3) * kwm_lbm_temperature_span(params) / 4;
    const double head =
        density_drop(params) / 3 + (length_of(params->force, 3) + lift) * (double)longest_side(lbm);
    const double reynolds = fmax(lbm->info.speed, sqrt(2 * head)) / params->viscosity;
    const bool is_viscous =
        reynolds < creeping || (reynolds < resolved && lbm->info.tau >= least_trt_tau);
    return is_viscous && params->smagorinsky == 0 ? KW_LBM_TRT : KW_LBM_CUMULANT;
}

/* Stress is even in the velocity, and a diffusive flux is odd. */
static void choose_rates(kw_lbm *lbm, const kw_lbm_params *params)
{
    const bool is_advected = kwm_lbm_is_advected(params);
    const bool is_open = params->collision == KW_LBM_AUTO;
    const double tau = lbm->info.tau;
    lbm->info.collision = is_open ? choose_collision(lbm, params) : params->collision;
    const double partner =
        lbm->info.collision == KW_LBM_CUMULANT
            ? 1
            : kwm_partner_tau(lbm->info.collision, is_open && is_advected ? 0.25 : params->magic,
                              tau);
    lbm->even_rate = 1 / (is_advected ? partner : tau);
    lbm->odd_rate = 1 / (is_advected ? tau : partner);
}

/* A fluid that moves already has no start to smooth, and sliding walls make next to no sound. */
static int64_t choose_ramp(const kw_lbm *lbm, double starting_speed)
{
    const kw_lbm_params *params = &lbm->params;
    if (params->ramp != KW_LBM_SMOOTH_START)
        return params->ramp;
    if (starting_speed > 0 || kwm_lbm_is_advected(params))
        return 0;
    if (kwm_lbm_feeding_faces(params))
        return RAMP_PER_CELL * longest_side(lbm);
    return density_drop(params) > 0 && !kwm_lbm_faces_of(params, KW_LBM_FORCED_DENSITY)
               ? RAMP_PER_CELL_IF_TRAPPED * longest_side(lbm)
               : 0;
}

static int choose_exponent(const kw_lbm *lbm, const kw_lbm_params *params)
{
    if (params->precision != KW_F16 || !kwm_lbm_is_advected(params))
        return params->precision == KW_F16 ? FLOW_EXPONENT : 0;
    double largest = fabs(params->density);
    for (int face = 0; face < KW_FACE_COUNT; face++)
        largest = fmax(largest, fabs(params->faces[face].density));
    for (int64_t cell = 0; params->densities && cell < lbm->info.cells; cell++)
        largest = fmax(largest, fabs(params->densities[cell]));
    return KWI_MIN(CONCENTRATION_EXPONENT - (largest > 0 ? ilogb(largest) : 0), LARGEST_EXPONENT);
}

/* An outlet that gives way adds to the inertia of the fluid. So where a difference of pressure or a
 * force drives the flow, it holds its own at each instant. */
static int choose_soft_faces(const kw_lbm_params *params)
{
    const bool is_pushed =
        density_drop(params) > 0 ||
        (!kwm_lbm_feeding_faces(params) && (params->heat || length_of(params->force, 3) > 0));
    int faces = kwm_lbm_faces_of(params, KW_LBM_INLET);
    faces |= is_pushed || kwm_lbm_is_advected(params) ? 0 : kwm_lbm_faces_of(params, KW_LBM_OUTLET);
    for (int face = 0; face < KW_FACE_COUNT; face++)
        faces &= ~((params->faces[face].is_rigid != 0) << face);
    return faces;
}

void kwm_lbm_choose_method(kw_lbm *lbm, const kw_lbm_params *params)
{
    const double starting_speed = find_speed_and_density(lbm, params);
    choose_rates(lbm, params);
    lbm->info.ramp = choose_ramp(lbm, starting_speed);
    lbm->exponent = choose_exponent(lbm, params);
    lbm->soft_faces = choose_soft_faces(params);
    /* An inlet follows the density over two crossings of sound, which damps the slowest wave best.
     */
    lbm->settling = lbm->soft_faces ? 1 / (2 * sqrt(3) * (double)longest_side(lbm)) : 0;
}
