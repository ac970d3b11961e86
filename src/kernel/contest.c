#include "kernel/contest.h"

#include <math.h>
#include <stdlib.h>

#include "base/system.h"
#include "kernel/builder.h"
#include "search/statistics.h"

enum { FINALISTS = 5, ROUNDS = 9, MOST_TOO_SLOW = 64, MOST_AT_ONCE = 64 };

/* A candidate within this of the best gets more timings, since the first may have been unlucky. */
static const double contender = 1.2;

typedef struct candidate {
    kwi_build build;
    kwi_point point;
    bool is_reference;
    double seconds;
} candidate;

typedef struct arena {
    const kwi_contest *contest;
    kwi_outcome *outcome;
    kwi_builder builder;
    kwi_search search;
    size_t seeds_used;
    int64_t submitted, too_slow;
    double build_seconds; /* of one unit of cost, lately */
    double trial_seconds; /* of checking and timing one candidate, lately */
    double timing_seconds;
    candidate *finalists[FINALISTS + 1]; /* the fastest first */
    size_t finalist_count;
} arena;

static void drop(arena *state, candidate *entrant)
{
    kwi_build_free(state->contest->context, &entrant->build);
    free(entrant);
}

static void report(const arena *state, bool done)
{
    const kwi_contest *contest = state->contest;
    const double by_time = (kwi_now() - contest->start) / contest->seconds;
    const double by_count = (double)state->outcome->candidates / (double)contest->most_candidates;
    const kw_progress progress = {contest->name, done ? 1 : fmin(1, fmax(by_time, by_count)),
                                  state->outcome->candidates,
                                  state->finalist_count ? state->finalists[0]->seconds : 0, done};
    if (contest->context->progress)
        contest->context->progress(contest->context->log.user, &progress);
}

static kw_status submit(arena *state, const kwi_point *point)
{
    candidate *entrant = calloc(1, sizeof *entrant);
    if (!entrant)
        return kwi_out_of_memory();
    entrant->is_reference = !point;
    entrant->point = point ? *point : entrant->point;
    kw_status status = state->contest->write(state->contest->user, point, &entrant->build.text);
    if (!status)
        status = kwi_builder_submit(&state->builder, &entrant->build);
    if (status)
        drop(state, entrant);
    state->submitted += point != NULL;
    return status;
}

/* The next point that can be built and tried before the finals must begin. */
static bool choose(arena *state, kwi_point *point)
{
    const kwi_contest *contest = state->contest;
    while (state->submitted < contest->most_candidates && state->too_slow < MOST_TOO_SLOW) {
        const double finals =
            fmin(0.15 * contest->seconds, FINALISTS * ROUNDS * state->timing_seconds);
        const double left = contest->start + contest->seconds - kwi_now() - finals -
                            (state->builder.running + 1) * state->trial_seconds;
        if (state->submitted && left < state->build_seconds)
            return false;
        if (state->seeds_used < contest->seed_count) {
            if (!kwi_search_take(&state->search, &contest->seeds[state->seeds_used++]))
                continue;
            *point = contest->seeds[state->seeds_used - 1];
        } else if (!kwi_search_ask(&state->search, point)) {
            return false;
        }
        if (!state->submitted || contest->cost(contest->user, point) * state->build_seconds <= left)
            return true;
        state->too_slow++;
    }
    return false;
}

static kw_status fill_builder(arena *state, int width)
{
    kwi_point point;
    while (state->builder.running < width && choose(state, &point))
        KWI_TRY(submit(state, &point));
    return KW_OK;
}

static kw_status time_once(arena *state, candidate *entrant, double *seconds)
{
    const double start = kwi_now();
    KWI_TRY(state->contest->time(state->contest->user, &entrant->point, &entrant->build.program,
                                 seconds));
    state->timing_seconds = kwi_now() - start;
    return *seconds > 0 ? KW_OK
                        : kwi_fail(KW_ERROR_DEVICE, "the device reports that it took no time");
}

static kw_status try_out(arena *state, candidate *entrant)
{
    if (entrant->build.status)
        return kw_set_error(entrant->build.status, entrant->build.message.data);
    KWI_TRY(state->contest->check(state->contest->user,
                                  entrant->is_reference ? NULL : &entrant->point,
                                  &entrant->build.program));
    if (entrant->is_reference)
        return KW_OK;
    KWI_TRY(time_once(state, entrant, &entrant->seconds));
    for (int again = 0; again < 2; again++) {
        double seconds = 0;
        if (state->finalist_count && entrant->seconds > contender * state->finalists[0]->seconds)
            break;
        KWI_TRY(time_once(state, entrant, &seconds));
        entrant->seconds = fmin(entrant->seconds, seconds);
    }
    return KW_OK;
}

static void rank(arena *state, candidate *entrant)
{
    size_t place = state->finalist_count++;
    for (; place > 0 && state->finalists[place - 1]->seconds > entrant->seconds; place--)
        state->finalists[place] = state->finalists[place - 1];
    state->finalists[place] = entrant;
    while (state->finalist_count > FINALISTS ||
           state->finalists[state->finalist_count - 1]->seconds >
               contender * state->finalists[0]->seconds)
        drop(state, state->finalists[--state->finalist_count]);
}

static void trace(const arena *state, const candidate *entrant, kw_status status)
{
    const kwi_contest *contest = state->contest;
    KWI_TEXT(text);
    contest->describe(contest->user, &entrant->point, &text);
    if (status)
        kwi_inform(&contest->context->log, "%s: rejected %s: %s", contest->name,
                   kwi_text_string(&text), kw_last_error());
    else
        kwi_trace(&contest->context->log, "%s: %.4f ms with %s", contest->name,
                  1e3 * entrant->seconds, kwi_text_string(&text));
}

/* Takes over the candidate. */
static kw_status judge(arena *state, candidate *entrant)
{
    const kwi_contest *contest = state->contest;
    const double start = kwi_now();
    const kw_status status = try_out(state, entrant);
    if (entrant->is_reference) {
        state->build_seconds = entrant->build.seconds;
        drop(state, entrant);
        return status;
    }
    state->trial_seconds += (kwi_now() - start - state->trial_seconds) / 2;
    state->build_seconds +=
        (entrant->build.seconds / contest->cost(contest->user, &entrant->point) -
         state->build_seconds) /
        4;
    state->outcome->candidates++;
    state->outcome->wrong += status == KW_ERROR_CHECK;
    contest->context->counters.candidates++;
    contest->context->counters.rejected += status != KW_OK;
    trace(state, entrant, status);
    const kw_status told =
        kwi_search_tell(&state->search, &entrant->point, status ? INFINITY : entrant->seconds);
    if (status)
        drop(state, entrant);
    else
        rank(state, entrant);
    report(state, false);
    return told;
}

/* Waits for one build, or for all; a reference among them comes first. */
static size_t collect(arena *state, bool all, candidate **batch)
{
    size_t count = 0;
    while ((all || !count) && (batch[count] = (candidate *)kwi_builder_collect(&state->builder))) {
        candidate *latest = batch[count];
        if (latest->is_reference) {
            batch[count] = batch[0];
            batch[0] = latest;
        }
        count++;
    }
    return count;
}

static kw_status search(arena *state)
{
    const int width = kwi_builder_width(&state->builder);
    /* On a CPU, a build would disturb the timing. */
    const bool overlaps = !kwi_device_is_cpu(&state->contest->context->device);
    KWI_TRY(submit(state, NULL));
    kw_status status = fill_builder(state, KWI_MIN(width, 1 + (int)state->contest->seed_count));
    for (bool is_first = true; state->builder.running; is_first = false) {
        candidate *batch[MOST_AT_ONCE];
        const size_t count = collect(state, is_first || !overlaps, batch);
        if (!status && overlaps && !is_first)
            status = fill_builder(state, width);
        for (size_t i = 0; i < count; i++) {
            if (status)
                drop(state, batch[i]);
            else
                status = judge(state, batch[i]);
        }
        if (!status)
            status = fill_builder(state, width);
    }
    return status;
}

/* Taking turns spreads whatever else the device is doing over all of them. */
static candidate *hold_finals(arena *state)
{
    const kwi_contest *contest = state->contest;
    double seconds[FINALISTS][ROUNDS];
    size_t rounds = 0;
    for (; state->finalist_count > 1 && rounds < ROUNDS; rounds++) {
        const double needed = (double)state->finalist_count * state->timing_seconds;
        if (kwi_now() + needed > contest->start + contest->seconds)
            break;
        for (size_t i = 0; i < state->finalist_count; i++)
            if (time_once(state, state->finalists[i], &seconds[i][rounds]))
                seconds[i][rounds] = INFINITY;
    }
    candidate *best = state->finalists[0];
    for (size_t i = 0; rounds >= 2 && i < state->finalist_count; i++) {
        state->finalists[i]->seconds = kwi_median(seconds[i], rounds);
        best = state->finalists[i]->seconds < best->seconds ? state->finalists[i] : best;
    }
    return best;
}

kw_status kwi_contest_hold(const kwi_contest *contest, kwi_outcome *outcome)
{
    *outcome = (kwi_outcome){0};
    arena state = {.contest = contest, .outcome = outcome};
    report(&state, false);
    kwi_builder_start(&state.builder, contest->context, contest->name);
    kw_status status = kwi_search_start(&state.search, contest->space, contest->strategy, 1);
    if (!status)
        status = search(&state);
    if (!status && state.finalist_count) {
        candidate *best = hold_finals(&state);
        outcome->has_winner = isfinite(best->seconds);
        outcome->winner = best->point;
        outcome->seconds = best->seconds;
        status = kwi_program_keep(contest->context, &best->build.text, &state.builder.options,
                                  &best->build.program);
    }
    report(&state, true);
    while (state.finalist_count)
        drop(&state, state.finalists[--state.finalist_count]);
    kwi_search_free(&state.search);
    kwi_builder_stop(&state.builder);
    return status;
}
