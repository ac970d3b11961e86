/* What both kinds of hierarchy have: the way between the user's fields and their flat arrays. */
#include "multigrid/hierarchy.h"

kw_status kwm_hierarchy_set_up(kwm_hierarchy *hierarchy, const kwm_operator *a)
{
    kwm_resources *resources = &hierarchy->resources;
    const kw_type type = resources->type;
    KWI_TRY(kwm_resources_array(resources, "b", type, a->cells, NULL, &hierarchy->b));
    KWI_TRY(kwm_resources_array(resources, "x", type, a->cells, NULL, &hierarchy->x));
    KWI_TRY(kwm_operator_kernel(a, resources, type == KW_F32 ? "flatten" : "flatten_real",
                                &hierarchy->flatten));
    KWI_TRY(kwm_operator_kernel(a, resources, type == KW_F32 ? "overlap" : "overlap_real",
                                &hierarchy->overlap));
    KWI_TRY(kwm_operator_kernel(a, resources, type == KW_F32 ? "direct" : "direct_real",
                                &hierarchy->direct));
    KWI_TRY(kwm_operator_kernel(a, resources, "project", &hierarchy->project));
    return kwm_operator_kernel(a, resources, type == KW_F32 ? "advance" : "advance_real",
                               &hierarchy->advance);
}

kw_status kwm_hierarchy_probe(const kwm_hierarchy *hierarchy, const kwm_operator *a,
                              const int colours[3])
{
    KWI_TRY(kwm_operator_probe(a, colours));
    return KWM_RUN(hierarchy->flatten, {"flat", hierarchy->b}, {"v", a->v},
                   {"scale", .number = a->scale});
}
