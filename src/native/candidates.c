/* The contest among a native kernel's configurations. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/list.h"
#include "base/system.h"
#include "expr/json_value.h"
#include "native/rig.h"
#include "native/runner.h"
#include "native/tune.h"

/* In seconds. */
enum { BUILD_TIMEOUT = 300, LEAST_BUILD_TIMEOUT = 30 };

typedef struct stage {
    kw_native *native;
    const kwi_native_tuning *tuning;
    kwi_rig rig;
    kwi_runner runner;
    kwi_point seeds[2];
    bool has_seen_wisdom;
    int known_effort; /* of the wisdom that seeds the search */
    bool has_passed;
    kwi_text first_failure;
    kw_status first_status;
} stage;

static void free_staging(stage *state)
{
    kwi_rig_free(&state->rig);
    kwi_runner_stop(&state->runner);
    kwi_text_free(&state->first_failure);
}

static kw_status write_text(void *user, const kwi_point *point, kwi_text *text)
{
    stage *state = user;
    kwi_native_call call = {0};
    return kwi_native_shape(state->native, point, &call)
               ? KW_ERROR_UNSUPPORTED
               : kwi_native_emit(state->native, point, text);
}

static kw_status check(void *user, const kwi_point *point, kwi_build *build)
{
    stage *state = user;
    return state->tuning->problem ? kwi_runner_check(&state->runner, point, build)
                                  : kwi_rig_check(&state->rig, point, &build->program);
}

static kw_status time_launch(void *user, const kwi_point *point, kwi_build *build, double *seconds)
{
    stage *state = user;
    return state->tuning->problem ? kwi_runner_time(&state->runner, point, build, seconds)
                                  : kwi_rig_time(&state->rig, point, &build->program, seconds);
}

static bool is_ready(void *user)
{
    return kwi_runner_is_ready(&((stage *)user)->runner);
}

static void describe(void *user, const kwi_point *point, kwi_text *text)
{
    kwi_tunables_describe(&((stage *)user)->native->tunables, point, text);
}

static void note_failure(stage *state, const kwi_trial *trial)
{
    if (!trial->verdict || state->first_failure.size)
        return;
    describe(state, &trial->point, &state->first_failure);
    kwi_text_printf(&state->first_failure, ": %s", trial->message ? trial->message : "");
    state->first_status = trial->verdict == KWI_FAILED_COMPILE ? KW_ERROR_BUILD : KW_ERROR_CHECK;
}

static json_t *configuration(void *user, const kwi_point *point)
{
    const kwi_tunables *tunables = &((stage *)user)->native->tunables;
    json_auto_t *choices = json_object();
    int faults = 0;
    for (size_t i = 0; i < tunables->pragmas->tunable_count; i++)
        if (!tunables->pragmas->tunables[i].is_macro)
            faults |= json_object_set_new(choices, tunables->names[i],
                                          kwi_json_value(kwi_tunables_text(tunables, point, i)));
    return faults ? NULL : json_incref(choices);
}

static void note(void *user, const kwi_trial *trial)
{
    stage *state = user;
    const kwi_native_tuning *tuning = state->tuning;
    note_failure(state, trial);
    if (!trial->verdict && !state->has_passed && !tuning->has_reference &&
        memcmp(&trial->point, state->seeds, sizeof trial->point) != 0) {
        KWI_TEXT(text);
        describe(state, &trial->point, &text);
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
static kw_status set_budget(kwi_tuning *contest, const kw_native_tune_params *params, int *effort)
{
    const int level = contest->context->settings->tune;
    *effort = KWI_MAX(level, KWI_TUNE_QUICK);
    if (!(params->seconds >= 0 && params->timeout >= 0) || params->evaluations < 0)
        return kwi_fail(KW_ERROR_INPUT,
                        "the budgets and the timeout of a search cannot be negative");
    kwi_tuning_set_effort(contest, *effort, false);
    if (params->seconds > 0 || params->evaluations) {
        contest->seconds = params->seconds > 0 ? params->seconds : INFINITY;
        contest->most_candidates = params->evaluations ? params->evaluations : INT64_MAX;
        contest->strategy = &kwi_model_strategy;
        *effort = KWI_TUNE_QUICK;
    }
    return params->strategy ? kwi_strategy_find(params->strategy, &contest->strategy) : KW_OK;
}

static kw_status set_stage(stage *state, kwi_tuning *contest)
{
    const kwi_native_tuning *tuning = state->tuning;
    const double timeout = tuning->params->timeout;
    KWI_TRY(choose_first(state->native, tuning->params->reference_configuration, &state->seeds[0]));
    const kwi_native_hint hint = kwi_native_recall(state->native);
    state->seeds[1] = hint.point;
    state->known_effort = hint.is_exact ? hint.effort : KWI_TUNE_OFF;
    state->has_seen_wisdom = hint.is_stored;
    contest->seed_count = 1 + hint.is_found;
    KWI_TRY(kwi_tuning_recall(contest, tuning->key));
    for (size_t i = 0; i < contest->known_count; i++)
        note(state, &contest->known[i]);
    if (!tuning->problem)
        return kwi_rig_make(&state->rig, state->native);
    contest->build_timeout = timeout > 0 ? fmax(timeout, LEAST_BUILD_TIMEOUT) : BUILD_TIMEOUT;
    state->runner = (kwi_runner){contest->context, tuning->problem, timeout, contest->build_timeout,
                                 tuning->has_reference};
    return kwi_runner_start(&state->runner);
}

kw_status kwi_native_hold_contest(kw_native *native, const kwi_native_tuning *tuning,
                                  kwi_outcome *outcome)
{
    enum { THOROUGH_COUNT = 200 };
    KWI_SCOPED(free_staging) stage state = {.native = native, .tuning = tuning};
    /* Where trials are recorded, what the device cannot launch is one too. */
    const kwi_space space = kwi_observer_of(native->object.context)
                                ? native->tunables.space
                                : kwi_native_fitting_space(native);
    kwi_tuning contest = {
        .context = native->object.context,
        .name = native->source.name,
        .options = kwi_native_options(native),
        .space = &space,
        .seed = tuning->params->seed,
        .seeds = state.seeds,

        .start = kwi_now(),
        .user = &state,
        .write = write_text,
        .check = check,
        .time = time_launch,
        .describe = describe,
        .configuration = configuration,
        .note = note,
        .is_ready = is_ready,
    };
    int effort = 0;
    *outcome = (kwi_outcome){0};
    KWI_TRY(set_budget(&contest, tuning->params, &effort));
    KWI_TRY(set_stage(&state, &contest));
    const kw_status status = kwi_tuning_run(&contest, outcome);
    if (status)
        return state.runner.fatal ? state.runner.fatal : status;
    if (!outcome->has_winner)
        return kwi_fail(state.first_status ? state.first_status : KW_ERROR_CHECK,
                        "no configuration of '%s' that was tried works; the first was %s",
                        contest.name, kwi_text_string(&state.first_failure));
    if (outcome->is_complete)
        effort = KWI_TUNE_EXHAUSTIVE;
    else if (outcome->candidates + (int64_t)contest.known_count >= THOROUGH_COUNT)
        effort = KWI_MAX(effort, KWI_TUNE_THOROUGH);
    kwi_native_remember(native, &outcome->winner, outcome->seconds,
                        KWI_MAX(effort, state.known_effort), state.has_seen_wisdom);
    return KW_OK;
}
