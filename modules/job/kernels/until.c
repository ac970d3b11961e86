/* Ending a run after the very step in which `until` first holds.
 *
 * To ask the device after each step would cost a small grid most of its speed, and rule out graphs
 * and fusion. So a whole chunk of steps runs on trust, while the device notes the first in which
 * the condition held. If there was one, the state returns to a copy from the start of the chunk,
 * and runs again to just that step. Where no such copy fits, or a solve waits anyway, steps run one
 * at a time. */
#include "job/kernels/kernel_job.h"

static kw_status make_copy(const kernel_job *work, kwj_variable *variable)
{
    const kw_field_info *info = kw_field_describe(variable->field);
    return info->grid ? kw_field_create(info->grid,
                                        &(kw_field_params){info->type, info->levels,
                                                           info->components, info->name},
                                        &variable->copy)
                      : kw_array_create(work->job->context,
                                        &(kw_array_params){info->type, info->cells, info->name},
                                        &variable->copy);
}

kw_status kwj_until_prepare(kernel_job *work)
{
    double bytes = 0;
    for (size_t i = 0; i < work->variable_count; i++) {
        const kw_field_info *info = kw_field_describe(work->variables[i].field);
        if (kwj_is_state(&work->variables[i]))
            bytes += (double)(info->grid ? kw_grid_layout(info->grid)->extent : info->cells) *
                     info->levels * info->components * (double)kw_type_size(info->type);
    }
    /* Ranks may share one memory. */
    kw_context *context = work->job->context;
    const bool fits = !work->waits_in_step && 2 * bytes * kw_context_rank_count(context) <
                                                  (double)kw_context_free_memory(context);
    work->can_go_back = !kw_context_agree(context, fits ? KW_OK : kwi_out_of_memory());
    for (size_t i = 0; work->can_go_back && i < work->variable_count; i++)
        if (kwj_is_state(&work->variables[i]))
            KWI_TRY(make_copy(work, &work->variables[i]));
    return KW_OK;
}

static kw_status copy_state(const kernel_job *work, bool goes_back)
{
    for (const kwj_variable *at = work->variables; at < work->variables + work->variable_count;
         at++)
        for (int level = 0; at->copy && level < kw_field_describe(at->copy)->levels; level++)
            KWI_TRY(kw_field_copy(goes_back ? at->field : at->copy, level,
                                  goes_back ? at->copy : at->field, level));
    if (!goes_back)
        return KW_OK;
    KWI_TRY(kw_field_write(work->end, &(int64_t){0}));
    return kw_step_set_number(work->step, work->job->step);
}

/* Gives the count of steps after which the condition held, or 0. */
static kw_status run(const kernel_job *work, int64_t count, int64_t *end)
{
    KWI_TRY(kwj_step_run(work, count));
    KWI_TRY(kw_context_wait(work->job->context));
    return kw_field_read(work->end, end);
}

/* A fault may lie in a step past the end, so it counts only once single steps have reached it. */
static kw_status run_on_trust(kernel_job *work, int64_t *stop, int64_t *end)
{
    KWI_TRY(copy_state(work, false));
    for (;; *stop = *end) {
        const kw_status status = run(work, *stop - work->job->step, end);
        if (status == KW_ERROR_DEVICE || (!status && (!*end || *end == *stop)))
            return status;
        KWI_TRY(copy_state(work, true));
        if (status) {
            work->can_go_back = false;
            *end = 0;
            return KW_OK;
        }
    }
}

kw_status kwj_run_until(kernel_job *work, int64_t stop)
{
    kw_job *job = work->job;
    int64_t end = 0;
    if (work->can_go_back)
        KWI_TRY(run_on_trust(work, &stop, &end));
    for (int64_t step = job->step; !work->can_go_back && step < stop && !end; step++)
        KWI_TRY(run(work, 1, &end));
    job->is_finished = end;
    job->step = end ? end : stop;
    return KW_OK;
}
