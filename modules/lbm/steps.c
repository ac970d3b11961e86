/* Stepping the flow, as recorded steps.
 *
 * With two arrays (AB) every step is the same. In place (AA) two kinds take turns: what one step
 * writes at home, the next finds in the slots of the true links, and the reverse. So the two are
 * recorded as one pair, and each also alone, for an odd step at either end of a call.
 * The steps that write at home are the even ones. A pair may be one pass over memory, with two
 * arrays too. */
#include <inttypes.h>

#include "lbm/solver.h"

enum { TOP_UP_PERIOD = 100 };

static bool is_in_place(const kw_lbm *lbm)
{
    return lbm->params.streaming == KW_LBM_AA;
}

static bool has_pairs(const kw_lbm *lbm)
{
    return is_in_place(lbm) || lbm->pass;
}

static kw_status record_amendments(kw_lbm *lbm, bool writes_at_home, int beat)
{
    const bool is_within_tiles = lbm->open_ends && beat == 0;
    for (int task = KWM_FORCE_MOMENTS; task <= KWM_CURVE_WALLS; task++)
        if (lbm->kernels[task] && task != (is_within_tiles ? KWM_OPEN_FACES : KWM_OPEN_EARLY))
            KWI_TRY(kwm_lbm_record(lbm, (kwm_lbm_task)task, writes_at_home, beat));
    return KW_OK;
}

static kw_status record_one(kw_lbm *lbm, bool writes_at_home)
{
    const int beat = is_in_place(lbm) ? !writes_at_home : KWM_SINGLE_BEAT;
    if (!is_in_place(lbm))
        kw_field_cycle(lbm->populations);
    KWI_TRY(kwm_lbm_record(lbm,
                           !is_in_place(lbm) ? KWM_STEP_ACROSS
                           : writes_at_home  ? KWM_STEP_HOME
                                             : KWM_STEP_AWAY,
                           writes_at_home, beat));
    KWI_TRY(record_amendments(lbm, writes_at_home, beat));
    if (!lbm->warmth)
        return KW_OK;
    /* Heat reads the populations as the next step will. */
    kw_field_cycle(lbm->warmth);
    return kwm_lbm_record(lbm, KWM_CARRY_HEAT, !writes_at_home, beat);
}

static kw_status record_sweep(kw_lbm *lbm, bool is_early)
{
    KWI_TRY(kw_native_set_integer(lbm->pass, "is_early", is_early));
    return kw_native_run(lbm->pass);
}

/* See pass.c. */
static kw_status record_pass(kw_lbm *lbm)
{
    if (!is_in_place(lbm))
        kw_field_cycle(lbm->populations);
    KWI_TRY(is_in_place(lbm) ? record_sweep(lbm, true)
                             : kwm_lbm_record(lbm, KWM_STEP_EARLY, true, 0));
    KWI_TRY(record_amendments(lbm, true, 0));
    KWI_TRY(is_in_place(lbm) ? record_sweep(lbm, false) : kw_native_run(lbm->pass));
    return record_amendments(lbm, !is_in_place(lbm), 1);
}

static kw_status record_steps(kw_lbm *lbm, kwm_lbm_recording which)
{
    if (which != KWM_PAIR)
        return record_one(lbm, which == KWM_HOME);
    if (lbm->pass)
        return record_pass(lbm);
    KWI_TRY(record_one(lbm, true));
    return record_one(lbm, false);
}

static kw_status record(kw_lbm *lbm, kwm_lbm_recording which)
{
    KWI_TRY(kw_step_begin(lbm->context));
    const kw_status status = record_steps(lbm, which);
    const kw_status ended = kw_step_end(lbm->context, status ? NULL : &lbm->steps[which]);
    kw_step_keep_plain(lbm->steps[which]);
    return status ? status : ended;
}

static kw_status prepare(kw_lbm *lbm)
{
    const bool is_used[] = {
        [KWM_HOME] = true, [KWM_AWAY] = is_in_place(lbm), [KWM_PAIR] = has_pairs(lbm)};
    for (int which = 0; which < KWM_RECORDING_COUNT; which++) {
        if (is_used[which] && !lbm->steps[which])
            KWI_TRY(record(lbm, (kwm_lbm_recording)which));
        KWI_TRY(is_used[which] ? kw_step_prepare(lbm->steps[which], 0) : KW_OK);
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
 * speeds are set before each run of it. */
static kw_status run_some(kw_lbm *lbm, int64_t left)
{
    const int64_t step = lbm->info.step;
    const bool is_pair = has_pairs(lbm) && step % 2 == 0 && left > 1;
    const kwm_lbm_recording which = is_pair                        ? KWM_PAIR
                                    : is_in_place(lbm) && step % 2 ? KWM_AWAY
                                                                   : KWM_HOME;
    const bool repeats = step + 1 >= lbm->info.ramp && (is_pair || !has_pairs(lbm));
    const int64_t each = 1 + is_pair, count = repeats ? left / each : 1;
    KWI_TRY(kwm_lbm_set_ramp(lbm, step + 1, step + each));
    KWI_TRY(kw_step_set_number(lbm->steps[which],
                               (is_pair || is_in_place(lbm) ? step / 2 : step) % INT32_MAX));
    lbm->is_torn = true;
    KWI_TRY(kw_step_run(lbm->steps[which], count));
    lbm->is_torn = false;
    lbm->is_home = is_in_place(lbm) && which != KWM_HOME;
    lbm->info.step += each * count;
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
