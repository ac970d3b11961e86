/* N bodies: a map over structs, each of which reads the whole array. Their energy must keep. */
#include "example.h"
#include "example_nbody_kernels.h"

enum { COUNT = 1024, FLOATS_A_BODY = 4, STEPS = 50 };

static kw_skeleton *make(kw_context *context, const char *arguments, const char *type,
                         const char *map)
{
    kw_skeleton *skeleton;
    const kw_skeleton_params params = {arguments, type, map, .combine = "a + b",
                                       .source = &nbody_source};
    check(kw_skeleton_create(context, &params, &skeleton));
    check(kw_skeleton_set(skeleton, "n", COUNT));
    return skeleton;
}

static kw_skeleton *on(kw_skeleton *skeleton, kw_field *bodies)
{
    check(kw_skeleton_bind(skeleton, "own", bodies));
    check(kw_skeleton_bind(skeleton, "all", bodies));
    return skeleton;
}

int main(void)
{
    kw_context *context;
    check(kw_context_create(&context, NULL));
    kw_field *bodies[2];
    for (int i = 0; i < 2; i++)
        bodies[i] = make_array(context, KW_F32, (int64_t)COUNT * FLOATS_A_BODY);
    const char *arguments = "body own, body *all, int n";
    kw_skeleton *advance = make(context, arguments, "body", "advance(own, all, n, 0.01)");
    kw_skeleton *energy = make(context, arguments, "float", "energy(own, all, n)");

    float before, after;
    check(kw_skeleton_run(make(context, "int n", "body", "on_spiral(i, n)"), KW_MAP, bodies[0]));
    check(kw_skeleton_reduce(on(energy, bodies[0]), &before, sizeof before));

    /* The two arrays take turns, so two steps are recorded as one. */
    kw_step *pair;
    check(kw_step_begin(context));
    for (int from = 0; from < 2; from++)
        check(kw_skeleton_run(on(advance, bodies[from]), KW_MAP, bodies[1 - from]));
    check(kw_step_end(context, &pair));
    check(kw_step_run(pair, STEPS / 2));
    check(kw_skeleton_reduce(on(energy, bodies[0]), &after, sizeof after));
    kw_context_destroy(context);
    return report("the energy", after, before, 1e-4);
}
