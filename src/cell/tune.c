/* Tuning a cell function: a search among its shapes, on copies of its arguments. */
#include "base/json.h"
#include "base/system.h"
#include "cell/copies.h"
#include "cell/dispatch/shapes.h"
#include "expr/json_value.h"
#include "tune/tuning.h"

/* A launch of fewer cells is over so soon that little can be won, and little time is spent. */
enum { SMALL_LAUNCH = 1 << 18 };

typedef struct shape_search {
    kwi_cell_copies copies;
    kwi_shapes shapes;
    kwi_task reference;
    kwi_config plain;
} shape_search;

static void free_search(shape_search *state)
{
    kwi_cell_copies_free(&state->copies);
}

static kw_status write_text(void *user, const kwi_point *point, kwi_text *text)
{
    const shape_search *state = user;
    if (!point)
        return kwi_task_emit(&state->reference, &state->plain, text);
    const kwi_config config = kwi_shapes_config(&state->shapes, point);
    return kwi_task_emit(&state->copies.task, &config, text);
}

static kw_status check(void *user, const kwi_point *point, kwi_build *build)
{
    shape_search *state = user;
    kwi_program *program = &build->program;
    if (!point)
        return kwi_cell_copies_check(&state->copies, &state->reference, &state->plain, program);
    const kwi_config config = kwi_shapes_config(&state->shapes, point);
    return kwi_cell_copies_check(&state->copies, &state->copies.task, &config, program);
}

static kw_status time_launch(void *user, const kwi_point *point, kwi_build *build, double *seconds)
{
    shape_search *state = user;
    const kwi_config config = kwi_shapes_config(&state->shapes, point);
    return kwi_cell_copies_time(&state->copies, &config, &build->program, seconds);
}

/* A compiler's start is worth about a thousand tokens. */
static double cost(void *user, const kwi_point *point)
{
    const shape_search *state = user;
    const kwi_config config = kwi_shapes_config(&state->shapes, point);
    const double weight = (double)state->reference.cell->weight;
    return (1000 + weight * (double)(kwi_config_copies(&state->reference, &config) + 1)) /
           (1000 + weight);
}

static void describe(void *user, const kwi_point *point, kwi_text *text)
{
    const shape_search *state = user;
    const kwi_config config = kwi_shapes_config(&state->shapes, point);
    kwi_config_describe(&state->reference, &config, text);
}

static json_t *configuration(void *user, const kwi_point *point)
{
    const shape_search *state = user;
    const kwi_config config = kwi_shapes_config(&state->shapes, point);
    json_auto_t *choices = json_object();
    int faults = 0;
    for (size_t i = 0; i < kwi_config_choice_count(&state->reference); i++) {
        kwi_label room;
        const kw_choice choice = kwi_config_choice(&state->reference, &config, i, &room);
        faults |= json_object_set_new(choices, choice.name, kwi_json_value(choice.value));
    }
    return faults ? NULL : json_incref(choices);
}

static kw_status recall(shape_search *state, kwi_tuning *tuning)
{
    KWI_TEXT(text);
    kwi_hash key = state->reference.cell->hash;
    KWI_TRY(write_text(state, NULL, &text));
    kwi_hash_string(&key, text.data);
    kwi_hash_bytes(&key, state->shapes.values, sizeof state->shapes.values);
    kwi_hash_bytes(&key, &state->reference.box, sizeof state->reference.box);
    return kwi_tuning_recall(tuning, key);
}

/* A search takes two builds at the least, and a compiler about 0.1 ms for each token. */
static bool can_afford(const kw_kernel *kernel, const kwi_tuning *tuning)
{
    const double build_seconds = 1e-4 * (double)kernel->cell.weight;
    if (build_seconds <= KWI_MAX(tuning->seconds, 0.5))
        return true;
    kwi_inform(&tuning->context->log,
               "%s: one build takes about %.1f s, which is more than the budget, so it is not "
               "tuned; raise tune or tune_seconds",
               kernel->cell.name, build_seconds);
    return false;
}

static kw_status run_search(shape_search *state, kwi_tuning *tuning, const kwi_rules *rules,
                            const kwi_config *first, size_t count, kwi_outcome *outcome)
{
    state->reference = state->copies.task;
    state->reference.is_reference = true;
    state->plain = kwi_config_plain(&state->copies.kernel->task, &first[count - 1]);
    kwi_shapes_make(&state->shapes, rules, first, count);
    tuning->seed_count = state->shapes.seed_count;
    KWI_TRY(recall(state, tuning));
    return kwi_tuning_run(tuning, outcome);
}

kw_status kwi_kernel_tune(kw_kernel *kernel, const kwi_rules *rules, const kwi_config *first,
                          size_t count, kwi_config *winner, double *seconds)
{
    kw_context *context = kernel->object.context;
    KWI_SCOPED(free_search) shape_search state = {0};
    kwi_tuning tuning = {
        .context = context,
        .name = kernel->cell.name,
        .space = &state.shapes.space,
        .options = kwi_build_options_of(context),
        .has_reference = true,
        .seeds = state.shapes.seeds,
        .default_seed = count - 1,
        .start = kwi_now(),
        .user = &state,
        .write = write_text,
        .check = check,
        .time = time_launch,
        .cost = cost,
        .describe = describe,
        .configuration = configuration,
    };
    const bool is_small =
        kwi_box_cells(&kernel->task.box) < SMALL_LAUNCH && !kernel->cell.pragmas.tunable_count;
    kwi_tuning_set_effort(&tuning, context->settings->tune, is_small);
    if (!can_afford(kernel, &tuning))
        return KW_OK;
    const kw_status status = kwi_cell_copies_make(&state.copies, kernel);
    if (status == KW_ERROR_MEMORY)
        kwi_warn(&context->log, "'%s' runs untuned, on a guess: %s", kernel->cell.name,
                 kw_last_error());
    if (status)
        return status == KW_ERROR_MEMORY ? KW_OK : status;
    kwi_outcome outcome;
    KWI_TRY(run_search(&state, &tuning, rules, first, count, &outcome));
    if (outcome.wrong)
        kwi_warn(&context->log,
                 "%lld of %lld candidates for '%s' were rejected for a wrong answer; verbose=yes "
                 "names them. If the kernel is right, raise tune_tolerance",
                 (long long)outcome.wrong, (long long)outcome.candidates, kernel->cell.name);
    if (outcome.has_winner) {
        *winner = kwi_shapes_config(&state.shapes, &outcome.winner);
        *seconds =
            outcome.seconds * kernel->work.cells / (double)kwi_box_cells(&state.copies.task.box);
    } else if (outcome.wrong && !kernel->must_track) {
        return kwi_fail(KW_ERROR_CHECK,
                        "no shape of '%s' gives the answer of its plain variant: does a cell write "
                        "what another reads? Try debug=yes, or raise tune_tolerance",
                        kernel->cell.name);
    }
    return KW_OK;
}
