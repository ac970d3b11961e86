/* Keeps the fastest candidates while the search runs, and times them in turns at its end. */
#include "tune/finals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/statistics.h"
#include "base/system.h"

enum { LEAST_ROUNDS = 3, MOST_ROUNDS = 25 };

void kwi_candidate_free(const kwi_tuning *tuning, kwi_candidate *candidate)
{
    kwi_build_free(tuning->context, &candidate->build);
    free(candidate);
}

kw_status kwi_finals_time(kwi_finals *finals, kwi_candidate *candidate)
{
    const kwi_tuning *tuning = finals->tuning;
    kwi_trial *trial = &candidate->trial;
    const double start = kwi_now();
    double seconds = 0;
    KWI_TRY(tuning->time(tuning->user, &trial->point, &candidate->build, &seconds));
    finals->timing_seconds = kwi_now() - start;
    if (!(seconds > 0))
        return kwi_fail(KW_ERROR_DEVICE, "the device reports that it took no time");
    trial->runtimes[trial->runtime_count++] = seconds;
    return KW_OK;
}

static void move_up(kwi_finals *finals, size_t place)
{
    kwi_candidate *candidate = finals->finalists[place];
    for (; place > 0 && finals->finalists[place - 1]->trial.seconds > candidate->trial.seconds;
         place--)
        finals->finalists[place] = finals->finalists[place - 1];
    finals->finalists[place] = candidate;
}

static bool is_yardstick(const kwi_finals *finals, const kwi_trial *trial)
{
    return kwi_observer_of(finals->tuning->context) &&
           kwi_tuning_is_default(finals->tuning, &trial->point);
}

void kwi_finals_admit(kwi_finals *finals, kwi_candidate *candidate)
{
    finals->finalists[finals->count] = candidate;
    move_up(finals, finals->count++);
    const double slowest = KWI_CONTENDER * finals->finalists[0]->trial.seconds;
    size_t kept = 0;
    for (size_t place = 0; place < finals->count; place++) {
        kwi_candidate *next = finals->finalists[place];
        if ((kept < KWI_FINALISTS && next->trial.seconds <= slowest) ||
            is_yardstick(finals, &next->trial))
            finals->finalists[kept++] = next;
        else
            kwi_candidate_free(finals->tuning, next);
    }
    finals->count = kept;
}

static double median_of(const kwi_trial *trial)
{
    double runtimes[KWI_MAX_RUNTIMES];
    memcpy(runtimes, trial->runtimes, sizeof runtimes);
    return kwi_median(runtimes, trial->runtime_count);
}

/* Whether the first is faster than each other by twice the standard error of their ratios, round by
 * round. Past the usual rounds, a tie within half a percent is not worth breaking. */
static bool is_settled(const kwi_finals *finals, size_t rounds)
{
    const double *best = finals->finalists[0]->trial.runtimes;
    for (size_t i = 1; i < finals->count && !finals->finalists[i]->trial.verdict; i++) {
        double sum = 0, squares = 0;
        for (size_t round = 0; round < rounds; round++) {
            const double lead = log(finals->finalists[i]->trial.runtimes[round] / best[round]);
            sum += lead;
            squares += lead * lead;
        }
        const double count = (double)rounds, mean = sum / count;
        const double error = sqrt(fmax(squares / count - mean * mean, 0) / (count - 1));
        if (rounds < KWI_USUAL_ROUNDS ? mean < 4 * error : mean < 2 * error && error > 0.005)
            return false;
    }
    return true;
}

/* Taking turns spreads whatever else the device is doing over all of them. */
static kw_status run_round(kwi_finals *finals, size_t round)
{
    for (size_t turn = 0; turn < finals->count; turn++) {
        kwi_candidate *candidate = finals->finalists[(turn + round) % finals->count];
        kwi_trial *trial = &candidate->trial;
        if (trial->verdict)
            continue;
        trial->runtime_count = round;
        const kw_status status = kwi_finals_time(finals, candidate);
        if (kwi_ends_tuning(status))
            return status;
        if (status) {
            trial->verdict = status == KWI_TIMED_OUT ? KWI_FAILED_TIMEOUT : KWI_FAILED_RUNTIME;
            kwi_text_add(&candidate->build.message, kw_last_error());
            trial->message = candidate->build.message.data;
        }
        trial->seconds = status ? INFINITY : median_of(trial);
    }
    for (size_t place = 1; place < finals->count; place++)
        move_up(finals, place);
    return KW_OK;
}

kw_status kwi_finals_run(kwi_finals *finals)
{
    const kwi_tuning *tuning = finals->tuning;
    /* Without a budget in seconds, they may still take only a share of the whole. */
    const double now = kwi_now(), end = fmin(tuning->start + tuning->seconds,
                                             now + fmax(2, (now - tuning->start) / 2));
    size_t round = 0;
    for (; finals->count > 1 && round < MOST_ROUNDS; round++) {
        /* Fewer rounds than the least would say less than is known already. */
        const double needed =
            (double)(finals->count * (round ? 1 : LEAST_ROUNDS)) * finals->timing_seconds;
        const bool is_late = kwi_now() + needed > end;
        if (round < LEAST_ROUNDS ? !round && is_late : is_late || is_settled(finals, round))
            break;
        KWI_TRY(run_round(finals, round));
    }
    for (size_t place = finals->count; place-- > 0;) {
        kwi_trial *trial = &finals->finalists[place]->trial;
        /* With no time for a round, the others have only their early times, and were no finalists.
         */
        if (place && !round)
            continue;
        trial->is_finalist = true;
        trial->is_winner = !place && !trial->verdict;
        KWI_TRY(kwi_tuning_record(tuning, trial));
    }
    return KW_OK;
}

void kwi_finals_free(kwi_finals *finals)
{
    while (finals->count)
        kwi_candidate_free(finals->tuning, finals->finalists[--finals->count]);
}
