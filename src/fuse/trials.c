#include "fuse/trials.h"

#include <math.h>
#include <stdlib.h>

#include "base/system.h"
#include "fuse/deep.h"
#include "fuse/pass_time.h"
#include "fuse/run.h"
#include "fuse/snapshot.h"
#include "fuse/spares.h"
#include "fuse/tile_text.h"
#include "launch/step_number.h"
#include "tune/tuning.h"

/* A search is worth at most this share of the plain run, and is not begun for less than a few
 * builds. */
#define SHARE_OF_RUN 0.25
#define LEAST_SECONDS 1.0
/* The plain schedule needs no spare buffers and no build, so it wins a close race. */
#define LEAST_GAIN 1.03

enum { FINALISTS = 3 };

typedef struct candidate {
    kwi_build build; /* first, so that a collected build leads here */
    kwi_pass pass;
    bool is_collected;
    double seconds; /* of a step; 0 if it has failed or was not tried */
} candidate;

typedef struct trials {
    kwi_fused *fused;
    kwi_snapshot start, expected;
    candidate candidates[KWI_MOST_SHAPES];
    size_t count, submitted;
    double deadline;
} trials;

/* Leaves the fields where a pass can take over, the same each time. */
static kw_status restart(trials *state)
{
    KWI_TRY(kwi_spares_go_home(state->fused));
    KWI_TRY(kwi_snapshot_restore(&state->start));
    KWI_TRY(kwi_team_agree(state->fused->team, kwi_snapshot_seed(&state->start)));
    KWI_TRY(kwi_step_table_fill(state->fused->survey.context, KWI_TRIAL_STEP));
    for (int step = 0; step <= KW_MAX_LEVELS; step++) {
        KWI_TRY(kwi_fused_run_plain(state->fused, KWI_TRIAL_STEP));
        bool is_ready = kwi_fused_is_ready(state->fused);
        KWI_TRY(kwi_all_ranks(state->fused, &is_ready));
        if (is_ready)
            return KW_OK;
    }
    return kwi_fail(KW_ERROR_UNSUPPORTED, "its launches write different boxes of one level");
}

static void report(const trials *state, const candidate *tried, const char *failure)
{
    KWI_TEXT(shape);
    kwi_shape_describe(&tried->pass.shape, &shape);
    const kwi_log *log = &state->fused->survey.context->log;
    const kwi_entry *entry = tried->pass.entry;
    if (failure)
        kwi_inform(log, "pass: %s: %s", kwi_text_string(&shape), failure);
    else
        kwi_inform(log, "pass: %s: %.4g us a step, %d registers, %d bytes spilled",
                   kwi_text_string(&shape), 1e6 * tried->seconds, entry ? (int)entry->registers : 0,
                   entry ? (int)entry->private_bytes : 0);
}

/* The failure of one candidate is none of the search. */
static kw_status judge(const trials *state, candidate *tried, kw_status status)
{
    status = kwi_team_agree(state->fused->team, status);
    if (kwi_ends_tuning(status))
        return status;
    tried->seconds = status ? 0 : tried->seconds;
    report(state, tried, status ? kw_last_error() : NULL);
    return KW_OK;
}

static kw_status time_candidate(trials *state, candidate *tried)
{
    const kwi_survey *survey = &state->fused->survey;
    double seconds = 0;
    if (survey->uses_tiles || !tried->pass.stages)
        KWI_TRY(kwi_pass_build(state->fused, &tried->pass,
                               survey->uses_tiles ? &tried->build.program : NULL));
    KWI_TRY(kwi_deep_prepare(state->fused, &tried->pass.schedule));
    KWI_TRY(kwi_pass_time(state->fused, &tried->pass, &seconds));
    tried->seconds = tried->seconds ? fmin(tried->seconds, seconds) : seconds;
    return KW_OK;
}

static kw_status try_boxes(trials *state)
{
    bool has_time = true;
    for (candidate *one = state->candidates; one < state->candidates + state->count && has_time;
         one++) {
        KWI_TRY(judge(state, one, time_candidate(state, one)));
        has_time = kwi_now() < state->deadline;
        KWI_TRY(kwi_all_ranks(state->fused, &has_time));
    }
    return KW_OK;
}

/* Keeps the compilers busy until this candidate is built, or it turns out that there is no time. */
static kw_status await_build(trials *state, kwi_builder *builder, const candidate *wanted)
{
    for (;;) {
        while (state->submitted < state->count && builder->running < builder->width &&
               (!state->submitted || kwi_now() < state->deadline)) {
            candidate *made = &state->candidates[state->submitted++];
            made->build.deadline =
                state->submitted > 1 ? state->deadline + LEAST_SECONDS : INFINITY;
            made->build.status =
                kwi_tiles_emit(&state->fused->survey, &made->pass, &made->build.text);
            if ((made->is_collected = made->build.status))
                kwi_text_add(&made->build.message, kw_last_error());
            else
                KWI_TRY(kwi_builder_submit(builder, &made->build));
        }
        candidate *built = (candidate *)kwi_builder_collect(builder, !wanted->is_collected);
        if (!built)
            return KW_OK;
        built->is_collected = true;
    }
}

/* In order, so that all ranks time the same one. */
static kw_status time_tiles(trials *state, kwi_builder *builder)
{
    for (candidate *one = state->candidates; one < state->candidates + state->count; one++) {
        KWI_TRY(await_build(state, builder, one));
        bool is_built = one->is_collected && !one->build.status;
        KWI_TRY(kwi_all_ranks(state->fused, &is_built));
        if (is_built)
            KWI_TRY(judge(state, one, time_candidate(state, one)));
        else if (one->build.status)
            report(state, one, kwi_text_string(&one->build.message));
    }
    return KW_OK;
}

static kw_status try_tiles(trials *state)
{
    kw_context *context = state->fused->survey.context;
    kwi_builder builder = {context, "pass", kwi_build_options_of(context)};
    kwi_builder_start(&builder, (int64_t)state->count);
    const kw_status status = time_tiles(state, &builder);
    while (kwi_builder_collect(&builder, true))
        continue;
    kwi_builder_stop(&builder);
    return status;
}

static kw_status check(trials *state, candidate *tried)
{
    kwi_fused *fused = state->fused;
    KWI_TRY(kwi_deep_prepare(fused, &tried->pass.schedule));
    KWI_TRY(restart(state));
    for (int step = 0; step < tried->pass.schedule.depth; step++)
        KWI_TRY(kwi_fused_run_plain(fused, KWI_TRIAL_STEP + step));
    KWI_TRY(kwi_snapshot_take(&state->expected, &fused->survey));
    KWI_TRY(restart(state));
    KWI_TRY(kwi_pass_run(fused, &tried->pass, (kwi_pass_call){KWI_TRIAL_STEP, true, true}));
    return kwi_snapshot_compare(&state->expected);
}

/* The fastest that is not among `others`, or NULL. */
static candidate *fastest(trials *state, candidate *const *others, size_t count)
{
    candidate *best = NULL;
    for (candidate *one = state->candidates; one < state->candidates + state->count; one++) {
        bool is_other = false;
        for (size_t i = 0; i < count; i++)
            is_other |= others[i] == one;
        best = one->seconds && !is_other && (!best || one->seconds < best->seconds) ? one : best;
    }
    return best;
}

static kw_status choose(trials *state, double plain, kwi_pass_shape *winner, double *seconds)
{
    kw_context *context = state->fused->survey.context;
    const kwi_build_options options = kwi_build_options_of(context);
    candidate *finalists[FINALISTS], *best = NULL;
    for (size_t i = 0; i < FINALISTS && (finalists[i] = fastest(state, finalists, i)); i++)
        KWI_TRY(judge(state, finalists[i], time_candidate(state, finalists[i])));
    *winner = (kwi_pass_shape){0};
    *seconds = isfinite(plain) ? plain : 0;
    while ((best = fastest(state, NULL, 0)) && best->seconds * LEAST_GAIN < plain) {
        const kw_status status = kwi_team_agree(state->fused->team, check(state, best));
        if (status == KW_ERROR_MEMORY)
            *seconds = 0;
        if (status != KW_ERROR_CHECK) {
            KWI_TRY(status);
            *winner = best->pass.shape;
            *seconds = best->seconds;
            return best->build.text.size ? kwi_program_keep(context, &best->build.text, &options,
                                                            &best->build.program)
                                         : KW_OK;
        }
        kwi_warn(&context->log,
                 "a fused pass was rejected for a wrong answer: %s. If the step only magnifies "
                 "rounding, raise tune_tolerance",
                 kw_last_error());
        best->seconds = 0;
    }
    return KW_OK;
}

static kw_status search(trials *state, const kwi_pass_shapes *shapes, int64_t steps, bool must_fuse,
                        kwi_pass_shape *winner, double *seconds)
{
    const kwi_survey *survey = &state->fused->survey;
    kwi_tuning budget = {survey->context};
    double plain = 0;
    kwi_tuning_set_effort(&budget, survey->context->settings->tune, false);
    KWI_TRY(restart(state));
    KWI_TRY(kwi_pass_time(state->fused, NULL, &plain));
    kwi_inform(&survey->context->log, "pass: plain: %.4g us a step", 1e6 * plain);
    if (steps && SHARE_OF_RUN * plain * (double)steps < LEAST_SECONDS)
        return KW_OK;
    state->deadline =
        kwi_now() +
        (steps ? fmin(budget.seconds, SHARE_OF_RUN * plain * (double)steps) : budget.seconds);
    for (size_t i = 0; i < shapes->count && (int64_t)state->count < budget.most_candidates; i++) {
        kwi_pass *pass = &state->candidates[state->count].pass;
        const kw_status status = kwi_pass_plan(state->fused, &shapes->items[i], pass);
        state->count += !status;
        if (status)
            kwi_pass_free(pass, survey->context);
        KWI_TRY(status == KW_ERROR_UNSUPPORTED ? KW_OK : status);
    }
    KWI_TRY(survey->uses_tiles ? try_tiles(state) : try_boxes(state));
    return choose(state, must_fuse ? INFINITY : plain, winner, seconds);
}

kw_status kwi_pass_tune(kwi_fused *fused, const kwi_pass_shapes *shapes, int64_t steps,
                        bool must_fuse, kwi_pass_shape *winner, double *seconds)
{
    kw_context *context = fused->survey.context;
    KWI_TRY(kwi_faults_report(context));
    trials *state = calloc(1, sizeof *state);
    if (!state)
        return kwi_out_of_memory();
    state->fused = fused;
    kw_status status =
                  kwi_team_agree(fused->team, kwi_snapshot_take(&state->start, &fused->survey)),
              restored = KW_OK;
    if (status) {
        kwi_inform(&context->log, "pass: not tuned: %s", kw_last_error());
    } else {
        /* The profile takes all that is launched here for part of something else, and so leaves it
         * out. */
        const int64_t launches = context->counters.launches;
        context->profile.depth++;
        status =
            kwi_team_agree(fused->team, search(state, shapes, steps, must_fuse, winner, seconds));
        context->profile.depth--;
        context->counters.launches = launches;
        if (status)
            kwi_inform(&context->log, "pass: not tuned: %s", kw_last_error());
        /* A step that is at fault says so when it is run. What guards have caught here was made up.
         */
        status = kwi_ends_tuning(status) ? status : KW_OK;
        restored = kwi_spares_go_home(fused);
        restored = restored ? restored : kwi_snapshot_restore(&state->start);
        if (!status && !restored)
            kwi_faults_report(context);
        restored = restored ? restored : context->device.backend->finish(&context->device);
    }
    for (candidate *one = state->candidates; one < state->candidates + state->count; one++) {
        kwi_pass_free(&one->pass, context);
        kwi_build_free(context, &one->build);
    }
    kwi_snapshot_free(&state->start);
    kwi_snapshot_free(&state->expected);
    kwi_spares_free(fused);
    free(state);
    return restored ? restored : kwi_ends_tuning(status) ? status : KW_OK;
}
