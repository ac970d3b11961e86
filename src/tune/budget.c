/* What a contest takes from its context: the budget, and the observer. */
#include <math.h>
#include <string.h>

#include "tune/tuning.h"

void kwi_tuning_set_effort(kwi_tuning *contest, int effort, bool is_small)
{
    static const struct {
        double seconds;
        int64_t candidates;
    } budgets[][2] = {
        [KWI_TUNE_QUICK] = {{6, 120}, {1.5, 16}},
        [KWI_TUNE_THOROUGH] = {{60, 400}, {15, 100}},
        [KWI_TUNE_EXHAUSTIVE] = {{INFINITY, INT64_MAX}, {INFINITY, INT64_MAX}},
    };
    const double seconds = contest->context->settings->tune_seconds;
    const int count = contest->context->settings->tune_evaluations;
    contest->strategy =
        effort == KWI_TUNE_EXHAUSTIVE ? &kwi_exhaustive_strategy : &kwi_model_strategy;
    contest->seconds = seconds >= 0 ? seconds : budgets[effort][is_small].seconds;
    contest->most_candidates = count != KWI_UNSET ? count : budgets[effort][is_small].candidates;
}

bool kwi_ends_tuning(kw_status status)
{
    return status == KWI_FATAL || status == KW_ERROR_FILE ||
           (status == KW_ERROR_MEMORY && strstr(kw_last_error(), KWI_OUT_OF_MEMORY));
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

kw_status kwi_tuning_recall(kwi_tuning *contest, kwi_hash key)
{
    const kwi_observer *observer = kwi_observer_of(contest->context);
    const kwi_device *device = &contest->context->device;
    if (!observer)
        return KW_OK;
    const char *const texts[] = {device->backend->name, device->record.info.name,
                                 kwi_text_string(&device->record.version),
                                 kwi_text_string(&device->compiler), contest->options.extra};
    for (size_t i = 0; i < KWI_COUNT(texts); i++)
        kwi_hash_string(&key, texts[i]);
    const double numbers[] = {contest->options.deterministic, contest->options.flush_denormals,
                              contest->context->settings->tune_tolerance,
                              device->record.info.compute_units};
    kwi_hash_bytes(&key, numbers, sizeof numbers);
    KWI_TRY(observer->recall(observer->user, contest->name, key, &contest->known,
                             &contest->known_count));
    for (size_t i = 0; i < contest->known_count; i++)
        for (size_t at = 0; at < KWI_MAX_PARAMETERS; at++)
            if (contest->known[i].point.at[at] >= KWI_MAX(contest->space->parameters[at].count, 1))
                return kwi_fail(KW_ERROR_INPUT,
                                "the journal of '%s' is damaged: start anew with --fresh",
                                contest->name);
    return KW_OK;
}

kw_status kwi_tuning_record(const kwi_tuning *contest, const kwi_trial *trial)
{
    const kwi_observer *observer = kwi_observer_of(contest->context);
    if (contest->note)
        contest->note(contest->user, trial);
    if (!observer)
        return KW_OK;
    kwi_trial marked = *trial;
    marked.is_default =
        memcmp(&trial->point, &contest->seeds[contest->default_seed], sizeof trial->point) == 0;
    json_auto_t *configuration = contest->configuration(contest->user, &trial->point);
    return configuration ? observer->record(observer->user, &marked, configuration)
                         : kwi_out_of_memory();
}
