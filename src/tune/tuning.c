/* The tuner's main loop: it asks the strategy for points, keeps the builder busy, and ends with the
 * finals. */
#include "tune/tuning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "tune/tuner.h"

enum { MOST_TOO_SLOW = 64 };

/* With NULL, the reference. */
static kw_status submit(kwi_tuner *state, const kwi_trial *trial, bool is_resumed)
{
    const kwi_tuning *tuning = state->tuning;
    kwi_candidate *candidate = calloc(1, sizeof *candidate);
    if (!candidate)
        return kwi_out_of_memory();
    candidate->trial = trial ? *trial : candidate->trial;
    candidate->is_first = !state->has_first;
    candidate->is_reference = !trial;
    candidate->is_resumed = is_resumed;
    const bool is_needed = !trial || is_resumed || !state->submitted;
    candidate->build.deadline = is_needed ? INFINITY : kwi_tuner_closing_time(state);
    state->submitted += trial && !is_resumed;
    kw_status status =
        tuning->write(tuning->user, trial ? &trial->point : NULL, &candidate->build.text);
    if (!status && !(status = kwi_builder_submit(&state->builder, &candidate->build))) {
        state->awaits_first |= !state->has_first;
        state->has_first = true;
        return KW_OK;
    }
    if (status == KW_ERROR_UNSUPPORTED && trial && !is_resumed)
        status = kwi_tuner_conclude(state, &candidate->trial, KWI_FAILED_CONSTRAINTS);
    kwi_candidate_free(tuning, candidate);
    return status;
}

/* The next point that can be built and tried before the finals must begin. */
static bool choose(kwi_tuner *state, kwi_trial *trial)
{
    const kwi_tuning *tuning = state->tuning;
    const double start = kwi_now();
    *trial = (kwi_trial){0};
    while (state->submitted < tuning->most_candidates && state->too_slow < MOST_TOO_SLOW) {
        const double left = kwi_tuner_closing_time(state) - kwi_now() -
                            (double)((size_t)state->builder.running + state->waiting_count + 1) *
                                state->trial_seconds;
        if (state->submitted && left < state->build_seconds)
            return false;
        if (state->has_next) {
            trial->point = state->next;
            state->has_next = false;
        } else if (state->seeds_used < tuning->seed_count) {
            trial->point = tuning->seeds[state->seeds_used++];
            if (!kwi_search_take(&state->search, &trial->point))
                continue;
        } else if ((state->outcome->is_complete = !kwi_search_ask(&state->search, &trial->point))) {
            return false;
        }
        trial->search_seconds = kwi_now() - start;
        if (!state->submitted ||
            kwi_tuner_cost(state, &trial->point) * state->build_seconds <= left)
            return true;
        state->too_slow++;
    }
    return false;
}

static kw_status fill_builder(kwi_tuner *state, int width)
{
    for (kwi_trial trial; state->builder.running < width;) {
        if (state->resumed_count)
            KWI_TRY(submit(state, state->resumed[--state->resumed_count], true));
        else if (choose(state, &trial))
            KWI_TRY(submit(state, &trial, false));
        else
            break;
    }
    return state->search.status;
}

static bool can_judge(const kwi_tuner *state)
{
    const kwi_tuning *tuning = state->tuning;
    if (!state->builder.running)
        return true;
    /* On a CPU, a build would disturb the timing. */
    if (kwi_device_is_cpu(&tuning->context->device) || !state->waiting_count)
        return false;
    return !state->awaits_first && (!tuning->is_ready || tuning->is_ready(tuning->user));
}

/* Queues a finished build, the first candidate before all. False if there is none to take yet. */
static bool collect(kwi_tuner *state)
{
    kwi_candidate *built = (kwi_candidate *)kwi_builder_collect(&state->builder, !can_judge(state));
    if (!built)
        return false;
    state->waiting[state->waiting_count++] = built->is_first ? state->waiting[0] : built;
    state->waiting[0] = built->is_first ? built : state->waiting[0];
    state->awaits_first &= !built->is_first;
    return true;
}

/* How many builds should be running. A strategy that learns must not run far ahead of the times,
 * and until one build has been timed, another of unknown cost could take all the budget. */
static int wanted_builds(const kwi_tuner *state)
{
    const kwi_tuning *tuning = state->tuning;
    const int width = state->builder.width, waiting = (int)state->waiting_count;
    if (kwi_device_is_cpu(&tuning->context->device) && waiting)
        return 0;
    if (tuning->cost && state->build_seconds == 0 && (state->awaits_first || !state->submitted))
        return KWI_MIN(width, 1 + (int)tuning->seed_count - waiting);
    return KWI_MIN(width, (tuning->strategy->learn ? width + 1 : KWI_MOST_WAITING) - waiting);
}

static kw_status search(kwi_tuner *state)
{
    kw_status status = state->tuning->has_reference ? submit(state, NULL, false) : KW_OK;
    for (;;) {
        if (!status)
            status = fill_builder(state, wanted_builds(state));
        if (collect(state))
            continue;
        if (!state->waiting_count)
            return status;
        kwi_candidate *next = state->waiting[0];
        memmove(state->waiting, state->waiting + 1,
                --state->waiting_count * sizeof *state->waiting);
        if (status)
            kwi_candidate_free(state->tuning, next);
        else
            status = kwi_tuner_judge(state, next);
    }
}

static void recall_trial(kwi_tuner *state, const kwi_trial *trial, double most_seconds)
{
    size_t place = state->resumed_count;
    if (trial->verdict || trial->seconds > most_seconds)
        return;
    for (; place > 0 && state->resumed[place - 1]->seconds > trial->seconds; place--)
        state->resumed[place] = state->resumed[place - 1];
    state->resumed[place] = trial;
    state->resumed_count = KWI_MIN(state->resumed_count + 1, KWI_FINALISTS);
}

/* The best of an earlier run and its default come back for the finals, after the first that passed,
 * with which all were compared. */
static kw_status resume(kwi_tuner *state)
{
    const kwi_tuning *tuning = state->tuning;
    const kwi_trial *first = NULL, *by_default = NULL;
    double best = INFINITY;
    for (const kwi_trial *trial = tuning->known; trial < tuning->known + tuning->known_count;
         trial++) {
        if (kwi_search_take(&state->search, &trial->point))
            KWI_TRY(kwi_search_tell(&state->search, &trial->point, trial->seconds));
        first = first || trial->verdict ? first : trial;
        best = fmin(best, trial->seconds);
        state->submitted++;
    }
    for (const kwi_trial *trial = tuning->known; trial < tuning->known + tuning->known_count;
         trial++)
        if (trial != first && !trial->verdict && kwi_tuning_is_default(tuning, &trial->point))
            by_default = trial;
        else if (trial != first)
            recall_trial(state, trial, KWI_CONTENDER * best);
    if (by_default)
        state->resumed[state->resumed_count++] = by_default;
    if (first)
        state->resumed[state->resumed_count++] = first;
    return KW_OK;
}

/* An earlier run's winner stands if there is nothing more to try. */
static bool is_over(kwi_tuner *state)
{
    const kwi_tuning *tuning = state->tuning;
    kwi_outcome *outcome = state->outcome;
    const kwi_trial *winner = NULL;
    for (size_t i = 0; i < tuning->known_count; i++)
        winner = tuning->known[i].is_winner ? &tuning->known[i] : winner;
    if (!winner || (state->submitted < tuning->most_candidates &&
                    (state->has_next = kwi_search_ask(&state->search, &state->next))))
        return false;
    *outcome = (kwi_outcome){true, winner->point, winner->seconds,
                             .is_complete = state->submitted < tuning->most_candidates};
    return true;
}

static kw_status keep_winner(kwi_tuner *state)
{
    KWI_TRY(kwi_finals_run(&state->finals));
    kwi_candidate *best = state->finals.finalists[0];
    state->outcome->has_winner = best->trial.is_winner;
    state->outcome->winner = best->trial.point;
    state->outcome->seconds = best->trial.seconds;
    if (!best->build.program.handle && !best->build.program.binary.size)
        return KW_OK;
    return kwi_program_keep(state->tuning->context, &best->build.text, &state->builder.options,
                            &best->build.program);
}

static kw_status run_search(kwi_tuner *state)
{
    const kwi_tuning *tuning = state->tuning;
    KWI_TRY(kwi_search_start(&state->search, tuning->space, tuning->strategy, tuning->seed));
    if (tuning->known_count)
        KWI_TRY(resume(state));
    if (is_over(state))
        return state->search.status;
    const double most = fmin(kwi_space_size(tuning->space), (double)tuning->most_candidates);
    kwi_builder_start(&state->builder, (int64_t)fmin(KWI_MAX_LANES, tuning->has_reference + most));
    const kw_status status = search(state);
    kwi_builder_stop(&state->builder);
    state->outcome->is_complete &= !state->has_skipped && !state->too_slow;
    return status || !state->finals.count ? status : keep_winner(state);
}

kw_status kwi_tuning_run(const kwi_tuning *tuning, kwi_outcome *outcome)
{
    *outcome = (kwi_outcome){0};
    kwi_tuner state = {
        .tuning = tuning,
        .outcome = outcome,
        .finals = {tuning},
        .builder = {tuning->context, tuning->name, tuning->options, tuning->build_timeout}};
    kwi_tuner_report(&state, false);
    const kw_status status = run_search(&state);
    kwi_tuner_report(&state, true);
    kwi_finals_free(&state.finals);
    kwi_search_free(&state.search);
    return status == KWI_FATAL ? KW_ERROR_UNSUPPORTED : status;
}
