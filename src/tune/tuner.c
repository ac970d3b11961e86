/* Tries one built candidate: checks it, times it, and tells the search. tuning.c feeds it. */
#include "tune/tuner.h"

#include <math.h>
#include <time.h>

#include "base/system.h"

void kwi_tuner_report(const kwi_tuner *state, bool done)
{
    const kwi_tuning *tuning = state->tuning;
    const int64_t count = state->outcome->candidates + (int64_t)tuning->known_count;
    const double by_time = (kwi_now() - tuning->start) / tuning->seconds;
    const double by_count = (double)count / (double)tuning->most_candidates;
    const double best =
        state->finals.count ? state->finals.finalists[0]->trial.seconds : state->outcome->seconds;
    const kw_progress progress = {tuning->name, done ? 1 : fmin(1, fmax(by_time, by_count)), count,
                                  best, done};
    if (tuning->context->progress)
        tuning->context->progress(tuning->context->log.user, &progress);
}

double kwi_tuner_cost(const kwi_tuner *state, const kwi_point *point)
{
    return state->tuning->cost ? state->tuning->cost(state->tuning->user, point) : 1;
}

double kwi_tuner_closing_time(const kwi_tuner *state)
{
    const kwi_tuning *tuning = state->tuning;
    return tuning->start + tuning->seconds -
           fmin(0.15 * tuning->seconds,
                KWI_FINALISTS * KWI_USUAL_ROUNDS * state->finals.timing_seconds);
}

kw_status kwi_tuner_conclude(kwi_tuner *state, kwi_trial *trial, kwi_verdict verdict)
{
    const kwi_tuning *tuning = state->tuning;
    KWI_TEXT(message);
    KWI_TEXT(text);
    kwi_text_add(&message, verdict ? kw_last_error() : "");
    if (tuning->tunables)
        kwi_tunables_describe(tuning->tunables, &trial->point, &text);
    else
        tuning->describe(tuning->user, &trial->point, &text);
    if (verdict)
        kwi_inform(&tuning->context->log, "%s: rejected %s: %s", tuning->name,
                   kwi_text_string(&text), kwi_text_string(&message));
    else
        kwi_trace(&tuning->context->log, "%s: %.4f ms with %s, after %.2f s", tuning->name,
                  1e3 * trial->seconds, kwi_text_string(&text), kwi_now() - tuning->start);
    trial->verdict = verdict;
    trial->seconds = verdict ? INFINITY : trial->seconds;
    trial->elapsed = kwi_now() - tuning->start;
    trial->date = time(NULL);
    state->outcome->candidates++;
    state->outcome->wrong += verdict == KWI_FAILED_CORRECTNESS;
    tuning->context->counters.candidates++;
    tuning->context->counters.rejected += verdict != KWI_CORRECT;
    kwi_trial told = *trial;
    KWI_TRY(kwi_text_status(&message));
    told.message = verdict ? message.data : NULL;
    KWI_TRY(kwi_tuning_record(tuning, &told));
    return kwi_search_tell(&state->search, &trial->point, trial->seconds);
}

/* A long launch averages out its own noise. */
static bool deserves_another_timing(const kwi_tuner *state, const kwi_trial *trial)
{
    const kwi_finals *finals = &state->finals;
    return trial->runtime_count < 3 && trial->seconds < 0.25 &&
           kwi_now() < kwi_tuner_closing_time(state) &&
           (!finals->count ||
            trial->seconds <= KWI_CONTENDER * finals->finalists[0]->trial.seconds);
}

static kw_status try_out(kwi_tuner *state, kwi_candidate *candidate)
{
    const kwi_finals *finals = &state->finals;
    kwi_trial *trial = &candidate->trial;
    const double start = kwi_now();
    KWI_TRY(kwi_stop_check(&state->tuning->context->device.stop));
    /* What was built ahead is dropped once there is no time to try it. */
    if (finals->count && start > state->tuning->start + state->tuning->seconds &&
        !candidate->is_resumed) {
        candidate->build.is_abandoned = true;
        return KWI_TIMED_OUT;
    }
    trial->build_seconds = candidate->build.seconds;
    /* A missing compiler or worker is no fault of the candidate. */
    const kw_status built = candidate->build.status;
    KWI_TRY(kwi_text_status(&candidate->build.message));
    if (built)
        return kwi_because(candidate->build.causes,
                           kw_set_error(built == KW_ERROR_UNSUPPORTED ? KWI_FATAL : built,
                                        kwi_text_string(&candidate->build.message)));
    const kw_status status = state->tuning->check(
        state->tuning->user, candidate->is_reference ? NULL : &trial->point, &candidate->build);
    trial->check_seconds = kwi_now() - start;
    if (status || candidate->is_reference || candidate->is_resumed)
        return status;
    trial->seconds = INFINITY;
    do {
        KWI_TRY(kwi_finals_time(&state->finals, candidate));
        trial->seconds = fmin(trial->seconds, trial->runtimes[trial->runtime_count - 1]);
    } while (deserves_another_timing(state, trial));
    return KW_OK;
}

static kwi_verdict verdict_of(kw_status status)
{
    return !status                    ? KWI_CORRECT
           : status == KW_ERROR_BUILD ? KWI_FAILED_COMPILE
           : status == KW_ERROR_CHECK ? KWI_FAILED_CORRECTNESS
           : status == KWI_TIMED_OUT  ? KWI_FAILED_TIMEOUT
                                      : KWI_FAILED_RUNTIME;
}

kw_status kwi_tuner_judge(kwi_tuner *state, kwi_candidate *candidate)
{
    const double start = kwi_now();
    const kw_status tried = try_out(state, candidate);
    const double build_seconds =
        candidate->build.seconds /
        (candidate->is_reference ? 1 : kwi_tuner_cost(state, &candidate->trial.point));
    const bool is_fatal = candidate->is_reference || kwi_ends_tuning(tried);
    kw_status status = is_fatal ? tried : KW_OK;
    if (!tried)
        state->build_seconds +=
            (build_seconds - state->build_seconds) / (state->build_seconds > 0 ? 4 : 1);
    /* The first trial also pays for what all share. */
    if (!tried && !candidate->is_first)
        state->trial_seconds += (kwi_now() - start - state->trial_seconds) / 4;
    if (!status && !candidate->is_reference && !candidate->is_resumed &&
        !candidate->build.is_abandoned)
        status = kwi_tuner_conclude(state, &candidate->trial, verdict_of(tried));
    state->has_skipped |= candidate->build.is_abandoned;
    if (tried || candidate->is_reference)
        kwi_candidate_free(state->tuning, candidate);
    else
        kwi_finals_admit(&state->finals, candidate);
    kwi_tuner_report(state, false);
    return status;
}
