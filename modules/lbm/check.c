/* What makes a case contradict itself. */
#include <inttypes.h>
#include <math.h>

#include "lbm/solver.h"

enum { MOST_OBSTACLES = UINT16_MAX, LONGEST_SIDE = 1 << 30 };
static const double most_cells = 0x1p44, farthest = 0x1p40;

typedef struct review {
    const kw_lbm_params *params;
    const kwm_lattice *lattice;
    kw_lbm_fault fault;
} review;

/* Refuses `name` if `condition` holds. */
#define REFUSE(condition, name, ...)                                                               \
    KWI_TRY((condition) ? (in->fault.member = (name), kwi_fail(KW_ERROR_INPUT, __VA_ARGS__))       \
                        : KW_OK)

static bool are_tame(const double *numbers, size_t count)
{
    while (count && fabs(numbers[count - 1]) < farthest)
        count--;
    return !count;
}

static double length_of(const double vector[3])
{
    return hypot(hypot(vector[0], vector[1]), vector[2]);
}

static kw_status check_vector(review *in, const char *member, const char *what,
                              const double vector[3])
{
    const double limit = 1 / sqrt(in->lattice->stiffness);
    REFUSE(in->lattice->axes == 2 && vector[2] != 0, member,
           "%s has a part along z, but %s is two-dimensional", what, in->lattice->name);
    REFUSE(!(length_of(vector) < limit), member,
           "%s is %g, which is not below the speed of sound, %.3f: in lattice units, keep it "
           "under 0.1",
           what, length_of(vector), limit);
    return KW_OK;
}

static kw_status check_size(review *in)
{
    const int64_t *size = in->params->size;
    const kwm_lattice *lattice = in->lattice;
    REFUSE(lattice->axes == 2 && size[2] != 0 && size[2] != 1, "size",
           "size has three numbers, but %s is two-dimensional: drop one, or use D3Q19",
           lattice->name);
    double cells = 1;
    for (int axis = 0; axis < lattice->axes; axis++) {
        REFUSE(size[axis] < 1 || size[axis] > LONGEST_SIDE, "size",
               "%s needs a size from 1 to %d along each of its %d axes, and along %c it is "
               "%" PRId64,
               lattice->name, LONGEST_SIDE, lattice->axes, "xyz"[axis], size[axis]);
        cells *= (double)size[axis];
    }
    REFUSE(cells > most_cells, "size", "size makes %.3g cells, and the limit is %.3g", cells,
           most_cells);
    return KW_OK;
}

static kw_status check_model(review *in)
{
    const kw_lbm_params *params = in->params;
    const bool is_advected = kwm_lbm_is_advected(params);
    const char *name = is_advected ? "diffusivity" : "viscosity";
    const double transport = is_advected ? params->diffusivity : params->viscosity;
    const double tau = 0.5 + in->lattice->stiffness * transport;
    REFUSE(is_advected && params->viscosity != 0, "diffusivity",
           "a case is either a flow or advection-diffusion: give a viscosity or a diffusivity");
    REFUSE(!is_advected && in->lattice->directions < 9, "lattice",
           "%s has too few directions for a flow, and serves advection-diffusion: give it a "
           "diffusivity, or use D2Q9 or D3Q19",
           in->lattice->name);
    REFUSE(!(tau > 0.5 && tau < farthest), name,
           "%s %g makes tau %g, which must be above 0.5: give a positive %s", name, transport, tau,
           name);
    REFUSE(params->precision != KW_F64 && (float)(1 / tau) >= 2, name,
           "%s %g makes tau 0.5 in single precision: raise it, or use f64", name, transport);
    REFUSE(params->collision > KW_LBM_AUTO, "collision", "collision is no kw_lbm_collision");
    REFUSE(is_advected && params->collision == KW_LBM_CUMULANT, "collision",
           "the cumulant collision is for flows: drop it");
    REFUSE(!(params->magic >= 0 && params->magic < farthest), "magic", "magic must be positive");
    REFUSE(params->magic != 0 && params->collision != KW_LBM_TRT, "magic",
           "magic belongs to the collision TRT: choose that, or drop it");
    REFUSE(!(params->smagorinsky >= 0 && params->smagorinsky <= 1), "smagorinsky",
           "smagorinsky must lie from 0 to 1; 0.1 to 0.2 is usual");
    REFUSE(is_advected && params->smagorinsky != 0, "smagorinsky",
           "advection-diffusion has no eddies: drop smagorinsky");
    REFUSE(is_advected && length_of(params->force) != 0, "force",
           "advection-diffusion feels no force: drop it");
    return check_vector(in, "force", "the force", params->force);
}

static kw_status check_storage(review *in)
{
    const kw_lbm_params *params = in->params;
    REFUSE(params->precision > KW_F16, "precision", "precision must be f16, f32 or f64");
    REFUSE(params->streaming > KW_LBM_AB && params->streaming != KW_LBM_FASTEST, "streaming",
           "the solver streams by AA or AB; SSS is for generated source");
    REFUSE(!(params->spacing >= 0 && params->spacing < farthest), "spacing",
           "spacing must be positive");
    REFUSE(params->order > KW_AOS, "order", "order is no kw_order");
    REFUSE(params->ramp < KW_LBM_SMOOTH_START, "ramp", "ramp must be a number of steps from 0 up");
    return KW_OK;
}

static kw_status check_face_kind(review *in, int index, const char *name)
{
    const kw_lbm_face *face = &in->params->faces[index];
    const kw_lbm_face_kind kind = face->kind;
    REFUSE(kind > KW_LBM_FAR_FIELD, "faces", "%s has no kw_lbm_face_kind", name);
    REFUSE(index / 2 >= in->lattice->axes && kind != KW_LBM_PERIODIC, "faces",
           "%s is given, but %s is two-dimensional", name, in->lattice->name);
    REFUSE(kind != KW_LBM_PERIODIC && in->params->faces[index ^ 1].kind == KW_LBM_PERIODIC, "faces",
           "%s is not periodic, but the face %c%c opposite it is, as is any that is left out: "
           "give both or neither",
           name, "xyz"[index / 2], index % 2 ? '-' : '+');
    if (kwm_lbm_is_advected(in->params))
        REFUSE(length_of(face->velocity) != 0 || kind == KW_LBM_INLET ||
                   kind == KW_LBM_FORCED_VELOCITY || kind == KW_LBM_FORCED_DENSITY ||
                   kind > KW_LBM_SLIP || (kind == KW_LBM_OUTLET && face->density != 0),
               "faces",
               "%s sets a flow, but this is advection-diffusion: use a plain wall or outlet, or a "
               "fixed concentration",
               name);
    else
        REFUSE(kind == KW_LBM_FIXED_VALUE, "faces",
               "%s fixes a concentration, but this is a flow: use an outlet", name);
    REFUSE(kind > KW_LBM_WALL && kind != KW_LBM_SLIP && in->params->size[index / 2] < 3, "faces",
           "%s needs at least 3 cells along %c", name, "xyz"[index / 2]);
    return KW_OK;
}

static kw_status check_face(review *in, int index)
{
    const kw_lbm_face *faces = in->params->faces, *face = &faces[index];
    const char name[] = {'f', 'a', 'c', 'e', ' ', "xyz"[index / 2], index % 2 ? '+' : '-', '\0'};
    const bool flows = face->kind == KW_LBM_INLET || face->kind == KW_LBM_FORCED_VELOCITY;
    KWI_CHECK_RESERVED(face, "kw_lbm_face");
    KWI_TRY(check_face_kind(in, index, name));
    if (check_vector(in, "faces", "its velocity", face->velocity))
        return kwi_fail(KW_ERROR_INPUT, "%s: %s", name, kw_last_error());
    REFUSE(face->kind == KW_LBM_WALL && face->velocity[index / 2] != 0, "faces",
           "%s is a wall, which can only slide, but its velocity goes through it: make it an inlet",
           name);
    REFUSE(!flows && face->kind != KW_LBM_WALL && face->kind != KW_LBM_FAR_FIELD &&
               length_of(face->velocity) != 0,
           "faces", "%s has a velocity, which its kind does not take", name);
    REFUSE(face->is_parabolic &&
               (!flows || (!in->params->obstacle_count &&
                           faces[(index + 2) % KW_FACE_COUNT].kind == KW_LBM_PERIODIC &&
                           faces[(index + 4) % KW_FACE_COUNT].kind == KW_LBM_PERIODIC)),
           "faces", "%s is parabolic, which only an inlet between walls can be", name);
    REFUSE(face->is_rigid && face->kind != KW_LBM_INLET && face->kind != KW_LBM_OUTLET, "faces",
           "%s is rigid, which only an inlet or an outlet can be", name);
    REFUSE(!are_tame(&face->density, 1) || (!kwm_lbm_is_advected(in->params) && face->density < 0),
           "faces", "%s has the density %g; in lattice units it is near 1", name, face->density);
    return KW_OK;
}

static kw_status check_obstacle(review *in, const kw_lbm_obstacle *obstacle)
{
    const kw_lbm_shape shape = obstacle->shape;
    KWI_CHECK_RESERVED(obstacle, "kw_lbm_obstacle");
    REFUSE(shape > KW_LBM_MESH || obstacle->axis >= KW_FACE_COUNT, "obstacles",
           "it has no known shape or axis");
    REFUSE(
        !are_tame(obstacle->from, 3) || !are_tame(obstacle->to, 3) ||
            !are_tame(obstacle->centre, 3) || !(obstacle->length >= 0) ||
            (obstacle->triangles && !are_tame(obstacle->triangles, 9 * obstacle->triangle_count)),
        "obstacles", "it has a negative length, or a coordinate beyond %.0e", farthest);
    for (int axis = 0; shape == KW_LBM_BOX && axis < in->lattice->axes; axis++)
        REFUSE(obstacle->from[axis] >= obstacle->to[axis], "obstacles",
               "'from' must lie below 'to' along %c", "xyz"[axis]);
    REFUSE((shape == KW_LBM_SPHERE || shape == KW_LBM_CYLINDER) && !(obstacle->radius > 0),
           "obstacles", "its radius must be positive");
    REFUSE((shape == KW_LBM_MASK && !obstacle->mask) ||
               (shape == KW_LBM_MESH && !obstacle->triangles),
           "obstacles", "its mask or its triangles are NULL");
    return KW_OK;
}

static kw_status check_parts(review *in)
{
    const kw_lbm_params *params = in->params;
    size_t *index = &in->fault.index;
    for (*index = 0; *index < KW_FACE_COUNT; ++*index)
        KWI_TRY(check_face(in, (int)*index));
    *index = 0;
    REFUSE(params->obstacle_count > MOST_OBSTACLES ||
               (params->obstacle_count && !params->obstacles),
           "obstacles", "there may be up to %d obstacles: give more as one mask", MOST_OBSTACLES);
    for (; *index < params->obstacle_count; ++*index)
        if (check_obstacle(in, &params->obstacles[*index]))
            return kwi_fail(KW_ERROR_INPUT, "obstacle %zu of %zu: %s", *index + 1,
                            params->obstacle_count, kw_last_error());
    *index = 0;
    return KW_OK;
}

static kw_status check_start(review *in)
{
    const kw_lbm_params *params = in->params;
    const int axes = in->lattice->axes;
    const int64_t *size = params->size, cells = size[0] * size[1] * (axes > 2 ? size[2] : 1);
    const double least = kwm_lbm_is_advected(params) ? -farthest : 0;
    REFUSE(!(params->density >= least && params->density < farthest), "density",
           "the starting density is %g; in lattice units it is near 1", params->density);
    KWI_TRY(check_vector(in, "velocity", "the starting velocity", params->velocity));
    for (int64_t cell = 0; (params->densities || params->velocities) && cell < cells; cell++) {
        double square = 0;
        for (int axis = 0; params->velocities && axis < axes; axis++)
            square +=
                params->velocities[cell * axes + axis] * params->velocities[cell * axes + axis];
        const bool is_too_fast = !(square * in->lattice->stiffness < 1);
        const double density = params->densities ? params->densities[cell] : 1;
        REFUSE(is_too_fast || !(density > least && density < farthest),
               is_too_fast ? "velocity" : "density",
               "the cell at x = %" PRId64 ", y = %" PRId64 ", z = %" PRId64
               " starts with density %g and speed %g; in lattice units they are near 1, and "
               "under 0.1",
               cell % size[0], cell / size[0] % size[1], cell / size[0] / size[1], density,
               sqrt(square));
    }
    return KW_OK;
}

static kw_status check_heat(review *in)
{
    const kw_lbm_params *params = in->params;
    const kw_lbm_heat *heat = params->heat;
    bool is_heated = false, is_tame = true;
    for (const kw_lbm_face *face = params->faces; face < params->faces + KW_FACE_COUNT; face++) {
        REFUSE(face->has_temperature && face->kind == KW_LBM_PERIODIC, "heat",
               "a periodic face cannot have a temperature");
        is_heated |= face->has_temperature != 0;
        is_tame &= are_tame(&face->temperature, 1);
    }
    for (size_t i = 0; i < params->obstacle_count; i++) {
        is_heated |= params->obstacles[i].has_temperature;
        is_tame &= are_tame(&params->obstacles[i].temperature, 1);
    }
    REFUSE(is_heated && !heat, "heat", "a surface has a temperature, but the case has no heat");
    if (!heat)
        return KW_OK;
    KWI_CHECK_RESERVED(heat, "kw_lbm_heat");
    REFUSE(kwm_lbm_is_advected(params) || kwm_lbm_faces_of(params, KW_LBM_FORCED_VELOCITY) ||
               kwm_lbm_faces_of(params, KW_LBM_FORCED_DENSITY),
           "heat",
           "heat needs a flow with no forced face: give a viscosity, and use inlets and outlets");
    REFUSE(!(heat->diffusivity > 0 && heat->diffusivity < farthest), "heat",
           "heat needs a positive diffusivity");
    const int64_t cells = params->size[0] * params->size[1] * KWI_MAX(params->size[2], 1);
    REFUSE(!is_tame || !are_tame((double[]){heat->initial, heat->neutral}, 2) ||
               (heat->temperatures && !are_tame(heat->temperatures, (size_t)cells)),
           "heat", "a temperature is no number, or beyond %.0e", farthest);
    REFUSE(!are_tame(heat->buoyancy, 3) || (in->lattice->axes == 2 && heat->buoyancy[2] != 0),
           "heat", "the buoyancy must be finite, and lie along the axes of %s", in->lattice->name);
    return KW_OK;
}

static kw_status check_all(review *in)
{
    KWI_CHECK_RESERVED(in->params, "kw_lbm_params");
    in->fault.member = "lattice";
    KWI_TRY(kwm_lattice_find(in->params->lattice, &in->lattice));
    KWI_TRY(check_model(in));
    KWI_TRY(check_size(in));
    KWI_TRY(check_storage(in));
    KWI_TRY(check_parts(in));
    KWI_TRY(check_heat(in));
    return check_start(in);
}

kw_status kw_lbm_check(const kw_lbm_params *params, kw_lbm_fault *fault)
{
    KWI_REQUIRE(params);
    review in = {params, .fault = {"reserved"}};
    const kw_status status = check_all(&in);
    if (status && fault)
        *fault = in.fault;
    return status;
}
