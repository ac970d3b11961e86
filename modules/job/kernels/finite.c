/* The watch for a run that blows up. A field that holds NaN or infinity must not pass as a result.
 *
 * Users also mark cells with NaN on purpose, such as the land in a model of the sea, and whatever
 * is computed from those cells is NaN too. So a cell in which any field is not finite at the start
 * is excused in all fields. A field that is not finite anywhere at the start is not watched. */
#include <inttypes.h>

#include "base/system.h"
#include "base/type.h"
#include "job/kernels/kernel_job.h"

extern const kw_source kwm_job_kernels_finite;

/* Looks that nothing else calls for may take this share of the steps' time, and a little more, so
 * that a short run names the step closely. */
static const double scan_share = 0.01, free_scan_seconds = 0.002;

static bool is_watched(const kwj_variable *variable)
{
    return variable->kind == KWJ_FIELD && kwi_type_is_floating(variable->shape.type) &&
           !variable->may_be_infinite;
}

static kw_status make_kernel(kernel_job *work, const char *name)
{
    kw_kernel_destroy(work->scan);
    work->scan = NULL;
    KWI_TRY(kw_kernel_create(work->job->context, &kwm_job_kernels_finite, name, &work->scan));
    kw_kernel_set_tuning(work->scan, false);
    return work->mask ? kw_kernel_bind(work->scan, "mask", work->mask) : KW_OK;
}

static kw_status run_on(const kernel_job *work, const kwj_variable *variable)
{
    const kw_field_info *info = kw_field_describe(variable->field);
    KWI_TRY(kw_kernel_bind_level(work->scan, "u", variable->field, 0));
    KWI_TRY(kw_kernel_set_grid(work->scan, info->grid));
    KWI_TRY(kw_kernel_set_precision(work->scan, info->type == KW_F64 ? KW_F64 : KW_F32));
    KWI_TRY(kw_kernel_set_integer(work->scan, "n", info->components));
    return kw_kernel_run(work->scan);
}

static kw_status count_faults(const kernel_job *work, const kwj_variable *variable, double *count)
{
    KWI_TRY(run_on(work, variable));
    return kw_kernel_get(work->scan, "count", count);
}

static kw_status make_mask(kernel_job *work)
{
    kw_grid *grid = NULL;
    KWI_TRY(kwj_face_grid(work, work->face_axes, &grid));
    KWI_TRY(
        kw_field_create(grid, &(kw_field_params){KW_U8, .name = "the mask of NaN"}, &work->mask));
    KWI_TRY(make_kernel(work, "job_mask_nan"));
    for (size_t i = 0; i < work->variable_count; i++)
        if (is_watched(&work->variables[i]))
            KWI_TRY(run_on(work, &work->variables[i]));
    return make_kernel(work, "job_find_new_nan");
}

kw_status kwj_finite_start(kernel_job *work)
{
    bool needs_mask = false;
    KWI_TRY(make_kernel(work, "job_find_nan"));
    for (size_t i = 0; work->job->steps && i < work->variable_count; i++) {
        kwj_variable *variable = &work->variables[i];
        double count = 0;
        if (is_watched(variable))
            KWI_TRY(count_faults(work, variable, &count));
        variable->may_be_infinite |= count == (double)kw_field_describe(variable->field)->cells;
        needs_mask |= count > 0 && !variable->may_be_infinite;
    }
    return needs_mask ? make_mask(work) : KW_OK;
}

static kw_status report_fault(const kernel_job *work, const kwj_variable *variable, double count)
{
    const kw_layout *layout = kw_grid_layout(kw_field_describe(variable->field)->grid);
    double first = 0;
    KWI_TRY(kw_kernel_get(work->scan, "first", &first));
    KWI_TEXT(cell);
    int64_t rest = (int64_t)first;
    for (int axis = 0; axis < layout->axes; rest /= layout->size[axis++])
        kwi_text_printf(&cell, "%s%" PRId64, axis ? ", " : "", rest % layout->size[axis]);
    return kwi_fail(
        KW_ERROR_CHECK,
        "the run has blown up by step %" PRId64 ": the field '%s' is NaN or infinite in "
        "%.0f of %" PRId64 " cells, first in the cell (%s). It was finite at step %" PRId64
        ". Try a smaller time step; or, if that is meant, give the field 'finite: no'",
        work->job->step, variable->name, count, kw_field_describe(variable->field)->cells,
        kwi_text_string(&cell), work->finite_at);
}

kw_status kwj_finite_check(kernel_job *work, bool is_needed)
{
    is_needed |= work->scan_seconds < free_scan_seconds + scan_share * work->job->seconds;
    KWI_TRY(kw_context_broadcast(work->job->context, &is_needed, sizeof is_needed));
    if (!is_needed)
        return KW_OK;
    const double start = kwi_now();
    for (size_t i = 0; i < work->variable_count; i++) {
        const kwj_variable *variable = &work->variables[i];
        double count = 0;
        if (is_watched(variable) &&
            (work->has_finished ? variable->is_finished : variable->is_stepped))
            KWI_TRY(count_faults(work, variable, &count));
        if (count > 0)
            return report_fault(work, variable, count);
    }
    work->finite_at = work->job->step;
    work->scan_seconds += kwi_now() - start;
    return KW_OK;
}
