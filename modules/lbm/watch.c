/* The limits of the method as warnings, how often to look for a blow-up, and when a flow is steady.
 */
#include "lbm/watch.h"

#include <inttypes.h>
#include <math.h>

#include "lbm/solver.h"

/* A blow-up spreads by a cell each step, so its place can be told only if it is seen early. It is
 * looked for more often where it is likely: at the start, and in a fast flow. */
enum { USUAL_PERIOD = 100, WARY_PERIOD = 10, LONGEST_PERIOD = 1000, STEADY_SPAN = 1000 };
static const double wary_speed = 0.35, inexact_speed = 0.25;

void kwm_lbm_warn_of_instability(const kw_lbm *lbm)
{
    const kw_lbm_info *info = &lbm->info;
    const kw_lbm_params *params = &lbm->params;
    if (info->mach > 0.3)
        kw_context_warn(
            lbm->context,
            "the Mach number %.2g is above 0.3, where compressibility spoils the result and "
            "the run may blow up: scale the velocities down, and the viscosity with them",
            info->mach);
    const bool is_advected = kwm_lbm_is_advected(params);
    if (info->collision != KW_LBM_CUMULANT && params->smagorinsky == 0 &&
        (info->tau < 0.505 || info->tau < 0.5 + info->speed / 8) &&
        (is_advected || params->collision != KW_LBM_AUTO || info->collision == KW_LBM_BGK))
        kw_context_warn(lbm->context,
                        "tau %.6g is so near 0.5 that the run may blow up: use more cells, or %s",
                        info->tau, is_advected ? "a higher diffusivity" : "'collision: cumulant'");
    if (params->collision == KW_LBM_TRT && params->magic == 0 && info->tau < 0.5 + info->speed / 3)
        kw_context_warn(lbm->context,
                        "at tau %.6g TRT hardly damps its odd moments, and may blow up: use "
                        "'collision: auto', or more cells",
                        info->tau);
    if (info->tau > 2 && info->collision != KW_LBM_TRT)
        kw_context_warn(lbm->context,
                        "at tau %.3g this collision makes walls slip: use 'collision: trt', or a "
                        "lower viscosity",
                        info->tau);
}

static kw_status measure(kwm_lbm_watch *watch, kw_lbm_totals *totals)
{
    KWI_TRY(kw_lbm_measure(watch->lbm, NULL, totals));
    watch->is_wary = totals->greatest_speed > wary_speed;
    if (totals->greatest_speed > inexact_speed && !watch->has_warned) {
        kw_context_warn(watch->lbm->context,
                        "by step %" PRId64
                        " the speed has reached %.2g, which is too near that of sound "
                        "for the result to be trusted: keep it under 0.17",
                        watch->lbm->info.step, totals->greatest_speed);
        watch->has_warned = true;
    }
    return KW_OK;
}

kw_status kwm_lbm_watch_start(kwm_lbm_watch *watch, kw_lbm *lbm, kw_lbm_totals *totals)
{
    watch->lbm = lbm;
    watch->change = watch->rate = NAN;
    watch->compared_at = lbm->info.step;
    KWI_TRY(measure(watch, totals));
    return watch->steady_every ? kw_lbm_change(lbm, &(double){0}) : KW_OK;
}

/* A flow that nears its end by a factor of `ratio` in each span has ratio / (1 - ratio) changes
 * still ahead. If it does not, no mode outlasts diffusion along the longest side. */
static double changes_ahead(const kwm_lbm_watch *watch, double ratio, double span)
{
    const kw_lbm_params *params = &watch->lbm->params;
    const double side = (double)KWI_MAX(params->size[0], KWI_MAX(params->size[1], params->size[2]));
    const double slowest =
        pow(2 * side / M_PI, 2) / fmin(params->viscosity + params->diffusivity,
                                       params->heat ? params->heat->diffusivity : INFINITY);
    return fmin(ratio < 1 ? ratio / (1 - ratio) : INFINITY, slowest / span);
}

/* While the faces ramp up, a flow that hardly changes is not steady. */
kw_status kwm_lbm_watch_look(kwm_lbm_watch *watch, bool restarts, kw_lbm_totals *totals)
{
    KWI_TRY(measure(watch, totals));
    const int64_t step = watch->lbm->info.step, earlier = watch->compared_at;
    if (!watch->steady_every || (step % watch->steady_every && !restarts))
        return KW_OK;
    double change = 0;
    KWI_TRY(kw_lbm_change(watch->lbm, &change));
    watch->compared_at = step;
    if (step % watch->steady_every == 0) {
        const double span = (double)(step - earlier), rate = change / span;
        const double period = (double)watch->steady_every;
        watch->change =
            rate * fmax(STEADY_SPAN, period * changes_ahead(watch, rate / watch->rate, period));
        watch->rate = rate;
        watch->is_steady =
            watch->change < watch->steady_tolerance && earlier >= watch->lbm->info.ramp;
    }
    return KW_OK;
}

int64_t kwm_lbm_watch_period(const kwm_lbm_watch *watch, int64_t wanted)
{
    if (watch->is_wary || watch->lbm->info.step < USUAL_PERIOD)
        return WARY_PERIOD;
    return KWI_MAX(USUAL_PERIOD, KWI_MIN(wanted, LONGEST_PERIOD));
}

void kwm_lbm_watch_end(const kwm_lbm_watch *watch)
{
    const kw_lbm *lbm = watch->lbm;
    if (lbm->params.ramp == KW_LBM_SMOOTH_START && lbm->info.step < 3 * lbm->info.ramp)
        kw_context_warn(lbm->context,
                        "the flow starts smoothly, and needs about %" PRId64
                        " steps to reach its speed: run for "
                        "longer, or give it an initial velocity",
                        3 * lbm->info.ramp);
    if (!watch->steady_every || watch->is_steady)
        return;
    if (isnan(watch->change))
        kw_context_warn(watch->lbm->context,
                        "the run has ended before its first test for a steady state");
    else
        kw_context_warn(
            watch->lbm->context,
            "the flow is not steady yet: it may still change by %.2g, and the tolerance is %.2g%s",
            watch->change, watch->steady_tolerance,
            watch->lbm->params.precision == KW_F16
                ? ". The noise of f16 alone is about 1e-3: use f32 for a finer test"
                : "");
}
