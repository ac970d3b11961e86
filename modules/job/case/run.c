/* The hooks through which the runner drives a case. The physics is the solver's, in modules/lbm. */
#include <stdlib.h>
#include <string.h>

#include "job/case/case.h"
#include "lbm/checkpoint.h"
#include "setting.h"

/* Quick tuning takes seconds, and so would not repay a run of about as long. */
static kw_status choose_tuning(const kw_job *job, kw_lbm *solver)
{
    const char *effort = kwm_setting(job->context, "tune");
    const kw_device_info *device = kw_context_device(job->context);
    const double per_second = device->compute_units * (device->type == KW_DEVICE_CPU ? 5e7 : 1e8) *
                              kw_context_rank_count(job->context);
    bool is_short =
        strcmp(effort, "quick") == 0 && (double)job->cells * (double)job->steps < 60 * per_second;
    KWI_TRY(kw_context_broadcast(job->context, &is_short, sizeof is_short));
    kw_lbm_set_tuning(solver, !is_short);
    return KW_OK;
}

static kw_status open_case(kw_job *job)
{
    kwj_case *flow = job->state;
    if (job->steps < 0)
        return kwj_require(kwj_get(job->root, flow->is_si ? "time" : "steps"),
                           flow->is_si ? "2.5" : "10000");
    const kw_status status = kw_lbm_create(job->context, &flow->params, &flow->solver);
    if (status)
        return kwi_fail(status, "%s: %s", job->document.path, kw_last_error());
    kwi_tensor_free(&flow->densities);
    kwi_tensor_free(&flow->velocities);
    kwi_tensor_free(&flow->temperatures);
    job->cells = kw_lbm_describe(flow->solver)->cells;
    if (flow->area == 0 && flow->params.obstacle_count == 1)
        flow->area = kw_lbm_describe_obstacle(flow->solver, 0)->frontal_area[flow->main_axis];
    kwm_lbm_warn_of_instability(flow->solver);
    KWI_TRY(choose_tuning(job, flow->solver));
    KWI_TRY(kwj_expect_tables(flow));
    return kwj_expect_flow(flow);
}

static kw_status load(kw_job *job, const char *path)
{
    const kwj_case *flow = job->state;
    bool is_of_another_case = false;
    const kw_status status =
        kwm_lbm_load(flow->solver, path, job->params.start == KW_JOB_RESUME, &is_of_another_case);
    if (status)
        return kwi_fail(status, "%s. Give --fresh to start over%s, or --out for another folder",
                        kw_last_error(), is_of_another_case ? ", --resume to go on from it" : "");
    job->step = kw_lbm_describe(flow->solver)->step;
    return KW_OK;
}

static kw_status save(kw_job *job, const char *path)
{
    return kw_lbm_save(((kwj_case *)job->state)->solver, path);
}

static kw_status prepare(kw_job *job)
{
    return kw_lbm_prepare(((kwj_case *)job->state)->solver);
}

/* The fields that the caller has asked for are out of date after any step. */
static void drop_fields(kwj_case *flow)
{
    for (size_t i = 0; i < KWI_COUNT(flow->fields); i++) {
        kw_field_destroy(flow->fields[i]);
        flow->fields[i] = NULL;
    }
}

static kw_status log_state(kwj_case *flow)
{
    if (flow->average_from >= 0 && flow->job->step >= flow->average_from)
        KWI_TRY(kw_lbm_add_to_means(flow->solver));
    return kwj_append_rows(flow);
}

/* The rows of the step that a run resumes at are there already. */
static kw_status start(kw_job *job)
{
    kwj_case *flow = job->state;
    drop_fields(flow);
    if (flow->average_from < 0 || job->step < flow->average_from)
        kwm_lbm_forget_samples(flow->solver);
    KWI_TRY(kwj_open_tables(flow));
    KWI_TRY(kwm_lbm_watch_start(&flow->watch, flow->solver, &flow->totals));
    return job->step ? KW_OK : log_state(flow);
}

static kw_status plan(kw_job *job, int64_t *stop)
{
    const kwj_case *flow = job->state;
    kwj_stop_at_next(job->step, flow->log_every, stop);
    kwj_stop_at_next(job->step, flow->watch.steady_every, stop);
    kwj_stop_at_next(job->step, kwm_lbm_watch_period(&flow->watch, flow->log_every), stop);
    return KW_OK;
}

/* Near tau = 0.5 little damps the mode of the lattice whose momentum changes sign from cell to cell
 * and from step to step. It hardly shows in the flow, but makes the force on a body flicker, and
 * rows at even steps would see only one side of that. So a load is the mean of two steps. */
static bool pairs_loads(const kwj_case *flow, int64_t step)
{
    return kwj_has_forces(flow) && kw_lbm_describe(flow->solver)->tau < 0.55 &&
           (kwj_is_due(step, flow->log_every) || step == flow->job->steps);
}

static kw_status keep_loads_before(kwj_case *flow, int64_t step)
{
    const size_t count = flow->params.obstacle_count;
    if (!flow->loads_before)
        flow->loads_before = calloc(count, sizeof *flow->loads_before);
    KWI_TRY(kw_context_agree(flow->job->context, flow->loads_before ? KW_OK : kwi_out_of_memory()));
    for (size_t i = 0; flow->loads_before && i < count; i++)
        KWI_TRY(kw_lbm_force_and_torque(flow->solver, i, flow->loads_before[i].force,
                                        flow->loads_before[i].torque));
    flow->paired_step = step;
    return KW_OK;
}

/* A checkpoint starts a new comparison for a steady state, as a run that resumes from it must. */
static kw_status advance(kw_job *job, int64_t stop)
{
    kwj_case *flow = job->state;
    drop_fields(flow);
    const bool pairs = stop > job->step && pairs_loads(flow, stop);
    KWI_TRY(kw_lbm_step(flow->solver, stop - job->step - pairs));
    if (pairs) {
        KWI_TRY(keep_loads_before(flow, stop));
        KWI_TRY(kw_lbm_step(flow->solver, 1));
    }
    KWI_TRY(
        kwm_lbm_watch_look(&flow->watch, kwj_is_due(stop, job->checkpoint_every), &flow->totals));
    job->is_finished = flow->watch.is_steady;
    if (stop == job->steps)
        kwm_lbm_watch_end(&flow->watch);
    return KW_OK;
}

static kw_status record(kw_job *job, bool will_write)
{
    (void)will_write;
    kwj_case *flow = job->state;
    return kwj_is_due(job->step, flow->log_every) ? log_state(flow) : KW_OK;
}

static kw_status give_field(kw_job *job, const char *name, kw_field **field)
{
    kwj_case *flow = job->state;
    kw_field **slot = flow->fields;
    while (slot + 1 < flow->fields + KWJ_MOST_FIELDS && *slot &&
           !kwi_same_word(kw_field_describe(*slot)->name, name))
        slot++;
    if (!*slot || !kwi_same_word(kw_field_describe(*slot)->name, name))
        KWI_TRY(kwm_lbm_field(flow->solver, name, false, &flow->units, slot));
    *field = *slot;
    return KW_OK;
}

static void free_case(kw_job *job)
{
    kwj_case *flow = job->state;
    for (size_t i = 0; i < flow->params.obstacle_count; i++) {
        free((void *)flow->obstacles[i].mask);
        free((void *)flow->obstacles[i].triangles);
    }
    free(flow->obstacles);
    free(flow->probes);
    free(flow->loads_before);
    kwi_tensor_free(&flow->densities);
    kwi_tensor_free(&flow->velocities);
    kwi_tensor_free(&flow->temperatures);
}

const kwj_kind kwj_case_kind = {
    .state_size = sizeof(kwj_case),
    .writes_first_frame = true,
    .read = kwj_case_read,
    .open = open_case,
    .load = load,
    .prepare = prepare,
    .start = start,
    .plan = plan,
    .advance = advance,
    .record = record,
    .write = kwj_write_flow,
    .save = save,
    .field = give_field,
    .report = kwj_report_case,
    .free = free_case,
};
