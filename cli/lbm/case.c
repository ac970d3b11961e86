/* Reading a case: its lattice, its fluid and its start. */
#include "lbm/case.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static kw_status read_domain(lbm_case *setup)
{
    static const char *const lattices[] = {"D2Q9", "D3Q7", "D3Q19", "D3Q27"};
    const cli_node lattice = cli_get(setup->root, "lattice"), size = cli_get(setup->root, "size");
    size_t index = 0;
    KWI_TRY(cli_require(lattice, "D2Q9"));
    KWI_TRY(CLI_CHOICE(lattice, lattices, &index));
    setup->params.lattice = lattices[index];
    setup->axes = lattices[index][1] - '0';
    KWI_TRY(cli_require(size, setup->axes == 2 ? "[128, 128]" : "[64, 64, 64]"));
    if (cli_count(size) != (size_t)setup->axes)
        return cli_fail(size, "the lattice %s needs a size of %d numbers", lattices[index],
                        setup->axes);
    return cli_integers(size, cli_count(size), 1, 1 << 30, setup->params.size);
}

static kw_status read_method(lbm_case *setup)
{
    static const char *const collisions[] = {"bgk", "trt"}, *const precisions[] = {"f32", "f64",
                                                                                   "f16"};
    static const char *const patterns[] = {"AA", "AB", "SSS"}, *const layouts[] = {"SoA", "AoS"};
    static const char *const dispatches[] = {"box", "list"};
    size_t collision = 0, precision = 0, pattern = 0, layout = 0, dispatch = 0;
    const cli_node root = setup->root;
    KWI_TRY(CLI_CHOICE(cli_get(root, "collision"), collisions, &collision));
    KWI_TRY(CLI_CHOICE(cli_get(root, "precision"), precisions, &precision));
    KWI_TRY(CLI_CHOICE(cli_get(root, "streaming"), patterns, &pattern));
    KWI_TRY(CLI_CHOICE(cli_get(root, "layout"), layouts, &layout));
    KWI_TRY(CLI_CHOICE(cli_get(root, "dispatch"), dispatches, &dispatch));
    kw_lbm_params *params = &setup->params;
    params->collision = (kw_lbm_collision)collision;
    params->precision = (kw_type)precision;
    params->streaming = (kw_lbm_streaming)pattern;
    params->order = (kw_order)layout;
    params->uses_list = dispatch;
    KWI_TRY(lbm_read_positive(cli_get(root, "magic"), &params->magic));
    KWI_TRY(lbm_read_real(cli_get(root, "smagorinsky"), &params->smagorinsky));
    return lbm_read_vector(setup, cli_get(root, "force"), params->force);
}

static bool is_advected(const lbm_case *setup)
{
    return cli_get(setup->root, "diffusivity").yaml;
}

/* The first of the two keys that is there. */
static cli_node either(cli_node map, const char *key, const char *other)
{
    return cli_get(map, key).yaml ? cli_get(map, key) : cli_get(map, other);
}

static cli_node density_node(const lbm_case *setup)
{
    return either(cli_get(setup->root, "initial"), "density", "concentration");
}

static cli_node velocity_node(const lbm_case *setup)
{
    return is_advected(setup) ? cli_get(setup->root, "advection")
                              : cli_get(cli_get(setup->root, "initial"), "velocity");
}

static kw_status read_start(lbm_case *setup)
{
    const cli_node initial = cli_get(setup->root, "initial");
    const cli_node density = density_node(setup), velocity = velocity_node(setup);
    KWI_TRY(is_advected(setup) ? CLI_CHECK_MAP(initial, "concentration")
                               : CLI_CHECK_MAP(initial, "density", "velocity"));
    if (!is_advected(setup) && cli_get(setup->root, "advection").yaml)
        return cli_fail(cli_get(setup->root, "advection"),
                        "'advection' belongs to advection-diffusion: give a 'diffusivity'");
    const char *text = "";
    KWI_TRY(cli_text(density, &text));
    if (kwi_contains_word(text, ".npy"))
        KWI_TRY(lbm_read_cells(setup, density, 1, &setup->densities));
    else
        KWI_TRY((is_advected(setup) ? lbm_read_real : lbm_read_positive)(density,
                                                                         &setup->params.density));
    text = "";
    if (cli_is_scalar(velocity) && !cli_text(velocity, &text) && kwi_contains_word(text, ".npy"))
        KWI_TRY(lbm_read_cells(setup, velocity, setup->axes, &setup->velocities));
    else
        KWI_TRY(lbm_read_vector(setup, velocity, setup->params.velocity));
    setup->params.densities = setup->densities.values;
    setup->params.velocities = setup->velocities.values;
    return KW_OK;
}

static bool is_walled(const lbm_case *setup, int axis)
{
    return setup->params.faces[2 * (size_t)axis].kind != KW_LBM_PERIODIC;
}

/* The fastest face, by its mean. */
static double usual_speed(const lbm_case *setup)
{
    double fastest = 0;
    for (int index = 0; index < KW_FACE_COUNT; index++) {
        const kw_lbm_face *face = &setup->params.faces[index];
        double speed = hypot(hypot(face->velocity[0], face->velocity[1]), face->velocity[2]);
        for (int axis = 0; face->is_parabolic && axis < 3; axis++)
            speed *= axis != index / 2 && is_walled(setup, axis) ? 2.0 / 3 : 1;
        fastest = fmax(fastest, speed);
    }
    return fastest;
}

/* The diameter of a single round obstacle, or with none the least distance between two faces. */
static void guess_length(lbm_case *setup)
{
    const kw_lbm_obstacle *first = setup->obstacles;
    const size_t count = setup->params.obstacle_count;
    for (int axis = 0; !count && axis < setup->axes; axis++)
        if (is_walled(setup, axis) &&
            (setup->length == 0 || (double)setup->params.size[axis] < setup->length))
            setup->length = (double)setup->params.size[axis];
    if (count == 1)
        setup->length = 2 * first->radius;
    if (count == 1 && first->shape == KW_LBM_SPHERE)
        setup->area = M_PI * first->radius * first->radius;
    const int64_t span = setup->params.size[first->axis / 2];
    if (count == 1 && first->shape == KW_LBM_CYLINDER)
        setup->area = setup->length * (first->length > 0 ? first->length : (double)span);
}

static kw_status read_reference(lbm_case *setup)
{
    const cli_node node = cli_get(setup->root, "reference");
    KWI_TRY(CLI_CHECK_MAP(node, "length", "velocity", "area"));
    setup->speed = usual_speed(setup);
    guess_length(setup);
    KWI_TRY(lbm_read_positive(cli_get(node, "length"), &setup->length));
    KWI_TRY(lbm_read_positive(cli_get(node, "velocity"), &setup->speed));
    setup->area = setup->axes == 2 ? setup->length : setup->area;
    return lbm_read_positive(cli_get(node, "area"), &setup->area);
}

static kw_status read_transport(lbm_case *setup, cli_node *given)
{
    static const char *const keys[] = {"viscosity", "tau", "reynolds", "diffusivity"};
    for (size_t i = 0; i < KWI_COUNT(keys); i++) {
        const cli_node node = cli_get(setup->root, keys[i]);
        if (node.yaml && given->yaml)
            return cli_fail(node, "'%s' and '%s' are both given: keep one", given->name, node.name);
        *given = node.yaml || i == 0 ? node : *given;
    }
    KWI_TRY(cli_require(*given, "0.1"));
    double *viscosity = &setup->params.viscosity;
    if (is_advected(setup))
        return lbm_read_positive(*given, &setup->params.diffusivity);
    KWI_TRY(lbm_read_real(*given, viscosity));
    if (kwi_same_word(given->name, "tau")) {
        if (*viscosity <= 0.5)
            return cli_fail(*given, "tau is %g, but must be above 0.5", *viscosity);
        *viscosity = (*viscosity - 0.5) / 3;
    }
    if (!kwi_same_word(given->name, "reynolds"))
        return KW_OK;
    KWI_TRY(lbm_read_positive(*given, viscosity));
    if (setup->length == 0 || setup->speed == 0)
        return cli_fail(*given,
                        "this case does not show what %s the Reynolds number refers to: "
                        "add 'reference: {length: 100, velocity: 0.05}'",
                        setup->length == 0 ? "length" : "velocity");
    *viscosity = setup->speed * setup->length / *viscosity;
    return KW_OK;
}

/* Lets the library judge the case, and finds the line that it objects to. */
static kw_status check_case(const lbm_case *setup, cli_node transport)
{
    kw_lbm_fault fault = {0};
    const kw_status status = kw_lbm_check(&setup->params, &fault);
    if (!status)
        return KW_OK;
    cli_node node = cli_get(setup->root, fault.member);
    if (strcmp(fault.member, "faces") == 0)
        node = cli_get(node, lbm_face_names[fault.index]);
    else if (strcmp(fault.member, "obstacles") == 0)
        node = cli_item(node, fault.index);
    else if (strcmp(fault.member, "viscosity") == 0)
        node = transport;
    else if (strcmp(fault.member, "density") == 0)
        node = density_node(setup);
    else if (strcmp(fault.member, "velocity") == 0)
        node = velocity_node(setup);
    return cli_locate(node, status);
}

kw_status lbm_case_read(lbm_case *setup, const char *path)
{
    cli_node transport = {0};
    KWI_TRY(cli_document_read(&setup->document, path, &setup->root));
    KWI_TRY(CLI_CHECK_MAP(setup->root, "lattice", "size", "viscosity", "tau", "reynolds",
                          "reference", "diffusivity", "advection", "collision", "magic",
                          "smagorinsky", "force", "faces", "ramp", "obstacles", "initial",
                          "precision", "streaming", "layout", "dispatch", "steps", "steady",
                          "output", "log", "probes", "checkpoint", "version"));
    KWI_TRY(read_domain(setup));
    KWI_TRY(read_method(setup));
    KWI_TRY(lbm_read_faces(setup));
    KWI_TRY(lbm_read_obstacles(setup));
    KWI_TRY(read_start(setup));
    KWI_TRY(read_reference(setup));
    KWI_TRY(read_transport(setup, &transport));
    KWI_TRY(check_case(setup, transport));
    return lbm_read_schedule(setup);
}

void lbm_case_free(lbm_case *setup)
{
    for (size_t i = 0; i < setup->params.obstacle_count; i++) {
        free((void *)setup->obstacles[i].mask);
        free((void *)setup->obstacles[i].triangles);
    }
    free(setup->obstacles);
    free(setup->probes);
    kwi_tensor_free(&setup->densities);
    kwi_tensor_free(&setup->velocities);
    cli_document_free(&setup->document);
}
