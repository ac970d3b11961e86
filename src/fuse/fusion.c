#include "fuse/fusion.h"

#include <inttypes.h>
#include <math.h>

#include "cell/identity.h"
#include "fuse/deep.h"
#include "fuse/lists.h"
#include "fuse/run.h"
#include "fuse/spares.h"
#include "fuse/trials.h"
#include "tune/ladder.h"

/* A decision in the making. */
typedef struct deciding {
    kwi_fusion *fusion;
    kwi_pass_shape pins;
    kwi_pass_shapes shapes;
    int64_t steps, period; /* the shortest of an operation, or 0 */
    bool is_pinned;
    kwi_text name, detail; /* of the wisdom's key */
} deciding;

static void free_deciding(deciding *state)
{
    kwi_text_free(&state->name);
    kwi_text_free(&state->detail);
}

static void drop_passes(kwi_fusion *fusion)
{
    for (size_t i = 0; i < KWI_COUNT(fusion->passes); i++)
        kwi_pass_free(&fusion->passes[i], fusion->fused.survey.context);
    if (fusion->fused.survey.context)
        kwi_spares_free(&fusion->fused);
    kwi_deep_free(&fusion->fused);
}

void kwi_fusion_free(kwi_fusion *fusion)
{
    drop_passes(fusion);
    kwi_fused_free(&fusion->fused);
    kwi_text_free(&fusion->reason);
}

static kw_status make_key(deciding *state, kwi_wisdom_key *key)
{
    const kwi_survey *survey = &state->fusion->fused.survey;
    const int64_t *size = survey->grid->largest_part;
    const int *parts = survey->grid->split.parts;
    kwi_hash build = {0}, one, unused;
    for (size_t at = 0; at < survey->flow.count; at++) {
        const kwi_action *action = &survey->flow.actions[at];
        kw_kernel *kernel = survey->members[at].kernel;
        kwi_hash_integer(&build, action->cycled);
        for (size_t i = 0; i < action->count; i++)
            kwi_hash_integer(&build, action->uses[i].field * KW_MAX_LEVELS + action->uses[i].level);
        if (!kernel)
            continue;
        KWI_TRY(kwi_kernel_identify(kernel, &one, &unused));
        kwi_hash_bytes(&build, &one, sizeof one);
        kwi_text_printf(&state->name, "%s%s", state->name.size ? "+" : "pass:", kernel->cell.name);
    }
    kwi_text_add(&state->detail, "edges");
    for (size_t i = 0; i < survey->flow.field_count * KW_FACE_COUNT; i++)
        kwi_text_printf(&state->detail, "%s%d", i % KW_FACE_COUNT ? "" : " ",
                        survey->fields[i / KW_FACE_COUNT].edges[i % KW_FACE_COUNT]);
    if (kwi_grid_is_split(survey->grid))
        kwi_text_printf(&state->detail, ", split %d x %d x %d", parts[0], parts[1], parts[2]);
    for (int i = 0; i < KWI_SHAPE_COUNT; i++)
        if (state->pins.values[i] != KWI_UNSET)
            kwi_text_printf(&state->detail, ", %s=%d", kwi_shape_name(i), state->pins.values[i]);
    *key = (kwi_wisdom_key){
        state->name.data, build, NULL, {size[0], size[1], size[2]}, state->detail.data};
    KWI_TRY(kwi_text_status(&state->name));
    return kwi_text_status(&state->detail);
}

static bool read_wisdom(void *user, const kwi_wisdom *wisdom, void *config)
{
    const deciding *state = user;
    int *values = ((kwi_pass_shape *)config)->values;
    for (int i = 0; i < KWI_SHAPE_COUNT; i++) {
        const char *text = kwi_wisdom_value(wisdom, kwi_shape_name(i));
        int64_t value = 0;
        if (!text || !kwi_parse_integer(text, &value) || value < 0 ||
            value > (i ? 1 << 20 : KWI_MOST_DEPTH) ||
            (state->pins.values[i] != KWI_UNSET && value != state->pins.values[i]))
            return false;
        values[i] = (int)value;
    }
    return true;
}

static kw_status write_wisdom(void *user, const void *config, kwi_wisdom *wisdom)
{
    (void)user;
    for (int i = 0; i < KWI_SHAPE_COUNT; i++)
        KWI_TRY(kwi_wisdom_add(wisdom, kwi_shape_name(i),
                               kwi_real_label(((const kwi_pass_shape *)config)->values[i]).text));
    return KW_OK;
}

static kw_status search(void *user, kwi_search_request *request)
{
    deciding *state = user;
    return kwi_pass_tune(&state->fusion->fused, &state->shapes, state->steps, state->is_pinned,
                         request->winner, &request->seconds);
}

static kw_status make_pass(kwi_fusion *fusion, kwi_pass_shape shape, int depth, kwi_pass *pass)
{
    shape.values[KWI_DEPTH] = depth;
    KWI_TRY(kwi_pass_plan(&fusion->fused, &shape, pass));
    return kwi_pass_build(&fusion->fused, pass, NULL);
}

static kw_status adopt(void *user, const void *config, const char *chosen_by, bool has_won)
{
    const deciding *state = user;
    kwi_fusion *fusion = state->fusion;
    const kwi_pass_shape *shape = config;
    const int depth = shape->values[KWI_DEPTH];
    drop_passes(fusion);
    fusion->chosen_by = chosen_by;
    if (!depth)
        return KW_OK;
    KWI_TRY(make_pass(fusion, *shape, depth, &fusion->passes[0]));
    KWI_TRY(kwi_deep_prepare(&fusion->fused, &fusion->passes->schedule));
    /* A guess must not count on a pass whose values do not fit the registers. */
    if (config == state->shapes.items && !has_won && !state->is_pinned && fusion->passes->entry &&
        fusion->passes->entry->private_bytes > 128)
        return kwi_fail(KW_ERROR_UNSUPPORTED, "its values do not fit the registers");
    const int left_over = state->period % depth > 1 ? (int)(state->period % depth) : depth / 2;
    return left_over > 1 ? make_pass(fusion, *shape, left_over, &fusion->passes[1]) : KW_OK;
}

/* Whether the run is long enough to repay a search, if it moved bytes as fast as any device of its
 * kind. */
static bool may_repay(const kwi_survey *survey, int64_t steps)
{
    const double rate = survey->uses_tiles ? 1e12 : 1e10;
    return !steps || (double)steps * (kwi_survey_bytes(survey) / rate + 5e-6) > 2;
}

/* Ranks find the same, unless the program has treated their fields differently. */
static kw_status agree_on_survey(kwi_fusion *fusion, kw_context *context,
                                 const kwi_operation_list *operations)
{
    kwi_survey *survey = &fusion->fused.survey;
    const kw_status status = kwi_survey_make(survey, context, operations, &fusion->reason);
    KWI_TRY(kwi_team_agree(&context->team, status));
    size_t row[] = {survey->first, survey->end};
    KWI_TRY(kwi_team_broadcast(&context->team, row, sizeof row, 0));
    return kwi_team_agree(
        &context->team,
        row[0] == survey->first && row[1] == survey->end
            ? KW_OK
            : kwi_fail(KW_ERROR_UNSUPPORTED, "its ranks could fuse different parts of it"));
}

static kw_status check_gain(const kwi_survey *survey)
{
    const int64_t *size = survey->grid->largest_part;
    if (survey->uses_tiles && kwi_device_is_cpu(&survey->context->device))
        return kwi_fail(KW_ERROR_UNSUPPORTED, "a CPU gains only through the host back end");
    return survey->uses_tiles || size[0] * size[1] * size[2] >= KWI_SMALL_GRID
               ? KW_OK
               : kwi_fail(KW_ERROR_UNSUPPORTED, "its grid is too small to gain");
}

static kw_status decide(deciding *state, kw_context *context, const kwi_operation_list *operations)
{
    static const kwi_pass_shape plain;
    kwi_fusion *fusion = state->fusion;
    kwi_survey *survey = &fusion->fused.survey;
    if (!state->pins.values[KWI_DEPTH])
        return kwi_fail(KW_ERROR_UNSUPPORTED, "fuse=no");
    KWI_TRY(agree_on_survey(fusion, context, operations));
    if (!survey->is_whole && state->pins.values[KWI_DEPTH] > 1)
        return kwi_fail(KW_ERROR_UNSUPPORTED, "%s", kwi_text_string(&fusion->reason));
    KWI_TRY(state->is_pinned ? KW_OK : check_gain(survey));
    KWI_TRY(kwi_team_agree(&context->team, kwi_fused_start(&fusion->fused)));
    /* A pass ends at each step in which an operation with a period runs. */
    for (size_t i = 0; i < operations->count; i++)
        if (operations->items[i]->period > 1 &&
            (!state->period || operations->items[i]->period < state->period))
            state->period = operations->items[i]->period;
    const int64_t most_depth = KWI_MIN(KWI_MIN(state->steps ? state->steps - 1 : KWI_MOST_DEPTH,
                                               state->period ? state->period : KWI_MOST_DEPTH),
                                       survey->is_whole ? KWI_MOST_DEPTH : 1);
    KWI_TRY(kwi_pass_shapes_find(survey, &state->pins, (int)most_depth, &state->shapes));
    KWI_TRY(kwi_team_broadcast(fusion->fused.team, &state->shapes, sizeof state->shapes, 0));
    if (!state->shapes.count)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        most_depth < 2 && survey->is_whole && !state->is_pinned
                            ? "it is run for too few steps"
                            : "no tile that fits the device has room for its halo");
    kwi_ladder ladder = {
        .context = context,
        .effort = may_repay(survey, state->steps) ? context->settings->tune : KWI_TUNE_OFF,
        .is_collective = kwi_grid_is_split(survey->grid),
        .fallback = state->is_pinned || state->shapes.is_safe_gain ? state->shapes.items : &plain,
        .size = sizeof plain,
        .fallback_name = "guess",
        .user = state,
        .read = read_wisdom,
        .write = write_wisdom,
        .search = search,
        .adopt = adopt,
    };
    KWI_TRY(make_key(state, &ladder.key));
    KWI_TRY(kwi_ladder_climb(&ladder));
    return kwi_fusion_depth(fusion)
               ? KW_OK
               : kwi_fail(KW_ERROR_UNSUPPORTED, "by %s, a pass would be no faster",
                          fusion->chosen_by);
}

kw_status kwi_fusion_decide(kwi_fusion *fusion, kw_context *context,
                            const kwi_operation_list *operations, int64_t steps)
{
    KWI_SCOPED(free_deciding)
    deciding state = {fusion, .steps = steps, .is_pinned = context->settings->fuse > 0};
    kwi_fusion_free(fusion);
    KWI_TRY(kwi_shape_pins(context->settings, &state.pins));
    const kw_status status = kwi_team_agree(&context->team, decide(&state, context, operations));
    if (!status)
        return KW_OK;
    const bool can_do_without =
        status == KW_ERROR_UNSUPPORTED || status == KW_ERROR_BUILD ||
        (status == KW_ERROR_MEMORY && !(kwi_error_causes() & KWI_CAUSE_HOST_MEMORY));
    KWI_TEXT(reason);
    kwi_text_add(&reason, kw_last_error());
    kwi_fusion_free(fusion);
    kwi_text_add(&fusion->reason, kwi_text_string(&reason));
    if (state.is_pinned)
        return kwi_fail(status == KW_ERROR_UNSUPPORTED ? KW_ERROR_INPUT : status,
                        "the step cannot have fuse=%d: %s", context->settings->fuse,
                        kwi_text_string(&reason));
    return can_do_without ? kwi_text_status(&fusion->reason) : status;
}

static kw_status run_passes(kwi_fusion *fusion, int least, int64_t count, int64_t *number)
{
    for (const int64_t first = *number; count >= least;) {
        kwi_pass *pass = &fusion->passes[count < kwi_fusion_depth(fusion)];
        count -= pass->schedule.depth;
        const kw_status status = kwi_pass_run(
            &fusion->fused, pass, (kwi_pass_call){*number, *number == first, count < least});
        if (status)
            return kwi_fail(status, "in the pass from step %" PRId64 ": %s", *number,
                            kw_last_error());
        *number += pass->schedule.depth;
    }
    return KW_OK;
}

kw_status kwi_fusion_run(kwi_fusion *fusion, int64_t count, int64_t *number)
{
    /* Fewer steps would not make up for the copies that bring levels home. */
    const int64_t repays_copies = 8;
    kwi_fused *fused = &fusion->fused;
    const int least = fusion->passes[fusion->passes[1].schedule.depth > 0].schedule.depth;
    if (!least || count < least)
        return KW_OK;
    bool is_ready = kwi_fused_is_ready(fused) &&
                    (count >= repays_copies || fused->survey.context->settings->fuse > 0 ||
                     !kwi_spares_leave_home(fused));
    KWI_TRY(kwi_all_ranks(fused, &is_ready));
    const kw_status status = is_ready ? run_passes(fusion, least, count, number) : KW_OK;
    const kw_status returned = kwi_spares_go_home(fused);
    return status ? status : returned;
}

void kwi_fusion_hash(const kwi_fusion *fusion, kwi_hash *key)
{
    for (size_t field = 0; field < fusion->fused.survey.flow.field_count; field++)
        for (int level = 0; level < KW_MAX_LEVELS; level++)
            kwi_hash_bytes(key, &fusion->fused.spares[field][level].handle, sizeof(void *));
}

void kwi_fusion_describe(const kwi_fusion *fusion, kwi_text *text)
{
    const int depth = kwi_fusion_depth(fusion);
    if (!depth) {
        kwi_text_printf(text, "It is not fused: %s.\n", kwi_text_string(&fusion->reason));
        return;
    }
    kwi_text_printf(
        text, "It is fused, %d step%s in a pass, as %s, by %s: ", depth, depth == 1 ? "" : "s",
        fusion->fused.survey.uses_tiles ? "streaming tiles" : "skewed boxes", fusion->chosen_by);
    kwi_shape_describe(&fusion->passes->shape, text);
    kwi_text_add(text, ".\n");
    if (!fusion->fused.survey.is_whole)
        kwi_text_printf(text, "The pass holds only %zu. to %zu., since %s.\n",
                        fusion->fused.survey.first + 1, fusion->fused.survey.end,
                        kwi_text_string(&fusion->reason));
}
