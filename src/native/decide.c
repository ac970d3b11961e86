/* Decides the configuration of a native kernel for its size: the one that the kernel remembers,
 * else what the wisdom ladder gives. This file says what its key is. Each rank decides alone. */
#include <stdlib.h>

#include "context/programs.h"
#include "native/tune.h"

enum { LEAST_TUNED_SIZE = 1 << 15 };

/* Macros count in any order, so that a kernel and its captured problem share their wisdom.
 * Stored wisdom is found by this, so it must never change. */
static kwi_hash hash_build(const kw_native *native)
{
    kwi_hash hash = native->source.hash;
    uint64_t macros = 0;
    for (size_t i = 0; i < native->pragmas.tunable_count; i++) {
        const kwi_tunable *tunable = &native->pragmas.tunables[i];
        kwi_hash one = {0};
        kwi_hash_string(&one, tunable->name);
        kwi_hash_string(&one, tunable->count == 1 ? tunable->values[0] : "\n");
        macros += one.low;
    }
    const kwi_build_options options = kwi_native_options(native);
    const uint64_t parts[] = {
        macros, native->source.language == KW_LANGUAGE_PORTABLE && native->precision == KW_F64,
        options.deterministic, options.flush_denormals};
    kwi_hash_bytes(&hash, parts, sizeof parts);
    kwi_hash_string(&hash, options.extra);
    return hash;
}

/* With nothing to tune, one decision serves all sizes. Deciding takes all ranks, so that also lets
 * them give the kernel different sizes. */
static kwi_hash hash_size(const kw_native *native)
{
    kwi_hash hash = {0};
    for (int axis = 0; axis < 3 && native->tunables.space.count; axis++)
        kwi_hash_integer(&hash, kwi_power_of_two_above(native->size[axis]));
    return hash;
}

/* Builds a configuration, and makes it the one for the size. */
static kw_status adopt(void *user, const void *config, const char *chosen_by, bool has_won)
{
    (void)has_won;
    kw_native *native = ((kwi_native_tuning *)user)->native;
    const kwi_point *point = config;
    kw_context *context = native->object.context;
    const kwi_build_options options = kwi_native_options(native);
    kwi_native_decision decision = {*point, NULL, chosen_by};
    KWI_TEXT(text);
    native->is_decided = native->is_shaped = false;
    KWI_TRY(kwi_native_emit(native, point, &text));
    KWI_TRY(kwi_program_obtain(context, native->source.name, &text, &options, &decision.program));
    KWI_TRY(kwi_native_call_make(native, point, decision.program, NULL, &native->call));
    kwi_native_decision *kept = kwi_map_get(&native->decisions, hash_size(native));
    if (!kept) {
        kept = malloc(sizeof *kept);
        KWI_TRY(kept ? kwi_map_put(&native->decisions, hash_size(native), kept, free)
                     : kwi_out_of_memory());
    }
    native->decision = *kept = decision;
    native->is_decided = true;
    kwi_text_truncate(&text, 0);
    kwi_tunables_describe(&native->tunables, point, &text);
    if (native->tunables.space.count)
        kwi_inform(&context->log, "%s: %s, by %s", native->source.name, kwi_text_string(&text),
                   chosen_by);
    return KW_OK;
}

static int effort_for(const kw_native *native)
{
    const double size = (double)native->size[0] * (double)native->size[1] * (double)native->size[2];
    const bool is_worth_it =
        native->is_tuned && native->tunables.space.count && size >= LEAST_TUNED_SIZE;
    return is_worth_it ? native->object.context->settings->tune : KWI_TUNE_OFF;
}

static bool fits(void *user, const kwi_wisdom *wisdom, void *point)
{
    (void)wisdom;
    return kwi_native_fits(((kwi_native_tuning *)user)->native, point);
}

static kw_status note_group(void *user, const void *point, kwi_wisdom *wisdom)
{
    kwi_native_call call = {0};
    KWI_TRY(kwi_native_shape(((kwi_native_tuning *)user)->native, point, &call));
    wisdom->group = call.geometry[3] * call.geometry[4] * call.geometry[5];
    return KW_OK;
}

static kw_status search_as_asked(void *user, kwi_search_request *request)
{
    const kwi_native_tuning *tuning = user;
    return tuning->problem ? kwi_native_search(tuning, request)
                           : kwi_native_search_bound(tuning, request);
}

/* A launch that did not ask for tuning runs untuned where that is not possible. */
static kw_status search_if_possible(void *user, kwi_search_request *request)
{
    const kw_native *native = ((kwi_native_tuning *)user)->native;
    const kw_status status = kwi_native_search_bound(user, request);
    if (status != KW_ERROR_MEMORY && status != KW_ERROR_UNSUPPORTED)
        return status;
    kwi_warn(&native->object.context->log, "'%s' runs untuned: %s", native->source.name,
             kw_last_error());
    return KW_OK;
}

static kwi_ladder make_ladder(kwi_native_tuning *tuning, const kwi_point *fallback)
{
    const kw_native *native = tuning->native;
    kwi_ladder ladder = {
        .context = native->object.context,
        .key = {native->source.name, hash_build(native), .detail = "native"},
        .effort = effort_for(native),
        .accepts_nearest = true,
        .fallback = fallback,
        .size = sizeof *fallback,
        .fallback_name = "default",
        .tunables = &native->tunables,
        .user = tuning,
        .read = fits,
        .write = note_group,
        .search = search_if_possible,
        .adopt = adopt,
    };
    for (int axis = 0; axis < 3; axis++)
        ladder.key.size[axis] = kwi_power_of_two_above(native->size[axis]);
    return ladder;
}

kw_status kwi_native_decide(kw_native *native)
{
    const kwi_native_decision *known = kwi_map_get(&native->decisions, hash_size(native));
    if (known) {
        native->decision = *known;
        native->is_decided = true;
        return KW_OK;
    }
    kwi_native_tuning tuning = {native, &(kw_native_tune_params){0}};
    kwi_point fallback;
    KWI_TRY(kwi_native_default(native, &fallback));
    if (!native->tunables.space.count)
        return adopt(&tuning, &fallback, "default", false);
    const kwi_ladder ladder = make_ladder(&tuning, &fallback);
    return kwi_ladder_climb(&ladder);
}

kw_status kwi_native_retune(kwi_native_tuning *tuning)
{
    kwi_point fallback;
    KWI_TRY(kwi_native_default(tuning->native, &fallback));
    kwi_ladder ladder = make_ladder(tuning, &fallback);
    ladder.search = search_as_asked;
    /* Only a worker has the arguments of a problem, so there is nothing here to launch. */
    ladder.adopt = tuning->problem ? NULL : adopt;
    return kwi_ladder_retune(&ladder);
}

kw_status kw_native_tune(kw_native *native, const kw_native_tune_params *params)
{
    KWI_REQUIRE(native);
    KWI_TRY(kw_context_refuse_recording(native->object.context, __func__));
    const kw_native_tune_params plain = {0};
    kwi_native_tuning tuning = {native, params ? params : &plain};
    KWI_CHECK_RESERVED(tuning.params, "kw_native_tune_params");
    KWI_TRY(kwi_native_plan(native));
    KWI_TRY(kwi_native_check_arguments(native));
    return kwi_native_retune(&tuning);
}
