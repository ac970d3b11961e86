/* Stepping the flow, as recorded steps.
 *
 * With two arrays (AB) every step is the same. In place (AA) two kinds take turns: what one step
 * writes at home, the next finds in the slots of the true links, and the reverse. So the two are
 * recorded as one pair, and each also alone, for an odd step at either end of a call.
 * The steps that write at home are the even ones. */
#include <inttypes.h>

#include "lbm/solver.h"

enum { TOP_UP_PERIOD = 100 };

static bool is_in_place(const kw_lbm *lbm)
{
    return lbm->params.streaming == KW_LBM_AA;
}

static kw_status record_one(kw_lbm *lbm, bool writes_at_home)
{
    if (!is_in_place(lbm))
        kw_field_cycle(lbm->populations);
    KWI_TRY(kwm_lbm_record(lbm,
                           !is_in_place(lbm) ? KWM_STEP_ACROSS
                           : writes_at_home  ? KWM_STEP_HOME
                                             : KWM_STEP_AWAY,
                           writes_at_home));
    for (int task = KWM_FORCE_MOMENTS; task <= KWM_CURVE_WALLS; task++)
        if (lbm->kernels[task])
            KWI_TRY(kwm_lbm_record(lbm, (kwm_lbm_task)task, writes_at_home));
    if (!lbm->warmth)
        return KW_OK;
    /* Heat reads the populations as the next step will. */
    kw_field_cycle(lbm->warmth);
    return kwm_lbm_record(lbm, KWM_CARRY_HEAT, !writes_at_home);
}

static kw_status record(kw_lbm *lbm, kwm_lbm_recording which)
{
    KWI_TRY(kw_step_begin(lbm->context));
    kw_status status = which == KWM_AWAY ? KW_OK : record_one(lbm, true);
    if (!status && which != KWM_HOME)
        status = record_one(lbm, false);
    const kw_status ended = kw_step_end(lbm->context, status ? NULL : &lbm->steps[which]);
    return status ? status : ended;
}

static kw_status prepare(kw_lbm *lbm)
{
    for (int which = 0; which < (is_in_place(lbm) ? KWM_RECORDING_COUNT : 1); which++) {
        if (!lbm->steps[which])
            KWI_TRY(record(lbm, (kwm_lbm_recording)which));
        KWI_TRY(kw_step_prepare(lbm->steps[which], 0));
    }
    return KW_OK;
}

kw_status kw_lbm_prepare(kw_lbm *lbm)
{
    KWI_REQUIRE(lbm);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    KWI_TRY(prepare(lbm));
    return kw_context_wait(lbm->context);
}

/* Runs as many of the steps that are left as one recording can. While the faces ramp up, their
 * speed is set before each step. */
static kw_status run_some(kw_lbm *lbm, int64_t left)
{
    const bool is_ramping = lbm->info.step + 1 < lbm->info.ramp;
    kwm_lbm_recording which = KWM_HOME;
    int64_t count = is_ramping ? 1 : left;
    if (is_in_place(lbm)) {
        which = !lbm->is_home ? KWM_AWAY : count > 1 ? KWM_PAIR : KWM_HOME;
        count = which == KWM_PAIR ? count / 2 : 1;
    }
    KWI_TRY(kwm_lbm_set_ramp(lbm, lbm->info.step + 1));
    KWI_TRY(kw_step_set_number(
        lbm->steps[which], (is_in_place(lbm) ? lbm->info.step / 2 : lbm->info.step) % INT32_MAX));
    lbm->is_torn = true;
    KWI_TRY(kw_step_run(lbm->steps[which], count));
    lbm->is_torn = false;
    lbm->is_home = which != KWM_HOME;
    lbm->info.step += which == KWM_PAIR ? 2 * count : count;
    return KW_OK;
}

/* Whether curved walls could change the mass, and no face makes up for it. */
static bool may_leak(const kw_lbm *lbm)
{
    const kw_lbm_params *params = &lbm->params;
    return lbm->rows && !(kwm_lbm_feeding_faces(params) | kwm_lbm_holding_faces(params) |
                          kwm_lbm_faces_of(params, KW_LBM_FORCED_VELOCITY));
}

static kw_status top_up(kw_lbm *lbm)
{
    double excess = 0;
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_measure_excess(lbm, &excess));
    if (!isfinite(excess))
        return KW_OK;
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_TOP_UP, &kernel));
    KWI_TRY(kw_kernel_set(kernel, "share", (lbm->mass - excess) / (double)lbm->info.fluid_cells));
    KWI_TRY(kw_kernel_set_integer(kernel, "now", lbm->info.step % INT32_MAX));
    return kw_kernel_run(kernel);
}

kw_status kw_lbm_step(kw_lbm *lbm, int64_t steps)
{
    KWI_REQUIRE(lbm);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    if (steps < 0 || steps > INT64_MAX - lbm->info.step)
        return kwi_fail(KW_ERROR_INPUT, "the number of steps is %" PRId64 ", below 0 or too large",
                        steps);
    KWI_TRY(kwm_lbm_check_whole(lbm));
    if (!steps)
        return KW_OK;
    /* What is likely to fail does so here, before anything has changed. */
    KWI_TRY(prepare(lbm));
    KWI_TRY(kwm_lbm_place(lbm, is_in_place(lbm) && lbm->info.step % 2 == 0));
    if (may_leak(lbm) && isnan(lbm->mass))
        KWI_TRY(kwm_lbm_measure_excess(lbm, &lbm->mass));
    for (const int64_t end = lbm->info.step + steps; lbm->info.step < end;) {
        const int64_t left = end - lbm->info.step,
                      due = TOP_UP_PERIOD - lbm->info.step % TOP_UP_PERIOD;
        KWI_TRY(run_some(lbm, may_leak(lbm) ? KWI_MIN(left, due) : left));
        if (may_leak(lbm) && lbm->info.step % TOP_UP_PERIOD == 0)
            KWI_TRY(top_up(lbm));
    }
    return KW_OK;
}
