/* The steps of a run, and what falls due between them. */
#include <inttypes.h>
#include <unistd.h>

#include "base/system.h"
#include "console.h"
#include "lbm/case.h"

/* A blow-up spreads by a cell each step, so it is looked for more often where it is likely. */
enum { CHECK_EVERY = 100, WARY_EVERY = 10, RAREST_CHECK = 1000, STEADY_SPAN = 1000 };
static const double wary_speed = 0.35;

typedef struct pacing {
    bool is_wary, has_warned;
    int64_t compared_at; /* the step whose velocity the solver remembers */
    double start, shown;
} pacing;

static bool is_due(int64_t step, int64_t every)
{
    return every && step % every == 0;
}

static int64_t next_stop(const lbm_run *run, const pacing *pace)
{
    const lbm_case *setup = &run->setup;
    const int64_t step = run->info->step;
    const int64_t usual = KWI_MAX(CHECK_EVERY, KWI_MIN(setup->log_every, RAREST_CHECK));
    const int64_t periods[] = {pace->is_wary || step < CHECK_EVERY ? WARY_EVERY : usual,
                               setup->log_every, setup->output_every, setup->steady_every,
                               setup->checkpoint_every};
    int64_t stop = setup->steps;
    for (size_t i = 0; i < KWI_COUNT(periods); i++)
        if (periods[i])
            stop = KWI_MIN(stop, step - step % periods[i] + periods[i]);
    return stop;
}

/* A checkpoint starts a new comparison, as a run that resumes from it must. */
static kw_status look_for_steady_state(lbm_run *run, pacing *pace)
{
    const lbm_case *setup = &run->setup;
    const int64_t step = run->info->step, span = step - pace->compared_at;
    const bool is_check = is_due(step, setup->steady_every) && step > run->first_step;
    if (!setup->steady_every ||
        !(is_check || step == run->first_step || is_due(step, setup->checkpoint_every)))
        return KW_OK;
    double change = 0;
    KWI_TRY(kw_lbm_change(run->solver, &change));
    pace->compared_at = step;
    if (is_check) {
        run->change = change * STEADY_SPAN / (double)span;
        run->is_steady = run->change < setup->steady_tolerance && step - span >= setup->params.ramp;
    }
    return KW_OK;
}

static kw_status look(lbm_run *run, pacing *pace)
{
    kw_lbm_totals totals;
    const int64_t step = run->info->step;
    KWI_TRY(kw_lbm_measure(run->solver, NULL, &totals));
    pace->is_wary = totals.greatest_speed > wary_speed;
    if (totals.greatest_speed > 0.25 && !pace->has_warned) {
        cli_warn("by step %" PRId64 " the speed has reached %.2g, which is too near that of sound "
                 "for the result to be trusted: keep it under 0.17",
                 step, totals.greatest_speed);
        pace->has_warned = true;
    }
    KWI_TRY(look_for_steady_state(run, pace));
    if (is_due(step, run->setup.log_every) && (step > run->first_step || step == 0))
        KWI_TRY(lbm_tables_append(run, &totals));
    return KW_OK;
}

static kw_status save(lbm_run *run)
{
    KWI_TEXT(path);
    KWI_TRY(lbm_tables_flush(run, true));
    KWI_TRY(lbm_path(run, "checkpoint", &path));
    return kw_lbm_save(run->solver, path.data);
}

/* The checkpoint comes last, so that all before it is written when a run resumes from there. */
static kw_status write_what_is_due(lbm_run *run)
{
    const lbm_case *setup = &run->setup;
    const int64_t step = run->info->step;
    if (is_due(step, setup->output_every))
        KWI_TRY(lbm_write_fields(run, false));
    const bool saves =
        is_due(step, setup->checkpoint_every) || (setup->checkpoint_every && step == setup->steps);
    return saves && step > run->first_step && !run->is_steady ? save(run) : KW_OK;
}

/* In a log file, such as a batch job's, a line a minute stands for the bar. */
static kw_status show_progress(lbm_run *run, pacing *pace, bool is_done)
{
    const double now = kwi_now(), done = (double)(run->info->step - run->first_step);
    const bool is_watched = isatty(STDERR_FILENO);
    if (done == 0 || !(is_done || now > pace->shown + (is_watched ? 0.2 : 60)))
        return lbm_tables_flush(run, is_done);
    char detail[120];
    kwi_format(detail, sizeof detail, "step %" PRId64 ", %.0f MLUPS, %.0f s left", run->info->step,
               1e-6 * done * (double)run->info->cells / run->seconds,
               is_done ? 0
                       : (now - pace->start) / done * (double)(run->setup.steps - run->info->step));
    if (is_watched || is_done)
        cli_progress("running", is_done ? 1 : (double)run->info->step / (double)run->setup.steps,
                     detail);
    else
        fprintf(stderr, "%s\n", detail);
    pace->shown = now;
    return lbm_tables_flush(run, is_done);
}

kw_status lbm_run_steps(lbm_run *run)
{
    pacing pace = {.start = kwi_now(), .shown = kwi_now()};
    run->first_step = run->info->step;
    KWI_TRY(look(run, &pace));
    for (;;) {
        const bool is_done = run->info->step == run->setup.steps || run->is_steady;
        KWI_TRY(write_what_is_due(run));
        KWI_TRY(show_progress(run, &pace, is_done));
        if (is_done)
            return lbm_write_fields(run, true);
        const double start = kwi_now();
        KWI_TRY(kw_lbm_step(run->solver, next_stop(run, &pace) - run->info->step));
        KWI_TRY(look(run, &pace));
        run->seconds += kwi_now() - start;
    }
}
