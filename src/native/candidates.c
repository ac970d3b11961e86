/* Gives the tuner a native kernel's configurations to build, check and time. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/system.h"
#include "native/copies.h"
#include "native/runner.h"
#include "native/tune.h"

/* In seconds. */
enum { BUILD_TIMEOUT = 300, LEAST_BUILD_TIMEOUT = 30 };

typedef struct native_search {
    kw_native *native;
    const kwi_native_tuning *asked;
    kwi_native_copies copies;
    kwi_runner runner;
    kwi_point seeds[2];
    bool has_passed;
    kwi_text first_failure;
    kw_status first_status;
} native_search;

static void free_search(native_search *state)
{
    kwi_native_copies_free(&state->copies);
    kwi_runner_stop(&state->runner);
    kwi_text_free(&state->first_failure);
}

static kw_status write_text(void *user, const kwi_point *point, kwi_text *text)
{
    native_search *state = user;
    kwi_native_call call = {0};
    return kwi_native_shape(state->native, point, &call)
               ? KW_ERROR_UNSUPPORTED
               : kwi_native_emit(state->native, point, text);
}

static kw_status check(void *user, const kwi_point *point, kwi_build *build)
{
    native_search *state = user;
    return state->asked->problem ? kwi_runner_check(&state->runner, point, build)
                                 : kwi_native_copies_check(&state->copies, point, &build->program);
}

static kw_status time_launch(void *user, const kwi_point *point, kwi_build *build, double *seconds)
{
    native_search *state = user;
    return state->asked->problem
               ? kwi_runner_time(&state->runner, point, build, seconds)
               : kwi_native_copies_time(&state->copies, point, &build->program, seconds);
}

static bool is_ready(void *user)
{
    return kwi_runner_is_ready(&((native_search *)user)->runner);
}

static void note_failure(native_search *state, const kwi_trial *trial)
{
    if (!trial->verdict || state->first_failure.size)
        return;
    kwi_tunables_describe(&state->native->tunables, &trial->point, &state->first_failure);
    kwi_text_printf(&state->first_failure, ": %s", trial->message ? trial->message : "");
    state->first_status = trial->verdict == KWI_FAILED_COMPILE ? KW_ERROR_BUILD : KW_ERROR_CHECK;
}

static void note(void *user, const kwi_trial *trial)
{
    native_search *state = user;
    const kwi_native_tuning *asked = state->asked;
    note_failure(state, trial);
    if (!trial->verdict && !state->has_passed && !asked->has_reference &&
        memcmp(&trial->point, state->seeds, sizeof trial->point) != 0) {
        KWI_TEXT(text);
        kwi_tunables_describe(&state->native->tunables, &trial->point, &text);
        kwi_warn(
            &state->native->object.context->log,
            "the default configuration of '%s' does not run, so candidates are compared with %s",
            state->native->source.name, kwi_text_string(&text));
    }
    state->has_passed |= !trial->verdict;
}

static kw_status choose_first(kw_native *native, const char *named, kwi_point *point)
{
    KWI_TRY(kwi_native_default(native, point));
    KWI_FREED char *copy = named ? strdup(named) : NULL;
    if (!copy)
        return named ? kwi_out_of_memory() : KW_OK;
    for (char *rest = copy, *name; (name = strtok_r(rest, " \t,", &rest));) {
        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        if (!value || !kwi_tunables_choose(&native->tunables, name, value, point))
            return kwi_fail(
                KW_ERROR_INPUT,
                "in the reference configuration '%s', '%s' is no tunable with one of its values",
                named, name);
    }
    return kwi_native_fits(native, point)
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT, "the reference configuration '%s' is not legal", named);
}

/* Gives the KWI_TUNE level that the budget comes to. */
static kw_status set_budget(kwi_tuning *tuning, const kw_native_tune_params *params, int *effort)
{
    const int level = tuning->context->settings->tune;
    *effort = KWI_MAX(level, KWI_TUNE_QUICK);
    if (!(params->seconds >= 0 && params->timeout >= 0) || params->evaluations < 0)
        return kwi_fail(KW_ERROR_INPUT,
                        "the budgets and the timeout of a search cannot be negative");
    kwi_tuning_set_effort(tuning, *effort, false);
    if (params->seconds > 0 || params->evaluations) {
        tuning->seconds = params->seconds > 0 ? params->seconds : INFINITY;
        tuning->most_candidates = params->evaluations ? params->evaluations : INT64_MAX;
        tuning->strategy = &kwi_model_strategy;
        *effort = KWI_TUNE_QUICK;
    }
    return params->strategy ? kwi_strategy_find(params->strategy, &tuning->strategy) : KW_OK;
}

static kw_status set_up(native_search *state, kwi_tuning *tuning, const kwi_point *hint)
{
    const kwi_native_tuning *asked = state->asked;
    const double timeout = asked->params->timeout;
    KWI_TRY(choose_first(state->native, asked->params->reference_configuration, &state->seeds[0]));
    if (hint)
        state->seeds[tuning->seed_count++] = *hint;
    KWI_TRY(kwi_tuning_recall(tuning, asked->key));
    for (size_t i = 0; i < tuning->known_count; i++)
        note(state, &tuning->known[i]);
    if (!asked->problem)
        return kwi_native_copies_make(&state->copies, state->native);
    tuning->build_timeout = timeout > 0 ? fmax(timeout, LEAST_BUILD_TIMEOUT) : BUILD_TIMEOUT;
    state->runner = (kwi_runner){tuning->context, asked->problem, timeout, tuning->build_timeout,
                                 asked->has_reference};
    return kwi_runner_start(&state->runner);
}

kw_status kwi_native_search(const kwi_native_tuning *asked, kwi_search_request *request)
{
    kw_native *native = asked->native;
    enum { THOROUGH_COUNT = 200 };
    KWI_SCOPED(free_search) native_search state = {.native = native, .asked = asked};
    /* Where trials are recorded, what the device cannot launch is one too. */
    const kwi_space space = kwi_observer_of(native->object.context)
                                ? native->tunables.space
                                : kwi_native_fitting_space(native);
    kwi_tuning tuning = {
        .context = native->object.context,
        .name = native->source.name,
        .options = kwi_native_options(native),
        .space = &space,
        .seed = asked->params->seed,
        .seeds = state.seeds,
        .seed_count = 1,
        .start = kwi_now(),
        .user = &state,
        .write = write_text,
        .check = check,
        .time = time_launch,
        .tunables = &native->tunables,
        .note = note,
        .is_ready = is_ready,
    };
    kwi_outcome outcome;
    KWI_TRY(set_budget(&tuning, asked->params, &request->effort));
    KWI_TRY(set_up(&state, &tuning, request->hint));
    const kw_status status = kwi_tuning_run(&tuning, &outcome);
    if (status)
        return state.runner.fatal ? state.runner.fatal : status;
    if (!outcome.has_winner)
        return kwi_fail(state.first_status ? state.first_status : KW_ERROR_CHECK,
                        "no configuration of '%s' that was tried works; the first was %s",
                        tuning.name, kwi_text_string(&state.first_failure));
    /* The command that tunes a problem counts the failures itself. */
    if (outcome.wrong && !kwi_observer_of(tuning.context))
        kwi_warn(&tuning.context->log,
                 "%lld of %lld candidates for '%s' were rejected for a wrong answer; verbose=yes "
                 "names them",
                 (long long)outcome.wrong, (long long)outcome.candidates, tuning.name);
    if (outcome.is_complete)
        request->effort = KWI_TUNE_EXHAUSTIVE;
    else if (outcome.candidates + (int64_t)tuning.known_count >= THOROUGH_COUNT)
        request->effort = KWI_MAX(request->effort, KWI_TUNE_THOROUGH);
    *(kwi_point *)request->winner = outcome.winner;
    request->seconds = outcome.seconds;
    return KW_OK;
}
