/* A case in SI units: choosing its time step, and taking it to those of the lattice.
 *
 * Lengths become cells as they are read. Everything else is first taken to cells and steps of one
 * second. Once the speeds are known the step shrinks, and again once the viscosity is. */
#include <math.h>

#include "job/case/case.h"
#include "lbm/solver.h"

/* In lattice units: the speed that the flow is expected to reach, and the viscosity of tau = 1. */
static const double usual_speed = 0.05, largest_viscosity = 1.0 / 6;

/* The speed of a turbulent channel, over the root of its force times its width. */
static const double turbulent_speed = 15;

kw_status kwj_read_units(kwj_case *flow)
{
    const kwj_node node = kwj_get(flow->root, "units");
    flow->units = (kwm_units){1, 1, 1};
    if (!(flow->is_si = node.yaml != NULL))
        return KW_OK;
    KWI_TRY(KWJ_CHECK_MAP(node, "cell", "density", "step"));
    KWI_TRY(kwj_require(kwj_get(node, "cell"), "0.01"));
    KWI_TRY(kwj_read_positive(kwj_get(node, "cell"), &flow->units.length));
    flow->params.spacing = flow->units.length;
    if (kwj_get(flow->root, "diffusivity").yaml)
        return kwj_get(node, "density").yaml
                   ? kwj_fail(node, "advection-diffusion needs no density: drop it")
                   : KW_OK;
    if (kwj_get(flow->root, "tau").yaml)
        return kwj_fail(kwj_get(flow->root, "tau"), "'tau' is in lattice units: give a viscosity");
    if (kwj_get(kwj_get(flow->root, "initial"), "density").yaml)
        return kwj_fail(kwj_get(flow->root, "initial"),
                        "in SI units the density is that of 'units': drop this one");
    KWI_TRY(kwj_require(kwj_get(node, "density"), "1.2"));
    return kwj_read_positive(kwj_get(node, "density"), &flow->units.density);
}

kw_status kwj_read_size_in_metres(kwj_case *flow, kwj_node node)
{
    double size[3] = {0};
    KWI_TRY(kwj_read_vector(flow, node, size));
    for (int axis = 0; axis < flow->axes; axis++) {
        const double cells = size[axis] / flow->units.length;
        if (!(cells > 0.5 && cells < 0x1p30 && fabs(cells - round(cells)) < 1e-3))
            return kwj_fail(node, "along %c, %g m is %g cells of %g m: make that a whole number",
                            "xyz"[axis], size[axis], cells, flow -> units.length);
        flow->params.size[axis] = llround(cells);
    }
    return KW_OK;
}

kw_status kwj_read_steps(const kwj_case *flow, kwj_node node, int64_t least, int64_t *steps)
{
    if (!flow->is_si || !node.yaml)
        return kwj_integer(node, least, INT64_MAX / 2, steps);
    double seconds = 0;
    KWI_TRY((least ? kwj_read_positive : kwj_read_real)(node, &seconds));
    if (!(seconds >= 0 && seconds / flow->units.time < 0x1p60))
        return kwj_fail(node, "'%s' takes seconds, from 0 to %.3g", node.name,
                        0x1p60 * flow->units.time);
    *steps = KWI_MAX(least, llround(seconds / flow->units.time));
    return KW_OK;
}

static void multiply(double *values, size_t count, double factor)
{
    for (size_t i = 0; values && i < count; i++)
        values[i] *= factor;
}

static bool has_pressure(const kw_lbm_face *face)
{
    return face->kind == KW_LBM_OUTLET || face->kind == KW_LBM_PRESSURE ||
           face->kind == KW_LBM_FORCED_DENSITY;
}

/* Multiplies each speed by `factor`, and each acceleration by `factor` times `more`. */
static void scale_motion(kwj_case *flow, double factor, double more)
{
    kw_lbm_params *params = &flow->params;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        multiply(params->faces[face].velocity, 3, factor);
    multiply(params->velocity, 3, factor);
    if (flow->velocities.values)
        multiply(flow->velocities.values, kwi_tensor_count(&flow->velocities), factor);
    multiply(params->force, 3, factor * more);
    multiply(flow->heat.buoyancy, 3, factor * more);
    flow->speed *= factor;
}

static void scale_step(kwj_case *flow, double factor)
{
    flow->units.time *= factor;
    scale_motion(flow, factor, factor);
    flow->params.viscosity *= factor;
    flow->params.diffusivity *= factor;
    flow->heat.diffusivity *= factor;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        if (has_pressure(&flow->params.faces[face]) && !kwj_get(flow->root, "diffusivity").yaml)
            flow->params.faces[face].density =
                1 + 3 * (flow->pressures[face] - flow->units.pressure) / kwj_unit(flow, 1, -1, -2);
}

static double length_of(const double *vector, int axes)
{
    return hypot(hypot(vector[0], vector[1]), axes > 2 ? vector[2] : 0);
}

static double side_of(const kwj_case *flow, double (*choose)(double, double), bool is_walled)
{
    double side = NAN;
    for (int axis = 0; axis < flow->axes; axis++)
        if (!is_walled || flow->params.faces[2 * (size_t)axis].kind == KW_LBM_WALL)
            side = choose(side, (double)flow->params.size[axis]);
    return side;
}

/* The pressure over the density that drives the flow through the domain. */
static double head_of(const kwj_case *flow)
{
    double drop = 0;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        if (has_pressure(&flow->params.faces[face]))
            drop = fmax(drop, flow->pressures[face] - flow->units.pressure);
    return drop / kwj_unit(flow, 1, -1, -2) +
           length_of(flow->params.force, 3) * side_of(flow, fmax, false);
}

/* The greatest speed that is given, or that of a free fall through the domain. */
static double plain_speed(const kwj_case *flow)
{
    const kw_lbm_params *params = &flow->params;
    double speed = fmax(flow->speed, length_of(params->velocity, 3));
    for (int face = 0; face < KW_FACE_COUNT; face++)
        speed = fmax(speed, length_of(params->faces[face].velocity, 3));
    for (size_t i = 0; params->velocities && i < kwi_tensor_count(&flow->velocities);
         i += (size_t)flow->axes)
        speed = fmax(speed, length_of(params->velocities + i, flow->axes));
    const double lift = length_of(flow->heat.buoyancy, 3) * flow->temperature_span;
    return fmax(speed, sqrt(2 * head_of(flow) + lift * side_of(flow, fmax, false) / 2));
}

kw_status kwj_guess_step(kwj_case *flow)
{
    if (!flow->is_si)
        return KW_OK;
    kwm_units *units = &flow->units;
    double least = INFINITY;
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        flow->pressures[face] = flow->params.faces[face].density;
        least =
            has_pressure(&flow->params.faces[face]) ? fmin(least, flow->pressures[face]) : least;
    }
    units->pressure = isinf(least) ? 0 : least;
    scale_motion(flow, 1 / units->length, 1);
    multiply(flow->params.force, 3, 1 / units->density);
    flow->heat.diffusivity /= units->length * units->length;
    const double speed = plain_speed(flow);
    scale_step(flow, speed > 0 ? usual_speed / speed : 1);
    return KW_OK;
}

kw_status kwj_choose_step(kwj_case *flow)
{
    if (!flow->is_si)
        return KW_OK;
    const kw_lbm_params *params = &flow->params;
    const double longest = side_of(flow, fmax, false), width = side_of(flow, fmin, true),
                 push = head_of(flow) / longest;
    double speed = plain_speed(flow);
    /* With nothing in its way, a driven flow grows until the walls hold it. */
    if (!kwj_get(kwj_get(flow->root, "reference"), "velocity").yaml && params->viscosity > 0) {
        const double room = fmin(width, longest);
        speed = fmax(speed, fmin(push * room * room / (8 * params->viscosity),
                                 turbulent_speed * sqrt(push * room)));
    }
    /* The pressure that pushes a viscous flow along a duct must hardly compress it. */
    if (kwm_lbm_feeding_faces(params))
        speed = fmax(speed, sqrt(12 * params->viscosity * flow->speed * longest) / width);
    const double transport =
        fmax(fmax(params->viscosity, params->diffusivity), flow->heat.diffusivity);
    double step = flow->units.time * fmin(usual_speed / speed, largest_viscosity / transport);
    KWI_TRY(kwj_read_positive(kwj_get(kwj_get(flow->root, "units"), "step"), &step));
    scale_step(flow, isfinite(step) ? step / flow->units.time : 1);
    return KW_OK;
}
