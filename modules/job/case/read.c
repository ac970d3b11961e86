/* Reading a case: its lattice, its fluid and its start. */
#include "job/case/case.h"

#include <math.h>
#include <string.h>

#include "lbm/method.h"
#include "lbm/profile.h"

const char *const kwj_collision_names[KW_LBM_AUTO + 1] = {"bgk", "trt", "cumulant", "auto"};

static kw_status read_domain(kwj_case *flow)
{
    static const char *const lattices[] = {"D2Q9", "D2Q5", "D3Q7", "D3Q19", "D3Q27"};
    const kwj_node lattice = kwj_get(flow->root, "lattice"), size = kwj_get(flow->root, "size");
    size_t index = 0;
    KWI_TRY(kwj_require(lattice, "D2Q9"));
    KWI_TRY(KWJ_CHOICE(lattice, lattices, &index));
    flow->params.lattice = lattices[index];
    flow->axes = lattices[index][1] - '0';
    KWI_TRY(kwj_require(size, flow->axes == 2 ? "[128, 128]" : "[64, 64, 64]"));
    if (kwj_count(size) != (size_t)flow->axes)
        return kwj_fail(size, "the lattice %s needs a size of %d numbers", lattices[index],
                        flow->axes);
    if (flow->is_si)
        return kwj_read_size_in_metres(flow, size);
    return kwj_integers(size, kwj_count(size), 1, 1 << 30, flow->params.size);
}

static kw_status read_method(kwj_case *flow)
{
    static const char *const precisions[] = {"f32", "f64", "f16"};
    static const char *const patterns[] = {"AA", "AB", "SSS", "auto"}, *const layouts[] = {"SoA",
                                                                                           "AoS"};
    static const char *const dispatches[] = {"box", "list"};
    size_t collision = KW_LBM_AUTO, precision = 0, pattern = KW_LBM_FASTEST, layout = 0,
           dispatch = 0;
    const kwj_node root = flow->root;
    KWI_TRY(KWJ_CHOICE(kwj_get(root, "collision"), kwj_collision_names, &collision));
    KWI_TRY(KWJ_CHOICE(kwj_get(root, "precision"), precisions, &precision));
    KWI_TRY(KWJ_CHOICE(kwj_get(root, "streaming"), patterns, &pattern));
    KWI_TRY(KWJ_CHOICE(kwj_get(root, "layout"), layouts, &layout));
    KWI_TRY(KWJ_CHOICE(kwj_get(root, "dispatch"), dispatches, &dispatch));
    kw_lbm_params *params = &flow->params;
    params->collision = (kw_lbm_collision)collision;
    params->precision = (kw_type)precision;
    params->streaming = (kw_lbm_streaming)pattern;
    params->order = (kw_order)layout;
    params->uses_list = dispatch;
    KWI_TRY(kwj_read_positive(kwj_get(root, "magic"), &params->magic));
    KWI_TRY(kwj_read_real(kwj_get(root, "smagorinsky"), &params->smagorinsky));
    return kwj_read_vector(flow, kwj_get(root, "force"), params->force);
}

static bool is_advected(const kwj_case *flow)
{
    return kwj_get(flow->root, "diffusivity").yaml;
}

/* The first of the two keys that is there. */
static kwj_node either(kwj_node map, const char *key, const char *other)
{
    return kwj_get(map, key).yaml ? kwj_get(map, key) : kwj_get(map, other);
}

static kwj_node density_node(const kwj_case *flow)
{
    return either(kwj_get(flow->root, "initial"), "density", "concentration");
}

static kwj_node velocity_node(const kwj_case *flow)
{
    return is_advected(flow) ? kwj_get(flow->root, "advection")
                             : kwj_get(kwj_get(flow->root, "initial"), "velocity");
}

static kw_status read_start(kwj_case *flow)
{
    const kwj_node initial = kwj_get(flow->root, "initial");
    const kwj_node density = density_node(flow), velocity = velocity_node(flow);
    KWI_TRY(is_advected(flow) ? KWJ_CHECK_MAP(initial, "concentration")
                              : KWJ_CHECK_MAP(initial, "density", "velocity"));
    if (!is_advected(flow) && kwj_get(flow->root, "advection").yaml)
        return kwj_fail(kwj_get(flow->root, "advection"),
                        "'advection' belongs to advection-diffusion: give a 'diffusivity'");
    const char *text = "";
    KWI_TRY(kwj_text(density, &text));
    if (kwi_contains_word(text, ".npy"))
        KWI_TRY(kwj_read_cells(flow, density, 1, &flow->densities));
    else
        KWI_TRY((is_advected(flow) ? kwj_read_real : kwj_read_positive)(density,
                                                                        &flow->params.density));
    text = "";
    if (kwj_is_scalar(velocity) && !kwj_text(velocity, &text) && kwi_contains_word(text, ".npy"))
        KWI_TRY(kwj_read_cells(flow, velocity, flow->axes, &flow->velocities));
    else
        KWI_TRY(kwj_read_vector(flow, velocity, flow->params.velocity));
    flow->params.densities = flow->densities.values;
    flow->params.velocities = flow->velocities.values;
    return KW_OK;
}

static bool is_walled(const kwj_case *flow, int axis)
{
    return flow->params.faces[2 * (size_t)axis].kind != KW_LBM_PERIODIC;
}

/* The fastest face, by its mean. */
static kw_status guess_speed(kwj_case *flow)
{
    const double *way = flow->params.force;
    for (int index = 0; index < KW_FACE_COUNT; index++) {
        const double *velocity = flow->params.faces[index].velocity;
        double share = 1;
        KWI_TRY(kwj_locate(kwj_get(flow->root, "faces"),
                           kwm_lbm_mean_share(&flow->params, index, &share)));
        const double speed = share * hypot(hypot(velocity[0], velocity[1]), velocity[2]);
        way = speed > flow->speed ? velocity : way;
        flow->speed = fmax(flow->speed, speed);
    }
    for (int axis = 0; axis < flow->axes; axis++)
        flow->main_axis = fabs(way[axis]) > fabs(way[flow->main_axis]) ? axis : flow->main_axis;
    return KW_OK;
}

/* The diameter of a single round obstacle, or with none the least distance between two faces. */
static void guess_length(kwj_case *flow)
{
    const kw_lbm_obstacle *first = flow->obstacles;
    const size_t count = flow->params.obstacle_count;
    for (int axis = 0; !count && axis < flow->axes; axis++)
        if (is_walled(flow, axis) &&
            (flow->length == 0 || (double)flow->params.size[axis] < flow->length))
            flow->length = (double)flow->params.size[axis];
    if (count == 1)
        flow->length = 2 * first->radius;
    if (count == 1 && first->shape == KW_LBM_SPHERE)
        flow->area = M_PI * first->radius * first->radius;
    const int64_t span = flow->params.size[first->axis / 2];
    if (count == 1 && first->shape == KW_LBM_CYLINDER)
        flow->area = flow->length * (first->length > 0 ? first->length : (double)span);
}

static kw_status read_in_units(kwj_node node, double unit, double *value)
{
    KWI_TRY(kwj_read_positive(node, value));
    *value /= node.yaml ? unit : 1;
    return KW_OK;
}

static kw_status read_reference(kwj_case *flow)
{
    const kwj_node node = kwj_get(flow->root, "reference");
    KWI_TRY(KWJ_CHECK_MAP(node, "length", "velocity", "area"));
    KWI_TRY(guess_speed(flow));
    guess_length(flow);
    KWI_TRY(kwj_read_length(flow, kwj_get(node, "length"), &flow->length));
    KWI_TRY(read_in_units(kwj_get(node, "velocity"), kwj_unit(flow, 0, 1, -1), &flow->speed));
    flow->area = flow->axes == 2 ? flow->length : flow->area;
    return read_in_units(kwj_get(node, "area"), kwj_unit(flow, 0, flow->axes - 1, 0), &flow->area);
}

static kw_status read_transport(kwj_case *flow, kwj_node *given)
{
    static const char *const keys[] = {"viscosity", "tau", "reynolds", "diffusivity"};
    for (size_t i = 0; i < KWI_COUNT(keys); i++) {
        const kwj_node node = kwj_get(flow->root, keys[i]);
        if (node.yaml && given->yaml)
            return kwj_fail(node, "'%s' and '%s' are both given: keep one", given->name, node.name);
        *given = node.yaml || i == 0 ? node : *given;
    }
    KWI_TRY(kwj_require(*given, "0.1"));
    double *viscosity = &flow->params.viscosity;
    if (is_advected(flow))
        return read_in_units(*given, kwj_unit(flow, 0, 2, -1), &flow->params.diffusivity);
    KWI_TRY(kwj_read_real(*given, viscosity));
    if (kwi_same_word(given->name, "tau")) {
        if (*viscosity <= 0.5)
            return kwj_fail(*given, "tau is %g, but must be above 0.5", *viscosity);
        *viscosity = (*viscosity - 0.5) / 3;
    }
    if (!kwi_same_word(given->name, "reynolds")) {
        *viscosity /= kwj_unit(flow, 0, 2, -1);
        return KW_OK;
    }
    KWI_TRY(kwj_read_positive(*given, viscosity));
    if (flow->length == 0 || flow->speed == 0)
        return kwj_fail(*given,
                        "this case does not show what %s the Reynolds number refers to: "
                        "add 'reference: {length: 100, velocity: 0.05}'",
                        flow->length == 0 ? "length" : "velocity");
    *viscosity = flow->speed * flow->length / *viscosity;
    return KW_OK;
}

/* Lets the library judge the case, and finds the line that it objects to. */
static kw_status check_case(const kwj_case *flow, const kw_lbm_params *params, kwj_node transport)
{
    kw_lbm_fault fault = {0};
    const kw_status status = kw_lbm_check(params, &fault);
    if (!status)
        return KW_OK;
    kwj_node node = kwj_get(flow->root, fault.member);
    if (strcmp(fault.member, "faces") == 0)
        node = kwj_get(node, kwj_face_names[fault.index]);
    else if (strcmp(fault.member, "obstacles") == 0)
        node = kwj_item(node, fault.index);
    else if (strcmp(fault.member, "viscosity") == 0)
        node = transport;
    else if (strcmp(fault.member, "density") == 0)
        node = density_node(flow);
    else if (strcmp(fault.member, "velocity") == 0)
        node = velocity_node(flow);
    return kwj_locate(node, status);
}

kw_status kwj_case_read(kw_job *job)
{
    kwj_case *flow = job->state;
    kwj_node transport = {0};
    flow->job = job;
    flow->root = job->root;
    KWI_TRY(KWJ_CHECK_MAP(
        flow->root, "lattice", "size", "viscosity", "tau", "reynolds", "reference", "diffusivity",
        "advection", "collision", "magic", "smagorinsky", "force", "faces", "ramp", "obstacles",
        "initial", "precision", "streaming", "layout", "dispatch", "steps", "steady", "output",
        "log", "probes", "checkpoint", "version", "average", "heat", "units", "time"));
    KWI_TRY(kwj_read_units(flow));
    KWI_TRY(read_domain(flow));
    KWI_TRY(read_method(flow));
    KWI_TRY(kwj_read_faces(flow));
    KWI_TRY(kwj_read_obstacles(flow));
    KWI_TRY(read_start(flow));
    KWI_TRY(kwj_read_heat(flow));
    flow->temperature_span = kwm_lbm_temperature_span(&flow->params);
    KWI_TRY(kwj_guess_step(flow));
    /* The reference needs sound obstacles, and the viscosity may need the reference. */
    kw_lbm_params draft = flow->params;
    *(is_advected(flow) ? &draft.diffusivity : &draft.viscosity) = 1;
    KWI_TRY(check_case(flow, &draft, flow->root));
    KWI_TRY(read_reference(flow));
    KWI_TRY(read_transport(flow, &transport));
    KWI_TRY(kwj_choose_step(flow));
    KWI_TRY(check_case(flow, &flow->params, transport));
    return kwj_read_schedule(flow);
}
