/* Which configuration a native kernel runs with: the one in memory, else wisdom, else tuned or the
 * default. */
#include <stdlib.h>

#include "context/programs.h"
#include "native/tune.h"

enum { LEAST_TUNED_SIZE = 1 << 15 };

bool kwi_native_fits(kw_native *native, const kwi_point *point)
{
    kwi_native_call call = {0};
    return native->tunables.space.is_legal(&native->tunables, point) &&
           !kwi_native_shape(native, point, &call);
}

static bool fits(void *native, const kwi_point *point)
{
    return kwi_native_fits(native, point);
}

static bool is_possible(void *user, const kwi_point *point, size_t last)
{
    kw_native *native = user;
    return native->tunables.space.is_possible(&native->tunables, point, last);
}

kwi_space kwi_native_fitting_space(kw_native *native)
{
    kwi_space space = native->tunables.space;
    space.is_legal = fits;
    space.is_possible = is_possible;
    space.user = native;
    return space;
}

kw_status kwi_native_default(kw_native *native, kwi_point *point)
{
    const kwi_space space = kwi_native_fitting_space(native);
    kwi_native_call call = {0};
    if (kwi_space_find_near(&space, &native->preferred, point))
        return KW_OK;
    if (kwi_space_find_near(&native->tunables.space, &native->preferred, point))
        return kwi_native_shape(native, point, &call);
    return kwi_tunables_blame(&native->tunables);
}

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

static kwi_wisdom_key make_key(const kw_native *native, kwi_text *device)
{
    kwi_wisdom_name_device(&kwi_native_device(native)->record.info, device);
    kwi_wisdom_key key = {native->source.name, hash_build(native), kwi_text_string(device),
                          .detail = "native"};
    for (int axis = 0; axis < 3; axis++)
        key.size[axis] = kwi_power_of_two_above(native->size[axis]);
    return key;
}

kwi_native_hint kwi_native_recall(kw_native *native)
{
    const kw_settings *settings = native->object.context->settings;
    KWI_TEXT(device);
    const kwi_wisdom_key key = make_key(native, &device);
    KWI_SCOPED(kwi_wisdom_free) kwi_wisdom wisdom = {0};
    kwi_native_hint hint = {.point = native->preferred};
    hint.is_stored = hint.is_exact = kwi_wisdom_get(&native->object.context->log, &key, &wisdom);
    hint.is_found = hint.is_exact || kwi_wisdom_nearest(settings, &key, &wisdom);
    for (size_t i = 0; i < wisdom.count; i++)
        hint.is_found &= kwi_tunables_choose(&native->tunables, wisdom.choices[i].name,
                                             wisdom.choices[i].value, &hint.point);
    hint.is_found = hint.is_found && kwi_native_fits(native, &hint.point);
    hint.is_exact &= hint.is_found;
    hint.effort = wisdom.effort;
    return hint;
}

void kwi_native_remember(kw_native *native, const kwi_point *point, double seconds, int effort,
                         bool supersedes)
{
    kw_context *context = native->object.context;
    const kwi_tunables *tunables = &native->tunables;
    KWI_TEXT(device);
    const kwi_wisdom_key key = make_key(native, &device);
    KWI_SCOPED(kwi_wisdom_free)
    kwi_wisdom wisdom = {.effort = effort, .seconds = seconds, .supersedes = supersedes};
    kwi_native_call call = {0};
    kw_status status = device.failed ? kwi_out_of_memory() : kwi_native_shape(native, point, &call);
    wisdom.group = call.geometry[3] * call.geometry[4] * call.geometry[5];
    for (size_t i = 0; i < tunables->space.count && !status; i++)
        status = kwi_wisdom_add(&wisdom, tunables->names[tunables->tunable_of[i]],
                                kwi_tunables_text(tunables, point, tunables->tunable_of[i]));
    kwi_context_note_store(context,
                           status ? status : kwi_wisdom_put(context->settings, &key, &wisdom));
}

static kwi_hash hash_size(const kw_native *native)
{
    kwi_hash hash = {0};
    for (int axis = 0; axis < 3; axis++)
        kwi_hash_integer(&hash, kwi_power_of_two_above(native->size[axis]));
    return hash;
}

kw_status kwi_native_adopt(kw_native *native, const kwi_point *point, const char *chosen_by)
{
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

kw_status kwi_native_decide(kw_native *native)
{
    const kwi_native_decision *known = kwi_map_get(&native->decisions, hash_size(native));
    if (known) {
        native->decision = *known;
        native->is_decided = true;
        return KW_OK;
    }
    const kwi_native_hint hint =
        native->tunables.space.count ? kwi_native_recall(native) : (kwi_native_hint){0};
    const int effort = effort_for(native);
    if (hint.is_exact && hint.effort >= effort) {
        const kw_status status = kwi_native_adopt(native, &hint.point, "wisdom");
        if (!kwi_discredits_wisdom(status))
            return status;
    }
    if (effort != KWI_TUNE_OFF) {
        const kw_status status = kw_native_tune(native, NULL);
        if (status != KW_ERROR_MEMORY && status != KW_ERROR_UNSUPPORTED)
            return status;
        kwi_warn(&native->object.context->log, "'%s' runs untuned: %s", native->source.name,
                 kw_last_error());
    }
    if (hint.is_found &&
        !kwi_native_adopt(native, &hint.point, hint.is_exact ? "wisdom" : "nearest wisdom"))
        return KW_OK;
    kwi_point point;
    KWI_TRY(kwi_native_default(native, &point));
    return kwi_native_adopt(native, &point, "default");
}
