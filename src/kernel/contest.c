#include "kernel/contest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/system.h"
#include "kernel/finals.h"

enum { MOST_TOO_SLOW = 64, MOST_WAITING = 256 };

typedef struct arena {
    const kwi_contest *contest;
    kwi_outcome *outcome;
    kwi_builder builder;
    kwi_search search;
    kwi_finals finals;
    const kwi_trial *veterans[KWI_FINALISTS + 1]; /* that wait to be built again, the last first */
    size_t veteran_count, seeds_used;
    int64_t submitted, too_slow;
    kwi_candidate *waiting[MOST_WAITING]; /* built, and not yet judged */
    size_t waiting_count;
    bool has_leader, awaits_leader, has_next, has_skipped;
    kwi_point next;       /* was asked for, to learn whether any is left */
    double build_seconds; /* of one unit of cost, lately */
    double trial_seconds; /* of checking and timing one candidate, lately */
} arena;

static void report(const arena *state, bool done)
{
    const kwi_contest *contest = state->contest;
    const int64_t count = state->outcome->candidates + (int64_t)contest->known_count;
    const double by_time = (kwi_now() - contest->start) / contest->seconds;
    const double by_count = (double)count / (double)contest->most_candidates;
    const double best =
        state->finals.count ? state->finals.finalists[0]->trial.seconds : state->outcome->seconds;
    const kw_progress progress = {contest->name, done ? 1 : fmin(1, fmax(by_time, by_count)), count,
                                  best, done};
    if (contest->context->progress)
        contest->context->progress(contest->context->log.user, &progress);
}

static double cost_of(const arena *state, const kwi_point *point)
{
    return state->contest->cost ? state->contest->cost(state->contest->user, point) : 1;
}

/* When the finals must begin. */
static double closing_time(const arena *state)
{
    const kwi_contest *contest = state->contest;
    return contest->start + contest->seconds -
           fmin(0.15 * contest->seconds,
                KWI_FINALISTS * KWI_USUAL_ROUNDS * state->finals.timing_seconds);
}

/* Tells the log, the caller and the search. */
static kw_status conclude(arena *state, kwi_trial *trial, kwi_verdict verdict)
{
    const kwi_contest *contest = state->contest;
    KWI_TEXT(message);
    KWI_TEXT(text);
    kwi_text_add(&message, verdict ? kw_last_error() : "");
    contest->describe(contest->user, &trial->point, &text);
    if (verdict)
        kwi_inform(&contest->context->log, "%s: rejected %s: %s", contest->name,
                   kwi_text_string(&text), kwi_text_string(&message));
    else
        kwi_trace(&contest->context->log, "%s: %.4f ms with %s, after %.2f s", contest->name,
                  1e3 * trial->seconds, kwi_text_string(&text), kwi_now() - contest->start);
    trial->verdict = verdict;
    trial->seconds = verdict ? INFINITY : trial->seconds;
    trial->elapsed = kwi_now() - contest->start;
    trial->date = time(NULL);
    state->outcome->candidates++;
    state->outcome->wrong += verdict == KWI_FAILED_CORRECTNESS;
    contest->context->counters.candidates++;
    contest->context->counters.rejected += verdict != KWI_CORRECT;
    kwi_trial told = *trial;
    told.message = verdict ? message.data : NULL;
    KWI_TRY(kwi_contest_record(contest, &told));
    return kwi_search_tell(&state->search, &trial->point, trial->seconds);
}

/* With NULL, the reference. */
static kw_status submit(arena *state, const kwi_trial *trial, bool is_veteran)
{
    const kwi_contest *contest = state->contest;
    kwi_candidate *entrant = calloc(1, sizeof *entrant);
    if (!entrant)
        return kwi_out_of_memory();
    entrant->trial = trial ? *trial : entrant->trial;
    entrant->is_leader = !state->has_leader;
    entrant->is_reference = !trial;
    entrant->is_veteran = is_veteran;
    const bool is_needed = !trial || is_veteran || !state->submitted;
    entrant->build.deadline = is_needed ? INFINITY : closing_time(state);
    state->submitted += trial && !is_veteran;
    kw_status status =
        contest->write(contest->user, trial ? &trial->point : NULL, &entrant->build.text);
    if (!status && !(status = kwi_builder_submit(&state->builder, &entrant->build))) {
        state->awaits_leader |= !state->has_leader;
        state->has_leader = true;
        return KW_OK;
    }
    if (status == KW_ERROR_UNSUPPORTED && trial && !is_veteran)
        status = conclude(state, &entrant->trial, KWI_FAILED_CONSTRAINTS);
    kwi_candidate_free(contest, entrant);
    return status;
}

/* The next point that can be built and tried before the finals must begin. */
static bool choose(arena *state, kwi_trial *trial)
{
    const kwi_contest *contest = state->contest;
    const double start = kwi_now();
    *trial = (kwi_trial){0};
    while (state->submitted < contest->most_candidates && state->too_slow < MOST_TOO_SLOW) {
        const double left = closing_time(state) - kwi_now() -
                            (double)((size_t)state->builder.running + state->waiting_count + 1) *
                                state->trial_seconds;
        if (state->submitted && left < state->build_seconds)
            return false;
        if (state->has_next) {
            trial->point = state->next;
            state->has_next = false;
        } else if (state->seeds_used < contest->seed_count) {
            trial->point = contest->seeds[state->seeds_used++];
            if (!kwi_search_take(&state->search, &trial->point))
                continue;
        } else if ((state->outcome->is_complete = !kwi_search_ask(&state->search, &trial->point))) {
            return false;
        }
        trial->search_seconds = kwi_now() - start;
        if (!state->submitted || cost_of(state, &trial->point) * state->build_seconds <= left)
            return true;
        state->too_slow++;
    }
    return false;
}

static kw_status fill_builder(arena *state, int width)
{
    for (kwi_trial trial; state->builder.running < width;) {
        if (state->veteran_count)
            KWI_TRY(submit(state, state->veterans[--state->veteran_count], true));
        else if (choose(state, &trial))
            KWI_TRY(submit(state, &trial, false));
        else
            break;
    }
    return KW_OK;
}

/* A long launch averages out its own noise. */
static bool deserves_another_timing(const arena *state, const kwi_trial *trial)
{
    const kwi_finals *finals = &state->finals;
    return trial->runtime_count < 3 && trial->seconds < 0.25 && kwi_now() < closing_time(state) &&
           (!finals->count ||
            trial->seconds <= KWI_CONTENDER * finals->finalists[0]->trial.seconds);
}

static kw_status try_out(arena *state, kwi_candidate *entrant)
{
    const kwi_finals *finals = &state->finals;
    kwi_trial *trial = &entrant->trial;
    const double start = kwi_now();
    /* What was built ahead is dropped once there is no time to try it. */
    if (finals->count && start > state->contest->start + state->contest->seconds &&
        !entrant->is_veteran) {
        entrant->build.is_abandoned = true;
        return KWI_TIMED_OUT;
    }
    trial->build_seconds = entrant->build.seconds;
    /* A missing compiler or worker is no fault of the candidate. */
    const kw_status built = entrant->build.status;
    if (built)
        return kw_set_error(built == KW_ERROR_UNSUPPORTED ? KWI_FATAL : built,
                            kwi_text_string(&entrant->build.message));
    const kw_status status = state->contest->check(
        state->contest->user, entrant->is_reference ? NULL : &trial->point, &entrant->build);
    trial->check_seconds = kwi_now() - start;
    if (status || entrant->is_reference || entrant->is_veteran)
        return status;
    trial->seconds = INFINITY;
    do {
        KWI_TRY(kwi_finals_time(&state->finals, entrant));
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

/* Takes over the candidate. */
static kw_status judge(arena *state, kwi_candidate *entrant)
{
    const double start = kwi_now();
    const kw_status tried = try_out(state, entrant);
    const double build_seconds =
        entrant->build.seconds /
        (entrant->is_reference ? 1 : cost_of(state, &entrant->trial.point));
    kw_status status = entrant->is_reference || tried == KWI_FATAL ? tried : KW_OK;
    if (!tried)
        state->build_seconds +=
            (build_seconds - state->build_seconds) / (state->build_seconds > 0 ? 4 : 1);
    /* The first trial also pays for what all share. */
    if (!tried && !entrant->is_leader)
        state->trial_seconds += (kwi_now() - start - state->trial_seconds) / 4;
    if (!status && !entrant->is_reference && !entrant->is_veteran && !entrant->build.is_abandoned)
        status = conclude(state, &entrant->trial, verdict_of(tried));
    state->has_skipped |= entrant->build.is_abandoned;
    if (tried || entrant->is_reference)
        kwi_candidate_free(state->contest, entrant);
    else
        kwi_finals_admit(&state->finals, entrant);
    report(state, false);
    return status;
}

static bool can_judge(const arena *state)
{
    const kwi_contest *contest = state->contest;
    if (!state->builder.running)
        return true;
    /* On a CPU, a build would disturb the timing. */
    if (kwi_device_is_cpu(&contest->context->device) || !state->waiting_count)
        return false;
    return !state->awaits_leader && (!contest->is_ready || contest->is_ready(contest->user));
}

/* Queues a finished build, the leader before all. False if there is none to take yet. */
static bool collect(arena *state)
{
    kwi_candidate *built = (kwi_candidate *)kwi_builder_collect(&state->builder, !can_judge(state));
    if (!built)
        return false;
    state->waiting[state->waiting_count++] = built->is_leader ? state->waiting[0] : built;
    state->waiting[0] = built->is_leader ? built : state->waiting[0];
    state->awaits_leader &= !built->is_leader;
    return true;
}

/* How many builds should be running. A strategy that learns must not run far ahead of the times,
 * and until one build has been timed, another of unknown cost could take all the budget. */
static int wanted_builds(const arena *state)
{
    const kwi_contest *contest = state->contest;
    const int width = state->builder.width, waiting = (int)state->waiting_count;
    if (kwi_device_is_cpu(&contest->context->device) && waiting)
        return 0;
    if (contest->cost && state->build_seconds == 0 && (state->awaits_leader || !state->submitted))
        return KWI_MIN(width, 1 + (int)contest->seed_count - waiting);
    return KWI_MIN(width, (contest->strategy->learn ? width + 1 : MOST_WAITING) - waiting);
}

static kw_status search(arena *state)
{
    kw_status status = state->contest->has_reference ? submit(state, NULL, false) : KW_OK;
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
            kwi_candidate_free(state->contest, next);
        else
            status = judge(state, next);
    }
}

static void recall_veteran(arena *state, const kwi_trial *trial, double most_seconds)
{
    size_t place = state->veteran_count;
    if (trial->verdict || trial->seconds > most_seconds)
        return;
    for (; place > 0 && state->veterans[place - 1]->seconds > trial->seconds; place--)
        state->veterans[place] = state->veterans[place - 1];
    state->veterans[place] = trial;
    state->veteran_count = KWI_MIN(state->veteran_count + 1, KWI_FINALISTS);
}

/* The best of an earlier run come back for the finals, after the first that passed, with which all
 * were compared. */
static kw_status resume(arena *state)
{
    const kwi_contest *contest = state->contest;
    const kwi_trial *first = NULL;
    double best = INFINITY;
    for (const kwi_trial *trial = contest->known; trial < contest->known + contest->known_count;
         trial++) {
        if (kwi_search_take(&state->search, &trial->point))
            KWI_TRY(kwi_search_tell(&state->search, &trial->point, trial->seconds));
        first = first || trial->verdict ? first : trial;
        best = fmin(best, trial->seconds);
        state->submitted++;
    }
    for (size_t i = 0; i < contest->known_count; i++)
        if (&contest->known[i] != first)
            recall_veteran(state, &contest->known[i], KWI_CONTENDER * best);
    if (first)
        state->veterans[state->veteran_count++] = first;
    return KW_OK;
}

/* An earlier run's winner stands if there is nothing more to try. */
static bool is_over(arena *state)
{
    const kwi_contest *contest = state->contest;
    kwi_outcome *outcome = state->outcome;
    const kwi_trial *winner = NULL;
    for (size_t i = 0; i < contest->known_count; i++)
        winner = contest->known[i].is_winner ? &contest->known[i] : winner;
    if (!winner || (state->submitted < contest->most_candidates &&
                    (state->has_next = kwi_search_ask(&state->search, &state->next))))
        return false;
    *outcome = (kwi_outcome){true, winner->point, winner->seconds,
                             .is_complete = state->submitted < contest->most_candidates};
    return true;
}

static kw_status crown(arena *state)
{
    KWI_TRY(kwi_finals_hold(&state->finals));
    kwi_candidate *best = state->finals.finalists[0];
    state->outcome->has_winner = best->trial.is_winner;
    state->outcome->winner = best->trial.point;
    state->outcome->seconds = best->trial.seconds;
    if (!best->build.program.handle && !best->build.program.binary.size)
        return KW_OK;
    return kwi_program_keep(state->contest->context, &best->build.text, &state->builder.options,
                            &best->build.program);
}

static kw_status hold(arena *state)
{
    const kwi_contest *contest = state->contest;
    KWI_TRY(kwi_search_start(&state->search, contest->space, contest->strategy, contest->seed));
    if (contest->known_count)
        KWI_TRY(resume(state));
    if (is_over(state))
        return KW_OK;
    const double most = fmin(kwi_space_size(contest->space), (double)contest->most_candidates);
    kwi_builder_start(&state->builder, (int64_t)fmin(KWI_MAX_LANES, contest->has_reference + most));
    const kw_status status = search(state);
    kwi_builder_stop(&state->builder);
    state->outcome->is_complete &= !state->has_skipped && !state->too_slow;
    return status || !state->finals.count ? status : crown(state);
}

kw_status kwi_contest_hold(const kwi_contest *contest, kwi_outcome *outcome)
{
    *outcome = (kwi_outcome){0};
    arena state = {
        .contest = contest,
        .outcome = outcome,
        .finals = {contest},
        .builder = {contest->context, contest->name, contest->options, contest->build_timeout}};
    report(&state, false);
    const kw_status status = hold(&state);
    report(&state, true);
    kwi_finals_free(&state.finals);
    kwi_search_free(&state.search);
    return status == KWI_FATAL ? KW_ERROR_UNSUPPORTED : status;
}
