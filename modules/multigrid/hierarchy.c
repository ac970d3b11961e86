/* What both kinds of hierarchy have: the way between the user's fields and their flat arrays. */
#include "multigrid/hierarchy.h"

static kw_status make_vector(kwm_resources *resources, const kwm_operator *a, const char *name,
                             kw_field **vector)
{
    if (!a->is_split)
        return kwm_resources_array(resources, name, resources->type, a->cells, NULL, vector);
    KWI_TRY(kw_field_create(a->grid, &(kw_field_params){resources->type, .name = name}, vector));
    resources->arrays[resources->array_count++] = *vector;
    return KW_OK;
}

kw_status kwm_hierarchy_set_up(kwm_hierarchy *hierarchy, const kwm_operator *a)
{
    kwm_resources *resources = &hierarchy->resources;
    const kw_type type = resources->type;
    KWI_TRY(make_vector(resources, a, "b", &hierarchy->b));
    KWI_TRY(make_vector(resources, a, "x", &hierarchy->x));
    KWI_TRY(kwm_operator_kernel(a, resources, type == KW_F32 ? "flatten" : "flatten_real",
                                &hierarchy->flatten));
    KWI_TRY(kwm_operator_kernel(a, resources, type == KW_F32 ? "overlap" : "overlap_real",
                                &hierarchy->overlap));
    KWI_TRY(kwm_operator_kernel(a, resources, type == KW_F32 ? "direct" : "direct_real",
                                &hierarchy->direct));
    KWI_TRY(kwm_operator_kernel(a, resources, "shift", &hierarchy->shift));
    KWI_TRY(kwm_operator_kernel(a, resources, "project", &hierarchy->project));
    return kwm_operator_kernel(a, resources, type == KW_F32 ? "advance" : "advance_real",
                               &hierarchy->advance);
}

kw_status kwm_hierarchy_finish(kwm_hierarchy *hierarchy, const kwm_operator *a,
                               kw_status (*cycle)(const kwm_hierarchy *self))
{
    hierarchy->cycle = cycle;
    if (a->is_split)
        return KW_OK;
    KWI_TRY(kw_step_begin(hierarchy->resources.context));
    return kwm_resources_end_step(&hierarchy->resources, cycle(hierarchy));
}

kw_status kwm_hierarchy_cycle(const kwm_hierarchy *hierarchy)
{
    kw_step *step = hierarchy->resources.step;
    return step ? kw_step_run(step, 1) : hierarchy->cycle(hierarchy);
}

kw_status kwm_hierarchy_probe(const kwm_hierarchy *hierarchy, const kwm_operator *a,
                              const int colours[3])
{
    KWI_TRY(kwm_operator_probe(a, colours));
    return KWM_RUN(hierarchy->flatten, {"flat", hierarchy->b}, {"v", a->v},
                   {"scale", .number = a->scale});
}
