/* Which configuration a task runs with: the one in memory, else wisdom, else tuned or guessed. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "cell/identity.h"
#include "context/programs.h"
#include "context/ranks.h"
#include "store/wisdom.h"

/* More ranks than this would only build the same reference again. */
enum { MOST_SEARCHERS = 8 };

/* What a decision is made from. */
typedef struct inquiry {
    kw_kernel *kernel;
    kwi_rules rules;
    kwi_wisdom_key key;
    kwi_text device, detail;
    kwi_config guess;
    kwi_decision decision;
    bool is_like_first, has_won; /* of this rank: its device, and its candidate */
} inquiry;

static void free_inquiry(inquiry *state)
{
    kwi_rules_free(&state->rules);
    kwi_text_free(&state->device);
    kwi_text_free(&state->detail);
}

/* It tells what the caller asked for. Our own padding may change in a later version. */
static void describe_layout(const kw_kernel *kernel, kwi_text *text)
{
    const kw_layout *layout = &kernel->task.layout;
    kwi_text_printf(text, "grid %" PRId64 " %" PRId64 " %" PRId64, layout->size[0], layout->size[1],
                    layout->size[2]);
    kwi_text_printf(text, ", ghosts %" PRId64 " %" PRId64 " %" PRId64, layout->ghost[0],
                    layout->ghost[1], layout->ghost[2]);
    if (kernel->has_given_pitch)
        kwi_text_printf(text, ", strides %" PRId64 " %" PRId64, layout->stride[1],
                        layout->stride[2]);
}

static kw_status make_key(inquiry *state, kwi_hash build)
{
    const kwi_task *task = &state->kernel->task;
    const kw_device_info *info = &task->device->record.info;
    const kw_settings *settings = state->kernel->object.context->settings;
    kwi_wisdom_name_device(info, &state->device);
    if (task->is_specialized)
        describe_layout(state->kernel, &state->detail);
    else
        kwi_text_add(&state->detail, "any size");
    kwi_text_add(&state->detail, task->domain == KWI_OVER_BOX ? ", box" : "");
    kwi_text_add(&state->detail, task->is_split ? ", split" : "");
    for (int size = 0; size < KWI_SIZE_COUNT; size++)
        if (settings->sizes[size] != KWI_UNSET)
            kwi_text_printf(&state->detail, ", %s=%d", kwi_size_name(size), settings->sizes[size]);
    state->key = (kwi_wisdom_key){task->cell->name,
                                  build,
                                  state->device.data,
                                  {kwi_task_rounded_count(task, 0), kwi_task_rounded_count(task, 1),
                                   kwi_task_rounded_count(task, 2)},
                                  state->detail.data};
    KWI_TRY(kwi_text_status(&state->device));
    return kwi_text_status(&state->detail);
}

/* Wisdom is only a hint: it yields to pins, and must pass the device's limits. A size that it
 * lacks, being from an earlier version, is guessed. */
static bool config_from_wisdom(const inquiry *state, const kwi_wisdom *wisdom, kwi_config *config)
{
    const kwi_pragmas *pragmas = &state->kernel->cell.pragmas;
    *config = state->guess;
    for (int size = 0; size < KWI_SIZE_COUNT; size++) {
        const char *text = kwi_wisdom_value(wisdom, kwi_size_name(size));
        int64_t value = 0;
        if (!text)
            continue;
        if (!kwi_parse_integer(text, &value) || value < (size != KWI_BAND) ||
            value > (size < KWI_GROUP ? 64 : 65536))
            return false;
        if (state->rules.pins[size] == KWI_UNSET)
            config->sizes[size] = (int)value;
    }
    for (size_t i = 0; i < pragmas->tunable_count; i++) {
        const kwi_tunable *tunable = &pragmas->tunables[i];
        const char *text = kwi_wisdom_value(wisdom, tunable->name);
        for (size_t at = 0;
             text && !kwi_task_macro(&state->kernel->task, tunable->name) && at < tunable->count;
             at++)
            if (strcmp(text, tunable->values[at]) == 0)
                config->tunables[i] = (uint16_t)at;
    }
    return !kwi_config_check(&state->rules, config);
}

static void remember(const inquiry *state, const kwi_config *config, double seconds,
                     bool supersedes)
{
    const kwi_task *task = &state->kernel->task;
    kw_context *context = state->kernel->object.context;
    KWI_SCOPED(kwi_wisdom_free)
    kwi_wisdom wisdom = {
        .effort = context->settings->tune, .seconds = seconds, .supersedes = supersedes};
    kw_status status = KW_OK;
    for (size_t i = 0; i < kwi_config_choice_count(task) && !status; i++) {
        kwi_label room;
        const kw_choice choice = kwi_config_choice(task, config, i, &room);
        status = kwi_wisdom_add(&wisdom, choice.name, choice.value);
    }
    kwi_context_note_store(
        context, status ? status : kwi_wisdom_put(context->settings, &state->key, &wisdom));
}

/* Builds it, and makes sure that the device will launch it. Ranks whose device is of another kind
 * than the first's keep to their guess. */
static kw_status adopt(inquiry *state, const kwi_config *config, const char *chosen_by)
{
    kw_kernel *kernel = state->kernel;
    kw_context *context = kernel->object.context;
    const kwi_build_options options = kwi_build_options_of(context);
    KWI_TEXT(text);
    config = state->is_like_first ? config : &state->guess;
    state->decision = (kwi_decision){.config = *config, .chosen_by = chosen_by};
    kw_status status = kwi_task_emit(&kernel->task, config, &text);
    if (!status)
        status = kwi_program_share(context, kernel->cell.name, &text, &options, state->has_won,
                                   &state->decision.program);
    if (!status)
        status = kwi_call_make(&kernel->call, context, &kernel->task, config,
                               state->decision.program, kernel->values, kwi_kernel_list(kernel));
    return kwi_team_agree(&context->team, status);
}

static bool is_all_pinned(const inquiry *state)
{
    const kwi_pragmas *pragmas = &state->kernel->cell.pragmas;
    /* The band is ours alone, so those who pin all of Cactus's sizes mean to pin everything. */
    for (int size = 0; size < KWI_BAND; size++)
        if (state->rules.pins[size] == KWI_UNSET)
            return false;
    for (size_t i = 0; i < pragmas->tunable_count; i++)
        if (pragmas->tunables[i].count > 1 &&
            !kwi_task_macro(&state->kernel->task, pragmas->tunables[i].name))
            return false;
    return true;
}

/* What the first rank finds in wisdom. */
typedef struct advice {
    kwi_hash kind;
    kwi_config config;
    bool has_hint, is_exact, is_trusted;
} advice;

static advice consult(const inquiry *state, int effort)
{
    const kwi_task *task = &state->kernel->task;
    const kw_context *context = state->kernel->object.context;
    KWI_SCOPED(kwi_wisdom_free) kwi_wisdom wisdom = {0};
    advice found = {kwi_context_kind(context),
                    .is_exact = kwi_wisdom_get(&context->log, &state->key, &wisdom)};
    found.has_hint =
        (found.is_exact || kwi_wisdom_nearest(context->settings, &state->key, &wisdom)) &&
        config_from_wisdom(state, &wisdom, &found.config);
    /* Another size's winner is the tuner's first try. It is taken on trust by a build for any size,
     * and in place of a guess for a whole grid. */
    found.is_trusted = found.has_hint && wisdom.effort >= effort &&
                       (found.is_exact || (wisdom.is_same_device && !task->is_specialized) ||
                        (effort == KWI_TUNE_OFF && task->domain == KWI_OVER_INTERIOR));
    return found;
}

/* The best that one rank found, or with no seconds nothing. */
typedef struct candidate {
    kwi_config config;
    double seconds;
    bool searches;
} candidate;

static kw_status search(inquiry *state, const advice *hint, candidate *best)
{
    kwi_team *team = &state->kernel->object.context->team;
    candidate own = {.searches = state->is_like_first};
    KWI_FREED candidate *all = calloc((size_t)team->size, sizeof *all);
    KWI_TRY(all ? kwi_kernel_gather(state->kernel) : kwi_out_of_memory());
    KWI_TRY(kwi_team_gather(team, &own, sizeof own, all));
    for (int rank = 0; rank < team->size; rank++) {
        state->rules.share += all[rank].searches && rank < team->rank;
        state->rules.shares += all[rank].searches && state->rules.shares < MOST_SEARCHERS;
    }
    const kwi_config first[] = {hint->config, state->guess};
    if (own.searches && state->rules.share < state->rules.shares)
        KWI_TRY(kwi_kernel_tune(state->kernel, &state->rules, first + !hint->has_hint,
                                1 + hint->has_hint, &own.config, &own.seconds));
    KWI_TRY(kwi_team_gather(team, &own, sizeof own, all));
    for (int rank = 0; rank < team->size; rank++)
        if (all[rank].seconds > 0 && (best->seconds == 0 || all[rank].seconds < best->seconds)) {
            *best = all[rank];
            state->has_won = rank == team->rank;
        }
    return KW_OK;
}

static kw_status inquire(inquiry *state)
{
    kw_context *context = state->kernel->object.context;
    if (is_all_pinned(state))
        return adopt(state, &state->guess, "settings");
    const int effort = kwi_kernel_effort(state->kernel);
    advice hint = consult(state, effort);
    KWI_TRY(kwi_team_broadcast(&context->team, &hint, sizeof hint, 0));
    state->is_like_first = kwi_hash_equal(hint.kind, kwi_context_kind(context));
    if (hint.is_trusted) {
        const kw_status status =
            adopt(state, &hint.config, hint.is_exact ? "wisdom" : "nearest wisdom");
        if (!kwi_discredits_wisdom(status))
            return status;
    }
    candidate best = {0};
    if (effort != KWI_TUNE_OFF)
        KWI_TRY(search(state, &hint, &best));
    if (best.seconds == 0)
        return adopt(state, &state->guess, "guess");
    remember(state, &best.config, best.seconds, hint.is_exact);
    return adopt(state, &best.config, "tuning");
}

kw_status kwi_kernel_decide(kw_kernel *kernel)
{
    kw_context *context = kernel->object.context;
    kwi_hash build, key;
    KWI_TRY(kwi_kernel_identify(kernel, &build, &key));
    if ((kernel->decision = kwi_map_get(&context->memos, key)))
        return KW_OK;

    KWI_SCOPED(free_inquiry) inquiry state = {.kernel = kernel};
    KWI_TRY(kwi_rules_make(&state.rules, &kernel->task, context->settings));
    KWI_TRY(kwi_config_guess(&state.rules, &state.guess));
    KWI_TRY(make_key(&state, build));
    KWI_TRY(inquire(&state));
    KWI_TEXT(text);
    kwi_config_describe(&kernel->task, &state.decision.config, &text);
    kwi_inform(&context->log, "%s: %s, by %s", kernel->cell.name, kwi_text_string(&text),
               state.decision.chosen_by);
    if (!(kernel->decision = malloc(sizeof *kernel->decision)))
        return kwi_out_of_memory();
    *kernel->decision = state.decision;
    return kwi_map_put(&context->memos, key, kernel->decision, free);
}
