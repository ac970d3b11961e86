/* Map and MapOverlap. */
#include <string.h>

#include "skeleton/stage.h"

extern const kw_source kwm_skeleton_kernels_map, kwm_skeleton_kernels_cells;

static kw_status set_up(kw_native *native, const kwm_job *job)
{
    const bool is_cpu = kw_context_device(job->skeleton->context)->type == KW_DEVICE_CPU;
    /* A map that reads a whole array may be long, as over all bodies, so its groups are short. */
    bool may_be_long = false;
    for (size_t i = 0; i < job->skeleton->count; i++)
        may_be_long |= job->skeleton->arguments[i].is_whole;
    const char *steps = is_cpu ? (may_be_long ? "128 1024 16384" : "4096 512 32768")
                               : (may_be_long ? "1 2 4" : "4 1 2 8");
    KWI_TRY(kw_native_add_tunable(native, "KW_GROUP", is_cpu ? "1" : "128 256 512"));
    KWI_TRY(kw_native_add_tunable(native, "KW_STEPS", steps));
    return kw_native_set_geometry(
        native, &(kw_native_geometry){.group = {"KW_GROUP"},
                                      .items = {"(kw_count + KW_STEPS - 1) / KW_STEPS"}});
}

static const kwm_recipe on_arrays = {&kwm_skeleton_kernels_map, "skeleton_map", .set_up = set_up};
static const kwm_recipe on_cells = {&kwm_skeleton_kernels_cells, "skeleton_cells", .is_cell = true};

static bool has_deep_ghosts(const kwm_job *job)
{
    const kw_layout *layout = kw_grid_layout(job->grid);
    for (int axis = 0; axis < 3; axis++)
        if (job->radius[axis] > layout->ghost[axis])
            return false;
    return true;
}

static bool ghosts_hold(const kwm_job *job, kw_edge edge)
{
    for (size_t i = 0; i < job->skeleton->count; i++)
        for (int face = 0; face < KW_FACE_COUNT && kwm_is_element_wise(job, i); face++)
            if (job->radius[face / 2] && kw_field_describe(job->fields[i])->edges[face] != edge)
                return false;
    return true;
}

/* Ghosts spare the kernel all arithmetic on edges, and carry the neighbours of other ranks. */
static kw_status choose_edge_rule(kwm_job *job, bool *is_on_cells)
{
    const kw_skeleton_params *params = &job->skeleton->params;
    const bool can_be_on_cells =
        job->is_all_on_grid && kwm_is_on_grid(job->output) && has_deep_ghosts(job);
    const bool wants_ghosts =
        job->grid && !params->edge && !params->padding && kwm_has_radius(job->radius);
    if (wants_ghosts && !can_be_on_cells)
        return kwi_fail(
            KW_ERROR_INPUT,
            "an overlap with no edge of its own reads the ghosts of its fields: put all "
            "on a grid whose ghosts are as wide as the radius, or give the skeleton an edge");
    if (wants_ghosts || (can_be_on_cells && !params->padding && params->edge != KW_EDGE_KEEP &&
                         ghosts_hold(job, params->edge)))
        job->edge_rule = KW_BY_GHOSTS;
    else
        job->edge_rule = params->edge == KW_EDGE_PERIODIC ? KW_BY_CYCLING
                         : params->edge == KW_EDGE_CLAMP || params->edge == KW_EDGE_KEEP
                             ? KW_BY_CLAMPING
                             : KW_BY_PADDING;
    *is_on_cells = can_be_on_cells && job->edge_rule != KW_BY_CYCLING;
    for (size_t i = 0; i < job->skeleton->count; i++)
        *is_on_cells &= !kwm_is_further_output(job, i) && !kwm_is_picked(job, i);
    return KW_OK;
}

static kw_status map_once(kwm_job job)
{
    bool is_on_cells = false;
    KWI_TRY(choose_edge_rule(&job, &is_on_cells));
    if (is_on_cells)
        return kwm_run_cells(&job, &on_cells);
    if (job.is_split)
        return kwm_run_in_pieces(&job);
    kw_native *native = NULL;
    KWI_TRY(kwm_stage_find(&job, &on_arrays, &native));
    KWI_TRY(kwm_stage_aim(&job, native, job.pass, NULL, job.output));
    return kwm_stage_run(&job, native);
}

/* Makes the scratch field like the first argument, edges and all. */
static kw_status make_between(const kwm_job *job, kwm_scratch which)
{
    const kw_field_info *model = kw_field_describe(job->fields[0]);
    if (!model->grid)
        return kwm_skeleton_scratch(job->skeleton, which, model->type, model->cells, true);
    kw_field **field = &job->skeleton->scratch[which];
    const kw_field_info *info = *field ? kw_field_describe(*field) : NULL;
    kw_field_params params = {.type = model->type, .name = "skeleton"};
    if (info && info->grid == model->grid && info->type == model->type &&
        memcmp(info->edges, model->edges, sizeof params.edges) == 0)
        return kw_field_set_edge_values(*field, model->edge_values);
    kw_field_disown(*field);
    *field = NULL;
    memcpy(params.edges, model->edges,
           2 * (size_t)kw_grid_layout(model->grid)->axes * sizeof(kw_edge));
    KWI_TRY(kw_field_create(model->grid, &params, field));
    return kw_field_set_edge_values(*field, model->edge_values);
}

/* Of an overlap that takes several passes. */
static kw_status check_passes(const kwm_job *job)
{
    const kwm_argument *first = job->skeleton->arguments;
    if (!job->skeleton->count || !kwm_is_element_wise(job, 0) ||
        strcmp(kwm_element_resolve(first->element, job->precision).spelling, job->value.spelling) !=
            0)
        return kwi_fail(
            KW_ERROR_INPUT,
            "a separable or red-black overlap feeds its results to its first argument, which must "
            "be element-wise and of their type, %s",
            job->value.spelling);
    const kw_skeleton_params *params = &job->skeleton->params;
    const kw_field_info *info = kw_field_describe(job->fields[0]);
    for (int face = 0; face < KW_FACE_COUNT && info->grid && !params->edge && !params->padding;
         face++)
        if (job->radius[face / 2] && info->edges[face] == KW_EDGE_KEEP)
            return kwi_fail(KW_ERROR_INPUT,
                            "'%s' has the edge keep, so nothing would fill the ghosts between the "
                            "passes: give the field or the skeleton another",
                            first->name);
    return KW_OK;
}

/* Each colour is a pass to another array, so no stencil can race with itself. */
static kw_status map_red_and_black(kwm_job job)
{
    KWI_TRY(make_between(&job, KWM_BETWEEN));
    kw_field *output = job.output;
    job.keeps_output = false;
    job.colour = 1;
    job.output = job.skeleton->scratch[KWM_BETWEEN];
    KWI_TRY(map_once(job));
    job.colour = 2;
    job.fields[0] = job.output;
    job.output = output;
    return map_once(job);
}

static kw_status map_along_each_axis(const kwm_job *job)
{
    kwm_job part = *job;
    for (int axis = 0, done = 0; axis < 3; axis++) {
        if (!job->radius[axis])
            continue;
        const bool is_last = axis == 2 || !(job->radius[2] || (axis == 0 && job->radius[1]));
        const kwm_scratch between = KWM_BETWEEN + done++ % 2;
        KWI_TRY(is_last ? KW_OK : make_between(job, between));
        memset(part.radius, 0, sizeof part.radius);
        part.radius[axis] = job->radius[axis];
        part.keeps_output = job->keeps_output && is_last;
        memcpy(part.rim, is_last || !job->keeps_output ? job->rim : part.radius, sizeof part.rim);
        part.output = is_last ? job->output : job->skeleton->scratch[between];
        KWI_TRY(map_once(part));
        part.fields[0] = part.output;
    }
    return KW_OK;
}

kw_status kwm_map(const kwm_job *job)
{
    const kw_skeleton_params *params = &job->skeleton->params;
    kwm_job whole = *job;
    whole.keeps_output = params->edge == KW_EDGE_KEEP;
    if (whole.keeps_output)
        memcpy(whole.rim, job->radius, sizeof whole.rim);
    if ((!params->is_separable && !params->is_red_black) || !kwm_has_radius(job->radius))
        return map_once(whole);
    KWI_TRY(check_passes(job));
    return params->is_red_black ? map_red_and_black(whole) : map_along_each_axis(&whole);
}
