/* What a search takes from its context: the budget, and the observer. */
#include <math.h>
#include <string.h>

#include "expr/json_value.h"
#include "tune/tuning.h"

void kwi_tuning_set_effort(kwi_tuning *tuning, int effort, bool is_small)
{
    static const struct {
        double seconds;
        int64_t candidates;
    } budgets[][2] = {
        [KWI_TUNE_QUICK] = {{6, 120}, {1.5, 16}},
        [KWI_TUNE_THOROUGH] = {{60, 400}, {15, 100}},
        [KWI_TUNE_EXHAUSTIVE] = {{INFINITY, INT64_MAX}, {INFINITY, INT64_MAX}},
    };
    const double seconds = tuning->context->settings->tune_seconds;
    const int count = tuning->context->settings->tune_evaluations;
    tuning->strategy =
        effort == KWI_TUNE_EXHAUSTIVE ? &kwi_exhaustive_strategy : &kwi_model_strategy;
    tuning->seconds = seconds >= 0 ? seconds : budgets[effort][is_small].seconds;
    tuning->most_candidates = count != KWI_UNSET ? count : budgets[effort][is_small].candidates;
}

bool kwi_ends_tuning(kw_status status)
{
    return status == KWI_FATAL || status == KW_ERROR_FILE || status == KW_ERROR_STOPPED ||
           (status == KW_ERROR_MEMORY && kwi_error_causes() & KWI_CAUSE_HOST_MEMORY);
}

static kwi_hash observer_key(void)
{
    kwi_hash key = {0};
    kwi_hash_string(&key, "observer");
    return key;
}

kw_status kwi_observer_attach(kw_context *context, kwi_observer *observer)
{
    return kwi_map_put(&context->memos, observer_key(), observer, NULL);
}

const kwi_observer *kwi_observer_of(const kw_context *context)
{
    return kwi_map_get(&context->memos, observer_key());
}

kw_status kwi_tuning_recall(kwi_tuning *tuning, kwi_hash key)
{
    const kwi_observer *observer = kwi_observer_of(tuning->context);
    const kwi_device *device = &tuning->context->device;
    if (!observer)
        return KW_OK;
    const char *const texts[] = {device->backend->name, device->record.info.name,
                                 kwi_text_string(&device->record.version),
                                 kwi_text_string(&device->compiler), tuning->options.extra};
    for (size_t i = 0; i < KWI_COUNT(texts); i++)
        kwi_hash_string(&key, texts[i]);
    const double numbers[] = {tuning->options.deterministic, tuning->options.flush_denormals,
                              tuning->context->settings->tune_tolerance,
                              device->record.info.compute_units};
    kwi_hash_bytes(&key, numbers, sizeof numbers);
    KWI_TRY(
        observer->recall(observer->user, tuning->name, key, &tuning->known, &tuning->known_count));
    for (size_t i = 0; i < tuning->known_count; i++)
        for (size_t at = 0; at < KWI_MAX_PARAMETERS; at++)
            if (tuning->known[i].point.at[at] >= KWI_MAX(tuning->space->parameters[at].count, 1))
                return kwi_fail(KW_ERROR_INPUT,
                                "the journal of '%s' is damaged: start anew with --fresh",
                                tuning->name);
    return KW_OK;
}

bool kwi_tuning_is_default(const kwi_tuning *tuning, const kwi_point *point)
{
    return memcmp(point, &tuning->seeds[tuning->default_seed], sizeof *point) == 0;
}

static json_t *name_choices(const kwi_tunables *tunables, const kwi_point *point)
{
    json_auto_t *choices = json_object();
    int faults = 0;
    for (size_t i = 0; i < tunables->pragmas->tunable_count; i++)
        if (!tunables->pragmas->tunables[i].is_macro)
            faults |= json_object_set_new(choices, tunables->names[i],
                                          kwi_json_value(kwi_tunables_text(tunables, point, i)));
    return faults ? NULL : json_incref(choices);
}

kw_status kwi_tuning_record(const kwi_tuning *tuning, const kwi_trial *trial)
{
    const kwi_observer *observer = kwi_observer_of(tuning->context);
    if (tuning->note)
        tuning->note(tuning->user, trial);
    if (!observer)
        return KW_OK;
    kwi_trial marked = *trial;
    marked.is_default = kwi_tuning_is_default(tuning, &trial->point);
    json_auto_t *configuration = tuning->tunables
                                     ? name_choices(tuning->tunables, &trial->point)
                                     : tuning->configuration(tuning->user, &trial->point);
    return configuration ? observer->record(observer->user, &marked, configuration)
                         : kwi_out_of_memory();
}
