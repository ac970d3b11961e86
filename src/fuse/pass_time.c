#include "fuse/pass_time.h"

#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "fuse/run.h"
#include "tune/checks.h"

typedef struct timing {
    kwi_fused *fused;
    kwi_pass *pass;
    int repeats;
    bool is_first;
    void *graph;
} timing;

static kw_status run(void *user)
{
    timing *state = user;
    for (int i = 0; i < state->repeats; i++, state->is_first = false)
        KWI_TRY(state->pass ? kwi_pass_run(state->fused, state->pass,
                                           (kwi_pass_call){KWI_TRIAL_STEP, state->is_first})
                            : kwi_fused_run_plain(state->fused, KWI_TRIAL_STEP));
    return KW_OK;
}

/* Captures the runs, or replays them. */
static kw_status run_as_graph(void *user)
{
    timing *state = user;
    kwi_device *device = &state->fused->survey.context->device;
    KWI_TRY(device->backend->begin_graph(device, state->graph));
    const kw_status status = state->graph ? KW_OK : run(state);
    const kw_status ended = device->backend->end_graph(device, &state->graph);
    return status ? status : ended;
}

static bool can_replay(const kwi_survey *survey)
{
    for (size_t i = 0; i < survey->list->count; i++)
        if (survey->list->items[i]->needs_host)
            return false;
    return survey->context->device.backend->begin_graph && !kwi_grid_is_split(survey->grid);
}

static kw_status time_slowest(timing *state, kwi_enqueue enqueue, double *seconds)
{
    kwi_team *team = state->fused->team;
    KWI_FREED double *all = calloc((size_t)team->size, sizeof *all);
    KWI_TRY(kwi_team_agree(team, all ? KW_OK : kwi_out_of_memory()));
    KWI_TRY(kwi_check_time(&state->fused->survey.context->device, enqueue, state, false, seconds));
    KWI_TRY(kwi_team_gather(team, seconds, sizeof *seconds, all));
    for (int rank = 0; all && rank < team->size; rank++)
        *seconds = fmax(*seconds, all[rank]);
    *seconds /= state->repeats;
    return KW_OK;
}

kw_status kwi_pass_time(kwi_fused *fused, kwi_pass *pass, double *seconds)
{
    const double long_enough = 2e-3, most_repeats = 48;
    kwi_device *device = &fused->survey.context->device;
    timing state = {fused, pass, .repeats = 1, .is_first = true};
    KWI_TRY(time_slowest(&state, run, seconds));
    /* A GPU's first run also loads the program, and a rank's exchanges more than later ones do. */
    if (fused->survey.uses_tiles || kwi_grid_is_split(fused->survey.grid))
        KWI_TRY(time_slowest(&state, run, seconds));
    state.repeats = (int)fmin(most_repeats, long_enough / fmax(*seconds, 1e-6));
    const bool replays = state.repeats > 1 && can_replay(&fused->survey);
    kw_status status = replays ? run_as_graph(&state) : KW_OK;
    if (!status && state.repeats > 1)
        status = time_slowest(&state, replays ? run_as_graph : run, seconds);
    if (state.graph)
        device->backend->free_graph(device, state.graph);
    *seconds /= pass ? pass->schedule.depth : 1;
    return status;
}
