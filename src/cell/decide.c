/* Decides the configuration of a cell function's task: the one that the context remembers, else
 * what the wisdom ladder gives. This file says what its key and its named choices are. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cell/identity.h"
#include "context/programs.h"
#include "context/ranks.h"
#include "halo/arguments.h"
#include "tune/ladder.h"

_Static_assert(sizeof(kwi_config) <= sizeof(kwi_any_config), "the ladder must have room for it");

/* A decision in the making. */
typedef struct deciding {
    kw_kernel *kernel;
    kwi_rules rules;
    kwi_text detail; /* of the wisdom's key */
    kwi_config guess;
    kwi_decision decision;
} deciding;

static void free_deciding(deciding *state)
{
    kwi_rules_free(&state->rules);
    kwi_text_free(&state->detail);
}

/* The key holds only what the caller asked for, since our padding may change in a later version. */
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

static kw_status make_key(deciding *state, kwi_hash build, kwi_wisdom_key *key)
{
    const kwi_task *task = &state->kernel->task;
    const kw_settings *settings = state->kernel->object.context->settings;
    if (task->is_specialized)
        describe_layout(state->kernel, &state->detail);
    else
        kwi_text_add(&state->detail, "any size");
    kwi_text_add(&state->detail, task->domain == KWI_OVER_BOX ? ", box" : "");
    kwi_text_add(&state->detail, task->is_split ? ", split" : "");
    for (int size = 0; size < KWI_SIZE_COUNT; size++)
        if (settings->sizes[size] != KWI_UNSET)
            kwi_text_printf(&state->detail, ", %s=%d", kwi_size_name(size), settings->sizes[size]);
    *key = (kwi_wisdom_key){task->cell->name,
                            build,
                            NULL,
                            {kwi_task_rounded_count(task, 0), kwi_task_rounded_count(task, 1),
                             kwi_task_rounded_count(task, 2)},
                            state->detail.data};
    return kwi_text_status(&state->detail);
}

/* Wisdom is only a hint: it yields to pins, and must pass the device's limits. A size that it
 * lacks, being from an earlier version, is guessed. */
static bool read_wisdom(void *user, const kwi_wisdom *wisdom, void *room)
{
    const deciding *state = user;
    kwi_config *config = room;
    const kwi_pragmas *pragmas = &state->kernel->cell.pragmas;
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

static kw_status write_wisdom(void *user, const void *config, kwi_wisdom *wisdom)
{
    const kwi_task *task = &((deciding *)user)->kernel->task;
    for (size_t i = 0; i < kwi_config_choice_count(task); i++) {
        kwi_label room;
        const kw_choice choice = kwi_config_choice(task, config, i, &room);
        KWI_TRY(kwi_wisdom_add(wisdom, choice.name, choice.value));
    }
    return KW_OK;
}

/* Builds it, and makes sure that the device will launch it. */
static kw_status adopt(void *user, const void *config, const char *chosen_by, bool has_won)
{
    deciding *state = user;
    kw_kernel *kernel = state->kernel;
    kw_context *context = kernel->object.context;
    const kwi_build_options options = kwi_build_options_of(context);
    KWI_TEXT(text);
    state->decision = (kwi_decision){.config = *(const kwi_config *)config, .chosen_by = chosen_by};
    kwi_task warning_task = kernel->task;
    warning_task.warnings = &context->log;
    KWI_TRY(kwi_task_emit(&warning_task, config, &text));
    KWI_TRY(kwi_program_share(context, kernel->cell.name, &text, &options, has_won,
                              &state->decision.program));
    return kwi_call_make(&kernel->call, context, &kernel->task, config, state->decision.program,
                         kernel->values, kwi_kernel_list(kernel));
}

static bool is_all_pinned(const deciding *state)
{
    const kwi_pragmas *pragmas = &state->kernel->cell.pragmas;
    /* A parameter file from Cactus pins every size but the band, which Cactus does not have. Its
     * author wants no tuning, so the band need not be pinned. */
    for (int size = 0; size < KWI_BAND; size++)
        if (state->rules.pins[size] == KWI_UNSET)
            return false;
    for (size_t i = 0; i < pragmas->tunable_count; i++)
        if (pragmas->tunables[i].count > 1 &&
            !kwi_task_macro(&state->kernel->task, pragmas->tunables[i].name))
            return false;
    return true;
}

/* Gathering may exchange ghosts, so ranks that do not search take part in it too. */
static kw_status search(void *user, kwi_search_request *request)
{
    deciding *state = user;
    KWI_TRY(kwi_bindings_gather(state->kernel->bindings, kwi_argument_count(state->kernel), false));
    if (request->share >= request->shares)
        return KW_OK;
    state->rules.share = request->share;
    state->rules.shares = request->shares;
    kwi_config first[] = {state->guess, state->guess};
    if (request->hint)
        first[0] = *(const kwi_config *)request->hint;
    return kwi_kernel_tune(state->kernel, &state->rules, first, request->hint ? 2 : 1,
                           request->winner, &request->seconds);
}

static kw_status choose(deciding *state, kwi_hash build)
{
    const kwi_task *task = &state->kernel->task;
    kw_context *context = state->kernel->object.context;
    if (is_all_pinned(state))
        return kwi_team_agree(&context->team, adopt(state, &state->guess, "settings", false));
    kwi_ladder ladder = {
        .context = context,
        .effort = kwi_kernel_effort(state->kernel),
        .is_collective = true,
        .trusts_any_size = !task->is_specialized,
        /* A box or a list may have any shape, so there a guess beats another size's winner. */
        .accepts_nearest = task->domain == KWI_OVER_INTERIOR,
        .fallback = &state->guess,
        .size = sizeof state->guess,
        .fallback_name = "guess",
        .user = state,
        .read = read_wisdom,
        .write = write_wisdom,
        .search = search,
        .adopt = adopt,
    };
    KWI_TRY(make_key(state, build, &ladder.key));
    return kwi_ladder_climb(&ladder);
}

kw_status kwi_kernel_decide(kw_kernel *kernel)
{
    kw_context *context = kernel->object.context;
    kwi_hash build, key;
    KWI_TRY(kwi_kernel_identify(kernel, &build, &key));
    if ((kernel->decision = kwi_map_get(&context->memos, key)))
        return KW_OK;

    KWI_SCOPED(free_deciding) deciding state = {.kernel = kernel};
    KWI_TRY(kwi_rules_make(&state.rules, &kernel->task, context->settings));
    KWI_TRY(kwi_config_guess(&state.rules, &state.guess));
    KWI_TRY(choose(&state, build));
    KWI_TEXT(text);
    kwi_config_describe(&kernel->task, &state.decision.config, &text);
    kwi_inform(&context->log, "%s: %s, by %s", kernel->cell.name, kwi_text_string(&text),
               state.decision.chosen_by);
    if (!(kernel->decision = malloc(sizeof *kernel->decision)))
        return kwi_out_of_memory();
    *kernel->decision = state.decision;
    return kwi_map_put(&context->memos, key, kernel->decision, free);
}
