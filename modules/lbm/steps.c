/* Stepping the flow, as recorded steps.
 *
 * With two arrays (AB) every step is the same. In place (AA) two kinds take turns: what one step
 * writes at home, the next finds in the slots of the true links, and the reverse. So the two are
 * recorded as one pair, and each also alone, for an odd step at either end of a call. */
#include <inttypes.h>

#include "lbm/solver.h"

static bool is_in_place(const kw_lbm *lbm)
{
    return lbm->params.streaming == KW_LBM_AA;
}

static kw_status record_one(kw_lbm *lbm, bool writes_at_home)
{
    if (!is_in_place(lbm))
        kw_field_cycle(lbm->populations);
    KWI_TRY(kw_kernel_run(lbm->info.step_kernels[!writes_at_home]));
    return kwm_lbm_amend_faces(lbm, writes_at_home);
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
    KWI_TRY(prepare(lbm));
    return kw_context_wait(lbm->context);
}

/* Runs as many of the steps that are left as one recording can. While the faces ramp up, their
 * speed is set before each step. */
static kw_status run_some(kw_lbm *lbm, int64_t left)
{
    const bool is_ramping = lbm->info.step + 1 < lbm->params.ramp;
    kwm_lbm_recording which = KWM_HOME;
    int64_t count = is_ramping ? 1 : left;
    if (is_in_place(lbm)) {
        which = !lbm->is_home ? KWM_AWAY : count > 1 ? KWM_PAIR : KWM_HOME;
        count = which == KWM_PAIR ? count / 2 : 1;
    }
    KWI_TRY(kwm_lbm_set_ramp(lbm, lbm->info.step + 1));
    lbm->is_torn = true;
    KWI_TRY(kw_step_run(lbm->steps[which], count));
    lbm->is_torn = false;
    lbm->is_home = which != KWM_HOME;
    lbm->info.step += which == KWM_PAIR ? 2 * count : count;
    return KW_OK;
}

kw_status kw_lbm_step(kw_lbm *lbm, int64_t steps)
{
    KWI_REQUIRE(lbm);
    if (steps < 0 || steps > INT64_MAX - lbm->info.step)
        return kwi_fail(KW_ERROR_INPUT, "the number of steps is %" PRId64 ", below 0 or too large",
                        steps);
    KWI_TRY(kwm_lbm_check_whole(lbm));
    if (!steps)
        return KW_OK;
    /* What is likely to fail does so here, before anything has changed. */
    KWI_TRY(prepare(lbm));
    if (!is_in_place(lbm))
        KWI_TRY(kwm_lbm_place(lbm, false));
    for (const int64_t end = lbm->info.step + steps; lbm->info.step < end;)
        KWI_TRY(run_some(lbm, end - lbm->info.step));
    return KW_OK;
}
